// Structured control flow as masks that reconverge.
//
// Every such instruction sends some of the active lanes ahead to a *join*: an `else`, an `endif`, an `endloop`, the end
// of a loop or of a function. If all active lanes go together, and none rest on the way, that is a plain branch.
// Otherwise they rest on the join's shelf, and when none is left active the wave skips to the next join that has one.
#pragma once

#include "WaveTranslation/Registers.hpp"

#include <deque>
#include <set>

namespace wavelift::wave {

class Joins {
public:
    enum class Kind : u8 {
        Plain,
        NextIteration,
        AfterLoop,
        Final, // lanes that go there have halted
    };

    /// The conditions of instructions whose indices are not in `divergent` are taken to be uniform.
    Joins(IrBuilder& builder, const Program& program, Registers& registers, Footprints& footprints,
          const std::set<u32>& divergent)
        : builder(builder), program(program), registers(registers), footprints(footprints), divergent(divergent) {}

    /// False where no path leads, and nothing may be emitted.
    bool isReached = true;
    /// Functions that are emitted apart must differ in this if one may be running while the other is.
    u32 frame = 0;
    /// See Shelf::isCrowded.
    bool hasCrowdedShelf = false;

    /// Joins nest, and are numbered from the outermost, which is Final.
    size_t count() const { return joins.size(); }
    size_t innermost(Kind kind) const;
    /// Lanes may rest for it while the instructions from `first` to `last` run.
    size_t open(Kind kind, u32 first, u32 last);
    /// Sends there the active lanes in which the condition of instruction `index` holds, or without one all of them.
    void send(size_t target, std::optional<IrBool> condition, u32 index);
    /// Reaches the innermost. Some lane is active afterwards, unless `next` is given and starts a few cheap
    /// instructions that end at another join.
    void close(std::optional<u32> next);
    /// For code that halts lanes by other means than `send`.
    void noteHalts();
    void skipIfNoneActive(std::optional<u32> next = {});

    /// Readies the innermost, just opened, for a wave that starts inside it.
    void expectEntry();
    /// In the block where such a wave starts, with its registers loaded: these lanes rest for the join.
    void enter(size_t target, IrBool resting) { joins[target].shelf->put(resting, true); }

    /// Once the function is finished: the instructions whose conditions have turned out not to be uniform.
    std::vector<u32> mistakes() const;

private:
    /// A shared function seems able to return to any caller, so whatever lives across one call seems to live across
    /// all. With one set of these for each place in the nesting, that does not grow with the number of calls.
    struct Variables {
        IrVar<bool> entered; // the lanes that were active when the join was opened
        Shelf::Variables shelf;
    };

    struct Join {
        Kind kind;
        u32 first;
        u32 last;
        IrBlockId start;
        const Variables* variables;
        IrBlockId block = irNone;
        std::optional<Shelf> shelf;
        bool isCrossed = false;      // some of those lanes may have gone past it
        bool isReachedAwake = false; // some lanes may come without having rested
    };

    void addShelf(size_t target, u32 index);
    void rest(size_t target, IrBool lanes, u32 index);
    size_t nextStop(size_t target);
    IrBlockId blockOf(size_t target);
    bool isWorthSkipping(u32 next) const;

    IrBuilder& builder;
    const Program& program;
    Registers& registers;
    Footprints& footprints;
    const std::set<u32>& divergent;
    std::deque<Join> joins;
    std::map<std::pair<u32, size_t>, Variables> variables; // by frame and join
    std::vector<std::pair<IrBlockId, u32>> plainBranches;  // with the index of the instruction
};

} // namespace wavelift::wave
