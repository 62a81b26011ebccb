// What every op's lowering is made of: IR values as LLVM values, loads and stores, and branches around rare code.
#include "Backend/Emitter.hpp"

#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>

namespace wavelift {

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

Emitter::Value* Emitter::fence(Value* value) {
    llvm::Type* floats = builder.getFloatTy();
    if (value->getType()->isVectorTy())
        floats = llvm::FixedVectorType::get(floats, value->getType()->getPrimitiveSizeInBits() / 32);
    return builder.CreateBitCast(builder.CreateArithmeticFence(builder.CreateBitCast(value, floats), floats),
                                 value->getType());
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
