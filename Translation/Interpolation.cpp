// A pixel's attributes, from the parameters in LDS: RDNA2 manual 10.3 and 10.4, RDNA3 and RDNA4 manuals 12.2 to 12.4.
#include "RdnaAbi/Stages/Parameters.hpp"
#include "Translation/Graphics.hpp"
#include "Translation/Rules.hpp"

#include <utility>

namespace wavelift {
namespace {

using enum RdnaOpcode;
using namespace RdnaParameters;
using Context = TranslationContext;

/// Of the instruction's channel of P0, for each lane's primitive.
IrU32 parameterAddress(Context& context) {
    const RdnaGraphics& graphics = context.inst().graphics;
    const IrU32 m0 = context.registers.scalar(ScalarIndex::m0);
    const IrU32 starts = field(m0, newPrimitiveShift + 1, context.waveSize() / 4 - 1);
    const IrU32 primitive = popCount(starts & context.builder.lanes([](u32 lane) { return lowBits(lane / 4); }));
    const IrU32 firstRecord = (popCount(starts) + 1) * (graphics.attribute * recordBytes);
    const IrU32 first = firstRecord + (m0 & 0xfffc) + 4U * graphics.channel;
    return primitive * recordBytes + first;
}

IrU32 loadParameter(Context& context, Term term) {
    const IrU32 address = offsetBy(parameterAddress(context), term * termBytes);
    return context.builder.load(address, context.exec(), 4)[0];
}

IrF32 singleParameter(Context& context, Term term) { return bitCast<float>(loadParameter(context, term)); }

IrF32 halfParameter(Context& context, Term term) {
    const IrU32 bits = field(loadParameter(context, term), context.inst().graphics.highHalf ? 16 : 0, 16);
    return widenHalf(bits, context.mode.f64.inputs, context.seesSignalingHalves);
}

/// As v_fma_mix: an f32 operation, whatever the widths of the sources and of the result.
IrF32 blend(Context& context, IrF32 parameter, IrF32 coordinate, IrF32 addend) {
    context.builder.f32Rule = context.mode.f32;
    context.mode.f64.nans = IrNans::Quieted;
    const IrF32 result = fma(parameter, coordinate, addend);
    if (context.mode.saturatesHalves) context.allowInfinity(isInfinite(result));
    return result;
}

template <IrF32 (*parameter)(Context&, Term)>
IrF32 startFromLds(Context& context, IrF32 coordinate) {
    const IrF32 slope = parameter(context, P10);
    return blend(context, slope, coordinate, parameter(context, P0));
}

IrF32 startFromRegister(Context& context, IrF32 coordinate) {
    RdnaOperand origin = context.inst().src[1];
    origin.type = RdnaType::F16;
    origin.select = context.inst().graphics.highHalf ? RdnaSelect::Word1 : RdnaSelect::Word0;
    const IrF32 slope = halfParameter(context, P10);
    return blend(context, slope, coordinate, context.read<IrF32>(origin));
}

void moveParameter(Context& context) {
    constexpr std::array terms{P10, P20, P0};
    const u32 which = context.inst().src[0].value & 3;
    if (which == terms.size()) return context.reject();
    context.writeResult(singleParameter(context, terms[which]));
}

/// A source as the lane at this place in each quad has it, active or not.
IrF32 sourceInQuad(Context& context, unsigned index, Term term) {
    // An infinity in the lane's own register says nothing about its result.
    const bool saturates = std::exchange(context.mode.saturatesHalves, false);
    const IrU32 own = bitsOf(context.source<IrF32>(index));
    context.mode.saturatesHalves = saturates;
    return bitCast<float>(shuffle(own, context.builder.lanes([&](u32 lane) { return (lane & ~3U) + term; })));
}

IrF32 startInQuad(Context& context) {
    const IrF32 slope = sourceInQuad(context, 0, P10);
    const auto coordinate = context.source<IrF32>(1);
    return blend(context, slope, coordinate, sourceInQuad(context, 2, P0));
}

IrF32 finishInQuad(Context& context) {
    const IrF32 slope = sourceInQuad(context, 0, P20);
    const auto coordinate = context.source<IrF32>(1);
    return blend(context, slope, coordinate, context.source<IrF32>(2));
}

/// Before RDNA3, the parameter is in LDS and the first step's result in the destination.
IrF32 finishSingle(Context& context) {
    if (context.inst().encoding == RdnaEncoding::Vinterp) return finishInQuad(context);
    const IrF32 slope = singleParameter(context, P20);
    const auto coordinate = context.source<IrF32>(0);
    return blend(context, slope, coordinate, bitCast<float>(context.fetch(context.inst().dst[0])));
}

/// Widens the write mask to every lane of each quad that has an active one.
IrBool writeWholeQuads(Context& context) {
    const IrU64 lanes = context.laneBits(context.exec());
    const IrU64 pairs = lanes | lanes >> 1;
    const IrU64 quads = ((pairs | pairs >> 2) & 0x1111'1111'1111'1111) * 0xf;
    context.writeAllLanes();
    context.narrowWriteMask(context.waveSize() == 64 ? unballot(quads) : unballot(low(quads)));
    return context.writeMask();
}

/// P0, P10 and P20 go to the first three lanes of each quad, and zero to the last.
IrU32 loadQuadParameters(Context& context) {
    const IrU32 offsets = context.builder.lanes([](u32 lane) { return lane % 4 * termBytes; });
    const IrU32 address = parameterAddress(context) + offsets;
    const IrBool hasTerm = context.lanesWhere([](u32 lane) { return lane % 4 <= P20; });
    return select(hasTerm, context.builder.load(address, writeWholeQuads(context), 4)[0], 0);
}

} // namespace

IrU32 readLdsDirect(Context& context) {
    IrBuilder& builder = context.builder;
    const IrU32 m0 = context.registers.scalar(ScalarIndex::m0);
    const IrU32 sizeShift = field(m0, 16, 2);
    const IrBool isSigned = testBit(m0, 18);
    const IrBool isReserved = sizeShift > select(isSigned, 1U, 2U);
    builder.when(
        isReserved,
        [&] { builder.fault(IrFaultKind::BadInstruction, context.firstActiveLane(), context.constant(u64{0})); }, true);

    const IrU32 dword = builder.load(m0 & 0xfffc, context.constant(true), 4)[0];
    const IrU32 unused = 32 - (context.constant(8U) << sizeShift);
    const IrU32 firstBit = (m0 & 3) >> sizeShift << sizeShift << 3;
    const IrU32 atTop = dword >> firstBit << unused;
    const IrU32 extended = bitCast<u32>(bitCast<i32>(atTop) >> unused);
    return select(isSigned, extended, atTop >> unused);
}

void addInterpolationRules(Rules& rules) {
    rules.add({V_INTERP_P1_F32}, startFromLds<singleParameter>);
    rules.add({V_INTERP_P1LL_F16}, startFromLds<halfParameter>);
    rules.add({V_INTERP_P1LV_F16}, startFromRegister);
    rules.add({V_INTERP_P2_F32}, finishSingle);
    rules.add({V_INTERP_P2_F16}, [](Context& context, IrF32 coordinate, IrF32 addend) {
        return blend(context, halfParameter(context, P20), coordinate, addend);
    });
    rules.add({V_INTERP_MOV_F32}, moveParameter);

    rules.add({V_INTERP_P10_F32, V_INTERP_P10_F16_F32, V_INTERP_P10_RTZ_F16_F32}, startInQuad);
    rules.add({V_INTERP_P2_F16_F32, V_INTERP_P2_RTZ_F16_F32}, finishInQuad);
    rules.precede({V_INTERP_P10_RTZ_F16_F32, V_INTERP_P2_RTZ_F16_F32}, [](Context& context) {
        context.mode.f32.rounding = context.mode.f64.rounding = IrRounding::TowardZero;
    });
    rules.add({DS_PARAM_LOAD}, loadQuadParameters);
    rules.add({DS_DIRECT_LOAD}, [](Context& context) {
        const IrU32 value = readLdsDirect(context);
        writeWholeQuads(context);
        return value;
    });
}

} // namespace wavelift
