// Loads, stores and atomics, with addresses on both sides of each condition that the JIT's fast paths test.
#include "Fuzz/Wave/Generator.hpp"

#include <algorithm>

namespace wavelift::wave::fuzzing {

using enum Opcode;

Generator::Access Generator::planAccess(const OpcodeInfo& row) {
    const bool isAtomic = row.family == Family::Atomic;
    program.hints.hasAtomics |= isAtomic;
    const u32 start = row.isLocal() ? 0 : program.hints.window;
    Access access{row, start, start + (row.isLocal() ? localBytes() : windowBytes), row.accessBytes(),
                  isAtomic || !random.oneIn(5) ? std::min(row.accessBytes(), 4U) : 1};
    access.end &= -access.alignment;
    access.room = (row.isLocal() ? std::min(access.end, sliceBytes) : windowBytes / 2) - maxSlack;
    if (row.family == Family::Matrix) {
        access.rowStride = random.oneOf({16, 16, 20, 32, 4, 0});
        access.bytes = (fragmentSide - 1) * access.rowStride + 4 * fragmentSide;
    }
    return access;
}

void Generator::finish(const Access& access, u8 address, std::optional<Guard> guard) {
    nested([&] {
        std::array<std::optional<u8>, fieldCount> given;
        const unsigned field = access.row.opcode == MmaStoreC ? Rd : Rs1;
        given[field] = address;
        if (access.row.family == Family::Matrix) given[field + 1] = constant(access.rowStride);
        // Otherwise it would seldom find what it expects.
        if (access.row.family == Family::Atomic && access.row.type(Rs3) != OperandType::None && !random.oneIn(3))
            given[Rs2] = compute(access.row.isLocal() ? LocalLoadU32 : DeviceLoadU32, {address});
        randomInstruction(access.row, given, guard);
    });
}

/// A uniform address, `offset` bytes into some `extent` bytes that are nearly always within reach.
u8 Generator::placeAnywhere(const Access& access, u32 extent, u32 offset) {
    switch (random.below(8)) {
    case 0: return compute(Isub, {constant(access.end - extent + offset), Reg::slack});
    case 1: return apply(Iadd, Reg::slack, access.start + offset);
    case 2: {
        const u32 excess = random.oneIn(40) ? access.alignment : 0;
        return constant(offset + (random.oneIn(2) ? access.end - extent + excess : access.start - excess));
    }
    default: break;
    }
    const u32 room = access.room - extent;
    offset += random.below(std::min(room, random.oneOf({0U, 32U, room})) + 1) & -access.alignment;
    if (access.row.isLocal() || random.oneIn(4)) return constant(access.start + offset);
    return offset != 0 ? apply(Iadd, Reg::middle, offset) : Reg::middle;
}

void Generator::randomAccess(const OpcodeInfo& row) {
    const Access access = planAccess(row);
    const i32 bytes = access.bytes;
    const i32 odd = access.alignment == 1 ? random.oneOf({1, bytes + 1}) : 4;
    const i32 stride = random.oneOf({bytes, bytes, bytes, bytes, 2 * bytes, 3 * bytes, -bytes, odd, 16, 64});
    const u32 count = row.family != Family::Matrix && !isTable && random.oneIn(4) ? random.between(2, 4) : 1;
    const u32 distance = std::abs(stride), room = access.room;
    if (stride > 0 && distance + bytes <= room && random.oneIn(6))
        return accessBelowBound(access, randomIndex(), stride);

    const Index index = randomIndex((room - count * bytes) / distance);
    const u8 address = keepOnly([&] {
        const u32 reach = index.high * distance;
        u8 base = placeAnywhere(access, reach + count * bytes, stride < 0 ? reach : 0);
        if (random.oneIn(4)) return compute(Imad, {index.reg, constant(stride), base});
        u8 offset = scale(index.reg, stride);
        if (random.oneIn(5)) {
            // The offset wraps between two lanes, and the sum wraps back.
            const u8 bias = random.oneIn(2) ? Reg::data : constant(random.oneOf({0U, 1U << 31}) - reach / 2);
            offset = compute(Iadd, {offset, bias});
            base = compute(Isub, {base, bias});
        }
        return compute(Iadd, {base, offset});
    });
    const u32 first = random.below(count);
    for (u32 each = 0; each < count; ++each) {
        const u32 offset = (first + each) % count * bytes;
        nested([&] { finish(access, offset != 0 ? apply(Iadd, address, offset) : address); });
    }
}

// The usual bounds check: the lanes that fail it have addresses past the end.
void Generator::accessBelowBound(const Access& access, const Index& index, u32 stride) {
    const u32 most = (access.room - access.bytes) / stride + 1;
    const u8 bound =
        most >= maxLimit && random.oneIn(2) ? Reg::limit : constant(random.below(std::min(most, index.high + 1) + 1));
    const u8 address = keepOnly([&] {
        const u8 offset = scale(compute(Isub, {index.reg, bound}), stride);
        return compute(Iadd, {compute(Isub, {constant(access.end + stride - access.bytes), Reg::slack}), offset});
    });
    const u8 predicate = compare(random.oneOf({IcmpLt, UcmpLt}), {index.reg, bound});
    if (predicate != 0 && !isTable && access.row.family == Family::Load && random.oneIn(2))
        return finish(access, address, Guard{predicate});
    emit(If, {0, predicate});
    finish(access, address);
    emit(Endif);
}

// Each lane walks along a row of its own, or the wave walks along one together.
void Generator::accessThroughPointer(const OpcodeInfo& row) {
    const Access access = planAccess(row);
    const u32 room = access.room;
    const u32 trips = std::min(random.oneOf({3U, 9U, 16U, 17U, 33U}), room / access.bytes / 2);
    const bool hasRows = random.oneIn(2);
    const u32 items = room / access.bytes / trips;
    const Index index = randomIndex(items - 1);
    const u32 stride = access.bytes * (hasRows ? trips : 1), step = access.bytes * (hasRows ? 1 : index.high + 1);
    const u8 pointer = keepOnly([&] {
        const u8 base = placeAnywhere(access, (index.high + 1) * trips * access.bytes, 0);
        return compute(Imad, {index.reg, constant(stride), base});
    });
    const Index bound = random.oneIn(3) ? randomIndex(trips) : Index{constant(trips), trips};
    const u8 sum = result(OperandType::Int);
    const Body body = [&] {
        finish(access, pointer);
        emit(program.hints.slices[0] == Flavour::Float ? Fadd : Iadd, {sum, sum, written.back()});
        emit(Iadd, {pointer, pointer, constant(step)});
    };
    loop(bound, body, LoopShape::TestsFirst);
}

void Generator::fillLocalMemory() {
    nested([this] {
        const Index item = itemInGroup();
        const u32 dwords = std::min(localBytes(), sliceBytes) / 4;
        const Body copy = [this] {
            const u8 offset = scale(scope.indices.back().reg, 4);
            const u8 value = compute(DeviceLoadU32, {apply(Iadd, offset, program.hints.window + sliceBytes)});
            emit(LocalStoreU32, {0, offset, value});
        };
        loop({constant(dwords), dwords}, copy, LoopShape::TestsFirst, item.high + 1, item);
        if (random.oneIn(2)) emit(Barrier);
    });
}

void Generator::multiplyMatrices() {
    if (isTable) fillLocalMemory();
    for (const Opcode load : {MmaLoadA, MmaLoadB}) nested([&] { randomAccess(info(load)); });
    randomInstruction(info(MmaCompute));
    nested([this] { randomAccess(info(MmaStoreC)); });
}

} // namespace wavelift::wave::fuzzing
