// Atomics, as if lane by lane in ascending order. Lanes that share one address make one access between them.
#include "Backend/Emitter.hpp"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

namespace wavelift {
namespace {

using Rmw = llvm::AtomicRMWInst;

Rmw::BinOp operationOf(const IrInst& inst) {
    constexpr Rmw::BinOp operations[] = {Rmw::Xchg, Rmw::BAD_BINOP, Rmw::Add,      Rmw::Sub,      Rmw::And,
                                         Rmw::Or,   Rmw::Xor,       Rmw::UMin,     Rmw::UMax,     Rmw::Min,
                                         Rmw::Max,  Rmw::UIncWrap,  Rmw::UDecWrap, Rmw::USubCond, Rmw::USubSat};
    return operations[static_cast<unsigned>(inst.access().atomic)];
}

/// It swaps a value for itself.
bool onlyReads(const IrInst& inst) { return inst.args.size() == 4 && inst.args[2] == inst.args[3]; }

/// The operand that changes nothing, if several lanes' operands can be combined into one.
std::optional<u64> neutralOperand(const IrInst& inst) {
    const unsigned width = bitWidth(inst.type);
    switch (inst.access().atomic) {
    case IrAtomic::Add:
    case IrAtomic::Sub:
    case IrAtomic::Or:
    case IrAtomic::Xor:
    case IrAtomic::UMax: return 0;
    case IrAtomic::And:
    case IrAtomic::UMin: return lowBits(width);
    case IrAtomic::SMin: return lowBits(width - 1);
    case IrAtomic::SMax: return u64{1} << (width - 1);
    default: return std::nullopt;
    }
}

/// A bit for each lane in which the mask may be true.
u32 possibleLanes(const IrFunction& function, IrValue mask) {
    const IrInst& inst = function[mask];
    if (inst.op == IrOpcode::And && function[inst.args[1]].isConstant()) return possibleLanes(function, inst.args[1]);
    u32 bits = 0;
    for (unsigned lane = 0; lane < function.laneCount; ++lane)
        bits |= u32{!inst.isConstant() || function.laneBits(mask, lane) != 0} << lane;
    return bits;
}

} // namespace

Emitter::Value* Emitter::emitAtomic(const IrInst& inst, bool isResultUsed) {
    const IrAccess access = inst.access();
    const u32 possible = possibleLanes(function, inst.args[1]);
    if (possible == 0) return llvm::Constant::getNullValue(typeOf(inst.type, true));
    Value* addresses = get(inst.args[0]);
    Value* mask = get(inst.args[1], true);
    if (access.space == IrSpace::StrictLocal) {
        requireInLocal(inst, spread(addresses), mask);
    } else if (access.isLocal()) {
        addresses = builder.CreateAnd(addresses, numberLike(addresses, -u64{access.bytes}));
        mask = builder.CreateAnd(spread(isInLocal(addresses, access)), mask);
    }

    const bool isVarying = function[inst.args[0]].varying;
    if (std::has_single_bit(possible)) {
        const unsigned lane = std::countr_zero(possible);
        return emitAtomicOfOneLane(inst, isVarying ? builder.CreateExtractElement(addresses, lane) : addresses, mask,
                                   lane);
    }
    const bool combines = onlyReads(inst) || neutralOperand(inst);
    if (combines && !isVarying) return emitCombinedAtomic(inst, addresses, mask);
    // Only a locked instruction is slow enough to repay a test.
    if (!combines || access.isLocal()) return emitAtomicByLanes(inst, spread(addresses), mask, isResultUsed);
    Value* first = builder.CreateExtractElement(addresses, u64{0});
    return choose(
        anyLane(builder.CreateAnd(builder.CreateICmpNE(addresses, spread(first)), mask)), 1,
        [&] { return Values{emitAtomicByLanes(inst, addresses, mask, isResultUsed)}; },
        [&] { return Values{emitCombinedAtomic(inst, first, mask)}; })[0];
}

Emitter::Value* Emitter::emitAtomicOfOneLane(const IrInst& inst, Value* address, Value* mask, unsigned lane) {
    const auto operand = [&](unsigned index) -> Value* {
        if (index >= inst.args.size()) return nullptr;
        Value* value = get(inst.args[index]);
        return value->getType()->isVectorTy() ? builder.CreateExtractElement(value, lane) : value;
    };
    Value* first = operand(2);
    return spread(emitAtomicOnce(inst, address, mask, first, operand(3)));
}

// Each lane sees the old value changed by the lanes below it.
Emitter::Value* Emitter::emitCombinedAtomic(const IrInst& inst, Value* address, Value* mask) {
    Value* zeros = llvm::Constant::getNullValue(typeOf(inst.type, true));
    if (onlyReads(inst))
        return builder.CreateSelect(mask, spread(emitAtomicOnce(inst, address, mask, nullptr, nullptr)), zeros);
    const Rmw::BinOp operation = operationOf(inst);
    Value* neutral = numberLike(zeros, *neutralOperand(inst));
    const auto fromBelow = [&](Value* vector, unsigned distance) {
        return builder.CreateShuffleVector(neutral, vector, llvm::createSequentialMask(lanes - distance, lanes, 0));
    };
    Value* running = builder.CreateSelect(mask, get(inst.args[2], true), neutral);
    for (unsigned distance = 1; distance < lanes; distance *= 2)
        running = llvm::buildAtomicRMWValue(operation == Rmw::Sub ? Rmw::Add : operation, builder, running,
                                            fromBelow(running, distance));
    Value* old = emitAtomicOnce(inst, address, mask, builder.CreateExtractElement(running, lanes - 1), nullptr);
    Value* seen = llvm::buildAtomicRMWValue(operation, builder, spread(old), fromBelow(running, 1));
    return builder.CreateSelect(mask, seen, zeros);
}

Emitter::Value* Emitter::emitAtomicOnce(const IrInst& inst, Value* address, Value* mask, Value* operand,
                                        Value* expected) {
    constexpr u32 odds = 4;
    const auto once = [&] {
        Value* lane = builder.CreateBinaryIntrinsic(llvm::Intrinsic::cttz, maskBits(mask), builder.getTrue());
        return Values{emitAtomicOnLane(inst, resolveAtomic(inst, address, lane), operand, expected)};
    };
    return choose(anyLane(mask), odds, once,
                  [&] { return Values{llvm::Constant::getNullValue(typeOf(inst.type, false))}; })[0];
}

Emitter::Value* Emitter::emitAtomicByLanes(const IrInst& inst, Value* addresses, Value* mask, bool isResultUsed) {
    // Each array of 64-bit lanes takes two rows.
    constexpr unsigned resultRow = 4, addressRow = 6;
    llvm::Type* type = typeOf(inst.type, false);
    llvm::Type* addressType = addresses->getType()->getScalarType();
    const auto laneOf = [&](llvm::Type* element, unsigned row, Value* lane) {
        return builder.CreateGEP(element, offsetBy(context, laneRow(row)), lane);
    };
    storeAt(addresses, context, laneRow(addressRow));
    for (unsigned index = 2; index < inst.args.size(); ++index)
        if (function[inst.args[index]].varying) storeAt(get(inst.args[index]), context, laneRow(2 * (index - 2)));
    Value* zeros = llvm::Constant::getNullValue(vectorOf(type));
    if (isResultUsed) storeAt(zeros, context, laneRow(resultRow));

    forEachLane(mask, [&](Value* lane) {
        Value* pointer = resolveAtomic(inst, loadAt(addressType, laneOf(addressType, addressRow, lane)), lane);
        const auto operand = [&](unsigned index) -> Value* {
            if (index >= inst.args.size()) return nullptr;
            if (!function[inst.args[index]].varying) return get(inst.args[index]);
            return loadAt(type, laneOf(type, 2 * (index - 2), lane));
        };
        Value* first = operand(2);
        Value* old = emitAtomicOnLane(inst, pointer, first, operand(3));
        if (isResultUsed) storeAt(old, laneOf(type, resultRow, lane));
    });
    return isResultUsed ? loadAt(vectorOf(type), context, laneRow(resultRow)) : zeros;
}

Emitter::Value* Emitter::resolveAtomic(const IrInst& inst, Value* address, Value* lane) {
    if (inst.access().isLocal()) return builder.CreatePtrAdd(lds, builder.CreateZExt(address, builder.getInt64Ty()));
    const u32 bytes = inst.access().bytes;
    const u32 site = addScatteredSite(inst, bytes);
    Value* isUsable = builder.CreateAnd(isCached(site, offsetInRegion(site, address)),
                                        builder.CreateIsNull(builder.CreateAnd(address, bytes - 1)));
    unless(isUsable, [&] {
        storeAddresses(spread(address));
        callSlowAccess(site, builder.CreateShl(builder.getInt32(1), builder.CreateTrunc(lane, builder.getInt32Ty())));
    });
    Value* offset = offsetInRegion(site, address);
    return builder.CreatePtrAdd(regionStart(site), offset);
}

Emitter::Value* Emitter::emitAtomicOnLane(const IrInst& inst, Value* pointer, Value* operand, Value* expected) {
    const IrAccess access = inst.access();
    const llvm::Align alignment(access.bytes);
    constexpr auto order = llvm::AtomicOrdering::SequentiallyConsistent;
    if (!access.isLocal() && !onlyReads(inst)) {
        if (!expected) return builder.CreateAtomicRMW(operationOf(inst), pointer, operand, alignment, order);
        return builder.CreateExtractValue(
            builder.CreateAtomicCmpXchg(pointer, expected, operand, alignment, order, order), 0);
    }
    // One thread owns the LDS.
    llvm::LoadInst* old = builder.CreateAlignedLoad(typeOf(inst.type, false), pointer, alignment);
    if (!access.isLocal()) old->setAtomic(order);
    if (onlyReads(inst)) return old;
    storeAt(expected ? builder.CreateSelect(builder.CreateICmpEQ(old, expected), operand, old)
                     : llvm::buildAtomicRMWValue(operationOf(inst), builder, old, operand),
            pointer);
    return old;
}

} // namespace wavelift
