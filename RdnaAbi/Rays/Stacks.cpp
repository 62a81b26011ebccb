// The ds_bvh_stack* instructions. Each lane has a ring of node pointers in the LDS, whose entries are 32 dwords apart.
// The nearest child is returned and the others are pushed. A ring that has overflowed ends in an invalid pointer, and
// the shader then walks back up the tree: it names the child that it came from, and only later ones are taken.
#include "RdnaAbi/Rays/Rays.hpp"

#include "RdnaDecoder/RdnaInstruction.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>

namespace wavelift::rays {
namespace {

constexpr u32 invalid = ~0U;
constexpr u32 terminal = ~1U; // the traversal is over

u32 typeOf(u32 node) { return node & 7; }
bool isTriangle(u32 node) { return typeOf(node) < 4; }
bool isInstance(u32 node) { return typeOf(node) == 6; }
/// The eight highest values point at no node.
bool isMarker(u32 node) { return node >> 3 == invalid >> 3; }

/// The LDS, as one lane uses it.
struct LaneLds {
    std::span<u8> bytes;
    u32 lane;
    const AccessListener* listener;

    /// Null outside the LDS.
    u8* reach(size_t offset, AccessKind kind) const {
        if (offset + sizeof(u32) > bytes.size()) return nullptr;
        if (listener != nullptr) [[unlikely]]
            listener->hear(MemorySpace::Lds, kind, offset, sizeof(u32), lane);
        return &bytes[offset];
    }
};

/// Outside the LDS, an entry reads as zero and keeps nothing.
class Ring {
public:
    Ring(const LaneLds& lds, u32 firstDword) : lds(lds), firstDword(firstDword) {}

    u32 read(u32 entry) const {
        u32 node = 0;
        if (const u8* place = lds.reach(offsetOf(entry), AccessKind::Load)) std::memcpy(&node, place, sizeof node);
        return node;
    }
    void write(u32 entry, u32 node) const {
        if (u8* place = lds.reach(offsetOf(entry), AccessKind::Store)) std::memcpy(place, &node, sizeof node);
    }

private:
    size_t offsetOf(u32 entry) const { return 4 * (firstDword + 32 * entry); }

    LaneLds lds;
    u32 firstDword;
};

/// RDNA3's address holds the ring's first dword and a count that does not wrap. Popping leaves an invalid pointer.
u32 stepCountedStack(const LaneLds& lds, u32 entries, u32& address, u32 last, std::span<const u32> children) {
    constexpr u32 countBits = 18, maxCount = (1 << countBits) - 1;
    const Ring ring(lds, address >> countBits);
    size_t next = 0;
    if (last != invalid) {
        const auto found = std::find(children.rbegin(), children.rend(), last);
        next = found == children.rend() ? children.size() : children.rend() - found;
    }
    u32 count = address & maxCount;
    for (size_t index = children.size() - 1; index >= std::max<size_t>(next, 1); --index) {
        if (children[index] == invalid) continue;
        ring.write(count % entries, children[index]);
        count = std::min(count + 1, maxCount);
    }
    u32 node = next == 0 ? children[0] : invalid;
    if (node == invalid && count == 0) {
        node = terminal;
    } else if (node == invalid) {
        node = ring.read(--count % entries);
        ring.write(count % entries, invalid);
    }
    address = (address & ~maxCount) | count;
    return node;
}

/// RDNA4's, whose address also tracks where an instance's entries start (its manual, 12.5.3).
class TrackedStack {
public:
    TrackedStack(const LaneLds& lds, StackForm form, u32 address)
        : form(form), base(bitField(address, 15, 14)), ring(lds, base), count(bitField(address, 0, 5)),
          countInInstance(bitField(address, 5, 5)), top(bitField(address, 10, 5)),
          holdsOuterNodes(bitField(address, 29, 1) != 0), hasOverflowed(bitField(address, 30, 1) != 0) {}

    u32 address() const {
        return count | countInInstance << 5 | top << 10 | base << 15 | u32{holdsOuterNodes} << 29 |
               u32{hasOverflowed} << 30 | u32{leftInstance} << 31;
    }

    /// From the last child to the first. A marker whose bit 2 is clear skips the rest of children 4 to 7, and one whose
    /// bit 1 is clear the rest of 0 to 3.
    void pushChildren(u32 last, std::span<const u32> children) {
        const bool walksBack = !isMarker(last);
        if (form.hasPrimitiveRanges && !walksBack && (last & 4) == 0) return continueRange(last, children.back());
        // With ranges, all triangles sort first and count as visited.
        const auto wasVisited = [&](u32 node) { return node == last || (form.hasPrimitiveRanges && isTriangle(node)); };
        if (walksBack && !(form.hasPrimitiveRanges && isTriangle(last)) && std::ranges::none_of(children, wasVisited))
            return;
        u32 skipped = 0;
        for (size_t index = children.size(); index-- > 0;) {
            const u32 node = children[index];
            if (walksBack && wasVisited(node)) return;
            if ((skipped & (index < 4 ? 2 : 4)) != 0) continue;
            if (isMarker(node))
                skipped |= ~node;
            else
                push(node);
        }
    }

    u32 pop() {
        leftInstance = count != 0 && isAtInstanceEnd();
        if (count == 0 || leftInstance) holdsOuterNodes = false;
        if (count == 0) return hasOverflowed ? invalid : terminal;
        const u32 node = ring.read(below());
        drop();
        if (isInstance(node)) {
            // Only one level is tracked, so the entries of any further out are given up.
            if (holdsOuterNodes) count = countInInstance;
            hasOverflowed |= holdsOuterNodes;
            holdsOuterNodes = true;
            countInInstance = 0;
        }
        return node;
    }

    /// The nearer node comes second, if there are two that one instruction can test together.
    std::array<u32, 2> popTwo() {
        const u32 nearer = pop();
        if (form.pairsTriangles && typeOf(nearer) == 1 && !isMarker(nearer)) return {nearer - 1, nearer};
        const u32 other = count == 0 || isAtInstanceEnd() ? invalid : ring.read(below());
        if (other == invalid || isInstance(other)) return {nearer, invalid};
        drop();
        return {other, nearer};
    }

private:
    bool isAtInstanceEnd() const { return holdsOuterNodes && countInInstance == 0; }
    u32 below() const { return top == 0 ? form.entries - 1 : top - 1; }

    void drop() {
        top = below();
        --count;
        if (countInInstance != 0) --countInInstance;
    }

    void push(u32 node) {
        hasOverflowed |= count == form.entries;
        if (countInInstance == form.entries) holdsOuterNodes = false;
        ring.write(top, node);
        top = top + 1 == form.entries ? 0 : (top + 1) % 32;
        count = std::min<u32>(count + 1, form.entries);
        countInInstance = std::min<u32>(countInInstance + 1, form.entries);
    }

    /// The marker's low bits are the navigation bits of the pair of triangles that `node` points at.
    void continueRange(u32 marker, u32 node) {
        if ((marker & 2) != 0 || isMarker(node)) return;
        constexpr u32 fourthPair = 3, fifthPair = 8;
        const u32 type = node & 15, place = node - type;
        push((marker & 1) != 0 ? place + 16 : type == fourthPair ? place + fifthPair : node + 1);
    }

    StackForm form;
    u32 base;
    Ring ring;
    u32 count;
    u32 countInInstance;
    u32 top;
    bool holdsOuterNodes;
    bool hasOverflowed;
    bool leftInstance = false;
};

} // namespace

std::optional<StackForm> StackForm::of(const RdnaInstruction& inst) {
    using enum RdnaOpcode;
    const auto offset = static_cast<u32>(inst.memory.offset);
    if (inst.memory.gds) return std::nullopt;
    if (inst.generation < RdnaGeneration::Rdna4)
        return StackForm{Rdna3, static_cast<u8>(8U << bitField(offset, 12, 2))};
    const StackForm form{inst.opcode == DS_BVH_STACK_PUSH4_POP1_RTN_B32   ? Push4Pop1
                         : inst.opcode == DS_BVH_STACK_PUSH8_POP1_RTN_B32 ? Push8Pop1
                                                                          : Push8Pop2,
                         static_cast<u8>(bitField(offset, 0, 5)), bitField(offset, 8, 1) != 0,
                         bitField(offset, 9, 1) != 0};
    return form.entries != 0 ? std::optional(form) : std::nullopt;
}

void stepStacks(const Workgroup& group, StackForm form, u64 lanes, const Row* operands, Row* results,
                const AccessListener* listener) {
    for (; lanes != 0; lanes &= lanes - 1) {
        const auto lane = static_cast<u32>(std::countr_zero(lanes));
        const LaneLds lds{{group.lds, group.ldsBytes}, lane, listener};
        std::array<u32, 8> nodes{};
        const std::span children(nodes.data(), form.kind >= StackForm::Push8Pop1 ? 8 : 4);
        for (size_t index = 0; index < children.size(); ++index) children[index] = operands[2 + index][lane];
        u32& address = results[0][lane] = operands[0][lane];
        if (form.kind == StackForm::Rdna3) {
            results[1][lane] = stepCountedStack(lds, form.entries, address, operands[1][lane], children);
            continue;
        }
        TrackedStack stack(lds, form, address);
        stack.pushChildren(operands[1][lane], children);
        if (form.kind == StackForm::Push8Pop2) {
            const auto [first, second] = stack.popTwo();
            results[1][lane] = first;
            results[2][lane] = second;
        } else {
            results[1][lane] = stack.pop();
        }
        address = stack.address();
    }
}

} // namespace wavelift::rays
