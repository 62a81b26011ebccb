// The engine: it starts waves and gives them their turns.
#include "WaveInterpreter/Interpreter.hpp"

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

class Runner final : public InterpreterRunner {
public:
    Runner(const Interpreter& engine, const Dispatch& dispatch, Workgroup& group)
        : engine(engine), dispatch(dispatch), group(group), slots(dispatch.wavesPerGroup()) {}

    void start() override {
        for (auto& slot : slots)
            if (slot) spareSlots.push_back(std::move(slot));
    }

    bool restart() override { return true; }

    void runRound() override {
        for (u32 index = 0; index < group.waveCount; ++index)
            if (!runTurn(index)) return;
    }

    bool runTurn(u32 index) override {
        WaveControl& control = group.waves[index];
        if (control.status != WaveStatus::Ready) return true;
        const bool isNew = !slots[index];
        if (isNew) slots[index] = launch(index);
        Slot& slot = *slots[index];
        tell(slot.wave, isNew ? WaveEvent::Start : WaveEvent::Resume);
        control.status = slot.flow.takeTurn(control, group.fault);
        if (control.status == WaveStatus::Faulted) return false;
        tell(slot.wave, control.status == WaveStatus::Done ? WaveEvent::End : WaveEvent::Pause);
        if (control.status == WaveStatus::Done) {
            if (engine.hooks.onEnd) engine.hooks.onEnd(group, index, slot.wave.state);
            spareSlots.push_back(std::move(slots[index]));
        }
        return true;
    }

    std::optional<RestingWave> restOf(u32 index) const override {
        const std::optional<u32> pc = slots[index] ? slots[index]->flow.restingPc() : std::nullopt;
        if (!pc) return std::nullopt;
        return RestingWave{&slots[index]->wave.state, {.pc = *pc}};
    }

    InstructionMix instructionsSeen() const override { return engine.mix; }

private:
    struct Slot {
        Slot(const Interpreter& engine, const Dispatch& dispatch, const Workgroup& group)
            : wave(engine.program, dispatch, group, engine.observer), flow(engine.code, wave) {}

        Wave wave;
        Flow flow;
    };

    /// A wave gets its registers at its first turn, so waves that never wait all run in the same, cached, memory.
    std::unique_ptr<Slot> launch(u32 index) {
        if (spareSlots.empty()) spareSlots.push_back(std::make_unique<Slot>(engine, dispatch, group));
        std::unique_ptr<Slot> slot = std::move(spareSlots.back());
        spareSlots.pop_back();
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
    const Dispatch& dispatch;
    Workgroup& group;
    std::vector<std::unique_ptr<Slot>> slots; // null before a wave's first turn and after its last
    std::vector<std::unique_ptr<Slot>> spareSlots;
};

std::unique_ptr<InterpreterRunner> Interpreter::createInterpreterRunner(const Dispatch& dispatch, Workgroup& group) {
    return std::make_unique<Runner>(*this, dispatch, group);
}

} // namespace

std::unique_ptr<InterpretingEngine> createInterpreter(const Program& program, Hooks hooks, Observer observer) {
    return std::make_unique<Interpreter>(program, std::move(hooks), std::move(observer));
}

} // namespace wavelift::wave
