// Turns a formula on plain values into the handler of a lane-wise instruction.
//
// The formula's parameters say how to read the sources, in order: as integers, guest floats, Mixed, or `bool` for a
// lane mask. One more parameter may come first:
//   const auto& fp    an arithmetic (Arithmetic.hpp); the formula is run in the host's, then in the guest's if need be
//   GuestArithmetic   for a formula that has no quicker form
//   Saturation        the clamp bit of an integer instruction
//   Parameter         the row's own number
//   const Step&       anything else
// It returns an integer, a guest float (which takes omod and clamp), a Pair, `bool` for a lane mask, or Flagged.
#pragma once

#include "Interpreter/Operands.hpp"

#include <limits>
#include <utility>

namespace wavelift::interpreter {

struct Saturation {
    bool enabled;

    /// Takes the exact result, in a wider type.
    template <class T, class Wide>
    T to(Wide exact) const {
        using Limits = std::numeric_limits<T>;
        return static_cast<T>(enabled ? std::clamp<Wide>(exact, Limits::min(), Limits::max()) : exact);
    }
};

struct Parameter {
    u32 value;
};

/// The lanes in which HostArithmetic's result may be wrong.
template <GuestFloat F>
[[gnu::noinline]] u32 doubtfulLanes(const LaneValues& values, FloatRules rules) {
    u32 lanes = 0;
    for (u32 lane = 0; lane < passLanes; ++lane) {
        const F value = laneValue<F>(values.low.data(), values.high.data(), lane);
        lanes |= HostArithmetic::isDoubtful(value, rules) ? laneBits[lane] : 0;
    }
    return lanes;
}

namespace detail {

struct NoContext {};

template <class T>
concept Context = std::is_same_v<T, GuestArithmetic> || std::is_same_v<T, Saturation> || std::is_same_v<T, Parameter> ||
                  std::is_same_v<T, Step>;

template <class Formula>
concept UsesEitherArithmetic = !requires { &Formula::operator(); };

template <class Result>
struct ResultParts {
    using Value = Result;
    static constexpr bool hasFlag = false;
    static Flagged<Value> split(Result result) { return {result, false}; }
};

template <class T>
struct ResultParts<Flagged<T>> {
    using Value = T;
    static constexpr bool hasFlag = true;
    static Flagged<T> split(Flagged<T> result) { return result; }
};

template <>
struct ResultParts<bool> {
    using Value = bool;
    static constexpr bool hasFlag = true;
    static Flagged<bool> split(bool result) { return {result, result}; }
};

template <class Formula, class Result, class ContextType, class... Arguments>
class LaneOperation {
public:
    static void run(Wave& wave, const Step& step) {
        u64 flags = 0;
        forEachPass(wave, step, [&](Pass pass) {
            flags |= u64{readAndRun(wave, step, pass, std::index_sequence_for<Arguments...>{}) & pass.active}
                     << pass.first;
        });
        if constexpr (Parts::hasFlag) {
            const RdnaOperand& mask = step.inst.dst[hasValue ? 1 : 0];
            if (hasValue || mask.isPresent())
                writeScalar(wave, mask, flags);
            else
                wave.state.scc = flags;
        }
    }

private:
    using Parts = ResultParts<Result>;
    using Value = typename Parts::Value;
    static constexpr bool hasValue = !std::is_same_v<Value, bool>;

    struct Summary {
        u32 flags = 0;
        u32 nans = 0; // nonzero if there is any
    };

    template <size_t... index>
    [[gnu::always_inline]] static u32 readAndRun(Wave& wave, const Step& step, Pass pass,
                                                 std::index_sequence<index...>) {
        std::array<LaneValues, sizeof...(Arguments)> storage;
        LaneValues results;
        const u32 flags =
            compute(wave, step, pass, results, Source<Arguments>(wave, step, index, pass, storage[index])...);

        if constexpr (GuestFloat<Value>) {
            if (step.inst.clamp || step.inst.omod != RdnaOutputScale::None)
                applyOutputModifiers<Value>(wave, step.inst, results);
        } else if constexpr (std::is_same_v<Value, Pair<F16>> || std::is_same_v<Value, Pair<BF16>>) {
            if (step.inst.clamp) clampHalves<decltype(Value::low)>(wave, results.low);
        }
        if constexpr (hasValue) writeResult(wave, step, 0, pass, results.low);
        if constexpr (sizeof(Value) == 8) writeResult(wave, step, 1, pass, results.high);
        return flags;
    }

    [[gnu::always_inline]] static u32 compute(const Wave& wave, const Step& step, Pass pass, LaneValues& results,
                                              Source<Arguments>... sources) {
        const auto inAllLanes = [&](const auto& context) {
            return mapLanes(context, results.low.data(), results.high.data(), sources...);
        };
        if constexpr (UsesEitherArithmetic<Formula>) {
            const Summary summary = inAllLanes(HostArithmetic{});
            const FloatRules& rules = wave.arithmetic.rules<Value>();
            u32 doubtful = 0;
            if (!wave.arithmetic.roundsToNearest())
                doubtful = ~0U;
            else if (summary.nans != 0 || rules.flushResults || rules.saturate)
                doubtful = doubtfulLanes<Value>(results, rules);
            if (doubtful != 0) redoLanes(wave.arithmetic, doubtful & pass.active, results, sources...);
            return summary.flags;
        } else if constexpr (std::is_same_v<ContextType, Saturation>) {
            return step.inst.clamp ? inAllLanes(Saturation{true}).flags : inAllLanes(Saturation{false}).flags;
        } else if constexpr (std::is_same_v<ContextType, GuestArithmetic>) {
            return inAllLanes(GuestArithmetic(wave.arithmetic)).flags;
        } else if constexpr (std::is_same_v<ContextType, Parameter>) {
            return inAllLanes(Parameter{step.parameter}).flags;
        } else {
            return inAllLanes(step).flags;
        }
    }

    template <class Given>
    [[gnu::always_inline]] static Flagged<Value> evaluate(const Given& context, Arguments... arguments) {
        if constexpr (std::is_same_v<ContextType, NoContext>)
            return Parts::split(Formula{}(arguments...));
        else
            return Parts::split(Formula{}(context, arguments...));
    }

    template <class Given>
    [[gnu::always_inline, gnu::flatten]] static Summary mapLanes(const Given& context, u32* __restrict low,
                                                                 u32* __restrict high, Source<Arguments>... sources) {
        u32 flags = 0;
        u32 nans = 0;
        for (u32 lane = 0; lane < passLanes; ++lane) {
            const Flagged<Value> result = evaluate(context, sources[lane]...);
            if constexpr (hasValue) setLaneValue(low, high, lane, result.value);
            if constexpr (Parts::hasFlag) flags |= laneBits[lane] & -u32{result.flag};
            if constexpr (UsesEitherArithmetic<Formula>) nans |= -u32{result.value.isNan()};
        }
        return {flags, nans};
    }

    /// A flag never depends on the arithmetic.
    [[gnu::noinline, gnu::cold]] static void redoLanes(const GuestArithmetic& fp, u32 lanes, LaneValues& results,
                                                       Source<Arguments>... sources) {
        forEachLane(lanes, [&](u32 lane) {
            setLaneValue(results.low.data(), results.high.data(), lane, evaluate(fp, sources[lane]...).value);
        });
    }
};

template <class Formula, class Result, class First, class... Rest>
Handler handlerOf(Result (Formula::*)(First, Rest...) const) {
    using Plain = std::remove_cvref_t<First>;
    if constexpr (Context<Plain>)
        return LaneOperation<Formula, Result, Plain, Rest...>::run;
    else
        return LaneOperation<Formula, Result, NoContext, First, Rest...>::run;
}

} // namespace detail

template <class Formula>
Handler laneHandler(Formula) {
    if constexpr (detail::UsesEitherArithmetic<Formula>)
        return detail::handlerOf(&Formula::template operator()<GuestArithmetic>);
    else
        return detail::handlerOf(&Formula::operator());
}

/// The rows of a family of lane-wise instructions.
struct LaneRows {
    OpcodeTable& table;

    template <class Formula>
    void operator()(Opcodes opcodes, Formula formula, u32 parameter = 0) const {
        table.add(opcodes, laneHandler(formula), parameter);
    }
    /// For packed opcodes that have no unpacked twin. The formula is for one half.
    template <class Formula>
    void packed(Opcodes opcodes, Formula formula) const {
        table.add(opcodes, laneHandler(formula), 0, splitPacked);
    }
};

} // namespace wavelift::interpreter
