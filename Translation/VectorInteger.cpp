// Vector integer and bit instructions of every width. A 16-bit operand, packed or not, is extended to 32 bits.
#include "Translation/Rules.hpp"
#include "Translation/SmallElements.hpp"

namespace wavelift {
namespace {

using enum RdnaOpcode;
using Context = TranslationContext;

/// Arithmetic for which clamp means saturation. The lambda takes two or three Narrow values or, to give the exact
/// result, as many IrI64.
template <class Narrow, class Lambda>
void addSaturating(Rules& rules, Opcodes opcodes, Lambda lambda) {
    const auto exactly = [lambda](Context& context, Element element) {
        const auto source = [&](unsigned index) { return convert<i64>(context.source<Narrow>(index, element)); };
        const IrI64 a = source(0);
        const IrI64 b = source(1);
        if constexpr (std::invocable<Lambda, IrI64, IrI64>)
            return lambda(a, b);
        else
            return lambda(a, b, source(2));
    };
    rules.custom(opcodes, [exactly, wrapping = ruleFrom(instantiate<Narrow>(lambda))](Context& context) {
        if (!context.inst().clamp) return wrapping(context);
        const unsigned width = bitWidth(context.inst().dst[0].type);
        writeElements(context, [&](Element element) {
            return context.saturate(exactly(context, element), width, std::same_as<Narrow, IrI32>);
        });
    });
}

template <class T>
T unsigned24(T value) {
    return value & 0xffffff;
}
template <class T>
T signed24(T value) {
    return field(value, 0, 24);
}

void addSums(Rules& rules) {
    const auto sum = []<class T>(T a, T b) { return a + b; };
    const auto difference = []<class T>(T a, T b) { return a - b; };
    addSaturating<IrU32>(rules, {V_ADD_NC_U32, V_ADD_NC_U16, V_PK_ADD_U16}, sum);
    addSaturating<IrI32>(rules, {V_ADD_NC_I32, V_ADD_NC_I16, V_PK_ADD_I16}, sum);
    addSaturating<IrU32>(rules, {V_SUB_NC_U32, V_SUB_NC_U16, V_PK_SUB_U16}, difference);
    addSaturating<IrI32>(rules, {V_SUB_NC_I32, V_SUB_NC_I16, V_PK_SUB_I16}, difference);
    addSaturating<IrU32>(rules, {V_SUBREV_NC_U32}, []<class T>(T a, T b) { return b - a; });

    rules.add({V_ADD3_U32}, [](IrU32 a, IrU32 b, IrU32 c) { return a + b + c; });
    rules.add({V_XAD_U32}, [](IrU32 a, IrU32 b, IrU32 c) { return (a ^ b) + c; });
    rules.add({V_LSHL_ADD_U32}, [](IrU32 a, IrU32 amount, IrU32 c) { return (a << amount) + c; });
    rules.add({V_ADD_LSHL_U32}, [](IrU32 a, IrU32 b, IrU32 amount) { return (a + b) << amount; });

    rules.add({V_ADD_NC_U64}, [](Context& context, IrU64 a, IrU64 b) {
        const IrU64 total = a + b;
        return context.inst().clamp ? select(total < a, ~u64{0}, total) : total;
    });
    rules.add({V_SUB_NC_U64},
              [](Context& context, IrU64 a, IrU64 b) { return (context.inst().clamp ? max(a, b) : a) - b; });
    rules.add({V_LSHL_ADD_U64}, [](Context& context, IrU64 a, IrU32 amount, IrU64 c) {
        constexpr u32 largest = 4; // a larger count acts as 0
        const IrU32 count = amount & 7;
        return (a << select(count <= largest, count, context.constant(0U))) + c;
    });
}

IrBool carryIn(Context& context) {
    return context.inst().src[2].isPresent() ? context.source<IrBool>(2) : context.constant(false);
}

WithMask<IrU32> addCarrying(Context& context, IrU32 a, IrU32 b) {
    const IrBool carry = carryIn(context);
    WithMask<IrU32> result{addWithCarry(a, b, carry), carryOut(a, b, carry)};
    if (context.inst().clamp) result.value = select(result.mask, ~0U, result.value);
    return result;
}

WithMask<IrU32> subBorrowing(Context& context, IrU32 a, IrU32 b) {
    const IrBool borrow = carryIn(context);
    WithMask<IrU32> result{subWithBorrow(a, b, borrow), borrowOut(a, b, borrow)};
    if (context.inst().clamp) result.value = select(result.mask, 0, result.value);
    return result;
}

WithMask<IrU64> multiplyAddUnsigned(Context& context, IrU32 a, IrU32 b, IrU64 c) {
    const IrU64 sum = wideProduct(a, b) + c;
    const IrBool carry = sum < c;
    return {context.inst().clamp ? select(carry, ~u64{0}, sum) : sum, carry};
}

/// The mask is bit 64 of the exact result, which is its sign.
WithMask<IrI64> multiplyAddSigned(Context& context, IrI32 a, IrI32 b, IrI64 c) {
    const IrI64 product = bitCast<i64>(wideProduct(a, b));
    IrI64 sum = product + c;
    const IrBool fell = sum < c;
    const IrBool overflow = fell ^ (product < 0);
    const IrBool negative = overflow ^ (sum < 0);
    using Limits = std::numeric_limits<i64>;
    if (context.inst().clamp) sum = select(overflow, select(negative, Limits::min(), Limits::max()), sum);
    return {sum, negative};
}

void addCarries(Rules& rules) {
    rules.add({V_ADD_CO_U32, V_ADD_CO_CI_U32}, addCarrying);
    rules.add({V_SUB_CO_U32, V_SUB_CO_CI_U32}, subBorrowing);
    rules.add({V_SUBREV_CO_U32, V_SUBREV_CO_CI_U32},
              [](Context& context, IrU32 a, IrU32 b) { return subBorrowing(context, b, a); });
    rules.add({V_MAD_CO_U64_U32, V_MAD_NC_U64_U32}, multiplyAddUnsigned);
    rules.add({V_MAD_CO_I64_I32, V_MAD_NC_I64_I32}, multiplyAddSigned);
}

/// Compilers multiply by a constant in the high half to get a 32-bit product there, whose shape the passes then see.
IrU64 multiplyWide(Context& context, IrU64 a, IrU64 b) {
    const RdnaOperand& first = context.inst().src[0];
    if (!first.isConstant() || static_cast<u32>(first.value) != 0) return a * b;
    return pack(context.constant(0U), low(b) * static_cast<u32>(first.value >> 32));
}

void addProducts(Rules& rules) {
    rules.add({V_MUL_LO_U32, V_MUL_LO_I32, V_MUL_LO_U16, V_PK_MUL_LO_U16}, [](IrU32 a, IrU32 b) { return a * b; });
    rules.add({V_MUL_U64}, multiplyWide);
    rules.add({V_MAD_U32}, [](IrU32 a, IrU32 b, IrU32 c) { return a * b + c; });
    rules.add({V_MUL_HI_U32}, [](IrU32 a, IrU32 b) { return high(wideProduct(a, b)); });
    rules.add({V_MUL_HI_I32}, [](IrI32 a, IrI32 b) { return high(wideProduct(a, b)); });
    const auto multiplyAdd = []<class T>(T a, T b, T c) { return a * b + c; };
    addSaturating<IrU32>(rules, {V_MAD_U16, V_PK_MAD_U16, V_MAD_U32_U16}, multiplyAdd);
    addSaturating<IrI32>(rules, {V_MAD_I16, V_PK_MAD_I16, V_MAD_I32_I16}, multiplyAdd);

    constexpr auto unsignedProduct = []<class T>(T a, T b) {
        const T factor = unsigned24(a);
        return factor * unsigned24(b);
    };
    constexpr auto signedProduct = []<class T>(T a, T b) {
        const T factor = signed24(a);
        return factor * signed24(b);
    };
    using UnsignedProduct = decltype(unsignedProduct);
    using SignedProduct = decltype(signedProduct);
    addSaturating<IrU32>(rules, {V_MUL_U32_U24}, unsignedProduct);
    addSaturating<IrI32>(rules, {V_MUL_I32_I24}, signedProduct);
    addSaturating<IrU32>(rules, {V_MAD_U32_U24}, []<class T>(T a, T b, T c) { return UnsignedProduct{}(a, b) + c; });
    addSaturating<IrI32>(rules, {V_MAD_I32_I24}, []<class T>(T a, T b, T c) { return SignedProduct{}(a, b) + c; });
    rules.add({V_MUL_HI_U32_U24}, [](IrU32 a, IrU32 b) {
        const IrU32 factor = unsigned24(a);
        return high(wideProduct(factor, unsigned24(b)));
    });
    rules.add({V_MUL_HI_I32_I24}, [](IrI32 a, IrI32 b) {
        const IrI32 factor = signed24(a);
        return high(wideProduct(factor, signed24(b)));
    });
}

/// Where gfx1250 takes clamp to mean that a negative result becomes zero.
template <class T>
T rectified(const Context& context, T value) {
    return context.inst().clamp ? max(value, 0) : value;
}

template <class T>
T rectifiedIfPacked(const Context& context, T value) {
    return isPacked(context.inst().dst[0].type) ? rectified(context, value) : value;
}

template <class T>
T limitedSum(Context& context, T a, T b) {
    const IrI64 first = convert<i64>(a);
    const unsigned width = bitWidth(context.inst().dst[0].type);
    return bitCast<ScalarOf<T>>(context.saturate(first + convert<i64>(b), width, std::same_as<T, IrI32>));
}

template <class T>
void addExtremes(Rules& rules, std::string_view type) {
    for (const std::string_view unit : {"v", "v_pk"}) {
        rules.named({unit, "min", type}, ruleFrom(+[](T a, T b) { return min(a, b); }));
        rules.named({unit, "max", type}, ruleFrom(+[](T a, T b) { return max(a, b); }));
    }
}

template <class T>
void addMinMax(Rules& rules, std::string_view type) {
    const auto add = [&](std::string_view name, auto lambda) {
        rules.named({"v", name, type}, ruleFrom(+lambda));
        rules.named({"v_pk", name, type}, ruleFrom(+lambda));
    };
    addExtremes<T>(rules, type);
    add("min3", [](Context& context, T a, T b, T c) { return rectifiedIfPacked(context, min(min(a, b), c)); });
    add("max3", [](Context& context, T a, T b, T c) { return rectifiedIfPacked(context, max(max(a, b), c)); });
    add("add_min",
        [](Context& context, T a, T b, T c) { return rectified(context, min(limitedSum(context, a, b), c)); });
    add("add_max",
        [](Context& context, T a, T b, T c) { return rectified(context, max(limitedSum(context, a, b), c)); });
    add("minmax", [](T a, T b, T c) { return max(min(a, b), c); });
    add("maxmin", [](T a, T b, T c) { return min(max(a, b), c); });
    add("med3", [](T a, T b, T c) {
        const T smaller = min(a, b);
        return max(smaller, min(max(a, b), c));
    });
}

void addLogic(Rules& rules) {
    rules.add({V_MOV_B32, V_MOV_B16}, [](IrU32 a) { return a; });
    rules.add({V_MOV_B64}, [](Context& context, IrU64 a) {
        const RdnaOperand& source = context.inst().src[0];
        return source.negate || source.absolute ? bitsOf(context.read<IrF64>(source)) : a;
    });
    rules.add({V_PRNG_B32}, nextRandom);
    rules.add({V_CNDMASK_B32, V_CNDMASK_B16}, [](IrU32 a, IrU32 b, IrBool mask) { return select(mask, b, a); });
    rules.add({V_NOT_B32, V_NOT_B16}, [](IrU32 a) { return ~a; });
    rules.add({V_AND_B32, V_AND_B16}, [](IrU32 a, IrU32 b) { return a & b; });
    rules.add({V_OR_B32, V_OR_B16}, [](IrU32 a, IrU32 b) { return a | b; });
    rules.add({V_XOR_B32, V_XOR_B16}, [](IrU32 a, IrU32 b) { return a ^ b; });
    rules.add({V_XNOR_B32}, [](IrU32 a, IrU32 b) { return ~(a ^ b); });
    rules.add({V_OR3_B32}, [](IrU32 a, IrU32 b, IrU32 c) { return a | b | c; });
    rules.add({V_XOR3_B32}, [](IrU32 a, IrU32 b, IrU32 c) { return a ^ b ^ c; });
    rules.add({V_AND_OR_B32}, [](IrU32 a, IrU32 b, IrU32 c) { return (a & b) | c; });
    rules.add({V_LSHL_OR_B32}, [](IrU32 a, IrU32 amount, IrU32 c) { return (a << amount) | c; });
    rules.add({V_BFI_B32}, [](IrU32 mask, IrU32 a, IrU32 b) {
        const IrU32 inserted = mask & a;
        return inserted | (~mask & b);
    });
    rules.add({V_SWAP_B32, V_SWAP_B16}, [](Context& context, IrU32 a) {
        RdnaOperand other = context.inst().src[0];
        other.fill = RdnaFill::Preserve;
        const IrU32 old = context.read<IrU32>(context.inst().dst[0]);
        context.writeResult(a);
        context.write(other, old);
    });
}

void addBitFields(Rules& rules) {
    rules.bits({V_LSHLREV_B32, V_LSHLREV_B64}, []<class T>(IrU32 amount, T a) { return a << amount; });
    rules.bits({V_LSHRREV_B32, V_LSHRREV_B64}, []<class T>(IrU32 amount, T a) { return a >> amount; });
    rules.widths<IrI32, IrI64>({V_ASHRREV_I32, V_ASHRREV_I64}, []<class T>(IrU32 amount, T a) { return a >> amount; });
    rules.add({V_LSHLREV_B16, V_PK_LSHLREV_B16}, [](IrU32 amount, IrU32 a) { return a << (amount & 15); });
    rules.add({V_LSHRREV_B16, V_PK_LSHRREV_B16}, [](IrU32 amount, IrU32 a) { return a >> (amount & 15); });
    rules.add({V_ASHRREV_I16, V_PK_ASHRREV_I16}, [](IrU32 amount, IrI32 a) { return a >> (amount & 15); });
    rules.add({V_ALIGNBIT_B32}, [](IrU32 upper, IrU32 lower, IrU32 bits) { return funnelShr(upper, lower, bits); });
    rules.add({V_ALIGNBYTE_B32},
              [](IrU32 upper, IrU32 lower, IrU32 bytes) { return funnelShr(upper, lower, bytes << 3); });

    const auto extract = []<class T>(T a, IrU32 first, IrU32 count) {
        const T shifted = a >> first;
        return lowField(shifted, count & 31);
    };
    rules.add({V_BFE_U32}, instantiate<IrU32>(extract));
    rules.add({V_BFE_I32}, instantiate<IrI32>(extract));
    rules.add({V_BFM_B32}, [](IrU32 count, IrU32 first) { return lowOnes<u32>(count) << first; });
    rules.add({V_BFREV_B32}, [](IrU32 a) { return bitReverse(a); });
    rules.add({V_BCNT_U32_B32}, [](IrU32 a, IrU32 b) { return popCount(a) + b; });
    rules.add({V_CTZ_I32_B32}, findLowestOne<u32>);
    rules.add({V_CLZ_I32_U32}, findHighestOne<u32>);
    rules.add({V_CLS_I32}, countSignBits<i32>);
}

} // namespace

void addVectorIntegerRules(Rules& rules) {
    addSums(rules);
    addCarries(rules);
    addProducts(rules);
    for (const std::string_view type : {"u16", "u32"}) addMinMax<IrU32>(rules, type);
    for (const std::string_view type : {"i16", "i32"}) addMinMax<IrI32>(rules, type);
    addExtremes<IrU64>(rules, "u64");
    addExtremes<IrI64>(rules, "i64");
    addLogic(rules);
    addBitFields(rules);
}

} // namespace wavelift
