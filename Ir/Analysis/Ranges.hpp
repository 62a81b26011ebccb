// What is known of each integer, in every lane.
#pragma once

#include "Ir/IrFunction.hpp"

namespace wavelift {

struct IrRange {
    u64 min = 0; // unsigned
    u64 max = 0;
    u64 bits = 0; // that may be set

    unsigned trailingZeros() const { return std::countr_zero(bits); }
};

/// Values are added after their arguments; of one that is not added yet, nothing is known.
class IrRanges {
public:
    explicit IrRanges(const IrFunction& function) : function(function) {}

    void add(IrValue value);
    IrRange of(IrValue value);
    IrRange compute(const IrInst& inst);

private:
    IrRange ofConstant(IrValue value) const;

    const IrFunction& function;
    std::vector<std::optional<IrRange>> ranges;
};

} // namespace wavelift
