// What a wave sends on down the graphics pipeline.
#include "RdnaAbi/Stages/StagePort.hpp"
#include "Translation/Graphics.hpp"
#include "Translation/RoutineCall.hpp"
#include "Translation/Rules.hpp"

namespace wavelift {

void sendToPipeline(TranslationContext& context) {
    const RdnaInstruction& inst = context.inst();
    const auto header = RdnaOutput::Header::of(inst);
    RoutineCall call(context, header);
    call.addWord(context.registers.scalar(ScalarIndex::m0));
    for (unsigned channel = 0; channel < 4; ++channel) {
        call.skipToRow(channel);
        if (bitField(header.channels, channel, 1) != 0) call.addRow(context.fetch(inst.src[channel]));
    }
    call.run(WaveRoutine::SendOutput);
}

void addExportRules(Rules& rules) { rules.add({RdnaOpcode::EXPORT}, sendToPipeline); }

} // namespace wavelift
