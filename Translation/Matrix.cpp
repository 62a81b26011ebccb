// WMMA and SWMMAC: D = A * B + C across the wave, where D is 16 x 16. They ignore EXEC.
//
// Lanes come in groups of 16. Within a group, the lane gives the row of A and the column of B, C and D. The group, and
// an element's slot among a lane's registers, give k or the row. Layouts: RDNA3 manual 7.9, RDNA4 manual 7.12.2, and
// AMD's matrix instruction calculator.
#include "Translation/Rules.hpp"
#include "Translation/SmallElements.hpp"

namespace wavelift {
namespace {

using enum RdnaOpcode;
using Context = TranslationContext;

constexpr u32 side = 16;

struct Shape {
    unsigned depth; // the number of values of k
    unsigned elementBits;
    std::optional<std::array<SmallFloat, 2>> floats; // the formats of A and B, unless they hold integers
    bool sparse;                                     // A stores two of every four elements
};

struct Position {
    u32 group = 0;
    u32 slot = 0;
};

class MatrixProduct {
public:
    MatrixProduct(Context& context, const Shape& shape)
        : context(context), inst(context.inst()), shape(shape), isRdna4(context.isAtLeast(RdnaGeneration::Rdna4)),
          isShort(bitWidth(inst.dst[0].type) == 16), resultsPerLane(side * side / context.waveSize()) {}

    void emit() {
        context.builder.f32Rule = {};
        context.writeAllLanes();
        for (u32 k = 0; k < shape.depth; ++k) {
            const Position position = positionOf(k, false);
            const IrU32 lanes = context.builder.lanes([&](u32 lane) { return position.group * side + lane % side; });
            columns.push_back(shuffle(element(1, position.slot), lanes));
        }
        const std::vector<IrU32> results = sums();

        for (u32 slot = 0; slot < resultsPerLane; ++slot) {
            RdnaOperand destination = accumulatorPart(inst.dst[0], slot);
            destination.fill = RdnaFill::Preserve;
            context.write(destination, results[slot]);
        }
    }

private:
    /// Two of the bits of k pick the group, and the rest the slot. On RDNA3 the groups are copies of each other.
    Position positionOf(u32 k, bool inA) const {
        if (!isRdna4) return {0, k};
        const unsigned top = std::countr_zero(shape.depth) - 1;
        const unsigned lowGroupBit = shape.elementBits == 16 ? top - 1 : top;
        const unsigned highGroupBit = shape.elementBits == 16 ? top : top - 1;
        const unsigned storedBits = shape.elementBits * shape.depth / (shape.sparse && inA ? 2 : 1);
        const bool usesFourGroups = context.waveSize() == 64 && storedBits >= 4 * 32;

        Position position;
        for (unsigned bit = top + 1; bit-- != 0;) {
            const u32 value = bitField(k, bit, 1);
            if (bit == lowGroupBit)
                position.group |= value;
            else if (bit == highGroupBit && usesFourGroups)
                position.group |= value << 1;
            else
                position.slot = position.slot << 1 | value;
        }
        return position;
    }

    u32 rowOf(u32 lane, u32 slot) const {
        const u32 group = lane / side;
        return isRdna4 ? group % 2 * 8 + group / 2 * 4 + slot : slot * (context.waveSize() / side) + group;
    }

    /// Of A or B, widened to 32 bits.
    IrU32 element(unsigned source, u32 slot) {
        const auto [entry, isNew] = elements.try_emplace({source, slot});
        if (!isNew) return entry->second;
        const RdnaOperand& operand = inst.src[source];
        const unsigned first = slot * shape.elementBits;
        IrU32 bits = field(context.fetch(operand, first / 32), first % 32, shape.elementBits, isSigned(operand.type));
        if (!shape.floats) return entry->second = bits;
        if (shape.elementBits == 16 && (slot % 2 == 0 ? operand.negate : operand.negateHigh))
            bits = bits ^ HalfLayout::signMask;
        return entry->second = bitsOf(widen(bits, (*shape.floats)[source]));
    }

    /// The register, or half of one, that holds a slot of C or D.
    RdnaOperand accumulatorPart(RdnaOperand operand, u32 slot) const {
        const bool isPackedPair = isShort && isRdna4;
        if (operand.isVector()) operand.index += isPackedPair ? slot / 2 : slot;
        if (isPackedPair) operand.select = slot % 2 == 0 ? RdnaSelect::Word0 : RdnaSelect::Word1;
        if (isShort) operand.type = RdnaType::B16;
        return operand;
    }

    /// Calls `add` with the two factors of each term of a slot of D, in order of k.
    void forEachTerm(u32 slot, const std::function<void(IrU32, IrU32)>& add) {
        std::array<IrU32, 4> rowLanes;
        for (u32 group = 0; group < context.waveSize() / side; ++group)
            rowLanes[group] = context.builder.lanes([&](u32 lane) { return group * side + rowOf(lane, slot); });

        for (u32 k = 0; k < shape.depth; k += shape.sparse ? 4 : 1) {
            const Position position = positionOf(k, true);
            const IrU32 lanes = rowLanes[position.group];
            if (!shape.sparse) {
                add(shuffle(element(0, position.slot), lanes), columns[k]);
                continue;
            }
            const u32 indexBitsPerKey = 2 * inst.src[0].dwords * 32 / shape.elementBits;
            const IrU32 indices = shuffle(context.fetch(inst.src[2]), lanes);
            for (const u32 stored : {position.slot / 2, position.slot / 2 + 1}) {
                const unsigned first = (inst.indexKey * indexBitsPerKey + 2 * stored) % 32;
                const IrBool odd = testBit(indices, first);
                const IrU32 lowPair = select(odd, columns[k + 1], columns[k]);
                const IrU32 highPair = select(odd, columns[k + 3], columns[k + 2]);
                const IrU32 column = select(testBit(indices, first + 1), highPair, lowPair);
                add(shuffle(element(0, stored), lanes), column);
            }
        }
    }

    /// The slots advance together, so that no step waits for the one before it.
    std::vector<IrU32> sums() {
        std::vector<std::vector<std::pair<IrU32, IrU32>>> terms(resultsPerLane);
        std::vector<IrU32> starts(resultsPerLane);
        std::vector<IrU32> totals(resultsPerLane, context.constant(0U)); // integer products cannot overflow
        for (u32 slot = 0; slot < resultsPerLane; ++slot) {
            forEachTerm(slot, [&](IrU32 a, IrU32 b) { terms[slot].emplace_back(a, b); });
            starts[slot] = context.read<IrU32>(accumulatorPart(shape.sparse ? inst.dst[0] : inst.src[2], slot));
            if (shape.floats) totals[slot] = bitsOf(widenAccumulator(starts[slot], (*shape.floats)[0], isShort));
        }
        for (size_t term = 0; term < terms[0].size(); ++term)
            for (u32 slot = 0; slot < resultsPerLane; ++slot)
                totals[slot] = accumulate(totals[slot], terms[slot][term]);
        for (u32 slot = 0; slot < resultsPerLane; ++slot) totals[slot] = finish(starts[slot], totals[slot]);
        return totals;
    }

    IrU32 accumulate(IrU32 total, const std::pair<IrU32, IrU32>& factors) const {
        if (!shape.floats) return total + factors.first * factors.second;
        const IrF32 a = bitCast<float>(factors.first);
        const IrF32 b = bitCast<float>(factors.second);
        return bitsOf(fma(a, b, bitCast<float>(total)));
    }

    IrU32 finish(IrU32 start, IrU32 total) {
        if (shape.floats) return narrowAccumulator(bitCast<float>(total), (*shape.floats)[0], isShort);
        if (!inst.clamp) return start + total;
        const IrI64 wide = convert<i64>(bitCast<i32>(start));
        return context.saturate(wide + convert<i64>(bitCast<i32>(total)), 32, true);
    }

    Context& context;
    const RdnaInstruction& inst;
    const Shape& shape;
    bool isRdna4;
    bool isShort;
    u32 resultsPerLane;
    std::map<std::pair<unsigned, u32>, IrU32> elements;
    std::vector<IrU32> columns; // by k: the element of B in each lane's column
};

Rule product(const Shape& shape) {
    return [shape](Context& context) { MatrixProduct(context, shape).emit(); };
}

void addFloatProducts(Rules& rules, std::string_view name, SmallFloat a, SmallFloat b) {
    for (const std::string_view result : {"f32", "f16", "bf16"}) {
        rules.named({"v_wmma", result, "16x16x16", name}, product({16, bitWidth(a), {{a, b}}, false}));
        rules.named({"v_swmmac", result, "16x16x32", name}, product({32, bitWidth(a), {{a, b}}, true}));
    }
}

} // namespace

void addMatrixRules(Rules& rules) {
    using enum SmallFloat;
    addFloatProducts(rules, "f16", F16, F16);
    addFloatProducts(rules, "bf16", BF16, BF16);
    addFloatProducts(rules, "fp8_fp8", Fp8, Fp8);
    addFloatProducts(rules, "fp8_bf8", Fp8, Bf8);
    addFloatProducts(rules, "bf8_fp8", Bf8, Fp8);
    addFloatProducts(rules, "bf8_bf8", Bf8, Bf8);

    rules.custom({V_WMMA_I32_16X16X16_IU8}, product({16, 8, std::nullopt, false}));
    rules.custom({V_WMMA_I32_16X16X16_IU4}, product({16, 4, std::nullopt, false}));
    rules.custom({V_WMMA_I32_16X16X32_IU4}, product({32, 4, std::nullopt, false}));
    rules.custom({V_SWMMAC_I32_16X16X32_IU8}, product({32, 8, std::nullopt, true}));
    rules.custom({V_SWMMAC_I32_16X16X32_IU4}, product({32, 4, std::nullopt, true}));
    rules.custom({V_SWMMAC_I32_16X16X64_IU4}, product({64, 4, std::nullopt, true}));
}

} // namespace wavelift
