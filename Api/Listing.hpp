// RDNA code as text for people.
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
void disassemble(const Module& module, const TextWriter& write);

} // namespace wavelift
