#include "Interpreter/Step.hpp"

#include "Interpreter/Interpolation.hpp"
#include "RdnaDecoder/DppSource.hpp"

#include <cassert>

namespace wavelift::interpreter {
namespace {

bool isUsedAsItIs(const RdnaOperand& source) {
    if (source.negate || source.negateHigh || source.absolute) return false;
    const bool is16Bit = bitWidth(source.type) == 16;
    if (is16Bit && isPacked(source.type) && source.selectHigh != RdnaSelect::Word1) return false;
    // Whoever reads a 16-bit value ignores the high half.
    return source.select == RdnaSelect::Whole || (is16Bit && source.select == RdnaSelect::Word0);
}

/// Scalar float instructions run as one lane of their vector namesakes.
bool runsOnce(const RdnaInstruction& inst) {
    const RdnaOperand& result = inst.dst[0];
    return !result.isVector() && result.type != RdnaType::LaneMask;
}

} // namespace

OpcodeTable::OpcodeTable() {
    for (const auto addFamily : {addAtomics,           addBarriers,      addBFloatArithmetic,
                                 addCompares,          addControl,       addConversions,
                                 addCrossLane,         addDivision,      addDotProducts,
                                 addFloatArithmetic,   addGraphics,      addHardwareRegisters,
                                 addInterpolation,     addMatrix,        addPacked,
                                 addRelativeMoves,     addScalarInteger, addScalarMemory,
                                 addScaledConversions, addTileMemory,    addTranscendentals,
                                 addVectorInteger,     addVectorMemory,  addWaveCounters})
        addFamily(*this);
}

const OpcodeTable& OpcodeTable::instance() {
    static const OpcodeTable table;
    return table;
}

void OpcodeTable::add(Opcodes opcodes, Handler run, u32 parameter, void (*prepare)(Step&)) {
    for (const RdnaOpcode opcode : opcodes) {
        OpcodeRow& row = rows[static_cast<size_t>(opcode)];
        assert(row.run == nullptr && "an opcode has two rows");
        row = {run, parameter, prepare};
    }
}

Step makeStep(const RdnaInstruction& inst) { return makeStep(inst, OpcodeTable::instance()[inst.opcode]); }

Step makeStep(const RdnaInstruction& inst, const OpcodeRow& row) {
    Step step{.run = row.run, .parameter = row.parameter, .inst = inst};
    if (inst.isDual()) {
        prepareDual(step);
        return step;
    }
    if (row.run == nullptr) {
        step.run = refuse;
        return step;
    }

    const bool hasDpp = inst.dpp.kind != RdnaDppKind::None;
    for (unsigned index = 0; index < inst.src.size(); ++index)
        if (isUsedAsItIs(inst.src[index]) && !(hasDpp && index == dppSourceOf(inst)))
            (inst.src[index].isVector() ? step.directSources : step.uniformSources) |= 1U << index;
    step.followsExec = !hasDpp && !runsOnce(inst);
    step.directResult = inst.dst[0].isVector() && inst.dst[0].select == RdnaSelect::Whole;
    if (row.prepare != nullptr) row.prepare(step);
    const auto isLdsDirect = [](const RdnaOperand& source) { return source.kind == RdnaOperandKind::LdsDirect; };
    if (std::ranges::any_of(inst.src, isLdsDirect)) return withLdsDirectCheck(std::move(step));
    return step;
}

void doNothing(Wave&, const Step&) {}

void refuse(Wave& wave, const Step&) { wave.fault(FaultKind::BadInstruction); }

} // namespace wavelift::interpreter
