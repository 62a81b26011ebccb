#include "RdnaAbi/Stages/Shaders.hpp"

#include "RdnaAbi/Stages/Parameters.hpp"
#include "RdnaDecoder/RdnaOperand.hpp"
#include "Support/Error.hpp"

#include <algorithm>
#include <cstring>

namespace wavelift {
namespace {

using enum RdnaGeneration;
using RdnaParameters::recordBytes;

constexpr u32 quadLanes = 4;
constexpr u32 parameterAlignment = 128;
/// s5 gives a wave's place in the attribute ring in 15 bits. A unit is one attribute of 32 vertices: 512 bytes.
constexpr u32 ringUnits = 1 << 15, ringUnitLanes = 32;
constexpr u32 maxUserSgprs = 32, maxCustomSgprs = 64;
/// For each bit of SPI_PS_INPUT_ENA.
constexpr std::array<u32, 16> vgprsOfPixelInput{2, 2, 2, 3, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1};
constexpr std::string_view stageNames[] = {"pixel", "vertex", "primitive", "custom"};

void checkCount(u64 count, u64 limit, std::string_view what) {
    if (count > limit) fail(ErrorCode::OverLimit, "{} {} are over the limit of {}", count, what, limit);
}

void checkGiven(const void* data, bool isNeeded, std::string_view name) {
    if (isNeeded && !data) fail(ErrorCode::BadInput, "'{}' must not be NULL", name);
}

/// A bit for each quad, the first too, that starts a primitive.
u32 primitiveStarts(std::span<const PixelQuad> quads) {
    u32 starts = 1;
    for (u32 quad = 1; quad < quads.size(); ++quad)
        starts |= u32{quads[quad].primitive != quads[quad - 1].primitive} << quad;
    return starts;
}

u64 coverageOf(std::span<const PixelQuad> quads) {
    u64 lanes = 0;
    for (u32 quad = 0; quad < quads.size(); ++quad) lanes |= u64{quads[quad].coverage} << (quadLanes * quad);
    return lanes;
}

template <class Value>
void fillVgpr(RdnaWaveState& state, u32 vgpr, u32 lanes, u32 waveSize, Value value) {
    for (u32 lane = 0; lane < waveSize; ++lane) state.vectors[vgpr][lane] = lane < lanes ? value(lane) : 0;
}

} // namespace

RdnaKernel ShaderLayout::shaderOf(RdnaKernel kernel) const {
    const RdnaTarget& target = kernel.target;
    if (!target.features().hasGraphics) fail(ErrorCode::Unsupported, "{} has no graphics stages", target.name);
    if (stage == ShaderStage::Vertex && target.generation >= Rdna3)
        fail(ErrorCode::BadInput, "{} has no vertex stage: its vertex shaders run in the primitive stage", target.name);
    checkCount(userSgprCount, maxUserSgprs, "user SGPRs");
    checkCount(sgprCount, maxCustomSgprs, "SGPRs");
    checkCount(vgprCount, rdnaVgprCount, "VGPRs");
    checkCount(attributeCount, RdnaParameters::maxAttributes, "attributes");
    if (pixelPlaces > lowBits(vgprsOfPixelInput.size()) || (pixelInputs & ~pixelPlaces) != 0)
        fail(ErrorCode::BadInput, "the pixel inputs {:#x} are not among their places {:#x}, or those have over 16 bits",
             pixelInputs, pixelPlaces);
    if (stage != ShaderStage::Pixel && pixelPlaces != 0)
        fail(ErrorCode::BadInput, "only a pixel shader has pixel inputs");
    const bool hasRing = stage == ShaderStage::Primitive && target.generation >= Rdna3;
    if (stage != ShaderStage::Pixel && !hasRing && attributeCount != 0)
        fail(ErrorCode::BadInput,
             "only a pixel shader, or a primitive shader from RDNA3 on, has a count of attributes");
    if (stage != ShaderStage::Custom && (sgprCount != 0 || vgprCount != 0))
        fail(ErrorCode::BadInput, "only a custom stage is given counts of SGPRs and VGPRs");
    if (stage != ShaderStage::Primitive && isPassthrough)
        fail(ErrorCode::BadInput, "only a primitive shader can be in passthrough mode");

    const u32 records = hasRing ? 0 : attributeCount * kernel.waveSize / quadLanes;
    const u64 lds = alignUp(ldsBytes, parameterAlignment) + u64{records} * recordBytes;
    checkCount(lds, target.features().ldsLimit, "bytes of LDS");
    kernel.isShader = true;
    kernel.ldsBytes = lds;
    kernel.argumentBytes = 0;
    kernel.hiddenArguments.clear();
    return kernel;
}

ShaderWork::ShaderWork(ShaderStage stage, const ShaderLayout& layout, const RdnaKernel& kernel,
                       std::span<const u32> userSgprs, u64 itemCount)
    : layout(layout), kernel(kernel), userSgprs(userSgprs), itemCount(itemCount) {
    if (stage != layout.stage)
        fail(ErrorCode::BadInput, "a {} shader cannot run in the {} stage", stageNames[static_cast<int>(layout.stage)],
             stageNames[static_cast<int>(stage)]);
    if (userSgprs.size() != layout.userSgprCount)
        fail(ErrorCode::BadInput, "the launch gives {} user SGPRs, but the shader takes {}", userSgprs.size(),
             layout.userSgprCount);
}

RdnaLaunch ShaderWork::launch() const {
    const u32 groupSize = wavesPerGroup * kernel.waveSize;
    checkCount(itemCount, u64{UINT32_MAX / groupSize} * itemsPerGroup, "items in one call");
    const auto groups = static_cast<u32>(divideRoundingUp(itemCount, itemsPerGroup));
    return {.globalSize = {groups * groupSize, 1, 1}, .groupSize = {groupSize, 1, 1}, .stage = this};
}

ShaderWork::Share ShaderWork::shareOf(u64 group) const {
    const u64 first = group * itemsPerGroup;
    return {first, static_cast<u32>(std::min<u64>(itemsPerGroup, itemCount - first))};
}

u64 ShaderWork::validLanes(u64 group, std::span<const RdnaOutput>) const { return lowBits(shareOf(group).count); }

void ShaderWork::loadInputs(const Workgroup& group, u32 wave, RdnaWaveState& state) const {
    std::ranges::copy(userSgprs, &state.scalars[firstUserSgpr]);
    const u64 exec = loadWave(group.id[0], wave, state) & lowBits(kernel.waveSize);
    state.scalars[ScalarIndex::execLo] = static_cast<u32>(exec);
    state.scalars[ScalarIndex::execHi] = exec >> 32;
}

PixelWork::PixelWork(const ShaderLayout& layout, const RdnaKernel& kernel, std::span<const u32> userSgprs,
                     std::span<const PixelQuad> quads, const void* inputs, const void* parameters, u64 primitiveCount)
    : ShaderWork(ShaderStage::Pixel, layout, kernel, userSgprs, quads.size()), quads(quads),
      inputs(static_cast<const u8*>(inputs)), parameters(static_cast<const u8*>(parameters)) {
    itemsPerGroup = kernel.waveSize / quadLanes;
    launch();
    u32 vgpr = 0;
    for (u32 input = 0; input < vgprsOfPixelInput.size(); ++input) {
        if (bitField(layout.pixelPlaces, input, 1) == 0) continue;
        for (u32 part = 0; part < vgprsOfPixelInput[input]; ++part, ++vgpr)
            if (bitField(layout.pixelInputs, input, 1) != 0) inputVgprs.push_back(vgpr);
    }
    checkGiven(inputs, !quads.empty() && !inputVgprs.empty(), "inputs");
    checkGiven(parameters, !quads.empty() && layout.attributeCount != 0, "parameters");
    for (size_t index = 0; index < quads.size(); ++index) {
        const auto [primitive, coverage] = quads[index];
        if (coverage > lowBits(quadLanes))
            fail(ErrorCode::BadInput, "quad {} has the coverage {:#x}, but only four pixels", index, coverage);
        if (layout.attributeCount != 0 && primitive >= primitiveCount)
            fail(ErrorCode::BadInput, "quad {} is of primitive {}, but there are {}", index, primitive, primitiveCount);
    }
}

std::span<const PixelQuad> PixelWork::quadsOf(u64 group) const {
    const auto [first, count] = shareOf(group);
    return quads.subspan(first, count);
}

void PixelWork::fillLds(const Workgroup& group) const {
    const std::span<const PixelQuad> own = quadsOf(group.id[0]);
    const u32 starts = primitiveStarts(own);
    u8* record = group.lds + alignUp(layout.ldsBytes, parameterAlignment);
    for (u32 attribute = 0; attribute < layout.attributeCount; ++attribute)
        for (u32 left = starts; left != 0; left &= left - 1, record += recordBytes) {
            const u64 primitive = own[std::countr_zero(left)].primitive;
            std::memcpy(record, parameters + (primitive * layout.attributeCount + attribute) * recordBytes,
                        recordBytes);
        }
}

u64 PixelWork::loadWave(u64 group, u32, RdnaWaveState& state) const {
    const std::span<const PixelQuad> own = quadsOf(group);
    state.scalars[layout.userSgprCount] = (primitiveStarts(own) & ~1U) << RdnaParameters::newPrimitiveShift |
                                          alignUp(layout.ldsBytes, parameterAlignment);
    constexpr size_t quadBytes = quadLanes * sizeof(u32);
    const size_t stride = inputVgprs.size() * quadBytes;
    for (size_t input = 0; input < inputVgprs.size(); ++input) {
        u32* lanes = state.vectors[inputVgprs[input]].data();
        const u8* values = inputs + shareOf(group).first * stride + input * quadBytes;
        for (size_t quad = 0; quad < own.size(); ++quad)
            std::memcpy(lanes + quadLanes * quad, values + quad * stride, quadBytes);
        std::fill(lanes + quadLanes * own.size(), lanes + kernel.waveSize, 0);
    }
    return coverageOf(own);
}

u64 PixelWork::validLanes(u64 group, std::span<const RdnaOutput> outputs) const {
    u64 alive = ~u64{0};
    for (const RdnaOutput& output : outputs)
        if ((output.header.flags & RdnaOutput::Header::ValidMask) != 0) alive = output.exec;
    return alive & coverageOf(quadsOf(group));
}

VertexWork::VertexWork(const ShaderLayout& layout, const RdnaKernel& kernel, std::span<const u32> userSgprs,
                       const VertexRange& vertices)
    : ShaderWork(layout.stage == ShaderStage::Primitive ? layout.stage : ShaderStage::Vertex, layout, kernel, userSgprs,
                 vertices.count),
      vertices(vertices) {
    itemsPerGroup = kernel.waveSize;
    if (layout.stage == ShaderStage::Vertex) return;
    const u32 corners = vertices.verticesPerPrimitive;
    checkCount(corners, 3, "vertices in a primitive");
    if (vertices.count % corners != 0)
        fail(ErrorCode::BadInput, "{} vertices do not make whole primitives of {}", vertices.count, corners);
    itemsPerGroup -= itemsPerGroup % corners;
    firstUserSgpr = 8;
    ringUnitsPerWave = layout.attributeCount * kernel.waveSize / ringUnitLanes;
    if (ringUnitsPerWave != 0)
        checkCount(vertices.count, u64{ringUnits / ringUnitsPerWave} * itemsPerGroup, "vertices in the attribute ring");
}

u64 VertexWork::loadWave(u64 group, u32, RdnaWaveState& state) const {
    const Share share = shareOf(group);
    const bool isPrimitive = layout.stage == ShaderStage::Primitive, isRdna4 = kernel.target.generation >= Rdna4;
    const u32 numberVgpr = !isPrimitive ? 0 : isRdna4 ? 3 : 5;
    fillVgpr(state, numberVgpr, share.count, kernel.waveSize, [&](u32 lane) {
        const u64 place = share.first + lane;
        return vertices.base + (vertices.indices ? vertices.indices[place] : static_cast<u32>(place));
    });
    fillVgpr(state, numberVgpr + (isRdna4 ? 1 : 3), share.count, kernel.waveSize,
             [&](u32) { return vertices.instance; });
    if (!isPrimitive) return lowBits(share.count);
    loadPrimitives(share, state);
    // The shader works out its own EXEC from the counts.
    return ~u64{0};
}

// Before RDNA4, the manuals leave out the VGPRs. They are as Mesa's RADV declares them.
void VertexWork::loadPrimitives(Share share, RdnaWaveState& state) const {
    const u32 corners = vertices.verticesPerPrimitive, primitives = share.count / corners;
    constexpr u32 oneWaveInGroup = 1 << 28;
    state.scalars[0] = static_cast<u32>(vertices.systemAddress);
    state.scalars[1] = vertices.systemAddress >> 32;
    state.scalars[2] = primitives << 22 | share.count << 12;
    state.scalars[3] = oneWaveInGroup | primitives << 8 | share.count;
    state.scalars[5] = share.first / itemsPerGroup * ringUnitsPerWave;

    // Where in the wave a primitive's vertices are, from one of its corners on, in fields of that many bits.
    const auto fillCorners = [&](u32 vgpr, u32 firstCorner, u32 bits) {
        fillVgpr(state, vgpr, primitives, kernel.waveSize, [&](u32 lane) {
            u64 packed = 0;
            for (u32 corner = firstCorner; corner < corners; ++corner)
                packed |= u64{lane * corners + corner} << (bits * (corner - firstCorner));
            return static_cast<u32>(packed);
        });
    };
    const bool isRdna4 = kernel.target.generation >= Rdna4;
    fillCorners(0, 0, isRdna4 ? 9 : layout.isPassthrough ? 10 : 16);
    if (!isRdna4 && !layout.isPassthrough) fillCorners(1, 2, 16);
    fillVgpr(state, isRdna4 ? 1 : 2, primitives, kernel.waveSize,
             [&](u32 lane) { return static_cast<u32>(share.first / corners + lane); });
}

CustomWork::CustomWork(const ShaderLayout& layout, const RdnaKernel& kernel, std::span<const u32> userSgprs,
                       const Waves& waves)
    : ShaderWork(ShaderStage::Custom, layout, kernel, userSgprs, waves.groupCount), waves(waves) {
    checkCount(waves.wavesPerGroup, maxWorkgroupSize / kernel.waveSize, "waves in a workgroup");
    checkGiven(waves.sgprs, waves.groupCount != 0 && layout.sgprCount != 0, "sgprs");
    checkGiven(waves.vgprs, waves.groupCount != 0 && layout.vgprCount != 0, "vgprs");
    wavesPerGroup = waves.wavesPerGroup;
    firstUserSgpr = layout.sgprCount;
}

u64 CustomWork::loadWave(u64 group, u32 wave, RdnaWaveState& state) const {
    const u64 index = group * wavesPerGroup + wave;
    std::copy_n(waves.sgprs + index * layout.sgprCount, layout.sgprCount, state.scalars.begin());
    for (u32 vgpr = 0; vgpr < layout.vgprCount; ++vgpr)
        std::copy_n(waves.vgprs + (index * layout.vgprCount + vgpr) * kernel.waveSize, kernel.waveSize,
                    state.vectors[vgpr].begin());
    return waves.exec ? waves.exec[index] : ~u64{0};
}

} // namespace wavelift
