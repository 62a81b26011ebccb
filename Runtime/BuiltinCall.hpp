// How generated code calls a routine that serves a whole wave: by its number in a table, through this block.
#pragma once

#include "Runtime/Engine.hpp"

#include <optional>
#include <string_view>

namespace wavelift {

/// Generated code reads and writes this by offset. What the words and rows mean is each routine's business.
struct BuiltinCall {
    using Row = std::array<u32, 64>; // a dword for each lane

    /// Arguments and results start undefined, since most dispatches make no call.
    BuiltinCall() {}
    BuiltinCall(const Dispatch& dispatch, Workgroup& group) : dispatch(&dispatch), group(&group) {}

    const Dispatch* dispatch = nullptr;
    Workgroup* group = nullptr;
    u32 wave = 0;

    // A routine leaves its arguments as they are: code that is redone from a checkpoint may not store them all again.
    u64 lanes = 0;
    std::array<u32, 32> words;
    alignas(64) std::array<Row, 52> rows;
    std::array<Row, 16> results;
};

struct Builtin {
    std::string_view name;
    /// Runs in the host's default floating-point mode. The caller fills in a fault's pc, workgroup and wave.
    std::optional<Fault> (*run)(BuiltinCall& call) noexcept;
};

} // namespace wavelift
