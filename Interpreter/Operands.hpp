// Reading sources and writing results. Every modifier is applied here, and opcodes never see one.
//
// Lane-wise instructions run in passes of 32 lanes, so that all loops have a fixed length. A wave64 takes two.
#pragma once

#include "Interpreter/Step.hpp"

namespace wavelift::interpreter {

constexpr u32 passLanes = 32;

struct alignas(32) Lanes : std::array<u32, passLanes> {};

/// The low and high dwords of a value in each lane. Only 64-bit values use `high`.
struct LaneValues {
    Lanes low;
    Lanes high;
};

struct Pass {
    u32 first;  // lane
    u32 active; // a bit for each lane of the pass that writes its result
};

/// A table rather than a shift, which compilers vectorise better.
inline constexpr Lanes laneBits = [] {
    Lanes bits{};
    for (u32 lane = 0; lane < passLanes; ++lane) bits[lane] = 1U << lane;
    return bits;
}();

/// `ofLane(lane)` for each lane of a pass. The loop vectorises if that is plain arithmetic.
template <class OfLane>
[[gnu::always_inline, gnu::flatten]] inline Lanes eachLane(OfLane ofLane) {
    Lanes lanes;
    for (u32 lane = 0; lane < passLanes; ++lane) lanes[lane] = ofLane(lane);
    return lanes;
}

/// A bit for each of the first 32 or 64 lanes for which `holds(lane)`.
template <class Holds>
[[gnu::always_inline]] inline u64 lanesWhere(u32 laneCount, Holds holds) {
    const auto inPass = [&](size_t first) {
        u32 bits = 0;
        for (size_t lane = 0; lane < passLanes; ++lane) bits |= laneBits[lane] & -u32{holds(first + lane)};
        return u64{bits} << first;
    };
    return inPass(0) | (laneCount > passLanes ? inPass(passLanes) : 0);
}

/// A value and the bit that goes to SCC or a lane mask with it.
template <class T>
struct Flagged {
    T value;
    bool flag;
};

/// An f32 source that op_sel_hi may say is an f16 or a bf16.
struct Mixed {
    F32 value;
};

/// A result whose halves are clamped separately.
template <GuestFloat F>
struct Pair {
    F low;
    F high;
};
using HalfPair = Pair<F16>;

u64 readSpecialSource(const Wave& wave, const RdnaOperand& source);

/// The bits of a source that is not a VGPR, without modifiers. An absent one reads 0.
template <std::integral T>
[[gnu::always_inline]] inline T readScalar(const Wave& wave, const RdnaOperand& source) {
    if (source.isScalar()) {
        const bool isPair = sizeof(T) == 8 && source.dwords > 1;
        return static_cast<T>(isPair ? wave.scalarPair(source.index) : wave.state.scalars[source.index]);
    }
    return static_cast<T>(source.isConstant() ? source.value : readSpecialSource(wave, source));
}

inline void writeScalar(Wave& wave, const RdnaOperand& destination, u64 value) {
    if (!destination.isScalar()) return;
    wave.state.scalars[destination.index] = static_cast<u32>(value);
    if (destination.dwords > 1) wave.state.scalars[destination.index + 1] = value >> 32;
}

u32 activeLanesApartFromExec(const Wave& wave, const Step& step, u32 first);

template <class Body>
void forEachPass(const Wave& wave, const Step& step, Body body) {
    u32 first = 0;
    do {
        const u32 active = step.followsExec ? wave.state.scalars[ScalarIndex::execLo + first / passLanes]
                                            : activeLanesApartFromExec(wave, step, first);
        if (active != 0) body(Pass{first, active});
        first += passLanes;
    } while (first < wave.laneCount);
}

/// Source `index` after DPP, selects, abs and neg, as a value of up to 32 bits or of 64.
void readSource(const Wave& wave, const Step& step, unsigned index, u32 first, Lanes& out);
void readSource(const Wave& wave, const Step& step, unsigned index, u32 first, LaneValues& out);
void readMixedSource(const Wave& wave, const Step& step, unsigned index, u32 first, Lanes& out);
/// Its last step: f16 or f32 values become f32, flushed as MODE says.
void widenMixed(const Wave& wave, bool areHalves, Lanes& out);

template <GuestFloat F>
void flushDenormals(const u32* low, const u32* high, LaneValues& out);

/// omod, then clamp.
template <GuestFloat F>
void applyOutputModifiers(const Wave& wave, const RdnaInstruction& inst, LaneValues& values);
template <GuestFloat F>
void clampHalves(const Wave& wave, Lanes& values);

/// Writes the active lanes of one dword of a destination, as its `select` and `fill` say. A scalar one takes lane 0.
void writeLanes(Wave& wave, const RdnaOperand& destination, u32 dword, Pass pass, const u32* values);

/// The same for any lanes of the whole wave.
void writeRow(Wave& wave, const RdnaOperand& destination, u32 dword, u64 lanes, const LaneRow& values);

inline void writeResult(Wave& wave, const Step& step, u32 dword, Pass pass, const Lanes& values) {
    if (step.directResult && pass.active == ~0U)
        std::memcpy(&wave.row(step.inst.dst[0], dword)[pass.first], values.data(), sizeof values);
    else
        writeLanes(wave, step.inst.dst[0], dword, pass, values.data());
}

/// The unsigned integer that holds a T, which is an integer or a struct of its bits.
template <class T>
using BitsOf = std::conditional_t<sizeof(T) == 8, u64,
                                  std::conditional_t<sizeof(T) == 4, u32, std::conditional_t<sizeof(T) == 2, u16, u8>>>;

template <class T>
T laneValue(const u32* low, const u32* high, u32 lane) {
    if constexpr (sizeof(T) == 8)
        return std::bit_cast<T>(low[lane] | u64{high[lane]} << 32);
    else
        return std::bit_cast<T>(static_cast<BitsOf<T>>(low[lane]));
}

template <class T>
void setLaneValue(u32* low, u32* high, u32 lane, T value) {
    const auto bits = std::bit_cast<BitsOf<T>>(value);
    low[lane] = static_cast<u32>(bits);
    if constexpr (sizeof(T) == 8) high[lane] = bits >> 32;
}

/// One pass of a source, as values of type T. Float types are flushed if MODE says so; to get the bits unflushed,
/// ask for an integer.
template <class T>
class Source {
public:
    /// `storage` is used if the values are not a VGPR's own.
    [[gnu::always_inline]] Source(const Wave& wave, const Step& step, unsigned index, Pass pass, LaneValues& storage)
        : low(storage.low.data()), high(storage.high.data()) {
        const RdnaOperand& operand = step.inst.src[index];
        const bool keepsBits = !std::is_same_v<T, Mixed> && !flushes(wave);
        if (keepsBits && hasLane(step.directSources, index)) {
            low = &wave.row(operand)[pass.first];
            if constexpr (sizeof(T) == 8) high = &wave.row(operand, 1)[pass.first];
        } else if (keepsBits && hasLane(step.uniformSources, index)) {
            const auto bits = readScalar<BitsOf<T>>(wave, operand);
            storage.low.fill(static_cast<u32>(bits));
            if constexpr (sizeof(T) == 8) storage.high.fill(bits >> 32);
        } else {
            readWithModifiers(wave, step, index, pass.first, storage);
        }
    }

    T operator[](u32 lane) const { return laneValue<T>(low, high, lane); }

private:
    static bool flushes(const Wave& wave) {
        if constexpr (GuestFloat<T>)
            return wave.arithmetic.rules<T>().flushInputs;
        else
            return false;
    }

    [[gnu::noinline]] static void readWithModifiers(const Wave& wave, const Step& step, unsigned index, u32 first,
                                                    LaneValues& out) {
        if constexpr (GuestFloat<T>) {
            const RdnaOperand& operand = step.inst.src[index];
            if (hasLane(step.directSources, index))
                return flushDenormals<T>(&wave.row(operand)[first], &wave.row(operand, sizeof(T) / 8)[first], out);
        }
        if constexpr (std::is_same_v<T, Mixed>)
            readMixedSource(wave, step, index, first, out.low);
        else if constexpr (sizeof(T) == 8)
            readSource(wave, step, index, first, out);
        else
            readSource(wave, step, index, first, out.low);
        if constexpr (GuestFloat<T>)
            if (flushes(wave)) flushDenormals<T>(out.low.data(), out.high.data(), out);
    }

    const u32* low;
    const u32* high;
};

/// A lane mask.
template <>
class Source<bool> {
public:
    Source(const Wave& wave, const Step& step, unsigned index, Pass pass, LaneValues&)
        : mask(readScalar<u64>(wave, step.inst.src[index]) >> pass.first) {}

    bool operator[](u32 lane) const { return (mask & laneBits[lane]) != 0; }

private:
    u32 mask;
};

} // namespace wavelift::interpreter
