// Which lanes each mask holds, and in which lanes each value matters, as formulas about one arbitrary lane.
//
// A formula's variables are opaque booleans (comparisons, phis), numbered by their place in the function, and each
// stands for its latest execution. Nothing placed before a value can run again between that value and a use of it, so
// a formula stays true at every use if it has no later variables. That is why formulas are cut off at definitions.
#pragma once

#include "Ir/Analysis/Bdd.hpp"
#include "Ir/Analysis/ControlFlow.hpp"

#include <unordered_map>

namespace wavelift {

class IrLaneMasks {
public:
    IrLaneMasks(const IrFunction& function, const IrDominators& dominators);

    Bdd bdd;

    Formula formula(IrValue mask) const { return formulas[mask]; }
    /// Rises through the function, from 1; constants come first.
    u32 place(IrValue value) const { return places[value]; }

    /// Needed before the two below.
    void computeDemand();
    /// Outside these lanes, any result would do.
    Formula demand(IrValue value) const { return demands[value]; }
    /// The lanes of one argument that its user needs.
    Formula demandOfUse(IrValue user, unsigned index);

private:
    /// What is assumed of a phi about the edges that have not been seen yet.
    struct Assumption {
        bool varies = false;        // otherwise, it equals its first argument
        Formula extra = Bdd::never; // lanes that it may hold beyond those of its earlier arguments
    };

    void computeFormulas();
    Formula formulaOfInst(IrValue value);
    Formula formulaOfPhi(IrValue phi);
    Formula outsideLanes(IrBlockId block, IrValue argument);
    bool weakenAssumptions(IrBlockId latch, IrBlockId header);
    Formula demandOnEdge(IrValue phi, unsigned index);

    const IrFunction& function;
    const IrDominators& dominators;
    std::vector<u32> places;
    std::vector<IrValue> valueAt;
    std::vector<Formula> formulas;
    std::vector<Formula> demands;
    std::unordered_map<IrValue, Assumption> assumptions;
    bool assumeNothing = false;
};

} // namespace wavelift
