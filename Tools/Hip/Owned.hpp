// The C API's objects, destroyed with their owner.
#pragma once

#include "Failure.hpp"

#include <memory>

namespace wavelift::hip {

template <auto destroy>
struct Destroyer {
    void operator()(auto* object) const { destroy(object); }
};

template <class T, void (*destroy)(T*)>
using Owned = std::unique_ptr<T, Destroyer<destroy>>;

/// `make` takes the arguments, and then where to put the object.
template <class T, void (*destroy)(T*)>
Owned<T, destroy> create(auto make, auto... arguments) {
    T* made = nullptr;
    check(make(arguments..., &made), Status::OutOfMemory);
    return Owned<T, destroy>(made);
}

} // namespace wavelift::hip
