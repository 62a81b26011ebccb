#include "Analysis/Check/Deadlocks.hpp"

#include <algorithm>

namespace wavelift::analysis {
namespace {

constexpr u64 yieldsBetweenLooks = 16;
/// Another thread of the host may yet write the global memory that a wave polls.
constexpr std::chrono::seconds hostPatience{2};

bool isWaiting(const CheckedWave& wave) {
    if (wave.hasEnded) return false;
    const WaveStatus status = wave.group->waves[wave.index].status;
    return status == WaveStatus::Wait || status == WaveStatus::Blocked;
}

u64 hashOf(const RdnaWaveState& state) {
    const auto hash = [](const auto* data, size_t count) {
        return std::hash<std::string_view>()({reinterpret_cast<const char*>(data), count * sizeof *data});
    };
    return hash(state.vectors.data(), state.vectors.size()) ^ hash(state.scalars.data(), state.scalars.size()) ^
           (state.pc | state.scc);
}

} // namespace

bool Deadlocks::isSpinning(const CheckedWave& wave) const {
    const Spin& spin = spins[wave.place];
    return spin.progress == progress && spin.repeats;
}

std::optional<Fault> Deadlocks::checkSpin(const CheckedWave& wave, const RdnaWaveState& state) {
    const auto waiter = std::ranges::find_if(waves, isWaiting);
    if (waiter == waves.end()) return std::nullopt;
    Spin& spin = spins[wave.place];
    if (spin.progress != progress) spin = {progress, globalReads, std::chrono::steady_clock::now()};
    if (++spin.yields % yieldsBetweenLooks != 0) return std::nullopt;
    const u64 hash = hashOf(state);
    spin.repeats = spin.repeats || hash == spin.stateHash;
    // Comparing with the state at the last power of two finds a cycle of any length.
    if (std::has_single_bit(spin.yields)) spin.stateHash = hash;

    const auto isStuck = [&](const CheckedWave& each) { return each.hasEnded || isWaiting(each) || isSpinning(each); };
    if (!std::ranges::all_of(waves, isStuck)) return std::nullopt;
    if (globalReads != spin.globalReads && std::chrono::steady_clock::now() - spin.since < hostPatience)
        return std::nullopt;
    report(*waiter, &wave, "another wave spins for ever before it arrives", "spins at");
    return Fault{.kind = FaultKind::Deadlock,
                 .pc = waiter->running->inst.pc,
                 .workgroup = waiter->group->id,
                 .wave = waiter->index,
                 .lane = waiter->group->waves[waiter->index].lane};
}

void Deadlocks::explain(const Fault& deadlock) {
    const auto waiter = std::ranges::find_if(waves, [&](const CheckedWave& wave) {
        return !wave.hasEnded && wave.group->id == deadlock.workgroup && wave.index == deadlock.wave;
    });
    if (waiter == waves.end()) return;
    // Most telling is a wave that waits elsewhere, then one that has ended.
    const CheckedWave* other = nullptr;
    const auto interest = [&](const CheckedWave* wave) {
        if (wave == nullptr || wave == &*waiter || wave->running == nullptr) return 0;
        return wave->hasEnded ? 2 : wave->running != waiter->running ? 3 : 1;
    };
    for (const CheckedWave& wave : waves)
        if (interest(&wave) > interest(other)) other = &wave;
    report(*waiter, other, "every wave that has yet to signal it is waiting, or has ended",
           other != nullptr && other->hasEnded ? "ended at" : "waits at");
}

void Deadlocks::report(const CheckedWave& waiter, const CheckedWave* other, const char* reason, const char* role) {
    const u64 pc = waiter.running->inst.pc;
    findings.add(FindingKind::BarrierDeadlock, pc, other != nullptr ? other->running->inst.pc : pc, [&] {
        Finding finding{.message = std::string("a barrier can never complete: ") + reason,
                        .at = waiter.party(*waiter.running, "waits at")};
        if (other != nullptr) finding.other = other->party(*other->running, role);
        return finding;
    });
}

} // namespace wavelift::analysis
