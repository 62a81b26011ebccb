// Writes one random program. Any row of the tables can appear with any operands and modifiers; around those it writes
// what compilers write, because that is what the optimiser looks for.
#pragma once

#include "Fuzz/Rdna/Catalog.hpp"
#include "Fuzz/Rdna/Program.hpp"

#include <functional>

namespace wavelift::fuzz {

/// Program `number` of a campaign. Successive numbers go through every row of the target's tables.
Program generateProgram(const RdnaTarget& target, u64 seed, u64 number);

/// A source code, as the decoder's tables define it.
struct Operand {
    u32 code = 0;
    u32 literal = 0; // also the value of an immediate

    /// Of a pair of registers.
    Operand high() const { return {code + 1}; }
};

constexpr Operand sgpr(u32 number) { return {number}; }
constexpr Operand vgpr(u32 number) { return {256 + number}; }
constexpr Operand literal(u32 value) { return {255, value}; }
constexpr Operand constant(i64 value) {
    const auto bits = static_cast<i32>(value);
    if (bits < -16 || bits > 64) return literal(bits);
    return {static_cast<u32>(bits >= 0 ? 128 + bits : 192 - bits), static_cast<u32>(bits)};
}

constexpr Operand vcc{ScalarIndex::vccLo};
constexpr Operand exec{ScalarIndex::execLo};
constexpr Operand flatScratchBase{230};
constexpr Operand sharedBase{235};
constexpr Operand privateBase{237};
constexpr Operand scc{253};

/// Operands are in the order of the row's slots, without the implied ones.
struct Operation {
    RdnaOpcode opcode;
    Operand a, b, c, d, e;
};

/// A VGPR, and signed bounds on it in the active lanes.
struct Index {
    Operand reg;
    i32 low = 0;
    i32 high = 0;
};

/// A pair of registers that points into memory, with `room` bytes after it.
struct Pointer {
    Operand reg;
    i32 room = 0;
};

class Generator {
public:
    Generator(const RdnaTarget& target, u64 seed, u64 number, u64 attempt);
    /// Nothing if the program grew too large.
    std::optional<Program> run() &&;

private:
    using Body = std::function<void()>;

    /// Which opcodes most of the program's random instructions have.
    enum class Theme : u8 { Any, Floats, Doubles, Halves, Integers, Masks, Memory, Graphics, Count };

    /// What an enclosing construct has computed, and what it forbids.
    struct Scope {
        std::vector<Index> indices;
        std::vector<Pointer> vectorPointers;
        std::vector<Pointer> scalarPointers;
        std::vector<Operand> masks;
        u32 depth = 0;
        bool keepsExec = false;
        bool isInBarrier = false;
        bool isInLongLoop = false;
    };

    // Generator.cpp: the kinds of program.
    void chooseSurroundings();
    void chooseLaunch();
    void writeTableProgram();
    void writeKernel();
    void startLaunch();
    void preserveEffects();
    void statement();
    void statements(u32 count);
    const RdnaRow& themedRow();
    void observe(Operand value);
    void observeResults();

    // Emission.cpp
    void emit(const Operation& operation);
    /// Emits an operation on lane masks, given its 32-bit opcode.
    void emitMask(Operation operation);
    /// Emits an operation whose result is a new temporary, given its other operands.
    Operand compute(const Operation& operation);
    void emitRow(const RdnaRow& row, const RdnaFieldValues& values);
    void emitBranch(const Operation& operation, u32 label);
    void place(u32 label);
    u32 newLabel() { return ++labelCount; }
    Operand newVgprs(u32 count = 1);
    Operand newSgprs(u32 count = 1);
    Operand newMask() { return newSgprs(maskDwords()); }
    Operand null() const { return {isGfx10() ? 125U : 124U}; }
    Operand m0() const { return {isGfx10() ? 124U : 125U}; }
    u32 waveSize() const { return program.target.waveSize; }
    u32 maskDwords() const { return waveSize() / 32; }
    bool isGfx10() const { return program.target.target.generation < RdnaGeneration::Rdna3; }
    bool isGfx1250() const { return program.target.target.isGfx1250(); }
    bool isGfx12() const { return program.target.target.generation >= RdnaGeneration::Rdna4; }

    // RandomOperands.cpp
    void randomInstruction(const RdnaRow& row);
    void randomAlu(const RdnaRow& row);
    Statement encodeAlu(const RdnaRow& row);
    Statement encodePair(const RdnaRow& row);
    void chooseOperands(const RdnaRow& row, RdnaForm form, RdnaFieldValues& values);
    void chooseModifiers(const RdnaRow& row, RdnaForm form, RdnaFieldValues& values);
    Operand source(const RdnaSlot& slot, bool takesLiteral);
    Operand randomConstant(RdnaType type, bool takesLiteral);
    Operand vectorSource(u32 dwords = 1, RdnaType type = RdnaType::B32);
    Operand scalarSource(u32 dwords = 1, RdnaType type = RdnaType::B32);
    Operand maskSource();
    Operand vectorResult(u32 dwords = 1);
    Operand markWritten(u32 first, u32 dwords);
    Operand scalarResult(u32 dwords = 1);
    Operand maskResult();
    u32 dwordsOf(const RdnaSlot& slot) const { return waveSize() == 64 ? slot.dwordsInWave64 : slot.dwords; }

    // Indices.cpp
    Index workItemId(u32 axis);
    Index globalId(u32 axis);
    Index itemNumber();
    Index rootIndex();
    Index vary(const Index& index);
    Index randomIndex();
    Index confine(Index index, i32 low, i32 high);
    Index scale(const Index& index, i32 factor);
    i32 randomStride(u32 bytes, bool isAligned);
    Index randomOffset(i32 room, u32 bytes, bool isAligned);
    Operand condition();
    void uniformCondition();

    // Accesses.cpp
    struct Access {
        const RdnaRow& row;
        u32 bytes = 4;
        bool isAligned = false;
        i32 neighbour = 0; // the distance to another valid address, or 0
        RdnaFieldValues values;
    };
    void randomAccess(const RdnaRow& row);
    void finish(Access& access);
    void accessGlobal(Access& access);

    void accessAtEdge(Access& access);
    void accessFrom(Access& access, Operand base, i32 displacement, const Index& index, i32 stride, bool isSigned);
    void accessAperture(Access& access);
    void accessScalar(Access& access);
    void accessShared(Access& access);
    void accessScratch(Access& access);
    void accessBuffer(Access& access);
    Operand descriptor();
    Operand movePointer(Operand base, Operand low, Operand high);
    Operand vectorAddress(Operand base, const Index& index, i32 stride, bool isSigned);
    void addWide(Operand result, Operand low, Operand high, Operand addendLow, Operand addendHigh);

    // ControlFlow.cpp
    void construct();
    void nested(const Body& body);
    void block();
    void underMask(Operand mask, const Body& body);
    void divergentIf();
    void uniformIf(RdnaOpcode branch);
    void advanceScalarPointer(Operand pointer, u32 bytes);
    Body startInductions(i32 trips);
    void uniformLoop();
    void longLoop();
    void rowLoop();
    void divergentLoop();
    void waterfallLoop();
    void subvectorLoop();
    void call(RdnaOpcode entry, RdnaOpcode exit);
    Operand addressOf(u32 label);
    void barrier(RdnaOpcode signal);

    // Idioms.cpp
    void idiom();
    void wideArithmetic();
    void division();
    void fastDivision();
    void registerArray();
    void spill();
    void wholeWave();
    void accessInKnownLanes();
    void exchangeThroughLds();
    void maskLogic();

    // Gfx1250Rows.cpp
    /// As writeSpecial.
    bool writeGfx1250Special(const RdnaRow& row);
    void resetVgprMsbs();
    void moveToHighVgprs();
    void relativeJump();
    void otherBarrier(RdnaOpcode signal);
    void tensorCopy(const RdnaRow& row);
    Operand flatScratchAddress(Operand offset);
    Operand wideAddress(Operand base, const Index& index, i32 stride, bool isSigned);
    void chooseMatrixFormats(const RdnaRow& row, RdnaFieldValues& values);

    // Graphics.cpp
    /// False if the row is of another kind.
    bool writeGraphics(const RdnaRow& row);
    std::pair<RdnaFieldValues, RdnaInstruction> findValid(const RdnaRow& row,
                                                          const std::function<void(RdnaFieldValues&)>& choose);
    void exportValues(const RdnaRow& row);
    void aimAtLdsDirect();
    void readParameter(const RdnaRow& row);
    void stepRayStack(const RdnaRow& row);
    Operand resource(u32 first, u32 dwords);
    void accessImage(const RdnaRow& row);

    // SpecialRows.cpp
    /// False if random operands will do for the row.
    bool writeSpecial(const RdnaRow& row);
    /// Whether the row comes with control flow around it.
    static bool needsRoom(const RdnaRow& row);
    void hardwareRegister(const RdnaRow& row);
    void globalSync(const RdnaRow& row);
    void readBackGds(Operand address, u32 offset);

    const Catalog& catalog;
    Random random;
    bool isTable;
    Program program;
    Theme theme = Theme::Any;
    Scope scope;
    bool isLast = false;  // nothing follows, so the instruction may destroy anything
    bool isPlain = false; // modifiers are rare
    bool usesGlobalMemory = false;
    size_t budget = 0;   // statements, after which no construct starts
    u32 loadedVgprs = 6; // how many data registers start with a value worth reading
    Operand latestConstant = constant(0);
    u32 labelCount = 0;
    u32 slotCount = 0;
    u32 spillCount = 0;
    u32 nextVgpr = Vgpr::temporary;
    u32 nextSgpr = Sgpr::temporary;
    u32 nextVectorResult = 0; // these four in a table program
    u32 nextScalarResult = 0;
    u64 tableStart = 0;
    u64 rowsBefore = 0;                // in earlier programs
    std::optional<Operand> itemOffset; // in a launch: 4 times the work-item's number
    std::vector<u32> writtenVgprs;     // data registers, the latest last
    std::vector<u32> unreadVgprs;      // those of them whose value would be lost
    std::vector<u32> writtenSgprs;
};

} // namespace wavelift::fuzz
