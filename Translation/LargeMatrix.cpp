// gfx1250's WMMA and SWMMAC. A routine does the sums in f32; the modifiers and the formats of C and D are dealt with
// here. They ignore EXEC. Layouts: CDNA5 manual 7.12.
#include "RdnaAbi/Builtins/MatrixRoutine.hpp"
#include "Translation/PackedElements.hpp"
#include "Translation/RoutineCall.hpp"
#include "Translation/Rules.hpp"
#include "Translation/SmallElements.hpp"

namespace wavelift {
namespace {

using enum MatrixElement;
using Context = TranslationContext;

constexpr unsigned side = 16, resultsPerTile = 8;

SmallFloat shortFormatOf(RdnaType type) { return isHalf(type) ? SmallFloat::F16 : SmallFloat::BF16; }

class LargeProduct {
public:
    LargeProduct(Context& context, const MatrixForm& form)
        : context(context), inst(context.inst()), form(form), isInteger(form.inputs[0].element >= U8),
          accumulator(form.isSparse ? inst.dst[0] : inst.src[2]) {}

    /// `result` is D's type, where that is not the type of dst[0].
    void emit(std::optional<RdnaType> result) {
        context.builder.f32Rule = {};
        context.writeAllLanes();
        const unsigned count = resultsPerTile * form.tiles;
        Dwords starts;
        for (unsigned slot = 0; slot < count; ++slot) starts.push_back(startOf(slot));

        RoutineCall call(context, form);
        addFactor(call, MatrixRows::a, inst.src[0]);
        addFactor(call, MatrixRows::b, inst.src[1]);
        call.skipToRow(MatrixRows::c);
        for (const IrU32 start : starts) call.addRow(isInteger ? context.constant(0U) : start);
        if (form.isSparse) addFactor(call, MatrixRows::indices, inst.src[2]);
        if (form.block != 0) {
            addScales(call, MatrixRows::scalesOfA, inst.matrix[0], form.tiles == 1);
            addScales(call, MatrixRows::scalesOfB, inst.matrix[1], true);
        }
        call.run(WaveRoutine::MultiplyMatrices);

        const RdnaType type = result.value_or(inst.dst[0].type);
        Dwords results = call.results(0, count);
        for (unsigned slot = 0; slot < count; ++slot)
            results[slot] = finish(starts[slot], bitCast<float>(results[slot]), type);
        putDwords(context, packElements(results, bitWidth(type)));
    }

private:
    /// An element of C: an integer, or the bits of an f32.
    IrU32 startOf(unsigned slot) {
        const bool isShort = bitWidth(accumulator.type) == 16;
        RdnaOperand part = accumulator;
        if (part.isVector()) part.index += isShort ? slot / 2 : slot;
        if (!isShort) return context.read<IrU32>(part);
        part.select = slot % 2 == 0 ? RdnaSelect::Word0 : RdnaSelect::Word1;
        part.type = RdnaType::B16;
        return bitsOf(widen(context.read<IrU32>(part), shortFormatOf(accumulator.type)));
    }

    void addFactor(RoutineCall& call, unsigned row, const RdnaOperand& operand) {
        const bool isShort = bitWidth(operand.type) == 16;
        const u32 signs = ((isShort ? operand.negateHigh : operand.negate) ? SingleLayout::signMask : 0) |
                          (isShort && operand.negate ? HalfLayout::signMask : 0);
        call.skipToRow(row);
        for (unsigned dword = 0; dword < operand.dwords; ++dword) {
            IrU32 bits = context.fetch(operand, dword);
            if (operand.absolute) bits = bits & ~SingleLayout::signMask;
            call.addRow(signs == 0 ? bits : bits ^ signs);
        }
    }

    void addScales(RoutineCall& call, unsigned row, const RdnaMatrixInput& input, bool choosesLanes) {
        constexpr u32 ones[] = {0x7f, 0x78, 0x38}; // by RdnaScaleFormat
        constexpr u32 inEachByte = 0x01010101;
        call.skipToRow(row);
        for (unsigned dword = 0; dword < input.scale.dwords; ++dword) {
            if (input.scale.isConstant()) {
                call.addRow(context.constant(ones[static_cast<u8>(input.scaleFormat)] * inEachByte));
            } else if (!input.scale.isVector()) {
                call.addRow(field(context.fetch(input.scale), 0, 8) * inEachByte);
            } else if (choosesLanes && input.scaleInHighLanes) {
                const IrU32 lanes = context.builder.lanes([](u32 lane) { return lane | side; });
                call.addRow(shuffle(context.fetch(input.scale, dword), lanes));
            } else {
                call.addRow(context.fetch(input.scale, dword));
            }
        }
    }

    IrU32 finish(IrU32 start, IrF32 sum, RdnaType type) {
        if (isInteger) {
            const IrI32 total = convert<i32>(sum);
            if (!inst.clamp && !context.mode.saturatesHalves) return start + bitCast<u32>(total);
            const IrI64 wide = convert<i64>(bitCast<i32>(start));
            return context.saturate(wide + convert<i64>(total), 32, true);
        }
        if (bitWidth(type) == 32) return bitsOf(sum);
        return narrowToShort(sum, shortFormatOf(type), context.mode.saturatesHalves, isInfinite(sum));
    }

    Context& context;
    const RdnaInstruction& inst;
    const MatrixForm& form;
    bool isInteger;
    const RdnaOperand& accumulator;
};

struct Shape {
    std::array<MatrixElement, 2> elements;
    u8 depth; // of a column of B
    bool isSparse = false;
};

MatrixForm formOf(const RdnaInstruction& inst, const Shape& shape) {
    MatrixForm form{.depth = static_cast<u8>(shape.isSparse ? shape.depth / 2 : shape.depth),
                    .isSparse = shape.isSparse};
    for (unsigned source = 0; source < 2; ++source) {
        const MatrixElement element = isSigned(inst.src[source].type) ? I8 : shape.elements[source];
        const u8 run = element == F32 ? 2 : shape.isSparse && source == 1 ? 16 : 8;
        form.inputs[source] = {element, run};
    }
    return form;
}

Rule product(const Shape& shape, std::optional<RdnaType> result = std::nullopt) {
    return [=](Context& context) { LargeProduct(context, formOf(context.inst(), shape)).emit(result); };
}

/// Those whose formats are in the instruction, with or without block scales.
void multiplyMixed(Context& context) {
    const RdnaInstruction& inst = context.inst();
    const bool hasScales = inst.matrix[0].scale.isPresent();
    MatrixForm form{.depth = 128,
                    .block = static_cast<u8>(hasScales ? 32 / inst.matrix[0].scale.dwords : 0),
                    .tiles = static_cast<u8>(inst.dst[0].dwords / resultsPerTile)};
    for (unsigned source = 0; source < 2; ++source) {
        const RdnaMatrixInput& input = inst.matrix[source];
        const u8 run = input.format <= RdnaMatrixFormat::Bf8 ? 16 : 32;
        form.inputs[source] = {static_cast<MatrixElement>(input.format), run, static_cast<u8>(input.scaleFormat)};
    }
    LargeProduct(context, form).emit(std::nullopt);
}

} // namespace

void addLargeMatrixRules(Rules& rules) {
    using enum RdnaOpcode;
    constexpr std::pair<std::string_view, MatrixElement> bytes[] = {{"fp8", Fp8}, {"bf8", Bf8}};
    constexpr std::pair<std::string_view, MatrixElement> shorts[] = {{"f16", F16}, {"bf16", BF16}};
    for (const std::string_view result : {"f32", "f16", "bf16", "bf16f32"}) {
        for (const auto& [name, element] : shorts) {
            const auto sparseResult = result == "bf16f32" ? std::optional(RdnaType::BF16) : std::nullopt;
            rules.named({"v_wmma", result, "16x16x32", name}, product({{element, element}, 32}));
            rules.named({"v_swmmac", result, "16x16x64", name}, product({{element, element}, 64, true}, sparseResult));
        }
        for (const auto& [nameA, a] : bytes) {
            for (const auto& [nameB, b] : bytes) {
                rules.named({"v_wmma", result, "16x16x64", nameA, nameB}, product({{a, b}, 64}));
                rules.named({"v_wmma", result, "16x16x128", nameA, nameB}, product({{a, b}, 128}));
                rules.named({"v_swmmac", result, "16x16x128", nameA, nameB}, product({{a, b}, 128, true}));
            }
        }
    }
    rules.custom({V_WMMA_F32_16X16X4_F32}, product({{F32, F32}, 4}));
    rules.custom({V_WMMA_I32_16X16X64_IU8}, product({{U8, U8}, 64}));
    rules.custom({V_SWMMAC_I32_16X16X128_IU8}, product({{U8, U8}, 128, true}));
    for (const std::string_view family : {"v_wmma", "v_wmma_scale", "v_wmma_scale16"})
        for (const std::string_view shape : {"16x16x128_f8f6f4", "32x16x128_f4"})
            rules.named({family, "f32", shape}, multiplyMixed);
}

} // namespace wavelift
