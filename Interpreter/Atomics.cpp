// What each atomic does to a location. A formula takes the old value, the data and, if it has any, the second data;
// a float one takes FloatAtomic before them.
#include "Interpreter/AtomicAccess.hpp"
#include "Interpreter/IntegerBits.hpp"
#include "Interpreter/Operands.hpp"

namespace wavelift::interpreter {
namespace {

using enum RdnaOpcode;

/// Chapter 13 of the RDNA3 and RDNA4 manuals. Float atomics round to nearest even, and always quiet NaNs.
class FloatAtomic {
public:
    FloatAtomic(const Wave& wave, const RdnaInstruction& inst)
        : mode(wave.arithmetic), isDs(inst.encoding == RdnaEncoding::Ds),
          isRdna4(wave.generation >= RdnaGeneration::Rdna4) {}

    template <GuestFloat F>
    F add(F old, F data) const {
        // Both 16-bit formats follow the f16 rules, and an f64 is never flushed.
        const FloatRules& byMode = sizeof(F) == 2 ? mode.rules<F16>() : mode.rules<F32>();
        const bool followsMode = isDs && sizeof(F) < 8;
        const FloatRules rules{.flushResults = followsMode && byMode.flushResults};
        if (followsMode ? byMode.flushInputs : !isRdna4) {
            old = old.flushed();
            data = data.flushed();
        }
        if (const F sum = HostArithmetic{}.add(old, data); !HostArithmetic::isDoubtful(sum, rules)) return sum;
        return F::from(soft::fma(F::format, rules, old.bits, F::one, data.bits, 0));
    }

    template <GuestFloat F>
    u32 addHalves(u32 old, u32 data) const {
        return packHalves(add(F::from(old), F::from(data)).bits, add(F::from(old >> 16), F::from(data >> 16)).bits);
    }

    /// Flushing affects which value is chosen, but the chosen one is stored as it was.
    template <bool greatest, GuestFloat F>
    F pick(F old, F data) const {
        if (old.isNan() || data.isNan()) return chooseWithNan(GuestArithmetic{}, NanChoice::Legacy, old, data);
        const F chosen = extremum<greatest>(GuestArithmetic{}, NanChoice::Legacy, input(old), input(data));
        return chosen.bits == input(old).bits ? old : data;
    }

    template <bool greatest, GuestFloat F>
    F pickNumber(F old, F data) const {
        return extremum<greatest>(GuestArithmetic{}, NanChoice::Number, input(data), input(old));
    }

    template <GuestFloat F>
    F replaceIfEqual(F old, F data, F comparand) const {
        return input(toHost(input(old)) == toHost(input(comparand)) ? data : old);
    }

private:
    template <GuestFloat F>
    F input(F a) const {
        return isRdna4 && !isDs ? a : mode.flushInput(a);
    }

    const GuestArithmetic& mode;
    bool isDs;
    bool isRdna4;
};

template <class Formula, class T>
u64 update(const Wave& wave, const RdnaInstruction& inst, u64 old, u64 data, u64 data2) {
    const auto value = [](u64 bits) { return std::bit_cast<T>(static_cast<BitsOf<T>>(bits)); };
    const auto call = [&](auto... context) -> T {
        if constexpr (std::invocable<Formula, decltype(context)..., T, T>)
            return Formula{}(context..., value(old), value(data));
        else
            return Formula{}(context..., value(old), value(data), value(data2));
    };
    if constexpr (std::invocable<Formula, T, T> || std::invocable<Formula, T, T, T>)
        return std::bit_cast<BitsOf<T>>(call());
    else
        return std::bit_cast<BitsOf<T>>(call(FloatAtomic(wave, inst)));
}

template <class Formula, class T, class... Parameters>
Handler handlerOf(T (Formula::*)(Parameters...) const) {
    return [](Wave& wave, const Step& step) { runAtomic(wave, step, sizeof(T), update<Formula, T>); };
}

struct AtomicRows {
    OpcodeTable& table;

    /// `fromMemory` are the ds_*_src2 forms.
    template <class Formula>
    void operator()(Opcodes opcodes, Opcodes fromMemory, Formula) const {
        table.add(opcodes, handlerOf(&Formula::operator()), OneAddress);
        table.add(fromMemory, handlerOf(&Formula::operator()), DataFromMemory);
    }
    template <class Formula>
    void operator()(Opcodes opcodes, Formula, AtomicForm form = OneAddress) const {
        table.add(opcodes, handlerOf(&Formula::operator()), form);
    }
};

// NOLINTBEGIN(bugprone-macro-parentheses)
#define MEMORY(name) GLOBAL_ATOMIC_##name, FLAT_ATOMIC_##name, BUFFER_ATOMIC_##name
#define SCALAR(name) S_ATOMIC_##name, S_BUFFER_ATOMIC_##name
#define SHARED(name, type) DS_##name##_##type, DS_##name##_RTN_##type
// An integer operation that every space has, in both widths. `kind` is the letter of its type.
#define EVERYWHERE(name, scalarName, kind, narrow, wide, formula)                                                      \
    row({MEMORY(name##_##kind##32), SHARED(name, kind##32), SCALAR(scalarName)}, {DS_##name##_SRC2_##kind##32},        \
        [](narrow old, narrow data) -> narrow { return formula; });                                                    \
    row({MEMORY(name##_##kind##64), SHARED(name, kind##64), SCALAR(scalarName##_X2)}, {DS_##name##_SRC2_##kind##64},   \
        [](wide old, wide data) -> wide { return formula; })
// NOLINTEND(bugprone-macro-parentheses)

void addIntegerArithmetic(AtomicRows row) {
    EVERYWHERE(ADD, ADD, U, u32, u64, old + data);
    EVERYWHERE(SUB, SUB, U, u32, u64, old - data);
    EVERYWHERE(INC, INC, U, u32, u64, old >= data ? 0 : old + 1);
    EVERYWHERE(DEC, DEC, U, u32, u64, old == 0 || old > data ? data : old - 1);
    EVERYWHERE(MIN, UMIN, U, u32, u64, std::min(old, data));
    EVERYWHERE(MAX, UMAX, U, u32, u64, std::max(old, data));
    EVERYWHERE(MIN, SMIN, I, i32, i64, std::min(old, data));
    EVERYWHERE(MAX, SMAX, I, i32, i64, std::max(old, data));
    EVERYWHERE(AND, AND, B, u32, u64, (old & data));
    EVERYWHERE(OR, OR, B, u32, u64, old | data);
    EVERYWHERE(XOR, XOR, B, u32, u64, old ^ data);

    row({SHARED(RSUB, U32)}, {DS_RSUB_SRC2_U32}, [](u32 old, u32 data) { return data - old; });
    row({SHARED(RSUB, U64)}, {DS_RSUB_SRC2_U64}, [](u64 old, u64 data) { return data - old; });
    row({SHARED(MSKOR, B32)}, [](u32 old, u32 mask, u32 bits) { return (old & ~mask) | bits; });
    row({SHARED(MSKOR, B64)}, [](u64 old, u64 mask, u64 bits) { return (old & ~mask) | bits; });
    row({MEMORY(SUB_CLAMP_U32), SHARED(SUB_CLAMP, U32)},
        [](u32 old, u32 data) { return old >= data ? old - data : 0; });
    row({MEMORY(COND_SUB_U32), SHARED(COND_SUB, U32)},
        [](u32 old, u32 data) { return old >= data ? old - data : old; });
    row({DS_WRAP_RTN_B32}, [](u32 old, u32 data, u32 data2) { return old >= data ? old - data : old + data2; });
    // The low dword is whose turn it is, and the high dword the sum.
    row({GLOBAL_ATOMIC_ORDERED_ADD_B64}, [](u64 old, u64 data) {
        constexpr u64 lastTurn = 0xfff;
        if (static_cast<u32>(old) != static_cast<u32>(data)) return old;
        return ((old >> 32) + (data >> 32)) << 32 | ((old + 1) & lastTurn);
    });
}

void addExchanges(AtomicRows row) {
    const auto narrow = [](u32, u32 data) { return data; };
    const auto wide = [](u64, u64 data) { return data; };
    row({MEMORY(SWAP_B32), SCALAR(SWAP), DS_STOREXCHG_RTN_B32}, {DS_WRITE_SRC2_B32}, narrow);
    row({MEMORY(SWAP_B64), SCALAR(SWAP_X2), DS_STOREXCHG_RTN_B64}, {DS_WRITE_SRC2_B64}, wide);
    row({DS_STOREXCHG_2ADDR_RTN_B32}, narrow, TwoAddresses);
    row({DS_STOREXCHG_2ADDR_RTN_B64}, wide, TwoAddresses);
    row({DS_STOREXCHG_2ADDR_STRIDE64_RTN_B32}, narrow, TwoAddressesStride64);
    row({DS_STOREXCHG_2ADDR_STRIDE64_RTN_B64}, wide, TwoAddressesStride64);

    row({MEMORY(CMPSWAP_B32), SCALAR(CMPSWAP), SHARED(CMPSTORE, B32)},
        [](u32 old, u32 data, u32 comparand) { return old == comparand ? data : old; });
    row({MEMORY(CMPSWAP_B64), SCALAR(CMPSWAP_X2), SHARED(CMPSTORE, B64)},
        [](u64 old, u64 data, u64 comparand) { return old == comparand ? data : old; });
    row({SHARED(CMPST, B32)}, [](u32 old, u32 comparand, u32 data) { return old == comparand ? data : old; });
    row({SHARED(CMPST, B64)}, [](u64 old, u64 comparand, u64 data) { return old == comparand ? data : old; });

    // The top bit of each dword asks for the exchange, and is not stored.
    row(
        {DS_CONDXCHG32_RTN_B64},
        [](u64 old, u64 data) {
            constexpr u64 requests = 0x8000'0000'8000'0000;
            const u64 replaced = ((data & requests) >> 31) * lowBits(32);
            return (old & ~replaced) | (data & replaced & ~requests);
        },
        WithinFirst64KiB);
}

template <GuestFloat F, bool greatest>
constexpr auto pick = [](FloatAtomic fp, F old, F data) { return fp.pick<greatest>(old, data); };

template <GuestFloat F, bool greatest>
constexpr auto pickNumber = [](FloatAtomic fp, F old, F data) { return fp.pickNumber<greatest>(old, data); };

template <GuestFloat F>
constexpr auto dataFirst =
    [](FloatAtomic fp, F old, F data, F comparand) { return fp.replaceIfEqual(old, data, comparand); };

template <GuestFloat F>
constexpr auto comparandFirst =
    [](FloatAtomic fp, F old, F comparand, F data) { return fp.replaceIfEqual(old, data, comparand); };

void addFloats(AtomicRows row) {
    row({MEMORY(ADD_F32), SHARED(ADD, F32)}, {DS_ADD_SRC2_F32},
        [](FloatAtomic fp, F32 old, F32 data) { return fp.add(old, data); });
    row({MEMORY(ADD_F64), SHARED(ADD, F64)}, [](FloatAtomic fp, F64 old, F64 data) { return fp.add(old, data); });
    row({MEMORY(PK_ADD_F16), SHARED(PK_ADD, F16)},
        [](FloatAtomic fp, u32 old, u32 data) { return fp.addHalves<F16>(old, data); });
    row({MEMORY(PK_ADD_BF16), SHARED(PK_ADD, BF16)},
        [](FloatAtomic fp, u32 old, u32 data) { return fp.addHalves<BF16>(old, data); });

    row({MEMORY(MIN_F32), SHARED(MIN, F32)}, {DS_MIN_SRC2_F32}, pick<F32, false>);
    row({MEMORY(MAX_F32), SHARED(MAX, F32)}, {DS_MAX_SRC2_F32}, pick<F32, true>);
    row({MEMORY(FMIN_X2), SHARED(MIN, F64)}, {DS_MIN_SRC2_F64}, pick<F64, false>);
    row({MEMORY(FMAX_X2), SHARED(MAX, F64)}, {DS_MAX_SRC2_F64}, pick<F64, true>);
    row({MEMORY(MIN_NUM_F32), SHARED(MIN_NUM, F32)}, pickNumber<F32, false>);
    row({MEMORY(MAX_NUM_F32), SHARED(MAX_NUM, F32)}, pickNumber<F32, true>);
    row({MEMORY(MIN_NUM_F64), SHARED(MIN_NUM, F64)}, pickNumber<F64, false>);
    row({MEMORY(MAX_NUM_F64), SHARED(MAX_NUM, F64)}, pickNumber<F64, true>);

    row({MEMORY(CMPSWAP_F32), SHARED(CMPSTORE, F32)}, dataFirst<F32>);
    row({MEMORY(FCMPSWAP_X2), SHARED(CMPSTORE, F64)}, dataFirst<F64>);
    row({SHARED(CMPST, F32)}, comparandFirst<F32>);
    row({SHARED(CMPST, F64)}, comparandFirst<F64>);
}

} // namespace

void addAtomics(OpcodeTable& table) {
    addIntegerArithmetic({table});
    addExchanges({table});
    addFloats({table});
}

} // namespace wavelift::interpreter
