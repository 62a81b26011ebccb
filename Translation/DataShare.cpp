// Loads, stores and atomics in LDS and GDS.
#include "Translation/Atomics.hpp"
#include "Translation/Rules.hpp"

#include <algorithm>

namespace wavelift {
namespace {

using enum RdnaOpcode;
using Context = TranslationContext;

IrU32 readM0(Context& context) { return context.registers.scalar(ScalarIndex::m0); }

IrBool firstActiveOnly(Context& context) {
    const IrBool isFirst = context.builder.laneId() == context.firstActiveLane();
    return isFirst & context.exec();
}

/// The lanes that take part. RDNA3's GDS is one lane wide.
IrBool participants(Context& context) {
    if (context.inst().memory.gds && context.isAtLeast(RdnaGeneration::Rdna3))
        context.narrowWriteMask(firstActiveOnly(context));
    return context.writeMask();
}

/// GDS is the part of the dispatch's shared window that M0 marks out.
Place placeAt(Context& context, IrBool active, IrU32 address, unsigned bytes) {
    if (!context.inst().memory.gds) return {address, active};
    const IrU32 m0 = readM0(context);
    const IrU32 base = m0 >> 16;
    const IrU32 room = sharedWindowBytes - base;
    const IrU32 size = min(field(m0, 0, 16), room);
    const IrBool anyFits = size >= bytes;
    const IrBool inRange = anyFits & (address <= size - bytes);
    return {convert<u64>(base + address) + sharedWindow, active & inRange, true};
}

/// Atomics ignore the low bits of their address.
Place placeOfAtomic(Context& context, IrBool active, IrU32 address, unsigned bytes) {
    if (!context.inst().memory.gds) return {address, active};
    Place place = placeAt(context, active, address & ~(bytes - 1), bytes);
    place.address = std::get<IrU64>(place.address) & ~u64{bytes - 1};
    return place;
}

IrU32 addressWith(Context& context, i64 offset) {
    const RdnaOperand& address = context.inst().memory.address;
    // The addtid forms have no address register.
    return offsetBy(address.isPresent() ? context.fetch(address) : ldsAddressByLane(context), offset);
}

Rule load(const Transfer& transfer) {
    return [transfer](Context& context) {
        const IrU32 address = addressWith(context, context.inst().memory.offset);
        const Place place = placeAt(context, participants(context), address, transfer.bytes);
        writeLoaded(context, place.load(transfer.bytes), transfer);
    };
}

Rule store(const Transfer& transfer) {
    return [transfer](Context& context) {
        const RdnaMemory& memory = context.inst().memory;
        const IrU32 address = addressWith(context, memory.offset);
        const Place place = placeAt(context, participants(context), address, transfer.bytes);
        place.store(transfer.bytes, fetchDwords(context, memory.data, transfer.bytes));
    };
}

enum class Pair : u8 { Load, Store, Exchange };

/// All lanes make the first access before any makes the second.
template <class T>
Rule twoAccesses(Pair kind, unsigned stride) {
    return [=](Context& context) {
        constexpr unsigned bytes = widthOf<T> / 8;
        const RdnaMemory& memory = context.inst().memory;
        const IrBool active = participants(context);
        Dwords results;
        for (const auto& [offset, data] : {std::pair{memory.offset, memory.data}, {memory.offset2, memory.data2}}) {
            const IrU32 address = addressWith(context, offset * stride * bytes);
            if (kind == Pair::Exchange) {
                const Place place = placeOfAtomic(context, active, address, bytes);
                const T old = place.atomic(IrAtomic::Swap, fetchValue<T>(context, data));
                std::ranges::copy(dwordsOf(old), std::back_inserter(results));
                continue;
            }
            const Place place = placeAt(context, active, address, bytes);
            if (kind == Pair::Load) {
                std::ranges::copy(place.load(bytes), std::back_inserter(results));
                continue;
            }
            place.store(bytes, fetchDwords(context, data, bytes));
            // On gfx10, equal offsets ask for one store (RDNA2 manual 10.4).
            if (!context.isAtLeast(RdnaGeneration::Rdna3) && memory.offset == memory.offset2) break;
        }
        putDwords(context, results);
    };
}

template <class T>
void addTwoAccesses(Rules& rules, std::string_view type) {
    for (const auto& [form, stride] : {std::pair{"2addr", 1U}, {"2addr_stride64", 64U}}) {
        rules.named({"ds_load", form, type}, twoAccesses<T>(Pair::Load, stride));
        rules.named({"ds_store", form, type}, twoAccesses<T>(Pair::Store, stride));
        rules.named({"ds_storexchg", form, "rtn", type}, twoAccesses<T>(Pair::Exchange, stride));
    }
}

template <class T>
void applyAtomic(Context& context, const Atomic<T>& atomic) {
    const RdnaInstruction& inst = context.inst();
    IrU32 address = addressWith(context, inst.memory.offset);
    if (inst.opcode == DS_CONDXCHG32_RTN_B64) address = address & 0xfff8;
    const Place place = placeOfAtomic(context, participants(context), address, widthOf<T> / 8);
    T data = fetchValue<T>(context, inst.memory.data);
    T second = atomic.hasSecond ? fetchValue<T>(context, inst.memory.data2) : data;
    if (atomic.stem == "cmpst") std::swap(data, second); // its comparand comes first
    const T old = atomic.apply(context, place, data, second);
    if (inst.dst[0].isPresent()) context.writeResult(old);
}

/// RDNA1's src2 forms take their operand from memory too, at a signed distance in dwords.
template <class T>
void applyAtomicFromMemory(Context& context, const Atomic<T>& atomic) {
    constexpr unsigned bytes = widthOf<T> / 8;
    const RdnaMemory& memory = context.inst().memory;
    const IrU32 operand = context.fetch(memory.address);
    const bool distanceInRegister = bitField(memory.offset, 15, 1) != 0;
    const IrU32 address = distanceInRegister ? field(operand, 0, 17) : operand;
    const IrU32 distance = distanceInRegister ? field(operand, 17, 15, true)
                                              : context.constant(static_cast<u32>(signExtend(memory.offset, 15)));
    const IrBool active = participants(context);
    const Dwords loaded = placeAt(context, active, (address + (distance << 2)) & ~(bytes - 1), bytes).load(bytes);
    T data;
    if constexpr (bytes == 4)
        data = loaded[0];
    else
        data = pack(loaded[0], loaded[1]);
    atomic.apply(context, placeOfAtomic(context, active, address, bytes), data, data);
}

template <class T>
void addAtomics(Rules& rules) {
    for (const Atomic<T>& atomic : atomics<T>()) {
        const Rule rule = [atomic](Context& context) { applyAtomic(context, atomic); };
        rules.named({"ds", atomic.stem, atomic.type}, rule);
        rules.named({"ds", atomic.stem, "rtn", atomic.type}, rule);
        rules.named({"ds", atomic.stem, "src2", atomic.type},
                    [atomic](Context& context) { applyAtomicFromMemory(context, atomic); });
    }
}

/// One atomic for the wave, by the number of active lanes.
template <IrAtomic operation>
IrU32 countLanes(Context& context) {
    const RdnaMemory& memory = context.inst().memory;
    IrU32 address = context.constant(static_cast<u32>(memory.offset));
    if (!memory.gds && !context.isAtLeast(RdnaGeneration::Rdna4)) address = address + field(readM0(context), 0, 16);
    const IrU32 count = low(popCount(context.laneBits(context.exec())));
    const IrBool firstLane = context.lanesWhere([](u32 lane) { return lane == 0; });
    const IrU32 old = placeOfAtomic(context, firstLane, address, 4).atomic(operation, count);
    return readLane(old, context.constant(0U));
}

/// The stream-output registers lie near the top of GDS. The second eight have 64 bits.
template <IrAtomic operation>
void updateStreamOutput(Context& context) {
    constexpr u32 firstRegister = 0xfe00;
    const RdnaInstruction& inst = context.inst();
    const u32 index = bitField(inst.memory.offset, 2, 4);
    context.narrowWriteMask(firstActiveOnly(context));
    const Place place{context.constant(sharedWindow + firstRegister + 8 * index), context.writeMask()};
    const IrU32 data = context.fetch(inst.memory.data);
    context.writeResult(index >= 8 ? place.atomic(operation, convert<u64>(data))
                                   : convert<u64>(place.atomic(operation, data)));
}

} // namespace

void addDataShareRules(Rules& rules) {
    for (const Transfer& transfer : transfers) {
        for (const auto& [verb, rule] : {std::pair{"ds_load", load(transfer)}, {"ds_store", store(transfer)}}) {
            rules.named({verb, transfer.name}, rule);
            rules.named({verb, "addtid", transfer.name}, rule);
            rules.named({verb, transfer.name, "d16"}, rule);
            rules.named({verb, transfer.name, "d16_hi"}, rule);
        }
    }
    addTwoAccesses<IrU32>(rules, "b32");
    addTwoAccesses<IrU64>(rules, "b64");
    addAtomics<IrU32>(rules);
    addAtomics<IrU64>(rules);
    rules.add({DS_APPEND}, countLanes<IrAtomic::Add>);
    rules.add({DS_CONSUME}, countLanes<IrAtomic::Sub>);
    rules.add({DS_ADD_GS_REG_RTN}, updateStreamOutput<IrAtomic::Add>);
    rules.add({DS_SUB_GS_REG_RTN}, updateStreamOutput<IrAtomic::Sub>);
}

} // namespace wavelift
