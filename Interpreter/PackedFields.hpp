// Operands that are a run of equal fields in each lane, which may straddle registers.
#pragma once

#include "Interpreter/Operands.hpp"

namespace wavelift::interpreter {

/// One lane's bits, of up to 16 dwords.
class PackedFields {
public:
    PackedFields() = default;
    PackedFields(const Wave& wave, const RdnaOperand& source, u32 lane) { append(wave, source, lane); }

    /// Above what it holds.
    void append(const Wave& wave, const RdnaOperand& source, u32 lane) {
        for (u32 dword = 0; dword < source.dwords; ++dword)
            dwords[count++] =
                source.isVector() ? wave.row(source, dword)[lane] : readScalar<u64>(wave, source) >> (32 * dword);
    }

    u32 get(u32 index, unsigned width) const {
        const u32 bit = index * width;
        return bitField(dwords[bit / 32] | u64{dwords[bit / 32 + 1]} << 32, bit % 32, width);
    }
    /// The field is zero so far, and the value fits it.
    void set(u32 index, unsigned width, u32 value) {
        const u32 bit = index * width;
        const u64 placed = u64{value} << (bit % 32);
        dwords[bit / 32] |= static_cast<u32>(placed);
        dwords[bit / 32 + 1] |= placed >> 32;
    }

    std::array<u32, 17> dwords{};

private:
    u32 count = 0;
};

/// Gives each of these lanes of the destination its `fieldsOf(lane)`. It is called for all before any is
/// written.
template <class FieldsOf>
void writeFields(Wave& wave, const RdnaOperand& destination, u64 lanes, FieldsOf fieldsOf) {
    std::array<PackedFields, RdnaWaveState::maxLanes> results;
    forEachLane(lanes, [&](u32 lane) { results[lane] = fieldsOf(lane); });
    for (u32 dword = 0; dword < destination.dwords; ++dword)
        forEachLane(lanes, [&](u32 lane) { wave.row(destination, dword)[lane] = results[lane].dwords[dword]; });
}

} // namespace wavelift::interpreter
