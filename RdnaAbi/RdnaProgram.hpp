// Everything an engine needs to know about a kernel: its code, and the state in which hardware starts its waves.
#pragma once

#include "RdnaDecoder/RdnaTarget.hpp"
#include "Runtime/Engine.hpp"

#include <span>
#include <vector>

namespace wavelift {

/// Flat addresses in the 4 GiB from these go to LDS and to the lane's scratch. The runtime maps the LDS there itself.
constexpr u64 sharedAperture = ldsWindow;
constexpr u64 privateAperture = u64{2} << 48;
constexpr u64 apertureBytes = u64{1} << 32;
/// gfx1250 has this in place of the private aperture. An address names a lane, and below that a byte of the scratch of
/// that lane in each of the workgroup's waves in turn (CDNA5 manual, 10.2.1).
constexpr u64 sharedScratchAperture = u64{1} << 61;
constexpr unsigned sharedScratchLaneShift = 52;

/// Every dispatch's constants start with the guest address of the code's first byte, as 64 bits.
constexpr u32 codeAddressOffset = 0;

/// Where the bits of an entry register come from.
enum class RdnaEntrySource : u8 {
    Immediate,            // the argument
    ConstantWord,         // the dword at byte `argument` of the dispatch's constants
    ConstantsAddressLow,  // of the guest address of that byte
    ConstantsAddressHigh, //
    ScratchAddressLow,    // of the guest address of this wave's scratch
    ScratchAddressHigh,   //
    GroupId,              // along axis `argument`
    ClusterId,            // likewise; outside a cluster, the workgroup's
    IdInCluster,          // likewise
    WorkItemId,           // along axis `argument`; the only source for VGPRs; 0 in lanes with no work-item
    WaveIndex,            // within the workgroup
    WaveCount,            //
    IsFirstWave,          // 1 or 0
};

/// A register starts as the OR of its terms, and as zero if it has none.
struct RdnaEntryTerm {
    bool isVector = false;
    u16 index = 0; // a VGPR, or a scalar register in the decoder's numbering
    RdnaEntrySource source = RdnaEntrySource::Immediate;
    u32 argument = 0;
    u8 shift = 0; // to the left
};

struct RdnaProgram {
    RdnaTarget target;
    u32 waveSize = 32;
    /// A pc is an offset in this. It is not owned, and does not change while an engine uses it.
    std::span<const u8> code;
    u64 entryPc = 0;
    /// Offsets of the functions whose address the code may take. Only a hint for indirect calls.
    std::vector<u64> functionPcs;
    /// As allocated. It bounds relative indexing only; a VGPR that an instruction names always exists.
    u32 vgprCount = 256;
    u32 mode = 0x3f0;
    /// EXEC starts with a bit for each lane that holds a work-item.
    std::vector<RdnaEntryTerm> entryTerms;
    /// Of a graphics stage. The workgroup's port then sets EXEC and more registers, so only initialiseWave knows them.
    bool hasStageInputs = false;

    /// Constants that hold the dispatch's workgroup size, so that code specialised on it need not load them.
    struct GroupSizeField {
        u32 offset = 0; // of a 16-bit field
        u32 axis = 0;
    };
    std::vector<GroupSizeField> groupSizeFields;
};

} // namespace wavelift
