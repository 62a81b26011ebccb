// What stretches of a program may do, with all that they call.
#pragma once

#include "WaveDecoder/Program.hpp"

#include <bitset>
#include <map>

namespace wavelift::wave {

struct CellSet {
    std::bitset<maxRegisters + maxFragments * fragmentElements> rows;
    std::bitset<predicateCount> predicates;
};

struct Footprint {
    CellSet written;
    CellSet shuffled; // read in lanes that need not be active
    CellSet carried;  // read before anything here writes them
    bool mayHalt = false;
    bool hasLoop = false;
    u32 callDepth = 0; // of the longest chain of calls
    u32 size = 0;      // in plain instructions' worth of IR, counting a function at each call
};

class Footprints {
public:
    explicit Footprints(const Program& program) : program(program) {}

    /// Of the instructions with these indices, and those between.
    Footprint ofRange(u32 first, u32 last);
    const Footprint& ofFunction(u32 first);
    /// The index of the function's last instruction.
    u32 endOfFunction(u32 first) const;

private:
    void add(Footprint& footprint, const Instruction& instruction);

    const Program& program;
    std::map<u32, Footprint> functions;
};

} // namespace wavelift::wave
