// How a wave reaches the host: it ends its turn with a message, which is handled before its next.
#pragma once

#include "Runtime/Workgroup.hpp"

#include <map>
#include <vector>

namespace wavelift {

struct Message {
    const Workgroup& group;
    u32 wave = 0;
    u64 ordinal = 0; // how many its workgroup has sent before it
    u64 pc = 0;
    u32 code = 0; // what these two mean is the guest's business
    u32 payload = 0;
};

struct MessageReply {
    struct Range {
        u64 address = 0;
        u32 size = 0;
    };

    bool stops = false;         // the dispatch ends there, as cancelled
    std::vector<Range> written; // the guest memory that handling the message has changed
};

class MessageHandler {
public:
    virtual ~MessageHandler() = default;
    /// Called on the wave's thread, so on several at once.
    virtual MessageReply handle(const Message& message) = 0;
    /// Whether the dispatch must run on one thread.
    virtual bool needsOneThread() const { return false; }
};

/// Lets a dispatch run many times from the same memory while the host hears each message once.
class MessageLog final : public MessageHandler {
public:
    struct Write {
        u64 address = 0;
        std::vector<u8> bytes;
    };
    struct Entry {
        bool stops = false;
        std::vector<Write> writes;
    };
    using Key = std::pair<Dim3, u64>; // the workgroup, and the message's ordinal

    /// Messages that it does not hold go to `source`. Without one, they stop the dispatch.
    explicit MessageLog(MessageHandler* source = nullptr) : source(source) {}

    MessageReply handle(const Message& message) override;
    /// A reply may depend on what other workgroups have done so far.
    bool needsOneThread() const override { return source != nullptr || !entries.empty(); }

    MessageHandler* source;
    std::map<Key, Entry> entries;
};

} // namespace wavelift
