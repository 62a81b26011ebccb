// WMMA and SWMMAC: D = A * B + C, on 16 by 16 results spread over the wave. EXEC is ignored. The layouts are those of
// the RDNA4 manual, 7.12.2, and of AMD's matrix instruction calculator.
#include "Interpreter/FloatSums.hpp"
#include "Interpreter/LaneOperation.hpp"

namespace wavelift::interpreter {
namespace {

using enum RdnaOpcode;

constexpr u32 side = 16;
constexpr u32 maxDepth = 64;

enum class Element : u8 { F16, BF16, FP8, BF8, F32, I32, Int8, Int4 }; // the first four are SmallFloat's

constexpr unsigned bitsIn(Element element) {
    constexpr std::array<u8, 8> widths{16, 16, 8, 8, 32, 32, 8, 4};
    return widths[static_cast<size_t>(element)];
}

/// The row's parameter.
struct Shape {
    Element a;
    Element b;
    Element result;
    u8 depth; // the k of the name
};

/// A field of a register in one lane.
struct Place {
    u32 lane;
    u32 index; // counts fields of the element's width through the operand's registers
};

u32 readField(const Wave& wave, const RdnaOperand& operand, Place place, unsigned width) {
    const u32 bit = place.index * width;
    const u32 dword = operand.isVector() ? wave.row(operand, bit / 32)[place.lane] : readScalar<u32>(wave, operand);
    return bitField(dword, bit % 32, width);
}

/// Which elements of a row of A, or a column of B, each group of 16 lanes holds.
class FactorLayout {
public:
    FactorLayout(const Wave& wave, unsigned width, u32 depth) : width(width), depth(depth) {
        // RDNA3 repeats the whole of it in every group. RDNA4 gives no lane less than a dword.
        if (wave.generation >= RdnaGeneration::Rdna4) groups = std::min(wave.laneCount / side, depth * width / 32);
    }

    u32 elementsPerLane() const { return depth / groups; }

    /// Calls `body(k, group, index)` for each element.
    template <class Body>
    void forEachElement(Body body) const {
        for (u32 group = 0; group < groups; ++group)
            for (u32 index = 0; index < elementsPerLane(); ++index) body(depthOf(group, index), group, index);
    }

private:
    u32 depthOf(u32 group, u32 index) const {
        if (width == 16) {
            const u32 run = depth / 4;
            return (index / run * groups + group) * run + index % run;
        }
        const u32 part = groups == 4 ? group % 2 * 2 + group / 2 : group;
        return part * elementsPerLane() + index;
    }

    unsigned width;
    u32 depth;
    u32 groups = 1;
};

/// By k, then by row of A or column of B. Floats are held as f32 bits.
using Factor = std::array<std::array<u32, side>, maxDepth>;

void readFactor(const Wave& wave, const RdnaOperand& operand, Element element, u32 depth, Factor& out) {
    const unsigned width = bitsIn(element);
    const bool isSigned = numberOf(operand.type) == RdnaNumber::Signed;
    FactorLayout(wave, width, depth).forEachElement([&](u32 k, u32 group, u32 index) {
        const bool negated = width == 16 && (index % 2 == 0 ? operand.negate : operand.negateHigh);
        for (u32 line = 0; line < side; ++line) {
            const u32 bits = readField(wave, operand, {group * side + line, index}, width);
            if (element >= Element::Int8)
                out[k][line] = isSigned ? signExtend(bits, width) : bits;
            else
                out[k][line] = widen(static_cast<SmallFloat>(element), bits).bits ^ (negated ? F32::signMask : 0);
        }
    });
}

/// For each stored element of A, the row of B that it multiplies. A sparse A stores two of every four.
void readPartners(const Wave& wave, const RdnaInstruction& inst, Shape shape, u32 terms, Factor& out) {
    const FactorLayout layout(wave, bitsIn(shape.a), terms);
    layout.forEachElement([&](u32 k, u32 group, u32 index) {
        const u32 field = (inst.indexKey * layout.elementsPerLane() + index) % 16;
        for (u32 line = 0; line < side; ++line)
            out[k][line] =
                terms == shape.depth ? k : k / 2 * 4 + readField(wave, inst.src[2], {group * side + line, field}, 2);
    });
}

Place resultPlace(const Wave& wave, const RdnaOperand& operand, unsigned width, u32 row, u32 column) {
    const u32 groups = wave.laneCount / side;
    if (wave.generation < RdnaGeneration::Rdna4) {
        // A 16-bit result takes one half of a register.
        const u32 half = operand.select == RdnaSelect::Word1 ? 1 : 0;
        return {row % groups * side + column, width == 16 ? row / groups * 2 + half : row / groups};
    }
    if (groups == 2) return {row / 8 * side + column, row % 8};
    return {(row / 4 % 2 * 2 + row / 8) * side + column, row % 4};
}

u32 readAccumulator(const Wave& wave, const RdnaOperand& operand, Element element, u32 row, u32 column) {
    const unsigned width = bitsIn(element);
    u32 bits = readField(wave, operand, resultPlace(wave, operand, width, row, column), width);
    if (element == Element::I32) return bits;
    if (width == 16) bits = widen(static_cast<SmallFloat>(element), bits).bits;
    if (operand.absolute) bits &= ~F32::signMask;
    return operand.negate ? bits ^ F32::signMask : bits;
}

void writeElement(Wave& wave, const RdnaOperand& operand, Element element, u32 row, u32 column, u32 bits) {
    const unsigned width = bitsIn(element);
    const Place place = resultPlace(wave, operand, width, row, column);
    u32& dword = wave.row(operand, place.index * width / 32)[place.lane];
    const u32 shift = place.index * width % 32;
    if (width == 16) bits = narrowSum(static_cast<SmallFloat>(element), {bits});
    dword = (dword & ~(lowBits(width) << shift)) | bits << shift;
}

using ResultRow = std::array<u32, side>;

struct Product {
    Factor a;
    Factor b;
    Factor partners;
    u32 terms;

    void addIntegers(u32 row, Saturation clamp, ResultRow& sums) const {
        std::array<i32, side> products{};
        for (u32 k = 0; k < terms; ++k)
            for (u32 column = 0; column < side; ++column)
                products[column] += static_cast<i32>(a[k][row] * b[partners[k][row]][column]);
        for (u32 column = 0; column < side; ++column)
            sums[column] = clamp.to<i32>(i64{products[column]} + static_cast<i32>(sums[column]));
    }

    void addFloats(u32 row, ResultRow& sums) const {
        const auto factors = [&](u32 k, u32 column) {
            return std::pair(F32{a[k][row]}, F32{b[partners[k][row]][column]});
        };
        // The host's sums, a whole row at once, stand unless they are NaNs.
        ResultRow quick = sums;
        for (u32 k = 0; k < terms; ++k)
            for (u32 column = 0; column < side; ++column) {
                const auto [left, right] = factors(k, column);
                quick[column] = HostArithmetic{}.fma(left, right, F32{quick[column]}).bits;
            }
        for (u32 column = 0; column < side; ++column) {
            if (F32{quick[column]}.isNan())
                quick[column] = sumOfProducts({sums[column]}, terms, [&](u32 k) { return factors(k, column); }).bits;
        }
        sums = quick;
    }
};

template <bool sparse>
void multiplyAccumulate(Wave& wave, const Step& step) {
    const RdnaInstruction& inst = step.inst;
    const auto shape = std::bit_cast<Shape>(step.parameter);
    Product product;
    product.terms = sparse ? shape.depth / 2 : shape.depth;
    readFactor(wave, inst.src[0], shape.a, product.terms, product.a);
    readFactor(wave, inst.src[1], shape.b, shape.depth, product.b);
    readPartners(wave, inst, shape, product.terms, product.partners);

    std::array<ResultRow, side> sums;
    for (u32 row = 0; row < side; ++row) {
        for (u32 column = 0; column < side; ++column)
            sums[row][column] = readAccumulator(wave, sparse ? inst.dst[0] : inst.src[2], shape.result, row, column);
        if (shape.result == Element::I32)
            product.addIntegers(row, {inst.clamp}, sums[row]);
        else
            product.addFloats(row, sums[row]);
    }
    for (u32 row = 0; row < side; ++row)
        for (u32 column = 0; column < side; ++column)
            writeElement(wave, inst.dst[0], shape.result, row, column, sums[row][column]);
}

} // namespace

void addMatrix(OpcodeTable& table) {
    using enum Element;
    // Each sparse instruction is twice as deep as its dense twin.
    const auto row = [&](RdnaOpcode dense, RdnaOpcode sparse, Shape shape) {
        table.add({dense}, multiplyAccumulate<false>, std::bit_cast<u32>(shape));
        shape.depth *= 2;
        table.add({sparse}, multiplyAccumulate<true>, std::bit_cast<u32>(shape));
    };
    row(V_WMMA_F32_16X16X16_F16, V_SWMMAC_F32_16X16X32_F16, {F16, F16, F32, 16});
    row(V_WMMA_F32_16X16X16_BF16, V_SWMMAC_F32_16X16X32_BF16, {BF16, BF16, F32, 16});
    row(V_WMMA_F16_16X16X16_F16, V_SWMMAC_F16_16X16X32_F16, {F16, F16, F16, 16});
    row(V_WMMA_BF16_16X16X16_BF16, V_SWMMAC_BF16_16X16X32_BF16, {BF16, BF16, BF16, 16});
    row(V_WMMA_F32_16X16X16_FP8_FP8, V_SWMMAC_F32_16X16X32_FP8_FP8, {FP8, FP8, F32, 16});
    row(V_WMMA_F32_16X16X16_FP8_BF8, V_SWMMAC_F32_16X16X32_FP8_BF8, {FP8, BF8, F32, 16});
    row(V_WMMA_F32_16X16X16_BF8_FP8, V_SWMMAC_F32_16X16X32_BF8_FP8, {BF8, FP8, F32, 16});
    row(V_WMMA_F32_16X16X16_BF8_BF8, V_SWMMAC_F32_16X16X32_BF8_BF8, {BF8, BF8, F32, 16});
    row(V_WMMA_I32_16X16X16_IU8, V_SWMMAC_I32_16X16X32_IU8, {Int8, Int8, I32, 16});
    row(V_WMMA_I32_16X16X16_IU4, V_SWMMAC_I32_16X16X32_IU4, {Int4, Int4, I32, 16});
    row(V_WMMA_I32_16X16X32_IU4, V_SWMMAC_I32_16X16X64_IU4, {Int4, Int4, I32, 32});
}

} // namespace wavelift::interpreter
