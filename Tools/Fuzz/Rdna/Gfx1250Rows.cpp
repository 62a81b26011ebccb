// What only gfx1250 has, and random operands do not reach: high VGPRs, tensors, named barriers and flat scratch.
#include "Fuzz/Rdna/Generator.hpp"

#include "RdnaDecoder/RdnaDecoder.hpp"

#include <algorithm>

namespace wavelift::fuzz {
namespace {

using enum RdnaOpcode;
using enum RdnaField;

/// Those that may be VGPRs, results first.
std::array<RdnaOperand, 11> operandsOf(const RdnaInstruction& inst) {
    return {inst.dst[0],         inst.dual.dst,    inst.src[0],      inst.src[1],
            inst.src[2],         inst.dual.src[0], inst.dual.src[1], inst.dual.src[2],
            inst.memory.address, inst.memory.data, inst.memory.data2};
}

constexpr size_t resultCount = 2;

} // namespace

bool Generator::writeGfx1250Special(const RdnaRow& row) {
    if (row.encoding == RdnaEncoding::Tensor)
        tensorCopy(row);
    else if (row.opcode == S_ADD_PC_I64)
        relativeJump();
    else if (isNamed(row, "s_barrier") && !scope.isInBarrier && random.oneIn(2))
        otherBarrier(row.opcode == S_BARRIER_SIGNAL_ISFIRST ? row.opcode : S_BARRIER_SIGNAL);
    else if (row.opcode == S_SET_VGPR_MSB) {
        emit({S_SET_VGPR_MSB, {.literal = random.below(1 << 16)}});
        resetVgprMsbs();
    } else
        return false;
    return true;
}

void Generator::resetVgprMsbs() {
    constexpr u32 wholeMode = 1 | 31 << 11;
    emit({S_GETREG_B32, scalarResult(), {.literal = wholeMode}});
    emit({S_SET_VGPR_MSB, {.literal = 0}});
}

/// Copies the last instruction's operands to other banks of 256 VGPRs, runs it there, and copies its results back.
void Generator::moveToHighVgprs() {
    constexpr u32 maxCopies = 8, destinationShift = 6;
    const RdnaInstruction inLow =
        decode(program.target.target, waveSize(), program.statements.back().bytes, 0).instruction;
    const u32 msbs = random.below(256);
    const auto low = operandsOf(inLow);
    const auto high = operandsOf(withVgprMsbs(inLow, VgprMsbs::set(0, msbs)).instruction);
    u32 copies = 0;
    for (size_t index = 0; index < low.size(); ++index) copies += low[index] != high[index] ? low[index].dwords : 0;
    if (copies == 0 || copies > maxCopies) return;

    const auto copy = [&](size_t count, u32 shift) {
        for (size_t index = 0; index < count; ++index) {
            if (low[index] == high[index]) continue;
            emit({S_SET_VGPR_MSB, {.literal = high[index].index / rdnaVgprCount << shift}});
            for (u32 number = low[index].index; number < low[index].index + low[index].dwords; ++number)
                emit({V_MOV_B32, vgpr(number), vgpr(number)});
        }
    };
    Statement moved = std::move(program.statements.back());
    program.statements.pop_back();
    copy(low.size(), destinationShift);
    emit({S_SET_VGPR_MSB, {.literal = msbs}});
    program.statements.push_back(std::move(moved));
    copy(resultCount, 0);
    emit({S_SET_VGPR_MSB, {.literal = 0}});
}

void Generator::relativeJump() {
    const Operand distance = constant(random.oneOf({0, 4, 4}));
    emit({S_ADD_PC_I64, random.oneIn(3) ? compute({S_MOV_B64, distance}) : distance});
    emit({S_NOT_B32, scalarResult(), scalarSource()});
}

/// The cluster's barrier, or a named one that each signal completes.
void Generator::otherBarrier(RdnaOpcode signal) {
    constexpr i32 cluster = -3, oneMember = 1 << 16;
    const i32 number = random.oneIn(3) ? cluster : random.oneOf({0, 1, 1, 2, 16});
    const Operand name = number != cluster && random.oneIn(2) ? m0() : constant(number);
    if (number != cluster) {
        emit({S_MOV_B32, m0(), constant(oneMember | number)});
        emit({S_BARRIER_INIT, m0()});
        emit({S_BARRIER_JOIN, name});
    }
    emit({signal, name});
    if (signal == S_BARRIER_SIGNAL_ISFIRST) emit({S_CSELECT_B32, scalarResult(), constant(1), constant(2)});
    if (random.oneIn(2)) emit({S_GET_BARRIER_STATE, scalarResult(), name});
    emit({S_BARRIER_WAIT, constant(number)});
    if (random.oneIn(2)) emit({S_BARRIER_LEAVE});
}

/// A small tile of two dimensions. Both engines share the copy, so this tests how it is ordered among other accesses.
void Generator::tensorCopy(const RdnaRow& row) {
    constexpr u32 active = 1, imageType = 2U << 30, arrives = 1 << 18, pads = 1 << 20;
    usesGlobalMemory = true;
    const Operand first = newSgprs(4);
    emit({S_MOV_B32, first, constant(active)});
    emit({S_MOV_B32, sgpr(first.code + 1), constant(4 * random.below(program.setup.ldsBytes / 4))});
    emit({S_MOV_B32, sgpr(first.code + 2), sgpr(Sgpr::middle)});
    emit({S_OR_B32, sgpr(first.code + 3), sgpr(Sgpr::middle + 1), constant(imageType)});

    const u32 flags = random.below(4) << 16 | (random.bits() & (arrives | pads)) | random.oneOf({0, 0, 1, 2});
    const u32 width = random.between(1, 12), height = random.between(1, 6);
    const u32 words[] = {flags,
                         random.below(14) << 16 | random.below(64),
                         random.below(8) << 16,
                         width << 16,
                         height,
                         random.below(17),
                         0,
                         0};
    const Operand second = newSgprs(std::size(words));
    for (u32 index = 0; index < std::size(words); ++index)
        emit({S_MOV_B32, sgpr(second.code + index), constant(words[index])});
    emit({row.opcode, first, second, null(), null()});
}

/// The upper dword has the lane, here mostly the work-item's own.
Operand Generator::flatScratchAddress(Operand offset) {
    constexpr u32 laneShift = 20;
    Operand lane = compute({V_MBCNT_LO_U32_B32, constant(-1), constant(0)});
    if (random.oneIn(4)) lane = compute({V_XOR_B32, constant(random.below(32)), lane});
    const Operand address = newVgprs(2);
    emit({V_MOV_B32, address, offset});
    emit({V_LSHLREV_B32, address.high(), constant(laneShift), lane});
    emit({V_ADD_NC_U64, address, flatScratchBase, address});
    return address;
}

/// As compilers compute `base + index * stride` with 64-bit instructions.
Operand Generator::wideAddress(Operand base, const Index& index, i32 stride, bool isSigned) {
    if (random.oneIn(3))
        return compute({isSigned ? V_MAD_NC_I64_I32 : V_MAD_NC_U64_U32, index.reg, constant(stride), base});
    const i32 shift = std::min(std::countr_zero(static_cast<u32>(stride)), 4);
    const Operand unshifted = scale(index, stride >> shift).reg;
    const Operand wide = newVgprs(2);
    emit({V_MOV_B32, wide, unshifted});
    emit({V_ASHRREV_I32, wide.high(), constant(31), isSigned ? wide : constant(0)});
    if (random.oneIn(2)) return compute({V_LSHL_ADD_U64, wide, constant(shift), base});
    return compute({V_ADD_NC_U64, base, compute({V_MUL_U64, constant(1 << shift), wide})});
}

void Generator::chooseMatrixFormats(const RdnaRow& row, RdnaFieldValues& values) {
    for (const RdnaField field : {ScaleRowA, ScaleRowB, ReuseA, ReuseB}) values[field] = random.below(2);
    for (const RdnaField field : {ScaleFormatA, ScaleFormatB}) values[field] = random.oneOf({0, 0, 1, 2});
    if (!row.has(RdnaTrait::MatrixFormats)) return;
    const u32 formatOfB = random.below(5);
    values[OpSel] = random.below(5);
    values[OpSelHigh] = formatOfB;
    values[OpSelHigh2] = formatOfB >> 2;
}

} // namespace wavelift::fuzz
