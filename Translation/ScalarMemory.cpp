// Scalar loads, and the scalar stores and atomics of RDNA1.
#include "Translation/Addressing.hpp"
#include "Translation/Rules.hpp"

namespace wavelift {
namespace {

using Context = TranslationContext;

enum class Space : u8 { Global, Scratch, Buffer };

/// A scalar access ignores the address bits below its size, up to a dword.
class ScalarAddress {
public:
    ScalarAddress(Context& context, Space space, unsigned bytes) : context(context) {
        const RdnaMemory& memory = context.inst().memory;
        const u64 aligned = ~u64{std::min(bytes, 4U) - 1};
        std::optional<IrU64> scalarOffset;
        if (memory.scalarOffset.isPresent()) scalarOffset = convert<u64>(context.fetch(memory.scalarOffset));

        if (context.isGfx1250()) { // which aligns each part: CDNA5 manual 8.1.1
            offset = context.constant(static_cast<u64>(i64{memory.offset}) & aligned);
            const IrU64 own = scaledOffset(context, scalarOffset.value_or(context.constant(u64{0})), bytes) & aligned;
            IrU64 base = context.read<IrU64>(memory.base);
            if (space == Space::Buffer) {
                const WideBufferExtent extent(context, memory.base);
                base = extent.base;
                size = (convert<u64>(max(extent.stride, 1)) * extent.bytes) & aligned;
            }
            start = ((base & aligned) + own) + offset;
            offset = own + offset;
            return;
        }
        if (space == Space::Buffer) {
            const BufferExtent extent(context, memory.base);
            offset = offsetBy(scalarOffset.value_or(context.constant(u64{0})), memory.offset) & aligned;
            start = (extent.base & aligned) + offset;
            size = wideProduct(max(extent.stride, 1), extent.records);
            return;
        }
        start = context.read<IrU64>(memory.base);
        if (scalarOffset) start = start + (space == Space::Scratch ? *scalarOffset << 6 : *scalarOffset);
        // The aligned part of the constant is added last, so that neighbouring loads share the rest.
        const u64 constant = i64{memory.offset};
        start = offsetBy(offsetBy(start, constant & ~aligned) & aligned, constant & aligned);
    }

    Dwords load(unsigned bytes) const {
        IrBuilder& builder = context.builder;
        if (!size) return builder.loadPadded(start, bytes);
        Dwords data;
        for (unsigned done = 0; done < bytes; done += 4) {
            // Out of range, it reads from somewhere that cannot fault.
            const IrBool inside = inRange(done);
            const IrU64 harmless = builder.constantsAddress();
            const IrU64 address = select(inside, offsetBy(start, done), harmless);
            data.push_back(select(inside, builder.loadPadded(address, std::min(bytes, 4U))[0], 0));
        }
        return data;
    }

    void store(const Dwords& data) const {
        if (!size) return placeAt(0).store(4 * data.size(), data);
        for (unsigned dword = 0; dword < data.size(); ++dword)
            placeAt(4 * dword).store(4, std::span(data).subspan(dword, 1));
    }

    Place placeAt(unsigned extra) const {
        const Place place = placeForWave(context, offsetBy(start, extra));
        return size ? Place{place.address, place.active & inRange(extra), true} : place;
    }

private:
    IrBool inRange(unsigned extra) const { return offsetBy(offset, extra) < *size; }

    Context& context;
    IrU64 start;
    IrU64 offset;              // these two only for a buffer
    std::optional<IrU64> size; //
};

Rule load(Space space, const Transfer& transfer) {
    return [=](Context& context) {
        writeLoaded(context, ScalarAddress(context, space, transfer.bytes).load(transfer.bytes), transfer);
    };
}

Rule store(Space space, unsigned bytes) {
    return [=](Context& context) {
        const ScalarAddress address(context, space, bytes);
        address.store(fetchDwords(context, context.inst().memory.data, bytes));
    };
}

template <class T>
Rule atomic(Space space, IrAtomic operation) {
    return [=](Context& context) {
        constexpr unsigned bytes = widthOf<T> / 8;
        const RdnaInstruction& inst = context.inst();
        const Place place = ScalarAddress(context, space, bytes).placeAt(0);
        const T data = fetchValue<T>(context, inst.memory.data);
        const T expected = operation == IrAtomic::CompareSwap ? fetchValue<T>(context, inst.memory.data, 1) : data;
        const T old = place.atomic(operation, data, expected);
        if (inst.memory.returns) context.writeResult(readLane(old, context.constant(0U)));
    };
}

void addAtomics(Rules& rules, std::string_view family, Space space) {
    using enum IrAtomic;
    constexpr std::pair<std::string_view, IrAtomic> operations[] = {
        {"swap", Swap}, {"cmpswap", CompareSwap}, {"add", Add},           {"sub", Sub}, {"smin", SMin},
        {"umin", UMin}, {"smax", SMax},           {"umax", UMax},         {"and", And}, {"or", Or},
        {"xor", Xor},   {"inc", IncrementWrap},   {"dec", DecrementWrap},
    };
    for (const auto& [name, operation] : operations) {
        rules.named({family, "atomic", name}, atomic<IrU32>(space, operation));
        rules.named({family, "atomic", name, "x2"}, atomic<IrU64>(space, operation));
    }
}

} // namespace

void addScalarMemoryRules(Rules& rules) {
    constexpr std::pair<std::string_view, Space> families[] = {
        {"s", Space::Global}, {"s_scratch", Space::Scratch}, {"s_buffer", Space::Buffer}};
    constexpr Transfer oldTransfers[] = {{"dword", 4}, {"dwordx2", 8}, {"dwordx4", 16}};
    for (const auto& [family, space] : families) {
        for (const Transfer& transfer : transfers) rules.named({family, "load", transfer.name}, load(space, transfer));
        for (const Transfer& transfer : oldTransfers) {
            rules.named({family, "load", transfer.name}, load(space, transfer));
            rules.named({family, "store", transfer.name}, store(space, transfer.bytes));
        }
        addAtomics(rules, family, space);
    }
}

} // namespace wavelift
