// Which operations each generation's wait counters cover ("Data Dependency Resolution" in each ISA manual).
#pragma once

#include "RdnaDecoder/RdnaInstruction.hpp"

#include <vector>

namespace wavelift::analysis {

/// Operations that complete in the order they were issued, or in any order for Scalar. Several may share a counter.
enum class Stream : u8 { Load, Sample, Ray, Store, Lds, Gds, Scalar, Message, Parameter, Export, Async, Tensor };

constexpr size_t streamCount = static_cast<size_t>(Stream::Tensor) + 1;
/// No counter has more than 6 bits, and a wave stalls rather than overflow one.
constexpr u32 maxInFlight = 63;

/// After it, only the stream's last `inFlight` operations may be incomplete.
struct Wait {
    Stream stream;
    u8 inFlight;
};

std::vector<Wait> waitsOf(const RdnaInstruction& inst);

/// The stream that keeps this one's count: before gfx12, vmcnt counts loads, samples and rays as one sequence.
constexpr Stream countedAs(Stream stream, RdnaGeneration generation) {
    return stream <= Stream::Ray && generation < RdnaGeneration::Rdna4 ? Stream::Load : stream;
}

/// As in "vmcnt".
std::string_view counterName(Stream stream, RdnaGeneration generation);

} // namespace wavelift::analysis
