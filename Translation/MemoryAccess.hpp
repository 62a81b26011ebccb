// What all memory instructions share: a place in memory, and the way data goes between it and registers.
#pragma once

#include "Translation/TranslationContext.hpp"

#include <variant>

namespace wavelift {

using Dwords = std::vector<IrU32>;

/// An address for each lane, in local (32-bit) or global memory, and the lanes that use theirs.
struct Place {
    std::variant<IrU32, IrU64> address;
    IrBool active;
    bool zeroesInactive = false; // they may be out of range rather than off, and then read zeros

    Dwords load(unsigned bytes) const;
    void store(unsigned bytes, std::span<const IrU32> data) const;

    template <class T>
    T atomic(IrAtomic operation, T operand, T expected = {}) const {
        const auto emit = [&](auto at) { return active.builder->atomic(operation, at, active, operand, expected); };
        return masked(std::visit(emit, address));
    }

    template <class T>
    T masked(T value) const {
        return zeroesInactive ? select(active, value, 0) : value;
    }
};

/// The size of a load or store, as its name spells it. The decoder says which half of a register a d16 form uses.
struct Transfer {
    std::string_view name;
    unsigned bytes;
    bool isSigned = false;
};

inline constexpr Transfer transfers[] = {
    {"b8", 1},  {"u8", 1},  {"i8", 1, true}, {"b16", 2},   {"u16", 2},   {"i16", 2, true},
    {"b32", 4}, {"b64", 8}, {"b96", 12},     {"b128", 16}, {"b256", 32}, {"b512", 64},
};

Dwords fetchDwords(TranslationContext& context, const RdnaOperand& operand, unsigned bytes);
inline Dwords dwordsOf(IrU32 value) { return {value}; }
inline Dwords dwordsOf(IrU64 value) { return {low(value), high(value)}; }
/// Into dst[0].
void putDwords(TranslationContext& context, const Dwords& data);
/// Extends a short load, and puts the data in dst[0] or, if the instruction says so, in LDS.
void writeLoaded(TranslationContext& context, Dwords data, const Transfer& transfer);

/// By a uniform number.
IrU32 dwordAt(std::span<const IrU32> data, IrU32 number);
/// Emits each way in blocks of its own, and gives the results of the one that the uniform condition picks.
Dwords branchForDwords(IrBool condition, const std::function<Dwords()>& ifTrue, const std::function<Dwords()>& ifFalse,
                       bool rarelyTrue = false);
/// Emits a loop from 0 to below `count`, which is not 0.
void countUpTo(IrBuilder& builder, u32 count, const std::function<void(IrU32 index)>& body);

/// Value number `index` of an operand that holds several T.
template <class T>
T fetchValue(TranslationContext& context, const RdnaOperand& operand, unsigned index = 0) {
    if constexpr (std::same_as<T, IrU32>) {
        return context.fetch(operand, index);
    } else {
        const IrU32 lowHalf = context.fetch(operand, 2 * index);
        return pack(lowHalf, context.fetch(operand, 2 * index + 1));
    }
}

inline IrU64 readLane(IrU64 source, IrU32 uniformLane) {
    const IrU32 lowHalf = readLane(low(source), uniformLane);
    return pack(lowHalf, readLane(high(source), uniformLane));
}

/// Where M0 says that per-lane dwords go in LDS, without the instruction's offset.
IrU32 ldsAddressByLane(TranslationContext& context);
/// The place of one access for the whole wave, which lane 0 makes.
Place placeForWave(TranslationContext& context, IrU64 address);

} // namespace wavelift
