#include "Interpreter/Rehearsal.hpp"

#include "Interpreter/Step.hpp"
#include "RdnaDecoder/RdnaDecoder.hpp"

#include <unordered_map>

namespace wavelift {

using namespace interpreter;

struct Rehearsal::Stage {
    Stage(const RdnaProgram& program, const Dispatch& dispatch) : wave(program, dispatch, group) {
        wave.state.vectors.growTo(maxVgprs(program.target.generation));
        wave.setMode(program.mode);
    }

    const Workgroup group;
    Wave wave;
    std::unordered_map<u64, Step> steps;
    const Step* chosen = nullptr;
};

Rehearsal::Rehearsal(const RdnaProgram& program, const Dispatch& dispatch)
    : stage(std::make_unique<Stage>(program, dispatch)) {}

Rehearsal::~Rehearsal() = default;

RdnaWaveState& Rehearsal::state() { return stage->wave.state; }

void Rehearsal::choose(const RdnaInstruction& inst, u32 mode) {
    const u64 key = inst.pc | u64{mode & VgprMsbs::mask} << 44;
    auto found = stage->steps.find(key);
    if (found == stage->steps.end()) found = stage->steps.emplace(key, makeStep(inst)).first;
    stage->chosen = &found->second;
    if (mode != state().mode) stage->wave.setMode(mode);
}

void Rehearsal::run() {
    try {
        stage->chosen->run(stage->wave, *stage->chosen);
    } catch (const GuestFault&) { // NOLINT(bugprone-empty-catch): the real wave is about to report it
    }
}

} // namespace wavelift
