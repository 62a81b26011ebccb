// Numbers as the command line spells them. Each parser's `what` names the option in its error.
#pragma once

#include "Support/Bits.hpp"

#include <array>
#include <string>
#include <vector>

namespace wavelift::cli {

struct NumberType {
    char kind = 'u'; // 'i', 'u' or 'f', as in NumPy
    u32 bytes = 1;

    bool isFloat() const { return kind == 'f'; }
    std::string name() const { return kind + std::to_string(8 * bytes); }
    bool operator==(const NumberType&) const = default;
};

/// From "f32", "i8" and so on, or from OpenCL's "float", "char" and so on. Null if it is none.
const NumberType* findType(std::string_view name);
const NumberType* findOpenClType(std::string_view name);
std::string typeNames();

/// The value's bits. An integer is decimal or 0x hexadecimal; a hexadecimal one may be any pattern of the type's bits.
u64 parseNumber(std::string_view text, NumberType type, std::string_view what);
u32 parseCount(std::string_view text, std::string_view what);
/// "X[,Y[,Z]]", none of them 0.
std::vector<u32> parseSizes(std::string_view text, std::string_view what);
/// With 1 on the axes that were left out.
std::array<u32, 3> padSizes(const std::vector<u32>& sizes);

} // namespace wavelift::cli
