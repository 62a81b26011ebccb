// What the translation of one instruction works with: typed operands, with its guard applied for it.
#pragma once

#include "Ir/IrWavePlace.hpp"
#include "WaveTranslation/Registers.hpp"

namespace wavelift::wave {

class Operation {
public:
    Operation(IrWavePlace& place, Registers& registers, const Program& program, const Instruction& instruction);

    IrBuilder& builder;
    IrWavePlace& place;
    Registers& registers;
    const Program& program;
    const Instruction& instruction;
    const std::optional<IrBool> guard;

    /// Those that are active and pass the guard.
    IrBool lanes() const;

    /// One of the registers that a field names. Like all that follow, it is right in the active lanes only.
    IrU32 read(unsigned field, unsigned dword = 0) const;
    IrBool predicate(unsigned field) const { return registers.predicate(instruction.operands[field]); }
    /// A register, or a pair, as T.
    template <class T>
    T source(unsigned field) const {
        const IrU32 first = read(field);
        if constexpr (std::same_as<T, IrF64>)
            return bitCast<double>(pack(first, read(field, 1)));
        else
            return bitCast<typename T::Scalar>(first);
    }

    /// These write rd.
    void write(IrU32 value, unsigned dword = 0) const;
    void write(IrU64 value) const;
    void write(IrBool value) const { registers.setPredicate(instruction.operands[Rd], value, guard); }
    void write(IrI32 value) const { write(bitCast<u32>(value)); }
    void write(IrF32 value) const { write(bitCast<u32>(value)); }
    void write(IrF64 value) const { write(bitCast<u64>(value)); }

    /// Writes what `rule` makes of the sources, read as T. Its parameters say how many there are.
    template <class T, class Rule>
    void apply(Rule rule) const {
        applyTo(
            rule, [this](unsigned field) { return source<T>(field); }, [this](auto result) { this->write(result); });
    }

    /// The same with other ways to read and write.
    template <class Rule, class Read, class Write, class... Sources>
    static void applyTo(Rule rule, Read readField, Write writeResult, Sources... sources) {
        if constexpr (std::invocable<Rule, Sources...>)
            writeResult(rule(sources...));
        else
            applyTo(rule, readField, writeResult, sources..., readField(Rs1 + sizeof...(sources)));
    }
};

/// Each takes the instructions of some families, and is in the file of its name.
void translateIntegers(const Operation& operation); // and moves
void translateFloats(const Operation& operation);   // and conversions
void translateComparisons(const Operation& operation);
void translateCrossLane(const Operation& operation);
void translateMemory(const Operation& operation); // and matrices

} // namespace wavelift::wave
