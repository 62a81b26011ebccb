// Writes one random WAVE program. Any row of the decoder's table can appear with any operands and guard, inside any
// nesting; around those it writes what people and compilers write, because that is what the optimiser looks for.
#pragma once

#include "Fuzz/Wave/RandomProgram.hpp"

#include <functional>

namespace wavelift::wave::fuzzing {

/// Program `number` of a campaign. Successive numbers go through every row of the table.
RandomProgram generateProgram(Encoding encoding, u64 seed, u64 number);

/// A register whose value is from 0 to `high` in the active lanes.
struct Index {
    u8 reg = 0;
    u32 high = 0;
};

class Generator {
public:
    Generator(Encoding encoding, u64 seed, u64 number, u64 attempt);
    /// Nothing if the program ran out of registers.
    std::optional<RandomProgram> run() &&;

private:
    using Body = std::function<void()>;
    using Operands = std::initializer_list<u8>;

    /// Which opcodes most of the program's random instructions have.
    enum class Theme : u8 { Any, Floats, Doubles, Halves, Integers, Lanes, Memory, Control };

    enum class LoopShape : u8 {
        TestsFirst,  // and counts last
        CountsFirst, // right after the test, so the body may `continue`
        TestsLast,
    };

    /// What the enclosing constructs have computed, and what they forbid.
    struct Scope {
        std::vector<Index> indices;
        u32 function = 0;
        u32 nextTemporary = 0;
        u32 depth = 0;
        u32 repeats = 1; // at most this many runs of it by one wave
        bool isInLoop = false;
        bool mayContinue = false;
    };

    struct Function {
        u32 number;
        u32 firstTemporary; // it leaves those below alone
        u32 repeats;
    };

    // Generator.cpp: the kinds of program.
    void chooseLaunch();
    void chooseMemory();
    void chooseRegisters();
    void writeTableProgram();
    void writeKernel();
    void statement();
    void statements(u32 count);
    void write(const OpcodeInfo& row);
    const OpcodeInfo& themedRow();
    void observe(u8 reg);
    void observePredicate(u8 predicate);

    // Operands.cpp
    Instruction& emit(Opcode opcode, Operands operands = {});
    /// The result is a new temporary.
    u8 compute(Opcode opcode, Operands sources);
    u8 constant(u32 value);
    u8 special(SpecialRegister which);
    /// With a constant as the second source.
    u8 apply(Opcode opcode, u8 source, u32 value);
    u8 newTemporaries(u32 count = 1);
    /// Frees the temporaries that `work` takes, but for its result.
    u8 keepOnly(const std::function<u8()>& work);
    u8 anyPredicate() { return random.below(predicateCount); }
    Guard randomGuard();
    u8 source(OperandType type);
    u8 loadOperand(OperandType type);
    u8 laneOperand();
    u8 result(OperandType type);
    /// Chooses the operands that `given` lacks.
    void randomInstruction(const OpcodeInfo& row, std::array<std::optional<u8>, fieldCount> given = {},
                           std::optional<Guard> guard = {});

    // Indices.cpp
    Index itemInGroup();
    Index itemInGrid();
    Index rootIndex();
    Index vary(const Index& index);
    Index confine(const Index& index, u32 high);
    Index randomIndex(u32 high = maxItems);
    u8 scale(u8 reg, i32 factor);
    /// These set a predicate, and return it.
    u8 compare(Opcode opcode, std::array<u8, 2> sources);
    u8 uniformCondition();
    u8 condition();

    // Accesses.cpp
    struct Access {
        const OpcodeInfo& row;
        u32 start; // of the memory that it may reach
        u32 end;
        u32 bytes;
        u32 alignment;
        u32 room = 0;      // for a pattern, wherever it is placed
        u32 rowStride = 0; // of a matrix
    };
    Access planAccess(const OpcodeInfo& row);
    void randomAccess(const OpcodeInfo& row);
    void finish(const Access& access, u8 address, std::optional<Guard> guard = {});
    u8 placeAnywhere(const Access& access, u32 extent, u32 offset);
    void accessBelowBound(const Access& access, const Index& index, u32 stride);
    void accessThroughPointer(const OpcodeInfo& row);
    void fillLocalMemory();
    void multiplyMatrices();
    u32 localBytes() const { return program.declared.localBytes != 0 ? program.declared.localBytes : usualLocalBytes; }

    // ControlFlow.cpp
    void construct();
    void control(Opcode opcode);
    void nested(const Body& body);
    void block();
    void conditional(bool hasElse);
    /// Runs `body` until the counter, which goes up by `step` from `first` or 0, reaches `bound`, or fewer times.
    void loop(const Index& bound, const Body& body, LoopShape shape, u32 step = 1, std::optional<Index> first = {});
    void breakAt(u8 counter, u8 bound);
    void randomLoop();
    void longLoop();
    void emitCall(u32 function);
    void call(const Body& body);
    void randomCall();
    void leave(Opcode opcode);
    /// Runs `body` inside constructs that each leave some lanes out, going by one bit of `key`.
    void diverge(u32 levels, u8 key, const Body& body);
    void divergeAround(const Body& body);
    void leaveOften();
    void fanOut(u32 levels);
    void callFromSeveralPlaces();
    void nestDeeply(u32 levels, bool byCalls);

    const u64 number;
    Random random;
    const bool isTable;
    std::vector<const OpcodeInfo*> rows; // of the encoding
    RandomProgram program;
    Theme theme = Theme::Any;
    Scope scope;
    std::vector<Function> finished;
    size_t budget = 0; // statements, after which no construct starts
    u32 registerCount = 0;
    u32 functionCount = 1;
    u32 slotCount = 0;
    bool isOutOfRegisters = false;
    bool hasLongLoop = false;
    std::vector<u8> written{Reg::data}; // data registers, the latest last
};

} // namespace wavelift::wave::fuzzing
