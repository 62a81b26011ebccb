// Waves touch memory in short bursts between long stretches of other work, which host prefetchers follow poorly. But
// workgroups run in order, so what an access will touch a few workgroups later can be computed.
#include "Ir/Analysis/ControlFlow.hpp"
#include "Ir/IrRewriter.hpp"
#include "Ir/Passes/Passes.hpp"

#include <algorithm>

namespace wavelift {
namespace {

using enum IrOpcode;

class Prefetcher {
public:
    explicit Prefetcher(IrFunction& function)
        : function(function), rewriter(function), loops(function, IrDominators(function)) {}

    void run() {
        rewriter.run([this](IrValue value) {
            IrInst& inst = function[value];
            if ((inst.op == LoadShaped || inst.op == StoreShaped) && !inst.access().isLocal() &&
                function[inst.args[2]].varying)
                if (const auto distance = distanceFor(inst)) inst.args[5] = *distance;
            return value;
        });
    }

private:
    /// How much a value grows from one workgroup to the next: `number`, times `factor` if there is one.
    struct Slope {
        i64 number = 0;
        IrValue factor = irNone; // a uniform i32
    };

    std::optional<IrValue> distanceFor(const IrInst& inst) {
        constexpr i64 bytesAhead = 4096;
        constexpr i64 smallSlope = 256; // below this, a loop's iterations are likely to reach the same lines first
        steps = 0;
        const std::optional<Slope> slope = slopeOf(inst.args[0]);
        if (!slope || slope->number == 0) return std::nullopt;
        if (slope->factor != irNone) {
            const IrValue factor = rewriter.emit(SExt, IrType::I64, {slope->factor});
            return rewriter.emit(Mul, IrType::I64, {factor, function.constant(IrType::I64, 2 * slope->number)});
        }
        if (loops.innermost(inst.block) != irNone && std::abs(slope->number) < smallSlope) return std::nullopt;
        const i64 groups = std::clamp<i64>(bytesAhead / std::abs(slope->number), 2, 4);
        return function.constant(IrType::I64, groups * slope->number);
    }

    std::optional<Slope> slopeOf(IrValue value) {
        constexpr unsigned maxSteps = 64;
        constexpr i64 largest = i64{1} << 24;
        const IrInst& inst = function[value];
        if (inst.op == Param && static_cast<IrParam>(inst.immediate) == IrParam::GroupIdX) return Slope{1};
        if (inst.args.empty() || inst.op == Extract) return Slope{};
        if (++steps > maxSteps) return std::nullopt;
        // This is only a hint, so clamps, merges and widenings are taken to follow their first argument.
        std::optional<Slope> a = slopeOf(inst.args[inst.op == ReadLane || inst.op == Select ? 1 : 0]);
        if (!a || inst.op == Phi || inst.op == Select || inst.op == ReadLane || inst.args.size() != 2) return a;
        std::optional<Slope> b = slopeOf(inst.args[1]);
        if (!b || (a->number == 0 && b->number == 0)) return b;
        if (a->number != 0 && b->number != 0) return std::nullopt;

        const IrValue other = inst.args[a->number != 0 ? 1 : 0];
        Slope slope = a->number != 0 ? *a : *b;
        const std::optional<u64> number = function.constantBits(other);
        if (inst.op == Shl && number && *number < 24) {
            slope.number <<= *number;
        } else if (inst.op == Mul && number && *number < largest) {
            slope.number *= static_cast<i64>(*number);
        } else if (inst.op == Mul && slope.factor == irNone && function[other].op == ConstantWord) {
            slope.factor = rewriter.emit(ConstantWord, IrType::I32, {}, function[other].immediate);
        } else if (inst.op != Add && inst.op != Or && inst.op != And && (inst.op < UMin || inst.op > SMax)) {
            return std::nullopt;
        }
        return slope.number < largest ? std::optional(slope) : std::nullopt;
    }

    IrFunction& function;
    IrRewriter rewriter;
    IrLoops loops;
    unsigned steps = 0;
};

} // namespace

void prefetchNextGroups(IrFunction& function) { Prefetcher(function).run(); }

} // namespace wavelift
