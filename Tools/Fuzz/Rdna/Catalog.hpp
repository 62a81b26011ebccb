// The rows of the decoder's tables that both engines implement, sorted for the generator.
#pragma once

#include "RdnaDecoder/RdnaTable.hpp"

#include <map>

namespace wavelift::fuzz {

using Rows = std::vector<const RdnaRow*>;

class Catalog {
public:
    static const Catalog& of(const RdnaTarget& target);

    bool has(RdnaOpcode opcode) const { return !byOpcode[static_cast<size_t>(opcode)].empty(); }
    /// Every encoding of the opcode.
    const Rows& rows(RdnaOpcode opcode) const { return byOpcode[static_cast<size_t>(opcode)]; }
    /// The encoding that takes the most kinds of operand.
    const RdnaRow& row(RdnaOpcode opcode) const;

    Rows all; // shuffled, so that neighbours are unrelated
    std::map<RdnaEncoding, Rows> byEncoding;

private:
    explicit Catalog(const RdnaTarget& target);

    std::vector<Rows> byOpcode;
};

/// Whether the opcode's name contains this.
bool isNamed(const RdnaRow& row, std::string_view part);
bool accessesMemory(const RdnaRow& row);
const RdnaSlot* findSlot(const RdnaRow& row, RdnaRole role);

} // namespace wavelift::fuzz
