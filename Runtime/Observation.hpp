// What any guest's interpreter tells an observer.
#pragma once

#include "Support/Bits.hpp"

namespace wavelift {

/// `Shared` is the memory behind `sharedWindow`, which all workgroups see.
enum class MemorySpace : u8 { Global, Lds, Scratch, Shared };
enum class AccessKind : u8 { Load, Store, Atomic };

/// What some lanes do to one space. A scalar access, or a block that a built-in routine copies, is lane 0's.
struct MemoryAccess {
    MemorySpace space;
    AccessKind kind;
    u32 bytes; // in each lane
    u64 lanes; // never 0; those that a range check drops are left out
    /// By lane: a guest address, or an offset in the LDS, the shared memory or the lane's scratch.
    const u64* addresses;
};

enum class WaveEvent : u8 {
    Start,  // before its first instruction; a workgroup's wave 0 starts first
    Pause,  // its turn is over: it waits, or lets others run
    Resume, //
    End,
};

} // namespace wavelift
