#include "Fuzz/Wave/Generator.hpp"

#include <algorithm>

namespace wavelift::wave::fuzzing {
namespace {

using enum Opcode;

constexpr u32 programsPerTable = 3; // one in this many is a table program
constexpr u32 rowsPerTable = 4;

u32 volumeOf(const std::array<u32, 3>& size) { return size[0] * size[1] * size[2]; }

bool hasAny(const OpcodeInfo& row, std::initializer_list<OperandType> types) {
    return std::ranges::any_of(types, [&](OperandType type) { return row.has(type); });
}

bool isAccess(const OpcodeInfo& row) { return hasAny(row, {OperandType::LocalAddress, OperandType::DeviceAddress}); }

} // namespace

RandomProgram generateProgram(Encoding encoding, u64 seed, u64 number) {
    for (u64 attempt = 0;; ++attempt)
        if (std::optional<RandomProgram> program = Generator(encoding, seed, number, attempt).run()) return *program;
}

Generator::Generator(Encoding encoding, u64 seed, u64 number, u64 attempt)
    : number(number), random{seed, number, attempt, static_cast<u64>(encoding)},
      isTable(number % programsPerTable == 0) {
    program.declared.name = "fuzz";
    program.setup.encoding = encoding;
    for (const OpcodeInfo& row : opcodeInfos)
        if (row.isIn(encoding)) rows.push_back(&row);
}

std::optional<RandomProgram> Generator::run() && {
    chooseLaunch();
    chooseMemory();
    chooseRegisters();
    isTable ? writeTableProgram() : writeKernel();
    return isOutOfRegisters ? std::nullopt : std::optional(std::move(program));
}

void Generator::chooseLaunch() {
    Setup& setup = program.setup;
    const u32 lanes = setup.laneCount = random.oneOf({8, 16, 32, 32, 64});
    const u32 any = random.between(1, 2 * lanes);
    const u32 width = random.oneOf({2, 3, 4, 8, 16});
    Dim3& size = program.declared.groupSize;
    switch (random.below(6)) {
    case 0: size = {any, 1, 1}; break;
    case 1: size = {width, static_cast<u32>(divideRoundingUp(any, width)), 1}; break;
    case 2: size = random.oneOf<Dim3>({{4, 4, 2}, {3, 2, 3}, {8, 8, 1}, {16, 4, 1}, {1, 9, 2}}); break;
    default: size = {lanes * random.oneOf({1, 2, 2}), 1, 1};
    }
    // An access takes its fast path only from its second run on.
    setup.grid = random.oneOf<Dim3>({{1, 1, 1}, {2, 1, 1}, {2, 1, 1}, {2, 1, 1}, {3, 1, 1}, {1, 2, 1}, {2, 1, 2}});
    if (volumeOf(size) * volumeOf(setup.grid) > maxItems) setup.grid = {maxItems / volumeOf(size), 1, 1};
    program.declared.localBytes = random.oneOf({256, 512, 1000, 1023, 1024, 1024, 4096, 0});
}

void Generator::chooseMemory() {
    constexpr u32 half = windowBytes / 2, signBit = 1U << 31;
    const u32 window = program.hints.window = random.oneOf({0U, 0U, 0x12340U, signBit - half, -windowBytes, -half});
    std::vector<Setup::Range>& regions = program.setup.regions = {{window, windowBytes}};
    if (window == -half) {
        // The window's second half wraps round to 0. Code that does not wrap finds other memory past 4 GiB.
        regions.push_back({0, half});
    } else if (random.oneIn(4)) {
        const u32 first = half + random.oneOf({0, 4, 64, 100});
        regions = {{window, first}, {u64{window} + first, windowBytes - first}};
    }
    regions.push_back({resultsAddress, resultSlots * sliceBytes});
}

// The last register is kept for pairs that straddle the end.
void Generator::chooseRegisters() {
    const bool isHigh = program.setup.encoding == Encoding::Wide && random.oneIn(8);
    registerCount = isHigh ? random.oneOf({48U, 140U, maxRegisters}) : random.oneOf({31U, usualRegisterCount});
    program.declared.registerCount = registerCount == usualRegisterCount && random.oneIn(4) ? 0 : registerCount;
    scope.nextTemporary = isHigh ? registerCount - 32 : Reg::dataEnd;
}

// The rows are far apart in the table, so that they are of different families.
void Generator::writeTableProgram() {
    using enum Flavour;
    program.hints.slices = {Integer, Float, Half, BFloat, DoubleHigh, DoubleHigh, Integer, Float};
    const u32 stride = divideRoundingUp(rows.size(), rowsPerTable);
    const u32 nestedRow = random.below(rowsPerTable + 1);
    for (u32 count = 0; count < rowsPerTable; ++count) {
        const OpcodeInfo& row = *rows[(number / programsPerTable % stride + count * stride) % rows.size()];
        nested([&] {
            if (row.isLocal()) fillLocalMemory();
            if (count == nestedRow) return divergeAround([&] { write(row); });
            if (row.family == Family::Control || !random.oneIn(4)) return write(row);
            emit(If, {0, condition()});
            write(row);
            emit(Endif);
        });
    }
}

void Generator::writeKernel() {
    using enum Theme;
    theme = random.oneOf(
        {Any, Floats, Floats, Doubles, Halves, Integers, Lanes, Memory, Memory, Control, Control, Control});
    program.hints.slices.fill(theme == Floats    ? Flavour::Float
                              : theme == Doubles ? Flavour::DoubleHigh
                              : theme == Halves  ? Flavour::Half
                                                 : Flavour::Integer);
    program.hints.wantsNans = random.oneIn(2);
    program.setup.observesOnlyMemory = !random.oneIn(4);
    if (random.oneIn(6)) program.setup.cutInterval = random.between(4, 40);
    if (random.oneIn(5)) program.setup.handOver = random.oneOf({1, 1, 2, 3});

    if (random.oneIn(theme == Memory ? 2 : 8)) fillLocalMemory();
    for (u32 count = random.between(1, 3); count > 0; --count) {
        const OperandType type = theme == Doubles ? OperandType::F64 : OperandType::Int;
        nested([&] {
            loadOperand(type);
            program.statements.back().instruction.operands[Rd] = result(type);
        });
    }
    for (u32 count = random.below(3); count > 0; --count) nested([this] { condition(); });
    const u32 length = random.oneOf({20, 40, 60, 90});
    budget = program.statements.size() + length;
    if (random.oneIn(16)) callFromSeveralPlaces();
    if (!random.oneIn(6)) {
        for (const size_t end = budget - length / 2 - random.below(length / 2 + 1); program.statements.size() < end;)
            statement();
        divergeAround([this] { statements(random.between(1, 3)); });
    }
    while (program.statements.size() < budget) statement();

    std::ranges::reverse(written);
    for (size_t index = 0; index < std::min<size_t>(written.size(), 6); ++index)
        if (std::count(written.begin(), written.begin() + index, written[index]) == 0) observe(written[index]);
    if (random.oneIn(2)) observePredicate(anyPredicate());
    program.runsOffItsEnd = random.oneIn(100);
}

void Generator::statement() {
    constexpr u32 maxDepth = 5;
    const bool mayNest = scope.depth < maxDepth && program.statements.size() < budget;
    if (mayNest && random.oneIn(theme == Theme::Control ? 2 : 5)) return construct();
    if (scope.indices.size() < 2 && random.oneIn(12)) return scope.indices.push_back(randomIndex());
    nested([this] {
        const bool mayLeave = scope.depth != 0 || scope.function != 0;
        if (random.oneIn(theme == Theme::Control ? 4 : 12) && (mayLeave || random.oneIn(4)))
            leave(scope.isInLoop && !random.oneIn(4) ? random.oneOf({Break, Continue, Continue})
                                                     : random.oneOf({Return, Return, Halt}));
        else if (random.oneIn(program.setup.handOver != 0 ? 5 : 25))
            write(info(Barrier));
        else if (random.oneIn(10))
            observe(source(OperandType::Int));
        else if (random.oneIn(10))
            condition();
        else
            write(themedRow());
    });
}

void Generator::statements(u32 count) {
    for (; count > 0; --count) statement();
}

void Generator::write(const OpcodeInfo& row) {
    if (row.family == Family::Control) return control(row.opcode);
    if (row.opcode == MmaCompute) return multiplyMatrices();
    if (!isAccess(row)) return randomInstruction(row);
    if (!isTable && scope.repeats <= 4 && row.family != Family::Matrix && random.oneIn(8))
        return accessThroughPointer(row);
    randomAccess(row);
}

const OpcodeInfo& Generator::themedRow() {
    using enum OperandType;
    const Theme wanted = !random.oneIn(4) ? theme : random.oneOf({Theme::Any, Theme::Memory, Theme::Lanes});
    if (wanted == Theme::Floats && random.oneIn(2)) return info(random.oneOf({Fadd, Fmul, Fma, Fsub, Select}));
    if (wanted == Theme::Control && random.oneIn(2)) return info(random.oneOf({Iadd, Iadd, Xor, Imad, MovImm, Mov}));
    if (wanted == Theme::Memory && random.oneIn(2))
        return info(random.oneOf({DeviceLoadU32, DeviceLoadU32, DeviceStoreU32, LocalLoadU32, LocalStoreU32}));
    const auto fits = [&](const OpcodeInfo& row) {
        switch (wanted) {
        case Theme::Floats: return row.has(F32);
        case Theme::Doubles: return row.has(F64);
        case Theme::Halves: return hasAny(row, {F16, PackedF16, Bf16, PackedBf16});
        case Theme::Integers: return row.family == Family::Integer || row.family == Family::Move;
        case Theme::Lanes: return row.family == Family::CrossLane || row.opcode == Select;
        case Theme::Memory: return isAccess(row);
        case Theme::Control: return row.family == Family::Integer || row.family == Family::CrossLane;
        default: return row.family != Family::Control;
        }
    };
    while (true) {
        // A matrix instruction costs as much to compile as a whole program.
        const OpcodeInfo& row = *random.among(rows);
        if (fits(row) && (row.family != Family::Matrix || random.oneIn(3))) return row;
    }
}

// Adding keeps what earlier iterations saw.
void Generator::observe(u8 reg) {
    nested([&] {
        const u8 offset = scale(itemInGrid().reg, 4);
        const u8 address = apply(Iadd, offset, resultsAddress + slotCount++ % resultSlots * sliceBytes);
        emit(scope.repeats > 1 && random.oneIn(2) ? AtomicAdd : DeviceStoreU32, {0, address, reg});
    });
}

void Generator::observePredicate(u8 predicate) {
    nested([&] { observe(compute(Select, {predicate, constant(~0U), Reg::small})); });
}

} // namespace wavelift::wave::fuzzing
