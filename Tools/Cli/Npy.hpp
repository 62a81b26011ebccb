// The header of NumPy's .npy format, versions 1 to 3, for little-endian arrays of numbers in C order.
#pragma once

#include "Tools/Cli/Numbers.hpp"

namespace wavelift::cli {

struct ArrayLayout {
    NumberType type; // its kind may also be NumPy's 'b' (bool), 'c' (complex) or 'V' (opaque)
    std::vector<u64> shape;

    /// The largest u64 if it overflows.
    u64 bytes() const;
};

/// The array's data are the last `bytes()` of `file`. Errors name `path`.
ArrayLayout parseNpyHeader(std::string_view file, const std::string& path);
std::string makeNpyHeader(const ArrayLayout& layout);

} // namespace wavelift::cli
