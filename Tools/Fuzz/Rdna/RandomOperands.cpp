// Random operands and modifiers for any row. Sources are often recent results, so that instructions form chains.
#include "Fuzz/Rdna/Generator.hpp"

#include "RdnaDecoder/RdnaDecoder.hpp"
#include "Support/Error.hpp"

#include <algorithm>
#include <utility>

namespace wavelift::fuzz {
namespace {

using enum RdnaField;
using Class = RdnaOperandClass;

constexpr u32 firstInlineFloat = 240, inlineFloatCount = 9;
constexpr u32 vccz = 251, execz = 252, literal64 = 254, ldsDirect = 254;
constexpr u32 scalarDataCount = Sgpr::descriptor - Sgpr::data;

bool isVector(u32 code) { return code >= vgpr(0).code; }

/// The first use of a register decides what states put in it.
void hint(std::span<std::optional<Flavour>> hints, u32 first, u32 dwords, RdnaType type) {
    for (u32 dword = 0; dword < dwords && numberOf(type) != RdnaNumber::Bits; ++dword)
        if (first + dword < hints.size() && !hints[first + dword]) hints[first + dword] = flavourOf(type, dword);
}

u32 recentOf(Random& random, const std::vector<u32>& written) {
    return written[written.size() - 1 - random.below(std::min<size_t>(written.size(), 3))];
}

} // namespace

Operand Generator::vectorSource(u32 dwords, RdnaType type) {
    if (dwords == 1 && !scope.indices.empty() && random.oneIn(isFloat(type) ? 12 : 3))
        return random.among(scope.indices).reg;
    // A table program keeps its inputs apart from its results, and from inputs of other types.
    const u32 span = isTable ? 16 : loadedVgprs;
    u32 first = 0;
    for (u32 tries = 0; tries < (isTable ? 4 : 1); ++tries) {
        first = Vgpr::data + random.below(span);
        if (program.hints.vectors[first].value_or(flavourOf(type, 0)) == flavourOf(type, 0)) break;
    }
    if (!writtenVgprs.empty() && (isTable ? random.oneIn(8) : !random.oneIn(3))) first = recentOf(random, writtenVgprs);
    if (!isTable && !unreadVgprs.empty() && random.oneIn(2)) first = random.among(unreadVgprs);
    if (dwords == 2 && !random.oneIn(8)) first &= ~1U;
    first = std::min(first, Vgpr::data + Vgpr::dataCount - dwords);
    std::erase_if(unreadVgprs, [&](u32 unread) { return unread - first < dwords; });
    hint(program.hints.vectors, first, dwords, type);
    return vgpr(first);
}

Operand Generator::scalarSource(u32 dwords, RdnaType type) {
    if (dwords <= 2 && random.oneIn(8)) {
        const Operand narrow = dwords == 1 ? random.oneOf({m0(), vcc.high(), exec.high(), sgpr(Sgpr::small)}) : vcc;
        return random.oneOf({vcc, exec, null(), narrow, narrow, sgpr(Sgpr::middle), sgpr(ScalarIndex::ttmp0 + 2)});
    }
    u32 first = Sgpr::data + random.below(8);
    if (!writtenSgprs.empty() && random.oneIn(isTable ? 8 : 2)) first = recentOf(random, writtenSgprs);
    first &= -std::min(std::bit_ceil(dwords), 4U);
    hint(program.hints.scalars, first, dwords, type);
    return sgpr(first);
}

Operand Generator::maskSource() {
    if (!scope.masks.empty() && !random.oneIn(4)) return random.among(scope.masks);
    return random.oneIn(2) ? vcc : scalarSource(maskDwords());
}

Operand Generator::vectorResult(u32 dwords) {
    u32 first = random.below(6);
    for (u32 tries = 0; tries < 2 && std::ranges::count(unreadVgprs, Vgpr::data + first) != 0; ++tries)
        first = random.below(8);
    if (isTable && !random.oneIn(6)) first = 16 + std::exchange(nextVectorResult, nextVectorResult + dwords) % 16;
    if (dwords == 2 && !isTable) first &= ~1U;
    return markWritten(Vgpr::data + std::min(first, Vgpr::dataCount - dwords), dwords);
}

Operand Generator::markWritten(u32 first, u32 dwords) {
    for (u32 dword = std::min(dwords, 4U); dword-- > 0;) {
        writtenVgprs.push_back(first + dword);
        std::erase(unreadVgprs, first + dword);
        unreadVgprs.push_back(first + dword);
    }
    return vgpr(first);
}

Operand Generator::scalarResult(u32 dwords) {
    if (dwords <= 2 && random.oneIn(12)) {
        // A table program's last instruction may do anything to EXEC.
        const Operand narrow = dwords == 1 ? random.oneOf({m0(), vcc.high()}) : vcc;
        return random.oneOf({vcc, narrow, null(), sgpr(ScalarIndex::ttmp0 + 2), isLast ? exec : vcc});
    }
    const u32 alignment = std::min(std::bit_ceil(dwords), 4U);
    u32 first = random.below(8);
    if (isTable && !random.oneIn(6)) first = 8 + std::exchange(nextScalarResult, nextScalarResult + 2) % 8;
    first = Sgpr::data + (std::min(first, scalarDataCount - dwords) & -alignment);
    writtenSgprs.push_back(first);
    return sgpr(first);
}

Operand Generator::maskResult() {
    const Operand mask = random.oneIn(3) ? vcc : scalarResult(maskDwords());
    if (!isTable) scope.masks.push_back(mask);
    return mask;
}

Operand Generator::randomConstant(RdnaType type, bool takesLiteral) {
    const Flavour flavour = flavourOf(type, 1);
    if (takesLiteral && random.oneIn(3)) {
        const Temper temper =
            random.oneOf({Temper::Tame, Temper::Edges, Temper::Edges, isTable ? Temper::Wild : Temper::Edges});
        return literal(randomValue(random, flavour, temper));
    }
    if (isFloat(type) ? !random.oneIn(4) : random.oneIn(10)) return {firstInlineFloat + random.below(inlineFloatCount)};
    // Shifts and masks by one amount often cancel.
    if (random.oneIn(4)) return latestConstant;
    return latestConstant = constant(random.oneOf(
               {0, 1, 2, -1, 4, 5, 8, 15, 16, 24, 31, 32, 63, random.between(-16, 64), random.between(0, 9)}));
}

Operand Generator::source(const RdnaSlot& slot, bool takesLiteral) {
    const u32 dwords = dwordsOf(slot);
    if (slot.type == RdnaType::LaneMask) return maskSource();
    switch (slot.operandClass) {
    case Class::Vector: return vectorSource(dwords, slot.type);
    case Class::ScalarRegister: return scalarSource(dwords, slot.type);
    case Class::VectorOrConstant:
        return random.oneIn(4) ? randomConstant(slot.type, false) : vectorSource(dwords, slot.type);
    case Class::Any:
        if (random.below(5) < 3) return vectorSource(dwords, slot.type);
        break;
    default: break;
    }
    if (isGfx1250() && random.oneIn(48)) return {flatScratchBase.code + random.below(2)};
    if (random.oneIn(24))
        return random.oneOf<Operand>(
            {scc, scc, {sharedBase.code + random.below(4)}, isGfx10() ? Operand{random.oneOf({vccz, execz})} : scc});
    const bool isScalarOpcode = slot.operandClass == Class::Scalar;
    return random.below(5) < (isScalarOpcode ? 1 : 3) ? randomConstant(slot.type, takesLiteral)
                                                      : scalarSource(dwords, slot.type);
}

void Generator::chooseOperands(const RdnaRow& row, RdnaForm form, RdnaFieldValues& values) {
    const bool movesLanes = form == RdnaForm::Dpp16 || form == RdnaForm::Dpp8;
    for (RdnaSlot slot : row.slots()) {
        if (slot.role <= RdnaRole::Dst1 || slot.operandClass >= Class::Vcc) continue;
        if (slot.operandClass == Class::Immediate) {
            values[slot.field] =
                randomValue(random, flavourOf(slot.type, 0), random.oneOf({Temper::Tame, Temper::Edges}));
            if (slot.type == RdnaType::F64)
                values[LiteralHigh] = randomValue(random, Flavour::DoubleHigh, Temper::Edges);
            continue;
        }
        if (movesLanes && slot.field == Src0) slot.operandClass = Class::Vector;
        if (form == RdnaForm::Sdwa && slot.field == Src1) slot.operandClass = Class::Any;
        const bool readsLds = isGfx10() && slot.field == Src0 && slot.operandClass == Class::Any &&
                              form == RdnaForm::Plain && random.oneIn(40);
        if (readsLds) aimAtLdsDirect();
        const Operand operand = readsLds ? Operand{ldsDirect} : source(slot, form == RdnaForm::Plain);
        values[slot.field] = operand.code;
        if (operand.code == literal(0).code) values[Literal] = operand.literal;
        if (operand.code == literal(0).code && isGfx1250() && row.encoding <= RdnaEncoding::Vopc && random.oneIn(2)) {
            values[slot.field] = literal64;
            values[LiteralHigh] =
                std::exchange(values[Literal], randomValue(random, flavourOf(slot.type, 0), Temper::Edges));
        }
        if (const u32 first = operand.code - vgpr(0).code; slot.role >= RdnaRole::ScaleA && isVector(operand.code))
            for (u32 index = first; index < std::min<size_t>(first + slot.dwords, program.hints.vectors.size());
                 ++index)
                program.hints.vectors[index] = Flavour::Scales;
    }
    for (const RdnaSlot& slot : row.slots()) {
        if (slot.role > RdnaRole::Dst1) continue;
        if (slot.operandClass == Class::Exec) {
            values[slot.field] = exec.code;
        } else if (slot.operandClass == Class::Vcc) {
            values[HasDst] = form == RdnaForm::Sdwa && slot.role == RdnaRole::Dst0 && random.oneIn(2);
            if (values[HasDst] != 0) values[Dst] = maskResult().code;
        } else if (slot.operandClass == Class::Vector) {
            // Overwriting a source lets the host merge into it, which takes other instructions.
            const u32 source = values[random.oneOf({Src0, Src1, Src2})] - vgpr(Vgpr::data).code;
            const bool overwrites = source <= Vgpr::dataCount - dwordsOf(slot) && random.oneIn(3);
            values[slot.field] =
                overwrites ? markWritten(Vgpr::data + source, dwordsOf(slot)).code : vectorResult(dwordsOf(slot)).code;
        } else {
            values[slot.field] =
                slot.type == RdnaType::LaneMask ? maskResult().code : scalarResult(dwordsOf(slot)).code;
        }
    }
}

// The decoder ignores the modifiers that a row does not take.
void Generator::chooseModifiers(const RdnaRow& row, RdnaForm form, RdnaFieldValues& values) {
    values[OpSelHigh] = row.has(RdnaTrait::Mix) ? random.bits() : 3;
    values[OpSelHigh2] = row.has(RdnaTrait::Mix) ? random.bits() : 1;
    values[IsScalar0] = !isVector(values[Src0]);
    values[IsScalar1] = !isVector(values[Src1]) && row.encoding != RdnaEncoding::Vop1;
    values[RowMask] = values[BankMask] = 0xf;
    for (const RdnaField field : {BoundControl, FetchInactive}) values[field] = random.bits() & 1;
    for (const RdnaField field : {Select0, Select1, DstSelect}) values[field] = random.below(7);
    values[DstFill] = random.below(3);
    constexpr u32 rowShiftLeft = 0x101, rowShiftRight = 0x111, rowRotate = 0x121, mirror = 0x140, share = 0x150;
    const u32 amount = random.below(15);
    values[DppControl] = form == RdnaForm::Dpp8
                             ? random.bits()
                             : random.oneOf({random.below(256), rowShiftLeft + amount, rowShiftRight + amount,
                                             rowRotate + amount, mirror + amount % 2, share + random.below(32)});
    if (!row.has(RdnaTrait::TruthTable) && (isPlain ? !random.oneIn(5) : random.oneIn(4))) return;

    for (const RdnaField field : {Neg, NegHigh, Abs, Neg0, Neg1, Abs0, Abs1, Sext0, Sext1, OpSel, OpSelHigh, OpSelHigh2,
                                  Omod, Clamp, RowMask, BankMask})
        if (random.oneIn(2) || row.has(RdnaTrait::TruthTable)) values[field] = random.bits();
    // These share their bits with Abs and OpSel.
    if (findSlot(row, RdnaRole::Dst1)) values[Abs] = values[OpSel] = 0;
    if (row.encoding == RdnaEncoding::Vopc) values[Omod] = values[Clamp] = 0;
    if (row.encoding > RdnaEncoding::Vopc || isGfx10()) return;
    constexpr u32 highHalf = 0x80;
    for (const RdnaSlot& slot : row.slots())
        if (bitWidth(slot.type) == 16 && !isPacked(slot.type) && slot.operandClass < Class::Immediate &&
            isVector(values[slot.field]) && random.oneIn(2))
            values[slot.field] |= highHalf;
}

Statement Generator::encodePair(const RdnaRow& row) {
    const bool isY = row.has(RdnaTrait::DualY);
    const RdnaRow* partner = nullptr;
    while (!partner || !partner->has(isY ? RdnaTrait::DualX : RdnaTrait::DualY))
        partner = random.among(catalog.byEncoding.at(row.encoding));
    const RdnaRow& x = isY ? *partner : row;
    const RdnaRow& y = isY ? row : *partner;

    RdnaFieldValues values;
    chooseOperands(y, RdnaForm::Plain, values);
    if (y.has(RdnaTrait::TruthTable)) values[Src2] = random.bits();
    for (const auto& [from, to] : {std::pair{Dst, DstY}, {Src0, Src0Y}, {Src1, Src1Y}, {Src2, Src2Y}})
        values[to] = values[from];
    chooseOperands(x, RdnaForm::Plain, values);
    if (row.encoding == RdnaEncoding::Vopd3 && !isPlain)
        for (const RdnaField field : {Neg, NegY}) values[field] = random.bits();
    return {encodeDual(program.target.target, x, y, values)};
}

Statement Generator::encodeAlu(const RdnaRow& row) {
    const RdnaTarget& target = program.target.target;
    RdnaFieldValues values;
    if (isDualEncoding(row.encoding)) return encodePair(row);
    RdnaForm form = random.oneOf({RdnaForm::Dpp16, RdnaForm::Dpp16, RdnaForm::Dpp8, RdnaForm::Sdwa, RdnaForm::Sdwa});
    if (!row.allows(form) || !random.oneIn(isPlain && theme != Theme::Masks ? 12 : 2)) form = RdnaForm::Plain;
    chooseOperands(row, form, values);
    chooseModifiers(row, form, values);
    if (isGfx1250() && row.has(RdnaTrait::Matrix)) chooseMatrixFormats(row, values);
    return {
        .bytes = encode(target, row, values, form), .row = form == RdnaForm::Plain ? &row : nullptr, .values = values};
}

void Generator::randomAlu(const RdnaRow& row) {
    for (u32 tries = 0; tries < 100; ++tries) {
        Statement statement = encodeAlu(row);
        if (decode(program.target.target, waveSize(), statement.bytes, 0).ok())
            return program.statements.push_back(std::move(statement));
    }
    fail(ErrorCode::Internal, "the fuzzer finds no valid operands for {}", row.mnemonic());
}

void Generator::randomInstruction(const RdnaRow& row) {
    if ((isGfx1250() && writeGfx1250Special(row)) || writeSpecial(row) || writeGraphics(row)) return;
    accessesMemory(row) ? randomAccess(row) : randomAlu(row);
    if (isGfx1250() && !program.statements.back().bytes.empty() && random.oneIn(12)) moveToHighVgprs();
}

} // namespace wavelift::fuzz
