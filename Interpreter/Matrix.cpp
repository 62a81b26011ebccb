// WMMA and SWMMAC: D = A * B + C, on 16 by 16 results spread over the wave. EXEC is ignored. The layouts are those of
// the RDNA4 manual, 7.12.2, and of AMD's matrix instruction calculator.
#include "Interpreter/FloatSums.hpp"
#include "Interpreter/LaneOperation.hpp"

namespace wavelift::interpreter {
namespace {

using enum RdnaOpcode;

constexpr u32 side = 16;
constexpr u32 maxDepth = 64;

enum class Element : u8 { F16, BF16, FP8, BF8, F32, I32, Int8, Int4 };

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

/// One element for each of 16 lanes. Floats are held as f32 bits.
using Line = std::array<u32, side>;

/// A field of a register in a group of 16 lanes.
struct Place {
    u32 group;
    u32 index; // counts fields of the element's width through the operand's registers
};

template <class Change>
void changeEach(Line& line, Change change) {
    for (u32& value : line) value = change(value);
}

/// Extended by its sign or by zeros.
Line readFields(const Wave& wave, const RdnaOperand& operand, Place place, unsigned width, bool isSigned = false) {
    const u32 bit = place.index * width;
    Line line;
    if (operand.isVector())
        std::memcpy(&line, &wave.row(operand, bit / 32)[place.group * side], sizeof line);
    else
        line.fill(readScalar<u32>(wave, operand));
    const u32 mask = lowBits(width);
    const u32 sign = isSigned ? 1U << (width - 1) : 0;
    changeEach(line, [&](u32 dword) { return (((dword >> (bit % 32)) & mask) ^ sign) - sign; });
    return line;
}

Line readElements(const Wave& wave, const RdnaOperand& operand, Place place, Element element, bool negated) {
    Line line = readFields(wave, operand, place, bitsIn(element), numberOf(operand.type) == RdnaNumber::Signed);
    switch (element) {
    case Element::F16: changeEach(line, [](u32 bits) { return widen<SmallFloat::F16>(bits).bits; }); break;
    case Element::BF16: changeEach(line, [](u32 bits) { return widen<SmallFloat::BF16>(bits).bits; }); break;
    case Element::FP8: changeEach(line, [](u32 bits) { return widen<SmallFloat::FP8>(bits).bits; }); break;
    case Element::BF8: changeEach(line, [](u32 bits) { return widen<SmallFloat::BF8>(bits).bits; }); break;
    case Element::F32: break;
    default: return line;
    }
    const u32 kept = operand.absolute ? ~F32::signMask : ~0U;
    const u32 flipped = negated ? F32::signMask : 0;
    changeEach(line, [&](u32 bits) { return (bits & kept) ^ flipped; });
    return line;
}

void writeElements(Wave& wave, const RdnaOperand& operand, Place place, Element element, Line line) {
    if (element == Element::F16) changeEach(line, [](u32 bits) { return narrowSum<SmallFloat::F16>({bits}); });
    if (element == Element::BF16) changeEach(line, [](u32 bits) { return narrowSum<SmallFloat::BF16>({bits}); });
    const u32 bit = place.index * bitsIn(element);
    const u32 kept = ~(lowBits(bitsIn(element)) << (bit % 32));
    u32* lanes = &wave.row(operand, bit / 32)[place.group * side];
    for (u32 lane = 0; lane < side; ++lane) lanes[lane] = (lanes[lane] & kept) | line[lane] << (bit % 32);
}

/// Which elements of a row of A, or a column of B, each group of 16 lanes holds.
class FactorLayout {
public:
    FactorLayout(const Wave& wave, unsigned width, u32 depth) : width(width), depth(depth) {
        // RDNA3 repeats the whole of it in every group. RDNA4 gives no lane less than a dword.
        if (wave.generation >= RdnaGeneration::Rdna4) groups = std::min(wave.laneCount / side, depth * width / 32);
    }

    u32 elementsPerLane() const { return depth / groups; }

    /// Calls `body(k, place)` for each element.
    template <class Body>
    void forEachElement(Body body) const {
        const u32 count = elementsPerLane();
        for (u32 group = 0; group < groups; ++group)
            for (u32 index = 0; index < count; ++index) body(depthOf(group, index), Place{group, index});
    }

private:
    u32 depthOf(u32 group, u32 index) const {
        if (width == 16) {
            const u32 run = depth / 4;
            const u32 inRun = index & (run - 1);
            return (index - inRun) * groups + group * run + inRun;
        }
        const u32 part = groups == 4 ? group % 2 * 2 + group / 2 : group;
        return part * elementsPerLane() + index;
    }

    unsigned width;
    u32 depth;
    u32 groups = 1;
};

/// By k, then by row of A or column of B.
using Factor = std::array<Line, maxDepth>;

void readFactor(const Wave& wave, const RdnaOperand& operand, Element element, u32 depth, Factor& out) {
    FactorLayout(wave, bitsIn(element), depth).forEachElement([&](u32 k, Place place) {
        const bool negated = bitsIn(element) == 16 && (place.index % 2 == 0 ? operand.negate : operand.negateHigh);
        out[k] = readElements(wave, operand, place, element, negated);
    });
}

/// A sparse A stores two elements of every four. This gives, for each, the row of B that it multiplies.
void readPartners(const Wave& wave, const RdnaInstruction& inst, Element element, u32 terms, Factor& out) {
    const FactorLayout layout(wave, bitsIn(element), terms);
    const u32 firstIndex = inst.indexKey * layout.elementsPerLane();
    layout.forEachElement([&](u32 k, Place place) {
        out[k] = readFields(wave, inst.src[2], {place.group, (firstIndex + place.index) % 16}, 2);
        changeEach(out[k], [k](u32 index) { return k / 2 * 4 + index; });
    });
}

Place resultPlace(const Wave& wave, const RdnaOperand& operand, Element element, u32 row) {
    const bool isWave64 = wave.laneCount == 64;
    if (wave.generation >= RdnaGeneration::Rdna4)
        return isWave64 ? Place{row / 4 % 2 * 2 + row / 8, row % 4} : Place{row / 8, row % 8};
    Place place = isWave64 ? Place{row % 4, row / 4} : Place{row % 2, row / 2};
    // A 16-bit result takes one half of a register.
    if (bitsIn(element) == 16) place.index = 2 * place.index + (operand.select == RdnaSelect::Word1 ? 1 : 0);
    return place;
}

template <class Factors>
void addIntegerProducts(Line& sums, u32 terms, Saturation clamp, Factors factors) {
    Line products{};
    for (u32 k = 0; k < terms; ++k)
        for (u32 column = 0; column < side; ++column) {
            const auto [a, b] = factors(k, column);
            products[column] += a.bits * b.bits;
        }
    for (u32 column = 0; column < side; ++column)
        sums[column] = clamp.to<i32>(i64{static_cast<i32>(products[column])} + static_cast<i32>(sums[column]));
}

template <bool sparse>
void multiplyAccumulate(Wave& wave, const Step& step) {
    const RdnaInstruction& inst = step.inst;
    const auto shape = std::bit_cast<Shape>(step.parameter);
    const u32 terms = sparse ? shape.depth / 2 : shape.depth;
    alignas(64) Factor a;
    alignas(64) Factor b;
    alignas(64) Factor partners;
    readFactor(wave, inst.src[0], shape.a, terms, a);
    readFactor(wave, inst.src[1], shape.b, shape.depth, b);
    if (sparse) readPartners(wave, inst, shape.a, terms, partners);

    const RdnaOperand& c = sparse ? inst.dst[0] : inst.src[2];
    std::array<Line, side> sums;
    for (u32 row = 0; row < side; ++row) {
        sums[row] = readElements(wave, c, resultPlace(wave, c, shape.result, row), shape.result, c.negate);
        const auto factors = [&](u32 k, u32 column) {
            return std::pair(F32{a[k][row]}, F32{b[sparse ? partners[k][row] : k][column]});
        };
        if (shape.result == Element::I32)
            addIntegerProducts(sums[row], terms, {inst.clamp}, factors);
        else
            addProducts(sums[row], terms, factors);
    }
    for (u32 row = 0; row < side; ++row)
        writeElements(wave, inst.dst[0], resultPlace(wave, inst.dst[0], shape.result, row), shape.result, sums[row]);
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
