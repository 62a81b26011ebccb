#include "InstructionCases/CaseSetup.hpp"

#include "InstructionCases/Formula.hpp"
#include "Support/Error.hpp"

#include <algorithm>

namespace wavelift {
namespace {

constexpr u32 ldsUnit = 1024;
constexpr u32 maxCount = 1 << 16;

u32 parseCount(std::string_view text) {
    const u64 count = evaluateFormula(text);
    if (count == 0 || count > maxCount) fail(ErrorCode::BadInput, "'{}' is not within 1 to {}", text, maxCount);
    return count;
}

Dim3 parseSize(std::string_view text) {
    Dim3 size{1, 1, 1};
    for (u32& extent : size) {
        const size_t comma = text.find(',');
        extent = parseCount(text.substr(0, comma));
        if (comma == std::string_view::npos) return size;
        text.remove_prefix(comma + 1);
    }
    fail(ErrorCode::BadInput, "a size has at most three numbers");
}

std::string spell(std::string_view name, const Dim3& size) {
    return fmt::format("{}={},{},{}", name, size[0], size[1], size[2]);
}

} // namespace

CaseState CaseSetup::blankState(u32 waveSize) const {
    if (globalSize && !groupSize) fail(ErrorCode::BadInput, "a setup with 'global' needs 'block'");
    CaseState state(waveSize, std::max(vgprCount, RdnaWaveState::vectorCount));
    state.lds.resize(ldsBytes / 4);
    if (isLaunch()) std::ranges::fill(state.lds, 0);
    return state;
}

void CaseSetup::assign(std::string_view assignment) {
    const std::string_view value = assignment.substr(assignment.find('=') + 1);
    if (assignment.starts_with("lds="))
        ldsBytes = parseCount(value);
    else if (assignment.starts_with("vgprs="))
        vgprCount = std::min(parseCount(value), maxVgprs(RdnaGeneration::Gfx1250));
    else if (assignment.starts_with("repeat="))
        repeat = parseCount(value);
    else if (assignment == "observe=memory")
        observesOnlyMemory = true;
    else if (assignment.starts_with("block="))
        groupSize = parseSize(value);
    else if (assignment.starts_with("global="))
        globalSize = parseSize(value);
    else if (assignment.starts_with("cluster="))
        clusterSize = parseSize(value);
    else if (assignment.starts_with("barrier-width="))
        ldsBarrierWidth = parseCount(value);
    else if (assignment.starts_with("cut="))
        cutInterval = parseCount(value);
    else
        fail(ErrorCode::BadInput,
             "'{}' is not lds=, vgprs=, repeat=, observe=memory, block=, global=, cluster=, barrier-width= or cut=",
             assignment);
    if (ldsBytes % ldsUnit != 0) fail(ErrorCode::BadInput, "the LDS's size must be a multiple of {}", ldsUnit);
}

std::vector<std::string> CaseSetup::assignments() const {
    std::vector<std::string> words;
    if (ldsBytes != CaseState::ldsBytes) words.push_back(fmt::format("lds={}", ldsBytes));
    if (vgprCount != RdnaWaveState::vectorCount) words.push_back(fmt::format("vgprs={}", vgprCount));
    if (repeat != 1) words.push_back(fmt::format("repeat={}", repeat));
    if (observesOnlyMemory) words.emplace_back("observe=memory");
    if (groupSize) words.push_back(spell("block", *groupSize));
    if (globalSize) words.push_back(spell("global", *globalSize));
    if (clusterSize != Dim3{}) words.push_back(spell("cluster", clusterSize));
    if (ldsBarrierWidth != 0) words.push_back(fmt::format("barrier-width={}", ldsBarrierWidth));
    if (cutInterval != 0) words.push_back(fmt::format("cut={}", cutInterval));
    return words;
}

} // namespace wavelift
