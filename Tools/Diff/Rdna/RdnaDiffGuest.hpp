// An RDNA program as the differ sees it.
#pragma once

#include "Diff/DiffGuest.hpp"

namespace wavelift {

using JitFactory = std::function<std::unique_ptr<Engine>(const RdnaProgram&, const RdnaWaveHooks&, const JitOptions&)>;

JitFactory jitOn(std::shared_ptr<HostCompiler> compiler);
std::unique_ptr<Engine> createIrEvaluator(const RdnaProgram& program, const RdnaWaveHooks& hooks);

class RdnaDiffGuest : public DiffGuest {
public:
    /// `onStart` sets up each wave, and must do the same every time.
    RdnaDiffGuest(RdnaProgram program, JitFactory makeJit, RdnaWaveHooks::Hook onStart = {})
        : program(std::move(program)), makeJit(std::move(makeJit)), onStart(std::move(onStart)) {}

    std::shared_ptr<Engine> createInterpreter(const EndHook& onEnd, const DiffObserver& observer) const override;
    std::shared_ptr<Engine> createJit(const EndHook& onEnd, JitOptions options, const DiffWatch* watch) const override;
    std::shared_ptr<Engine> createEvaluator(const EndHook& onEnd) const override;

    Words words() const override { return {"LDS", "exec"}; }
    DiffOperand oneRegister(bool isVector, u16 index) const override;
    std::string instructionAt(u64 pc) const override;
    u64 digestOfOutputs(const Workgroup& group) const override;
    OutputCheck keepOutputs(const Workgroup& group) const override;

private:
    RdnaWaveHooks hooksWith(const EndHook& onEnd) const;

    RdnaProgram program;
    JitFactory makeJit;
    RdnaWaveHooks::Hook onStart;
};

} // namespace wavelift
