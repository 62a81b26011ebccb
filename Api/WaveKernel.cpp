#include "Api/WaveKernel.hpp"

#include "Api/Explanation.hpp"
#include "Support/Error.hpp"
#include "WaveDecoder/Text.hpp"
#include "WaveInterpreter/Interpreter.hpp"

#include <llvm/ADT/StringRef.h>

namespace wavelift {
namespace {

class WaveExplanation final : public Explanation {
public:
    using Explanation::Explanation;

private:
    bool isLocal() const { return fault.address >= ldsWindow; }

    std::string headline() const override {
        if (fault.kind == FaultKind::BadJump) return "ran past the end of its code";
        if (fault.kind == FaultKind::Load && isLocal()) return "loaded from outside local memory";
        if (fault.kind == FaultKind::Store && isLocal()) return "stored outside local memory";
        return Explanation::headline();
    }

    std::string whereabouts() override {
        if (isLocal()) return fmt::format(", which is local address {}", fault.address - ldsWindow);
        const std::string nearby = Explanation::whereabouts();
        if (nearby.empty() || fault.address + fault.size > u64{1} << 32)
            note = "a WAVE kernel reaches only the buffers that are mapped in the first 4 GiB";
        return nearby;
    }
};

} // namespace

wave::KernelDispatch WaveKernel::makeDispatch(const RdnaLaunch& launch) const {
    const std::pair<const char*, bool> absent[] = {{"user SGPRs", launch.userSgprs.empty()},
                                                   {"stack", launch.stackBytes == 0},
                                                   {"clusters", launch.clusterSize == Dim3{}},
                                                   {"barriers in local memory", launch.ldsBarrierWidth == 0},
                                                   {"cooperative launches", !launch.isCooperative}};
    for (const auto& [what, isAbsent] : absent)
        if (!isAbsent) fail(ErrorCode::BadInput, "kernel '{}' is for WAVE, which has no {}", name(), what);
    return {program(), {launch.globalSize, launch.groupSize, launch.arguments, launch.dynamicLdsBytes}};
}

EngineMakers WaveKernel::engineMakers() const {
    return {[kept = shared] { return wave::createInterpreter(*kept); },
            [this] { return context.createJit(program(), wave::Hooks{}, name()); }};
}

Recompiled WaveKernel::recompile(const Dim3& groupSize, std::optional<JitOutput> output) const {
    return engines().recompile(makeDispatch({.globalSize = groupSize, .groupSize = groupSize}).get(), output);
}

void WaveKernel::disassemble(const TextWriter& write) const { write(wave::disassemble(program())); }

std::string WaveKernel::describePlace(u64 pc) const {
    const std::optional<u32> index = program().indexAt(pc);
    return fmt::format("{}+{:#x}{}", name(), pc - program().entryPc(),
                       index ? ": " + wave::toText(program().instructions[*index]) : "");
}

std::string WaveKernel::explain(const Fault& fault, const RdnaLaunch* launch) const {
    return WaveExplanation(*this, fault, launch).text();
}

std::optional<wave::Encoding> findEncoding(std::string_view target) {
    for (const wave::Encoding encoding : {wave::Encoding::Narrow, wave::Encoding::Wide})
        if (llvm::StringRef(target).equals_insensitive(wave::targetName(encoding))) return encoding;
    return std::nullopt;
}

} // namespace wavelift
