// Writing single instructions: those whose operands the generator names, and those with random ones.
#include "Fuzz/Wave/Generator.hpp"

#include <algorithm>

namespace wavelift::wave::fuzzing {
namespace {

using enum Opcode;

Flavour flavourOf(OperandType type) {
    switch (type) {
    case OperandType::F32: return Flavour::Float;
    case OperandType::F64: return Flavour::DoubleHigh;
    case OperandType::F16:
    case OperandType::PackedF16: return Flavour::Half;
    case OperandType::Bf16:
    case OperandType::PackedBf16: return Flavour::BFloat;
    default: return Flavour::Integer;
    }
}

/// Those that rules of simplification look for, or else any.
u32 randomConstant(Random& random, Flavour flavour) {
    if (random.oneIn(2)) return randomValue(random, flavour, random.oneOf({Temper::Tame, Temper::Edges, Temper::Wild}));
    if (flavour == Flavour::Float) return std::bit_cast<u32>(random.oneOf({0.F, -0.F, 1.F, 1.F, -1.F, 2.F, .5F}));
    return random.oneOf({0U, 1U, 2U, 3U, 31U, 32U, ~0U, 1U << random.below(32), 1U << 31, 0x3c00U, 0x3ff0'0000U});
}

} // namespace

Instruction& Generator::emit(Opcode opcode, Operands operands) {
    Instruction instruction{.opcode = opcode};
    std::ranges::copy(operands, instruction.operands.begin());
    program.statements.push_back({instruction, scope.function});
    return program.statements.back().instruction;
}

u8 Generator::compute(Opcode opcode, Operands sources) {
    Instruction& instruction = emit(opcode, {newTemporaries()});
    std::ranges::copy(sources, instruction.operands.begin() + Rs1);
    return instruction.operands[Rd];
}

u8 Generator::constant(u32 value) {
    const u8 reg = newTemporaries();
    emit(MovImm, {reg}).immediate = value;
    return reg;
}

u8 Generator::special(SpecialRegister which) { return compute(MovSr, {static_cast<u8>(which)}); }

u8 Generator::apply(Opcode opcode, u8 source, u32 value) {
    const u8 reg = constant(value);
    emit(opcode, {reg, source, reg});
    return reg;
}

u8 Generator::newTemporaries(u32 count) {
    if (scope.nextTemporary + count >= registerCount) {
        isOutOfRegisters = true;
        return Reg::data;
    }
    scope.nextTemporary += count;
    return scope.nextTemporary - count;
}

u8 Generator::keepOnly(const std::function<u8()>& work) {
    const u32 first = scope.nextTemporary;
    const u8 reg = work();
    scope.nextTemporary = first;
    if (reg < first) return reg;
    const u8 kept = newTemporaries();
    if (Instruction& last = program.statements.back().instruction; last.operands[Rd] == reg)
        last.operands[Rd] = kept;
    else if (reg != kept)
        emit(Mov, {kept, reg});
    return kept;
}

Guard Generator::randomGuard() {
    if (!random.oneIn(5)) return {};
    u8 predicate = anyPredicate();
    if (isTable || random.oneIn(2)) nested([&] { predicate = condition(); });
    return {predicate, predicate == 0 || random.oneIn(2)};
}

// Neighbouring values are often equal or opposite, so two operands are too.
u8 Generator::loadOperand(OperandType type) {
    const u32 count = registersIn(type, program.setup.laneCount);
    const auto& slices = program.hints.slices;
    const size_t slice = isTable ? std::ranges::find(slices, flavourOf(type)) - slices.begin() : random.below(4);
    const u8 reg = newTemporaries(count);
    nested([&] {
        const u8 offset = scale(itemInGrid().reg, 4 * count);
        const u8 address = apply(Iadd, offset, program.hints.window + slice * sliceBytes + 4 * count * random.below(3));
        emit(count == 4 ? DeviceLoadU128 : count == 2 ? DeviceLoadU64 : DeviceLoadU32, {reg, address});
    });
    return reg;
}

u8 Generator::laneOperand() {
    const u32 lanes = program.setup.laneCount;
    switch (random.below(5)) {
    case 0: return randomIndex(lanes + 2).reg;
    case 1: return source(OperandType::Int);
    case 2: return constant(random.oneOf({0U, lanes - 1, lanes, lanes + 1, 64U, ~0U, -lanes, 1U << 31}));
    default: return constant(random.oneIn(2) ? random.below(lanes) : 1U << random.below(6));
    }
}

u8 Generator::source(OperandType type) {
    if (type == OperandType::Special) return random.below(specialRegisterCount(program.setup.encoding));
    if (type == OperandType::Predicate) return isTable || random.oneIn(2) ? condition() : anyPredicate();
    if (type == OperandType::Lane) return laneOperand();
    if (isFragment(type)) return random.oneIn(6) ? 1 : 0;

    const u32 count = registersIn(type, program.setup.laneCount);
    const u32 lastNamed = program.setup.encoding == Encoding::Wide ? maxRegisters - 1 : usualRegisterCount - 1;
    if (random.oneIn(40)) return std::min(registerCount - random.below(2), lastNamed);
    if (count <= 2 && random.oneIn(6)) {
        const u8 first = constant(randomConstant(random, count == 2 ? Flavour::DoubleLow : flavourOf(type)));
        if (count == 2) constant(randomConstant(random, flavourOf(type)));
        return first;
    }
    if (isTable && !random.oneIn(6)) return loadOperand(type);
    if (type == OperandType::Int && random.oneIn(8)) return randomIndex().reg;
    if (random.oneIn(5)) return Reg::data + 1 + random.below(8 / count) * count;
    const u8 recent = written[written.size() - 1 - random.below(std::min<size_t>(written.size(), 4))];
    return count == 2 ? recent & ~1 : recent;
}

// Pairs mostly start at even registers, so that they stay whole.
u8 Generator::result(OperandType type) {
    if (type == OperandType::Predicate) return anyPredicate();
    if (isFragment(type)) return source(type);
    const u32 count = registersIn(type, program.setup.laneCount);
    if (random.oneIn(60)) return registerCount - 1;
    u32 first = random.between(Reg::data, Reg::dataEnd - count);
    if (isTable || random.oneIn(3)) first = isTable ? written.back() + 1 : random.among(written);
    if (count > 1 && !random.oneIn(8)) first = alignUp(first, 2);
    if (first + count > Reg::dataEnd) first = Reg::data + 1;
    for (u32 index = 0; index < count; ++index) written.push_back(first + index);
    return first;
}

void Generator::randomInstruction(const OpcodeInfo& row, std::array<std::optional<u8>, fieldCount> given,
                                  std::optional<Guard> guard) {
    Instruction instruction{.opcode = row.opcode};
    for (unsigned field = fieldCount; field-- > 0;) {
        const OperandType type = row.type(field);
        if (given[field] || type == OperandType::None)
            instruction.operands[field] = given[field].value_or(0);
        else if (row.writes(field))
            instruction.operands[field] = row.family == Family::Atomic && random.oneIn(3) ? 0 : result(type);
        else if (field + 1 < fieldCount && row.type(field + 1) == type && random.oneIn(12))
            instruction.operands[field] = instruction.operands[field + 1];
        else
            instruction.operands[field] = source(type);
    }
    if (row.opcode == MovImm) instruction.immediate = randomConstant(random, program.hints.slices[0]);
    if (row.hasScope() && !row.isLocal()) instruction.scope = static_cast<wave::Scope>(random.below(4));
    if (program.setup.encoding == Encoding::Narrow && row.has(OperandType::DeviceAddress))
        instruction.hint =
            random.oneOf({CacheHint::Cached, CacheHint::Cached, CacheHint::Uncached, CacheHint::Streaming});
    if (row.opcode == Select && !encodingProblem(instruction, program.setup.encoding).empty())
        instruction.operands[Rs3] = random.between(Reg::data, Reg::dataEnd - 1);
    instruction.guard = guard ? *guard : randomGuard();
    program.statements.push_back({instruction, scope.function});
}

} // namespace wavelift::wave::fuzzing
