// One kernel of an RDNA module.
#pragma once

#include "Api/CodeObject.hpp"
#include "Api/GuestKernel.hpp"
#include "Api/LoneEngines.hpp"

namespace wavelift {

class Kernel final : public GuestKernel {
public:
    Kernel(Context& context, const CodeObject& object, const KernelInfo& info)
        : GuestKernel(context), object(object), info(info) {}

    RdnaProgram program() const;
    /// Fails unless the launch suits the kernel.
    RdnaDispatch makeDispatch(const RdnaLaunch& launch) const;

    const std::string& name() const override { return info.name; }
    KernelInfo::Role role() const override { return info.role; }
    Recompiled recompile(const Dim3& groupSize, std::optional<JitOutput> output) const override;
    /// The largest workgroup of up to 256 work-items that the kernel accepts.
    Dim3 usualGroupSize() const override;
    void disassemble(const TextWriter& write) const override;
    std::string describePlace(u64 pc) const override;
    std::string explain(const Fault& fault, const RdnaLaunch* launch) const override;

    const CodeObject& object;
    const KernelInfo& info;
    LoneEngines loneEngines;

private:
    void checkGroupSize(const Dim3& size) const;
    void visitDispatch(const RdnaLaunch& launch, const std::function<void(const Dispatch&)>& visit) const override {
        visit(makeDispatch(launch).get());
    }
    EngineMakers engineMakers() const override;
};

} // namespace wavelift
