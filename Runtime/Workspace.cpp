#include "Runtime/Workspace.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>

namespace wavelift {
namespace {

// Few kernels use the shared window, and clearing it on the heap would be a fifth of a new kernel's first run.
u8* untouchedWindow() {
    void* pages = mmap(nullptr, sharedWindowBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) throw std::bad_alloc();
    return static_cast<u8*>(pages);
}

} // namespace

SharedWindow::SharedWindow() : pages(untouchedWindow()) {}

SharedWindow::~SharedWindow() { munmap(pages, sharedWindowBytes); }

Workspace::Workspace(const AddressSpace& space, Engine& engine, const Dispatch& first, u8* shared, bool isKept,
                     std::unique_ptr<SharedWindow> spare)
    : dispatch(first), space(space), engine(engine),
      constants(isKept ? HostBuffer(first.constants.size()) : HostBuffer()),
      ownShared(shared || spare ? std::move(spare) : std::make_unique<SharedWindow>()),
      shared(shared ? shared : ownShared->pages) {}

bool Workspace::suits(const Dispatch& next) const {
    const auto shapeOf = [](const Dispatch& of) {
        return std::tie(of.groupSize, of.laneCount, of.entryPc, of.ldsBytes, of.scratchBytesPerLane,
                        of.constantsAddress, of.clusterSize, of.namedBarriers);
    };
    return shapeOf(next) == shapeOf(dispatch) && next.constants.size() == dispatch.constants.size();
}

void Workspace::prepare(const Dispatch& next, u32 threads) {
    dispatch = next;
    dispatch.hostThreads = threads;
    if (constants.data()) {
        std::ranges::copy(next.constants, constants.data());
        dispatch.constants = {constants.data(), constants.size()};
    }
    clearWindow();
    while (seats.size() < threads) seats.push_back(std::make_unique<Seat>());
}

std::unique_ptr<SharedWindow> Workspace::giveUpWindow() {
    clearWindow();
    return std::move(ownShared);
}

void Workspace::clearWindow() {
    bool isSharedUsed = false;
    for (const auto& seat : seats)
        if (seat->scheduler)
            seat->scheduler->forEachWorkgroup(
                [&](const Workgroup& group) { isSharedUsed |= group.memory->hasReachedShared(); });
    if (isSharedUsed) std::memset(shared, 0, sharedWindowBytes);
}

ClusterScheduler& Workspace::sit(u32 number, Scheduler::StopCheck shouldStop) {
    Seat& seat = *seats[number];
    seat.shouldStop = std::move(shouldStop);
    if (!seat.scheduler || !seat.scheduler->restart())
        seat.scheduler.emplace(space, engine, dispatch, shared, [&seat] { return seat.shouldStop(); });
    return *seat.scheduler;
}

u64 Workspace::bytes() const {
    constexpr u64 bytesPerWave = 64 << 10, bytesPerRunner = 32 << 10;
    const u64 perWave = bytesPerWave + u64{dispatch.laneCount} * dispatch.scratchBytesPerLane;
    const u64 perGroup = bytesPerRunner + dispatch.ldsBytes + dispatch.wavesPerGroup() * perWave;
    return constants.size() + sharedWindowBytes + seats.size() * dispatch.groupsPerCluster() * perGroup;
}

} // namespace wavelift
