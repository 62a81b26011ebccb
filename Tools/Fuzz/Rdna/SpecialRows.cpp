// The rows that random operands would make fault, hang or destroy the program around them.
#include "Fuzz/Rdna/Generator.hpp"

namespace wavelift::fuzz {
namespace {

using enum RdnaOpcode;
using enum RdnaField;

bool endsWave(const RdnaRow& row) {
    return isNamed(row, "s_endpgm") || isNamed(row, "halt") || row.opcode == S_SETKILL || row.opcode == S_TRAP ||
           row.opcode == S_CODE_END || row.opcode == V_ILLEGAL;
}

bool jumps(const RdnaRow& row) {
    return row.opcode == S_SETPC_B64 || row.opcode == S_SWAPPC_B64 || row.opcode == S_RFE_B64;
}

} // namespace

bool Generator::needsRoom(const RdnaRow& row) {
    return row.has(RdnaTrait::Branch) || jumps(row) || isNamed(row, "barrier");
}

bool Generator::writeSpecial(const RdnaRow& row) {
    const RdnaOpcode opcode = row.opcode;
    if (opcode == S_CALL_B64 || jumps(row)) {
        call(opcode == S_CALL_B64 ? S_CALL_B64 : S_SWAPPC_B64, opcode == S_RFE_B64 ? S_RFE_B64 : S_SETPC_B64);
    } else if (isNamed(row, "subvector")) {
        subvectorLoop();
    } else if (row.has(RdnaTrait::Branch)) {
        uniformIf(opcode);
    } else if (endsWave(row)) {
        const u32 past = newLabel();
        emit({S_CMP_EQ_U32, sgpr(Sgpr::small), constant(random.between(0, maxSmall))});
        emitBranch({S_CBRANCH_SCC0}, past);
        emit({opcode, constant(random.below(300))});
        place(past);
    } else if (opcode == S_BARRIER_SIGNAL || opcode == S_BARRIER_SIGNAL_ISFIRST || opcode == S_BARRIER_WAIT) {
        barrier(opcode == S_BARRIER_WAIT ? S_BARRIER_SIGNAL : opcode);
    } else if (opcode == S_GET_BARRIER_STATE) {
        emit({opcode, scalarResult(), random.oneOf({constant(-1), constant(0), m0()})});
    } else if (opcode == S_SENDMSG) {
        emit({opcode, constant(isGfx10() ? random.oneOf({1, 1, 3, 7, 9, 0x122}) : random.oneOf({1, 2, 3, 9}))});
    } else if (isNamed(row, "sendmsg_rtn")) {
        const Operand result = scalarResult(opcode == S_SENDMSG_RTN_B64 ? 2 : 1);
        emit({opcode, result, {.literal = random.oneOf({0x80U, 0x82U, 0x83U, 0x83U, isGfx1250() ? 0x88U : 0x87U})}});
    } else if (isNamed(row, "etreg")) {
        hardwareRegister(row);
    } else if (isNamed(row, "gws")) {
        globalSync(row);
    } else if (isNamed(row, "v_movrel") || opcode == V_SWAPREL_B32) {
        // This keeps M0 from leading to a temporary.
        program.setup.vgprCount = 24;
        if (random.oneIn(2))
            emit({S_AND_B32, m0(), random.oneIn(2) ? scalarSource() : constant(random.bits()), constant(0x70007)});
        randomAlu(row);
    } else if (isNamed(row, "s_movrel")) {
        // Otherwise M0 could lead to any register.
        if (!isLast || random.oneIn(2))
            emit({S_AND_B32, m0(), random.oneIn(2) ? sgpr(Sgpr::small) : constant(random.below(4)), constant(2)});
        randomAlu(row);
    } else {
        return false;
    }
    return true;
}

void Generator::hardwareRegister(const RdnaRow& row) {
    constexpr u32 mode = 1, status = 2, scratchLow = 20, scratchHigh = 21, hardwareId = 23, cycles = 29;
    const u32 rare = isGfx12() ? random.oneOf({4U, 17U, 30U, isGfx1250() ? 28U : 4U}) : random.oneOf({3U, 15U});
    const u32 id = random.oneOf({mode, mode, mode, mode, status, scratchLow, scratchHigh, hardwareId, cycles, rare});
    const u32 shift = random.oneOf({0U, 0U, 2U, 4U, random.below(32)});
    // The JIT compiles the rest of the program again for each MODE that it meets.
    const u32 width = row.opcode == S_SETREG_B32 && id == mode ? 1 : random.oneOf({2U, 4U, 32U, 1 + random.below(32)});
    const Operand field{.literal = id | shift << 6 | (width - 1) << 11};
    if (row.opcode == S_GETREG_B32)
        emit({row.opcode, scalarResult(), field});
    else
        emit({row.opcode, row.opcode == S_SETREG_B32 ? scalarSource() : literal(random.bits()), field});
    if (isGfx1250() && id == mode && row.opcode != S_GETREG_B32) resetVgprMsbs();
}

// The counter is first set so that nothing waits.
void Generator::globalSync(const RdnaRow& row) {
    constexpr u32 resources = 0xff00;
    const Operand count = compute({V_MOV_B32, constant(row.opcode == DS_GWS_BARRIER ? 0 : 2)});
    emit({V_WRITELANE_B32, count, constant(row.opcode == DS_GWS_BARRIER ? 0 : 2), constant(0)});
    emit({S_MOV_B32, m0(), constant(resources << 16 | 0x100)});
    RdnaFieldValues values;
    values[Gds] = 1;
    values[Offset] = random.below(64);
    values[Address] = count.code;
    emitRow(catalog.row(DS_GWS_INIT), values);
    values[Address] = vectorSource().code;
    emitRow(row, values);
    readBackGds(compute({V_MOV_B32, constant(0)}), 4 * values[Offset]);
}

void Generator::readBackGds(Operand address, u32 offset) {
    RdnaFieldValues values;
    values[Gds] = 1;
    values[Address] = address.code;
    values[Offset] = offset;
    values[Offset2] = offset >> 8;
    values[Dst] = vectorResult().code;
    emitRow(catalog.row(DS_LOAD_B32), values);
}

} // namespace wavelift::fuzz
