// Moves whose registers are indexed by M0. Registers are values here, so each one in reach costs a select.
#include "Translation/Rules.hpp"

namespace wavelift {
namespace {

using enum RdnaOpcode;
using Context = TranslationContext;

/// Compilers index no longer array, so the registers beyond it are seldom looked at.
constexpr u32 longestArray = 32;

/// One past the last register that indexing from this operand may reach.
u32 endOfReach(const Context& context, const RdnaOperand& base) {
    if (base.isVector()) return context.program.vgprCount;
    if (base.isScalar() && base.index < ScalarIndex::ttmp0) return ScalarIndex::ttmp0;
    if (base.isScalar() && base.index < ScalarIndex::m0) return ScalarIndex::m0;
    return base.index + base.dwords;
}

/// An operand, moved along by a run-time offset.
class Indexed {
public:
    Indexed(Context& context, const RdnaOperand& base, IrU32 offset) : context(context), base(base), offset(offset) {
        const u32 end = endOfReach(context, base);
        count = base.index + base.dwords <= end ? end - base.index - base.dwords + 1 : 0;
    }

    IrBool inReach() const { return offset < count; }

    /// Out of reach, the first register of its kind stands in.
    IrU32 fetch(unsigned dword) const {
        IrBuilder& builder = context.builder;
        const IrVar<u32> value = builder.variable<u32>();
        builder.write(value, base.isVector() ? context.registers.vector(dword) : context.registers.scalar(dword));
        forEachCandidate([&](const RdnaOperand& candidate, IrBool chosen) {
            const IrU32 held = context.fetch(candidate, dword);
            builder.write(value, select(chosen, held, builder.read(value)));
        });
        return builder.read(value);
    }

    /// Out of reach, nothing is written.
    void write(unsigned dword, IrU32 value) const {
        GuestRegisters& registers = context.registers;
        if (base.isVector()) context.writeMask(); // made here, so that it is at hand in every block
        forEachCandidate([&](const RdnaOperand& candidate, IrBool chosen) {
            const IrU32 before = context.fetch(candidate, dword);
            if (!candidate.isVector()) return context.put(candidate, dword, select(chosen, value, before));
            context.write(candidate, value);
            registers.setVector(candidate.index, select(chosen, registers.vector(candidate.index), before));
        });
    }

private:
    void forEachCandidate(const std::function<void(const RdnaOperand&, IrBool)>& visit) const {
        const std::optional<u32> known = context.known(offset);
        const auto visitBetween = [&](u32 first, u32 end) {
            for (u32 distance = first; distance < end; distance += base.dwords) {
                if (known.value_or(distance) != distance) continue;
                RdnaOperand candidate = base;
                candidate.index += distance;
                visit(candidate, offset == distance);
            }
        };
        const u32 near = known ? count : std::min(count, longestArray);
        visitBetween(0, near);
        if (near < count) context.builder.when(offset >= near, [&] { visitBetween(near, count); }, true);
    }

    Context& context;
    RdnaOperand base;
    IrU32 offset;
    u32 count = 0;
};

/// Where an operand's offset is in M0.
struct OffsetField {
    unsigned first;
    unsigned count;
};

constexpr OffsetField wholeM0{0, 32};
constexpr OffsetField sourceField{0, 10};
constexpr OffsetField destinationField{16, 10};

Indexed indexed(Context& context, const RdnaOperand& base, OffsetField where) {
    const IrU32 offset = field(context.registers.scalar(ScalarIndex::m0), where.first, where.count);
    return {context, base, base.dwords == 2 ? offset & ~1U : offset}; // a pair stays aligned
}

Rule move(std::optional<OffsetField> from, std::optional<OffsetField> to) {
    return [=](Context& context) {
        const RdnaOperand& source = context.inst().src[0];
        const RdnaOperand& destination = context.inst().dst[0];
        std::vector<IrU32> values(destination.dwords);
        if (destination.isVector()) {
            if (from) context.replaceSource(indexed(context, source, *from).fetch(0));
            values[0] = context.source<IrU32>(0);
            if (!to) return context.write(destination, values[0]);
        } else {
            for (unsigned dword = 0; dword < values.size(); ++dword)
                values[dword] = from ? indexed(context, source, *from).fetch(dword) : context.fetch(source, dword);
        }
        const std::optional<Indexed> target = to ? std::optional(indexed(context, destination, *to)) : std::nullopt;
        for (unsigned dword = 0; dword < values.size(); ++dword) {
            if (target)
                target->write(dword, values[dword]);
            else
                context.put(destination, dword, values[dword]);
        }
    };
}

void swapRelative(Context& context) {
    const Indexed first = indexed(context, context.inst().src[0], sourceField);
    const Indexed second = indexed(context, context.inst().dst[0], destinationField);
    context.narrowWriteMask(first.inReach());
    context.narrowWriteMask(second.inReach());
    const IrU32 firstValue = first.fetch(0);
    const IrU32 secondValue = second.fetch(0);
    second.write(0, firstValue);
    first.write(0, secondValue);
}

} // namespace

void addRelativeMoveRules(Rules& rules) {
    rules.custom({S_MOVRELS_B32, S_MOVRELS_B64, V_MOVRELS_B32}, move(wholeM0, std::nullopt));
    rules.custom({S_MOVRELD_B32, S_MOVRELD_B64, V_MOVRELD_B32}, move(std::nullopt, wholeM0));
    rules.custom({V_MOVRELSD_B32}, move(wholeM0, wholeM0));
    rules.custom({S_MOVRELSD_2_B32, V_MOVRELSD_2_B32}, move(sourceField, destinationField));
    rules.add({V_SWAPREL_B32}, swapRelative);
}

} // namespace wavelift
