// Neighbouring stores to an array of structures each write a few dwords of the same cache lines. When every lane is
// active and one test covers them all, they are made together, one host vector of memory at a time.
#include "Backend/Emitter.hpp"
#include "Backend/JitSymbols.hpp"

#include <llvm/ADT/DenseSet.h>

namespace wavelift {

using enum IrOpcode;

// Nothing if two dwords overlap, since their order would matter.
std::optional<Emitter::StoreRun> Emitter::layOutRun(const std::vector<IrValue>& stores) const {
    StoreRun run{stores};
    const i64 start = sharedChecks.at(&function[stores[0]])->first;
    size_t separateWindows = 0;
    int source = 0;
    for (const IrValue store : stores) {
        const IrInst& inst = function[store];
        const LanePattern pattern = patternOf(inst);
        const i64 first = peelConstant(inst.args[0]).second - start;
        const Windows windows(pattern, inst.access().bytes, lanes);
        if (windows.elementBytes != 4 || first % 4 != 0) return std::nullopt;
        separateWindows += windows.starts.size();
        for (unsigned dword = 0; dword < windows.elementsPerLane; ++dword, ++source)
            for (unsigned lane = 0; lane < lanes; ++lane)
                if (!pattern.has(lane) ||
                    !run.dwords.emplace((first + pattern.offsets[lane]) / 4 + dword, source * lanes + lane).second)
                    return std::nullopt;
    }
    for (const auto& [dword, from] : run.dwords)
        if (run.windows.empty() || dword >= run.windows.back() + lanes) run.windows.push_back(dword);
    const bool pays =
        3 * run.windows.size() <= 2 * separateWindows && 4 * run.dwords.size() >= run.windows.size() * lanes;
    return pays ? std::optional(std::move(run)) : std::nullopt;
}

void Emitter::findStoreRuns(IrBlockId block) {
    constexpr size_t maxStores = 32;
    storeRuns.clear();
    std::vector<IrValue> stores;
    const auto close = [&] {
        if (auto run = stores.size() > 1 ? layOutRun(stores) : std::nullopt) {
            for (const IrValue store : stores) storeRuns[store] = {};
            storeRuns[stores.back()] = std::move(*run);
        }
        stores.clear();
    };
    for (const IrValue value : function.blocks[block].insts) {
        const IrInst& inst = function[value];
        if (isPure(inst.op)) continue;
        const auto check = sharedChecks.find(&inst);
        const bool fits =
            inst.op == StoreShaped && check != sharedChecks.end() && function.constantBits(inst.args[3]) == 1;
        if (!stores.empty() &&
            (!fits || stores.size() == maxStores || check->second != sharedChecks.at(&function[stores[0]])))
            close();
        if (fits) stores.push_back(value);
    }
}

void Emitter::emitStoreRun(const StoreRun& run) {
    constexpr u32 odds = 8;
    if (run.stores.empty()) return;
    const IrInst& first = function[run.stores[0]];
    SharedCheck& check = *sharedChecks.at(&first);
    const IrValue root = peelConstant(first.args[0]).first;
    if (!check.host) first.access().isLocal() ? emitLocalCheck(check, root) : emitCheck(check, root, sites.size());
    Value* everyLane = builder.getTrue();
    for (llvm::SmallDenseSet<IrValue> masks; const IrValue store : run.stores)
        if (const IrValue mask = function[store].args[1]; masks.insert(mask).second)
            everyLane = builder.CreateAnd(spread(everyLane), spread(get(mask)));

    const auto together = [&] {
        Values sources;
        for (const IrValue store : run.stores)
            for (const IrValue dword : llvm::drop_begin(function[store].args, 6)) sources.push_back(spread(get(dword)));
        const bool prefetches = function.constantBits(first.args[5]) != 0;
        for (const u64 start : run.windows) {
            llvm::SmallVector<int, maxHostLanes> indices(lanes, -1);
            llvm::SmallVector<llvm::Constant*, maxHostLanes> written;
            for (unsigned place = 0; place < lanes; ++place) {
                if (const auto found = run.dwords.find(start + place); found != run.dwords.end())
                    indices[place] = found->second;
                written.push_back(builder.getInt1(indices[place] >= 0));
            }
            Value* pointer = offsetBy(check.host, 4 * start);
            if (prefetches) prefetchLine(builder.CreatePtrAdd(pointer, get(first.args[5])));
            storeWhere(llvm::ConstantVector::get(written), permute(sources, indices), pointer);
        }
        return Values{};
    };
    const auto apart = [&] {
        for (const IrValue store : run.stores) {
            setGuestPc(builder, function[store].pc);
            emitAccess(store);
        }
        return Values{};
    };
    choose(builder.CreateAnd(check.isCached, builder.CreateNot(anyLane(builder.CreateNot(everyLane)))), odds, together,
           apart);
}

} // namespace wavelift
