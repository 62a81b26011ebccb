// Source codes to operands: registers, inline constants and literals.
#include "RdnaDecoder/Decoding.hpp"

#include <bit>

namespace wavelift {
namespace {

using Kind = RdnaOperandKind;
using Class = RdnaOperandClass;

struct InlineFloat {
    u16 f16;
    u32 f32;
    u64 f64;
};

constexpr InlineFloat exactly(u16 f16, float value) {
    return {f16, std::bit_cast<u32>(value), std::bit_cast<u64>(double{value})};
}

constexpr InlineFloat inlineFloats[] = {
    exactly(0x3800, 0.5F), exactly(0xb800, -0.5F), exactly(0x3c00, 1),
    exactly(0xbc00, -1),   exactly(0x4000, 2),     exactly(0xc000, -2),
    exactly(0x4400, 4),    exactly(0xc400, -4),    {0x3118, 0x3e22f983, 0x3fc45f306dc9c882}, // 1 / 2π
};

u64 inlineFloat(u32 code, RdnaType type) {
    const InlineFloat& constant = inlineFloats[code - SourceCode::firstFloat];
    if (bitWidth(type) == 64) return constant.f64;
    if (numberOf(type) == RdnaNumber::BFloat) return constant.f32 >> 16;
    // The manuals say f16 for a pair of integers too, but LLVM's authors measured the f32.
    return bitWidth(type) == 16 && (isFloat(type) || !isPacked(type)) ? constant.f16 : constant.f32;
}

u64 inlineInteger(u32 code, const RdnaOperand& operand) {
    const i64 value =
        code <= SourceCode::lastPositive ? i64{code} - SourceCode::zero : i64{SourceCode::lastPositive} - code;
    const bool wide = bitWidth(operand.type) == 64 || (operand.type == RdnaType::LaneMask && operand.dwords == 2);
    return wide ? static_cast<u64>(value) : static_cast<u32>(value);
}

u64 extendLiteral(u32 literal, RdnaType type) {
    if (type == RdnaType::F64) return u64{literal} << 32;
    return type == RdnaType::I64 ? signExtend(literal, 32) : literal;
}

/// None for a reserved code.
Kind specialKind(u32 code, RdnaGeneration generation) {
    const auto onGfx10 = [&](Kind kind) { return generation < RdnaGeneration::Rdna3 ? kind : Kind::None; };
    const auto withSharedScratch = [&](Kind kind) {
        return featuresOf(generation).hasSharedScratch ? kind : Kind::None;
    };
    switch (code) {
    case SourceCode::flatScratchBase: return withSharedScratch(Kind::FlatScratchBase);
    case SourceCode::flatScratchBaseHigh: return withSharedScratch(Kind::FlatScratchBaseHigh);
    case SourceCode::sharedBase: return Kind::SharedBase;
    case SourceCode::sharedLimit: return Kind::SharedLimit;
    case SourceCode::privateBase: return Kind::PrivateBase;
    case SourceCode::privateLimit: return Kind::PrivateLimit;
    case SourceCode::scc: return Kind::Scc;
    case SourceCode::popsExitingWaveId: return onGfx10(Kind::PopsExitingWaveId);
    case SourceCode::vccz: return onGfx10(Kind::Vccz);
    case SourceCode::execz: return onGfx10(Kind::Execz);
    case SourceCode::ldsDirect: return onGfx10(Kind::LdsDirect);
    default: return Kind::None;
    }
}

/// A range may run from the SGPRs into VCC, but not from one other group of registers into the next.
unsigned endOfScalarGroup(unsigned index) {
    if (index < ScalarIndex::ttmp0) return ScalarIndex::ttmp0;
    if (index < ScalarIndex::m0) return ScalarIndex::m0;
    return index == ScalarIndex::m0 ? ScalarIndex::m0 + 1 : ScalarIndex::count;
}

bool accepts(Class operandClass, u32 code, RdnaGeneration generation) {
    const bool isVector = code >= SourceCode::firstVgpr;
    const bool isInline = (code >= SourceCode::zero && code <= SourceCode::lastNegative) ||
                          (code >= SourceCode::firstFloat && code <= SourceCode::lastFloat);
    switch (operandClass) {
    case Class::Vector: return isVector;
    case Class::ScalarRegister: return code < SourceCode::zero;
    case Class::Scalar: return !isVector && specialKind(code, generation) != Kind::LdsDirect;
    case Class::VectorOrConstant: return isVector || isInline;
    default: return true;
    }
}

bool decodeVgpr(const Decoding& decoding, u32 number, RdnaOperand& operand) {
    constexpr u32 highHalfBit = 0x80;
    const RdnaEncoding encoding = decoding.format.encoding;
    const bool isShort =
        encoding == RdnaEncoding::Vop1 || encoding == RdnaEncoding::Vop2 || encoding == RdnaEncoding::Vopc;
    if (isShort && isHalf(operand.type) && featuresOf(decoding.generation()).hasTrue16) {
        operand.select = wordSelect((number & highHalfBit) != 0);
        number &= ~highHalfBit;
    }
    operand.kind = Kind::Vector;
    operand.index = number;
    return number + operand.dwords <= maxVgprs(decoding.generation());
}

bool decodeScalarRegister(const Decoding& decoding, u32 code, RdnaOperand& operand) {
    if (code == SourceCode::null(decoding.generation())) {
        operand.kind = Kind::Null;
        return true;
    }
    operand.kind = Kind::Scalar;
    operand.index = code == SourceCode::firstSpecial + 1 ? ScalarIndex::m0 : code;
    return operand.index + operand.dwords <= endOfScalarGroup(operand.index);
}

u64 literal64(const RdnaFieldValues& values, RdnaType type) {
    return values[RdnaField::Literal] | (bitWidth(type) == 64 ? u64{values[RdnaField::LiteralHigh]} << 32 : 0);
}

/// CDNA5 manual 4.1: only an encoding without op_sel takes the high half of the f32 by itself.
bool needsOpSelForBf16(const Decoding& decoding, RdnaType type) {
    return decoding.isGfx1250() && numberOf(type) == RdnaNumber::BFloat &&
           decoding.format.bitsOf(RdnaField::OpSel) != 0 && !decoding.has(RdnaTrait::Matrix);
}

/// False if the code is reserved or its registers do not exist.
bool decodeSource(const Decoding& decoding, const RdnaSlot& slot, u32 code, RdnaOperand& operand) {
    if (code >= SourceCode::firstVgpr) return decodeVgpr(decoding, code - SourceCode::firstVgpr, operand);
    if (code < SourceCode::zero) return decodeScalarRegister(decoding, code, operand);
    operand.kind = Kind::Constant;
    operand.index = code;
    const bool isLiteral64 = code == SourceCode::literal64 && featuresOf(decoding.generation()).hasLiteral64;
    if (code == SourceCode::literal || isLiteral64) {
        operand.value = isLiteral64 ? literal64(decoding.values, operand.type)
                                    : extendLiteral(decoding[RdnaField::Literal], operand.type);
        // An instruction has one literal, of one size.
        const unsigned dwords = literalDwords(decoding.generation(), decoding.format, decoding.row, decoding.values);
        return dwords == (isLiteral64 ? 2 : 1) && sourceNumber(slot.field) && decoding.format.form == RdnaForm::Plain;
    }
    if (code <= SourceCode::lastNegative) {
        operand.value = inlineInteger(code, operand);
    } else if (code >= SourceCode::firstFloat && code <= SourceCode::lastFloat) {
        operand.value = inlineFloat(code, needsOpSelForBf16(decoding, operand.type) ? RdnaType::F32 : operand.type);
    } else {
        operand.kind = specialKind(code, decoding.generation());
        operand.index = 0;
        return operand.isPresent();
    }
    const bool fillsRegister = isPacked(operand.type) || decoding.has(RdnaTrait::Matrix);
    if (decoding.has(RdnaTrait::ReplicatesConstants) && bitWidth(operand.type) == 16 && fillsRegister)
        operand.value = (operand.value & lowBits(16)) * 0x10001;
    return true;
}

} // namespace

RdnaOperand& Decoding::decodeSlot(const RdnaSlot& slot, unsigned dwords, RdnaType type) {
    RdnaOperand& operand = operandIn(instruction, slot.role);
    operand.type = type;
    operand.dwords = dwords;
    if ((isHalf(type) || isPair(type)) && !(slot.role == RdnaRole::Dst0 && isPacked(type)))
        operand.select = wordSelect(has(RdnaTrait::HighHalf) && !sourceNumber(slot.field));

    switch (slot.operandClass) {
    case Class::Immediate:
        operand.kind = Kind::Constant;
        operand.value =
            type == RdnaType::I32 ? static_cast<u32>(signExtend(values[slot.field], 16)) : values[slot.field];
        if (type == RdnaType::F64) {
            operand.value = literal64(values, type);
            operand.index = SourceCode::literal64;
            operand.dwords = 2;
        }
        break;
    case Class::Vcc:
    case Class::Exec:
        operand.kind = Kind::Scalar;
        operand.index = slot.operandClass == Class::Vcc ? ScalarIndex::vccLo : ScalarIndex::execLo;
        break;
    case Class::Accumulator:
        operand.kind = instruction.dst[0].kind;
        operand.index = instruction.dst[0].index;
        if (isHalf(type)) operand.select = instruction.dst[0].select;
        break;
    default:
        const u32 code = sourceCode(format, slot, values);
        // SDWA has a bit that makes the second source, otherwise always a VGPR, a scalar one.
        const bool mayBeScalar = format.form == RdnaForm::Sdwa && slot.field == RdnaField::Src1;
        if (!accepts(mayBeScalar ? Class::Any : slot.operandClass, code, generation()) ||
            !decodeSource(*this, slot, code, operand))
            reject(RdnaDecodeStatus::InvalidOperand);
    }
    if (slot.role == RdnaRole::Dst0 && isHalf(type) && operand.isVector()) operand.fill = RdnaFill::Preserve;
    return operand;
}

} // namespace wavelift
