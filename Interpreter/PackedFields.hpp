// Operands that are a run of equal fields in each lane, which may straddle registers.
#pragma once

#include "Interpreter/Operands.hpp"

namespace wavelift::interpreter {

/// Up to 16 dwords in each lane of a pass.
class PackedFields {
public:
    /// Above what it holds.
    void append(const u32* lanes) { std::memcpy(dwords[count++].data(), lanes, sizeof(Lanes)); }
    void append(const Wave& wave, const RdnaOperand& source, Pass pass) {
        for (u32 dword = 0; dword < source.dwords; ++dword) {
            if (source.isVector())
                append(&wave.row(source, dword)[pass.first]);
            else
                dwords[count++].fill(dword < 2 ? readScalar<u64>(wave, source) >> (32 * dword) : 0);
        }
    }

    Lanes get(u32 index, unsigned width) const {
        const u32 first = index * width / 32;
        const u32 shift = index * width % 32;
        const bool straddles = shift + width > 32;
        const Lanes& rest = dwords[straddles ? first + 1 : first];
        const u32 kept = lowBits(width);
        return eachLane([&](u32 lane) { return (dwords[first][lane] >> shift | rest[lane] << (-shift % 32)) & kept; });
    }

    /// Fields are set in ascending order, and the values fit them.
    void set(u32 index, unsigned width, const Lanes& values) {
        const u32 first = index * width / 32;
        const u32 shift = index * width % 32;
        dwords[first] =
            shift == 0 ? values : eachLane([&](u32 lane) { return dwords[first][lane] | values[lane] << shift; });
        if (shift + width > 32) dwords[first + 1] = eachLane([&](u32 lane) { return values[lane] >> (32 - shift); });
    }

    void write(Wave& wave, const RdnaOperand& destination, Pass pass) const {
        for (u32 dword = 0; dword < destination.dwords; ++dword)
            writeLanes(wave, destination, dword, pass, dwords[dword].data());
    }

private:
    std::array<Lanes, 16> dwords;
    u32 count = 0;
};

inline PackedFields fieldsOf(const Wave& wave, const RdnaOperand& source, Pass pass) {
    PackedFields fields;
    fields.append(wave, source, pass);
    return fields;
}

} // namespace wavelift::interpreter
