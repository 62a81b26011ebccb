// WAVE as the JIT's guest.
#pragma once

#include "Api/JitSource.hpp"
#include "Runtime/BuiltinCall.hpp"
#include "WaveTranslation/Translation.hpp"

namespace wavelift {

class WaveGuest final : public JitSource {
public:
    using State = wave::State;

    WaveGuest(wave::Program program, wave::Hooks hooks, const wave::Watch* watch)
        : hooks(std::move(hooks)), program(std::move(program)), watch(watch) {}

    u32 entryPc() const override { return program.entryPc(); }
    bool isWatched() const override { return watch != nullptr; }

    // Fields are named by position, so that a new one does not build until it is in the key.
    void describe(ByteWriter& writer) const override {
        const auto& [declared, encoding, laneCount, registerCount, localBytes, code, fromCode, alsoFromCode] = program;
        writer(std::string("WAVE"), bool(hooks.onEnd), declared.codeOffset, encoding, laneCount, registerCount, code);
    }

    IrFunction translate(const Specialisation& key, JitFunction& description) const override {
        wave::TranslationOptions wanted{.groupSize = key.groupSize,
                                        .localBytes = key.ldsBytes,
                                        .constantBytes = key.constantBytes,
                                        .storeStateAtEnd = bool(hooks.onEnd),
                                        .watch = watch};
        if (key.from) wanted.fromState = key.from->pc;
        wave::TranslationResult result = wave::translate(program, wanted);
        description = {.instructions = result.instructionCount, .usesState = result.usesState};
        return std::move(result.function);
    }

    std::optional<Place> entryThroughState() const {
        return hooks.onStart ? std::optional(Place{program.entryPc()}) : std::nullopt;
    }
    void initialise(State& state, bool /*isClean*/, const Dispatch& dispatch, const Workgroup&, u32 index) const {
        wave::initialiseWave(state, program, dispatch, index);
    }
    void notify(const Workgroup& group, u32 index, u32 pc, const State& state) const {
        watch->onPoint(group, index, pc, state);
    }
    static Place placeOf(const State& state) { return {state.pc}; }
    static std::span<const Builtin> builtins() { return {}; }

    wave::Hooks hooks;

private:
    wave::Program program;
    const wave::Watch* watch;
};

} // namespace wavelift
