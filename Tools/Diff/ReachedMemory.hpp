// The part of an address space that one run reaches, as it was before that run. It makes the cost of diffing a
// dispatch follow what the dispatch touches, rather than what is mapped.
#pragma once

#include "Runtime/AddressSpace.hpp"

#include <exception>

namespace wavelift::differ {

class ReachedMemory {
public:
    /// Lent memory cannot be unmapped from `source` while this lives.
    explicit ReachedMemory(const AddressSpace& source);

    /// The source's own memory, for the run.
    const AddressSpace& view() const { return live; }
    /// Maps the saved bytes at their addresses, with neighbours from one region as one region again.
    void moveCopiesTo(AddressSpace& space);

private:
    struct Piece {
        u64 regionBase;
        bool writable;
        std::vector<u8> bytes;
    };

    void save(u64 address, Access access);

    const AddressSpace& source;
    const AddressSpace::Visitor visitor;
    AddressSpace live;
    std::map<u64, Piece> pieces;
    std::exception_ptr error;
};

} // namespace wavelift::differ
