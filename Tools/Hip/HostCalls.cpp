#include "HostCalls.hpp"

#include "DevicePrintf.hpp"
#include "Failure.hpp"

#include <atomic>
#include <bit>
#include <cstdio>

namespace wavelift::hip {
namespace {

constexpr uint64_t slotsPerPacket = 64;
constexpr uint64_t maxWavesPerWorkgroup = maxBlockSize / 32;

} // namespace

struct HostCalls::Header {
    uint64_t next;
    uint64_t activeLanes;
    uint32_t service;
    uint32_t isWaiting;
};

/// A stack holds a packet's index under a tag that makes it nonzero.
struct HostCalls::Buffer {
    /// amd_signal_t. Ringing one sends a message only if it has a mailbox.
    struct alignas(64) Signal {
        uint64_t kind;
        uint64_t value;
        uint64_t* mailbox;
    };

    Header* headers;
    Slot* slots;
    Signal* doorbell;
    uint64_t freeStack;
    uint64_t readyStack;
    uint64_t indexMask;

    uint64_t mailbox;
    Signal signal;
};

HostCalls::HostCalls(Memory& memory, DeviceHeap& heap, uint32_t workgroups)
    : workgroups(workgroups), heap(heap), packetCount(std::bit_ceil(workgroups * maxWavesPerWorkgroup + 1)) {
    const auto allocate = [&](size_t bytes) { return memory.allocate(bytes, Allocation::Kind::Internal); };
    buffer = static_cast<Buffer*>(allocate(sizeof(Buffer)));
    headers = static_cast<Header*>(allocate(packetCount * sizeof(Header)));
    slots = static_cast<Slot*>(allocate(packetCount * slotsPerPacket * sizeof(Slot)));

    *buffer = {headers, slots, &buffer->signal, packetCount, 0, packetCount - 1, 0, {1, 0, &buffer->mailbox}};
    for (uint64_t index = 0; index + 1 < packetCount; ++index) headers[index].next = index + 1;
    ownedListener = create<wavelift_listener, wavelift_listener_destroy>(wavelift_listener_create, handle, this);
}

bool HostCalls::handle(void* user, wavelift_message* message) {
    HostCalls& calls = *static_cast<HostCalls*>(user);
    const std::lock_guard lock(calls.mutex);
    const Status status = attempt([&] { calls.serveReadyPackets(message); });
    if (status != Status::Success) calls.verdict = status;
    return status == Status::Success;
}

void HostCalls::serveReadyPackets(wavelift_message* message) {
    const auto wrote = [message](auto& place) {
        wavelift_message_wrote(message, reinterpret_cast<uintptr_t>(&place), sizeof place);
    };
    std::vector<uint64_t> newestFirst;
    for (uint64_t next = std::atomic_ref(buffer->readyStack).exchange(0); next != 0;
         next = headers[newestFirst.back()].next) {
        if (newestFirst.size() == packetCount) fail(Status::LaunchFailure, "the kernel has damaged its host calls");
        newestFirst.push_back(next % packetCount);
    }
    wrote(buffer->readyStack);

    for (; !newestFirst.empty(); newestFirst.pop_back()) {
        Header& header = headers[newestFirst.back()];
        for (uint64_t lanes = header.activeLanes; lanes != 0; lanes &= lanes - 1) {
            Slot& slot = slots[newestFirst.back() * slotsPerPacket + std::countr_zero(lanes)];
            serve(header.service, slot);
            wrote(slot[0]);
        }
        std::atomic_ref(header.isWaiting).store(0);
        wrote(header.isWaiting);
    }
}

void HostCalls::serve(uint32_t service, Slot& slot) {
    constexpr uint32_t printfService = 2, memoryService = 3;
    if (service == printfService) return receivePrintf(slot);
    if (service != memoryService) refuse("host call service " + std::to_string(service));
    if (slot[0] != 0) return heap.free(slot[0]);
    slot[0] = heap.allocate(slot[1]);
}

// A printf comes in pieces of up to seven words, after one that describes the piece and takes the reply.
void HostCalls::receivePrintf(Slot& slot) {
    constexpr uint64_t isFirst = 1, isLast = 2;
    constexpr unsigned lengthShift = 5, numberShift = 8;
    const uint64_t piece = slot[0];
    const uint64_t number = (piece & isFirst) != 0 ? ++lastNumber : piece >> numberShift;
    std::vector<uint64_t>& words = unfinished[number];
    words.insert(words.end(), slot + 1, slot + 1 + ((piece >> lengthShift) & 7));
    slot[0] = number << numberShift | (piece & 0xff & ~isFirst);
    if ((piece & isLast) == 0) return;
    slot[0] = print(words);
    unfinished.erase(number);
}

int HostCalls::print(std::span<const uint64_t> words) {
    constexpr uint64_t toStandardError = 1;
    if (words.empty() || words[0] > toStandardError) return -1;
    // Of HIP's headers, only a failed assert writes there.
    if (words[0] == toStandardError) verdict = Status::Assert;
    const std::string text = formatDevicePrintf(words.subspan(1));
    return static_cast<int>(std::fwrite(text.data(), 1, text.size(), words[0] == toStandardError ? stderr : stdout));
}

} // namespace wavelift::hip
