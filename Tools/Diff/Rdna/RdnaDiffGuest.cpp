#include "Diff/Rdna/RdnaDiffGuest.hpp"

#include "Api/JitRdna.hpp"
#include "Diff/IrEvaluator.hpp"
#include "Diff/Rdna/Outputs.hpp"
#include "Interpreter/Interpreter.hpp"
#include "RdnaDecoder/RdnaDecoder.hpp"
#include "Translation/Translation.hpp"

#include <algorithm>

namespace wavelift {
namespace {

// These two scalars follow the decoder's.
constexpr u16 sccIndex = RdnaWaveState::scalarCount, modeIndex = sccIndex + 1;

class RdnaWaveView final : public WaveView {
public:
    RdnaWaveView(const RdnaWaveState& state, u32 waveSize) : state(state), waveSize(waveSize) {}

    u64 activeLanes() const override {
        return (state.scalars[ScalarIndex::execLo] | u64{state.scalars[ScalarIndex::execHi]} << 32) & lowBits(waveSize);
    }
    u32 nextPc() const override { return state.pc; }
    std::span<const u32> scalars() const override {
        std::ranges::copy(state.scalars, words.begin());
        words[sccIndex] = state.scc;
        words[modeIndex] = state.mode;
        return words;
    }
    u32 vectorCount() const override { return state.vectors.size(); }
    std::span<const u32> lanes(u32 vector) const override { return std::span(state.vectors[vector]).first(waveSize); }

private:
    const RdnaWaveState& state;
    u32 waveSize;
    mutable std::array<u32, modeIndex + 1> words;
};

DiffOperand describeOperand(const RdnaOperand& value) {
    using enum DiffType::Kind;
    constexpr DiffType::Kind kinds[] = {Bits, Unsigned, Signed, Float, BFloat, Bits};
    const DiffType type{kinds[static_cast<u8>(numberOf(value.type))], static_cast<u8>(bitWidth(value.type)),
                        isPacked(value.type)};
    return {toText(value), type, value.isVector(), value.index, value.dwords};
}

/// Each dword of the register operands, or each two where the values are that wide.
std::vector<DiffOperand> valuesIn(std::span<const RdnaOperand> operands) {
    std::vector<DiffOperand> values;
    for (const RdnaOperand& operand : operands) {
        if (!operand.isScalar() && !operand.isVector()) continue;
        const bool isMask = operand.type == RdnaType::LaneMask;
        const bool isWide = operand.dwords % 2 == 0 && (bitWidth(operand.type) == 64 || isMask);
        RdnaOperand value = operand;
        value.dwords = isWide ? 2 : 1;
        if (isMask) value.type = isWide ? RdnaType::B64 : RdnaType::B32;
        for (; value.index < operand.index + operand.dwords; value.index += value.dwords)
            values.push_back(describeOperand(value));
    }
    return values;
}

class RdnaInstructionView final : public InstructionView {
public:
    RdnaInstructionView(const RdnaProgram& program, const RdnaInstruction& inst)
        : InstructionView(inst.pc), program(program), inst(inst) {}

    std::vector<DiffOperand> inputs() const override {
        const RdnaMemory& memory = inst.memory;
        std::vector<RdnaOperand> operands{memory.base, memory.address, memory.scalarOffset, memory.data, memory.data2};
        operands.insert(operands.end(), inst.src.begin(), inst.src.end());
        operands.insert(operands.end(), inst.dual.src.begin(), inst.dual.src.end());
        return valuesIn(operands);
    }

    std::vector<DiffOperand> results() const override {
        return valuesIn(std::array{inst.dst[0], inst.dst[1], inst.dual.dst});
    }

    std::optional<DiffRegisters> watchable() const override {
        const std::optional<RdnaRegisterSet> written = registersWritten(program, inst);
        if (!written) return std::nullopt;
        DiffRegisters set{written->scalars, written->vectors, written->pc || inst.branchTarget};
        if (written->scc) set.scalars.insert(sccIndex);
        if (written->mode) set.scalars.insert(modeIndex);
        if (!set.vectors.empty() || std::ranges::any_of(results(), &DiffOperand::isVector))
            set.scalars.insert({ScalarIndex::execLo, ScalarIndex::execHi});
        return set;
    }

private:
    const RdnaProgram& program;
    const RdnaInstruction& inst;
};

RdnaWatch watchFor(const DiffWatch& wanted, u32 waveSize) {
    RdnaWatch watch{.activeLanesOnly = wanted.activeLanesOnly};
    for (const auto& [pc, registers] : wanted.points) {
        RdnaRegisterSet& set = watch.points[pc] = {registers.scalars, registers.vectors};
        set.scc = set.scalars.erase(sccIndex) != 0;
        set.mode = set.scalars.erase(modeIndex) != 0;
        set.pc = registers.pc;
    }
    watch.onPoint = [&wanted, waveSize](const Workgroup& group, u32 wave, u64 pc, const RdnaWaveState& state) {
        wanted.onPoint(group, wave, pc, RdnaWaveView(state, waveSize));
    };
    return watch;
}

} // namespace

JitFactory jitOn(std::shared_ptr<HostCompiler> compiler) {
    return [compiler = std::move(compiler)](const RdnaProgram& program, const RdnaWaveHooks& hooks,
                                            const JitOptions& options) {
        return createJitEngine(compiler, program, hooks, options);
    };
}

std::unique_ptr<Engine> createIrEvaluator(const RdnaProgram& program, const RdnaWaveHooks& hooks) {
    return std::make_unique<IrEvaluator<RdnaGuest>>(RdnaGuest(program, hooks, nullptr));
}

RdnaWaveHooks RdnaDiffGuest::hooksWith(const EndHook& onEnd) const {
    if (!onEnd) return {onStart};
    return {onStart, [onEnd, waveSize = program.waveSize](const Workgroup& group, u32 wave, RdnaWaveState& state) {
                onEnd(group, wave, RdnaWaveView(state, waveSize));
            }};
}

std::shared_ptr<Engine> RdnaDiffGuest::createInterpreter(const EndHook& onEnd, const DiffObserver& observer) const {
    const auto viewing = [this](const DiffObserver::Callback& callback) -> InstructionObserver::Callback {
        if (!callback) return {};
        return [callback, code = program](const Workgroup& group, u32 wave, const RdnaInstruction& inst,
                                          const RdnaWaveState& state) {
            callback(group, wave, RdnaInstructionView(code, inst), RdnaWaveView(state, code.waveSize));
        };
    };
    return wavelift::createInterpreter(program, hooksWith(onEnd), {viewing(observer.before), viewing(observer.after)});
}

std::shared_ptr<Engine> RdnaDiffGuest::createJit(const EndHook& onEnd, JitOptions options,
                                                 const DiffWatch* watch) const {
    const auto own = watch ? std::make_shared<RdnaWatch>(watchFor(*watch, program.waveSize)) : nullptr;
    options.watch = own.get();
    return owningBoth(own, makeJit(program, hooksWith(onEnd), options));
}

std::shared_ptr<Engine> RdnaDiffGuest::createEvaluator(const EndHook& onEnd) const {
    return createIrEvaluator(program, hooksWith(onEnd));
}

DiffOperand RdnaDiffGuest::oneRegister(bool isVector, u16 index) const {
    if (!isVector && index >= sccIndex)
        return {index == sccIndex ? "scc" : "mode", {DiffType::Kind::Unsigned}, false, index};
    const RdnaOperandKind kind = isVector ? RdnaOperandKind::Vector : RdnaOperandKind::Scalar;
    return describeOperand({.index = index, .kind = kind, .type = RdnaType::B32, .dwords = 1});
}

std::string RdnaDiffGuest::instructionAt(u64 pc) const {
    const auto code = program.code.subspan(std::min(pc, program.code.size()));
    const RdnaDecodeResult decoded = decode(program.target, program.waveSize, code, pc);
    return decoded.ok() ? toText(decoded.instruction) : std::string(describe(decoded.status));
}

u64 RdnaDiffGuest::digestOfOutputs(const Workgroup& group) const {
    return group.port ? differ::digestOfOutputs(portOf(group).outputs) : 0;
}

DiffGuest::OutputCheck RdnaDiffGuest::keepOutputs(const Workgroup& group) const {
    if (!group.port) return {};
    return [kept = portOf(group).outputs](const Workgroup& later) {
        return differ::compareOutputs(kept, portOf(later).outputs);
    };
}

} // namespace wavelift
