// The built-in routines for images and formatted buffers. Each serves a whole wave, in the host's default
// floating-point mode. Inactive lanes of `results` mean nothing. A fault has its kind, lane, address and size, and
// there is none if no lane is active.
#pragma once

#include "RdnaAbi/AccessListener.hpp"
#include "RdnaDecoder/RdnaTarget.hpp"
#include "Runtime/Engine.hpp"

#include <optional>

namespace wavelift {

struct RdnaInstruction;

namespace images {

using Row = std::array<u32, 64>;

/// What an image instruction itself says. It fits two dwords, so that generated code can pass it as constants.
struct ImageForm {
    enum Kind : u8 { Load, LoadSamples, Store, Atomic, ResourceInfo, Sample, Gather, GatherRow, Lod };
    enum Flag : u16 {
        Unnormalised = 1 << 0,
        A16 = 1 << 1,
        D16 = 1 << 2,
        LodWarning = 1 << 3,
        Packed = 1 << 4, // without format conversion
        SignExtended = 1 << 5,
        Offset = 1 << 6,
        Bias = 1 << 7,
        Compare = 1 << 8,
        Gradients = 1 << 9,
        HalfGradients = 1 << 10,
        QuadGradients = 1 << 11,
        Level = 1 << 12,
        LevelZero = 1 << 13,
        Clamp = 1 << 14,
        FourValues = 1 << 15, // `dmask` picks the channel
    };

    Kind kind = Load;
    RdnaGeneration generation{};
    u8 laneCount = 32;
    u8 dim = 0;
    u8 dmask = 0;
    u8 atomicBytes = 0; // 4 or 8
    u16 flags = 0;

    /// Of any image instruction but the ray tests. Absent if it is invalid: an atomic with an illegal dmask.
    static std::optional<ImageForm> of(const RdnaInstruction& inst);

    bool has(Flag flag) const { return (flags & flag) != 0; }
    bool usesSampler() const { return kind >= Sample; }
    /// A bit for each of the four components that is loaded or stored.
    u32 components() const { return has(FourValues) ? dmask & -dmask : kind == LoadSamples ? 1 : dmask; }
    /// How many VGPRs a store reads, or any other kind but Atomic writes. The status VGPR of tfe is not one of them:
    /// every texel is resident, so it is never written.
    u32 dataRows() const;
};

struct ImageAccess {
    ImageForm form;
    std::array<u32, 8> descriptor{}; // with r128, the last four are zero
    std::array<u32, 4> sampler{};
    u64 lanes = 0;
    /// A row for each of the instruction's address VGPRs, in order. Derivatives read inactive lanes too.
    const Row* address = nullptr;
    const Row* data = nullptr; // of a store
    /// `dataRows()` whole VGPRs, which overlap neither of the above. For an atomic, three rows: each lane's guest
    /// address, low half first, and 1 or 0 for whether it is in range. The engine then makes a global atomic, and
    /// lanes out of range make none and return zero.
    Row* results = nullptr;
    const AccessListener* listener = nullptr; // hears of each texel
};

std::optional<Fault> accessImage(const Dispatch& dispatch, const WorkgroupMemory& memory, const ImageAccess& access);

/// What a buffer_*_format_* or tbuffer_* instruction itself says. It fits two dwords.
struct BufferForm {
    RdnaGeneration generation{};
    u8 laneCount = 32;
    u8 components = 1;
    bool isStore = false;
    bool d16 = false;
    bool highHalf = false; // d16_hi
    bool isTyped = false;
    u8 typedFormat = 0;

    static BufferForm of(const RdnaInstruction& inst);

    /// The number of the format in use, given the descriptor's last dword.
    u32 format(u32 descriptorFlags) const;
    u32 dataRows() const { return d16 ? (components + 1U) / 2 : components; }
};

/// The size of an element, which is checked against the buffer's range as a whole and is contiguous in memory even in
/// a swizzled buffer. 0 if the number is not that of a buffer format.
u32 bufferFormatBytes(RdnaGeneration generation, u32 format);

struct BufferAccess {
    BufferForm form;
    u32 descriptorFlags = 0; // its last dword
    u64 lanes = 0;
    /// Three rows: each lane's guest address, low half first, and whether it is in range (not zero) of a bound buffer.
    const Row* address = nullptr;
    const Row* data = nullptr; // `dataRows()` whole VGPRs of a store
    /// `dataRows()` of a load. A last, lone 16-bit value is in the low half, even for d16_hi, and the engine must keep
    /// the other half of its VGPR.
    Row* results = nullptr;
};

std::optional<Fault> accessFormattedBuffer(const WorkgroupMemory& memory, const BufferAccess& access);

} // namespace images
} // namespace wavelift
