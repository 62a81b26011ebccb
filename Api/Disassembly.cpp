// Listings of code, printed from our own decoder.
#include "Api/Listing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace wavelift {
namespace {

u32 wordAt(std::span<const u8> bytes, size_t offset) {
    u32 word = 0;
    std::memcpy(&word, &bytes[offset], std::min(sizeof word, bytes.size() - offset));
    return word;
}

std::string textOf(const RdnaDecodeResult& decoded, std::span<const u8> bytes) {
    if (decoded.ok()) return toText(decoded.instruction);
    if (bytes.size() == sizeof(u32)) return fmt::format(".long {:#010x}", wordAt(bytes, 0));
    std::string text = ".byte ";
    for (const u8& byte : bytes) text += fmt::format("{}{:#04x}", &byte == bytes.data() ? "" : ", ", byte);
    return text;
}

std::string label(std::string_view name) {
    const auto isPlain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '.' || c == '$'; };
    if (std::ranges::all_of(name, isPlain)) return fmt::format("{}:\n", name);
    std::string quoted;
    for (const unsigned char c : name) quoted += std::isprint(c) != 0 && c != '"' && c != '\\' ? c : '?';
    return fmt::format("\"{}\":\n", quoted);
}

u64 endOfFunctionAt(const CodeObject& object, u64 pc) {
    const auto next = std::ranges::upper_bound(object.functions, pc, {}, &CodeSymbol::pc);
    return next != object.functions.end() ? next->pc : object.code().size() - object.appendedBytes;
}

void listFrom(const CodeObject& object, u32 waveSize, u64 start, const TextWriter& write) {
    const CodeSymbol* function = object.functionAt(start);
    const ByteRange range{start, endOfFunctionAt(object, start)};
    const u64 paddingStart = function && function->size != 0 ? function->pc + function->size : range.end;
    if (function) write(label(function->name));
    forEachInstruction(object, waveSize, range, [&](u64 pc, const RdnaDecodeResult& decoded, auto bytes) {
        const RdnaOpcode opcode = decoded.instruction.opcode;
        if (pc >= paddingStart && decoded.ok() && (opcode == RdnaOpcode::S_CODE_END || opcode == RdnaOpcode::S_NOP))
            return;
        std::string line = fmt::format("    {:<60} ; {:#06x}:", textOf(decoded, bytes), pc - start);
        for (size_t offset = 0; offset < bytes.size(); offset += sizeof(u32))
            line += fmt::format(" {:08x}", wordAt(bytes, offset));
        if (!decoded.ok())
            line += fmt::format(" ({})", describe(decoded.status));
        else if (const auto& target = decoded.instruction.branchTarget)
            line += fmt::format(" -> {:#06x}", static_cast<i64>(*target - start));
        write(line + '\n');
    });
}

void writeTarget(const CodeObject& object, const TextWriter& write) {
    write(fmt::format(".amdgcn_target \"amdgcn-amd-amdhsa--{}\"\n", object.target.name));
}

} // namespace

void forEachInstruction(const CodeObject& object, u32 waveSize, ByteRange range,
                        const std::function<void(u64, const RdnaDecodeResult&, std::span<const u8>)>& visit) {
    for (u64 pc = range.start; pc < range.end;) {
        const auto rest = object.code().subspan(pc, range.end - pc);
        const RdnaDecodeResult decoded = decode(object.target, waveSize, rest, pc);
        const auto bytes = rest.first(decoded.ok() ? decoded.instruction.length : std::min(sizeof(u32), rest.size()));
        visit(pc, decoded, bytes);
        pc += bytes.size();
    }
}

ByteRange rangeOf(const Kernel& kernel) {
    return {kernel.info.entryPc, endOfFunctionAt(kernel.object, kernel.info.entryPc)};
}

void Kernel::disassemble(const TextWriter& write) const {
    writeTarget(object, write);
    listFrom(object, info.abi.waveSize, info.entryPc, write);
}

void disassemble(const Module& module, const TextWriter& write) {
    for (size_t index = 0; module.codeObjects().empty() && index < module.kernelCount(); ++index)
        module.guestKernel(index).disassemble(write);
    for (const auto& object : module.codeObjects()) {
        writeTarget(*object, write);
        // A function has no wave size of its own, so it takes that of the next kernel.
        const auto waveSizeAt = [&kernels = object->kernels](u64 pc) {
            const auto next = std::ranges::lower_bound(kernels, pc, {}, &KernelInfo::entryPc);
            return kernels.empty() ? 32 : (next != kernels.end() ? *next : kernels.back()).abi.waveSize;
        };
        if (!object->functionAt(0)) listFrom(*object, waveSizeAt(0), 0, write);
        for (const CodeSymbol& function : object->functions)
            listFrom(*object, waveSizeAt(function.pc), function.pc, write);
    }
}

std::string Kernel::describePlace(u64 pc) const {
    const CodeSymbol* function = object.functionAt(pc);
    std::string place = fmt::format("{}+{:#x}", function ? demangled(function->name, false) : ".text",
                                    function ? pc - function->pc : pc);
    const auto code = object.code();
    if (pc >= code.size()) return place;
    const auto rest = code.subspan(pc);
    const RdnaDecodeResult decoded = decode(object.target, info.abi.waveSize, rest, pc);
    const std::string text = textOf(decoded, rest.first(std::min(sizeof(u32), rest.size())));
    return decoded.ok() ? fmt::format("{}: {}", place, text)
                        : fmt::format("{}: {} ({})", place, text, describe(decoded.status));
}

} // namespace wavelift
