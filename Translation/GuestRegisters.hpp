// A wave's registers as IR variables, and their way to and from the RdnaWaveState block.
#pragma once

#include "Ir/IrOperators.hpp"
#include "RdnaAbi/RdnaWatch.hpp"

#include <map>

namespace wavelift {

/// Every register is plain bits, lane masks too. The passes find out how each is used.
class GuestRegisters {
public:
    /// The registers that no operand names.
    enum class Special : u32 {
        BackEdgesLeft = offsetof(RdnaWaveState, backEdgesLeft),
        ClockLow = offsetof(RdnaWaveState, clock),
        ClockHigh = ClockLow + 4,
        FlatScratchLow = offsetof(RdnaWaveState, flatScratch),
        FlatScratchHigh = FlatScratchLow + 4,
    };

    explicit GuestRegisters(IrBuilder& builder) : builder(builder), sccVariable(builder.variable<bool>()) {}

    IrU32 scalar(unsigned index) { return read(scalarOffset(index)); }
    void setScalar(unsigned index, IrU32 value) { write(scalarOffset(index), value); }
    IrU64 scalarPair(unsigned index);
    void setScalarPair(unsigned index, IrU64 value);

    IrU32 vector(unsigned index) { return read(vectorKeys + vectorOffset(index)); }
    /// In every lane.
    void setVector(unsigned index, IrU32 value) { write(vectorKeys + vectorOffset(index), value); }

    IrU32 special(Special which) { return read(static_cast<u32>(which)); }
    void setSpecial(Special which, IrU32 value) { write(static_cast<u32>(which), value); }

    IrBool scc() { return builder.read(sccVariable); }
    void setScc(IrBool value) {
        isSccWritten = true;
        builder.write(sccVariable, value);
    }

    /// These cover the registers used, or written, by the code emitted so far, so they come after the function's body.
    void loadUsed();
    void storeWritten();
    RdnaRegisterSet written() const;

    static u32 scalarOffset(unsigned index);
    static u32 vectorOffset(unsigned index);

private:
    static constexpr u32 vectorKeys = sizeof(RdnaWaveState);

    struct Register {
        IrVar<u32> variable;
        bool written = false;
    };

    Register& at(u32 offset);
    IrU32 read(u32 offset) { return builder.read(at(offset).variable); }
    void write(u32 offset, IrU32 value);

    IrBuilder& builder;
    IrVar<bool> sccVariable;
    bool isSccWritten = false;
    std::map<u32, Register> used; // by offset in the state block; VGPRs follow it
};

} // namespace wavelift
