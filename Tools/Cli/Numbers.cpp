#include "Tools/Cli/Numbers.hpp"

#include "Tools/Cli/Client.hpp"

#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/StringExtras.h>

namespace wavelift::cli {
namespace {

using llvm::APFloat;
using llvm::StringRef;

struct TypeRow {
    NumberType type;
    std::string_view openClName;
};

constexpr TypeRow typeRows[] = {
    {{'i', 1}, "char"}, {{'u', 1}, "uchar"}, {{'i', 2}, "short"},  {{'u', 2}, "ushort"},
    {{'i', 4}, "int"},  {{'u', 4}, "uint"},  {{'i', 8}, "long"},   {{'u', 8}, "ulong"},
    {{'f', 2}, "half"}, {{'f', 4}, "float"}, {{'f', 8}, "double"},
};

const llvm::fltSemantics& formatOf(NumberType type) {
    return type.bytes == 2 ? APFloat::IEEEhalf() : type.bytes == 4 ? APFloat::IEEEsingle() : APFloat::IEEEdouble();
}

u64 parseFloat(StringRef text, NumberType type, std::string_view what) {
    APFloat value(formatOf(type));
    auto status = value.convertFromString(text.lower(), APFloat::rmNearestTiesToEven);
    // LLVM reads "1e" and "1e+" as 1.
    const bool isCut = text.ends_with_insensitive("e") || text.ends_with("+") || text.ends_with("-");
    if (!status || isCut) {
        llvm::consumeError(status.takeError());
        refuse("{}: '{}' is not a floating-point number", what, text.str());
    }
    if ((*status & APFloat::opOverflow) != 0) refuse("{}: {} is too large for {}", what, text.str(), type.name());
    return value.bitcastToAPInt().getZExtValue();
}

u64 parseInteger(StringRef text, NumberType type, std::string_view what) {
    StringRef digits = text;
    const bool isNegative = digits.consume_front("-");
    if (!isNegative) digits.consume_front("+");
    const bool isHex = digits.consume_front_insensitive("0x");
    llvm::APInt magnitude;
    if (digits.getAsInteger(isHex ? 16 : 10, magnitude)) refuse("{}: '{}' is not an integer", what, text.str());
    const unsigned bits = 8 * type.bytes;
    const bool isSigned = type.kind == 'i';
    const u64 limit =
        isNegative ? (isSigned ? u64{1} << (bits - 1) : 0) : lowBits(isSigned && !isHex ? bits - 1 : bits);
    if (magnitude.ugt(limit)) refuse("{}: {} does not fit in {}", what, text.str(), type.name());
    return (isNegative ? -magnitude.getZExtValue() : magnitude.getZExtValue()) & lowBits(bits);
}

} // namespace

const NumberType* findType(std::string_view name) {
    for (const TypeRow& row : typeRows)
        if (StringRef(name).equals_insensitive(row.type.name())) return &row.type;
    return nullptr;
}

const NumberType* findOpenClType(std::string_view name) {
    for (const TypeRow& row : typeRows)
        if (name == row.openClName) return &row.type;
    return nullptr;
}

std::string typeNames() {
    std::string names;
    for (const TypeRow& row : typeRows) names += (names.empty() ? "" : ", ") + row.type.name();
    return names;
}

u64 parseNumber(std::string_view text, NumberType type, std::string_view what) {
    return (type.isFloat() ? parseFloat : parseInteger)(StringRef(text).trim(), type, what);
}

u32 parseCount(std::string_view text, std::string_view what) { return parseNumber(text, {'u', 4}, what); }

std::vector<u32> parseSizes(std::string_view text, std::string_view what) {
    std::vector<u32> sizes;
    for (const StringRef size : llvm::split(text, ',')) sizes.push_back(parseCount(size, what));
    if (sizes.size() > 3) refuse("{} takes at most three sizes, not {}", what, sizes.size());
    if (llvm::is_contained(sizes, 0U)) refuse("{}: a size cannot be 0", what);
    return sizes;
}

std::array<u32, 3> padSizes(const std::vector<u32>& sizes) {
    std::array<u32, 3> padded{1, 1, 1};
    std::ranges::copy(sizes, padded.begin());
    return padded;
}

} // namespace wavelift::cli
