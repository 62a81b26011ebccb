// What a wave may ask of a barrier, beyond arriving at its workgroup's and waiting for it.
#pragma once

#include "Support/Bits.hpp"

namespace wavelift {

constexpr u32 maxNamedBarriers = 16;

/// The code of a WaveStatus::Request. A request that names no barrier, or one that it does not suit, does nothing.
enum class BarrierOp : u16 {
    Signal, // to a named barrier or the cluster's. The result is 1 for the first signal since it completed
    Wait,   // for the cluster's barrier; a number from 0 up means the named barrier that the wave has joined
    Init,   // forgets a named barrier's signals
    Join,   // a named barrier, or with 0 none
    Leave,  // takes a member from the joined barrier. The result is 1 if that was its last
    State,  // of any barrier. The result is a BarrierStatus
};

/// The payload of a WaveStatus::Request.
namespace BarrierRequest {
/// Bits 7:0 are the barrier's number, signed. Named barriers count from 1.
constexpr i8 workgroup = -1;
constexpr i8 cluster = -3;
/// This bit is the result of a Signal that does nothing.
constexpr unsigned fallbackBit = 8;
/// Unless they are zero, these bits of a Signal or an Init set how many signals complete a named barrier.
constexpr unsigned membersShift = 16, membersBits = 7;
} // namespace BarrierRequest

/// Only the last field is set for a barrier that does not exist.
namespace BarrierStatus {
constexpr u32 exists = 1;
constexpr unsigned membersShift = 4, signalsShift = 16;
constexpr unsigned namedCountShift = 24; // the workgroup's number of named barriers, in fours

constexpr u32 of(u32 members, u32 signals) { return exists | members << membersShift | signals << signalsShift; }
} // namespace BarrierStatus

} // namespace wavelift
