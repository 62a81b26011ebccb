// From a container's records to programs, and the choice between the two readings.
#include "WaveDecoder/Program.hpp"

#include "Support/Error.hpp"
#include "WaveDecoder/Structure.hpp"

#include <algorithm>
#include <bit>

namespace wavelift::wave {
namespace {

Program decodeKernel(const Container& container, const KernelRecord& record, Encoding encoding, u32 laneCount) {
    const auto code = std::span(container.code).subspan(record.codeOffset, record.codeSize);
    Program program{
        .declared = record, .encoding = encoding, .laneCount = laneCount, .code = {code.begin(), code.end()}};
    u32 offset = 0;
    try {
        for (; offset < code.size(); offset += program.instructions.back().size)
            program.instructions.push_back(decode(code.subspan(offset), record.codeOffset + offset, encoding));
    } catch (const Error& error) {
        fail(error.code(), "kernel '{}' at {:#x}: {}", record.name, record.codeOffset + offset, error.what());
    }
    return program;
}

void checkRecord(const KernelRecord& record) {
    if (record.codeSize == 0) fail(ErrorCode::BadInput, "kernel '{}' has no instructions", record.name);
    if (record.codeSize > 8 * maxExpandedInstructions)
        fail(ErrorCode::OverLimit, "kernel '{}' is over the limit of {} instructions", record.name,
             maxExpandedInstructions);
    if (record.registerCount > maxRegisters)
        fail(ErrorCode::OverLimit, "kernel '{}' has {} registers, over the limit of {}", record.name,
             record.registerCount, maxRegisters);
    if (const auto [x, y, z] = record.groupSize; (x | y | z) != 0 && (x == 0 || y == 0 || z == 0))
        fail(ErrorCode::BadInput, "kernel '{}' asks for empty workgroups of {}x{}x{}", record.name, x, y, z);
}

void listFragments(Program& program) {
    for (const Instruction& instruction : program.instructions) {
        if (instruction.info().family != Family::Matrix) continue;
        for (unsigned field = 0; field < fieldCount; ++field) {
            const Fragment fragment{instruction.info().type(field), instruction.operands[field]};
            if (!isFragment(fragment.type) || std::ranges::count(program.fragments, fragment) != 0) continue;
            if (program.fragments.size() == maxFragments)
                fail(ErrorCode::OverLimit, "kernel '{}' is over the limit of {} matrix fragments", program.name(),
                     maxFragments);
            program.fragments.push_back(fragment);
        }
    }
}

void complete(Program& program) {
    linkControlFlow(program);
    listFragments(program);
    if (program.declared.registerCount != 0) program.registerCount = program.declared.registerCount;
    const bool usesLocalMemory =
        std::ranges::any_of(program.instructions, [](const Instruction& each) { return each.info().isLocal(); });
    program.localBytes = program.declared.localBytes;
    if (program.localBytes == 0 && usesLocalMemory) program.localBytes = usualLocalBytes;
}

/// A whole file in one encoding.
struct Reading {
    std::vector<Program> programs;
    std::optional<Error> error;
    bool decodes = false; // even if its control flow is wrong

    Reading(const Container& container, Encoding encoding, u32 laneCount) {
        try {
            for (const KernelRecord& record : container.kernels)
                programs.push_back(decodeKernel(container, record, encoding, laneCount));
            decodes = true;
            for (Program& program : programs) complete(program);
        } catch (const Error& thrown) {
            error = thrown;
        }
    }

    std::vector<Program> take() {
        if (error) throw Error(*error);
        return std::move(programs);
    }
};

std::vector<Program> load(const Container& container, std::optional<Encoding> encoding, u32 laneCount) {
    checkLaneCount(laneCount);
    for (const KernelRecord& record : container.kernels) checkRecord(record);
    if (encoding) return Reading(container, *encoding, laneCount).take();

    Reading narrow(container, Encoding::Narrow, laneCount), wide(container, Encoding::Wide, laneCount);
    if (!narrow.error && !wide.error)
        fail(ErrorCode::BadInput,
             "the code is valid in both of WAVE's encodings; give --target wave-narrow or --target wave-wide");
    if (!narrow.error || (narrow.decodes && !wide.decodes)) return narrow.take();
    if (!wide.error || (wide.decodes && !narrow.decodes)) return wide.take();
    fail(ErrorCode::BadInput, "the code is valid in neither of WAVE's encodings; as wave-narrow, {}; as wave-wide, {}",
         narrow.error->what(), wide.error->what());
}

} // namespace

std::optional<u32> Program::indexAt(u64 pc) const {
    const auto found = std::ranges::lower_bound(instructions, pc, {}, &Instruction::pc);
    if (found == instructions.end() || found->pc != pc) return std::nullopt;
    return found - instructions.begin();
}

u32 Program::fragmentRow(const Instruction& instruction, unsigned field) const {
    const Fragment fragment{instruction.info().type(field), instruction.operands[field]};
    return registerCount + (std::ranges::find(fragments, fragment) - fragments.begin()) * fragmentElements;
}

void checkLaneCount(u32 laneCount) {
    if (laneCount < 8 || laneCount > 64 || !std::has_single_bit(laneCount))
        fail(ErrorCode::BadInput, "a WAVE wave has 8, 16, 32 or 64 lanes, not {}", laneCount);
}

std::vector<Program> loadPrograms(std::span<const u8> file, std::optional<Encoding> encoding, u32 laneCount) {
    return load(readContainer(file), encoding, laneCount);
}

Program buildProgram(KernelRecord declared, std::span<const Instruction> instructions, Encoding encoding,
                     u32 laneCount) {
    Container container;
    for (const Instruction& instruction : instructions) encode(instruction, encoding, container.code);
    declared.codeOffset = 0;
    declared.codeSize = container.code.size();
    container.kernels.push_back(std::move(declared));
    return std::move(load(container, encoding, laneCount).front());
}

} // namespace wavelift::wave
