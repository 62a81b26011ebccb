// A generated program, in a form from which instructions can be removed, and what it expects of its starting state.
#pragma once

#include "Fuzz/Rdna/Resources.hpp"
#include "Fuzz/Values.hpp"
#include "InstructionCases/InstructionCase.hpp"
#include "RdnaDecoder/RdnaTable.hpp"

namespace wavelift::fuzz {

/// Random instructions write only data registers, so that addresses stay valid and loops end. The SGPRs below
/// `groupId` are the parameters; a launch finds them in its arguments.
namespace Sgpr {
constexpr u32 middle = 0; // a pointer with `roomBelow` and `roomAbove` bytes around it
constexpr u32 end = 2;    // a pointer to the end of memory, or near it on either side
constexpr u32 start = 4;  // likewise, to its start
constexpr u32 small = 6;  // 0 to `maxSmall`
constexpr u32 limit = 7;  // 0 to `maxLimit`
constexpr u32 data = 8;   // the first of 16
constexpr u32 descriptor = 24;
constexpr u32 trips = 28;     // a few, but now and then enough to yield
constexpr u32 groupId = 32;   // x and y, in a launch
constexpr u32 arguments = 34; // their address, likewise
constexpr u32 temporary = 36; // the first
} // namespace Sgpr

namespace Vgpr {
constexpr u32 ids = 0;  // of the work-item in a launch; otherwise v0 is the lane's number
constexpr u32 data = 4; // the first of `dataCount`
constexpr u32 dataCount = 32;
constexpr u32 spill = 40;
constexpr u32 temporary = 41; // the first
} // namespace Vgpr

/// The statements with which a launch fills the SGPRs.
constexpr size_t launchPrologueLength = 5;

constexpr i32 roomBelow = 1024;
constexpr i32 roomAbove = 2048;
constexpr i32 maxSmall = 7;
constexpr i32 maxLimit = 100;

/// Within these, an access through a descriptor from `randomDescriptor` stays in memory.
constexpr i32 maxBufferIndex = 31;
constexpr i32 maxBufferOffset = 56;

/// An instruction, or a label if it has no bytes.
struct Statement {
    enum class Use : u8 {
        None,
        Defines,
        Branches,
        AddsDistance, // its literal is the distance from itself to the label
    };

    std::vector<u8> bytes;
    Use use = Use::None;
    u32 label = 0;
    /// What the bytes were encoded from, if they have no DPP, SDWA or second half.
    const RdnaRow* row = nullptr;
    RdnaFieldValues values;
};

Flavour flavourOf(RdnaType type, unsigned dword);

struct StateHints {
    std::array<std::optional<Flavour>, Sgpr::descriptor> scalars;
    std::array<std::optional<Flavour>, Vgpr::data + Vgpr::dataCount> vectors;
    Flavour usual = Flavour::Integer;
    bool hasAtomics = false;
    bool hasResources = false;
    std::optional<ImageUse> image;
    /// A NaN makes the JIT compile a second variant, so some programs get few.
    bool wantsNans = true;
};

struct Program {
    CaseTarget target;
    u32 mode = 0;
    CaseSetup setup;
    std::vector<Statement> statements;
    StateHints hints;

    /// The code, followed by s_endpgm.
    std::vector<u8> link() const;
    /// Without that s_endpgm.
    std::vector<RdnaInstruction> instructions() const;
    u64 pcOf(size_t statement) const;
};

} // namespace wavelift::fuzz
