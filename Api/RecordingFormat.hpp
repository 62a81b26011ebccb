// The bytes of a recording.
#pragma once

#include "Api/Recording.hpp"
#include "Runtime/Messages.hpp"

#include <deque>

namespace wavelift {

/// Its spans point into a file, or into the memory that is being recorded.
struct Recording::Contents {
    struct Piece {
        u64 offset = 0;
        std::span<const u8> bytes;
    };

    struct Memory {
        u64 base = 0;
        u64 size = 0;
        bool writable = false;
        std::vector<Piece> pieces; // the rest is zero
    };

    std::string target;
    KernelInfo kernel; // for WAVE, only the wave size is set, and `code` is a .wbin file of one kernel
    u32 codeObjectVersion = 0;
    u64 codeAddress = 0;
    std::span<const u8> code;
    std::vector<CodeSymbol> functions;
    RdnaLaunch launch;
    std::vector<u32> userSgprs; // what the launch's point to
    std::vector<Memory> memory;
    std::vector<std::string> undefinedSymbols;
    MessageLog replies{nullptr}; // the launch's handler, unless it is empty
};

/// The file is `pieces` end to end. They point into `fields` and into what the contents point to.
struct EncodedRecording {
    std::deque<std::string> fields;
    std::vector<std::string_view> pieces;
};

EncodedRecording encodeRecording(Recording::Contents contents);
/// Fails, saying why, unless the file is whole and consistent.
std::unique_ptr<Recording::Contents> decodeRecording(std::span<const u8> file);

} // namespace wavelift
