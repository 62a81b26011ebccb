// A WAVE program as the differ sees it.
#pragma once

#include "Diff/DiffGuest.hpp"
#include "WaveAbi/State.hpp"

namespace wavelift {

using WaveJitFactory =
    std::function<std::unique_ptr<Engine>(const wave::Program&, const wave::Hooks&, const JitOptions&)>;

WaveJitFactory waveJitOn(std::shared_ptr<HostCompiler> compiler);
std::unique_ptr<Engine> createIrEvaluator(const wave::Program& program, const wave::Hooks& hooks);

class WaveDiffGuest : public DiffGuest {
public:
    /// The program must outlive this and its engines.
    WaveDiffGuest(const wave::Program& program, WaveJitFactory makeJit)
        : program(program), makeJit(std::move(makeJit)) {}

    std::shared_ptr<Engine> createInterpreter(const EndHook& onEnd, const DiffObserver& observer) const override;
    std::shared_ptr<Engine> createJit(const EndHook& onEnd, JitOptions options, const DiffWatch* watch) const override;
    std::shared_ptr<Engine> createEvaluator(const EndHook& onEnd) const override;

    Words words() const override { return {"local memory", "active"}; }
    DiffOperand oneRegister(bool isVector, u16 index) const override;
    std::string instructionAt(u64 pc) const override;

private:
    const wave::Program& program;
    WaveJitFactory makeJit;
};

} // namespace wavelift
