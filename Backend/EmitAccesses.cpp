// Keeps accesses inside guest memory. A global one tests its whole span against the region that its site last reached,
// and otherwise calls `slowAccess`.
#include "Backend/Emitter.hpp"

#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

namespace wavelift {

using enum IrOpcode;

Emitter::Values Emitter::emitAccess(const IrInst& inst) {
    const bool isShaped = inst.op == LoadShaped || inst.op == StoreShaped;
    Transfer transfer{inst, inst.access(), inst.type == IrType::Void, get(inst.args[1]), {}};
    for (const IrValue dword : llvm::drop_begin(inst.args, isShaped ? 5 : 2)) transfer.data.push_back(get(dword));
    Value* address = get(inst.args[0]);
    IrLanes pattern(lanes, 0);
    if (isShaped) {
        for (unsigned lane = 0; lane < lanes; ++lane) pattern[lane] = function.laneBits(inst.args[2], lane);
        return emitShaped(transfer, address, pattern, get(inst.args[3]), inst.args[4]);
    }
    if (function[inst.args[0]].varying) return emitScattered(transfer, address);
    if (transfer.access.space == IrSpace::Global)
        return emitShaped(transfer, address, pattern, builder.getTrue(), irNone);

    if (!transfer.isStore) transfer.mask = builder.getTrue();
    Values loaded = emitScattered(transfer, spread(address));
    for (Value*& dword : loaded) dword = builder.CreateExtractElement(dword, u64{0});
    return loaded;
}

Emitter::Values Emitter::choose(Value* condition, bool rarelyFails, llvm::function_ref<Values()> usual,
                                llvm::function_ref<Values()> other) {
    if (condition == builder.getTrue()) return usual();
    Block* first = newBlock();
    Block* after = newBlock();
    Block* second = newBlock();
    builder.CreateCondBr(condition, first, second,
                         llvm::MDBuilder(builder.getContext()).createBranchWeights(rarelyFails ? 4000 : 16, 1));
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

Emitter::Values Emitter::emitShaped(const Transfer& transfer, Value* base, const IrLanes& pattern, Value* holds,
                                    IrValue addresses) {
    const auto scattered = [&] { return emitScattered(transfer, get(addresses, true)); };
    if (transfer.access.space == IrSpace::Local) {
        const auto shaped = [&] {
            // The base is near the LDS, so a small constant can be added after widening, inside the host's address.
            const IrInst& sum = function[transfer.inst.args[0]];
            const i64 constant = sum.op == Add ? signExtend(function.constantBits(sum.args[1]).value_or(0), 32) : 0;
            const i64 peeled = std::abs(constant) < 1 << 24 ? constant : 0;
            Value* offset = builder.CreateSExt(peeled != 0 ? get(sum.args[0]) : base, builder.getInt64Ty());
            return transferPattern(transfer, offsetBy(builder.CreatePtrAdd(lds, offset), peeled), pattern);
        };
        return choose(holds, false, shaped, scattered);
    }

    const u64 reach = *llvm::max_element(pattern);
    const u32 site = addSite(transfer.inst, reach + transfer.access.bytes, reach == 0);
    const auto checked = [&](Value* condition, llvm::function_ref<Value*()> slowAddresses) {
        Value* offset = builder.CreateSub(base, cacheField(site, offsetof(SiteCache, base), base->getType()));
        Value* isCached = builder.CreateICmpULT(offset, cacheField(site, offsetof(SiteCache, limit), base->getType()));
        const auto fast = [&] {
            Value* host = cacheField(site, offsetof(SiteCache, host), builder.getPtrTy());
            return transferPattern(transfer, builder.CreatePtrAdd(host, offset), pattern);
        };
        if (condition != builder.getTrue()) isCached = builder.CreateAnd(isCached, condition);
        return choose(isCached, true, fast,
                      [&] { return emitSlowPath(transfer, site, slowAddresses()); });
    };
    const auto fromPattern = [&]() -> Value* {
        if (reach == 0) return base;
        return builder.CreateAdd(spread(base), llvm::ConstantDataVector::get(builder.getContext(), pattern));
    };
    if (holds == builder.getTrue() || reach == 0) return checked(builder.getTrue(), fromPattern);
    if (transfer.access.guessed)
        return choose(holds, false, [&] { return checked(builder.getTrue(), fromPattern); }, scattered);
    return checked(holds, [&] { return get(addresses, true); });
}

Emitter::Value* Emitter::isInLocal(Value* addresses, u32 bytes) {
    return builder.CreateICmpULT(addresses,
                                 numberLike(addresses, std::max<i64>(i64{function.localBytes} - bytes + 1, 0)));
}

Emitter::Values Emitter::emitScattered(const Transfer& transfer, Value* addresses) {
    Transfer inRange = transfer;
    inRange.mask = spread(transfer.mask);
    if (transfer.access.space == IrSpace::Local) {
        inRange.mask = builder.CreateAnd(isInLocal(addresses, transfer.access.bytes), inRange.mask);
        return transferScattered(inRange, lds, addresses);
    }
    // Bytes and halves are gathered as dwords.
    const u32 site =
        addSite(transfer.inst, transfer.isStore ? transfer.access.bytes : 4 * transfer.access.dwords(), false);
    llvm::Type* wide = builder.getInt64Ty();
    Value* offsets = builder.CreateSub(addresses, spread(cacheField(site, offsetof(SiteCache, base), wide)));
    Value* isOutside = builder.CreateICmpUGE(offsets, spread(cacheField(site, offsetof(SiteCache, limit), wide)));
    const auto fast = [&] {
        return transferScattered(inRange, cacheField(site, offsetof(SiteCache, host), builder.getPtrTy()), offsets);
    };
    return choose(builder.CreateNot(anyLane(builder.CreateAnd(isOutside, inRange.mask))), true, fast,
                  [&] { return emitSlowPath(transfer, site, addresses); });
}

Emitter::Values Emitter::emitSlowPath(const Transfer& transfer, u32 site, Value* addresses) {
    storeAt(addresses, context, offsetof(WaveContext, addresses));
    for (unsigned dword = 0; dword < transfer.data.size(); ++dword)
        storeAt(spread(transfer.data[dword]), context, dataOffset(dword));
    callSlowAccess(site, maskBits(transfer.mask));
    Values loaded;
    for (unsigned dword = 0; !transfer.isStore && dword < transfer.access.dwords(); ++dword)
        loaded.push_back(loadAt(typeOf(IrType::I32, addresses->getType()->isVectorTy()), context, dataOffset(dword)));
    return loaded;
}

u32 Emitter::addSite(const IrInst& inst, u32 span, bool isUniform) {
    using Kind = AccessSite::Kind;
    const Kind kind = inst.op == Atomic ? Kind::Atomic : inst.type == IrType::Void ? Kind::Store : Kind::Load;
    sites.push_back({inst.access(), inst.pc, span, kind, isUniform});
    return sites.size() - 1;
}

Emitter::Value* Emitter::cacheField(u32 site, size_t offset, llvm::Type* type) {
    return loadAt(type, caches, site * sizeof(SiteCache) + offset);
}

// The callee preserves every register, so that slow paths do not weigh on the allocation of fast ones.
void Emitter::callSlowAccess(u32 site, Value* laneBits) {
    llvm::Type* word = builder.getInt32Ty();
    llvm::CallInst* call =
        builder.CreateCall(llvm::FunctionType::get(word, {builder.getPtrTy(), word, word}, false),
                           loadAt(builder.getPtrTy(), context, offsetof(WaveContext, slowAccessThunk)),
                           {context, builder.getInt32(site), laneBits});
    call->addFnAttr(llvm::Attribute::get(builder.getContext(), "no_caller_saved_registers"));
    require(builder.CreateIsNotNull(call), exitWith(RoundOutcome::Faulted));
}

Emitter::Value* Emitter::emitAtomic(const IrInst& inst, bool isResultUsed) {
    const IrAccess access = inst.access();
    const bool isLocal = access.space == IrSpace::Local;
    Value* addresses = get(inst.args[0], true);
    Value* mask = get(inst.args[1], true);
    if (isLocal) {
        addresses = builder.CreateAnd(addresses, numberLike(addresses, -u64{access.bytes}));
        mask = builder.CreateAnd(isInLocal(addresses, access.bytes), mask);
    }

    // Each array of 64-bit lanes takes two rows.
    constexpr unsigned resultRow = 4;
    llvm::Type* type = typeOf(inst.type, false);
    const auto laneOf = [&](llvm::Type* element, size_t array, Value* lane) {
        return builder.CreateGEP(element, offsetBy(context, array), lane);
    };
    storeAt(addresses, context, offsetof(WaveContext, addresses));
    for (unsigned index = 2; index < inst.args.size(); ++index)
        if (function[inst.args[index]].varying) storeAt(get(inst.args[index]), context, dataOffset(2 * (index - 2)));
    if (isResultUsed) storeAt(llvm::Constant::getNullValue(vectorOf(type)), context, dataOffset(resultRow));

    forEachLane(mask, [&](Value* lane) {
        llvm::Type* addressType = addresses->getType()->getScalarType();
        Value* address = loadAt(addressType, laneOf(addressType, offsetof(WaveContext, addresses), lane));
        Value* pointer = isLocal ? builder.CreatePtrAdd(lds, builder.CreateZExt(address, builder.getInt64Ty()))
                                 : resolveAtomic(inst, address, lane);
        const auto operand = [&](unsigned index) -> Value* {
            if (index >= inst.args.size()) return nullptr;
            if (!function[inst.args[index]].varying) return get(inst.args[index]);
            return loadAt(type, laneOf(type, dataOffset(2 * (index - 2)), lane));
        };
        Value* first = operand(2);
        Value* old = emitAtomicOnLane(inst, pointer, first, operand(3));
        if (isResultUsed) storeAt(old, laneOf(type, dataOffset(resultRow), lane));
    });
    return isResultUsed ? loadAt(vectorOf(type), context, dataOffset(resultRow)) : nullptr;
}

Emitter::Value* Emitter::resolveAtomic(const IrInst& inst, Value* address, Value* lane) {
    const u32 bytes = inst.access().bytes;
    const u32 site = addSite(inst, bytes, false);
    const auto offset = [&] {
        return builder.CreateSub(address, cacheField(site, offsetof(SiteCache, base), address->getType()));
    };
    Value* isCached = builder.CreateICmpULT(offset(), cacheField(site, offsetof(SiteCache, limit), address->getType()));
    Value* isAligned = builder.CreateIsNull(builder.CreateAnd(address, bytes - 1));
    const auto refill = [&] {
        callSlowAccess(site, builder.CreateShl(builder.getInt32(1), builder.CreateTrunc(lane, builder.getInt32Ty())));
        return Values{};
    };
    choose(builder.CreateAnd(isCached, isAligned), true, [] { return Values{}; }, refill);
    Value* host = cacheField(site, offsetof(SiteCache, host), builder.getPtrTy());
    return builder.CreatePtrAdd(host, offset());
}

Emitter::Value* Emitter::emitAtomicOnLane(const IrInst& inst, Value* pointer, Value* operand, Value* expected) {
    using Rmw = llvm::AtomicRMWInst;
    constexpr Rmw::BinOp operations[] = {Rmw::Xchg, Rmw::BAD_BINOP, Rmw::Add,      Rmw::Sub,      Rmw::And,
                                         Rmw::Or,   Rmw::Xor,       Rmw::UMin,     Rmw::UMax,     Rmw::Min,
                                         Rmw::Max,  Rmw::UIncWrap,  Rmw::UDecWrap, Rmw::USubCond, Rmw::USubSat};
    const IrAccess access = inst.access();
    const Rmw::BinOp operation = operations[static_cast<unsigned>(access.atomic)];
    if (access.space == IrSpace::Global) {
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
