// A call to one of the built-in routines that serve a whole wave.
#pragma once

#include "RdnaAbi/Builtins/WaveRoutines.hpp"
#include "Translation/TranslationContext.hpp"

namespace wavelift {

/// The VGPR that holds this dword of an image instruction's address.
RdnaOperand imageAddressRegister(const RdnaImage& image, unsigned dword);

/// Arguments are added in the order that WaveRoutines.hpp gives. Results must be read before another call is run.
class RoutineCall {
public:
    template <class Form>
    RoutineCall(TranslationContext& context, const Form& form) : context(context) {
        for (const u32 word : std::bit_cast<std::array<u32, sizeof form / 4>>(form)) addWord(context.constant(word));
    }

    void addWord(IrU32 uniform);
    /// The first `count` registers of a scalar operand, and zeros up to `total`.
    void addWords(const RdnaOperand& operand, unsigned count, unsigned total);
    void addRow(IrU32 value);
    /// `count` VGPRs from `first`.
    void addRows(unsigned first, unsigned count);
    /// Every address VGPR of an image instruction.
    void addImageAddress();
    /// The next row is this one; those skipped are undefined.
    void skipToRow(unsigned row) { rowCount = row; }

    /// For the lanes of EXEC. A fault in the routine ends the wave.
    void run(WaveRoutine routine);
    std::vector<IrU32> results(unsigned firstRow, unsigned count);

private:
    TranslationContext& context;
    unsigned wordCount = 0;
    unsigned rowCount = 0;
};

} // namespace wavelift
