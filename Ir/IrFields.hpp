// How an instruction's immediate and float rule are spelled. The printer and the parser read the same table.
#pragma once

#include "Ir/IrFunction.hpp"

namespace wavelift {

struct IrField {
    std::string_view key;
    unsigned shift = 0;
    unsigned width = 64;
    std::span<const std::string_view> names{}; // of its values; empty for a number
    bool inRule = false;                       // otherwise in the immediate

    u64 read(const IrInst& inst) const;
    void write(IrInst& inst, u64 value) const;
};

std::vector<IrField> fieldsOf(IrOpcode op);

inline constexpr std::string_view irTypeNames[] = {"void", "bool", "i32", "i64", "f32", "f64", "tuple"};

} // namespace wavelift
