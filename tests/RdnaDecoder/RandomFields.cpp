// Chooses operands from the whole range of each field, and the modifiers that may apply to them.
#include "RandomFields.hpp"

#include "RdnaDecoder/RdnaDecoder.hpp"

#include <algorithm>
#include <utility>

namespace wavelift {
namespace {

using enum RdnaField;
using Class = RdnaOperandClass;
using Trait = RdnaTrait;

constexpr u32 firstVgpr = 256;

struct Chooser {
    const RdnaTarget& target;
    unsigned waveSize;
    RdnaForm form;
    std::mt19937& random;
    RdnaFieldValues values;
    bool takesLiteral = false;
    bool takesLiteral64 = false;

    u32 below(u32 limit) const { return random() % limit; }
    bool oneIn(u32 odds) const { return below(odds) == 0; }
    u32 oneOf(std::initializer_list<u32> choices) const { return choices.begin()[below(choices.size())]; }
    bool isGfx10() const { return target.generation < RdnaGeneration::Rdna3; }
    u32 nullCode() const { return isGfx10() ? 125 : 124; }

    /// A modifier that the table denies is still tried now and then, which shows a table that wrongly drops it.
    bool tries(const RdnaRow& row, Trait trait, bool isPlausible) const {
        return row.has(trait) || (isPlausible && oneIn(4));
    }

    void randomize(std::initializer_list<RdnaField> fields) {
        for (const RdnaField field : fields) values[field] = random();
    }

    u32 scalarRegister(unsigned dwords) const {
        if (dwords == 1 && oneIn(3)) return oneIn(3) ? nullCode() : 106 + below(22);
        if (dwords == 2 && oneIn(4)) return oneOf({106, 108, 122, 126, nullCode()});
        const unsigned alignment = dwords > 2 ? 4 : dwords;
        return below((106 - dwords) / alignment + 1) * alignment;
    }

    u32 inlineConstant() const { return oneIn(2) ? 128 + below(81) : 240 + below(9); }

    u32 scalarSource(unsigned dwords) const {
        if (oneIn(2)) return scalarRegister(dwords);
        if (target.isGfx1250() && oneIn(4)) return oneOf({230, 231});
        if (oneIn(4)) return oneOf({235, 236, 237, 238, 253, isGfx10() ? 251U : 253U, isGfx10() ? 252U : 253U});
        return oneIn(2) && takesLiteral ? (takesLiteral64 && dwords == 2 ? 254 : 255) : inlineConstant();
    }

    u32 operand(const RdnaSlot& slot) const {
        const unsigned dwords = waveSize == 64 ? slot.dwordsInWave64 : slot.dwords;
        const u32 vgpr = firstVgpr + (below(257 - dwords) & (target.isGfx1250() && dwords > 1 ? ~1U : ~0U));
        if (slot.type == RdnaType::LaneMask) return scalarRegister(dwords);
        const bool movesLanes = slot.field == Src0 && (form == RdnaForm::Dpp16 || form == RdnaForm::Dpp8);
        if (movesLanes) return vgpr;
        switch (form == RdnaForm::Sdwa && slot.field == Src1 ? Class::Any : slot.operandClass) {
        case Class::Vector: return vgpr;
        case Class::ScalarRegister: return scalarRegister(dwords);
        case Class::Scalar: return scalarSource(dwords);
        case Class::VectorOrConstant: return oneIn(4) ? inlineConstant() : vgpr;
        case Class::Any: return oneIn(2) ? vgpr : scalarSource(dwords);
        default: return oneIn(2) ? below(3) : below(1 << 16);
        }
    }

    void chooseSourceModifiers(const RdnaRow& row, const RdnaSlot& slot, unsigned source) {
        const u32 bit = 1U << source;
        const bool isHalves = bitWidth(slot.type) == 16;
        const bool isVop3p = row.encoding == RdnaEncoding::Vop3p;
        const bool isMove = row.mnemonic().starts_with("v_mov"); // the manual gives these neg and abs, LLVM does not
        if (tries(row, std::array{Trait::NegAbs0, Trait::NegAbs1, Trait::NegAbs2}[source], isFloat(slot.type)) &&
            !isMove) {
            values[Neg] |= random() & bit;
            if (std::ranges::count(row.slots(), CarryOut, &RdnaSlot::field) == 0) values[Abs] |= random() & bit;
            if (isPacked(slot.type) || row.has(Trait::AbsByNegHigh)) values[NegHigh] |= random() & bit;
            if (source < 2) randomize({source == 0 ? Neg0 : Neg1, source == 0 ? Abs0 : Abs1});
        }
        if (row.has(Trait::SignedByNeg) && source < 2) values[Neg] |= random() & bit;
        const bool hasSpelling = row.opcode != RdnaOpcode::V_CNDMASK_B16 || values[slot.field] >= firstVgpr;
        if (row.has(Trait::OpSel) && (isHalves || slot.type == RdnaType::PackedF32) && hasSpelling &&
            !(row.has(Trait::Matrix) && target.isGfx1250()) &&
            (row.has(Trait::Matrix) ? source == 2 : isVop3p == isPacked(slot.type)))
            values[OpSel] |= random() & bit;
        if (row.has(Trait::Mix) ||
            (isVop3p && (isHalves || slot.type == RdnaType::PackedF32) && !row.has(Trait::Matrix))) {
            const bool high = oneIn(2);
            values[source == 2 ? OpSelHigh2 : OpSelHigh] ^= high ? 0 : source == 2 ? 1 : bit;
            if (row.has(Trait::Mix) && high) values[OpSel] |= random() & bit;
        }
        if (form == RdnaForm::Sdwa && source < 2) {
            values[source == 0 ? IsScalar0 : IsScalar1] = values[slot.field] < firstVgpr;
            values[source == 0 ? Select0 : Select1] = below(7);
            if (!isFloat(slot.type) && !row.has(source == 0 ? Trait::NegAbs0 : Trait::NegAbs1))
                randomize({source == 0 ? Sext0 : Sext1});
        }
    }

    void chooseGfx1250Modifiers(const RdnaRow& row) {
        if (row.has(Trait::TruthTable)) randomize({Neg, Abs, Omod});
        if (row.has(Trait::ScaleSelect)) randomize({OpSel});
        if (row.has(Trait::Reuse)) randomize({ReuseA, ReuseB, ScaleRowA, ScaleRowB});
        if (row.has(Trait::Reuse) && row.encoding == RdnaEncoding::Vop3p)
            values[OpSel] |= random() & 4, values[OpSelHigh2] = below(2);
        if (!row.has(Trait::MatrixFormats)) return;
        const u32 formatB = below(5);
        values[OpSel] = below(5);
        values[OpSelHigh] = formatB & 3;
        values[OpSelHigh2] = formatB >> 2;
        values[ScaleFormatA] = below(3);
        values[ScaleFormatB] = below(3);
    }

    void chooseAluModifiers(const RdnaRow& row) {
        const bool hasOperands = !row.slots().empty();
        if (tries(row, Trait::Clamp, hasOperands)) randomize({Clamp});
        if (tries(row, Trait::Omod, hasOperands && isFloat(row.slots()[0].type))) randomize({Omod});
        if (row.has(Trait::Permlane) || row.has(Trait::SourceByte)) values[OpSel] = below(4);
        if (row.has(Trait::ResultByte)) values[OpSel] = 4 * below(4);
        if (row.has(Trait::Sparse) && row.has(Trait::OpSel)) values[OpSel] = below(2);
        if (row.has(Trait::Attribute) && row.encoding == RdnaEncoding::Vop3) values[Src0] = below(33) | below(4) << 6;
        if (row.has(Trait::Attribute)) values[Attribute] = below(33), values[Channel] = below(4);
        randomize({RowMask, BankMask, BoundControl, FetchInactive, WaitExport, WaitVectorDst, WaitMemorySource});
        values[DppControl] = form == RdnaForm::Dpp8 ? random()
                             : oneIn(3)             ? below(256)
                                                    : oneOf({0x101, 0x111, 0x121, 0x150, 0x160}) + below(15);
        if (form == RdnaForm::Dpp16 && oneIn(8)) values[DppControl] = oneOf({0x140, 0x141});
        values[DstSelect] = below(7);
        values[DstFill] = below(3);
        chooseGfx1250Modifiers(row);
    }

    void chooseImageModifiers(const RdnaRow& row) {
        randomize({Address1, Address2, Address3, Address4, Address5, Address6, Address7, Address8, Address9, A16});
        values[Nsa] = oneIn(2) ? 0 : 1 + below(isGfx10() ? 3 : 1);
        if (row.has(Trait::Ray)) {
            values[Dmask] = 15;
            values[R128] = values[Unorm] = 1;
            values[Glc] = values[Slc] = values[Dlc] = values[TemporalHint] = values[Scope] = 0;
            return;
        }
        randomize({Dim, Unorm, R128});
        values[Dmask] = row.has(Trait::Gather) ? 1 << below(4) : 1 + below(15);
        if (row.has(Trait::Atomic))
            values[Dmask] = row.mnemonic().ends_with("cmpswap") ? oneOf({3, 15}) : oneOf({1, 3});
        if (row.has(Trait::D16)) randomize({D16});
    }

    /// Gives the image no more address fields than its dimension needs.
    void trimImageAddresses(const RdnaRow& row) {
        const RdnaDecodeResult result = decode(target, waveSize, encode(target, row, values), 0);
        if (!result.ok()) return;
        const unsigned count = result.instruction.image.addressCount;
        std::fill(&values[Address1] + count - 1, &values[Address12] + 1, 0);
        values[Nsa] = divideRoundingUp(count - 1, 4);
    }

    void chooseMemoryModifiers(const RdnaRow& row) {
        const auto hasRole = [&](RdnaRole role) { return std::ranges::count(row.slots(), role, &RdnaSlot::role) != 0; };
        const bool isSegment = row.encoding >= RdnaEncoding::Flat && row.encoding <= RdnaEncoding::Scratch;
        const bool hasAddress = hasRole(RdnaRole::Address) || !target.isGfx1250();
        if (isSegment && (!hasRole(RdnaRole::Base) || (hasAddress && oneIn(2))))
            if (!row.slots().empty() || oneIn(2)) values[Base] = nullCode();
        if (row.encoding == RdnaEncoding::Tensor && oneIn(2)) values[Src2] = values[Src3] = nullCode();
        if (row.has(Trait::NonVolatile)) randomize({NonVolatile});
        randomize({Gds, Scope});
        if (row.slots().empty()) return;
        randomize({Glc, Slc, Dlc, Offen, Idxen, BufferFormat});
        values[TemporalHint] = below(row.has(Trait::Atomic) ? 5 : 8); // LLVM cannot spell a cascade that returns
        values[Offset] = oneIn(2) ? random() : below(256);
        if (row.encoding == RdnaEncoding::Flat && target.generation < RdnaGeneration::Rdna4) values[Offset] %= 2048;
        if (row.encoding == RdnaEncoding::Ds) randomize({Offset2});
        if (row.encoding == RdnaEncoding::Scratch) randomize({Sve});
        const bool hasVgprOffset = row.encoding == RdnaEncoding::Scratch
                                       ? values[Sve] % 2 != 0
                                       : hasRole(RdnaRole::Address) && values[Base] != nullCode();
        if (target.generation == RdnaGeneration::Gfx1250 && row.has(Trait::ScaleOffset) &&
            (hasVgprOffset || row.encoding == RdnaEncoding::Smem))
            randomize({ScaleOffset});
        if (row.encoding == RdnaEncoding::Smem && !hasRole(RdnaRole::Base) && !hasRole(RdnaRole::Data))
            values[Offset] = 0;
        if (row.has(Trait::Tfe)) values[Tfe] = oneIn(4);
        if (row.has(Trait::Lds) && !values[Tfe]) values[Lds] = oneIn(4);
    }

    void chooseOperands(const RdnaRow& row) {
        // LLVM crashes on a literal as a buffer's offset or as a barrier's number.
        takesLiteral = form == RdnaForm::Plain &&
                       (row.encoding <= RdnaEncoding::Vop3p || row.encoding == RdnaEncoding::Vopd) &&
                       row.mnemonic().find("barrier") == std::string_view::npos;
        takesLiteral64 =
            target.isGfx1250() && row.encoding <= RdnaEncoding::Vopc && row.mnemonic().ends_with("64") && oneIn(2);
        if (target.isGfx1250()) values[LiteralHigh] = random();
        values[OpSelHigh] = 3;
        values[OpSelHigh2] = 1;
        values[Literal] = random();
        for (const RdnaSlot& slot : row.slots()) {
            if (slot.operandClass == Class::Exec && row.encoding == RdnaEncoding::Vop3) values[Dst] = 126;
            if (slot.operandClass == Class::Vcc && slot.role == RdnaRole::Dst0 && oneIn(2))
                values[HasDst] = 1, values[Dst] = scalarRegister(waveSize / 32);
            if (slot.operandClass >= Class::Vcc) continue;
            const bool isHalf = bitWidth(slot.type) == 16 && !isPacked(slot.type);
            if ((isHalf && slot.role != RdnaRole::Dst0) || row.has(Trait::Mix))
                values[Literal] &= 0xffff; // LLVM prints no more than that
            if (slot.field == Literal || (slot.field == Data && row.has(Trait::Atomic) && slot.role == RdnaRole::Dst0))
                continue;
            values[slot.field] = operand(slot);
            // LLVM shows the inline floats of these as f32 bits.
            if (row.mnemonic().ends_with("8_f16") && values[slot.field] >= 240 && values[slot.field] <= 248)
                values[slot.field] = 128;
            if (slot.field >= Src0 && slot.field <= Src2)
                chooseSourceModifiers(row, slot, static_cast<unsigned>(slot.field) - static_cast<unsigned>(Src0));
            else if (isHalf && row.has(Trait::OpSel) && slot.operandClass == Class::Vector)
                values[OpSel] |= random() & 8;
        }
    }
};

std::vector<u8> randomDual(Chooser& chooser, const RdnaRow& row) {
    const bool isY = row.has(Trait::DualY);
    std::vector<const RdnaRow*> partners = rowsOf(chooser.target);
    std::erase_if(partners, [&](const RdnaRow* other) {
        return other->encoding != row.encoding || !other->has(isY ? Trait::DualX : Trait::DualY);
    });
    const RdnaRow& partner = *partners[chooser.below(partners.size())];
    const RdnaRow& x = isY ? partner : row;
    const RdnaRow& y = isY ? row : partner;
    RdnaFieldValues& values = chooser.values;
    chooser.chooseOperands(y);
    if (y.has(Trait::TruthTable)) chooser.randomize({Src2});
    for (const auto& [from, to] : {std::pair{Dst, DstY}, {Src0, Src0Y}, {Src1, Src1Y}, {Src2, Src2Y}, {Neg, NegY}})
        values[to] = std::exchange(values[from], 0);
    chooser.chooseOperands(x);
    if (((values[Dst] ^ values[DstY]) & 0xfe) == 0 && row.encoding == RdnaEncoding::Vopd3) values[DstY] ^= 2;
    return encodeDual(chooser.target, x, y, values);
}

} // namespace

std::vector<u8> randomInstruction(const RdnaTarget& target, unsigned waveSize, const RdnaRow& row, RdnaForm form,
                                  std::mt19937& random) {
    Chooser chooser{target, waveSize, form, random};
    if (isDualEncoding(row.encoding)) return randomDual(chooser, row);
    chooser.chooseOperands(row);
    if (row.encoding == RdnaEncoding::Export)
        chooser.randomize({Enable, ExportTarget, Done, Compressed, ValidMask, PerRow});
    else if (row.encoding == RdnaEncoding::Smem || row.encoding >= RdnaEncoding::Ds)
        chooser.chooseMemoryModifiers(row);
    else
        chooser.chooseAluModifiers(row);
    if (row.encoding == RdnaEncoding::Image || row.encoding == RdnaEncoding::Sample) {
        chooser.chooseImageModifiers(row);
        chooser.trimImageAddresses(row);
    }
    return encode(target, row, chooser.values, form);
}

} // namespace wavelift
