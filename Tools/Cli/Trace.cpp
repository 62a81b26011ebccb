#include "Tools/Cli/Trace.hpp"

#include "Api/WaveKernel.hpp"
#include "Interpreter/Interpreter.hpp"
#include "RdnaDecoder/RdnaDecoder.hpp"
#include "WaveInterpreter/Interpreter.hpp"

#include <llvm/ADT/StringExtras.h>

#include <unordered_map>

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

struct RdnaRegisters {
    using State = RdnaWaveState;
    using Observer = InstructionObserver;

    /// With `isAll`, visits the special registers whether or not they have changed.
    void forEachChange(const RdnaWaveState& earlier, const RdnaWaveState& state, bool isAll, ScalarVisitor scalar,
                       VectorVisitor vector) const {
        const auto special = [&](const char* name, auto read) {
            if (isAll || read(earlier) != read(state)) scalar(name, read(state));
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

    u32 laneCount;
};

struct WaveRegisters {
    using State = wave::State;
    using Observer = wave::Observer;

    void forEachChange(const State& earlier, const State& state, bool isAll, ScalarVisitor scalar,
                       VectorVisitor vector) const {
        if (!isAll && state.active != earlier.active) scalar("active", state.active);
        for (u32 index = 0; index < wave::predicateCount; ++index)
            if (isAll || state.predicates[index] != earlier.predicates[index])
                scalar(fmt::format("p{}", index), state.predicates[index]);
        for (u32 index = 0; index < program.registerCount; ++index) {
            const auto lanes = std::span(state.rows[index]).first(program.laneCount);
            const wave::Row& old = index < earlier.rows.size() ? earlier.rows[index] : wave::Row{};
            if (!std::equal(lanes.begin(), lanes.end(), old.begin())) vector(fmt::format("r{}", index), lanes);
        }
    }

    const wave::Program& program;
};

template <class Registers>
class View {
public:
    using State = typename Registers::State;

    View(const GuestKernel& kernel, Registers registers, const Options& options, const Dispatch& dispatch)
        : kernel(kernel), registers(registers), options(options), filter(options, dispatch) {}

    typename Registers::Observer observer() {
        if (!options.trace) return {};
        return {[this](const Workgroup& group, u32 wave, const auto& inst, const State& state) {
                    if (!filter.admits(group, wave)) return;
                    std::string& place = places[inst.pc];
                    if (place.empty()) place = kernel.describePlace(inst.pc);
                    print("{}: {}\n", nameOf(group, wave), place);
                    *before = state;
                },
                [this](const Workgroup& group, u32 wave, const auto&, const State& state) {
                    if (filter.admits(group, wave))
                        registers.forEachChange(*before, state, false, printScalar, printLanes);
                }};
    }

    WaveHooks<State> hooks() {
        if (!options.dumpState) return {};
        return {.onEnd = [this](const Workgroup& group, u32 wave, const State& state) {
            if (filter.admits(group, wave)) dump(group, wave, state);
        }};
    }

    json::Array waves;

private:
    static std::string nameOf(const Workgroup& group, u32 wave) {
        return fmt::format("workgroup ({},{},{}), wave {}", group.id[0], group.id[1], group.id[2], wave);
    }

    void dump(const Workgroup& group, u32 wave, const State& state) {
        if (!options.json) {
            print("{} ends with\n", nameOf(group, wave));
            return registers.forEachChange(*zeros, state, true, printScalar, printLanes);
        }
        json::Object object{{"workgroup", json::Array(group.id)}, {"wave", wave}};
        registers.forEachChange(
            *zeros, state, true, [&](const std::string& name, u64 value) { object[name] = value; },
            [&](const std::string& name, auto lanes) { object[name] = json::Array(lanes); });
        waves.push_back(std::move(object));
    }

    const GuestKernel& kernel;
    const Registers registers;
    const Options& options;
    const WaveFilter filter;
    std::unordered_map<u64, std::string> places; // by pc
    const std::unique_ptr<State> before = std::make_unique<State>();
    const std::unique_ptr<const State> zeros = std::make_unique<State>();
};

json::Array runKernelInView(const auto& kernel, auto registers, const Launch& launch, const Options& options,
                            wavelift_engine engine) {
    const auto dispatch = kernel.makeDispatch(launch.shape());
    const auto& program = kernel.program();
    View view(kernel, registers, options, dispatch.get());
    std::unique_ptr<Engine> running;
    if (engine == WAVELIFT_ENGINE_JIT) {
        std::unique_ptr<JitEngine> jit = kernel.context.createJit(program, view.hooks());
        jit->prepare(dispatch.get());
        running = std::move(jit);
    } else {
        running = createInterpreter(program, view.hooks(), view.observer());
    }
    if (const auto fault = runDispatch(kernel.context.space, *running, dispatch.get(), {.timeout = launch.timeout()}))
        throw launch.failureOf(*fault);
    return std::move(view.waves);
}

} // namespace

void printLanes(const std::string& name, std::span<const u32> lanes) {
    constexpr size_t perLine = 8;
    if (llvm::all_equal(lanes)) return print("{:<8}{:#010x} in every lane\n", name, lanes.front());
    // Most of a trace is these numbers, and formatting each apart takes several times as long.
    std::string text;
    for (size_t lane = 0; lane < lanes.size(); ++lane) {
        if (lane % perLine == 0) text += fmt::format("{:<8}", lane == 0 ? name : "");
        std::array<char, 11> number{'0', 'x'};
        for (unsigned digit = 0; digit < 8; ++digit)
            number[9 - digit] = llvm::hexdigit(bitField(lanes[lane], 4 * digit, 4), true);
        number.back() = lane % perLine == perLine - 1 ? '\n' : ' ';
        text.append(number.data(), number.size());
    }
    write(text);
}

json::Array runInView(const Launch& launch, const Options& options, wavelift_engine engine) {
    if (const auto* kernel = dynamic_cast<const WaveKernel*>(&launch.guest()))
        return runKernelInView(*kernel, WaveRegisters{kernel->program()}, launch, options, engine);
    return runKernelInView(launch.loaded(), RdnaRegisters{launch.info().wave_size}, launch, options, engine);
}

} // namespace wavelift::cli
