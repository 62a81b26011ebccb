// What remains after a removal usually needs the removed results, so each is also tried with those results as
// arguments, and with fresh inputs.
#include "Fuzz/Wave/Shrinker.hpp"

#include "Fuzz/Shrinker.hpp"
#include "Support/Error.hpp"

#include <algorithm>
#include <utility>

namespace wavelift::wave::fuzzing {
namespace {

using enum Opcode;

constexpr u32 freshInputs = 20;

bool opens(const Statement& statement) {
    return statement.instruction.opcode == If || statement.instruction.opcode == Loop;
}

bool closes(const Statement& statement) {
    return statement.instruction.opcode == Endif || statement.instruction.opcode == Endloop;
}

bool isStructural(const Statement& statement) { return opens(statement) || !statement.instruction.info().takesGuard(); }

/// The index of the `endif` or `endloop`.
size_t closerOf(std::span<const Statement> statements, size_t opener) {
    for (size_t index = opener, depth = 0;; ++index) {
        if (statements[index].function != statements[opener].function) continue;
        if (opens(statements[index])) ++depth;
        if (closes(statements[index]) && --depth == 0) return index;
    }
}

/// Without the statements in this range, except the parts of constructs that reach out of it.
RandomProgram without(const RandomProgram& program, size_t first, size_t end) {
    RandomProgram rest = program;
    const std::vector<Statement>& statements = program.statements;
    rest.statements.resize(first);
    for (size_t index = first; index < statements.size(); ++index) {
        if (index < end && opens(statements[index]) && closerOf(statements, index) < end)
            index = closerOf(statements, index);
        else if (index >= end || isStructural(statements[index]))
            rest.statements.push_back(statements[index]);
    }
    return rest;
}

/// With the body of this `if` or loop in its place.
RandomProgram unwrapped(const RandomProgram& program, size_t opener) {
    RandomProgram rest = program;
    const std::vector<Statement>& statements = program.statements;
    rest.statements.resize(opener);
    const size_t closer = closerOf(statements, opener);
    const bool isLoop = statements[opener].instruction.opcode == Loop;
    u32 depth = 0, loops = 0;
    for (size_t index = opener + 1; index < closer; ++index) {
        const Statement& statement = statements[index];
        const Opcode opcode = statement.instruction.opcode;
        if (statement.function == statements[opener].function) {
            depth += u32{opens(statement)} - u32{closes(statement)};
            loops += u32{opcode == Loop} - u32{opcode == Endloop};
            if (opcode == Else ? depth == 0 : isLoop && loops == 0 && (opcode == Break || opcode == Continue)) continue;
        }
        rest.statements.push_back(statement);
    }
    rest.statements.insert(rest.statements.end(), statements.begin() + closer + 1, statements.end());
    return rest;
}

/// With the function that this statement calls in its place.
RandomProgram inlined(const RandomProgram& program, size_t call) {
    RandomProgram rest = program;
    std::vector<Statement> body;
    for (const Statement& statement : program.statements)
        if (statement.function == program.statements[call].instruction.immediate)
            body.push_back({statement.instruction, program.statements[call].function});
    rest.statements.insert(rest.statements.erase(rest.statements.begin() + call), body.begin(), body.end());
    return rest;
}

bool isOneRegister(OperandType type) { return registersIn(type, maxLanes) == 1; }

/// Makes the statements from `first` on read another register, until one writes the old one. False if none read it.
bool redirect(RandomProgram& program, size_t first, u8 from, u8 to) {
    bool changed = false;
    for (Statement& statement : std::span(program.statements).subspan(first)) {
        Instruction& instruction = statement.instruction;
        for (unsigned field = fieldCount; field-- > 0;) {
            if (!isOneRegister(instruction.info().type(field)) || instruction.operands[field] != from) continue;
            if (instruction.info().writes(field)) return changed;
            instruction.operands[field] = to;
            changed = true;
        }
    }
    return changed;
}

class WaveShrinker final : fuzz::Shrinker {
public:
    WaveShrinker(FailingCase failing, const WaveJitFactory& createJit, const fuzz::ValuePool& pool)
        : best(std::move(failing)), createJit(createJit), pool(pool) {
        Machine(best.program).watch(best.input, [this](const Instruction&, const State&) {
            return (maxSteps += 2) != 0;
        });
    }

    FailingCase run() && {
        shrinkProgram();
        for (size_t index = 0; index < statementCount(); ++index)
            if (RandomProgram program = best.program;
                std::exchange(program.statements[index].instruction.guard, {}).isPresent())
                attemptAfresh(program, {best.input});
        shrinkProgram();
        simplifySetup();
        blank(&Input::arguments, 1);
        blank(&Input::memory, sliceBytes / 4);
        return std::move(best);
    }

private:
    size_t instructionCount() const override { return statementCount(); }
    size_t statementCount() const override { return best.program.statements.size(); }

    /// Removing a counter or a test can leave a loop that never ends.
    bool ends(Machine& machine, const Input& input) const {
        u64 steps = 0;
        machine.watch(input, [&](const Instruction&, const State&) { return ++steps < maxSteps; });
        return steps < maxSteps;
    }

    /// Keeps the program and the first of these inputs on which it fails, if there is one.
    bool attempt(RandomProgram program, const std::vector<Input>& candidates) {
        std::optional<Machine> machine;
        try {
            machine.emplace(program);
        } catch (const Error&) {
            return false;
        }
        std::erase_if(program.statements, [&, first = program.statements.data()](const Statement& each) {
            return !machine->places[&each - first];
        });
        if (program.statements.size() > statementCount()) return false;
        const std::optional<size_t> found = findFailure([&](volatile size_t& reached) {
            Comparison comparison(*machine, createJit);
            for (size_t index = 0; index < candidates.size() && ends(*machine, candidates[index]); ++index) {
                reached = index;
                if (!comparison.agreesOn(candidates[index])) return true;
            }
            return false;
        });
        if (found) best = {std::move(program), candidates[*found]};
        return found.has_value();
    }

    bool attemptAfresh(const RandomProgram& program, std::vector<Input> candidates) {
        for (u32 count = 0; count < freshInputs; ++count) {
            Input& input = candidates.emplace_back();
            chooseInput(input, program, pool, Random{++inputCount});
            // The rest may hold constants that removed statements used to set.
            std::ranges::copy(std::span(best.input.arguments).subspan(Reg::dataEnd), &input.arguments[Reg::dataEnd]);
            input.arguments[Reg::trips] = best.input.arguments[Reg::trips];
        }
        return attempt(program, candidates);
    }

    void simplifySetup() override {
        const auto attemptWith = [this](auto place, const auto& value) {
            if (RandomProgram program = best.program; std::exchange(place(program), value) != value)
                attempt(program, {best.input});
        };
        attemptWith([](RandomProgram& program) -> u32& { return program.setup.handOver; }, 0U);
        attemptWith([](RandomProgram& program) -> u32& { return program.setup.cutInterval; }, 0U);
        attemptWith([](RandomProgram& program) -> bool& { return program.setup.observesOnlyMemory; }, false);
        attemptWith([](RandomProgram& program) -> bool& { return program.runsOffItsEnd; }, false);
        attemptWith([](RandomProgram& program) -> Dim3& { return program.setup.grid; }, Dim3{1, 1, 1});
        attemptWith([](RandomProgram& program) -> Dim3& { return program.declared.groupSize; },
                    Dim3{best.program.setup.laneCount, 1, 1});
    }

    /// The input, with the registers that these statements write as they last leave them in the first such lane.
    Input withResultsOf(size_t first, size_t end) const {
        Machine machine(best.program);
        std::vector<bool> isWanted(machine.program.instructions.size());
        for (size_t index = first; index < end; ++index)
            if (const std::optional<u32> place = machine.places[index]) isWanted[*place] = true;
        Input input = best.input;
        const auto after = [&](const Workgroup&, u32, const Instruction& instruction, const State& state) {
            if (!isWanted[&instruction - machine.program.instructions.data()] || !instruction.writes(Rd)) return;
            const u32 result = instruction.operands[Rd];
            const u32 count = registersIn(instruction.info().type(Rd), machine.program.laneCount);
            for (u32 reg = result; reg < result + count && reg < input.arguments.size(); ++reg)
                input.arguments[reg] = state.rows[reg][std::countr_zero(state.active)];
        };
        machine.run(*createInterpreter(machine.program, {}, {.after = after}), best.input);
        return input;
    }

    void remove(size_t first, size_t end) override {
        const RandomProgram program = without(best.program, first, end);
        if (program.statements.size() < statementCount())
            attemptAfresh(program, {best.input, withResultsOf(first, end)});
    }

    /// A construct or a call gives way to its body. Otherwise those that read the result read a source instead.
    void bypass(size_t index) override {
        const Statement statement = best.program.statements[index];
        const Instruction& removed = statement.instruction;
        if (opens(statement) || removed.opcode == Call) {
            attemptAfresh((opens(statement) ? unwrapped : inlined)(best.program, index), {best.input});
            return;
        }
        if (!removed.writes(Rd) || !isOneRegister(removed.info().type(Rd))) return;
        for (unsigned field = Rs1; field < fieldCount; ++field) {
            RandomProgram program = without(best.program, index, index + 1);
            if (isOneRegister(removed.info().type(field)) &&
                redirect(program, index, removed.operands[Rd], removed.operands[field]) &&
                attemptAfresh(program, {best.input}))
                return;
        }
    }

    void blank(std::vector<u32> Input::* part, size_t unit) {
        blankPieces(0, (best.input.*part).size(), unit, [&](size_t first, size_t count) {
            Input candidate = best.input;
            std::fill_n((candidate.*part).begin() + first, count, 0);
            return candidate.*part == best.input.*part || attempt(best.program, {candidate});
        });
    }

    FailingCase best;
    const WaveJitFactory& createJit;
    const fuzz::ValuePool& pool;
    u64 maxSteps = 20'000; // more than twice what the case took at first
    u64 inputCount = 0;
};

} // namespace

FailingCase shrink(FailingCase failing, const WaveJitFactory& createJit, const fuzz::ValuePool& pool) {
    return WaveShrinker(std::move(failing), createJit, pool).run();
}

} // namespace wavelift::wave::fuzzing
