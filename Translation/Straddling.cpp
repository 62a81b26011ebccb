#include "Translation/Straddling.hpp"

namespace wavelift {
namespace {

void forEachByte(TranslationContext& context, IrBool lanes, unsigned bytes,
                 const std::function<void(IrU32 index)>& body) {
    context.builder.when(anyLane(lanes), [&] { countUpTo(context.builder, bytes, body); }, true);
}

} // namespace

std::optional<IrBool> straddlers(TranslationContext& context, IrBool active, IrU32 offset, unsigned size) {
    const std::optional<u32> known = context.known(offset);
    if (size == 1 || (known && *known % 4 + size <= 4)) return std::nullopt;
    const IrU32 byte = offset & 3;
    return active & (size == 4 ? byte != 0 : byte == 3);
}

void loadBytes(TranslationContext& context, IrBool lanes, unsigned bytes, const BytePlace& place, Dwords& data) {
    IrBuilder& builder = context.builder;
    std::vector<IrVar<u32>> variables;
    for (const IrU32 dword : data) builder.write(variables.emplace_back(builder.variable<u32>()), dword);
    forEachByte(context, lanes, bytes, [&](IrU32 index) {
        const IrU32 shift = index << 3;
        const IrU32 placed = place(index).load(1)[0] << shift;
        const IrU32 others = ~(context.constant(0xffU) << shift);
        for (u32 dword = 0; dword < variables.size(); ++dword) {
            const IrU32 before = builder.read(variables[dword]);
            const IrBool here = lanes & ((index >> 2) == dword);
            builder.write(variables[dword], select(here, (before & others) | placed, before));
        }
    });
    for (size_t dword = 0; dword < data.size(); ++dword) data[dword] = builder.read(variables[dword]);
}

void storeBytes(TranslationContext& context, IrBool lanes, unsigned bytes, const BytePlace& place,
                std::span<const IrU32> data) {
    forEachByte(context, lanes, bytes, [&](IrU32 index) {
        const IrU32 dword = dwordAt(data, index >> 2);
        const std::array byte{dword >> (index << 3)};
        place(index).store(1, byte);
    });
}

} // namespace wavelift
