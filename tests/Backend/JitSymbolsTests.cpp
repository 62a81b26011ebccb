// What perf and gdb would read, checked without either.
#include "Backend/HostCompiler.hpp"
#include "Ir/IrText.hpp"
#include "Support/Error.hpp"

#include <gmock/gmock.h>
#include <llvm/DebugInfo/DWARF/DWARFContext.h>
#include <llvm/ExecutionEngine/Orc/TargetProcess/JITLoaderGDB.h>
#include <llvm/Object/ObjectFile.h>

#include <filesystem>
#include <fstream>
#include <unistd.h>

extern "C" jit_descriptor __jit_debug_descriptor;

namespace wavelift {
namespace {

using testing::HasSubstr;
using testing::IsSupersetOf;

class JitSymbolsTest : public testing::Test {
protected:
    void SetUp() override { TearDown(); }
    void TearDown() override {
        unsetenv("WAVELIFT_JIT_SYMBOLS");
        std::filesystem::remove(perfMap);
    }

    /// The compiler and the code are gone when this returns the code's address.
    static u64 compile(const char* tools, const std::string& name = "saxpy") {
        if (tools) setenv("WAVELIFT_JIT_SYMBOLS", tools, 1);
        IrFunction function = parseFunction(R"(func @f lanes=8 {
            b0:
              %x = load_state_lanes i32 pc=0xf0
              %square = mul i32 %x, %x pc=0x17c
              store_state_lanes %square offset=64 pc=0x184
              exit pc=0x18c
            })");
        function.name = name;
        HostCompiler compiler(true);
        HostCode code = compiler.generate(function, 0x100);
        compiler.load(code);
        return reinterpret_cast<u64>(code.run);
    }

    struct Entry {
        u64 start = 0;
        u64 size = 0;
        std::string name;
    };

    std::vector<Entry> readPerfMap() const {
        std::vector<Entry> entries;
        std::ifstream file(perfMap);
        for (Entry entry; std::getline(file >> std::hex >> entry.start >> entry.size >> std::ws, entry.name);)
            entries.push_back(entry);
        EXPECT_TRUE(file.eof());
        return entries;
    }

    std::set<std::string> perfNames() const {
        std::set<std::string> names;
        for (const Entry& entry : readPerfMap()) names.insert(entry.name);
        return names;
    }

    const std::string perfMap = fmt::format("/tmp/perf-{}.map", getpid());
    const jit_code_entry* const newestBefore = __jit_debug_descriptor.first_entry;
};

TEST_F(JitSymbolsTest, NothingIsWrittenUnlessAsked) {
    compile(nullptr);
    compile("");
    EXPECT_FALSE(std::filesystem::exists(perfMap));
    EXPECT_EQ(__jit_debug_descriptor.first_entry, newestBefore);
    EXPECT_THAT(HostCompiler(true).emit(parseFunction("func @f lanes=8 {\nb0:\nexit pc=4\n}"), HostOutput::Llvm),
                testing::Not(HasSubstr("!dbg")));
}

TEST_F(JitSymbolsTest, PerfMapNamesEachGuestInstruction) {
    compile("perf");
    EXPECT_THAT(perfNames(), IsSupersetOf({"slow_access", "saxpy", "saxpy-0x10", "saxpy+0x7c", "saxpy+0x84"}));
    EXPECT_EQ(__jit_debug_descriptor.first_entry, newestBefore);
}

TEST_F(JitSymbolsTest, PerfMapCoversTheFunctionWithoutGaps) {
    u64 next = compile("perf");
    const u64 start = next;
    for (const Entry& entry : readPerfMap())
        if (entry.name.starts_with("saxpy")) EXPECT_EQ(entry.start, std::exchange(next, next + entry.size));
    EXPECT_GT(next, start);
}

TEST_F(JitSymbolsTest, LaterCompilersAppendAndReuseNoAddress) {
    const u64 first = compile("perf", "first");
    EXPECT_NE(compile("perf,gdb", "second"), first);
    EXPECT_THAT(perfNames(), IsSupersetOf({"first+0x7c", "second+0x7c"}));
}

TEST_F(JitSymbolsTest, NamesStayInertText) {
    compile("perf", std::string("a\n0 ff b\r\x1b[2J{}%s\xff") + '\0' + "c");
    compile("perf", std::string(100000, 'x'));
    EXPECT_THAT(perfNames(), IsSupersetOf({std::string("a_0_ff_b___2J___s__c+0x7c"), std::string(200, 'x') + "+0x7c"}));
}

TEST_F(JitSymbolsTest, AMapThatCannotBeWrittenIsAnError) {
    std::filesystem::create_directory(perfMap);
    EXPECT_THAT([] { compile("perf"); }, testing::ThrowsMessage<Error>(HasSubstr("cannot write " + perfMap)));
}

TEST_F(JitSymbolsTest, AnUnknownToolIsAnError) {
    EXPECT_THAT([] { compile("perf,vtune"); }, testing::ThrowsMessage<Error>(HasSubstr("not 'vtune'")));
}

TEST_F(JitSymbolsTest, DebuggersGetTheNameAndPcsAtTheLoadedAddress) {
    const u64 address = compile("gdb");
    EXPECT_FALSE(std::filesystem::exists(perfMap));
    const jit_code_entry* entry = __jit_debug_descriptor.first_entry;
    ASSERT_NE(entry, newestBefore);
    const auto file = llvm::cantFail(
        llvm::object::ObjectFile::createObjectFile({llvm::StringRef(entry->symfile_addr, entry->symfile_size), ""}));
    const auto text = llvm::find_if(file->sections(), [](const auto& section) { return section.isText(); });
    EXPECT_EQ(text->getAddress(), address);
    std::set<u32> lines;
    for (const auto& [start, row] : llvm::DWARFContext::create(*file)->getLineInfoForAddressRange(
             {address, text->getIndex()}, text->getSize(),
             {llvm::DILineInfoSpecifier::FileLineInfoKind::RawValue, llvm::DINameKind::ShortName})) {
        EXPECT_EQ(row.FunctionName, "saxpy");
        lines.insert(row.Line);
    }
    EXPECT_THAT(lines, IsSupersetOf({0xf0, 0x17c, 0x184}));
}

} // namespace
} // namespace wavelift
