// Carries out a read-modify-write for a wave, in whichever space the instruction addresses.
#pragma once

#include "Interpreter/Step.hpp"

#include <atomic>

namespace wavelift::interpreter {

/// The new value of a location. `data2` is DS's DATA1, or the comparand elsewhere.
using AtomicUpdate = u64 (*)(const Wave& wave, const RdnaInstruction& inst, u64 old, u64 data, u64 data2);

/// A row's parameter: how a DS instruction finds its locations and data.
enum AtomicForm : u32 {
    OneAddress,
    TwoAddresses,
    TwoAddressesStride64,
    DataFromMemory, // ds_*_src2
    WithinFirst64KiB,
};

void runAtomic(Wave& wave, const Step& step, u32 bytes, AtomicUpdate update);

/// Replaces the value at `host` by `change(value)`, and gives the old one.
template <class T, class Change>
T updateUnshared(u8* host, Change change) {
    T old;
    std::memcpy(&old, host, sizeof old);
    const T changed = change(old);
    std::memcpy(host, &changed, sizeof changed);
    return old;
}

/// The same for a value that other threads may be changing.
template <class T, class Change>
T updateShared(u8* host, Change change) {
    // An embedder may map host memory at a guest address that is aligned differently.
    if (reinterpret_cast<std::uintptr_t>(host) % sizeof(T) != 0) return updateUnshared<T>(host, change);
    const std::atomic_ref location(*reinterpret_cast<T*>(host));
    T old = location.load(std::memory_order_relaxed);
    while (!location.compare_exchange_weak(old, static_cast<T>(change(old)))) {
    }
    return old;
}

} // namespace wavelift::interpreter
