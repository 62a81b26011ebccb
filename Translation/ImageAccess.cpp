// Images and formatted buffers: registers on their way to and from the built-in routines.
#include "RdnaAbi/Images/Descriptors.hpp"
#include "RdnaAbi/Images/Images.hpp"
#include "Translation/Addressing.hpp"
#include "Translation/Atomics.hpp"
#include "Translation/InlineSample.hpp"
#include "Translation/RoutineCall.hpp"
#include "Translation/Rules.hpp"

#include <algorithm>

namespace wavelift {
namespace {

using enum RdnaOpcode;
using images::BufferForm;
using images::ImageForm;
using Context = TranslationContext;

RoutineCall callImageRoutine(Context& context, const ImageForm& form) {
    const RdnaInstruction& inst = context.inst();
    RoutineCall call(context, form);
    call.addWords(inst.memory.base, inst.image.r128 ? 4 : 8, 8);
    call.addWords(inst.image.sampler, form.usesSampler() ? 4 : 0, 4);
    if (form.kind == ImageForm::Store) call.addRows(inst.memory.data.index, form.dataRows());
    call.skipToRow(4);
    call.addImageAddress();
    call.run(WaveRoutine::Image);
    return call;
}

void accessImage(Context& context) {
    const std::optional<ImageForm> form = ImageForm::of(context.inst());
    if (!form) return context.reject();
    const u32 resultRows = form->kind == ImageForm::Store ? 0 : form->dataRows();
    const auto call = [&] { return callImageRoutine(context, *form).results(0, resultRows); };
    putDwords(context, sampleInLineOr(context, *form, call));
}

struct ImageAtomic {
    RdnaOpcode opcode;
    std::string_view stem;
    std::string_view type; // the start of it, without the width
};

constexpr ImageAtomic imageAtomics[] = {
    {IMAGE_ATOMIC_SWAP, "swap", "b"},
    {IMAGE_ATOMIC_CMPSWAP, "cmpswap", "b"},
    {IMAGE_ATOMIC_ADD_UINT, "add", "u"},
    {IMAGE_ATOMIC_SUB_UINT, "sub", "u"},
    {IMAGE_ATOMIC_MIN_INT, "min", "i"},
    {IMAGE_ATOMIC_MAX_INT, "max", "i"},
    {IMAGE_ATOMIC_MIN_UINT, "min", "u"},
    {IMAGE_ATOMIC_MAX_UINT, "max", "u"},
    {IMAGE_ATOMIC_AND, "and", "b"},
    {IMAGE_ATOMIC_OR, "or", "b"},
    {IMAGE_ATOMIC_XOR, "xor", "b"},
    {IMAGE_ATOMIC_INC_UINT, "inc", "u"},
    {IMAGE_ATOMIC_DEC_UINT, "dec", "u"},
    {IMAGE_ATOMIC_FCMPSWAP, "cmpswap", "f"},
    {IMAGE_ATOMIC_MIN_FLT, "min", "f"},
    {IMAGE_ATOMIC_MAX_FLT, "max", "f"},
    {IMAGE_ATOMIC_ADD_FLT, "add", "f"},
    {IMAGE_ATOMIC_PK_ADD_F16, "pk_add", "f"},
    {IMAGE_ATOMIC_PK_ADD_BF16, "pk_add", "bf"},
};

template <class T>
Dwords applyAtomic(Context& context, const ImageAtomic& wanted, const Place& place) {
    const std::vector<Atomic<T>> rows = atomics<T>();
    const Atomic<T>& atomic = *std::ranges::find_if(
        rows, [&](const Atomic<T>& row) { return row.stem == wanted.stem && row.type.starts_with(wanted.type); });
    const RdnaOperand& operand = context.inst().memory.data;
    const T data = fetchValue<T>(context, operand);
    return dwordsOf(atomic.apply(context, place, data, atomic.hasSecond ? fetchValue<T>(context, operand, 1) : data));
}

void updateImage(Context& context, const ImageAtomic& atomic) {
    const std::optional<ImageForm> form = ImageForm::of(context.inst());
    if (!form) return context.reject();
    const Dwords located = callImageRoutine(context, *form).results(0, 3);
    const IrU64 address = pack(located[0], located[1]);
    const IrBool inRange = located[2] != 0;
    const Place place{address, context.exec() & inRange, true};
    const Dwords old = form->atomicBytes == 4 ? applyAtomic<IrU32>(context, atomic, place)
                                              : applyAtomic<IrU64>(context, atomic, place);
    if (context.inst().memory.returns) putDwords(context, old);
}

/// Formats of one size have consecutive numbers, so this takes few tests.
IrU32 elementBytes(Context& context, const BufferForm& form, IrU32 descriptorFlags) {
    const auto bytesOf = [&](u32 format) { return images::bufferFormatBytes(form.generation, format); };
    if (form.isTyped) return context.constant(bytesOf(form.typedFormat));
    const u32 highest = form.format(~0U);
    const IrU32 format = descriptorFlags >> 12 & highest;
    IrU32 bytes = context.constant(0U);
    for (u32 number = 1; number <= highest; ++number)
        if (bytesOf(number) != bytesOf(number - 1)) bytes = select(format >= number, bytesOf(number), bytes);
    return bytes;
}

/// Whether each value is a whole dword of the element, in its own place, so that nothing is converted. Nothing if that
/// cannot be so.
std::optional<IrBool> isUnconverted(Context& context, const BufferForm& form, IrU32 descriptorFlags) {
    const auto suits = [&](u32 number) {
        const images::Format& format = images::formatOf(form.generation, number);
        return format.isForBuffers && format.channels[0].bits == 32 && format.bytes == 4 * form.components;
    };
    if (form.d16 || (form.isTyped && !suits(form.typedFormat))) return std::nullopt;
    if (form.isTyped) return context.constant(true);
    const u32 highest = form.format(~0U);
    const IrU32 format = descriptorFlags >> 12 & highest;
    IrBool isSuited = context.constant(false);
    for (u32 number = 1; number <= highest; ++number)
        if (suits(number)) isSuited = isSuited | (format == number);
    const IrU32 moved = field(descriptorFlags ^ images::plainSelectors, 0, 3 * form.components);
    return isSuited & ((moved | images::reservedSelectors(descriptorFlags)) == 0);
}

void accessFormattedBuffer(Context& context) {
    const RdnaInstruction& inst = context.inst();
    const BufferForm form = BufferForm::of(inst);
    const IrU32 flags = context.fetch(inst.memory.base, 3);
    const auto buffer = bufferAddressing(context);
    const auto elements = [&](IrU32 bytes, bool isKnownLinear) {
        return buffer->placeOf(context.exec(), context.constant(0U), bytes, isKnownLinear);
    };
    const auto byRoutine = [&] {
        const Place place = elements(elementBytes(context, form, flags), false);
        RoutineCall call(context, form);
        call.addWord(flags);
        for (const IrU32 half : dwordsOf(std::get<IrU64>(place.address))) call.addRow(half);
        call.addRow(convert<u32>(place.active));
        if (form.isStore) call.addRows(inst.memory.data.index, form.dataRows());
        call.run(WaveRoutine::FormattedBuffer);
        return call.results(0, form.isStore ? 0 : form.dataRows());
    };
    const auto inLine = [&] {
        const u32 bytes = 4 * form.components;
        const Place place = elements(context.constant(bytes), true);
        if (!form.isStore) return place.load(bytes);
        place.store(bytes, fetchDwords(context, inst.memory.data, bytes));
        return Dwords{};
    };
    const std::optional<IrBool> unconverted = isUnconverted(context, form, flags);
    Dwords data = unconverted ? branchForDwords(*unconverted & buffer->isLinear(), inLine, byRoutine) : byRoutine();
    if (form.isStore) return;

    if (inst.memory.lds) return writeLoaded(context, data, {"b32", 4});
    if (form.d16 && form.components % 2 != 0)
        data.back() = withField(context.fetch(inst.dst[0], data.size() - 1), form.highHalf ? 16 : 0, 16, data.back());
    if (inst.memory.tfe) data.push_back(context.constant(0U));
    putDwords(context, data);
}

} // namespace

void addImageRules(Rules& rules) {
    for (unsigned number = 0; number < rdnaOpcodeCount; ++number) {
        const auto opcode = static_cast<RdnaOpcode>(number);
        const std::string_view name = opcodeName(opcode);
        if (name.find("_format_") != std::string_view::npos) rules.add({opcode}, accessFormattedBuffer);
        if (name.starts_with("image_") && !name.starts_with("image_atomic") && !name.starts_with("image_bvh"))
            rules.add({opcode}, accessImage);
    }
    for (const ImageAtomic& atomic : imageAtomics)
        rules.custom({atomic.opcode}, [&atomic](Context& context) { updateImage(context, atomic); });
}

} // namespace wavelift
