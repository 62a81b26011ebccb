// Comparisons and class tests, scalar and vector. The decoder says where the answer goes.
#include "Translation/Rules.hpp"

#include <utility>

namespace wavelift {
namespace {

using Context = TranslationContext;

struct Condition {
    std::string_view name;
    unsigned orders;
};

constexpr unsigned ordered = orderLess | orderEqual | orderGreater;

constexpr Condition conditions[] = {
    {"f", 0},
    {"lt", orderLess},
    {"eq", orderEqual},
    {"le", orderLess | orderEqual},
    {"gt", orderGreater},
    {"lg", orderLess | orderGreater},
    {"ne", orderLess | orderGreater},
    {"ge", orderGreater | orderEqual},
    {"o", ordered},
    {"u", orderUnordered},
    {"nge", orderUnordered | orderLess},
    {"nlg", orderUnordered | orderEqual},
    {"ngt", orderUnordered | orderLess | orderEqual},
    {"nle", orderUnordered | orderGreater},
    {"neq", orderUnordered | orderLess | orderGreater},
    {"nlt", orderUnordered | orderGreater | orderEqual},
    {"t", orderUnordered | ordered},
};

template <class T>
void addComparisons(Rules& rules, std::initializer_list<std::string_view> types) {
    for (const Condition& condition : conditions) {
        const Rule rule = [orders = condition.orders](Context& context) {
            context.seesSignalingHalves = false;
            const T a = context.source<T>(0);
            deliver(context, compare(orders, a, context.source<T>(1)));
        };
        for (const std::string_view family : {"s_cmp", "s_cmpk", "v_cmp", "v_cmpx"})
            for (const std::string_view type : types) rules.named({family, condition.name, type}, rule);
    }
}

/// The bits of a class mask. From NegativeInfinity on, they are in the order of the number line.
enum FloatClass : u32 {
    SignalingNan,
    QuietNan,
    NegativeInfinity,
    NegativeNormal,
    NegativeDenormal,
    NegativeZero,
    PositiveZero,
    PositiveDenormal,
    PositiveNormal,
    PositiveInfinity,
};

template <class Layout>
IrBool testClassByBits(IrTyped<typename Layout::Bits> bits, IrU32 classes) {
    const auto magnitude = bits & Layout::magnitudeMask;
    IrU32 rank = convert<u32>(magnitude != 0);
    rank = rank + convert<u32>(magnitude > Layout::fractionMask);
    rank = rank + convert<u32>(magnitude >= Layout::exponentMask);
    const IrU32 ifNegative = u32{NegativeZero} - rank;
    const IrU32 ifPositive = rank + PositiveZero;
    const IrU32 number = select((bits & Layout::signMask) != 0, ifNegative, ifPositive);
    const IrU32 nan = convert<u32>((bits & Layout::quietBit) != 0);
    return testBit(classes >> select(magnitude > Layout::exponentMask, nan, number), 0);
}

/// By comparisons alone, which keeps the arithmetic before it cheap. Nothing if they cannot tell the classes apart.
template <class F>
std::optional<IrBool> testClassByOrder(F value, u32 classes) {
    const auto has = [&](u32 which) { return bitField(classes, which, 1) != 0; };
    if (has(SignalingNan) != has(QuietNan) || has(NegativeZero) != has(PositiveZero)) return std::nullopt;
    IrBuilder& builder = *value.builder;
    const bool seesDenormals = has(NegativeDenormal) != has(NegativeZero) || has(PositiveDenormal) != has(PositiveZero);
    if (seesDenormals && ruleOf<F>(builder).inputs == IrDenormals::Flush) return std::nullopt;
    const IrRuleScope scope(builder, seesDenormals ? ruleOf<F>(builder) : ignoringDenormals(ruleOf<F>(builder)));

    struct Boundary {
        FloatClass above;
        unsigned orders;
        ScalarOf<F> number;
    };
    using Limits = LimitsOf<F>;
    constexpr unsigned atLeast = orderGreater | orderEqual;
    constexpr Boundary boundaries[] = {{NegativeNormal, orderGreater, -Limits::infinity()},
                                       {NegativeDenormal, orderGreater, -Limits::min()},
                                       {NegativeZero, atLeast, 0},
                                       {PositiveDenormal, orderGreater, 0},
                                       {PositiveNormal, atLeast, Limits::min()},
                                       {PositiveInfinity, atLeast, Limits::infinity()}};
    // Start from the answer for -infinity, and flip it at each boundary passed where the mask changes.
    IrBool result = builder.constant(has(NegativeInfinity));
    bool flipForNan = has(QuietNan) != has(NegativeInfinity);
    for (const Boundary& boundary : boundaries) {
        if (has(boundary.above) == has(boundary.above - 1)) continue;
        const unsigned orders = std::exchange(flipForNan, false) ? boundary.orders | orderUnordered : boundary.orders;
        result = result ^ compare(orders, value, builder.constant(boundary.number));
    }
    return flipForNan ? result ^ isNan(value) : result;
}

template <class F>
IrBool testClass(Context& context, F value, IrU32 classes) {
    if (const std::optional<u32> known = context.known(classes))
        if (const std::optional<IrBool> result = testClassByOrder(value, *known)) return *result;
    return testClassByBits<LayoutOf<F>>(bitsOf(value), classes);
}

IrBool testHalfClass(IrU32 bits, IrU32 classes) { return testClassByBits<HalfLayout>(bits, classes); }

} // namespace

void addCompareRules(Rules& rules) {
    addComparisons<IrU32>(rules, {"u16", "u32"});
    addComparisons<IrI32>(rules, {"i16", "i32"});
    addComparisons<IrU64>(rules, {"u64"});
    addComparisons<IrI64>(rules, {"i64"});
    addComparisons<IrF32>(rules, {"f16", "f32"});
    addComparisons<IrF64>(rules, {"f64"});

    using enum RdnaOpcode;
    rules.add({V_CMP_CLASS_F16, V_CMPX_CLASS_F16}, testHalfClass);
    rules.add({V_CMP_CLASS_F32, V_CMPX_CLASS_F32}, testClass<IrF32>);
    rules.add({V_CMP_CLASS_F64, V_CMPX_CLASS_F64}, testClass<IrF64>);
}

} // namespace wavelift
