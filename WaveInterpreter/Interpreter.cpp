// The engine: it starts waves and gives them their turns.
#include "WaveInterpreter/Interpreter.hpp"

#include "Runtime/TurnRunner.hpp"
#include "WaveInterpreter/Flow.hpp"

namespace wavelift::wave {
namespace {

using namespace interpreter;

InstructionMix mixOf(const Program& program) {
    InstructionMix mix;
    for (const Instruction& instruction : program.instructions) {
        const OpcodeInfo& row = instruction.info();
        const bool isScalar = row.family == Family::Control || row.operands.empty();
        ++(row.has(OperandType::DeviceAddress) ? mix.global : isScalar ? mix.scalar : mix.vector);
    }
    return mix;
}

class Interpreter final : public InterpretingEngine {
public:
    Interpreter(const Program& program, Hooks hooks, Observer observer)
        : program(program), code(program), mix(mixOf(program)), hooks(std::move(hooks)), observer(std::move(observer)) {
    }

    std::unique_ptr<InterpreterRunner> createInterpreterRunner(const Dispatch& dispatch, Workgroup& group) override;

    const Program& program;
    const Code code;
    const InstructionMix mix;
    const Hooks hooks;
    const Observer observer;
};

struct Slot {
    Slot(const Interpreter& engine, const Dispatch& dispatch, const Workgroup& group)
        : wave(engine.program, dispatch, group, engine.observer), flow(engine.code, wave) {}

    Wave wave;
    Flow flow;
};

class Runner final : public TurnRunner<Runner, Slot> {
public:
    Runner(const Interpreter& engine, const Dispatch& dispatch, Workgroup& group)
        : TurnRunner(dispatch, group), engine(engine) {}

    bool runTurn(u32 index) override {
        WaveControl& control = group.waves[index];
        if (control.status != WaveStatus::Ready) return true;
        const bool isNew = !waves[index];
        if (isNew) waves[index] = launch(index);
        Slot& slot = *waves[index];
        tell(slot.wave, isNew ? WaveEvent::Start : WaveEvent::Resume);
        control.status = slot.flow.takeTurn(control, group.fault);
        if (control.status == WaveStatus::Faulted) return false;
        tell(slot.wave, control.status == WaveStatus::Done ? WaveEvent::End : WaveEvent::Pause);
        if (control.status == WaveStatus::Done) {
            if (engine.hooks.onEnd) engine.hooks.onEnd(group, index, slot.wave.state);
            release(index);
        }
        return true;
    }

    std::optional<RestingWave> restOf(u32 index) const override {
        const std::optional<u32> pc = waves[index] ? waves[index]->flow.restingPc() : std::nullopt;
        if (!pc) return std::nullopt;
        return RestingWave{&waves[index]->wave.state, {.pc = *pc}};
    }

    InstructionMix instructionsSeen() const override { return engine.mix; }

private:
    std::unique_ptr<Slot> launch(u32 index) {
        std::unique_ptr<Slot> slot = takeSpare();
        if (!slot) slot = std::make_unique<Slot>(engine, dispatch, group);
        slot->wave.index = index;
        initialiseWave(slot->wave.state, engine.program, dispatch, index);
        slot->flow.start();
        if (engine.hooks.onStart) engine.hooks.onStart(group, index, slot->wave.state);
        return slot;
    }

    void tell(const Wave& wave, WaveEvent event) const {
        if (engine.observer.onWave) engine.observer.onWave(group, wave.index, event, wave.state);
    }

    const Interpreter& engine;
};

std::unique_ptr<InterpreterRunner> Interpreter::createInterpreterRunner(const Dispatch& dispatch, Workgroup& group) {
    return std::make_unique<Runner>(*this, dispatch, group);
}

} // namespace

std::unique_ptr<InterpretingEngine> createInterpreter(const Program& program, Hooks hooks, Observer observer) {
    return std::make_unique<Interpreter>(program, std::move(hooks), std::move(observer));
}

} // namespace wavelift::wave
