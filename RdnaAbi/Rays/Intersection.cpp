// The image_bvh* instructions: finding each lane's nodes, and laying out what the tests say (RDNA4 manual, 10.9).
#include "RdnaAbi/DescriptorProblem.hpp"
#include "RdnaAbi/Images/LaneMemory.hpp"
#include "RdnaAbi/Rays/RayTests.hpp"
#include "RdnaAbi/Rays/Rays.hpp"
#include "RdnaDecoder/RdnaInstruction.hpp"

#include <cstring>

namespace wavelift::rays {
namespace {

using images::Addresses, images::eachLane;

struct BvhDescriptor {
    BvhDescriptor(const std::array<u32, 4>& words, RayForm form) {
        const u64 low = words[0] | u64{words[1]} << 32, high = words[2] | u64{words[3]} << 32;
        const bool isRdna3 = form.generation >= RdnaGeneration::Rdna3,
                   isRdna4 = form.generation >= RdnaGeneration::Rdna4;
        const auto bit = [&](unsigned number) { return bitField(number < 64 ? low : high, number % 64, 1) != 0; };
        base = bitField(low, 0, 40) << 8;
        lastNode = bitField(high, 0, 42);
        boxes = {.growth = 1 + static_cast<float>(bitField(low, 55, 8)) * 0x1p-24F,
                 .order = static_cast<BoxRules::Order>(isRdna3 ? bitField(low, 53, 2) % 3 : 0),
                 .sorts = bit(63),
                 .trianglesFirst = isRdna4 && bit(52)};
        isCompressed = form.kind == RayForm::Wide && bit(115);
        hasPreciseBoxes = isRdna4 && bit(116);
        sortsEight = bit(117);
        hasInstances = form.returnsRay() && bit(118);
        hasFlags = isRdna3 && bit(119);
        returnsWeights = bit(120);
        type = bitField(high, 60, 4);
    }

    u64 base;
    u64 lastNode; // in units of 64 bytes
    BoxRules boxes;
    bool isCompressed;
    bool hasPreciseBoxes;
    bool sortsEight;
    bool hasInstances;
    bool hasFlags;
    bool returnsWeights;
    u32 type;
};

/// One node for each of eight lanes. The dual and the uncompressed wide forms test two such at once.
struct Slot {
    Bits pointer; // from the lane's base
    Bits type;    // NodeType::user where there is nothing to test
    Addresses addresses;
    NodePointers nodes;
    NodePointers largeNodes; // those of 128 bytes
    NodeWords words;
    /// For a node that spans two regions.
    std::array<std::array<u8, 4 * nodeDwords>, vectorLanes> copies;

    Mask isTriangle() const { return (type & NodeType::mask) <= NodeType::lastTriangle; }
    Mask is(u32 wanted) const { return (type & NodeType::mask) == wanted; }
    Mask isBox() const { return is(NodeType::smallBox) | is(NodeType::largeBox); }
};

/// Runs an instruction, eight lanes at a time.
class Intersection {
public:
    Intersection(const WorkgroupMemory& memory, RayForm form, const BvhDescriptor& bvh, const Row* address,
                 const AccessListener* listener)
        : guest(memory, listener), form(form), bvh(bvh), address(address),
          slotCount(form.returnsRay() && !bvh.isCompressed ? 2 : 1) {}

    std::optional<Fault> run(u32 firstLane, u32 active, Row* rows) {
        first = firstLane;
        readOperands();
        bool areFound = true;
        for (Slot& slot : std::span(slots).first(slotCount)) {
            findAddresses(slot, active);
            areFound &= locateInRegion(slot);
        }
        for (u32 lane = 0; lane < vectorLanes && !areFound; ++lane)
            for (u32 index = 0; index < slotCount; ++index)
                if (auto fault = locate(slots[index], lane)) return fault;
        results.fill(spread(invalidNode));
        if (form.returnsRay())
            for (u32 dword = 0; dword < 6; ++dword) results[returnedRay + dword] = operand(4 + dword);
        if (bvh.isCompressed)
            testCompressed(slots[0]);
        else
            testPlain();
        for (u32 row = 0; row < form.resultRows(); ++row) std::memcpy(&rows[row][first], &results[row], sizeof(Bits));
        return std::nullopt;
    }

private:
    static constexpr u32 geometryResults = 8, returnedRay = 10;
    static constexpr std::array<u8, 4 * nodeDwords> noNode{};

    Bits operand(u32 dword) const {
        Bits words;
        std::memcpy(&words, &address[dword][first], sizeof words);
        return words;
    }
    Point point(u32 dword) const {
        return {asFloats(operand(dword)), asFloats(operand(dword + 1)), asFloats(operand(dword + 2))};
    }

    void readOperands() {
        const u32 extent = form.kind == RayForm::Node32 ? 1 : 2;
        const u32 origin = extent + (form.returnsRay() ? 2 : 1), direction = origin + 3;
        baseLow = operand(0) & ~NodeType::mask;
        baseHigh = form.kind == RayForm::Node32 ? Bits{} : operand(1);
        ray.flags = bvh.hasFlags ? baseHigh >> RayFlag::shift : Bits{};
        if (bvh.hasFlags) baseHigh = field(baseHigh, 0, RayFlag::shift);
        ray.extent = asFloats(operand(extent));
        ray.origin = point(origin);
        if (form.returnsRay()) {
            ray.direction = point(direction);
            ray.invertDirection();
            instanceMask = field(operand(3), 0, 8);
            chooseNodes(operand(10));
            return;
        }
        slots[0].pointer = slots[0].type = operand(0) & NodeType::mask;
        if (!form.a16) {
            ray.direction = point(direction);
            ray.inverse = point(direction + 3);
            return;
        }
        // On gfx10 the six halves are in order. Later manuals say so too, but LLVM gives each axis a register.
        const auto half = [&](u32 index) { return fromHalves(operand(direction + index / 2) >> (index % 2 * 16)); };
        const bool byAxis = form.generation >= RdnaGeneration::Rdna3;
        for (u32 axis = 0; axis < 3; ++axis) {
            ray.direction[axis] = half(byAxis ? 2 * axis : axis);
            ray.inverse[axis] = half(byAxis ? 2 * axis + 1 : 3 + axis);
        }
    }

    void chooseNodes(Bits pointer) {
        using namespace NodeType;
        Slot &a = slots[0], &b = slots[1];
        a.pointer = pointer;
        if (bvh.isCompressed) {
            a.type = field(pointer, 0, 4);
            a.pointer = pointer >> 4 << 4;
            a.type = a.is(smallBox) ? spread(user) : a.type;
            return;
        }
        a.type = pointer & mask;
        if (form.kind == RayForm::Dual) {
            b.pointer = operand(11);
            b.type = b.pointer & mask;
            // An instance fills all the results, so it can only come first.
            if (bvh.hasInstances) a.type = b.is(instance) ? spread(user) : a.type;
            b.type = b.is(instance) | (bvh.hasInstances ? a.is(instance) : Mask{}) ? spread(user) : b.type;
            return;
        }
        const Mask isPair = a.is(secondTriangle), isLarge = a.is(twoLargeBoxes), isSmall = a.is(twoSmallBoxes);
        b.pointer = pointer + (isLarge ? spread(16U) : isSmall ? spread(8U) : Bits{});
        b.type = isLarge ? spread(largeBox) : isSmall ? spread(smallBox) : isPair ? a.type : spread(user);
        a.type = isLarge | isSmall ? b.type : isPair ? Bits{} : a.type;
    }

    /// A node past the descriptor's size is not read, and gives invalid pointers.
    void findAddresses(Slot& slot, u32 active) const {
        const Bits low = baseLow + slot.pointer, high = baseHigh - asBits(low < baseLow);
        const Bits indexLow = low >> 3 | high << 29, indexHigh = high >> 3;
        const auto lastLow = static_cast<u32>(bvh.lastNode), lastHigh = static_cast<u32>(bvh.lastNode >> 32);
        const Mask isPast = (indexHigh > lastHigh) | ((indexHigh == lastHigh) & (indexLow > lastLow));
        const Mask isIdle = (eachLane<Bits>([](u32 lane) { return 1U << lane; }) & active) == 0;
        const Mask isSkipped =
            isIdle | isPast | slot.is(NodeType::user) | (bvh.hasInstances ? Mask{} : slot.is(NodeType::instance));
        slot.type = isSkipped ? spread(NodeType::user) : slot.type;
        slot.addresses = Addresses::after(bvh.base, indexLow << 6);
        slot.addresses.high = field(slot.addresses.high + (indexHigh << 6 | indexLow >> 26), 0, 16);
    }

    Mask isLarge(const Slot& slot) const {
        return bvh.isCompressed ? ~slot.is(NodeType::user) : slot.is(NodeType::largeBox);
    }

    /// The usual case: they are all well inside one region.
    bool locateInRegion(Slot& slot) {
        const Mask isRead = ~slot.is(NodeType::user), large = isLarge(slot);
        Bits offsets;
        const u8* host = guest.findAll(isRead, slot.addresses, sizeof noNode, Access::Read, offsets);
        if (!host) return false;
        for (u32 lane = 0; lane < vectorLanes; ++lane) {
            const u8* node = host + (offsets[lane] & isRead[lane]);
            slot.nodes[lane] = isRead[lane] != 0 ? node : noNode.data();
            slot.largeNodes[lane] = large[lane] != 0 ? node : noNode.data();
        }
        return true;
    }

    std::optional<Fault> locate(Slot& slot, u32 lane) {
        slot.nodes[lane] = slot.largeNodes[lane] = noNode.data();
        if (slot.is(NodeType::user)[lane] != 0) return std::nullopt;
        const u32 bytes = isLarge(slot)[lane] != 0 ? 128 : 64;
        const u64 place = slot.addresses[lane];
        if (guest.listener != nullptr) [[unlikely]]
            guest.listener->hear(MemorySpace::Global, AccessKind::Load, place, bytes, first + lane);
        if (const u8* host = guest.locate(place, bytes, Access::Read))
            slot.nodes[lane] = host;
        else if (guest.memory.read(place, slot.copies[lane].data(), bytes))
            slot.nodes[lane] = slot.copies[lane].data();
        else
            return Fault{.kind = FaultKind::Load, .lane = first + lane, .address = place, .size = bytes};
        if (bytes == 128) slot.largeNodes[lane] = slot.nodes[lane];
        return std::nullopt;
    }

    void give(u32 row, Mask lanes, Bits values) { results[row] = lanes ? values : opaque(results[row]); }
    void giveBoxes(u32 row, Mask lanes, std::span<const BoxHit> hits) {
        for (const BoxHit& hit : hits) give(row++, lanes, hit.pointer);
    }

    void testPlain() {
        std::array<BoxHit, 8> hits{};
        for (u32 index = 0; index < slotCount; ++index) {
            Slot& slot = slots[index];
            if (!any(~slot.is(NodeType::user))) continue;
            loadHalf(slot.nodes, 0, slot.words);
            if (any(slot.isTriangle())) testPlainTriangle(slot, index);
            if (any(slot.isBox())) testPlainBoxes(slot, std::span(hits).subspan(4 * index, 4));
        }
        const std::array<BoxHit, 8> unsorted = hits;
        for (u32 index = 0; index < slotCount; ++index) {
            if (!any(slots[index].isBox())) continue;
            const std::span four = std::span(hits).subspan(4 * index, 4);
            sortHits(four, bvh.boxes);
            giveBoxes(4 * index, slots[index].isBox(), four);
        }
        if (slotCount == 2 && bvh.sortsEight && any(slots[0].isBox() & slots[1].isBox())) {
            hits = unsorted;
            giveEight(slots[0].isBox() & slots[1].isBox(), hits);
        }
        if (any(slots[0].is(NodeType::instance))) enterInstance(slots[0]);
    }

    void testPlainBoxes(Slot& slot, std::span<BoxHit> hits) const {
        const Mask isSmall = slot.is(NodeType::smallBox), isLarge = slot.is(NodeType::largeBox);
        if (any(isLarge)) {
            loadHalf(slot.largeNodes, nodeDwords / 2, slot.words);
            for (u32 index = 0; index < 4; ++index)
                hits[index] = testBox(ray, childOfFloatBox(slot.words, index), bvh.boxes);
        }
        if (!any(isSmall)) return;
        const auto childOf = bvh.hasPreciseBoxes ? childOfPreciseBox : childOfHalfBox;
        for (u32 index = 0; index < 4; ++index) {
            const BoxHit hit = testBox(ray, childOf(slot.words, index), bvh.boxes);
            hits[index] = {isSmall ? hit.pointer : hits[index].pointer, isSmall ? hit.key : hits[index].key};
        }
    }

    /// Several boxes in a row may stand for one child, which is then returned once.
    static void dropRepeats(std::span<BoxHit> hits) {
        Bits previous = hits[0].pointer;
        for (BoxHit& hit : hits.subspan(1)) {
            const Mask repeats = hit.pointer == previous;
            previous = hit.pointer;
            hit.pointer = repeats ? spread(invalidNode) : hit.pointer;
        }
    }

    void giveEight(Mask lanes, std::array<BoxHit, 8>& hits) {
        if (form.kind == RayForm::Wide) dropRepeats(hits);
        const u32 width = bvh.sortsEight ? 8 : 4;
        for (u32 row = 0; row < hits.size(); row += width) sortHits(std::span(hits).subspan(row, width), bvh.boxes);
        giveBoxes(0, lanes, hits);
    }

    /// The signs of I and J say which shaders the hit needs.
    static std::array<Bits, 2> markedWeights(const TriangleHit& hit, Floats i, Floats j) {
        return {(resultBits(i) & ~signBit) | (hit.isProcedural ? spread(signBit) : Bits{}),
                (resultBits(j) & ~signBit) | (hit.isOpaque ? Bits{} : spread(signBit))};
    }

    void testPlainTriangle(const Slot& slot, u32 index) {
        constexpr u32 geometryIndex = 14, triangleId = 15;
        const Mask lanes = slot.isTriangle();
        const TriangleHit hit = testTriangle(ray, triangleOf(slot.words, slot.type), {bvh.hasFlags, form.returnsRay()});
        std::array<Bits, 2> rest{slot.words[triangleId], hit.isHit ? spread(1U) : Bits{}};
        if (bvh.returnsWeights)
            rest =
                form.returnsRay() ? markedWeights(hit, hit.i, hit.j) : std::array{resultBits(hit.i), resultBits(hit.j)};
        give(4 * index, lanes, resultBits(hit.distance));
        give(4 * index + 1, lanes, resultBits(hit.denominator));
        give(4 * index + 2, lanes, rest[0]);
        give(4 * index + 3, lanes, rest[1]);
        give(geometryResults + index, lanes, slot.words[geometryIndex]);
    }

    void testCompressed(Slot& slot) {
        if (any(slot.isTriangle())) testCompressedTriangles(slot);
        const Mask isBox = slot.is(NodeType::largeBox), isInstance = slot.is(NodeType::instance);
        if (!any(isBox | isInstance)) return;
        loadHalf(slot.nodes, 0, slot.words);
        loadHalf(slot.nodes, nodeDwords / 2, slot.words);
        if (any(isBox)) {
            const Ray local = inFrameOf(field(slot.words[7], 0, 7), isBox);
            QuantisedChildren children = QuantisedChildren::ofBox(slot.words);
            std::array<BoxHit, 8> hits;
            for (BoxHit& hit : hits) hit = testBox(local, children.next(instanceMask), bvh.boxes);
            giveEight(isBox, hits);
        }
        if (any(isInstance)) enterInstance(slot);
    }

    Ray inFrameOf(Bits orientation, Mask lanes) const {
        const Mask turns = lanes & (orientation < orientationCount);
        if (!any(turns)) return ray;
        Ray local = ray.transformed(orientations(orientation), {});
        // Even the identity would change an infinite or negative-zero component.
        for (u32 axis = 0; axis < 3; ++axis) {
            local.origin[axis] = turns ? local.origin[axis] : ray.origin[axis];
            local.inverse[axis] = turns ? local.inverse[axis] : ray.inverse[axis];
        }
        return local;
    }

    void testCompressedTriangles(const Slot& slot) {
        const Mask lanes = slot.isTriangle();
        const TrianglePair pair = pairOf(slot.nodes, slot.type, lanes);
        for (u32 index = 0; index < 2; ++index) {
            const TriangleHit hit = testTriangle(ray, pair.triangles[index], {bvh.hasFlags, true});
            const auto [i, j] = markedWeights(hit, hit.i / hit.denominator, hit.j / hit.denominator);
            const Mask exists = index == 0 ? lanes : pair.hasSecond;
            const Bits one = asBits(spread(1.0F));
            give(4 * index, lanes, resultBits(exists ? abs(hit.distance / hit.denominator) : spread(infinity)));
            give(4 * index + 1, lanes, exists ? i : one);
            give(4 * index + 2, lanes, exists ? j : one);
            give(4 * index + 3, lanes, exists ? pair.primitive[index] << 1 | asBits(hit.denominator) >> 31 : Bits{});
            give(geometryResults + index, lanes, pair.geometry[index] << 2 | pair.navigation);
        }
    }

    /// The node has a 3x4 matrix, the base pointer of the BVH that it stands for, that BVH's root, and a word of
    /// user data and mask.
    void enterInstance(const Slot& slot) {
        using namespace RayFlag;
        const NodeWords& node = slot.words;
        const Mask lanes = slot.is(NodeType::instance);
        const Bits ownFlags = node[13] >> shift;
        // An instance of procedural geometry carries skipTriangles itself.
        const Mask isSkipped =
            hasAny(ownFlags, skipTriangles) ? hasAny(ray.flags, skipProcedural) : hasAny(ray.flags, skipTriangles);
        const Mask enters = lanes & ((node[15] >> 24 & instanceMask) != 0) & ~isSkipped;

        Matrix matrix;
        Point translation;
        for (u32 row = 0; row < 3; ++row) {
            for (u32 column = 0; column < 3; ++column) matrix[row][column] = asFloats(node[4 * row + column]);
            translation[row] = asFloats(node[4 * row + 3]);
        }
        const Ray inner = ray.transformed(matrix, translation);
        for (u32 axis = 0; axis < 3; ++axis) {
            give(returnedRay + axis, enters, resultBits(inner.origin[axis]));
            give(returnedRay + 3 + axis, enters, resultBits(inner.direction[axis]));
        }

        constexpr u32 forced = forceOpaque | forceNonOpaque;
        const Bits flags = ray.flags | (hasAny(ray.flags, forced) ? ownFlags & ~forced : ownFlags);
        give(2, lanes, node[12] & ~NodeType::mask);
        give(3, lanes, field(node[13], 0, shift) | flags << shift);
        give(6, lanes, node[15]);
        give(7, enters, bvh.isCompressed ? rootsHit(inner, node) : node[14]);
    }

    /// A compressed instance bounds up to four roots. Each gets a byte.
    Bits rootsHit(Ray inner, const NodeWords& node) const {
        inner.flags = Bits{};
        QuantisedChildren children = QuantisedChildren::ofInstance(node);
        std::array<BoxHit, 4> hits;
        for (BoxHit& hit : hits) hit = testBox(inner, children.next(instanceMask), bvh.boxes);
        dropRepeats(hits);
        sortHits(hits, bvh.boxes);
        Bits packed{};
        for (u32 index = 0; index < hits.size(); ++index) packed |= field(hits[index].pointer, 0, 8) << (8 * index);
        return packed;
    }

    images::LaneMemory guest;
    const RayForm form;
    const BvhDescriptor& bvh;
    const Row* address;
    const u32 slotCount;

    u32 first = 0; // lane
    Ray ray{};
    Bits baseLow{};
    Bits baseHigh{};
    Bits instanceMask{};
    std::array<Slot, 2> slots;
    std::array<Bits, 16> results;
};

} // namespace

RayForm RayForm::of(const RdnaInstruction& inst) {
    using enum RdnaOpcode;
    const Kind kind = inst.opcode == IMAGE_BVH_INTERSECT_RAY        ? Node32
                      : inst.opcode == IMAGE_BVH64_INTERSECT_RAY    ? Node64
                      : inst.opcode == IMAGE_BVH_DUAL_INTERSECT_RAY ? Dual
                                                                    : Wide;
    return {kind, inst.generation, inst.image.a16 && kind < Dual, inst.waveSize};
}

std::optional<Fault> intersectRays(const WorkgroupMemory& memory, RayForm form, const std::array<u32, 4>& descriptor,
                                   u64 lanes, const Row* address, Row* results, const AccessListener* listener) {
    if (lanes == 0) return std::nullopt;
    const BvhDescriptor bvh(descriptor, form);
    constexpr u32 bvhType = 8;
    if (bvh.type != bvhType) return descriptorFault(DescriptorProblem::Type, bvh.type, std::countr_zero(lanes));
    Intersection intersection(memory, form, bvh, address, listener);
    for (u32 first = 0; first < form.laneCount; first += vectorLanes)
        if (const auto active = static_cast<u32>(bitField(lanes, first, vectorLanes)))
            if (auto fault = intersection.run(first, active, results)) return fault;
    return std::nullopt;
}

} // namespace wavelift::rays
