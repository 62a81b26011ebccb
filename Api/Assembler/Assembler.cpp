#include "Api/Assembler/Assembler.hpp"

#include "Api/Assembler/GuardedParser.hpp"
#include "Support/Error.hpp"
#include "Support/PlainText.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/MC/MCAsmBackend.h>
#include <llvm/MC/MCAsmInfo.h>
#include <llvm/MC/MCCodeEmitter.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCInstrInfo.h>
#include <llvm/MC/MCObjectFileInfo.h>
#include <llvm/MC/MCObjectWriter.h>
#include <llvm/MC/MCRegisterInfo.h>
#include <llvm/MC/MCStreamer.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/TargetSelect.h>

namespace wavelift {
namespace {

using llvm::StringRef;

template <class T>
std::unique_ptr<T> own(T* object) {
    return std::unique_ptr<T>(object);
}

/// The parts of LLVM's AMDGPU target that depend on no chip. They are made once and never change.
struct Amdgpu {
    static const Amdgpu& get() {
        static const Amdgpu instance;
        return instance;
    }

    const llvm::Triple triple{"amdgcn-amd-amdhsa"};
    const llvm::MCTargetOptions options;
    const llvm::Target& target = lookUp(triple);
    const std::unique_ptr<const llvm::MCRegisterInfo> registers{target.createMCRegInfo(triple)};
    const std::unique_ptr<const llvm::MCAsmInfo> syntax{target.createMCAsmInfo(*registers, triple, options)};
    const std::unique_ptr<const llvm::MCInstrInfo> instructions{target.createMCInstrInfo()};

private:
    static const llvm::Target& lookUp(const llvm::Triple& triple) {
        LLVMInitializeAMDGPUTargetInfo();
        LLVMInitializeAMDGPUTargetMC();
        LLVMInitializeAMDGPUAsmParser();
        std::string problem;
        const llvm::Target* target = llvm::TargetRegistry::lookupTarget(triple, problem);
        if (!target) fail(ErrorCode::Internal, "LLVM has no AMDGPU assembler: {}", problem);
        return *target;
    }
};

/// What the text says about itself, which the assembler must know before it starts.
struct Declarations {
    std::string targetId; // "gfx1010:xnack-"
    std::optional<u32> waveSize;
    bool hasKernel = false;

    explicit Declarations(StringRef text) {
        forEachStatement(*Amdgpu::get().syntax, text, [this](const llvm::AsmToken& name, const llvm::AsmToken& value) {
            if (name.getString() == ".amdhsa_kernel") hasKernel = true;
            if (name.getString() == ".amdgcn_target" && value.is(llvm::AsmToken::String))
                targetId = value.getStringContents().substr(value.getStringContents().find("gfx"));
            if (name.getString() == ".amdhsa_wavefront_size32" && value.is(llvm::AsmToken::Integer))
                waveSize = value.getIntVal() != 0 ? 32 : 64;
            return true;
        });
    }
};

RdnaTarget chooseTarget(const Declarations& declared, const std::optional<RdnaTarget>& wanted) {
    if (!declared.targetId.empty()) return targetNamed(StringRef(declared.targetId).split(':').first);
    if (!wanted) fail(ErrorCode::BadInput, "assembly without an .amdgcn_target line needs a target, such as gfx1100");
    return *wanted;
}

/// Collects the first errors, each with its line.
class Diagnostics {
public:
    void add(const llvm::SMDiagnostic& diagnostic) {
        constexpr unsigned maxShown = 5, maxLineShown = 160;
        if (diagnostic.getKind() != llvm::SourceMgr::DK_Error) return;
        ++errorCount;
        if (diagnostic.getMessage() == last || ++count > maxShown) return;
        last = diagnostic.getMessage();
        if (count > 1) text += '\n';
        if (diagnostic.getLineNo() > 0)
            text += diagnostic.getFilename().empty() ? fmt::format("line {}: ", diagnostic.getLineNo())
                                                     : "in a macro or loop: ";
        text += last;
        const StringRef line = diagnostic.getLineContents().trim().take_front(maxLineShown);
        if (!line.empty() && llvm::all_of(line, [](char c) { return llvm::isPrint(c) || c == '\t'; }))
            text += "\n  " + line.str();
    }

    std::string text;
    unsigned errorCount = 0; // with those that are not shown

private:
    std::string last;
    unsigned count = 0;
};

std::vector<u8> runAssembler(StringRef text, const RdnaTarget& chip, const std::string& features) {
    const Amdgpu& amdgpu = Amdgpu::get();
    const llvm::Target& target = amdgpu.target;
    const bool hasHalves = chip.features().hasTrue16;
    const auto subtarget = [&](const char* more) {
        return own(target.createMCSubtargetInfo(amdgpu.triple, chip.name, features + more));
    };
    const auto plain = subtarget(hasHalves ? ",-real-true16" : "");
    const auto halves = hasHalves ? subtarget(",+real-true16") : nullptr;

    Diagnostics diagnostics;
    llvm::SourceMgr sources;
    sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(text, ""), {});
    sources.setDiagHandler([](const auto& message, void* self) { static_cast<Diagnostics*>(self)->add(message); },
                           &diagnostics);
    llvm::MCContext context(amdgpu.triple, amdgpu.syntax.get(), amdgpu.registers.get(), plain.get(), &sources,
                            &amdgpu.options);
    context.setDiagnosticHandler([&](const auto& message, auto&&...) { diagnostics.add(message); });
    const auto sections = own(target.createMCObjectFileInfo(context, true));
    context.setObjectFileInfo(sections.get());

    llvm::SmallString<0> elf;
    llvm::raw_svector_ostream out(elf);
    auto backend = own(target.createMCAsmBackend(*plain, *amdgpu.registers, amdgpu.options));
    auto writer = backend->createObjectWriter(out);
    const auto streamer =
        own(target.createMCObjectStreamer(amdgpu.triple, context, std::move(backend), std::move(writer),
                                          own(target.createMCCodeEmitter(*amdgpu.instructions, context)), *plain));
    const auto parser = own(llvm::createMCAsmParser(sources, context, *streamer, *amdgpu.syntax));
    const auto parserFor = [&](const llvm::MCSubtargetInfo& info) {
        auto made = own(target.createMCAsmParser(info, *parser, *amdgpu.instructions, amdgpu.options));
        made->Initialize(*parser);
        return made;
    };
    const auto plainParser = parserFor(*plain);
    const auto halvesParser = halves ? parserFor(*halves) : nullptr;
    const auto guard = createGuardedParser(*parser, *amdgpu.instructions, amdgpu.options, *plainParser,
                                           halvesParser.get(), diagnostics.errorCount);
    parser->setTargetParser(*guard);
    if (parser->Run(false) || context.hadError()) fail(ErrorCode::BadInput, "{}", diagnostics.text);
    return {elf.begin(), elf.end()};
}

} // namespace

AssembledText assemble(std::string_view text, const std::optional<RdnaTarget>& target, u32 waveSize) {
    if (text.size() > maxAssemblyBytes)
        fail(ErrorCode::OverLimit, "{} bytes of assembly are over the limit of {}", text.size(), maxAssemblyBytes);
    std::string source(plainText(text));

    const Declarations declared(source);
    const RdnaTarget chip = chooseTarget(declared, target);
    AssembledText result{.waveSize = declared.waveSize.value_or(waveSize != 0 ? waveSize : 32),
                         .isBare = !declared.hasKernel};
    if (waveSize != 0 && waveSize != result.waveSize)
        fail(ErrorCode::BadInput, "the text declares wave{}, not wave{}", result.waveSize, waveSize);
    if (result.waveSize == 64 && !chip.hasWave64()) fail(ErrorCode::BadInput, "{} has no wave64 mode", chip.name);
    std::string features = fmt::format("+wavefrontsize{}", result.waveSize);
    if (declared.targetId.ends_with(":xnack+")) features += ",+xnack";
    if (declared.targetId.ends_with(":xnack-")) features += ",-xnack";
    source += result.isBare ? "\n.text\n.p2align 2\ns_endpgm\n" : "\n\n\n";
    result.elf = runAssembler(source, chip, features);
    return result;
}

} // namespace wavelift
