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
        rewriter.run([this](IrValue value) {
            const IrInst& inst = function[value];
            if (inst.op == Load || inst.op == Store) shape(value);
            if (inst.op != Extract || !zeroedOutside.contains(inst.args[0])) return value;
            const IrValue loaded = rewriter.emit(Extract, inst.type, inst.args, inst.immediate);
            return rewriter.emit(Select, inst.type, {zeroedOutside[inst.args[0]], loaded, word(0)});
        });
    }

private:
    static constexpr unsigned maxDepth = 10;
    static constexpr u64 maxGlobalSpan = 1 << 24;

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
        if (!inst.varying) return Linear{value, IrLanes(function.laneCount, 0), yes};
        if (depth > maxDepth || ++steps > 200) return giveUp(IrScatterCause::Irregular);
        switch (inst.op) {
        case LaneConst: {
            Linear linear{function.constant(inst.type, 0), IrLanes(function.laneCount), yes};
            for (unsigned lane = 0; lane < function.laneCount; ++lane)
                linear.offsets[lane] = function.laneBits(value, lane);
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
            if (span > maxGlobalSpan) return giveUp(IrScatterCause::TooWide);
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
        const IrValue base = rewriter.emit(ReadLane, inst.type, {word(0), value});
        const IrValue expected = binary(Add, base, function.laneConstant(inst.type, model->offsets));
        const IrValue differs = binary(Xor, compare(Eq, value, expected), yes);
        return Linear{base, model->offsets, binary(Xor, rewriter.emit(AnyLane, IrType::Bool, {differs}), yes), true};
    }

    void shape(IrValue value) {
        IrInst& inst = function[value];
        IrAccess access = inst.access();
        const IrValue address = inst.args[0];
        cause = IrScatterCause::None;
        steps = 0;
        std::optional<Linear> linear = linearise(address, 0);
        const u64 span = linear ? normalise(*linear) : 0;
        const u64 maxSpan = access.space == IrSpace::Global ? maxGlobalSpan : host.localMargin / 2;
        const bool isInRange = access.space == IrSpace::Local && linear && !linear->guessed &&
                               ranges.of(address).max + access.bytes <= function.localBytes;
        if (linear && span > maxSpan && !isInRange) linear = giveUp(IrScatterCause::TooWide);
        // A shape without distances would make a uniform value, which the other addresses need not give.
        if (linear && span == 0 && function[address].varying) linear = giveUp(IrScatterCause::Irregular);
        if (!linear) {
            access.cause = cause;
            inst.immediate = access.encode();
            return;
        }

        if (access.space == IrSpace::Local) {
            if (!isInRange) confineToLocal(value, *linear, span);
            if (inst.op == Load) inst.args[1] = yes;
        }
        access.guessed = linear->guessed;
        inst.op = inst.op == Load ? LoadShaped : StoreShaped;
        inst.immediate = access.encode();
        inst.args[0] = linear->base;
        inst.args.insert(inst.args.begin() + 2,
                         {function.laneConstant(IrType::I32, linear->offsets), linear->holds, address});
    }

    // Without a branch: a base that is far out moves into a margin, where loads read zeros.
    void confineToLocal(IrValue value, Linear& linear, u64 span) {
        IrInst& inst = function[value];
        const IrValue address = inst.args[0];
        const u32 bytes = inst.access().bytes;
        const IrValue end = word(function.localBytes);
        const IrValue inRange = compare(ULt, address, word(std::max<i64>(i64{function.localBytes} - bytes + 1, 0)));
        if (span == 0)
            linear.base = rewriter.emit(Select, IrType::I32, {inRange, linear.base, end});
        else
            linear.base = binary(SMin, binary(SMax, linear.base, word(-(span + bytes))), end);

        const bool mayStraddle =
            !std::has_single_bit(bytes) || ((ranges.of(address).bits | function.localBytes) & (bytes - 1)) != 0;
        if (inst.op == Store)
            inst.args[1] = binary(And, inst.args[1], inRange);
        else if (span != 0 && mayStraddle)
            zeroedOutside[value] = inRange;
    }

    IrFunction& function;
    const IrHost& host;
    IrRewriter rewriter;
    IrRanges ranges;
    IrValue yes;
    std::unordered_map<IrValue, IrValue> zeroedOutside; // loads, with the lanes that keep their data
    IrScatterCause cause = IrScatterCause::None;
    unsigned steps = 0;
};

} // namespace

void shapeAccesses(IrFunction& function, const IrHost& host) { AccessShaper(function, host).run(); }

} // namespace wavelift
