#include "Translation/Addressing.hpp"

namespace wavelift {
namespace {

/// `body` gets the number of each dword. As a loop it is slower, but much quicker to compile.
void forEachDword(IrBuilder& builder, unsigned count, bool asLoop, const std::function<void(IrU32 dword)>& body) {
    if (asLoop && count > 1) return countUpTo(builder, count, body);
    for (u32 dword = 0; dword < count; ++dword) body(builder.constant(dword));
}

} // namespace

IrU32 DwordAddressing::offsetAfter(IrU32 skipped) const {
    const std::optional<u32> known = context.known(skipped);
    return known ? offsetBy(offset, *known) : offset + skipped;
}

Dwords DwordAddressing::accessWholeOr(IrBool active, u32 skipped, unsigned bytes, const Operate& whole,
                                      const std::function<Dwords()>& byDwords) {
    const IrU32 size = context.constant(std::min(bytes, 4U));
    const Place first = placeOf(active, context.constant(skipped), size, true);
    IrBool isWhole = isLinear();
    if (bytes > 4) {
        const Place last = placeOf(active, context.constant(skipped + bytes - 4), size, true);
        const IrBool wraps = active & (offsetBy(offset, skipped) >= -bytes);
        isWhole = isWhole & !anyLane((first.active ^ last.active) | wraps);
    }
    return branchForDwords(!isWhole, byDwords, [&] { return whole(first); }, true);
}

Dwords DwordAddressing::load(IrBool active, u32 skipped, unsigned bytes) {
    return accessWholeOr(
        active, skipped, bytes, [&](const Place& place) { return place.load(bytes); },
        [&] { return loadByDwords(active, skipped, bytes); });
}

void DwordAddressing::store(IrBool active, u32 skipped, unsigned bytes, std::span<const IrU32> data) {
    const auto whole = [&](const Place& place) {
        place.store(bytes, data);
        return Dwords{};
    };
    accessWholeOr(active, skipped, bytes, whole, [&] {
        storeByDwords(active, skipped, bytes, data);
        return Dwords{};
    });
}

Dwords DwordAddressing::atomic(IrBool active, unsigned bytes, const Operate& operate) {
    return operate(placeOf(active, context.constant(0U), context.constant(bytes), false));
}

Place DwordAddressing::placeOfDword(IrBool active, u32 skipped, IrU32 dword, unsigned size) {
    const std::optional<u32> known = context.known(dword);
    const IrU32 distance = known ? context.constant(skipped + 4 * *known) : (dword << 2) + skipped;
    return placeOf(active, distance, context.constant(size), false);
}

Dwords DwordAddressing::loadByDwords(IrBool active, u32 skipped, unsigned bytes) {
    IrBuilder& builder = context.builder;
    const unsigned size = std::min(bytes, 4U);
    std::vector<IrVar<u32>> variables(divideRoundingUp(bytes, 4));
    for (IrVar<u32>& variable : variables) builder.write(variable = builder.variable<u32>(), context.constant(0U));
    forEachDword(builder, variables.size(), !mayBeScratch(), [&](IrU32 dword) {
        // Each dword comes in at the top, and moves down.
        const IrU32 loaded = placeOfDword(active, skipped, dword, size).load(size)[0];
        for (size_t index = 0; index < variables.size(); ++index)
            builder.write(variables[index], index + 1 < variables.size() ? builder.read(variables[index + 1]) : loaded);
    });
    Dwords data;
    for (const IrVar<u32> variable : variables) data.push_back(builder.read(variable));
    return data;
}

void DwordAddressing::storeByDwords(IrBool active, u32 skipped, unsigned bytes, std::span<const IrU32> data) {
    const unsigned size = std::min(bytes, 4U);
    forEachDword(context.builder, data.size(), !mayBeScratch(), [&](IrU32 dword) {
        const std::array value{dwordAt(data, dword)};
        placeOfDword(active, skipped, dword, size).store(size, value);
    });
}

} // namespace wavelift
