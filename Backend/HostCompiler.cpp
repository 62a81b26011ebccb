#include "Backend/HostCompiler.hpp"

#include "Backend/CodeLoader.hpp"
#include "Backend/Emitter.hpp"
#include "Backend/MaskFixes.hpp"
#include "Runtime/HostMemory.hpp"
#include "Support/Error.hpp"

#include <llvm-c/Core.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicsX86.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Pass.h>
#include <llvm/PassInfo.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/TargetParser/Host.h>

#include <mutex>

namespace wavelift {
namespace {

// Code is made for an architecture level rather than a CPU, whose scheduling models cost compile time and gain nothing
// on an out-of-order core.
struct HostLevel {
    explicit HostLevel(bool limitToAvx2) {
        const llvm::StringMap<bool> present = llvm::sys::getHostCPUFeatures();
        hasAvx512 = !limitToAvx2 && llvm::all_of(std::array{"avx512f", "avx512bw", "avx512cd", "avx512dq", "avx512vl"},
                                                 [&](const char* feature) { return present.lookup(feature); });
        for (const std::string extension : {"avx512vbmi", "avx512vbmi2", "avx512vpopcntdq"})
            if (hasAvx512 && present.lookup(extension)) features += ",+" + extension;
        hasSlowGather = present.lookup("sse4a");
    }

    bool hasAvx512 = false;
    bool hasSlowGather = false; // AMD's is microcode
    // LLVM would also clear the upper halves of registers that the thunk has just restored, so we do that ourselves.
    std::string features =
        "-prefer-256-bit,+fast-gather,-vzeroupper,+fast-variable-crosslane-shuffle,+fast-variable-perlane-shuffle";
};

std::unique_ptr<llvm::TargetMachine> createMachine(const HostLevel& level) {
    static std::once_flag registered;
    std::call_once(registered, [] {
        llvm::InitializeNativeTarget();
        llvm::InitializeNativeTargetAsmPrinter();
    });
    const llvm::Triple triple(llvm::sys::getProcessTriple());
    std::string problem;
    const llvm::Target* target = llvm::TargetRegistry::lookupTarget(triple, problem);
    if (!target || triple.getArch() != llvm::Triple::x86_64)
        fail(ErrorCode::Unsupported, "the JIT needs an x86-64 host, not {}", triple.str());
    llvm::TargetOptions options;
    options.AllowFPOpFusion = llvm::FPOpFusion::Strict;
    return std::unique_ptr<llvm::TargetMachine>(
        target->createTargetMachine(triple, level.hasAvx512 ? "x86-64-v4" : "x86-64-v3", level.features, options,
                                    llvm::Reloc::PIC_, llvm::CodeModel::Small, llvm::CodeGenOptLevel::Default));
}

/// Ends code generation early: machine passes skip a function whose code is said to be elsewhere.
class GiveUp : public llvm::FunctionPass {
public:
    explicit GiveUp(const IsWanted& isWanted) : FunctionPass(identity), isWanted(isWanted) {}

    void getAnalysisUsage(llvm::AnalysisUsage& usage) const override { usage.setPreservesAll(); }
    bool runOnFunction(llvm::Function& function) override {
        if (!isWanted()) function.setLinkage(llvm::Function::AvailableExternallyLinkage);
        return false;
    }

private:
    static inline char identity = 0; // LLVM uses only its address
    const IsWanted& isWanted;
};

/// LLVM's code generation, less the passes that cost time and find little in what our own passes leave. The switches
/// for these are global, and would affect an embedder's own use of LLVM.
class TrimmedPasses : public llvm::legacy::PassManager {
public:
    explicit TrimmedPasses(const IsWanted& isWanted) : isWanted(isWanted) {}

    void add(llvm::Pass* pass) override {
        constexpr llvm::StringRef slow[] = {"x86-isel", "finalize-isel", "register-coalescer", "greedy",
                                            "block-placement"};
        constexpr llvm::StringRef unwanted[] = {
            // These two stretch constants across the whole function, which makes register allocation quadratic.
            "early-machinelicm", "machine-cse",
            // The guest's compiler has chosen a good order already.
            "machine-scheduler", "machine-sink", "postra-machine-sink", "machinelicm", "machine-combiner", "lrshrink",
            "basic-aa", "tbaa", "scoped-noalias-aa", "canon-freeze", "loop-reduce", "mergeicmps", "expand-memcmp",
            "consthoist", "replace-with-veclib", "partially-inline-libcalls", "interleaved-access",
            "x86-partial-reduction", "x86-domain-reassignment", "early-tailduplication", "early-ifcvt",
            "x86-cmov-conversion", "x86-optimize-leas", "x86-cf-opt", "x86-avoid-sfb", "detect-dead-lanes",
            "shrink-wrap", "x86-execution-domain-fix", "x86-fixup-leas"};
        const llvm::PassInfo* known = llvm::Pass::lookupPassInfo(pass->getPassID());
        const llvm::StringRef name = known ? known->getPassArgument() : "";
        if (isWanted && llvm::is_contained(slow, name)) PassManager::add(new GiveUp(isWanted));
        if (llvm::is_contained(unwanted, name))
            delete pass;
        else
            PassManager::add(pass);
        if (name == "finalize-isel") PassManager::add(createMaskFixesPass());
    }

private:
    const IsWanted& isWanted;
};

/// LLVM aborts if it runs out of memory, so this first asks for about as much as it will take.
void checkRoomFor(const IrFunction& variant) {
    constexpr u64 perValue = 1536, perAccess = 64 << 10, alwaysFits = 64 << 20;
    u64 bytes = 0;
    variant.forEachValue([&](IrValue value) {
        using enum IrOpcode;
        const IrInst& inst = variant[value];
        const bool isChecked = llvm::is_contained({Load, LoadShaped, Store, StoreShaped, Atomic}, inst.op) &&
                               inst.access().space != IrSpace::Local;
        bytes += isChecked ? perAccess : perValue;
    });
    if (bytes > alwaysFits && !hasRoomFor(bytes))
        fail(ErrorCode::OverLimit, "compiling kernel '{}' takes about {} MiB, for which the host has no room",
             variant.name, bytes >> 20);
}

constexpr const char* thunkName = "slow_access";

void emitThunk(llvm::Module& module, bool withLines) {
    llvm::IRBuilder<> builder(module.getContext());
    const std::array<llvm::Type*, 3> parameters{builder.getPtrTy(), builder.getInt64Ty(), builder.getInt64Ty()};
    llvm::Function* thunk = llvm::Function::Create(llvm::FunctionType::get(builder.getInt32Ty(), parameters, false),
                                                   llvm::Function::ExternalLinkage, thunkName, module);
    thunk->addFnAttr(llvm::Attribute::NoUnwind);
    thunk->addFnAttr("no_caller_saved_registers");
    builder.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "", thunk));
    if (withLines) describeFunction(*thunk, thunkName, 0);
    setGuestPc(builder, 0);
    builder.CreateIntrinsic(llvm::Intrinsic::x86_avx_vzeroupper, {});
    llvm::Value* context = thunk->getArg(0);
    llvm::Value* callee = builder.CreateLoad(
        builder.getPtrTy(), builder.CreatePtrAdd(context, builder.getInt64(offsetof(WaveContext, slowAccess))));
    const std::array<llvm::Value*, 3> arguments{context, thunk->getArg(1), thunk->getArg(2)};
    llvm::Value* succeeded =
        builder.CreateCall(llvm::FunctionType::get(builder.getInt8Ty(), parameters, false), callee, arguments);
    // Callers count on the argument registers too, which LLVM does not save. This puts them back, whole.
    builder.CreateCall(llvm::InlineAsm::get(llvm::FunctionType::get(builder.getVoidTy(), parameters, false), "",
                                            "{rdi},{rsi},{rdx}", true),
                       arguments);
    builder.CreateRet(builder.CreateZExt(succeeded, builder.getInt32Ty()));
}

} // namespace

struct HostCompiler::State {
    State(bool limitToAvx2, const CacheOptions& cache)
        : level(limitToAvx2), disk(symbols.any() ? "" : cache.folder, cache.diskBytes), budget(cache.memoryBytes) {}

    std::string build(HostOutput output, llvm::function_ref<void(llvm::Module&)> fill, const IsWanted& isWanted = {}) {
        llvm::LLVMContext context;
        context.setDiscardValueNames(true);
        llvm::Module module("wavelift", context);
        const std::lock_guard lock(mutex);
        if (!machine) machine = createMachine(level);
        module.setTargetTriple(machine->getTargetTriple());
        module.setDataLayout(machine->createDataLayout());
        fill(module);

        llvm::SmallString<0> bytes;
        llvm::raw_svector_ostream stream(bytes);
        if (output == HostOutput::Llvm) {
            stream << module;
        } else {
            TrimmedPasses passes(isWanted);
            machine->addPassesToEmitFile(passes, stream, nullptr,
                                         output == HostOutput::Object ? llvm::CodeGenFileType::ObjectFile
                                                                      : llvm::CodeGenFileType::AssemblyFile);
            passes.run(module);
        }
        return std::string(bytes);
    }

    std::string buildThunk() {
        return build(HostOutput::Object, [&](llvm::Module& module) { emitThunk(module, symbols.any()); });
    }

    void startLoader(std::optional<std::string> object = {}) {
        const std::lock_guard lock(loaderMutex);
        if (thunk.address) return;
        const Digest key = digestOf(keyStart.bytes);
        if (const std::optional<std::string> stored = disk.load(key))
            object = stored;
        else
            disk.store(key, object ? *object : object.emplace(buildThunk()));
        thunk = loader.emplace(symbols).load(*object, thunkName);
    }

    const HostLevel level;
    const JitSymbols symbols = JitSymbols::fromEnvironment();
    ByteWriter keyStart;
    DiskCache disk;
    CodeBudget budget;

    std::mutex mutex; // for the machine
    std::unique_ptr<llvm::TargetMachine> machine;
    std::mutex loaderMutex; // for making these two
    std::optional<CodeLoader> loader;
    CodeLoader::Loaded thunk;
};

HostCompiler::HostCompiler(bool limitToAvx2, const CacheOptions& cache, std::string_view build)
    : state(std::make_unique<State>(limitToAvx2, cache)) {
    unsigned major = 0;
    unsigned minor = 0;
    unsigned patch = 0;
    LLVMGetVersion(&major, &minor, &patch);
    state->keyStart(build, major, minor, patch, state->level.hasAvx512, state->level.hasSlowGather,
                    state->level.features);
}

HostCompiler::~HostCompiler() = default;

IrHost HostCompiler::host() const {
    return {.vectorLanes = state->level.hasAvx512 ? 16U : 8U,
            .vectorRegisters = state->level.hasAvx512 ? 32U : 16U,
            .maxPatternSpan = maxPatternSpan,
            .localMargin = Workgroup::ldsMargin};
}

HostCode HostCompiler::generate(const IrFunction& variant, u32 entryPc, const IsWanted& isWanted) {
    checkRoomFor(variant);
    HostCode code{.frameBytes = variant.frameBytes};
    code.object = state->build(
        HostOutput::Object,
        [&](llvm::Module& module) {
            code.sites = Emitter(variant, module, state->level.hasAvx512, state->level.hasSlowGather)
                             .run(state->symbols.any(), entryPc);
        },
        isWanted);
    return code;
}

void HostCompiler::load(HostCode& code) {
    state->startLoader();
    const std::string object = std::exchange(code.object, {});
    const CodeLoader::Loaded loaded = state->loader->load(object, Emitter::entryName);
    code.run = reinterpret_cast<RoundFunction>(loaded.address);
    code.slowAccessThunk = state->thunk.address;
    code.memory = loaded.memory;
    constexpr u64 pageSlack = 8 << 10; // code and constants each start on a page
    code.residentBytes = object.size() + pageSlack + code.sites.size() * (sizeof(AccessSite) + 4 * maxHostLanes);
}

std::string HostCompiler::emit(const IrFunction& variant, HostOutput output) {
    return state->build(output, [&](llvm::Module& module) {
        Emitter(variant, module, state->level.hasAvx512, state->level.hasSlowGather).run(state->symbols.any(), 0);
    });
}

void HostCompiler::warmUp() { state->startLoader(state->buildThunk()); }

ByteWriter HostCompiler::startKey() const { return state->keyStart; }

DiskCache& HostCompiler::disk() { return state->disk; }

CodeBudget& HostCompiler::budget() { return state->budget; }

} // namespace wavelift
