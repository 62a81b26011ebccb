// A suspended wave is only its frame and a resume point. At each suspend or checkpoint this stores the live values
// that the frame does not hold already; after it, values are loaded or recomputed as they are needed. A value
// that lives across a cut stays in the frame, and each block or loop that uses it loads it.
#include "Ir/Analysis/ControlFlow.hpp"
#include "Ir/Analysis/Liveness.hpp"
#include "Ir/IrRewriter.hpp"
#include "Ir/IrVariables.hpp"
#include "Ir/Passes/Passes.hpp"

#include <numeric>
#include <span>
#include <unordered_set>

namespace wavelift {
namespace {

using enum IrOpcode;

/// Moves a block's instructions from `index` on, and its successors, to a new block that it jumps to.
IrBlockId splitBlock(IrFunction& function, IrBlockId block, size_t index) {
    const IrBlockId rest = function.addBlock();
    std::vector<IrValue>& insts = function.blocks[block].insts;
    function.blocks[rest].insts.assign(insts.begin() + index, insts.end());
    insts.resize(index);
    for (const IrValue value : function.blocks[rest].insts) function[value].block = rest;
    function.blocks[rest].successors = std::exchange(function.blocks[block].successors, {});
    for (const IrBlockId successor : function.blocks[rest].successors)
        std::ranges::replace(function.blocks[successor].predecessors, block, rest);
    function.append(block, {.op = Jump});
    function.addEdge(block, rest);
    return rest;
}

/// Moves one sorted list into another, unless they share an element. A long web costs nothing to extend at its end.
bool absorbIfDisjoint(std::vector<u32>& into, std::vector<u32>& from) {
    std::vector<u32>& longer = into.size() < from.size() ? from : into;
    std::vector<u32>& shorter = into.size() < from.size() ? into : from;
    if (std::ranges::any_of(shorter, [&](u32 point) { return std::ranges::binary_search(longer, point); }))
        return false;
    for (const u32 point : shorter) longer.insert(std::ranges::upper_bound(longer, point), point);
    shorter.clear();
    if (into.empty()) into.swap(from);
    return true;
}

bool isCut(const IrInst& inst) { return inst.op == Checkpoint && inst.immediate == irReloads; }

/// For each block in a loop without cuts, the terminator before the outermost such loop. Empty if nothing is cut.
std::vector<IrValue> findLoopEntries(const IrFunction& function) {
    std::vector<size_t> cuts(function.blocks.size(), 0);
    function.forEachValue([&](IrValue value) { cuts[function[value].block] += isCut(function[value]) ? 1 : 0; });
    if (std::ranges::max(cuts) == 0) return {};
    const IrDominators dominators(function);
    const IrLoops loops(function, dominators);
    cuts = loops.sums(std::move(cuts));
    std::vector<IrValue> entries(cuts.size(), irNone);
    for (IrBlockId block = 0; block < entries.size(); ++block) {
        const IrBlockId loop = loops.innermost(block);
        if (loop == irNone || cuts[loop] != 0) continue;
        const IrBlockId outer = loop == block ? loops.enclosing(loop) : loop;
        entries[block] = outer != irNone && cuts[outer] == 0 ? entries[outer]
                                                             : function.blocks[dominators.immediate(loop)].insts.back();
    }
    return entries;
}

/// A suspend or checkpoint, which ends its block.
struct Point {
    IrValue inst;
    IrBlockId next;
    std::vector<IrValue> stores;
};

class SuspendLowering {
public:
    SuspendLowering(IrFunction& function, IrVariant variant) : function(function), variant(variant) {}

    void run() {
        loopEntries = findLoopEntries(function);
        findPoints();
        if (points.empty()) return;
        split(0, 0);
        function[function.blocks[0].insts.back()].op = Resume;
        findRecomputable();
        liveness.emplace(function, [](IrValue) { return true; });
        assignSlots();
        findStores();
        rewrite();
        cleanBlocks(function);
        removeDeadCode(function);
        for (IrBlock& block : function.blocks) delayLoads(block.insts);
    }

private:
    IrBlockId split(IrBlockId block, size_t index) {
        if (!loopEntries.empty()) loopEntries.push_back(loopEntries[block]);
        return splitBlock(function, block, index);
    }

    void findPoints() {
        IrReplacements results;
        for (IrBlockId block = function.blocks.size(); block-- > 0;) {
            for (size_t index = function.blocks[block].insts.size(); index-- > 0;) {
                const IrValue value = function.blocks[block].insts[index];
                if (function[value].op != Suspend && function[value].op != Checkpoint) continue;
                const IrBlockId next = split(block, index + 1);
                points.push_back({value, next, {}});
                if (function[value].op == Checkpoint) continue;
                const u64 param = u64{~0U} << 32 | static_cast<u32>(IrParam::SuspendResult);
                results.set(value, function.append(next, {.op = Param, .type = IrType::I32, .immediate = param}));
                std::vector<IrValue>& insts = function.blocks[next].insts;
                std::rotate(insts.begin(), insts.end() - 1, insts.end());
            }
        }
        results.apply(function);
        // Fast code resumes only at suspends, so they take the first numbers.
        std::ranges::sort(points, {}, [this](const Point& point) {
            return std::pair(function[point.inst].op != Suspend, point.inst);
        });
    }

    void findRecomputable() {
        constexpr u32 maxCost = 5;
        std::vector<u32> costs(function.values.size(), maxCost + 1);
        recomputable.assign(costs.size(), false);
        for (IrValue value = 0; value < costs.size(); ++value) {
            const IrInst& inst = function[value];
            if (!isPure(inst.op) ||
                (inst.op == Param && static_cast<IrParam>(inst.immediate) == IrParam::SuspendResult))
                continue;
            u32 cost = inst.isConstant() ? 0 : 1;
            for (const IrValue argument : inst.args) cost += function[argument].isConstant() ? 0 : costs[argument];
            costs[value] = std::min(cost, maxCost + 1);
            recomputable[value] = cost <= maxCost && !hasFloatRule(inst.op);
            if (!recomputable[value]) costs[value] = maxCost + 1;
        }
    }

    IrValue webOf(IrValue value) {
        while (webs[value] != value) value = webs[value] = webs[webs[value]];
        return value;
    }

    u32 bytesOf(IrValue value) const {
        const IrInst& inst = function[value];
        return inst.varying && inst.type != IrType::Bool ? function.laneCount * bitWidth(inst.type) / 8 : 8;
    }

    // A phi shares a slot with its arguments where it can, so that a value that passes through untouched stays put.
    void assignSlots() {
        std::vector<std::vector<u32>> webPoints(function.values.size()); // at which each web is live
        crossesCut.assign(function.values.size(), false);
        for (u32 index = 0; index < points.size(); ++index) {
            for (const IrValue value : liveness->liveIn(points[index].next)) {
                if (!recomputable[value]) webPoints[value].push_back(index);
                if (isCut(function[points[index].inst])) crossesCut[value] = true;
            }
        }
        webs.resize(function.values.size());
        std::iota(webs.begin(), webs.end(), 0);
        for (const IrBlock& block : function.blocks) {
            for (const IrValue phi : block.phis) {
                for (const IrValue argument : function[phi].args) {
                    const IrValue a = webOf(phi);
                    const IrValue b = webOf(argument);
                    if (crossesCut[argument]) crossesCut[phi] = true;
                    if (a == b || recomputable[argument] || function[phi].varying != function[argument].varying)
                        continue;
                    if (absorbIfDisjoint(webPoints[a], webPoints[b])) webs[b] = a;
                }
            }
        }
        slots.assign(webs.size(), 0);
        for (const bool vectors : {true, false})
            for (IrValue value = 0; value < webs.size(); ++value)
                if (!webPoints[value].empty() && (bytesOf(value) > 8) == vectors)
                    slots[value] = std::exchange(function.frameBytes, function.frameBytes + bytesOf(value));
    }

    // Follows each value from its definition to the first points that it meets.
    void findStores() {
        std::vector<u32> pointIn(function.blocks.size(), irNone);
        for (u32 index = 0; index < points.size(); ++index) pointIn[function[points[index].inst].block] = index;
        std::vector<bool> isUnsaved(function.values.size(), false);
        std::vector<IrValue> unsaved;
        const auto markUnsaved = [&](IrValue value) {
            if (!isUnsaved[value] && !recomputable[value]) unsaved.push_back(value);
            isUnsaved[value] = true;
        };
        function.forEachValue([&](IrValue value) {
            const IrInst& inst = function[value];
            if (inst.op != Phi || std::ranges::any_of(inst.args, [&](IrValue a) { return webOf(a) != webOf(value); }))
                markUnsaved(value);
        });

        std::vector<IrValue> visitor(function.blocks.size(), irNone);
        std::vector<IrBlockId> work;
        while (!unsaved.empty()) {
            const IrValue value = unsaved.back();
            unsaved.pop_back();
            work = {function[value].block};
            while (!work.empty()) {
                const IrBlockId block = work.back();
                work.pop_back();
                if (std::exchange(visitor[block], value) == value) continue;
                if (crossesCut[value]) unsavedIn.insert(u64{value} << 32 | block);
                if (!liveness->isLiveOut(block, value)) continue;
                if (pointIn[block] != irNone) {
                    points[pointIn[block]].stores.push_back(value);
                    continue;
                }
                for (const IrBlockId successor : function.blocks[block].successors) {
                    if (liveness->isLiveIn(successor, value)) work.push_back(successor);
                    const unsigned index = function.predecessorIndex(block, successor);
                    for (const IrValue phi : function.blocks[successor].phis)
                        if (function[phi].args[index] == value) markUnsaved(phi);
                }
            }
        }
    }

    IrValue restore(IrBlockId block, IrValue value, std::unordered_map<IrValue, IrValue>& restored) {
        IrInst inst = function[value];
        if (inst.isConstant()) return value;
        if (const auto known = restored.find(value); known != restored.end()) return known->second;
        if (recomputable[value])
            for (IrValue& argument : inst.args) argument = restore(block, argument, restored);
        else
            inst = {.op = inst.varying ? LoadSlotLanes : LoadSlot,
                    .type = inst.type,
                    .pc = inst.pc,
                    .immediate = slots[webOf(value)]};
        return restored[value] = function.append(block, std::move(inst));
    }

    void endWithPoint(Point& point, u32 number) {
        const IrInst original = function[point.inst];
        const IrBlockId block = original.block;
        function.blocks[block].insts.resize(function.blocks[block].insts.size() - 2);
        std::ranges::sort(point.stores);
        for (const IrValue value : point.stores)
            function.append(block, {.op = function[value].varying ? StoreSlotLanes : StoreSlot,
                                    .pc = original.pc,
                                    .immediate = slots[webOf(value)],
                                    .args = {value}});
        if (original.op == Checkpoint) {
            function.append(block, {.op = Checkpoint, .pc = original.pc, .immediate = number});
            function.append(block, {.op = Jump, .pc = original.pc});
        } else {
            function.append(block, {.op = Leave,
                                    .pc = original.pc,
                                    .immediate = u64{number} << 32 | original.immediate,
                                    .args = original.args});
            function.blocks[block].successors.clear();
            function.blocks[point.next].predecessors.clear();
        }
    }

    /// Calls `visit(argument, block)` for each argument and the block that needs it.
    template <class Visit>
    void forEachUse(std::span<const IrValue> users, Visit visit) {
        for (const IrValue user : users) {
            IrInst& inst = function[user];
            for (size_t index = 0; index < inst.args.size(); ++index)
                visit(inst.args[index], inst.op == Phi ? function.blocks[inst.block].predecessors[index] : inst.block);
        }
    }

    /// The block at whose start to load a value for one use, if it can stay in the frame until then.
    std::optional<IrBlockId> placeOfLoad(IrValue value, IrBlockId block) const {
        if (!crossesCut[value]) return std::nullopt;
        const IrBlockId home = function[value].block;
        if (const IrValue entry = loopEntries[block]; entry != irNone) {
            if (entry == loopEntries[home]) return std::nullopt;
            block = function[entry].block;
        }
        const bool isSaved = recomputable[value] ? block != home : !unsavedIn.contains(u64{value} << 32 | block);
        return isSaved ? std::optional(block) : std::nullopt;
    }

    void rewrite() {
        for (u32 index = 0; index < points.size(); ++index) endWithPoint(points[index], index + 1);
        std::vector<IrValue> users;
        function.forEachValue([&](IrValue value) { users.push_back(value); });

        std::vector<std::vector<IrValue>> loads(function.blocks.size());
        forEachUse(users, [&](IrValue value, IrBlockId block) {
            if (const std::optional<IrBlockId> place = placeOfLoad(value, block)) loads[*place].push_back(value);
        });
        for (const Point& point : points) {
            const IrInst& kind = function[point.inst];
            const bool resumes = kind.op == Suspend || variant == IrVariant::Careful;
            if (resumes) function.addEdge(0, point.next);
            if (resumes || isCut(kind)) loads[point.next] = liveness->liveIn(point.next);
        }

        IrVariables variables(function);
        std::vector<IrVariable> variableOf(function.values.size(), irNone);
        for (IrBlockId block = 0; block < loads.size(); ++block) {
            if (loads[block].empty()) continue;
            const std::vector<IrValue> body = std::exchange(function.blocks[block].insts, {});
            std::unordered_map<IrValue, IrValue> restored;
            for (const IrValue value : loads[block]) {
                if (variableOf[value] == irNone) {
                    variableOf[value] = variables.add(function[value].type);
                    variables.write(function[value].block, variableOf[value], value);
                }
                variables.write(block, variableOf[value], restore(block, value, restored));
            }
            std::vector<IrValue>& insts = function.blocks[block].insts;
            insts.insert(insts.end(), body.begin(), body.end());
        }

        forEachUse(users, [&](IrValue& value, IrBlockId block) {
            if (variableOf[value] != irNone) value = variables.read(block, variableOf[value]);
        });
        variables.finish();
    }

    /// Moves each load from the frame down to its first use, so that it holds no register before then.
    void delayLoads(std::vector<IrValue>& insts) const {
        std::vector<IrValue> result;
        std::vector<IrValue> delayed;
        for (const IrValue value : insts) {
            const IrInst& inst = function[value];
            if (inst.op == LoadSlot || inst.op == LoadSlotLanes) {
                delayed.push_back(value);
                continue;
            }
            const bool flushes = inst.op == StoreSlot || inst.op == StoreSlotLanes || value == insts.back();
            std::erase_if(delayed, [&](IrValue load) {
                const bool isDue = flushes || std::ranges::find(inst.args, load) != inst.args.end();
                if (isDue) result.push_back(load);
                return isDue;
            });
            result.push_back(value);
        }
        insts = std::move(result);
    }

    IrFunction& function;
    IrVariant variant;
    std::vector<Point> points;
    std::optional<IrLiveness> liveness;
    std::vector<bool> recomputable;
    std::vector<bool> crossesCut;
    std::vector<IrValue> loopEntries;
    std::unordered_set<u64> unsavedIn; // each value that crosses a cut, with each block that it may reach unsaved
    std::vector<IrValue> webs;         // union-find over values that share a slot
    std::vector<u32> slots;            // by web
};

} // namespace

void lowerSuspends(IrFunction& function, IrVariant variant) { SuspendLowering(function, variant).run(); }

} // namespace wavelift
