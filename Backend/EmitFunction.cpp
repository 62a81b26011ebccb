// The function, its blocks, and which file emits each op.
#include "Backend/Emitter.hpp"
#include "Backend/JitSymbols.hpp"

#include <llvm/IR/Module.h>

namespace wavelift {

using enum IrOpcode;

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
        if (const auto choice = asChoiceOfFour(inst)) {
            llvm::append_range(work, *choice);
            continue;
        }
        const auto tile = tiles.find(value);
        for (size_t index = 0; index < inst.args.size(); ++index) {
            if (index == 0 && tile != tiles.end())
                llvm::append_range(work, tile->second.inputs);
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
        if (!isPure(function[value].op) && !isTestedLater(function[value])) testStrictAccesses();
        values[value] = emitInst(value);
        spillIfRead(value);
        length = builder.GetInsertBlock() != before ? 0 : length + (function[value].op != BitCast ? 1 : 0);
        if (length < maxBlockLength) continue;
        require(builder.CreateIsNotNull(context), exitWith(RoundOutcome::Faulted));
        length = 0;
    }
    testStrictAccesses();
    discardTiles(id);
    emitTerminator(id, function.terminator(id));
    blockEnds.push_back(builder.GetInsertBlock());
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
        sites.push_back({.kind = isStrict ? AccessSite::Kind::CallInAnyMode : AccessSite::Kind::Call, .pc = inst.pc});
        callRoutine(sites.size() - 1, inst.immediate);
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

} // namespace wavelift
