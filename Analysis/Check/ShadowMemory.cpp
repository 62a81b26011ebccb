#include "Analysis/Check/ShadowMemory.hpp"

namespace wavelift::analysis {

ShadowMemory::Page& ShadowMemory::pageAt(u64 number) {
    Page& page = pages[number];
    if (page.cells.empty()) {
        page.cells.resize(pageBytes >> page.shift);
        count += page.cells.size();
    }
    return page;
}

void ShadowMemory::split(Page& page, u32 shift) {
    std::vector<ShadowCell> cells(pageBytes >> shift);
    for (size_t index = 0; index < cells.size(); ++index) cells[index] = page.cells[index >> (page.shift - shift)];
    count += cells.size() - page.cells.size();
    page = {shift, std::move(cells)};
}

void ShadowMemory::clear() {
    for (auto& [number, page] : pages) std::fill(page.cells.begin(), page.cells.end(), ShadowCell{});
}

void ShadowMemory::mark(std::vector<bool>& isUsed) const {
    ShadowCell last;
    for (const auto& [number, page] : pages) {
        for (const ShadowCell& cell : page.cells) {
            if (cell == last) continue;
            isUsed[cell.write] = isUsed[cell.read] = isUsed[cell.other] = true;
            last = cell;
        }
    }
}

} // namespace wavelift::analysis
