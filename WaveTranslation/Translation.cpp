// Walks a kernel's functions: the ways in and out, calls, loops and their yields.
#include "WaveTranslation/Translation.hpp"

#include "Support/Error.hpp"
#include "WaveTranslation/Joins.hpp"
#include "WaveTranslation/Operation.hpp"
#include "WaveTranslation/TripCounts.hpp"

namespace wavelift::wave {
namespace {

using Kind = Joins::Kind;

/// What earlier attempts at a translation have found out. Instructions are named by their indices.
struct Findings {
    std::set<u32> divergent;   // those whose conditions differ between lanes
    std::map<u32, u32> passes; // for each loop that is worth unrolling, how often its body is entered
    bool needsWholeCells = false;

    bool operator==(const Findings&) const = default;
};

CellSet cellsOf(const RegisterSet& registers) {
    CellSet cells{.predicates = registers.predicates};
    for (const u16 row : registers.rows) cells.rows.set(row);
    return cells;
}

/// What the State block must get at the end: all that changed, or that a watch point stored only a part of.
CellSet storedAtEnd(const Footprint& kernel, const TranslationOptions& options) {
    CellSet cells = kernel.written;
    if (options.watch != nullptr)
        for (const auto& [pc, shown] : options.watch->points) cells.rows |= cellsOf(shown).rows;
    return cells;
}

CellSet exposedCells(const Footprint& kernel, const TranslationOptions& options, const Findings& findings) {
    CellSet cells = kernel.written;
    if (findings.needsWholeCells) return cells;
    const bool showsAllLanes = options.storeStateAtEnd || (options.watch != nullptr && !options.watch->activeLanesOnly);
    if (!showsAllLanes) cells.rows &= kernel.shuffled.rows;
    if (!showsAllLanes && options.watch == nullptr) cells.predicates.reset();
    return cells;
}

class Translator {
public:
    Translator(TranslationResult& result, const Program& program, const TranslationOptions& options,
               Footprints& footprints, const Findings& findings)
        : result(result), program(program), code(program.instructions), options(options), footprints(footprints),
          findings(findings), kernel(footprints.ofFunction(0)), builder(result.function),
          place(builder, options.groupSize, maxWorkgroupSize),
          registers(builder, program, exposedCells(kernel, options, findings)),
          joins(builder, program, registers, footprints, findings.divergent) {
        for (const Instruction& instruction : code)
            if (instruction.opcode == Opcode::Call) ++callCounts[instruction.partner];
        for (Frame& frame : frames) frame = {builder.variable<u32>(), builder.variable<bool>()};
    }

    /// If this finds anything new, the function is of no use.
    Findings run(bool looksAtLoops) {
        joins.frame = kernel.callDepth;
        builder.pc = options.fromState.value_or(program.entryPc());
        const u32 first = options.fromState ? prepareEntryFromState() : startAtEntry();
        const size_t end = joins.open(Kind::Final, 0, 0);
        emitBody(first, footprints.endOfFunction(0), end);
        joins.close({});
        if (joins.isReached) {
            if (options.storeStateAtEnd) registers.store(storedAtEnd(kernel, options), false);
            builder.exit(IrExitReason::End);
        }

        while (!pending.empty()) emitShared(pending.extract(pending.begin()).value());
        for (const auto& [index, function] : shared) {
            if (function.exit == irNone) continue;
            builder.block = function.exit;
            emitReturn(builder.read(frameOf(index).caller), 0, function.returns);
        }
        builder.finish();
        Findings found = findings;
        for (const u32 index : joins.mistakes()) found.divergent.insert(index);
        found.needsWholeCells |= joins.hasCrowdedShelf;
        if (looksAtLoops) found.passes = findShortLoops();
        return found;
    }

private:
    /// A function that has one copy for all its callers.
    struct SharedFunction {
        IrBlockId entry = irNone;
        IrBlockId exit = irNone; // none if it always faults or loops
        std::vector<IrBlockId> returns;
    };

    /// Of a running SharedFunction. Those whose own calls go equally deep never run at once, and share one.
    struct Frame {
        IrVar<u32> caller; // an index in `returns`
        IrVar<bool> lanes; // that made the call
    };

    struct EmittedLoop {
        u32 index;
        std::vector<IrBlockId> breaks; // the blocks that end in those that every pass meets
    };

    /// An open `if` or loop. Its joins are `outer` and, up to an `else`, the one after.
    struct Construct {
        size_t outer;
        IrBlockId header = irNone; // of a loop
    };

    u32 startAtEntry() {
        registers.initialise();
        registers.setActive(place.occupiedLanes().value_or(builder.constant(true)));
        builder.write(backEdgesLeft, builder.constant(yieldInterval));
        return 0;
    }

    /// Returns the start of the outermost construct that the wave is in. Only a loop's back-edge leads to what comes
    /// before the wave's own place.
    u32 prepareEntryFromState() {
        entryIndex = program.indexAt(*options.fromState).value_or(code.size());
        u32 first = *entryIndex;
        while (first < code.size() && code[first].depth != 0) --first;
        builder.block = result.function.addBlock();
        return first;
    }

    void enterFromState() {
        const IrBlockId here = result.function.addBlock();
        if (joins.isReached) builder.jump(here);
        builder.block = 0;
        registers.load();
        builder.write(backEdgesLeft, builder.loadState(offsetof(State, backEdgesLeft)));
        for (size_t level = 0; level < constructs.size(); ++level) {
            const u32 offset = offsetof(State, levels) + level * sizeof(Level);
            const size_t outer = constructs[level].outer;
            joins.enter(outer, registers.loadMask(offset + offsetof(Level, finished)));
            if (outer + 1 != (level + 1 < constructs.size() ? constructs[level + 1].outer : joins.count()))
                joins.enter(outer + 1, registers.loadMask(offset + offsetof(Level, waiting)));
        }
        joins.skipIfNoneActive();
        builder.jump(here);
        builder.block = here;
        joins.isReached = true;
        entryIndex.reset();
    }

    /// The rest of a function, whose `return`s go to this join.
    void emitBody(u32 first, u32 last, size_t returnJoin) {
        emitRange(first, last, returnJoin);
        if (callDepth == 0 && entryIndex) enterFromState();
        if (!joins.isReached) return;
        builder.pc = code[last].pc;
        builder.fault(IrFaultKind::BadJump, firstActiveLane(), builder.constant(u64{program.endPc()}));
        joins.isReached = false;
    }

    void emitRange(u32 first, u32 last, size_t returnJoin) {
        for (u32 index = first; index <= last; ++index) {
            if (callDepth == 0 && entryIndex == index) enterFromState();
            const Instruction& instruction = code[index];
            builder.pc = instruction.pc;
            if (joins.isReached)
                emitInstruction(index, returnJoin);
            else if (instruction.opcode == Opcode::If || instruction.opcode == Opcode::Loop)
                index = closerOf(index);
            else if (!instruction.info().takesGuard())
                emitCloser(index);
            if (result.function.values.size() > maxTranslatedOperations)
                fail(ErrorCode::OverLimit, "kernel '{}' is too large to compile: it needs over {} operations",
                     program.name(), maxTranslatedOperations);
        }
    }

    void emitInstruction(u32 index, size_t returnJoin) {
        ++result.instructionCount;
        const Instruction& instruction = code[index];
        const Operation operation(place, registers, program, instruction);
        switch (instruction.info().family) {
        case Family::Integer:
        case Family::Move: translateIntegers(operation); break;
        case Family::Float:
        case Family::Convert: translateFloats(operation); break;
        case Family::Compare: translateComparisons(operation); break;
        case Family::CrossLane: translateCrossLane(operation); break;
        case Family::Load:
        case Family::Store:
        case Family::Atomic:
        case Family::Matrix: translateMemory(operation); break;
        case Family::Fence:
            if (instruction.opcode != Opcode::FenceAcquire) builder.drainStores();
            builder.acquire();
            break;
        case Family::Sync: showToWatch(instruction); return emitBarrier(operation);
        case Family::Control: showToWatch(instruction); return emitControl(operation, index, returnJoin);
        }
        showToWatch(instruction);
    }

    void showToWatch(const Instruction& instruction) {
        if (options.watch == nullptr || !options.watch->points.contains(instruction.pc)) return;
        builder.when(anyLane(registers.active()), [&] {
            registers.store(cellsOf(options.watch->points.at(instruction.pc)), options.watch->activeLanesOnly);
            builder.emit(IrOpcode::Notify, IrType::Void, {});
        });
    }

    void emitBarrier(const Operation& operation) {
        if (operation.instruction.opcode != Opcode::Barrier) return;
        const auto wait = [this] { builder.suspend(IrSuspendReason::Barrier, builder.constant(0U)); };
        if (operation.guard) return builder.when(anyLane(operation.lanes()), wait);
        wait();
    }

    void emitControl(const Operation& operation, u32 index, size_t returnJoin) {
        const auto leaving = [&] {
            const IrBool condition = operation.predicate(Rs1);
            return operation.guard ? *operation.guard & condition : condition;
        };
        switch (operation.instruction.opcode) {
        case Opcode::If: {
            constructs.push_back({openAround(Kind::Plain, operation, index, closerOf(index))});
            const size_t otherwise = openJoin(Kind::Plain, index, operation.instruction.partner);
            return joins.send(otherwise, !operation.predicate(Rs1), index);
        }
        case Opcode::Loop: return emitLoopEntry(operation, index, returnJoin);
        case Opcode::Break: {
            const IrBool condition = leaving();
            if (const IrBlockId header = constructs.back().header; header != irNone)
                loops[header].breaks.push_back(builder.block);
            return joins.send(joins.innermost(Kind::AfterLoop), condition, index);
        }
        case Opcode::Continue: return joins.send(joins.innermost(Kind::NextIteration), leaving(), index);
        case Opcode::Return: return joins.send(returnJoin, operation.guard, index);
        case Opcode::Halt: return joins.send(0, operation.guard, index);
        case Opcode::Call:
            openAround(Kind::Plain, operation, index, index);
            emitCall(operation.instruction.partner);
            return joins.close(index + 1);
        default: return emitCloser(index);
        }
    }

    /// The `endif` or `endloop`.
    u32 closerOf(u32 opener) const {
        const u32 partner = code[opener].partner;
        return code[partner].opcode == Opcode::Else ? code[partner].partner : partner;
    }

    size_t openJoin(Kind kind, u32 first, u32 last) {
        const size_t join = joins.open(kind, first, last);
        if (hasEntry(first, last)) joins.expectEntry();
        return join;
    }

    /// Whether the wave starts from its state after one instruction, and no later than another.
    bool hasEntry(u32 first, u32 last) const {
        return callDepth == 0 && entryIndex && first < *entryIndex && *entryIndex <= last;
    }

    /// A join after all that the instruction leads to, for which the lanes that fail its guard rest.
    size_t openAround(Kind kind, const Operation& operation, u32 first, u32 last) {
        const size_t join = openJoin(kind, first, last);
        if (operation.guard) joins.send(join, !*operation.guard, first);
        return join;
    }

    void emitCloser(u32 index) {
        const Construct construct = constructs.back();
        if (code[index].opcode == Opcode::Else) {
            if (joins.isReached) joins.send(construct.outer, std::nullopt, index);
            return joins.close(index + 1);
        }
        if (construct.header != irNone) {
            joins.close({});
            if (joins.isReached) emitBackEdge(construct.header);
        } else if (joins.count() > construct.outer + 1) {
            joins.close(index);
        }
        constructs.pop_back();
        joins.close(index + 1);
    }

    void emitLoopEntry(const Operation& operation, u32 index, size_t returnJoin) {
        const u32 last = closerOf(index);
        const size_t after = openAround(Kind::AfterLoop, operation, index, last);
        const IrBlockId header = result.function.addBlock();
        constructs.push_back({after, header});
        loops[header].index = index;
        if (const auto passes = findings.passes.find(index); passes != findings.passes.end() && !hasEntry(index, last))
            emitUnrolled(index, passes->second, returnJoin);
        if (joins.isReached) builder.jump(header);
        joins.isReached = true;
        builder.block = header;
        openJoin(Kind::NextIteration, index, last);
    }

    // WAVE's tools leave short loops rolled. In copies of the body the counter is a constant, and so are the addresses
    // and lane numbers made from it. The copies have no yields: when one is due, the wave takes the loop itself.
    void emitUnrolled(u32 index, u32 passes, size_t returnJoin) {
        const u32 last = closerOf(index);
        const IrBlockId header = constructs.back().header;
        builder.when(builder.read(backEdgesLeft) <= passes, [&] { builder.jump(header); }, true);
        for (u32 pass = 0; pass < passes && joins.isReached; ++pass) {
            openJoin(Kind::NextIteration, index, last);
            emitRange(index + 1, last - 1, returnJoin);
            builder.pc = code[last].pc;
            if (joins.isReached) showToWatch(code[last]);
            joins.close({});
            if (joins.isReached) builder.write(backEdgesLeft, builder.read(backEdgesLeft) - 1);
        }
    }

    /// The innermost loops that constants end soon, as far as the function may grow.
    std::map<u32, u32> findShortLoops() {
        constexpr u32 maxPasses = 65, maxUnrolledSize = 1024, slack = 3000;
        const IrFunction& function = result.function;
        std::map<u32, std::vector<IrBlockId>> headers; // a loop has one in each copy of its function
        for (const auto& [header, loop] : loops) headers[loop.index].push_back(header);

        std::map<u32, u32> found;
        size_t room = code.size() + slack;
        for (const auto& [index, copies] : headers) {
            const Footprint body = footprints.ofRange(index + 1, closerOf(index));
            const u32 limit = std::min<size_t>(maxUnrolledSize, room / copies.size()) / body.size;
            const auto passesIn = [&](IrBlockId header) {
                std::vector<IrValue> conditions;
                for (const IrBlockId block : loops[header].breaks)
                    conditions.push_back(function.terminator(block).args[0]);
                return countPasses(function, header, conditions, std::min(limit, maxPasses));
            };
            const std::optional<u32> passes = body.hasLoop ? std::nullopt : passesIn(copies[0]);
            if (!passes || std::ranges::any_of(copies, [&](IrBlockId copy) { return passesIn(copy) != passes; }))
                continue;
            found[index] = *passes;
            room -= copies.size() * *passes * body.size;
        }
        return found;
    }

    void emitBackEdge(IrBlockId header) {
        const IrU32 left = builder.read(backEdgesLeft) - 1;
        builder.write(backEdgesLeft, left);
        const auto yield = [this] {
            builder.suspend(IrSuspendReason::Yield, firstActiveLane());
            builder.write(backEdgesLeft, builder.constant(yieldInterval));
        };
        builder.when(left == 0, yield, true);
        builder.jump(header);
        joins.isReached = false;
    }

    IrU32 firstActiveLane() { return low(trailingZeros(place.laneBits(registers.active()))); }

    void emitFunction(u32 first) {
        const u32 last = footprints.endOfFunction(first);
        ++callDepth;
        emitBody(first, last, joins.open(Kind::Plain, first, last));
        --callDepth;
        joins.close({});
    }

    // A copy at each call keeps values uniform and shaped, but copies can multiply with the depth of the calls.
    bool isCopied(u32 target) {
        constexpr size_t growth = 4, slack = 2000, small = 32;
        return kernel.size <= growth * code.size() + slack || callCounts[target] == 1 ||
               footprints.ofFunction(target).size <= small;
    }

    const Frame& frameOf(u32 target) { return frames[footprints.ofFunction(target).callDepth]; }

    void emitCall(u32 target) {
        if (isCopied(target)) return emitFunction(target);

        const auto [entry, isNew] = shared.try_emplace(target);
        SharedFunction& function = entry->second;
        if (isNew) {
            function.entry = result.function.addBlock();
            pending.insert(target);
        }
        const Frame& frame = frameOf(target);
        builder.write(frame.lanes, registers.active());
        builder.write(frame.caller, builder.constant<u32>(function.returns.size()));
        builder.jump(function.entry);
        builder.block = function.returns.emplace_back(result.function.addBlock());
        if (!footprints.ofFunction(target).mayHalt) return registers.setActive(builder.read(frame.lanes));
        joins.noteHalts();
        joins.skipIfNoneActive();
    }

    /// If all its lanes halt it returns with none active, since the callers may have lanes that rest.
    void emitShared(u32 first) {
        builder.block = shared[first].entry;
        joins.isReached = true;
        joins.frame = footprints.ofFunction(first).callDepth;
        joins.open(Kind::Final, 0, 0);
        emitFunction(first);
        joins.close({});
        if (joins.isReached) shared[first].exit = builder.block;
    }

    /// A binary search among the returns from number `first` on.
    void emitReturn(IrU32 caller, u32 first, std::span<const IrBlockId> returns) {
        if (returns.size() == 1) return builder.jump(returns[0]);
        const u32 half = returns.size() / 2;
        builder.when(caller < first + half, [&] { emitReturn(caller, first, returns.first(half)); });
        emitReturn(caller, first + half, returns.subspan(half));
    }

    TranslationResult& result;
    const Program& program;
    const std::vector<Instruction>& code;
    const TranslationOptions& options;
    Footprints& footprints;
    const Findings& findings;
    const Footprint& kernel;
    IrBuilder builder;
    IrWavePlace place;
    Registers registers;
    Joins joins;
    const IrVar<u32> backEdgesLeft = builder.variable<u32>();

    std::vector<Construct> constructs;
    u32 callDepth = 0;
    std::optional<u32> entryIndex;          // where a wave starts from its state, until that is emitted
    std::map<IrBlockId, EmittedLoop> loops; // by header
    std::map<u32, u32> callCounts;          // by target
    std::array<Frame, maxCallDepth> frames;
    std::map<u32, SharedFunction> shared;
    std::set<u32> pending;
};

} // namespace

// Each attempt takes more conditions to be divergent, which may make more values so. Two or three nearly always do.
TranslationResult translate(const Program& program, const TranslationOptions& options) {
    constexpr unsigned maxAttempts = 6;
    Footprints footprints(program);
    Findings findings;
    for (unsigned attempt = 1;; ++attempt) {
        for (u32 index = 0; attempt == maxAttempts && index < program.instructions.size(); ++index)
            findings.divergent.insert(index);
        TranslationResult result{.usesState = options.fromState || options.storeStateAtEnd || options.watch != nullptr};
        result.function.laneCount = program.laneCount;
        result.function.localBytes = options.localBytes;
        result.function.constantBytes = options.constantBytes;
        Findings found = Translator(result, program, options, footprints, findings).run(attempt == 1);
        if (found == findings) return result;
        findings = std::move(found);
    }
}

} // namespace wavelift::wave
