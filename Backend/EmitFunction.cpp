// The loop over a workgroup's waves, and the blocks of the IR function inside it.
#include "Backend/Emitter.hpp"
#include "Backend/JitSymbols.hpp"

#include <llvm/IR/IntrinsicsX86.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>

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

Emitter::Emitter(const IrFunction& function, llvm::Module& module, bool hasAvx512, bool hasSlowGather)
    : function(function), module(module), builder(module.getContext()), lanes(function.laneCount), hasAvx512(hasAvx512),
      hasSlowGather(hasSlowGather), values(function.values.size(), nullptr), dominators(function),
      loops(function, dominators), ranges(function) {
    function.forEachValue([this](IrValue value) { ranges.add(value); });
}

std::vector<AccessSite> Emitter::run(bool withLines, u32 entryPc) {
    llvm::Type* word = builder.getInt32Ty();
    output = llvm::Function::Create(llvm::FunctionType::get(word, {builder.getPtrTy(), word, word}, false),
                                    llvm::Function::ExternalLinkage, entryName, module);
    output->addFnAttr(llvm::Attribute::NoUnwind);
    output->addFnAttr("probe-stack", "inline-asm");
    // Otherwise LLVM leaves spill slots unaligned, and speed depends on where the caller's stack happens to be.
    output->addFnAttr(llvm::Attribute::getWithStackAlignment(builder.getContext(), llvm::Align(u64{4} * lanes)));
    output->addFnAttr("min-legal-vector-width", "512");
    if (withLines) describeFunction(*output, function.name, entryPc);
    builder.SetInsertPoint(newBlock());
    setGuestPc(builder, 0);
    allocateTiles();
    findHotValues();
    chooseFloatMode();
    findSpilledVectors();

    for (const IrBlock& block : function.blocks) {
        blocks.push_back(llvm::BasicBlock::Create(module.getContext()));
        for (const IrValue phi : block.phis)
            values[phi] = llvm::PHINode::Create(typeOf(function[phi].type, function[phi].varying),
                                                block.predecessors.size(), "", blocks.back());
    }
    emitWaveLoop();
    for (IrBlockId id = 0; id < blocks.size(); ++id) emitBlock(id);
    return std::move(sites);
}

void Emitter::findHotValues() {
    isHot.assign(values.size(), false);
    isUsed.assign(values.size(), false);
    std::vector<IrValue> work;
    function.forEachValue([&](IrValue value) {
        if (!isPure(function[value].op) || hasFloatRule(function[value].op)) work.push_back(value);
        for (const IrValue argument : function[value].args) isUsed[argument] = true;
    });
    while (!work.empty()) {
        const IrValue value = work.back();
        work.pop_back();
        if (isHot[value]) continue;
        isHot[value] = true;
        const IrInst& inst = function[value];
        const bool isShaped = inst.op == LoadShaped || inst.op == StoreShaped;
        const auto tile = tiles.find(value);
        for (size_t index = 0; index < inst.args.size(); ++index) {
            if (index == 0 && tile != tiles.end())
                llvm::append_range(work, tile->second.key == inst.args[0] ? std::vector{inst.args[0]}
                                                                          : function[inst.args[0]].args);
            else if (const auto indexed =
                         index == 0 && (inst.op == Load || inst.op == Store) ? asIndexed(inst.args[0]) : std::nullopt)
                llvm::append_range(work, llvm::concat<const IrValue>(indexed->terms, llvm::ArrayRef(indexed->index)));
            else if (index == 1 && isElementSelect(inst))
                addInputsOfArm(inst.args[1], work);
            else if (index == 0 && isShaped)
                work.push_back(peelConstant(inst.args[0]).first);
            else if (index != 4 || !isShaped)
                work.push_back(inst.args[index]);
        }
    }
}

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

void Emitter::emitBlock(IrBlockId id) {
    blocks[id]->insertInto(output);
    builder.SetInsertPoint(blocks[id]);
    currentBlock = id;
    shareChecks(id);
    findStoreRuns(id);
    for (const IrValue phi : function.blocks[id].phis) spillIfRead(phi);
    // Instruction selection takes more than linear time in a block's length. Only a branch keeps two blocks apart.
    constexpr unsigned maxBlockLength = 400;
    unsigned length = 0;
    for (const IrValue value : function.blocks[id].insts) {
        setGuestPc(builder, function[value].pc);
        if (info(function[value].op).effect == IrEffect::Terminator) break;
        if (!isHot[value] || spilledLaneOf(value)) continue;
        const Block* before = builder.GetInsertBlock();
        values[value] = emitInst(value);
        spillIfRead(value);
        length = builder.GetInsertBlock() != before ? 0 : length + (function[value].op != BitCast ? 1 : 0);
        if (length < maxBlockLength) continue;
        require(builder.CreateIsNotNull(context), exitWith(RoundOutcome::Faulted));
        length = 0;
    }
    discardTiles(id);
    emitTerminator(id, function.terminator(id));
    blockEnds.push_back(builder.GetInsertBlock());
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
        constexpr WaveStatus statuses[] = {WaveStatus::Barrier, WaveStatus::Yielded, WaveStatus::Signal,
                                           WaveStatus::Wait,    WaveStatus::Message, WaveStatus::Request};
        const WaveStatus status = statuses[static_cast<u8>(inst.immediate)];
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
        constexpr FaultKind kinds[] = {FaultKind::Trap, FaultKind::BadInstruction, FaultKind::BadJump};
        using Record = decltype(Workgroup::fault);
        Value* record = offsetBy(group(), offsetof(Workgroup, fault));
        storeAt(builder.getInt32(static_cast<u32>(kinds[inst.immediate])), record, offsetof(Record, kind));
        storeAt(builder.getInt64(inst.pc), record, offsetof(Record, pc));
        storeAt(get(inst.args[0]), record, offsetof(Record, lane));
        storeAt(get(inst.args[1]), record, offsetof(Record, address));
        builder.CreateBr(exitWith(RoundOutcome::Faulted));
    }
    }
}

Emitter::Value* Emitter::emitInst(IrValue value) {
    const IrInst& inst = function[value];
    if (hasFloatRule(inst.op)) return emitFloat(inst);
    if (inst.op == Store || inst.op == StoreShaped || inst.op == Atomic || inst.op == Acquire) discardTiles();
    switch (inst.op) {
    case Param: return emitParam(inst);
    case Select: return emitSelect(value);
    case ConstantWord:
        return loadAt(builder.getInt32Ty(), loadAt(builder.getPtrTy(), context, offsetof(WaveContext, constants)),
                      inst.immediate);
    case Ballot:
    case Unballot:
    case AnyLane:
    case ReadLane:
    case Shuffle: return emitAcrossLanes(inst);
    case Load:
    case LoadShaped: tuples[value] = emitAccess(value); return nullptr;
    case Store:
    case StoreShaped:
        if (const auto run = storeRuns.find(value); run != storeRuns.end())
            emitStoreRun(run->second);
        else
            emitAccess(value);
        clearMarginsAfter(inst.access());
        return nullptr;
    case Extract: return tuples[inst.args[0]][inst.immediate];
    case Atomic: return emitAtomic(inst, isUsed[value]);
    case LoadState:
    case LoadStateLanes:
    case StoreState:
    case StoreStateLanes:
    case LoadSlot:
    case LoadSlotLanes:
    case StoreSlot:
    case StoreSlotLanes: return emitFrameAccess(inst);
    case Notify:
        storeAt(wave, context, offsetof(WaveContext, wave));
        sites.push_back({.kind = AccessSite::Kind::Notify, .pc = inst.pc});
        callSlowAccess(sites.size() - 1, builder.getInt32(0));
        return nullptr;
    case PutArgument:
    case PutArgumentLanes:
        storeAt(get(inst.args[0], inst.op == PutArgumentLanes), context, offsetof(WaveContext, call) + inst.immediate);
        return nullptr;
    case Call:
        discardTiles();
        storeAt(wave, context, offsetof(WaveContext, wave));
        storeAt(get(inst.args[0]), context, offsetof(WaveContext, call) + offsetof(BuiltinCall, lanes));
        sites.push_back({.kind = AccessSite::Kind::Call, .pc = inst.pc});
        callSlowAccess(sites.size() - 1, builder.getInt32(inst.immediate));
        return nullptr;
    case GetResultLanes: return loadAt(typeOf(inst.type, true), context, offsetof(WaveContext, call) + inst.immediate);
    case Guard: require(builder.CreateNot(anyLane(get(inst.args[0]))), exitWith(RoundOutcome::Retry)); return nullptr;
    case Acquire: return nullptr;
    case DrainStores: return builder.CreateFence(llvm::AtomicOrdering::SequentiallyConsistent);
    case Checkpoint:
        storeAt(builder.getInt32(inst.immediate), waveContext(), offsetof(WaveContext::Wave, resumePoint));
        return nullptr;
    default: return emitInteger(inst);
    }
}

Emitter::Value* Emitter::emitParam(const IrInst& inst) {
    llvm::Type* type = typeOf(inst.type, false);
    const auto which = static_cast<IrParam>(inst.immediate);
    const auto alongAxis = [&](size_t field, IrParam first) {
        return loadAt(type, group(), field + sizeof(u32) * (static_cast<u32>(which) - static_cast<u32>(first)));
    };
    switch (which) {
    case IrParam::WaveIndex: return wave;
    case IrParam::ConstantsAddress: return loadAt(type, context, offsetof(WaveContext, constantsAddress));
    case IrParam::SuspendResult: return loadAt(type, control(), offsetof(WaveControl, result));
    default:
        return which < IrParam::GroupSizeX ? alongAxis(offsetof(Workgroup, id), IrParam::GroupIdX)
                                           : alongAxis(offsetof(Workgroup, size), IrParam::GroupSizeX);
    }
}

Emitter::Value* Emitter::emitFrameAccess(const IrInst& inst) {
    const bool isState = inst.op <= StoreStateLanes;
    Value* base = isState ? loadAt(builder.getPtrTy(), waveContext(), offsetof(WaveContext::Wave, state)) : frame;
    if (inst.op == LoadStateLanes || inst.op == StoreStateLanes) base = loadAt(builder.getPtrTy(), base, 0);
    if (inst.args.empty()) return loadAt(typeOf(inst.type, inst.varying), base, inst.immediate);
    storeAt(get(inst.args[0], inst.op == StoreStateLanes || inst.op == StoreSlotLanes), base, inst.immediate);
    return nullptr;
}

llvm::Type* Emitter::typeOf(IrType type, bool varying) {
    llvm::Type* scalar = type == IrType::F32   ? builder.getFloatTy()
                         : type == IrType::F64 ? builder.getDoubleTy()
                                               : builder.getIntNTy(bitWidth(type));
    return varying ? vectorOf(scalar) : scalar;
}

Emitter::Value* Emitter::get(IrValue value) {
    if (values[value]) return values[value];
    if (spilledLaneOf(value)) return loadSpilledLane(value);
    const IrInst& inst = function[value];
    if (!inst.isConstant()) {
        if (const auto known = coldValues.find(value); known != coldValues.end()) return known->second;
        Value* computed = emitInst(value);
        return coldValues[value] = computed;
    }
    llvm::SmallVector<llvm::Constant*, maxHostLanes> elements;
    for (unsigned lane = 0; lane < (inst.varying ? lanes : 1); ++lane)
        elements.push_back(llvm::ConstantExpr::getBitCast(
            builder.getIntN(bitWidth(inst.type), function.laneBits(value, lane)), typeOf(inst.type, false)));
    return values[value] = inst.varying ? llvm::ConstantVector::get(elements) : elements[0];
}

Emitter::Value* Emitter::get(IrValue value, bool varying) {
    const IrInst& inst = function[value];
    if (!varying || inst.varying) return get(value);
    if (inst.isConstant() || !isLoopInvariant(value)) return spread(get(value));
    Value*& hoisted = hoistedSpreads[{value, loops.innermost(currentBlock)}];
    if (!hoisted) beforeLoop([&] { hoisted = spread(get(value)); });
    return hoisted;
}

bool Emitter::isLoopInvariant(IrValue value) const {
    const IrBlockId loop = loops.innermost(currentBlock);
    const IrInst& inst = function[value];
    return loop != irNone && (inst.isConstant() || (values[value] && !loops.contains(loop, inst.block)));
}

void Emitter::beforeLoop(llvm::function_ref<void()> body) {
    const llvm::IRBuilderBase::InsertPointGuard guard(builder);
    builder.SetInsertPoint(blockEnds[dominators.immediate(loops.innermost(currentBlock))]->getTerminator());
    body();
}

Emitter::Value* Emitter::spread(Value* value) {
    return value->getType()->isVectorTy() ? value : builder.CreateVectorSplat(lanes, value);
}

Emitter::Value* Emitter::fence(Value* vector) {
    llvm::Type* floats =
        llvm::FixedVectorType::get(builder.getFloatTy(), vector->getType()->getPrimitiveSizeInBits() / 32);
    return builder.CreateBitCast(builder.CreateArithmeticFence(builder.CreateBitCast(vector, floats), floats),
                                 vector->getType());
}

Emitter::Value* Emitter::loadAt(llvm::Type* type, Value* pointer, u64 bytes) {
    return builder.CreateAlignedLoad(type, bytes != 0 ? offsetBy(pointer, bytes) : pointer, llvm::Align(1));
}

void Emitter::storeAt(Value* value, Value* pointer, u64 bytes) {
    builder.CreateAlignedStore(value, bytes != 0 ? offsetBy(pointer, bytes) : pointer, llvm::Align(1));
}

Emitter::Block* Emitter::newBlock() { return llvm::BasicBlock::Create(module.getContext(), "", output); }

void Emitter::branchLikely(Value* condition, Block* likely, Block* rare, u32 odds) {
    builder.CreateCondBr(condition, likely, rare, llvm::MDBuilder(builder.getContext()).createBranchWeights(odds, 1));
}

void Emitter::unless(Value* usually, llvm::function_ref<void()> body, u32 odds) {
    Block* rare = newBlock();
    Block* after = newBlock();
    branchLikely(usually, after, rare, odds);
    builder.SetInsertPoint(rare);
    body();
    coldValues.clear();
    builder.CreateBr(after);
    builder.SetInsertPoint(after);
}

Emitter::Values Emitter::choose(Value* usually, u32 odds, llvm::function_ref<Values()> usual,
                                llvm::function_ref<Values()> other) {
    if (usually == builder.getTrue()) return usual();
    Block* first = newBlock();
    Block* after = newBlock();
    Block* second = newBlock();
    branchLikely(usually, first, second, odds);
    const auto emitArm = [&](Block*& block, llvm::function_ref<Values()> body) {
        builder.SetInsertPoint(block);
        Values results = body();
        builder.CreateBr(after);
        block = builder.GetInsertBlock();
        coldValues.clear();
        return results;
    };
    Values results = emitArm(first, usual);
    const Values others = emitArm(second, other);
    builder.SetInsertPoint(after);
    for (size_t index = 0; index < results.size(); ++index) {
        llvm::PHINode* phi = builder.CreatePHI(results[index]->getType(), 2);
        phi->addIncoming(results[index], first);
        phi->addIncoming(others[index], second);
        results[index] = phi;
    }
    return results;
}

void Emitter::require(Value* condition, Block* otherwise) {
    Block* next = newBlock();
    branchLikely(condition, next, otherwise);
    builder.SetInsertPoint(next);
}

} // namespace wavelift
