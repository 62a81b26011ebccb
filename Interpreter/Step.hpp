// An instruction made ready to run, and the table that says how each opcode runs.
#pragma once

#include "Interpreter/Wave.hpp"
#include "RdnaDecoder/RdnaInstruction.hpp"

namespace wavelift::interpreter {

using Handler = void (*)(Wave&, const Step&);

struct Step {
    Handler run = nullptr;
    Step* next = nullptr;   // these two are filled in when first needed
    Step* target = nullptr; // of the last branch or jump taken from here
    /// The two operations of a VOPD, or the two halves of a packed instruction.
    std::unique_ptr<std::array<Step, 2>> parts;
    u32 parameter = 0;                         // the row's
    u8 directSources = 0;                      // a bit for each source that is a VGPR, used as it is
    u8 uniformSources = 0;                     // a bit for each source that is the same in every lane, used as it is
    bool followsExec = false;                  // EXEC alone says which lanes take part
    bool directResult = false;                 // the result replaces whole VGPRs
    mutable std::optional<bool> arrivesAtWait; // of a barrier's signal, once it has run
    RdnaInstruction inst;
};

struct OpcodeRow {
    Handler run = nullptr;
    u32 parameter = 0;
    /// Called once for each instruction, after the step is filled in.
    void (*prepare)(Step&) = nullptr;
};

using Opcodes = std::initializer_list<RdnaOpcode>;

class OpcodeTable {
public:
    static const OpcodeTable& instance();

    void add(Opcodes opcodes, Handler run, u32 parameter = 0, void (*prepare)(Step&) = nullptr);
    const OpcodeRow& operator[](RdnaOpcode opcode) const { return rows[static_cast<size_t>(opcode)]; }

private:
    OpcodeTable();

    std::array<OpcodeRow, rdnaOpcodeCount> rows;
};

/// An unsupported instruction gives a step that faults.
Step makeStep(const RdnaInstruction& inst);
Step makeStep(const RdnaInstruction& inst, const OpcodeRow& row);

void doNothing(Wave& wave, const Step& step);
void refuse(Wave& wave, const Step& step);
void prepareDual(Step& step);
/// Makes the step run its handler on each half of its operands.
void splitPacked(Step& step);

// One for each family's file.
void addAtomics(OpcodeTable& table);
void addBarriers(OpcodeTable& table);
void addBFloatArithmetic(OpcodeTable& table);
void addCompares(OpcodeTable& table);
void addControl(OpcodeTable& table);
void addConversions(OpcodeTable& table);
void addCrossLane(OpcodeTable& table);
void addDivision(OpcodeTable& table);
void addDotProducts(OpcodeTable& table);
void addFloatArithmetic(OpcodeTable& table);
void addGraphics(OpcodeTable& table);
void addHardwareRegisters(OpcodeTable& table);
void addInterpolation(OpcodeTable& table);
void addMatrix(OpcodeTable& table);
void addPacked(OpcodeTable& table);
void addRelativeMoves(OpcodeTable& table);
void addScalarInteger(OpcodeTable& table);
void addScalarMemory(OpcodeTable& table);
void addScaledConversions(OpcodeTable& table);
void addTileMemory(OpcodeTable& table);
void addTranscendentals(OpcodeTable& table);
void addVectorInteger(OpcodeTable& table);
void addVectorMemory(OpcodeTable& table);
void addWaveCounters(OpcodeTable& table);

} // namespace wavelift::interpreter
