// What an analysis keeps for each instruction that has run, found quickly by pc.
#pragma once

#include "RdnaAbi/RdnaProgram.hpp"
#include "RdnaDecoder/RdnaInstruction.hpp"
#include "Runtime/HostBuffer.hpp"

#include <memory>

namespace wavelift::analysis {

/// `Site` is made from its instruction and its number, and stays where it is.
template <class Site>
class Sites {
public:
    explicit Sites(const RdnaProgram& program) : byPc((program.code.size() / 4 + 1) * sizeof(Site*)) {}

    Site& at(const RdnaInstruction& inst) {
        Site*& site = reinterpret_cast<Site**>(byPc.data())[inst.pc / 4];
        if (site == nullptr) [[unlikely]]
            site = add(inst);
        return *site;
    }

    /// By number.
    std::vector<std::unique_ptr<Site>> all;

private:
    [[gnu::noinline]] Site* add(const RdnaInstruction& inst) {
        return all.emplace_back(std::make_unique<Site>(inst, static_cast<u32>(all.size()))).get();
    }

    HostBuffer byPc;
};

} // namespace wavelift::analysis
