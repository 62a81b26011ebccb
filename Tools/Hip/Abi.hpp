// The numbers and layouts of HIP's binary interface, so that building needs none of its headers.
#pragma once

#include <cstddef>
#include <cstdint>

namespace wavelift::hip {

/// hipError_t.
enum class Status : int {
    Success = 0,
#define HIP_ERROR(name, number, text) name = (number),
#include "Errors.def"
};

struct Dim3 {
    uint32_t x, y, z;
};

/// hipMemcpyKind.
enum class Direction : int {
    HostToHost,
    HostToDevice,
    DeviceToHost,
    DeviceToDevice,
    Default,
    WithoutComputeUnits = 1024
};

struct PitchedPointer {
    void* pointer;
    size_t pitch, width, height;
};

/// hipExtent, whose width is in bytes.
struct Extent {
    size_t width, height, depth;
};

/// What differs between libamdhip64.so.5 and .so.6, besides the names of calls.
struct Release {
    int version;
    int hostMemory, deviceMemory, managedMemory, arrayMemory; // hipMemoryType
    bool describesPageableMemory;                             // as type 0, rather than refusing it
};
extern const Release release;

constexpr uint32_t maxBlockSize = 1024;
constexpr uint32_t maxSharedBytes = 64 << 10;
constexpr uint32_t maxThreadsPerProcessor = 2048;
constexpr uint32_t maxBlocksPerProcessor = 32;
constexpr uint32_t registersPerProcessor = 128 << 10;
constexpr size_t pitchAlignment = 256;

} // namespace wavelift::hip
