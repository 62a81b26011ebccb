// A result counts if it is still in its register at the end, or in one that s_mov copied it to.
#include "Fuzz/Rdna/Hits.hpp"

#include "Fuzz/Rdna/Catalog.hpp"
#include "Fuzz/Rdna/Comparison.hpp"

#include <map>

namespace wavelift::fuzz {
namespace {

using Place = std::pair<RdnaOperandKind, u32>;

class EffectTracker {
public:
    void record(const RdnaInstruction& instruction, bool hasActiveLane) {
        const Rows own = hasActiveLane ? Rows{instruction.row} : Rows{};
        const bool isCopy = instruction.opcode == RdnaOpcode::S_MOV_B32 || instruction.opcode == RdnaOpcode::S_MOV_B64;
        Rows carried = isCopy ? writers[{instruction.src[0].kind, instruction.src[0].index}] : Rows{};
        if (hasActiveLane) carried.push_back(instruction.row);

        const bool isCompare =
            instruction.encoding == RdnaEncoding::Sopc || instruction.mnemonic().starts_with("s_cmpk");
        if (instruction.encoding <= RdnaEncoding::Sopk && !isCopy)
            writers[{RdnaOperandKind::Scc, 0}] = isCompare ? own : Rows{};
        if ((instruction.dstCount == 0 && !isCompare) || instruction.branchTarget)
            hits.insert(hits.end(), own.begin(), own.end());
        for (const RdnaOperand& result : instruction.dst)
            for (u32 dword = 0; dword < result.dwords && result.kind != RdnaOperandKind::Null; ++dword)
                writers[{result.kind, result.index + dword}] = carried;
    }

    Rows finish() && {
        for (const auto& [place, rows] : writers) hits.insert(hits.end(), rows.begin(), rows.end());
        return std::move(hits);
    }

private:
    std::map<Place, Rows> writers;
    Rows hits;
};

} // namespace

Rows findHits(const Program& program, const CaseState& initial) {
    EffectTracker tracker;
    Rows latest;
    const auto before = [&](const Workgroup&, u32, const RdnaInstruction& instruction, const RdnaWaveState& state) {
        const bool hasActiveLane = state.scalars[ScalarIndex::execLo] != 0 ||
                                   (instruction.waveSize == 64 && state.scalars[ScalarIndex::execHi] != 0);
        latest = hasActiveLane ? Rows{instruction.row} : Rows{};
        if (!instruction.isDual()) return tracker.record(instruction, hasActiveLane);
        for (const RdnaInstruction& half : instruction.halves()) tracker.record(half, hasActiveLane);
    };
    const std::optional<CaseState> final = interpret(program, initial, {.before = before});
    if (!final) return {};
    if (!final->fault) return std::move(tracker).finish();
    // A fault is the whole effect only of the instructions that exist to raise one.
    const bool isItsPurpose = !latest.empty() && (final->fault->kind == FaultKind::Trap || latest[0]->slots().empty());
    return isItsPurpose ? latest : Rows{};
}

} // namespace wavelift::fuzz
