// Loads after which a few lanes exchange their elements, so that each has a column of what they loaded as rows:
// RDNA4 manual 11.6.2, CDNA5 manual 10.9.2.
#include "Translation/Addressing.hpp"
#include "Translation/PackedElements.hpp"
#include "Translation/Rules.hpp"

namespace wavelift {
namespace {

using Context = TranslationContext;

struct Transpose {
    unsigned elementBits;
    unsigned count; // that a lane loads
    /// A lane's result has, at `index`, element `lane % count` of this lane.
    u32 (*sourceLane)(u32 lane, u32 index);

    unsigned bytes() const { return elementBits * count / 8; }
};

constexpr Transpose ofShorts{16, 8, [](u32 lane, u32 index) { return (lane & 24) + index; }};
constexpr Transpose ofBytes{
    8, 8, [](u32 lane, u32 index) { return (lane & 16) + index / 4 * 8 + lane / 8 % 2 * 4 + index % 4; }};
constexpr Transpose ofSixBits{6, 16, [](u32 lane, u32 index) { return index / 4 * 8 + lane / 16 * 4 + index % 4; }};
constexpr Transpose ofNibbles{4, 16, [](u32 lane, u32 index) { return index / 8 * 16 + lane / 16 * 8 + index % 8; }};

/// In wave64 the second half of each result goes to the lane 32 higher.
void putTransposed(Context& context, const Transpose& shape, const Dwords& rows) {
    IrBuilder& builder = context.builder;
    const auto firstBit = [&](u32 lane) { return lane % shape.count * shape.elementBits; };
    const IrU32 shift = builder.lanes([&](u32 lane) { return firstBit(lane) % 32; });
    const auto dwordAt = [&](IrU32 from, unsigned bitInElement) {
        IrU32 dword = shuffle(rows[0], from);
        for (u32 other = 1; other < rows.size(); ++other) {
            const IrBool wanted =
                context.lanesWhere([&](u32 lane) { return (firstBit(lane) + bitInElement) / 32 == other; });
            dword = select(wanted, shuffle(rows[other], from), dword);
        }
        return dword;
    };
    Dwords elements;
    for (unsigned index = 0; index < shape.count * 32 / context.waveSize(); ++index) {
        const IrU32 from =
            builder.lanes([&](u32 lane) { return shape.sourceLane(lane % 32, index + lane / 32 * shape.count / 2); });
        const IrU32 first = dwordAt(from, 0);
        const bool mayStraddle = 32 % shape.elementBits != 0;
        elements.push_back(mayStraddle ? funnelShr(dwordAt(from, shape.elementBits - 1), first, shift)
                                       : first >> shift);
    }
    putDwords(context, packElements(elements, shape.elementBits));
}

Rule fromGlobal(const Transpose& shape) {
    return [shape](Context& context) {
        const auto memory = flatAddressing(context, shape.bytes());
        const IrBool active = context.exec() & context.lanesWhere([](u32 lane) { return lane < 32; });
        Dwords rows = memory->load(active, 0, shape.bytes());
        for (IrU32& dword : rows) dword = select(active, dword, 0);
        putTransposed(context, shape, rows);
    };
}

/// These ignore EXEC.
Rule fromLds(const Transpose& shape) {
    return [shape](Context& context) {
        const RdnaMemory& memory = context.inst().memory;
        context.writeAllLanes();
        const Place place{offsetBy(context.fetch(memory.address), memory.offset), context.writeMask()};
        putTransposed(context, shape, place.load(shape.bytes()));
    };
}

} // namespace

void addTransposedLoadRules(Rules& rules) {
    // RDNA4 has the first two under shorter names.
    constexpr std::pair<std::string_view, Transpose> shapes[] = {{"tr_b128", ofShorts},   {"tr_b64", ofBytes},
                                                                 {"tr16_b128", ofShorts}, {"tr8_b64", ofBytes},
                                                                 {"tr6_b96", ofSixBits},  {"tr4_b64", ofNibbles}};
    for (const auto& [name, shape] : shapes) {
        rules.named({"global_load", name}, fromGlobal(shape));
        rules.named({"ds_load", name}, fromLds(shape));
    }
}

} // namespace wavelift
