#include "Analysis/Profile/WaveProfiler.hpp"

#include "Analysis/Profile/AccessCounter.hpp"

namespace wavelift::analysis {
namespace {

using wave::Family;
using wave::Opcode;

InstructionClass classOf(const wave::OpcodeInfo& info) {
    using enum InstructionClass;
    constexpr Opcode transcendentals[] = {Opcode::Fsqrt, Opcode::Frsqrt, Opcode::Frcp, Opcode::Fsin,
                                          Opcode::Fcos,  Opcode::Fexp2,  Opcode::Flog2};
    if (info.isLocal()) return Lds;
    if (info.has(wave::OperandType::DeviceAddress)) return VectorMemory;
    if (info.has(wave::OperandType::F64)) return Double;
    if (std::ranges::count(transcendentals, info.opcode) != 0) return Transcendental;
    switch (info.family) {
    case Family::Matrix: return Matrix;
    case Family::Control: return info.opcode == Opcode::Halt ? Other : Branch;
    case Family::Fence: return Wait;
    case Family::Sync: return info.opcode == Opcode::Barrier ? Barrier : info.opcode == Opcode::Wait ? Wait : Other;
    default: return VectorAlu;
    }
}

class WaveProfiler {
public:
    WaveProfiler(const wave::Program& program, Profile& profile)
        : program(program), profile(profile), counts(program.instructions.size()),
          accesses(profile, {.ldsBanks = 32, .cacheLineBytes = 128}, program.laneCount) {
        for (const wave::Instruction& inst : program.instructions) classes.push_back(classOf(inst.info()));
    }

    wave::Observer observer() {
        return {.before = [this](const Workgroup&, u32, const auto& inst, const auto& state) { begin(inst, state); },
                .after = [this](const Workgroup&, u32, const auto& inst, const auto& state) { count(inst, state); },
                .onAccess = [this](const Workgroup&, u32, const MemoryAccess& access) { accesses.note(access); },
                .onWave =
                    [this](const Workgroup&, u32 index, WaveEvent event, const wave::State&) {
                        profile.waves += event == WaveEvent::Start ? 1 : 0;
                        profile.workgroups += event == WaveEvent::Start && index == 0 ? 1 : 0;
                    }};
    }

    void finish() {
        ++profile.launches;
        profile.isTimed = false;
        for (size_t index = 0; index < counts.size(); ++index)
            if (counts[index].count != 0) addToProfile(program.instructions[index], classes[index], counts[index]);
    }

private:
    void begin(const wave::Instruction& inst, const wave::State& state) {
        const u64 predicate = state.predicates[inst.guard.predicate];
        active = state.active;
        backEdgesLeft = state.backEdgesLeft;
        running = !inst.guard.isPresent() ? active : active & (inst.guard.negated ? ~predicate : predicate);
    }

    void count(const wave::Instruction& inst, const wave::State& state) {
        const size_t index = &inst - program.instructions.data();
        InstructionCounts& site = counts[index];
        ++site.count;
        site.activeLanes += std::popcount(running);
        if (isVectorAlu(classes[index])) profile.vectorLanes.add(std::popcount(running));
        if (!accesses.isEmpty()) accesses.finish(site, false);
        if (inst.opcode == Opcode::Barrier && running != 0) ++profile.barriers;
        if ((inst.opcode == Opcode::Call && running != 0) || state.backEdgesLeft != backEdgesLeft) ++site.taken;
        if (state.active != 0 && state.active != active && (state.active & ~active) == 0) ++site.divergent;
    }

    void addToProfile(const wave::Instruction& inst, InstructionClass kind, const InstructionCounts& site) {
        InstructionProfile& total = profile.instructions[inst.pc];
        total += site;
        total.kind = kind;
        total.hasLanes = true;
        total.cycles[static_cast<size_t>(Activity::Issue)] += site.count;
        if (kind >= InstructionClass::Branch) return;
        u32 sources = 0, destinations = 0;
        for (unsigned field = 0; field < wave::fieldCount; ++field)
            if (inst.info().type(field) != wave::OperandType::None)
                ++(inst.info().writes(field) ? destinations : sources);
        profile.sourceOperands.add(sources, site.count);
        profile.destinationOperands.add(destinations, site.count);
    }

    const wave::Program& program;
    Profile& profile;
    std::vector<InstructionClass> classes; // by instruction
    std::vector<InstructionCounts> counts;
    AccessCounter accesses;
    u32 backEdgesLeft = 0; // before the running instruction
    u64 active = 0;        // likewise
    u64 running = 0;       // those of them that pass its guard
};

} // namespace

std::optional<Fault> runProfiled(const wave::Program& program,
                                 const std::function<std::optional<Fault>(wave::Observer)>& run, Profile& profile) {
    const auto profiler = std::make_unique<WaveProfiler>(program, profile);
    const std::optional<Fault> fault = run(profiler->observer());
    profiler->finish();
    return fault;
}

} // namespace wavelift::analysis
