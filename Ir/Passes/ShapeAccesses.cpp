// Finds, for each load and store, a uniform base from which its lanes lie at constant distances. What cannot be proved
// becomes a condition that is tested at run time.
#include "Ir/Analysis/Ranges.hpp"
#include "Ir/IrRewriter.hpp"
#include "Ir/Passes/Passes.hpp"

#include <algorithm>

namespace wavelift {
namespace {

using enum IrOpcode;

/// A value equals `base + offsets[lane]`, wrapping at its width, if `holds` is true.
struct Linear {
    IrValue base;
    IrLanes offsets;
    IrValue holds;
    bool guessed = false;
};

class AccessShaper {
public:
    AccessShaper(IrFunction& function, const IrHost& host)
        : function(function), host(host), rewriter(function), ranges(function),
          yes(function.constant(IrType::Bool, 1)) {
        function.forEachValue([&](IrValue value) { ranges.add(value); });
    }

    void run() {
        std::vector<IrValue> addresses;
        rewriter.run([&](IrValue value) {
            const IrInst& inst = function[value];
            if (inst.op == Load || inst.op == Store) {
                addresses.push_back(inst.args[0]);
                return shape(value);
            }
            return inst.op == Extract && pieces.contains(inst.args[0]) ? assemble(inst) : value;
        });
        // An access has a slow path of its own, so a rare address needs no guard.
        for (const IrValue address : addresses)
            if (function[address].op == SelectRare) function[address].op = Select;
    }

private:
    static constexpr unsigned maxDepth = 10;
    static constexpr unsigned maxSteps = 300;
    static constexpr unsigned minSegmentLanes = 4;

    /// One of the shaped loads that replace a load.
    struct Piece {
        IrValue load;
        IrValue lanes;   // that it gives
        IrValue inRange; // outside these, the result is zero instead
    };

    bool isInSegment(unsigned lane) const { return lane - firstLane < segmentLanes; }
    /// Lanes outside the segment mirror those in it.
    unsigned modelLane(unsigned lane) const { return firstLane + lane % segmentLanes; }

    IrValue segmentMask() {
        IrLanes lanes(function.laneCount);
        for (unsigned lane = 0; lane < lanes.size(); ++lane) lanes[lane] = isInSegment(lane) ? 1 : 0;
        return function.laneConstant(IrType::Bool, std::move(lanes));
    }

    /// The same computation on uniform values, if all that it starts from is the same across the segment.
    std::optional<IrValue> uniformInSegment(IrValue value, unsigned depth) {
        const IrInst& inst = function[value];
        if (!inst.varying) return value;
        if (inst.op == LaneConst) {
            const u64 bits = function.laneBits(value, firstLane);
            for (unsigned lane = 1; lane < segmentLanes; ++lane)
                if (function.laneBits(value, modelLane(lane)) != bits) return std::nullopt;
            return function.constant(inst.type, bits);
        }
        if (info(inst.op).effect != IrEffect::Pure || inst.op == Unballot || inst.op == Shuffle || depth > maxDepth ||
            ++steps > maxSteps)
            return std::nullopt;
        std::vector<IrValue> args;
        for (const IrValue argument : inst.args) {
            const std::optional<IrValue> uniform = uniformInSegment(argument, depth + 1);
            if (!uniform) return std::nullopt;
            args.push_back(*uniform);
        }
        return rewriter.emit(inst.op, inst.type, std::move(args), inst.immediate);
    }

    IrValue word(u64 bits) { return function.constant(IrType::I32, bits); }
    IrValue binary(IrOpcode op, IrValue a, IrValue b) { return rewriter.emit(op, function[a].type, {a, b}); }
    IrValue compare(IrOpcode op, IrValue a, IrValue b) { return rewriter.emit(op, IrType::Bool, {a, b}); }

    std::nullopt_t giveUp(IrScatterCause why) {
        cause = why;
        return std::nullopt;
    }

    /// Moves the smallest offset into the base, and returns the largest that is left.
    u64 normalise(Linear& linear) {
        const IrType type = function[linear.base].type;
        const auto distance = [&](u64 offset) { return signExtend(offset - linear.offsets[0], bitWidth(type)); };
        const u64 smallest = std::ranges::min(linear.offsets, {}, distance);
        for (u64& offset : linear.offsets) offset = (offset - smallest) & lowBits(bitWidth(type));
        linear.base = binary(Add, linear.base, function.constant(type, smallest));
        return std::ranges::max(linear.offsets);
    }

    std::optional<Linear> linearise(IrValue value, unsigned depth) {
        const IrInst& inst = function[value];
        if (!inst.varying || segmentLanes < function.laneCount)
            if (const auto uniform = uniformInSegment(value, depth))
                return Linear{*uniform, IrLanes(function.laneCount, 0), yes};
        if (depth > maxDepth || ++steps > maxSteps) return giveUp(IrScatterCause::Irregular);
        switch (inst.op) {
        case LaneConst: {
            Linear linear{function.constant(inst.type, 0), IrLanes(function.laneCount), yes};
            for (unsigned lane = 0; lane < function.laneCount; ++lane)
                linear.offsets[lane] = function.laneBits(value, modelLane(lane));
            return linear;
        }
        case Or:
            if ((ranges.of(inst.args[0]).bits & ranges.of(inst.args[1]).bits) != 0)
                return giveUp(IrScatterCause::Irregular);
            [[fallthrough]];
        case Add:
        case Sub: return sum(inst, depth);
        case Mul:
        case Shl: return scale(inst, depth);
        case ZExt:
        case SExt:
        case Low: return resize(inst, depth);
        case UMin:
        case UMax:
        case SMin:
        case SMax:
        case And:
        case Select:
        case Phi: return guess(value, depth);
        case Extract:
        case Atomic: return giveUp(IrScatterCause::LoadedIndex);
        default: return giveUp(IrScatterCause::Irregular);
        }
    }

    std::optional<Linear> sum(const IrInst& inst, unsigned depth) {
        auto a = linearise(inst.args[0], depth + 1);
        const auto b = a ? linearise(inst.args[1], depth + 1) : std::nullopt;
        if (!b) return std::nullopt;
        for (unsigned lane = 0; lane < function.laneCount; ++lane)
            a->offsets[lane] += inst.op == Sub ? -b->offsets[lane] : b->offsets[lane];
        a->base = binary(inst.op == Sub ? Sub : Add, a->base, b->base);
        a->holds = binary(And, a->holds, b->holds);
        a->guessed |= b->guessed;
        return a;
    }

    std::optional<Linear> scale(const IrInst& inst, unsigned depth) {
        const std::optional<u64> number = function.constantBits(inst.args[1]);
        if (!number) return giveUp(IrScatterCause::RunTimeStride);
        auto a = linearise(inst.args[0], depth + 1);
        if (!a) return std::nullopt;
        for (u64& offset : a->offsets) offset *= inst.op == Mul ? *number : u64{1} << *number % bitWidth(inst.type);
        a->base = binary(inst.op, a->base, inst.args[1]);
        return a;
    }

    std::optional<Linear> resize(const IrInst& inst, unsigned depth) {
        auto a = linearise(inst.args[0], depth + 1);
        if (!a) return std::nullopt;
        if (inst.op != Low) {
            // Lanes keep their distances unless the 32-bit value wraps between them.
            const u64 span = normalise(*a);
            if (span > host.maxPatternSpan) return giveUp(IrScatterCause::TooWide);
            const bool isSigned = inst.op == SExt;
            if (span != 0)
                a->holds = binary(And, a->holds,
                                  compare(isSigned ? SLt : ULt, a->base, word(lowBits(isSigned ? 31 : 32) - span + 1)));
        }
        a->base = rewriter.emit(inst.op, inst.type, {a->base});
        return a;
    }

    // A clamped, wrapped or blended index usually keeps the pattern of the index it was made from.
    std::optional<Linear> guess(IrValue value, unsigned depth) {
        const IrInst& inst = function[value];
        const bool merges = inst.op == Phi || inst.op == Select;
        const IrScatterCause failure = merges ? IrScatterCause::Merged : IrScatterCause::Irregular;
        if (inst.type != IrType::I32) return giveUp(failure);
        if (inst.op == And) {
            // Only a mask that keeps the low bits leaves neighbours together.
            const auto mask = function.constantBits(inst.args[1]);
            if (mask && (~*mask & 0xff & ranges.of(inst.args[0]).bits) != 0) return giveUp(failure);
        }
        std::optional<Linear> model;
        for (size_t index = inst.op == Select ? 1 : 0; index < inst.args.size(); ++index) {
            const bool isBackEdge = inst.op == Phi && function.blocks[inst.block].predecessors[index] >= inst.block;
            if (isBackEdge || !function[inst.args[index]].varying) continue;
            model = linearise(inst.args[index], depth + 1);
            if (model || inst.op != Select) break;
        }
        if (!model) return giveUp(cause == IrScatterCause::None ? failure : cause);

        const u64 first = model->offsets[0];
        for (u64& offset : model->offsets) offset -= first;
        const IrValue base = rewriter.emit(ReadLane, inst.type, {word(firstLane), value});
        const IrValue expected = binary(Add, base, function.laneConstant(inst.type, model->offsets));
        const IrValue differs = binary(And, binary(Xor, compare(Eq, value, expected), yes), segmentMask());
        return Linear{base, model->offsets, binary(Xor, rewriter.emit(AnyLane, IrType::Bool, {differs}), yes), true};
    }

    /// The address in the current segment, with its smallest offset zero, if it has a usable shape there.
    std::optional<Linear> shapeInSegment(const IrInst& inst) {
        steps = 0;
        const IrInst& address = function[inst.args[0]];
        const bool hasRareCase = address.op == SelectRare && address.varying;
        std::optional<Linear> linear = linearise(hasRareCase ? address.args[2] : inst.args[0], 0);
        if (!linear) return std::nullopt;
        if (hasRareCase) {
            const IrValue rareLanes =
                function[address.args[0]].varying ? binary(And, address.args[0], inst.args[1]) : address.args[0];
            linear->holds =
                binary(And, linear->holds, binary(Xor, rewriter.emit(AnyLane, IrType::Bool, {rareLanes}), yes));
        }
        const u64 span = normalise(*linear);
        if (span > (inst.access().isLocal() ? host.localMargin / 2 : host.maxPatternSpan) && !isInLocal(inst, *linear))
            return giveUp(IrScatterCause::TooWide);
        // A shape without distances would make a uniform value, which the other addresses need not give.
        if (span == 0 && segmentLanes == function.laneCount && function[inst.args[0]].varying)
            return giveUp(IrScatterCause::Irregular);
        return linear;
    }

    bool isInLocal(const IrInst& inst, const Linear& linear) {
        return inst.access().space == IrSpace::Local && !linear.guessed &&
               ranges.of(inst.args[0]).max + inst.access().bytes <= function.localBytes;
    }

    // Rows of a narrow workgroup lie apart by a run-time pitch, so a vector may need a base for each of its segments.
    IrValue shape(IrValue value) {
        IrInst& inst = function[value];
        IrAccess access = inst.access();
        for (segmentLanes = function.laneCount; segmentLanes >= minSegmentLanes; segmentLanes /= 2) {
            cause = IrScatterCause::None;
            std::vector<Linear> shapes;
            for (firstLane = 0; firstLane < function.laneCount; firstLane += segmentLanes) {
                std::optional<Linear> linear = shapeInSegment(inst);
                if (!linear) break;
                shapes.push_back(std::move(*linear));
            }
            if (shapes.size() * segmentLanes == function.laneCount) {
                for (firstLane = 0; firstLane < function.laneCount; firstLane += segmentLanes)
                    emitShaped(value, shapes[firstLane / segmentLanes]);
                return irNone;
            }
            if (segmentLanes == function.laneCount) access.cause = cause;
            if (cause == IrScatterCause::LoadedIndex) break;
        }
        inst.immediate = access.encode();
        return value;
    }

    void emitShaped(IrValue original, Linear linear) {
        const IrInst& inst = function[original];
        IrAccess access = inst.access();
        access.guessed = linear.guessed;
        Piece piece{irNone, segmentMask(), yes};
        IrValue active = binary(And, inst.args[1], piece.lanes);
        if (access.space == IrSpace::Local) {
            const u64 misalignment = (ranges.of(inst.args[0]).bits | function.localBytes) & (access.bytes - 1);
            const bool mayStraddle =
                !isInLocal(inst, linear) && (!std::has_single_bit(access.bytes) || misalignment != 0);
            access.padded &= mayStraddle;
            const IrValue inRange = isInLocal(inst, linear) ? yes : confineToLocal(inst.args[0], access, linear);
            active = inst.op == Store ? binary(And, active, inRange) : piece.lanes;
            // Bytes out of range read zeros from the margin by themselves.
            if (inst.varying && mayStraddle && !access.padded) piece.inRange = inRange;
        }
        for (unsigned lane = 0; lane < function.laneCount; ++lane)
            if (!isInSegment(lane)) linear.offsets[lane] = irNone;
        std::vector<IrValue> args{linear.base,  active,       function.laneConstant(IrType::I32, linear.offsets),
                                  linear.holds, inst.args[0], function.constant(IrType::I64, 0)};
        args.insert(args.end(), inst.args.begin() + 2, inst.args.end());
        piece.load =
            rewriter.emit(inst.op == Load ? LoadShaped : StoreShaped, inst.type, std::move(args), access.encode());
        if (inst.op == Load) pieces[original].push_back(piece);
    }

    /// Without a branch, moves a base that is far out into a margin. Returns the lanes that are in range.
    IrValue confineToLocal(IrValue address, const IrAccess& access, Linear& linear) {
        const u32 bytes = access.bytes;
        const IrValue end = word(function.localBytes);
        const IrValue inRange =
            compare(ULt, binary(Add, address, word(access.overhang())), word(access.localLimit(function.localBytes)));
        if (function[address].varying)
            linear.base =
                binary(SMin, binary(SMax, linear.base, word(-(std::ranges::max(linear.offsets) + bytes))), end);
        else
            linear.base = rewriter.emit(Select, IrType::I32, {inRange, linear.base, end});
        return inRange;
    }

    IrValue assemble(const IrInst& extract) {
        IrValue result = word(0);
        for (const Piece& piece : pieces[extract.args[0]]) {
            const IrValue loaded = rewriter.emit(Extract, extract.type, {piece.load}, extract.immediate);
            const IrValue checked = rewriter.emit(Select, extract.type, {piece.inRange, loaded, word(0)});
            result = result == word(0) ? checked : rewriter.emit(Select, extract.type, {piece.lanes, checked, result});
        }
        return result;
    }

    IrFunction& function;
    const IrHost& host;
    IrRewriter rewriter;
    IrRanges ranges;
    IrValue yes;
    std::unordered_map<IrValue, std::vector<Piece>> pieces; // by the load that they replace
    /// The lanes that are being looked at.
    unsigned firstLane = 0;
    unsigned segmentLanes = 0;
    IrScatterCause cause = IrScatterCause::None;
    unsigned steps = 0;
};

} // namespace

void shapeAccesses(IrFunction& function, const IrHost& host) {
    AccessShaper(function, host).run();
    // Following a phi's argument leaves unused sums of values that need not dominate the access.
    removeDeadCode(function);
}

} // namespace wavelift
