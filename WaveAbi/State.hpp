// A WAVE wave's state in memory. The interpreter runs on it; compiled code reads and writes it by offset, and only when
// someone asks for it or it takes over a wave.
#pragma once

#include "Runtime/Engine.hpp"
#include "Runtime/WaveHooks.hpp"
#include "WaveDecoder/Program.hpp"

#include <algorithm>

namespace wavelift::wave {

constexpr u32 maxLanes = 64;

/// A dword for each lane. Those past the program's lane count mean nothing.
struct alignas(64) Row : std::array<u32, maxLanes> {};

/// See Program::rowCount. Compiled code reads the address of the rows from the first bytes of this.
class Rows {
public:
    Rows() = default;
    Rows(const Rows& other) : storage(other.storage) { first = storage.data(); }
    Rows& operator=(const Rows& other) {
        if (this == &other) return *this;
        growTo(other.size());
        std::fill(std::ranges::copy(other.storage, storage.begin()).out, storage.end(), Row{});
        return *this;
    }

    /// New rows are zero. It never shrinks.
    void growTo(u32 count) {
        if (count > size()) storage.resize(count);
        first = storage.data();
    }

    u32 size() const { return storage.size(); }
    Row& operator[](size_t index) { return first[index]; }
    const Row& operator[](size_t index) const { return first[index]; }

private:
    Row* first = nullptr;
    std::vector<Row> storage;
};

/// The lanes that rest in one open `if` or loop. Each lane that has not halted is active, or in exactly one such mask.
struct Level {
    u64 waiting = 0;  // for the `else` (without one, the `endif`), or for the loop's next iteration
    u64 finished = 0; // until the `endif`, or until the loop ends
};

/// All of a wave that is not inside a call. A mask has a bit for each lane, and none past the lane count.
struct State {
    Rows rows; // first, where compiled code looks for it
    u64 pc = 0;
    u64 active = 0; // before the guard of the instruction at `pc`
    std::array<u64, predicateCount> predicates{};
    u32 backEdgesLeft = yieldInterval; // until the next yield
    /// Outermost first. The `depth` of the instruction at `pc` says how many are open; the others mean nothing.
    std::array<Level, maxNesting> levels{};
};

/// Sets everything that a wave at the kernel's entry can see, in every lane, and makes room for the program's rows.
void initialiseWave(State& state, const Program& program, const Dispatch& dispatch, u32 wave);

/// `onStart` may change the rows, the predicates and `backEdgesLeft`, and clear bits of `active`. `onEnd` is called
/// once no lane is left, and only the rows and predicates then mean anything.
using Hooks = WaveHooks<State>;

} // namespace wavelift::wave
