// Properties that spread from arguments to results, around loops too.
#pragma once

#include "Ir/IrFunction.hpp"

namespace wavelift {

/// Marks each value for which `deserves(inst)` holds, until none is left. It may read the marks made so far.
template <class Deserves>
void spreadMarks(const IrFunction& function, std::vector<bool>& marks, Deserves deserves) {
    for (bool changed = true; changed;) {
        changed = false;
        function.forEachValue([&](IrValue value) {
            if (!marks[value] && deserves(function[value])) marks[value] = changed = true;
        });
    }
}

} // namespace wavelift
