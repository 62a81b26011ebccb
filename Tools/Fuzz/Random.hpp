// Random numbers that are the same on every machine (SplitMix64; the standard distributions are not portable).
// C++ leaves the order of a call's arguments and of most operands open, so no expression may draw twice except
// inside braces, or across `&&`, `||` and `?:`.
#pragma once

#include "Support/Bits.hpp"

#include <initializer_list>
#include <iterator>

namespace wavelift::fuzz {

class Random {
public:
    /// Different lists give unrelated sequences.
    Random(std::initializer_list<u64> keys) {
        for (const u64 key : keys) state = next() ^ key;
    }

    u64 next() {
        u64 mixed = state += 0x9e3779b97f4a7c15;
        mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
        mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
        return mixed ^ mixed >> 31;
    }

    u32 bits() { return next() >> 32; }
    u32 below(u32 limit) { return u64{bits()} * limit >> 32; }
    /// Both ends are included.
    i32 between(i32 low, i32 high) { return low + static_cast<i32>(below(high - low + 1)); }
    bool oneIn(u32 odds) { return below(odds) == 0; }

    template <class T>
    T oneOf(std::initializer_list<T> choices) {
        return among(choices);
    }
    auto among(const auto& choices) { return std::data(choices)[below(std::size(choices))]; }

private:
    u64 state = 0;
};

} // namespace wavelift::fuzz
