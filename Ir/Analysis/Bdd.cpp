#include "Ir/Analysis/Bdd.hpp"

#include <algorithm>
#include <utility>

namespace wavelift {

size_t Bdd::Table::placeOf(const Key& key) const {
    u64 hash = 0;
    for (const u32 part : key) hash = (hash ^ part) * 0x9e3779b97f4a7c15;
    const size_t mask = entries.size() - 1;
    size_t place = hash >> 32 & mask;
    while (entries[place].value != absent && entries[place].key != key) place = (place + 1) & mask;
    return place;
}

void Bdd::Table::add(const Key& key, Formula value) {
    if (2 * ++count > entries.size())
        for (const Entry& entry : std::exchange(entries, std::vector<Entry>(2 * entries.size())))
            if (entry.value != absent) entries[placeOf(entry.key)] = entry;
    entries[placeOf(key)] = {key, value};
}

Formula Bdd::node(u32 variable, Formula ifFalse, Formula ifTrue) {
    if (ifFalse == ifTrue) return ifTrue;
    const Key key{variable, ifFalse, ifTrue};
    if (const Formula known = unique.find(key); known != Table::absent) return known;
    const u32 size = std::min(1 + nodes[ifFalse].size + nodes[ifTrue].size, 1U << 20);
    const u32 last = std::max({variable, nodes[ifFalse].lastVariable, nodes[ifTrue].lastVariable});
    unique.add(key, nodes.size());
    nodes.push_back({variable, ifFalse, ifTrue, size, last});
    return nodes.size() - 1;
}

Formula Bdd::choose(Formula condition, Formula ifTrue, Formula ifFalse) {
    if (ifTrue == condition) ifTrue = always;
    if (ifFalse == condition) ifFalse = never;
    if (condition == always || ifTrue == ifFalse) return ifTrue;
    if (condition == never) return ifFalse;
    if (ifTrue == always && ifFalse == never) return condition;
    const Key key{condition, ifTrue, ifFalse};
    if (const Formula known = choices.find(key); known != Table::absent) return known;

    const u32 top = std::min({nodes[condition].variable, nodes[ifTrue].variable, nodes[ifFalse].variable});
    const auto branch = [&](Formula Node::* side) {
        const auto given = [&](Formula a) { return nodes[a].variable == top ? nodes[a].*side : a; };
        return choose(given(condition), given(ifTrue), given(ifFalse));
    };
    const Formula low = branch(&Node::ifFalse);
    const Formula high = branch(&Node::ifTrue);
    const Formula result = node(top, low, high);
    choices.add(key, result);
    return result;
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
