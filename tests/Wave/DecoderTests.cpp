// The container, both encodings, validation and text.
#include "Harness.hpp"
#include "Support/Error.hpp"

#include <gmock/gmock.h>

#include <cstring>

namespace wavelift::wave::test {
namespace {

using enum Encoding;
using testing::HasSubstr;

std::string refusalOf(const std::function<void()>& attempt) {
    try {
        attempt();
    } catch (const Error& error) {
        return error.what();
    }
    return "accepted";
}

std::string refusalOf(const std::vector<u8>& file, std::optional<Encoding> encoding = {}) {
    return refusalOf([&] { loadPrograms(file, encoding); });
}

std::vector<u8> fileOfWords(const std::vector<u32>& words) {
    const auto* bytes = reinterpret_cast<const u8*>(words.data());
    const u32 size = 4 * words.size();
    return writeContainer({{bytes, bytes + size}, {{.name = "test", .codeSize = size}}});
}

std::vector<u32> wordsOf(const std::string& line, Encoding encoding) {
    const std::vector<u8> code = readContainer(fileOf(line + "\n.end\n", encoding)).code;
    std::vector<u32> words(code.size() / 4);
    std::memcpy(words.data(), code.data(), code.size());
    return words;
}

std::string repeated(const std::string& text, u32 count) {
    std::string all;
    while (count-- > 0) all += text;
    return all;
}

/// Each function calls the next `calls` times.
std::string callChain(u32 depth, u32 calls = 1) {
    std::string text;
    for (u32 level = 0; level < depth; ++level)
        text += repeated(fmt::format("call f{}\n", level), calls) + fmt::format("return\nf{}:\n", level);
    return text;
}

// Derived from the field positions in sections 8.2 and 8.3 of the specification, and in WAVE 0.1.2's decoder.
TEST(WaveEncoding, PutsFieldsWhereWaveDoes) {
    const struct {
        std::string text;
        std::vector<u32> narrow, wide;
    } rows[] = {
        {"isub r1, r2, r3", {0x04221800}, {0x01010200, 0x03000000}},
        {"@!p2 fcos r1, r2", {0x6c220494}, {0x1b010296}},
        {"bfi r1, r2, r3, r4, r5", {0x9c221a00, 0x21400000}, {0x27010240, 0x03040500}},
        {"select r1, p2, r3, r4", {0xac221a00}, {0x2b010200, 0x03040000}},
        {"device_store_u64 r2, r3", {0xe4021980}, {0x39000230, 0x03000000}},
        {"atomic_cas r1, r2, r3, r4, device", {0xf4221c40, 0x20000000}, {0x3d010280, 0x03040002}},
        {"fence_release system", {0xfc000261}, {0x3f0000c0, 3}},
        {"mov_imm r1, 0x12345678", {0xfc200082, 0x12345678}, {0x41010010, 0x12345678}},
        {"mov r1, sr_lane_id", {0xfc240102}, {0x41010420}},
        {"break p3", {0xfc030200}, {0x3f000340}},
        {"@p1 halt", {0xfc000089}, {0x3f000091}},
    };
    for (const auto& row : rows) {
        EXPECT_EQ(wordsOf(row.text, Narrow), row.narrow) << row.text;
        EXPECT_EQ(wordsOf(row.text, Wide), row.wide) << row.text;
    }
}

TEST(WaveEncoding, HasMoreOperationsWhenWide) {
    const std::pair<std::string, std::vector<u32>> rows[] = {
        {"bsub r1, r2, r3", {0x2d010210, 0x03000000}},
        {"bma2 r1, r2, r3, r4", {0x2e010220, 0x03040000}},
        {"cvt_f32_bf16 r1, r2", {0x2c010280}},
        {"cvt_bf16_f32 r1, r2", {0x2c010290}},
        {"mma_compute r1, r2, r3", {0x40010230, 0x03000000}},
        {"mov r1, sr_mma_k", {0x41011320}},
        {"mov r255, r32", {0x41ff2000}},
    };
    for (const auto& row : rows) {
        EXPECT_EQ(wordsOf(row.first, Wide), row.second) << row.first;
        EXPECT_THAT(refusalOf([&] { fileOf(row.first, Narrow); }), HasSubstr("wave-narrow")) << row.first;
    }
}

TEST(WaveEncoding, EveryOperationSurvivesBytesAndText) {
    for (const Encoding encoding : {Narrow, Wide})
        for (const OpcodeInfo& row : opcodeInfos) {
            if (!row.isIn(encoding) || row.opcode == Opcode::Call) continue;
            const Instruction original{row.opcode, {1, 2, 3, 14, 31}, 0xfedcba98, {2, true}, Scope::Wave};
            std::vector<u8> code;
            encode(original, encoding, code);
            const Instruction decoded = decode(code, 0, encoding);
            EXPECT_EQ(decoded.opcode, row.opcode);
            EXPECT_EQ(decoded.size, code.size());
            EXPECT_EQ(toText(decoded), toText(original));
            EXPECT_EQ(readContainer(fileOf(toText(decoded) + "\n.end\n", encoding)).code, code) << row.mnemonic;
        }
}

TEST(WaveEncoding, RefusesWhatIsNotAnInstruction) {
    const struct {
        Encoding encoding;
        std::vector<u32> words;
        std::string refusal;
    } rows[] = {
        {Wide, {0x3f0000f0, 0x0c000000}, "kernel 'test' at 0x4: 0x0c000000 is not an instruction"},
        {Wide, {0x30000040}, "not an instruction"},    // a local u128
        {Wide, {0x28000060, 0}, "not an instruction"}, // ord of integers
        {Wide, {0x3f000098}, "halt has bits set that it does not use (0x8)"},
        {Wide, {0x3d010200, 0x03040002}, "compare-and-swap"},
        {Wide, {0x3f000400}, "if names p4"},
        {Wide, {0x41001420}, "no special register 20"},
        {Wide, {0x00000000}, "ends in the middle of iadd"},
        {Narrow, {0xb4000000}, "not an instruction"}, // bf16
        {Narrow, {0xfc100102}, "no special register 16"},
        {Narrow, {0xfc000083}, "bits set"},
        {Narrow, {0xe0000103}, "unknown cache hint"},
    };
    for (const auto& row : rows) EXPECT_THAT(refusalOf(fileOfWords(row.words), row.encoding), HasSubstr(row.refusal));
}

TEST(WaveEncoding, IsChosenOnlyWhenOneReadingIsValid) {
    EXPECT_EQ(loadPrograms(fileOf("", Narrow))[0].encoding, Narrow);
    EXPECT_EQ(loadPrograms(fileOf("", Wide))[0].encoding, Wide);
    EXPECT_THAT(refusalOf(fileOf("", Wide), Narrow), HasSubstr("not an instruction"));
    EXPECT_THAT(refusalOf(fileOfWords({~0U})), HasSubstr("neither"));

    const std::vector<u8> ambiguous = fileOfWords({0, 0});
    EXPECT_THAT(refusalOf(ambiguous), HasSubstr("--target wave-narrow or --target wave-wide"));
    EXPECT_EQ(loadPrograms(ambiguous, Narrow)[0].instructions.size(), 2);
    EXPECT_EQ(loadPrograms(ambiguous, Wide)[0].instructions.size(), 1);
}

TEST(WaveValidation, NamesTheKernelAndTheInstruction) {
    const auto nested = [](u32 depth, const std::string& inner) {
        return repeated("if p0\n", depth) + inner + repeated("endif\n", depth);
    };
    std::string fragments;
    for (u32 number = 0; number < 22; ++number) fragments += fmt::format("mma_compute r{0}, r{0}, r{0}\n", number);
    const std::pair<std::string, std::string> rows[] = {
        {"nop\nif p1", "kernel 'test': 'if p1' at 0x4 has no 'endif': the nesting is unbalanced"},
        {"loop", "'loop' at 0x0 has no 'endloop'"},
        {"endif", "'endif' at 0x0 has no 'if'"},
        {"else", "'else' at 0x0 has no 'if'"},
        {"endloop", "'endloop' at 0x0 has no 'loop'"},
        {"if p0\nelse\nelse\nendif", "'else' at 0x8 is the second"},
        {"loop\nif p0\nendloop\nendif", "'endloop' at 0x8 comes before the end of the 'if' at 0x4"},
        {"if p0\nbreak p0\nendif", "'break p0' at 0x4 is outside any loop"},
        {"loop\ncall f\nendloop\nf: continue p0", "'continue p0' at 0x10 is outside any loop"},
        {"if p0\n@p1 endif", "'@p1 endif' at 0x4 cannot have a guard"},
        {nested(32, ""), "accepted"},
        {nested(33, ""), "'if p0' at 0x80 is nested too deep: the limit is 32"},
        {nested(16, "call f\n") + "halt\nf:\n" + nested(16, ""), "accepted"},
        {nested(16, "call f\n") + "halt\nf:\n" + nested(17, ""), "at 0x40 leads to nesting 33 deep"},
        {callChain(8), "accepted"},
        {callChain(9), "'call function_6c' at 0x60 is too deep: calls may be 8 deep"},
        {"f: @p1 call f", "'@p1 call function_0' at 0x0 is recursive"},
        {"call f\nhalt\ng: nop\nf: call g", "is recursive"},
        {"halt\nunused: call unused", "accepted"},
        {callChain(8, 6), "over the limit of 1048576 instructions"},
        {"call f\nif p0\nf: nop\nendif", "goes to the inside of an 'if' or a loop"},
        {"call f\nhalt\n.end\n.kernel other\nf: return", "goes outside the kernel"},
        {".registers 257", "257 registers"},
        {".workgroup_size 4, 0, 1", "empty workgroups of 4x0x1"},
        {".end\n", "kernel 'test' has no instructions"},
        {"halt\n.end\n.kernel test", "two kernels are named 'test'"},
    };
    for (const Encoding encoding : {Narrow, Wide})
        for (const auto& [body, refusal] : rows) EXPECT_THAT(refusalOf(fileOf(body, encoding)), HasSubstr(refusal));
    EXPECT_THAT(refusalOf(fileOfWords({0x3f000070, 4})), HasSubstr("goes to the middle of an instruction"));
    EXPECT_THAT(refusalOf(fileOf(fragments, Wide)), HasSubstr("64 matrix fragments"));
    EXPECT_THAT(refusalOf([] { programOf("", Wide, 4); }), HasSubstr("8, 16, 32 or 64 lanes, not 4"));
}

TEST(WaveContainer, RefusesBadFiles) {
    // A header, 8 bytes of code, 12 of names, the count at 52, and records at 56 and 88.
    const std::vector<u8> good = fileOf("halt\n.end\n.kernel second", Wide);
    const struct {
        u32 offset, value;
        std::string refusal;
    } rows[] = {
        {0, 0, "not a .wbin"},
        {4, 2, "version 2"},
        {4, 0x10001, "unknown flags"},
        {8, ~0U, "code section"},
        {12, 1000, "code section"},
        {20, ~0U, "symbol section"},
        {28, 1000, "metadata section"},
        {52, 0x08000000, "134217728 kernels do not fit"},
        {56, 1000, "no name for kernel 0"},
        {40, 0x0a0a0a41, "no name for kernel 0"},
        {80, ~0U, "kernel 'test' (4 bytes at 0xffffffff) is not inside"},
        {84, 8, "code overlaps"},
        {84, 3, "ends in the middle"},
    };
    for (const auto& row : rows) {
        std::vector<u8> file = good;
        std::memcpy(&file.at(row.offset), &row.value, sizeof row.value);
        EXPECT_THAT(refusalOf(file), HasSubstr(row.refusal));
    }
    for (size_t size = 0; size < good.size(); ++size)
        EXPECT_NE(refusalOf(std::vector(good.begin(), good.begin() + size)), "accepted");
    EXPECT_THAT(refusalOf(writeContainer({})), HasSubstr("no kernels"));
}

TEST(WaveContainer, ReadsFilesWithoutNamesOrRecords) {
    Container container = readContainer(fileOf(".registers 7", Wide));
    container.kernels[0].name.clear();
    std::vector<u8> stripped = writeContainer(container);
    stripped.erase(stripped.begin() + 36);
    std::fill_n(stripped.begin() + 16, 12, 0); // as WAVE's assembler leaves the offsets
    EXPECT_EQ(loadPrograms(stripped)[0].name(), "kernel_0");
    EXPECT_EQ(loadPrograms(stripped)[0].registerCount, 7);

    container.kernels.clear();
    EXPECT_EQ(loadPrograms(writeContainer(container))[0].registerCount, usualRegisterCount);
}

TEST(WaveText, DisassemblyAssemblesToTheSameFile) {
    const std::string body = ".registers 9\n.local_memory 64\n.workgroup_size 4, 2, 1\n"
                             "if p0\ncall f\nelse\nlocal_atomic_add r1, r2\nendif\nhalt\nf: mov_imm r1, -1.5\nreturn";
    for (const Encoding encoding : {Narrow, Wide}) {
        const std::string text = disassemble(programOf(body, encoding));
        EXPECT_THAT(text, HasSubstr("\n        local_atomic_add r1, r2 "));
        EXPECT_THAT(text, HasSubstr("mov_imm r1, 0xbfc00000"));
        EXPECT_EQ(writeContainer(assemble(text, encoding)), fileOf(body, encoding));
    }
}

TEST(WaveText, IsReadHoweverItWasSaved) {
    const auto fileFrom = [](std::string_view text) { return writeContainer(assemble(text, Wide)); };
    const std::vector<u8> plain =
        fileFrom(".kernel Sum\n@p1 call Add\nAdd: mov_imm r1, 1000\nmov r2, sr_lane_id\n.end\n");
    EXPECT_EQ(readContainer(plain).kernels.at(0).name, "Sum");
    for (const char* text : {
             "\xef\xbb\xbf.kernel Sum\r\n@p1 call Add\r\nAdd: mov_imm r1, 1000\r\nmov r2, sr_lane_id\r\n.end\r\n",
             "; title\r.kernel Sum\r@p1 call Add # note\rAdd:\rmov_imm r1, 1_000\rmov_sr r2, sr_lane_id\r.end\r",
             ".KERNEL Sum\n@P1 CALL Add\nAdd: MOV_IMM R1, 0X3E8\nMov R2, SR_LANE_ID\n.END\n",
             "\n\n .kernel\tSum \n\t\n@p1\tcall Add\n\nAdd:\tmov_imm r1,1000\nmov r2 , sr_lane_id\n.end",
         })
        EXPECT_EQ(fileFrom(text), plain) << text;
}

TEST(WaveText, RefusesWhatItCannotEncode) {
    const std::pair<std::string, std::string> rows[] = {
        {"@p0 halt", "line 2: @p0 cannot be encoded"},
        {"iadd r32, r0, r0", "the last is r31"},
        {"select r0, p0, r0, r16", "the last is r15"},
        {"badd r0, r0, r0", "wave-narrow has no badd"},
        {"iadd r0, r0", "takes 3 operands, not 2"},
        {"if r0", "'r0' is not a predicate"},
        {"mov_imm r0, 0x100000000", "not a number in range"},
        {"call nowhere", "line 2: there is no label 'nowhere'"},
        {"f: call F", "no label 'F'"},
        {"mov r0.hi, r1", "'r0.hi' is not a register"},
        {".local_memory 1e3", "'1e3' is not a number"},
        {"nop\r\nnop\rjump", "line 4: 'jump'"},
        {std::string("n\0o\0p\0", 6), "NUL bytes"},
        {"jump", "not an instruction"},
    };
    for (const auto& row : rows) EXPECT_THAT(refusalOf([&] { fileOf(row.first, Narrow); }), HasSubstr(row.second));
}

TEST(WaveLaunch, TakesTheKernelsSizesUnlessItGivesItsOwn) {
    const Program program = programOf(".registers 2\n.workgroup_size 4, 2, 1\nlocal_load_u8 r0, r0");
    EXPECT_EQ(KernelDispatch(program, {.globalSize = {8, 8, 1}}).get().groupSize, (Dim3{4, 2, 1}));
    const KernelDispatch own(program, {.globalSize = {9, 1, 1}, .groupSize = {3, 1, 1}, .extraLocalBytes = 4});
    EXPECT_EQ(own.get().groupSize, (Dim3{3, 1, 1}));
    EXPECT_EQ(own.get().ldsBytes, usualLocalBytes + 4);
    EXPECT_EQ(programOf("").localBytes, 0);

    const std::array<u8, 9> arguments{};
    const std::pair<Launch, std::string> rows[] = {
        {{.globalSize = {4, 3, 1}}, "whole workgroups"},
        {{.globalSize = {4, 0, 1}}, "is empty"},
        {{.globalSize = {4, 2, 1}, .arguments = arguments}, "need 3 registers, but the kernel has 2"},
        {{.globalSize = {4, 2, 1}, .extraLocalBytes = ~0U}, "local memory"},
    };
    for (const auto& row : rows)
        EXPECT_THAT(refusalOf([&] { const KernelDispatch dispatch(program, row.first); }), HasSubstr(row.second));
}

} // namespace
} // namespace wavelift::wave::test
