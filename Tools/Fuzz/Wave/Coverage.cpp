#include "Fuzz/Wave/Coverage.hpp"

#include <algorithm>
#include <map>

namespace wavelift::wave::fuzzing {
namespace {

bool runsInSomeLane(const Instruction& instruction, const State& state) {
    const Guard guard = instruction.guard;
    if (!guard.isPresent()) return true;
    const u64 predicate = state.predicates[guard.predicate];
    return (state.active & (guard.negated ? ~predicate : predicate)) != 0;
}

bool isNestedWork(const Instruction& instruction) {
    return instruction.depth >= 2 && instruction.info().family != Family::Control;
}

} // namespace

std::set<std::string_view> findHits(Machine& machine, const Input& input) {
    const Program& program = machine.program;
    std::set<std::string_view> hits;
    std::map<u32, std::string_view> writers; // by row, and after those by predicate
    const bool ends = machine.watch(input, [&](const Instruction& instruction, const State& state) {
        if (!runsInSomeLane(instruction, state)) return true;
        const OpcodeInfo& row = instruction.info();
        const unsigned field = row.opcode == Opcode::MmaCompute ? Rs2 : Rd;
        const u32 first = instruction.operands[field];
        if (!instruction.writes(field))
            hits.insert(row.mnemonic);
        else if (row.type(field) == OperandType::Predicate)
            writers[program.rowCount() + first] = row.mnemonic;
        else if (isFragment(row.type(field)))
            writers[program.fragmentRow(instruction, field)] = row.mnemonic;
        else
            for (u32 index = 0; index < registersIn(row.type(field), program.laneCount); ++index)
                if (first + index < program.registerCount) writers[first + index] = row.mnemonic;
        return true;
    });
    if (!ends) return {};
    for (const auto& [place, mnemonic] : writers) hits.insert(mnemonic);
    return hits;
}

// In a function, `depth` leaves out the callers' levels, so this misses some.
bool hasNestedDivergence(Machine& machine, const Input& input) {
    if (std::ranges::none_of(machine.program.instructions, isNestedWork)) return false;
    const auto holdsLanes = [](const Level& level) { return (level.waiting | level.finished) != 0; };
    bool isFound = false;
    machine.watch(input, [&](const Instruction& instruction, const State& state) {
        isFound = isNestedWork(instruction) &&
                  std::ranges::count_if(std::span(state.levels).first(instruction.depth), holdsLanes) >= 2;
        return !isFound;
    });
    return isFound;
}

} // namespace wavelift::wave::fuzzing
