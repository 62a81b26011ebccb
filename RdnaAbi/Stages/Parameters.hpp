// Where a pixel wave's attribute parameters are in its LDS (RDNA3 manual, 12.2.1). Older manuals give no layout, so the
// same one serves every generation.
//
// M0 holds a byte offset in bits 15:0, and in bit 15 + q, for each quad q from 1 to 15, whether the quad starts a new
// primitive. Bits for quads that the wave size does not have are ignored. With `primitives` counting those that start
// in the wave, the first too, and `primitive` counting from 0, a dword is at
//
//     offset + (attribute * primitives + primitive) * recordBytes + term * termBytes + channel * 4
#pragma once

#include "Support/Bits.hpp"

namespace wavelift::RdnaParameters {

/// The value at vertex 0, and the differences from it at vertices 1 and 2.
enum Term : u32 { P0, P10, P20 };

constexpr u32 termBytes = 16;
constexpr u32 recordBytes = 3 * termBytes;
constexpr u32 newPrimitiveShift = 15;
constexpr u32 maxAttributes = 32;

} // namespace wavelift::RdnaParameters
