// What stopped a guest. After a fault, this record is all that engines must agree on.
#pragma once

#include "Support/Bits.hpp"

#include <array>

namespace wavelift {

using Dim3 = std::array<u32, 3>;

enum class FaultKind : u32 {
    Load,           // read outside mapped memory
    Store,          // write or atomic outside mapped, writable memory
    Misaligned,     // atomic in global memory that is not naturally aligned
    Trap,           // the guest trapped or halted; `address` holds the trap's number
    BadInstruction, // the bytes at `pc` are invalid or unsupported
    BadJump,        // control went to `address`, which is outside the code or misaligned
    Deadlock,       // every live wave waits on a barrier that cannot complete
    Cancelled,      // by the embedder
    TimedOut,
    BadDescriptor, // `address` numbers what is wrong with it, and `size` is the value of that field
};

struct Fault {
    FaultKind kind = FaultKind::Load;
    u64 pc = 0; // offset in the program's code
    Dim3 workgroup{};
    u32 wave = 0;
    u32 lane = 0;    // the lowest lane at fault; 0 for a scalar access; otherwise the lowest active lane, or 0
    u64 address = 0; // where that lane's access starts
    u32 size = 0;    // of that access, in bytes

    bool operator==(const Fault&) const = default;
};

} // namespace wavelift
