#include "Translation/Atomics.hpp"

#include "RdnaAbi/RdnaConstants.hpp"

#include <utility>

namespace wavelift {
namespace {

using Context = TranslationContext;

template <class T>
using FloatOf = std::conditional_t<std::same_as<T, IrU32>, IrF32, IrF64>;

template <class T>
FloatOf<T> asFloat(T bits) {
    return bitCast<ScalarOf<FloatOf<T>>>(bits);
}

bool isDataShare(const Context& context) { return context.inst().encoding == RdnaEncoding::Ds; }

// Float atomics: RDNA3 and RDNA4 manuals, chapter 13.

IrFloatRule additionRule(const Context& context, IrFloatRule byMode) {
    if (isDataShare(context)) return {.inputs = byMode.inputs, .results = byMode.results};
    return {.inputs = context.isAtLeast(RdnaGeneration::Rdna4) ? IrDenormals::Keep : IrDenormals::Flush};
}

/// An operand as a comparison sees it.
template <class T>
T compared(const Context& context, T bits) {
    const IrFloatRule rule = std::same_as<T, IrU32> ? context.mode.f32 : context.mode.f64;
    const bool followsMode = isDataShare(context) || !context.isAtLeast(RdnaGeneration::Rdna4);
    return followsMode && rule.inputs == IrDenormals::Flush ? flushBits<LayoutOf<FloatOf<T>>>(bits) : bits;
}

/// No two NaNs meet in it, so it needs no guard, which would put a checkpoint in the loop over lanes.
template <class F>
F sumInOrder(F first, F second) {
    const F addend = select(isNan(first), 0, second);
    IrFloatRule rule = ruleOf<F>(*first.builder);
    rule.nans = IrNans::OneQuieted;
    const IrRuleScope scope(*first.builder, rule);
    return first + addend;
}

IrU32 addFloats(Context& context, IrU32 old, IrU32 data, IrU32) {
    IrFloatRule rule = additionRule(context, context.mode.f32);
    // Flushing against MODE would switch the host's mode for every lane.
    if (rule.inputs == IrDenormals::Flush && context.mode.f32.inputs != IrDenormals::Flush) {
        old = flushBits<SingleLayout>(old);
        data = flushBits<SingleLayout>(data);
        rule.inputs = IrDenormals::Either;
    }
    const IrRuleScope scope(context.builder, rule);
    const IrF32 first = asFloat(old);
    return bitsOf(sumInOrder(first, asFloat(data)));
}

IrU64 addDoubles(Context& context, IrU64 old, IrU64 data, IrU64) {
    const IrRuleScope scope(context.builder, {});
    const IrF64 first = asFloat(old);
    return bitsOf(sumInOrder(first, asFloat(data)));
}

IrU32 addHalves(Context& context, IrU32 old, IrU32 data, IrU32) {
    const IrFloatRule rule = additionRule(context, context.mode.f64);
    const IrRuleScope scope(context.builder, ignoringDenormals({}));
    const auto add = [&](unsigned shift) {
        const IrF32 first = widenHalf(old >> shift, rule.inputs, false);
        return narrowToHalf(sumInOrder(first, widenHalf(data >> shift, rule.inputs, false)), rule);
    };
    const IrU32 lowHalf = add(0);
    return packHalves(lowHalf, add(16));
}

IrU32 addBFloats(Context& context, IrU32 old, IrU32 data, IrU32) {
    const IrRuleScope scope(context.builder, additionRule(context, context.mode.f64));
    const auto add = [&](unsigned shift) {
        const IrF32 first = widenBFloat(old >> shift);
        return narrowToBFloat(sumInOrder(first, widenBFloat(data >> shift)));
    };
    const IrU32 lowHalf = add(0);
    return packHalves(lowHalf, add(16));
}

/// Integers in the order of the floats, with -0 below +0.
template <class T>
T orderOf(T bits) {
    constexpr auto signMask = LayoutOf<FloatOf<T>>::signMask;
    const T ifNegative = ~bits;
    const T ifPositive = bits | signMask;
    return select((bits & signMask) != 0, ifNegative, ifPositive);
}

/// Before RDNA4 a signaling NaN wins, and the value kept is not flushed.
template <class T, bool takeLarger>
T chooseFloat(Context& context, T old, T data, T) {
    const bool isRdna4 = context.isAtLeast(RdnaGeneration::Rdna4);
    const T oldCompared = compared(context, old);
    const T dataCompared = compared(context, data);
    const T first = isRdna4 ? dataCompared : old;
    const T second = isRdna4 ? oldCompared : data;
    const T firstOrder = orderOf(isRdna4 ? dataCompared : oldCompared);
    const T secondOrder = orderOf(isRdna4 ? oldCompared : dataCompared);
    const T ordered = select(takeLarger ? firstOrder >= secondOrder : firstOrder <= secondOrder, first, second);
    IrBuilder& builder = context.builder;
    const IrVar<ScalarOf<T>> chosen = builder.variable<ScalarOf<T>>();
    builder.write(chosen, ordered);
    const auto withNan = [&] {
        const IrBool firstIsNan = isNan(asFloat(first));
        const IrBool secondIsNan = isNan(asFloat(second));
        const T quietFirst = bitsOf(quieted(asFloat(first)));
        const T quietSecond = bitsOf(quieted(asFloat(second)));
        T result = select(firstIsNan, select(secondIsNan, quietFirst, second), first);
        if (!isRdna4) {
            result = select(isSignaling(asFloat(second)), quietSecond, result);
            result = select(isSignaling(asFloat(first)), quietFirst, result);
        }
        builder.write(chosen, result);
    };
    const FloatOf<T> one = asFloat(first);
    builder.when(compare(orderUnordered, one, asFloat(second)), withNan, true);
    return builder.read(chosen);
}

template <class T>
T compareSwapFloats(Context& context, T old, T data, T comparand) {
    const IrRuleScope scope(context.builder, {});
    const T kept = compared(context, old);
    const FloatOf<T> current = asFloat(kept);
    const IrBool equal = current == asFloat(compared(context, comparand));
    return select(equal, compared(context, data), kept);
}

/// Each half is stored, without its top bit, if that bit is set.
IrU64 exchangeFlagged(Context&, IrU64 old, IrU64 data, IrU64) {
    const auto exchange = [&](IrU32 (*half)(IrU64)) {
        const IrU32 value = half(data);
        const IrU32 stored = field(value, 0, 31);
        const IrU32 kept = half(old);
        return select(testBit(value, 31), stored, kept);
    };
    const IrU32 lowHalf = exchange(low);
    return pack(lowHalf, exchange(high));
}

/// Memory holds whose turn it is and a sum. The operand holds a turn and an addend.
IrU64 addInOrder(Context&, IrU64 old, IrU64 data, IrU64) {
    constexpr unsigned turnBits = 12;
    const IrU32 turn = low(old);
    const IrU32 nextTurn = field(turn + 1, 0, turnBits);
    const IrU32 sum = high(old);
    const IrU64 advanced = pack(nextTurn, sum + high(data));
    return select(turn == low(data), advanced, old);
}

/// A barrier in LDS: the pending count in the low bits, the phase above it, and the count to reload in bits 47:32.
/// The borrow moves the phase. CDNA5 manual 11.2.2.
IrU64 arriveAtBarrier(Context& context, IrU64 old, IrU64 arrivals, IrU64) {
    const IrU32 lastBit = context.builder.constantWord(RdnaConstants::ldsBarrierWidth) - 1;
    const IrU32 pending = (context.constant(2U) << lastBit) - 1;
    const IrU32 before = low(old);
    const IrU32 state = before - low(arrivals);
    const IrU32 phase = state & ~pending;
    const IrU32 reloaded = phase | (field(high(old), 0, 16) & pending);
    const IrU32 after = select(testBit(state >> lastBit, 0), reloaded, state);
    return pack(after, high(old));
}

IrU64 arriveOnce(Context& context, IrU64 old, IrU64, IrU64) {
    const IrU64 one = context.constant(u64{1});
    return arriveAtBarrier(context, old, one, one);
}

IrU32 subtractWrapping(Context&, IrU32 old, IrU32 data, IrU32 refill) {
    const IrU32 difference = old - data;
    const IrU32 refilled = old + refill;
    return select(old >= data, difference, refilled);
}

template <class T>
using Update = std::function<T(T old, IrU32 lane)>;

template <class T>
T loadValue(const Place& place) {
    const Dwords loaded = place.load(widthOf<T> / 8);
    if constexpr (std::same_as<T, IrU32>)
        return loaded[0];
    else
        return pack(loaded[0], loaded[1]);
}

/// One thread owns the LDS, so a load and a store will do.
template <class T>
void updateLocal(Context& context, IrU32 addresses, IrBool active, const Update<T>& update) {
    constexpr u32 bytes = widthOf<T> / 8;
    const IrU32 aligned = addresses & -bytes;
    const bool clipsByBytes = std::exchange(context.builder.clipsLocalByBytes, false);
    context.forEachLane(context.laneBits(active), [&](IrU32 lane) {
        const Place own{readLane(aligned, lane), context.constant(true)};
        own.store(bytes, dwordsOf(update(loadValue<T>(own), lane)));
    });
    context.builder.clipsLocalByBytes = clipsByBytes;
}

/// Neighbours with one address change it in one step, since a locked instruction is slow.
template <class T>
void updateGlobal(Context& context, IrU64 addresses, IrBool active, const Update<T>& update) {
    IrBuilder& builder = context.builder;
    // Swapping a value for itself does nothing but fault as an atomic does.
    const T zero = builder.constant(ScalarOf<T>{0});
    Place{addresses, active}.atomic(IrAtomic::CompareSwap, zero, zero);

    const IrU32 below = builder.lanes([](u32 lane) { return std::max(lane, 1U) - 1; });
    const IrU32 lowBelow = shuffle(low(addresses), below);
    const IrU64 runStarts = context.laneBits(addresses != pack(lowBelow, shuffle(high(addresses), below)));
    const IrVar<u64> remaining = builder.variable<u64>();
    const IrVar<ScalarOf<T>> value = builder.variable<ScalarOf<T>>();
    const auto updateRun = [&] {
        const IrU64 lanes = builder.read(remaining);
        const IrU64 laterStarts = runStarts & (lanes ^ -lanes);
        const IrU64 rest = lanes & (laterStarts | -laterStarts);
        const IrU64 address = readLane(addresses, low(trailingZeros(lanes)));
        builder.write(value, loadValue<T>({address, context.constant(true)}));
        builder.doWhile([&] {
            const T expected = builder.read(value);
            context.forEachLane(lanes ^ rest,
                                [&](IrU32 lane) { builder.write(value, update(builder.read(value), lane)); });
            const T seen = placeForWave(context, address).atomic(IrAtomic::CompareSwap, builder.read(value), expected);
            builder.write(value, readLane(seen, context.constant(0U)));
            return builder.read(value) != expected;
        });
        builder.write(remaining, rest);
        return rest != 0;
    };
    builder.write(remaining, context.laneBits(active));
    builder.when(builder.read(remaining) != 0, [&] { builder.doWhile(updateRun); });
}

} // namespace

template <class T>
T updateAtomically(Context& context, const Place& place, const Update<T>& update) {
    IrBuilder& builder = context.builder;
    const IrVar<ScalarOf<T>> olds = builder.variable<ScalarOf<T>>();
    builder.write(olds, builder.constant(ScalarOf<T>{0}));
    const Update<T> noteAndUpdate = [&](T old, IrU32 lane) {
        const IrBool isOwn = builder.laneId() == lane;
        builder.write(olds, select(isOwn, old, builder.read(olds)));
        return update(old, lane);
    };
    if (const IrU32* local = std::get_if<IrU32>(&place.address))
        updateLocal(context, *local, place.active, noteAndUpdate);
    else
        updateGlobal(context, std::get<IrU64>(place.address), place.active, noteAndUpdate);
    return builder.read(olds);
}

template <class T>
T Atomic<T>::apply(Context& context, const Place& place, T data, T second) const {
    if (const IrAtomic* native = std::get_if<IrAtomic>(&operation)) return place.atomic(*native, data, second);
    return updateAtomically<T>(context, place, [&](T old, IrU32 lane) {
        const T own = readLane(data, lane);
        return std::get<Combine>(operation)(context, old, own, hasSecond ? readLane(second, lane) : own);
    });
}

template <class T>
std::vector<Atomic<T>> atomics() {
    using enum IrAtomic;
    constexpr bool isWide = std::same_as<T, IrU64>;
    const std::string_view bits = isWide ? "b64" : "b32";
    const std::string_view natural = isWide ? "u64" : "u32";
    const std::string_view integer = isWide ? "i64" : "i32";
    const std::string_view real = isWide ? "f64" : "f32";
    std::vector<Atomic<T>> rows{
        {"add", natural, Add},
        {"sub", natural, Sub},
        {"rsub", natural, +[](Context&, T old, T data, T) { return data - old; }},
        {"inc", natural, IncrementWrap},
        {"dec", natural, DecrementWrap},
        {"cond_sub", natural, SubIfNotBelow},
        {"sub_clamp", natural, SubSaturate},
        {"min", natural, UMin},
        {"max", natural, UMax},
        {"min", integer, SMin},
        {"max", integer, SMax},
        {"and", bits, And},
        {"or", bits, Or},
        {"xor", bits, Xor},
        {"mskor", bits, +[](Context&, T old, T mask, T added) { return (old & ~mask) | added; }, true},
    };
    for (const std::string_view stem : {"swap", "storexchg", "write"}) rows.push_back({stem, bits, Swap});
    for (const std::string_view stem : {"cmpswap", "cmpstore", "cmpst"}) {
        rows.push_back({stem, bits, CompareSwap, true});
        rows.push_back({stem, real, compareSwapFloats<T>, true});
    }
    for (const std::string_view stem : {"min", "min_num"}) rows.push_back({stem, real, chooseFloat<T, false>});
    for (const std::string_view stem : {"max", "max_num"}) rows.push_back({stem, real, chooseFloat<T, true>});

    if constexpr (isWide) {
        rows.push_back({"fmin", "x2", chooseFloat<T, false>});
        rows.push_back({"fmax", "x2", chooseFloat<T, true>});
        rows.push_back({"fcmpswap", "x2", compareSwapFloats<T>, true});
        rows.push_back({"condxchg32", bits, exchangeFlagged});
        rows.push_back({"ordered_add", bits, addInOrder});
        rows.push_back({"add", real, addDoubles});
        rows.push_back({"atomic_barrier_arrive", bits, arriveAtBarrier});
        rows.push_back({"atomic_async_barrier_arrive", bits, arriveOnce});
    } else {
        rows.push_back({"add", real, addFloats});
        rows.push_back({"pk_add", "f16", addHalves});
        rows.push_back({"pk_add", "bf16", addBFloats});
        rows.push_back({"wrap", bits, subtractWrapping, true});
    }
    return rows;
}

template struct Atomic<IrU32>;
template struct Atomic<IrU64>;
template std::vector<Atomic<IrU32>> atomics();
template std::vector<Atomic<IrU64>> atomics();
template IrU32 updateAtomically(Context&, const Place&, const std::function<IrU32(IrU32, IrU32)>&);

} // namespace wavelift
