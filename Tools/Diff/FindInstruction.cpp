// Finds the first instruction that goes wrong in compiled code. Watching changes that code, and may hide the bug, so
// a set of instructions that hides it is halved until each part either shows it or leaves it alone.
#include "Diff/Probe.hpp"
#include "Diff/Registers.hpp"
#include "Diff/Search.hpp"

#include <algorithm>

namespace wavelift::differ {
namespace {

/// Instructions that are not cleared by then stay suspects.
constexpr u32 maxProbes = 64;

struct Point {
    u64 pc = 0;
    u64 firstStep = 0;
    DiffRegisters registers;
};

/// The instructions that run and can be watched, by their first step, with what either engine has them write.
std::vector<Point> survey(Bench& bench) {
    std::map<u64, std::optional<Point>> seen;
    u64 steps = 0;
    std::vector<u32> previous;
    const auto before = [&](const Workgroup&, u32, const InstructionView& instruction, const WaveView& state) {
        const auto [entry, isNew] = seen.try_emplace(instruction.pc);
        if (std::optional<DiffRegisters> registers = isNew ? instruction.watchable() : std::nullopt) {
            for (const DiffOperand& result : instruction.results()) addRegisters(*registers, result);
            entry->second = {instruction.pc, steps, std::move(*registers)};
        }
        ++steps;
        const std::span<const u32> scalars = state.scalars();
        previous.assign(scalars.begin(), scalars.end());
    };
    const auto after = [&](const Workgroup&, u32, const InstructionView& instruction, const WaveView& state) {
        std::optional<Point>& point = seen[instruction.pc];
        const std::span<const u32> scalars = state.scalars();
        if (!point || std::ranges::equal(scalars, previous)) return;
        for (size_t index = 0; index < scalars.size(); ++index)
            if (scalars[index] != previous[index]) point->registers.scalars.insert(index);
    };
    bench.expected();
    bench.run(*bench.createInterpreter({before, after}));

    std::vector<Point> points;
    for (auto& [pc, point] : seen)
        if (point) points.push_back(std::move(*point));
    std::ranges::sort(points, {}, &Point::firstStep);
    return points;
}

DiffWatch watchOf(std::span<const Point> points, bool activeLanesOnly) {
    DiffWatch watch{.activeLanesOnly = activeLanesOnly};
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
