// Boolean formulas as reduced ordered binary decision diagrams: equal formulas are equal numbers.
#pragma once

#include "Support/Bits.hpp"

#include <array>
#include <functional>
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
    /// A hash table in one allocation, since there may be millions of entries.
    class Table {
    public:
        static constexpr Formula absent = ~0U;

        Formula find(const Key& key) const { return entries[placeOf(key)].value; }
        void add(const Key& key, Formula value);

    private:
        struct Entry {
            Key key{};
            Formula value = absent;
        };

        size_t placeOf(const Key& key) const;

        std::vector<Entry> entries = std::vector<Entry>(64);
        size_t count = 0;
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
    Table unique;
    Table choices;
};

} // namespace wavelift
