// The state of one decode, shared by the files that each finish one family. Private to the decoder.
#pragma once

#include "RdnaDecoder/Format.hpp"
#include "RdnaDecoder/RdnaDecoder.hpp"

namespace wavelift {

struct Decoding {
    const Format& format;
    const RdnaRow& row;
    const RdnaFieldValues& values;
    RdnaInstruction& instruction;
    RdnaDecodeStatus status = RdnaDecodeStatus::Ok;

    u32 operator[](RdnaField field) const { return values[field]; }
    bool bit(RdnaField field, unsigned number) const { return bitField(values[field], number, 1) != 0; }
    bool has(RdnaTrait trait) const { return row.has(trait); }
    RdnaGeneration generation() const { return instruction.generation; }
    bool isGfx1250() const { return generation() == RdnaGeneration::Gfx1250; }

    /// Decoding goes on after a rejection, but its result is not used.
    void reject(RdnaDecodeStatus reason) { status = reason; }

    unsigned dwordsOf(const RdnaSlot& slot) const {
        return instruction.waveSize == 64 ? slot.dwordsInWave64 : slot.dwords;
    }

    /// Fills in the slot's operand, before any modifier. `dwords` and `type` override the slot's own.
    RdnaOperand& decodeSlot(const RdnaSlot& slot, unsigned dwords, RdnaType type);
    RdnaOperand& decodeSlot(const RdnaSlot& slot, unsigned dwords) { return decodeSlot(slot, dwords, slot.type); }
    RdnaOperand& decodeSlot(const RdnaSlot& slot) { return decodeSlot(slot, dwordsOf(slot)); }
};

static constexpr bool isHalf(RdnaType type) { return bitWidth(type) == 16 && !isPacked(type); }
constexpr bool isPairOfHalves(RdnaType type) { return bitWidth(type) == 16 && isPacked(type); }
constexpr bool isPair(RdnaType type) { return isPairOfHalves(type) || type == RdnaType::PackedF32; }
constexpr bool hasVop3pFields(RdnaEncoding encoding) {
    return encoding == RdnaEncoding::Vop3p || isScaledMatrix(encoding);
}
constexpr RdnaSelect wordSelect(bool high) { return high ? RdnaSelect::Word1 : RdnaSelect::Word0; }

constexpr unsigned sourceIndex(RdnaRole role) { return static_cast<u8>(role) - static_cast<u8>(RdnaRole::Src0); }

/// Works for const and non-const instructions.
auto& operandIn(auto& instruction, RdnaRole role) {
    switch (role) {
    case RdnaRole::Dst0: return instruction.dst[0];
    case RdnaRole::Dst1: return instruction.dst[1];
    case RdnaRole::Address: return instruction.memory.address;
    case RdnaRole::Data: return instruction.memory.data;
    case RdnaRole::Data2: return instruction.memory.data2;
    case RdnaRole::Base: return instruction.memory.base;
    case RdnaRole::ScalarOffset: return instruction.memory.scalarOffset;
    case RdnaRole::Sampler: return instruction.image.sampler;
    case RdnaRole::ScaleA: return instruction.matrix[0].scale;
    case RdnaRole::ScaleB: return instruction.matrix[1].scale;
    default: return instruction.src[sourceIndex(role)];
    }
}

void decodeAlu(Decoding& decoding);
void decodeMemory(Decoding& decoding);
void decodeImage(Decoding& decoding);
void decodeExport(Decoding& decoding);

/// The cache bits, and whether an atomic returns.
void decodeCachePolicy(Decoding& decoding);

} // namespace wavelift
