// The instructions whose work is a built-in routine: formatted buffers, images, ray tests and ray stacks. What is left
// here is which registers go in and come out.
#include "Interpreter/Graphics.hpp"

#include "RdnaAbi/Images/Images.hpp"
#include "RdnaAbi/Rays/Rays.hpp"

namespace wavelift::interpreter {
namespace {

using enum RdnaOpcode;

template <size_t count>
struct alignas(64) Rows : std::array<LaneRow, count> {};

void raise(const std::optional<Fault>& fault) {
    if (fault) throw GuestFault{fault->kind, fault->lane, fault->address, fault->size};
}

/// Dwords that the operand lacks are zero.
template <size_t count>
std::array<u32, count> scalarsOf(const Wave& wave, const RdnaOperand& operand, size_t dwords = count) {
    std::array<u32, count> words{};
    if (operand.isScalar())
        std::copy_n(&wave.state.scalars[operand.index], std::min<size_t>(dwords, operand.dwords), words.begin());
    return words;
}

/// The VGPR of each address dword.
struct AddressRegisters {
    explicit AddressRegisters(const RdnaImage& image) {
        for (const auto [first, dwords] : std::span(image.addresses).first(image.addressCount))
            for (u16 dword = 0; dword < dwords; ++dword) indices.at(count++) = first + dword;
    }

    Rows<16> read(const Wave& wave) const {
        Rows<16> rows;
        for (u32 dword = 0; dword < count; ++dword) rows[dword] = wave.state.vectors[indices[dword]];
        return rows;
    }

    std::array<u16, 16> indices{};
    u32 count = 0;
};

void writeVgpr(Wave& wave, u32 index, const LaneRow& values, RdnaSelect select = RdnaSelect::Whole) {
    const RdnaOperand vgpr{.index = static_cast<u16>(index),
                           .kind = RdnaOperandKind::Vector,
                           .select = select,
                           .fill = RdnaFill::Preserve};
    writeRow(wave, vgpr, 0, wave.exec(), values);
}

void writeVgprs(Wave& wave, const RdnaOperand& destination, std::span<const LaneRow> rows) {
    for (u32 dword = 0; dword < rows.size(); ++dword) writeVgpr(wave, destination.index + dword, rows[dword]);
}

void accessFormatted(Wave& wave, const Step& step) {
    const RdnaInstruction& inst = step.inst;
    const auto form = images::BufferForm::of(inst);
    const u32 flags = scalarsOf<4>(wave, inst.memory.base)[3];
    const u32 bytes = images::bufferFormatBytes(wave.generation, form.format(flags));
    const GlobalSpace elements = BufferSpace(wave, inst).elements(bytes, form.isTyped);
    elements.report(form.isStore ? AccessKind::Store : AccessKind::Load, bytes);

    Rows<3> address;
    for (u32 lane = 0; lane < wave.laneCount; ++lane) {
        setLaneValue(address[0].data(), address[1].data(), lane, elements.address(lane));
        address[2][lane] = hasLane(elements.lanes, lane) ? 1 : 0;
    }
    Rows<4> loaded{};
    raise(images::accessFormattedBuffer(*wave.group.memory,
                                        {form, flags, wave.exec(), address.data(),
                                         form.isStore ? &wave.row(inst.memory.data) : nullptr, loaded.data()}));
    if (form.isStore) return;
    if (inst.memory.lds) return SharedSpace(wave, {}, inst.memory.offset, false).store(4, loaded.data());

    const u32 wholeRows = form.d16 ? form.components / 2 : form.components;
    writeVgprs(wave, inst.dst[0], std::span(loaded).first(wholeRows));
    if (wholeRows < form.dataRows())
        writeVgpr(wave, inst.dst[0].index + wholeRows, loaded[wholeRows],
                  form.highHalf ? RdnaSelect::Word1 : RdnaSelect::Word0);
    if (inst.memory.tfe) writeVgpr(wave, inst.dst[0].index + form.dataRows(), LaneRow{});
}

images::ImageForm formOf(const Wave& wave, const RdnaInstruction& inst) {
    const auto form = images::ImageForm::of(inst);
    if (!form) wave.fault(FaultKind::BadInstruction);
    return *form;
}

Rows<4> runImageRoutine(const Wave& wave, const RdnaInstruction& inst, images::ImageForm form) {
    const Rows<16> address = AddressRegisters(inst.image).read(wave);
    Rows<4> results{};
    const RoutineReports reports(wave);
    const images::ImageAccess access{.form = form,
                                     .descriptor = scalarsOf<8>(wave, inst.memory.base, inst.image.r128 ? 4 : 8),
                                     .sampler = scalarsOf<4>(wave, inst.image.sampler),
                                     .lanes = wave.exec(),
                                     .address = address.data(),
                                     .data = inst.memory.data.isVector() ? &wave.row(inst.memory.data) : nullptr,
                                     .results = results.data(),
                                     .listener = reports.ifObserved()};
    raise(images::accessImage(wave.dispatch, *wave.group.memory, access));
    return results;
}

void accessImage(Wave& wave, const Step& step) {
    const images::ImageForm form = formOf(wave, step.inst);
    const Rows<4> results = runImageRoutine(wave, step.inst, form);
    if (form.kind != images::ImageForm::Store)
        writeVgprs(wave, step.inst.dst[0], std::span(results).first(form.dataRows()));
}

/// An image atomic does to its texel what one of these buffer atomics would.
struct ImageAtomic {
    RdnaOpcode opcode;
    RdnaOpcode narrow;
    std::optional<RdnaOpcode> wide;
};

constexpr ImageAtomic imageAtomics[] = {
    {IMAGE_ATOMIC_SWAP, BUFFER_ATOMIC_SWAP_B32, BUFFER_ATOMIC_SWAP_B64},
    {IMAGE_ATOMIC_CMPSWAP, BUFFER_ATOMIC_CMPSWAP_B32, BUFFER_ATOMIC_CMPSWAP_B64},
    {IMAGE_ATOMIC_ADD_UINT, BUFFER_ATOMIC_ADD_U32, BUFFER_ATOMIC_ADD_U64},
    {IMAGE_ATOMIC_SUB_UINT, BUFFER_ATOMIC_SUB_U32, BUFFER_ATOMIC_SUB_U64},
    {IMAGE_ATOMIC_MIN_INT, BUFFER_ATOMIC_MIN_I32, BUFFER_ATOMIC_MIN_I64},
    {IMAGE_ATOMIC_MIN_UINT, BUFFER_ATOMIC_MIN_U32, BUFFER_ATOMIC_MIN_U64},
    {IMAGE_ATOMIC_MAX_INT, BUFFER_ATOMIC_MAX_I32, BUFFER_ATOMIC_MAX_I64},
    {IMAGE_ATOMIC_MAX_UINT, BUFFER_ATOMIC_MAX_U32, BUFFER_ATOMIC_MAX_U64},
    {IMAGE_ATOMIC_AND, BUFFER_ATOMIC_AND_B32, BUFFER_ATOMIC_AND_B64},
    {IMAGE_ATOMIC_OR, BUFFER_ATOMIC_OR_B32, BUFFER_ATOMIC_OR_B64},
    {IMAGE_ATOMIC_XOR, BUFFER_ATOMIC_XOR_B32, BUFFER_ATOMIC_XOR_B64},
    {IMAGE_ATOMIC_INC_UINT, BUFFER_ATOMIC_INC_U32, BUFFER_ATOMIC_INC_U64},
    {IMAGE_ATOMIC_DEC_UINT, BUFFER_ATOMIC_DEC_U32, BUFFER_ATOMIC_DEC_U64},
    {IMAGE_ATOMIC_FCMPSWAP, BUFFER_ATOMIC_CMPSWAP_F32, BUFFER_ATOMIC_FCMPSWAP_X2},
    {IMAGE_ATOMIC_MIN_FLT, BUFFER_ATOMIC_MIN_F32, BUFFER_ATOMIC_FMIN_X2},
    {IMAGE_ATOMIC_MAX_FLT, BUFFER_ATOMIC_MAX_F32, BUFFER_ATOMIC_FMAX_X2},
    {IMAGE_ATOMIC_ADD_FLT, BUFFER_ATOMIC_ADD_F32},
    {IMAGE_ATOMIC_PK_ADD_F16, BUFFER_ATOMIC_PK_ADD_F16},
    {IMAGE_ATOMIC_PK_ADD_BF16, BUFFER_ATOMIC_PK_ADD_BF16},
};

void prepareImageAtomic(Step& step) {
    ImageAtomic atomic = imageAtomics[step.parameter];
    if (step.inst.generation >= RdnaGeneration::Rdna4) {
        if (atomic.opcode == IMAGE_ATOMIC_MIN_FLT) atomic = {atomic.opcode, BUFFER_ATOMIC_MIN_NUM_F32};
        if (atomic.opcode == IMAGE_ATOMIC_MAX_FLT) atomic = {atomic.opcode, BUFFER_ATOMIC_MAX_NUM_F32};
    }
    const auto form = images::ImageForm::of(step.inst);
    if (const auto opcode = form && form->atomicBytes == 8 ? atomic.wide : atomic.narrow; form && opcode)
        step.run = OpcodeTable::instance()[*opcode].run;
}

void intersectRays(Wave& wave, const Step& step) {
    constexpr u32 firstRayDword = 4;
    const RdnaOperand& destination = step.inst.dst[0];
    const auto form = rays::RayForm::of(step.inst);
    const AddressRegisters registers(step.inst.image);
    Rows<16> results{};
    raise(rays::intersectRays(*wave.group.memory, form, scalarsOf<4>(wave, step.inst.memory.base), wave.exec(),
                              registers.read(wave).data(), results.data(), RoutineReports(wave).ifObserved()));
    for (u32 row = destination.dwords; row < form.resultRows(); ++row)
        writeVgpr(wave, registers.indices[firstRayDword + row - destination.dwords], results[row]);
    writeVgprs(wave, destination, std::span(results).first(destination.dwords));
}

void stepRayStacks(Wave& wave, const Step& step) {
    const RdnaMemory& memory = step.inst.memory;
    const auto form = rays::StackForm::of(step.inst);
    if (!form) return refuse(wave, step);
    Rows<10> operands;
    operands[0] = wave.row(memory.address);
    operands[1] = wave.row(memory.data);
    std::copy_n(&wave.row(memory.data2), memory.data2.dwords, &operands[2]);
    Rows<3> results{};
    rays::stepStacks(wave.group, *form, wave.exec(), operands.data(), results.data(),
                     RoutineReports(wave).ifObserved());
    writeVgpr(wave, memory.address.index, results[0]);
    writeVgprs(wave, step.inst.dst[0], std::span(results).subspan(1, step.inst.dst[0].dwords));
}

} // namespace

ImageSpace::ImageSpace(Wave& wave, const RdnaInstruction& inst) : lanes(wave.exec()), texels(wave, inst.pc, 0) {
    const Rows<4> places = runImageRoutine(wave, inst, formOf(wave, inst));
    for (u32 lane = 0; lane < wave.laneCount; ++lane) {
        texels.setAddress(lane, laneValue<u64>(places[0].data(), places[1].data(), lane));
        texels.lanes |= u64{places[2][lane] != 0} << lane;
    }
    texels.lanes &= lanes;
}

void addGraphics(OpcodeTable& table) {
    for (u32 index = 0; index < std::size(imageAtomics); ++index)
        table.add({imageAtomics[index].opcode}, refuse, index, prepareImageAtomic);
    table.add(
        {IMAGE_BVH_INTERSECT_RAY, IMAGE_BVH64_INTERSECT_RAY, IMAGE_BVH_DUAL_INTERSECT_RAY, IMAGE_BVH8_INTERSECT_RAY},
        intersectRays);
    table.add({DS_BVH_STACK_PUSH4_POP1_RTN_B32, DS_BVH_STACK_PUSH8_POP1_RTN_B32, DS_BVH_STACK_PUSH8_POP2_RTN_B64},
              stepRayStacks);
    // The routines' forms tell the rest apart.
    for (u32 number = 0; number < rdnaOpcodeCount; ++number) {
        const auto opcode = static_cast<RdnaOpcode>(number);
        const std::string_view name = opcodeName(opcode);
        if (name.starts_with("image_") && table[opcode].run == nullptr) table.add({opcode}, accessImage);
        if (name.find("_format_") != std::string_view::npos) table.add({opcode}, accessFormatted);
    }
}

} // namespace wavelift::interpreter
