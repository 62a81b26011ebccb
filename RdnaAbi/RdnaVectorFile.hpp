// A wave's VGPRs. They lie outside its state block, so that only targets with more than 256 pay for them.
#pragma once

#include "Support/Bits.hpp"

#include <array>

namespace wavelift {

/// Starts with 256 zeroed rows and never shrinks. Compiled code reads the address of the rows from its first bytes.
class RdnaVectorFile {
public:
    static constexpr u32 maxLanes = 64;
    using Row = std::array<u32, maxLanes>;

    RdnaVectorFile();
    RdnaVectorFile(const RdnaVectorFile& other);
    /// Rows that `other` lacks become zero.
    RdnaVectorFile& operator=(const RdnaVectorFile& other);
    ~RdnaVectorFile();

    /// New rows are zero.
    void growTo(u32 rowCount) {
        if (rowCount > count) reallocate(rowCount);
    }

    u32 size() const { return count; }
    Row& operator[](size_t index) { return rows[index]; }
    const Row& operator[](size_t index) const { return rows[index]; }
    Row* data() { return rows; }
    const Row* data() const { return rows; }
    Row* begin() { return rows; }
    Row* end() { return rows + count; }
    const Row* begin() const { return rows; }
    const Row* end() const { return rows + count; }

private:
    void reallocate(u32 rowCount);

    Row* rows = nullptr;
    u32 count = 0;
};

} // namespace wavelift
