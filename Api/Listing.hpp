// Code and faults as text for people.
#pragma once

#include "Api/Module.hpp"
#include "RdnaDecoder/RdnaDecoder.hpp"

namespace wavelift {

/// Visits what starts at each pc of `range` in turn, with its bytes: one dword if it does not decode.
void forEachInstruction(const CodeObject& object, u32 waveSize, ByteRange range,
                        const std::function<void(u64 pc, const RdnaDecodeResult&, std::span<const u8>)>& visit);

/// From the kernel's entry to the next function.
ByteRange rangeOf(const Kernel& kernel);

/// Assembly that gives the same instructions again, with offsets and encodings in comments.
void disassemble(const Module& module, const std::function<void(std::string_view)>& write);
void disassemble(const Kernel& kernel, const std::function<void(std::string_view)>& write);

/// As in "saxpy+0x48: global_store_b32 v0, v1, s[4:5]".
std::string describePlace(const Kernel& kernel, u64 pc);

/// What happened, at which instruction, in which lane, and near which argument. `launch` is null for a lone wave.
std::string explain(const Kernel& kernel, const Fault& fault, const RdnaLaunch* launch = nullptr);

} // namespace wavelift
