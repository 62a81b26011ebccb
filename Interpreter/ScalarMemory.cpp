// Scalar loads and stores.
#include "Interpreter/ScalarMemory.hpp"

#include "Interpreter/MemorySpaces.hpp"

namespace wavelift::interpreter {
namespace {

using enum RdnaOpcode;

/// A row's parameter is the size in bytes, with this added if the value is signed.
constexpr u32 isSigned = 0x100;

bool usesDescriptor(const RdnaInstruction& inst) { return inst.memory.base.dwords == 4; }

bool isScratch(RdnaOpcode opcode) {
    constexpr std::array opcodes{S_SCRATCH_LOAD_DWORD,  S_SCRATCH_LOAD_DWORDX2,  S_SCRATCH_LOAD_DWORDX4,
                                 S_SCRATCH_STORE_DWORD, S_SCRATCH_STORE_DWORDX2, S_SCRATCH_STORE_DWORDX4};
    return std::ranges::find(opcodes, opcode) != opcodes.end();
}

/// Calls `body(address, dword, size)` for the whole access, or for each dword of a buffer access that is in range.
template <class Body>
void forEachPiece(const Wave& wave, const RdnaInstruction& inst, u32 bytes, Body body) {
    const u32 size = usesDescriptor(inst) ? std::min(bytes, 4U) : bytes;
    for (u32 skipped = 0; skipped < bytes; skipped += size)
        if (const auto address = scalarAddress(wave, inst, bytes, skipped)) body(*address, skipped / 4, size);
}

void load(Wave& wave, const Step& step) {
    const u32 bytes = step.parameter % isSigned;
    std::array<u32, 16> dwords{};
    forEachPiece(wave, step.inst, bytes, [&](u64 address, u32 dword, u32 size) {
        if (wave.accessObserver != nullptr) [[unlikely]]
            reportRange(wave, MemorySpace::Global, AccessKind::Load, address, size);
        if (const u8* host = findRange(wave, step.inst.pc, address, size, Access::Read))
            std::memcpy(&dwords[dword], host, size);
        else if (!wave.group.memory->readPadded(address, &dwords[dword], size))
            throw GuestFault{FaultKind::Load, 0, address, size};
    });
    if (step.parameter >= isSigned) dwords[0] = signExtend(dwords[0], 8 * bytes);
    const RdnaOperand& destination = step.inst.dst[0];
    if (destination.isScalar()) std::copy_n(dwords.begin(), destination.dwords, &wave.state.scalars[destination.index]);
}

void store(Wave& wave, const Step& step) {
    const RdnaOperand& data = step.inst.memory.data;
    std::array<u32, 4> dwords{};
    if (data.isScalar()) std::copy_n(&wave.state.scalars[data.index], data.dwords, dwords.begin());
    forEachPiece(wave, step.inst, step.parameter, [&](u64 address, u32 dword, u32 size) {
        if (wave.accessObserver != nullptr) reportRange(wave, MemorySpace::Global, AccessKind::Store, address, size);
        if (!wave.group.memory->write(address, &dwords[dword], size))
            throw GuestFault{FaultKind::Store, 0, address, size};
    });
}

} // namespace

std::optional<u64> scalarAddress(const Wave& wave, const RdnaInstruction& inst, u32 bytes, u32 skipped) {
    const RdnaMemory& memory = inst.memory;
    const u64 aligned = ~u64{std::min(bytes, 4U) - 1};
    const u64 scale = isScratch(inst.opcode) ? 64 : (memory.scaleOffset ? bytes : 1);
    // Each term is aligned by itself (RDNA4 manual, 8.1.1), and since RDNA4 a buffer's size too.
    const u64 offset = (scale * readScalar<u32>(wave, memory.scalarOffset) & aligned) + (memory.offset & aligned);
    if (!usesDescriptor(inst)) return (readScalar<u64>(wave, memory.base) & aligned) + offset + skipped;

    const BufferDescriptor descriptor(wave, memory.base);
    const u64 position = offset + skipped;
    const u64 kept = wave.generation >= RdnaGeneration::Rdna4 ? aligned : ~u64{0};
    if (position >= (u64{std::max(descriptor.stride, 1U)} * descriptor.records & kept)) return std::nullopt;
    return (descriptor.base & aligned) + position;
}

void addScalarMemory(OpcodeTable& table) {
    table.add({S_LOAD_U8, S_BUFFER_LOAD_U8}, load, 1);
    table.add({S_LOAD_I8, S_BUFFER_LOAD_I8}, load, 1 + isSigned);
    table.add({S_LOAD_U16, S_BUFFER_LOAD_U16}, load, 2);
    table.add({S_LOAD_I16, S_BUFFER_LOAD_I16}, load, 2 + isSigned);
    table.add({S_LOAD_B32, S_BUFFER_LOAD_B32, S_SCRATCH_LOAD_DWORD}, load, 4);
    table.add({S_LOAD_B64, S_BUFFER_LOAD_B64, S_SCRATCH_LOAD_DWORDX2}, load, 8);
    table.add({S_LOAD_B96, S_BUFFER_LOAD_B96}, load, 12);
    table.add({S_LOAD_B128, S_BUFFER_LOAD_B128, S_SCRATCH_LOAD_DWORDX4}, load, 16);
    table.add({S_LOAD_B256, S_BUFFER_LOAD_B256}, load, 32);
    table.add({S_LOAD_B512, S_BUFFER_LOAD_B512}, load, 64);
    table.add({S_STORE_DWORD, S_BUFFER_STORE_DWORD, S_SCRATCH_STORE_DWORD}, store, 4);
    table.add({S_STORE_DWORDX2, S_BUFFER_STORE_DWORDX2, S_SCRATCH_STORE_DWORDX2}, store, 8);
    table.add({S_STORE_DWORDX4, S_BUFFER_STORE_DWORDX4, S_SCRATCH_STORE_DWORDX4}, store, 16);
}

} // namespace wavelift::interpreter
