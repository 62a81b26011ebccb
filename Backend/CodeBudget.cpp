#include "Backend/CodeBudget.hpp"

namespace wavelift {

void CodeBudget::keep(const std::shared_ptr<const void>& code, u64 bytes) {
    std::list<Kept> gone;
    const std::lock_guard lock(mutex);
    const auto [known, isNew] = places.try_emplace(code.get());
    if (isNew)
        known->second = byUse.insert(byUse.end(), {code});
    else
        byUse.splice(byUse.end(), byUse, known->second);
    totalBytes += bytes - byUse.back().bytes;
    byUse.back().bytes = bytes;
    while (totalBytes > maxBytes && byUse.size() > 1) moveOut(byUse.begin(), gone);
}

void CodeBudget::release(const void* code) {
    std::list<Kept> gone;
    const std::lock_guard lock(mutex);
    if (const auto known = places.find(code); known != places.end()) moveOut(known->second, gone);
}

void CodeBudget::moveOut(std::list<Kept>::iterator place, std::list<Kept>& gone) {
    totalBytes -= place->bytes;
    places.erase(place->code.get());
    gone.splice(gone.end(), byUse, place);
}

} // namespace wavelift
