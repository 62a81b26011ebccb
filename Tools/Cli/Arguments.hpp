// A kernel's arguments as --arg gives them.
#pragma once

#include "Api/wavelift.h"
#include "Tools/Cli/Files.hpp"
#include "Tools/Cli/Npy.hpp"

#include <optional>

namespace wavelift::cli {

struct Argument {
    wavelift_argument_kind kind = WAVELIFT_ARGUMENT_VALUE;
    std::string spec;
    std::string value;                // the bytes of a value
    const NumberType* type = nullptr; // of a value, unless it is plain bytes
    u32 localBytes = 0;

    ArrayLayout layout; // of a buffer
    std::string inputPath;
    std::string outputPath;
    std::optional<u64> address;                 // if the spec gives one
    std::shared_ptr<const InputFile> inputFile; // which ends with the buffer's data

    /// How many bytes it takes in the argument segment.
    u32 size() const;
};

/// Reads no file. Only for WAVE may a buffer end in @OFFSET.
Argument parseArgument(const std::string& spec, wavelift_guest guest = WAVELIFT_GUEST_RDNA);
void readInput(Argument& argument);

/// Fails unless the arguments are as many, and of the kinds and sizes, that the kernel's metadata says.
void checkArguments(const std::vector<Argument>& arguments, const wavelift_kernel_info& kernel);
/// Warns about a buffer whose elements are not those that the kernel's pointer declares.
void warnAboutTypes(const std::vector<Argument>& arguments, const wavelift_kernel_info& kernel);

/// As in "float* x".
std::string describe(const wavelift_argument& argument);

} // namespace wavelift::cli
