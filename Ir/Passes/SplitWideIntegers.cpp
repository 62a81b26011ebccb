// Guests work on 64-bit integers mostly by halves. On the host, each change between halves and whole values is a
// shuffle across the vector, so whole values are kept only where something needs them so: addresses, doubles, and
// shifts by a run-time amount.
#include "Ir/IrRewriter.hpp"
#include "Ir/Passes/Passes.hpp"

namespace wavelift {
namespace {

using enum IrOpcode;

class WideSplitter {
public:
    explicit WideSplitter(IrFunction& function)
        : function(function), rewriter(function), staysWhole(function.values.size(), false) {}

    void run() {
        findWholeValues();
        std::vector<std::pair<IrValue, Halves>> phis;
        rewriter.run([this](IrValue value) { return visit(value); },
                     [&] {
                         for (const IrValue phi : std::vector(function.blocks[rewriter.block].phis)) {
                             if (!isSplit(phi)) continue;
                             const Halves halves{word(Phi, {}), word(Phi, {})};
                             phis.emplace_back(phi, halves);
                             rewriter.replacements.set(phi, join(halves));
                         }
                     });
        IrInserter inserter(function);
        for (const auto& [phi, halves] : phis) {
            const std::vector<IrBlockId>& predecessors = function.blocks[function[phi].block].predecessors;
            for (size_t index = 0; index < predecessors.size(); ++index) {
                const IrValue end = function.blocks[predecessors[index]].insts.back();
                function[halves.low].args.push_back(inserter.after(end, Low, IrType::I32, {function[phi].args[index]}));
                function[halves.high].args.push_back(
                    inserter.after(end, High, IrType::I32, {function[phi].args[index]}));
            }
        }
        inserter.commit();
    }

private:
    struct Halves {
        IrValue low;
        IrValue high;
    };

    bool canSplit(const IrInst& inst) const {
        if (!inst.varying || inst.args.empty()) return false;
        switch (inst.op) {
        case Shl:
        case LShr:
        case AShr: return function.constantBits(inst.args[1]).has_value();
        case Mul:
        case Phi:
        case Add:
        case Sub:
        case And:
        case Or:
        case Xor:
        case Select:
        case Eq:
        case ULt:
        case SLt:
        case Low:
        case High: return true;
        default: return false;
        }
    }

    void findWholeValues() {
        std::vector<IrValue> work;
        function.forEachValue([&](IrValue value) {
            if (!canSplit(function[value])) work.push_back(value);
        });
        while (!work.empty()) {
            const IrInst& user = function[work.back()];
            work.pop_back();
            for (const IrValue argument : user.args) {
                if (function[argument].type != IrType::I64 || staysWhole[argument]) continue;
                staysWhole[argument] = true;
                work.push_back(argument);
            }
        }
    }

    bool isSplit(IrValue value) const {
        const IrInst& inst = function[value];
        return inst.type == IrType::I64 && canSplit(inst) && !staysWhole[value];
    }

    IrValue number(u64 bits) { return function.constant(IrType::I32, bits); }
    IrValue word(IrOpcode op, std::vector<IrValue> args) { return rewriter.emit(op, IrType::I32, std::move(args)); }
    IrValue test(IrOpcode op, IrValue a, IrValue b) { return rewriter.emit(op, IrType::Bool, {a, b}); }
    IrValue join(const Halves& halves) { return rewriter.emit(Pack, IrType::I64, {halves.low, halves.high}); }
    /// Simplifying cancels these against `join`.
    Halves halvesOf(IrValue value) { return {word(Low, {value}), word(High, {value})}; }

    bool comesInHalves(IrValue value) const {
        const IrInst& inst = function[value];
        return !inst.varying || inst.op == Pack || inst.op == ZExt || inst.op == SExt;
    }

    IrValue visit(IrValue value) {
        const IrInst& inst = function[value];
        if (isSplit(value)) return join(split(inst));
        const bool compares = (inst.op == Eq || inst.op == ULt || inst.op == SLt) && inst.varying &&
                              function[inst.args[0]].type == IrType::I64;
        if (!compares || !comesInHalves(inst.args[0]) || !comesInHalves(inst.args[1])) return value;
        const Halves a = halvesOf(inst.args[0]);
        const Halves b = halvesOf(inst.args[1]);
        const IrValue highsTie = test(Eq, a.high, b.high);
        const IrValue byLows = test(And, highsTie, test(inst.op == Eq ? Eq : ULt, a.low, b.low));
        return inst.op == Eq ? byLows : test(Or, byLows, test(inst.op, a.high, b.high));
    }

    Halves split(const IrInst& inst) {
        const Halves a = halvesOf(inst.args[inst.op == Select ? 1 : 0]);
        if (inst.op == Shl || inst.op == LShr || inst.op == AShr)
            return shift(inst.op, a, *function.constantBits(inst.args[1]) % 64);
        const Halves b = halvesOf(inst.args.back());
        if (inst.op == Select)
            return {word(Select, {inst.args[0], a.low, b.low}), word(Select, {inst.args[0], a.high, b.high})};
        if (inst.op == Mul) return multiply(inst, a, b);

        const Halves plain{word(inst.op, {a.low, b.low}), word(inst.op, {a.high, b.high})};
        if (inst.op != Add && inst.op != Sub) return plain;
        const IrValue carries = inst.op == Add ? test(ULt, plain.low, b.low) : test(ULt, a.low, b.low);
        return {plain.low, word(Select, {carries, word(inst.op, {plain.high, number(1)}), plain.high})};
    }

    Halves multiply(const IrInst& inst, const Halves& a, const Halves& b) {
        const IrValue low = word(Mul, {a.low, b.low});
        const auto isSigned32 = [&](IrValue value) {
            const std::optional<u64> bits = function.constantBits(value);
            return bits ? signExtend(*bits, 32) == static_cast<i64>(*bits) : function[value].op == SExt;
        };
        if (isSigned32(inst.args[0]) && isSigned32(inst.args[1])) return {low, word(SMulHigh, {a.low, b.low})};
        const IrValue unsignedHigh = word(UMulHigh, {a.low, b.low});
        const IrValue first = word(Add, {unsignedHigh, word(Mul, {a.low, b.high})});
        return {low, word(Add, {first, word(Mul, {a.high, b.low})})};
    }

    Halves shift(IrOpcode op, const Halves& a, u64 amount) {
        if (amount == 0) return a;
        if (op == Shl && amount >= 32) return {number(0), word(Shl, {a.low, number(amount - 32)})};
        if (op == Shl)
            return {word(Shl, {a.low, number(amount)}), word(FunnelShr, {a.high, a.low, number(32 - amount)})};
        if (amount < 32) return {word(FunnelShr, {a.high, a.low, number(amount)}), word(op, {a.high, number(amount)})};
        return {word(op, {a.high, number(amount - 32)}), op == AShr ? word(AShr, {a.high, number(31)}) : number(0)};
    }

    IrFunction& function;
    IrRewriter rewriter;
    std::vector<bool> staysWhole;
};

} // namespace

void splitWideIntegers(IrFunction& function) { WideSplitter(function).run(); }

} // namespace wavelift
