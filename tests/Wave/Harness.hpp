// What the tests of both engines share.
#pragma once

#include "Runtime/Dispatcher.hpp"
#include "WaveAbi/Launch.hpp"
#include "WaveAbi/State.hpp"
#include "WaveDecoder/Text.hpp"

namespace wavelift::wave::test {

enum class EngineChoice { Interpreter, Jit, JitForAvx2 };

std::unique_ptr<Engine> createEngine(EngineChoice choice, const Program& program, const Hooks& hooks = {});

/// `body` as a kernel named `test`, which ends with `halt` unless the body's last line is `.end`.
std::vector<u8> fileOf(const std::string& body, Encoding encoding);

/// The last kernel of that file.
Program programOf(const std::string& body, Encoding encoding = Encoding::Wide, u32 laneCount = usualLaneCount);

/// Three adjacent regions from address 0. The last is read-only. A fourth, of zeros, lies across 4 GiB.
struct Memory {
    static constexpr u32 regionBytes = 1024;

    Memory();

    std::array<u32, 3 * regionBytes / 4> words{};
    std::array<u8, 6> across{};
    AddressSpace space;
};

} // namespace wavelift::wave::test
