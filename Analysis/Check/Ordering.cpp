#include "Analysis/Check/Ordering.hpp"

namespace wavelift::analysis {

// Waves of one compute unit share a cache, which keeps their vector accesses in order.
Ordering::Ordering(const Subject& subject, u32 places)
    : mustDrainVectorMemory(subject.isInWgpMode()), waves(places), groups(subject.seats()) {}

void Ordering::join(Acquired& into, const Acquired& from) {
    for (size_t scope = 0; scope < into.size(); ++scope) into[scope] = std::max(into[scope], from[scope]);
}

void Ordering::start(const CheckedWave& wave) {
    if (wave.place == 0) clusterStart = time;
    if (wave.index == 0) groups[wave.seat] = {};
    Clocks& clocks = waves[wave.place];
    clocks.seat = wave.seat;
    clocks.signals = clocks.passes = 0;
    clocks.hasEnded = false;
    clocks.acquired = {};
}

void Ordering::end(const CheckedWave& wave) { waves[wave.place].hasEnded = true; }

void Ordering::signal(const CheckedWave& wave, BarrierUse::Kind barrier) {
    Clocks& clocks = waves[wave.place];
    if (barrier == BarrierUse::Grid) gridSignal = time;
    if (barrier == BarrierUse::Cluster) clusterSignal = time;
    if (barrier == BarrierUse::Named) groups[clocks.seat].namedSignal = time;
    if (barrier != BarrierUse::Workgroup) return;
    Arrival& arrival = clocks.arrivals[clocks.signals++ % keptArrivals];
    arrival.time = time;
    for (size_t index = 0; index < streamCount; ++index) {
        const auto stream = static_cast<Stream>(index);
        const bool isInOrder = stream == Stream::Scalar || (stream <= Stream::Store && !mustDrainVectorMemory);
        arrival.completeBefore[index] = isInOrder ? time + 1 : wave.inFlight.completeBefore(stream, time);
    }
}

void Ordering::pass(const CheckedWave& wave, BarrierUse::Kind barrier) {
    Clocks& clocks = waves[wave.place];
    if (barrier == BarrierUse::Workgroup) ++clocks.passes;
    if (barrier == BarrierUse::Grid) acquire(wave, Device, gridSignal);
    if (barrier == BarrierUse::Cluster) acquire(wave, Cluster, clusterSignal);
    if (barrier == BarrierUse::Named) acquire(wave, Group, groups[clocks.seat].namedSignal);
    join(clocks.acquired, groups[clocks.seat].shared);
}

void Ordering::acquire(const CheckedWave& wave, Scope scope, u64 written) {
    Clocks& clocks = waves[wave.place];
    Acquired& shared = groups[clocks.seat].shared;
    if (scope == Device) written = std::max(written, hostSignal);
    if (scope == Group) join(clocks.acquired, shared);
    for (size_t within = 0; within <= scope; ++within)
        clocks.acquired[within] = std::max(clocks.acquired[within], written);
    join(shared, clocks.acquired);
}

bool Ordering::isAcquired(const AccessEvent& event, const CheckedWave& wave) const {
    const Clocks& clocks = waves[wave.place];
    if (!isInCluster(event)) return event.time <= clocks.acquired[Device];
    return event.time <= clocks.acquired[waves[event.place].seat == clocks.seat ? Group : Cluster];
}

bool Ordering::precedes(const AccessEvent& event, const CheckedWave& wave) const {
    if (isAcquired(event, wave)) return true;
    const Clocks &mine = waves[wave.place], &theirs = waves[event.place];
    if (!isInCluster(event) || theirs.seat != mine.seat || mine.passes == 0) return false;
    // A wave that has ended counts as having arrived.
    if (theirs.signals < mine.passes) return theirs.hasEnded;
    const Arrival& arrival = theirs.arrivals[(mine.passes - 1) % keptArrivals];
    return event.time < arrival.completeBefore[static_cast<size_t>(event.stream)];
}

bool Ordering::wasInFlightAtBarrier(const AccessEvent& event, const CheckedWave& wave) const {
    const Clocks &mine = waves[wave.place], &theirs = waves[event.place];
    return isInCluster(event) && theirs.seat == mine.seat && mine.passes != 0 && theirs.signals >= mine.passes &&
           event.time <= theirs.arrivals[(mine.passes - 1) % keptArrivals].time;
}

} // namespace wavelift::analysis
