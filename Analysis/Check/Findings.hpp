// What the hazard checks find in a kernel, over any number of launches.
#pragma once

#include "Analysis/Subject.hpp"

#include <map>
#include <string>

namespace wavelift::analysis {

enum class FindingKind : u8 { MissingWait, LdsRace, GlobalRace, UninitializedRead, BarrierDeadlock };
inline constexpr std::array findingKindNames{"missing_wait", "lds_race", "global_race", "uninitialized_read",
                                             "barrier_deadlock"};

/// An instruction, as one wave ran it.
struct Party {
    u64 pc = 0;
    Dim3 workgroup{};
    u32 wave = 0;
    std::string role; // as in "loaded by"
};

/// The first time that two instructions went wrong together.
struct Finding {
    FindingKind kind{};
    std::string message;
    Party at;
    std::optional<Party> other; // only a deadlock can lack one
    std::optional<u32> lane;
    std::optional<u64> address; // a guest address, or an offset in the LDS
    u64 count = 1;
};

class Findings {
public:
    static constexpr size_t limit = 1000;

    /// Counts it. Only for a new one is `describe` called, to give the Finding.
    template <class Describe>
    void add(FindingKind kind, u64 pc, u64 otherPc, Describe describe) {
        const Key key{kind, std::min(pc, otherPc), std::max(pc, otherPc)};
        if (const auto found = indices.find(key); found != indices.end()) {
            ++list[found->second].count;
        } else if (list.size() == limit) {
            isCut = true;
        } else {
            list.emplace_back(describe()).kind = kind;
            indices.emplace(key, list.size() - 1);
        }
    }

    std::vector<Finding> list; // in the order they were found
    bool isCut = false;        // there were more

private:
    using Key = std::tuple<FindingKind, u64, u64>;
    std::map<Key, size_t> indices;
};

/// Runs the launch and adds what it finds. A deadlock is both a finding and the fault.
std::optional<Fault> runChecked(const Subject& subject, Findings& findings);

} // namespace wavelift::analysis
