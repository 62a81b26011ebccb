#include "Fuzz/Rdna/Catalog.hpp"

#include "Fuzz/Random.hpp"
#include "Interpreter/Interpreter.hpp"
#include "Support/Error.hpp"
#include "Translation/Translation.hpp"

#include <algorithm>

namespace wavelift::fuzz {

Catalog::Catalog(const RdnaTarget& target) : byOpcode(rdnaOpcodeCount) {
    Random random{target.instructionSet};
    for (const RdnaRow* row : rowsOf(target)) {
        if (!interpreterImplements(target, row->opcode) || !translationImplements(target, row->opcode)) continue;
        all.push_back(row);
        std::swap(all.back(), all[random.below(all.size())]);
        byEncoding[row->encoding].push_back(row);
        byOpcode[static_cast<size_t>(row->opcode)].push_back(row);
    }
}

const Catalog& Catalog::of(const RdnaTarget& target) {
    static const std::map<u8, Catalog> catalogs = [] {
        std::map<u8, Catalog> made;
        for (const RdnaTarget& each : allTargets())
            if (!made.contains(each.instructionSet)) made.emplace(each.instructionSet, Catalog(each));
        return made;
    }();
    return catalogs.at(target.instructionSet);
}

const RdnaRow& Catalog::row(RdnaOpcode opcode) const {
    const Rows& choices = rows(opcode);
    if (choices.empty()) fail(ErrorCode::Internal, "the fuzzer needs {}, which the target lacks", opcodeName(opcode));
    const auto general = std::ranges::find(choices, RdnaEncoding::Vop3, &RdnaRow::encoding);
    return general != choices.end() ? **general : *choices.front();
}

bool isNamed(const RdnaRow& row, std::string_view part) {
    return opcodeName(row.opcode).find(part) != std::string_view::npos;
}

bool accessesMemory(const RdnaRow& row) {
    return row.encoding == RdnaEncoding::Smem || row.encoding >= RdnaEncoding::Ds;
}

const RdnaSlot* findSlot(const RdnaRow& row, RdnaRole role) {
    const auto slot = std::ranges::find(row.slots(), role, &RdnaSlot::role);
    return slot != row.slots().end() ? &*slot : nullptr;
}

} // namespace wavelift::fuzz
