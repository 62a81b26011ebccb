#include "Tools/Cli/DeviceMemory.hpp"

#include "Tools/Cli/Client.hpp"

namespace wavelift::cli {

DeviceMemory::Placed DeviceMemory::place(const Input& input, const Argument& argument) {
    constexpr u64 reach = u64{1} << 32;
    const u64 start = argument.address.value_or(blocks.empty() ? 0 : blocks.back().end);
    const u64 bytes = argument.layout.bytes();
    if (start >= reach || bytes > reach - start)
        refuse("--arg {}: {} bytes at {:#x} pass the end of the 4 GiB that WAVE addresses", argument.spec, bytes,
               start);
    for (const Block& other : blocks)
        if (std::max(start, other.start) < std::min(start + bytes, other.end))
            refuse("--arg {}: its {} bytes at {} overlap {}, which has {} bytes at {}", argument.spec, bytes, start,
                   other.argument->spec, other.end - other.start, other.start);

    // Host atomics need the alignment that the guest sees.
    blocks.push_back({&argument, start, start + bytes, std::make_unique<HostBuffer>(bytes + HostBuffer::alignment)});
    char* host = reinterpret_cast<char*>(blocks.back().buffer->data()) + start % HostBuffer::alignment;
    if (bytes != 0) input.check(wavelift_map(input.context(), start, host, bytes, true));
    return {{host, bytes}, static_cast<u32>(start)};
}

} // namespace wavelift::cli
