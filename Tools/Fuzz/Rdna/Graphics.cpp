// Images, ray tests and stacks, interpolation and exports, each with operands that make it do its work.
#include "Fuzz/Rdna/Generator.hpp"

#include "InstructionCases/Formula.hpp"
#include "RdnaDecoder/RdnaDecoder.hpp"
#include "Support/Error.hpp"

namespace wavelift::fuzz {
namespace {

using enum RdnaOpcode;
using enum RdnaField;

constexpr u32 maxAddressDwords = 13;

/// The VGPR of each address dword.
std::vector<Operand> addressesOf(const RdnaInstruction& inst) {
    std::vector<Operand> registers;
    for (const auto [first, dwords] : std::span(inst.image.addresses).first(inst.image.addressCount))
        for (u32 dword = 0; dword < dwords; ++dword) registers.push_back(vgpr(first + dword));
    return registers;
}

} // namespace

bool Generator::writeGraphics(const RdnaRow& row) {
    if (row.encoding == RdnaEncoding::Export)
        exportValues(row);
    else if (row.has(RdnaTrait::Attribute) || row.opcode == DS_DIRECT_LOAD)
        readParameter(row);
    else if (isNamed(row, "bvh_stack"))
        stepRayStack(row);
    else if (isNamed(row, "image_"))
        accessImage(row);
    else
        return false;
    return true;
}

/// Calls `choose` until it gives fields that decode.
std::pair<RdnaFieldValues, RdnaInstruction> Generator::findValid(const RdnaRow& row,
                                                                 const std::function<void(RdnaFieldValues&)>& choose) {
    const RdnaTarget& target = program.target.target;
    for (u32 tries = 0; tries < 100; ++tries) {
        RdnaFieldValues values;
        choose(values);
        if (const RdnaDecodeResult result = decode(target, waveSize(), encode(target, row, values), 0); result.ok())
            return {values, result.instruction};
    }
    fail(ErrorCode::Internal, "the fuzzer finds no valid operands for {}", row.mnemonic());
}

void Generator::exportValues(const RdnaRow& row) {
    const auto choose = [&](RdnaFieldValues& values) {
        for (const RdnaField field : {Enable, Done, Compressed, ValidMask, PerRow}) values[field] = random.bits();
        values[ExportTarget] = random.oneOf({random.below(9), 12 + random.below(5), 20U, random.below(64)});
        for (const RdnaField field : {Src0, Src1, Src2, Src3}) values[field] = vectorSource(1, RdnaType::F32).code;
    };
    emitRow(row, findValid(row, choose).first);
}

void Generator::aimAtLdsDirect() {
    constexpr u32 dwordType = 2 << 16, otherTypesAndAddress = 0x5'0fff;
    if (random.oneIn(16)) return;
    if (random.oneIn(2))
        emit({S_OR_B32, m0(), sgpr(Sgpr::limit), constant(dwordType)});
    else
        emit({S_AND_B32, m0(), random.oneIn(2) ? scalarSource() : constant(random.bits()),
              constant(otherTypesAndAddress)});
}

void Generator::readParameter(const RdnaRow& row) {
    constexpr u32 masksAndLowOffsets = 0xffff'01ff;
    if (row.opcode == DS_DIRECT_LOAD)
        aimAtLdsDirect();
    else if (random.oneIn(4))
        emit({S_MOV_B32, m0(), constant(random.oneOf({0U, random.bits() & masksAndLowOffsets}))});
    else if (!random.oneIn(8))
        emit({S_AND_B32, m0(), scalarSource(1, RdnaType::U32), constant(masksAndLowOffsets)});
    program.hints.usual = isNamed(row, "f16") ? Flavour::Half : Flavour::Float;
    const auto choose = [&](RdnaFieldValues& values) {
        chooseOperands(row, RdnaForm::Plain, values);
        chooseModifiers(row, RdnaForm::Plain, values);
        values[Attribute] = random.below(random.oneIn(8) ? 64 : 3);
        values[Channel] = random.below(4);
        if (row.opcode == V_INTERP_MOV_F32)
            values[findSlot(row, RdnaRole::Src0)->field] = random.below(random.oneIn(16) ? 4 : 3);
        if (row.encoding == RdnaEncoding::Vop3) values[Src0] = values[Attribute] | random.below(8) << 6;
    };
    emitRow(row, findValid(row, choose).first);
}

void Generator::stepRayStack(const RdnaRow& row) {
    // These keep the stacks in the LDS, where those of some lanes overlap.
    constexpr u32 countedFields = 0x00fc'0007, trackedFields = 0xe01f'8ce7;
    RdnaFieldValues values;
    const Operand address = vectorResult();
    if (!random.oneIn(8))
        emit({V_AND_B32, address, vectorSource(), constant(isGfx12() ? trackedFields : countedFields)});
    values[Address] = address.code;
    values[Data2] = vectorSource(findSlot(row, RdnaRole::Data2)->dwords, RdnaType::U32).code;
    values[Data] = random.oneIn(2) ? compute({V_MOV_B32, constant(random.oneOf({-1, -1, -1, -2, -7, -8}))}).code
                                   : values[Data2] + random.below(4);
    values[Dst] = vectorResult(findSlot(row, RdnaRole::Dst0)->dwords).code;
    values[Offset] = random.oneOf({8U, 8U, 4U, random.below(32)});
    values[Offset2] = random.below(256);
    values[Offset] |= values[Offset2] << 8;
    emitRow(row, values);
}

/// Usually loaded from memory, as shaders have it, and sometimes constant.
Operand Generator::resource(u32 first, u32 dwords) {
    const Operand registers = newSgprs(dwords);
    if (random.oneIn(6)) {
        const Resources known(random, program.target.target.generation, program.hints.image.value_or(ImageUse{}));
        for (u32 index = 0; index < dwords; ++index)
            emit({S_MOV_B32, sgpr(registers.code + index), constant(known.dwords[first + index])});
        return registers;
    }
    emit({S_MOV_B32, registers, constant(static_cast<i64>(caseMemoryAddress))});
    emit({S_MOV_B32, registers.high(), constant(static_cast<i64>(caseMemoryAddress >> 32))});
    RdnaFieldValues values;
    values[Data] = values[Base] = registers.code;
    values[Offset] = Resources::offset + 4 * first;
    values[ScalarOffset] = null().code;
    emitRow(catalog.row(dwords == 8 ? S_LOAD_B256 : S_LOAD_B128), values);
    return registers;
}

void Generator::accessImage(const RdnaRow& row) {
    const bool isRay = row.has(RdnaTrait::Ray), isAtomic = row.has(RdnaTrait::Atomic), isStore = isNamed(row, "store");
    const bool isSampled = findSlot(row, RdnaRole::Sampler) != nullptr && !isNamed(row, "msaa");
    const u32 atomicDwords = isAtomic ? random.oneOf({1, 1, 2}) : 0;
    const u32 dim = isNamed(row, "msaa") ? 6 + random.below(2) : random.oneIn(3) ? 1 : random.below(isSampled ? 6 : 8);
    if (!isRay && !program.hints.image) program.hints.image = {dim, 4 * atomicDwords, isStore};
    if (isRay || random.oneIn(2)) program.hints.usual = Flavour::Float;
    program.hints.hasResources = usesGlobalMemory = true;

    const Operand descriptor = isRay ? resource(Resources::bvh, 4) : resource(Resources::image, 8);
    const Operand sampler = isSampled ? resource(Resources::sampler, 4) : descriptor;
    const u32 dataDwords = isRay ? findSlot(row, RdnaRole::Dst0)->dwords : 5;
    const Operand data = isStore ? vectorSource(dataDwords) : vectorResult(dataDwords);
    const auto choose = [&](RdnaFieldValues& values) {
        for (const RdnaField field : {Glc, Slc, Dlc, RdnaField::Scope, TemporalHint}) values[field] = random.bits();
        for (const RdnaField field : {A16, D16, Unorm, Tfe}) values[field] = random.oneIn(4);
        values[Lwe] = random.oneIn(32);
        values[R128] = isRay || random.oneIn(12);
        values[Dim] = isRay ? 0 : random.oneIn(8) ? dim : program.hints.image->dim;
        values[Dmask] = random.oneOf({15U, 1U << random.below(4), random.below(16)});
        if (isAtomic && !random.oneIn(16)) values[Dmask] = lowBits(atomicDwords * (isNamed(row, "cmpswap") ? 2 : 1));
        values[Base] = descriptor.code;
        values[Sampler] = sampler.code;
        values[Data] = data.code;
        values[Nsa] = random.oneIn(2) ? 0 : random.below(4);
        values[Address] = vectorSource(maxAddressDwords, isSampled || isRay ? RdnaType::F32 : RdnaType::U32).code;
        for (u32 field = 0; field < maxAddressDwords - 1; ++field)
            values[static_cast<RdnaField>(static_cast<u32>(Address1) + field)] =
                Vgpr::data + random.below(isTable ? 16 : 2 * loadedVgprs);
    };
    const auto [values, inst] = findValid(row, choose);

    const std::vector<Operand> address = addressesOf(inst);
    const auto keepBits = [&](Operand reg, u32 mask) {
        if (!random.oneIn(24)) emit({V_AND_B32, reg, reg, constant(mask)});
    };
    if (isRay) {
        constexpr u32 flagBits = 0xffc0'0000;
        keepBits(address[0], nodePointerMask >> (dataDwords > 4 ? 2 : 0));
        if (row.opcode != IMAGE_BVH_INTERSECT_RAY) keepBits(address[1], random.oneIn(3) ? flagBits : 0);
        for (size_t node = 10; dataDwords > 4 && node < address.size(); ++node)
            keepBits(address[node], nodePointerMask);
    } else if (!isSampled) {
        for (size_t axis = 0; axis < address.size(); ++axis)
            keepBits(address[axis], (axis == 0 ? 7 : 1) | (inst.image.a16 ? 1 << 16 : 0));
    }
    emitRow(row, values);
}

} // namespace wavelift::fuzz
