// Keeps accesses inside guest memory. A global one tests its whole span against the region that its site last reached,
// and otherwise goes through `slowAccess` and the staging area.
#include "Backend/Emitter.hpp"

#include <llvm/IR/IntrinsicsX86.h>

namespace wavelift {

using enum IrOpcode;

// A small constant cannot wrap a local base, which is near the LDS, so it can be added after widening.
std::pair<IrValue, i64> Emitter::peelConstant(IrValue address) const {
    const IrInst& sum = function[address];
    const std::optional<u64> bits = sum.op == Add ? function.constantBits(sum.args[1]) : std::nullopt;
    const i64 constant = signExtend(bits.value_or(0), bitWidth(sum.type));
    constexpr i64 small = 1 << 24;
    return bits && constant > -small && constant < small ? std::pair(sum.args[0], constant)
                                                         : std::pair(address, i64{0});
}

LanePattern Emitter::patternOf(const IrInst& inst) const {
    LanePattern pattern = LanePattern::strided(lanes, 0);
    for (unsigned lane = 0; (inst.op == LoadShaped || inst.op == StoreShaped) && lane < lanes; ++lane)
        pattern.offsets[lane] = function.laneBits(inst.args[2], lane);
    return pattern;
}

// Otherwise a shape that fails leads to a whole scattered access. Lanes that share bytes of the staging area must
// share them in guest memory too.
bool Emitter::isCheckedInLine(const IrInst& inst) const {
    const IrAccess access = inst.access();
    return function.constantBits(inst.args[3]) == 1 ||
           (!access.isLocal() && !access.guessed && !patternOf(inst).overlaps(access.bytes));
}

void Emitter::shareChecks(IrBlockId block) {
    sharedChecks.clear();
    std::map<std::tuple<IrValue, IrOpcode, IrSpace>, std::shared_ptr<SharedCheck>> latest;
    for (const IrValue value : function.blocks[block].insts) {
        const IrInst& inst = function[value];
        if ((inst.op != LoadShaped && inst.op != StoreShaped) || !inst.access().mayFault() || !isCheckedInLine(inst))
            continue;
        const auto [root, first] = peelConstant(inst.args[0]);
        const i64 end = first + patternOf(inst).span(inst.access().bytes);
        std::shared_ptr<SharedCheck>& check = latest[{root, inst.op, inst.access().space}];
        const i64 maxSpan = inst.access().isLocal() ? Workgroup::ldsMargin : 64 << 10;
        if (!check || std::max(check->end, end) - std::min(check->first, first) > maxSpan)
            check = std::make_shared<SharedCheck>(SharedCheck{first, end});
        *check = {std::min(check->first, first), std::max(check->end, end)};
        sharedChecks[&inst] = check;
    }
}

Emitter::Values Emitter::emitAccess(IrValue value) {
    const IrInst& inst = function[value];
    const bool isShaped = inst.op == LoadShaped || inst.op == StoreShaped;
    Transfer transfer{inst, inst.access(), inst.type == IrType::Void, get(inst.args[1]), {}};
    for (const IrValue dword : llvm::drop_begin(inst.args, isShaped ? 6 : 2)) transfer.data.push_back(get(dword));
    const LanePattern pattern = patternOf(inst);
    if (isShaped) return emitShaped(transfer, pattern);
    if (const auto tile = tiles.find(value); tile != tiles.end()) return emitReadAhead(transfer, tile->second);
    if (function[inst.args[0]].varying) return emitScattered(transfer, inst.args[0]);
    if (transfer.access.space == IrSpace::StrictLocal) return emitStrictLocal(transfer, pattern);
    if (!transfer.access.isLocal()) return emitChecked(transfer, pattern, builder.getTrue());

    if (!transfer.isStore) transfer.mask = builder.getTrue();
    Values loaded = emitScattered(transfer, inst.args[0]);
    for (Value*& dword : loaded) dword = builder.CreateExtractElement(dword, u64{0});
    return loaded;
}

Emitter::Values Emitter::emitShaped(const Transfer& transfer, const LanePattern& pattern) {
    constexpr u32 guessOdds = 16;
    const IrInst& inst = transfer.inst;
    Value* holds = get(inst.args[3]);
    const auto scattered = [&] { return emitScattered(transfer, inst.args[4]); };
    if (transfer.access.space == IrSpace::Local) {
        const auto shaped = [&] {
            const auto [root, peeled] = peelConstant(inst.args[0]);
            Value* offset = builder.CreateSExt(get(root), builder.getInt64Ty());
            return transferPattern(transfer, offsetBy(builder.CreatePtrAdd(lds, offset), peeled), pattern);
        };
        return choose(holds, guessOdds, shaped, scattered);
    }
    const bool isStrictLocal = transfer.access.space == IrSpace::StrictLocal;
    if (isCheckedInLine(inst))
        return isStrictLocal ? emitStrictLocal(transfer, pattern) : emitChecked(transfer, pattern, holds);
    const auto shaped = [&] {
        return isStrictLocal ? emitStrictLocal(transfer, pattern) : emitChecked(transfer, pattern, builder.getTrue());
    };
    return choose(holds, guessOdds, shaped, scattered);
}

Emitter::Value* Emitter::atDistance(IrValue root, i64 distance) {
    return distance == 0 ? get(root) : builder.CreateAdd(get(root), numberLike(get(root), distance));
}

void Emitter::emitCheck(SharedCheck& check, IrValue root, u32 site) {
    check.cache = site;
    Value* offset = offsetInRegion(site, atDistance(root, check.first));
    check.isCached = isCached(site, offset);
    check.host = builder.CreatePtrAdd(regionStart(site), builder.CreateZExt(offset, builder.getInt64Ty()));
}

// Data is moved by the same code either way: the slow path only makes the staging area stand in for guest memory.
Emitter::Values Emitter::emitChecked(const Transfer& transfer, const LanePattern& pattern, Value* holds) {
    const bool mayNotHold = holds != builder.getTrue();
    const auto [root, first] = peelConstant(transfer.inst.args[0]);
    SharedCheck own{first, first + pattern.span(transfer.access.bytes)};
    const auto shared = sharedChecks.find(&transfer.inst);
    SharedCheck& check = shared != sharedChecks.end() ? *shared->second : own;
    const u32 site = addSite(transfer.inst, {.cache = check.cache,
                                             .span = static_cast<u32>(check.end - check.first),
                                             .layout = pattern,
                                             .hasAddressPerLane = mayNotHold});
    if (check.cache == irNone) emitCheck(check, root, site);
    Value* isFast = mayNotHold ? builder.CreateAnd(check.isCached, holds) : check.isCached;
    Value* direct = offsetBy(check.host, first - check.first);
    prefetch(transfer, pattern, direct);
    Value* staging = nullptr;
    Block* slowEnd = nullptr;
    const auto slowPath = [&] {
        storeAddresses(mayNotHold ? get(transfer.inst.args[4], true) : atDistance(root, first));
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

// A start that is far out is moved into a margin, so every lane that is in range gets its place, and no lane does harm.
void Emitter::emitLocalCheck(SharedCheck& check, IrValue root) {
    const i64 span = check.end - check.first;
    Value* start = atDistance(root, check.first);
    check.isCached = builder.CreateICmpULT(start, builder.getInt32(std::max<i64>(function.localBytes - span + 1, 0)));
    start = builder.CreateBinaryIntrinsic(llvm::Intrinsic::smax, start, builder.getInt32(static_cast<u32>(-span)));
    start = builder.CreateBinaryIntrinsic(llvm::Intrinsic::smin, start, builder.getInt32(function.localBytes));
    check.host = builder.CreatePtrAdd(lds, builder.CreateSExt(start, builder.getInt64Ty()));
}

// The test of a load can wait for the next thing that has an effect, so a run of loads needs only one branch.
Emitter::Values Emitter::emitStrictLocal(const Transfer& transfer, const LanePattern& pattern) {
    const auto [root, first] = peelConstant(transfer.inst.args[0]);
    SharedCheck own{first, first + pattern.span(transfer.access.bytes)};
    const auto shared = sharedChecks.find(&transfer.inst);
    SharedCheck& check = shared != sharedChecks.end() ? *shared->second : own;
    if (!check.host) emitLocalCheck(check, root);
    untested.push_back({&transfer.inst, check.isCached});
    if (!isTestedLater(transfer.inst)) testStrictAccesses();
    return transferPattern(transfer, offsetBy(check.host, first - check.first), pattern);
}

bool Emitter::isTestedLater(const IrInst& inst) const {
    return inst.op == LoadShaped && inst.access().isLocal() && isCheckedInLine(inst);
}

void Emitter::testStrictAccesses() {
    if (untested.empty()) return;
    const std::vector<UntestedAccess> accesses = std::exchange(untested, {});
    Value* areInside = builder.getTrue();
    for (llvm::SmallDenseSet<Value*> seen; const UntestedAccess& access : accesses)
        if (seen.insert(access.isInside).second) areInside = builder.CreateAnd(access.isInside, areInside);
    unless(areInside, [&] {
        for (const auto& [inst, isInside] : accesses) {
            const auto [root, first] = peelConstant(inst->args[0]);
            Value* offsets = llvm::ConstantDataVector::get(builder.getContext(), patternOf(*inst).offsets);
            requireInLocal(*inst, builder.CreateAdd(spread(atDistance(root, first)), offsets), get(inst->args[1]));
        }
    });
}

void Emitter::requireInLocal(const IrInst& inst, Value* addresses, Value* mask) {
    const IrAccess access = inst.access();
    Value* isGood = isInLocal(addresses, access);
    if (inst.op == Atomic)
        isGood = builder.CreateAnd(isGood, builder.CreateIsNull(builder.CreateAnd(addresses, access.bytes - 1)));
    Value* failed = builder.CreateAnd(builder.CreateNot(isGood), spread(mask));
    unless(builder.CreateNot(anyLane(failed)), [&] {
        storeAddresses(addresses);
        callSlowAccess(addScatteredSite(inst, access.bytes), maskBits(failed));
    });
}

void Emitter::storeAddresses(Value* addresses) {
    llvm::Type* wide = addresses->getType()->getWithNewType(builder.getInt64Ty());
    storeAt(builder.CreateZExt(addresses, wide), context, offsetof(WaveContext, addresses));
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

Emitter::Value* Emitter::isInLocal(Value* addresses, const IrAccess& access) {
    if (access.padded) addresses = builder.CreateAdd(addresses, numberLike(addresses, access.overhang()));
    return builder.CreateICmpULT(addresses, numberLike(addresses, access.localLimit(function.localBytes)));
}

// A store that is clipped by bytes is made whole, so what it left in the margins has to go.
void Emitter::clearMarginsAfter(const IrAccess& access) {
    if (access.space != IrSpace::Local || !access.padded) return;
    const u64 bytes = std::bit_ceil(access.bytes);
    Value* zeros = llvm::Constant::getNullValue(llvm::FixedVectorType::get(builder.getInt8Ty(), bytes));
    storeAt(zeros, lds, -bytes);
    storeAt(zeros, lds, function.localBytes);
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
    Value* base =
        loadAt(addresses->getType()->getScalarType(), caches, site * sizeof(SiteCache) + offsetof(SiteCache, base));
    return builder.CreateSub(addresses, addresses->getType()->isVectorTy() ? spread(base) : base);
}

Emitter::Value* Emitter::isCached(u32 site, Value* offsets) {
    Value* limit = builder.CreateTrunc(regionLimit(site), offsets->getType()->getScalarType());
    return builder.CreateICmpULT(offsets, offsets->getType()->isVectorTy() ? spread(limit) : limit);
}

Emitter::Value* Emitter::regionLimit(u32 site) {
    return loadAt(builder.getInt64Ty(), caches, site * sizeof(SiteCache) + offsetof(SiteCache, limit));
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

// This is no rare event, and saving every register would take longer than a short routine does.
void Emitter::callRoutine(u32 site, u32 number) {
    llvm::Type* word = builder.getInt32Ty();
    builder.CreateIntrinsic(llvm::Intrinsic::x86_avx_vzeroupper, {});
    Value* succeeded =
        builder.CreateCall(llvm::FunctionType::get(builder.getInt8Ty(), {builder.getPtrTy(), word, word}, false),
                           loadAt(builder.getPtrTy(), context, offsetof(WaveContext, slowAccess)),
                           {context, builder.getInt32(site), builder.getInt32(number)});
    require(builder.CreateIsNotNull(succeeded), exitWith(RoundOutcome::Faulted));
}

} // namespace wavelift
