// Float minimum, maximum and median. The three families differ only in what a NaN does.
#include "Translation/Rules.hpp"

namespace wavelift {
namespace {

using Context = TranslationContext;

enum class NanPolicy : u8 {
    ByMode,     // v_min: a NaN loses to a number, unless it signals and IEEE is set
    NumberWins, // v_min_num
    NanWins,    // v_minimum
};

template <class F>
class Chooser {
public:
    Chooser(const Context& context, NanPolicy policy) : policy(policy), quiets(context.mode.quietsNans) {}

    F smaller(F a, F b) const { return choose(a, b, false); }
    F larger(F a, F b) const { return choose(a, b, true); }

    F median(F a, F b, F c) const {
        const F lower = min(a, b);
        const F middle = max(lower, min(max(a, b), c));
        const F smallest = withNans(withNans(a, b, false), c, false);
        const IrBool unordered = compare(orderUnordered, a, b);
        return selectRare(unordered | isNan(c), smallest, middle);
    }

private:
    F choose(F a, F b, bool takeLarger) const {
        const F ordered = takeLarger ? max(a, b) : min(a, b);
        const F exact = withNans(a, b, takeLarger);
        return selectRare(compare(orderUnordered, a, b), exact, ordered);
    }

    F withNans(F a, F b, bool takeLarger) const {
        const IrBool aIsNan = isNan(a);
        const IrBool bIsNan = isNan(b);
        // A number that meets a NaN is compared with itself, which flushes it.
        const F first = select(aIsNan, b, a);
        const F second = select(bIsNan, a, b);
        F result = takeLarger ? max(first, second) : min(first, second);
        if (!quiets) return select(aIsNan & bIsNan, a, result);

        const F quietA = quieted(a);
        const F quietB = quieted(b);
        if (policy == NanPolicy::NanWins)
            result = select(aIsNan, quietA, select(bIsNan, quietB, result));
        else
            result = select(aIsNan & bIsNan, quietA, result);
        if (policy != NanPolicy::ByMode) return result;
        result = select(isSignaling(b), quietB, result);
        return select(isSignaling(a), quietA, result);
    }

    NanPolicy policy;
    bool quiets;
};

template <class F>
using Choice = F (*)(const Chooser<F>&, F a, F b, F c);

template <class F>
void addChoice(Rules& rules, std::string_view name, std::string_view type, NanPolicy policy, Choice<F> choice) {
    const Rule rule = [=](Context& context) {
        if (policy == NanPolicy::ByMode) context.seesSignalingHalves = true;
        // Only the sources are flushed.
        for (IrFloatRule* flushing : {&ruleOf<F>(context.builder), &context.mode.f64})
            if (flushing->inputs == IrDenormals::Keep) flushing->results = IrDenormals::Keep;
        const auto compute = [&](Element element) {
            const F a = context.source<F>(0, element);
            const F b = context.source<F>(1, element);
            const F c = context.inst().src[2].isPresent() ? context.source<F>(2, element) : b;
            return context.encode(choice(Chooser<F>(context, policy), a, b, c));
        };
        if constexpr (std::same_as<F, IrF32>)
            writeElements(context, compute);
        else
            context.writeResult(compute(Element::Whole));
    };
    for (const std::string_view unit : {"s", "v", "v_pk"}) rules.named({unit, name, type}, rule);
}

template <class F>
void addChoices(Rules& rules, std::string_view type) {
    using Pick = const Chooser<F>&;
    struct Row {
        std::array<std::string_view, 3> names; // by NanPolicy
        Choice<F> choice;
    };
    const Row rows[] = {
        {{"min", "min_num", "minimum"}, [](Pick pick, F a, F b, F) { return pick.smaller(a, b); }},
        {{"max", "max_num", "maximum"}, [](Pick pick, F a, F b, F) { return pick.larger(a, b); }},
        {{"min3", "min3_num", "minimum3"},
         [](Pick pick, F a, F b, F c) { return pick.smaller(pick.smaller(a, b), c); }},
        {{"max3", "max3_num", "maximum3"}, [](Pick pick, F a, F b, F c) { return pick.larger(pick.larger(a, b), c); }},
        {{"minmax", "minmax_num", "minimummaximum"},
         [](Pick pick, F a, F b, F c) { return pick.larger(pick.smaller(a, b), c); }},
        {{"maxmin", "maxmin_num", "maximumminimum"},
         [](Pick pick, F a, F b, F c) { return pick.smaller(pick.larger(a, b), c); }},
        {{"med3", "med3_num"}, [](Pick pick, F a, F b, F c) { return pick.median(a, b, c); }},
    };
    for (const Row& row : rows)
        for (const NanPolicy policy : {NanPolicy::ByMode, NanPolicy::NumberWins, NanPolicy::NanWins})
            addChoice<F>(rules, row.names[static_cast<size_t>(policy)], type, policy, row.choice);
}

} // namespace

void addFloatMinMaxRules(Rules& rules) {
    addChoices<IrF32>(rules, "f16");
    addChoices<IrF32>(rules, "bf16");
    addChoices<IrF32>(rules, "f32");
    addChoices<IrF64>(rules, "f64");
}

} // namespace wavelift
