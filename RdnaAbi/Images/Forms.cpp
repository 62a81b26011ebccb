// From decoded instructions to what the routines need to know about them.
#include "RdnaAbi/Images/Images.hpp"
#include "RdnaDecoder/RdnaTable.hpp"

#include <algorithm>
#include <bit>

namespace wavelift::images {
namespace {

/// Whether the opcode's name has this word between underscores, or at its end.
bool nameHas(std::string_view rest, std::string_view word) {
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

/// What an opcode's name says.
struct Named {
    std::optional<ImageForm::Kind> kind;
    u16 flags = 0;
    bool d16 = false;
    bool highHalf = false;
};

// The interpreter asks each time that it runs an instruction.
const Named& namedBy(RdnaOpcode opcode) {
    static const auto table = [] {
        std::array<Named, rdnaOpcodeCount> all{};
        for (size_t number = 0; number < all.size(); ++number) {
            const std::string_view name = opcodeName(static_cast<RdnaOpcode>(number));
            if (!name.starts_with("image_") && name.find("_format_") == std::string_view::npos) continue;
            Named& named = all[number] = {.d16 = nameHas(name, "d16"), .highHalf = nameHas(name, "hi")};
            for (const auto& [word, kind] : kindsByWord)
                if (!named.kind && nameHas(name, word)) named.kind = kind;
            for (const auto& [word, flag] : flagsByWord)
                if (nameHas(name, word)) named.flags |= flag;
        }
        return all;
    }();
    return table[static_cast<size_t>(opcode)];
}

} // namespace

std::optional<ImageForm> ImageForm::of(const RdnaInstruction& inst) {
    const RdnaImage& image = inst.image;
    const Named& named = namedBy(inst.opcode);
    if (!named.kind) return std::nullopt;
    ImageForm form{*named.kind, inst.generation, inst.waveSize, image.dim, image.dmask, 0, named.flags};
    const auto setIf = [&](bool holds, Flag flag) { form.flags |= holds ? flag : 0; };
    for (const auto& [trait, flag] : flagsByTrait) setIf(inst.row->has(trait), flag);
    setIf(image.unorm, Unnormalised);
    setIf(image.a16, A16);
    setIf(image.d16, D16);
    setIf(image.lwe, LodWarning);
    if (form.kind != Atomic) return form;

    const std::string_view name = opcodeName(inst.opcode);
    const bool compares = name.ends_with("cmpswap");
    const u32 narrow = compares ? 0x3 : 0x1;
    const u32 wide = compares ? 0xf : 0x3;
    const bool isNewerFloat = inst.generation >= RdnaGeneration::Rdna4 && name.ends_with("flt");
    const bool hasWideForm = !isNewerFloat && !name.ends_with("f16");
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
    const Named& named = namedBy(inst.opcode);
    const bool isTyped = inst.encoding == RdnaEncoding::TypedBuffer;
    return {.generation = inst.generation,
            .laneCount = inst.waveSize,
            .components = static_cast<u8>(name.size() - name.rfind('_') - 1),
            .isStore = named.kind == ImageForm::Store,
            .d16 = named.d16,
            .highHalf = named.highHalf,
            .isTyped = isTyped,
            .typedFormat = isTyped ? inst.memory.format : u8{0}};
}

u32 BufferForm::format(u32 descriptorFlags) const {
    return isTyped ? typedFormat : bitField(descriptorFlags, 12, generation >= RdnaGeneration::Rdna3 ? 6 : 7);
}

} // namespace wavelift::images
