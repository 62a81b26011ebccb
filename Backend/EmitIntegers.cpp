// Ops that work lane by lane on bits.
#include "Backend/Emitter.hpp"
#include "Support/Error.hpp"

#include <llvm/Analysis/VectorUtils.h>

namespace wavelift {

using enum IrOpcode;
namespace Intrinsic = llvm::Intrinsic;

namespace {

const llvm::BinaryOperator* operatorOf(const llvm::Value* value) {
    while (const auto* cast = llvm::dyn_cast<llvm::BitCastInst>(value)) value = cast->getOperand(0);
    return llvm::dyn_cast<llvm::BinaryOperator>(value);
}

/// Whether it merges something with the result of an AND.
bool mayBeBitwiseSelect(const llvm::Value* value) {
    using llvm::Instruction;
    const llvm::BinaryOperator* merge = operatorOf(value);
    if (!merge || !llvm::is_contained({Instruction::Or, Instruction::Xor, Instruction::Add}, merge->getOpcode()))
        return false;
    return llvm::any_of(merge->operands(), [](const llvm::Value* operand) {
        return operatorOf(operand) && operatorOf(operand)->getOpcode() == Instruction::And;
    });
}

/// Register allocation takes time for each branch and each value that is live across it.
constexpr u64 elementsWithBranches = 32;

/// The number, if it is a select of vectors on a uniform index being that number.
std::optional<u64> elementChosenBy(const IrFunction& function, const IrInst& inst) {
    if (inst.op != Select || !inst.varying || inst.type == IrType::Bool) return std::nullopt;
    const IrInst& condition = function[inst.args[0]];
    return condition.op == Eq && !condition.varying ? function.constantBits(condition.args[1]) : std::nullopt;
}

} // namespace

// The host multiplies every other lane into 64 bits. Taking even and odd lanes apart needs no shuffle across the
// vector.
Emitter::Value* Emitter::emitMulHigh(Value* a, Value* b, bool isSigned) {
    if (!a->getType()->isVectorTy()) {
        const auto widen = [&](Value* value) { return builder.CreateIntCast(value, builder.getInt64Ty(), isSigned); };
        Value* wide = widen(a);
        return builder.CreateTrunc(builder.CreateLShr(builder.CreateMul(wide, widen(b)), 32), a->getType());
    }
    llvm::Type* pairs = llvm::FixedVectorType::get(builder.getInt64Ty(), lanes / 2);
    const auto factor = [&](Value* value, bool odd) {
        Value* placed = builder.CreateBitCast(value, pairs);
        if (!odd) placed = builder.CreateShl(placed, 32);
        return isSigned ? builder.CreateAShr(placed, 32) : builder.CreateLShr(placed, 32);
    };
    Values products;
    for (const bool odd : {false, true}) {
        Value* first = factor(a, odd);
        products.push_back(builder.CreateBitCast(builder.CreateMul(first, factor(b, odd)), a->getType()));
    }
    llvm::SmallVector<int, maxHostLanes> highHalves;
    for (unsigned lane = 0; lane < lanes; ++lane) highHalves.push_back(lane % 2 == 0 ? lane + 1 : lanes + lane);
    return builder.CreateShuffleVector(products[0], products[1], highHalves);
}

// Hosts have no vector division of integers. A quotient of 32-bit numbers that is not whole is too far from being so
// for the roundings of doubles to matter, in any mode; nor is any quotient whole once the dividend has gained a half.
Emitter::Value* Emitter::emitDivision(Value* a, Value* b) {
    b = builder.CreateSelect(builder.CreateIsNull(b), numberLike(b, 1), b);
    if (!a->getType()->isVectorTy()) return builder.CreateUDiv(a, b);
    if (llvm::isa<llvm::Constant>(b)) return builder.CreateUDiv(a, spread(b));
    Value* dividend = builder.CreateUIToFP(a, vectorOf(builder.getDoubleTy()));
    Value* divisor = builder.CreateUIToFP(b, b->getType()->getWithNewType(builder.getDoubleTy()));
    if (b->getType()->isVectorTy()) return builder.CreateFPToUI(builder.CreateFDiv(dividend, divisor), a->getType());
    Value* reciprocal = builder.CreateFDiv(llvm::ConstantFP::get(divisor->getType(), 1), divisor);
    dividend = builder.CreateFAdd(dividend, llvm::ConstantFP::get(dividend->getType(), 0.5));
    return builder.CreateFPToUI(builder.CreateFMul(dividend, spread(reciprocal)), a->getType());
}

bool Emitter::isElementSelect(const IrInst& inst) const {
    const std::optional<u64> element = elementChosenBy(function, inst);
    return element && *element < elementsWithBranches;
}

std::optional<std::array<IrValue, 6>> Emitter::asChoiceOfFour(const IrInst& inst) const {
    const auto isUniformChoice = [&](const IrInst& select) {
        return select.op == Select && select.type == IrType::I32 && !function[select.args[0]].varying &&
               function[select.args[1]].varying && function[select.args[2]].varying;
    };
    if (!isUniformChoice(inst)) return std::nullopt;
    const IrInst &upper = function[inst.args[1]], &lower = function[inst.args[2]];
    if (!isUniformChoice(upper) || !isUniformChoice(lower) || upper.args[0] != lower.args[0]) return std::nullopt;
    return std::array{inst.args[0], upper.args[0], lower.args[2], lower.args[1], upper.args[2], upper.args[1]};
}

// A sparse matrix product chooses among the same four many times, and no branch can predict how.
Emitter::Value* Emitter::emitChoiceOfFour(const std::array<IrValue, 6>& choice) {
    llvm::Type* type = typeOf(IrType::I32, true);
    const std::vector vectors(choice.begin() + 2, choice.end());
    auto* table = llvm::find_if(choiceTables, [&](const ChoiceTable& filled) {
        return filled.block == currentBlock && filled.vectors == vectors;
    });
    if (table == choiceTables.end()) {
        table = &choiceTables[choiceTablesFilled++ % choiceTables.size()];
        if (!table->memory)
            table->memory = llvm::IRBuilder(&output->getEntryBlock().front()).CreateAlloca(type, builder.getInt32(4));
        *table = {currentBlock, vectors, table->memory};
        for (u64 index = 0; index < vectors.size(); ++index)
            storeAt(get(vectors[index]), table->memory, 4 * lanes * index);
    }
    const auto bit = [&](unsigned which) { return builder.CreateZExt(get(choice[which]), builder.getInt64Ty()); };
    Value* upper = builder.CreateShl(bit(0), 1);
    return loadAt(type, builder.CreateGEP(type, table->memory, builder.CreateOr(upper, bit(1))));
}

void Emitter::addInputsOfArm(IrValue arm, std::vector<IrValue>& inputs, unsigned steps) const {
    const IrInst& inst = function[arm];
    const bool isCheap = llvm::is_contained({And, Or, Shl, LShr, Select}, inst.op) && !isElementSelect(inst);
    if (steps == 0 || !isCheap || !inst.varying || inst.type == IrType::Bool) return inputs.push_back(arm);
    for (const IrValue input : inst.args) addInputsOfArm(input, inputs, steps - 1);
}

Emitter::Value* Emitter::emitSelect(IrValue value) {
    const IrInst& inst = function[value];
    if (const auto choice = isHot[value] ? asChoiceOfFour(inst) : std::nullopt) return emitChoiceOfFour(*choice);
    if (isHot[value] && isElementSelect(inst)) {
        constexpr u32 odds = 8;
        Value* other = argument(inst, 2);
        return choose(
            builder.CreateNot(get(inst.args[0])), odds, [&] { return Values{other}; },
            [&] { return Values{argument(inst, 1)}; })[0];
    }
    Value* condition = get(inst.args[0]);
    // LLVM makes a branch of any scalar condition.
    if (elementChosenBy(function, inst) >= elementsWithBranches)
        condition = builder.CreateIsNeg(fence(spread(builder.CreateSExt(condition, builder.getInt32Ty()))));
    // LLVM 22 gets the truth table wrong when it folds both a mask and a load into a bitwise select (llvm-project pull
    // request 209782).
    const bool isMasked = hasAvx512 && condition->getType()->isVectorTy() && inst.type != IrType::Bool;
    std::array arms{argument(inst, 1), argument(inst, 2)};
    for (Value*& arm : arms)
        if (isMasked && mayBeBitwiseSelect(arm)) arm = fence(arm);
    return builder.CreateSelect(condition, arms[0], arms[1]);
}

Emitter::Value* Emitter::emitInteger(const IrInst& inst) {
    llvm::Type* type = typeOf(inst.type, inst.varying);
    if (inst.op == Shl || inst.op == LShr || inst.op == AShr) {
        Value* amount = get(inst.args[1]);
        amount = builder.CreateAnd(amount, bitWidth(inst.type) - 1);
        amount = builder.CreateZExt(amount, typeOf(inst.type, function[inst.args[1]].varying));
        if (inst.varying) amount = spread(amount);
        using llvm::Instruction;
        return builder.CreateBinOp(inst.op == Shl    ? Instruction::Shl
                                   : inst.op == LShr ? Instruction::LShr
                                                     : Instruction::AShr,
                                   argument(inst, 0), amount);
    }

    Value* a = argument(inst, 0);
    Value* b = inst.args.size() > 1 ? argument(inst, 1) : nullptr;
    switch (inst.op) {
    case Add: return builder.CreateAdd(a, b);
    case Sub: return builder.CreateSub(a, b);
    case Mul: return builder.CreateMul(a, b);
    case UMulHigh:
    case SMulHigh: return emitMulHigh(a, b, inst.op == SMulHigh);
    case UDiv: return emitDivision(a, get(inst.args[1]));
    case And: return builder.CreateAnd(a, b);
    case Or: return builder.CreateOr(a, b);
    case Xor: return builder.CreateXor(a, b);
    case FunnelShr: return builder.CreateIntrinsic(Intrinsic::fshr, {type}, {a, b, argument(inst, 2)});
    case UMin: return builder.CreateBinaryIntrinsic(Intrinsic::umin, a, b);
    case UMax: return builder.CreateBinaryIntrinsic(Intrinsic::umax, a, b);
    case SMin: return builder.CreateBinaryIntrinsic(Intrinsic::smin, a, b);
    case SMax: return builder.CreateBinaryIntrinsic(Intrinsic::smax, a, b);
    case PopCount: return builder.CreateUnaryIntrinsic(Intrinsic::ctpop, a);
    case LeadingZeros: return builder.CreateBinaryIntrinsic(Intrinsic::ctlz, a, builder.getFalse());
    case TrailingZeros: return builder.CreateBinaryIntrinsic(Intrinsic::cttz, a, builder.getFalse());
    case BitReverse: return builder.CreateUnaryIntrinsic(Intrinsic::bitreverse, a);
    case Eq: return builder.CreateICmpEQ(a, b);
    case ULt: return builder.CreateICmpULT(a, b);
    case SLt: return builder.CreateICmpSLT(a, b);
    case ZExt: return builder.CreateZExt(a, type);
    case SExt: return builder.CreateSExt(a, type);
    case Low:
    case High: {
        const unsigned half = inst.op == High ? 1 : 0;
        if (!inst.varying) return builder.CreateTrunc(half != 0 ? builder.CreateLShr(a, 32) : a, type);
        Value* halves = builder.CreateBitCast(a, llvm::FixedVectorType::get(builder.getInt32Ty(), 2 * lanes));
        return builder.CreateShuffleVector(halves, llvm::createStrideMask(half, 2, lanes));
    }
    case Pack: {
        // As a shuffle, this cancels against the one that took a 64-bit load apart.
        if (inst.varying)
            return builder.CreateBitCast(builder.CreateShuffleVector(a, b, llvm::createInterleaveMask(lanes, 2)), type);
        Value* low = builder.CreateZExt(a, type);
        return builder.CreateOr(low, builder.CreateShl(builder.CreateZExt(b, type), 32));
    }
    case BitCast: return builder.CreateBitCast(a, type);
    case Flush: return flushIf(IrDenormals::Flush, a);
    case IsDenormal: return isDenormal(a);
    case FNeg: return builder.CreateFNeg(a);
    case FAbs: return builder.CreateUnaryIntrinsic(Intrinsic::fabs, a);
    default: fail(ErrorCode::Internal, "'{}' reached the backend", info(inst.op).spelling);
    }
}

} // namespace wavelift
