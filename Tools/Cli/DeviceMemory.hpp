// A WAVE launch's buffers, which lie one after another from address 0 unless an argument says where.
#pragma once

#include "Runtime/HostBuffer.hpp"
#include "Tools/Cli/Arguments.hpp"

#include <span>

namespace wavelift::cli {

class Input;

/// It must outlive the input's context.
class DeviceMemory {
public:
    struct Placed {
        std::span<char> memory;
        u32 address;
    };

    /// Maps zeroed memory for the argument, which must outlive this.
    Placed place(const Input& input, const Argument& argument);

private:
    struct Block {
        const Argument* argument;
        u64 start;
        u64 end;
        std::unique_ptr<HostBuffer> buffer;
    };

    std::vector<Block> blocks;
};

} // namespace wavelift::cli
