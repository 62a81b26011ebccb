// Ops that cross lanes.
#include "Backend/Emitter.hpp"

#include <llvm/IR/IntrinsicsX86.h>

namespace wavelift {

using enum IrOpcode;

Emitter::Value* Emitter::maskBits(Value* mask) {
    return builder.CreateZExt(builder.CreateBitCast(spread(mask), builder.getIntNTy(lanes)), builder.getInt32Ty());
}

Emitter::Value* Emitter::anyLane(Value* mask) {
    if (!mask->getType()->isVectorTy()) return mask;
    return builder.CreateIsNotNull(builder.CreateBitCast(mask, builder.getIntNTy(lanes)));
}

Emitter::Value* Emitter::permute(llvm::ArrayRef<Value*> sources, llvm::ArrayRef<int> indices) {
    // Each source that is needed becomes a leaf; leaves are merged in pairs, and each merge puts lanes in their place.
    struct Partial {
        Value* vector;
        llvm::SmallVector<int, maxHostLanes> elements; // where each lane's element is in it
    };
    llvm::SmallVector<Partial, 4> partials;
    for (size_t source = 0; source < sources.size(); ++source) {
        Partial leaf{sources[source], {}};
        for (const int index : indices)
            leaf.elements.push_back(index >= 0 && index / lanes == source ? static_cast<int>(index % lanes) : -1);
        if (llvm::any_of(leaf.elements, [](int element) { return element >= 0; })) partials.push_back(leaf);
    }
    if (partials.size() == 1) return builder.CreateShuffleVector(partials[0].vector, partials[0].elements);
    size_t next = 0;
    for (; next + 1 < partials.size(); next += 2) {
        Partial merged = partials[next];
        for (unsigned lane = 0; lane < lanes; ++lane)
            if (const int element = partials[next + 1].elements[lane]; element >= 0)
                merged.elements[lane] = lanes + element;
        merged.vector = builder.CreateShuffleVector(merged.vector, partials[next + 1].vector, merged.elements);
        for (unsigned lane = 0; lane < lanes; ++lane)
            if (merged.elements[lane] >= 0) merged.elements[lane] = lane;
        partials.push_back(merged);
    }
    return partials[next].vector;
}

void Emitter::forEachLane(Value* mask, llvm::function_ref<void(Value*)> body) {
    Value* all = maskBits(mask);
    Block* before = builder.GetInsertBlock();
    Block* loop = newBlock();
    Block* after = newBlock();
    builder.CreateCondBr(builder.CreateIsNotNull(all), loop, after);
    builder.SetInsertPoint(loop);
    llvm::PHINode* left = builder.CreatePHI(all->getType(), 2);
    left->addIncoming(all, before);
    body(builder.CreateZExt(builder.CreateBinaryIntrinsic(llvm::Intrinsic::cttz, left, builder.getTrue()),
                            builder.getInt64Ty()));
    Value* rest = builder.CreateAnd(left, builder.CreateSub(left, builder.getInt32(1)));
    left->addIncoming(rest, builder.GetInsertBlock());
    builder.CreateCondBr(builder.CreateIsNotNull(rest), loop, after);
    builder.SetInsertPoint(after);
}

Emitter::Value* Emitter::emitAcrossLanes(const IrInst& inst) {
    switch (inst.op) {
    case Ballot: return builder.CreateZExt(maskBits(get(inst.args[0])), typeOf(inst.type, false));
    case Unballot:
        return builder.CreateBitCast(builder.CreateTrunc(get(inst.args[0]), builder.getIntNTy(lanes)),
                                     typeOf(IrType::Bool, true));
    case AnyLane: {
        Value* merged = get(inst.args[0], true);
        for (const IrValue mask : llvm::drop_begin(inst.args)) merged = builder.CreateOr(merged, get(mask, true));
        return anyLane(merged);
    }
    default: return emitShuffle(inst);
    }
}

// The host broadcasts from memory for free, whereas taking a lane out of a register costs two shuffles. So a vector
// whose lanes are read one by one, as a matrix product's are, gets a copy on the stack, and each use loads from there.
void Emitter::findSpilledVectors() {
    constexpr unsigned manyReads = 4;
    std::unordered_map<IrValue, unsigned> reads;
    function.forEachValue([&](IrValue value) {
        const IrInst& inst = function[value];
        if (inst.op == ReadLane && isHot[value] && !function.constantBits(inst.args[0])) addLaneTable(inst);
        if (inst.op != ReadLane || inst.args.size() != 2 || !function.constantBits(inst.args[0])) return;
        const IrValue source = inst.args[1];
        if (function[source].varying && !function[source].isConstant() && isHot[source] && ++reads[source] == manyReads)
            spilledVectors[source] = builder.CreateAlloca(typeOf(IrType::I32, true));
    });
}

// So does a whole wave's, if a loop goes through its lanes.
void Emitter::addLaneTable(const IrInst& read) {
    const IrBlockId loop = loops.innermost(read.block);
    const std::vector parts(read.args.begin() + 1, read.args.end());
    const auto isMadeBefore = [&](IrValue part) {
        return function[part].varying && !function[part].isConstant() && !loops.contains(loop, function[part].block);
    };
    if (loop == irNone || !llvm::all_of(parts, isMadeBefore) || laneTables.contains(parts)) return;
    Value* table = laneTables[parts] = builder.CreateAlloca(typeOf(IrType::I32, true), builder.getInt32(parts.size()));
    for (u64 part = 0; part < parts.size(); ++part)
        placesInLaneTables.emplace(parts[part], offsetBy(table, 4 * lanes * part));
}

const IrInst* Emitter::spilledLaneOf(IrValue value) const {
    const IrInst& inst = function[function[value].op == BitCast ? function[value].args[0] : value];
    const bool isSpilled = inst.op == ReadLane && inst.args.size() == 2 && spilledVectors.contains(inst.args[1]);
    return isSpilled && function.constantBits(inst.args[0]) ? &inst : nullptr;
}

Emitter::Value* Emitter::loadSpilledLane(IrValue value) {
    const IrInst& read = *spilledLaneOf(value);
    return loadAt(typeOf(function[value].type, false), spilledVectors[read.args[1]],
                  4 * (*function.constantBits(read.args[0]) % lanes));
}

// Volatile, or LLVM turns the loads back into shuffles.
void Emitter::spillIfRead(IrValue value) {
    if (const auto copy = spilledVectors.find(value); copy != spilledVectors.end())
        builder.CreateStore(values[value], copy->second, true);
    for (const auto& [part, place] : llvm::make_range(placesInLaneTables.equal_range(value)))
        builder.CreateStore(values[part], place);
}

Emitter::Value* Emitter::emitShuffle(const IrInst& inst) {
    if (const auto table = laneTables.find({inst.args.begin() + 1, inst.args.end()});
        table != laneTables.end() && inst.op == ReadLane) {
        Value* lane = builder.CreateAnd(get(inst.args[0]), table->first.size() * lanes - 1);
        return loadAt(builder.getInt32Ty(), builder.CreateGEP(builder.getInt32Ty(), table->second, lane));
    }
    Values sources;
    for (const IrValue source : llvm::drop_begin(inst.args)) sources.push_back(get(source, inst.varying));
    if (lanes == 16) {
        // With AVX-512, LLVM 22 folds a zero-masked load into a shuffle under the same mask, which then sees the lanes
        // that should be zero (llvm-project pull request 178888). A fence, which costs no instruction, parts the two.
        // Reading one lane is a shuffle too, once it is broadcast.
        for (Value*& source : sources)
            if (source->getType()->isVectorTy() && (inst.varying || !llvm::isa<llvm::LoadInst>(source)))
                source = fence(source);
    }
    const unsigned total = sources.size() * lanes;
    if (inst.varying && function[inst.args[0]].isConstant()) {
        llvm::SmallVector<int, maxHostLanes> indices;
        for (unsigned lane = 0; lane < lanes; ++lane) indices.push_back(function.laneBits(inst.args[0], lane) % total);
        return permute(sources, indices);
    }

    return permuteBy(std::move(sources), argument(inst, 0));
}

Emitter::Value* Emitter::permuteBy(Values sources, Value* index) {
    for (Value*& source : sources) {
        if (!source->getType()->isVectorTy()) continue;
        if (!index->getType()->isVectorTy())
            source = builder.CreateExtractElement(source, builder.CreateAnd(index, lanes - 1));
        else
            source = builder.CreateIntrinsic(lanes == 16 ? llvm::Intrinsic::x86_avx512_permvar_si_512
                                                         : llvm::Intrinsic::x86_avx2_permd,
                                             {source, index});
    }
    for (unsigned bit = lanes; sources.size() > 1; bit *= 2) {
        Value* isUpper = builder.CreateIsNotNull(builder.CreateAnd(index, bit));
        for (size_t pair = 0; pair < sources.size() / 2; ++pair)
            sources[pair] = builder.CreateSelect(isUpper, sources[2 * pair + 1], sources[2 * pair]);
        sources.resize(sources.size() / 2);
    }
    return sources[0];
}

} // namespace wavelift
