// WMMA and SWMMAC: D = A * B + C, on 16 by 16 results spread over the wave. EXEC is ignored. The layouts are those of
// the RDNA4 and CDNA5 manuals, 7.12, and of AMD's matrix instruction calculator.
#include "Interpreter/FloatSums.hpp"
#include "Interpreter/LaneOperation.hpp"

namespace wavelift::interpreter {
namespace {

using enum RdnaOpcode;

constexpr u32 side = 16;
constexpr u32 maxDepth = 128;

/// From FP8 to FP4 in the order of RdnaMatrixFormat, which gives the element where the shape says ByFormat.
enum class Element : u8 { F16, BF16, FP8, BF8, FP6, BF6, FP4, F32, I32, Int8, Int4, ByFormat };

constexpr unsigned bitsIn(Element element) {
    constexpr std::array<u8, 11> widths{16, 16, 8, 8, 6, 6, 4, 32, 32, 8, 4};
    return widths[static_cast<size_t>(element)];
}

/// The row's parameter.
struct Shape {
    Shape(Element a, Element b, Element result, u8 depth) : a(a), b(b), result(result), depth(depth) {}

    Element a : 4;
    Element b : 4;
    Element result;
    u8 depth; // the k of the name
    /// It is new in gfx1250. LLVM gives that chip RDNA4's shapes too, and those keep RDNA4's rules.
    bool isCdna = false;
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
    if (bit % 32 + width > 32) {
        const u32* rest = &wave.row(operand, bit / 32 + 1)[place.group * side];
        for (u32 lane = 0; lane < side; ++lane)
            line[lane] = bitField(line[lane] | u64{rest[lane]} << 32, bit % 32, width);
        return line;
    }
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
    case Element::FP6: changeEach(line, [](u32 bits) { return widen<SmallFloat::FP6>(bits).bits; }); break;
    case Element::BF6: changeEach(line, [](u32 bits) { return widen<SmallFloat::BF6>(bits).bits; }); break;
    case Element::FP4: changeEach(line, [](u32 bits) { return widen<SmallFloat::FP4>(bits).bits; }); break;
    case Element::F32: break;
    default: return line;
    }
    const u32 kept = operand.absolute ? ~F32::signMask : ~0U;
    const u32 flipped = negated ? F32::signMask : 0;
    changeEach(line, [&](u32 bits) { return (bits & kept) ^ flipped; });
    return line;
}

void writeElements(Wave& wave, const RdnaOperand& operand, Place place, Shape shape, Line line) {
    const Element element = shape.result;
    // gfx1250's manual gives no rule for a NaN's bits.
    if (shape.isCdna && element != Element::I32)
        changeEach(line, [](u32 bits) { return F32{bits}.isNan() ? positiveNan : bits; });
    const bool saturates = shape.isCdna && wave.arithmetic.rules<F16>().saturate;
    if (element == Element::F16) changeEach(line, [&](u32 bits) { return narrowToHalf<F16>({bits}, saturates).bits; });
    if (element == Element::BF16)
        changeEach(line, [&](u32 bits) { return narrowToHalf<BF16>({bits}, saturates).bits; });
    const u32 bit = place.index * bitsIn(element);
    const u32 kept = ~(lowBits(bitsIn(element)) << (bit % 32));
    u32* lanes = &wave.row(operand, bit / 32)[place.group * side];
    for (u32 lane = 0; lane < side; ++lane) lanes[lane] = (lanes[lane] & kept) | line[lane] << (bit % 32);
}

/// Which elements of a row of A, or a column of B, each group of 16 lanes holds.
class FactorLayout {
public:
    /// `isWide` is for the B of a sparse product, and for the opcodes that take a format.
    FactorLayout(const Wave& wave, Shape shape, unsigned width, u32 depth, bool isWide) : depth(depth) {
        if (shape.isCdna)
            run = width == 32 ? 2 : (width < 8 ? 32 : (isWide ? 16 : 8));
        else if (width == 16)
            run = depth / 4;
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
        if (run != 0) {
            const u32 inRun = index & (run - 1);
            return (index - inRun) * groups + group * run + inRun;
        }
        const u32 part = groups == 4 ? group % 2 * 2 + group / 2 : group;
        return part * elementsPerLane() + index;
    }

    u32 depth;
    u32 run = 0; // how many elements go to one group before the next has its turn; 0 if it has only one
    u32 groups = 1;
};

/// By k, then by row of A or column of B.
using Factor = std::array<Line, maxDepth>;

void readFactor(const Wave& wave, const RdnaOperand& operand, Shape shape, Element element, u32 depth, bool isWide,
                Factor& out) {
    FactorLayout(wave, shape, bitsIn(element), depth, isWide).forEachElement([&](u32 k, Place place) {
        const bool negated = bitsIn(element) >= 16 &&
                             (place.index % 2 == 0 || element == Element::F32 ? operand.negate : operand.negateHigh);
        out[k] = readElements(wave, operand, place, element, negated);
    });
}

/// A sparse A stores two elements of every four. This gives, for each, the row of B that it multiplies.
void readPartners(const Wave& wave, const RdnaInstruction& inst, Shape shape, u32 terms, Factor& out) {
    const FactorLayout layout(wave, shape, bitsIn(shape.a), terms, false);
    const u32 firstIndex = inst.indexKey * layout.elementsPerLane();
    layout.forEachElement([&](u32 k, Place place) {
        if (!shape.isCdna) place.index = (firstIndex + place.index) % 16;
        out[k] = readFields(wave, inst.src[2], place, 2);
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

/// `termOf(k)` gives an element of A and the row of B that it multiplies.
template <class Term>
void addIntegerProducts(Line& sums, u32 terms, Saturation clamp, Term termOf) {
    // Given arrays, the compiler would vectorise along k.
    using Columns = u32 __attribute__((vector_size(sizeof(Line))));
    Columns products{};
    for (u32 k = 0; k < terms; ++k) {
        Columns b;
        std::memcpy(&b, termOf(k).second.data(), sizeof b);
        products += termOf(k).first * b;
    }
    for (u32 column = 0; column < side; ++column)
        sums[column] = clamp.to<i32>(i64{static_cast<i32>(products[column])} + static_cast<i32>(sums[column]));
}

/// One f32 for each row of A, or column of B, in each block along k (CDNA5 manual, 7.12.6.2).
struct BlockScales {
    BlockScales(const Wave& wave, const RdnaMatrixInput& input, u32 group) : count(4 * input.scale.dwords) {
        for (u32 block = 0; block < count; ++block) {
            Line& line = lines[block];
            line = readFields(wave, input.scale, {group, input.scale.isVector() ? block : 0}, 8);
            changeEach(line, [&](u32 bits) { return input.scale.isConstant() ? F32::one : valueOf(input, bits).bits; });
        }
    }

    static F32 valueOf(const RdnaMatrixInput& input, u32 bits) {
        if (input.scaleFormat == RdnaScaleFormat::E8M0) return widen<SmallFloat::E8M0>(bits);
        return input.scaleFormat == RdnaScaleFormat::E5M3 ? widen<SmallFloat::E5M3>(bits)
                                                          : widen<SmallFloat::FP8>(bits & 0x7f);
    }

    u32 count; // 0 without scales
    std::array<Line, 8> lines;
};

/// Each block is summed from zero, and then scaled into the row's sums.
template <class Factors>
void addScaledProducts(Line& sums, u32 row, const BlockScales& a, const BlockScales& b, Factors factors) {
    const u32 terms = maxDepth / a.count;
    for (u32 block = 0; block < a.count; ++block) {
        Line part{};
        addProducts(part, terms, [&](u32 k, u32 column) { return factors(block * terms + k, column); });
        for (u32 column = 0; column < side; ++column) {
            const F32 scaled = HostArithmetic{}.multiply(F32{part[column]}, F32{a.lines[block][row]});
            sums[column] = HostArithmetic{}.fma(scaled, F32{b.lines[block][column]}, F32{sums[column]}).bits;
        }
    }
}

using Tile = std::array<Line, side>;

/// A 32 by 16 result is two tiles, each with half of the registers of A, C and D.
RdnaOperand partOf(RdnaOperand operand, u32 tile) {
    if (operand.isVector()) operand.index += tile * operand.dwords / 2;
    return operand;
}

template <bool sparse>
Tile multiplyTile(const Wave& wave, const RdnaInstruction& inst, Shape shape, u32 tile, u32 tiles) {
    const bool hasFormats = shape.a == Element::ByFormat;
    const auto elementOf = [&](Element element, const RdnaMatrixInput& input) {
        return hasFormats ? static_cast<Element>(static_cast<u8>(Element::FP8) + static_cast<u8>(input.format))
                          : element;
    };
    const auto& [inputA, inputB] = inst.matrix;
    const u32 terms = sparse ? shape.depth / 2 : shape.depth;
    alignas(64) Factor a;
    alignas(64) Factor b;
    alignas(64) Factor partners;
    readFactor(wave, partOf(inst.src[0], tile), shape, elementOf(shape.a, inputA), terms, hasFormats, a);
    readFactor(wave, inst.src[1], shape, elementOf(shape.b, inputB), shape.depth, hasFormats || sparse, b);
    if (sparse) readPartners(wave, inst, shape, terms, partners);
    const BlockScales scalesA(wave, inputA, tiles > 1 ? tile : u32{inputA.scaleInHighLanes});
    const BlockScales scalesB(wave, inputB, u32{inputB.scaleInHighLanes});

    const RdnaOperand c = partOf(sparse ? inst.dst[0] : inst.src[2], tile);
    const Element accumulator = c.type == RdnaType::F32 ? Element::F32 : shape.result;
    const Saturation saturation{inst.clamp || (shape.isCdna && wave.arithmetic.rules<F16>().saturate)};
    Tile sums;
    for (u32 row = 0; row < side; ++row) {
        sums[row] = readElements(wave, c, resultPlace(wave, c, accumulator, row), accumulator, c.negate);
        const auto termOf = [&](u32 k) {
            return std::pair<u32, const Line&>(a[k][row], b[sparse ? partners[k][row] : k]);
        };
        const auto factors = [&](u32 k, u32 column) {
            return std::pair(F32{termOf(k).first}, F32{termOf(k).second[column]});
        };
        if (shape.result == Element::I32)
            addIntegerProducts(sums[row], terms, saturation, termOf);
        else if (!sparse && scalesA.count != 0)
            addScaledProducts(sums[row], row, scalesA, scalesB, factors);
        else
            addProducts(sums[row], terms, factors);
    }
    return sums;
}

template <bool sparse>
void multiplyAccumulate(Wave& wave, const Step& step) {
    const RdnaInstruction& inst = step.inst;
    const auto shape = std::bit_cast<Shape>(step.parameter);
    const u32 tiles = inst.dst[0].dwords == 16 ? 2 : 1;
    std::array<Tile, 2> sums;
    for (u32 tile = 0; tile < tiles; ++tile) sums[tile] = multiplyTile<sparse>(wave, inst, shape, tile, tiles);
    for (u32 tile = 0; tile < tiles; ++tile) {
        const RdnaOperand d = partOf(inst.dst[0], tile);
        for (u32 row = 0; row < side; ++row)
            writeElements(wave, d, resultPlace(wave, d, shape.result, row), shape, sums[tile][row]);
    }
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

    const auto cdnaRow = [&](RdnaOpcode dense, RdnaOpcode sparse, Shape shape) {
        shape.isCdna = true;
        row(dense, sparse, shape);
    };
    const auto cdnaDense = [&](Opcodes opcodes, Shape shape) {
        shape.isCdna = true;
        table.add(opcodes, multiplyAccumulate<false>, std::bit_cast<u32>(shape));
    };
    cdnaRow(V_WMMA_F32_16X16X32_F16, V_SWMMAC_F32_16X16X64_F16, {F16, F16, F32, 32});
    cdnaRow(V_WMMA_F32_16X16X32_BF16, V_SWMMAC_F32_16X16X64_BF16, {BF16, BF16, F32, 32});
    cdnaRow(V_WMMA_F16_16X16X32_F16, V_SWMMAC_F16_16X16X64_F16, {F16, F16, F16, 32});
    cdnaRow(V_WMMA_BF16_16X16X32_BF16, V_SWMMAC_BF16_16X16X64_BF16, {BF16, BF16, BF16, 32});
    cdnaRow(V_WMMA_BF16F32_16X16X32_BF16, V_SWMMAC_BF16F32_16X16X64_BF16, {BF16, BF16, BF16, 32});
    cdnaRow(V_WMMA_I32_16X16X64_IU8, V_SWMMAC_I32_16X16X128_IU8, {Int8, Int8, I32, 64});
    cdnaDense({V_WMMA_F32_16X16X4_F32}, {F32, F32, F32, 4});
    cdnaDense({V_WMMA_F32_16X16X128_F8F6F4, V_WMMA_SCALE_F32_16X16X128_F8F6F4, V_WMMA_SCALE16_F32_16X16X128_F8F6F4,
               V_WMMA_F32_32X16X128_F4, V_WMMA_SCALE_F32_32X16X128_F4, V_WMMA_SCALE16_F32_32X16X128_F4},
              {ByFormat, ByFormat, F32, 128});
// NOLINTBEGIN(bugprone-macro-parentheses)
#define BYTE_ROWS(d, a, b)                                                                                             \
    cdnaRow(V_WMMA_##d##_16X16X64_##a##_##b, V_SWMMAC_##d##_16X16X128_##a##_##b, {a, b, d, 64});                       \
    cdnaDense({V_WMMA_##d##_16X16X128_##a##_##b}, {a, b, d, 128})
    // NOLINTEND(bugprone-macro-parentheses)
    BYTE_ROWS(F32, FP8, FP8);
    BYTE_ROWS(F32, FP8, BF8);
    BYTE_ROWS(F32, BF8, FP8);
    BYTE_ROWS(F32, BF8, BF8);
    BYTE_ROWS(F16, FP8, FP8);
    BYTE_ROWS(F16, FP8, BF8);
    BYTE_ROWS(F16, BF8, FP8);
    BYTE_ROWS(F16, BF8, BF8);
}

} // namespace wavelift::interpreter
