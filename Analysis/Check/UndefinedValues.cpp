#include "Analysis/Check/UndefinedValues.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <utility>

namespace wavelift::analysis {
namespace {

/// The undefined bits of each scalar when a wave starts.
std::array<u32, firstVgpr> entryScalars(const Subject& subject) {
    u32 sgprs = subject.kernel.userSgprCount();
    for (const RdnaEntryTerm& term : subject.program.entryTerms)
        if (!term.isVector && term.index < ScalarIndex::sgprCount) sgprs = std::max<u32>(sgprs, term.index + 1);
    // gfx10 puts the wave's scratch offset after them.
    if (subject.kernel.target.features().hasScratchBuffer) sgprs += bitField(subject.kernel.rsrc2, 0, 1);

    std::array<u32, firstVgpr> bits{};
    std::fill(bits.begin() + sgprs, bits.begin() + ScalarIndex::ttmp0, ~0U);
    bits[ScalarIndex::m0] = ~0U;
    bits[sccRegister] = 1;
    return bits;
}

bool mayStoreToScratch(const CheckedInstruction& instruction) {
    const RdnaEncoding encoding = instruction.inst.encoding;
    return !instruction.isAtomic &&
           (encoding == RdnaEncoding::Scratch || encoding == RdnaEncoding::Flat || encoding == RdnaEncoding::Buffer);
}

std::string describe(const Origin& origin) {
    if (origin.source == Origin::Register) return registerName(origin.index);
    return fmt::format("{} offset {:#x}", origin.source == Origin::Lds ? "LDS" : "scratch", origin.index);
}

/// Calls `body(address, lanes)` for each set of lanes with one address.
template <class Body>
void forEachAddress(const MemoryAccess& access, Body body) {
    for (u64 left = access.lanes; left != 0;) {
        const u64 address = access.addresses[std::countr_zero(left)];
        u64 lanes = 0;
        forEachBit(left, [&](u32 lane) { lanes |= u64{access.addresses[lane] == address} << lane; });
        body(address, lanes);
        left &= ~lanes;
    }
}

/// Whether each of the bytes is 1.
bool areAllSet(const u8* flags, u32 bytes) {
    u32 done = 0;
    for (u32 dword = 0; done + 4 <= bytes; done += 4) {
        std::memcpy(&dword, flags + done, 4);
        if (dword != 0x01010101) return false;
    }
    return std::all_of(flags + done, flags + bytes, std::identity());
}

} // namespace

UndefinedValues::UndefinedValues(const Subject& subject, u32 places, Findings& findings)
    : findings(findings), scratchBytes(subject.dispatch.scratchBytesPerLane), entry(entryScalars(subject)),
      propagation(subject), waves(places), ldsWritten(subject.seats()) {
    for (const RdnaEntryTerm& term : subject.program.entryTerms)
        if (term.isVector) entryVgprs = std::max<u16>(entryVgprs, term.index + 1);
}

void UndefinedValues::start(const CheckedWave& wave) {
    WaveShadow& shadow = waves[wave.place];
    shadow.registers.reset(entry);
    shadow.registers.reach(firstVgpr + entryVgprs);
    for (u16 index = firstVgpr; index < firstVgpr + entryVgprs; ++index) shadow.registers.define({index}, ~u64{0});
    shadow.scratch.clear();
    if (wave.index == 0) ldsWritten[wave.seat].assign(wave.group->ldsBytes, 0);
}

void UndefinedValues::before(const CheckedWave& wave, const InstructionFacts& facts, const RdnaWaveState& state) {
    using enum InstructionClass;
    UndefinedRegisters& registers = waves[wave.place].registers;
    registers.reach(facts.registerEnd);
    if (isVectorAlu(facts.kind) || facts.kind == ScalarAlu || facts.crossesLanes) return compute(wave, facts, state);
    if (facts.kind == Branch) {
        checkBranch(wave, facts, state);
    } else if (facts.stream) {
        checkUses(wave, RegisterUse::Address, wave.exec, "an address");
        if (!mayStoreToScratch(*wave.running)) checkUses(wave, RegisterUse::Data, wave.exec, "a store");
        nextDwords = {};
        blockDwords =
            facts.inst.dst[0].dwords == 32 || facts.inst.memory.data.dwords == 32 ? state.scalars[ScalarIndex::m0] : 0;
    }
    for (size_t dword = 0; dword < facts.writes.size(); ++dword)
        if (facts.writes.size() != 32 || bitField(blockDwords, dword, 1) != 0)
            registers.define(facts.writes[dword], wave.exec);
}

void UndefinedValues::compute(const CheckedWave& wave, const InstructionFacts& facts, const RdnaWaveState& state) {
    UndefinedRegisters& registers = waves[wave.place].registers;
    const u64 lanes = facts.crossesLanes ? lowBits(facts.inst.waveSize) : wave.exec;
    const auto isUndefined = [&](const RegisterUse& use) { return registers.lanesOf(use, lanes) != 0; };
    const auto source = std::ranges::find_if(facts.reads, isUndefined);
    if (source == facts.reads.end()) {
        if (facts.keepsDestination && std::ranges::any_of(facts.writes, isUndefined))
            return propagation.follow(wave, facts, state, registers);
        for (const RegisterUse& use : facts.writes)
            registers.define(use, facts.kind == InstructionClass::Matrix ? lanes : wave.exec);
        return;
    }
    const Origin origin = registers.originOf(source->index, *wave.running);
    propagation.follow(wave, facts, state, registers);
    for (const RegisterUse& use : facts.writes) {
        registers.origins[use.index] = isUndefined(use) ? origin : Origin{};
        const bool isExec = use.index == ScalarIndex::execLo || use.index == ScalarIndex::execHi;
        if (!isExec || registers.scalars[use.index] == 0) continue;
        const u32 lane = std::countr_zero(registers.scalars[use.index]) + 32 * (use.index - ScalarIndex::execLo);
        report(wave, origin, "a branch", lane);
        registers.define(use, lanes);
    }
}

void UndefinedValues::checkBranch(const CheckedWave& wave, const InstructionFacts& facts, const RdnaWaveState& state) {
    const UndefinedRegisters& registers = waves[wave.place].registers;
    // One defined bit that is set decides a test of VCC.
    const auto decides = [&](const RegisterUse& use) {
        return use.index != sccRegister && (state.scalars[use.index] & ~registers.scalars[use.index]) != 0;
    };
    if (!facts.inst.branchTarget || std::ranges::none_of(facts.reads, decides))
        checkUses(wave, RegisterUse::Value, wave.exec, "a branch");
}

void UndefinedValues::checkUses(const CheckedWave& wave, RegisterUse::Role role, u64 active, const char* sink) {
    const UndefinedRegisters& registers = waves[wave.place].registers;
    if (wave.running->followsExec && active == 0) return;
    for (const RegisterUse& use : wave.running->reads) {
        const u64 lanes = use.role == role ? registers.lanesOf(use, active) : 0;
        if (lanes == 0) continue;
        const auto lane = use.isVector() ? std::optional<u32>(std::countr_zero(lanes)) : std::nullopt;
        return report(wave, registers.originOf(use.index, *wave.running), sink, lane);
    }
}

void UndefinedValues::access(const CheckedWave& wave, const MemoryAccess& access) {
    u32& next = nextDwords[static_cast<size_t>(access.space)];
    if (blockDwords != 0 && next < 32) next += std::countr_zero(blockDwords >> next);
    const u32 firstDword = std::exchange(next, next + (access.bytes + 3) / 4);
    if (access.space == MemorySpace::Scratch) return accessScratch(wave, access, firstDword);
    if (access.space == MemorySpace::Lds) accessLds(wave, access, firstDword);
    if (access.kind == AccessKind::Store && firstDword == 0 && mayStoreToScratch(*wave.running))
        checkUses(wave, RegisterUse::Data, access.lanes, "a store");
}

/// `byte` counts from the start of the destination; the access moves `bytes` in each lane.
void UndefinedValues::taintLoaded(const CheckedWave& wave, u32 byte, u32 bytes, u64 lanes, const Origin& origin) {
    const std::vector<RegisterUse>& writes = wave.running->writes;
    if (lanes == 0 || byte / 4 >= writes.size() || !writes[byte / 4].isVector()) return;
    UndefinedRegisters& registers = waves[wave.place].registers;
    const RegisterUse& use = writes[byte / 4];
    const u32 first = bytes < 4 ? std::countr_zero(use.bytes) : 0;
    registers.vector(use.index)[(first + byte) % 4] |= lanes;
    registers.origins[use.index] = origin;
}

void UndefinedValues::accessLds(const CheckedWave& wave, const MemoryAccess& access, u32 firstDword) {
    u8* written = ldsWritten[wave.seat].data();
    const bool replaces = access.kind == AccessKind::Store ||
                          (access.kind == AccessKind::Atomic && wave.running->mentions({"storexchg", "swap_b"}) &&
                           !wave.running->mentions({"cmpswap"}));
    forEachBit(access.lanes, [&](u32 lane) {
        const u32 offset = access.addresses[lane];
        const u32 bytes = std::min(access.bytes, wave.group->ldsBytes - offset);
        if (areAllSet(written + offset, bytes)) return;
        for (u32 byte = bytes; access.kind != AccessKind::Store && byte-- > 0;) {
            if (written[offset + byte] != 0) continue;
            const Origin origin{wave.running, offset + byte, Origin::Lds};
            taintLoaded(wave, 4 * firstDword + byte, access.bytes, u64{1} << lane, origin);
        }
        if (replaces) std::memset(written + offset, 1, bytes);
    });
}

void UndefinedValues::accessScratch(const CheckedWave& wave, const MemoryAccess& access, u32 firstDword) {
    WaveShadow& shadow = waves[wave.place];
    const std::vector<RegisterUse>& reads = wave.running->reads;
    const auto data = std::ranges::find(reads, RegisterUse::Data, &RegisterUse::role);
    forEachAddress(access, [&](u64 offset, u64 lanes) {
        if (offset + access.bytes > scratchBytes) return;
        shadow.scratch.resize(std::max<u64>(shadow.scratch.size(), offset + access.bytes));
        for (u32 byte = access.bytes; byte-- > 0;) {
            ScratchByte& cell = shadow.scratch[offset + byte];
            if (access.kind != AccessKind::Store) {
                const Origin unwritten{wave.running, static_cast<u32>(offset + byte), Origin::Scratch};
                taintLoaded(wave, 4 * firstDword + byte, access.bytes, lanes & ~cell.defined,
                            cell.origin.reader != nullptr ? cell.origin : unwritten);
                continue;
            }
            cell.defined |= lanes;
            // A formatted store may write more dwords than it has registers.
            if (firstDword + byte / 4 >= reads.end() - data) continue;
            const RegisterUse& use = data[firstDword + byte / 4];
            const u8 which = 1 << (std::countr_zero(use.bytes) + byte) % 4;
            const u64 undefined = shadow.registers.lanesOf({use.index, which}, lanes) & lanes;
            cell.defined &= ~undefined;
            if (undefined != 0) cell.origin = shadow.registers.originOf(use.index, *wave.running);
        }
    });
}

void UndefinedValues::report(const CheckedWave& wave, const Origin& origin, const char* sink, std::optional<u32> lane) {
    findings.add(FindingKind::UninitializedRead, wave.running->inst.pc, origin.reader->inst.pc, [&] {
        return Finding{.message = fmt::format("{} was never written, and its value reaches {}", describe(origin), sink),
                       .at = wave.party(*wave.running, "used by"),
                       .other = wave.party(*origin.reader, "read by"),
                       .lane = lane};
    });
}

} // namespace wavelift::analysis
