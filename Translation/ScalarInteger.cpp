// Scalar integer and bit instructions.
#include "Translation/Rules.hpp"

namespace wavelift {
namespace {

using enum RdnaOpcode;
using Context = TranslationContext;

WithScc<IrU32> addCarrying(IrU32 a, IrU32 b, IrBool carry) {
    return {addWithCarry(a, b, carry), carryOut(a, b, carry)};
}
WithScc<IrU32> subBorrowing(IrU32 a, IrU32 b, IrBool borrow) {
    return {subWithBorrow(a, b, borrow), borrowOut(a, b, borrow)};
}

template <unsigned shift>
WithScc<IrU32> shiftAndAdd(IrU32 a, IrU32 b) {
    return {(a << shift) + b, high((convert<u64>(a) << shift) + convert<u64>(b)) != 0};
}

template <class T>
WithScc<T> maximum(Context& context, T a, T b) {
    return {max(a, b), context.isAtLeast(RdnaGeneration::Rdna3) ? a >= b : a > b};
}

template <class T>
WithScc<T> extractField(T value, IrU32 place) {
    const T shifted = value >> place;
    const IrU32 count = field(place, 16, 7);
    const T part = lowField(shifted, count);
    return sccIfNonzero(select(count < widthOf<T>, part, shifted));
}

void addArithmetic(Rules& rules) {
    rules.add({S_ADD_CO_U32}, [](Context& c, IrU32 a, IrU32 b) { return addCarrying(a, b, c.constant(false)); });
    rules.add({S_SUB_CO_U32}, [](Context& c, IrU32 a, IrU32 b) { return subBorrowing(a, b, c.constant(false)); });
    rules.add({S_ADD_CO_CI_U32}, [](Context& c, IrU32 a, IrU32 b) { return addCarrying(a, b, c.registers.scc()); });
    rules.add({S_SUB_CO_CI_U32}, [](Context& c, IrU32 a, IrU32 b) { return subBorrowing(a, b, c.registers.scc()); });
    rules.add({S_ADD_CO_I32, S_ADDK_CO_I32}, [](IrI32 a, IrI32 b) {
        const IrI32 sum = a + b;
        const IrBool fell = sum < a;
        return WithScc<IrI32>{sum, fell ^ (b < 0)};
    });
    rules.add({S_SUB_CO_I32}, [](IrI32 a, IrI32 b) {
        const IrI32 difference = a - b;
        const IrBool rose = difference > a;
        return WithScc<IrI32>{difference, rose ^ (b < 0)};
    });
    rules.add({S_ADD_NC_U64}, [](IrU64 a, IrU64 b) { return a + b; });
    rules.add({S_SUB_NC_U64}, [](IrU64 a, IrU64 b) { return a - b; });
    rules.add({S_LSHL1_ADD_U32}, shiftAndAdd<1>);
    rules.add({S_LSHL2_ADD_U32}, shiftAndAdd<2>);
    rules.add({S_LSHL3_ADD_U32}, shiftAndAdd<3>);
    rules.add({S_LSHL4_ADD_U32}, shiftAndAdd<4>);
    rules.bits({S_MUL_I32, S_MULK_I32, S_MUL_U64}, []<class T>(T a, T b) { return a * b; });
    rules.add({S_MUL_HI_U32}, [](IrU32 a, IrU32 b) { return high(wideProduct(a, b)); });
    rules.add({S_MUL_HI_I32}, [](IrI32 a, IrI32 b) { return high(wideProduct(a, b)); });
    rules.add({S_ABS_I32}, [](IrI32 a) { return sccIfNonzero(max(a, -a)); });
    rules.add({S_ABSDIFF_I32}, [](IrI32 a, IrI32 b) {
        const IrI32 difference = a - b;
        return sccIfNonzero(max(difference, -difference));
    });
    rules.add({S_MIN_I32}, [](IrI32 a, IrI32 b) { return WithScc<IrI32>{min(a, b), a < b}; });
    rules.add({S_MIN_U32}, [](IrU32 a, IrU32 b) { return WithScc<IrU32>{min(a, b), a < b}; });
    rules.add({S_MAX_I32}, maximum<IrI32>);
    rules.add({S_MAX_U32}, maximum<IrU32>);
}

void addMoves(Rules& rules) {
    rules.bits({S_MOV_B32, S_MOV_B64, S_MOVK_I32}, []<class T>(T a) { return a; });
    rules.bits({S_CSELECT_B32, S_CSELECT_B64},
               []<class T>(Context& context, T a, T b) { return select(context.registers.scc(), a, b); });
    rules.bits({S_CMOV_B32, S_CMOV_B64, S_CMOVK_I32}, []<class T>(Context& context, T a) {
        const T old = context.read<T>(context.inst().dst[0]);
        return select(context.registers.scc(), a, old);
    });
    rules.add({S_SEXT_I32_I8}, [](IrI32 a) { return field(a, 0, 8); });
    rules.add({S_SEXT_I32_I16}, [](IrI32 a) { return field(a, 0, 16); });

    const auto packing = [](unsigned lowShift, unsigned highShift) {
        return [=](Context& context) {
            const RdnaInstruction& inst = context.inst();
            const IrU32 lowHalf = context.fetch(inst.src[0]) >> lowShift;
            context.put(inst.dst[0], 0, packHalves(lowHalf, context.fetch(inst.src[1]) >> highShift));
        };
    };
    rules.custom({S_PACK_LL_B32_B16}, packing(0, 0));
    rules.custom({S_PACK_LH_B32_B16}, packing(0, 16));
    rules.custom({S_PACK_HL_B32_B16}, packing(16, 0));
    rules.custom({S_PACK_HH_B32_B16}, packing(16, 16));
}

/// One bitwise operation in all its forms: s_NAME_b32, s_NAME_saveexec_b32 and s_NAME_wrexec_b32.
template <class T>
void addLogic(Rules& rules, std::string_view name, T (*operation)(T, T)) {
    const std::string_view suffix = widthOf<T> == 32 ? "b32" : "b64";
    rules.named({"s", name, suffix}, [operation](Context& context) {
        const T a = context.source<T>(0);
        const T result = operation(a, context.source<T>(1));
        context.writeResult(result);
        context.registers.setScc(result != 0);
    });
    for (const bool savesOld : {true, false}) {
        rules.named({"s", name, savesOld ? "saveexec" : "wrexec", suffix}, [operation, savesOld](Context& context) {
            constexpr RdnaOperand exec{.index = ScalarIndex::execLo, .kind = RdnaOperandKind::Scalar};
            const T old = context.read<T>(exec);
            const T result = operation(context.source<T>(0), old);
            context.write(exec, result);
            context.writeResult(savesOld ? old : result);
            context.registers.setScc(result != 0);
        });
    }
}

template <class T>
void addLogic(Rules& rules) {
    addLogic<T>(rules, "and", [](T a, T b) { return a & b; });
    addLogic<T>(rules, "or", [](T a, T b) { return a | b; });
    addLogic<T>(rules, "xor", [](T a, T b) { return a ^ b; });
    addLogic<T>(rules, "nand", [](T a, T b) { return ~(a & b); });
    addLogic<T>(rules, "nor", [](T a, T b) { return ~(a | b); });
    addLogic<T>(rules, "xnor", [](T a, T b) { return ~(a ^ b); });
    addLogic<T>(rules, "and_not0", [](T a, T b) { return ~a & b; });
    addLogic<T>(rules, "and_not1", [](T a, T b) { return a & ~b; });
    addLogic<T>(rules, "or_not0", [](T a, T b) { return ~a | b; });
    addLogic<T>(rules, "or_not1", [](T a, T b) { return a | ~b; });
}

/// `run` ones at the bottom of every `period` bits.
constexpr u64 repeatedOnes(unsigned run, unsigned period) { return ~u64{0} / lowBits(period) * lowBits(run); }

/// The lowest bit of each group of four says whether any of the group was set.
template <class T>
T anyOfQuads(T mask) {
    const T pairs = mask | (mask >> 1);
    return (pairs | (pairs >> 2)) & static_cast<ScalarOf<T>>(repeatedOnes(1, 4));
}

template <class T>
WithScc<T> quadMask(T mask) {
    T bits = anyOfQuads(mask);
    for (unsigned run = 1; 4 * run < widthOf<T>; run *= 2)
        bits = (bits | (bits >> (3 * run))) & static_cast<ScalarOf<T>>(repeatedOnes(2 * run, 8 * run));
    return sccIfNonzero(bits);
}

IrU64 replicateBits(IrU32 value) {
    IrU64 bits = convert<u64>(value);
    for (unsigned run = 16; run != 0; run /= 2) bits = (bits | (bits << run)) & repeatedOnes(run, 2 * run);
    return bits | (bits << 1);
}

template <class T>
T singleBit(IrU32 position) {
    return position.builder->constant(ScalarOf<T>{1}) << position;
}

void addBitFields(Rules& rules) {
    rules.bits({S_NOT_B32, S_NOT_B64}, []<class T>(T a) { return sccIfNonzero(~a); });
    rules.bits({S_LSHL_B32, S_LSHL_B64}, []<class T>(T a, IrU32 amount) { return sccIfNonzero(a << amount); });
    rules.bits({S_LSHR_B32, S_LSHR_B64}, []<class T>(T a, IrU32 amount) { return sccIfNonzero(a >> amount); });
    rules.widths<IrI32, IrI64>({S_ASHR_I32, S_ASHR_I64},
                               []<class T>(T a, IrU32 amount) { return sccIfNonzero(a >> amount); });
    rules.add({S_BFE_U32}, extractField<IrU32>);
    rules.add({S_BFE_I32}, extractField<IrI32>);
    rules.add({S_BFE_U64}, extractField<IrU64>);
    rules.add({S_BFE_I64}, extractField<IrI64>);
    rules.bits({S_BFM_B32, S_BFM_B64},
               []<class T>(IrU32 count, IrU32 first) { return lowOnes<ScalarOf<T>>(count) << first; });
    rules.bits({S_BREV_B32, S_BREV_B64}, []<class T>(T a) { return bitReverse(a); });

    rules.bits({S_BCNT1_I32_B32, S_BCNT1_I32_B64},
               []<class T>(T a) { return sccIfNonzero(convert<u32>(popCount(a))); });
    rules.bits({S_BCNT0_I32_B32, S_BCNT0_I32_B64},
               []<class T>(T a) { return sccIfNonzero(convert<u32>(popCount(~a))); });
    rules.bits({S_CTZ_I32_B32, S_CTZ_I32_B64}, []<class T>(T a) { return findLowestOne(a); });
    rules.bits({S_FF0_I32_B32, S_FF0_I32_B64}, []<class T>(T a) { return findLowestOne(~a); });
    rules.bits({S_CLZ_I32_U32, S_CLZ_I32_U64}, []<class T>(T a) { return findHighestOne(a); });
    rules.widths<IrI32, IrI64>({S_CLS_I32, S_CLS_I32_I64}, []<class T>(T a) { return countSignBits(a); });

    rules.bits({S_BITSET0_B32, S_BITSET0_B64}, []<class T>(Context& context, IrU32 position) {
        const T old = context.read<T>(context.inst().dst[0]);
        return old & ~singleBit<T>(position);
    });
    rules.bits({S_BITSET1_B32, S_BITSET1_B64}, []<class T>(Context& context, IrU32 position) {
        const T old = context.read<T>(context.inst().dst[0]);
        return old | singleBit<T>(position);
    });
    rules.bits({S_BITCMP0_B32, S_BITCMP0_B64},
               []<class T>(T a, IrU32 position) { return (a & singleBit<T>(position)) == 0; });
    rules.bits({S_BITCMP1_B32, S_BITCMP1_B64},
               []<class T>(T a, IrU32 position) { return (a & singleBit<T>(position)) != 0; });

    rules.bits({S_WQM_B32, S_WQM_B64}, []<class T>(T mask) { return sccIfNonzero(anyOfQuads(mask) * 0xf); });
    rules.add({S_QUADMASK_B32}, quadMask<IrU32>);
    rules.add({S_QUADMASK_B64}, quadMask<IrU64>);
    rules.add({S_BITREPLICATE_B64_B32}, replicateBits);
}

} // namespace

void addScalarIntegerRules(Rules& rules) {
    addArithmetic(rules);
    addMoves(rules);
    addLogic<IrU32>(rules);
    addLogic<IrU64>(rules);
    addBitFields(rules);
}

} // namespace wavelift
