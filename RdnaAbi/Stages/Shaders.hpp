// How the hardware fills the waves of each graphics stage ("Initial Wave State" in each manual).
#pragma once

#include "RdnaAbi/RdnaKernel.hpp"
#include "RdnaAbi/Stages/StagePort.hpp"

namespace wavelift {

enum class ShaderStage { Pixel, Vertex, Primitive, Custom };

/// What stays the same in all of a shader's runs.
struct ShaderLayout {
    ShaderStage stage = ShaderStage::Pixel;
    u32 userSgprCount = 0;
    u32 ldsBytes = 0; // for the shader's own use

    u32 pixelInputs = 0; // SPI_PS_INPUT_ENA
    u32 pixelPlaces = 0; // SPI_PS_INPUT_ADDR
    u32 attributeCount = 0;

    bool isPassthrough = false; // of a primitive shader

    u32 sgprCount = 0; // of a custom stage: these come before the user SGPRs
    u32 vgprCount = 0;

    /// The kernel as a shader of this layout. Fails if the chip has no such stage, or a count is over its limit.
    RdnaKernel shaderOf(RdnaKernel kernel) const;
};

/// Some items of work, shared out among workgroups in order. It borrows what it is given.
class ShaderWork : public RdnaStage {
public:
    struct Share {
        u64 first = 0;
        u32 count = 0;
    };

    /// Has no workgroups if there are no items. Fails if there are too many.
    RdnaLaunch launch() const;
    Share shareOf(u64 group) const;
    /// The lanes whose results count, once the workgroup has made these outputs.
    virtual u64 validLanes(u64 group, std::span<const RdnaOutput> outputs) const;

    void loadInputs(const Workgroup& group, u32 wave, RdnaWaveState& state) const final;

protected:
    /// Fails unless the layout is for `stage`, and takes that many user SGPRs.
    ShaderWork(ShaderStage stage, const ShaderLayout& layout, const RdnaKernel& kernel, std::span<const u32> userSgprs,
               u64 itemCount);

    /// Sets the wave's own registers, and returns its EXEC.
    virtual u64 loadWave(u64 group, u32 wave, RdnaWaveState& state) const = 0;

    const ShaderLayout& layout;
    const RdnaKernel& kernel;
    u32 firstUserSgpr = 0;
    u32 itemsPerGroup = 1;
    u32 wavesPerGroup = 1;

private:
    std::span<const u32> userSgprs;
    u64 itemCount;
};

/// Two by two pixels of one primitive: top left, top right, bottom left, bottom right.
struct PixelQuad {
    u32 primitive = 0;
    u32 coverage = 0; // a bit for each pixel; the others are helpers
};

/// Each wave is a workgroup, with its primitives' parameters in its LDS.
class PixelWork final : public ShaderWork {
public:
    /// `inputs` has, for each quad and each VGPR that the layout enables, four values. `parameters` has, for each
    /// primitive and each attribute, a record as in Parameters.hpp. Fails if a quad names no primitive.
    PixelWork(const ShaderLayout& layout, const RdnaKernel& kernel, std::span<const u32> userSgprs,
              std::span<const PixelQuad> quads, const void* inputs, const void* parameters, u64 primitiveCount);

    /// Those that are covered, and that the shader has not killed.
    u64 validLanes(u64 group, std::span<const RdnaOutput> outputs) const override;

private:
    void fillLds(const Workgroup& group) const override;
    u64 loadWave(u64 group, u32 wave, RdnaWaveState& state) const override;
    std::span<const PixelQuad> quadsOf(u64 group) const;

    std::span<const PixelQuad> quads;
    const u8* inputs;
    const u8* parameters;
    std::vector<u32> inputVgprs;
};

struct VertexRange {
    const u32* indices = nullptr; // without them, vertices are numbered in order
    u64 count = 0;
    u32 base = 0; // added to each vertex's number
    u32 instance = 0;
    u32 verticesPerPrimitive = 3;
    u64 systemAddress = 0; // a primitive shader's s[0:1]
};

/// A lane for each vertex. A primitive shader gets whole primitives, which share no vertices.
class VertexWork final : public ShaderWork {
public:
    VertexWork(const ShaderLayout& layout, const RdnaKernel& kernel, std::span<const u32> userSgprs,
               const VertexRange& vertices);

private:
    u64 loadWave(u64 group, u32 wave, RdnaWaveState& state) const override;
    void loadPrimitives(Share share, RdnaWaveState& state) const;

    VertexRange vertices;
    u32 ringUnitsPerWave = 0;
};

/// Workgroups whose waves start with the registers given for each.
class CustomWork final : public ShaderWork {
public:
    struct Waves {
        u64 groupCount = 0;
        u32 wavesPerGroup = 1;
        const u64* exec = nullptr; // all lanes, if null
        const u32* sgprs = nullptr;
        const u32* vgprs = nullptr; // by wave, then register, then lane
    };

    CustomWork(const ShaderLayout& layout, const RdnaKernel& kernel, std::span<const u32> userSgprs,
               const Waves& waves);

    u64 validLanes(u64 /*group*/, std::span<const RdnaOutput> /*outputs*/) const override { return 0; }

private:
    u64 loadWave(u64 group, u32 wave, RdnaWaveState& state) const override;

    Waves waves;
};

} // namespace wavelift
