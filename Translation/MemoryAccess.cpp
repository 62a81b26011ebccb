#include "Translation/MemoryAccess.hpp"

namespace wavelift {

Dwords Place::load(unsigned bytes) const {
    Dwords data = std::visit([&](auto at) { return active.builder->load(at, active, bytes); }, address);
    for (IrU32& dword : data) dword = masked(dword);
    return data;
}

void Place::store(unsigned bytes, std::span<const IrU32> data) const {
    std::visit([&](auto at) { active.builder->store(at, active, bytes, data); }, address);
}

Dwords fetchDwords(TranslationContext& context, const RdnaOperand& operand, unsigned bytes) {
    Dwords data(divideRoundingUp(bytes, 4));
    for (unsigned dword = 0; dword < data.size(); ++dword) data[dword] = context.fetch(operand, dword);
    if (operand.select == RdnaSelect::Word1) data[0] = data[0] >> 16;
    return data;
}

void putDwords(TranslationContext& context, const Dwords& data) {
    for (unsigned dword = 0; dword < data.size(); ++dword) context.put(context.inst().dst[0], dword, data[dword]);
}

void writeLoaded(TranslationContext& context, Dwords data, const Transfer& transfer) {
    const RdnaInstruction& inst = context.inst();
    if (transfer.isSigned) data[0] = field(data[0], 0, 8 * transfer.bytes, true);
    if (inst.memory.lds) {
        const IrU32 address = offsetBy(ldsAddressByLane(context), inst.memory.offset);
        return Place{address, context.exec()}.store(4, std::span(data).first(1));
    }
    if (inst.memory.tfe) data.push_back(context.constant(0U));
    context.write(inst.dst[0], data[0]);
    for (unsigned dword = 1; dword < data.size(); ++dword) context.put(inst.dst[0], dword, data[dword]);
}

IrU32 dwordAt(std::span<const IrU32> data, IrU32 number) {
    IrU32 dword = data[0];
    for (u32 other = 1; other < data.size(); ++other) dword = select(number == other, data[other], dword);
    return dword;
}

Dwords branchForDwords(IrBool condition, const std::function<Dwords()>& ifTrue, const std::function<Dwords()>& ifFalse,
                       bool rarelyTrue) {
    IrBuilder& builder = *condition.builder;
    const IrBlockId first = builder.function.addBlock();
    const IrBlockId second = builder.function.addBlock();
    const IrBlockId after = builder.function.addBlock();
    builder.branch(condition, first, second, rarelyTrue);
    std::vector<IrVar<u32>> results;
    for (const IrBlockId way : {first, second}) {
        builder.block = way;
        const Dwords values = way == first ? ifTrue() : ifFalse();
        while (results.size() < values.size()) results.push_back(builder.variable<u32>());
        for (size_t index = 0; index < results.size(); ++index) builder.write(results[index], values[index]);
        builder.jump(after);
    }
    builder.block = after;
    Dwords values;
    for (const IrVar<u32> result : results) values.push_back(builder.read(result));
    return values;
}

void countUpTo(IrBuilder& builder, u32 count, const std::function<void(IrU32 index)>& body) {
    const IrVar<u32> counter = builder.variable<u32>();
    builder.write(counter, builder.constant(0U));
    builder.doWhile([&] {
        const IrU32 index = builder.read(counter);
        body(index);
        builder.write(counter, index + 1);
        return builder.read(counter) != count;
    });
}

IrU32 ldsAddressByLane(TranslationContext& context) {
    const IrU32 start = field(context.registers.scalar(ScalarIndex::m0), 0, context.isGfx1250() ? 20 : 16);
    return start + (context.builder.laneId() << 2);
}

Place placeForWave(TranslationContext& context, IrU64 address) {
    return {address, context.lanesWhere([](u32 lane) { return lane == 0; })};
}

} // namespace wavelift
