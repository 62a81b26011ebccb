#include "Interpreter/CodeCache.hpp"

#include "RdnaDecoder/RdnaDecoder.hpp"

namespace wavelift::interpreter {

Step& CodeCache::at(u64 pc, u32 mode) {
    const u64 key = pc | u64{program.target.features().hasVgprMsbs ? mode & VgprMsbs::mask : 0} << 44;
    const auto found = steps.find(key);
    return found != steps.end() ? found->second : steps.emplace(key, decodeAt(pc, mode)).first->second;
}

Step& CodeCache::firstBusyFrom(u64 pc, u32 mode) {
    Step* step = &at(pc, mode);
    while (skipsIdle && step->run == doNothing && contains(step->inst.nextPc())) step = &at(step->inst.nextPc(), mode);
    return *step;
}

Step CodeCache::decodeAt(u64 pc, u32 mode) {
    RdnaDecodeResult decoded = decode(program.target, program.waveSize, program.code.subspan(pc), pc);
    if (decoded.ok() && program.target.features().hasVgprMsbs) decoded = withVgprMsbs(decoded.instruction, mode);
    if (!decoded.ok()) return {.run = refuse, .inst = {.pc = pc}};

    const RdnaInstruction& inst = decoded.instruction;
    // v_swap also writes its source.
    for (const RdnaOperand* written : {&inst.dst[0], &inst.dual.dst, &inst.src[0]})
        if (written->isVector()) vgprLimit = std::max<u32>(vgprLimit, written->index + written->dwords);
    Step step = makeStep(inst);
    if (step.run != doNothing)
        ++(inst.encoding <= RdnaEncoding::Smem ? decodedCounts.scalar
           : inst.encoding <= RdnaEncoding::Ds ? decodedCounts.vector
                                               : decodedCounts.global);
    return step;
}

} // namespace wavelift::interpreter
