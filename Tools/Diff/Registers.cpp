#include "Diff/Registers.hpp"

#include "RdnaDecoder/RdnaDecoder.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace wavelift::differ {
namespace {

bool isRegister(const RdnaOperand& operand) { return operand.isScalar() || operand.isVector(); }

/// One dword of a register operand, or two if its values are that wide.
std::vector<RdnaOperand> valuesIn(const RdnaOperand& operand) {
    std::vector<RdnaOperand> values;
    if (!isRegister(operand)) return values;
    const bool isWide = operand.dwords % 2 == 0 && (bitWidth(operand.type) == 64 || operand.type == RdnaType::LaneMask);
    const u8 step = isWide ? 2 : 1;
    for (u16 dword = 0; dword < operand.dwords; dword += step) {
        RdnaOperand& value = values.emplace_back(operand);
        value.index += dword;
        value.dwords = step;
        if (value.type == RdnaType::LaneMask) value.type = isWide ? RdnaType::B64 : RdnaType::B32;
    }
    return values;
}

u64 read(const RdnaOperand& value, const RdnaWaveState& state, u32 lane) {
    u64 bits = 0;
    for (u32 index = value.index + value.dwords; index-- > value.index;)
        bits = bits << 32 | (value.isVector() ? state.vectors[index][lane] : state.scalars[index]);
    return bits;
}

RdnaOperand oneRegister(RdnaOperandKind kind, u16 index) {
    return {.index = index, .kind = kind, .type = RdnaType::B32, .dwords = 1};
}

class Comparison {
public:
    Comparison(const RdnaWaveState& interpreted, const RdnaWaveState& compiled, u64 lanes)
        : interpreted(interpreted), compiled(compiled), lanes(lanes) {}

    void add(const RdnaOperand& value) {
        for (u64 left = value.isVector() ? lanes : 1; left != 0; left &= left - 1) {
            const u32 lane = std::countr_zero(left);
            const u64 expected = read(value, interpreted, lane), actual = read(value, compiled, lane);
            if (expected == actual) continue;
            found.push_back({toText(value), value.type, expected, actual});
            if (value.isVector()) found.back().lane = lane;
            return;
        }
    }

    std::vector<DiffValue> finishWith(const RdnaRegisterSet& set) {
        for (const u16 index : set.vectors) add(oneRegister(RdnaOperandKind::Vector, index));
        for (const u16 index : set.scalars) add(oneRegister(RdnaOperandKind::Scalar, index));
        const auto addSpecial = [this](bool isInSet, const char* name, u32 expected, u32 actual) {
            if (isInSet && expected != actual) found.push_back({name, RdnaType::U32, expected, actual});
        };
        addSpecial(set.scc, "scc", interpreted.scc, compiled.scc);
        addSpecial(set.mode, "mode", interpreted.mode, compiled.mode);
        addSpecial(set.pc, "next pc", interpreted.pc, compiled.pc);
        return std::move(found);
    }

private:
    const RdnaWaveState& interpreted;
    const RdnaWaveState& compiled;
    u64 lanes;
    std::vector<DiffValue> found;
};

std::array<RdnaOperand, 3> destinationOperands(const RdnaInstruction& inst) {
    return {inst.dst[0], inst.dst[1], inst.dual.dst};
}

} // namespace

std::string scalarName(u16 index) { return toText(oneRegister(RdnaOperandKind::Scalar, index)); }

u64 execOf(const RdnaWaveState& state, u32 waveSize) {
    return (state.scalars[ScalarIndex::execLo] | u64{state.scalars[ScalarIndex::execHi]} << 32) & lowBits(waveSize);
}

RdnaRegisterSet allRegisters(const RdnaWaveState& state) {
    RdnaRegisterSet set{.scc = true, .mode = true};
    for (u16 index = 0; index < RdnaWaveState::scalarCount; ++index) set.scalars.insert(index);
    for (u32 index = 0; index < state.vectors.size(); ++index) set.vectors.insert(index);
    return set;
}

RdnaRegisterSet destinationsOf(const RdnaInstruction& inst) {
    RdnaRegisterSet set;
    for (const RdnaOperand& operand : destinationOperands(inst))
        for (u16 dword = 0; isRegister(operand) && dword < operand.dwords; ++dword)
            (operand.isVector() ? set.vectors : set.scalars).insert(operand.index + dword);
    return set;
}

std::vector<DiffValue> compareRegisters(const RdnaWaveState& interpreted, const RdnaWaveState& compiled,
                                        const RdnaRegisterSet& set, u64 lanes) {
    return Comparison(interpreted, compiled, lanes).finishWith(set);
}

std::vector<DiffValue> compareResults(const RdnaInstruction& inst, const RdnaWaveState& interpreted,
                                      const RdnaWaveState& compiled, const RdnaRegisterSet& set, u64 lanes) {
    Comparison comparison(interpreted, compiled, lanes);
    RdnaRegisterSet rest = set;
    for (const RdnaOperand& operand : destinationOperands(inst)) {
        for (const RdnaOperand& value : valuesIn(operand)) {
            comparison.add(value);
            for (u16 dword = 0; dword < value.dwords; ++dword)
                (value.isVector() ? rest.vectors : rest.scalars).erase(value.index + dword);
        }
    }
    return comparison.finishWith(rest);
}

std::vector<DiffValue> inputsOf(const RdnaInstruction& inst, const RdnaWaveState& state, u32 lane) {
    const RdnaMemory& memory = inst.memory;
    std::vector<RdnaOperand> operands{memory.base, memory.address, memory.scalarOffset, memory.data, memory.data2};
    operands.insert(operands.end(), inst.src.begin(), inst.src.end());
    operands.insert(operands.end(), inst.dual.src.begin(), inst.dual.src.end());
    std::vector<DiffValue> inputs;
    for (const RdnaOperand& operand : operands) {
        for (const RdnaOperand& value : valuesIn(operand)) {
            const std::string name = toText(value);
            if (std::ranges::count(inputs, name, &DiffValue::place) == 0)
                inputs.push_back({name, value.type, read(value, state, lane)});
        }
    }
    return inputs;
}

} // namespace wavelift::differ
