// Rules for floats. Each gives the same bits under the op's own rule.
#include "Ir/Passes/Simplifier.hpp"

#include <algorithm>

namespace wavelift {

using enum IrOpcode;

IrSimplifier::Simpler IrSimplifier::simplifyFlush(const IrInst& inst) {
    const IrInst& source = function[inst.args[0]];
    const bool flushesItself =
        info(source.op).effect == IrEffect::Arithmetic && source.rule.results == IrDenormals::Flush;
    const bool isMantissaInverse = source.op == FDiv && match(source.args[1], FrexpMant) && inst.type == IrType::F32 &&
                                   bitsOf(source.args[0]) == std::bit_cast<u32>(1.0F);
    constexpr IrOpcode neverDenormal[] = {Flush, FrexpMant, Floor, Ceil, Trunc, RoundEven, Sqrt, SToF, UToF, FromHalf};
    if (flushesItself || isMantissaInverse || std::ranges::count(neverDenormal, source.op) != 0) return inst.args[0];
    return std::nullopt;
}

// Compilers take the maximum of a value and itself to quiet it.
IrSimplifier::Simpler IrSimplifier::simplifyMinMax(const IrInst& inst) {
    if (inst.args[0] != inst.args[1]) return std::nullopt;
    const bool flushes = inst.rule.inputs == IrDenormals::Flush || inst.rule.results == IrDenormals::Flush;
    return flushes ? make(Flush, inst.type, {inst.args[0]}) : inst.args[0];
}

} // namespace wavelift
