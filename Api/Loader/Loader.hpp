// Reads HSA code objects, and finds them in the files that carry them.
#pragma once

#include "Api/CodeObject.hpp"

#include <functional>

namespace wavelift {

/// Loads a linked or relocatable code object, version 4 to 6. Nothing points into `elf` afterwards.
CodeObject loadCodeObject(AddressSpace& space, std::span<const u8> elf);

/// Visits `file` if it is a code object. If it is an offload bundle, or a host program or library that holds some,
/// visits the code object for `target` in each; with no target, the file must hold only one that we support.
void forEachCodeObject(std::span<const u8> file, const std::optional<RdnaTarget>& target,
                       const std::function<void(std::span<const u8>)>& visit);

/// The supported targets that a file of any of those kinds holds code for, by name.
std::vector<RdnaTarget> targetsIn(std::span<const u8> file);

/// The length of a code object or a bundle, by its own headers, which are trusted.
u64 measureFile(const u8* file);

constexpr u32 kernelDescriptorBytes = 64;

struct KernelDescriptor {
    i64 entryOffset = 0; // from the descriptor
    RdnaKernel abi;
};

KernelDescriptor readKernelDescriptor(const RdnaTarget& target, const u8* bytes);

RdnaTarget targetOfCodeObject(std::span<const u8> elf);

/// Whether code built for `built` runs on `chip`: it is the same, or the generic target of its family.
bool runsOn(const RdnaTarget& built, const RdnaTarget& chip);

/// Fills in the kernels' arguments and limits from the MessagePack of an NT_AMDGPU_METADATA note. It matches them by
/// the name of their descriptor.
void applyMetadata(std::string_view note, std::span<KernelInfo> kernels);

} // namespace wavelift
