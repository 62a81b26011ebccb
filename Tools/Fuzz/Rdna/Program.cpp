#include "Fuzz/Rdna/Program.hpp"

#include "Fuzz/Rdna/Catalog.hpp"
#include "RdnaDecoder/RdnaDecoder.hpp"

#include <cstring>
#include <map>

namespace wavelift::fuzz {

using enum Statement::Use;

Flavour flavourOf(RdnaType type, unsigned dword) {
    if (numberOf(type) == RdnaNumber::BFloat) return Flavour::BFloat;
    if (!isFloat(type)) return Flavour::Integer;
    if (bitWidth(type) < 16) return Flavour::SmallFloats;
    if (bitWidth(type) == 64) return dword % 2 == 0 ? Flavour::DoubleLow : Flavour::DoubleHigh;
    return bitWidth(type) == 16 ? Flavour::Half : Flavour::Float;
}

u64 Program::pcOf(size_t statement) const {
    u64 pc = 0;
    for (size_t index = 0; index < statement; ++index) pc += statements[index].bytes.size();
    return pc;
}

std::vector<u8> Program::link() const {
    std::map<u32, u64> labels;
    for (size_t index = 0; index < statements.size(); ++index)
        if (statements[index].use == Defines) labels[statements[index].label] = pcOf(index);

    std::vector<u8> code;
    for (const Statement& statement : statements) {
        const size_t pc = code.size();
        code.insert(code.end(), statement.bytes.begin(), statement.bytes.end());
        const auto distance = static_cast<i32>(labels[statement.label] - pc);
        const auto dwords = static_cast<i16>(distance / 4 - 1);
        if (statement.use == Branches) std::memcpy(&code[pc], &dwords, sizeof dwords);
        if (statement.use == AddsDistance) std::memcpy(&code[pc + 4], &distance, sizeof distance);
    }
    const std::vector<u8> end = encode(target.target, Catalog::of(target.target).row(RdnaOpcode::S_ENDPGM), {});
    code.insert(code.end(), end.begin(), end.end());
    return code;
}

std::vector<RdnaInstruction> Program::instructions() const {
    const std::vector<u8> code = link();
    std::vector<RdnaInstruction> decoded;
    u64 pc = 0;
    for (const Statement& statement : statements) {
        if (statement.use != Defines)
            decoded.push_back(decode(target.target, target.waveSize, std::span(code).subspan(pc), pc).instruction);
        pc += statement.bytes.size();
    }
    return decoded;
}

} // namespace wavelift::fuzz
