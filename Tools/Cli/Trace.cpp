#include "Tools/Cli/Trace.hpp"

#include "Api/Listing.hpp"
#include "Interpreter/Interpreter.hpp"
#include "RdnaDecoder/RdnaDecoder.hpp"

#include <llvm/ADT/StringExtras.h>

namespace wavelift::cli {
namespace {

using ScalarVisitor = llvm::function_ref<void(const std::string&, u64)>;
using VectorVisitor = llvm::function_ref<void(const std::string&, std::span<const u32>)>;

void printScalar(const std::string& name, u64 value) { print("{:<8}{:#010x}\n", name, value); }

std::string scalarName(u16 index) {
    return toText(RdnaOperand{.index = index, .kind = RdnaOperandKind::Scalar, .type = RdnaType::B32, .dwords = 1});
}

class WaveFilter {
public:
    WaveFilter(const Options& options, const Dispatch& dispatch) {
        if (!options.wave.empty()) wave = parseCount(options.wave, "--wave");
        if (wave >= dispatch.wavesPerGroup())
            refuse("--wave: the waves of a workgroup are numbered 0 to {}", dispatch.wavesPerGroup() - 1);
        if (options.workgroup.empty()) return;
        const Dim3 count = dispatch.groupCount();
        workgroup.emplace();
        for (size_t axis = 0; const llvm::StringRef number : llvm::split(options.workgroup, ',')) {
            const u32 id = parseCount(number, "--workgroup");
            if (axis == 3 || id >= count[axis])
                refuse("--workgroup: {} is not in a grid of {}x{}x{} workgroups, numbered from 0", options.workgroup,
                       count[0], count[1], count[2]);
            (*workgroup)[axis++] = id;
        }
    }

    bool admits(const Workgroup& group, u32 index) const {
        return workgroup.value_or(group.id) == group.id && wave.value_or(index) == index;
    }

private:
    std::optional<Dim3> workgroup;
    std::optional<u32> wave;
};

class View {
public:
    View(const Kernel& kernel, const Options& options, const Dispatch& dispatch)
        : kernel(kernel), options(options), filter(options, dispatch), laneCount(dispatch.laneCount) {}

    InstructionObserver observer() {
        if (!options.trace) return {};
        return {[this](const Workgroup& group, u32 wave, const RdnaInstruction& inst, const RdnaWaveState& state) {
                    if (!filter.admits(group, wave)) return;
                    print("{}: {}\n", nameOf(group, wave), describePlace(kernel, inst.pc));
                    *before = state;
                },
                [this](const Workgroup& group, u32 wave, const RdnaInstruction&, const RdnaWaveState& state) {
                    if (filter.admits(group, wave)) forEachChange(*before, state, printScalar, printLanes);
                }};
    }

    RdnaWaveHooks hooks() {
        if (!options.dumpState) return {};
        return {.onEnd = [this](const Workgroup& group, u32 wave, const RdnaWaveState& state) {
            if (filter.admits(group, wave)) dump(group, wave, state);
        }};
    }

    json::Array waves;

private:
    static std::string nameOf(const Workgroup& group, u32 wave) {
        return fmt::format("workgroup ({},{},{}), wave {}", group.id[0], group.id[1], group.id[2], wave);
    }

    /// From `zeros`, visits the special registers and all others that are not zero.
    void forEachChange(const RdnaWaveState& earlier, const RdnaWaveState& state, ScalarVisitor scalar,
                       VectorVisitor vector) const {
        const auto special = [&](const char* name, auto read) {
            if (&earlier == zeros.get() || read(earlier) != read(state)) scalar(name, read(state));
        };
        special("exec", [&](const RdnaWaveState& of) { return maskAt(of, ScalarIndex::execLo); });
        special("vcc", [&](const RdnaWaveState& of) { return maskAt(of, ScalarIndex::vccLo); });
        special("scc", [](const RdnaWaveState& of) { return of.scc; });
        special("mode", [](const RdnaWaveState& of) { return of.mode; });
        for (u32 index = 0; index < RdnaWaveState::scalarCount; ++index) {
            const bool isInMask = std::min(index - ScalarIndex::execLo, index - ScalarIndex::vccLo) < laneCount / 32;
            if (!isInMask && state.scalars[index] != earlier.scalars[index])
                scalar(scalarName(index), state.scalars[index]);
        }
        for (u32 index = 0; index < state.vectors.size(); ++index) {
            const auto lanes = std::span(state.vectors[index]).first(laneCount);
            const RdnaVectorFile::Row& old =
                index < earlier.vectors.size() ? earlier.vectors[index] : RdnaVectorFile::Row{};
            if (!std::equal(lanes.begin(), lanes.end(), old.begin())) vector(fmt::format("v{}", index), lanes);
        }
    }

    u64 maskAt(const RdnaWaveState& state, u32 index) const {
        return (state.scalars[index] | u64{state.scalars[index + 1]} << 32) & lowBits(laneCount);
    }

    void dump(const Workgroup& group, u32 wave, const RdnaWaveState& state) {
        if (!options.json) {
            print("{} ends with\n", nameOf(group, wave));
            return forEachChange(*zeros, state, printScalar, printLanes);
        }
        json::Object object{{"workgroup", json::Array(group.id)}, {"wave", wave}};
        forEachChange(
            *zeros, state, [&](const std::string& name, u64 value) { object[name] = value; },
            [&](const std::string& name, auto lanes) { object[name] = json::Array(lanes); });
        waves.push_back(std::move(object));
    }

    const Kernel& kernel;
    const Options& options;
    const WaveFilter filter;
    const u32 laneCount;
    const std::unique_ptr<RdnaWaveState> before = std::make_unique<RdnaWaveState>();
    const std::unique_ptr<const RdnaWaveState> zeros = std::make_unique<RdnaWaveState>();
};

} // namespace

void printLanes(const std::string& name, std::span<const u32> lanes) {
    constexpr size_t perLine = 8;
    if (llvm::all_equal(lanes)) return print("{:<8}{:#010x} in every lane\n", name, lanes.front());
    for (size_t lane = 0; lane < lanes.size(); ++lane) {
        if (lane % perLine == 0) print("{:<8}", lane == 0 ? name : "");
        print("{:#010x}{}", lanes[lane], lane % perLine == perLine - 1 ? '\n' : ' ');
    }
}

json::Array runInView(const Launch& launch, const Options& options, wavelift_engine engine) {
    const Kernel& kernel = launch.loaded();
    const RdnaDispatch dispatch = kernel.makeDispatch(launch.shape());
    View view(kernel, options, dispatch.get());
    std::unique_ptr<Engine> running;
    if (engine == WAVELIFT_ENGINE_JIT) {
        std::unique_ptr<JitEngine> jit = kernel.context.createJit(kernel.program(), view.hooks());
        jit->prepare(dispatch.get());
        running = std::move(jit);
    } else {
        running = createInterpreter(kernel.program(), view.hooks(), view.observer());
    }
    if (const auto fault = runDispatch(kernel.context.space, *running, dispatch.get(), {.timeout = launch.timeout()}))
        throw launch.failureOf(*fault);
    return std::move(view.waves);
}

} // namespace wavelift::cli
