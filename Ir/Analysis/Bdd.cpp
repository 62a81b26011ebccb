#include "Ir/Analysis/Bdd.hpp"

#include <algorithm>

namespace wavelift {

Formula Bdd::node(u32 variable, Formula ifFalse, Formula ifTrue) {
    if (ifFalse == ifTrue) return ifTrue;
    const auto [entry, isNew] = unique.try_emplace({variable, ifFalse, ifTrue}, nodes.size());
    if (isNew) {
        const u32 size = std::min(1 + nodes[ifFalse].size + nodes[ifTrue].size, 1U << 20);
        const u32 last = std::max({variable, nodes[ifFalse].lastVariable, nodes[ifTrue].lastVariable});
        nodes.push_back({variable, ifFalse, ifTrue, size, last});
    }
    return entry->second;
}

Formula Bdd::choose(Formula condition, Formula ifTrue, Formula ifFalse) {
    if (ifTrue == condition) ifTrue = always;
    if (ifFalse == condition) ifFalse = never;
    if (condition == always || ifTrue == ifFalse) return ifTrue;
    if (condition == never) return ifFalse;
    if (ifTrue == always && ifFalse == never) return condition;
    const Key key{condition, ifTrue, ifFalse};
    if (const auto known = choices.find(key); known != choices.end()) return known->second;

    const u32 top = std::min({nodes[condition].variable, nodes[ifTrue].variable, nodes[ifFalse].variable});
    const auto branch = [&](Formula Node::* side) {
        const auto given = [&](Formula a) { return nodes[a].variable == top ? nodes[a].*side : a; };
        return choose(given(condition), given(ifTrue), given(ifFalse));
    };
    const Formula low = branch(&Node::ifFalse);
    const Formula high = branch(&Node::ifTrue);
    return choices[key] = node(top, low, high);
}

Formula Bdd::forgetAfter(Formula a, u32 last) {
    const Node top = nodes[a];
    if (top.lastVariable <= last) return a;
    if (top.variable > last) return always;
    const Formula low = forgetAfter(top.ifFalse, last);
    return node(top.variable, low, forgetAfter(top.ifTrue, last));
}

Formula Bdd::substitute(Formula a, u32 first, const std::function<Formula(u32)>& replacement) {
    const Node top = nodes[a];
    if (a <= always || top.lastVariable < first) return a;
    const Formula low = substitute(top.ifFalse, first, replacement);
    const Formula high = substitute(top.ifTrue, first, replacement);
    return choose(top.variable < first ? variable(top.variable) : replacement(top.variable), high, low);
}

} // namespace wavelift
