// Addresses of global, scratch and flat instructions.
#include "Translation/Addressing.hpp"
#include "Translation/Straddling.hpp"

namespace wavelift {
namespace {

using Context = TranslationContext;

class GlobalAddressing : public Addressing {
public:
    explicit GlobalAddressing(IrU64 address) : address(address) {}

    Dwords load(IrBool active, u32 offset, unsigned bytes) override {
        return Place{offsetBy(address, offset), active}.load(bytes);
    }
    void store(IrBool active, u32 offset, unsigned bytes, std::span<const IrU32> data) override {
        Place{offsetBy(address, offset), active}.store(bytes, data);
    }
    Dwords atomic(IrBool active, unsigned, const Operate& operate) override { return operate({address, active}); }

private:
    IrU64 address;
};

/// Whose scratch each lane reaches.
struct ScratchView {
    IrU64 base;
    IrU32 lane;
    IrU32 capacity; // in bytes for each lane
    IrU64 aperture; // what a fault's address counts from
};

ScratchView ownScratch(Context& context) {
    return {context.scratchAddress(), context.builder.laneId(), context.constant(context.options.scratchBytesPerLane),
            context.constant(privateAperture)};
}

/// On gfx1250 a flat address names the lane, and reaches every wave of the workgroup: CDNA5 manual 10.2.1.
ScratchView sharedScratch(Context& context, IrU64 address) {
    constexpr unsigned laneShift = 20;
    const IrU32 top = high(address);
    const IrU32 capacity = context.waveCount() * context.options.scratchBytesPerLane;
    return {context.constant(scratchWindow), field(top, laneShift, 5),
            select(field(top, 0, laneShift) == 0, capacity, 0), pack(context.constant(0U), top)};
}

/// The lanes' scratch is interleaved by dwords, so an access goes a dword at a time, or a byte at a time in the rare
/// lanes where it straddles two.
class ScratchAddressing : public Addressing {
public:
    ScratchAddressing(Context& context, IrU32 start, const ScratchView& view)
        : context(context), builder(context.builder), start(start), view(view) {}

    Dwords load(IrBool active, u32 offset, unsigned bytes) override {
        const IrU32 first = offsetBy(start, offset);
        const unsigned size = std::min(bytes, 4U);
        Dwords data;
        for (unsigned done = 0; done < bytes; done += 4)
            data.push_back(builder.load(addressOf(offsetBy(first, done), size), active, size)[0]);
        if (const std::optional<IrBool> straddling = straddlers(context, active, first, size))
            loadBytes(context, *straddling, bytes, bytesFrom(first, *straddling), data);
        return data;
    }

    void store(IrBool active, u32 offset, unsigned bytes, std::span<const IrU32> data) override {
        const IrU32 first = offsetBy(start, offset);
        const unsigned size = std::min(bytes, 4U);
        const std::optional<IrBool> straddling = straddlers(context, active, first, size);
        for (unsigned done = 0; done < bytes; done += 4) {
            const IrU32 at = offsetBy(first, done);
            // A straddling lane takes part only in order to fault.
            const IrBool lanes = straddling ? active & !(*straddling & fits(at, size)) : active;
            builder.store(addressOf(at, size), lanes, size, data.subspan(done / 4, 1));
        }
        if (straddling) storeBytes(context, *straddling, bytes, bytesFrom(first, *straddling), data);
    }

    /// The halves of a 64-bit value are not adjacent, so the hardware refuses such an atomic too.
    Dwords atomic(IrBool active, unsigned bytes, const Operate& operate) override {
        return operate({bytes == 4 ? addressOf(start, bytes) : unmapped(start), active});
    }

private:
    IrU64 unmapped(IrU32 at) const { return convert<u64>(at) + view.aperture; }

    IrBool fits(IrU32 at, unsigned size) {
        if (const std::optional<u32> capacity = context.known(view.capacity))
            return *capacity >= size ? at <= *capacity - size : context.constant(false);
        const IrBool anyFits = view.capacity >= size;
        return anyFits & (at <= view.capacity - size);
    }

    IrU64 addressOf(IrU32 at, unsigned size) {
        const IrU32 row = (at & ~3U) << std::countr_zero(context.waveSize());
        const IrU32 rowAndByte = row + (at & 3);
        const IrU64 within = convert<u64>(rowAndByte + (view.lane << 2));
        const IrU64 mapped = view.base + within;
        const IrU64 faulting = unmapped(at);
        return selectRare(!fits(at, size), faulting, mapped);
    }

    BytePlace bytesFrom(IrU32 first, IrBool lanes) {
        return [=, this](IrU32 index) { return Place{addressOf(first + index, 1), lanes}; };
    }

    Context& context;
    IrBuilder& builder;
    IrU32 start;
    ScratchView view;
};

/// The runtime maps LDS at its aperture, so only the private aperture needs care.
class FlatAddressing : public Addressing {
public:
    FlatAddressing(Context& context, IrU64 address)
        : builder(context.builder), global(address), scratch(scratchAt(context, address)),
          isPrivate(context.features().hasSharedScratch
                        ? (high(address) >> 25) == static_cast<u32>(flatScratchAperture >> 57)
                        : high(address) == static_cast<u32>(privateAperture >> 32)) {}

    Dwords load(IrBool active, u32 offset, unsigned bytes) override {
        return inBoth(active, [&](Addressing& memory, IrBool lanes) { return memory.load(lanes, offset, bytes); });
    }

    void store(IrBool active, u32 offset, unsigned bytes, std::span<const IrU32> data) override {
        inBoth(active, [&](Addressing& memory, IrBool lanes) {
            memory.store(lanes, offset, bytes, data);
            return Dwords{};
        });
    }

    Dwords atomic(IrBool active, unsigned bytes, const Operate& operate) override {
        return inBoth(active, [&](Addressing& memory, IrBool lanes) { return memory.atomic(lanes, bytes, operate); });
    }

private:
    static ScratchAddressing scratchAt(Context& context, IrU64 address) {
        return {context, low(address),
                context.features().hasSharedScratch ? sharedScratch(context, address) : ownScratch(context)};
    }

    /// The global lanes go first, then the private ones.
    Dwords inBoth(IrBool active, const std::function<Dwords(Addressing&, IrBool lanes)>& access) {
        Dwords data = access(global, active & !isPrivate);
        std::vector<IrVar<u32>> variables;
        for (const IrU32 dword : data) builder.write(variables.emplace_back(builder.variable<u32>()), dword);
        const IrBool privateLanes = active & isPrivate;
        builder.when(anyLane(privateLanes), [&] {
            const Dwords own = access(scratch, privateLanes);
            for (size_t dword = 0; dword < data.size(); ++dword)
                builder.write(variables[dword], select(isPrivate, own[dword], data[dword]));
        });
        for (size_t dword = 0; dword < data.size(); ++dword) data[dword] = builder.read(variables[dword]);
        return data;
    }

    IrBuilder& builder;
    GlobalAddressing global;
    ScratchAddressing scratch;
    IrBool isPrivate;
};

IrU64 globalAddress(Context& context, unsigned bytes) {
    const RdnaMemory& memory = context.inst().memory;
    if (memory.address.dwords == 2) return offsetBy(context.read<IrU64>(memory.address), memory.offset);
    const IrU64 base = context.read<IrU64>(memory.base);
    // The addtid forms have no address register.
    const IrU32 own = memory.address.isPresent() ? context.fetch(memory.address) : context.builder.laneId() << 2;
    const IrU64 extended = context.isGfx1250() ? convert<u64>(bitCast<i32>(own)) : convert<u64>(own);
    return offsetBy(base + scaledOffset(context, extended, bytes), memory.offset);
}

IrU32 scratchOffset(Context& context, unsigned bytes) {
    const RdnaMemory& memory = context.inst().memory;
    std::optional<IrU32> sum;
    if (memory.base.isPresent()) sum = context.fetch(memory.base);
    if (memory.address.isPresent()) {
        const IrU32 own = scaledOffset(context, context.fetch(memory.address), bytes);
        sum = sum ? *sum + own : own;
    }
    return sum ? offsetBy(*sum, memory.offset) : context.constant(static_cast<u32>(memory.offset));
}

} // namespace

std::unique_ptr<Addressing> flatAddressing(Context& context, unsigned bytes) {
    switch (context.inst().encoding) {
    case RdnaEncoding::Scratch: {
        const IrU32 start = scratchOffset(context, bytes);
        return std::make_unique<ScratchAddressing>(context, start, ownScratch(context));
    }
    case RdnaEncoding::Flat: return std::make_unique<FlatAddressing>(context, globalAddress(context, bytes));
    default: return std::make_unique<GlobalAddressing>(globalAddress(context, bytes));
    }
}

} // namespace wavelift
