#include "Fuzz/HandOver.hpp"

namespace wavelift::fuzz {
namespace {

struct BothEngines final : Engine {
    std::unique_ptr<WaveRunner> createRunner(const Dispatch& dispatch, Workgroup& group) override;

    std::unique_ptr<InterpretingEngine> interpreter;
    std::unique_ptr<JitEngine> jit;
    std::function<u32()> roundsBefore;
};

class HandingOver final : public WaveRunner {
public:
    HandingOver(BothEngines& engines, const Dispatch& dispatch, Workgroup& group)
        : engines(engines), group(group), first(engines.interpreter->createInterpreterRunner(dispatch, group)),
          second(engines.jit->createJitRunner(dispatch, group)) {}

    void start() override {
        roundsLeft = engines.roundsBefore();
        hasMoved = false;
        first->start();
    }

    void runRound() override {
        if (!hasMoved && roundsLeft-- <= 0) move();
        hasMoved ? second->runRound() : first->runRound();
    }

private:
    void move() {
        const auto isUnfinished = [this](u32 wave) { return group.waves[wave].status != WaveStatus::Done; };
        for (u32 wave = 0; wave < group.waveCount; ++wave)
            if (isUnfinished(wave) && !first->restOf(wave)) return;
        for (u32 wave = 0; wave < group.waveCount; ++wave) {
            if (const auto rest = isUnfinished(wave) ? first->restOf(wave) : std::nullopt) {
                second->adopt(wave, *rest);
                hasMoved = true;
            }
        }
    }

    BothEngines& engines;
    Workgroup& group;
    std::unique_ptr<InterpreterRunner> first;
    std::unique_ptr<JitRunner> second;
    i64 roundsLeft = 0;
    bool hasMoved = false;
};

std::unique_ptr<WaveRunner> BothEngines::createRunner(const Dispatch& dispatch, Workgroup& group) {
    return std::make_unique<HandingOver>(*this, dispatch, group);
}

} // namespace

std::unique_ptr<Engine> handOver(std::unique_ptr<InterpretingEngine> interpreter, std::unique_ptr<JitEngine> jit,
                                 std::function<u32()> roundsBefore) {
    auto engines = std::make_unique<BothEngines>();
    engines->interpreter = std::move(interpreter);
    engines->jit = std::move(jit);
    engines->roundsBefore = std::move(roundsBefore);
    return engines;
}

} // namespace wavelift::fuzz
