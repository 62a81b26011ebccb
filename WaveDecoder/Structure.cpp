#include "WaveDecoder/Structure.hpp"

#include "Support/Error.hpp"
#include "WaveDecoder/Text.hpp"

#include <algorithm>

namespace wavelift::wave {
namespace {

using enum Opcode;

[[noreturn]] void refuse(ErrorCode code, const Program& program, const Instruction& at, const std::string& problem) {
    fail(code, "kernel '{}': '{}' at {:#x} {}", program.name(), toText(at), at.pc, problem);
}

class Nesting {
public:
    explicit Nesting(Program& program) : program(program), code(program.instructions) {}

    void link() {
        for (u32 index = 0; index < code.size(); ++index) visit(index);
        if (open.empty()) return;
        const Instruction& opener = code[open.back().opener];
        refuse(ErrorCode::BadInput, program, opener,
               fmt::format("has no '{}': the nesting is unbalanced", opener.opcode == If ? "endif" : "endloop"));
    }

private:
    struct Construct {
        u32 opener;
        u32 latest; // the opener, or its `else`
    };

    void visit(u32 index) {
        Instruction& instruction = code[index];
        instruction.depth = open.size();
        if (instruction.guard.isPresent() && !instruction.info().takesGuard())
            refuse(ErrorCode::BadInput, program, instruction, "cannot have a guard");
        switch (instruction.opcode) {
        case If:
        case Loop:
            if (open.size() == maxNesting)
                refuse(ErrorCode::OverLimit, program, instruction,
                       fmt::format("is nested too deep: the limit is {}", maxNesting));
            open.push_back({index, index});
            break;
        case Else:
            expectInnermost(instruction, If);
            if (open.back().latest != open.back().opener) unbalanced(instruction, "is the second of its 'if'");
            code[open.back().latest].partner = index;
            open.back().latest = index;
            break;
        case Endif:
        case Endloop:
            expectInnermost(instruction, instruction.opcode == Endif ? If : Loop);
            code[open.back().latest].partner = index;
            instruction.partner = open.back().opener;
            open.pop_back();
            break;
        case Break:
        case Continue: instruction.partner = innermostLoop(instruction); break;
        default: break;
        }
    }

    void expectInnermost(const Instruction& instruction, Opcode wanted) const {
        if (open.empty()) unbalanced(instruction, fmt::format("has no '{}'", info(wanted).mnemonic));
        if (const Instruction& opener = code[open.back().opener]; opener.opcode != wanted)
            unbalanced(instruction,
                       fmt::format("comes before the end of the '{}' at {:#x}", opener.info().mnemonic, opener.pc));
    }

    u32 innermostLoop(const Instruction& instruction) const {
        for (size_t level = open.size(); level-- > 0;)
            if (code[open[level].opener].opcode == Loop) return open[level].opener;
        refuse(ErrorCode::BadInput, program, instruction, "is outside any loop");
    }

    [[noreturn]] void unbalanced(const Instruction& instruction, const std::string& problem) const {
        refuse(ErrorCode::BadInput, program, instruction, problem + ": the nesting is unbalanced");
    }

    const Program& program;
    std::vector<Instruction>& code;
    std::vector<Construct> open;
};

void linkCall(const Program& program, Instruction& call) {
    if (call.immediate < program.entryPc() || call.immediate >= program.endPc())
        refuse(ErrorCode::BadInput, program, call, "goes outside the kernel");
    const std::optional<u32> target = program.indexAt(call.immediate);
    if (!target) refuse(ErrorCode::BadInput, program, call, "goes to the middle of an instruction");
    if (program.instructions[*target].depth != 0)
        refuse(ErrorCode::BadInput, program, call, "goes to the inside of an 'if' or a loop");
    call.partner = *target;
}

/// What the code from one instruction to the end of its function needs, with all that it calls.
struct Needs {
    u32 calls = 0;
    u32 nesting = 0;
    u32 instructions = 0;
};

class CallChains {
public:
    /// Each sweep sees one call deeper, so the last is exact unless the calls are too deep.
    explicit CallChains(const Program& program, bool hasCalls)
        : program(program), code(program.instructions), needs(code.size() + 1) {
        for (u32 sweep = 0; sweep <= (hasCalls ? maxCallDepth : 0); ++sweep)
            for (size_t index = code.size(); index-- > 0;) needs[index] = needsFrom(index);
    }

    void check() const {
        if (needs[0].calls > maxCallDepth) refuseDeepCalls();
        if (needs[0].nesting > maxNesting) {
            const Instruction& call = findCall(0, [this](const Instruction& candidate) {
                return candidate.depth + needs[candidate.partner].nesting > maxNesting;
            });
            refuse(ErrorCode::OverLimit, program, call,
                   fmt::format("leads to nesting {} deep: the limit is {}", call.depth + needs[call.partner].nesting,
                               maxNesting));
        }
        if (needs[0].instructions > maxExpandedInstructions)
            fail(ErrorCode::OverLimit, "kernel '{}' is over the limit of {} instructions, counting every call's anew",
                 program.name(), maxExpandedInstructions);
    }

private:
    Needs needsFrom(size_t index) const {
        const Instruction& instruction = code[index];
        Needs own{.nesting = instruction.depth, .instructions = 1};
        if (instruction.opcode == Call) {
            const Needs& callee = needs[instruction.partner];
            own = {callee.calls + 1, callee.nesting + instruction.depth, callee.instructions + 1};
        }
        const Needs rest = instruction.endsFunction() ? Needs{} : needs[index + 1];
        return {std::max(own.calls, rest.calls), std::max(own.nesting, rest.nesting),
                std::min(own.instructions + rest.instructions, maxExpandedInstructions + 1)};
    }

    /// The function that starts at `first` must have such a call.
    template <class Test>
    const Instruction& findCall(u32 first, Test test) const {
        return *std::find_if(code.begin() + first, code.end(), [&test](const Instruction& candidate) {
            return candidate.opcode == Call && test(candidate);
        });
    }

    [[noreturn]] void refuseDeepCalls() const {
        std::vector<const Instruction*> chain;
        for (u32 left = maxCallDepth;; --left) {
            const Instruction& call =
                findCall(chain.empty() ? 0 : chain.back()->partner,
                         [&](const Instruction& candidate) { return needs[candidate.partner].calls >= left; });
            if (std::ranges::count(chain, &call) != 0)
                refuse(ErrorCode::Unsupported, program, call,
                       fmt::format("is recursive, which is not supported: calls may be {} deep", maxCallDepth));
            if (left == 0)
                refuse(ErrorCode::OverLimit, program, call,
                       fmt::format("is too deep: calls may be {} deep", maxCallDepth));
            chain.push_back(&call);
        }
    }

    const Program& program;
    const std::vector<Instruction>& code;
    std::vector<Needs> needs;
};

} // namespace

void linkControlFlow(Program& program) {
    Nesting(program).link();
    bool hasCalls = false;
    for (Instruction& instruction : program.instructions)
        if (instruction.opcode == Call) {
            linkCall(program, instruction);
            hasCalls = true;
        }
    CallChains(program, hasCalls).check();
}

} // namespace wavelift::wave
