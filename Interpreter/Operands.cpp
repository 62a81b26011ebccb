#include "Interpreter/Operands.hpp"

#include "Interpreter/Interpolation.hpp"
#include "Interpreter/LaneCopies.hpp"
#include "RdnaDecoder/DppSource.hpp"
#include "Support/Opaque.hpp"

namespace wavelift::interpreter {
namespace {

constexpr u32 rowLanes = 16;

/// The lane that each lane of a pass reads, or none if that lies outside its row.
Lanes dppSources(const RdnaDpp& dpp, u32 first) {
    using enum RdnaDppKind;
    const u32 argument = dpp.argument;
    const auto inRow = [first](auto sourceOf) {
        return eachLane([&](u32 lane) {
            const u32 source = sourceOf(lane % rowLanes);
            return source < rowLanes ? first + lane / rowLanes * rowLanes + source : noLane;
        });
    };
    switch (dpp.kind) {
    case QuadPermute: return inRow([=](u32 lane) { return (lane & ~3U) | (argument >> (2 * (lane % 4)) & 3); });
    case RowShiftLeft: return inRow([=](u32 lane) { return lane + argument; });
    case RowShiftRight: return inRow([=](u32 lane) { return lane - argument; });
    case RowRotateRight: return inRow([=](u32 lane) { return (lane - argument) % rowLanes; });
    case RowMirror: return inRow([](u32 lane) { return rowLanes - 1 - lane; });
    case RowHalfMirror: return inRow([](u32 lane) { return lane ^ 7; });
    case RowShare: return inRow([=](u32) { return argument; });
    case RowXorMask: return inRow([=](u32 lane) { return lane ^ argument; });
    case Dpp8: return inRow([=](u32 lane) { return (lane & ~7U) | (argument >> (3 * (lane % 8)) & 7); });
    case None: break;
    }
    return inRow([](u32 lane) { return lane; });
}

u64 readableByDpp(const Wave& wave, const RdnaDpp& dpp) { return dpp.fetchInactive ? wave.allLanes : wave.exec(); }

void fetch(const Wave& wave, const RdnaInstruction& inst, unsigned index, u32 dword, u32 first, Lanes& out) {
    const RdnaOperand& source = inst.src[index];
    if (!source.isVector()) {
        out.fill(readScalar<u64>(wave, source) >> (32 * dword));
        return;
    }
    const LaneRow& row = wave.row(source, dword);
    if (inst.dpp.kind == RdnaDppKind::None || index != dppSourceOf(inst)) {
        std::memcpy(out.data(), &row[first], sizeof out);
        return;
    }
    out = takeFromLanes(row, readableByDpp(wave, inst.dpp), dppSources(inst.dpp, first));
}

void extractField(RdnaSelect select, bool bySign, Lanes& values) {
    const unsigned above = 32 - fieldWidth(select) - fieldShift(select);
    const unsigned rest = 32 - fieldWidth(select);
    if (bySign)
        for (u32& value : values) value = static_cast<i32>(value << above) >> rest;
    else
        for (u32& value : values) value = (value << above) >> rest;
}

void changeSign(const RdnaOperand& source, u32 signMask, Lanes& values) {
    const u32 kept = source.absolute ? ~signMask : ~0U;
    const u32 flipped = source.negate ? signMask : 0;
    for (u32& value : values) value = (value & kept) ^ flipped;
}

void arrangeHalves(const RdnaOperand& source, Lanes& values) {
    const unsigned lowShift = fieldShift(source.select);
    const unsigned highShift = fieldShift(source.selectHigh);
    const u32 kept = source.absolute ? 0x7fff7fff : ~0U;
    const u32 flipped = (source.negate ? F16::signMask : 0) | (source.negateHigh ? F32::signMask : 0);
    for (u32& value : values) value = ((((value >> lowShift) & 0xffff) | (value >> highShift << 16)) & kept) ^ flipped;
}

template <GuestFloat F, class Change>
void changeLanes(LaneValues& values, Change change) {
    for (u32 lane = 0; lane < passLanes; ++lane)
        setLaneValue(values.low.data(), values.high.data(), lane,
                     change(laneValue<F>(values.low.data(), values.high.data(), lane)));
}

/// As measured by rocjitsu: only the exponent changes, and no result is a denormal.
template <GuestFloat F>
F scaled(F a, int power, FloatRules rules) {
    if (!a.isFinite()) return a;
    if (a.exponentField() == 0) return F{0};
    const int field = a.exponentField() + power;
    if (field <= 0) return F{a.sign()};
    if (field > 2 * F::bias) return F::from(soft::overflow(F::format, rules, a.isNegative()));
    return F::from(a.bits + F::smallestNormal * power);
}

/// These take omod whenever IEEE is clear, even if MODE keeps denormal results, as AnyPS5 measured for the
/// transcendentals and rocjitsu has it for cubes.
bool scalesInAnyDenormalMode(RdnaOpcode opcode) {
    using enum RdnaOpcode;
    constexpr std::array opcodes{V_RCP_F32, V_RCP_IFLAG_F32, V_RSQ_F32,    V_SQRT_F32,   V_LOG_F32,   V_EXP_F32,
                                 V_COS_F32, V_CUBEID_F32,    V_CUBESC_F32, V_CUBETC_F32, V_CUBEMA_F32};
    return std::ranges::find(opcodes, opcode) != opcodes.end();
}

template <GuestFloat F>
F clamped(F a, bool clampNans) {
    if (a.isNan()) return clampNans ? F{0} : a;
    return a.isNegative() ? F{0} : F{std::min(a.bits, F::one)};
}

/// The bits of a destination dword once `value` is in its field.
class FieldWriter {
public:
    explicit FieldWriter(const RdnaOperand& destination)
        : shift(fieldShift(destination.select)), rest(32 - fieldWidth(destination.select)) {
        const u32 field = ~0U >> rest << shift;
        written = destination.fill == RdnaFill::SignExtend ? ~0U : field;
        kept = destination.fill == RdnaFill::Preserve ? ~field : 0;
    }

    u32 operator()(u32 old, u32 value) const {
        const u32 extended = static_cast<i32>(value << rest) >> rest;
        return (old & kept) | ((extended << shift) & written);
    }

private:
    unsigned shift;
    unsigned rest;
    u32 written;
    u32 kept;
};

template <class Merge>
void blend(u32* lanes, const u32* values, u32 active, Merge merge) {
    const u32* olds = &opaque(*lanes);
    const Lanes blended = eachLane([&](u32 lane) {
        const u32 old = olds[lane];
        const u32 merged = merge(old, values[lane]);
        return (active & laneBits[lane]) != 0 ? merged : old;
    });
    std::memcpy(lanes, blended.data(), sizeof blended);
}

} // namespace

u64 readSpecialSource(const Wave& wave, const RdnaOperand& source) {
    using enum RdnaOperandKind;
    switch (source.kind) {
    case Scc: return wave.state.scc;
    case Vccz: return wave.vcc() == 0 ? 1 : 0;
    case Execz: return wave.exec() == 0 ? 1 : 0;
    case LdsDirect: return readLdsDirect(wave);
    case SharedBase: return sharedAperture;
    case SharedLimit: return sharedAperture + apertureBytes - 1;
    case PrivateBase: return privateAperture;
    case PrivateLimit: return privateAperture + apertureBytes - 1;
    case FlatScratchBase: return wave.flatScratchBase();
    case FlatScratchBaseHigh: return wave.flatScratchBase() >> (source.dwords > 1 ? 0 : 32);
    default: return 0;
    }
}

u32 activeLanesApartFromExec(const Wave& wave, const Step& step, u32 first) {
    const RdnaDpp& dpp = step.inst.dpp;
    if (dpp.kind == RdnaDppKind::None) return first == 0 ? 1 : 0;

    u32 banks = 0;
    for (u32 bank = 0; bank < 4; ++bank)
        if (hasLane(dpp.bankMask, bank)) banks |= 0xfU << (4 * bank);
    u32 enabled = 0;
    for (u32 row = 0; row < passLanes; row += rowLanes)
        if (hasLane(dpp.rowMask, (first + row) / rowLanes)) enabled |= banks << row;
    if (!dpp.boundControl) enabled &= suppliedLanes(readableByDpp(wave, dpp), dppSources(dpp, first));
    return enabled & (wave.exec() >> first);
}

void readSource(const Wave& wave, const Step& step, unsigned index, u32 first, Lanes& out) {
    const RdnaOperand& source = step.inst.src[index];
    fetch(wave, step.inst, index, 0, first, out);
    const bool is16Bit = bitWidth(source.type) == 16;
    if (is16Bit && isPacked(source.type)) {
        arrangeHalves(source, out);
        return;
    }
    if (source.select != RdnaSelect::Whole) extractField(source.select, source.signExtend, out);
    if (source.absolute || source.negate) changeSign(source, is16Bit ? F16::signMask : F32::signMask, out);
}

void readSource(const Wave& wave, const Step& step, unsigned index, u32 first, LaneValues& out) {
    const RdnaOperand& source = step.inst.src[index];
    fetch(wave, step.inst, index, 0, first, out.low);
    fetch(wave, step.inst, index, 1, first, out.high);
    if (source.absolute || source.negate) changeSign(source, F64::signMask >> 32, out.high);
}

void readMixedSource(const Wave& wave, const Step& step, unsigned index, u32 first, Lanes& out) {
    readSource(wave, step, index, first, out);
    if (step.inst.src[index].type == RdnaType::BF16) {
        for (u32& value : out) value <<= 16;
        return;
    }
    widenMixed(wave, step.inst.src[index].type == RdnaType::F16, out);
}

void widenMixed(const Wave& wave, bool areHalves, Lanes& out) {
    const GuestArithmetic fp = wave.arithmetic;
    const Lanes& in = opaque(out);
    if (!areHalves) {
        if (fp.rules<F32>().flushInputs) out = eachLane([&](u32 lane) { return F32{in[lane]}.flushed().bits; });
        return;
    }
    out = eachLane([&](u32 lane) {
        const F16 half = fp.flushInput(F16::from(in[lane]));
        // The host would quiet a NaN.
        const u32 nan = u32{half.sign()} << 16 | F32::infinity | u32{half.magnitude()} << 13;
        const u32 number = fromHost<F32>(toHost(half)).bits;
        return half.isNan() ? nan : number;
    });
}

// The sign and the exponent are in one dword, so an f64 needs no 64-bit arithmetic.
template <GuestFloat F>
void flushDenormals(const u32* low, const u32* high, LaneValues& out) {
    constexpr bool isWide = sizeof(F) == 8;
    constexpr u32 sign = u64{F::signMask} >> (isWide ? 32 : 0);
    constexpr u32 exponent = u64{F::infinity} >> (isWide ? 32 : 0);
    const u32* top = isWide ? high : low;
    const Lanes kept = eachLane([&](u32 lane) { return (top[lane] & exponent) != 0 ? ~0U : 0; });
    (isWide ? out.high : out.low) = eachLane([&](u32 lane) { return top[lane] & (kept[lane] | sign); });
    if (isWide) out.low = eachLane([&](u32 lane) { return low[lane] & kept[lane]; });
}

template <GuestFloat F>
void applyOutputModifiers(const Wave& wave, const RdnaInstruction& inst, LaneValues& values) {
    const FloatRules rules = wave.arithmetic.rules<F>();
    if (inst.omod != RdnaOutputScale::None &&
        (rules.scaleOutputs || (!rules.quietNans && scalesInAnyDenormalMode(inst.opcode)))) {
        const int power = inst.omod == RdnaOutputScale::Half ? -1 : static_cast<int>(inst.omod);
        changeLanes<F>(values, [&](F a) { return scaled(a, power, rules); });
    }
    if (inst.clamp) changeLanes<F>(values, [&](F a) { return clamped(a, rules.clampNans); });
}

template void flushDenormals<F16>(const u32*, const u32*, LaneValues&);
template void flushDenormals<BF16>(const u32*, const u32*, LaneValues&);
template void flushDenormals<F32>(const u32*, const u32*, LaneValues&);
template void flushDenormals<F64>(const u32*, const u32*, LaneValues&);
template void applyOutputModifiers<F16>(const Wave&, const RdnaInstruction&, LaneValues&);
template void applyOutputModifiers<BF16>(const Wave&, const RdnaInstruction&, LaneValues&);
template void applyOutputModifiers<F32>(const Wave&, const RdnaInstruction&, LaneValues&);
template void applyOutputModifiers<F64>(const Wave&, const RdnaInstruction&, LaneValues&);

template <GuestFloat F>
void clampHalves(const Wave& wave, Lanes& values) {
    const bool clampNans = wave.arithmetic.rules<F>().clampNans;
    for (u32& value : values)
        value = clamped(F::from(value), clampNans).bits | u32{clamped(F::from(value >> 16), clampNans).bits} << 16;
}

template void clampHalves<F16>(const Wave&, Lanes&);
template void clampHalves<BF16>(const Wave&, Lanes&);

void writeLanes(Wave& wave, const RdnaOperand& destination, u32 dword, Pass pass, const u32* values) {
    if (destination.isScalar()) {
        u32& scalar = wave.state.scalars[destination.index + dword];
        scalar = FieldWriter(destination)(scalar, values[0]);
    } else if (destination.isVector()) {
        u32* lanes = &wave.row(destination, dword)[pass.first];
        if (destination.select == RdnaSelect::Whole)
            blend(lanes, values, pass.active, [](u32, u32 value) { return value; });
        else
            blend(lanes, values, pass.active, FieldWriter(destination));
    }
}

void writeRow(Wave& wave, const RdnaOperand& destination, u32 dword, u64 lanes, const LaneRow& values) {
    for (u32 first = 0; first < wave.laneCount; first += passLanes)
        writeLanes(wave, destination, dword, {first, static_cast<u32>(lanes >> first)}, &values[first]);
}

} // namespace wavelift::interpreter
