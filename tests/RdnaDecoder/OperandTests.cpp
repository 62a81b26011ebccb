// What the text cannot show: implicit operands, constants' bits, selects and register numbering. The expected values
// follow from the manuals' "VALU Instruction Operands", "16-bit Math and VGPRs" and "Microcode Formats".
#include "LlvmMc.hpp"
#include "RdnaDecoder/RdnaDecoder.hpp"
#include "RdnaDecoder/RdnaTable.hpp"
#include "Support/Error.hpp"

#include <gtest/gtest.h>

namespace wavelift {
namespace {

using enum RdnaOpcode;
using Select = RdnaSelect;

RdnaInstruction assembled(const char* name, const std::string& text, unsigned waveSize = 32, u64 pc = 0) {
    const RdnaTarget target = targetNamed(name);
    const RdnaDecodeResult result = decode(target, waveSize, LlvmMc{target, waveSize}.assemble({text})[0], pc);
    if (!result.ok()) fail(ErrorCode::Internal, "'{}': {}", text, describe(result.status));
    return result.instruction;
}

RdnaDecodeResult encoded(const char* name, RdnaOpcode opcode, RdnaEncoding encoding,
                         std::initializer_list<std::pair<RdnaField, u32>> fields, RdnaForm form = RdnaForm::Plain) {
    const RdnaTarget target = targetNamed(name);
    RdnaFieldValues values;
    for (const auto& [field, value] : fields) values[field] = value;
    for (const RdnaRow* row : rowsOf(target))
        if (row->opcode == opcode && row->encoding == encoding)
            return decode(target, 32, encode(target, *row, values, form), 0);
    fail(ErrorCode::Internal, "{} has no {}", name, opcodeName(opcode));
}

TEST(Targets, AreFoundByNameAndByElfMach) {
    EXPECT_EQ(findTarget("GFX1013")->generation, RdnaGeneration::Rdna1);
    EXPECT_EQ(findTarget("gfx10-3-generic")->generation, RdnaGeneration::Rdna2);
    EXPECT_EQ(findTargetByElfMach(0x43)->name, "gfx1150");
    EXPECT_EQ(findTargetByElfMach(0x4e)->name, "gfx1201");
    EXPECT_FALSE(findTarget("gfx900"));
    EXPECT_THROW(targetNamed("gfx942"), Error);
}

// CDNA5 manual 3.3.2.3. The immediate 0xb9 gives src0 bank 1, src1 bank 2, src2 bank 3 and the destination bank 2.
RdnaDecodeResult inHighBanks(const std::string& text) {
    return withVgprMsbs(assembled("gfx1250", text), VgprMsbs::set(0, 0xb9));
}

TEST(VgprMsbs, FollowAnOperandsPlaceInTheFormula) {
    EXPECT_EQ(VgprMsbs::set(0xffffffff, 0xb9), 0xfffe6fffU);
    const auto moved = [](const std::string& text) { return toText(inHighBanks(text).instruction); };
    EXPECT_EQ(moved("v_fma_f32 v5, v2, v3, v4"), "v_fma_f32 v517, v258, v515, v772");
    EXPECT_EQ(moved("v_fmamk_f32 v5, v2, 0x12345678, v3"), "v_fmamk_f32 v517, v258, 0x12345678, v771");
    EXPECT_EQ(moved("v_dual_mov_b32 v0, s1 :: v_dual_fma_f32 v5, v2, v3, v4"),
              "v_dual_mov_b32 v512, s1 :: v_dual_fma_f32 v517, v258, v515, v772");
    EXPECT_EQ(moved("ds_store_2addr_b32 v1, v2, v3"), "ds_store_2addr_b32 v257, v514, v771");
    EXPECT_EQ(inHighBanks("v_fmac_f32 v5, v2, v3").instruction.src[2].index, 517);
}

TEST(VgprMsbs, CannotReachPastTheLastRegister) {
    const RdnaInstruction crossing =
        encoded("gfx1250", V_MOV_B64, RdnaEncoding::Vop1, {{RdnaField::Dst, 255}}).instruction;
    EXPECT_TRUE(withVgprMsbs(crossing, VgprMsbs::set(0, 0x80)).ok());
    EXPECT_EQ(withVgprMsbs(crossing, VgprMsbs::set(0, 0xc0)).status, RdnaDecodeStatus::InvalidOperand);
}

TEST(Opcodes, OneMeaningHasOneName) {
    EXPECT_EQ(assembled("gfx1250", "s_get_pc_i64 s[0:1]").opcode, S_GETPC_B64);
    EXPECT_EQ(assembled("gfx1010", "global_load_dword v0, v[0:1], off").opcode, GLOBAL_LOAD_B32);
    EXPECT_EQ(assembled("gfx1030", "s_addc_u32 s0, s1, s2").opcode, S_ADD_CO_CI_U32);
    EXPECT_EQ(assembled("gfx1030", "s_andn2_b32 s0, s1, s2").mnemonic(), "s_andn2_b32");
    EXPECT_EQ(assembled("gfx1100", "v_min_f32 v0, v1, v2").opcode, V_MIN_F32);
    EXPECT_EQ(assembled("gfx1200", "v_min_num_f32 v0, v1, v2").opcode, V_MIN_NUM_F32);
}

TEST(ScalarRegisters, M0AndNullSwapCodesOnGfx11) {
    const auto source = [](const char* target, u32 code) {
        return encoded(target, S_MOV_B32, RdnaEncoding::Sop1, {{RdnaField::Src0, code}}).instruction.src[0];
    };
    EXPECT_EQ(source("gfx1030", 124).index, ScalarIndex::m0);
    EXPECT_EQ(source("gfx1030", 125).kind, RdnaOperandKind::Null);
    EXPECT_EQ(source("gfx1100", 124).kind, RdnaOperandKind::Null);
    EXPECT_EQ(source("gfx1100", 125).index, ScalarIndex::m0);
}

TEST(ImplicitOperands, CarryUsesVccAtTheWaveSize) {
    const RdnaInstruction add = assembled("gfx1030", "v_add_co_ci_u32_e32 v1, vcc, v2, v3, vcc", 64);
    for (const RdnaOperand& mask : {add.dst[1], add.src[2]}) {
        EXPECT_EQ(mask.index, ScalarIndex::vccLo);
        EXPECT_EQ(mask.dwords, 2);
        EXPECT_EQ(mask.type, RdnaType::LaneMask);
    }
    EXPECT_EQ(assembled("gfx1100", "v_div_fmas_f32 v0, v1, v2, v3").src[3].index, ScalarIndex::vccLo);
    EXPECT_EQ(assembled("gfx1100", "v_cmpx_lt_f32_e64 v1, s2").dst[0].index, ScalarIndex::execLo);
}

TEST(ImplicitOperands, TheAccumulatorIsTheDestinationsHalfWithoutModifiers) {
    const RdnaOperand accumulator = assembled("gfx1100", "v_fmac_f16_e64 v5.h, -v1.l, -v2.l").src[2];
    EXPECT_EQ(accumulator.index, 5);
    EXPECT_EQ(accumulator.select, Select::Word1);
    EXPECT_FALSE(accumulator.negate);
}

TEST(ImplicitOperands, TheLiteralTakesItsPlaceInTheFormula) {
    const RdnaInstruction multiplies = assembled("gfx1030", "v_fmamk_f32 v0, v1, 0x12345678, v2");
    EXPECT_EQ(multiplies.src[1].value, 0x12345678U);
    EXPECT_EQ(multiplies.src[2].index, 2);
    EXPECT_EQ(assembled("gfx1030", "v_fmaak_f32 v0, v1, v2, 0x12345678").src[2].value, 0x12345678U);
}

TEST(Sopk, TheImmediateExtendsByItsType) {
    const RdnaInstruction add = assembled("gfx1030", "s_addk_i32 s7, 0xfffe");
    EXPECT_EQ(add.src[0].index, 7);
    EXPECT_EQ(add.src[1].value, 0xfffffffeU);
    EXPECT_EQ(assembled("gfx1200", "s_addk_co_i32 s7, 0xfffe").src[1].value, 0xfffffffeU);
    EXPECT_EQ(assembled("gfx1030", "s_cmpk_lt_u32 s7, 0xfffe").src[1].value, 0xfffeU);
    EXPECT_EQ(assembled("gfx1030", "s_cmpk_lt_u32 s7, 0xfffe").dstCount, 0);
    EXPECT_EQ(assembled("gfx1030", "s_branch -3", 32, 0x100).branchTarget, 0x100 + 4 - 12);
}

TEST(Constants, TakeTheOperandsWidth) {
    const std::pair<const char*, u64> cases[] = {
        {"v_add_f64 v[0:1], 0.15915494309189532, v[0:1]", 0x3fc45f306dc9c882},
        {"v_add_f32 v0, 0.15915494, v0", 0x3e22f983},
        {"v_add_f16 v0.l, 0.15915494, v0.l", 0x3118},
        {"v_pk_add_f16 v0, -2.0, v0", 0xc000},
        {"v_pk_add_u16 v0, -2, v0", 0xfffffffe},
        {"v_dot2acc_f32_f16 v0, 1.0, v0", 0x3c003c00},
        {"v_dot2_f32_bf16 v0, 1.0, v0, v0", 0x3f803f80},
        {"s_mov_b64 s[0:1], -16", 0xfffffffffffffff0},
        {"s_mov_b64 s[0:1], 0x80000000", 0x80000000},
        {"s_ashr_i64 s[0:1], 0x80000000, 1", 0xffffffff80000000},
        {"v_add_f64 v[0:1], 0x40080000, v[0:1]", 0x4008000000000000},
        {"v_fma_mix_f32 v0, 1.0, v0, v0 op_sel_hi:[0,0,0]", 0x3f800000},
        {"v_fma_mix_f32 v0, 1.0, v0, v0 op_sel_hi:[1,0,0]", 0x3c00},
    };
    for (const auto& [text, bits] : cases) EXPECT_EQ(assembled("gfx1100", text).src[0].value, bits) << text;
}

TEST(Selects, SdwaOpSelAndTrue16AreOneField) {
    const RdnaInstruction sdwa =
        assembled("gfx1030", "v_mov_b32_sdwa v1, sext(v2) dst_sel:BYTE_1 dst_unused:UNUSED_SEXT src0_sel:WORD_1");
    EXPECT_EQ(sdwa.src[0].select, Select::Word1);
    EXPECT_TRUE(sdwa.src[0].signExtend);
    EXPECT_EQ(sdwa.dst[0].select, Select::Byte1);
    EXPECT_EQ(sdwa.dst[0].fill, RdnaFill::SignExtend);

    for (const RdnaInstruction& each : {assembled("gfx1030", "v_fma_f16 v1, v2, v3, v4 op_sel:[0,1,0,1]"),
                                        assembled("gfx1100", "v_add_f16_e32 v1.h, v2.l, v3.h"),
                                        assembled("gfx1200", "v_add_f16_e64 v1.h, v2.l, v3.h")}) {
        EXPECT_EQ(each.dst[0].index, 1);
        EXPECT_EQ(each.dst[0].select, Select::Word1);
        EXPECT_EQ(each.dst[0].fill, RdnaFill::Preserve);
        EXPECT_EQ(each.src[0].select, Select::Word0);
        EXPECT_EQ(each.src[1].select, Select::Word1);
    }
    EXPECT_EQ(assembled("gfx1030", "v_add_f16_e32 v200, v2, v3").dst[0].index, 200);
    EXPECT_EQ(assembled("gfx1200", "v_s_rcp_f16 s1, s2").dst[0].fill, RdnaFill::Zero);
    EXPECT_EQ(assembled("gfx1100", "v_fma_mixhi_f16 v0, v1, v2, v3").dst[0].select, Select::Word1);
    EXPECT_EQ(assembled("gfx1030", "ds_read_u8_d16_hi v0, v1").dst[0].select, Select::Word1);
    EXPECT_EQ(assembled("gfx1100", "global_store_d16_hi_b8 v[0:1], v2, off").memory.data.select, Select::Word1);
}

TEST(Sdwa, ACompareKeepsItsSourceModifiers) {
    const RdnaInstruction compare =
        assembled("gfx1030", "v_cmp_lt_f32_sdwa vcc_lo, -v1, |s2| src0_sel:DWORD src1_sel:DWORD");
    EXPECT_TRUE(compare.src[0].negate);
    EXPECT_TRUE(compare.src[1].absolute);
    EXPECT_TRUE(compare.src[1].isScalar());
}

TEST(PackedSources, EachElementHasItsOwnSelectAndSign) {
    for (const std::string opcode : {"v_pk_add_f16", "v_pk_add_u16"}) {
        const RdnaOperand source =
            assembled("gfx1030", opcode + " v0, v1, v2 op_sel:[0,1] op_sel_hi:[1,0] neg_hi:[0,1]").src[1];
        EXPECT_EQ(source.select, Select::Word1);
        EXPECT_EQ(source.selectHigh, Select::Word0);
        EXPECT_FALSE(source.negate);
        EXPECT_TRUE(source.negateHigh);
    }
}

TEST(DotProducts, SignednessIsInTheTypes) {
    const RdnaInstruction mixed = assembled("gfx1100", "v_dot4_i32_iu8 v0, v1, v2, v3 neg_lo:[0,1,0]");
    EXPECT_EQ(mixed.src[0].type, RdnaType::PackedU8);
    EXPECT_EQ(mixed.src[1].type, RdnaType::PackedI8);
    EXPECT_FALSE(mixed.src[1].negate);
    EXPECT_EQ(assembled("gfx1030", "v_dot4_i32_i8 v0, v1, v2, v3").src[0].type, RdnaType::PackedI8);
}

TEST(Vopd, SplitsIntoOrdinaryInstructions) {
    const RdnaInstruction pair = assembled("gfx1100", "v_dual_mov_b32 v4, v1 :: v_dual_cndmask_b32 v7, v2, v3");
    const auto [x, y] = pair.halves();
    EXPECT_EQ(x.opcode, V_MOV_B32);
    EXPECT_EQ(y.opcode, V_CNDMASK_B32);
    EXPECT_EQ(y.dst[0].index, 7);
    EXPECT_EQ(y.srcCount, 3);
    EXPECT_EQ(y.src[2].index, ScalarIndex::vccLo);
    EXPECT_FALSE(x.isDual() || y.isDual());
}

TEST(Memory, AnAtomicHasADestinationOnlyIfItReturns) {
    const RdnaInstruction returning = assembled("gfx1030", "buffer_atomic_cmpswap v[4:5], off, s[0:3], 0 glc");
    EXPECT_TRUE(returning.memory.returns);
    EXPECT_EQ(returning.memory.data.dwords, 2);
    EXPECT_EQ(returning.dst[0].dwords, 1);
    EXPECT_EQ(assembled("gfx1200", "global_atomic_add_u32 v0, v1, s[0:1]").dstCount, 0);
    EXPECT_TRUE(assembled("gfx1200", "ds_add_rtn_u32 v0, v1, v2").memory.returns);
}

TEST(UnusedFields, AreIgnored) {
    using enum RdnaField;
    // The third source would ask for a literal.
    const auto add = encoded("gfx1030", V_ADD_NC_U32, RdnaEncoding::Vop3,
                             {{Src0, 257}, {Src1, 258}, {Src2, 255}, {Omod, 3}, {OpSel, 15}});
    ASSERT_TRUE(add.ok());
    EXPECT_EQ(add.instruction.length, 8);
    EXPECT_EQ(toText(add.instruction), "v_add_nc_u32_e64 v0, v1, v2");
    EXPECT_EQ(toText(encoded("gfx1100", DS_LOAD_B32, RdnaEncoding::Ds, {{Data, 9}, {Data2, 9}}).instruction),
              "ds_load_b32 v0, v0");
}

TEST(InvalidInstructions, SayWhy) {
    using enum RdnaField;
    using enum RdnaDecodeStatus;
    constexpr u32 vccz = 251;
    EXPECT_EQ(encoded("gfx1100", DS_LOAD_B64, RdnaEncoding::Ds, {{Dst, 255}}).status, InvalidOperand);
    EXPECT_EQ(encoded("gfx1100", S_MOV_B64, RdnaEncoding::Sop1, {{Dst, ScalarIndex::execHi}}).status, InvalidOperand);
    EXPECT_EQ(encoded("gfx1100", S_LOAD_B256, RdnaEncoding::Smem, {{Data, 104}}).status, InvalidOperand);
    EXPECT_EQ(encoded("gfx1100", S_MOV_B32, RdnaEncoding::Sop1, {{Src0, vccz}}).status, InvalidOperand);
    EXPECT_EQ(encoded("gfx1030", S_MOV_B32, RdnaEncoding::Sop1, {{Src0, vccz}}).status, Ok);
    EXPECT_EQ(encoded("gfx1030", V_MOV_B32, RdnaEncoding::Vop1, {{DppControl, 0x130}}, RdnaForm::Dpp16).status,
              InvalidModifier);
    EXPECT_EQ(encoded("gfx1030", V_MOV_B32, RdnaEncoding::Vop1, {{Select0, 7}}, RdnaForm::Sdwa).status,
              InvalidModifier);
    EXPECT_EQ(encoded("gfx1030", V_RCP_F64, RdnaEncoding::Vop1, {}, RdnaForm::Dpp8).status, InvalidModifier);
}

} // namespace
} // namespace wavelift
