// Runs the IR as translation makes it, with no pass and no backend. Whether this agrees with the interpreter tells a
// bug in translation from one in what comes after.
#pragma once

#include "Api/JitEngine.hpp"
#include "Diff/IrActivation.hpp"

#include <map>

namespace wavelift {

/// Its Guest is the JIT's; see Api/JitGuest.hpp.
template <class Guest>
class IrEvaluator final : public Engine {
public:
    explicit IrEvaluator(Guest guest) : guest(std::move(guest)) {}

    std::unique_ptr<WaveRunner> createRunner(const Dispatch& dispatch, Workgroup& group) override {
        return std::make_unique<Runner>(guest, dispatch, group);
    }

private:
    class Runner;

    const Guest guest;
};

template <class Guest>
class IrEvaluator<Guest>::Runner final : public WaveRunner {
public:
    Runner(const Guest& guest, const Dispatch& dispatch, Workgroup& group)
        : guest(guest), dispatch(dispatch), group(group), waves(dispatch.wavesPerGroup()) {}

    void start() override {
        for (u32 wave = 0; wave < group.waveCount; ++wave) {
            guest.initialise(waves[wave].state, false, dispatch, group, wave);
            if (guest.hooks.onStart) guest.hooks.onStart(group, wave, waves[wave].state);
            activate(wave, guest.entryThroughState().has_value());
        }
    }

    void runRound() override {
        for (u32 wave = 0; wave < group.waveCount; ++wave) {
            WaveStatus& status = group.waves[wave].status;
            if (status != WaveStatus::Ready) continue;
            while ((status = waves[wave].takeTurn()) == WaveStatus::Ready) activate(wave, true);
            if (status == WaveStatus::Faulted) return;
            if (status == WaveStatus::Done && guest.hooks.onEnd) guest.hooks.onEnd(group, wave, waves[wave].state);
        }
    }

private:
    struct Wave {
        typename Guest::State state;
        std::function<WaveStatus()> takeTurn;
    };

    void activate(u32 wave, bool isFromState) {
        Specialisation key = Specialisation::of(dispatch, group.isWhole);
        if (isFromState) key.from = Guest::placeOf(waves[wave].state);
        const auto [entry, isNew] = functions.try_emplace(key);
        if (JitFunction description; isNew) entry->second = guest.translate(key, description);
        waves[wave].takeTurn =
            differ::activate(entry->second, Guest::builtins(), dispatch, group, wave, &waves[wave].state);
    }

    const Guest& guest;
    const Dispatch& dispatch;
    Workgroup& group;
    std::map<Specialisation, IrFunction> functions;
    std::vector<Wave> waves;
};

} // namespace wavelift
