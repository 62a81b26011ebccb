// A generated WAVE program, in a form from which instructions can be removed, and what it expects of its launch.
#pragma once

#include "Fuzz/Values.hpp"
#include "Runtime/Workgroup.hpp"
#include "WaveDecoder/Program.hpp"

namespace wavelift::wave::fuzzing {

using fuzz::Flavour;
using fuzz::Random;
using fuzz::Temper;

/// Random instructions write only data registers, so that addresses stay valid and loops end. All are arguments.
namespace Reg {
constexpr u8 middle = 0; // a pointer with at least half of the window after it
constexpr u8 slack = 1;  // how far to stay from an edge of memory: mostly 0, and now and then negative
constexpr u8 small = 2;  // 0 to `maxSmall`
constexpr u8 limit = 3;  // 0 to `maxLimit`
constexpr u8 trips = 4;  // a few, but now and then enough to yield
constexpr u8 data = 5;   // the first
constexpr u8 dataEnd = 16;
} // namespace Reg

constexpr u32 maxSlack = 16;
constexpr u32 maxSmall = 5;
constexpr u32 maxLimit = 100;
constexpr u32 maxTrips = yieldInterval + 3;
constexpr u32 maxItems = 256; // of a launch

/// Random accesses reach a window of consecutive 32-bit addresses, each of whose slices holds one kind of value.
constexpr u32 sliceBytes = 4 * maxItems;
constexpr u32 sliceCount = 8;
constexpr u32 windowBytes = sliceCount * sliceBytes;
/// Results are stored apart, in slots of a dword for each work-item.
constexpr u32 resultsAddress = 0x4000'0000;
constexpr u32 resultSlots = 16;

struct Statement {
    Instruction instruction; // a call's immediate is a function's number
    u32 function = 0;        // 0 is the kernel
};

struct StateHints {
    u32 window = 0;
    std::array<Flavour, sliceCount> slices{}; // DoubleHigh stands for whole doubles
    bool hasAtomics = false;
    /// A NaN makes the JIT compile a second variant, so some programs get none to start with.
    bool wantsNans = true;
};

/// How a program is launched, compiled and compared.
struct Setup {
    struct Range {
        u64 base;
        u32 size; // a multiple of 4
    };

    Encoding encoding = Encoding::Wide;
    u32 laneCount = usualLaneCount;
    Dim3 grid{1, 1, 1};
    std::vector<Range> regions; // the window's first, and the results last
    /// Then the JIT need not keep registers to the end.
    bool observesOnlyMemory = false;
    u32 cutInterval = 0; // for JitOptions, unless it is 0
    u32 handOver = 0;    // rounds on the interpreter before a workgroup moves to the JIT

    u32 memoryBytes() const;
};

struct RandomProgram {
    KernelRecord declared;
    Setup setup;
    /// Those of each function are in order, without its last `halt` or `return`.
    std::vector<Statement> statements;
    bool runsOffItsEnd = false;
    StateHints hints;

    u32 registerCount() const { return declared.registerCount != 0 ? declared.registerCount : usualRegisterCount; }
    /// With the functions that are called. Fails if the result is not valid. `places` gets the index in its
    /// instructions of each statement that is there.
    Program link(std::vector<std::optional<u32>>* places = nullptr) const;
};

} // namespace wavelift::wave::fuzzing
