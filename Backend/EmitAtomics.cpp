// Atomics, lane by lane in ascending order.
#include "Backend/Emitter.hpp"

#include <llvm/Transforms/Utils/LowerAtomic.h>

namespace wavelift {

Emitter::Value* Emitter::emitAtomic(const IrInst& inst, bool isResultUsed) {
    const IrAccess access = inst.access();
    const bool isLocal = access.isLocal();
    Value* addresses = get(inst.args[0], true);
    Value* mask = get(inst.args[1], true);
    if (access.space == IrSpace::StrictLocal) {
        requireInLocal(inst, addresses, mask);
    } else if (isLocal) {
        addresses = builder.CreateAnd(addresses, numberLike(addresses, -u64{access.bytes}));
        mask = builder.CreateAnd(isInLocal(addresses, access), mask);
    }

    // Each array of 64-bit lanes takes two rows.
    constexpr unsigned resultRow = 4;
    llvm::Type* type = typeOf(inst.type, false);
    const auto laneOf = [&](llvm::Type* element, size_t array, Value* lane) {
        return builder.CreateGEP(element, offsetBy(context, array), lane);
    };
    // The slow path reads 64 bits for each lane.
    llvm::Type* stored = isLocal ? builder.getInt32Ty() : builder.getInt64Ty();
    storeAt(builder.CreateZExt(addresses, vectorOf(stored)), context, offsetof(WaveContext, addresses));
    for (unsigned index = 2; index < inst.args.size(); ++index)
        if (function[inst.args[index]].varying) storeAt(get(inst.args[index]), context, laneRow(2 * (index - 2)));
    if (isResultUsed) storeAt(llvm::Constant::getNullValue(vectorOf(type)), context, laneRow(resultRow));

    forEachLane(mask, [&](Value* lane) {
        llvm::Type* addressType = addresses->getType()->getScalarType();
        Value* address = loadAt(addressType, laneOf(stored, offsetof(WaveContext, addresses), lane));
        Value* pointer = isLocal ? builder.CreatePtrAdd(lds, builder.CreateZExt(address, builder.getInt64Ty()))
                                 : resolveAtomic(inst, address, lane);
        const auto operand = [&](unsigned index) -> Value* {
            if (index >= inst.args.size()) return nullptr;
            if (!function[inst.args[index]].varying) return get(inst.args[index]);
            return loadAt(type, laneOf(type, laneRow(2 * (index - 2)), lane));
        };
        Value* first = operand(2);
        Value* old = emitAtomicOnLane(inst, pointer, first, operand(3));
        if (isResultUsed) storeAt(old, laneOf(type, laneRow(resultRow), lane));
    });
    return isResultUsed ? loadAt(vectorOf(type), context, laneRow(resultRow)) : nullptr;
}

Emitter::Value* Emitter::resolveAtomic(const IrInst& inst, Value* address, Value* lane) {
    const u32 bytes = inst.access().bytes;
    const u32 site = addScatteredSite(inst, bytes);
    Value* isUsable = builder.CreateAnd(isCached(site, offsetInRegion(site, address)),
                                        builder.CreateIsNull(builder.CreateAnd(address, bytes - 1)));
    unless(isUsable, [&] {
        callSlowAccess(site, builder.CreateShl(builder.getInt32(1), builder.CreateTrunc(lane, builder.getInt32Ty())));
    });
    Value* offset = offsetInRegion(site, address);
    return builder.CreatePtrAdd(regionStart(site), offset);
}

Emitter::Value* Emitter::emitAtomicOnLane(const IrInst& inst, Value* pointer, Value* operand, Value* expected) {
    using Rmw = llvm::AtomicRMWInst;
    constexpr Rmw::BinOp operations[] = {Rmw::Xchg, Rmw::BAD_BINOP, Rmw::Add,      Rmw::Sub,      Rmw::And,
                                         Rmw::Or,   Rmw::Xor,       Rmw::UMin,     Rmw::UMax,     Rmw::Min,
                                         Rmw::Max,  Rmw::UIncWrap,  Rmw::UDecWrap, Rmw::USubCond, Rmw::USubSat};
    const IrAccess access = inst.access();
    const Rmw::BinOp operation = operations[static_cast<unsigned>(access.atomic)];
    if (!access.isLocal()) {
        constexpr auto order = llvm::AtomicOrdering::SequentiallyConsistent;
        const llvm::Align alignment(access.bytes);
        if (!expected) return builder.CreateAtomicRMW(operation, pointer, operand, alignment, order);
        return builder.CreateExtractValue(
            builder.CreateAtomicCmpXchg(pointer, expected, operand, alignment, order, order), 0);
    }
    // One thread owns the LDS.
    Value* old = loadAt(operand->getType(), pointer);
    storeAt(expected ? builder.CreateSelect(builder.CreateICmpEQ(old, expected), operand, old)
                     : llvm::buildAtomicRMWValue(operation, builder, old, operand),
            pointer);
    return old;
}

} // namespace wavelift
