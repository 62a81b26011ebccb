#include "RdnaAbi/Queues/SdmaProcessor.hpp"

#include "Support/Error.hpp"

#include <algorithm>
#include <chrono>
#include <cstring>

namespace wavelift {
namespace {

/// Hands out a packet's dwords in order.
class Packet {
public:
    Packet(const PacketMemory& memory, const RingLayout& ring, u64 position, u64 end)
        : memory(memory), position(position), ring(ring), end(end) {
        header = dword();
    }

    u32 dword() {
        skip(1);
        return memory.cell<u32>(ring.address + (position - 4) % ring.bytes, Access::Read, "a dword of the ring").load();
    }
    u64 qword() {
        const u64 low = dword();
        return low | u64{dword()} << 32;
    }
    void skip(u32 dwords) {
        if (4 * dwords > end - position)
            throw QueueStall{QueueStall::Kind::Waiting, 0, "the packet goes on past the write position"};
        position += 4 * dwords;
    }
    /// Of a copy or a fill.
    u64 byteCount() { return bitField(dword(), 0, 30) + 1; }
    bool has(unsigned bit) const { return bitField(header, bit, 1) != 0; }

    const PacketMemory& memory;
    u32 header = 0;
    u64 position;

private:
    const RingLayout& ring;
    u64 end;
};

template <class T>
struct Poll {
    /// Stalls unless the value in memory, masked, compares as the function says.
    void require(const PacketMemory& memory) const {
        constexpr std::string_view names[] = {"", "below", "at most", "equal to", "other than", "at least", "above"};
        if (function >= std::size(names)) fail(ErrorCode::BadInput, "{} is not a poll's function", function);
        const T value = memory.cell<T>(address, Access::Read, "the polled value").load() & mask;
        const bool holds[] = {true,
                              (value < reference),
                              value <= reference,
                              value == reference,
                              value != reference,
                              value >= reference,
                              (value > reference)};
        if (!holds[function])
            throw QueueStall{QueueStall::Kind::Waiting, address,
                             fmt::format("the value at {:#x}, masked with {:#x}, is {:#x}, and must be {} {:#x}",
                                         address, mask, value, names[function], reference)};
    }

    u64 function;
    u64 address;
    T reference;
    T mask;
};

void copyPieces(const PacketMemory::Pieces& from, const PacketMemory::Pieces& to) {
    auto next = from.begin();
    std::span<u8> source;
    for (std::span<u8> destination : to)
        while (!destination.empty()) {
            if (source.empty()) source = *next++;
            const size_t bytes = std::min(source.size(), destination.size());
            std::memmove(destination.data(), source.data(), bytes);
            source = source.subspan(bytes);
            destination = destination.subspan(bytes);
        }
}

void refuseByteSwaps(u32 parameters) {
    constexpr u32 byteSwaps = 3 << 16 | 3 << 24;
    if ((parameters & byteSwaps) != 0) fail(ErrorCode::Unsupported, "copies that swap bytes are not supported");
}

/// What an atomic operation adds to its 64-bit value.
u64 addendOf(u32 operation, u64 operand) {
    constexpr u32 add = 0x2f, subtract = 0x30, withoutReturn = 0x40;
    const u32 kind = operation & ~withoutReturn;
    if (kind != add && kind != subtract)
        fail(ErrorCode::Unsupported, "atomic operation {:#x} is not supported", operation);
    return kind == add ? operand : -operand;
}

void copy(Packet& packet) {
    constexpr unsigned indirectSource = 20, indirectDestination = 21, backwards = 25, broadcast = 27, waits = 30,
                       signals = 31;
    if (packet.has(indirectSource) || packet.has(indirectDestination) || packet.has(backwards) || packet.has(broadcast))
        fail(ErrorCode::Unsupported, "indirect, backward and broadcast copies are not supported");
    std::optional<Poll<u64>> wait;
    if (packet.has(waits)) wait = {bitField(packet.dword(), 0, 3), packet.qword(), packet.qword(), packet.qword()};
    const u64 bytes = packet.byteCount();
    refuseByteSwaps(packet.dword());
    const u64 source = packet.qword();
    const u64 destination = packet.qword();

    std::optional<std::atomic_ref<u64>> signal;
    u64 addend = 0;
    if (packet.has(signals)) {
        const u32 operation = bitField(packet.dword(), 0, 7);
        const u64 address = packet.qword();
        addend = addendOf(operation, packet.qword());
        signal.emplace(packet.memory.cell<u64>(address, Access::Write, "the copy's signal"));
    }
    if (wait) wait->require(packet.memory);
    const auto from = packet.memory.reach(source, bytes, Access::Read, "the copy's source");
    copyPieces(from, packet.memory.reach(destination, bytes, Access::Write, "the copy's destination"));
    if (signal) signal->fetch_add(addend);
}

/// One side of a rectangular copy, in bytes.
struct Window {
    Window(Packet& packet, u32 elementBytes, bool isGfx12) : start(packet.qword()) {
        const u32 corner = packet.dword(), depthAndPitch = packet.dword();
        const unsigned sideBits = isGfx12 ? 16 : 14;
        pitch = (u64{depthAndPitch >> (isGfx12 ? 16 : 13)} + 1) * elementBytes;
        slicePitch = (u64{bitField(packet.dword(), 0, isGfx12 ? 32 : 28)} + 1) * elementBytes;
        start += u64{bitField(corner, 0, sideBits)} * elementBytes;
        start = row(bitField(corner, 16, sideBits), bitField(depthAndPitch, 0, isGfx12 ? 14 : 11));
    }

    u64 row(u64 y, u64 z) const { return start + y * pitch + z * slicePitch; }

    u64 start;
    u64 pitch;
    u64 slicePitch;
};

void copyRectangle(Packet& packet, bool isGfx12) {
    constexpr u32 largestElement = 16;
    const u32 elementBytes = 1U << bitField(packet.header, 29, 3);
    if (elementBytes > largestElement) fail(ErrorCode::BadInput, "a copy has no elements of {} bytes", elementBytes);
    const Window source(packet, elementBytes, isGfx12), destination(packet, elementBytes, isGfx12);
    const u32 sides = packet.dword(), parameters = packet.dword();
    if (!isGfx12) refuseByteSwaps(parameters);
    const unsigned sideBits = isGfx12 ? 16 : 14;
    const u64 rowBytes = (u64{bitField(sides, 0, sideBits)} + 1) * elementBytes;
    const u64 lastY = bitField(sides, 16, sideBits), lastZ = bitField(parameters, 0, isGfx12 ? 14 : 11);
    for (const bool isAllMapped : {false, true})
        for (u64 z = 0; z <= lastZ; ++z)
            for (u64 y = 0; y <= lastY; ++y) {
                const auto from = packet.memory.reach(source.row(y, z), rowBytes, Access::Read, "a row of the source");
                const auto to =
                    packet.memory.reach(destination.row(y, z), rowBytes, Access::Write, "a row of the destination");
                if (isAllMapped) copyPieces(from, to);
            }
}

/// How ROCr completes a signal.
void atomic(Packet& packet) {
    constexpr unsigned loops = 16;
    if (packet.has(loops)) fail(ErrorCode::Unsupported, "atomics that loop are not supported");
    const u64 address = packet.qword();
    const u64 addend = addendOf(bitField(packet.header, 25, 7), packet.qword());
    packet.skip(3);
    packet.memory.cell<u64>(address, Access::Write, "the atomic's value").fetch_add(addend);
}

template <class T>
void fence(Packet& packet) {
    const u64 address = packet.qword();
    const T value = sizeof(T) == 8 ? packet.qword() : packet.dword();
    packet.memory.cell<T>(address, Access::Write, "the fence").store(value);
}

void poll32(Packet& packet) {
    constexpr unsigned inMemory = 31;
    const Poll<u32> poll{bitField(packet.header, 28, 3), packet.qword(), packet.dword(), packet.dword()};
    packet.skip(1);
    // One that names a register and always passes is how ROCr flushes the host data path.
    if (packet.has(inMemory))
        poll.require(packet.memory);
    else if (poll.function != 0)
        fail(ErrorCode::Unsupported, "polling a register is not supported");
}

void poll64(Packet& packet) {
    const Poll<u64> poll{bitField(packet.header, 28, 3), packet.qword(), packet.qword(), packet.qword()};
    packet.skip(1);
    poll.require(packet.memory);
}

void fill(Packet& packet) {
    const u32 unit = 1U << bitField(packet.header, 30, 2);
    if (unit != 1 && unit != 4) fail(ErrorCode::Unsupported, "a fill in units of {} bytes is not supported", unit);
    if (bitField(packet.header, 16, 2) != 0) fail(ErrorCode::Unsupported, "fills that swap bytes are not supported");
    const u64 address = packet.qword();
    const u32 given = packet.dword();
    const u64 bytes = alignUp(packet.byteCount(), unit);
    u32 pattern = unit == 1 ? (given & 0xff) * 0x01010101 : given;
    for (const std::span<u8> piece : packet.memory.reach(address, bytes, Access::Write, "the fill's destination")) {
        const size_t rest = piece.size() % sizeof pattern;
        for (size_t done = 0; done + rest < piece.size(); done += sizeof pattern)
            std::memcpy(&piece[done], &pattern, sizeof pattern);
        std::memcpy(piece.last(rest).data(), &pattern, rest);
        pattern = std::rotr(pattern, 8 * static_cast<int>(rest));
    }
}

/// In ticks of the 100 MHz reference clock.
u64 hostTime() {
    using Ticks = std::chrono::duration<u64, std::ratio<1, 100'000'000>>;
    return std::chrono::duration_cast<Ticks>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

constexpr u32 kindOf(u32 opcode, u32 subOpcode) { return opcode | subOpcode << 8; }

} // namespace

void SdmaProcessor::timestamp(const PacketMemory& memory, u32 subOpcode, u64 operand) {
    enum : u8 { SetLocal, GetLocal, GetGlobal };
    lastTimestamp = std::max(lastTimestamp + 1, hostTime());
    // In gfx1250's simulator, the first is one more way to read the clock.
    if (subOpcode == SetLocal && generation <= RdnaGeneration::Rdna4)
        localClockOffset = operand - lastTimestamp;
    else
        memory.cell<u64>(operand, Access::Write, "the timestamp")
            .store(lastTimestamp + (subOpcode == GetGlobal ? 0 : localClockOffset));
}

void SdmaProcessor::runPacket() {
    const PacketMemory memory(space);
    const auto pointer = readPointer(memory);
    Packet packet(memory, ring, position, end);
    switch (bitField(packet.header, 0, 16)) {
    case kindOf(0, 0): packet.skip(bitField(packet.header, 16, 14)); break; // padding
    case kindOf(1, 0): copy(packet); break;
    case kindOf(1, 4): copyRectangle(packet, generation >= RdnaGeneration::Rdna4); break;
    case kindOf(5, 0): fence<u32>(packet); break;
    case kindOf(5, 2): fence<u64>(packet); break;
    case kindOf(6, 0): packet.skip(1); break; // an interrupt
    case kindOf(8, 0): poll32(packet); break;
    case kindOf(8, 5): poll64(packet); break;
    case kindOf(10, 0): atomic(packet); break;
    case kindOf(11, 0): fill(packet); break;
    case kindOf(13, 0):
    case kindOf(13, 1):
    case kindOf(13, 2): timestamp(memory, bitField(packet.header, 8, 8), packet.qword()); break;
    case kindOf(17, 0):
    case kindOf(17, 1): packet.skip(generation > RdnaGeneration::Rdna4 ? 5 : 4); break; // cache control
    default:
        fail(ErrorCode::Unsupported, "SDMA opcode {} with sub-opcode {} is not supported",
             bitField(packet.header, 0, 8), bitField(packet.header, 8, 8));
    }
    position = packet.position;
    if (pointer) pointer->store(position);
}

} // namespace wavelift
