#include "Diff/DiffText.hpp"

#include <fmt/core.h>
#include <llvm/ADT/APFloat.h>

namespace wavelift {
namespace {

std::string numberText(u64 bits, DiffType::Kind number, unsigned width) {
    using llvm::APFloat;
    using enum DiffType::Kind;
    bits &= lowBits(width);
    switch (number) {
    case Signed: return std::to_string(signExtend(bits, width));
    case BFloat: return numberText(bits << 16, Float, 32);
    case Float:
        if (width == 64) return fmt::format("{}", std::bit_cast<double>(bits));
        if (width == 32) return fmt::format("{}", std::bit_cast<float>(static_cast<u32>(bits)));
        if (width == 16) return fmt::format("{}", APFloat(APFloat::IEEEhalf(), llvm::APInt(16, bits)).convertToFloat());
        break;
    case Bits:
        if (width >= 32) return fmt::format("{}, as a float {}", bits, numberText(bits, Float, width));
        break;
    case Unsigned: break;
    }
    return std::to_string(bits);
}

std::string nameOf(const Dim3& group) { return fmt::format("workgroup ({},{},{})", group[0], group[1], group[2]); }

std::string plainFault(const Fault& fault) {
    constexpr const char* kinds[] = {"load",     "store",    "misaligned", "trap",      "bad instruction",
                                     "bad jump", "deadlock", "cancelled",  "timed out", "bad descriptor"};
    return fmt::format("{} fault at {:#x}, {}, wave {}, lane {}, {} bytes at {:#x}",
                       kinds[static_cast<u32>(fault.kind)], fault.pc, nameOf(fault.workgroup), fault.wave, fault.lane,
                       fault.size, fault.address);
}

class Description {
public:
    Description(const DiffReport& report, const DiffNames& names, DiffGuest::Words words)
        : report(report), names(names), words(words) {}

    std::string build() {
        if (report.interpreterFault || report.jitFault)
            line("the engines differ in how the kernel ends\ninterp: {}\njit: {}", ending(report.interpreterFault),
                 ending(report.jitFault));
        else
            line("the engines differ");
        for (const RegionDifference& region : report.memory) addRegion(region);
        if (report.workgroup) addWorkgroup(*report.workgroup);
        if (report.stage) addLocation(*report.stage);
        return std::move(text);
    }

private:
    template <class... Args>
    void line(fmt::format_string<Args...> format, Args&&... args) {
        text += fmt::format(format, std::forward<Args>(args)...) + '\n';
    }

    std::string ending(const std::optional<Fault>& fault) const {
        if (fault && fault->kind == FaultKind::Cancelled)
            return fmt::format("stopped while still running, at {}", names.instruction(fault->pc));
        return fault ? names.fault(*fault) : "no fault";
    }

    void addPair(std::string_view indent, u64 interpreted, u64 compiled, DiffType type) {
        line("{0}interp: {1}\n{0}jit:    {2}", indent, describe(interpreted, type), describe(compiled, type));
    }

    void addValues(std::span<const DiffValue> values) {
        constexpr size_t maxShown = 4;
        for (const DiffValue& value : values.first(std::min(values.size(), maxShown))) {
            line("  {}{}", value.place, value.lane ? fmt::format(", lane {}", *value.lane) : "");
            addPair("    ", value.interpreted, value.compiled, value.type);
        }
        if (values.size() > maxShown) line("  and {} more", values.size() - maxShown);
    }

    void addRegion(const RegionDifference& region) {
        line("{}: {} of {} elements differ, first [{}]",
             region.base == sharedWindow ? "GDS" : names.region(region.base), region.elements,
             divideRoundingUp(region.size, region.elementBytes), region.firstElement);
        addPair("  ", region.interpreted, region.compiled, names.elementType(region.base));
    }

    void addWorkgroup(const WorkgroupDifference& group) {
        if (group.lds) {
            line("the {} at the end of {}:", words.localMemory, nameOf(group.id));
            addValues({&*group.lds, 1});
        }
        if (group.output) {
            line("the exports and messages of {}:", nameOf(group.id));
            addValues({&*group.output, 1});
        }
        if (group.registers.empty()) return;
        line("the registers at the end of {}, wave {}:", nameOf(group.id), group.wave);
        addValues(group.registers);
    }

    void addLocation(const JitStage& stage) {
        const std::vector<u64>& suspects = report.suspects;
        line("");
        if (report.divergence) addDivergence(*report.divergence);
        if (suspects.size() == 1)
            line("watching this instruction hides the bug:\n  {}", names.instruction(suspects.front()));
        else if (!suspects.empty())
            line("watching hides the bug; it lies among {} instructions\n  from {}\n  to   {}", suspects.size(),
                 names.instruction(suspects.front()), names.instruction(suspects.back()));
        else if (!report.divergence)
            line("no instruction that can be watched is seen to diverge");
        if (stage.kind == JitStage::Kind::Pass)
            line("stage at fault: the pass '{}'{}", stage.name,
                 stage.passLimit != 0 ? fmt::format(" (optional pass {})", stage.passLimit) : "");
        else
            line("stage at fault: {}", stage.name);
    }

    void addDivergence(const Divergence& found) {
        line("first {}: {}", report.suspects.empty() ? "diverging instruction" : "instruction seen to diverge",
             names.instruction(found.pc));
        line("  {}, wave {}, lane {}, execution {}, {} {:#x}", nameOf(found.workgroup), found.wave, found.lane,
             found.execution, words.activeLanes, found.exec);
        for (const DiffValue& input : found.inputs)
            line("  input {} = {}", input.place, describe(input.interpreted, input.type));
        addValues(found.results);
        if (found.results.empty()) line("  an engine faults here, or the JIT does not get here");
    }

    const DiffReport& report;
    const DiffNames& names;
    const DiffGuest::Words words;
    std::string text;
};

} // namespace

std::string describe(u64 bits, DiffType type) {
    const unsigned width = std::max<unsigned>(type.bits, 1);
    // A register holds several narrow values, or one and other bits.
    const unsigned count = width < 32 && (type.isPacked || bits >> width != 0) ? 32 / width : 1;
    std::string numbers;
    for (unsigned index = 0; index < count; ++index)
        numbers += (index != 0 ? ", " : "") + numberText(bits >> index * width, type.kind, width);
    return fmt::format("{:#0{}x} ({})", bits, 2 + count * width / 4, numbers);
}

std::string describe(const DiffReport& report, const DiffGuest& guest, DiffNames names) {
    if (!names.instruction)
        names.instruction = [&](u64 pc) { return fmt::format("{:#x}: {}", pc, guest.instructionAt(pc)); };
    if (!names.fault) names.fault = plainFault;
    if (!names.region) names.region = [](u64 base) { return fmt::format("the buffer at {:#x}", base); };
    if (!names.elementType) names.elementType = [](u64) { return DiffType{}; };
    return Description(report, names, guest.words()).build();
}

} // namespace wavelift
