#include "RdnaAbi/RdnaVectorFile.hpp"

#include "RdnaDecoder/RdnaOperand.hpp"

#include <algorithm>
#include <new>
#include <utility>

namespace wavelift {
namespace {

constexpr std::align_val_t cacheLine{64};

} // namespace

RdnaVectorFile::RdnaVectorFile() { reallocate(rdnaVgprCount); }

RdnaVectorFile::RdnaVectorFile(const RdnaVectorFile& other) { *this = other; }

RdnaVectorFile& RdnaVectorFile::operator=(const RdnaVectorFile& other) {
    if (this == &other) return *this;
    growTo(other.count);
    std::fill(std::copy(other.begin(), other.end(), begin()), end(), Row{});
    return *this;
}

RdnaVectorFile::~RdnaVectorFile() { ::operator delete(rows, cacheLine); }

void RdnaVectorFile::reallocate(u32 rowCount) {
    Row* larger = static_cast<Row*>(::operator new(rowCount * sizeof(Row), cacheLine));
    std::fill(std::copy(begin(), end(), larger), larger + rowCount, Row{});
    ::operator delete(std::exchange(rows, larger), cacheLine);
    count = rowCount;
}

} // namespace wavelift
