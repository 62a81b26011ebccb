// A wave is wider than a host vector. Splitting it here, rather than in the backend, lets each part have its own shape:
// a row number that varies across the wave is often uniform in each part.
#include "Ir/Passes/Passes.hpp"

#include <algorithm>
#include <unordered_map>

namespace wavelift {
namespace {

using enum IrOpcode;

class LaneSplitter {
public:
    LaneSplitter(const IrFunction& source, const IrHost& host)
        : source(source), host(host), result(source.emptyCopy()), width(std::min(source.laneCount, host.vectorLanes)),
          partCount(source.laneCount / width), parts(source.values.size() * partCount, irNone),
          isNeededLater(source.values.size(), false) {
        result.laneCount = width;
    }

    IrFunction run() {
        splitConstants();
        source.forEachValue([&](IrValue user) {
            for (const IrValue argument : source[user].args)
                if (source[user].op == Phi || source[argument].block != source[user].block)
                    isNeededLater[argument] = true;
        });
        for (const IrBlock& old : source.blocks)
            result.blocks.push_back({.predecessors = old.predecessors, .successors = old.successors});
        for (block = 0; block < source.blocks.size(); ++block) splitBlock();
        for (const IrBlock& old : source.blocks)
            for (const IrValue phi : old.phis)
                for (unsigned part = 0; part < copiesOf(phi); ++part)
                    result[at(phi, part)].args = argumentsOf(phi, part);
        result.inferVarying();
        return std::move(result);
    }

private:
    IrValue& at(IrValue value, unsigned part) { return parts[value * partCount + part]; }
    void setAll(IrValue value, IrValue same) { std::fill_n(&at(value, 0), partCount, same); }
    unsigned copiesOf(IrValue value) const { return source[value].varying ? partCount : 1; }

    std::vector<IrValue> argumentsOf(IrValue value, unsigned part) {
        std::vector<IrValue> args = source[value].args;
        for (IrValue& argument : args) argument = at(argument, part);
        return args;
    }

    IrValue emit(IrValue like, IrOpcode op, IrType type, std::vector<IrValue> args, u64 immediate = 0) {
        const IrInst& old = source[like];
        return result.append(
            block,
            {.op = op, .type = type, .rule = old.rule, .pc = old.pc, .immediate = immediate, .args = std::move(args)});
    }

    void splitConstants() {
        for (IrValue value = 0; value < source.values.size(); ++value) {
            if (source[value].op == Const) setAll(value, result.copyConstant(source, value));
            if (source[value].op != LaneConst) continue;
            for (unsigned part = 0; part < partCount; ++part) {
                IrLanes lanes(width);
                for (unsigned lane = 0; lane < width; ++lane) lanes[lane] = source.laneBits(value, part * width + lane);
                at(value, part) = result.laneConstant(source[value].type, std::move(lanes));
            }
        }
    }

    void splitBlock() {
        for (const IrValue phi : source.blocks[block].phis) {
            setAll(phi, emit(phi, Phi, source[phi].type, {}));
            for (unsigned part = 1; part < copiesOf(phi); ++part) at(phi, part) = emit(phi, Phi, source[phi].type, {});
        }
        const std::span insts(source.blocks[block].insts);
        lastUses.clear();
        for (size_t index = 0; index < insts.size(); ++index)
            for (const IrValue argument : source[insts[index]].args) lastUses[argument] = index;

        size_t start = 0;
        for (size_t index = 0; index < insts.size(); ++index) {
            if (keepsLanesApart(source[insts[index]])) continue;
            splitRun(insts.subspan(start, index - start), start);
            splitAcrossLanes(insts[index]);
            start = index + 1;
        }
    }

    /// Whether one part may run ahead of the others through this instruction. Global loads may not: the first to
    /// fault must be the one reported.
    static bool keepsLanesApart(const IrInst& inst) {
        if (inst.op == Load) return inst.access().space == IrSpace::Local;
        return isPure(inst.op) && inst.op != Ballot && inst.op != AnyLane && inst.op != ReadLane && inst.op != Shuffle;
    }

    /// The most vector registers that one part of the run needs at once.
    unsigned pressureOf(std::span<const IrValue> run, size_t start) {
        std::unordered_map<IrValue, size_t> firstSeen;
        std::vector<int> changes(run.size() + 1, 0);
        const auto touch = [&](IrValue value, size_t index) {
            const IrInst& inst = source[value];
            if (!inst.varying || inst.type == IrType::Bool || inst.type == IrType::Tuple || inst.op == BitCast ||
                !firstSeen.try_emplace(value, index).second)
                return;
            const int registers = bitWidth(inst.type) / 32;
            changes[index] += registers;
            changes[std::min(lifeEnd(value) - start, run.size())] -= registers;
        };
        // A bit cast shares its argument's register.
        for (size_t index = run.size(); index-- > 0;)
            if (const IrInst& inst = source[run[index]]; inst.op == BitCast)
                lastUses[inst.args[0]] = std::max(lastUses[inst.args[0]], lifeEnd(run[index]));
        for (size_t index = 0; index < run.size(); ++index) {
            for (const IrValue argument : source[run[index]].args) touch(argument, index);
            touch(run[index], index);
        }
        int live = 0;
        int most = 0;
        for (const int change : changes) most = std::max(most, live += change);
        return most;
    }

    size_t lifeEnd(IrValue value) {
        const size_t blockEnd = source.blocks[block].insts.size();
        const auto use = lastUses.find(value);
        return use == lastUses.end() || (isNeededLater[value] && source[value].block == block) ? blockEnd : use->second;
    }

    /// How many parts must run together to keep the host busy, from the run's length and its longest chain.
    unsigned partsToHideLatency(std::span<const IrValue> run) const {
        constexpr unsigned opsPerCycle = 3;
        std::unordered_map<IrValue, unsigned> readyAt;
        unsigned ops = 1;
        unsigned longest = 0;
        for (const IrValue value : run) {
            const IrInst& inst = source[value];
            const bool isFree = !inst.varying || inst.op == BitCast || inst.op == Extract || inst.op == FNeg;
            unsigned start = 0;
            for (const IrValue argument : inst.args) start = std::max(start, readyAt[argument]);
            const unsigned latency = isFree                               ? 0
                                     : inst.op == FDiv || inst.op == Sqrt ? 12
                                     : hasFloatRule(inst.op)              ? 4
                                                                          : 1;
            longest = std::max(longest, readyAt[value] = start + latency);
            ops += isFree ? 0 : 1;
        }
        return divideRoundingUp(u64{longest} * opsPerCycle, ops);
    }

    // Parts run together while they fit in the registers, or while latency would cost more than spills do.
    void splitRun(std::span<const IrValue> run, size_t start) {
        constexpr size_t shortRun = 24;
        unsigned together = partCount;
        if (run.size() > shortRun) {
            const unsigned pressure = pressureOf(run, start);
            const unsigned needed = std::max(partsToHideLatency(run), 1U);
            while (together / 2 >= needed && pressure * together > host.vectorRegisters) together /= 2;
        }
        for (unsigned first = 0; first < partCount; first += together)
            for (const IrValue value : run)
                for (unsigned part = first; part < first + together; ++part) splitInPart(value, part);
    }

    void splitInPart(IrValue value, unsigned part) {
        const IrInst& inst = source[value];
        // Reading local memory again is cheaper than keeping what an earlier part read.
        const bool isRepeated = inst.varying || inst.op == Load || inst.op == Extract || inst.op == BitCast;
        if (part > 0 && !isRepeated) return;
        std::vector<IrValue> args = argumentsOf(value, part);
        if (inst.op == Unballot)
            args[0] =
                emit(value, LShr, source[inst.args[0]].type, {args[0], result.constant(IrType::I32, part * width)});
        const IrValue copy = emit(value, inst.op, inst.type, std::move(args), inst.immediate);
        if (part == 0) setAll(value, copy);
        at(value, part) = copy;
    }

    void splitAcrossLanes(IrValue value) {
        const IrInst& inst = source[value];
        const auto withAllParts = [&](std::vector<IrValue> args) {
            for (unsigned part = 0; part < partCount; ++part) args.push_back(at(inst.args.back(), part));
            return emit(value, inst.op, inst.type, std::move(args));
        };
        switch (inst.op) {
        case Ballot: return setAll(value, splitBallot(value));
        case AnyLane: return setAll(value, withAllParts({}));
        case ReadLane: return setAll(value, withAllParts({at(inst.args[0], 0)}));
        case Shuffle:
            for (unsigned part = 0; part < partCount; ++part) at(value, part) = withAllParts({at(inst.args[0], part)});
            return;
        case Load:
        case Store:
        case Atomic: return splitAccess(value);
        case LoadStateLanes:
        case StoreStateLanes:
        case PutArgumentLanes:
        case GetResultLanes:
            for (unsigned part = 0; part < partCount; ++part)
                at(value, part) =
                    emit(value, inst.op, inst.type, argumentsOf(value, part), inst.immediate + u64{4} * part * width);
            return;
        default: return setAll(value, emit(value, inst.op, inst.type, argumentsOf(value, 0), inst.immediate));
        }
    }

    IrValue splitBallot(IrValue value) {
        const IrType type = source[value].type;
        IrValue bits = result.constant(type, 0);
        for (unsigned part = 0; part < partCount; ++part) {
            const IrValue ballot = emit(value, Ballot, type, argumentsOf(value, part));
            const IrValue shifted = emit(value, Shl, type, {ballot, result.constant(IrType::I32, part * width)});
            bits = emit(value, Or, type, {bits, shifted});
        }
        return bits;
    }

    void splitAccess(IrValue value) {
        const IrInst& inst = source[value];
        const bool differs =
            inst.op == Atomic || std::ranges::any_of(inst.args, [&](IrValue a) { return source[a].varying; });
        for (unsigned part = 0; part < (differs ? partCount : 1); ++part) {
            IrAccess access = inst.access();
            access.firstLane = part * width;
            at(value, part) = emit(value, inst.op, inst.type, argumentsOf(value, part), access.encode());
        }
        // The first part has the data of a uniform load; the others are there to fault.
        if (!inst.varying) setAll(value, at(value, 0));
    }

    const IrFunction& source;
    const IrHost& host;
    IrFunction result;
    unsigned width;
    unsigned partCount;
    std::vector<IrValue> parts;
    std::vector<bool> isNeededLater; // than in its own block
    IrBlockId block = 0;
    std::unordered_map<IrValue, size_t> lastUses; // in this block
};

} // namespace

void splitLanes(IrFunction& function, const IrHost& host) { function = LaneSplitter(function, host).run(); }

} // namespace wavelift
