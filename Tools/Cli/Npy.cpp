#include "Tools/Cli/Npy.hpp"

#include "Tools/Cli/Client.hpp"

#include <llvm/ADT/StringExtras.h>

#include <cstring>

namespace wavelift::cli {
namespace {

using llvm::StringRef;

constexpr llvm::StringLiteral magic = "\x93NUMPY";

/// What follows a key of the header's Python dictionary.
StringRef valueOf(StringRef header, StringRef key, const std::string& path) {
    const size_t place = header.find(key);
    if (place == StringRef::npos) refuse("{}: the .npy header has no '{}'", path, key.str());
    return header.drop_front(place).split(':').second.ltrim();
}

NumberType parseType(StringRef value, const std::string& path) {
    if (value.starts_with("[")) refuse("{}: the array has fields; save its .view('uint8')", path);
    const StringRef descr = value.substr(1).take_until([](char c) { return c == '\'' || c == '"'; });
    // The byte order may be left out. NumPy saves the types that it lacks, such as bfloat16, as 'V'.
    const StringRef name = descr.ltrim("<>|=");
    NumberType type;
    if (name.empty() || !StringRef("iufbcV").contains(name[0]) || name.drop_front().getAsInteger(10, type.bytes) ||
        type.bytes == 0)
        refuse("{}: the array's type '{}' is not a number", path, descr.take_front(20).str());
    if (descr[0] == '>' && type.bytes > 1)
        refuse("{}: the array is big-endian; save its .astype('<{}')", path, name.str());
    type.kind = name[0];
    return type;
}

std::vector<u64> parseShape(StringRef value, const std::string& path) {
    constexpr size_t maxAxes = 64;
    if (!value.consume_front("(") || !value.contains(')')) refuse("{}: the .npy header's shape is damaged", path);
    std::vector<u64> shape;
    for (const StringRef size : llvm::split(value.split(')').first, ',')) // Python 2 may write 3 as 3L
        if (!size.trim().empty() &&
            (size.trim().rtrim('L').getAsInteger(10, shape.emplace_back()) || shape.size() > maxAxes))
            refuse("{}: the .npy header's shape is damaged", path);
    return shape;
}

} // namespace

u64 ArrayLayout::bytes() const {
    u64 total = type.bytes;
    for (const u64 size : shape) total = llvm::SaturatingMultiply(total, size);
    return total;
}

ArrayLayout parseNpyHeader(std::string_view file, const std::string& path) {
    StringRef rest = file;
    if (!rest.consume_front(magic)) refuse("{} is not a .npy file; give raw bytes another extension", path);
    const size_t lengthBytes = rest.starts_with("\x01") ? 2 : 4;
    if (rest.size() < 2 + lengthBytes) refuse("{}: the .npy header is truncated", path);
    if (rest[0] < 1 || rest[0] > 3 || rest[1] != 0)
        refuse("{}: .npy version {}.{} is not supported", path, rest.bytes_begin()[0], rest.bytes_begin()[1]);
    u32 length = 0;
    std::memcpy(&length, rest.data() + 2, lengthBytes);
    rest = rest.drop_front(2 + lengthBytes);
    if (length > rest.size()) refuse("{}: the .npy header is truncated", path);

    const StringRef header = rest.take_front(length);
    ArrayLayout layout{parseType(valueOf(header, "descr", path), path),
                       parseShape(valueOf(header, "shape", path), path)};
    if (valueOf(header, "fortran_order", path).starts_with("True") && layout.bytes() != 0 &&
        llvm::count_if(layout.shape, [](u64 size) { return size > 1; }) > 1)
        refuse("{}: the array is in Fortran order; save numpy.ascontiguousarray() of it", path);
    if (layout.bytes() != rest.size() - length)
        refuse("{}: the header describes {} bytes of data, but the file holds {}", path, layout.bytes(),
               rest.size() - length);
    return layout;
}

std::string makeNpyHeader(const ArrayLayout& layout) {
    std::string shape;
    for (const u64 size : layout.shape) shape += fmt::format("{}, ", size);
    std::string text = fmt::format("{{'descr': '{}{}{}', 'fortran_order': False, 'shape': ({}), }}",
                                   layout.type.bytes == 1 ? '|' : '<', layout.type.kind, layout.type.bytes, shape);
    constexpr size_t prefixBytes = magic.size() + 4, dataAlignment = 64;
    text.resize(alignUp(prefixBytes + text.size() + 1, dataAlignment) - prefixBytes, ' ');
    text.back() = '\n';
    const char versionAndLength[] = {1, 0, static_cast<char>(text.size()), static_cast<char>(text.size() >> 8)};
    return magic.str() + std::string(versionAndLength, sizeof versionAndLength) + text;
}

} // namespace wavelift::cli
