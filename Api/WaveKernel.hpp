// One kernel of a WAVE module.
#pragma once

#include "Api/GuestKernel.hpp"
#include "WaveAbi/Launch.hpp"

namespace wavelift {

class WaveKernel final : public GuestKernel {
public:
    WaveKernel(Context& context, wave::Program program)
        : GuestKernel(context), shared(std::make_shared<const wave::Program>(std::move(program))) {}

    const wave::Program& program() const { return *shared; }
    /// Fails unless the launch suits the kernel.
    wave::KernelDispatch makeDispatch(const RdnaLaunch& launch) const;

    const std::string& name() const override { return program().name(); }
    Recompiled recompile(const Dim3& groupSize, std::optional<JitOutput> output) const override;
    Dim3 usualGroupSize() const override { return wave::groupSizeOf(program(), {}); }
    void disassemble(const TextWriter& write) const override;
    std::string describePlace(u64 pc) const override;
    std::string explain(const Fault& fault, const RdnaLaunch* launch) const override;

private:
    void visitDispatch(const RdnaLaunch& launch, const std::function<void(const Dispatch&)>& visit) const override {
        visit(makeDispatch(launch).get());
    }
    EngineMakers engineMakers() const override;

    std::shared_ptr<const wave::Program> shared; // with the engines, which outlive this
};

/// Of "wave-narrow" or "wave-wide", in any case.
std::optional<wave::Encoding> findEncoding(std::string_view target);

} // namespace wavelift
