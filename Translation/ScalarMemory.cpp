// Scalar loads, and the scalar stores and atomics of RDNA1.
#include "Translation/Addressing.hpp"
#include "Translation/Rules.hpp"

namespace wavelift {
namespace {

using Context = TranslationContext;

enum class Space : u8 { Global, Scratch, Buffer };

/// In each term of its address, a scalar access ignores the bits below its size, up to a dword (RDNA4 manual 8.1.1).
class ScalarAddress {
public:
    ScalarAddress(Context& context, Space space, unsigned bytes) : context(context) {
        const RdnaMemory& memory = context.inst().memory;
        const u64 aligned = ~u64{std::min(bytes, 4U) - 1};
        const auto constant = static_cast<i64>(static_cast<u64>(i64{memory.offset}) & aligned);
        std::optional<IrU64> own;
        if (memory.scalarOffset.isPresent()) {
            const IrU64 units = convert<u64>(context.fetch(memory.scalarOffset));
            own = (space == Space::Scratch ? units << 6 : scaledOffset(context, units, bytes)) & aligned;
        }

        if (space != Space::Buffer) {
            start = context.read<IrU64>(memory.base);
        } else if (context.features().hasWideBuffers) {
            const WideBufferExtent extent(context, memory.base);
            start = extent.base;
            size = convert<u64>(max(extent.stride, 1)) * extent.bytes;
        } else {
            const BufferExtent extent(context, memory.base);
            start = extent.base;
            size = wideProduct(max(extent.stride, 1), extent.records);
        }
        start = start & aligned;
        // The constant is added last, so that neighbouring loads share the rest.
        start = offsetBy(own ? start + *own : start, constant);
        if (!size) return;
        offset = offsetBy(own.value_or(context.constant(u64{0})), constant);
        if (context.isAtLeast(RdnaGeneration::Rdna4)) size = *size & aligned;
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
