// Reads and writes the assignments described in docs/instruction-tests.md.
#include "InstructionCases/CaseState.hpp"

#include "InstructionCases/Formula.hpp"
#include "RdnaDecoder/RdnaOperand.hpp"
#include "Support/Error.hpp"

#include <algorithm>
#include <bit>
#include <charconv>

namespace wavelift {
namespace {

constexpr u32 ttmpCount = 16;
constexpr u32 outputHeadDwords = 6;
constexpr std::string_view channelNames = "xyzw";

struct NamedScalar {
    std::string_view name;
    u32 index;
    bool isLaneMask = false;
};

constexpr std::array<NamedScalar, 9> namedScalars{{
    {"vcc_lo", ScalarIndex::vccLo},
    {"vcc_hi", ScalarIndex::vccHi},
    {"vcc", ScalarIndex::vccLo, true},
    {"exec_lo", ScalarIndex::execLo},
    {"exec_hi", ScalarIndex::execHi},
    {"exec", ScalarIndex::execLo, true},
    {"m0", ScalarIndex::m0},
    {"scc", CaseState::sccIndex},
    {"mode", CaseState::modeIndex},
}};

constexpr std::array<std::pair<FaultKind, std::string_view>, 10> faultNames{{
    {FaultKind::Load, "load"},
    {FaultKind::Store, "store"},
    {FaultKind::Misaligned, "misaligned"},
    {FaultKind::Trap, "trap"},
    {FaultKind::BadInstruction, "bad-instruction"},
    {FaultKind::BadJump, "bad-jump"},
    {FaultKind::Deadlock, "deadlock"},
    {FaultKind::Cancelled, "cancelled"},
    {FaultKind::TimedOut, "timed-out"},
    {FaultKind::BadDescriptor, "bad-descriptor"},
}};

/// Before and after the first `separator`; the second is absent if there is none.
std::pair<std::string_view, std::optional<std::string_view>> cut(std::string_view text, std::string_view separator) {
    const size_t at = text.find(separator);
    if (at == std::string_view::npos) return {text, std::nullopt};
    return {text.substr(0, at), text.substr(at + separator.size())};
}

template <class Float, class Bits>
u64 floatBits(std::string_view text) {
    Float value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size())
        fail(ErrorCode::BadInput, "'{}' is not a {}-bit float", text, 8 * sizeof(Float));
    return std::bit_cast<Bits>(value);
}

u64 elementValue(std::string_view text, u64 index, bool isWide) {
    if (text.find('.') != std::string_view::npos)
        return isWide ? floatBits<double, u64>(text) : floatBits<float, u32>(text);
    const u64 value = evaluateFormula(text, index);
    if (!isWide && value > UINT32_MAX && signExtend(value, 32) != static_cast<i64>(value))
        fail(ErrorCode::BadInput, "'{}' does not fit in 32 bits", text);
    return value;
}

/// A row of 32- or 64-bit elements within some dwords: lanes, consecutive registers or consecutive memory.
struct Place {
    std::span<u32> dwords; // from the first element on
    u32 stride = 1;        // between elements
    u32 highOffset = 0;    // from an element's low dword to its high one; 0 if it has none
    u64 capacity = 1;
    std::optional<u64> count; // of elements that the values repeat over
    u64 firstIndex = 0;       // the value of `lane` or `i` in the first element

    void fill(std::string_view list) const {
        std::vector<std::string_view> values;
        for (std::optional rest = list; rest;) std::tie(values.emplace_back(), rest) = cut(*rest, ",");
        const u64 total = count.value_or(values.size());
        if (total > capacity) fail(ErrorCode::BadInput, "there is room for only {} values", capacity);
        if (values.size() > total) fail(ErrorCode::BadInput, "there are {} values for {} places", values.size(), total);
        for (u64 element = 0; element < total; ++element) {
            const u64 value = elementValue(values[element % values.size()], firstIndex + element, highOffset != 0);
            dwords[element * stride] = static_cast<u32>(value);
            if (highOffset != 0) dwords[element * stride + highOffset] = value >> 32;
        }
    }
};

struct Range {
    u64 first = 0;
    std::optional<u64> last;
};

/// "[4]", or "[4..7]" if the separator is "..". Both ends must be below `limit`.
Range parseRange(std::string_view text, std::string_view separator, u64 limit) {
    if (!text.starts_with('[') || !text.ends_with(']')) fail(ErrorCode::BadInput, "expected a range in brackets");
    const auto [first, last] = cut(text.substr(1, text.size() - 2), separator);
    const Range range{evaluateFormula(first), last ? std::optional(evaluateFormula(*last)) : std::nullopt};
    const u64 end = range.last.value_or(range.first);
    if (range.first > end || end >= limit) fail(ErrorCode::BadInput, "{} is not within 0 to {}", text, limit - 1);
    return range;
}

/// "4" or "[4:5]": the first register, and whether it starts a pair.
std::pair<u32, bool> parseRegisters(std::string_view text, u32 limit) {
    const Range range = parseRange(text.starts_with('[') ? std::string(text) : fmt::format("[{}]", text), ":", limit);
    if (range.last && *range.last != range.first + 1) fail(ErrorCode::BadInput, "{} is not a pair of registers", text);
    return {range.first, range.last.has_value()};
}

Place consecutive(std::span<u32> dwords, bool isWide) {
    const u32 width = isWide ? 2 : 1;
    return {.dwords = dwords, .stride = width, .highOffset = width - 1, .capacity = dwords.size() / width};
}

Place scalarPlace(std::span<u32> file, std::string_view registers) {
    const auto [first, isPair] = parseRegisters(registers, file.size());
    return consecutive(file.subspan(first), isPair);
}

Place vectorPlace(std::span<u32> vectors, u32 waveSize, std::string_view text) {
    const size_t lanesAt = std::min(text.find('[', 1), text.size());
    const auto [first, isPair] = parseRegisters(text.substr(0, lanesAt), vectors.size() / waveSize);
    const Range lanes =
        lanesAt == text.size() ? Range{0, waveSize - 1} : parseRange(text.substr(lanesAt), "..", waveSize);
    return {.dwords = vectors.subspan(first * waveSize + lanes.first),
            .highOffset = isPair ? waveSize : 0,
            .capacity = waveSize - lanes.first,
            .count = lanes.last ? std::optional(*lanes.last - lanes.first + 1) : std::nullopt,
            .firstIndex = lanes.first};
}

/// "0" is the head of the first output, and "0.x" or "0.x[4..7]" some of its lanes.
Place outputPlace(CaseState& state, std::string_view text) {
    const auto [number, channel] = cut(text, ".");
    const u64 index = evaluateFormula(number);
    if (index > state.outputs.size()) fail(ErrorCode::BadInput, "name output {} first", state.outputs.size());
    if (index == state.outputs.size()) state.outputs.emplace_back(outputHeadDwords + 4 * state.waveSize);
    const std::span output(state.outputs[index]);
    if (!channel) return consecutive(output.first(outputHeadDwords), false);
    const size_t row = channel->empty() ? channelNames.npos : channelNames.find(channel->front());
    if (row == channelNames.npos) fail(ErrorCode::BadInput, "an output's channels are x, y, z and w");
    return vectorPlace(output.subspan(outputHeadDwords), state.waveSize, fmt::format("{}{}", row, channel->substr(1)));
}

Place memoryPlace(std::span<u32> memory, std::string_view text) {
    const bool isWide = text.starts_with("64");
    const Range bytes = parseRange(text.substr(isWide ? 2 : 0), "..", memory.size_bytes());
    Place place = consecutive(memory.subspan(bytes.first / 4), isWide);
    const u64 size = bytes.last ? *bytes.last - bytes.first + 1 : 0;
    if (bytes.first % 4 != 0 || size % (4 * place.stride) != 0)
        fail(ErrorCode::BadInput, "the bytes must start at a dword and hold whole elements");
    if (bytes.last) place.count = size / (4 * place.stride);
    return place;
}

Place findPlace(CaseState& state, std::string_view name) {
    const std::span scalars(state.scalars);
    if (const auto* named = std::ranges::find(namedScalars, name, &NamedScalar::name); named != namedScalars.end()) {
        const bool isWide = named->isLaneMask && state.waveSize == 64;
        return consecutive(scalars.subspan(named->index, isWide ? 2 : 1), isWide);
    }
    if (name.starts_with("lds")) return memoryPlace(state.lds, name.substr(3));
    if (name.starts_with("mem")) return memoryPlace(state.memory, name.substr(3));
    if (name.starts_with("out")) return outputPlace(state, name.substr(3));
    if (name.starts_with("ttmp")) return scalarPlace(scalars.subspan(ScalarIndex::ttmp0, ttmpCount), name.substr(4));
    if (name.starts_with('s')) return scalarPlace(scalars.first(ScalarIndex::sgprCount), name.substr(1));
    if (name.starts_with('v')) return vectorPlace(state.vectors, state.waveSize, name.substr(1));
    fail(ErrorCode::BadInput, "'{}' is not a register or a memory", name);
}

void assignFault(std::optional<Fault>& fault, std::string_view name, std::string_view value) {
    if (name == "fault") {
        const auto* kind = std::ranges::find_if(faultNames, [&](const auto& each) { return each.second == value; });
        if (kind == faultNames.end()) fail(ErrorCode::BadInput, "'{}' is not a kind of fault", value);
        fault = Fault{.kind = kind->first};
    } else if (!fault) {
        fail(ErrorCode::BadInput, "name the kind of fault first");
    } else if (name == "fault.pc") {
        fault->pc = evaluateFormula(value);
    } else if (name == "fault.lane") {
        fault->lane = elementValue(value, 0, false);
    } else if (name == "fault.address") {
        fault->address = evaluateFormula(value);
    } else if (name == "fault.size") {
        fault->size = elementValue(value, 0, false);
    } else {
        fail(ErrorCode::BadInput, "a fault has only pc, lane, address and size");
    }
}

/// Adds one assignment for each run of dwords that differ. A dword advances the bracketed position by `step`.
void addRuns(std::vector<std::string>& changes, std::string_view name, std::span<const u32> before,
             std::span<const u32> after, u32 step) {
    for (size_t index = 0; index < after.size(); ++index) {
        if (before[index] == after[index]) continue;
        if (index > 0 && before[index - 1] != after[index - 1])
            changes.back() += fmt::format(",{:#x}", after[index]);
        else
            changes.push_back(fmt::format("{}[{}]={:#x}", name, index * step, after[index]));
    }
}

void addOutputs(std::vector<std::string>& changes, const CaseState& before, const CaseState& after) {
    const std::vector<u32> blank(outputHeadDwords + 4 * after.waveSize);
    for (size_t index = 0; index < after.outputs.size(); ++index) {
        const bool isNew = index >= before.outputs.size();
        const std::span<const u32> old = isNew ? blank : before.outputs[index], now = after.outputs[index];
        if (isNew || !std::ranges::equal(old.first(outputHeadDwords), now.first(outputHeadDwords)))
            changes.push_back(fmt::format("out{}={},{:#x},{:#x},{:#x},{:#x},{:#x}", index, now[0], now[1], now[2],
                                          now[3], now[4], now[5]));
        for (u32 row = 0; row < channelNames.size(); ++row) {
            const u32 first = outputHeadDwords + row * after.waveSize;
            addRuns(changes, fmt::format("out{}.{}", index, channelNames[row]), old.subspan(first, after.waveSize),
                    now.subspan(first, after.waveSize), 1);
        }
    }
    if (after.outputs.size() < before.outputs.size()) changes.push_back(fmt::format("no out{}", after.outputs.size()));
}

} // namespace

CaseState::CaseState(u32 waveSize, u32 vgprs)
    : waveSize(waveSize), scalars(modeIndex + 1), vectors(vgprs * waveSize, background), lds(ldsBytes / 4, background),
      memory(memoryBytes / 4, background) {
    std::fill_n(scalars.begin(), ScalarIndex::ttmp0 + ttmpCount, background);
    std::fill_n(scalars.begin() + ScalarIndex::execLo, waveSize / 32, UINT32_MAX);
    scalars[modeIndex] = RdnaProgram{}.mode;
}

std::string CaseState::scalarName(u32 index) {
    if (const auto* named = std::ranges::find(namedScalars, index, &NamedScalar::index); named != namedScalars.end())
        return std::string(named->name);
    return index < ScalarIndex::ttmp0 ? fmt::format("s{}", index) : fmt::format("ttmp{}", index - ScalarIndex::ttmp0);
}

void CaseState::assign(std::string_view assignment) {
    try {
        const auto [name, values] = cut(assignment, "=");
        if (!values) fail(ErrorCode::BadInput, "expected '='");
        if (name.starts_with("fault"))
            assignFault(fault, name, *values);
        else
            findPlace(*this, name).fill(*values);
        if (scalars[sccIndex] > 1) fail(ErrorCode::BadInput, "SCC is 0 or 1");
    } catch (const Error& error) {
        fail(error.code(), "in '{}': {}", assignment, error.what());
    }
}

std::vector<std::string> CaseState::changesFrom(const CaseState& before) const {
    // After a fault, the rest of the state is unspecified.
    if (fault && fault == before.fault) return {};
    if (fault) {
        const auto* kind =
            std::ranges::find_if(faultNames, [&](const auto& each) { return each.first == fault->kind; });
        return {fmt::format("fault={}", kind->second), fmt::format("fault.pc={}", fault->pc),
                fmt::format("fault.lane={}", fault->lane), fmt::format("fault.address={:#x}", fault->address),
                fmt::format("fault.size={}", fault->size)};
    }
    std::vector<std::string> changes;
    for (u32 index = 0; index < scalars.size(); ++index)
        if (scalars[index] != before.scalars[index])
            changes.push_back(fmt::format("{}={:#x}", scalarName(index), scalars[index]));
    for (u32 index = 0; index < vgprCount(); ++index)
        addRuns(changes, fmt::format("v{}", index), std::span(before.vectors).subspan(index * waveSize, waveSize),
                std::span(vectors).subspan(index * waveSize, waveSize), 1);
    addRuns(changes, "lds", before.lds, lds, 4);
    addRuns(changes, "mem", before.memory, memory, 4);
    addOutputs(changes, before, *this);
    return changes;
}

void CaseState::copyTo(RdnaWaveState& wave) const {
    std::copy_n(scalars.begin(), wave.scalars.size(), wave.scalars.begin());
    wave.scc = scalars[sccIndex];
    wave.mode = scalars[modeIndex];
    wave.vectors.growTo(vgprCount());
    for (u32 index = 0; index < vgprCount(); ++index)
        std::copy_n(vectors.begin() + index * waveSize, waveSize, wave.vectors[index].begin());
}

void CaseState::copyFrom(const RdnaWaveState& wave) {
    std::ranges::copy(wave.scalars, scalars.begin());
    scalars[sccIndex] = wave.scc;
    scalars[modeIndex] = wave.mode;
    for (u32 index = 0; index < vgprCount(); ++index)
        std::copy_n(wave.vectors[index].begin(), waveSize, vectors.begin() + index * waveSize);
}

void CaseState::add(const RdnaOutput& output) {
    const auto [target, channels, flags] = output.header;
    std::vector<u32>& dwords = outputs.emplace_back();
    dwords = {target, channels, flags, output.m0, static_cast<u32>(output.exec), static_cast<u32>(output.exec >> 32)};
    for (const RdnaOutput::Row& row : output.values) dwords.insert(dwords.end(), row.begin(), row.begin() + waveSize);
}

} // namespace wavelift
