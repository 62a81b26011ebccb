// Finds the first instruction that goes wrong in compiled code. Watching changes that code, and may hide the bug, so
// a set of instructions that hides it is halved until each part either shows it or leaves it alone.
#include "Diff/Probe.hpp"
#include "Diff/Registers.hpp"
#include "Diff/Search.hpp"
#include "Translation/Translation.hpp"

#include <algorithm>

namespace wavelift::differ {
namespace {

/// Instructions that are not cleared by then stay suspects.
constexpr u32 maxProbes = 64;

struct Point {
    u64 pc = 0;
    u64 firstStep = 0;
    RdnaRegisterSet registers;
};

/// The instructions that run and can be watched, by their first step, with what either engine has them write.
std::vector<Point> survey(Bench& bench) {
    struct Seen {
        RdnaInstruction inst;
        Point point;
    };
    std::map<u64, Seen> seen;
    u64 steps = 0;
    const auto previous = std::make_unique<RdnaWaveState>();
    const auto before = [&](const Workgroup&, u32, const RdnaInstruction& inst, const RdnaWaveState& state) {
        if (!seen.contains(inst.pc)) seen[inst.pc] = {inst, {inst.pc, steps, destinationsOf(inst)}};
        ++steps;
        previous->scalars = state.scalars;
        previous->scc = state.scc;
        previous->mode = state.mode;
    };
    const auto after = [&](const Workgroup&, u32, const RdnaInstruction& inst, const RdnaWaveState& state) {
        RdnaRegisterSet& changed = seen[inst.pc].point.registers;
        if (state.scalars != previous->scalars)
            for (u16 index = 0; index < RdnaWaveState::scalarCount; ++index)
                if (state.scalars[index] != previous->scalars[index]) changed.scalars.insert(index);
        changed.scc |= state.scc != previous->scc;
        changed.mode |= state.mode != previous->mode;
    };
    bench.expected();
    bench.run(*bench.createInterpreter({before, after}));

    std::vector<Point> points;
    for (auto& [pc, each] : seen) {
        std::optional<RdnaRegisterSet> written = registersWritten(bench.subject.program, each.inst);
        if (!written) continue;
        RdnaRegisterSet& set = each.point.registers;
        set.scalars.merge(written->scalars);
        set.vectors.merge(written->vectors);
        set.scc |= written->scc;
        set.mode |= written->mode;
        set.pc = written->pc || each.inst.branchTarget;
        if (!set.vectors.empty()) set.scalars.insert({ScalarIndex::execLo, ScalarIndex::execHi});
        points.push_back(std::move(each.point));
    }
    std::ranges::sort(points, {}, &Point::firstStep);
    return points;
}

RdnaWatch watchOf(std::span<const Point> points, bool activeLanesOnly) {
    RdnaWatch watch{.activeLanesOnly = activeLanesOnly};
    for (const Point& point : points) watch.points[point.pc] = point.registers;
    return watch;
}

class InstructionSearch {
public:
    InstructionSearch(Bench& bench, const JitOptions& options) : bench(bench), options(options) {}

    void run(DiffReport& report) {
        const std::vector<Point> points = survey(bench);
        // Most bugs survive even the closest watch, which also sees a write to an inactive lane where it happens.
        earliest = Probe(bench, options, watchOf(points, false)).firstDivergence();
        if (!earliest) search(points);

        if (earliest) report.divergence = earliest->divergence;
        for (const Point& point : unclear)
            if (!earliest || point.firstStep < earliest->step) report.suspects.push_back(point.pc);
        std::ranges::sort(report.suspects);
    }

private:
    void search(std::span<const Point> points) {
        while (!points.empty() && earliest && points.back().firstStep > earliest->step)
            points = points.first(points.size() - 1);
        if (points.empty()) return;
        if (probes++ < maxProbes) {
            if (isSettled(points)) return;
            if (points.size() > 1) {
                search(points.first(points.size() / 2));
                return search(points.subspan(points.size() / 2));
            }
        }
        unclear.insert(unclear.end(), points.begin(), points.end());
    }

    bool isSettled(std::span<const Point> points) {
        Probe probe(bench, options, watchOf(points, true));
        std::optional<Finding> finding = probe.firstDivergence();
        if (!finding) return !probe.hidesBug();
        if (!earliest || finding->step < earliest->step) earliest = std::move(finding);
        return true;
    }

    Bench& bench;
    const JitOptions& options;
    u32 probes = 0;
    std::optional<Finding> earliest;
    std::vector<Point> unclear;
};

} // namespace

void findInstruction(Bench& bench, const JitOptions& options, DiffReport& report) {
    InstructionSearch(bench, options).run(report);
}

} // namespace wavelift::differ
