// Turns the recovered blocks into one function: entry, edges, yields and the ways out.
#include "Translation/Translation.hpp"

#include "Support/Error.hpp"
#include "Translation/ControlFlow.hpp"
#include "Translation/Rules.hpp"
#include "Translation/WatchPoint.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace wavelift {
namespace {

using Exit = GuestBlock::Exit;

class Translator {
public:
    Translator(TranslationResult& result, const RdnaProgram& program, const TranslationOptions& options)
        : result(result), program(program), options(options), builder(result.function),
          context(builder, program, options), exitPc(builder.variable<u64>()), exitMode(builder.variable<u32>()) {}

    void run() {
        const auto entry = options.fromState.value_or(TranslationOptions::Entry{program.entryPc, program.mode});
        blocks = recoverControlFlow(program, entry.pc, entry.mode);
        irBlocks.assign(blocks.size(), irNone);
        countPredecessors();

        // Loading from the state block comes last, when it is known which registers the body uses.
        builder.pc = entry.pc;
        const IrBlockId body = result.function.addBlock();
        if (!options.fromState) {
            emitEntryState(context);
            builder.jump(body);
        }
        builder.block = body;
        jumpTo(0);

        while (!pending.empty()) {
            const u32 index = pending.extract(pending.begin()).value();
            builder.block = irBlocks[index];
            emitFrom(index);
        }

        emitStateExit(transferBlock, IrExitReason::Transfer);
        emitStateExit(endBlock, IrExitReason::End);
        if (options.fromState) {
            builder.block = 0;
            builder.pc = entry.pc;
            context.registers.loadUsed();
            builder.jump(body);
        }
        builder.finish();
        result.usesState = options.fromState || transferBlock != irNone || options.storeStateAtEnd || options.watch;
        result.unsupportedPcs.assign(unsupportedPcs.begin(), unsupportedPcs.end());
    }

private:
    void countPredecessors() {
        predecessorCounts.assign(blocks.size(), 0);
        predecessorCounts[0] = 1;
        for (std::vector<u32> stack{0}; !stack.empty();) {
            const u32 index = stack.back();
            stack.pop_back();
            for (const u32 successor : blocks[index].successors)
                if (predecessorCounts[successor]++ == 0) stack.push_back(successor);
        }
    }

    bool isOutside(u32 index) const { return !isCodeOffset(program, blocks[index].pc); }

    IrBlockId irBlockOf(u32 index) {
        if (irBlocks[index] == irNone) {
            irBlocks[index] = result.function.addBlock();
            pending.insert(index);
        }
        return irBlocks[index];
    }

    void fault(IrFaultKind kind, IrU64 address) { builder.fault(kind, context.firstActiveLane(), address); }

    void jumpTo(u32 index) {
        if (isOutside(index))
            fault(IrFaultKind::BadJump, context.codeAddress(blocks[index].pc));
        else
            builder.jump(irBlockOf(index));
    }

    /// Emits the block, and those that only it leads to, which keeps constants in sight of the rules.
    void emitFrom(u32 index) {
        while (true) {
            const GuestBlock& block = blocks[index];
            if (!emitInstructions(block)) return;
            if (block.exit != Exit::Next && block.exit != Exit::Jump) return emitExit(block);
            if (block.exit == Exit::Jump && (context.outcome.target || jumpsBack(block))) countBackEdge();
            index = block.successors[0];
            if (predecessorCounts[index] != 1 || isOutside(index)) return jumpTo(index);
        }
    }

    /// False if one of them always faults, which ends the IR block.
    bool emitInstructions(const GuestBlock& block) {
        u64 pc = block.pc;
        for (u32 count = 0; count < block.instructionCount; ++count) {
            ++result.instructionCount;
            builder.pc = pc;
            const WatchPoint watchPoint(context, pc);
            const std::optional<RdnaInstruction> inst = fetchInstruction(program, pc, block.mode);
            if (!inst)
                context.reject();
            else if (inst->isDual())
                emitDual(*inst, block.mode);
            else
                emitSingle(*inst, block.mode);
            if (const std::optional<IrU32> lane = context.outcome.rejectedLane) {
                unsupportedPcs.insert(pc);
                builder.fault(IrFaultKind::BadInstruction, *lane, context.constant(u64{0}));
                return false;
            }
            if (context.outcome.fault) {
                fault(*context.outcome.fault, context.constant(u64{context.outcome.trapNumber}));
                return false;
            }
            watchPoint.emit(*inst);
            nextPc = pc = inst->nextPc();
        }
        return true;
    }

    void emitSingle(const RdnaInstruction& inst, u32 mode) {
        const Rule* rule = Rules::find(inst.opcode);
        if (rule == nullptr) return context.reject();
        context.begin(inst, mode);
        const RdnaCachePolicy& cache = inst.memory.cache;
        if (cache.glc || cache.dlc || cache.scope != 0) context.builder.acquire();
        (*rule)(context);
    }

    /// Y must not see what X wrote.
    void emitDual(const RdnaInstruction& inst, u32 mode) {
        const auto [x, y] = inst.halves();
        GuestRegisters& registers = context.registers;
        const RdnaOperand& destination = x.dst[0];
        const auto exchange = [&](std::array<IrU32, 2>& held) {
            for (unsigned dword = 0; dword < destination.dwords; ++dword)
                registers.setVector(destination.index + dword,
                                    std::exchange(held[dword], registers.vector(destination.index + dword)));
        };
        std::array<IrU32, 2> held;
        for (unsigned dword = 0; dword < destination.dwords; ++dword)
            held[dword] = registers.vector(destination.index + dword);
        emitSingle(x, mode);
        if (context.outcome.rejectedLane) return;
        exchange(held);
        emitSingle(y, mode);
        exchange(held);
    }

    bool jumpsBack(const GuestBlock& block) const { return blocks[block.successors[0]].pc <= builder.pc; }

    void countBackEdge() {
        constexpr auto counter = GuestRegisters::Special::BackEdgesLeft;
        const IrU32 left = context.registers.special(counter) - 1;
        context.registers.setSpecial(counter, left);
        const auto yield = [&] {
            context.suspend(IrSuspendReason::Yield);
            context.registers.setSpecial(counter, context.constant(yieldInterval));
        };
        builder.when(left == 0, yield, true);
    }

    void emitExit(const GuestBlock& block) {
        switch (block.exit) {
        case Exit::End:
            if (!options.storeStateAtEnd) return builder.exit(IrExitReason::End);
            return leaveWithState(endBlock, context.constant(u64{builder.pc}), context.constant(block.mode));
        case Exit::Branch: return emitBranch(block);
        case Exit::Indirect: return emitGuesses(block, checkedTarget());
        case Exit::Dispatch:
            builder.write(exitPc, checkedTarget());
            return builder.jump(irBlockOf(block.successors[0]));
        case Exit::Dispatcher: return emitGuesses(block, builder.read(exitPc));
        case Exit::RunTimeMode:
            if (!isCodeOffset(program, nextPc)) return fault(IrFaultKind::BadJump, context.codeAddress(nextPc));
            return leaveWithState(transferBlock, context.constant(nextPc), *context.outcome.mode);
        case Exit::Stop:
        case Exit::Next:
        case Exit::Jump: fail(ErrorCode::Internal, "the block at {:#x} has no way out", block.pc);
        }
    }

    void emitBranch(const GuestBlock& block) {
        const u32 target = block.successors[0];
        const u32 next = block.successors[1];
        const bool directTarget = !jumpsBack(block) && !isOutside(target);
        const IrBlockId ifTaken = directTarget ? irBlockOf(target) : result.function.addBlock();
        const IrBlockId ifNot = isOutside(next) ? result.function.addBlock() : irBlockOf(next);
        builder.branch(*context.outcome.taken, ifTaken, ifNot);
        if (!directTarget) {
            builder.block = ifTaken;
            if (jumpsBack(block)) countBackEdge();
            jumpTo(target);
        }
        if (isOutside(next)) {
            builder.block = ifNot;
            jumpTo(next);
        }
    }

    /// The pc to which the last instruction jumps.
    IrU64 checkedTarget() {
        countBackEdge();
        const IrU64 base = context.codeAddress(0);
        const IrU64 pc = (*context.outcome.target - base) & pcMask;
        builder.when(pc >= program.code.size(), [&] { fault(IrFaultKind::BadJump, base + pc); }, true);
        return pc;
    }

    void emitGuesses(const GuestBlock& block, IrU64 pc) {
        std::vector<u32> guesses = block.successors;
        std::erase_if(guesses, [&](u32 guess) { return isOutside(guess); });
        std::ranges::sort(guesses, {}, [&](u32 guess) { return blocks[guess].pc; });
        if (!guesses.empty()) {
            const IrBlockId missed = result.function.addBlock();
            emitSearch(guesses, pc, missed);
            builder.block = missed;
        }
        leaveWithState(transferBlock, pc, context.constant(block.mode));
    }

    /// A binary search for the block that starts at `pc`.
    void emitSearch(std::span<const u32> sorted, IrU64 pc, IrBlockId missed) {
        if (sorted.size() == 1) return builder.branch(pc != blocks[sorted[0]].pc, missed, irBlockOf(sorted[0]), true);
        const size_t middle = sorted.size() / 2;
        const IrBlockId below = result.function.addBlock();
        const IrBlockId above = result.function.addBlock();
        builder.branch(pc < blocks[sorted[middle]].pc, below, above);
        builder.block = below;
        emitSearch(sorted.first(middle), pc, missed);
        builder.block = above;
        emitSearch(sorted.subspan(middle), pc, missed);
    }

    void leaveWithState(IrBlockId& shared, IrU64 pc, IrU32 mode) {
        if (shared == irNone) shared = result.function.addBlock();
        builder.write(exitPc, pc);
        builder.write(exitMode, mode);
        builder.jump(shared);
    }

    void emitStateExit(IrBlockId shared, IrExitReason reason) {
        if (shared == irNone) return;
        builder.block = shared;
        context.registers.storeWritten();
        const IrU64 pc = builder.read(exitPc);
        builder.storeState(offsetof(RdnaWaveState, pc), low(pc));
        builder.storeState(offsetof(RdnaWaveState, pc) + 4, high(pc));
        builder.storeState(offsetof(RdnaWaveState, mode), builder.read(exitMode));
        builder.exit(reason);
    }

    TranslationResult& result;
    const RdnaProgram& program;
    const TranslationOptions& options;
    IrBuilder builder;
    TranslationContext context;

    std::vector<GuestBlock> blocks;
    std::vector<u32> predecessorCounts;
    std::vector<IrBlockId> irBlocks;
    std::set<u32> pending;
    std::set<u64> unsupportedPcs;
    u64 nextPc = 0; // after the last instruction emitted

    // All exits that store the state block share one of two blocks.
    IrVar<u64> exitPc;
    IrVar<u32> exitMode;
    IrBlockId transferBlock = irNone;
    IrBlockId endBlock = irNone;
};

} // namespace

TranslationResult translate(const RdnaProgram& program, const TranslationOptions& options) {
    TranslationResult result;
    IrFunction& function = result.function;
    function.laneCount = program.waveSize;
    function.localBytes = options.ldsBytes;
    function.constantBytes = options.constantBytes;
    if (options.groupSize) {
        for (const auto [offset, axis] : program.groupSizeFields) {
            function.knownConstants[offset] = bitField((*options.groupSize)[axis], 0, 8);
            function.knownConstants[offset + 1] = bitField((*options.groupSize)[axis], 8, 8);
        }
    }
    Translator(result, program, options).run();
    return result;
}

bool translationImplements(const RdnaTarget&, RdnaOpcode opcode) { return Rules::find(opcode) != nullptr; }

} // namespace wavelift
