// Float ops. The host's own rounding and flushing modes do the guest's work: x86 judges a result tiny after rounding,
// as the IR does. LLVM assumes the default mode, so a function that needs another uses constrained intrinsics.
#include "Backend/Emitter.hpp"

#include <llvm/IR/IntrinsicsX86.h>
#include <llvm/IR/Module.h>

#include <cmath>

namespace wavelift {

using enum IrOpcode;
namespace Intrinsic = llvm::Intrinsic;

namespace {

constexpr u32 exceptionsMasked = 0x1f80;
constexpr u32 denormalsAreZero = 0x40;
constexpr u32 flushToZero = 0x8000;
constexpr u32 roundingBits = 0x6000;
constexpr u32 currentRounding = 4; // as an AVX-512 or F16C operand

/// The layout of a float, and the integer type of its bits.
struct Format {
    explicit Format(llvm::Type* type)
        : width(type->getScalarSizeInBits()), fractionBits(width == 64 ? 52 : 23), bias(width == 64 ? 1023 : 127),
          bitsType(type->getWithNewType(llvm::IntegerType::get(type->getContext(), width))) {}

    u64 signMask() const { return u64{1} << (width - 1); }
    u64 exponentMask() const { return lowBits(width - 1) & ~lowBits(fractionBits); }

    unsigned width;
    int fractionBits;
    int bias;
    llvm::Type* bitsType;
};

llvm::Value* floatLike(llvm::Value* value, double number) { return llvm::ConstantFP::get(value->getType(), number); }

} // namespace

HostFloatMode Emitter::modeFor(const IrInst& inst) const {
    HostFloatMode mode;
    const auto need = [&](u32 bit, IrDenormals rule) {
        if (rule != IrDenormals::Either) mode.relevant |= bit;
        if (rule == IrDenormals::Flush) mode.bits |= bit;
    };
    const auto needRounding = [&] {
        constexpr u32 encodings[] = {0, 0x4000, 0x2000, 0x6000};
        mode.relevant |= roundingBits;
        mode.bits |= encodings[static_cast<unsigned>(inst.rule.rounding)];
    };
    // For ops that flush their inputs themselves.
    const IrDenormals keptInputs = inst.rule.inputs == IrDenormals::Keep ? IrDenormals::Keep : IrDenormals::Either;
    const bool roundsOutward = inst.rule.rounding == IrRounding::Up || inst.rule.rounding == IrRounding::Down;

    switch (inst.op) {
    case Ldexp:
        // Scaling in steps must not lose a denormal between them.
        need(denormalsAreZero, inst.rule.results == IrDenormals::Flush ? inst.rule.inputs : IrDenormals::Keep);
        need(flushToZero, inst.rule.results);
        needRounding();
        break;
    case FAdd:
    case FMul:
    case FDiv:
    case Fma: need(flushToZero, inst.rule.results); [[fallthrough]];
    case Sqrt: needRounding(); [[fallthrough]];
    case Floor:
    case Ceil:
    case FCmp:
    case Widen: need(denormalsAreZero, inst.rule.inputs); break;
    case FMin:
    case FMax:
    case FrexpMant:
    case FrexpExp: need(denormalsAreZero, keptInputs); break;
    case SToF:
    case UToF:
        if (inst.type == IrType::F32 || !hasAvx512) needRounding();
        break;
    case Narrow: need(flushToZero, inst.rule.results); [[fallthrough]];
    case ToHalf:
        if (roundsOutward) need(denormalsAreZero, inst.op == Narrow ? IrDenormals::Keep : keptInputs);
        needRounding();
        break;
    default: break;
    }
    return mode;
}

// Each field takes the value that most ops want; an op that wants another switches to it.
void Emitter::chooseFloatMode() {
    std::vector<HostFloatMode> modes;
    function.forEachValue([&](IrValue value) {
        if (hasFloatRule(function[value].op)) modes.push_back(modeFor(function[value]));
    });
    for (const u32 field : {denormalsAreZero, flushToZero, roundingBits}) {
        std::map<u32, size_t> votes{{0, 0}};
        for (const HostFloatMode& mode : modes)
            if ((mode.relevant & field) != 0) ++votes[mode.bits & field];
        functionMode |= llvm::max_element(votes, llvm::less_second())->first;
    }
    switchesModes = llvm::any_of(modes, [this](const HostFloatMode& mode) { return !mode.isMetBy(functionMode); });
    isStrict = switchesModes || functionMode != 0;
    if (!isStrict) return;
    output->addFnAttr(llvm::Attribute::StrictFP);
    builder.setDefaultConstrainedExcept(llvm::fp::ebIgnore);
    modeSlot = builder.CreateAlloca(builder.getInt32Ty());
}

void Emitter::setFloatMode(u32 mode) {
    if (std::exchange(currentMode, mode) == mode) return;
    builder.CreateStore(builder.getInt32(exceptionsMasked | mode), modeSlot);
    builder.CreateIntrinsic(Intrinsic::x86_sse_ldmxcsr, {modeSlot});
}

// LLVM may move a host intrinsic across a change of mode.
bool Emitter::usesAvx512Form(const IrInst& inst) const {
    return lanes == 16 && !switchesModes && inst.varying && function[inst.args[0]].type == IrType::F32;
}

Emitter::Value* Emitter::emitFloat(const IrInst& inst) {
    const HostFloatMode mode = modeFor(inst);
    if (!mode.isMetBy(currentMode)) setFloatMode((functionMode & ~mode.relevant) | mode.bits);
    builder.setIsFPConstrained(isStrict && mode.relevant != 0);
    Value* result = emitFloatOp(inst);
    if (inst.rule.nans == IrNans::OneQuieted) {
        // Taking a mantissa is only bit work, which passes a NaN on as it is.
        if (inst.op == FrexpMant)
            result =
                builder.CreateSelect(builder.CreateFCmpUNO(result, result), builder.CreateFAdd(result, result), result);
        result = builder.CreateArithmeticFence(result, result->getType());
    }
    builder.setIsFPConstrained(false);
    return result;
}

// LLVM folds constants and moves negations with no care for NaNs, unless it cannot see them.
Emitter::Value* Emitter::floatArgument(const IrInst& inst, unsigned index) {
    Value* value = argument(inst, index);
    const bool hides = inst.rule.nans == IrNans::OneQuieted && isFloat(function[inst.args[index]].type);
    return hides ? builder.CreateArithmeticFence(value, value->getType()) : value;
}

Emitter::Value* Emitter::floatIntrinsic(Intrinsic::ID plain, Intrinsic::ID constrained, llvm::ArrayRef<Value*> args) {
    llvm::Type* type = args[0]->getType();
    if (!builder.getIsFPConstrained()) return builder.CreateIntrinsic(plain, {type}, args);
    return builder.CreateConstrainedFPCall(Intrinsic::getOrInsertDeclaration(&module, constrained, {type}), args);
}

// A host that treats denormals as zero also classifies them so.
bool Emitter::canClassify(Value* value) {
    return lanes == 16 && value->getType() == typeOf(IrType::F32, true) && !switchesModes &&
           (functionMode & denormalsAreZero) == 0;
}

Emitter::Value* Emitter::isDenormal(Value* value) {
    constexpr u32 denormalClass = 0x20;
    if (canClassify(value))
        return builder.CreateIntrinsic(Intrinsic::x86_avx512_fpclass_ps_512, {value, builder.getInt32(denormalClass)});
    const Format format(value->getType());
    Value* magnitude = builder.CreateAnd(builder.CreateBitCast(value, format.bitsType), lowBits(format.width - 1));
    return builder.CreateICmpULT(builder.CreateSub(magnitude, numberLike(magnitude, 1)),
                                 numberLike(magnitude, lowBits(format.fractionBits)));
}

Emitter::Value* Emitter::flushIf(IrDenormals rule, Value* value) {
    if (rule != IrDenormals::Flush) return value;
    const Format format(value->getType());
    Value* bits = builder.CreateBitCast(value, format.bitsType);
    Value* isTiny = builder.CreateIsNull(builder.CreateAnd(bits, format.exponentMask()));
    return builder.CreateBitCast(builder.CreateSelect(isTiny, builder.CreateAnd(bits, format.signMask()), bits),
                                 value->getType());
}

Emitter::Value* Emitter::emitFloatOp(const IrInst& inst) {
    llvm::Type* type = typeOf(inst.type, inst.varying);
    Values args;
    for (unsigned index = 0; index < inst.args.size(); ++index) args.push_back(floatArgument(inst, index));
    Value* a = args[0];
    llvm::Type* half = a->getType()->getWithNewType(builder.getHalfTy());
    llvm::Type* halfBits = a->getType()->getWithNewType(builder.getInt16Ty());
    // LLVM would cancel a narrowing against a widening, which leaves a signaling NaN as it was.
    const auto narrow = [&](Value* wide, llvm::Type* to) {
        return builder.CreateFPTrunc(builder.CreateArithmeticFence(wide, wide->getType()), to);
    };
    // LLVM 22 aborts if it merges casts into one from a half to a mask of 16 lanes, so a scalar half's bits are hidden.
    const auto hideBits = [&](Value* bits) { return bits->getType()->isVectorTy() ? bits : fence(bits); };
    switch (inst.op) {
    case FAdd: return builder.CreateFAdd(a, args[1]);
    case FMul: return builder.CreateFMul(a, args[1]);
    case FDiv: return builder.CreateFDiv(a, args[1]);
    case Fma: return floatIntrinsic(Intrinsic::fma, Intrinsic::experimental_constrained_fma, args);
    case Sqrt: return floatIntrinsic(Intrinsic::sqrt, Intrinsic::experimental_constrained_sqrt, args);
    case Floor: return floatIntrinsic(Intrinsic::floor, Intrinsic::experimental_constrained_floor, args);
    case Ceil: return floatIntrinsic(Intrinsic::ceil, Intrinsic::experimental_constrained_ceil, args);
    case Trunc: return builder.CreateUnaryIntrinsic(Intrinsic::trunc, a);
    case RoundEven: return builder.CreateUnaryIntrinsic(Intrinsic::roundeven, a);
    // LLVM numbers its predicates by the same four outcomes, in another order.
    case FCmp: {
        const u64 orders = inst.immediate;
        const u64 predicate =
            (orders & orderUnordered) | (orders & orderLess) << 2 | (orders & (orderEqual | orderGreater)) >> 1;
        if (predicate == llvm::CmpInst::FCMP_FALSE || predicate == llvm::CmpInst::FCMP_TRUE)
            return llvm::ConstantInt::getBool(type, predicate != 0);
        return builder.CreateFCmp(static_cast<llvm::CmpInst::Predicate>(predicate), a, args[1]);
    }
    case SToF: return builder.CreateSIToFP(a, type);
    case UToF: {
        // Without AVX-512 this is a subtraction, whose zero is negative when rounding down.
        Value* converted = builder.CreateUIToFP(a, type);
        return inst.rule.rounding == IrRounding::Down ? builder.CreateUnaryIntrinsic(Intrinsic::fabs, converted)
                                                      : converted;
    }
    case FToS:
    case FToU: return emitFloatToInteger(inst);
    case Widen: return builder.CreateFPExt(a, type);
    case Narrow: return narrow(a, type);
    case FromHalf:
        return builder.CreateFPExt(builder.CreateBitCast(builder.CreateTrunc(hideBits(a), halfBits), half), type);
    case ToHalf: {
        // A flushed f32 gives another half only when it is rounded outward.
        const bool matters = inst.rule.rounding == IrRounding::Up || inst.rule.rounding == IrRounding::Down;
        return hideBits(builder.CreateZExt(
            builder.CreateBitCast(narrow(matters ? flushIf(inst.rule.inputs, a) : a, half), halfBits), type));
    }
    case FMin:
    case FMax: return emitMinMax(inst);
    case Ldexp: return emitLdexp(inst);
    default: return emitFrexp(inst);
    }
}

Emitter::Value* Emitter::emitMinMax(const IrInst& inst) {
    const bool isMin = inst.op == FMin;
    const bool hostFlushes = usesAvx512Form(inst) && (currentMode & denormalsAreZero) != 0;
    const IrDenormals rule = hostFlushes                               ? IrDenormals::Either
                             : inst.rule.results == IrDenormals::Flush ? IrDenormals::Flush
                                                                       : inst.rule.inputs;
    Value* a = flushIf(rule, argument(inst, 0));
    Value* b = flushIf(rule, argument(inst, 1));
    if (usesAvx512Form(inst)) {
        constexpr u32 signOfChosen = 4;
        return builder.CreateIntrinsic(Intrinsic::x86_avx512_mask_range_ps_512,
                                       {a, b, builder.getInt32(signOfChosen | (isMin ? 0 : 1)), a,
                                        builder.getInt16(0xffff), builder.getInt32(currentRounding)});
    }
    // The two ways round differ only for zeros of opposite sign.
    llvm::Type* bitsType = Format(a->getType()).bitsType;
    const auto pick = [&](Value* first, Value* second) {
        Value* wins = isMin ? builder.CreateFCmpOLT(first, second) : builder.CreateFCmpOGT(first, second);
        return builder.CreateBitCast(builder.CreateSelect(wins, first, second), bitsType);
    };
    Value* one = pick(a, b);
    Value* other = pick(b, a);
    return builder.CreateBitCast(isMin ? builder.CreateOr(one, other) : builder.CreateAnd(one, other), a->getType());
}

Emitter::Value* Emitter::emitLdexp(const IrInst& inst) {
    Value* x =
        flushIf((currentMode & denormalsAreZero) != 0 ? IrDenormals::Either : inst.rule.inputs, floatArgument(inst, 0));
    Value* exponent = argument(inst, 1);
    if (usesAvx512Form(inst))
        return builder.CreateIntrinsic(Intrinsic::x86_avx512_mask_scalef_ps_512,
                                       {x, builder.CreateSIToFP(exponent, x->getType()), x, builder.getInt16(0xffff),
                                        builder.getInt32(currentRounding)});

    // Up to three multiplications. A step down leaves so much still to go that, if it rounds, the result is far below
    // the smallest denormal anyway; so only the last one decides.
    const Format format(x->getType());
    const auto number = [&](int value) { return numberLike(exponent, static_cast<u64>(value)); };
    const auto scale = [&](Value* by) {
        Value* field = builder.CreateZExt(builder.CreateAdd(by, number(format.bias)), format.bitsType);
        Value* factor = builder.CreateBitCast(builder.CreateShl(field, format.fractionBits), x->getType());
        x = builder.CreateFMul(x, builder.CreateArithmeticFence(factor, x->getType()));
    };
    const int lowest = 1 - format.bias;
    for (unsigned step = 0; step < 2; ++step) {
        Value* down = builder.CreateSelect(builder.CreateICmpSLT(exponent, number(lowest)),
                                           number(lowest + format.fractionBits + 1), number(0));
        Value* by =
            builder.CreateSelect(builder.CreateICmpSGT(exponent, number(format.bias)), number(format.bias), down);
        Value* before = x;
        scale(by);
        // A multiplication by one would flush a denormal input that the last step makes normal.
        if (inst.rule.inputs == IrDenormals::Keep && inst.rule.results == IrDenormals::Flush)
            x = builder.CreateSelect(builder.CreateIsNull(by), before, x);
        exponent = builder.CreateSub(exponent, by);
    }
    exponent = builder.CreateBinaryIntrinsic(Intrinsic::smax, exponent, number(lowest));
    scale(builder.CreateBinaryIntrinsic(Intrinsic::smin, exponent, number(format.bias)));
    return x;
}

Emitter::Value* Emitter::emitFrexp(const IrInst& inst) {
    const bool hostFlushes = usesAvx512Form(inst) && (currentMode & denormalsAreZero) != 0;
    Value* x = flushIf(hostFlushes ? IrDenormals::Either : inst.rule.inputs, argument(inst, 0));
    llvm::Type* type = typeOf(inst.type, inst.varying);
    if (usesAvx512Form(inst) && !hostFlushes) {
        constexpr u32 zeroInfinityOrNan = 0x9f;
        constexpr u32 halfToOneWithSign = 2;
        Value* special =
            builder.CreateIntrinsic(Intrinsic::x86_avx512_fpclass_ps_512, {x, builder.getInt32(zeroInfinityOrNan)});
        Value* ordinary = builder.CreateBitCast(builder.CreateNot(special), builder.getInt16Ty());
        if (inst.op == FrexpMant)
            return builder.CreateIntrinsic(
                Intrinsic::x86_avx512_mask_getmant_ps_512,
                {x, builder.getInt32(halfToOneWithSign), x, ordinary, builder.getInt32(currentRounding)});
        Value* logarithm = builder.CreateIntrinsic(Intrinsic::x86_avx512_mask_getexp_ps_512,
                                                   {x, floatLike(x, -1), ordinary, builder.getInt32(currentRounding)});
        return builder.CreateAdd(builder.CreateFPToSI(logarithm, type), llvm::ConstantInt::get(type, 1));
    }

    if (hostFlushes) x = flushIf(IrDenormals::Flush, x);
    const Format format(x->getType());
    const auto exponentField = [&](Value* bits) { return builder.CreateAnd(bits, format.exponentMask()); };
    Value* bits = builder.CreateBitCast(x, format.bitsType);
    Value* adjustment = numberLike(bits, format.bias - 1);
    if (inst.rule.inputs == IrDenormals::Keep) {
        Value* isTiny = builder.CreateIsNull(exponentField(bits));
        Value* scaled = builder.CreateFMul(x, floatLike(x, std::ldexp(1.0, format.fractionBits)));
        bits = builder.CreateSelect(isTiny, builder.CreateBitCast(scaled, format.bitsType), bits);
        adjustment = builder.CreateSelect(isTiny, numberLike(bits, format.bias - 1 + format.fractionBits), adjustment);
    }
    Value* field = builder.CreateLShr(exponentField(bits), format.fractionBits);
    Value* isOrdinary =
        builder.CreateICmpULT(builder.CreateSub(field, numberLike(field, 1)), numberLike(field, u64{2} * format.bias));
    if (inst.op == FrexpExp)
        return builder.CreateTrunc(
            builder.CreateSelect(isOrdinary, builder.CreateSub(field, adjustment), numberLike(field, 0)), type);
    Value* mantissa = builder.CreateAnd(bits, numberLike(bits, ~format.exponentMask()));
    mantissa = builder.CreateOr(mantissa, static_cast<u64>(format.bias - 1) << format.fractionBits);
    return builder.CreateSelect(isOrdinary, builder.CreateBitCast(mantissa, type), x);
}

// LLVM's saturating conversions are done a lane at a time.
Emitter::Value* Emitter::emitFloatToInteger(const IrInst& inst) {
    Value* x = argument(inst, 0);
    llvm::Type* type = typeOf(inst.type, inst.varying);
    const auto number = [&](u32 bits) { return llvm::ConstantInt::get(type, bits); };
    if (inst.op == FToU) {
        Value* converted = builder.CreateFPToUI(x, type);
        converted = builder.CreateSelect(builder.CreateFCmpOGE(x, floatLike(x, 1)), converted, number(0));
        return builder.CreateSelect(builder.CreateFCmpOGE(x, floatLike(x, 0x1p32)), number(~0U), converted);
    }
    Value* converted = nullptr;
    if (lanes == 16 && x->getType() == typeOf(IrType::F32, true)) {
        // Out of range, this gives the smallest integer.
        converted =
            builder.CreateIntrinsic(Intrinsic::x86_avx512_mask_cvttps2dq_512,
                                    {x, number(0), builder.getInt16(0xffff), builder.getInt32(currentRounding)});
    } else {
        converted = builder.CreateFPToSI(x, type);
        converted = builder.CreateSelect(builder.CreateFCmpOGE(x, floatLike(x, -0x1p31)), converted, number(1U << 31));
    }
    converted = builder.CreateSelect(builder.CreateFCmpORD(x, x), converted, number(0));
    return builder.CreateSelect(builder.CreateFCmpOGE(x, floatLike(x, 0x1p31)), number(~0U >> 1), converted);
}

} // namespace wavelift
