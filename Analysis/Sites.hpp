// What an analysis keeps for each instruction that has run, found quickly by pc.
#pragma once

#include "RdnaAbi/RdnaProgram.hpp"
#include "RdnaDecoder/RdnaDecoder.hpp"
#include "Runtime/HostBuffer.hpp"

#include <map>
#include <memory>

namespace wavelift::analysis {

/// `Site` is made from its instruction and its number, and stays where it is.
template <class Site>
class Sites {
public:
    explicit Sites(const RdnaProgram& program)
        : modeMask(program.target.features().hasVgprMsbs ? VgprMsbs::mask : 0),
          byPc((program.code.size() / 4 + 1) * sizeof(Entry)) {}

    /// On gfx1250, MODE holds part of each VGPR's number, so one pc may be several instructions.
    Site& at(const RdnaInstruction& inst, u32 mode) {
        Entry& entry = reinterpret_cast<Entry*>(byPc.data())[inst.pc / 4];
        if (entry.site == nullptr || entry.mode != (mode & modeMask)) [[unlikely]]
            entry = find(inst, mode & modeMask);
        return *entry.site;
    }

    /// By number.
    std::vector<std::unique_ptr<Site>> all;

private:
    struct Entry {
        Site* site;
        u32 mode;
    };

    [[gnu::noinline]] Entry find(const RdnaInstruction& inst, u32 mode) {
        Site*& site = known[{inst.pc, mode}];
        if (site == nullptr) site = all.emplace_back(std::make_unique<Site>(inst, static_cast<u32>(all.size()))).get();
        return {site, mode};
    }

    u32 modeMask;
    HostBuffer byPc; // the last entry used at each
    std::map<std::pair<u64, u32>, Site*> known;
};

} // namespace wavelift::analysis
