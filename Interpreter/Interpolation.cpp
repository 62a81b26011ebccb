// Attribute interpolation and direct reads of the LDS (RDNA2 manual, 10.4; RDNA3 manual, 12.2 to 12.4).
#include "Interpreter/Interpolation.hpp"

#include "Interpreter/AccessReports.hpp"
#include "Interpreter/LaneOperation.hpp"
#include "RdnaAbi/Stages/Parameters.hpp"

namespace wavelift::interpreter {
namespace {

using enum RdnaOpcode;
using namespace RdnaParameters;

constexpr u32 quadLanes = 4;

[[gnu::noinline]] void reportRead(const Wave& wave, u32 address, u32 bytes, u64 lanes) {
    LaneRow offsets;
    offsets.fill(address);
    reportOffsets(wave, MemorySpace::Lds, AccessKind::Load, bytes, lanes, offsets);
}

/// The low bits of the address are ignored. `lanes` are those that an observer is told of.
template <class T>
T readLds(const Wave& wave, u32 address, u64 lanes) {
    address -= address % sizeof(T);
    T value = 0;
    if (address + sizeof value > wave.group.ldsBytes) return value;
    if (wave.accessObserver != nullptr) [[unlikely]]
        reportRead(wave, address, sizeof value, lanes);
    std::memcpy(&value, wave.group.lds + address, sizeof value);
    return value;
}

/// One channel of an attribute.
class Parameters {
public:
    Parameters(const Wave& wave, const RdnaGraphics& graphics)
        : wave(wave), newPrimitives(bitField(wave.m0(), newPrimitiveShift + 1, wave.laneCount / quadLanes - 1)),
          start(bitField(wave.m0(), 0, 16) + graphics.attribute * (1 + std::popcount(newPrimitives)) * recordBytes +
                4 * graphics.channel) {}

    u32 read(u32 quad, u32 term, u64 lanes) const {
        const u32 primitive = std::popcount(newPrimitives & lowBits(quad));
        return readLds<u32>(wave, start + primitive * recordBytes + term * termBytes, lanes);
    }

private:
    const Wave& wave;
    const u64 newPrimitives;
    const u32 start;
};

u32 directValue(const Wave& wave, u64 lanes) {
    enum Type : u32 { UnsignedByte, UnsignedShort, Dword, SignedByte = 4, SignedShort };
    const u32 address = bitField(wave.m0(), 0, 16);
    switch (bitField(wave.m0(), 16, 3)) {
    case UnsignedByte: return readLds<u8>(wave, address, lanes);
    case UnsignedShort: return readLds<u16>(wave, address, lanes);
    case Dword: return readLds<u32>(wave, address, lanes);
    case SignedByte: return signExtend(readLds<u8>(wave, address, lanes), 8);
    case SignedShort: return signExtend(readLds<u16>(wave, address, lanes), 16);
    default: wave.fault(FaultKind::BadInstruction);
    }
}

/// Every lane of a quad that has an active one.
u64 wholeQuads(u64 lanes) {
    return ((lanes | lanes >> 1 | lanes >> 2 | lanes >> 3) & 0x1111'1111'1111'1111) * lowBits(quadLanes);
}

void loadParameters(Wave& wave, const Step& step) {
    const u64 lanes = wholeQuads(wave.exec());
    const Parameters parameters(wave, step.inst.graphics);
    LaneRow values{};
    for (u32 quad = 0; quad < wave.laneCount / quadLanes; ++quad) {
        for (u32 term = P0; term <= P20; ++term) {
            const u32 lane = quadLanes * quad + term;
            values[lane] = parameters.read(quad, term, lanes & u64{1} << lane);
        }
    }
    writeRow(wave, step.inst.dst[0], 0, lanes, values);
}

void loadDirect(Wave& wave, const Step& step) {
    const u64 lanes = wholeQuads(wave.exec());
    LaneRow values;
    values.fill(directValue(wave, lanes));
    writeRow(wave, step.inst.dst[0], 0, lanes, values);
}

/// One pass of an interpolation step: slope * coordinate + addend, on f32 values that are already flushed.
struct Interpolation {
    Lanes slope;
    Lanes coordinate;
    Lanes addend;

    void finish(Wave& wave, const Step& step, Pass pass, const GuestArithmetic& fp) const {
        LaneValues results;
        for (u32 lane = 0; lane < passLanes; ++lane) results.low[lane] = sum(HostArithmetic{}, lane).bits;
        const u32 doubtful = fp.roundsToNearest() ? doubtfulLanes<F32>(results, fp.rules<F32>()) : ~0U;
        forEachLane(doubtful & pass.active, [&](u32 lane) { results.low[lane] = sum(fp, lane).bits; });
        if (step.inst.dst[0].type == RdnaType::F16) {
            forEachLane(pass.active, [&](u32 lane) {
                results.low[lane] = fp.convert<F16>(fp.flushInput(F32{results.low[lane]})).bits;
            });
            applyOutputModifiers<F16>(wave, step.inst, results);
        } else {
            applyOutputModifiers<F32>(wave, step.inst, results);
        }
        writeResult(wave, step, 0, pass, results.low);
    }

    template <class Arithmetic>
    F32 sum(const Arithmetic& fp, u32 lane) const {
        return fp.fma(F32{slope[lane]}, F32{coordinate[lane]}, F32{addend[lane]});
    }
};

/// A row's parameter.
enum Form : u32 { SecondStep = 1, Halves = 2, TowardZero = 4 };

void readTerm(const Wave& wave, const RdnaGraphics& graphics, Pass pass, u32 term, Lanes& out) {
    const Parameters parameters(wave, graphics);
    for (u32 lane = 0; lane < passLanes; lane += quadLanes) {
        const u64 lanes = (pass.active & lowBits(quadLanes) << lane) << pass.first;
        std::fill_n(&out[lane], quadLanes, parameters.read((pass.first + lane) / quadLanes, term, lanes));
    }
}

/// gfx10 reads the parameters from the LDS. The addend is a parameter, a second source, or the destination.
void interpolateFromLds(Wave& wave, const Step& step) {
    const RdnaInstruction& inst = step.inst;
    const bool isSecond = (step.parameter & SecondStep) != 0;
    const auto asOperand = [&](Lanes& values) {
        if ((step.parameter & Halves) != 0 && inst.graphics.highHalf)
            for (u32& value : values) value >>= 16;
        widenMixed(wave, (step.parameter & Halves) != 0, values);
    };
    forEachPass(wave, step, [&](Pass pass) {
        Interpolation operands;
        readTerm(wave, inst.graphics, pass, isSecond ? P20 : P10, operands.slope);
        asOperand(operands.slope);
        readMixedSource(wave, step, 0, pass.first, operands.coordinate);
        if (inst.src[1].isPresent()) {
            readMixedSource(wave, step.parts ? step.parts->front() : step, 1, pass.first, operands.addend);
        } else {
            if (isSecond)
                std::memcpy(operands.addend.data(), &wave.row(inst.dst[0])[pass.first], sizeof(Lanes));
            else
                readTerm(wave, inst.graphics, pass, P0, operands.addend);
            asOperand(operands.addend);
        }
        operands.finish(wave, step, pass, wave.arithmetic);
    });
}

/// v_interp_p1lv_f16 takes the same half of its second source as of the parameter.
void prepareHalfAddend(Step& step) {
    step.parts = std::make_unique<std::array<Step, 2>>();
    RdnaInstruction& inst = step.parts->front().inst = step.inst;
    inst.src[1].type = RdnaType::F16;
    inst.src[1].select = inst.graphics.highHalf ? RdnaSelect::Word1 : RdnaSelect::Word0;
}

void moveParameter(Wave& wave, const Step& step) {
    constexpr std::array terms{P10, P20, P0};
    const u32 choice = step.inst.src[0].value % 4;
    if (choice >= terms.size()) return refuse(wave, step);
    forEachPass(wave, step, [&](Pass pass) {
        LaneValues values;
        readTerm(wave, step.inst.graphics, pass, terms[choice], values.low);
        applyOutputModifiers<F32>(wave, step.inst, values);
        writeResult(wave, step, 0, pass, values.low);
    });
}

/// Later chips take them from the first three lanes of each quad, active or not.
void interpolateFromQuads(Wave& wave, const Step& step) {
    const bool isSecond = (step.parameter & SecondStep) != 0;
    const auto spread = [](u32 term, Lanes& values) {
        for (u32 lane = 0; lane < passLanes; lane += quadLanes)
            std::fill_n(&values[lane], quadLanes, u32{values[lane + term]});
    };
    const GuestArithmetic fp =
        (step.parameter & TowardZero) != 0 ? wave.arithmetic.rounding(Rounding::TowardZero) : wave.arithmetic;
    forEachPass(wave, step, [&](Pass pass) {
        Interpolation operands;
        readMixedSource(wave, step, 0, pass.first, operands.slope);
        readMixedSource(wave, step, 1, pass.first, operands.coordinate);
        readMixedSource(wave, step, 2, pass.first, operands.addend);
        spread(isSecond ? P20 : P10, operands.slope);
        if (!isSecond) spread(P0, operands.addend);
        operands.finish(wave, step, pass, fp);
    });
}

} // namespace

u32 readLdsDirect(const Wave& wave) { return directValue(wave, 0); }

Step withLdsDirectCheck(Step step) {
    Step checked{.inst = step.inst};
    checked.parts = std::make_unique<std::array<Step, 2>>();
    checked.parts->front() = std::move(step);
    checked.run = [](Wave& wave, const Step& outer) {
        directValue(wave, wave.exec());
        outer.parts->front().run(wave, outer.parts->front());
    };
    return checked;
}

void addInterpolation(OpcodeTable& table) {
    table.add({DS_PARAM_LOAD}, loadParameters);
    table.add({DS_DIRECT_LOAD}, loadDirect);

    table.add({V_INTERP_MOV_F32}, moveParameter);
    table.add({V_INTERP_P1_F32}, interpolateFromLds);
    table.add({V_INTERP_P1LL_F16}, interpolateFromLds, Halves);
    table.add({V_INTERP_P1LV_F16}, interpolateFromLds, Halves, prepareHalfAddend);
    table.add({V_INTERP_P2_F16}, interpolateFromLds, Halves | SecondStep);

    // The one name that both kinds of chip use.
    table.add({V_INTERP_P2_F32}, interpolateFromQuads, SecondStep, [](Step& step) {
        if (step.inst.encoding != RdnaEncoding::Vinterp) step.run = interpolateFromLds;
    });
    table.add({V_INTERP_P10_F32, V_INTERP_P10_F16_F32}, interpolateFromQuads);
    table.add({V_INTERP_P2_F16_F32}, interpolateFromQuads, SecondStep);
    table.add({V_INTERP_P10_RTZ_F16_F32}, interpolateFromQuads, TowardZero);
    table.add({V_INTERP_P2_RTZ_F16_F32}, interpolateFromQuads, TowardZero | SecondStep);
}

} // namespace wavelift::interpreter
