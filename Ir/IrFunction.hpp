// A function in SSA form: what one wave does. Every branch is uniform, so its blocks are the host's too.
#pragma once

#include "Ir/IrOpcode.hpp"

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace wavelift {

/// Index of an instruction, which is also its result.
using IrValue = u32;
using IrBlockId = u32;
constexpr u32 irNone = ~0U;

struct IrInst {
    IrOpcode op = IrOpcode::Const;
    IrType type = IrType::Void;
    bool varying = false;
    IrFloatRule rule{};
    u32 pc = 0;               // of the guest instruction that it came from
    IrBlockId block = irNone; // constants are in no block
    u64 immediate = 0;
    std::vector<IrValue> args;

    IrAccess access() const { return IrAccess::decode(immediate); }
    bool writes() const { return info(op).effect == IrEffect::Writes; }
    /// Whether it has a rule about which NaN it gives.
    bool choosesNan() const { return info(op).effect == IrEffect::Arithmetic && rule.nans != IrNans::Unobserved; }
    bool isConstant() const { return op == IrOpcode::Const || op == IrOpcode::LaneConst; }
};

struct IrBlock {
    std::vector<IrValue> phis;  // whose arguments follow the order of `predecessors`
    std::vector<IrValue> insts; // the last is the terminator
    std::vector<IrBlockId> predecessors;
    std::vector<IrBlockId> successors;
};

using IrLanes = std::vector<u64>;

class IrFunction {
public:
    std::string name;
    unsigned laneCount = 32;          // a power of two from 8 to 64
    u32 localBytes = 0;               // the size of local memory
    u32 constantBytes = 0;            // how many of the dispatch's constants ConstantWord may read
    std::map<u32, u8> knownConstants; // bytes of them that the function is specialised on, by offset
    u32 frameBytes = 0;               // what lowered suspends keep per wave

    std::deque<IrInst> values;   // references to them outlive additions
    std::vector<IrBlock> blocks; // the first is the entry, and has no predecessors

    IrInst& operator[](IrValue value) { return values[value]; }
    const IrInst& operator[](IrValue value) const { return values[value]; }

    /// Equal constants are the same value. Lanes that are all equal make a uniform one.
    IrValue constant(IrType type, u64 bits);
    IrValue laneConstant(IrType type, IrLanes lanes);
    std::optional<u64> constantBits(IrValue value) const;
    /// Of a Const or a LaneConst.
    u64 laneBits(IrValue value, unsigned lane) const;

    IrBlockId addBlock();
    void addEdge(IrBlockId from, IrBlockId to);
    /// Adds the instruction to the end of a block, or to its phis, and works out whether it is varying.
    IrValue append(IrBlockId block, IrInst inst);
    /// Whether the instruction is varying, given its arguments as they are now.
    bool computeVarying(const IrInst& inst) const;
    /// Recomputes every `varying` flag, making as few values varying as possible.
    void inferVarying();
    const IrInst& terminator(IrBlockId block) const { return values[blocks[block].insts.back()]; }

    /// Calls `visit(value)` for each phi and instruction, in order.
    template <class Visit>
    void forEachValue(Visit visit) const {
        for (const IrBlock& block : blocks) {
            for (const IrValue value : block.phis) visit(value);
            for (const IrValue value : block.insts) visit(value);
        }
    }

    /// Puts a new block on the edge to a block's `index`th successor.
    IrBlockId splitEdge(IrBlockId from, unsigned index);
    /// Where `from` is among the predecessors of `to`. No two edges join the same pair of blocks.
    unsigned predecessorIndex(IrBlockId from, IrBlockId to) const;
    /// This function's copy of another's constant.
    IrValue copyConstant(const IrFunction& other, IrValue value);

    /// A function with the same properties and no code.
    IrFunction emptyCopy() const;

private:
    std::vector<IrLanes> laneConstants;
    std::map<std::pair<IrType, u64>, IrValue> constantValues;
    std::map<std::pair<IrType, IrLanes>, IrValue> laneConstantValues;
};

} // namespace wavelift
