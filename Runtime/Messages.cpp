#include "Runtime/Messages.hpp"

#include "Support/Error.hpp"

namespace wavelift {
namespace {

void requireReach(bool wasInReach, u64 address, u32 size) {
    if (!wasInReach)
        fail(ErrorCode::BadInput, "the reply to a message is {} bytes at {:#x}, outside writable guest memory", size,
             address);
}

} // namespace

MessageReply MessageLog::handle(const Message& message) {
    const WorkgroupMemory& memory = *message.group.memory;
    const Key key{message.group.id, message.ordinal};
    if (const auto known = entries.find(key); known != entries.end()) {
        MessageReply reply{known->second.stops};
        for (const auto& [address, bytes] : known->second.writes) {
            const auto size = static_cast<u32>(bytes.size());
            requireReach(memory.write(address, bytes.data(), size), address, size);
            reply.written.push_back({address, size});
        }
        return reply;
    }
    if (source == nullptr) return {.stops = true};

    MessageReply reply = source->handle(message);
    Entry& entry = entries[key] = {reply.stops};
    for (const auto [address, size] : reply.written) {
        Write& write = entry.writes.emplace_back(Write{address, std::vector<u8>(size)});
        requireReach(memory.read(address, write.bytes.data(), size), address, size);
    }
    return reply;
}

} // namespace wavelift
