// Integer arithmetic, bit operations and integer comparisons.
#include "WaveInterpreter/LaneOperation.hpp"

namespace wavelift::wave::interpreter {
namespace {

using enum Opcode;

/// Doubles hold these quotients closely enough to truncate, and hosts divide them a vector at a time.
u32 quotient(i32 a, i32 b) {
    const i32 divisor = b == 0 || b == -1 ? 1 : b;
    const auto result = static_cast<u32>(static_cast<i32>(static_cast<double>(a) / divisor));
    return b == 0 ? 0 : b == -1 ? 0 - result : result;
}

u32 reversed(u32 a) {
    a = (a & 0x5555'5555) << 1 | (a >> 1 & 0x5555'5555);
    a = (a & 0x3333'3333) << 2 | (a >> 2 & 0x3333'3333);
    a = (a & 0x0f0f'0f0f) << 4 | (a >> 4 & 0x0f0f'0f0f);
    a = (a & 0x00ff'00ff) << 8 | (a >> 8 & 0x00ff'00ff);
    return std::rotl(a, 16);
}

u32 fieldMask(u32 width) { return (1U << width % 32) - 1; }

void addArithmetic(Operations& operations) {
    operations[Iadd] = inEachLane([](u32 a, u32 b) { return a + b; });
    operations[Isub] = inEachLane([](u32 a, u32 b) { return a - b; });
    operations[Imul] = inEachLane([](u32 a, u32 b) { return a * b; });
    operations[ImulHi] = inEachLane([](u32 a, u32 b) -> u32 { return u64{a} * b >> 32; });
    operations[Imad] = inEachLane([](u32 a, u32 b, u32 c) { return a * b + c; });
    operations[Idiv] = inEachLane([](i32 a, i32 b) { return quotient(a, b); });
    operations[Imod] = inEachLane([](u32 a, u32 b) { return b == 0 ? 0 : a - quotient(a, b) * b; });
    operations[Ineg] = inEachLane([](u32 a) { return 0 - a; });
    operations[Iabs] = inEachLane([](u32 a) { return static_cast<i32>(a) < 0 ? 0 - a : a; });
    operations[Imin] = inEachLane([](i32 a, i32 b) { return std::min(a, b); });
    operations[Imax] = inEachLane([](i32 a, i32 b) { return std::max(a, b); });
    operations[Iclamp] = inEachLane([](i32 a, i32 low, i32 high) { return std::min(std::max(a, low), high); });
}

void addBitOperations(Operations& operations) {
    operations[And] = inEachLane([](u32 a, u32 b) { return a & b; });
    operations[Or] = inEachLane([](u32 a, u32 b) { return a | b; });
    operations[Xor] = inEachLane([](u32 a, u32 b) { return a ^ b; });
    operations[Not] = inEachLane([](u32 a) { return ~a; });
    operations[Shl] = inEachLane([](u32 a, u32 count) { return a << count % 32; });
    operations[Shr] = inEachLane([](u32 a, u32 count) { return a >> count % 32; });
    operations[Sar] = inEachLane([](i32 a, u32 count) { return a >> count % 32; });
    operations[Bitcount] = inEachLane([](u32 a) { return std::popcount(a); });
    operations[Bitfind] = inEachLane([](u32 a) { return a == 0 ? -1 : std::countl_zero(a); });
    operations[Bitrev] = inEachLane([](u32 a) { return reversed(a); });
    operations[Bfe] = inEachLane([](u32 a, u32 offset, u32 width) { return a >> offset % 32 & fieldMask(width); });
    operations[Bfi] = inEachLane([](u32 base, u32 insert, u32 offset, u32 width) {
        const u32 field = fieldMask(width) << offset % 32;
        return (base & ~field) | (insert << offset % 32 & field);
    });
}

void addComparisons(Operations& operations) {
    operations[IcmpEq] = operations[UcmpEq] = inEachLane([](u32 a, u32 b) { return a == b; });
    operations[IcmpNe] = operations[UcmpNe] = inEachLane([](u32 a, u32 b) { return a != b; });
    operations[IcmpLt] = inEachLane([](i32 a, i32 b) { return a < b; });
    operations[IcmpLe] = inEachLane([](i32 a, i32 b) { return a <= b; });
    operations[IcmpGt] = inEachLane([](i32 a, i32 b) { return a > b; });
    operations[IcmpGe] = inEachLane([](i32 a, i32 b) { return a >= b; });
    operations[UcmpLt] = inEachLane([](u32 a, u32 b) { return a < b; });
    operations[UcmpLe] = inEachLane([](u32 a, u32 b) { return a <= b; });
    operations[UcmpGt] = inEachLane([](u32 a, u32 b) { return a > b; });
    operations[UcmpGe] = inEachLane([](u32 a, u32 b) { return a >= b; });
}

} // namespace

void addIntegerOperations(Operations& operations) {
    addArithmetic(operations);
    addBitOperations(operations);
    addComparisons(operations);
}

} // namespace wavelift::wave::interpreter
