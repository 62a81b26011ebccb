// The observer, profiles and checks through the C API, and the facts that they derive from every opcode.
// tests/Cli has the cases for what they count and find.
#include "Analysis/InstructionFacts.hpp"
#include "Api/wavelift.h"
#include "RdnaDecoder/RdnaDecoder.hpp"
#include "RdnaDecoder/RdnaTable.hpp"

#include <gmock/gmock.h>

#include <bit>
#include <random>
#include <sstream>
#include <utility>

namespace wavelift {
namespace {

using namespace testing;

/// Two waves write the LDS and read each other's half, with no wait before the barrier. Scratch is read unwritten.
constexpr std::string_view careless = R"(
    s_load_b64 s[4:5], s[0:1], 0
    v_lshlrev_b32 v1, 2, v0
    v_xor_b32 v2, 128, v1
    ds_store_b32 v1, v0
    s_barrier
    ds_load_b32 v3, v2
    scratch_load_b32 v4, off, off offset:8
    s_waitcnt 0
    v_add_nc_u32 v3, v3, v4
    global_store_b8 v0, v3, s[4:5]
    s_endpgm)";

void append(void* text, const char* bytes, size_t size) { static_cast<std::string*>(text)->append(bytes, size); }

std::string messageOf(wavelift_error* error) {
    std::string message = error ? error->message : "";
    wavelift_error_free(error);
    return message;
}

class ObserverTest : public Test {
protected:
    void SetUp() override {
        ASSERT_EQ(messageOf(wavelift_context_create(nullptr, &context)), "");
        ASSERT_EQ(messageOf(wavelift_module_assemble(context, careless.data(), careless.size(), "gfx1100", 0, &module)),
                  "");
        kernel = wavelift_module_kernel(module, 0);
        ASSERT_EQ(messageOf(wavelift_allocate(context, 64, &buffer, &address)), "");
    }
    void TearDown() override {
        wavelift_module_destroy(module);
        wavelift_context_destroy(context);
    }

    wavelift_context* context = nullptr;
    wavelift_module* module = nullptr;
    wavelift_kernel* kernel = nullptr;
    void* buffer = nullptr;
    u64 address = 0;
    wavelift_launch launch{.global = {64, 1, 1},
                           .block = {64, 1, 1},
                           .arguments = &address,
                           .arguments_size = sizeof address,
                           .lds_bytes = 256,
                           .stack_bytes = 16};
};

TEST_F(ObserverTest, CallbacksComeInOrder) {
    using Wave = const wavelift_observed_wave*;
    static constexpr auto logOf = [](void* user) -> std::ostream& { return *static_cast<std::ostream*>(user); };
    std::ostringstream log;
    const wavelift_observer observer{
        .user = static_cast<std::ostream*>(&log),
        .on_wave = [](void* user, Wave wave,
                      wavelift_wave_event event) { logOf(user) << "SPRE"[event] << wave->wave << ' '; },
        .before =
            [](void* user, Wave wave, const wavelift_instruction* instruction) {
                if (wave->wave == 1 && instruction->kind == std::string_view("lds"))
                    logOf(user) << instruction->mnemonic << ' ';
            },
        .on_access =
            [](void* user, Wave wave, const wavelift_access* access) {
                if (wave->wave == 1 && access->space != WAVELIFT_SPACE_GLOBAL)
                    logOf(user) << "GLS"[access->space] << "lsa"[access->kind] << access->addresses[1] << ' ';
            },
        .after =
            [](void* user, Wave wave, const wavelift_instruction* instruction) {
                if (instruction->text == std::string_view("ds_load_b32 v3, v2"))
                    logOf(user) << '=' << wave->vectors[3][1] << ' ';
            }};
    EXPECT_EQ(messageOf(wavelift_dispatch_observed(kernel, &launch, &observer)), "");
    EXPECT_EQ(log.str(), "S0 P0 S1 ds_store_b32 Ls132 P1 R0 =33 E0 R1 ds_load_b32 Ll4 =1 Sl8 E1 ");
    EXPECT_EQ(static_cast<u8*>(buffer)[1], 33);
}

TEST_F(ObserverTest, RaysAndInterpolationReportWhatTheyReach) {
    const auto accessesOf = [&](const char* target, const std::string& body) {
        const std::string source = "s_mov_b32 exec_lo, 2\n" + body + "\ns_endpgm";
        wavelift_module_destroy(std::exchange(module, nullptr));
        EXPECT_EQ(messageOf(wavelift_module_assemble(context, source.data(), source.size(), target, 0, &module)), "");
        std::ostringstream log;
        const auto note = [](void* user, const wavelift_observed_wave*, const wavelift_access* access) {
            *static_cast<std::ostringstream*>(user)
                << "GLS"[access->space] << "lsa"[access->kind] << access->bytes << " lanes " << access->lanes << " at "
                << access->addresses[std::countr_zero(access->lanes)] << ';';
        };
        const wavelift_observer observer{.user = &log, .on_access = note};
        launch.global[0] = launch.block[0] = 2;
        EXPECT_EQ(messageOf(wavelift_dispatch_observed(wavelift_module_kernel(module, 0), &launch, &observer)), "");
        return log.str();
    };
    // P10 is 16 bytes after P0, and P20 another 16.
    EXPECT_EQ(accessesOf("gfx1030", "s_mov_b32 m0, 0\nv_interp_p2_f32 v1, v0, attr0.y"), "Ll4 lanes 2 at 36;");
    EXPECT_EQ(accessesOf("gfx1030", "s_mov_b32 m0, 0x10006\nv_mov_b32 v1, lds_direct"), "Ll2 lanes 2 at 6;");
    EXPECT_EQ(accessesOf("gfx1100", "s_mov_b32 m0, 0\nlds_param_load v1, attr0.x"),
              "Ll4 lanes 1 at 0;Ll4 lanes 2 at 16;Ll4 lanes 4 at 32;");
    // Of the children 0, 0, none and none, the second is pushed.
    EXPECT_EQ(accessesOf("gfx1100", "v_mov_b32 v4, -1\nv_mov_b32 v5, -1\nds_bvh_stack_rtn_b32 v6, v1, v4, v[2:5]"),
              "Ls4 lanes 2 at 0;");
    const std::string descriptor = "s_mov_b32 s8, " + std::to_string(address >> 8 & 0xffffffff) + "\ns_mov_b32 s9, " +
                                   std::to_string(address >> 40) + "\ns_mov_b32 s11, 0x80000000\n";
    EXPECT_EQ(accessesOf("gfx1030", descriptor + "image_bvh_intersect_ray v[20:23], v[4:14], s[8:11]"),
              "Gl64 lanes 2 at " + std::to_string(address) + ";");
}

TEST_F(ObserverTest, ReportsOutliveTheModule) {
    wavelift_profile* profile = nullptr;
    wavelift_check* check = nullptr;
    ASSERT_EQ(messageOf(wavelift_profile_create(&profile)), "");
    ASSERT_EQ(messageOf(wavelift_check_create(&check)), "");
    EXPECT_EQ(messageOf(wavelift_profile_dispatch(profile, kernel, &launch)), "");
    // Enough workgroups for sampling, and for events to be collected. They all store to the same bytes.
    launch.global[0] = 64 * 2000;
    EXPECT_EQ(messageOf(wavelift_profile_dispatch(profile, kernel, &launch)), "");
    EXPECT_EQ(messageOf(wavelift_check_dispatch(check, kernel, &launch)), "");
    wavelift_module_destroy(std::exchange(module, nullptr));

    for (const auto& [format, expected] : {std::pair{WAVELIFT_REPORT_TEXT, "2 launches, 2001 workgroups"},
                                           {WAVELIFT_REPORT_JSON, R"({"waves":4002,"wave_instructions":44022,)"},
                                           {WAVELIFT_REPORT_HTML, R"("application/json">{"waves":4002,)"},
                                           {WAVELIFT_REPORT_PERFETTO, "stall: wait_counter"}}) {
        std::string text;
        EXPECT_EQ(messageOf(wavelift_profile_write(profile, format, append, &text)), "");
        EXPECT_THAT(text, HasSubstr(expected));
    }
    std::string text;
    EXPECT_EQ(messageOf(wavelift_check_write(check, WAVELIFT_REPORT_TEXT, append, &text)), "");
    EXPECT_THAT(text, AllOf(HasSubstr("lds_race"), HasSubstr("global_race"), HasSubstr("scratch offset 0x8")));
    EXPECT_EQ(wavelift_check_finding_count(check), 3);
    EXPECT_THAT(messageOf(wavelift_check_write(check, WAVELIFT_REPORT_HTML, append, &text)),
                HasSubstr("not a valid format"));
    wavelift_profile_destroy(profile);
    wavelift_check_destroy(check);
}

TEST_F(ObserverTest, ErrorsAreValues) {
    const wavelift_observer silent{};
    EXPECT_THAT(messageOf(wavelift_dispatch_observed(kernel, &launch, nullptr)), HasSubstr("'observer' must not"));
    EXPECT_THAT(messageOf(wavelift_check_dispatch(nullptr, kernel, &launch)), HasSubstr("'check' must not"));
    address += 8;
    EXPECT_THAT(messageOf(wavelift_dispatch_observed(kernel, &launch, &silent)), HasSubstr("outside guest memory"));
}

void expectSound(const analysis::InstructionFacts& facts) {
    const std::string text = toText(facts.inst);
    if (facts.mentions({"load", "store", "atomic", "sample", "gather"}) && !facts.startsWith({"s_wait"})) {
        EXPECT_TRUE(facts.stream) << text;
    }
    if (facts.mentions({"cnt"}) && facts.startsWith({"s_wait"}) && !facts.mentions({"xcnt"})) {
        EXPECT_THAT(facts.waits, Not(IsEmpty())) << text;
    }
    if (facts.inst.dst[0].isVector()) {
        EXPECT_EQ(facts.writes.at(0).index, analysis::firstVgpr + facts.inst.dst[0].index) << text;
    }
}

TEST(InstructionFactsTest, EveryAccessHasACounterAndEveryWaitWaits) {
    for (const char* name : {"gfx1013", "gfx1030", "gfx1100", "gfx1200", "gfx1250"}) {
        const RdnaTarget target = targetNamed(name);
        for (const RdnaRow* row : rowsOf(target)) {
            if (isDualEncoding(row->encoding)) continue;
            const RdnaDecodeResult decoded = decode(target, 32, encode(target, *row, {}), 0);
            if (decoded.ok()) expectSound(analysis::InstructionFacts(decoded.instruction));
        }
    }
}

/// The row with random operands, or nothing if it has none that decode or could keep a wave from ending.
std::vector<u8> randomInstruction(const RdnaTarget& target, u32 waveSize, const RdnaRow& row, std::mt19937& random) {
    for (u32 attempt = 0; attempt < 50 && !isDualEncoding(row.encoding); ++attempt) {
        RdnaFieldValues values;
        for (u32& value : values.values) value = random() % 2 != 0 ? random() : 0;
        const std::vector<u8> bytes = encode(target, row, values);
        const RdnaDecodeResult decoded = decode(target, waveSize, bytes, 0);
        if (!decoded.ok()) continue;
        const analysis::InstructionFacts facts(decoded.instruction);
        return facts.kind == analysis::InstructionClass::Branch || facts.mentions({"gws"}) ? std::vector<u8>() : bytes;
    }
    return {};
}

TEST_F(ObserverTest, AnalysesChangeNoOpcodesOutcome) {
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed)
    std::vector<u8> memory(1 << 16);
    ASSERT_EQ(messageOf(wavelift_map(context, 0, memory.data(), memory.size(), true)), "");
    launch.arguments_size = 0;
    launch.engine = WAVELIFT_ENGINE_INTERPRETER;
    launch.threads = 1;
    for (const auto& [name, waveSize] : {std::pair{"gfx1030", 64U}, {"gfx1200", 32U}, {"gfx1250", 32U}}) {
        const RdnaTarget target = targetNamed(name);
        for (const RdnaRow* row : rowsOf(target)) {
            const std::vector<u8> code = randomInstruction(target, waveSize, *row, random);
            if (code.empty()) continue;
            const wavelift_raw_code raw{
                .target = name, .code = code.data(), .size = code.size(), .wave_size = waveSize};
            wavelift_module_destroy(std::exchange(module, nullptr));
            ASSERT_EQ(messageOf(wavelift_module_load_raw(context, &raw, &module)), "");
            kernel = wavelift_module_kernel(module, 0);
            wavelift_profile* profile = nullptr;
            wavelift_check* check = nullptr;
            ASSERT_EQ(messageOf(wavelift_profile_create(&profile)) + messageOf(wavelift_check_create(&check)), "");
            const std::string plain = messageOf(wavelift_dispatch(kernel, &launch));
            EXPECT_EQ(messageOf(wavelift_profile_dispatch(profile, kernel, &launch)), plain) << row->mnemonic();
            EXPECT_EQ(messageOf(wavelift_check_dispatch(check, kernel, &launch)), plain) << row->mnemonic();
            wavelift_profile_destroy(profile);
            wavelift_check_destroy(check);
        }
    }
}

} // namespace
} // namespace wavelift
