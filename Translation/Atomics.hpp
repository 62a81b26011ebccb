// The atomic operations, for every kind of memory. Those that the IR lacks are loops over the lanes.
#pragma once

#include "Translation/MemoryAccess.hpp"

namespace wavelift {

template <class T>
struct Atomic {
    /// What replaces `old`. `second` is the comparand, or the other operand of those that have two.
    using Combine = T (*)(TranslationContext& context, T old, T data, T second);

    std::string_view stem; // a name is the family, the stem, perhaps "rtn" or "src2", and the type
    std::string_view type;
    std::variant<IrAtomic, Combine> operation;
    bool hasSecond = false;

    /// Applies it for each active lane in ascending order, and gives the old values.
    T apply(TranslationContext& context, const Place& place, T data, T second) const;
};

/// For IrU32 and IrU64.
template <class T>
std::vector<Atomic<T>> atomics();

/// For each active lane in ascending order, atomically replaces memory by `update(old, lane)`, all of them uniform.
/// Gives the old values. In global memory, `update` may run again for a lane if another thread gets there first.
template <class T>
T updateAtomically(TranslationContext& context, const Place& place, const std::function<T(T old, IrU32 lane)>& update);

} // namespace wavelift
