#include "WaveTranslation/Joins.hpp"

#include <algorithm>

namespace wavelift::wave {
namespace {

bool isCheap(const Instruction& instruction) {
    using enum Opcode;
    constexpr Opcode slow[] = {Idiv, Imod, Fdiv, Fsqrt, Frsqrt, Frcp, Fsin, Fcos, Fexp2, Flog2, Ddiv, Dsqrt};
    return instruction.info().family <= Family::Move && std::ranges::count(slow, instruction.opcode) == 0;
}

} // namespace

size_t Joins::innermost(Kind kind) const {
    size_t index = joins.size() - 1;
    while (joins[index].kind != kind) --index;
    return index;
}

size_t Joins::open(Kind kind, u32 first, u32 last) {
    const std::pair place(frame, joins.size());
    if (!variables.contains(place))
        variables.emplace(place, Variables{builder.variable<bool>(), Shelf::Variables(registers)});
    joins.push_back({kind, first, last, builder.block, &variables.at(place)});
    builder.write(joins.back().variables->entered, registers.active());
    return joins.size() - 1;
}

// The registers in danger are those written from here on, and those that the joins on the way will restore.
void Joins::addShelf(size_t target, u32 index) {
    Join& join = joins[target];
    const u32 first = target + 1 < joins.size() ? joins[target + 1].first : index;
    join.shelf.emplace(registers, join.variables->shelf, footprints.ofRange(first, join.last), join.start);
}

void Joins::expectEntry() {
    addShelf(joins.size() - 1, joins.back().first);
    joins.back().isCrossed = true;
}

void Joins::rest(size_t target, IrBool lanes, u32 index) {
    Join& join = joins[target];
    bool isInLoop = false;
    for (size_t inner = target + 1; inner < joins.size(); ++inner) {
        joins[inner].isCrossed = true;
        isInLoop |= joins[inner].kind == Kind::NextIteration;
    }
    if (join.kind == Kind::Final) return;
    const bool isFirst = !join.shelf;
    if (isFirst) addShelf(target, index);
    join.shelf->put(lanes, isFirst && !isInLoop);
}

void Joins::noteHalts() {
    for (Join& join : joins) join.isCrossed = true;
}

/// The first join on the way to `target` at which lanes may be resting, or else `target`.
size_t Joins::nextStop(size_t target) {
    size_t index = joins.size() - 1;
    for (; index > target; --index) {
        const Join& join = joins[index];
        // Lanes may have left a loop in an earlier iteration, by a `break` further down.
        if (const auto site = divergent.lower_bound(join.first);
            join.kind == Kind::AfterLoop && !join.shelf && site != divergent.end() && *site <= join.last)
            addShelf(index, join.first);
        if (join.shelf) break;
    }
    return index;
}

IrBlockId Joins::blockOf(size_t target) {
    IrBlockId& block = joins[target].block;
    if (block == irNone) block = builder.function.addBlock();
    return block;
}

void Joins::send(size_t target, std::optional<IrBool> condition, u32 index) {
    if (condition && divergent.contains(index)) {
        const IrBool active = registers.active();
        rest(target, active & *condition, index);
        registers.setActive(active & !*condition);
        // An instruction with a guard may have more to do.
        return skipIfNoneActive(target + 1 == joins.size() && program.instructions[index].guard.isPresent()
                                    ? std::nullopt
                                    : std::optional(index + 1));
    }

    const auto sendAll = [&] {
        const size_t stop = nextStop(target);
        if (stop == target && joins[target].kind != Kind::Final) {
            joins[target].isReachedAwake = true;
        } else {
            rest(target, registers.active(), index);
            registers.setActive(builder.constant(false));
        }
        builder.jump(blockOf(stop));
    };
    if (condition) {
        plainBranches.emplace_back(builder.block, index);
        builder.when(*condition, sendAll);
    } else {
        sendAll();
        isReached = false;
    }
}

// A branch that is often mispredicted costs more than a few instructions in vain.
bool Joins::isWorthSkipping(u32 next) const {
    constexpr u32 few = 8;
    if (!joins.back().shelf) return true;
    for (u32 index = next; index <= next + few && index < program.instructions.size(); ++index) {
        const Instruction& instruction = program.instructions[index];
        if (!instruction.info().takesGuard()) return false; // an `else`, `endif` or `endloop`
        if (!isCheap(instruction)) break;
    }
    return true;
}

void Joins::skipIfNoneActive(std::optional<u32> next) {
    if (next && !isWorthSkipping(*next)) return;
    const IrBlockId onward = builder.function.addBlock();
    const IrBlockId skipped = blockOf(nextStop(0));
    builder.branch(anyLane(registers.active()), onward, skipped);
    builder.block = onward;
}

void Joins::close(std::optional<u32> next) {
    const Join join = std::move(joins.back());
    joins.pop_back();
    const bool areAlone = !join.isReachedAwake && !isReached;
    if (join.block != irNone) {
        if (isReached) builder.jump(join.block);
        builder.block = join.block;
        isReached = true;
    }
    if (!isReached || !join.shelf) return;

    hasCrowdedShelf |= join.shelf->isCrowded();
    join.shelf->restore(areAlone);
    if (!join.isCrossed) return registers.setActive(builder.read(join.variables->entered));
    const IrBool woken = join.shelf->lanes();
    registers.setActive(areAlone ? woken : registers.active() | woken);
    skipIfNoneActive(next);
}

std::vector<u32> Joins::mistakes() const {
    const IrFunction& function = builder.function;
    std::vector<u32> indices;
    for (const auto& [block, index] : plainBranches)
        if (function[function.terminator(block).args[0]].varying) indices.push_back(index);
    return indices;
}

} // namespace wavelift::wave
