// Random integer expressions over two parameters with small ranges, evaluated for every input in every lane.
// Ranges must hold each result, and the passes that rewrite integers must keep it.
#include "../Common/Sanitized.hpp"
#include "Ir/Analysis/Ranges.hpp"
#include "Ir/IrText.hpp"
#include "Ir/IrVerifier.hpp"
#include "Ir/Passes/Passes.hpp"
#include "Ir/Passes/Simplifier.hpp"

#include <gtest/gtest.h>

#include <random>

namespace wavelift {
namespace {

using enum IrOpcode;

constexpr unsigned laneCount = 8;
constexpr u32 largestParam = 3;
constexpr unsigned inputCount = (largestParam + 1) * (largestParam + 1) * laneCount;
constexpr unsigned seedCount = sampled(4000);

class Generator {
public:
    explicit Generator(unsigned seed) : random(seed) {}

    IrFunction run() {
        function.laneCount = laneCount;
        function.addBlock();
        for (const u64 which : {0, 1})
            made.push_back(
                function.append(0, {.op = Param, .type = IrType::I32, .immediate = u64{largestParam} << 32 | which}));
        for (unsigned count = 0; count < 24; ++count) addInst();
        for (const IrValue value : made)
            if (random() % 3 == 0) function.append(0, {.op = StoreSlotLanes, .args = {value}});
        function.append(0, {.op = Exit});
        return function;
    }

private:
    void addInst() {
        constexpr IrOpcode ops[] = {
            Add,      Add,      Add,          Sub,      Mul,           UDiv,     And,          And,
            Or,       Xor,      Shl,          Shl,      LShr,          LShr,     AShr,         UMin,
            UMax,     SMin,     SMax,         Eq,       ULt,           SLt,      Select,       ZExt,
            SExt,     Low,      High,         Pack,     FunnelShr,     PopCount, LeadingZeros, TrailingZeros,
            UMulHigh, SMulHigh, AddWithCarry, CarryOut, SubWithBorrow, BorrowOut};
        IrInst inst{.op = ops[random() % std::size(ops)]};
        const IrType generic = random() % 3 == 0 ? IrType::I64 : IrType::I32;
        const auto typeOf = [&](char code) {
            return code == 'T' ? generic : code == 'b' ? IrType::Bool : code == 'w' ? IrType::I32 : IrType::I64;
        };
        inst.type = typeOf(info(inst.op).result);
        for (const char code : info(inst.op).arguments) inst.args.push_back(operand(typeOf(code), inst.args.empty()));
        made.push_back(function.append(0, std::move(inst)));
    }

    IrValue operand(IrType type, bool isFirst) {
        if (isFirst || random() % 2 == 0)
            for (size_t index = made.size(); index-- > 0;)
                if (function[made[index]].type == type && random() % 3 != 0) return made[index];
        const u64 first = number(type);
        const u64 step = random() % 4 == 0 ? number(type) : 0;
        IrLanes lanes(laneCount);
        for (unsigned lane = 0; lane < laneCount; ++lane) lanes[lane] = first + lane * step;
        return function.laneConstant(type, std::move(lanes));
    }

    /// Mostly near the places where rules change.
    u64 number(IrType type) {
        const unsigned bit = random() % bitWidth(type);
        const u64 small = random() % 5;
        const u64 sign = u64{1} << (bitWidth(type) - 1);
        const std::array<u64, 9> choices{small,        small,         -small,           30 + small,  8 * small,
                                         lowBits(bit), ~lowBits(bit), lowBits(bit) + 1, sign - small};
        return choices[random() % choices.size()];
    }

    std::mt19937 random;
    IrFunction function;
    std::vector<IrValue> made;
};

/// The bits of every value. A store's are those that it stores.
std::vector<u64> evaluate(const IrFunction& function, unsigned input) {
    const unsigned lane = input % laneCount;
    const std::array params{input / laneCount % (largestParam + 1), input / laneCount / (largestParam + 1)};
    std::vector<u64> bits(function.values.size());
    function.forEachValue([&](IrValue value) {
        const IrInst& inst = function[value];
        std::array<u64, 3> args{};
        for (size_t index = 0; index < inst.args.size(); ++index) {
            const IrValue argument = inst.args[index];
            args[index] = function[argument].isConstant() ? function.laneBits(argument, lane) : bits[argument];
        }
        if (inst.op == Param || inst.type == IrType::Void)
            bits[value] = inst.op == Param ? params[inst.immediate & 1] : args[0];
        else
            bits[value] =
                evaluateOp(inst.op, bitWidth(function[inst.args[0]].type), args).value() & lowBits(bitWidth(inst.type));
    });
    return bits;
}

std::vector<u64> storesOf(const IrFunction& function) {
    std::vector<u64> stores;
    for (unsigned input = 0; input < inputCount; ++input) {
        const std::vector<u64> bits = evaluate(function, input);
        for (const IrValue value : function.blocks[0].insts)
            if (function[value].writes()) stores.push_back(bits[value]);
    }
    return stores;
}

TEST(Ranges, HoldEveryResult) {
    for (unsigned seed = 0; seed < seedCount; ++seed) {
        const IrFunction function = Generator(seed).run();
        IrRanges ranges(function);
        function.forEachValue([&](IrValue value) { ranges.add(value); });
        for (unsigned input = 0; input < inputCount; ++input) {
            const std::vector<u64> bits = evaluate(function, input);
            for (const IrValue value : function.blocks[0].insts) {
                if (!isInteger(function[value].type)) continue;
                const IrRange range = ranges.of(value);
                ASSERT_TRUE(range.min <= bits[value] && bits[value] <= range.max && (bits[value] & ~range.bits) == 0)
                    << printInst(function, value) << " is " << bits[value] << " in\n"
                    << printFunction(function);
            }
        }
    }
}

TEST(Ranges, AreTightForAScaledIndex) {
    const IrFunction function = parseFunction(R"(func @f lanes=8 {
        b0:
          %wave = param i32 which=wave_index max=3
          %first = shl i32 %wave, i32(3)
          %index = or i32 %first, i32(0:1)
          %scaled = mul i32 %index, i32(12)
          %address = add i32 %scaled, i32(64)
          exit
        })");
    IrRanges ranges(function);
    const IrValue address = function.blocks[0].insts[4];
    EXPECT_EQ(ranges.of(address).max, 0xffffffff);
    function.forEachValue([&](IrValue value) { ranges.add(value); });
    EXPECT_EQ(ranges.of(address).min, 64);
    EXPECT_EQ(ranges.of(address).max, 64 + 31 * 12);
    EXPECT_EQ(ranges.of(address).trailingZeros(), 2);
}

TEST(IntegerPasses, KeepEveryResult) {
    for (unsigned seed = 0; seed < seedCount; ++seed) {
        IrFunction function = Generator(seed).run();
        const std::vector<u64> expected = storesOf(function);
        for (const auto pass :
             {simplify, narrowIntegers, joinHalves, expandCarries, simplifyShapes, splitWideIntegers, simplifyShapes}) {
            const IrFunction before = function;
            pass(function);
            ASSERT_TRUE(verify(function).empty() && storesOf(function) == expected)
                << printFunction(before) << "became\n"
                << printFunction(function);
        }
    }
}

} // namespace
} // namespace wavelift
