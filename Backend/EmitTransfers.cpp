// Moves a host vector's worth of lanes to or from host memory. A constant pattern is covered by a few "windows" of one
// host vector each, and permuted; loads touch nothing outside the pattern's span.
#include "Backend/Emitter.hpp"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IntrinsicsX86.h>

namespace wavelift {

Emitter::Value* Emitter::zeroAbove(unsigned bytes, Value* dwords) {
    return bytes < 4 ? builder.CreateAnd(dwords, lowBits(8 * bytes)) : dwords;
}

Emitter::Values Emitter::transferPattern(const Transfer& transfer, Value* pointer, const LanePattern& pattern) {
    const IrAccess& access = transfer.access;
    if (pattern.isUniform()) return transferUniform(transfer, pointer);

    // As in scratch, where each lane has a dword.
    if (hasAvx512 && access.bytes < 4 && pattern.offsets == LanePattern::strided(lanes, 4).offsets) {
        llvm::Type* dwords = typeOf(IrType::I32, true);
        llvm::Type* bytes = llvm::FixedVectorType::get(builder.getInt8Ty(), 4 * lanes);
        Value* wanted = zeroAbove(
            access.bytes, builder.CreateSExt(spread(transfer.isStore ? transfer.mask : builder.getTrue()), dwords));
        Value* mask = builder.CreateIsNeg(builder.CreateBitCast(wanted, bytes));
        if (!transfer.isStore)
            return {builder.CreateBitCast(
                builder.CreateMaskedLoad(bytes, pointer, llvm::Align(1), mask, llvm::Constant::getNullValue(bytes)),
                dwords)};
        builder.CreateMaskedStore(builder.CreateBitCast(spread(transfer.data[0]), bytes), pointer, llvm::Align(1),
                                  mask);
        return {};
    }

    const Windows windows(pattern, access.bytes, lanes);
    // Scattering is much slower than gathering.
    const size_t maxWindows =
        transfer.isStore ? std::max(8U, 4 * windows.elementsPerLane) : std::max(4U, 2 * windows.elementsPerLane);
    if (windows.starts.size() <= maxWindows) {
        if (!transfer.isStore) return loadWindows(pointer, pattern, windows);
        if (!pattern.overlaps(access.bytes)) {
            storeWindows(transfer, pointer, pattern, windows);
            return {};
        }
    }
    std::vector<u32> offsets = pattern.offsets;
    std::ranges::replace(offsets, irNone, 0U);
    if (!transfer.isStore && access.dwords() <= lanes)
        return loadChunks(elementOf(access), access.dwords(),
                          [&](unsigned lane) { return offsetBy(pointer, offsets[lane]); });
    return transferScattered(transfer, pointer, llvm::ConstantDataVector::get(builder.getContext(), offsets));
}

Emitter::Values Emitter::transferUniform(const Transfer& transfer, Value* pointer) {
    llvm::Type* element = elementOf(transfer.access);
    if (!transfer.isStore) {
        Values loaded;
        for (u64 dword = 0; dword < transfer.access.dwords(); ++dword)
            loaded.push_back(builder.CreateZExt(loadAt(element, pointer, 4 * dword), builder.getInt32Ty()));
        return loaded;
    }
    const auto storeLastLane = [&] {
        Value* leadingZeros =
            builder.CreateBinaryIntrinsic(llvm::Intrinsic::ctlz, maskBits(transfer.mask), builder.getTrue());
        Value* lastLane = builder.CreateXor(leadingZeros, 31);
        for (u64 dword = 0; dword < transfer.data.size(); ++dword) {
            Value* data = transfer.data[dword];
            if (data->getType()->isVectorTy()) data = builder.CreateExtractElement(data, lastLane);
            storeAt(builder.CreateTrunc(data, element), pointer, 4 * dword);
        }
    };
    unless(builder.CreateNot(anyLane(transfer.mask)), storeLastLane, 1);
    return {};
}

Emitter::Value* Emitter::loadPartOfVector(llvm::Type* element, u32 count, Value* pointer, u64 bytes) {
    Value* part = loadAt(llvm::FixedVectorType::get(element, count), pointer, bytes);
    return count == lanes ? part
                          : builder.CreateShuffleVector(part, llvm::createSequentialMask(0, count, lanes - count));
}

Emitter::Values Emitter::loadWindows(Value* pointer, const LanePattern& pattern, Windows windows) {
    const unsigned size = windows.elementBytes;
    const u32 count = pattern.sorted().back() / size + windows.elementsPerLane;
    const u32 width = std::min(count, lanes);
    std::vector<u32>& starts = windows.starts;
    starts.back() = std::min(starts.back(), count - width);
    Values sources;
    for (const u64 start : starts)
        sources.push_back(loadPartOfVector(builder.getIntNTy(8 * size), width, pointer, start * size));
    Values loaded;
    for (unsigned part = 0; part < windows.elementsPerLane; ++part) {
        llvm::SmallVector<int, maxHostLanes> indices(lanes, -1);
        for (unsigned lane = 0; lane < lanes; ++lane) {
            if (!pattern.has(lane)) continue;
            const u32 element = pattern.offsets[lane] / size + part;
            const size_t window = llvm::upper_bound(starts, element) - starts.begin() - 1;
            indices[lane] = window * lanes + element - starts[window];
        }
        // Lanes that take no part hold some value, not LLVM's poison.
        Value* permuted = permute(sources, indices);
        if (llvm::is_contained(indices, -1)) permuted = builder.CreateFreeze(permuted);
        permuted = builder.CreateZExt(permuted, typeOf(IrType::I32, true));
        if (const unsigned byte = part * size % 4; byte == 0)
            loaded.push_back(permuted);
        else
            loaded.back() = builder.CreateOr(loaded.back(), builder.CreateShl(permuted, u64{8} * byte));
    }
    return loaded;
}

// Separates vectors that hold `vectors.size()` interleaved streams of runs of `run` elements, within each `reach`.
Emitter::Values Emitter::deinterleave(Values vectors, unsigned run, unsigned reach) {
    for (size_t stage = 1; stage < vectors.size(); stage *= 2) {
        Values next;
        for (const unsigned parity : {0, 1}) {
            llvm::SmallVector<int, maxHostLanes> indices;
            for (unsigned lane = 0; lane < lanes; ++lane) {
                const unsigned source = (lane % reach / run * 2 + parity) * run + lane % run;
                indices.push_back(source / reach * lanes + lane / reach * reach + source % reach);
            }
            for (size_t pair = 0; pair < vectors.size(); pair += 2)
                next.push_back(builder.CreateShuffleVector(vectors[pair], vectors[pair + 1], indices));
        }
        vectors = std::move(next);
    }
    return vectors;
}

// Loads `count` elements for each lane. Hosts shuffle most cheaply within blocks of four elements, or whole blocks, so
// each lane's chunk goes to the block where that lane will end up.
Emitter::Values Emitter::loadChunks(llvm::Type* element, unsigned count,
                                    llvm::function_ref<Value*(unsigned)> pointerOf) {
    constexpr unsigned block = 4;
    const unsigned padded = std::bit_ceil(count);
    const unsigned rows = std::min(padded, block);
    std::vector<Values> chunks(rows);
    for (unsigned lane = 0; lane < lanes; ++lane) {
        Value* chunk = loadAt(llvm::FixedVectorType::get(element, count), pointerOf(lane));
        if (padded != count)
            chunk = builder.CreateShuffleVector(chunk, llvm::createSequentialMask(0, count, padded - count));
        chunks[lane % block * rows / block].push_back(chunk);
    }
    std::vector<Values> byBlock(padded / rows);
    for (const llvm::ArrayRef<Value*> row : chunks) {
        Values vectors;
        for (size_t first = 0; first < row.size(); first += lanes / padded)
            vectors.push_back(padded == lanes ? row[first]
                                              : llvm::concatenateVectors(builder, row.slice(first, lanes / padded)));
        for (const auto [index, vector] : llvm::enumerate(deinterleave(vectors, block, lanes)))
            byBlock[index].push_back(vector);
    }
    Values loaded;
    for (const Values& vectors : byBlock)
        for (Value* vector : deinterleave(vectors, 1, block))
            loaded.push_back(builder.CreateZExt(vector, typeOf(IrType::I32, true)));
    loaded.resize(count);
    return loaded;
}

Emitter::Values Emitter::loadChunksAt(unsigned dwords, Value* pointer, Value* offsets) {
    // Reading the offsets back from memory is cheaper than extracting them, which LLVM would otherwise do instead.
    builder.CreateAlignedStore(offsets, offsetBy(context, offsetof(WaveContext, addresses)), llvm::Align(1), true);
    llvm::Type* offsetType = offsets->getType()->getScalarType();
    return loadChunks(builder.getInt32Ty(), dwords, [&](unsigned lane) {
        Value* place =
            offsetBy(context, offsetof(WaveContext, addresses) + lane * offsetType->getIntegerBitWidth() / 8);
        return builder.CreatePtrAdd(pointer, builder.CreateAlignedLoad(offsetType, place, llvm::Align(1), true));
    });
}

void Emitter::storeWindows(const Transfer& transfer, Value* pointer, const LanePattern& pattern,
                           const Windows& windows) {
    const unsigned size = windows.elementBytes;
    Values sources;
    for (unsigned part = 0; part < windows.elementsPerLane; ++part) {
        Value* dword = spread(transfer.data[part * size / 4]);
        if (const u64 byte = part * size % 4; byte != 0) dword = builder.CreateLShr(dword, 8 * byte);
        sources.push_back(builder.CreateTrunc(dword, vectorOf(builder.getIntNTy(8 * size))));
    }
    Value* mask = spread(transfer.mask);
    for (const u64 start : windows.starts) {
        llvm::SmallVector<int, maxHostLanes> indices(lanes, -1);
        llvm::SmallVector<int, maxHostLanes> owners(lanes, lanes);
        for (unsigned lane = 0; lane < lanes; ++lane) {
            for (unsigned part = 0; pattern.has(lane) && part < sources.size(); ++part) {
                const u64 place = pattern.offsets[lane] / size + part - start;
                if (place >= lanes) continue;
                indices[place] = part * lanes + lane;
                owners[place] = lane;
            }
        }
        Value* data = permute(sources, indices);
        Value* written = builder.CreateShuffleVector(mask, llvm::Constant::getNullValue(mask->getType()), owners);
        storeWhere(written, data, offsetBy(pointer, start * size));
    }
}

void Emitter::storeWhere(Value* written, Value* data, Value* pointer) {
    const auto* known = llvm::dyn_cast<llvm::Constant>(written);
    if (known && known->isAllOnesValue()) return storeAt(data, pointer);
    // LLVM 22 stores a whole dword for a truncating store whose mask is one known lane, so it must not fuse the two.
    if (data->getType()->getScalarSizeInBits() < 32 && hasAvx512) data = fence(data);
    builder.CreateMaskedStore(data, pointer, llvm::Align(1), written);
}

// Indices that analysis cannot follow, such as those from a division, often turn out to be consecutive or all the same.
Emitter::Values Emitter::transferUnknown(const Transfer& transfer, Value* pointer, Value* offsets) {
    const IrAccess& access = transfer.access;
    const auto scattered = [&] { return transferScattered(transfer, pointer, offsets); };
    const bool mayBeRegular = access.cause != IrScatterCause::None && access.cause != IrScatterCause::LoadedIndex &&
                              access.cause != IrScatterCause::TooWide;
    if (!mayBeRegular) return scattered();
    Value* first = builder.CreateExtractElement(offsets, u64{0});
    Value* start = builder.CreatePtrAdd(pointer, first);
    if (!access.isLocal()) {
        constexpr u64 bytesAhead = 4096;
        for (u64 line = 0; line < std::min(access.dwords(), 4U); ++line)
            prefetchLine(offsetBy(start, bytesAhead + line * 64));
    }
    if (access.dwords() > 4 || (access.bytes < 4 && !hasAvx512)) return scattered();

    Value* distances = builder.CreateSub(offsets, spread(first));
    Value* mask = spread(transfer.mask);
    const auto hasStride = [&](u32 stride) {
        Value* expected =
            llvm::ConstantDataVector::get(builder.getContext(), LanePattern::strided(lanes, stride).offsets);
        Value* differs = builder.CreateICmpNE(distances, builder.CreateZExt(expected, distances->getType()));
        // A wide load reads for inactive lanes too, so they must fit the pattern as well.
        const bool readsAll = !transfer.isStore && access.dwords() > 1 && stride != 0;
        return builder.CreateNot(anyLane(readsAll ? differs : builder.CreateAnd(differs, mask)));
    };
    const auto consecutive = [&] {
        if (transfer.isStore || access.dwords() > 1)
            return transferPattern(transfer, start, LanePattern::strided(lanes, access.bytes));
        llvm::Type* type = vectorOf(elementOf(access));
        Value* loaded = builder.CreateMaskedLoad(type, start, llvm::Align(1), mask, llvm::Constant::getNullValue(type));
        return Values{builder.CreateZExt(loaded, typeOf(IrType::I32, true))};
    };
    const auto same = [&] {
        Values loaded = transferUniform(transfer, start);
        for (Value*& dword : loaded) dword = spread(dword);
        return loaded;
    };
    return choose(hasStride(access.bytes), 1, consecutive,
                  [&] { return transfer.isStore ? scattered() : choose(hasStride(0), 1, same, scattered); });
}

Emitter::Value* Emitter::gather(const Transfer& transfer, Value* pointer, Value* offsets) {
    Value* mask = spread(transfer.mask);
    const auto from = [&](Value* some, Value* wanted) -> Value* {
        llvm::Type* type = some->getType()->getWithNewBitWidth(32);
        return builder.CreateMaskedGather(type, builder.CreatePtrAdd(pointer, some), llvm::Align(1), wanted,
                                          llvm::Constant::getNullValue(type));
    };
    // A slow gather takes as long for idle lanes. Where they leave a loop one by one, their number is easy to predict.
    const IrValue active = transfer.inst.args[1];
    const auto isItsPhi = [&](IrValue value) {
        return function[value].op == IrOpcode::Phi && llvm::is_contained(function[value].args, active);
    };
    const bool thinsOut = transfer.access.cause != IrScatterCause::None &&
                          (function[active].op == IrOpcode::Phi || llvm::any_of(function[active].args, isItsPhi));
    if (!hasSlowGather || !hasAvx512 || !thinsOut || offsets->getType() != typeOf(IrType::I32, true))
        return from(offsets, mask);
    const unsigned half = lanes / 2;
    const auto move = [&](llvm::Intrinsic::ID how, Value* vector) {
        // Zen's zeroing forms wait for the register that they overwrite.
        Value* zeros = fence(llvm::Constant::getNullValue(vector->getType()));
        return builder.CreateIntrinsic(how, {vector->getType()}, {vector, zeros, mask});
    };
    const auto packed = [&] {
        Value* wanted = move(llvm::Intrinsic::x86_avx512_mask_compress, offsets);
        Value* loaded = from(builder.CreateShuffleVector(wanted, llvm::createSequentialMask(0, half, 0)), nullptr);
        loaded = builder.CreateShuffleVector(loaded, llvm::createSequentialMask(0, half, half));
        return Values{move(llvm::Intrinsic::x86_avx512_mask_expand, loaded)};
    };
    Value* count = builder.CreateUnaryIntrinsic(llvm::Intrinsic::ctpop, maskBits(mask));
    const auto whole = [&] { return Values{from(offsets, mask)}; };
    return choose(builder.CreateICmpUGT(count, numberLike(count, half)), 1, whole, packed)[0];
}

// Every lane's offset is in reach, whether the lane is active or not.
Emitter::Values Emitter::transferScattered(const Transfer& transfer, Value* pointer, Value* offsets) {
    const IrAccess& access = transfer.access;
    if (!transfer.isStore && access.dwords() > 1 && access.dwords() <= lanes)
        return loadChunksAt(access.dwords(), pointer, offsets);
    if (!transfer.isStore) {
        Values loaded;
        for (u64 dword = 0; dword < access.dwords(); ++dword)
            loaded.push_back(zeroAbove(access.bytes, gather(transfer, offsetBy(pointer, 4 * dword), offsets)));
        return loaded;
    }
    if (hasAvx512 && access.bytes == 4) {
        builder.CreateMaskedScatter(spread(transfer.data[0]), builder.CreatePtrAdd(pointer, offsets), llvm::Align(1),
                                    spread(transfer.mask));
        return {};
    }

    storeAt(offsets, context, offsetof(WaveContext, addresses));
    for (unsigned dword = 0; dword < access.dwords(); ++dword)
        storeAt(spread(transfer.data[dword]), context, laneRow(dword));
    forEachLane(transfer.mask, [&](Value* lane) {
        const auto inLane = [&](llvm::Type* type, Value* array) {
            return loadAt(type, builder.CreateGEP(type, array, lane));
        };
        Value* offset =
            inLane(offsets->getType()->getScalarType(), offsetBy(context, offsetof(WaveContext, addresses)));
        Value* target = builder.CreatePtrAdd(pointer, offset);
        for (u64 dword = 0; dword < access.dwords(); ++dword)
            storeAt(
                builder.CreateTrunc(inLane(builder.getInt32Ty(), offsetBy(context, laneRow(dword))), elementOf(access)),
                target, 4 * dword);
    });
    return {};
}

} // namespace wavelift
