// A wave as the interpreter's operations see it, and the loops over its lanes.
#pragma once

#include "WaveInterpreter/Interpreter.hpp"

#include <bit>

namespace wavelift::wave::interpreter {

/// Thrown by an operation, and caught at the end of the wave's turn.
struct GuestFault {
    FaultKind kind;
    u32 lane;
    u64 address;
    u32 size;
};

inline u32 lowestLane(u64 lanes) { return std::countr_zero(lanes); }

/// In ascending order.
template <class Visit>
void forEachLaneIn(u64 lanes, Visit visit) {
    for (; lanes != 0; lanes &= lanes - 1) visit(lowestLane(lanes));
}

class Wave {
public:
    Wave(const Program& program, const Dispatch& dispatch, const Workgroup& group, const Observer& observer)
        : program(program), dispatch(dispatch), group(group), observer(observer), laneCount(program.laneCount),
          allLanes(lowBits(laneCount)), registerCount(program.registerCount) {}

    const Row& read(u32 reg) const {
        static constexpr Row zeros{};
        return reg < registerCount ? state.rows[reg] : zeros;
    }
    void write(u32 reg, const Row& values, u64 lanes) {
        if (reg < registerCount) merge(state.rows[reg], values, lanes);
    }
    void writePredicate(u32 number, u64 values, u64 lanes) {
        state.predicates[number] = (state.predicates[number] & ~lanes) | (values & lanes);
    }
    void merge(Row& __restrict into, const Row& __restrict values, u64 lanes) const;

    /// Active or not. The constant inner count lets the compiler use one host vector for each pass.
    template <class Visit>
    [[gnu::always_inline]] void forEachLane(Visit visit) const {
        constexpr size_t chunk = 8;
        const size_t count = laneCount;
        size_t first = 0;
#ifdef __clang__
#pragma clang loop vectorize(disable) unroll(disable)
#endif
        do {
            for (size_t lane = 0; lane < chunk; ++lane) visit(first + lane);
        } while ((first += chunk) < count);
    }

    template <class Value>
    [[gnu::always_inline]] Row rowOf(Value value) const {
        Row row;
        forEachLane([&](size_t lane) { row[lane] = value(lane); });
        return row;
    }
    template <class Value>
    [[gnu::always_inline]] void writeEach(u32 reg, u64 lanes, Value value) {
        write(reg, rowOf(value), lanes);
    }
    template <class Test>
    [[gnu::always_inline]] u64 lanesWhere(Test test) const {
        return maskOf(rowOf([&](size_t lane) { return test(lane) ? ~0U : 0U; }));
    }

    State state;
    const Program& program;
    const Dispatch& dispatch;
    const Workgroup& group;
    const Observer& observer;
    const u32 laneCount;
    const u64 allLanes;
    u32 index = 0;

    /// By a hash of the pc. They last while the address space stays at `mapVersion`.
    std::array<const Region*, 16> recentRegions{};
    u64 mapVersion = 0;

private:
    /// Each lane is all ones or all zeros.
    u64 maskOf(const Row& truths) const;

    const u32 registerCount;
};

/// Runs an instruction in `lanes`, of which there is at least one.
using Operation = void (*)(Wave& wave, const Instruction& instruction, u64 lanes);

/// By opcode. Control flow and barriers are not operations: the engine has them.
class Operations {
public:
    Operation& operator[](Opcode opcode) { return table[static_cast<u8>(opcode)]; }
    Operation operator[](Opcode opcode) const { return table[static_cast<u8>(opcode)]; }

private:
    std::array<Operation, opcodeCount> table{};
};

void addIntegerOperations(Operations& operations);
void addFloatOperations(Operations& operations);
void addMoves(Operations& operations);
void addCrossLaneOperations(Operations& operations);
void addMemoryOperations(Operations& operations);

} // namespace wavelift::wave::interpreter
