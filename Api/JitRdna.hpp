// RDNA as the JIT's guest.
#pragma once

#include "Api/JitSource.hpp"
#include "RdnaAbi/Builtins/WaveRoutines.hpp"
#include "Translation/Translation.hpp"

namespace wavelift {

class RdnaGuest final : public JitSource {
public:
    using State = RdnaWaveState;

    RdnaGuest(RdnaProgram program, RdnaWaveHooks hooks, const RdnaWatch* watch,
              const std::shared_ptr<CodeDigest>& shared = {})
        : hooks(std::move(hooks)), program(std::move(program)), watch(watch),
          codeDigest(shared ? shared : std::make_shared<CodeDigest>()) {}

    u32 entryPc() const override { return program.entryPc; }
    bool isWatched() const override { return watch != nullptr; }

    // Fields are named by position, so that a new one does not build until it is in the key.
    void describe(ByteWriter& writer) const override {
        const auto& [target, waveSize, code, entryPc, functionPcs, vgprCount, mode, entryTerms, hasStageInputs,
                     groupSizeFields] = program;
        const std::string_view bytes(reinterpret_cast<const char*>(code.data()), code.size());
        std::call_once(codeDigest->computed, [&] { codeDigest->value = digestOf(bytes); });
        writer(std::string("RDNA"), bool(hooks.onEnd), target.elfMach, waveSize, codeDigest->value, entryPc,
               functionPcs, vgprCount, mode, hasStageInputs, groupSizeFields);
        for (const auto& [isVector, index, source, argument, shift] : entryTerms)
            writer(isVector, index, source, argument, shift);
    }

    IrFunction translate(const Specialisation& key, JitFunction& description) const override {
        TranslationOptions wanted{.groupSize = key.groupSize,
                                  .ldsBytes = key.ldsBytes,
                                  .scratchBytesPerLane = key.scratchBytesPerLane,
                                  .constantBytes = key.constantBytes,
                                  .storeStateAtEnd = bool(hooks.onEnd),
                                  .watch = watch,
                                  .clusterSize = key.clusterSize};
        if (key.from) wanted.fromState = {key.from->pc, key.from->mode};
        TranslationResult result = wavelift::translate(program, wanted);
        description = {result.instructionCount, std::move(result.unsupportedPcs), result.usesState};
        return std::move(result.function);
    }

    std::optional<Place> entryThroughState() const {
        if (!hooks.onStart && !program.hasStageInputs) return std::nullopt;
        return Place{program.entryPc, program.mode};
    }
    void initialise(State& state, bool isClean, const Dispatch& dispatch, const Workgroup& group, u32 wave) const {
        if (!isClean)
            for (auto& lanes : state.vectors) std::fill_n(lanes.begin(), program.waveSize, 0);
        initialiseWave(state, program, dispatch, group, wave);
    }
    void notify(const Workgroup& group, u32 wave, u32 pc, const State& state) const {
        watch->onPoint(group, wave, pc, state);
    }
    static Place placeOf(const State& state) { return {state.pc, state.mode}; }
    static std::span<const Builtin> builtins() { return waveRoutines(); }

    RdnaWaveHooks hooks;

private:
    RdnaProgram program;
    const RdnaWatch* watch;
    std::shared_ptr<CodeDigest> codeDigest;
};

} // namespace wavelift
