// The list of targets.
#include "RdnaDecoder/RdnaTarget.hpp"

#include "Support/Error.hpp"

#include <algorithm>

namespace wavelift {
namespace {

constexpr RdnaTarget targets[] = {
#define RDNA_TARGET(name, generation, mach, set) {name, RdnaGeneration::generation, mach, set},
#include "RdnaDecoder/Generated/Targets.def"
#undef RDNA_TARGET
};

char lowerCase(char letter) { return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter; }

} // namespace

std::span<const RdnaTarget> allTargets() { return targets; }

std::optional<RdnaTarget> findTarget(std::string_view name) {
    for (const RdnaTarget& target : targets)
        if (std::ranges::equal(name, target.name, {}, lowerCase)) return target;
    return std::nullopt;
}

std::optional<RdnaTarget> findTargetByElfMach(unsigned elfMach) {
    for (const RdnaTarget& target : targets)
        if (target.elfMach == elfMach) return target;
    return std::nullopt;
}

RdnaTarget targetNamed(std::string_view name) {
    // A target ID adds features in either order (LLVM's AMDGPU guide). Neither changes what code computes.
    std::string_view processor = name;
    for (const std::string_view feature : {":xnack", ":sramecc", ":xnack"})
        if (processor.ends_with('+') || processor.ends_with('-'))
            if (const auto rest = processor.substr(0, processor.size() - 1); rest.ends_with(feature))
                processor = rest.substr(0, rest.size() - feature.size());
    if (const auto target = findTarget(processor)) return *target;
    std::string known;
    for (const RdnaTarget& target : targets) known.append(known.empty() ? "" : ", ").append(target.name);
    fail(ErrorCode::Unsupported, "unsupported target '{}'; the targets are {}", name, known);
}

} // namespace wavelift
