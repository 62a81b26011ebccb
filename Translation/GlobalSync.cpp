// Global wave sync and ordered counts (RDNA3 manual 13.4), whose state lies in the dispatch's shared window.
#include "Translation/Atomics.hpp"
#include "Translation/Rules.hpp"

namespace wavelift {
namespace {

using enum RdnaOpcode;
using Context = TranslationContext;

/// The operand, as the lowest active lane has it.
IrU32 waveValue(Context& context) {
    const RdnaMemory& memory = context.inst().memory;
    const IrU32 lanes = context.fetch(memory.address.isPresent() ? memory.address : memory.data);
    return readLane(lanes, context.firstActiveLane());
}

/// One of 64 barriers or semaphores: a counter, and a generation that advances to release those who wait.
class Resource {
public:
    struct State {
        IrU32 counter;
        IrU32 generation;
    };

    explicit Resource(Context& context) : context(context), place(placeOf(context)) {}

    /// Gives the state before.
    State update(const std::function<State(State)>& change) const {
        const IrU32 olds = updateAtomically<IrU32>(context, place, [&](IrU32 old, IrU32) {
            const State next = change(unpack(old));
            return packHalves(next.counter, next.generation);
        });
        return unpack(readLane(olds, context.constant(0U)));
    }

    State read() const {
        const IrU32 zero = context.constant(0U);
        return unpack(readLane(place.atomic(IrAtomic::Or, zero), zero));
    }

private:
    static Place placeOf(Context& context) {
        constexpr u32 firstResource = 0xff00;
        const IrU32 base = context.registers.scalar(ScalarIndex::m0) >> 16;
        const IrU32 index = offsetBy(base, context.inst().memory.offset) & 63;
        return placeForWave(context, convert<u64>(index << 2) + (sharedWindow + firstResource));
    }

    static State unpack(IrU32 word) { return {field(word, 0, 16), word >> 16}; }

    Context& context;
    Place place;
};

using State = Resource::State;

void yieldWhile(Context& context, const std::function<IrBool()>& blocked) {
    context.builder.doWhile([&] {
        const IrBool again = blocked();
        context.builder.when(again, [&] { context.suspend(IrSuspendReason::Yield); });
        return again;
    });
}

void release(Context& context, IrU32 waves) {
    Resource(context).update([&](State state) { return State{state.counter + waves, state.generation}; });
}

void acquire(Context& context) {
    const Resource resource(context);
    const IrU32 generation = resource.read().generation;
    yieldWhile(context, [&] {
        const State before = resource.update([&](State state) {
            const IrBool waiting = state.generation == generation;
            return State{state.counter - convert<u32>(waiting & (state.counter != 0)), state.generation};
        });
        const IrBool waiting = before.generation == generation;
        return waiting & (before.counter == 0);
    });
}

void barrier(Context& context) {
    const Resource resource(context);
    const IrU32 nextCount = waveValue(context);
    const State before = resource.update([&](State state) {
        const IrBool isLast = state.counter == 0;
        return State{select(isLast, nextCount, state.counter - 1), state.generation + convert<u32>(isLast)};
    });
    yieldWhile(context, [&] { return resource.read().generation == before.generation; });
}

/// Waves are counted in the order in which they arrive.
IrU32 countInOrder(Context& context) {
    const u32 fields = context.inst().memory.offset;
    const u32 operation = bitField(fields, 12, 2);
    if (operation > 1) {
        context.reject();
        return context.constant(0U);
    }
    const IrU32 base = context.registers.scalar(ScalarIndex::m0) >> 16;
    const IrU32 address = (base + (fields & 0xfc)) & (sharedWindowBytes - 4);
    const IrU32 operand = waveValue(context);
    const IrU32 value = select(context.isMaskEmpty(ScalarIndex::execLo), 0, operand);
    const Place place = placeForWave(context, convert<u64>(address) + sharedWindow);
    return readLane(place.atomic(operation == 0 ? IrAtomic::Add : IrAtomic::Swap, value), context.constant(0U));
}

} // namespace

void addGlobalSyncRules(Rules& rules) {
    rules.add({DS_GWS_INIT}, [](Context& context) {
        const IrU32 count = waveValue(context);
        Resource(context).update([&](State state) { return State{count, state.generation}; });
    });
    rules.add({DS_GWS_SEMA_V}, [](Context& context) { release(context, context.constant(1U)); });
    rules.add({DS_GWS_SEMA_BR}, [](Context& context) { release(context, waveValue(context)); });
    rules.add({DS_GWS_SEMA_RELEASE_ALL}, [](Context& context) {
        Resource(context).update([](State state) { return State{state.counter, state.generation + 1}; });
    });
    rules.add({DS_GWS_SEMA_P}, acquire);
    rules.add({DS_GWS_BARRIER}, barrier);
    rules.add({DS_ORDERED_COUNT}, countInOrder);
}

} // namespace wavelift
