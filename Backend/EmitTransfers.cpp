// Moves a host vector's worth of lanes to or from host memory. A constant pattern is covered by a few "windows" of one
// host vector each, and permuted; loads touch nothing outside the pattern's span.
#include "Backend/Emitter.hpp"

#include <llvm/Analysis/VectorUtils.h>

namespace wavelift {
namespace {

unsigned elementBytes(const IrAccess& access) { return std::min<unsigned>(access.bytes, 4); }

/// The index of each element that the access touches, in order.
std::vector<u64> elementsOf(const IrAccess& access, const IrLanes& pattern) {
    std::vector<u64> elements;
    for (const u64 offset : pattern)
        for (unsigned dword = 0; dword < access.dwords(); ++dword)
            elements.push_back(offset / elementBytes(access) + dword);
    llvm::sort(elements);
    return elements;
}

} // namespace

Emitter::Values Emitter::transferPattern(const Transfer& transfer, Value* pointer, const IrLanes& pattern) {
    const IrAccess& access = transfer.access;
    if (llvm::all_equal(pattern)) return transferUniform(transfer, pointer);

    const std::vector<u64> elements = elementsOf(access, pattern);
    std::vector<u64> starts;
    for (const u64 element : elements)
        if (starts.empty() || element >= starts.back() + lanes) starts.push_back(element);
    const bool isAligned = llvm::all_of(pattern, [&](u64 offset) { return offset % elementBytes(access) == 0; });
    const bool isDense = isAligned && starts.size() <= std::max(4U, 2 * access.dwords());
    if (!transfer.isStore && isDense) return loadWindows(transfer, pointer, pattern, starts);
    if (!transfer.isStore && access.dwords() <= 4) return loadChunks(transfer, pointer, pattern);
    if (transfer.isStore && isDense && std::ranges::adjacent_find(elements) == elements.end()) {
        storeWindows(transfer, pointer, pattern, starts);
        return {};
    }
    const std::vector<u32> offsets(pattern.begin(), pattern.end());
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
    Block* store = newBlock();
    Block* after = newBlock();
    builder.CreateCondBr(anyLane(transfer.mask), store, after);
    builder.SetInsertPoint(store);
    Value* leadingZeros =
        builder.CreateBinaryIntrinsic(llvm::Intrinsic::ctlz, maskBits(transfer.mask), builder.getTrue());
    Value* lastLane = builder.CreateXor(leadingZeros, 31);
    for (u64 dword = 0; dword < transfer.data.size(); ++dword) {
        Value* data = transfer.data[dword];
        if (data->getType()->isVectorTy()) data = builder.CreateExtractElement(data, lastLane);
        storeAt(builder.CreateTrunc(data, element), pointer, 4 * dword);
    }
    builder.CreateBr(after);
    builder.SetInsertPoint(after);
    return {};
}

Emitter::Values Emitter::loadWindows(const Transfer& transfer, Value* pointer, const IrLanes& pattern,
                                     std::vector<u64> starts) {
    const unsigned size = elementBytes(transfer.access);
    const u64 count = *llvm::max_element(pattern) / size + transfer.access.dwords();
    const u64 width = std::min<u64>(count, lanes);
    starts.back() = std::min(starts.back(), count - width);
    Values windows;
    for (const u64 start : starts) {
        Value* window = loadAt(llvm::FixedVectorType::get(elementOf(transfer.access), width), pointer, start * size);
        windows.push_back(
            width == lanes ? window
                           : builder.CreateShuffleVector(window, llvm::createSequentialMask(0, width, lanes - width)));
    }
    Values loaded;
    for (unsigned dword = 0; dword < transfer.access.dwords(); ++dword) {
        llvm::SmallVector<int, maxHostLanes> indices;
        for (const u64 offset : pattern) {
            const u64 element = offset / size + dword;
            const size_t window = llvm::upper_bound(starts, element) - starts.begin() - 1;
            indices.push_back(window * lanes + element - starts[window]);
        }
        loaded.push_back(builder.CreateZExt(permute(windows, indices), typeOf(IrType::I32, true)));
    }
    return loaded;
}

// Lanes that lie far apart are loaded one by one, side by side, which beats the host's gathers.
Emitter::Values Emitter::loadChunks(const Transfer& transfer, Value* pointer, const IrLanes& pattern) {
    const unsigned dwords = transfer.access.dwords();
    const unsigned padded = std::bit_ceil(dwords);
    Values chunks;
    for (const u64 offset : pattern) {
        Value* chunk = loadAt(llvm::FixedVectorType::get(elementOf(transfer.access), dwords), pointer, offset);
        chunks.push_back(padded == dwords ? chunk
                                          : builder.CreateShuffleVector(
                                                chunk, llvm::createSequentialMask(0, dwords, padded - dwords)));
    }
    Values windows;
    for (unsigned window = 0; window < padded; ++window)
        windows.push_back(
            llvm::concatenateVectors(builder, llvm::ArrayRef(chunks).slice(window * lanes / padded, lanes / padded)));
    Values loaded;
    for (unsigned dword = 0; dword < dwords; ++dword)
        loaded.push_back(builder.CreateZExt(permute(windows, llvm::createStrideMask(dword, padded, lanes)),
                                            typeOf(IrType::I32, true)));
    return loaded;
}

void Emitter::storeWindows(const Transfer& transfer, Value* pointer, const IrLanes& pattern,
                           const std::vector<u64>& starts) {
    const unsigned size = elementBytes(transfer.access);
    Values sources;
    for (Value* dword : transfer.data) sources.push_back(spread(dword));
    Value* mask = spread(transfer.mask);
    for (const u64 start : starts) {
        llvm::SmallVector<int, maxHostLanes> indices(lanes, -1);
        llvm::SmallVector<int, maxHostLanes> owners(lanes, lanes);
        for (unsigned lane = 0; lane < lanes; ++lane) {
            for (unsigned dword = 0; dword < sources.size(); ++dword) {
                const u64 place = pattern[lane] / size + dword - start;
                if (place >= lanes) continue;
                indices[place] = dword * lanes + lane;
                owners[place] = lane;
            }
        }
        Value* data = builder.CreateTrunc(permute(sources, indices), vectorOf(elementOf(transfer.access)));
        Value* written = builder.CreateShuffleVector(mask, llvm::Constant::getNullValue(mask->getType()), owners);
        const auto* known = llvm::dyn_cast<llvm::Constant>(written);
        if (known && known->isAllOnesValue())
            storeAt(data, pointer, start * size);
        else
            builder.CreateMaskedStore(data, offsetBy(pointer, start * size), llvm::Align(1), written);
    }
}

Emitter::Values Emitter::transferScattered(const Transfer& transfer, Value* pointer, Value* offsets) {
    const IrAccess& access = transfer.access;
    if (!transfer.isStore) {
        Values loaded;
        llvm::Type* type = typeOf(IrType::I32, true);
        for (u64 dword = 0; dword < access.dwords(); ++dword) {
            Value* pointers = builder.CreatePtrAdd(offsetBy(pointer, 4 * dword), offsets);
            Value* gathered = builder.CreateMaskedGather(type, pointers, llvm::Align(1), spread(transfer.mask),
                                                         llvm::Constant::getNullValue(type));
            loaded.push_back(access.bytes < 4 ? builder.CreateAnd(gathered, lowBits(8 * access.bytes)) : gathered);
        }
        return loaded;
    }

    storeAt(offsets, context, offsetof(WaveContext, addresses));
    for (unsigned dword = 0; dword < access.dwords(); ++dword)
        storeAt(spread(transfer.data[dword]), context, dataOffset(dword));
    forEachLane(transfer.mask, [&](Value* lane) {
        const auto inLane = [&](llvm::Type* type, size_t array) {
            return loadAt(type, builder.CreateGEP(type, offsetBy(context, array), lane));
        };
        Value* target = builder.CreatePtrAdd(
            pointer, inLane(offsets->getType()->getScalarType(), offsetof(WaveContext, addresses)));
        for (u64 dword = 0; dword < access.dwords(); ++dword)
            storeAt(builder.CreateTrunc(inLane(builder.getInt32Ty(), dataOffset(dword)), elementOf(access)), target,
                    4 * dword);
    });
    return {};
}

} // namespace wavelift
