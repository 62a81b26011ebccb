#include "Translation/KnownScalars.hpp"

#include "Translation/ModeRegister.hpp"

#include <algorithm>

namespace wavelift {
namespace {

using enum RdnaOpcode;

constexpr u32 sccPlace = ScalarIndex::count;
constexpr u32 placesPerVector = 64;
constexpr u32 vectorPlace(u32 index) { return sccPlace + 1 + index * placesPerVector; }

/// Bounds the work per instruction.
constexpr size_t maxFacts = 192;

} // namespace

std::optional<KnownScalars::Value> KnownScalars::at(Place place) const {
    const auto fact = std::ranges::lower_bound(facts, place, {}, &Fact::place);
    if (fact == facts.end() || fact->place != place) return std::nullopt;
    return fact->value;
}

std::optional<KnownScalars::Value> KnownScalars::of(const RdnaOperand& operand, unsigned dword) const {
    if (operand.isConstant()) return Value{Kind::Number, bitField(operand.value, 32 * dword, 32)};
    return operand.isScalar() ? at(operand.index + dword) : std::nullopt;
}

std::optional<u32> KnownScalars::number(const RdnaOperand& operand) const {
    const std::optional<Value> known = of(operand);
    if (!known || known->kind != Kind::Number) return std::nullopt;
    return known->value;
}

std::optional<u64> KnownScalars::pc(const RdnaOperand& operand) const {
    const std::optional<Value> highHalf = of(operand, 1);
    if (!highHalf || highHalf->kind != Kind::AddressHigh) return std::nullopt;
    if (of(operand, 0) != Value{Kind::AddressLow, static_cast<u32>(highHalf->value)}) return std::nullopt;
    return highHalf->value;
}

std::optional<KnownScalars::Place> KnownScalars::laneOf(const RdnaOperand& vector, const RdnaInstruction& inst) const {
    const std::optional<u32> lane = number(inst.src[1]);
    if (!lane || !vector.isVector()) return std::nullopt;
    return vectorPlace(vector.index) + *lane % inst.waveSize;
}

std::vector<KnownScalars::Fact> KnownScalars::resultsOf(const RdnaInstruction& inst, u32 mode) const {
    std::vector<Fact> results;
    const RdnaOperand& destination = inst.dst[0];
    const auto set = [&](unsigned dword, std::optional<Value> value) {
        // EXEC also changes where no operand names it.
        if (value && destination.isScalar() && destination.index + dword < ScalarIndex::execLo)
            results.push_back({destination.index + dword, *value});
    };
    const auto setAddress = [&](u64 target) {
        set(0, Value{Kind::AddressLow, static_cast<u32>(target)});
        set(1, Value{Kind::AddressHigh, target});
    };
    const std::optional<Value> first = of(inst.src[0]);
    const auto firstIs = [&](Kind kind) { return first && first->kind == kind; };

    switch (inst.opcode) {
    case S_MOV_B64: set(1, of(inst.src[0], 1)); [[fallthrough]];
    case S_MOV_B32:
    case S_MOVK_I32: set(0, first); break;
    case S_GETPC_B64:
    case S_SWAPPC_B64:
    case S_CALL_B64: setAddress(inst.nextPc()); break;
    case S_SEXT_I32_I16: // gfx12 code extends the 48-bit pc, which changes no address in the lower half of memory
        if (firstIs(Kind::AddressHigh)) set(0, first);
        break;
    case S_ADD_CO_U32:
        if (const auto addend = number(inst.src[1]); addend && firstIs(Kind::AddressLow)) {
            set(0, Value{Kind::AddressLow, static_cast<u32>(first->value + *addend)});
            results.push_back({sccPlace, {Kind::Carry, first->value << 32 | *addend}});
        }
        break;
    case S_ADD_CO_CI_U32:
        if (const auto addend = number(inst.src[1]); addend && firstIs(Kind::AddressHigh)) {
            const std::optional<Value> carry = at(sccPlace);
            if (!carry || carry->value >> 32 != static_cast<u32>(first->value)) break;
            set(0, Value{Kind::AddressHigh, first->value + (u64{*addend} << 32 | static_cast<u32>(carry->value))});
        }
        break;
    case S_ADD_NC_U64:
        if (const auto base = pc(inst.src[0]); base && inst.src[1].isConstant()) setAddress(*base + inst.src[1].value);
        break;
    case S_GETREG_B32:
        if (const HardwareField field(inst.src[0].value); field.id == HardwareField::modeId)
            set(0, Value{Kind::Number, (mode & field.mask) >> field.shift});
        break;
    case V_READLANE_B32:
        if (const auto lane = laneOf(inst.src[0], inst)) set(0, at(*lane));
        break;
    case V_WRITELANE_B32:
        if (const auto lane = laneOf(destination, inst); lane && first) results.push_back({*lane, *first});
        break;
    default: break;
    }
    return results;
}

void KnownScalars::forget(Place first, Place end) {
    facts.erase(std::ranges::lower_bound(facts, first, {}, &Fact::place),
                std::ranges::lower_bound(facts, end, {}, &Fact::place));
}

void KnownScalars::forget(const RdnaOperand& operand) {
    if (operand.isScalar()) forget(operand.index, operand.index + operand.dwords);
    if (operand.isVector()) forget(vectorPlace(operand.index), vectorPlace(operand.index + operand.dwords));
}

void KnownScalars::forgetWrittenBy(const RdnaInstruction& inst) {
    const bool isScalarAlu = inst.encoding <= RdnaEncoding::Sopk;
    if (isScalarAlu) forget(sccPlace, sccPlace + 1);
    switch (inst.opcode) {
    case S_MOVRELD_B32:
    case S_MOVRELD_B64:
    case S_MOVRELSD_2_B32: return forget(0, ScalarIndex::count);
    case V_MOVRELD_B32:
    case V_MOVRELSD_B32:
    case V_MOVRELSD_2_B32:
    case V_SWAPREL_B32: return forget(vectorPlace(0), vectorPlace(maxVgprs(inst.generation)));
    case V_PERMLANE16_SWAP_B32:
    case V_SWAP_B16:
    case V_SWAP_B32: forget(inst.src[0]); break;
    case V_WRITELANE_B32:
        if (const auto lane = laneOf(inst.dst[0], inst)) return forget(*lane, *lane + 1);
        break;
    default: break;
    }
    forget(inst.dst[0]);
    forget(inst.dst[1]);
    forget(inst.dual.dst);
}

void KnownScalars::update(const RdnaInstruction& inst, u32 mode) {
    const std::vector<Fact> results = resultsOf(inst, mode);
    forgetWrittenBy(inst);
    for (const Fact& fact : results)
        if (facts.size() < maxFacts) facts.insert(std::ranges::lower_bound(facts, fact.place, {}, &Fact::place), fact);
}

bool KnownScalars::intersect(const KnownScalars& other) {
    return std::erase_if(facts, [&](const Fact& fact) { return other.at(fact.place) != fact.value; }) != 0;
}

} // namespace wavelift
