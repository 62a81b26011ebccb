// Checks each f32 built-in against its error bound on all 2^32 inputs. Exits with 1 if one exceeds it.
#include "../Accuracy.hpp"

#include <fmt/core.h>

int main() {
    bool allWithinBounds = true;
    for (const auto& routine : wavelift::accuracy::routines) {
        const auto worst = routine.measure(1);
        const bool withinBound = worst.ulps <= routine.boundInUlps;
        fmt::print("{:<15} {:.4f} ULP at 0x{:08x}, {} the bound of {}\n", routine.name, worst.ulps, worst.input,
                   withinBound ? "within" : "OVER", routine.boundInUlps);
        allWithinBounds = allWithinBounds && withinBound;
    }
    return allWithinBounds ? 0 : 1;
}
