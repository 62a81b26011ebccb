// The layout of a dispatch's constants: byte offsets from Dispatch::constantsAddress.
#pragma once

#include "Support/Bits.hpp"

namespace wavelift::RdnaConstants {

/// Dwords for gfx1250: bits 27:12 of TTMP6, which give the cluster's size; IB_STS2's CLUSTER_ID, in place; and the
/// width of an LDS barrier's pending count. The first two are 0 outside a cluster.
constexpr u32 clusterShape = 52;
constexpr u32 clusterStatus = 56;
constexpr u32 ldsBarrierWidth = 60;

/// hsa_kernel_dispatch_packet_t.
constexpr u32 packet = 64;
constexpr u32 packetSetup = packet + 2;
constexpr u32 packetGroupSize = packet + 4;
constexpr u32 packetGridSize = packet + 12;
constexpr u32 packetScratchBytes = packet + 24;
constexpr u32 packetLdsBytes = packet + 28;
constexpr u32 packetArguments = packet + 40;

/// The user SGPRs of raw code.
constexpr u32 userSgprs = 128;

/// amd_queue_t, of which kernels read only the high halves of the apertures.
constexpr u32 queue = 256;
constexpr u32 queueSharedAperture = queue + 0x40;
constexpr u32 queuePrivateAperture = queue + 0x44;

constexpr u32 arguments = 512;
/// Compilers widen loads of the last arguments, up to the widest scalar load.
constexpr u32 argumentPadding = 64;

} // namespace wavelift::RdnaConstants
