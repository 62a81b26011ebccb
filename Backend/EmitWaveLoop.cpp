// The loop over a workgroup's waves, and the ways in which a block or a wave's turn ends.
#include "Backend/Emitter.hpp"
#include "Backend/TurnEndings.hpp"

#include <llvm/IR/IntrinsicsX86.h>

namespace wavelift {

using enum IrOpcode;

namespace {

/// Whether the function has plain barriers, and neither it nor one that it may transfer to has split ones.
bool canFuseRounds(const IrFunction& function) {
    bool hasBarrier = false;
    for (IrBlockId block = 0; block < function.blocks.size(); ++block) {
        const IrInst& end = function.terminator(block);
        if (end.op == Exit && static_cast<IrExitReason>(end.immediate) == IrExitReason::Transfer) return false;
        if (end.op != Leave) continue;
        const auto reason = static_cast<IrSuspendReason>(end.immediate);
        if (reason == IrSuspendReason::Signal || reason == IrSuspendReason::Wait) return false;
        hasBarrier |= reason == IrSuspendReason::Barrier;
    }
    return hasBarrier;
}

} // namespace

void Emitter::emitWaveLoop() {
    llvm::Type* pointer = builder.getPtrTy();
    context = output->getArg(0);
    lds = loadAt(pointer, group(), offsetof(Workgroup, lds));
    caches = loadAt(pointer, context, offsetof(WaveContext, caches));
    setFloatMode(functionMode);
    Block* entry = builder.GetInsertBlock();
    Block* header = newBlock();
    nextWave = newBlock();
    builder.CreateBr(header);

    builder.SetInsertPoint(header);
    wave = builder.CreatePHI(builder.getInt32Ty(), 2);
    wave->addIncoming(output->getArg(1), entry);
    frame = loadAt(pointer, waveContext(), offsetof(WaveContext::Wave, frame));
    discardTiles();
    Value* status = loadAt(builder.getInt32Ty(), control(), offsetof(WaveControl, status));
    branchLikely(builder.CreateICmpEQ(status, builder.getInt32(static_cast<u32>(WaveStatus::Ready))), blocks[0],
                 nextWave);

    builder.SetInsertPoint(nextWave);
    if (canFuseRounds(function)) {
        arrivalsBefore = llvm::PHINode::Create(builder.getInt32Ty(), 3, "", header->begin());
        arrivalsAfter = builder.CreatePHI(builder.getInt32Ty(), 2);
        arrivalsBefore->addIncoming(builder.getInt32(0), entry);
        arrivalsBefore->addIncoming(arrivalsAfter, nextWave);
        arrivalsAfter->addIncoming(arrivalsBefore, header);
    }
    Value* next = builder.CreateAdd(wave, builder.getInt32(1));
    wave->addIncoming(next, nextWave);
    Block* roundEnd = newBlock();
    branchLikely(builder.CreateICmpULT(next, output->getArg(2)), header, roundEnd, 7);
    builder.SetInsertPoint(roundEnd);
    emitRoundEnd(header);
}

// When all waves have met the barrier, the scheduler would only make them ready again.
void Emitter::emitRoundEnd(Block* header) {
    if (!arrivalsAfter) {
        builder.CreateBr(exitWith(RoundOutcome::Finished));
        return;
    }
    Block* before = builder.GetInsertBlock();
    Block* release = newBlock();
    Value* last = control();
    Value* first = offsetBy(group(), offsetof(Workgroup, waves));
    Value* waveCount = loadAt(builder.getInt32Ty(), group(), offsetof(Workgroup, waveCount));
    builder.CreateCondBr(builder.CreateICmpEQ(arrivalsAfter, waveCount), release, exitWith(RoundOutcome::Finished));
    builder.SetInsertPoint(release);
    llvm::PHINode* released = builder.CreatePHI(builder.getPtrTy(), 2);
    released->addIncoming(last, before);
    released->addIncoming(offsetBy(released, -sizeof(WaveControl)), release);
    storeAt(builder.getInt32(static_cast<u32>(WaveStatus::Ready)), released, offsetof(WaveControl, status));
    builder.CreateCondBr(builder.CreateICmpEQ(released, first), header, release);
    wave->addIncoming(builder.getInt32(0), release);
    arrivalsBefore->addIncoming(builder.getInt32(0), release);
}

Emitter::Block* Emitter::exitWith(RoundOutcome outcome) {
    Block*& exit = exits[static_cast<u32>(outcome)];
    if (exit) return exit;
    const llvm::IRBuilderBase::InsertPointGuard guard(builder);
    builder.SetInsertPoint(exit = newBlock());
    if (outcome != RoundOutcome::Finished) storeAt(wave, context, offsetof(WaveContext, wave));
    // Any mode may be in force on the way here.
    const u32 mode = std::exchange(currentMode, isStrict ? ~0U : 0);
    setFloatMode(0);
    currentMode = mode;
    builder.CreateIntrinsic(llvm::Intrinsic::x86_avx_vzeroupper, {});
    builder.CreateRet(builder.getInt32(static_cast<u32>(outcome)));
    return exit;
}

Emitter::Value* Emitter::elementOfWave(Value* owner, size_t array, size_t size) {
    Value* offset = builder.CreateMul(builder.CreateZExt(wave, builder.getInt64Ty()), builder.getInt64(size));
    return offsetBy(builder.CreatePtrAdd(owner, offset), array);
}

void Emitter::endTurn(WaveStatus status) {
    storeAt(builder.getInt32(static_cast<u32>(status)), control(), offsetof(WaveControl, status));
    if (arrivalsAfter) {
        Value* arrivals =
            status == WaveStatus::Barrier ? builder.CreateAdd(arrivalsBefore, builder.getInt32(1)) : arrivalsBefore;
        arrivalsAfter->addIncoming(arrivals, builder.GetInsertBlock());
    }
    builder.CreateBr(nextWave);
}

void Emitter::emitTerminator(IrBlockId id, const IrInst& inst) {
    setFloatMode(functionMode);
    const std::vector<IrBlockId>& successors = function.blocks[id].successors;
    for (const IrBlockId successor : successors) {
        const unsigned index = function.predecessorIndex(id, successor);
        for (const IrValue phi : function.blocks[successor].phis)
            llvm::cast<llvm::PHINode>(values[phi])
                ->addIncoming(argument(function[phi], index), builder.GetInsertBlock());
    }

    switch (inst.op) {
    case Jump: builder.CreateBr(blocks[successors[0]]); break;
    case Branch:
        if (inst.immediate != 0)
            branchLikely(builder.CreateNot(get(inst.args[0])), blocks[successors[1]], blocks[successors[0]]);
        else
            builder.CreateCondBr(get(inst.args[0]), blocks[successors[0]], blocks[successors[1]]);
        break;
    case Resume: {
        Value* point = loadAt(builder.getInt32Ty(), waveContext(), offsetof(WaveContext::Wave, resumePoint));
        llvm::SwitchInst* dispatch = builder.CreateSwitch(point, blocks[successors[0]]);
        for (u32 index = 1; index < successors.size(); ++index)
            dispatch->addCase(builder.getInt32(index), blocks[successors[index]]);
        break;
    }
    case Leave: {
        const WaveStatus status = statusAfterSuspend(inst);
        storeAt(builder.getInt32(inst.immediate >> 32), waveContext(), offsetof(WaveContext::Wave, resumePoint));
        if (status == WaveStatus::Yielded || status == WaveStatus::Wait) {
            storeAt(builder.getInt64(inst.pc), control(), offsetof(WaveControl, pc));
            storeAt(get(inst.args[0]), control(), offsetof(WaveControl, lane));
        } else if (status == WaveStatus::Message || status == WaveStatus::Request) {
            storeAt(builder.getInt64(inst.pc), control(), offsetof(WaveControl, pc));
            storeAt(builder.getInt32(bitField(inst.immediate, irMessageCodeShift, 16)), control(),
                    offsetof(WaveControl, messageCode));
            storeAt(get(inst.args[0]), control(), offsetof(WaveControl, messagePayload));
        }
        endTurn(status);
        break;
    }
    case Exit:
        if (static_cast<IrExitReason>(inst.immediate) == IrExitReason::End)
            endTurn(WaveStatus::Done);
        else
            builder.CreateBr(exitWith(RoundOutcome::Transfer));
        break;
    default: {
        using Record = decltype(Workgroup::fault);
        Value* record = offsetBy(group(), offsetof(Workgroup, fault));
        storeAt(builder.getInt32(static_cast<u32>(faultKindOf(inst))), record, offsetof(Record, kind));
        storeAt(builder.getInt64(inst.pc), record, offsetof(Record, pc));
        storeAt(get(inst.args[0]), record, offsetof(Record, lane));
        storeAt(get(inst.args[1]), record, offsetof(Record, address));
        builder.CreateBr(exitWith(RoundOutcome::Faulted));
    }
    }
}

} // namespace wavelift
