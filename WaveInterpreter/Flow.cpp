#include "WaveInterpreter/Flow.hpp"

#include <utility>

namespace wavelift::wave::interpreter {
namespace {

const Operations& allOperations() {
    static const Operations operations = [] {
        Operations table;
        for (const auto add :
             {addIntegerOperations, addFloatOperations, addMoves, addCrossLaneOperations, addMemoryOperations})
            add(table);
        return table;
    }();
    return operations;
}

u32 depthAfter(const Instruction& instruction) {
    using enum Opcode;
    if (instruction.opcode == If || instruction.opcode == Loop) return instruction.depth + 1;
    return instruction.opcode == Endif || instruction.opcode == Endloop ? instruction.depth - 1 : instruction.depth;
}

} // namespace

Code::Code(const Program& program) : steps(program.instructions.size() + 1) {
    const Operations& operations = allOperations();
    std::array<const Step*, maxNesting + 1> nextToWake{}; // by depth
    for (size_t index = program.instructions.size(); index-- > 0;) {
        const Instruction& instruction = program.instructions[index];
        steps[index] = {.run = operations[instruction.opcode],
                        .instruction = instruction,
                        .flipped = instruction.guard.negated ? ~u64{0} : 0,
                        .unguarded = instruction.guard.isPresent() ? 0 : ~u64{0},
                        .ifIdle = nextToWake[depthAfter(instruction)]};
        if (!instruction.info().takesGuard()) nextToWake[instruction.depth] = &steps[index];
    }
    steps.back() = {
        .run = [](Wave& wave, const Instruction&,
                  u64 lanes) { throw GuestFault{FaultKind::BadJump, lowestLane(lanes), wave.program.endPc(), 0}; },
        .instruction = {.pc = program.instructions.back().pc},
        .unguarded = ~u64{0}};
}

void Flow::start() {
    next = code.at(0);
    levels = state.levels.data();
    callDepth = 0;
}

std::optional<u32> Flow::restingPc() const {
    if (callDepth != 0 || next == code.end()) return std::nullopt;
    return next->instruction.pc;
}

WaveStatus Flow::takeTurn(WaveControl& control, Fault& fault) {
    if (state.active == 0) return WaveStatus::Done;
    if (const u64 now = wave.group.memory->version(); std::exchange(wave.mapVersion, now) != now)
        wave.recentRegions = {};
    try {
        const WaveStatus status = wave.observer.before || wave.observer.after ? run<true>() : run<false>();
        control.pc = state.pc = current->instruction.pc;
        control.lane = status == WaveStatus::Done ? 0 : lowestLane(state.active);
        return status;
    } catch (const GuestFault& thrown) {
        fault = {.kind = thrown.kind,
                 .pc = current->instruction.pc,
                 .lane = thrown.lane,
                 .address = thrown.address,
                 .size = thrown.size};
        return WaveStatus::Faulted;
    }
}

template <bool observed>
WaveStatus Flow::run() {
    const auto tell = [this](const Observer::Callback& callback, const Step* step) {
        if (!observed || !callback || step == code.end()) return;
        state.pc = step->instruction.pc;
        callback(wave.group, wave.index, wave.program.instructions[step - code.at(0)], state);
    };
    for (const Step* step = next;;) {
        current = step;
        tell(wave.observer.before, step);
        const u64 passing = (state.predicates[step->instruction.guard.predicate] ^ step->flipped) | step->unguarded;
        const u64 lanes = state.active & passing;
        if (step->run != nullptr) {
            if (lanes != 0) step->run(wave, step->instruction, lanes);
            tell(wave.observer.after, step++);
            continue;
        }
        const WaveStatus status = steer(*step, lanes);
        tell(wave.observer.after, step);
        if (status != WaveStatus::Ready) return status;
        if (state.active == 0 && !skipFrom(step)) return WaveStatus::Done;
        step = next;
    }
}

[[gnu::always_inline]] inline WaveStatus Flow::steer(const Step& step, u64 lanes) {
    using enum Opcode;
    const Instruction& instruction = step.instruction;
    const u32 depth = instruction.depth;
    const u64 chosen = lanes & state.predicates[instruction.operands[Rs1]];
    u64& active = state.active;
    next = &step + 1;
    switch (instruction.opcode) {
    case If:
        levels[depth] = {.waiting = lanes & ~chosen, .finished = active & ~lanes};
        active = chosen;
        break;
    case Else:
        levels[depth - 1].finished |= active;
        active = std::exchange(levels[depth - 1].waiting, 0);
        break;
    case Endif: active |= levels[depth - 1].waiting | levels[depth - 1].finished; break;
    case Loop:
        levels[depth] = {.finished = active & ~lanes};
        active = lanes;
        break;
    case Break:
    case Continue: {
        Level& loop = levels[code.at(instruction.partner)->instruction.depth];
        (instruction.opcode == Break ? loop.finished : loop.waiting) |= chosen;
        active &= ~chosen;
        break;
    }
    case Endloop: return goRound(instruction, levels[depth - 1]);
    case Call:
        if (lanes == 0) break;
        calls[callDepth++] = {&step, levels, active & ~lanes};
        levels += depth;
        active = lanes;
        next = code.at(instruction.partner);
        break;
    case Return:
        if (callDepth != 0) calls[callDepth - 1].finished |= lanes;
        [[fallthrough]];
    case Halt: active &= ~lanes; break;
    default: return lanes != 0 ? WaveStatus::Barrier : WaveStatus::Ready;
    }
    return WaveStatus::Ready;
}

WaveStatus Flow::goRound(const Instruction& endloop, Level& level) {
    state.active |= std::exchange(level.waiting, 0);
    if (state.active == 0) {
        state.active = level.finished;
        return WaveStatus::Ready;
    }
    next = code.at(endloop.partner + 1);
    if (--state.backEdgesLeft != 0) return WaveStatus::Ready;
    state.backEdgesLeft = yieldInterval;
    return WaveStatus::Yielded;
}

bool Flow::skipFrom(const Step* step) {
    while (step->ifIdle == nullptr) {
        if (callDepth == 0) return false;
        const Caller& call = calls[--callDepth];
        step = call.step;
        levels = call.levels;
        state.active = call.finished;
        next = step + 1;
        if (state.active != 0) return true;
    }
    next = step->ifIdle;
    return true;
}

} // namespace wavelift::wave::interpreter
