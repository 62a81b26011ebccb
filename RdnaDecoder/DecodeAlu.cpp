// Scalar and vector ALU instructions: their operands, and the modifiers of VOP3, VOP3P, SDWA and DPP.
// A modifier that the opcode does not take is ignored, like any other unused field.
#include "RdnaDecoder/Decoding.hpp"

namespace wavelift {
namespace {

using enum RdnaField;
using Trait = RdnaTrait;

constexpr unsigned resultOpSelBit = 3;

bool takesNegAbs(const Decoding& decoding, unsigned source) {
    return decoding.has(static_cast<Trait>(static_cast<unsigned>(Trait::NegAbs0) + source));
}

/// A format has either Neg and Abs or, in its DPP or SDWA dword, Neg0, Abs0, Neg1 and Abs1.
void applyNegAbs(const Decoding& decoding, unsigned source, RdnaOperand& operand) {
    if (!takesNegAbs(decoding, source)) return;
    const bool hasCarryOut = decoding.instruction.dst[1].isPresent(); // in the place of Abs
    operand.negate = decoding.bit(Neg, source) || (source < 2 && decoding[Neg0 + source]);
    operand.absolute = (decoding.bit(Abs, source) && !hasCarryOut) || (source < 2 && decoding[Abs0 + source]);
    operand.negateHigh = operand.negate && isPairOfHalves(operand.type);
}

void applyOpSel(const Decoding& decoding, unsigned bit, RdnaOperand& operand) {
    const bool isScalarResult = bit == resultOpSelBit && !operand.isVector();
    if (decoding.has(Trait::OpSel) && isHalf(operand.type) && !isScalarResult)
        operand.select = wordSelect(decoding.bit(OpSel, bit));
}

RdnaSelect sdwaSelect(Decoding& decoding, RdnaField field) {
    if (decoding[field] > static_cast<u32>(RdnaSelect::Whole)) decoding.reject(RdnaDecodeStatus::InvalidModifier);
    return static_cast<RdnaSelect>(decoding[field]);
}

void decodeSource(Decoding& decoding, const RdnaSlot& slot, unsigned source) {
    RdnaOperand& operand = decoding.decodeSlot(slot);
    applyNegAbs(decoding, source, operand);
    applyOpSel(decoding, source, operand);
    if (decoding.format.form == RdnaForm::Sdwa && source < 2 && slot.type != RdnaType::LaneMask) {
        operand.select = sdwaSelect(decoding, Select0 + source);
        operand.signExtend = decoding[Sext0 + source] && !isFloat(operand.type);
    }
    if (decoding.has(Trait::SourceByte)) // the two bits are in reverse order
        operand.select = static_cast<RdnaSelect>(2 * decoding.bit(OpSel, 0) + decoding.bit(OpSel, 1));
}

RdnaType signedByNeg(RdnaType type, bool isSigned) {
    if (!isSigned) return type;
    return type == RdnaType::PackedU8 ? RdnaType::PackedI8 : RdnaType::PackedI4;
}

unsigned sourceDwords(const Decoding& decoding, const RdnaSlot& slot, unsigned source) {
    constexpr unsigned dwordsByFormat[] = {16, 16, 12, 12, 8};
    if (!decoding.has(Trait::MatrixFormats) || source == 2) return decoding.dwordsOf(slot);
    return dwordsByFormat[static_cast<u8>(decoding.instruction.matrix[source].format)];
}

template <class Enum>
Enum enumUpTo(Enum last, Decoding& decoding, u32 value) {
    if (value <= static_cast<u32>(last)) return static_cast<Enum>(value);
    decoding.reject(RdnaDecodeStatus::InvalidModifier);
    return last;
}

void decodeMatrixInputs(Decoding& decoding) {
    auto& [a, b] = decoding.instruction.matrix;
    if (decoding.has(Trait::MatrixFormats)) {
        a.format = enumUpTo(RdnaMatrixFormat::Fp4, decoding, decoding[OpSel]);
        b.format = enumUpTo(RdnaMatrixFormat::Fp4, decoding, decoding[OpSelHigh] | decoding[OpSelHigh2] << 2);
    } else if (decoding.row.mnemonic().ends_with("_f4")) {
        a.format = b.format = RdnaMatrixFormat::Fp4;
    }
    a.scaleFormat = enumUpTo(RdnaScaleFormat::E4M3, decoding, decoding[ScaleFormatA]);
    b.scaleFormat = enumUpTo(RdnaScaleFormat::E4M3, decoding, decoding[ScaleFormatB]);
    a.scaleInHighLanes = decoding[ScaleRowA] != 0;
    b.scaleInHighLanes = decoding[ScaleRowB] != 0;
    if (!decoding.has(Trait::Reuse)) return;
    const bool isScaled = isScaledMatrix(decoding.format.encoding);
    a.isReused = isScaled ? decoding[ReuseA] != 0 : decoding.bit(OpSel, 2);
    b.isReused = decoding[isScaled ? ReuseB : OpSelHigh2] != 0;
}

u8 truthTable(const Decoding& decoding) {
    if (decoding.format.encoding == RdnaEncoding::Vopd3) return decoding[Src2];
    return decoding[Omod] << 6 | decoding[Abs] << 3 | decoding[Neg];
}

void decodeVop3pSource(Decoding& decoding, const RdnaSlot& slot, unsigned source) {
    const bool opSel = decoding.bit(OpSel, source);
    const bool opSelHigh = source < 2 ? decoding.bit(OpSelHigh, source) : decoding[OpSelHigh2] != 0;
    RdnaType type = slot.type;
    if (decoding.has(Trait::Mix) && opSelHigh)
        type = decoding.row.mnemonic().ends_with("bf16") ? RdnaType::BF16 : RdnaType::F16;
    if (decoding.has(Trait::SignedByNeg) && source < 2) type = signedByNeg(type, decoding.bit(Neg, source));

    RdnaOperand& operand = decoding.decodeSlot(slot, sourceDwords(decoding, slot, source), type);
    if (isHalf(type)) operand.select = wordSelect(opSel);
    if (isPair(type) && !decoding.has(Trait::Matrix)) {
        operand.select = wordSelect(opSel);
        operand.selectHigh = wordSelect(opSelHigh);
    }
    if (!takesNegAbs(decoding, source)) return;
    operand.negate = decoding.bit(Neg, source);
    const bool isAccumulator = decoding.has(Trait::Matrix) && source == 2;
    if (isPair(type) && !isAccumulator) {
        operand.negateHigh = decoding.bit(NegHigh, source);
    } else {
        operand.negateHigh = operand.negate && isPairOfHalves(type);
        operand.absolute = decoding.has(Trait::AbsByNegHigh) && decoding.bit(NegHigh, source);
    }
}

void decodeResult(Decoding& decoding, RdnaSlot slot) {
    const bool isSdwa = decoding.format.form == RdnaForm::Sdwa;
    if (isSdwa && slot.operandClass == RdnaOperandClass::Vcc && decoding[HasDst])
        slot.operandClass = RdnaOperandClass::ScalarRegister;
    RdnaOperand& operand = decoding.decodeSlot(slot);
    if (isSdwa && operand.isVector()) {
        operand.select = sdwaSelect(decoding, DstSelect);
        operand.fill = static_cast<RdnaFill>(decoding[DstFill]);
        if (operand.fill > RdnaFill::Preserve) decoding.reject(RdnaDecodeStatus::InvalidModifier);
    } else if (decoding.has(Trait::ResultByte)) {
        operand.select = static_cast<RdnaSelect>(bitField(decoding[OpSel], 2, 2));
        operand.fill = RdnaFill::Preserve;
    } else if (decoding.has(Trait::Matrix)) {
        applyOpSel(decoding, 2, operand); // one bit serves C and D
    } else if (decoding.format.encoding != RdnaEncoding::Vop3p) {
        applyOpSel(decoding, resultOpSelBit, operand);
    }
}

struct DppControls {
    u32 first;
    u32 last;
    u32 argumentMask;
    RdnaDppKind kind;
};

constexpr DppControls dppControls[] = {
    {0x000, 0x0ff, 0xff, RdnaDppKind::QuadPermute},  {0x101, 0x10f, 0xf, RdnaDppKind::RowShiftLeft},
    {0x111, 0x11f, 0xf, RdnaDppKind::RowShiftRight}, {0x121, 0x12f, 0xf, RdnaDppKind::RowRotateRight},
    {0x140, 0x140, 0, RdnaDppKind::RowMirror},       {0x141, 0x141, 0, RdnaDppKind::RowHalfMirror},
    {0x150, 0x15f, 0xf, RdnaDppKind::RowShare},      {0x160, 0x16f, 0xf, RdnaDppKind::RowXorMask},
};

void decodeDpp16(Decoding& decoding) {
    RdnaDpp& dpp = decoding.instruction.dpp;
    const u32 control = decoding[DppControl];
    for (const DppControls& controls : dppControls) {
        if (control < controls.first || control > controls.last) continue;
        dpp.kind = controls.kind;
        dpp.argument = control & controls.argumentMask;
    }
    if (dpp.kind == RdnaDppKind::None) decoding.reject(RdnaDecodeStatus::InvalidModifier);
    dpp.rowMask = decoding[RowMask];
    dpp.bankMask = decoding[BankMask];
    dpp.boundControl = decoding[BoundControl] != 0;
    dpp.fetchInactive = decoding[FetchInactive] != 0;
}

void decodeLaneMovement(Decoding& decoding) {
    RdnaDpp& dpp = decoding.instruction.dpp;
    if (decoding.format.form == RdnaForm::Dpp16) {
        decodeDpp16(decoding);
    } else if (decoding.format.form == RdnaForm::Dpp8) {
        dpp.kind = RdnaDppKind::Dpp8;
        dpp.argument = decoding[DppControl];
        dpp.boundControl = true;
        dpp.fetchInactive = decoding[FormCode] == SourceCode::dpp8FetchInactive;
    } else if (decoding.has(Trait::Permlane)) {
        dpp.fetchInactive = decoding.bit(OpSel, 0);
        dpp.boundControl = decoding.bit(OpSel, 1);
    }
}

void decodeInterpolation(const Decoding& decoding) {
    RdnaGraphics& graphics = decoding.instruction.graphics;
    graphics.waitExport = decoding[WaitExport];
    graphics.waitVectorDst = decoding[WaitVectorDst];
    graphics.waitMemorySource = decoding[WaitMemorySource];
    if (!decoding.has(Trait::Attribute)) return;
    const bool inSource0 = decoding.format.encoding == RdnaEncoding::Vop3;
    graphics.attribute = inSource0 ? bitField(decoding[Src0], 0, 6) : decoding[Attribute];
    graphics.channel = inSource0 ? bitField(decoding[Src0], 6, 2) : decoding[Channel];
    graphics.highHalf = inSource0 && decoding.row.mnemonic().ends_with("f16") && decoding.bit(Src0, 8);
}

} // namespace

void decodeAlu(Decoding& decoding) {
    RdnaInstruction& instruction = decoding.instruction;
    if (decoding.has(Trait::Matrix)) decodeMatrixInputs(decoding);
    for (const RdnaSlot& slot : decoding.row.slots()) {
        const auto source = sourceNumber(slot.field);
        if (slot.role == RdnaRole::Dst0)
            decodeResult(decoding, slot);
        else if (!source)
            decoding.decodeSlot(slot);
        else if (hasVop3pFields(instruction.encoding))
            decodeVop3pSource(decoding, slot, *source);
        else
            decodeSource(decoding, slot, *source);
    }
    instruction.sdwa = decoding.format.form == RdnaForm::Sdwa;
    instruction.clamp = decoding.has(Trait::Clamp) && decoding[Clamp];
    if (decoding.has(Trait::Omod)) instruction.omod = static_cast<RdnaOutputScale>(decoding[Omod]);
    if (decoding.has(Trait::Sparse)) instruction.indexKey = bitField(decoding[OpSel], 0, decoding.isGfx1250() ? 1 : 2);
    if (decoding.has(Trait::TruthTable)) instruction.truthTable = truthTable(decoding);
    if (decoding.has(Trait::ScaleSelect)) instruction.scaleSelect = decoding[OpSel];
    if (decoding.has(Trait::Branch))
        instruction.branchTarget = instruction.nextPc() + 4 * signExtend(decoding[Immediate], 16);
    decodeLaneMovement(decoding);
    decodeInterpolation(decoding);
}

} // namespace wavelift
