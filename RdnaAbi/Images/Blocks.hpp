// Formats whose texels share an element. Each lane has its own block and takes one texel from it. The compressed
// formats are those of the Khronos Data Format Specification: S3TC, RGTC and BPTC.
#pragma once

#include "RdnaAbi/Images/Formats.hpp"
#include "RdnaAbi/Images/Lanes.hpp"

namespace wavelift::images {

/// The texel at each lane's coordinates in the image, laid out as the format's channels say.
Element unpackTexel(Packing packing, const Element& block, Bits x, Bits y);

/// `texel` counts along the block's rows. The results are three halves, and four bytes.
Element decodeBc6h(const Element& block, Bits texel, bool isSigned);
Bits decodeBc7(const Element& block, Bits texel);

/// Up to 31 bits from anywhere in the block.
inline Bits blockField(const Element& block, Bits first, Bits count) {
    const Mask isOdd = (first & 32U) != 0;
    const Mask isUpper = (first & 64U) != 0;
    const Bits lower = isUpper ? (isOdd ? block[3] : block[2]) : (isOdd ? block[1] : block[0]);
    const Bits upper = isUpper ? block[3] : (isOdd ? block[2] : block[1]);
    const Bits shift = first & 31U;
    return (lower >> shift | upper << 1 << (31U - shift)) & ((spread(1U) << count) - 1U);
}

} // namespace wavelift::images
