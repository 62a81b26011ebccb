// The kernels of one input, loaded into a context.
//
//     Context context; // map or allocate in context.space what the code reaches
//     Module module = Module::assemble(context, "v_add_f32 v2, v0, v1", targetNamed("gfx1100"));
//     std::optional<Fault> fault = module.guestKernel(0).dispatch(RdnaLaunch{}, EngineKind::Auto);
#pragma once

#include "Api/Kernel.hpp"
#include "WaveDecoder/Program.hpp"

#include <unordered_map>

namespace wavelift {

/// The context must outlive the module.
class Module {
public:
    /// The one kernel of raw code, and of assembly that declares none.
    static constexpr std::string_view bareKernelName = "main";

    /// A code object, an offload bundle, or a host program or library that holds bundles.
    static Module load(Context& context, std::span<const u8> file, const std::optional<RdnaTarget>& target = {});
    /// Text that declares no kernel is one by itself (see RdnaKernel::bare), and ends with an implied s_endpgm.
    /// A `waveSize` of 0 means the one that the text declares, or else 32.
    static Module assemble(Context& context, std::string_view text, const std::optional<RdnaTarget>& target,
                           u32 waveSize = 0);
    /// The code is copied. If it has a guest `address`, mapping it there is left to the caller.
    static Module raw(Context& context, std::span<const u8> code, const RdnaKernel& abi, u64 address = 0);
    static Module of(Context& context, CodeObject object);
    static Module of(Context& context, std::vector<wave::Program> programs);

    std::span<const std::unique_ptr<CodeObject>> codeObjects() const { return objects; }
    size_t kernelCount() const { return kernels.size(); }
    GuestKernel& guestKernel(size_t index) const { return *kernels.at(index); }
    /// Only of an RDNA module.
    Kernel& kernel(size_t index) const { return dynamic_cast<Kernel&>(guestKernel(index)); }
    /// The first of that name, or the only one if the name is empty. The error lists the names that exist.
    size_t findKernel(std::string_view name) const;
    /// Gives the variables their initial values again. None of the kernels may be running.
    void reset();
    /// Besides the s_endpgm that assembling may have added.
    bool hasCode() const;

private:
    void add(Context& context, CodeObject object);
    void add(std::unique_ptr<GuestKernel> kernel);

    std::vector<std::unique_ptr<CodeObject>> objects;
    std::vector<std::unique_ptr<GuestKernel>> kernels;
    std::unordered_map<std::string_view, size_t> kernelsByName;
};

} // namespace wavelift
