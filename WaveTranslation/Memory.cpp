// Loads, stores and atomics, and the matrix fragments that come from local memory.
#include "WaveTranslation/Operation.hpp"

namespace wavelift::wave {
namespace {

void load(const Operation& operation, IrBool lanes, u32 bytes) {
    const std::vector<IrU32> data = operation.builder.load(operation.read(Rs1), lanes, bytes);
    for (unsigned dword = 0; dword < data.size(); ++dword) operation.write(data[dword], dword);
}

void store(const Operation& operation, IrBool lanes, u32 bytes) {
    std::vector<IrU32> data(divideRoundingUp(bytes, 4));
    for (unsigned dword = 0; dword < data.size(); ++dword) data[dword] = operation.read(Rs2, dword);
    operation.builder.store(operation.read(Rs1), lanes, bytes, data);
}

void atomic(const Operation& operation, IrBool lanes) {
    using enum IrAtomic;
    constexpr IrAtomic byModifier[] = {Add, Sub, UMin, UMax, And, Or, Xor, Swap, CompareSwap};
    const IrAtomic kind = byModifier[operation.instruction.info().modifier];
    const IrU32 address = operation.read(Rs1);
    const IrU32 first = operation.read(Rs2);
    const IrU32 old =
        operation.builder.atomic(kind, address, lanes, kind == CompareSwap ? operation.read(Rs3) : first, first);
    if (operation.instruction.writes(Rd)) operation.write(old);
}

/// The address of each element of a tile, whose own address is in this field and whose stride is in the next.
std::array<IrU32, fragmentElements> tileAddresses(const Operation& operation, unsigned field) {
    const IrU32 start = operation.read(field);
    const IrU32 stride = operation.read(field + 1);
    std::array<IrU32, fragmentElements> addresses;
    for (u32 element = 0; element < fragmentElements; ++element)
        addresses[element] = start + stride * (element / fragmentSide) + element % fragmentSide * 4;
    return addresses;
}

void multiplyFragments(const Operation& operation) {
    const auto firstRow = [&](unsigned field) { return operation.program.fragmentRow(operation.instruction, field); };
    const auto element = [&](unsigned field, u32 i, u32 j) {
        return bitCast<float>(operation.registers.row(firstRow(field) + i * fragmentSide + j));
    };
    for (u32 i = 0; i < fragmentSide; ++i) {
        for (u32 j = 0; j < fragmentSide; ++j) {
            IrF32 sum = element(Rs2, i, j);
            for (u32 k = 0; k < fragmentSide; ++k) {
                const IrF32 factor = element(Rd, i, k);
                sum = sum + factor * element(Rs1, k, j);
            }
            operation.registers.setRow(firstRow(Rs2) + i * fragmentSide + j, bitCast<u32>(sum), operation.guard);
        }
    }
}

void transferFragment(const Operation& operation, IrBool lanes) {
    const bool stores = operation.instruction.opcode == Opcode::MmaStoreC;
    u32 row = operation.program.fragmentRow(operation.instruction, stores ? Rs2 : Rd);
    for (const IrU32 address : tileAddresses(operation, stores ? Rd : Rs1)) {
        if (stores)
            operation.builder.store(address, lanes, 4, std::array{operation.registers.row(row)});
        else
            operation.registers.setRow(row, operation.builder.load(address, lanes, 4)[0], operation.guard);
        ++row;
    }
}

} // namespace

void translateMemory(const Operation& operation) {
    const OpcodeInfo& row = operation.instruction.info();
    if (row.opcode == Opcode::MmaCompute) return multiplyFragments(operation);
    operation.builder.narrowSpace = row.isLocal() ? IrSpace::StrictLocal : IrSpace::NearGlobal;
    const IrBool lanes = operation.lanes();
    switch (row.family) {
    case Family::Load: return load(operation, lanes, row.accessBytes());
    case Family::Store: return store(operation, lanes, row.accessBytes());
    case Family::Atomic: return atomic(operation, lanes);
    default: return transferFragment(operation, lanes);
    }
}

} // namespace wavelift::wave
