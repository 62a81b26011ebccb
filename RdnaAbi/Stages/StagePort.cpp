#include "RdnaAbi/Stages/StagePort.hpp"

#include "RdnaDecoder/RdnaInstruction.hpp"

#include <algorithm>
#include <bit>

namespace wavelift {
namespace {

void copyActiveLanes(const u32* source, u64 exec, RdnaOutput::Row& row) {
    const auto end = static_cast<u32>(std::bit_width(exec));
    std::copy_n(source, end, row.begin());
    forEachBit(~exec & lowBits(end), [&](u32 lane) { row[lane] = 0; });
}

/// A dual-source export has a pixel's two colours in a pair of lanes: the even pixels first (RDNA3 manual, 14.1).
u64 exportedLanes(u32 target, u64 exec) {
    constexpr u32 dualSource = 21;
    if (target != dualSource && target != dualSource + 1) return exec;
    const u64 pairs = exec >> (target - dualSource) & 0x5555'5555'5555'5555;
    return pairs | pairs << 1;
}

} // namespace

RdnaOutput::Header RdnaOutput::Header::of(const RdnaInstruction& inst) {
    if (inst.encoding != RdnaEncoding::Export) return {.target = static_cast<u16>(inst.src[0].value), .flags = Message};
    const RdnaGraphics& graphics = inst.graphics;
    Header header{.target = graphics.exportTarget};
    for (unsigned channel = 0; channel < 4; ++channel)
        if (inst.src[channel].isPresent()) header.channels |= 1U << channel;
    // From RDNA3 on, every export carries the valid mask.
    const bool validMask = graphics.validMask || inst.generation >= RdnaGeneration::Rdna3;
    header.flags = (graphics.done ? Done : 0) | (graphics.compressed ? Compressed : 0) | (validMask ? ValidMask : 0) |
                   (graphics.perRow ? PerRow : 0);
    return header;
}

bool isPipelineMessage(RdnaGeneration generation, u32 immediate) {
    constexpr u32 allocate = 9;
    if (!featuresOf(generation).hasGraphics) return false;
    if (generation >= RdnaGeneration::Rdna3) {
        constexpr u32 tessellationFactor = 2;
        const u32 message = bitField(immediate, 0, 8);
        return message == tessellationFactor || message == allocate;
    }
    constexpr u32 geometry = 2, geometryDone = 3, orderedPixelsDone = 7;
    const u32 message = bitField(immediate, 0, 4);
    return message == geometry || message == geometryDone || message == orderedPixelsDone || message == allocate;
}

void RdnaStage::begin(Workgroup& group, std::unique_ptr<StagePort>& port) const {
    if (!port) port = std::make_unique<RdnaPort>();
    auto& own = static_cast<RdnaPort&>(*port);
    own.stage = this;
    own.outputs.clear();
    fillLds(group);
}

bool sendOutput(const Workgroup& group, u32 wave, RdnaOutput::Header header, u64 exec, u32 m0,
                const std::array<const u32*, 4>& sources) {
    using Header = RdnaOutput::Header;
    if (!group.port || portOf(group).outputs.size() == maxOutputsPerWorkgroup) return false;
    RdnaOutput& output = portOf(group).outputs.emplace_back();
    output.header = {header.target, 0, header.flags};
    output.wave = wave;
    output.m0 = (header.flags & (Header::Message | Header::PerRow)) != 0 ? m0 : 0;
    output.exec = exec;
    for (unsigned channel = 0; channel < 4; ++channel) {
        if (bitField(header.channels, channel, 1) == 0) continue;
        const unsigned row = (header.flags & Header::Compressed) != 0 ? channel / 2 : channel;
        output.header.channels |= 1U << row;
        copyActiveLanes(sources[channel], exportedLanes(header.target, exec), output.values[row]);
    }
    return true;
}

} // namespace wavelift
