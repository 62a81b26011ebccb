#include "Api/LoneWave.hpp"

#include "Interpreter/Interpreter.hpp"
#include "Runtime/FloatState.hpp"
#include "Support/Error.hpp"

#include <algorithm>
#include <utility>

namespace wavelift {
namespace {

RdnaDispatch dispatchFor(const Kernel& kernel, const RdnaLaunch* launch) {
    if (launch) return kernel.makeDispatch(*launch);
    constexpr u32 usualScratch = 4096;
    const RdnaKernel abi{.target = kernel.info.abi.target,
                         .waveSize = kernel.info.abi.waveSize,
                         .ldsBytes = 64 << 10,
                         .scratchBytesPerLane = usualScratch};
    const Dim3 size{abi.waveSize, 1, 1};
    return {abi,
            kernel.object.codeAddress(),
            kernel.info.entryPc,
            {.globalSize = size, .groupSize = size},
            &kernel.context.imageHooks};
}

/// Its waves start with nothing set up, and it assumes nothing about their workgroup.
RdnaProgram bareProgram(const Kernel& kernel) {
    RdnaProgram program = kernel.program();
    program.entryTerms.clear();
    program.groupSizeFields.clear();
    program.hasStageInputs = false;
    return program;
}

} // namespace

LoneWave::LoneWave(Kernel& kernel, const LoneWaveOptions& options)
    : kernel(kernel), options(options), launched(dispatchFor(kernel, options.launch)), dispatch(launched.get()) {
    if (options.lds.size() > dispatch.ldsBytes)
        fail(ErrorCode::BadInput, "{} bytes do not fit in an LDS of {}", options.lds.size(), dispatch.ldsBytes);
    if (dispatch.groupsPerCluster() > 1) fail(ErrorCode::Unsupported, "a lone wave cannot be part of a cluster");
    enterAsPartOfLaunch(options.launch ? kernel.program() : bareProgram(kernel));
    dispatch.globalSize = dispatch.groupSize = {dispatch.laneCount, 1, 1};
    dispatch.cooperativeCounter.reset();
}

void LoneWave::enterAsPartOfLaunch(const RdnaProgram& program) {
    Workgroup group{.id = options.workgroup};
    group.clusterId = group.id;
    const Dim3 count = dispatch.groupCount();
    for (unsigned axis = 0; axis < 3; ++axis) {
        if (group.id[axis] >= count[axis])
            fail(ErrorCode::BadInput, "workgroup ({},{},{}) is outside a grid of {}x{}x{}", group.id[0], group.id[1],
                 group.id[2], count[0], count[1], count[2]);
        const u32 full = dispatch.groupSize[axis];
        group.size[axis] = std::min(full, dispatch.globalSize[axis] - group.id[axis] * full);
    }
    group.waveCount = divideRoundingUp(group.size[0] * group.size[1] * group.size[2], dispatch.laneCount);
    if (options.index >= group.waveCount)
        fail(ErrorCode::BadInput, "there is no wave {} in a workgroup of {}", options.index, group.waveCount);
    // Whatever its index, the wave's scratch is the only one, and so the first.
    Dispatch placed = dispatch;
    placed.scratchBytesPerLane = 0;
    initialiseWave(own, program, placed, group, options.index);
}

std::unique_ptr<Engine> LoneWave::createEngine(const LoneEngines::Seat& served) const {
    const RdnaWaveHooks hooks{.onStart =
                                  [&served](const Workgroup&, u32, RdnaWaveState& state) {
                                      LoneWave& wave = *served.wave;
                                      state = wave.own;
                                      wave.current = &state;
                                  },
                              .onEnd = [](const Workgroup&, u32, RdnaWaveState&) {}}; // makes the JIT store the state
    if (served.isJit) return kernel.context.createJit(bareProgram(kernel), hooks, kernel.info.name);
    return createInterpreter(bareProgram(kernel), hooks, {.pausesBefore = [&served](const RdnaInstruction& next) {
                                 return served.wave.load()->pausesBefore(next.opcode);
                             }});
}

void LoneWave::takeSeat() {
    seat = &kernel.loneEngines.take(*this, options.engine == EngineKind::Jit);
    if (!seat->engine) seat->engine = createEngine(*seat);
    std::optional<Workspace>& workspace = seat->workspace;
    if (!workspace || !workspace->suits(dispatch))
        workspace.emplace(kernel.context.space, *seat->engine, dispatch, nullptr, true);
    workspace->prepare(dispatch, 1);
    scheduler = &workspace->sit(0, [] { return std::nullopt; }).only();
    scheduler->startInCluster({});
}

void LoneWave::leaveSeat() {
    if (!seat) return;
    // A runner that stopped in the middle of a wave cannot start another.
    if (!scheduler || !scheduler->hasEnded()) seat->workspace.reset();
    std::exchange(seat, nullptr)->wave = nullptr;
}

bool LoneWave::pausesBefore(RdnaOpcode opcode) {
    isPaused = hasReachedStop;
    const bool isBarrier = opcode == RdnaOpcode::S_BARRIER || opcode == RdnaOpcode::S_BARRIER_WAIT;
    hasReachedStop = stop == Stop::AfterInstruction || (stop == Stop::AfterBarrier && isBarrier);
    return isPaused;
}

std::optional<Fault> LoneWave::run(Stop wanted) {
    if (isOver) fail(ErrorCode::BadInput, "the wave has ended");
    if (wanted != Stop::AtEnd && options.engine == EngineKind::Jit)
        fail(ErrorCode::Unsupported, "only an interpreted wave can stop before its end");
    const DefaultFloatState floatState;
    stop = wanted;
    hasReachedStop = isPaused = false;
    isOver = true; // if anything throws
    if (!seat) takeSeat();

    u8* lds = scheduler->workgroup().lds;
    std::ranges::copy(options.lds, lds);
    std::optional<Fault> fault = takeTurns();
    std::copy_n(lds, options.lds.size(), options.lds.begin());
    isOver = fault || !isPaused;
    if (isOver) {
        own = *std::exchange(current, &own);
        leaveSeat();
    }
    if (fault) {
        fault->workgroup = options.workgroup;
        fault->wave = options.index;
    }
    return fault;
}

std::optional<Fault> LoneWave::takeTurns() {
    AddressSpace::Visitor visitor(kernel.context.space);
    // From the end of the first turn, so that compiling does not count.
    std::optional<std::chrono::steady_clock::time_point> started;
    while (true) {
        if (auto fault = scheduler->takeTurn()) return fault;
        if (isPaused || scheduler->hasEnded()) return std::nullopt;
        if (!scheduler->hasReadyWave()) return scheduler->deadlock();
        visitor.catchUp();
        const auto now = std::chrono::steady_clock::now();
        if (!started) started = now;
        if (const WaveControl& wave = scheduler->workgroup().waves[0];
            options.timeout && now - *started > *options.timeout)
            return Fault{.kind = FaultKind::TimedOut, .pc = wave.pc, .lane = wave.lane};
    }
}

} // namespace wavelift
