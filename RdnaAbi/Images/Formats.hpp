// The formats of texels and of buffer elements: RDNA2 manual 8.2.8, RDNA3 and RDNA4 manuals 10.7.
#pragma once

#include "RdnaDecoder/RdnaTarget.hpp"

#include <array>

namespace wavelift::images {

enum class Numeric : u8 { Absent, Unorm, Snorm, Uscaled, Sscaled, Uint, Sint, Float, Srgb, SharedExponent };

/// How several texels share an element. The channels then describe one texel once it is unpacked.
enum class Packing : u8 {
    None,
    Bc1,
    Bc2,
    Bc3,
    Bc4,
    Bc4Signed,
    Bc5,
    Bc5Signed,
    Bc6h,
    Bc6hSigned,
    Bc7,
    GreenSecond, // two texels in the bytes R, G, B, G
    GreenFirst,  // G, R, G, B
    LowBitFirst, // eight texels in a byte
    HighBitFirst,
};

struct Channel {
    Numeric numeric = Numeric::Absent;
    u8 first = 0; // bit
    u8 bits = 0;
    /// For a normalised channel, two floats whose sum is the reciprocal of its largest code.
    float scale = 0;
    float scaleError = 0;
};

struct Format {
    u8 bytes = 0; // of an element; 0 if no format has this number
    Packing packing = Packing::None;
    bool isForBuffers = false;
    bool clampsComparand = false; // to [0, 1]
    std::array<Channel, 4> channels{};

    /// An element holds 2^this texels along x, and along y.
    u32 widthShift() const {
        return packing == Packing::None ? 0 : packing >= Packing::LowBitFirst ? 3 : heightShift() != 0 ? 2 : 1;
    }
    u32 heightShift() const { return packing >= Packing::Bc1 && packing <= Packing::Bc7 ? 2 : 0; }

    Numeric numeric() const { return channels[0].numeric; }
    bool isInteger() const { return numeric() == Numeric::Uint || numeric() == Numeric::Sint; }
    bool isSingleFloat() const {
        return packing == Packing::None && numeric() == Numeric::Float && channels[0].bits == 32;
    }
};

/// Any number may be given. Number 0, which marks an unbound resource, has no bytes and no channels.
const Format& formatOf(RdnaGeneration generation, u32 number);

} // namespace wavelift::images
