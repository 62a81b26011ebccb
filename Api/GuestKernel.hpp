// One kernel of any guest: its engines, and dispatching it.
#pragma once

#include "Api/CodeObject.hpp"
#include "Api/EngineSet.hpp"
#include "RdnaAbi/RdnaKernel.hpp"

namespace wavelift {

using TextWriter = std::function<void(std::string_view)>;

/// Thread-safe. It lives as long as its module. A launch has all of RDNA's fields; other guests refuse those they lack.
class GuestKernel {
public:
    explicit GuestKernel(Context& context) : context(context) {}
    GuestKernel(const GuestKernel&) = delete;
    GuestKernel& operator=(const GuestKernel&) = delete;
    virtual ~GuestKernel() = default;

    /// Compiles for the dispatch if `kind` is the JIT. Returns the engine that it would start on.
    EngineKind prepare(const RdnaLaunch& launch, EngineKind kind);
    std::optional<Fault> dispatch(const RdnaLaunch& launch, EngineKind kind, const DispatchOptions& options = {});
    /// Spent compiling for dispatches so far, also while they ran.
    double compileMilliseconds() const { return engines().compileMilliseconds(); }

    /// Returns what `use` makes of the launch's dispatch. Fails unless the launch suits the kernel.
    template <class Use>
    auto withDispatch(const RdnaLaunch& launch, Use use) const {
        std::optional<std::invoke_result_t<Use, const Dispatch&>> result;
        const auto keep = [&](const Dispatch& dispatch) { result.emplace(use(dispatch)); };
        visitDispatch(launch, std::ref(keep));
        return std::move(*result);
    }
    /// Fails likewise. Returns how many workgroups there are, or clusters if there are any.
    u64 check(const RdnaLaunch& launch) const;

    virtual const std::string& name() const = 0;
    virtual KernelInfo::Role role() const { return KernelInfo::Role::Ordinary; }
    /// Compiles afresh. Fails, naming it, if the kernel can reach an instruction that is not supported.
    virtual Recompiled recompile(const Dim3& groupSize, std::optional<JitOutput> output) const = 0;
    /// What to compile for when no launch says.
    virtual Dim3 usualGroupSize() const = 0;

    /// Assembly that gives the same instructions again.
    virtual void disassemble(const TextWriter& write) const = 0;
    /// As in "saxpy+0x48: global_store_b32 v0, v1, s[4:5]".
    virtual std::string describePlace(u64 pc) const = 0;
    /// What happened, at which instruction, in which lane, and near which buffer. `launch` is null for a lone wave.
    virtual std::string explain(const Fault& fault, const RdnaLaunch* launch) const = 0;

    Context& context;
    std::shared_ptr<void> keptByDiffer; // for Context::runInstead, which guards it

protected:
    virtual void visitDispatch(const RdnaLaunch& launch, const std::function<void(const Dispatch&)>& visit) const = 0;
    virtual EngineMakers engineMakers() const = 0;
    EngineSet& engines() const;

private:
    mutable std::once_flag madeEngines;
    mutable std::unique_ptr<EngineSet> forDispatches;
};

} // namespace wavelift
