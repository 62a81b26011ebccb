// Boolean formulas as reduced ordered binary decision diagrams: equal formulas are equal numbers.
#pragma once

#include "Support/Bits.hpp"

#include <array>
#include <functional>
#include <unordered_map>
#include <vector>

namespace wavelift {

using Formula = u32;

/// Lower-numbered variables are tested first.
class Bdd {
public:
    static constexpr Formula never = 0;
    static constexpr Formula always = 1;

    Formula variable(u32 index) { return node(index, never, always); }
    Formula choose(Formula condition, Formula ifTrue, Formula ifFalse);
    Formula both(Formula a, Formula b) { return choose(a, b, never); }
    Formula either(Formula a, Formula b) { return choose(a, always, b); }
    Formula negate(Formula a) { return choose(a, never, always); }
    bool implies(Formula a, Formula b) { return both(a, b) == a; }

    /// The narrowest formula that `a` implies and that has no variable above `last`.
    Formula forgetAfter(Formula a, u32 last);
    /// Replaces each variable from `first` up, all at once.
    Formula substitute(Formula a, u32 first, const std::function<Formula(u32)>& replacement);
    /// Operations cost up to the product of their arguments' sizes, so callers give up on large formulas.
    bool isLarge(Formula a) const { return nodes[a].size > 96; }

private:
    using Key = std::array<u32, 3>;
    struct KeyHash {
        size_t operator()(const Key& key) const { return (key[0] * u64{0x9e3779b1} + key[1]) * 0x85ebca77 + key[2]; }
    };
    struct Node {
        u32 variable;
        Formula ifFalse;
        Formula ifTrue;
        u32 size; // as a tree, saturated
        u32 lastVariable;
    };

    Formula node(u32 variable, Formula ifFalse, Formula ifTrue);

    std::vector<Node> nodes{{~0U, never, never, 0, 0}, {~0U, always, always, 0, 0}};
    std::unordered_map<Key, Formula, KeyHash> unique;
    std::unordered_map<Key, Formula, KeyHash> choices;
};

} // namespace wavelift
