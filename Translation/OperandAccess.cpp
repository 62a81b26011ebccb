// The part of TranslationContext that reads and writes operands as bits: fields, source modifiers and EXEC.
#include "RdnaDecoder/DppSource.hpp"
#include "Translation/Graphics.hpp"

namespace wavelift {

IrU32 TranslationContext::fetch(const RdnaOperand& operand, unsigned dword) {
    using enum RdnaOperandKind;
    const auto half = [&](u64 value) { return constant(static_cast<u32>(bitField(value, dword == 0 ? 0 : 32, 32))); };
    const auto flag = [&](IrBool value) { return dword == 0 ? convert<u32>(value) : constant(0U); };
    switch (operand.kind) {
    case Scalar: return registers.scalar(operand.index + dword);
    case Vector:
        if (movedSource && &operand == &inst().src[dppSourceOf(inst())]) return *movedSource;
        return registers.vector(operand.index + dword);
    case Constant: return half(operand.value);
    case Scc: return flag(registers.scc());
    case Vccz: return flag(isMaskEmpty(ScalarIndex::vccLo));
    case Execz: return flag(isMaskEmpty(ScalarIndex::execLo));
    case SharedBase: return half(sharedAperture);
    case SharedLimit: return half(sharedAperture + apertureBytes - 1);
    case PrivateBase: return half(privateAperture);
    case PrivateLimit: return half(privateAperture + apertureBytes - 1);
    case FlatScratchBase: return dword == 0 ? low(flatScratchBase()) : high(flatScratchBase());
    case FlatScratchBaseHigh:
        return dword == 0 && operand.dwords > 1 ? low(flatScratchBase()) : high(flatScratchBase());
    case LdsDirect: return dword == 0 ? readLdsDirect(*this) : constant(0U);
    case None:
    case Null:
    case PopsExitingWaveId: break;
    }
    return constant(0U);
}

IrU64 TranslationContext::fetchPair(const RdnaOperand& operand) {
    if (operand.isConstant()) return constant(operand.value);
    const IrU32 lowHalf = fetch(operand, 0);
    return pack(lowHalf, fetch(operand, 1));
}

IrU32 TranslationContext::selectField(const RdnaOperand& operand, Element element) {
    const RdnaSelect select = element == Element::High ? operand.selectHigh : operand.select;
    return field(fetch(operand), fieldShift(select), fieldWidth(select), operand.signExtend);
}

template <>
IrU32 TranslationContext::read(const RdnaOperand& operand, Element element) {
    const bool isNarrow = bitWidth(operand.type) == 16;
    if (isNarrow && isPacked(operand.type) && element == Element::Whole) return fetch(operand);
    IrU32 bits = selectField(operand, element);
    const bool negate = element == Element::High ? operand.negateHigh : operand.negate;
    if (isNarrow) {
        if (operand.select == RdnaSelect::Whole || operand.signExtend) bits = bits & 0xffff;
        if (operand.absolute) bits = bits & HalfLayout::magnitudeMask;
        return negate ? bits ^ HalfLayout::signMask : bits;
    }
    if (!operand.absolute && !negate) return bits;
    // As float ops, which do not count as a look at the bits of a NaN.
    IrF32 value = bitCast<float>(bits);
    if (operand.absolute) value = abs(value);
    return bitsOf(negate ? -value : value);
}

template <>
IrI32 TranslationContext::read(const RdnaOperand& operand, Element element) {
    const IrI32 value = bitCast<i32>(read<IrU32>(operand, element));
    const bool isNarrow = bitWidth(operand.type) == 16 && (!isPacked(operand.type) || element != Element::Whole);
    return isNarrow ? field(value, 0, 16) : value;
}

template <>
IrU64 TranslationContext::read(const RdnaOperand& operand, Element) {
    return fetchPair(operand);
}

template <>
IrI64 TranslationContext::read(const RdnaOperand& operand, Element) {
    return bitCast<i64>(fetchPair(operand));
}

template <>
IrBool TranslationContext::read(const RdnaOperand& operand, Element) {
    return waveSize() == 64 ? unballot(fetchPair(operand)) : unballot(fetch(operand));
}

IrU32 TranslationContext::saturate(IrI64 exact, unsigned width, bool isSigned) {
    const auto highest = static_cast<i64>(lowBits(isSigned ? width - 1 : width));
    return convert<u32>(limited(exact, isSigned ? -highest - 1 : 0, highest));
}

void TranslationContext::put(const RdnaOperand& operand, unsigned dword, IrU32 value) {
    const unsigned index = operand.index + dword;
    if (operand.isScalar()) registers.setScalar(index, value);
    if (!operand.isVector()) return;
    const IrBool mask = writeMask();
    registers.setVector(index, select(mask, value, registers.vector(index)));
}

void TranslationContext::write(const RdnaOperand& operand, IrU32 value) {
    const unsigned first = fieldShift(operand.select);
    const unsigned count = fieldWidth(operand.select);
    if (count == 32) {
        if (bitWidth(operand.type) == 16 && !isPacked(operand.type)) value = value & 0xffff;
    } else if (operand.fill == RdnaFill::Preserve) {
        value = withField(fetch(operand), first, count, value);
    } else {
        value = field(value, 0, count, operand.fill == RdnaFill::SignExtend);
        if (first != 0) value = value << first;
    }
    put(operand, 0, value);
}

void TranslationContext::write(const RdnaOperand& operand, IrU64 value) {
    put(operand, 0, low(value));
    put(operand, 1, high(value));
}

void TranslationContext::write(const RdnaOperand& operand, IrBool mask) {
    if (!operand.isScalar()) return;
    const IrBool active = mask & writeMask();
    if (waveSize() == 64)
        registers.setScalarPair(operand.index, ballot<u64>(active));
    else
        registers.setScalar(operand.index, ballot<u32>(active));
}

} // namespace wavelift
