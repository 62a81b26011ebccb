// SSA construction: mutable variables in, phis out.
#pragma once

#include "Ir/IrFunction.hpp"

#include <unordered_map>

namespace wavelift {

using IrVariable = u32;

/// Blocks may be filled, and edges added, in any order. A variable is zero until it is written.
class IrVariables {
public:
    explicit IrVariables(IrFunction& function) : function(function) {}

    IrVariable add(IrType type);
    /// The variable's value after the writes made so far in this block.
    IrValue read(IrBlockId block, IrVariable variable);
    void write(IrBlockId block, IrVariable variable, IrValue value);
    /// Completes the phis, once the function has all its edges, and removes those that merge nothing.
    void finish();

private:
    struct OpenPhi {
        IrValue phi;
        IrVariable variable;
    };

    static u64 key(IrBlockId block, IrVariable variable) { return u64{block} << 32 | variable; }
    IrValue readAtEnd(IrBlockId block, IrVariable variable);

    IrFunction& function;
    std::vector<IrType> types;
    std::unordered_map<u64, IrValue> current;
    std::vector<OpenPhi> openPhis;
};

/// Replaces each phi that has only one argument besides itself.
void removeTrivialPhis(IrFunction& function);

} // namespace wavelift
