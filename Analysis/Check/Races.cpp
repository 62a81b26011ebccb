#include "Analysis/Check/Races.hpp"

#include <fmt/core.h>

#include <utility>

namespace wavelift::analysis {
namespace {

using Kind = AccessEvent::Kind;

constexpr size_t leastEvents = 1 << 12;

Kind kindOf(const CheckedInstruction& instruction, AccessKind kind) {
    if (kind == AccessKind::Load) return Kind::Load;
    // A tensor copy's arrival at its barrier is the one atomic of an instruction that is not one.
    if (instruction.synchronises || (kind == AccessKind::Atomic && instruction.stream == Stream::Tensor))
        return Kind::Sync;
    return kind == AccessKind::Store ? Kind::Store : Kind::Atomic;
}

const char* roleOf(const AccessEvent& event) {
    if (event.kind == Kind::Load) return "read by";
    return event.instruction->isAtomic ? "updated by" : "written by";
}

} // namespace

/// One access's way through the cells that it touches.
class Races::Visit {
public:
    Visit(Races& races, const CheckedWave& wave, const MemoryAccess& access)
        : races(races), ordering(races.ordering), wave(wave), instruction(*wave.running), access(access),
          isLds(access.space == MemorySpace::Lds) {
        const Stream stream = countedAs(instruction.stream.value_or(Stream::Lds), instruction.inst.generation);
        event = AccessEvent{.time = ordering.now(),
                            .instruction = &instruction,
                            .workgroup = wave.group->id,
                            .place = wave.place,
                            .stream = isLds && instruction.isFlat ? Stream::Lds : stream,
                            .kind = kindOf(instruction, access.kind)};
        number = races.addEvent(event);
    }

    void run() {
        ShadowMemory& shadow = isLds ? races.lds[wave.seat] : races.global;
        const u64 base = access.space == MemorySpace::Shared ? sharedWindow : 0;
        // Lanes that continue one another, or repeat the last, are taken together.
        u64 start = 0, end = 0;
        forEachBit(access.lanes, [&](u32 next) {
            const u64 address = base + access.addresses[next];
            if (start != end && address + access.bytes == end) return;
            if (start == end || address != end) {
                visit(shadow, start, end - start);
                start = address;
            }
            end = address + access.bytes;
        });
        visit(shadow, start, end - start);
        const bool seesValue = event.kind == Kind::Load || !instruction.writes.empty();
        if (seesValue && released != 0) ordering.acquire(wave, isLds ? Ordering::Group : Ordering::Device, released);
    }

private:
    void visit(ShadowMemory& shadow, u64 address, u64 bytes) {
        while (bytes != 0) {
            const u64 first = address;
            const std::span<ShadowCell> cells = shadow.take(address, bytes);
            for (ShadowCell& cell : cells) {
                // Neighbours mostly have the same history.
                if (cell != lastSeen) [[unlikely]] {
                    lastSeen = lastMade = cell;
                    if (const u32 rival = update(lastMade); rival != 0) [[unlikely]]
                        report(races.events[rival], first + (address - first) / cells.size() * (&cell - cells.data()));
                }
                cell = lastMade;
            }
        }
    }

    bool isOwn(const AccessEvent& earlier) const {
        return earlier.place == wave.place && ordering.isInCluster(earlier);
    }

    /// A wave's own accesses keep their order, but for copies that run in the background.
    bool isBackground(Stream stream) const { return isLds ? stream != Stream::Lds : stream >= Stream::Async; }

    bool isUnordered(u32 earlierNumber) {
        if (earlierNumber == 0) return false;
        Verdict& verdict = verdicts[earlierNumber % verdicts.size()];
        if (verdict.event != earlierNumber) verdict = {earlierNumber, !isOrdered(races.events[earlierNumber])};
        return verdict.isUnordered;
    }

    bool isOrdered(const AccessEvent& earlier) const {
        if (!isOwn(earlier)) return ordering.precedes(earlier, wave);
        return !isBackground(earlier.stream) || earlier.stream == event.stream || ordering.isAcquired(earlier, wave) ||
               earlier.time < wave.inFlight.completeBefore(earlier.stream, ordering.now());
    }

    Kind kindAt(u32 earlierNumber) const { return races.events[earlierNumber].kind; }
    u32 ifUnordered(u32 earlierNumber) { return isUnordered(earlierNumber) ? earlierNumber : 0; }

    void noteRelease(const ShadowCell& cell) {
        const u64 time = races.events[cell.write].time;
        if (time != event.time) released = std::max(released, time);
    }

    /// Gives an event that this one races with, or 0.
    u32 update(ShadowCell& cell) {
        if (cell.write == number || cell.read == number) return 0;
        // A lock or a flag: without a bit that says so, the loads and stores that follow an exchange are atomic too.
        const bool isSyncWord = cell.write != 0 && kindAt(cell.write) == Kind::Sync;
        if (event.kind == Kind::Load) {
            if (!isSyncWord && !instruction.synchronises) return load(cell);
            noteRelease(cell);
            return 0;
        }
        if (event.kind != Kind::Store) return changeAtomically(cell);
        if (isSyncWord) {
            cell.write = syncNumber();
            return 0;
        }
        u32 rival = 0;
        for (const u32 earlier : {cell.other, cell.read, cell.write})
            if (isUnordered(earlier)) rival = earlier;
        cell = {.write = number};
        return rival;
    }

    u32 load(ShadowCell& cell) {
        u32 rival = ifUnordered(cell.write);
        if (rival == 0 && cell.write != 0 && cell.other != 0 && kindAt(cell.other) == Kind::Atomic)
            rival = ifUnordered(cell.other);
        if (!isUnordered(cell.other)) cell.other = ifUnordered(cell.read);
        cell.read = number;
        return rival;
    }

    u32 changeAtomically(ShadowCell& cell) {
        u32 rival = 0;
        // A compare-and-swap loop starts with a plain load.
        if (event.kind == Kind::Atomic)
            for (const u32 earlier : {cell.other, cell.read})
                if (isUnordered(earlier) && kindAt(earlier) == Kind::Load) rival = earlier;
        if (kindAt(cell.write) == Kind::Store) {
            if (isUnordered(cell.write)) rival = cell.write;
        } else {
            noteRelease(cell);
            if (kindAt(cell.write) == Kind::Atomic && !isUnordered(cell.other)) cell.other = ifUnordered(cell.write);
        }
        cell.write = number;
        return rival;
    }

    /// This store, as the atomic that it stands for.
    u32 syncNumber() {
        if (asSync == 0) {
            AccessEvent sync = event;
            sync.kind = Kind::Sync;
            asSync = races.addEvent(sync);
        }
        return asSync;
    }

    u32 laneAt(u64 address) const {
        u32 found = 0;
        forEachBit(access.lanes, [&](u32 lane) {
            if (address - access.addresses[lane] < access.bytes && found == 0) found = lane + 1;
        });
        return found != 0 ? found - 1 : std::countr_zero(access.lanes);
    }

    std::string explain(const AccessEvent& earlier, u64 address) const {
        const std::string place = fmt::format(fmt::runtime(isLds ? "LDS offset {:#x}" : "address {:#x}"), address);
        const std::string_view counter = counterName(earlier.stream, instruction.inst.generation);
        if (isOwn(earlier))
            return fmt::format("{} is used before a wait on {} covers the copy that is using it", place, counter);
        if (ordering.wasInFlightAtBarrier(earlier, wave))
            return fmt::format("two waves race on {}: the first reached the barrier between them without waiting on {}",
                               place, counter);
        if (earlier.workgroup != event.workgroup)
            return fmt::format("two workgroups race on {}, with no atomic between them", place);
        return fmt::format("two waves race on {}, with no barrier or atomic between them", place);
    }

    void report(const AccessEvent& earlier, u64 address) {
        if (std::exchange(lastReported, earlier.instruction) == earlier.instruction) return;
        FindingKind kind = isLds ? FindingKind::LdsRace : FindingKind::GlobalRace;
        if (isOwn(earlier)) kind = FindingKind::MissingWait;
        const u64 otherPc = earlier.instruction->inst.pc;
        races.findings.add(kind, instruction.inst.pc, otherPc, [&] {
            return Finding{.message = explain(earlier, address),
                           .at = wave.party(instruction, roleOf(event)),
                           .other =
                               Party{otherPc, earlier.workgroup, earlier.place % races.wavesPerGroup, roleOf(earlier)},
                           .lane = laneAt(address),
                           .address = address};
        });
    }

    struct Verdict {
        u32 event = 0;
        bool isUnordered = false;
    };

    Races& races;
    Ordering& ordering;
    const CheckedWave& wave;
    const CheckedInstruction& instruction;
    const MemoryAccess& access;
    const bool isLds;
    AccessEvent event{};
    u32 number;
    u32 asSync = 0;
    u64 released = 0; // when the atomic that this one reads from was made
    ShadowCell lastSeen{.write = ~0U};
    ShadowCell lastMade;
    std::array<Verdict, 8> verdicts;
    const CheckedInstruction* lastReported = nullptr;
};

Races::Races(const Subject& subject, Ordering& ordering, Findings& findings)
    : wavesPerGroup(subject.dispatch.wavesPerGroup()), ordering(ordering), findings(findings), global(4096),
      lds(subject.seats(), ShadowMemory(64)), events(1), collectAt(leastEvents) {}

void Races::check(const CheckedWave& wave, const MemoryAccess& access) {
    if (access.space == MemorySpace::Scratch) return;
    // Nothing can write the arguments.
    if (access.space == MemorySpace::Global && access.lanes == 1 && access.addresses[0] >= constantsWindow) return;
    if (freeEvents.empty() && events.size() >= collectAt) collectEvents();
    Visit(*this, wave, access).run();
}

u32 Races::addEvent(const AccessEvent& event) {
    if (freeEvents.empty()) {
        events.push_back(event);
        return events.size() - 1;
    }
    const u32 number = freeEvents.back();
    freeEvents.pop_back();
    events[number] = event;
    return number;
}

void Races::collectEvents() {
    std::vector<bool> isUsed(events.size());
    u64 cells = global.cellCount();
    global.mark(isUsed);
    for (const ShadowMemory& each : lds) {
        each.mark(isUsed);
        cells += each.cellCount();
    }
    for (u32 number = events.size() - 1; number != 0; --number)
        if (!isUsed[number]) freeEvents.push_back(number);
    // Enough events lie between collections to pay for visiting every cell.
    const size_t used = events.size() - freeEvents.size();
    collectAt = used + std::max<size_t>({leastEvents, used, cells / 8});
}

} // namespace wavelift::analysis
