// Scalar memory, LDS, flat, global, scratch and buffer instructions.
#include "RdnaDecoder/Decoding.hpp"

namespace wavelift {
namespace {

using enum RdnaField;

bool isFlatFamily(RdnaEncoding encoding) {
    return encoding == RdnaEncoding::Flat || encoding == RdnaEncoding::Global || encoding == RdnaEncoding::Scratch;
}

/// gfx10 also turns the scalar address off with the code of EXEC_HI, and for scratch that means no VGPR either.
bool usesGfx10NoAddressCode(const Decoding& decoding) {
    return decoding.generation() < RdnaGeneration::Rdna3 && decoding[Base] == ScalarIndex::execHi;
}

bool hasBase(const Decoding& decoding) {
    if (!isFlatFamily(decoding.format.encoding)) return true;
    if (decoding.format.encoding == RdnaEncoding::Flat && !decoding.isGfx1250()) return false;
    return decoding[Base] != SourceCode::null(decoding.generation()) && !usesGfx10NoAddressCode(decoding);
}

unsigned addressDwords(const Decoding& decoding, const RdnaSlot& slot) {
    switch (decoding.format.encoding) {
    case RdnaEncoding::Flat:
    case RdnaEncoding::Global: return hasBase(decoding) ? 1 : 2;
    case RdnaEncoding::Scratch:
        if (decoding.generation() >= RdnaGeneration::Rdna3) return decoding[Sve];
        return hasBase(decoding) || usesGfx10NoAddressCode(decoding) ? 0 : 1;
    case RdnaEncoding::Buffer:
    case RdnaEncoding::TypedBuffer: return decoding[Offen] + decoding[Idxen];
    default: return slot.dwords;
    }
}

/// 0 if the other fields turn the operand off.
unsigned operandDwords(const Decoding& decoding, const RdnaSlot& slot) {
    const RdnaMemory& memory = decoding.instruction.memory;
    switch (slot.role) {
    case RdnaRole::Address: return addressDwords(decoding, slot);
    case RdnaRole::Base: return hasBase(decoding) ? slot.dwords : 0;
    case RdnaRole::ScalarOffset: return decoding[ScalarOffset] == SourceCode::null(decoding.generation()) ? 0 : 1;
    case RdnaRole::Dst0:
        if (memory.lds || (decoding.has(RdnaTrait::Atomic) && !memory.returns)) return 0;
        return decoding.dwordsOf(slot) + (memory.tfe ? 1 : 0);
    default: return decoding.dwordsOf(slot);
    }
}

i32 immediateOffset(const Decoding& decoding) {
    const u32 offset = decoding[Offset];
    const unsigned bits = decoding.format.bitsOf(Offset);
    const bool isGfx12 = decoding.generation() >= RdnaGeneration::Rdna4;
    switch (decoding.format.encoding) {
    case RdnaEncoding::Tensor: return 0;
    case RdnaEncoding::Ds: return decoding.has(RdnaTrait::TwoOffsets) ? offset : offset | decoding[Offset2] << 8;
    case RdnaEncoding::Flat: return isGfx12 ? signExtend(offset, bits) : bitField(offset, 0, bits - 1);
    case RdnaEncoding::Buffer:
    case RdnaEncoding::TypedBuffer: return isGfx12 ? signExtend(offset, bits) : offset;
    default: return signExtend(offset, bits);
    }
}

} // namespace

void decodeCachePolicy(Decoding& decoding) {
    RdnaMemory& memory = decoding.instruction.memory;
    memory.cache.glc = decoding[Glc] != 0;
    memory.cache.slc = decoding[Slc] != 0;
    memory.cache.dlc = decoding[Dlc] != 0;
    memory.cache.temporalHint = decoding[TemporalHint];
    memory.cache.scope = decoding[Scope];
    memory.cache.nonVolatile = decoding.has(RdnaTrait::NonVolatile) && decoding[NonVolatile];
    memory.returns = decoding.has(RdnaTrait::Atomic) && (memory.cache.glc || decoding.bit(TemporalHint, 0));
}

void decodeMemory(Decoding& decoding) {
    RdnaMemory& memory = decoding.instruction.memory;
    decodeCachePolicy(decoding);
    memory.offset = immediateOffset(decoding);
    if (decoding.has(RdnaTrait::TwoOffsets)) memory.offset2 = decoding[Offset2];
    memory.format = decoding[BufferFormat];
    memory.offen = decoding[Offen] != 0;
    memory.idxen = decoding[Idxen] != 0;
    memory.gds = decoding[Gds] != 0;
    memory.lds = decoding.has(RdnaTrait::Lds) && decoding[Lds];
    memory.tfe = decoding.has(RdnaTrait::Tfe) && decoding[Tfe] && !memory.lds;
    for (const RdnaSlot& slot : decoding.row.slots())
        if (const unsigned dwords = operandDwords(decoding, slot)) decoding.decodeSlot(slot, dwords);
    const bool hasScalableOffset = decoding.format.encoding == RdnaEncoding::Smem || memory.address.dwords == 1;
    // RDNA4 shares these rows, since LLVM's disassembler reads the bit there too, but does not have the field.
    memory.scaleOffset =
        decoding.isGfx1250() && decoding.has(RdnaTrait::ScaleOffset) && decoding[ScaleOffset] && hasScalableOffset;
    if (decoding.format.encoding == RdnaEncoding::Ds)
        memory.returns =
            decoding.instruction.dst[0].isPresent() && decoding.row.mnemonic().find("_rtn") != std::string_view::npos;
}

} // namespace wavelift
