// The engine: it starts waves, gives them their turns and follows their control flow.
#include "Interpreter/Interpreter.hpp"

#include "Interpreter/CodeCache.hpp"
#include "Interpreter/Operands.hpp"
#include "Runtime/TurnRunner.hpp"

#include <mutex>
#include <utility>

namespace wavelift {
namespace {

using namespace interpreter;

class Interpreter final : public InterpretingEngine {
public:
    Interpreter(RdnaProgram program, RdnaWaveHooks hooks, InstructionObserver observer)
        : program(std::move(program)), hooks(std::move(hooks)), observer(std::move(observer)) {}

    std::unique_ptr<InterpreterRunner> createInterpreterRunner(const Dispatch& dispatch, Workgroup& group) override;

    bool isObserved() const { return !observer.isEmpty(); }

    /// Runners borrow a cache each, so that running needs no lock and a later dispatch decodes nothing.
    std::unique_ptr<CodeCache> borrowCache() {
        const std::scoped_lock lock(mutex);
        if (idleCaches.empty()) {
            idleCaches.reserve(++cacheCount);
            return std::make_unique<CodeCache>(program, !isObserved());
        }
        auto cache = std::move(idleCaches.back());
        idleCaches.pop_back();
        return cache;
    }
    void returnCache(std::unique_ptr<CodeCache> cache) {
        const std::scoped_lock lock(mutex);
        idleCaches.push_back(std::move(cache));
    }

    const RdnaProgram program;
    const RdnaWaveHooks hooks;
    const InstructionObserver observer;

private:
    std::mutex mutex;
    size_t cacheCount = 0;
    std::vector<std::unique_ptr<CodeCache>> idleCaches;
};

class Runner final : public TurnRunner<Runner, Wave> {
public:
    Runner(Interpreter& engine, const Dispatch& dispatch, Workgroup& group)
        : TurnRunner(dispatch, group), engine(engine), code(engine.borrowCache()) {}
    Runner(const Runner&) = delete;
    Runner& operator=(const Runner&) = delete;
    ~Runner() override { engine.returnCache(std::move(code)); }

    bool runTurn(u32 index) override {
        WaveControl& control = group.waves[index];
        if (control.status != WaveStatus::Ready) return true;
        if (!waves[index]) waves[index] = launch(index);
        Wave& wave = *waves[index];
        control.status = isObserved ? takeObservedTurn(wave, control) : takeTurn<false>(wave, control);
        if (control.status == WaveStatus::Done) retire(index);
        return control.status != WaveStatus::Faulted;
    }

    std::optional<RestingWave> restOf(u32 index) const override {
        const Wave* wave = waves[index].get();
        if (!wave || !wave->resumeAt || wave->answerToScc || wave->answerTo || wave->arrivesAtWait ||
            wave->awaitedGeneration)
            return std::nullopt;
        return RestingWave{&wave->state, {wave->resumeAt->inst.pc, wave->state.mode}};
    }

    InstructionMix instructionsSeen() const override { return code->counts(); }

private:
    std::unique_ptr<Wave> launch(u32 index) {
        std::unique_ptr<Wave> wave = takeSpare();
        if (wave)
            clear(*wave);
        else
            wave = std::make_unique<Wave>(engine.program, dispatch, group);
        wave->index = index;
        initialiseWave(wave->state, engine.program, dispatch, group, index);
        callHook(engine.hooks.onStart, *wave);
        wave->setMode(wave->state.mode);
        return wave;
    }

    void clear(Wave& wave) const {
        const u32 dirty = std::max(std::exchange(wave.touchedVgprs, 0), code->namedVgprs());
        std::fill_n(wave.state.vectors.begin(), dirty, LaneRow{});
        wave.resumeAt = nullptr;
        wave.answerToScc = wave.arrivesAtWait = false;
        wave.answerTo = nullptr;
        wave.awaitedGeneration.reset();
    }

    void retire(u32 index) {
        callHook(engine.hooks.onEnd, *waves[index]);
        release(index);
    }

    void callHook(const RdnaWaveHooks::Hook& hook, Wave& wave) const {
        if (!hook) return;
        wave.touchedVgprs = wave.state.vectors.size();
        hook(group, wave.index, wave.state);
    }

    WaveStatus takeObservedTurn(Wave& wave, WaveControl& control) {
        const InstructionObserver& observer = engine.observer;
        const auto tell = [&](WaveEvent event) {
            if (observer.onWave) observer.onWave(group, wave.index, event, wave.state);
        };
        wave.accessObserver = observer.onAccess ? &observer : nullptr;
        tell(wave.resumeAt == nullptr ? WaveEvent::Start : WaveEvent::Resume);
        const WaveStatus status = takeTurn<true>(wave, control);
        if (status != WaveStatus::Faulted) tell(status == WaveStatus::Done ? WaveEvent::End : WaveEvent::Pause);
        return status;
    }

    template <bool observed>
    WaveStatus takeTurn(Wave& wave, WaveControl& control) {
        if (std::exchange(wave.answerToScc, false)) wave.state.scc = control.result;
        if (wave.answerTo != nullptr) writeScalar(wave, *std::exchange(wave.answerTo, nullptr), control.result);
        if (const u64 now = group.memory->version(); std::exchange(wave.mapVersion, now) != now)
            wave.recentRegions = {};
        Step* step = wave.resumeAt;
        if (observed && std::exchange(wave.isPaused, false)) {
            wave.setMode(wave.state.mode);
            step = nullptr;
        }
        try {
            if (step == nullptr) step = &code->at(checked(wave, wave.state.pc), wave.state.mode);
            while (true) {
                if (observed && pauses(wave, *step, control)) return WaveStatus::Yielded;
                if constexpr (observed) observe(engine.observer.before, wave, *step, step->inst.pc);
                step->run(wave, *step);
                if constexpr (observed) observe(engine.observer.after, wave, *step, pcAfter(wave, *step));
                if (wave.flow == Flow::Next) [[likely]] {
                    step = following(wave, *step);
                    continue;
                }
                const WaveStatus status = redirect(wave, *step);
                if (status != WaveStatus::Ready) {
                    control.pc = wave.state.pc = step->inst.pc;
                    control.lane = lowestLane(wave.exec());
                    return status;
                }
                step = wave.resumeAt;
            }
        } catch (const GuestFault& fault) {
            group.fault = {.kind = fault.kind,
                           .pc = step != nullptr ? step->inst.pc : wave.state.pc,
                           .lane = fault.lane,
                           .address = fault.address,
                           .size = fault.size};
            return WaveStatus::Faulted;
        }
    }

    bool pauses(Wave& wave, Step& step, WaveControl& control) const {
        if (!engine.observer.pausesBefore || !engine.observer.pausesBefore(step.inst)) return false;
        wave.resumeAt = &step;
        wave.isPaused = true;
        control.pc = wave.state.pc = step.inst.pc;
        control.lane = lowestLane(wave.exec());
        return true;
    }

    /// Sets where the wave goes on. The answer is Ready if it does so in this turn.
    WaveStatus redirect(Wave& wave, Step& step) {
        const Flow flow = std::exchange(wave.flow, Flow::Next);
        if (flow == Flow::Branch || flow == Flow::Jump) return transfer(wave, step, flow);
        if (flow == Flow::End) return WaveStatus::Done;
        if (flow == Flow::Relink) step.next = nullptr;
        wave.resumeAt = flow == Flow::Retry ? &step : following(wave, step);
        switch (flow) {
        case Flow::Barrier: return WaveStatus::Barrier;
        case Flow::Signal: return WaveStatus::Signal;
        case Flow::Relink: return WaveStatus::Ready;
        case Flow::Request:
            group.waves[wave.index].messageCode = static_cast<u16>(wave.request.op);
            group.waves[wave.index].messagePayload = wave.request.payload;
            return WaveStatus::Request;
        case Flow::Wait: return WaveStatus::Wait;
        case Flow::Message:
            group.waves[wave.index].messageCode = static_cast<u16>(step.inst.src[0].value);
            group.waves[wave.index].messagePayload = wave.m0();
            return WaveStatus::Message;
        default: return WaveStatus::Yielded;
        }
    }

    WaveStatus transfer(Wave& wave, Step& step, Flow flow) {
        if (flow == Flow::Jump) {
            if (step.target == nullptr || step.target->inst.pc != wave.jumpPc)
                step.target = &code->at(checked(wave, wave.jumpPc), wave.state.mode);
        } else if (step.target == nullptr) {
            step.target = &code->firstBusyFrom(checked(wave, *step.inst.branchTarget), wave.state.mode);
        }
        wave.resumeAt = step.target;
        const bool isBackEdge = flow == Flow::Jump || *step.inst.branchTarget <= step.inst.pc;
        if (!isBackEdge || --wave.state.backEdgesLeft != 0) return WaveStatus::Ready;
        wave.state.backEdgesLeft = yieldInterval;
        return WaveStatus::Yielded;
    }

    Step* following(const Wave& wave, Step& step) {
        if (step.next == nullptr) [[unlikely]]
            step.next = &code->firstBusyFrom(checked(wave, step.inst.nextPc()), wave.state.mode);
        return step.next;
    }

    u64 checked(const Wave& wave, u64 pc) const {
        if (!code->contains(pc)) wave.fault(FaultKind::BadJump, wave.codeAddress() + pc);
        return pc;
    }

    static u64 pcAfter(const Wave& wave, const Step& step) {
        switch (wave.flow) {
        case Flow::Branch: return *step.inst.branchTarget;
        case Flow::Jump: return wave.jumpPc;
        case Flow::End:
        case Flow::Retry: return step.inst.pc;
        default: return step.inst.nextPc();
        }
    }

    void observe(const InstructionObserver::Callback& callback, Wave& wave, const Step& step, u64 pc) const {
        wave.state.pc = pc;
        const bool wasDecoded = step.inst.row != nullptr;
        if (callback && wasDecoded) callback(group, wave.index, step.inst, wave.state);
    }

    Interpreter& engine;
    const bool isObserved = engine.isObserved();
    std::unique_ptr<CodeCache> code;
};

std::unique_ptr<InterpreterRunner> Interpreter::createInterpreterRunner(const Dispatch& dispatch, Workgroup& group) {
    return std::make_unique<Runner>(*this, dispatch, group);
}

} // namespace

std::unique_ptr<InterpretingEngine> createInterpreter(const RdnaProgram& program, RdnaWaveHooks hooks,
                                                      InstructionObserver observer) {
    return std::make_unique<Interpreter>(program, std::move(hooks), std::move(observer));
}

void prepareInterpreter() { OpcodeTable::instance(); }

bool interpreterImplements(const RdnaTarget&, RdnaOpcode opcode) {
    return OpcodeTable::instance()[opcode].run != nullptr;
}

} // namespace wavelift
