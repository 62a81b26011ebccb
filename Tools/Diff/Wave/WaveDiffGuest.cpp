// The differ's vectors are the program's rows. Its scalars are the halves of masks: the predicates, then the active
// lanes.
#include "Diff/Wave/WaveDiffGuest.hpp"

#include "Api/JitWave.hpp"
#include "Diff/IrEvaluator.hpp"
#include "WaveDecoder/Text.hpp"
#include "WaveInterpreter/Interpreter.hpp"

#include <fmt/core.h>

namespace wavelift {
namespace {

using namespace wave;

constexpr u16 activeMask = predicateCount;

class StateView final : public WaveView {
public:
    StateView(const Program& program, const State& state, u64 active)
        : program(program), state(state), active(active) {}

    u64 activeLanes() const override { return active; }
    u32 nextPc() const override { return 0; }
    std::span<const u32> scalars() const override {
        for (u32 half = 0; half < halves.size(); ++half)
            halves[half] = (half / 2 == activeMask ? active : state.predicates[half / 2]) >> half % 2 * 32;
        return halves;
    }
    u32 vectorCount() const override { return program.rowCount(); }
    std::span<const u32> lanes(u32 row) const override { return std::span(state.rows[row]).first(program.laneCount); }

private:
    const Program& program;
    const State& state;
    u64 active;
    mutable std::array<u32, 2 * (activeMask + 1)> halves;
};

DiffOperand describeMask(const Program& program, u16 mask) {
    return {.name = mask == activeMask ? "active" : fmt::format("p{}", mask),
            .type = {DiffType::Kind::Unsigned, static_cast<u8>(program.laneCount)},
            .index = static_cast<u16>(2 * mask),
            .dwords = 2,
            .isMask = true};
}

DiffOperand describeRow(const Program& program, u16 index) {
    if (index < program.registerCount) return {fmt::format("r{}", index), {}, true, index};
    const u32 element = (index - program.registerCount) % fragmentElements;
    const auto [type, number] = program.fragments[(index - program.registerCount) / fragmentElements];
    const char matrix = "ABC"[static_cast<char>(type) - static_cast<char>(OperandType::FragmentA)];
    return {fmt::format("{}{}[{}][{}]", matrix, number, element / fragmentSide, element % fragmentSide),
            {DiffType::Kind::Float},
            true,
            index};
}

DiffType typeOf(OperandType type) {
    using enum DiffType::Kind;
    switch (type) {
    case OperandType::F32: return {Float};
    case OperandType::F64: return {Float, 64};
    case OperandType::F16:
    case OperandType::PackedF16: return {Float, 16, type == OperandType::PackedF16};
    case OperandType::Bf16:
    case OperandType::PackedBf16: return {BFloat, 16, type == OperandType::PackedBf16};
    case OperandType::Int:
    case OperandType::Int64:
    case OperandType::Int128: return {};
    default: return {Unsigned};
    }
}

class WaveInstructionView final : public InstructionView {
public:
    WaveInstructionView(const Program& program, const Instruction& instruction)
        : InstructionView(instruction.pc), program(program), instruction(instruction) {}

    std::vector<DiffOperand> inputs() const override {
        std::vector<DiffOperand> values;
        if (instruction.guard.isPresent()) values.push_back(describeMask(program, instruction.guard.predicate));
        for (unsigned field = 0; field < fieldCount; ++field)
            if (!instruction.info().writes(field) || instruction.opcode == Opcode::MmaCompute) add(field, values);
        return values;
    }

    std::vector<DiffOperand> results() const override {
        std::vector<DiffOperand> values;
        for (unsigned field = 0; field < fieldCount; ++field)
            if (instruction.writes(field)) add(field, values);
        return values;
    }

    std::optional<DiffRegisters> watchable() const override {
        if (instruction.opcode == Opcode::Barrier) return std::nullopt;
        return DiffRegisters{.scalars = {2 * activeMask, 2 * activeMask + 1}};
    }

    bool showsEffectLater() const override { return instruction.info().family == Family::Control; }

private:
    /// Leaves out registers that the program does not have.
    void add(unsigned field, std::vector<DiffOperand>& values) const {
        const OperandType type = instruction.info().type(field);
        const u16 first = instruction.operands[field];
        if (type == OperandType::Predicate) values.push_back(describeMask(program, first));
        for (u32 element = 0; isFragment(type) && element < fragmentElements; ++element)
            values.push_back(describeRow(program, program.fragmentRow(instruction, field) + element));
        const u32 end = std::min(first + registersIn(type, program.laneCount), program.registerCount);
        if (type == OperandType::F64 && end == first + 2U)
            return values.push_back({fmt::format("r{}:r{}", first, first + 1), typeOf(type), true, first, 2});
        for (u32 index = first; index < end; ++index)
            values.emplace_back(describeRow(program, index)).type =
                type == OperandType::F64 ? DiffType{} : typeOf(type);
    }

    const Program& program;
    const Instruction& instruction;
};

Hooks hooksWith(const Program& program, const DiffGuest::EndHook& onEnd) {
    if (!onEnd) return {};
    return {.onEnd = [&program, onEnd](const Workgroup& group, u32 wave, const State& state) {
        onEnd(group, wave, StateView(program, state, 0));
    }};
}

Watch watchFor(const Program& program, const DiffWatch& wanted) {
    Watch watch{.activeLanesOnly = wanted.activeLanesOnly};
    for (const auto& [pc, registers] : wanted.points) {
        RegisterSet& set = watch.points[pc] = {registers.vectors};
        for (const u16 half : registers.scalars)
            if (half / 2 != activeMask) set.predicates |= 1U << half / 2;
    }
    watch.onPoint = [&program, &wanted](const Workgroup& group, u32 wave, u64 pc, const State& state) {
        wanted.onPoint(group, wave, pc, StateView(program, state, state.active));
    };
    return watch;
}

} // namespace

WaveJitFactory waveJitOn(std::shared_ptr<HostCompiler> compiler) {
    return [compiler = std::move(compiler)](const Program& program, const Hooks& hooks, const JitOptions& options) {
        return createJitEngine(compiler, program, hooks, options);
    };
}

std::unique_ptr<Engine> createIrEvaluator(const Program& program, const Hooks& hooks) {
    return std::make_unique<IrEvaluator<WaveGuest>>(WaveGuest(program, hooks, nullptr));
}

// Compiled code says nothing of an instruction that begins with no active lane, and shows any other with the lanes that
// it began with. So does the observer.
std::shared_ptr<Engine> WaveDiffGuest::createInterpreter(const EndHook& onEnd, const DiffObserver& observer) const {
    Observer own;
    if (observer.before) {
        const auto lanes = std::make_shared<u64>();
        const auto viewing = [&](const DiffObserver::Callback& callback, bool isBefore) {
            return [=, &code = program](const Workgroup& group, u32 wave, const Instruction& instruction,
                                        const State& state) {
                if (isBefore) *lanes = state.active;
                if (*lanes != 0)
                    callback(group, wave, WaveInstructionView(code, instruction), StateView(code, state, *lanes));
            };
        };
        own = {viewing(observer.before, true), viewing(observer.after, false)};
    }
    return wave::createInterpreter(program, hooksWith(program, onEnd), own);
}

std::shared_ptr<Engine> WaveDiffGuest::createJit(const EndHook& onEnd, JitOptions options,
                                                 const DiffWatch* watch) const {
    const auto own = watch ? std::make_shared<Watch>(watchFor(program, *watch)) : nullptr;
    options.waveWatch = own.get();
    return owningBoth(own, makeJit(program, hooksWith(program, onEnd), options));
}

std::shared_ptr<Engine> WaveDiffGuest::createEvaluator(const EndHook& onEnd) const {
    return createIrEvaluator(program, hooksWith(program, onEnd));
}

DiffOperand WaveDiffGuest::oneRegister(bool isVector, u16 index) const {
    return isVector ? describeRow(program, index) : describeMask(program, index / 2);
}

std::string WaveDiffGuest::instructionAt(u64 pc) const {
    const std::optional<u32> index = program.indexAt(pc);
    return index ? toText(program.instructions[*index]) : "no instruction";
}

} // namespace wavelift
