#include "Interpreter/Arithmetic.hpp"

namespace wavelift::interpreter {

GuestArithmetic::GuestArithmetic(u32 mode, RdnaGeneration generation) {
    constexpr unsigned dx10ClampBit = 8;
    constexpr unsigned ieeeBit = 9;
    constexpr unsigned fp16OverflowBit = 23;
    const auto isSet = [mode](unsigned bit) { return bitField(mode, bit, 1) != 0; };
    // RDNA4 has neither of the first two bits.
    const bool isFixed = !featuresOf(generation).hasIeeeMode;

    const auto rulesAt = [&](unsigned roundingField, unsigned denormalField) {
        const bool flushResults = !isSet(denormalField + 1);
        return FloatRules{.rounding = static_cast<Rounding>(bitField(mode, roundingField, 2)),
                          .flushInputs = !isSet(denormalField),
                          .flushResults = flushResults,
                          .quietNans = isFixed || isSet(ieeeBit),
                          .scaleOutputs = isFixed || (flushResults && !isSet(ieeeBit)),
                          .clampNans = isFixed || isSet(dx10ClampBit)};
    };
    rules32 = rulesAt(0, 4);
    rules16 = rules64 = rulesAt(2, 6);
    rules16.saturate = rulesBFloat.saturate = isSet(fp16OverflowBit);
}

} // namespace wavelift::interpreter
