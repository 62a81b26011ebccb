// Gives a memory instruction an address that is valid, or just at the edge of being so.
#include "Fuzz/Rdna/Generator.hpp"
#include "Fuzz/Rdna/States.hpp"

#include <algorithm>
#include <bit>

namespace wavelift::fuzz {
namespace {

using enum RdnaOpcode;
using enum RdnaField;

/// Every generation's global instructions can hold an offset from minus this to just below it.
constexpr i32 offsetReach = 2048;

bool copiesWithLds(const RdnaRow& row) { return isNamed(row, "_async_") && isNamed(row, "_lds_"); }

u32 bytesOf(const RdnaRow& row) {
    if (isNamed(row, "_u8") || isNamed(row, "_i8") || isNamed(row, "_b8")) return 1;
    if (isNamed(row, "_u16") || isNamed(row, "_i16") || isNamed(row, "_b16")) return 2;
    if (copiesWithLds(row)) return isNamed(row, "_b32") ? 4 : isNamed(row, "_b64") ? 8 : 16;
    const RdnaSlot* result = findSlot(row, RdnaRole::Dst0);
    const RdnaSlot* data = findSlot(row, RdnaRole::Data);
    if (row.has(RdnaTrait::TwoOffsets)) return isNamed(row, "_b64") ? 8 : 4;
    return result ? 4 * result->dwords : data ? 4 * data->dwords : 4;
}

bool canScale(const RdnaRow& row, u32 bytes) { return row.has(RdnaTrait::ScaleOffset) && bytes <= 16; }

RdnaType dataTypeOf(const RdnaRow& row, RdnaType declared) {
    if (isNamed(row, "bf16")) return RdnaType::BF16;
    if (isNamed(row, "f16")) return RdnaType::F16;
    return isNamed(row, "f32") ? RdnaType::F32 : isNamed(row, "f64") ? RdnaType::F64 : declared;
}

} // namespace

void Generator::randomAccess(const RdnaRow& row) {
    Access access{.row = row, .bytes = bytesOf(row), .isAligned = row.has(RdnaTrait::Atomic)};
    program.hints.hasAtomics |= access.isAligned;
    if (const RdnaSlot* data = findSlot(row, RdnaRole::Data); data && isFloat(dataTypeOf(row, data->type)))
        program.hints.usual = flavourOf(dataTypeOf(row, data->type), 1);
    for (const RdnaField field : {Glc, Slc, Dlc, RdnaField::Scope, TemporalHint}) access.values[field] = random.bits();
    access.values[Lds] = row.has(RdnaTrait::Lds) && random.oneIn(4);
    if (access.values[Lds] != 0 || isNamed(row, "addtid") || row.opcode == DS_APPEND || row.opcode == DS_CONSUME)
        if (!random.oneIn(4)) emit({S_LSHL_B32, m0(), sgpr(Sgpr::limit), constant(random.between(0, 4))});
    if (row.slots().empty()) return finish(access);

    usesGlobalMemory |= row.encoding != RdnaEncoding::Ds;
    switch (row.encoding) {
    case RdnaEncoding::Smem: return accessScalar(access);
    case RdnaEncoding::Ds: return accessShared(access);
    case RdnaEncoding::Scratch: return accessScratch(access);
    case RdnaEncoding::Flat: return random.oneIn(2) ? accessAperture(access) : accessGlobal(access);
    case RdnaEncoding::Global: return accessGlobal(access);
    default: return accessBuffer(access);
    }
}

/// Chooses the registers that hold data, and emits the access.
void Generator::finish(Access& access) {
    const RdnaSlot* result = findSlot(access.row, RdnaRole::Dst0);
    for (const RdnaSlot& slot : access.row.slots()) {
        const bool holdsData = slot.role == RdnaRole::Data || slot.role == RdnaRole::Data2;
        if (!holdsData || slot.operandClass == RdnaOperandClass::Immediate) continue;
        const bool isVector = slot.operandClass == RdnaOperandClass::Vector;
        const u32 dwords = dwordsOf(slot);
        if (result && result->field == slot.field)
            access.values[slot.field] = isVector ? vectorResult(dwords).code : scalarResult(dwords).code;
        else
            access.values[slot.field] =
                isVector ? vectorSource(dwords, dataTypeOf(access.row, slot.type)).code : scalarSource(dwords).code;
    }
    const RdnaSlot* data = findSlot(access.row, RdnaRole::Data);
    if (copiesWithLds(access.row)) {
        const Index place =
            randomOffset(program.setup.ldsBytes + random.oneOf({0, 0, 64}), access.bytes, !random.oneIn(3));
        access.values[data->field] = compute({V_SUB_NC_U32, place.reg, constant(access.values[Offset])}).code;
    }
    if (result && !(data && data->field == result->field)) {
        const u32 dwords = dwordsOf(*result) + access.values[Tfe];
        access.values[result->field] =
            result->operandClass == RdnaOperandClass::Vector ? vectorResult(dwords).code : scalarResult(dwords).code;
    }
    emitRow(access.row, access.values);
}

Operand Generator::movePointer(Operand base, Operand low, Operand high) {
    const Operand moved = newSgprs(2);
    emit({S_ADD_CO_U32, moved, base, low});
    emit({S_ADD_CO_CI_U32, moved.high(), base.high(), high});
    return moved;
}

void Generator::addWide(Operand result, Operand low, Operand high, Operand addendLow, Operand addendHigh) {
    const Operand carry = random.oneIn(4) ? scalarResult(maskDwords()) : vcc;
    const Operand usedCarry = carry.code < ScalarIndex::sgprCount ? carry : vcc;
    emit({V_ADD_CO_U32, result, usedCarry, low, addendLow});
    emit({V_ADD_CO_CI_U32, result.high(), random.oneOf({usedCarry, null()}), high, addendHigh, usedCarry});
}

/// The ways in which compilers compute `base + index * stride` in 64 bits.
Operand Generator::vectorAddress(Operand base, const Index& index, i32 stride, bool isSigned) {
    if (isGfx1250() && !random.oneIn(3)) return wideAddress(base, index, stride, isSigned);
    const u32 way = random.below(4);
    if (way == 0)
        return compute({isSigned ? V_MAD_CO_I64_I32 : V_MAD_CO_U64_U32, null(), index.reg, constant(stride), base});
    const Operand address = newVgprs(2);
    const i32 shift = std::countr_zero(static_cast<u32>(stride));
    if (way == 1) {
        const Operand offset = scale(index, stride).reg;
        const Operand upper = isSigned ? compute({V_ASHRREV_I32, constant(31), offset}) : constant(0);
        addWide(address, base, base.high(), offset, upper);
        return address;
    }
    const Operand unshifted = scale(index, stride >> shift).reg;
    if (way == 2) {
        emit({V_MOV_B32, address, constant(0)});
        emit({V_MOV_B32, address.high(), unshifted});
        emit({isSigned ? V_ASHRREV_I64 : V_LSHRREV_B64, address, constant(32 - shift), address});
    } else {
        emit({V_MOV_B32, address, unshifted});
        emit({V_ASHRREV_I32, address.high(), constant(31), isSigned ? address : constant(0)});
        emit({V_LSHLREV_B64, address, constant(shift), address});
    }
    addWide(address, base, base.high(), address, address.high());
    return address;
}

/// Accesses `base + displacement + index * stride`. Unless it `isSigned`, a negative index is a huge one.
void Generator::accessFrom(Access& access, Operand base, i32 displacement, const Index& index, i32 stride,
                           bool isSigned) {
    const bool isFlat = access.row.encoding == RdnaEncoding::Flat;
    const i32 lowestOffset = isFlat && !isGfx12() ? 0 : -offsetReach;
    const bool fits = displacement < offsetReach && displacement >= lowestOffset;
    if (fits)
        access.values[Offset] = displacement;
    else
        base = movePointer(base, constant(displacement), constant(displacement >> 31));
    const bool hasScalarBase = (isGfx1250() || (!isFlat && !isSigned)) && random.oneIn(2);
    const bool scales = isGfx1250() && hasScalarBase && canScale(access.row, access.bytes) &&
                        stride % access.bytes == 0 && !random.oneIn(4);
    access.values[ScaleOffset] = scales;
    access.values[Base] = hasScalarBase ? base.code : null().code;
    access.values[Address] = hasScalarBase ? scale(index, scales ? stride / access.bytes : stride).reg.code
                                           : vectorAddress(base, index, stride, isSigned).code;
    // Accesses at constant distances from each other share one range check.
    Access other = access;
    other.values[Offset] += access.neighbour;
    const i32 otherOffset = other.values[Offset];
    const bool isPair =
        access.neighbour != 0 && otherOffset >= lowestOffset && otherOffset < offsetReach && random.oneIn(3);
    if (isPair && random.oneIn(2)) std::swap(access.values, other.values);
    finish(access);
    if (isPair) finish(other);
}

void Generator::accessGlobal(Access& access) {
    const i32 size = access.bytes;
    const i32 unit = access.isAligned || !random.oneIn(6) ? std::min(std::bit_ceil(access.bytes), 16U) : 1;
    if (!findSlot(access.row, RdnaRole::Address)) {
        access.values[Offset] = unit * random.between(-50, 50);
        return finish(access);
    }
    if (!scope.vectorPointers.empty() && !(access.isAligned && size > 4) && !random.oneIn(4)) {
        const Pointer pointer = random.among(scope.vectorPointers);
        access.values[Base] = null().code;
        access.values[Address] = pointer.reg.code;
        access.values[Offset] = unit * random.below((pointer.room - size) / unit + 1);
        return finish(access);
    }
    if (random.oneIn(3)) return accessAtEdge(access);

    const Pointer base =
        scope.scalarPointers.empty() ? Pointer{sgpr(Sgpr::middle), roomAbove} : random.among(scope.scalarPointers);
    const i32 stride = randomStride(size, access.isAligned);
    const Index index =
        confine(randomIndex(), -roomBelow / 2 / stride, (base.room + roomBelow / 2 - size - 16) / stride);
    const i32 lowest = -roomBelow - std::min(index.low, 0) * stride;
    const i32 highest = base.room - size - std::max(index.high, 0) * stride;
    const i32 displacement = highest >= 0 && random.oneIn(2) ? 0 : random.between(lowest + 15, highest) & -unit;
    if (!isTable)
        access.neighbour = std::clamp(displacement + unit * random.between(-20, 20), (lowest + 15) & -unit,
                                      std::max(highest & -unit, displacement)) -
                           displacement;
    accessFrom(access, base.reg, displacement, index, stride, index.low < 0 || random.oneIn(3));
}

// The first or last active lane touches the edge of memory, and the inactive ones may lie beyond it.
void Generator::accessAtEdge(Access& access) {
    const i32 stride = randomStride(access.bytes, access.isAligned);
    Index index = confine(random.oneIn(2) ? itemNumber() : randomIndex(), 0, 2 * roomAbove / stride);
    const bool isAtEnd = !random.oneIn(3);
    const i32 unguarded = isAtEnd ? index.high : index.low;
    const i32 edge = random.oneIn(2) ? unguarded : random.between(index.low, index.high);
    // The index of an inactive lane then wraps around zero.
    if (!isAtEnd) index = {compute({V_SUB_NC_U32, index.reg, constant(edge)}), index.low - edge, index.high - edge};
    const i32 displacement = isAtEnd ? -edge * stride - static_cast<i32>(access.bytes) : 0;
    if (!isTable) access.neighbour = (isAtEnd ? -1 : 1) * static_cast<i32>(access.bytes) * random.between(1, 8);
    const bool isSigned = random.oneIn(3);
    const auto write = [&] {
        accessFrom(access, sgpr(isAtEnd ? Sgpr::end : Sgpr::start), displacement, index, stride, isSigned);
    };
    if (edge == unguarded) return write();
    underMask(compute({isAtEnd ? V_CMP_GE_I32 : V_CMP_LE_I32, constant(isAtEnd ? edge : 0), index.reg}), write);
}

void Generator::accessAperture(Access& access) {
    // A 64-bit atomic on private memory always faults.
    const bool isPrivate = random.oneIn(access.isAligned && access.bytes == 8 ? 24 : 2);
    const i32 immediate = access.bytes * random.below(3);
    const i32 room = (isPrivate ? CaseState::scratchBytesPerLane : program.setup.ldsBytes) - immediate;
    const Operand aperture = compute({S_MOV_B64, isPrivate ? privateBase : sharedBase});
    const Index offset = randomOffset(room, access.bytes, access.isAligned);
    const bool namesLane = isPrivate && isGfx1250();
    const Operand address = namesLane ? flatScratchAddress(offset.reg) : newVgprs(2);
    if (!namesLane) {
        emit({V_MOV_B32, address, offset.reg});
        emit({V_MOV_B32, address.high(), aperture.high()});
    }
    if (random.oneIn(2)) {
        const Operand global = vectorAddress(sgpr(Sgpr::middle), confine(rootIndex(), 0, 63), 16, false);
        const Operand isGlobal = condition();
        emit({V_CNDMASK_B32, address, address, global, isGlobal});
        emit({V_CNDMASK_B32, address.high(), address.high(), global.high(), isGlobal});
    }
    access.values[Base] = null().code;
    access.values[Address] = address.code;
    access.values[Offset] = immediate;
    finish(access);
    if (!isPrivate || isNamed(access.row, "load")) return;
    Access readBack{catalog.row(access.bytes > 4 ? FLAT_LOAD_B64 : access.bytes == 4 ? FLAT_LOAD_B32 : FLAT_LOAD_U8)};
    readBack.values = access.values;
    finish(readBack);
}

Operand Generator::descriptor() {
    if (random.oneIn(2)) return sgpr(Sgpr::descriptor);
    const Operand known = newSgprs(4);
    const std::array<u32, 4> words = randomDescriptor(random, program.target.target.generation, true);
    for (u32 index = 0; index < words.size(); ++index)
        emit({S_MOV_B32, sgpr(known.code + index), constant(words[index])});
    return known;
}

void Generator::accessScalar(Access& access) {
    const RdnaSlot* base = findSlot(access.row, RdnaRole::Base);
    const i32 unit = access.isAligned ? 8 : random.oneOf({4, 4, 1});
    access.values[ScalarOffset] = null().code;
    if (program.setup.isLaunch() && isNamed(access.row, "s_load") && random.oneIn(2)) {
        access.values[Base] = Sgpr::arguments;
        access.values[Offset] = unit * random.below(CaseSetup::argumentBytes / unit);
        return finish(access);
    }
    if (base && base->dwords == 2 && random.oneIn(5)) {
        // A load that starts inside memory may end outside it.
        access.values[Base] = Sgpr::end;
        const bool mayOverhang = isNamed(access.row, "s_load") && std::has_single_bit(access.bytes);
        access.values[Offset] = mayOverhang && random.oneIn(8) ? -4 : -access.bytes;
        return finish(access);
    }
    if (base) access.values[Base] = base->dwords == 4 ? descriptor().code : Sgpr::middle;
    if (base && base->dwords == 2 && !scope.scalarPointers.empty())
        access.values[Base] = random.among(scope.scalarPointers).reg.code;
    access.values[Offset] = unit * random.between(base && base->dwords == 2 ? -8 : 0, 12);
    if (random.oneIn(2))
        access.values[ScalarOffset] =
            access.isAligned ? compute({S_LSHL_B32, sgpr(Sgpr::small), constant(3)}).code : Sgpr::small;
    access.values[ScaleOffset] = access.row.has(RdnaTrait::ScaleOffset) && random.oneIn(2);
    finish(access);
}

// An LDS access that is out of range does not fault, so any address will do.
void Generator::accessShared(Access& access) {
    const i32 lds = program.setup.ldsBytes;
    const i32 size = access.bytes;
    const bool isGds =
        !isGfx12() && !isNamed(access.row, "permute") && !isNamed(access.row, "swizzle") && random.oneIn(10);
    const bool isWild = random.oneIn(10) || isNamed(access.row, "swizzle") || isNamed(access.row, "ordered_count");
    i32 immediate = random.oneOf({0, 0, size, 8 * size, random.between(0, 70)});
    if (findSlot(access.row, RdnaRole::Address)) {
        Index offset{vectorSource()};
        if (!isWild) offset = randomOffset(lds, size, !random.oneIn(3));
        const i32 nudge = random.oneOf({0, 0, 1, -1, 2, 4, -4, size, -size, 8 * size});
        const u32 place = isWild ? 0 : random.below(8);
        if (place == 1) immediate = std::max(lds - offset.high - size + nudge, 0);
        if (place == 2) immediate = std::max(lds - offset.high / 2 + nudge, 0);
        if (place == 3) offset.reg = compute({V_SUB_NC_U32, offset.reg, constant(immediate + nudge)});
        if (place == 4) offset.reg = compute({V_ADD_NC_U32, offset.reg, scalarSource(1, RdnaType::U32)});
        access.values[Address] = offset.reg.code;
    }
    if (isWild && random.oneIn(2)) immediate = random.below(1 << 16);
    if (isNamed(access.row, "swizzle")) immediate = random.below(1 << 16);
    if (access.row.opcode == DS_ORDERED_COUNT) immediate &= 0x1fff;
    access.values[Offset] = immediate;
    access.values[Offset2] =
        access.row.has(RdnaTrait::TwoOffsets) ? immediate + random.oneOf({0, 1, 1, 2, 16}) : immediate >> 8;
    access.values[Gds] = isGds || access.row.opcode == DS_ORDERED_COUNT || isNamed(access.row, "gs_reg");
    if (access.values[Gds] != 0) {
        const u32 start = random.oneOf({0, 64, 66, 0xff80});
        emit({S_MOV_B32, m0(), constant(start << 16 | random.oneOf({128, 1024, 0xffff}))});
    }
    finish(access);
    if (access.values[Gds] != 0 && findSlot(access.row, RdnaRole::Address))
        readBackGds({access.values[Address]}, immediate);
}

// Nothing but a load shows what is in scratch.
void Generator::accessScratch(Access& access) {
    const i32 unit = random.oneOf({4, 4, 4, 1});
    const bool hasBase = random.oneIn(3);
    const bool hasAddress = isGfx10() ? !hasBase : !random.oneIn(3);
    const i32 room = CaseState::scratchBytesPerLane - (hasBase ? unit * maxSmall : 0);
    const i32 size = access.bytes;
    const bool scales = isGfx1250() && hasAddress && canScale(access.row, size) && random.oneIn(2);
    const Index offset = scales       ? confine(randomIndex(), 0, room / size - 1)
                         : hasAddress ? randomOffset(room, size, unit == 4)
                                      : Index{};
    access.values[ScaleOffset] = scales;
    const i32 slack = room - offset.high * (scales ? size : 1) - size;
    access.values[Base] = hasBase ? compute({S_MUL_I32, sgpr(Sgpr::small), constant(unit)}).code : null().code;
    access.values[Sve] = hasAddress;
    access.values[Address] = offset.reg.code;
    access.values[Offset] = random.oneOf({0, slack, random.between(0, slack) & -unit});

    const bool isLoad = isNamed(access.row, "load");
    const RdnaOpcode stores[] = {SCRATCH_STORE_B8,  SCRATCH_STORE_B16, SCRATCH_STORE_B32,
                                 SCRATCH_STORE_B64, SCRATCH_STORE_B96, SCRATCH_STORE_B128};
    const RdnaOpcode loads[] = {SCRATCH_LOAD_U8,  SCRATCH_LOAD_U16, SCRATCH_LOAD_B32,
                                SCRATCH_LOAD_B64, SCRATCH_LOAD_B96, SCRATCH_LOAD_B128};
    const u32 width = access.bytes < 4 ? access.bytes - 1 : std::min(access.bytes / 4, 4U) + 1;
    Access other{.row = catalog.row(isLoad ? stores[width] : loads[width]), .values = access.values};
    other.values[Lds] = 0;
    finish(isLoad ? other : access);
    finish(isLoad ? access : other);
}

void Generator::accessBuffer(Access& access) {
    const i32 unit = access.isAligned ? 8 : random.oneOf({4, 4, 4, 1});
    access.values[Base] = descriptor().code;
    access.values[Tfe] = access.row.has(RdnaTrait::Tfe) && access.values[Lds] == 0 && random.oneIn(6);
    access.values[BufferFormat] =
        random.oneIn(16) ? random.bits() : randomBufferFormat(random, program.target.target.generation);
    if (isNamed(access.row, "format") && random.oneIn(2))
        program.hints.usual = isNamed(access.row, "d16") ? Flavour::Half : Flavour::Float;
    access.values[Idxen] = random.oneIn(2);
    access.values[Offen] = !random.oneIn(3);
    access.values[Offset] = unit * random.below(16 / unit);
    access.values[ScalarOffset] = random.oneIn(2)                       ? null().code
                                  : access.isAligned || random.oneIn(2) ? compute({S_MOV_B32, constant(8)}).code
                                                                        : Sgpr::small;
    const Operand address = newVgprs(2);
    access.values[Address] = address.code;
    if (access.values[Idxen] != 0) emit({V_MOV_B32, address, confine(randomIndex(), 0, maxBufferIndex).reg});
    if (access.values[Offen] != 0) {
        const Index offset = scale(confine(randomIndex(), 0, (maxBufferOffset - 24) / unit), unit);
        emit({V_MOV_B32, access.values[Idxen] != 0 ? address.high() : address, offset.reg});
    }
    finish(access);
}

} // namespace wavelift::fuzz
