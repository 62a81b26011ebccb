// The table from opcode to rule. Most rules are a lambda whose parameters say how many sources to read, and as what:
// see TranslationContext::read. A TranslationContext& parameter takes no source. What it returns goes to dst[0].
#pragma once

#include "Translation/TranslationContext.hpp"

#include <tuple>
#include <unordered_map>

namespace wavelift {

using Rule = std::function<void(TranslationContext&)>;
using Opcodes = std::initializer_list<RdnaOpcode>;

/// A scalar result, and the SCC that goes with it.
template <class T>
struct WithScc {
    T value;
    IrBool scc;
};

/// A vector result, and the lane mask for dst[1].
template <class T>
struct WithMask {
    T value;
    IrBool mask;
};

template <class T>
WithScc<T> sccIfNonzero(T value) {
    return {value, value != 0};
}

namespace detail {

template <class T>
T argument(TranslationContext& context, unsigned& nextSource, Element element) {
    if constexpr (std::is_reference_v<T>)
        return context;
    else
        return context.source<T>(nextSource++, element);
}

template <class Result, class... Parameters>
Result call(TranslationContext& context, Result (*function)(Parameters...), [[maybe_unused]] Element element) {
    [[maybe_unused]] unsigned nextSource = 0;
    // Braces evaluate from left to right.
    return std::apply(function, std::tuple<Parameters...>{argument<Parameters>(context, nextSource, element)...});
}

template <class T>
void deliver(TranslationContext& context, T result) {
    context.writeResult(result);
}
/// A comparison.
inline void deliver(TranslationContext& context, IrBool result) {
    if (context.inst().dst[0].isPresent())
        context.write(context.inst().dst[0], result);
    else
        context.registers.setScc(result);
}
template <class T>
void deliver(TranslationContext& context, WithScc<T> result) {
    context.writeResult(result.value);
    context.registers.setScc(result.scc);
}
template <class T>
void deliver(TranslationContext& context, WithMask<T> result) {
    context.writeResult(result.value);
    context.write(context.inst().dst[1], result.mask);
}

/// Whether the instruction does the same to both halves of its operands.
inline bool isElementwise(const RdnaInstruction& inst) {
    const auto isPair = [](RdnaType type) { return isPacked(type) && bitWidth(type) == 16; };
    return isPair(inst.dst[0].type) && isPair(inst.src[0].type);
}

/// Writes what `compute` gives for the whole operands, or for each half in turn.
void writeElements(TranslationContext& context, const std::function<IrU32(Element)>& compute);

template <class Result, class... Parameters>
Rule ruleFrom(Result (*function)(Parameters...)) {
    return [function](TranslationContext& context) {
        if constexpr (std::is_void_v<Result>)
            call(context, function, Element::Whole);
        else if constexpr (requires(Result result) { requires std::same_as<decltype(context.encode(result)), IrU32>; })
            writeElements(context, [&](Element element) { return context.encode(call(context, function, element)); });
        else
            deliver(context, call(context, function, Element::Whole));
    };
}

template <class T, class Lambda, class Result, class... Parameters>
auto asFunction(Result (Lambda::*)(Parameters...) const) {
    return +[](Parameters... arguments) { return Lambda{}.template operator()<T>(arguments...); };
}

/// A lambda with one template parameter, as a plain function for T.
template <class T, class Lambda>
auto instantiate(Lambda) {
    return asFunction<T>(&Lambda::template operator()<T>);
}

Rule byWidth(Rule narrow, Rule wide);

} // namespace detail

using detail::deliver;
using detail::instantiate;
using detail::ruleFrom;
using detail::writeElements;

class Rules {
public:
    /// Null if the opcode is not implemented.
    static const Rule* find(RdnaOpcode opcode);

    /// A rule that does its own reading and writing, and may hold data.
    void custom(Opcodes opcodes, const Rule& rule);

    /// For families whose names are regular. It does nothing if no opcode's name is the parts joined by underscores.
    void named(std::initializer_list<std::string_view> parts, const Rule& rule);

    template <class Function>
    void add(Opcodes opcodes, Function function) {
        custom(opcodes, ruleFrom(+function));
    }

    /// The lambda's template parameter is Wide if dst[0] or src[0] has 64 bits, and Narrow otherwise.
    template <class Narrow, class Wide, class Lambda>
    void widths(Opcodes opcodes, Lambda lambda) {
        custom(opcodes, detail::byWidth(ruleFrom(instantiate<Narrow>(lambda)), ruleFrom(instantiate<Wide>(lambda))));
    }
    template <class Lambda>
    void bits(Opcodes opcodes, Lambda lambda) {
        widths<IrU32, IrU64>(opcodes, lambda);
    }
    template <class Lambda>
    void floats(Opcodes opcodes, Lambda lambda) {
        widths<IrF32, IrF64>(opcodes, lambda);
    }

    /// Makes the rules that these opcodes already have start with `prepare`.
    void precede(Opcodes opcodes, void (*prepare)(TranslationContext&));

    /// The instructions do nothing that a program can see here.
    void ignore(Opcodes opcodes);

private:
    Rules();

    std::vector<Rule> table;
    std::unordered_map<std::string_view, RdnaOpcode> opcodesByName;
};

// One for each file of instructions.
void addScalarIntegerRules(Rules& rules);
void addProgramFlowRules(Rules& rules);
void addHardwareStateRules(Rules& rules);
void addVectorIntegerRules(Rules& rules);
void addByteArithmeticRules(Rules& rules);
void addFloatArithmeticRules(Rules& rules);
void addFloatMinMaxRules(Rules& rules);
void addTranscendentalRules(Rules& rules);
void addDivisionRules(Rules& rules);
void addConversionRules(Rules& rules);
void addCompareRules(Rules& rules);
void addDotProductRules(Rules& rules);
void addMatrixRules(Rules& rules);
void addCrossLaneRules(Rules& rules);
void addRelativeMoveRules(Rules& rules);
void addScalarMemoryRules(Rules& rules);
void addVectorMemoryRules(Rules& rules);
void addDataShareRules(Rules& rules);
void addBarrierRules(Rules& rules);
void addLargeMatrixRules(Rules& rules);
void addScaledConversionRules(Rules& rules);
void addBitTableRules(Rules& rules);
void addTransposedLoadRules(Rules& rules);
void addLdsCopyRules(Rules& rules);
void addGlobalSyncRules(Rules& rules);
void addImageRules(Rules& rules);
void addRayTracingRules(Rules& rules);
void addInterpolationRules(Rules& rules);
void addExportRules(Rules& rules);

} // namespace wavelift
