// The two kinds of program. A table program runs a few rows side by side and is compared in every register. A kernel
// has control flow and addressing, and is mostly seen only through its stores, as real code is.
#include "Fuzz/Rdna/Generator.hpp"

#include "RdnaDecoder/RdnaDecoder.hpp"

#include <algorithm>

namespace wavelift::fuzz {
namespace {

using enum RdnaOpcode;

constexpr size_t maxStatements = 100;
constexpr u32 rowsPerTableProgram = 4;
/// With more, a row of results would not fit its slot.
constexpr u32 maxWorkItems = 192;

constexpr RdnaOpcode floatOpcodes[] = {
    V_ADD_F32,           V_ADD_F32,     V_SUB_F32,      V_MUL_F32,     V_MUL_F32,        V_FMA_F32,
    V_FMA_F32,           V_FMAC_F32,    V_FMAAK_F32,    V_MAD_F32,     V_MIN_F32,        V_MAX_F32,
    V_MIN_NUM_F32,       V_MAX_NUM_F32, V_MED3_F32,     V_MAXIMUM_F32, V_CNDMASK_B32,    V_CNDMASK_B32,
    V_MOV_B32,           V_CMP_LT_F32,  V_CMP_NGE_F32,  V_CMP_U_F32,   V_RCP_F32,        V_SQRT_F32,
    V_CMP_CLASS_F32,     V_EXP_F32,     V_LOG_F32,      V_FLOOR_F32,   V_FRACT_F32,      V_LDEXP_F32,
    V_CVT_I32_F32,       V_CVT_F32_U32, V_CVT_F16_F32,  V_XOR_B32,     V_BFI_B32,        V_RNDNE_F32,
    S_ADD_F32,           S_MUL_F32,     V_READLANE_B32, V_RSQ_F32,     V_FREXP_MANT_F32, S_DENORM_MODE,
    V_READFIRSTLANE_B32, V_PK_FMA_F32,  V_PK_MUL_F32,   V_TANH_F32,    V_CVT_PK_BF16_F32};
constexpr RdnaOpcode doubleOpcodes[] = {V_ADD_F64,     V_ADD_F64,     V_MUL_F64,     V_FMA_F64,    V_FMA_F64,
                                        V_MIN_F64,     V_MAX_NUM_F64, V_RCP_F64,     V_CMP_LT_F64, V_CVT_F32_F64,
                                        V_CVT_F64_F32, V_CVT_I32_F64, V_CNDMASK_B32, V_LDEXP_F64,  V_FLOOR_F64,
                                        V_MOV_B32,     V_ADD_F32,     V_FMAC_F64,    V_MOV_B64};
constexpr RdnaOpcode halfOpcodes[] = {V_ADD_F16,     V_MUL_F16,      V_FMA_F16,      V_PK_ADD_F16,
                                      V_PK_FMA_F16,  V_PK_MUL_F16,   V_FMA_MIX_F32,  V_FMA_MIXLO_F16,
                                      V_CVT_F32_F16, V_CVT_F16_F32,  V_PACK_B32_F16, V_MAX_F16,
                                      V_MIN_NUM_F16, V_DOT2_F32_F16, V_CMP_GT_F16,   V_CNDMASK_B32};
constexpr RdnaOpcode integerOpcodes[] = {
    V_ADD_NC_U32,  V_ADD_NC_U32,    V_SUB_NC_U32,        V_LSHLREV_B32,    V_LSHLREV_B32,
    V_LSHRREV_B32, V_LSHRREV_B32,   V_ASHRREV_I32,       V_AND_B32,        V_AND_B32,
    V_OR_B32,      V_XOR_B32,       V_MUL_LO_U32,        V_MUL_HI_U32,     V_MUL_U32_U24,
    V_MAD_I32_I24, V_LSHL_ADD_U32,  V_LSHL_OR_B32,       V_BFE_U32,        V_BFE_I32,
    V_MIN_U32,     V_MAX_U32,       V_MIN_I32,           V_MAX_I32,        V_CNDMASK_B32,
    V_ADD_CO_U32,  V_ADD_CO_CI_U32, V_SUB_CO_U32,        V_LSHLREV_B64,    V_LSHRREV_B64,
    V_ASHRREV_I64, V_ALIGNBIT_B32,  V_MAD_CO_U64_U32,    V_MAD_CO_I64_I32, V_MOV_B32,
    V_CMP_LT_U32,  V_CMP_GT_I32,    V_CMP_EQ_U32,        V_CMP_LT_U64,     V_CMP_LE_I64,
    S_ADD_CO_I32,  S_ADD_CO_U32,    S_ADD_CO_CI_U32,     S_AND_B32,        S_LSHL_B32,
    S_LSHR_B32,    S_LSHL_B64,      S_MUL_I32,           S_MIN_U32,        S_CSELECT_B32,
    S_CMP_LT_U32,  S_MOV_B32,       V_READFIRSTLANE_B32, V_BCNT_U32_B32,   V_CLZ_I32_U32,
    V_BFI_B32,     V_BFI_B32,       V_AND_OR_B32,        V_PERM_B32,       V_ADD_NC_U64,
    V_SUB_NC_U64,  V_MUL_U64,       V_LSHL_ADD_U64,      V_MAD_U32,        V_MIN_I64,
    V_BITOP3_B32,  V_BITOP2_B32};
constexpr RdnaOpcode maskOpcodes[] = {
    V_CMP_LT_U32,   V_CMP_GT_I32,    V_CMP_NE_U32,     V_CMP_LT_F32,      V_CMPX_LE_U32,      V_CNDMASK_B32,
    V_CNDMASK_B32,  V_MOV_B32,       V_ADD_NC_U32,     V_ADD_CO_CI_U32,   V_MBCNT_LO_U32_B32, V_READFIRSTLANE_B32,
    V_READLANE_B32, V_WRITELANE_B32, V_PERMLANE16_B32, V_PERMLANEX16_B32, DS_BPERMUTE_B32,    DS_PERMUTE_B32,
    DS_SWIZZLE_B32, S_BCNT1_I32_B32, S_CTZ_I32_B32,    S_CSELECT_B32,     V_PERMLANE64_B32};
constexpr RdnaOpcode memoryOpcodes[] = {GLOBAL_LOAD_B32,
                                        GLOBAL_LOAD_B32,
                                        GLOBAL_LOAD_B64,
                                        GLOBAL_LOAD_B96,
                                        GLOBAL_LOAD_B128,
                                        GLOBAL_LOAD_U8,
                                        GLOBAL_LOAD_I16,
                                        GLOBAL_STORE_B32,
                                        GLOBAL_STORE_B32,
                                        GLOBAL_STORE_B64,
                                        GLOBAL_STORE_B96,
                                        GLOBAL_STORE_B128,
                                        GLOBAL_STORE_B8,
                                        GLOBAL_STORE_B16,
                                        DS_LOAD_B32,
                                        DS_LOAD_B64,
                                        DS_LOAD_B128,
                                        DS_LOAD_2ADDR_B32,
                                        DS_LOAD_U16,
                                        DS_STORE_B32,
                                        DS_STORE_B32,
                                        DS_STORE_B64,
                                        DS_STORE_B128,
                                        DS_STORE_2ADDR_B32,
                                        DS_STORE_B8,
                                        DS_ADD_RTN_U32,
                                        GLOBAL_ATOMIC_ADD_U32,
                                        S_LOAD_B32,
                                        S_LOAD_B128,
                                        FLAT_LOAD_B32,
                                        FLAT_STORE_B32,
                                        BUFFER_LOAD_B32,
                                        BUFFER_STORE_B32,
                                        SCRATCH_STORE_B32,
                                        GLOBAL_LOAD_ASYNC_TO_LDS_B32,
                                        GLOBAL_STORE_ASYNC_FROM_LDS_B64,
                                        TENSOR_LOAD_TO_LDS,
                                        TENSOR_STORE_FROM_LDS};

constexpr RdnaOpcode graphicsOpcodes[] = {IMAGE_SAMPLE,
                                          IMAGE_SAMPLE,
                                          IMAGE_SAMPLE_LZ,
                                          IMAGE_SAMPLE_D,
                                          IMAGE_GATHER4,
                                          IMAGE_LOAD,
                                          IMAGE_STORE,
                                          IMAGE_ATOMIC_ADD_UINT,
                                          IMAGE_BVH64_INTERSECT_RAY,
                                          IMAGE_BVH8_INTERSECT_RAY,
                                          DS_BVH_STACK_PUSH4_POP1_RTN_B32,
                                          BUFFER_LOAD_FORMAT_XYZW,
                                          TBUFFER_LOAD_FORMAT_XY,
                                          BUFFER_STORE_FORMAT_XYZ,
                                          V_INTERP_P1_F32,
                                          V_INTERP_P2_F32,
                                          V_INTERP_P10_F32,
                                          DS_PARAM_LOAD,
                                          EXPORT,
                                          EXPORT,
                                          V_FMA_F32,
                                          V_MUL_F32,
                                          V_CVT_PK_RTZ_F16_F32,
                                          V_CMPX_GT_F32};

bool changesExec(const RdnaRow& row) { return isNamed(row, "cmpx") || isNamed(row, "exec_b"); }

u32 randomMode(Random& random, bool isTable) {
    constexpr u32 clangDefault = 0x3f0, flushesFloats = 0x3c0, fp16Overflow = 1 << 23;
    const u32 any = random.bits() & (0x3ff | fp16Overflow);
    const u32 nearest = any & ~0xfU;
    // Most of the optimiser's float rules apply only in the modes that compilers use.
    return random.oneOf({clangDefault, flushesFloats, nearest, nearest, any, any, isTable ? any : clangDefault,
                         isTable ? nearest : clangDefault});
}

} // namespace

Program generateProgram(const RdnaTarget& target, u64 seed, u64 number) {
    for (u64 attempt = 0;; ++attempt)
        if (std::optional<Program> program = Generator(target, seed, number, attempt).run()) return std::move(*program);
}

Generator::Generator(const RdnaTarget& target, u64 seed, u64 number, u64 attempt)
    : catalog(Catalog::of(target)), random{seed, number, target.instructionSet, attempt}, isTable(number % 2 == 0) {
    program.target = {target, random.oneIn(5) && target.hasWave64() ? 64U : 32U};
    tableStart = Random{seed}.bits();
    rowsBefore = number / 2 * rowsPerTableProgram;
}

std::optional<Program> Generator::run() && {
    chooseSurroundings();
    isTable ? writeTableProgram() : writeKernel();
    // An access takes its fast path only once it has run before.
    if (usesGlobalMemory && !program.setup.isLaunch() && !random.oneIn(4)) program.setup.repeat = 2;
    if (nextVgpr > rdnaVgprCount || nextSgpr > ScalarIndex::sgprCount || program.statements.size() > maxStatements)
        return std::nullopt;
    return std::move(program);
}

void Generator::chooseSurroundings() {
    program.mode = randomMode(random, isTable);
    program.setup.ldsBytes = std::max(random.oneOf({1024U, 2048U, 4096U}), isGfx1250() ? 2048U : 0);
    if (isGfx1250()) program.setup.ldsBarrierWidth = random.oneOf({0, 0, 0, 16, 21, 32});
    if (isTable) return;
    theme = static_cast<Theme>(random.below(static_cast<u32>(Theme::Count)));
    if (random.oneIn(4)) theme = random.oneOf({Theme::Floats, Theme::Memory});
    isPlain = !random.oneIn(4);
    if (random.oneIn(5)) program.setup.cutInterval = random.between(4, 30);
    program.hints.wantsNans = !random.oneIn(3);
    program.hints.usual = theme == Theme::Floats || theme == Theme::Graphics ? Flavour::Float
                          : theme == Theme::Doubles                          ? Flavour::DoubleHigh
                          : theme == Theme::Halves                           ? Flavour::Half
                                                                             : Flavour::Integer;
    if (random.oneIn(2))
        chooseLaunch();
    else
        program.setup.observesOnlyMemory = !random.oneIn(3);
}

void Generator::chooseLaunch() {
    const u32 odd = 1 + random.below(70);
    const Dim3 group = random.oneOf<Dim3>({{32, 1, 1},
                                           {64, 1, 1},
                                           {64, 1, 1},
                                           {96, 1, 1},
                                           {odd, 1, 1},
                                           {16, 4, 1},
                                           {8, 8, 1},
                                           {32, 2, 1},
                                           {16, 2, 1},
                                           {4, 16, 1},
                                           {odd % 12 + 2, 5, 1},
                                           {4, 4, 4},
                                           {8, 2, 3},
                                           {1, 40, 1}});
    Dim3 global = group;
    const u32 axis = group[1] > 1 && random.oneIn(2) ? 1 : 0;
    global[axis] *= std::min<u32>(random.oneOf({2, 2, 3}), maxWorkItems / (group[0] * group[1] * group[2]));
    if (random.oneIn(6)) global[axis] -= random.below(group[axis]);
    if (isGfx1250() && global[axis] % group[axis] == 0 && random.oneIn(2)) {
        program.setup.clusterSize = {1, 1, 1};
        program.setup.clusterSize[axis] = global[axis] / group[axis];
    }
    program.setup.groupSize = group;
    program.setup.globalSize = global;
}

void Generator::writeTableProgram() {
    Rows rows;
    const u64 first = tableStart + rowsBefore;
    for (u64 place = first; place < first + rowsPerTableProgram; ++place) {
        const RdnaRow* row = catalog.all[place % catalog.all.size()];
        // Before gfx1250, a matrix row takes as long to compile as fifty others.
        if (!row->has(RdnaTrait::Matrix) || isGfx1250() || (place - tableStart) / catalog.all.size() % 2 == 0)
            rows.push_back(row);
    }
    if (std::ranges::count(rows, RdnaEncoding::Vopd, &RdnaRow::encoding) != 0) program.target.waveSize = 32;
    // Constant and uniform inputs take other paths than unknown ones.
    if (random.oneIn(4)) emitMask({S_MOV_B32, exec, constant(-1)});
    if (random.oneIn(4)) scope.indices.push_back(rootIndex());
    for (size_t index = 0; index < rows.size(); ++index) {
        isLast = index + 1 == rows.size();
        const bool restoresExec = !isLast && changesExec(*rows[index]);
        const Operand savedExec = restoresExec ? newMask() : null();
        if (restoresExec) emitMask({S_MOV_B32, savedExec, exec});
        randomInstruction(*rows[index]);
        if (!isLast) preserveEffects();
        if (restoresExec) emitMask({S_MOV_B32, exec, savedExec});
    }
}

// Copies what the last instruction left in the registers that the next ones are likely to overwrite.
void Generator::preserveEffects() {
    const std::vector<u8>& bytes = program.statements.back().bytes;
    if (bytes.empty()) return;
    const RdnaInstruction last = decode(program.target.target, waveSize(), bytes, 0).instruction;
    if (last.encoding <= RdnaEncoding::Sopk) compute({S_MOV_B32, scc});
    if (isNamed(*last.row, "exec_b")) emitMask({S_MOV_B32, newMask(), exec});
    for (const RdnaOperand& result : last.dst)
        if (result.isScalar() && result.type == RdnaType::LaneMask && result.index >= ScalarIndex::vccLo)
            emitMask({S_MOV_B32, newMask(), sgpr(result.index)});
}

void Generator::writeKernel() {
    if (program.setup.isLaunch())
        startLaunch();
    else if (random.oneIn(3))
        emitMask({S_MOV_B32, exec, constant(-1)});
    // A few are long enough to run out of host registers.
    budget = program.statements.size() + (random.oneIn(32) ? 50 : random.between(4, 20));
    while (program.statements.size() < budget) statement();
    if (!program.setup.observesRegisters()) observeResults();
}

// A store costs more to compile than any other instruction, so all results but the last share one.
void Generator::observeResults() {
    if (!writtenVgprs.empty()) {
        std::erase(unreadVgprs, writtenVgprs.back());
        observe(vgpr(writtenVgprs.back()));
    }
    std::vector<Operand> others;
    std::ranges::transform(unreadVgprs, std::back_inserter(others), vgpr);
    if (!scope.indices.empty()) others.push_back(scope.indices.back().reg);
    if (!scope.masks.empty() && random.oneIn(3))
        others.push_back(compute({V_CNDMASK_B32, constant(0), constant(1), maskSource()}));
    for (const u32 written : std::span(writtenSgprs).last(std::min<size_t>(writtenSgprs.size(), random.below(3))))
        others.push_back(compute({V_MOV_B32, sgpr(written)}));
    if (others.empty()) return;
    Operand sum = others[0];
    for (const Operand& other : std::span(others).subspan(1)) sum = compute({V_ADD_NC_U32, sum, other});
    observe(sum);
}

void Generator::startLaunch() {
    constexpr u32 ttmp7 = ScalarIndex::ttmp0 + 7, ttmp9 = ScalarIndex::ttmp0 + 9;
    emit({S_MOV_B32, sgpr(Sgpr::groupId), sgpr(isGfx12() ? ttmp9 : 2)});
    emit({S_AND_B32, sgpr(Sgpr::groupId + 1), sgpr(isGfx12() ? ttmp7 : 3), constant(0xffff)});
    for (u32 axis = 0; axis < 2; ++axis) // the grid is then one cluster
        if (program.setup.clusterSize[axis] > 1)
            emit({S_BFE_U32, sgpr(Sgpr::groupId + axis), sgpr(ttmp7 - 1), constant(4 << 16 | 4 * axis)});
    emit({S_MOV_B64, sgpr(Sgpr::arguments), sgpr(0)});
    const auto loadArguments = [&](RdnaOpcode opcode, u32 first) {
        RdnaFieldValues values;
        values[RdnaField::Data] = first;
        values[RdnaField::Offset] = 4 * first;
        values[RdnaField::ScalarOffset] = null().code;
        emitRow(catalog.row(opcode), values);
    };
    loadArguments(S_LOAD_B256, Sgpr::descriptor);
    loadArguments(S_LOAD_B512, 0);

    itemOffset = scale(itemNumber(), 4).reg;
    const bool isWide = theme == Theme::Doubles || random.oneIn(4);
    loadedVgprs = isWide ? 4 : 2;
    RdnaFieldValues values;
    values[RdnaField::Address] = isWide ? compute({V_LSHLREV_B32, constant(1), *itemOffset}).code : itemOffset->code;
    for (u32 loaded = 0; loaded < loadedVgprs; loaded += isWide ? 2 : 1) {
        values[RdnaField::Dst] = Vgpr::data + loaded;
        values[RdnaField::Offset] = -roomBelow + 260 * loaded;
        emitRow(catalog.row(isWide ? GLOBAL_LOAD_B64 : GLOBAL_LOAD_B32), values);
    }
}

/// Stores each work-item's value in a place of its own.
void Generator::observe(Operand value) {
    std::erase(unreadVgprs, value.code - vgpr(0).code);
    constexpr u32 slotBytes = 4 * maxWorkItems, slots = (roomBelow + roomAbove) / slotBytes;
    RdnaFieldValues values;
    values[RdnaField::Address] = itemOffset ? itemOffset->code : scale(itemNumber(), 4).reg.code;
    values[RdnaField::Data] = value.code;
    values[RdnaField::Offset] = -roomBelow + slotCount++ % slots * slotBytes;
    emitRow(catalog.row(GLOBAL_STORE_B32), values);
}

const RdnaRow& Generator::themedRow() {
    const std::span<const RdnaOpcode> lists[] = {
        {}, floatOpcodes, doubleOpcodes, halfOpcodes, integerOpcodes, maskOpcodes, memoryOpcodes, graphicsOpcodes};
    while (true) {
        const size_t list = random.oneIn(4) ? random.below(std::size(lists)) : static_cast<size_t>(theme);
        const Rows& rows = !lists[list].empty() ? catalog.rows(random.among(lists[list])) : catalog.all;
        if (rows.empty()) continue;
        const RdnaRow& row = *random.among(rows);
        if (row.encoding == RdnaEncoding::Vopd && waveSize() == 64) continue;
        // A tenth of all rows change EXEC, and would soon leave no lane active.
        if (changesExec(row) && (scope.keepsExec || !isNamed(row, "cmpx") || !random.oneIn(3))) continue;
        if (row.has(RdnaTrait::Matrix) && (scope.isInLongLoop || !random.oneIn(8))) continue;
        return row;
    }
}

void Generator::statement() {
    const bool hasRoom = program.statements.size() < budget && !scope.isInLongLoop;
    const u32 choice = random.below(20);
    if (choice < 4 && hasRoom && scope.depth < 3)
        construct();
    else if (choice < 6 && hasRoom)
        idiom();
    else if (choice == 6 && !writtenVgprs.empty())
        observe(vgpr(writtenVgprs.back()));
    else if (choice == 7 || (choice == 8 && theme == Theme::Integers))
        scope.indices.push_back(randomIndex());
    else if (const RdnaRow& row = themedRow(); hasRoom || !needsRoom(row))
        randomInstruction(row);
}

void Generator::statements(u32 count) {
    while (count-- > 0) statement();
}

} // namespace wavelift::fuzz
