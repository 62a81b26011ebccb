#include "Targets.hpp"

#include "Api/Listing.hpp"
#include "Api/RecordingFormat.hpp"
#include "Diff/DiffText.hpp"
#include "Diff/Rdna/RdnaDiffGuest.hpp"
#include "Ir/IrText.hpp"
#include "Support/Error.hpp"
#include "Tools/Cli/Client.hpp"
#include "Tools/Cli/Npy.hpp"
#include "WaveTargets.hpp"

#include <llvm/Support/CRC.h>

#include <cstring>
#include <map>

namespace wavelift {
namespace {

using Bytes = std::span<const u8>;

std::string_view textOf(Bytes bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

void expect(bool holds, const std::string& problem) {
    if (!holds) throw std::logic_error(problem);
}

/// Even registers point into the buffer with the odd ones after them; the others hold small numbers or random bits.
void fillRegisters(RdnaWaveState& state, u64 buffer) {
    const auto valueOf = [&](u32 index, u32 lane) -> u32 {
        const u64 address = buffer + 8 * lane + 64 * (index % 16);
        if (index % 16 < 8) return index % 2 == 0 ? address : address >> 32;
        return index % 16 < 12 ? 4 * lane + index % 16 : (index * 64 + lane + 1) * 0x9e3779b9;
    };
    for (u32 index = 0; index < ScalarIndex::sgprCount; ++index) state.scalars[index] = valueOf(index, 0);
    for (u32 index = 0; index < RdnaWaveState::vectorCount; ++index)
        for (u32 lane = 0; lane < RdnaWaveState::maxLanes; ++lane) state.vectors[index][lane] = valueOf(index, lane);
}

/// A byte for the target and wave size, a byte of MODE, then code, which both engines must run alike.
void tryInstructions(Bytes input) {
    if (input.size() < 2) return;
    const RdnaTarget& target = allTargets()[(input[0] & 0x7f) % allTargets().size()];
    const u32 waveSize = input[0] >= 0x80 ? 64 : 32;
    std::vector<u8> code(input.begin() + 2, input.end());
    const u8 endProgram = target.generation >= RdnaGeneration::Rdna3 ? 0xb0 : 0x81;
    code.resize(alignUp(code.size(), 4));
    code.insert(code.end(), {0, 0, endProgram, 0xbf});

    Context context;
    RdnaKernel abi = RdnaKernel::bare(target, waveSize);
    abi.ldsBytes = 1024;
    abi.scratchBytesPerLane = 64;
    const Module module = Module::raw(context, code, abi);
    disassemble(module, [](std::string_view) {});
    const Region buffer = context.space.allocate(4096);
    for (u32 offset = 0; offset < buffer.size; ++offset) buffer.host[offset] = offset * offset >> 3;

    RdnaProgram program = module.kernel(0).program();
    program.mode ^= input[1];
    const Dim3 size{waveSize + 5, 1, 1};
    const RdnaDispatch dispatch = module.kernel(0).makeDispatch({.globalSize = size, .groupSize = size});
    static const JitFactory createJit = jitOn(createHostCompiler());
    const auto onStart = [&](const Workgroup&, u32, RdnaWaveState& state) { fillRegisters(state, buffer.base); };
    const RdnaDiffGuest guest(program, createJit, onStart);
    const DiffReport report = diffEngines(
        {.space = context.space, .guest = guest, .dispatch = dispatch.get(), .maxRounds = 2, .verifiesIr = true});
    if (report.differs) expect(false, describe(report, guest));
}

void interpretBriefly(Kernel& kernel, const RdnaLaunch& launch) {
    const DispatchOptions options{.timeout = std::chrono::milliseconds(20), .endGroup = 1};
    if (const std::optional<Fault> fault = kernel.dispatch(launch, EngineKind::Interpreter, options))
        kernel.explain(*fault, &launch);
}

void tryModule(const Module& module) {
    // A listing takes as long as the code is, which a few bytes of assembly can make megabytes.
    constexpr u64 maxListedBytes = 1 << 16;
    if (module.kernelCount() == 0 || module.kernel(0).object.code().size() > maxListedBytes) return;
    disassemble(module, [](std::string_view) {});
    const std::vector<u8> arguments(256);
    interpretBriefly(module.kernel(0), {.arguments = arguments});
}

void tryCodeObject(Bytes input) {
    Context context;
    tryModule(Module::load(context, input));
}

void tryAssembly(Bytes input) {
    const std::string_view text = textOf(input);
    Context context;
    const bool namesTarget = text.find(".amdgcn_target") != std::string_view::npos;
    tryModule(Module::assemble(context, text, namesTarget ? std::nullopt : findTarget("gfx1100")));
}

void tryIr(Bytes input) {
    const std::string printed = printFunction(parseFunction(textOf(input)));
    try {
        expect(printFunction(parseFunction(printed)) == printed, "this prints differently once parsed:\n" + printed);
    } catch (const Error& error) {
        expect(false, printed + "does not parse back: " + error.what());
    }
}

void tryNpy(Bytes input) {
    const cli::ArrayLayout layout = cli::parseNpyHeader(textOf(input), "input");
    expect(layout.bytes() <= input.size(), "the array is larger than its file");
    const std::string rewritten = cli::makeNpyHeader(layout) + std::string(layout.bytes(), '\0');
    const cli::ArrayLayout again = cli::parseNpyHeader(rewritten, "output");
    expect(again.type == layout.type && again.shape == layout.shape, "the header changes when it is written again");
}

/// The checksum is mended first, or no mutation would get past it.
void tryRecording(Bytes input) {
    std::vector<u8> file(input.begin(), input.end());
    if (file.size() >= sizeof(u32)) {
        const u32 checksum = llvm::crc32(llvm::ArrayRef(file).drop_back(sizeof checksum));
        std::memcpy(&file[file.size() - sizeof checksum], &checksum, sizeof checksum);
    }
    // Zeroed memory takes no room in the file, and none in the host until it is used, but libFuzzer counts it.
    constexpr u64 maxRegionBytes = 1 << 24;
    const auto contents = decodeRecording(file);
    for (const Recording::Contents::Memory& memory : contents->memory)
        if (memory.size > maxRegionBytes) return;

    Context context;
    const Recording recording(context, file);
    const Module module = recording.createModule();
    disassemble(module, [](std::string_view) {});
    interpretBriefly(module.kernel(0), recording.launch());
    recording.restoreMemory();
}

} // namespace

void tryInput(std::string_view target, Bytes input) {
    static const std::map<std::string_view, void (*)(Bytes)> targets{{"instructions", tryInstructions},
                                                                     {"code-object", tryCodeObject},
                                                                     {"assembly", tryAssembly},
                                                                     {"ir", tryIr},
                                                                     {"npy", tryNpy},
                                                                     {"recording", tryRecording},
                                                                     {"wbin", wave::tryContainer},
                                                                     {"wave-assembly", wave::tryAssembly}};
    if (!targets.contains(target)) throw std::invalid_argument(fmt::format("no target is named '{}'", target));
    try {
        targets.at(target)(input);
    } catch (const Error& refusal) {
        if (refusal.code() == ErrorCode::Internal) throw;
    } catch (const cli::Failure&) { // NOLINT(bugprone-empty-catch): a refusal too
    }
}

} // namespace wavelift
