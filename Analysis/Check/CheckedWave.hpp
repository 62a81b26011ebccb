// What the checks share: an instruction as they see it, and the wave that runs it.
#pragma once

#include "Analysis/BarrierUse.hpp"
#include "Analysis/Check/Findings.hpp"
#include "Analysis/InstructionFacts.hpp"

namespace wavelift::analysis {

struct CheckedInstruction : InstructionFacts {
    CheckedInstruction(const RdnaInstruction& inst, u32);

    BarrierUse barrier;
    bool isAtomic;
    /// A lock's exchange, an arrival at a barrier in the LDS, or a load or store that asks to be coherent.
    bool synchronises;
    bool isCompare;
    bool isFloatArithmetic; // every bit of a lane's result may depend on every bit of its sources
    bool isInert;           // it touches no register, counter or barrier
};

/// A wave's operations that no wait has covered yet.
class InFlight {
public:
    /// Operations are numbered from 1 in each stream.
    bool isPending(Stream stream, u64 number) const { return number > at(stream).completed; }
    u64 lastIssued(Stream stream) const { return at(stream).issued; }
    /// Whatever the stream was given before this time is complete.
    u64 completeBefore(Stream stream, u64 now) const {
        const Queue& queue = at(stream);
        return queue.completed == queue.issued ? now + 1 : queue.times[(queue.completed + 1) % queue.times.size()];
    }

    void issue(Stream stream, u64 time) {
        Queue& queue = queues[static_cast<size_t>(stream)];
        queue.times[++queue.issued % queue.times.size()] = time;
        wait({stream, maxInFlight});
    }
    void wait(Wait wait) {
        Queue& queue = queues[static_cast<size_t>(wait.stream)];
        if (queue.issued - queue.completed > wait.inFlight) queue.completed = queue.issued - wait.inFlight;
    }

private:
    struct Queue {
        u64 issued = 0;
        u64 completed = 0;
        std::array<u64, maxInFlight + 1> times{};
    };

    const Queue& at(Stream stream) const { return queues[static_cast<size_t>(stream)]; }

    std::array<Queue, streamCount> queues;
};

/// One for each wave of the workgroups that run together. Later waves take the same places.
struct CheckedWave {
    Party party(const CheckedInstruction& instruction, std::string role) const {
        return {instruction.inst.pc, group->id, index, std::move(role)};
    }

    u32 place = 0; // among those
    u32 seat = 0;  // of its workgroup
    u32 index = 0; // in its workgroup
    const Workgroup* group = nullptr;
    bool hasEnded = true;
    const CheckedInstruction* running = nullptr; // or the last that ran
    u64 exec = 0;                                // before that one
    InFlight inFlight;
};

} // namespace wavelift::analysis
