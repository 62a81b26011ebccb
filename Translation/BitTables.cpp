// Instructions that look bits up: in a truth table that is part of the instruction, or in a table in registers.
#include "Translation/PackedElements.hpp"
#include "Translation/Rules.hpp"

namespace wavelift {
namespace {

using enum RdnaOpcode;
using Context = TranslationContext;

/// Splits on the first input, which is the top bit of the table's index. Compilers use these instructions for plain
/// AND, OR and XOR, and the passes must see those as such.
IrU32 evaluate(IrBuilder& builder, u32 table, std::span<const IrU32> inputs) {
    if (inputs.empty()) return builder.constant(table != 0 ? ~0U : 0U);
    const unsigned size = 1U << (inputs.size() - 1);
    const u32 all = lowBits(size), ifClear = table & all, ifSet = table >> size;
    const IrU32 first = inputs[0];
    const auto rest = [&](u32 part) { return evaluate(builder, part, inputs.subspan(1)); };
    if (ifClear == ifSet) return rest(ifSet);
    if (ifClear == 0) return ifSet == all ? first : first & rest(ifSet);
    if (ifSet == all) return first | rest(ifClear);
    if (ifClear == (ifSet ^ all)) return first ^ rest(ifClear);
    if (ifSet == 0 || ifClear == all) {
        const IrU32 inverted = ~first;
        return ifSet == 0 ? inverted & rest(ifClear) : inverted | rest(ifSet);
    }
    const IrU32 base = rest(ifClear);
    if ((ifClear & ~ifSet) == 0) return base | (first & rest(ifSet));
    return base ^ (first & rest(ifClear ^ ifSet));
}

IrU32 ofThree(Context& context, IrU32 a, IrU32 b, IrU32 c) {
    return evaluate(context.builder, context.inst().truthTable, std::array{a, b, c});
}

/// The third input is zero, so only the even bits of the table count.
IrU32 ofTwo(Context& context, IrU32 a, IrU32 b) {
    u32 table = 0;
    for (unsigned index = 0; index < 4; ++index) table |= bitField(context.inst().truthTable, 2 * index, 1) << index;
    return evaluate(context.builder, table, std::array{a, b});
}

/// Sixteen 4-bit indices into sixteen entries, of which src[1] has the first.
template <unsigned bits>
void lookUp(Context& context) {
    const RdnaInstruction& inst = context.inst();
    Dwords table = fetchAll(context, inst.src[1]);
    for (const IrU32 dword : fetchAll(context, inst.src[0])) table.push_back(dword);
    table.push_back(context.constant(0U));
    constexpr unsigned middle = 8 * bits;
    const IrU64 firstEight = pack(table[0], table[1]);
    const IrU64 lastEight = pack(table[middle / 32], table[middle / 32 + 1]) >> (middle % 32);

    const Dwords indices = fetchAll(context, inst.src[2]);
    Dwords entries;
    for (unsigned position = 0; position < 16; ++position) {
        const IrU32 index = packedElement(indices, position, 4);
        const IrU64 eight = select(index < 8, firstEight, lastEight);
        entries.push_back(low(eight >> ((index & 7) * bits)));
    }
    putDwords(context, packElements(entries, bits));
}

} // namespace

void addBitTableRules(Rules& rules) {
    rules.add({V_BITOP3_B32, V_BITOP3_B16}, ofThree);
    rules.add({V_BITOP2_B32}, ofTwo);
    rules.add({V_PERM_PK16_B4_U4}, lookUp<4>);
    rules.add({V_PERM_PK16_B6_U4}, lookUp<6>);
    rules.add({V_PERM_PK16_B8_U4}, lookUp<8>);
}

} // namespace wavelift
