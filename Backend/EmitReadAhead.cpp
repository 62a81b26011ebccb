// Loads with which each lane walks along its own row. One in a vector's worth of iterations fetches the next dwords of
// every row and transposes them into a tile on the stack; the others take a line of it.
#include "Backend/Emitter.hpp"

namespace wavelift {

void Emitter::findKey(Tile& tile, IrBlockId loop) const {
    const auto isFixed = [&](IrValue value) {
        return function[value].isConstant() || !loops.contains(loop, function[value].block);
    };
    Tile found{.key = tile.key, .preheader = dominators.immediate(loop)};
    while (function[found.key].varying) {
        const IrInst& inst = function[found.key];
        const auto amount = inst.op == IrOpcode::Shl ? function.constantBits(inst.args[1]) : std::nullopt;
        if (amount && found.shift + *amount <= 2) {
            found.shift += *amount;
            found.key = inst.args[0];
        } else if (inst.op == IrOpcode::Add && std::ranges::any_of(inst.args, isFixed)) {
            const unsigned side = isFixed(inst.args[0]) ? 0 : 1;
            found.inputs.push_back(inst.args[side]);
            found.key = inst.args[1 - side];
        } else {
            return;
        }
    }
    found.inputs.push_back(found.key);
    tile = std::move(found);
}

void Emitter::allocateTiles() {
    function.forEachValue([this](IrValue value) {
        const IrInst& inst = function[value];
        if (inst.op != IrOpcode::Load || !inst.varying || !inst.access().readsAhead) return;
        partCount = std::max(partCount, inst.access().firstLane / lanes + 1);
        Tile& tile = tiles[value];
        tile.key = inst.args[0];
        tile.inputs = {tile.key};
        if (const IrBlockId loop = loops.innermost(inst.block); loop != irNone) findKey(tile, loop);
        tile.lines = builder.CreateAlloca(llvm::ArrayType::get(typeOf(IrType::I32, true), lanes));
        tile.firstKey = builder.CreateAlloca(typeOf(function[tile.key].type, function[tile.key].varying));
        tile.nextRows = builder.CreateAlloca(typeOf(IrType::I64, true));
        tile.absentLanes = builder.CreateAlloca(builder.getInt32Ty());
    });
}

void Emitter::discardTiles(IrBlockId preheader) {
    for (const auto& [load, tile] : tiles)
        if (preheader == irNone || preheader == tile.preheader) storeAt(builder.getInt32(~0U), tile.absentLanes);
}

Emitter::Values Emitter::emitReadAhead(const Transfer& transfer, const Tile& tile) {
    Value* key = get(tile.key);
    llvm::Type* lineType = typeOf(IrType::I32, true);
    const auto refill = [&] {
        Value* addresses = get(transfer.inst.args[0]);
        const auto fillAll = [&](Value* host, Value* offsets) {
            // Rows usually follow one another, and so do waves, so the next wave's rows lie one span ahead for each
            // part.
            Value* last = builder.CreateExtractElement(addresses, lanes - 1);
            Value* span = builder.CreateSub(last, builder.CreateExtractElement(addresses, u64{0}));
            Value* ahead = builder.CreatePtrAdd(host, builder.CreateMul(span, numberLike(span, partCount)));
            storeAt(builder.CreatePtrAdd(ahead, offsets), tile.nextRows);
            prefetchLine(loadAt(builder.getPtrTy(), tile.nextRows));
            const Values lines = loadChunksAt(lanes, host, offsets);
            for (u64 line = 0; line < lanes; ++line) storeAt(lines[line], tile.lines, line * 4 * lanes);
            storeAt(key, tile.firstKey);
            storeAt(builder.CreateNot(maskBits(transfer.mask)), tile.absentLanes);
            return Values{lines[0]};
        };
        return emitScatteredGlobal(transfer, addresses, addScatteredSite(transfer.inst, 4 * lanes), fillAll);
    };

    // Every lane must have moved by the same whole number of dwords, and not past the tile.
    Value* moved = builder.CreateSub(key, builder.CreateFreeze(loadAt(key->getType(), tile.firstKey)));
    if (tile.shift != 0) moved = builder.CreateShl(moved, tile.shift);
    Value* absent = loadAt(builder.getInt32Ty(), tile.absentLanes);
    if (function[tile.key].varying) {
        Value* all = moved;
        moved = builder.CreateExtractElement(
            all, builder.CreateBinaryIntrinsic(llvm::Intrinsic::cttz,
                                               builder.CreateOr(maskBits(transfer.mask), 1U << (lanes - 1)),
                                               builder.getTrue()));
        absent = builder.CreateOr(absent, maskBits(builder.CreateICmpNE(all, spread(moved))));
    }
    moved = builder.CreateZExt(moved, builder.getInt64Ty());
    Value* missing = builder.CreateZExt(builder.CreateAnd(absent, maskBits(transfer.mask)), builder.getInt64Ty());
    missing = builder.CreateOr(missing, builder.CreateAnd(moved, ~u64{4 * (lanes - 1)}));
    const auto hit = [&] {
        // One row at a time: a burst of prefetches fills the host's miss queue, and stalls.
        prefetchLine(loadAt(builder.getPtrTy(), builder.CreatePtrAdd(tile.nextRows, builder.CreateShl(moved, 1))));
        return Values{
            loadAt(lineType, builder.CreatePtrAdd(tile.lines, builder.CreateMul(moved, builder.getInt64(lanes))))};
    };
    return choose(builder.CreateIsNull(missing), lanes, hit, refill);
}

} // namespace wavelift
