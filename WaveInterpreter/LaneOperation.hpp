// Makes an Operation of a function on one lane's values. Its types say how to read and write the registers: 64 bits are
// a pair, and a bool result is a predicate.
#pragma once

#include "WaveInterpreter/Wave.hpp"

#include <utility>

namespace wavelift::wave::interpreter {

template <class T>
class Source {
public:
    Source(const Wave& wave, u32 reg) : low(wave.read(reg)), high(wave.read(reg + 1)) {}

    T operator[](size_t lane) const {
        if constexpr (sizeof(T) == 8)
            return std::bit_cast<T>(u64{high[lane]} << 32 | low[lane]);
        else
            return std::bit_cast<T>(low[lane]);
    }

private:
    const Row& low;
    const Row& high;
};

template <class Result, class Value>
[[gnu::always_inline]] inline void writeResult(Wave& wave, u32 rd, u64 lanes, Value value) {
    if constexpr (std::same_as<Result, bool>) {
        wave.writePredicate(rd, wave.lanesWhere(value), lanes);
    } else if constexpr (sizeof(Result) == 8) {
        Row low, high;
        wave.forEachLane([&](size_t lane) {
            const auto bits = std::bit_cast<u64>(value(lane));
            low[lane] = bits;
            high[lane] = bits >> 32;
        });
        wave.write(rd, low, lanes);
        wave.write(rd + 1, high, lanes);
    } else {
        wave.writeEach(rd, lanes, [&](size_t lane) { return std::bit_cast<u32>(value(lane)); });
    }
}

template <class Function, class Signature = decltype(&Function::operator())>
struct LaneOperation;

template <class Function, class Result, class... Arguments>
struct LaneOperation<Function, Result (Function::*)(Arguments...) const> {
    // A call would keep the loop over lanes from vectorising.
    [[gnu::flatten]] static void run(Wave& wave, const Instruction& instruction, u64 lanes) {
        runWithFields(wave, instruction, lanes, std::index_sequence_for<Arguments...>{});
    }

    template <size_t... source>
    [[gnu::always_inline]] static void runWithFields(Wave& wave, const Instruction& instruction, u64 lanes,
                                                     std::index_sequence<source...>) {
        runOn(wave, instruction.operands[Rd], lanes, Source<Arguments>(wave, instruction.operands[Rs1 + source])...);
    }

    [[gnu::always_inline]] static void runOn(Wave& wave, u32 rd, u64 lanes, Source<Arguments>... sources) {
        writeResult<Result>(wave, rd, lanes, [=](size_t lane) { return Function{}(sources[lane]...); });
    }
};

/// The function also runs in inactive lanes, so it must be defined for all values.
template <class Function>
Operation inEachLane(Function) {
    return LaneOperation<Function>::run;
}

} // namespace wavelift::wave::interpreter
