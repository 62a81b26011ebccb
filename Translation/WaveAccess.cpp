// The part of TranslationContext that knows the wave: its lanes, its place in the workgroup and its addresses.
#include "RdnaDecoder/DppSource.hpp"
#include "Translation/TranslationContext.hpp"

namespace wavelift {
namespace {

constexpr u32 rowLanes = 16;

/// The lane that `lane` reads; nothing if that is outside its row.
std::optional<u32> dppSourceLane(const RdnaDpp& dpp, u32 lane) {
    const u32 place = lane % rowLanes;
    const u32 row = lane - place;
    switch (dpp.kind) {
    case RdnaDppKind::QuadPermute: return (lane & ~3U) | bitField(dpp.argument, 2 * (lane % 4), 2);
    case RdnaDppKind::RowShiftLeft:
        return place + dpp.argument < rowLanes ? std::optional(lane + dpp.argument) : std::nullopt;
    case RdnaDppKind::RowShiftRight: return place >= dpp.argument ? std::optional(lane - dpp.argument) : std::nullopt;
    case RdnaDppKind::RowRotateRight: return row + (place - dpp.argument) % rowLanes;
    case RdnaDppKind::RowMirror: return lane ^ 15;
    case RdnaDppKind::RowHalfMirror: return lane ^ 7;
    case RdnaDppKind::RowShare: return row + dpp.argument;
    case RdnaDppKind::RowXorMask: return lane ^ dpp.argument;
    case RdnaDppKind::Dpp8: return (lane & ~7U) | bitField(dpp.argument, 3 * (lane % 8), 3);
    case RdnaDppKind::None: break;
    }
    return lane;
}

} // namespace

TranslationContext::TranslationContext(IrBuilder& builder, const RdnaProgram& program,
                                       const TranslationOptions& options)
    : IrWavePlace(builder, options.groupSize, maxWorkgroupSize), program(program), options(options),
      registers(builder) {
    builder.clipsLocalByBytes = isAtLeast(RdnaGeneration::Rdna4); // RDNA4 manual 3.3.5.1
}

void TranslationContext::begin(const RdnaInstruction& next, u32 modeBits) {
    instruction = &next;
    builder.pc = next.pc;
    mode = FloatMode(modeBits, program.target.generation);
    outcome = {};
    seesSignalingHalves = !mode.quietsNans;
    currentWriteMask = std::nullopt;
    movedSource = std::nullopt;
    infinityAllowed = std::nullopt;

    // Halves are computed in f32, where they are never denormal. They are flushed as they are read and written.
    builder.f32Rule = isHalf(next.src[0].type) ? ignoringDenormals(mode.f64) : mode.f32;
    if (isBFloat(next.src[0].type)) builder.f32Rule = {}; // CDNA5 manual 7.7
    builder.f64Rule = mode.f64;
    if (next.dpp.kind != RdnaDppKind::None) applyDpp();
}

void TranslationContext::replaceSource(IrU32 value) {
    movedSource = value;
    if (inst().dpp.kind != RdnaDppKind::None) applyDpp();
}

void TranslationContext::applyDpp() {
    const RdnaDpp& dpp = inst().dpp;
    const IrU32 lanes = builder.lanes([&](u32 lane) { return dppSourceLane(dpp, lane).value_or(lane); });
    Gathered moved = gather(fetch(inst().src[dppSourceOf(inst())]), lanes, dpp.fetchInactive, dpp.boundControl);

    const auto inRow = [&](u32 lane) { return dppSourceLane(dpp, lane).has_value(); };
    const bool shifts = dpp.kind == RdnaDppKind::RowShiftLeft || dpp.kind == RdnaDppKind::RowShiftRight;
    if (shifts && dpp.boundControl) moved.value = select(lanesWhere(inRow), moved.value, 0);
    movedSource = moved.value;
    narrowWriteMask(moved.enabled & lanesWhere([&](u32 lane) {
                        return bitField(dpp.rowMask, lane / rowLanes, 1) != 0 &&
                               bitField(dpp.bankMask, lane % rowLanes / 4, 1) != 0 && (dpp.boundControl || inRow(lane));
                    }));
}

Gathered TranslationContext::gather(IrU32 source, IrU32 lane, bool fetchInactive, bool boundControl) {
    if (fetchInactive) return {shuffle(source, lane), constant(true)};
    if (boundControl) return {shuffle(select(exec(), source, 0), lane), constant(true)};
    return {shuffle(source, lane), shuffle(convert<u32>(exec()), lane) != 0};
}

IrBool TranslationContext::exec() {
    const IrU32 lowHalf = registers.scalar(ScalarIndex::execLo);
    const IrU32 highHalf = waveSize() == 64 ? registers.scalar(ScalarIndex::execHi) : lowHalf;
    const std::array bits{lowHalf.value, highHalf.value};
    if (execLanes.block != builder.block || execLanes.bits != bits)
        execLanes = {builder.block, bits, waveSize() == 64 ? unballot(pack(lowHalf, highHalf)) : unballot(lowHalf)};
    return execLanes.lanes;
}

IrBool TranslationContext::writeMask() {
    if (!currentWriteMask) currentWriteMask = exec();
    return *currentWriteMask;
}

IrBool TranslationContext::isMaskEmpty(unsigned index) {
    return waveSize() == 64 ? registers.scalarPair(index) == 0 : registers.scalar(index) == 0;
}

IrU32 TranslationContext::firstActiveLane() {
    const IrU32 zeros = waveSize() == 64 ? low(trailingZeros(registers.scalarPair(ScalarIndex::execLo)))
                                         : trailingZeros(registers.scalar(ScalarIndex::execLo));
    return zeros & (waveSize() - 1);
}

IrBool TranslationContext::lanesWhere(const std::function<bool(u32)>& holds) {
    IrLanes lanes(waveSize());
    for (u32 lane = 0; lane < lanes.size(); ++lane) lanes[lane] = holds(lane) ? 1 : 0;
    return {&builder, builder.function.laneConstant(IrType::Bool, std::move(lanes))};
}

void TranslationContext::forEachLane(IrU64 laneBits, const std::function<void(IrU32 lane)>& body) {
    const IrVar<u64> remaining = builder.variable<u64>();
    builder.write(remaining, laneBits);
    builder.when(builder.read(remaining) != 0, [&] {
        builder.doWhile([&] {
            const IrU64 lanes = builder.read(remaining);
            body(low(trailingZeros(lanes)));
            const IrU64 rest = lanes & (lanes - 1);
            builder.write(remaining, rest);
            return rest != 0;
        });
    });
}

IrU32 TranslationContext::clusterId(unsigned axis) {
    const u32 size = options.clusterSize[axis];
    return size == 1 ? groupId(axis) : groupId(axis) / constant(size);
}

IrU32 TranslationContext::idInCluster(unsigned axis) {
    const u32 size = options.clusterSize[axis];
    if (size == 1) return constant(0U);
    const IrU32 first = clusterId(axis) * size;
    return groupId(axis) - first;
}

IrU32 TranslationContext::rankInCluster() {
    IrU32 rank = idInCluster(2);
    for (const unsigned axis : {1U, 0U}) {
        const IrU32 before = rank * options.clusterSize[axis];
        rank = before + idInCluster(axis);
    }
    return rank;
}

IrU64 TranslationContext::codeAddress(u64 pc) {
    const IrU32 lowHalf = builder.constantWord(codeAddressOffset);
    return offsetBy(pack(lowHalf, builder.constantWord(codeAddressOffset + 4)), static_cast<i64>(pc));
}

IrU64 TranslationContext::scratchAddress() {
    return convert<u64>(waveIndex() * (waveSize() * options.scratchBytesPerLane)) + scratchWindow;
}

IrU64 TranslationContext::flatScratchBase() {
    return pack(waveIndex() * options.scratchBytesPerLane, constant(static_cast<u32>(flatScratchAperture >> 32)));
}

} // namespace wavelift
