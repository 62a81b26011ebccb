// Keeps the host's compiler from an optimisation that is slower than what it replaces.
#pragma once

namespace wavelift {

/// The same object, though the compiler cannot tell. Clang turns a blend with what memory already holds into a masked
/// store, which takes ten times as long on AMD processors; and it takes lanes out of a vector that it has just stored,
/// where loading them is quicker.
template <class T>
T& opaque(T& object) {
    T* pointer = &object;
    asm("" : "+r"(pointer));
    return *pointer;
}

} // namespace wavelift
