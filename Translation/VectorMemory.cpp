// Loads, stores and atomics of the global, scratch, flat and buffer families, which differ only in their addresses.
#include "Translation/Addressing.hpp"
#include "Translation/Atomics.hpp"
#include "Translation/Rules.hpp"

namespace wavelift {
namespace {

using enum RdnaOpcode;
using Context = TranslationContext;

constexpr std::string_view families[] = {"global", "scratch", "flat", "buffer"};

std::unique_ptr<Addressing> addressing(Context& context, unsigned bytes) {
    if (context.inst().encoding != RdnaEncoding::Buffer) return flatAddressing(context, bytes);
    return context.features().hasWideBuffers ? wideBufferAddressing(context) : bufferAddressing(context);
}

Rule load(const Transfer& transfer) {
    return [transfer](Context& context) {
        if (context.inst().memory.lds && transfer.bytes > 4) return context.reject();
        const auto memory = addressing(context, transfer.bytes);
        writeLoaded(context, memory->load(context.writeMask(), 0, transfer.bytes), transfer);
    };
}

Rule store(const Transfer& transfer) {
    return [transfer](Context& context) {
        const auto memory = addressing(context, transfer.bytes);
        const Dwords data = fetchDwords(context, context.inst().memory.data, transfer.bytes);
        memory->store(context.exec(), 0, transfer.bytes, data);
    };
}

template <class T>
void addAtomics(Rules& rules) {
    for (const Atomic<T>& atomic : atomics<T>()) {
        const Rule rule = [atomic](Context& context) {
            const RdnaInstruction& inst = context.inst();
            const auto memory = addressing(context, widthOf<T> / 8);
            const T data = fetchValue<T>(context, inst.memory.data);
            const T second = atomic.hasSecond ? fetchValue<T>(context, inst.memory.data, 1) : data;
            const Dwords old = memory->atomic(context.writeMask(), widthOf<T> / 8, [&](const Place& place) {
                return dwordsOf(atomic.apply(context, place, data, second));
            });
            if (inst.memory.returns) putDwords(context, old);
        };
        for (const std::string_view family : families) rules.named({family, "atomic", atomic.stem, atomic.type}, rule);
    }
}

/// A block is 32 registers, of which M0 picks some. `visit` gets each one's number and the lanes that move it.
void forEachInBlock(Context& context, const RdnaOperand& block, const std::function<void(unsigned, IrBool)>& visit) {
    const IrU32 chosen = context.registers.scalar(ScalarIndex::m0);
    const IrBool exec = context.exec();
    for (unsigned dword = 0; dword < block.dwords; ++dword)
        if (bitField(context.known(chosen).value_or(~0U), dword, 1) != 0) visit(dword, exec & testBit(chosen, dword));
}

void loadBlock(Context& context) {
    const auto memory = addressing(context, 4);
    const RdnaOperand& block = context.inst().dst[0];
    forEachInBlock(context, block, [&](unsigned dword, IrBool active) {
        const IrU32 loaded = memory->load(active, 4 * dword, 4)[0];
        context.registers.setVector(block.index + dword, select(active, loaded, context.fetch(block, dword)));
    });
}

void storeBlock(Context& context) {
    const auto memory = addressing(context, 4);
    const RdnaOperand& block = context.inst().memory.data;
    forEachInBlock(context, block, [&](unsigned dword, IrBool active) {
        memory->store(active, 4 * dword, 4, std::array{context.fetch(block, dword)});
    });
}

} // namespace

void addVectorMemoryRules(Rules& rules) {
    for (const std::string_view family : families) {
        for (const Transfer& transfer : transfers) {
            for (const std::string_view verb : {"load", "load_d16", "load_d16_hi", "load_addtid", "load_monitor"})
                rules.named({family, verb, transfer.name}, load(transfer));
            for (const std::string_view verb : {"store", "store_d16_hi", "store_addtid"})
                rules.named({family, verb, transfer.name}, store(transfer));
        }
    }
    // Merging the requests of a cluster's workgroups changes no result.
    for (const Transfer& transfer : transfers) rules.named({"cluster_load", transfer.name}, load(transfer));
    addAtomics<IrU32>(rules);
    addAtomics<IrU64>(rules);
    rules.add({GLOBAL_LOAD_BLOCK, SCRATCH_LOAD_BLOCK}, loadBlock);
    rules.add({GLOBAL_STORE_BLOCK, SCRATCH_STORE_BLOCK}, storeBlock);
    rules.ignore({GLOBAL_PREFETCH_B8, FLAT_PREFETCH_B8});
}

} // namespace wavelift
