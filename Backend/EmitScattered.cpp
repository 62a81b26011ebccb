// Accesses with an address for each lane. Most are a uniform base plus a 32-bit index, which can be checked and
// gathered with half the work of whole addresses.
#include "Backend/Emitter.hpp"

namespace wavelift {

using enum IrOpcode;

std::optional<Emitter::IndexedAddress> Emitter::asIndexed(IrValue address) const {
    constexpr size_t maxTerms = 3;
    constexpr u64 maxShift = 16;
    IndexedAddress indexed;
    const IrInst* inst = &function[address];
    while (inst->op == Add && indexed.terms.size() < maxTerms &&
           function[inst->args[0]].varying != function[inst->args[1]].varying) {
        const unsigned side = function[inst->args[0]].varying ? 0 : 1;
        indexed.terms.push_back(inst->args[1 - side]);
        inst = &function[inst->args[side]];
    }
    if (const auto shift = inst->op == Shl ? function.constantBits(inst->args[1]) : std::nullopt;
        shift && *shift <= maxShift) {
        indexed.shift = *shift;
        inst = &function[inst->args[0]];
    }
    if (indexed.terms.empty() || (inst->op != ZExt && inst->op != SExt)) return std::nullopt;
    indexed.index = inst->args[0];
    return indexed;
}

Emitter::Values Emitter::emitScattered(const Transfer& transfer, IrValue address) {
    const IrAccess& access = transfer.access;
    if (access.isLocal()) {
        Value* addresses = get(address, true);
        if (access.mayFault()) requireInLocal(transfer.inst, addresses, transfer.mask);
        Transfer inRange = transfer;
        inRange.mask = builder.CreateAnd(isInLocal(addresses, access), spread(transfer.mask));
        // Lanes out of range read zeros, as does the margin past the end.
        Value* offsets = builder.CreateSelect(inRange.mask, addresses, numberLike(addresses, function.localBytes));
        if (!transfer.isStore) inRange.mask = builder.getTrue();
        return transferUnknown(inRange, lds, offsets);
    }

    // Bytes and halves are gathered as dwords.
    const u32 site = addScatteredSite(transfer.inst, transfer.isStore ? access.bytes : 4 * access.dwords());
    // Where the access was to have a shape, this is the rare way already, and not worth more code.
    const std::optional<IndexedAddress> indexed = address == transfer.inst.args[0] ? asIndexed(address) : std::nullopt;
    const auto byAddresses = [&] {
        return emitScatteredGlobal(transfer, get(address, true), site, [&](Value* host, Value* offsets) {
            return indexed ? transferScattered(transfer, host, offsets) : transferUnknown(transfer, host, offsets);
        });
    };
    return indexed ? emitIndexed(transfer, *indexed, site, byAddresses) : byAddresses();
}

std::pair<Emitter::Value*, Emitter::Value*> Emitter::hostAndRoom(const IndexedAddress& address, u32 site) {
    Value* base = get(address.terms[0]);
    for (const IrValue term : llvm::drop_begin(address.terms)) base = builder.CreateAdd(base, get(term));
    Value* offset = offsetInRegion(site, base);
    Value* room = builder.CreateBinaryIntrinsic(llvm::Intrinsic::usub_sat, regionLimit(site), offset);
    return {builder.CreatePtrAdd(regionStart(site), offset), room};
}

// This takes a base inside the cached region and indices that lead forwards from it, by less than 2 GiB.
Emitter::Values Emitter::emitIndexed(const Transfer& transfer, const IndexedAddress& address, u32 site,
                                     llvm::function_ref<Values()> otherwise) {
    constexpr u32 maxTableVectors = 8;
    constexpr u32 odds = 64;
    const u32 bytes = transfer.access.bytes;
    const IrRange range = ranges.of(address.index);
    const u64 reach = range.max << address.shift;
    if (!transfer.isStore && bytes <= 4 && reach < u64{4} * lanes * maxTableVectors &&
        (range.bits << address.shift & (bytes - 1)) == 0) {
        const auto [table, room] = hostAndRoom(address, site);
        const auto lookUp = [&] {
            return Values{
                lookUpInTable(table, reach / 4 + 1, builder.CreateShl(get(address.index), address.shift), bytes)};
        };
        return choose(builder.CreateICmpUGT(room, builder.getInt64(reach)), odds, lookUp, otherwise);
    }

    Value* host = nullptr;
    Value* count = nullptr;
    Value* kept = nullptr; // both, on the stack, if they stay the same through a loop
    const auto measure = [&] {
        std::tie(host, count) = hostAndRoom(address, site);
        count = builder.CreateBinaryIntrinsic(llvm::Intrinsic::umin, count, builder.getInt64(u64{1} << 31));
        count = builder.CreateLShr(builder.CreateAdd(count, builder.getInt64(lowBits(address.shift))), address.shift);
        count = builder.CreateTrunc(count, builder.getInt32Ty());
        if (!kept) return;
        storeAt(host, kept);
        storeAt(count, kept, sizeof(void*));
    };
    if (llvm::all_of(address.terms, [this](IrValue term) { return isLoopInvariant(term); })) {
        kept = llvm::IRBuilder(&output->getEntryBlock().front()).CreateAlloca(builder.getInt128Ty());
        beforeLoop(measure);
        host = loadAt(builder.getPtrTy(), kept);
        count = loadAt(builder.getInt32Ty(), kept, sizeof(void*));
    } else {
        measure();
    }
    Value* indices = builder.CreateSelect(transfer.mask, get(address.index), numberLike(get(address.index), 0));
    return choose(
        builder.CreateNot(anyLane(builder.CreateICmpUGE(indices, spread(count)))), odds,
        [&] { return transferUnknown(transfer, host, builder.CreateShl(indices, address.shift)); },
        [&] {
            const Values results = otherwise();
            if (kept) measure();
            return results;
        });
}

// A table of a few host vectors is loaded whole, and permuted.
Emitter::Value* Emitter::lookUpInTable(Value* table, u32 dwords, Value* offsets, u32 bytes) {
    Values vectors;
    for (u32 first = 0; first < dwords; first += lanes)
        vectors.push_back(
            loadPartOfVector(builder.getInt32Ty(), std::min(lanes, dwords - first), table, u64{4} * first));
    vectors.resize(std::bit_ceil(vectors.size()), vectors[0]);
    Value* dword = permuteBy(vectors, builder.CreateLShr(offsets, 2));
    if (bytes < 4) dword = builder.CreateLShr(dword, builder.CreateShl(builder.CreateAnd(offsets, 3), 3));
    return zeroAbove(bytes, dword);
}

// `fast` gets an offset that is in reach for every lane, active or not.
Emitter::Values Emitter::emitScatteredGlobal(const Transfer& transfer, Value* addresses, u32 site,
                                             llvm::function_ref<Values(Value*, Value*)> fast) {
    Value* offsets = builder.CreateSelect(transfer.mask, offsetInRegion(site, addresses), numberLike(addresses, 0));
    const auto slow = [&] {
        storeAddresses(addresses);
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

} // namespace wavelift
