// Keeps accesses inside guest memory. A global one tests its whole span against the region that its site last reached,
// and otherwise goes through `slowAccess` and the staging area.
#include "Backend/Emitter.hpp"

namespace wavelift {

using enum IrOpcode;

Emitter::Values Emitter::emitAccess(IrValue value) {
    const IrInst& inst = function[value];
    const bool isShaped = inst.op == LoadShaped || inst.op == StoreShaped;
    Transfer transfer{inst, inst.access(), inst.type == IrType::Void, get(inst.args[1]), {}};
    for (const IrValue dword : llvm::drop_begin(inst.args, isShaped ? 6 : 2)) transfer.data.push_back(get(dword));
    LanePattern pattern = LanePattern::strided(lanes, 0);
    if (isShaped) {
        for (unsigned lane = 0; lane < lanes; ++lane) pattern.offsets[lane] = function.laneBits(inst.args[2], lane);
        return emitShaped(transfer, pattern);
    }
    if (const auto tile = tiles.find(value); tile != tiles.end()) return emitReadAhead(transfer, tile->second);
    Value* address = get(inst.args[0]);
    if (function[inst.args[0]].varying) return emitScattered(transfer, address);
    if (transfer.access.space == IrSpace::Global) return emitChecked(transfer, pattern, builder.getTrue());

    if (!transfer.isStore) transfer.mask = builder.getTrue();
    Values loaded = emitScattered(transfer, spread(address));
    for (Value*& dword : loaded) dword = builder.CreateExtractElement(dword, u64{0});
    return loaded;
}

Emitter::Values Emitter::emitShaped(const Transfer& transfer, const LanePattern& pattern) {
    constexpr u32 guessOdds = 16;
    const IrInst& inst = transfer.inst;
    Value* holds = get(inst.args[3]);
    const auto scattered = [&] { return emitScattered(transfer, get(inst.args[4], true)); };
    if (transfer.access.space == IrSpace::Local) {
        const auto shaped = [&] {
            // The base is near the LDS, so a small constant can be added after widening, inside the host's address.
            const IrInst& sum = function[inst.args[0]];
            const i64 constant = sum.op == Add ? signExtend(function.constantBits(sum.args[1]).value_or(0), 32) : 0;
            const i64 peeled = std::abs(constant) < 1 << 24 ? constant : 0;
            Value* offset = builder.CreateSExt(get(peeled != 0 ? sum.args[0] : inst.args[0]), builder.getInt64Ty());
            return transferPattern(transfer, offsetBy(builder.CreatePtrAdd(lds, offset), peeled), pattern);
        };
        return choose(holds, guessOdds, shaped, scattered);
    }
    // Lanes that share bytes of the staging area must share them in guest memory too.
    if (!transfer.access.guessed && !pattern.overlaps(transfer.access.bytes))
        return emitChecked(transfer, pattern, holds);
    return choose(holds, guessOdds, [&] { return emitChecked(transfer, pattern, builder.getTrue()); }, scattered);
}

// Data is moved by the same code either way: the slow path only makes the staging area stand in for guest memory.
Emitter::Values Emitter::emitChecked(const Transfer& transfer, const LanePattern& pattern, Value* holds) {
    const bool mayNotHold = holds != builder.getTrue();
    const u32 site =
        addSite(transfer.inst,
                {.span = pattern.span(transfer.access.bytes), .layout = pattern, .hasAddressPerLane = mayNotHold});
    Value* base = get(transfer.inst.args[0]);
    Value* offset = offsetInRegion(site, base);
    Value* isFast = isCached(site, offset);
    if (mayNotHold) isFast = builder.CreateAnd(isFast, holds);
    Value* direct = builder.CreatePtrAdd(regionStart(site), offset);
    prefetch(transfer, pattern, direct);
    Value* staging = nullptr;
    Block* slowEnd = nullptr;
    const auto slowPath = [&] {
        storeAt(mayNotHold ? get(transfer.inst.args[4], true) : base, context, offsetof(WaveContext, addresses));
        callSlowAccess(site, maskBits(transfer.mask));
        if (!staging) staging = offsetBy(context, stagingRow(0));
        slowEnd = builder.GetInsertBlock();
    };

    if (transfer.isStore) {
        staging = offsetBy(context, stagingRow(0));
        transferPattern(transfer, builder.CreateSelect(isFast, direct, staging), pattern);
        unless(isFast, slowPath);
        return {};
    }
    Block* before = builder.GetInsertBlock();
    unless(isFast, slowPath);
    llvm::PHINode* source = builder.CreatePHI(builder.getPtrTy(), 2);
    source->addIncoming(direct, before);
    source->addIncoming(staging, slowEnd);
    return transferPattern(transfer, source, pattern);
}

void Emitter::prefetch(const Transfer& transfer, const LanePattern& pattern, Value* pointer) {
    constexpr u32 lineBytes = 64;
    if (pattern.isUniform() || function.constantBits(transfer.inst.args[5]) == 0) return;
    Value* ahead = builder.CreatePtrAdd(pointer, get(transfer.inst.args[5]));
    u32 covered = 0;
    for (const u32 offset : pattern.sorted()) {
        if (offset < covered) continue;
        prefetchLine(offsetBy(ahead, offset));
        covered = offset / lineBytes * lineBytes + lineBytes;
    }
}

// A prefetch cannot fault, so its address needs no check.
void Emitter::prefetchLine(Value* pointer) {
    constexpr u32 keepInAllCaches = 3;
    builder.CreateIntrinsic(llvm::Intrinsic::prefetch, {builder.getPtrTy()},
                            {pointer, builder.getInt32(0), builder.getInt32(keepInAllCaches), builder.getInt32(1)});
}

Emitter::Value* Emitter::isInLocal(Value* addresses, u32 bytes) {
    return builder.CreateICmpULT(addresses,
                                 numberLike(addresses, std::max<i64>(i64{function.localBytes} - bytes + 1, 0)));
}

Emitter::Values Emitter::emitScattered(const Transfer& transfer, Value* addresses) {
    if (transfer.access.space == IrSpace::Global) {
        // Bytes and halves are gathered as dwords.
        const u32 span = transfer.isStore ? transfer.access.bytes : 4 * transfer.access.dwords();
        return emitScatteredGlobal(transfer, addresses, span, [&](Value* host, Value* offsets) {
            return transferUnknown(transfer, host, offsets);
        });
    }
    Transfer inRange = transfer;
    inRange.mask = builder.CreateAnd(isInLocal(addresses, transfer.access.bytes), spread(transfer.mask));
    // Lanes out of range read zeros, as does the margin past the end.
    Value* offsets = builder.CreateSelect(inRange.mask, addresses, numberLike(addresses, function.localBytes));
    if (!transfer.isStore) inRange.mask = builder.getTrue();
    return transferUnknown(inRange, lds, offsets);
}

// `fast` gets an offset that is in reach for every lane, active or not.
Emitter::Values Emitter::emitScatteredGlobal(const Transfer& transfer, Value* addresses, u32 span,
                                             llvm::function_ref<Values(Value*, Value*)> fast) {
    const u32 site = addScatteredSite(transfer.inst, span);
    Value* offsets = builder.CreateSelect(transfer.mask, offsetInRegion(site, addresses), numberLike(addresses, 0));
    const auto slow = [&] {
        storeAt(addresses, context, offsetof(WaveContext, addresses));
        for (unsigned dword = 0; dword < transfer.data.size(); ++dword)
            storeAt(spread(transfer.data[dword]), context, stagingRow(dword));
        callSlowAccess(site, maskBits(transfer.mask));
        Values loaded;
        for (unsigned dword = 0; !transfer.isStore && dword < transfer.access.dwords(); ++dword)
            loaded.push_back(
                zeroAbove(transfer.access.bytes, loadAt(typeOf(IrType::I32, true), context, stagingRow(dword))));
        return loaded;
    };
    return choose(
        builder.CreateNot(anyLane(builder.CreateNot(isCached(site, offsets)))), rareOdds,
        [&] { return fast(regionStart(site), offsets); }, slow);
}

u32 Emitter::addSite(const IrInst& inst, AccessSite site) {
    using Kind = AccessSite::Kind;
    site.access = inst.access();
    site.kind = inst.op == Atomic ? Kind::Atomic : inst.type == IrType::Void ? Kind::Store : Kind::Load;
    site.pc = inst.pc;
    sites.push_back(std::move(site));
    return sites.size() - 1;
}

u32 Emitter::addScatteredSite(const IrInst& inst, u32 span) {
    return addSite(inst, {.span = span,
                          .layout = LanePattern::strided(lanes, 4),
                          .dwordStride = 4 * maxHostLanes,
                          .hasAddressPerLane = true});
}

Emitter::Value* Emitter::offsetInRegion(u32 site, Value* addresses) {
    Value* base = loadAt(builder.getInt64Ty(), caches, site * sizeof(SiteCache) + offsetof(SiteCache, base));
    return builder.CreateSub(addresses, addresses->getType()->isVectorTy() ? spread(base) : base);
}

Emitter::Value* Emitter::isCached(u32 site, Value* offsets) {
    Value* limit = loadAt(builder.getInt64Ty(), caches, site * sizeof(SiteCache) + offsetof(SiteCache, limit));
    return builder.CreateICmpULT(offsets, offsets->getType()->isVectorTy() ? spread(limit) : limit);
}

Emitter::Value* Emitter::regionStart(u32 site) {
    return loadAt(builder.getPtrTy(), caches, site * sizeof(SiteCache) + offsetof(SiteCache, host));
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

} // namespace wavelift
