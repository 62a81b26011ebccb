// Loads, stores, atomics and fences, in local and device memory.
#include "WaveInterpreter/Wave.hpp"

#include <atomic>
#include <cstring>

namespace wavelift::wave::interpreter {
namespace {

using enum Opcode;

constexpr u64 reach = u64{1} << 32;

/// What some lanes do to memory. The runtime shows local memory in a window, so both spaces are reached alike.
class WaveAccess {
public:
    WaveAccess(Wave& wave, const Instruction& instruction, MemorySpace space, AccessKind kind, u32 bytes,
               const Row& addresses, u64 lanes)
        : wave(wave), addresses(addresses), origin(space == MemorySpace::Lds ? ldsWindow : 0), lanes(lanes),
          bytes(bytes), access(kind == AccessKind::Load ? Access::Read : Access::Write) {
        if (wave.observer.onAccess) [[unlikely]]
            report(space, kind);
        const Region*& recent = wave.recentRegions[instruction.pc / 4 % wave.recentRegions.size()];
        const u64 first = addressOf(lowestLane(lanes));
        if (recent == nullptr || !recent->contains(first, 1)) recent = wave.group.memory->find(first, access);
        if (recent != nullptr && recent->allows(access) && holdsEveryLane(*recent)) region = recent;
    }

    /// The host's address for lane 0, if the whole wave takes part and each lane's bytes follow the last's.
    u8* block() const {
        if (region == nullptr || lanes != wave.allLanes) return nullptr;
        u32 differences = 0;
        wave.forEachLane([&, first = addresses[0], step = bytes](u32 lane) {
            differences |= addresses[lane] ^ (first + lane * step);
        });
        const bool wraps = addresses[wave.laneCount - 1] < addresses[0];
        return differences == 0 && !wraps ? region->at(addressOf(0)) : nullptr;
    }

    /// `take(lane, value)`, in ascending order.
    template <class Value, class Take>
    void load(Take take) const {
        const auto loadEach = [&](auto copy) {
            forEachLaneIn(lanes, [&](u32 lane) {
                Value value{};
                copy(lane, value);
                take(lane, value);
            });
        };
        if (region != nullptr)
            return loadEach([this, whole = *region](u32 lane, Value& value) {
                std::memcpy(&value, whole.at(addressOf(lane)), sizeof value);
            });
        loadEach([this](u32 lane, Value& value) {
            if (passesTheEnd(lane) || !wave.group.memory->read(addressOf(lane), &value, bytes))
                fault(FaultKind::Load, lane);
        });
    }

    template <class ValueOf>
    void store(ValueOf valueOf) const {
        forEachLaneIn(lanes, [&](u32 lane) {
            const auto value = valueOf(lane);
            if (region != nullptr)
                std::memcpy(region->at(addressOf(lane)), &value, sizeof value);
            else if (passesTheEnd(lane) || !wave.group.memory->write(addressOf(lane), &value, bytes))
                fault(FaultKind::Store, lane);
        });
    }

    u32* atomicPlace(u32 lane) const {
        const u64 address = addressOf(lane);
        if (address % bytes != 0) fault(FaultKind::Misaligned, lane);
        u8* const host = region != nullptr ? region->at(address) : wave.group.memory->pointer(address, bytes, access);
        if (host == nullptr) fault(FaultKind::Store, lane);
        return reinterpret_cast<u32*>(host);
    }

private:
    u64 addressOf(u32 lane) const { return origin + addresses[lane]; }

    bool passesTheEnd(u32 lane) const { return u64{addresses[lane]} + bytes > reach; }

    bool holdsEveryLane(const Region& candidate) const {
        const auto first = static_cast<u32>(candidate.base - origin);
        const u64 size = std::min(candidate.size, reach - first);
        if (size < bytes) return false;
        const auto lastOffset = static_cast<u32>(size - bytes);
        return (wave.lanesWhere([&](size_t lane) { return addresses[lane] - first > lastOffset; }) & lanes) == 0;
    }

    void report(MemorySpace space, AccessKind kind) const {
        std::array<u64, maxLanes> wide{};
        std::copy_n(addresses.begin(), wave.laneCount, wide.begin());
        wave.observer.onAccess(wave.group, wave.index, {space, kind, bytes, lanes, wide.data()});
    }

    [[noreturn]] void fault(FaultKind kind, u32 lane) const { throw GuestFault{kind, lane, addressOf(lane), bytes}; }

    const Wave& wave;
    const Row& addresses;
    const u64 origin;
    const u64 lanes;
    const u32 bytes;
    const Access access;
    const Region* region = nullptr; // null unless it holds every lane's access
};

/// A lane's data: `count` registers, or the low part of one.
template <class Part, u32 count>
struct Transfer {
    using Value = std::array<Part, count>;

    static void read(const WaveAccess& access, const Wave& wave, Row* rows) {
        const auto take = [rows](size_t lane, const Value& value) {
            for (u32 part = 0; part < count; ++part) rows[part][lane] = value[part];
        };
        const u8* const block = access.block();
        if (block == nullptr) return access.load<Value>(take);
        wave.forEachLane([&](size_t lane) {
            Value value;
            std::memcpy(&value, block + lane * sizeof value, sizeof value);
            take(lane, value);
        });
    }

    static void write(const WaveAccess& access, const Wave& wave, const std::array<const Row*, count>& rows) {
        const auto valueOf = [rows](size_t lane) {
            Value value;
            for (u32 part = 0; part < count; ++part) value[part] = (*rows[part])[lane];
            return value;
        };
        u8* const block = access.block();
        if (block == nullptr) return access.store(valueOf);
        std::array<Value, maxLanes> values;
        wave.forEachLane([&](size_t lane) { values[lane] = valueOf(lane); });
        std::memcpy(block, values.data(), wave.laneCount * sizeof(Value));
    }

    template <MemorySpace space>
    static void load(Wave& wave, const Instruction& instruction, u64 lanes) {
        const Row& addresses = wave.read(instruction.operands[Rs1]);
        std::array<Row, count> rows;
        read({wave, instruction, space, AccessKind::Load, sizeof(Value), addresses, lanes}, wave, rows.data());
        for (u32 part = 0; part < count; ++part) wave.write(instruction.operands[Rd] + part, rows[part], lanes);
    }

    template <MemorySpace space>
    static void store(Wave& wave, const Instruction& instruction, u64 lanes) {
        const Row& addresses = wave.read(instruction.operands[Rs1]);
        std::array<const Row*, count> rows{};
        for (u32 part = 0; part < count; ++part) rows[part] = &wave.read(instruction.operands[Rs2] + part);
        write({wave, instruction, space, AccessKind::Store, sizeof(Value), addresses, lanes}, wave, rows);
    }
};

template <class Part, u32 count = 1>
void addTransfers(Operations& operations, Opcode localLoad, Opcode localStore, Opcode deviceLoad, Opcode deviceStore) {
    operations[localLoad] = Transfer<Part, count>::template load<MemorySpace::Lds>;
    operations[localStore] = Transfer<Part, count>::template store<MemorySpace::Lds>;
    operations[deviceLoad] = Transfer<Part, count>::template load<MemorySpace::Global>;
    operations[deviceStore] = Transfer<Part, count>::template store<MemorySpace::Global>;
}

/// `update(old, b, c)` is the value to leave.
template <class Update>
void addAtomic(Operations& operations, Opcode local, Opcode device, Update) {
    operations[local] = operations[device] = [](Wave& wave, const Instruction& instruction, u64 lanes) {
        const auto& operands = instruction.operands;
        const bool isLocal = instruction.info().isLocal();
        const WaveAccess access(wave, instruction, isLocal ? MemorySpace::Lds : MemorySpace::Global, AccessKind::Atomic,
                                sizeof(u32), wave.read(operands[Rs1]), lanes);
        const Row &b = wave.read(operands[Rs2]), &c = wave.read(operands[Rs3]);
        Row olds{};
        forEachLaneIn(lanes, [&](u32 lane) {
            u32* const place = access.atomicPlace(lane);
            u32& old = olds[lane] = __atomic_load_n(place, __ATOMIC_RELAXED);
            if (isLocal) { // no other thread sees it
                *place = Update{}(old, b[lane], c[lane]);
                return;
            }
            while (!__atomic_compare_exchange_n(place, &old, Update{}(old, b[lane], c[lane]), true, __ATOMIC_SEQ_CST,
                                                __ATOMIC_RELAXED)) {
            }
        });
        if (instruction.writes(Rd)) wave.write(operands[Rd], olds, lanes);
    };
}

Row elementAddresses(const Wave& wave, u32 addressRegister, u32 strideRegister, u32 element) {
    const Row &tiles = wave.read(addressRegister), &strides = wave.read(strideRegister);
    return wave.rowOf(
        [&](size_t lane) { return tiles[lane] + element / fragmentSide * strides[lane] + element % fragmentSide * 4; });
}

void loadFragment(Wave& wave, const Instruction& instruction, u64 lanes) {
    const u32 firstRow = wave.program.fragmentRow(instruction, Rd);
    for (u32 element = 0; element < fragmentElements; ++element) {
        const Row addresses = elementAddresses(wave, instruction.operands[Rs1], instruction.operands[Rs2], element);
        Transfer<u32, 1>::read({wave, instruction, MemorySpace::Lds, AccessKind::Load, 4, addresses, lanes}, wave,
                               &wave.state.rows[firstRow + element]);
    }
}

void storeFragment(Wave& wave, const Instruction& instruction, u64 lanes) {
    const u32 firstRow = wave.program.fragmentRow(instruction, Rs2);
    for (u32 element = 0; element < fragmentElements; ++element) {
        const Row addresses = elementAddresses(wave, instruction.operands[Rd], instruction.operands[Rs1], element);
        Transfer<u32, 1>::write({wave, instruction, MemorySpace::Lds, AccessKind::Store, 4, addresses, lanes}, wave,
                                {&wave.state.rows[firstRow + element]});
    }
}

} // namespace

void addMemoryOperations(Operations& operations) {
    addTransfers<u8>(operations, LocalLoadU8, LocalStoreU8, DeviceLoadU8, DeviceStoreU8);
    addTransfers<u16>(operations, LocalLoadU16, LocalStoreU16, DeviceLoadU16, DeviceStoreU16);
    addTransfers<u32>(operations, LocalLoadU32, LocalStoreU32, DeviceLoadU32, DeviceStoreU32);
    addTransfers<u32, 2>(operations, LocalLoadU64, LocalStoreU64, DeviceLoadU64, DeviceStoreU64);
    operations[DeviceLoadU128] = Transfer<u32, 4>::load<MemorySpace::Global>;
    operations[DeviceStoreU128] = Transfer<u32, 4>::store<MemorySpace::Global>;

    addAtomic(operations, LocalAtomicAdd, AtomicAdd, [](u32 old, u32 b, u32) { return old + b; });
    addAtomic(operations, LocalAtomicSub, AtomicSub, [](u32 old, u32 b, u32) { return old - b; });
    addAtomic(operations, LocalAtomicMin, AtomicMin, [](u32 old, u32 b, u32) { return std::min(old, b); });
    addAtomic(operations, LocalAtomicMax, AtomicMax, [](u32 old, u32 b, u32) { return std::max(old, b); });
    addAtomic(operations, LocalAtomicAnd, AtomicAnd, [](u32 old, u32 b, u32) { return old & b; });
    addAtomic(operations, LocalAtomicOr, AtomicOr, [](u32 old, u32 b, u32) { return old | b; });
    addAtomic(operations, LocalAtomicXor, AtomicXor, [](u32 old, u32 b, u32) { return old ^ b; });
    addAtomic(operations, LocalAtomicExchange, AtomicExchange, [](u32, u32 b, u32) { return b; });
    addAtomic(operations, LocalAtomicCas, AtomicCas, [](u32 old, u32 b, u32 c) { return old == b ? c : old; });

    operations[MmaLoadA] = operations[MmaLoadB] = loadFragment;
    operations[MmaStoreC] = storeFragment;
    operations[FenceAcquire] = operations[FenceRelease] = operations[FenceAcqRel] = [](Wave&, const Instruction&, u64) {
        std::atomic_thread_fence(std::memory_order_seq_cst);
    };
}

} // namespace wavelift::wave::interpreter
