// From decoded instructions to what the routines need to know about them.
#include "RdnaAbi/Images/Images.hpp"
#include "RdnaDecoder/RdnaTable.hpp"

#include <algorithm>
#include <bit>

namespace wavelift::images {
namespace {

/// Whether the opcode's name has this word between underscores, or at its end.
bool nameHas(const RdnaInstruction& inst, std::string_view word) {
    std::string_view rest = opcodeName(inst.opcode);
    for (size_t cut = rest.find('_'); cut != std::string_view::npos; cut = rest.find('_')) {
        rest.remove_prefix(cut + 1);
        if (rest.substr(0, rest.find('_')) == word) return true;
    }
    return false;
}

constexpr std::pair<std::string_view, ImageForm::Kind> kindsByWord[] = {
    {"msaa", ImageForm::LoadSamples}, {"load", ImageForm::Load},          {"store", ImageForm::Store},
    {"atomic", ImageForm::Atomic},    {"sample", ImageForm::Sample},      {"resinfo", ImageForm::ResourceInfo},
    {"gather4", ImageForm::Gather},   {"gather4h", ImageForm::GatherRow}, {"lod", ImageForm::Lod},
};

constexpr std::pair<std::string_view, ImageForm::Flag> flagsByWord[] = {
    {"pck", ImageForm::Packed}, {"sgn", ImageForm::SignExtended}, {"cd", ImageForm::QuadGradients},
    {"l", ImageForm::Level},    {"mip", ImageForm::Level},        {"resinfo", ImageForm::Level},
    {"cl", ImageForm::Clamp},   {"lz", ImageForm::LevelZero},
};

constexpr std::pair<RdnaTrait, ImageForm::Flag> flagsByTrait[] = {
    {RdnaTrait::TexelOffset, ImageForm::Offset},          {RdnaTrait::Bias, ImageForm::Bias},
    {RdnaTrait::Comparand, ImageForm::Compare},           {RdnaTrait::Gradients, ImageForm::Gradients},
    {RdnaTrait::HalfGradients, ImageForm::HalfGradients}, {RdnaTrait::Gather, ImageForm::FourValues},
};

} // namespace

std::optional<ImageForm> ImageForm::of(const RdnaInstruction& inst) {
    const RdnaImage& image = inst.image;
    const auto* named = std::ranges::find_if(kindsByWord, [&](const auto& row) { return nameHas(inst, row.first); });
    if (named == std::end(kindsByWord)) return std::nullopt;
    ImageForm form{named->second, inst.generation, inst.waveSize, image.dim, image.dmask};
    const auto setIf = [&](bool holds, Flag flag) { form.flags |= holds ? flag : 0; };
    for (const auto& [word, flag] : flagsByWord) setIf(nameHas(inst, word), flag);
    for (const auto& [trait, flag] : flagsByTrait) setIf(inst.row->has(trait), flag);
    setIf(image.unorm, Unnormalised);
    setIf(image.a16, A16);
    setIf(image.d16, D16);
    setIf(image.lwe, LodWarning);
    if (form.kind != Atomic) return form;

    const bool compares = opcodeName(inst.opcode).ends_with("cmpswap");
    const u32 narrow = compares ? 0x3 : 0x1;
    const u32 wide = compares ? 0xf : 0x3;
    const bool isNewerFloat = inst.generation >= RdnaGeneration::Rdna4 && nameHas(inst, "flt");
    const bool hasWideForm = !isNewerFloat && !nameHas(inst, "pk");
    if (form.dmask != narrow && (form.dmask != wide || !hasWideForm)) return std::nullopt;
    form.atomicBytes = form.dmask == narrow ? 4 : 8;
    return form;
}

u32 ImageForm::dataRows() const {
    const u32 values = has(FourValues) ? 4 : std::max(1, std::popcount(dmask));
    return has(D16) ? (values + 1) / 2 : values;
}

BufferForm BufferForm::of(const RdnaInstruction& inst) {
    const std::string_view name = opcodeName(inst.opcode);
    const bool isTyped = inst.encoding == RdnaEncoding::TypedBuffer;
    return {.generation = inst.generation,
            .laneCount = inst.waveSize,
            .components = static_cast<u8>(name.size() - name.rfind('_') - 1),
            .isStore = nameHas(inst, "store"),
            .d16 = nameHas(inst, "d16"),
            .highHalf = nameHas(inst, "hi"),
            .isTyped = isTyped,
            .typedFormat = isTyped ? inst.memory.format : u8{0}};
}

u32 BufferForm::format(u32 descriptorFlags) const {
    return isTyped ? typedFormat : bitField(descriptorFlags, 12, generation >= RdnaGeneration::Rdna3 ? 6 : 7);
}

} // namespace wavelift::images
