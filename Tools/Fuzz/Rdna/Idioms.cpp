// Sequences without branches that compilers emit, and that an optimiser may treat as a whole.
#include "Fuzz/Rdna/Generator.hpp"

#include <utility>

namespace wavelift::fuzz {

using enum RdnaOpcode;

void Generator::idiom() {
    if (theme == Theme::Masks && random.oneIn(2)) return maskLogic();
    if ((theme == Theme::Floats || theme == Theme::Doubles) && random.oneIn(6)) return division();
    if (theme == Theme::Floats && random.oneIn(3)) return fastDivision();
    if (theme >= Theme::Floats && theme <= Theme::Halves && random.oneIn(4))
        return emit({random.oneOf({S_ROUND_MODE, S_DENORM_MODE}), constant(random.below(16))});
    switch (random.below(10)) {
    case 7: return registerArray();
    case 6: return accessInKnownLanes();
    case 0: return spill();
    case 1: return wholeWave();
    case 2: return exchangeThroughLds();
    case 3:
    case 4: return maskLogic();
    case 5:
        return emit(
            {V_MOV_B32, vectorResult(), random.oneIn(2) ? scalarSource() : randomConstant(RdnaType::F32, true)});
    default: return wideArithmetic();
    }
}

void Generator::wideArithmetic() {
    const bool subtracts = random.oneIn(3);
    const bool isScalar = random.oneIn(3);
    const auto pair = [&] {
        return isScalar || random.oneIn(4) ? sgpr(Sgpr::data + 2 * random.below(4)) : vectorSource(2, RdnaType::U64);
    };
    const Operand a = pair();
    const Operand b = random.oneIn(3) ? randomConstant(RdnaType::U32, true) : pair();
    // Now and then the halves do not belong together.
    const bool isPair = b.code < ScalarIndex::count || b.code >= vgpr(0).code;
    const Operand bHigh = isPair && !random.oneIn(4) ? b.high() : constant(random.oneOf({0, 0, -1}));
    if (isScalar) {
        const Operand result = sgpr(Sgpr::data + 2 * random.below(4));
        emit({subtracts ? S_SUB_CO_U32 : S_ADD_CO_U32, result, a, b});
        emit({subtracts ? S_SUB_CO_CI_U32 : S_ADD_CO_CI_U32, result.high(), a.high(), bHigh});
        writtenSgprs.push_back(result.code + random.below(2));
        return;
    }
    const Operand result = vectorResult(2);
    if (random.oneIn(5)) // the middle of a longer chain
        emit({subtracts ? V_SUB_CO_CI_U32 : V_ADD_CO_CI_U32, result, vcc, a, b, vcc});
    else
        emit({subtracts ? V_SUB_CO_U32 : V_ADD_CO_U32, result, vcc, a, b});
    if (random.oneIn(4)) statement();
    emit({subtracts != random.oneIn(12) ? V_SUB_CO_CI_U32 : V_ADD_CO_CI_U32, result.high(), maskResult(), a.high(),
          bHigh, vcc});
    if (random.oneIn(2))
        emit({random.oneOf({V_LSHLREV_B64, V_LSHRREV_B64, V_ASHRREV_I64}), vectorResult(2),
              constant(random.between(0, 40)), result});
}

void Generator::division() {
    const bool isWide = theme == Theme::Doubles;
    const u32 dwords = isWide ? 2 : 1;
    const RdnaType type = isWide ? RdnaType::F64 : RdnaType::F32;
    const Operand one{242};
    // a * b + c, or c - a * b
    const auto fused = [&](Operand a, Operand b, Operand c, bool negates = false) {
        RdnaFieldValues values;
        const Operand result = newVgprs(dwords);
        values[RdnaField::Dst] = result.code;
        values[RdnaField::Src0] = a.code;
        values[RdnaField::Src1] = b.code;
        values[RdnaField::Src2] = c.code;
        values[RdnaField::Neg] = negates;
        emitRow(catalog.row(isWide ? V_FMA_F64 : V_FMA_F32), values);
        return result;
    };
    const Operand dividend = vectorSource(dwords, type);
    const Operand divisor = vectorSource(dwords, type);
    const RdnaOpcode scaling = isWide ? V_DIV_SCALE_F64 : V_DIV_SCALE_F32;
    const Operand bottom = compute({scaling, null(), divisor, divisor, dividend});
    const Operand top = compute({scaling, vcc, dividend, divisor, dividend});
    Operand inverse = compute({isWide ? V_RCP_F64 : V_RCP_F32, bottom});
    // Compilers keep denormals for the refinement, whatever the kernel's MODE.
    const bool switchesMode = !isWide && random.oneIn(2);
    if (switchesMode) emit({S_DENORM_MODE, constant(15)});
    for (u32 step = 0; step < dwords; ++step) inverse = fused(fused(bottom, inverse, one, true), inverse, inverse);
    Operand quotient = compute({isWide ? V_MUL_F64 : V_MUL_F32, top, inverse});
    if (!isWide) quotient = fused(fused(bottom, quotient, top, true), inverse, quotient);
    const Operand remainder = fused(bottom, quotient, top, true);
    if (switchesMode) emit({S_DENORM_MODE, constant(bitField(program.mode, 4, 4))});
    quotient = compute({isWide ? V_DIV_FMAS_F64 : V_DIV_FMAS_F32, remainder, inverse, quotient});
    emit({isWide ? V_DIV_FIXUP_F64 : V_DIV_FIXUP_F32, vectorResult(dwords), quotient, divisor, dividend});
}

// It is folded only in the default mode, and then differs only for extreme values.
void Generator::fastDivision() {
    if (!random.oneIn(4)) program.mode = RdnaProgram().mode;
    program.hints.wantsNans = true;
    const Operand divisor = vectorSource(1, RdnaType::F32);
    Operand mantissa = compute({V_RCP_F32, compute({V_FREXP_MANT_F32, divisor})});
    Operand exponent = constant(0);
    if (!random.oneIn(3)) {
        const Operand dividend = vectorSource(1, RdnaType::F32);
        std::array factors{mantissa, compute({V_FREXP_MANT_F32, dividend})};
        if (random.oneIn(2)) std::swap(factors[0], factors[1]);
        mantissa = compute({V_MUL_F32, factors[0], factors[1]});
        exponent = compute({V_FREXP_EXP_I32_F32, dividend});
    }
    exponent = compute({V_SUB_NC_U32, exponent, compute({V_FREXP_EXP_I32_F32, divisor})});
    emit({V_LDEXP_F32, vectorResult(), mantissa, exponent});
}

// Writes one element, picked by a uniform index, of an array whose elements are fields of registers.
void Generator::registerArray() {
    const Operand index = newSgprs();
    emit({S_AND_B32, index, sgpr(Sgpr::data + random.below(8)), constant(3)});
    const u32 width = random.oneOf({16, 16, 8, 20});
    const Operand lowField = constant(lowBits(width));
    // Now and then it spills into the other field.
    const Operand element = compute({V_AND_B32, random.oneIn(6) ? constant(0x1ffff) : lowField, vectorResult()});
    for (u32 first = 0; first < 4; first += 2) {
        const Operand word = vectorResult();
        std::array fields{compute({V_AND_B32, lowField, word}), compute({V_LSHRREV_B32, constant(width), word})};
        for (u32 side = 0; side < 2; ++side) {
            if (random.oneIn(4)) continue;
            const Operand chosen = newMask();
            emit({random.oneIn(4) ? S_CMP_LG_U32 : S_CMP_EQ_U32, index, constant(first + side)});
            emitMask({S_CSELECT_B32, chosen, constant(-1), constant(0)});
            fields[side] = compute({V_CNDMASK_B32, fields[side], element, chosen});
        }
        emit({V_OR_B32, word, fields[0], compute({V_LSHLREV_B32, constant(width), fields[1]})});
    }
}

// Keeps a scalar register in a lane of a VGPR for a while.
void Generator::spill() {
    const Operand lane = constant(spillCount++);
    const Operand kept =
        random.oneOf({sgpr(Sgpr::middle), sgpr(Sgpr::middle + 1), sgpr(Sgpr::small), vcc, sgpr(Sgpr::data)});
    emit({V_WRITELANE_B32, vgpr(Vgpr::spill), kept, lane});
    random.oneIn(2) && scope.depth < 2 ? divergentIf() : block();
    emit({V_READLANE_B32, kept, vgpr(Vgpr::spill), lane});
}

// Reductions turn every lane on, and so read what inactive lanes hold.
void Generator::wholeWave() {
    const Operand saved = newMask();
    emitMask({S_OR_SAVEEXEC_B32, saved, constant(-1)});
    const Theme usual = std::exchange(theme, Theme::Masks);
    randomAlu(*random.among(catalog.byEncoding.at(RdnaEncoding::Vop2)));
    theme = usual;
    emitMask({S_MOV_B32, exec, saved});
}

// As in `if (id == 0)`, where EXEC is a constant.
void Generator::accessInKnownLanes() {
    const Operand saved = newMask();
    emitMask({S_MOV_B32, saved, exec});

    emitMask({S_AND_B32, exec, exec, constant(random.oneOf({1, 1, 2, 3, 1 << random.below(31)}))});
    nested([this] {
        randomAccess(catalog.row(
            random.oneOf({GLOBAL_STORE_B8, GLOBAL_STORE_B8, GLOBAL_STORE_B16, GLOBAL_STORE_B16, GLOBAL_STORE_B32,
                          GLOBAL_LOAD_U16, GLOBAL_LOAD_B64, DS_STORE_B8, DS_STORE_B16, DS_STORE_B32})));
    });
    emitMask({S_MOV_B32, exec, saved});
}

void Generator::exchangeThroughLds() {
    randomAccess(catalog.row(random.oneOf({DS_STORE_B32, DS_STORE_B64})));
    barrier(S_BARRIER_SIGNAL);
    randomAccess(catalog.row(random.oneOf({DS_LOAD_B32, DS_LOAD_2ADDR_B32})));
}

void Generator::maskLogic() {
    const Operand a = random.oneIn(2) ? condition() : maskSource();
    const Operand b = random.oneOf({exec, exec, constant(-1), constant(0), maskSource(), maskSource()});
    const RdnaOpcode opcode = random.oneOf(
        {S_AND_B32, S_AND_B32, S_OR_B32, S_OR_B32, S_XOR_B32, S_AND_NOT1_B32, S_OR_NOT1_B32, S_NOR_B32, S_CSELECT_B32});
    const Operand result = maskResult();
    emitMask(random.oneIn(2) ? Operation{opcode, result, a, b} : Operation{opcode, result, b, a});
    if (random.oneIn(2)) emit({V_CNDMASK_B32, vectorResult(), vectorSource(), vectorSource(), result});
}

} // namespace wavelift::fuzz
