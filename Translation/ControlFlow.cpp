#include "Translation/ControlFlow.hpp"

#include "RdnaDecoder/RdnaDecoder.hpp"
#include "Support/Error.hpp"
#include "Translation/KnownScalars.hpp"
#include "Translation/ModeRegister.hpp"
#include "Translation/Translation.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>

namespace wavelift {
namespace {

using enum RdnaOpcode;
using Exit = GuestBlock::Exit;

/// A jump into a block makes it be walked again, so its length bounds that work.
constexpr u32 maxBlockInstructions = 256;
/// Each MODE may copy all the code. Further ones are left to run time.
constexpr size_t maxModes = 8;
/// With more functions than this, an unknown callee is left to run time.
constexpr size_t maxGuessedFunctions = 32;
/// Expanding calls may multiply the code by this, and add this many instructions besides.
constexpr size_t maxGrowthFactor = 3;
constexpr size_t freeGrowth = 4096;

class Recovery {
public:
    Recovery(const RdnaProgram& program, bool expandsCalls) : program(program), expandsCalls(expandsCalls) {}

    /// Nothing if calls were to be expanded, but cannot be.
    std::optional<std::vector<GuestBlock>> run(u64 pc, u32 mode) {
        admits(mode);
        reach({pc, mode, rootCall}, {});
        while (!pending.empty() && !gaveUp) {
            const u32 index = pending.extract(pending.begin()).value();
            if (blocks[index].exit == Exit::Dispatcher)
                dispatch(index);
            else if (isCodeOffset(program, blocks[index].pc))
                walk(index);
        }
        if (gaveUp) return std::nullopt;
        return std::move(blocks);
    }

private:
    static constexpr u32 rootCall = 0;
    static constexpr u32 dispatcherCall = ~0U;

    /// One copy of an instruction.
    struct Site {
        u64 pc;
        u32 mode;
        u32 call;

        bool operator==(const Site&) const = default;
    };

    struct SiteHash {
        size_t operator()(const Site& site) const {
            return (site.pc * 0x9e3779b97f4a7c15 + site.call) * 0x9e3779b97f4a7c15 + site.mode;
        }
    };

    struct Call {
        u32 caller;
        u64 calleePc;
        u64 returnPc;
    };

    struct BlockState {
        u32 call;
        KnownScalars known; // on entry
    };

    /// The block that starts there, which from now on knows no more than `known`.
    u32 reach(const Site& site, const KnownScalars& known) {
        const auto [entry, isNew] = starts.try_emplace(site, blocks.size());
        const u32 index = entry->second;
        if (!isNew) {
            if (states[index].known.intersect(known)) pending.insert(index);
            return index;
        }
        blocks.push_back({.pc = site.pc, .mode = site.mode});
        states.push_back({site.call, known});
        pending.insert(index);
        if (const auto owner = owners.find(site); owner != owners.end()) pending.insert(owner->second);
        return index;
    }

    void claim(const Site& site, u32 index) {
        owners[site] = index;
        distinctPcs.insert(site.pc);
        const bool tooMany = owners.size() > maxTranslatedInstructions;
        if (calls.size() > 1 && (tooMany || owners.size() > maxGrowthFactor * distinctPcs.size() + freeGrowth))
            gaveUp = true;
        else if (tooMany)
            fail(ErrorCode::OverLimit, "the kernel is over the limit of {} instructions", maxTranslatedInstructions);
        if (site.pc > lowBits(32))
            fail(ErrorCode::OverLimit, "an instruction at offset {:#x} is past the limit of 4 GiB of code", site.pc);
    }

    void leave(u32 index, Exit exit, const std::vector<Site>& targets, const KnownScalars& known) {
        std::vector<u32> successors;
        successors.reserve(targets.size());
        for (const Site& target : targets) successors.push_back(reach(target, known));
        blocks[index].exit = exit;
        blocks[index].successors = std::move(successors);
    }

    void walk(u32 index) {
        KnownScalars known = states[index].known;
        Site site{blocks[index].pc, blocks[index].mode, states[index].call};
        for (u32 count = 1;; ++count) {
            claim(site, index);
            blocks[index].instructionCount = count;
            const std::optional<RdnaInstruction> inst = fetchInstruction(program, site.pc, site.mode);
            if (!inst) return leave(index, Exit::Stop, {}, known);
            if (endsBlock(index, *inst, site, known)) return;
            site.pc = inst->nextPc();
            if (count == maxBlockInstructions || starts.contains(site) || !isCodeOffset(program, site.pc))
                return leave(index, Exit::Next, {site}, known);
        }
    }

    /// Moves `known` past the instruction, and sets the block's exit if that is where it ends.
    bool endsBlock(u32 index, const RdnaInstruction& inst, const Site& site, KnownScalars& known) {
        const std::optional<u32> number = known.number(inst.src[0]);
        std::optional<u64> target = inst.branchTarget ? inst.branchTarget : known.pc(inst.src[0]);
        if (inst.opcode == S_ADD_PC_I64)
            target = inst.src[0].isConstant() ? std::optional(inst.nextPc() + inst.src[0].value) : std::nullopt;
        if (target) *target &= pcMask;
        known.update(inst, site.mode);
        const Site next{inst.nextPc(), site.mode, site.call};

        switch (inst.opcode) {
        case S_ENDPGM:
        case S_ENDPGM_SAVED:
        case S_ENDPGM_ORDERED_PS_DONE: leave(index, Exit::End, {}, known); return true;
        case S_TRAP:
            if (isDebugTrap(inst)) return false;
            [[fallthrough]];
        case S_CODE_END:
        case V_ILLEGAL: leave(index, Exit::Stop, {}, known); return true;
        case S_BRANCH: leave(index, Exit::Jump, {{*target, site.mode, site.call}}, known); return true;
        case S_CALL_B64:
        case S_SWAPPC_B64: leaveByCall(index, target, next, known); return true;
        case S_SET_VGPR_MSB:
            leave(index, Exit::Next, {{next.pc, VgprMsbs::set(site.mode, *number), site.call}}, known);
            return true;
        case S_ADD_PC_I64:
        case S_SETPC_B64:
        case S_RFE_B64: leaveByJump(index, target, site, known); return true;
        default: break;
        }
        if (inst.branchTarget) {
            leave(index, Exit::Branch, {{*target, site.mode, site.call}, next}, known);
            return true;
        }
        const std::optional<ModeWrite> write = modeWriteOf(inst);
        if (!write) return false;
        const u32 mode = write->apply(site.mode, number.value_or(0));
        if (number && admits(mode))
            leave(index, Exit::Next, {{next.pc, mode, site.call}}, known);
        else
            leave(index, Exit::RunTimeMode, {}, known);
        return true;
    }

    /// Whether code may be translated for this MODE. Compilers change the VGPR bits only for a few instructions at a
    /// time, so those do not count.
    bool admits(u32 mode) {
        if (program.target.features().hasVgprMsbs) mode &= ~VgprMsbs::mask;
        if (modes.size() < maxModes) modes.insert(mode);
        return modes.contains(mode);
    }

    void leaveByCall(u32 index, std::optional<u64> target, const Site& next, const KnownScalars& known) {
        if (!expandsCalls) {
            expectIndirect(next.pc);
            if (target) return leave(index, Exit::Jump, {{*target, next.mode, rootCall}}, known);
            for (const u64 pc : likelyCallees()) expectIndirect(pc);
            return leaveByDispatcher(index, next.mode, known);
        }
        if (target) return leave(index, Exit::Jump, {enter(*target, next)}, known);
        std::vector<Site> callees;
        for (const u64 pc : likelyCallees()) callees.push_back(enter(pc, next));
        leave(index, Exit::Indirect, callees, known);
    }

    void leaveByJump(u32 index, std::optional<u64> target, const Site& site, const KnownScalars& known) {
        if (site.call != rootCall) {
            const Call call = calls[site.call];
            if (target.value_or(call.returnPc) == call.returnPc)
                return leave(index, target ? Exit::Jump : Exit::Indirect, {{call.returnPc, site.mode, call.caller}},
                             known);
        }
        if (target) return leave(index, Exit::Jump, {{*target, site.mode, site.call}}, known);
        if (expandsCalls) return leave(index, Exit::Indirect, {}, known);
        leaveByDispatcher(index, site.mode, known);
    }

    std::span<const u64> likelyCallees() const {
        return program.functionPcs.size() <= maxGuessedFunctions ? program.functionPcs : std::span<const u64>{};
    }

    /// The callee's first instruction, in its copy for the call that returns to `next`.
    Site enter(u64 calleePc, const Site& next) {
        for (u32 call = next.call; call != rootCall; call = calls[call].caller)
            if (calls[call].calleePc == calleePc) gaveUp = true;
        const auto [entry, isNew] = callIndices.try_emplace({next.call, calleePc, next.pc}, calls.size());
        if (isNew) calls.push_back({next.call, calleePc, next.pc});
        return {calleePc, next.mode, entry->second};
    }

    // Without expansion, all indirect jumps in one MODE share one list of targets, which keeps the edges few.

    void leaveByDispatcher(u32 index, u32 mode, const KnownScalars& known) {
        leave(index, Exit::Dispatch, {{0, mode, dispatcherCall}}, known);
        const u32 dispatcher = blocks[index].successors[0];
        blocks[dispatcher].exit = Exit::Dispatcher;
        dispatchers.insert(dispatcher);
    }

    void expectIndirect(u64 pc) {
        if (!isIndirectTarget.insert(pc).second) return;
        indirectTargets.push_back(pc);
        for (const u32 dispatcher : dispatchers) addTarget(dispatcher, pc);
    }

    void addTarget(u32 dispatcher, u64 pc) {
        const KnownScalars known = states[dispatcher].known;
        const u32 successor = reach({pc, blocks[dispatcher].mode, rootCall}, known);
        blocks[dispatcher].successors.push_back(successor);
    }

    void dispatch(u32 index) {
        blocks[index].successors.clear();
        for (const u64 pc : indirectTargets) addTarget(index, pc);
    }

    const RdnaProgram& program;
    const bool expandsCalls;
    bool gaveUp = false;

    std::vector<GuestBlock> blocks;
    std::vector<BlockState> states;
    std::set<u32> pending;
    std::unordered_map<Site, u32, SiteHash> starts;
    std::unordered_map<Site, u32, SiteHash> owners;
    std::unordered_set<u64> distinctPcs;
    std::set<u32> modes;

    std::vector<Call> calls{Call{}};
    std::map<std::tuple<u32, u64, u64>, u32> callIndices;
    std::vector<u64> indirectTargets;
    std::unordered_set<u64> isIndirectTarget;
    std::set<u32> dispatchers;
};

} // namespace

std::optional<RdnaInstruction> fetchInstruction(const RdnaProgram& program, u64 pc, u32 mode) {
    RdnaDecodeResult result = decode(program.target, program.waveSize, program.code.subspan(pc), pc);
    if (result.ok() && program.target.features().hasVgprMsbs) result = withVgprMsbs(result.instruction, mode);
    return result.ok() ? std::optional(result.instruction) : std::nullopt;
}

std::vector<GuestBlock> recoverControlFlow(const RdnaProgram& program, u64 entryPc, u32 entryMode) {
    if (auto blocks = Recovery(program, true).run(entryPc, entryMode)) return std::move(*blocks);
    return *Recovery(program, false).run(entryPc, entryMode);
}

} // namespace wavelift
