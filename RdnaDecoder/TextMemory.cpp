// The text of memory, image and export instructions.
#include "RdnaDecoder/Text.hpp"

#include <algorithm>

namespace wavelift {
namespace {

bool isGfx12(const RdnaInstruction& instruction) { return instruction.generation >= RdnaGeneration::Rdna4; }

bool hasRole(const RdnaInstruction& instruction, RdnaRole role) {
    return std::ranges::count(instruction.row->slots(), role, &RdnaSlot::role) != 0;
}

std::string temporalHintText(const RdnaInstruction& instruction) {
    static constexpr const char* atomic[] = {"", "RETURN", "NT", "NT_RETURN", "CASCADE_RT", "", "CASCADE_NT", ""};
    static constexpr const char* load[] = {"", "NT", "HT", "LU", "NT_RT", "RT_NT", "NT_HT", ""};
    static constexpr const char* store[] = {"", "NT", "HT", "WB", "NT_RT", "RT_NT", "NT_HT", "NT_WB"};
    constexpr unsigned lastUse = 3;
    constexpr unsigned deviceScope = 2;
    constexpr unsigned systemScope = 3;
    const RdnaCachePolicy& cache = instruction.memory.cache;
    const bool isAtomic = instruction.row->has(RdnaTrait::Atomic);
    const std::string_view mnemonic = instruction.mnemonic();
    const bool isStore = mnemonic.find("store") != std::string_view::npos || mnemonic.starts_with("tensor_s");
    std::string_view name = (isAtomic ? atomic : isStore ? store : load)[cache.temporalHint];
    if (!isAtomic && cache.temporalHint == lastUse && cache.scope == systemScope) name = "BYPASS";
    if (name.empty() || (name.starts_with("CASCADE") && cache.scope < deviceScope))
        return fmt::format("{:#x}", cache.temporalHint);
    return fmt::format("TH_{}_{}", isAtomic ? "ATOMIC" : isStore ? "STORE" : "LOAD", name);
}

void addCachePolicy(Line& line, const RdnaInstruction& instruction) {
    static constexpr const char* scopes[] = {"CU", "SE", "DEV", "SYS"};
    const RdnaCachePolicy& cache = instruction.memory.cache;
    line.modifier(instruction.memory.scaleOffset, "scale_offset");
    line.modifier(cache.glc, "glc");
    line.modifier(cache.slc, "slc");
    line.modifier(cache.dlc, "dlc");
    if (cache.temporalHint != 0) line.modifier(true, "th:{}", temporalHintText(instruction));
    line.modifier(cache.scope != 0, "scope:SCOPE_{}", scopes[cache.scope]);
    line.modifier(cache.nonVolatile, "nv");
}

/// For the encodings in which one field names both what is stored and what is loaded.
const RdnaOperand& dataRegisters(const RdnaInstruction& instruction) {
    return instruction.memory.data.isPresent() ? instruction.memory.data : instruction.dst[0];
}

std::string scalarOffsetText(const RdnaMemory& memory) {
    return memory.scalarOffset.isPresent() ? toText(memory.scalarOffset) : "null";
}

std::string imageAddressText(const RdnaImage& image) {
    std::string list;
    for (const RdnaImage::Registers& part : std::span(image.addresses).first(image.addressCount))
        list.append(list.empty() ? "" : ", ").append(registerRange("v", part.index, part.dwords));
    return image.addressCount == 1 ? list : "[" + list + "]";
}

std::string exportTargetText(unsigned target) {
    struct Targets {
        unsigned first;
        unsigned count;
        const char* name;
    };
    static constexpr Targets known[] = {{0, 8, "mrt"},    {8, 1, "mrtz"},  {9, 1, "null"},
                                        {12, 5, "pos"},   {20, 1, "prim"}, {21, 2, "dual_src_blend"},
                                        {32, 32, "param"}};
    for (const auto& [first, count, name] : known)
        if (target - first < count) return count == 1 ? name : name + std::to_string(target - first);
    return fmt::format("invalid_target_{}", target);
}

} // namespace

std::string scalarMemoryText(const RdnaInstruction& instruction) {
    const RdnaMemory& memory = instruction.memory;
    const std::string offset = fmt::format("{:#x}", memory.offset);
    Line line(instruction.mnemonic());
    if (instruction.mnemonic().find("prefetch") != std::string_view::npos) {
        line.operandIfPresent(memory.base);
        line.operand(offset);
        line.operand(scalarOffsetText(memory));
        line.operand(std::to_string(memory.data.value));
        return line.text;
    }
    line.operandIfPresent(dataRegisters(instruction));
    if (!memory.base.isPresent()) return line.text;
    line.operand(toText(memory.base));
    const bool showsOffset = memory.offset != 0 || isGfx12(instruction);
    line.operand(showsOffset && !memory.scalarOffset.isPresent() ? offset : scalarOffsetText(memory));
    line.modifier(showsOffset && memory.scalarOffset.isPresent(), "offset:{}", offset);
    if (dataRegisters(instruction).isPresent() && !memory.data.isConstant()) addCachePolicy(line, instruction);
    return line.text;
}

std::string ldsText(const RdnaInstruction& instruction) {
    const RdnaMemory& memory = instruction.memory;
    Line line(instruction.mnemonic());
    if (instruction.opcode == RdnaOpcode::DS_NOP) return line.text;
    for (const RdnaOperand* operand : {&instruction.dst.front(), &memory.address, &memory.data, &memory.data2})
        line.operandIfPresent(*operand);
    line.modifier(memory.offset != 0, "offset{}:{}", instruction.row->has(RdnaTrait::TwoOffsets) ? "0" : "",
                  memory.offset);
    line.modifier(memory.offset2 != 0, "offset1:{}", memory.offset2);
    line.modifier(memory.gds, "gds");
    return line.text;
}

std::string flatText(const RdnaInstruction& instruction) {
    const RdnaMemory& memory = instruction.memory;
    Line line(instruction.mnemonic());
    line.operandIfPresent(instruction.dst[0]);
    const bool isDataFirst = std::ranges::any_of(instruction.row->slots(), [](const RdnaSlot& slot) {
        return slot.role == RdnaRole::Data && slot.field == RdnaField::Dst;
    });
    if (isDataFirst) line.operand(toText(memory.data));
    if (hasRole(instruction, RdnaRole::Address)) line.operand(toText(memory.address));
    if (!isDataFirst) line.operandIfPresent(memory.data);
    const bool saysOff = hasRole(instruction, RdnaRole::Base) && instruction.encoding != RdnaEncoding::Flat;
    if (instruction.opcode == RdnaOpcode::TENSOR_SAVE && !memory.base.isPresent())
        line.operand("null");
    else if (saysOff || memory.base.isPresent())
        line.operand(toText(memory.base));
    line.modifier(memory.offset != 0 && !instruction.row->slots().empty(), "offset:{}", memory.offset);
    addCachePolicy(line, instruction);
    line.modifier(memory.lds, "lds");
    return line.text;
}

std::string bufferText(const RdnaInstruction& instruction) {
    constexpr unsigned defaultFormat = 1;
    const RdnaMemory& memory = instruction.memory;
    Line line(instruction.mnemonic());
    if (!memory.base.isPresent()) return line.text;
    line.operandIfPresent(dataRegisters(instruction));
    line.operand(toText(memory.address));
    line.operand(toText(memory.base));
    line.operand(scalarOffsetText(memory));
    const bool isTyped = instruction.encoding == RdnaEncoding::TypedBuffer;
    line.modifier(isTyped && memory.format != defaultFormat, "format:{}", memory.format);
    line.modifier(memory.idxen, "idxen");
    line.modifier(memory.offen, "offen");
    line.modifier(memory.offset != 0, "offset:{}", memory.offset);
    addCachePolicy(line, instruction);
    line.modifier(memory.lds, "lds");
    line.modifier(memory.tfe, "tfe");
    return line.text;
}

std::string tensorText(const RdnaInstruction& instruction) {
    const auto isNull = [&](unsigned group) { return instruction.src[group].kind == RdnaOperandKind::Null; };
    Line line(instruction.mnemonic());
    for (unsigned group = 0; group < (isNull(2) && isNull(3) ? 2 : 4); ++group)
        line.operand(toText(instruction.src[group]));
    addCachePolicy(line, instruction);
    return line.text;
}

std::string imageText(const RdnaInstruction& instruction) {
    static constexpr const char* dimensions[] = {"1D",       "2D",       "3D",      "CUBE",
                                                 "1D_ARRAY", "2D_ARRAY", "2D_MSAA", "2D_MSAA_ARRAY"};
    const RdnaImage& image = instruction.image;
    Line line(instruction.mnemonic());
    line.operand(toText(dataRegisters(instruction)));
    line.operand(imageAddressText(image));
    line.operand(toText(instruction.memory.base));
    line.operandIfPresent(image.sampler);
    if (instruction.row->has(RdnaTrait::Ray)) {
        line.modifier(image.a16, "a16");
        return line.text;
    }
    line.modifier(image.dmask != 0, "dmask:{:#x}", image.dmask);
    line.modifier(true, "dim:SQ_RSRC_IMG_{}", dimensions[image.dim]);
    line.modifier(image.unorm, "unorm");
    addCachePolicy(line, instruction);
    line.modifier(image.r128, "r128");
    line.modifier(image.a16, "a16");
    line.modifier(instruction.memory.tfe, "tfe");
    line.modifier(image.lwe, "lwe");
    line.modifier(image.d16, "d16");
    return line.text;
}

std::string exportText(const RdnaInstruction& instruction) {
    const RdnaGraphics& graphics = instruction.graphics;
    Line line(instruction.mnemonic());
    line.modifier(true, "{}", exportTargetText(graphics.exportTarget));
    for (const RdnaOperand& source : instruction.src) line.operand(toText(source));
    line.modifier(graphics.done, "done");
    line.modifier(graphics.compressed, "compr");
    line.modifier(graphics.validMask, "vm");
    line.modifier(graphics.perRow, "row_en");
    return line.text;
}

} // namespace wavelift
