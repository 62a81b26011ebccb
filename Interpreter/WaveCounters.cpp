// DS instructions that act once for a whole wave: append and consume, ordered counts, streamout registers and global
// wave sync. The state of the last two is kept at the top of the GDS.
#include "Interpreter/AtomicAccess.hpp"
#include "Interpreter/MemorySpaces.hpp"

namespace wavelift::interpreter {
namespace {

using enum RdnaOpcode;

constexpr u32 streamoutRegisters = 0xfe00;
constexpr u32 syncResources = 0xff00;

enum Direction : u32 { Up, Down };

u64 signedBy(const Step& step, u64 amount) { return step.parameter == Up ? amount : -amount; }

/// The instruction's one VGPR source, in the lowest active lane.
u32 leadingValue(const Wave& wave, const Step& step) {
    const RdnaMemory& memory = step.inst.memory;
    return wave.row(memory.data.isVector() ? memory.data : memory.address)[lowestLane(wave.exec())];
}

void broadcast(Wave& wave, const Step& step, u64 lanes, u64 value) {
    const RdnaOperand& destination = step.inst.dst[0];
    for (u32 dword = 0; dword < destination.dwords; ++dword)
        forEachLane(lanes, [&](u32 lane) { wave.row(destination, dword)[lane] = value >> (32 * dword); });
}

void countLanes(Wave& wave, const Step& step) {
    if (wave.exec() == 0) return;
    const RdnaMemory& memory = step.inst.memory;
    const bool addsM0 = !memory.gds && wave.generation < RdnaGeneration::Rdna4;
    SharedSpace space(wave, step.inst);
    space.lanes = 1;
    space.addresses[0] = memory.offset + (addsM0 ? wave.m0() & 0xffff : 0);
    LanePlaces places{};
    space.locate(4, places);
    const auto count = [&](u32 old) { return old + signedBy(step, std::popcount(wave.exec())); };
    broadcast(wave, step, wave.exec(), places[0] != nullptr ? updateShared<u32>(places[0], count) : 0);
}

void countInOrder(Wave& wave, const Step& step) {
    enum Operation : u32 { Add, Exchange };
    const u32 offset = step.inst.memory.offset;
    const u32 operation = bitField(offset, 12, 2);
    if (operation > Exchange) refuse(wave, step);
    const u32 value = wave.exec() != 0 ? leadingValue(wave, step) : 0;
    u8* counter = globalDataShare(wave) + ((wave.m0() >> 16 & ~3U) + (offset & 0xfc)) % sharedWindowBytes;
    broadcast(wave, step, wave.exec(),
              updateShared<u32>(counter, [&](u32 old) { return operation == Add ? old + value : value; }));
}

void changeStreamoutRegister(Wave& wave, const Step& step) {
    constexpr u32 firstWide = 8;
    if (wave.exec() == 0) return;
    const u32 index = bitField(step.inst.memory.offset, 2, 4);
    u8* host = globalDataShare(wave) + streamoutRegisters + 8 * index;
    const auto change = [&](u64 old) { return old + signedBy(step, leadingValue(wave, step)); };
    broadcast(wave, step, wave.exec() & -wave.exec(),
              index >= firstWide ? updateShared<u64>(host, change) : updateShared<u32>(host, change));
}

/// Waiting waves go on when the generation changes.
struct SyncResource {
    u16 counter;
    u16 generation;
};

/// Gives the resource as it was before `change`.
template <class Change>
SyncResource changeResource(const Wave& wave, const Step& step, Change change) {
    u8* host = globalDataShare(wave) + syncResources + 4 * (((wave.m0() >> 16) + step.inst.memory.offset) % 64);
    return std::bit_cast<SyncResource>(updateShared<u32>(host, [&](u32 old) {
        auto resource = std::bit_cast<SyncResource>(old);
        change(resource);
        return std::bit_cast<u32>(resource);
    }));
}

bool isReleased(const Wave& wave, SyncResource resource) {
    return wave.awaitedGeneration && *wave.awaitedGeneration != resource.generation;
}

void waitUnless(Wave& wave, bool mayGoOn, SyncResource resource) {
    wave.awaitedGeneration = mayGoOn ? std::nullopt : std::optional<u32>(resource.generation);
    if (!mayGoOn) wave.flow = Flow::Retry;
}

void takeSemaphore(Wave& wave, const Step& step) {
    const SyncResource old = changeResource(wave, step, [&](SyncResource& resource) {
        if (!isReleased(wave, resource) && resource.counter > 0) --resource.counter;
    });
    waitUnless(wave, isReleased(wave, old) || old.counter > 0, old);
}

void meetAtBarrier(Wave& wave, const Step& step) {
    const bool arrives = !wave.awaitedGeneration;
    const SyncResource old = changeResource(wave, step, [&](SyncResource& resource) {
        if (!arrives || resource.counter-- != 0) return;
        resource.counter = leadingValue(wave, step);
        ++resource.generation;
    });
    waitUnless(wave, arrives ? old.counter == 0 : isReleased(wave, old), old);
}

} // namespace

void addWaveCounters(OpcodeTable& table) {
    table.add({DS_APPEND}, countLanes, Up);
    table.add({DS_CONSUME}, countLanes, Down);
    table.add({DS_ORDERED_COUNT}, countInOrder);
    table.add({DS_ADD_GS_REG_RTN}, changeStreamoutRegister, Up);
    table.add({DS_SUB_GS_REG_RTN}, changeStreamoutRegister, Down);

    table.add({DS_GWS_INIT}, [](Wave& wave, const Step& step) {
        changeResource(wave, step, [&](SyncResource& resource) { resource.counter = leadingValue(wave, step); });
    });
    table.add({DS_GWS_SEMA_V}, [](Wave& wave, const Step& step) {
        changeResource(wave, step, [](SyncResource& resource) { ++resource.counter; });
    });
    table.add({DS_GWS_SEMA_BR}, [](Wave& wave, const Step& step) {
        changeResource(wave, step, [&](SyncResource& resource) { resource.counter += leadingValue(wave, step); });
    });
    table.add({DS_GWS_SEMA_RELEASE_ALL}, [](Wave& wave, const Step& step) {
        changeResource(wave, step, [](SyncResource& resource) { ++resource.generation; });
    });
    table.add({DS_GWS_SEMA_P}, takeSemaphore);
    table.add({DS_GWS_BARRIER}, meetAtBarrier);
}

} // namespace wavelift::interpreter
