#include "Tools/Cli/Arguments.hpp"

#include "Tools/Cli/Client.hpp"

#include <llvm/ADT/StringExtras.h>

namespace wavelift::cli {
namespace {

using llvm::StringRef;

void parseOutput(StringRef value, const std::string& what, Argument& argument) {
    const auto [front, shape] = value.rsplit(':');
    const auto [path, typeName] = front.rsplit(':');
    if (path.empty() || typeName.empty()) refuse("{}: expected out=FILE:TYPE:COUNT, as in out=c.npy:f32:1024", what);
    const NumberType* type = findType(typeName);
    if (!type) refuse("{}: '{}' is not one of the types {}", what, typeName.str(), typeNames());
    argument.outputPath = path;
    argument.layout.type = *type;
    constexpr size_t maxAxes = 32;
    for (const StringRef size : llvm::split(shape, ','))
        argument.layout.shape.push_back(parseNumber(size, {'u', 8}, what));
    if (argument.layout.shape.size() > maxAxes) refuse("{}: an array has at most {} axes", what, maxAxes);
}

void parseBuffer(const std::string& key, StringRef value, const std::string& what, Argument& argument) {
    argument.kind = WAVELIFT_ARGUMENT_BUFFER;
    if (key == "out") return parseOutput(value, what, argument);
    argument.inputPath = value;
    if (key == "in") return;
    const auto [input, output] = value.split(':');
    if (input.empty() || output.empty() || output.contains(':'))
        refuse("{}: expected inout=FILE:RESULT, as in inout=x.npy:result.npy", what);
    argument.inputPath = input;
    argument.outputPath = output;
}

/// Returns the rest. An @ that no number follows is part of a file's name.
StringRef takeAddress(StringRef value, const std::string& what, Argument& argument) {
    const auto [rest, offset] = value.rsplit('@');
    if (rest.empty() || offset.empty() || !(llvm::isDigit(offset[0]) || offset[0] == '-') ||
        offset.find_first_of("./:") != StringRef::npos)
        return value;
    argument.address = parseNumber(offset, {'u', 8}, what);
    return rest;
}

std::string signatureOf(const wavelift_kernel_info& kernel) {
    std::string text;
    for (size_t index = 0; index < kernel.argument_count; ++index)
        text += (index == 0 ? "" : ", ") + describe(kernel.arguments[index]);
    return fmt::format("{}({})", kernel.name, text);
}

/// What the kernel wants instead, or nothing if `given` will do.
std::string mismatch(const Argument& given, const wavelift_argument& wanted) {
    const bool isValue = given.kind == WAVELIFT_ARGUMENT_VALUE, fits = given.size() == wanted.size;
    const bool isFloat = given.type && given.type->isFloat();
    switch (wanted.kind) {
    case WAVELIFT_ARGUMENT_BUFFER: return fits && !isFloat ? "" : "a buffer (in=, out= or inout=)";
    case WAVELIFT_ARGUMENT_LOCAL: return given.kind == wanted.kind && fits ? "" : "LDS (local=BYTES)";
    case WAVELIFT_ARGUMENT_OTHER: return "an image, sampler, pipe or queue, which is not supported";
    case WAVELIFT_ARGUMENT_VALUE: break;
    }
    if (const NumberType* type = findOpenClType(wanted.type); type && type->bytes == wanted.size)
        return isValue && fits && (!given.type || isFloat == type->isFloat()) ? "" : type->name() + "=VALUE";
    // A struct that holds one pointer is passed as a value.
    const bool mayBePointer = given.kind == WAVELIFT_ARGUMENT_BUFFER && *wanted.type == '\0';
    return (isValue || mayBePointer) && fits ? "" : fmt::format("a value of {} bytes", wanted.size);
}

} // namespace

u32 Argument::size() const {
    return kind == WAVELIFT_ARGUMENT_BUFFER  ? sizeof(u64)
           : kind == WAVELIFT_ARGUMENT_LOCAL ? sizeof(u32)
                                             : value.size();
}

Argument parseArgument(const std::string& spec, wavelift_guest guest) {
    const auto [name, value] = StringRef(spec).split('=');
    const std::string key = name.trim().lower(), what = "--arg " + spec;
    Argument argument{.spec = spec, .type = findType(key)};
    if (value.empty()) refuse("{}: expected KIND=VALUE, as in i32=5 or in=a.npy", what);
    if (argument.type) {
        const u64 bits = parseNumber(value, *argument.type, what);
        argument.value.assign(reinterpret_cast<const char*>(&bits), argument.type->bytes);
    } else if (key == "bytes") {
        if (value.size() % 2 != 0 || !llvm::tryGetFromHex(value, argument.value))
            refuse("{}: expected two hexadecimal digits for each byte", what);
    } else if (key == "local") {
        argument.kind = WAVELIFT_ARGUMENT_LOCAL;
        argument.localBytes = parseCount(value, what);
    } else if (key == "in" || key == "out" || key == "inout") {
        parseBuffer(key, guest == WAVELIFT_GUEST_WAVE ? takeAddress(value, what, argument) : value, what, argument);
        if (hasExtension(argument.inputPath, ".npz") || hasExtension(argument.outputPath, ".npz"))
            refuse("{}: a .npz file is an archive; give each array a .npy file, as numpy.save does", what);
    } else {
        refuse("{}: '{}' is not one of in, out, inout, local, bytes, {}", what, key, typeNames());
    }
    return argument;
}

void readInput(Argument& argument) {
    if (argument.inputPath.empty()) return;
    argument.inputFile = std::make_shared<InputFile>(argument.inputPath);
    const std::string_view bytes = argument.inputFile->bytes();
    argument.layout = hasExtension(argument.inputPath, ".npy") ? parseNpyHeader(bytes, argument.inputPath)
                                                               : ArrayLayout{.shape = {bytes.size()}};
}

void checkArguments(const std::vector<Argument>& arguments, const wavelift_kernel_info& kernel) {
    if (!kernel.has_argument_list) return;
    if (arguments.size() != kernel.argument_count)
        refuse("kernel '{}' takes {} argument{}, but {} given with --arg\n  {}", kernel.name, kernel.argument_count,
               kernel.argument_count == 1 ? "" : "s",
               fmt::format("{} {}", arguments.size(), arguments.size() == 1 ? "was" : "were"), signatureOf(kernel));
    for (size_t index = 0; index < arguments.size(); ++index)
        if (const std::string wanted = mismatch(arguments[index], kernel.arguments[index]); !wanted.empty())
            refuse("argument {} of kernel '{}' must be {}, not {}\n  {}", index + 1, kernel.name, wanted,
                   arguments[index].spec, signatureOf(kernel));
}

void warnAboutTypes(const std::vector<Argument>& arguments, const wavelift_kernel_info& kernel) {
    for (size_t index = 0; index < kernel.argument_count; ++index) {
        const NumberType given = arguments[index].layout.type;
        const NumberType* wanted = findOpenClType(StringRef(kernel.arguments[index].type).rtrim('*'));
        if (wanted && given.bytes > 1 && wanted->bytes > 1 && given.kind != 'c' && given.kind != 'V' &&
            (given.bytes != wanted->bytes || given.isFloat() != wanted->isFloat()))
            fmt::print(stderr, "warning: argument {} of kernel '{}' is {}, but {} holds {}\n", index + 1, kernel.name,
                       kernel.arguments[index].type, arguments[index].spec, given.name());
    }
}

std::string describe(const wavelift_argument& argument) {
    std::string text = argument.kind == WAVELIFT_ARGUMENT_LOCAL ? "local " : "";
    if (*argument.type != '\0')
        text += argument.type;
    else if (argument.kind == WAVELIFT_ARGUMENT_VALUE)
        text += fmt::format("{} bytes", argument.size);
    else
        text += argument.kind == WAVELIFT_ARGUMENT_OTHER ? "handle" : "pointer";
    return *argument.name != '\0' ? text + " " + argument.name : text;
}

} // namespace wavelift::cli
