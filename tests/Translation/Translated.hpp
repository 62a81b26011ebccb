// Assembly text, translated for inspection and run on the JIT.
#pragma once

#include "../Common/RunWave.hpp"
#include "Api/Module.hpp"
#include "Translation/Translation.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace wavelift {

class Translated {
public:
    explicit Translated(const std::string& text, std::string_view target = "gfx1100", u32 waveSize = 32)
        : module(Module::assemble(context(), text, targetNamed(target), waveSize)), state(makeWaveState(waveSize)),
          result(translate(module.kernel(0).program(), {.constantBytes = 8})) {}

    size_t count(IrOpcode op) const { return std::ranges::count(result.function.values, op, &IrInst::op); }

    std::optional<Fault> run() { return runWave(module.kernel(0), *state, EngineKind::Jit); }

    Module module;
    std::unique_ptr<RdnaWaveState> state;
    TranslationResult result;

private:
    static Context& context() {
        static Context shared;
        shared.jitOptions.verify = true;
        return shared;
    }
};

} // namespace wavelift
