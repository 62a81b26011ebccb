// The .wbin file, which is the same for both encodings.
#pragma once

#include "Support/Bits.hpp"

#include <array>
#include <span>
#include <string>
#include <vector>

namespace wavelift::wave {

/// A kernel as the file states it. A size of zero means that it states none.
struct KernelRecord {
    std::string name;
    u32 registerCount = 0;
    u32 localBytes = 0;
    std::array<u32, 3> groupSize{};
    u32 codeOffset = 0; // in the code section
    u32 codeSize = 0;
};

struct Container {
    std::vector<u8> code;
    std::vector<KernelRecord> kernels;
};

/// Whether the file starts as a .wbin does.
bool isContainer(std::span<const u8> file);

/// Fails unless there is a kernel, each has a name of its own, and each one's code is in the code section.
Container readContainer(std::span<const u8> file);

/// Checks nothing.
std::vector<u8> writeContainer(const Container& container);

} // namespace wavelift::wave
