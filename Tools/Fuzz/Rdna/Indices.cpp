// Integer expressions of the work-item's ids, with bounds on their values. They give addresses every shape that the
// optimiser knows, and shapes that are almost those.
#include "Fuzz/Rdna/Generator.hpp"

#include <algorithm>
#include <bit>

namespace wavelift::fuzz {

using enum RdnaOpcode;

namespace {

/// Bounds stay below this, so that products of them fit 24 bits.
constexpr i32 maxMagnitude = 1 << 12;

i32 onesUpTo(i32 value) { return lowBits(std::bit_width(static_cast<u32>(value))); }

} // namespace

Index Generator::workItemId(u32 axis) {
    if (!program.setup.isLaunch()) {
        const i32 last = waveSize() - 1;
        if (random.oneIn(5)) return {vgpr(Vgpr::ids), 0, last}; // the same numbers, but the JIT cannot know
        const Operand lane = compute({V_MBCNT_LO_U32_B32, constant(-1), constant(0)});
        if (waveSize() == 64) emit({V_MBCNT_HI_U32_B32, lane, constant(-1), lane});
        return {lane, 0, last};
    }
    const Dim3& size = *program.setup.groupSize;
    const i32 last = size[axis] - 1;
    if (isGfx10()) return {vgpr(Vgpr::ids + axis), 0, last};
    if (axis != 0) return {compute({V_BFE_U32, vgpr(Vgpr::ids), constant(10 * axis), constant(10)}), 0, last};
    if (size[1] * size[2] == 1 && !random.oneIn(4)) return {vgpr(Vgpr::ids), 0, last};
    return {compute({V_AND_B32, constant(0x3ff), vgpr(Vgpr::ids)}), 0, last};
}

Index Generator::globalId(u32 axis) {
    const Index local = workItemId(axis);
    if (!program.setup.isLaunch() || axis == 2) return local;
    const u32 size = (*program.setup.groupSize)[axis];
    const i32 last = (*program.setup.globalSize)[axis] - 1;
    if (last == local.high) return local;
    const Operand group = sgpr(Sgpr::groupId + axis);
    if (std::has_single_bit(size) && !random.oneIn(4))
        return {compute({random.oneOf({V_LSHL_OR_B32, V_LSHL_ADD_U32}), group, constant(std::countr_zero(size)),
                         local.reg}),
                0, last};
    if (random.oneIn(2))
        return {compute({V_ADD_NC_U32, compute({S_MUL_I32, group, constant(size)}), local.reg}), 0, last};
    // As compilers do, this multiplies in 64 bits with whatever is in the next register.
    return {compute({V_MAD_CO_U64_U32, null(), group, constant(size), local.reg}), 0, last};
}

/// Different in every work-item of the grid.
Index Generator::itemNumber() {
    Index number = globalId(0);
    for (u32 axis = 1; axis < 3 && program.setup.isLaunch(); ++axis) {
        if ((*program.setup.globalSize)[axis] == 1) continue;
        const Index id = globalId(axis);
        const i32 pitch = number.high + 1;
        number = {compute({V_MAD_U32_U24, id.reg, constant(pitch), number.reg}), 0, id.high * pitch + number.high};
    }
    return number;
}

Index Generator::rootIndex() {
    if (!scope.indices.empty() && !random.oneIn(3))
        return random.oneIn(2) ? scope.indices.back() : random.among(scope.indices);
    const u32 axis = random.oneOf({0, 0, 0, 1, 1, 2});
    switch (random.below(10)) {
    case 0: {
        const i32 mask = random.oneOf({1, 7, 31, 63});
        return {compute({V_AND_B32, constant(mask), vectorSource(1, RdnaType::U32)}), 0, mask};
    }
    case 1: return {compute({V_MOV_B32, sgpr(Sgpr::small)}), 0, maxSmall};
    case 2:
    case 3: return itemNumber();
    case 4:
    case 5: return workItemId(axis);
    default: return globalId(axis / 2);
    }
}

Index Generator::vary(const Index& index) {
    const auto [reg, low, high] = index;
    const i32 amount = random.oneOf({1, 1, 2, 3, 4, 8, 15, 16, 17, 32});
    const i32 shift = random.between(1, 5);
    const i32 within = random.between(low, high);
    const i32 cap = std::max(within, 0);
    switch (random.below(low < 0 ? 10 : 17)) {
    case 0: return {compute({V_ADD_NC_U32, constant(amount), reg}), low + amount, high + amount};
    case 1: return {compute({V_SUB_NC_U32, reg, constant(amount)}), low - amount, high - amount};
    case 2: return {compute({V_ADD_NC_U32, sgpr(Sgpr::small), reg}), low, high + maxSmall};
    case 3: return {compute({V_SUB_NC_U32, constant(high), reg}), 0, high - low};
    case 4: return {compute({V_MIN_I32, sgpr(Sgpr::limit), reg}), std::min(low, 0), std::min(high, maxLimit)};
    case 5: return {compute({V_MAX_I32, constant(within), reg}), within, high};
    case 6: return {compute({V_ASHRREV_I32, constant(shift), reg}), low >> shift, high >> shift};
    case 7: { // every lane but one keeps the pattern
        const Operand odd = compute({V_CMP_EQ_U32, random.oneOf({constant(within), sgpr(Sgpr::limit)}), reg});
        return {compute({V_ADD_CO_CI_U32, null(), constant(0), reg, odd}), low, high + 1};
    }
    case 8: {
        const Index other = rootIndex();
        return {compute({V_CNDMASK_B32, other.reg, reg, condition()}), std::min(low, other.low),
                std::max(high, other.high)};
    }
    case 9: {
        const Index other = rootIndex();
        return {compute({V_MAD_I32_I24, other.reg, constant(amount), reg}), low + other.low * amount,
                high + other.high * amount};
    }
    case 10: return {compute({V_XOR_B32, constant(amount), reg}), 0, onesUpTo(high | amount)};
    case 11: return {compute({V_OR_B32, constant(amount), reg}), amount, onesUpTo(high | amount)};
    case 12: {
        const i32 mask = random.oneOf({(1 << shift) - 1, 0xff, 0x3ff, -amount & 0xfff});
        return {compute({V_AND_B32, constant(mask), reg}), 0, std::min(mask, high)};
    }
    case 13: return {compute({V_LSHRREV_B32, constant(shift), reg}), low >> shift, high >> shift};
    case 14: return {compute({V_MUL_LO_U32, sgpr(Sgpr::small), reg}), 0, high * maxSmall};
    case 15:
        return {compute({V_LSHL_ADD_U32, sgpr(Sgpr::small), constant(shift), reg}), low, high + (maxSmall << shift)};
    default: return {compute({V_MIN_U32, constant(cap), reg}), low, cap};
    }
}

Index Generator::randomIndex() {
    Index index = rootIndex();
    for (u32 steps = isTable ? random.below(4) / 3 : random.oneOf({0, 0, 1, 1, 2, 3}); steps > 0; --steps)
        index = confine(vary(index), -maxMagnitude, maxMagnitude);
    return index;
}

/// The bounds must include 0.
Index Generator::confine(Index index, i32 low, i32 high) {
    if (index.low >= low && index.high <= high) return index;
    if (const i32 mask = onesUpTo(high + 1) / 2; random.oneIn(3))
        return {compute({V_AND_B32, constant(mask), index.reg}), 0, mask};
    if (index.low < low) index = {compute({V_MAX_I32, constant(low), index.reg}), low, std::max(index.high, low)};
    if (index.high > high) index = {compute({V_MIN_I32, constant(high), index.reg}), std::min(index.low, high), high};
    return index;
}

Index Generator::scale(const Index& index, i32 factor) {
    if (factor == 1) return index;
    const auto bits = static_cast<u32>(factor);
    const Operand product = std::has_single_bit(bits)
                                ? compute({V_LSHLREV_B32, constant(std::countr_zero(bits)), index.reg})
                                : compute({random.oneOf({V_MUL_LO_U32, V_MUL_I32_I24}), constant(factor), index.reg});
    return {product, index.low * factor, index.high * factor};
}

i32 Generator::randomStride(u32 bytes, bool isAligned) {
    const i32 size = bytes;
    if (!isAligned && random.oneIn(8)) return random.oneOf({1, 2, 4, size + 1, size + 4});
    return size * random.oneOf({1, 1, 1, 1, 1, 2, 2, 3, 4, 5, 8});
}

/// In bytes, for an access that must end within `room`.
Index Generator::randomOffset(i32 room, u32 bytes, bool isAligned) {
    const i32 stride = randomStride(bytes, isAligned);
    return scale(confine(randomIndex(), 0, std::max<i32>(room - bytes, 0) / stride), stride);
}

/// A lane mask that is seldom empty or full.
Operand Generator::condition() {
    const Operand mask = random.oneIn(2) ? vcc : newMask();
    const u32 choice = random.below(4);
    if (choice == 0 && theme == Theme::Floats) {
        emit({random.oneOf({V_CMP_LT_F32, V_CMP_NLT_F32}), mask, vectorSource(1, RdnaType::F32),
              vectorSource(1, RdnaType::F32)});
    } else if (choice <= 1) {
        emit({random.oneOf({V_CMP_LT_I32, V_CMP_GE_U32}), mask, vectorSource(),
              random.oneIn(2) ? vectorSource() : scalarSource()});
    } else {
        const Index index = rootIndex();
        emit({random.oneOf({V_CMP_GT_U32, V_CMP_GT_I32, V_CMP_LE_I32, V_CMP_LE_U32, V_CMP_NE_U32, V_CMP_EQ_U32}), mask,
              random.oneOf({sgpr(Sgpr::limit), constant(random.between(index.low, index.high + 1))}), index.reg});
    }
    scope.masks.push_back(mask);
    return mask;
}

/// Sets SCC.
void Generator::uniformCondition() {
    if (random.oneIn(4)) return emitMask({S_AND_B32, null(), exec, condition()});
    emit({random.oneOf({S_CMP_LT_U32, S_CMP_GE_I32, S_CMP_LG_U32}),
          random.oneIn(3) ? scalarSource() : sgpr(Sgpr::small), constant(random.between(1, maxSmall))});
}

} // namespace wavelift::fuzz
