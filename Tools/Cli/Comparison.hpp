// One launch, run on both engines, in terms of the user's kernel and arguments.
#pragma once

#include "Diff/Differ.hpp"
#include "Diff/KernelGuest.hpp"
#include "Tools/Cli/Launch.hpp"

namespace wavelift::cli {

class Comparison {
public:
    /// Throws if the interpreter times out.
    Comparison(const Options& options, const JitFactories& jits, Progress* progress = nullptr);

    bool agrees() const { return report.agrees(); }
    /// What both engines stop with, if they agree on a fault.
    std::optional<Failure> sharedFault() const;
    ExitStatus status() const;
    std::string text() const;
    json::Object toJson() const;

private:
    const Launch::Buffer* bufferAt(u64 base) const;
    NumberType elementType(u64 base) const;
    json::Value toJson(const std::optional<Fault>& fault) const;
    json::Object toJson(const RegionDifference& difference) const;
    json::Object toJson(const Divergence& divergence) const;

    Launch launch;
    std::unique_ptr<DiffGuest> guest;
    DiffReport report;
};

} // namespace wavelift::cli
