// Lowers one variant of an IR function to LLVM IR. Private to the backend; the Emit*.cpp files each do one subject.
// No LLVM optimiser runs afterwards, so what is emitted here is what code generation sees.
#pragma once

#include "Backend/WaveContext.hpp"
#include "Ir/Analysis/ControlFlow.hpp"
#include "Ir/Analysis/Ranges.hpp"

#include <llvm/IR/IRBuilder.h>

#include <unordered_map>

namespace wavelift {

/// The bits of x86's MXCSR that an op needs to have a given value.
struct HostFloatMode {
    u32 bits = 0;
    u32 relevant = 0;

    bool isMetBy(u32 mode) const { return (mode & relevant) == bits; }
};

class Emitter {
public:
    static constexpr const char* entryName = "round";

    Emitter(const IrFunction& function, llvm::Module& module, bool hasAvx512, bool hasSlowGather);

    /// Adds a RoundFunction to the module, and returns its sites. See describeFunction for the arguments.
    std::vector<AccessSite> run(bool withLines, u32 entryPc);

private:
    using Value = llvm::Value;
    using Block = llvm::BasicBlock;
    using Values = llvm::SmallVector<Value*, 4>;

    static constexpr u32 rareOdds = 4000;

    // EmitFunction.cpp
    void findHotValues();
    void emitBlock(IrBlockId id);
    Value* emitInst(IrValue value);
    Value* emitParam(const IrInst& inst);
    Value* emitFrameAccess(const IrInst& inst);

    // EmitWaveLoop.cpp
    void emitWaveLoop();
    void emitRoundEnd(Block* header);
    void emitTerminator(IrBlockId id, const IrInst& inst);
    /// These are worked out where they are needed, rather than held in registers throughout.
    Value* group() { return loadAt(builder.getPtrTy(), context, offsetof(WaveContext, group)); }
    Value* control() { return elementOfWave(group(), offsetof(Workgroup, waves), sizeof(WaveControl)); }
    Value* waveContext() { return elementOfWave(context, offsetof(WaveContext, waves), sizeof(WaveContext::Wave)); }
    Value* elementOfWave(Value* owner, size_t array, size_t size);
    void endTurn(WaveStatus status);
    Block* exitWith(RoundOutcome outcome);

    // EmitValues.cpp
    llvm::Type* typeOf(IrType type, bool varying);
    llvm::VectorType* vectorOf(llvm::Type* element) const { return llvm::FixedVectorType::get(element, lanes); }
    /// As it is, or spread over the lanes.
    Value* get(IrValue value);
    Value* get(IrValue value, bool varying);
    Value* spread(Value* value);
    /// These two are about the innermost loop around the current block; without one, nothing is invariant.
    bool isLoopInvariant(IrValue value) const;
    void beforeLoop(llvm::function_ref<void()> body);
    /// The same vector or dword, but LLVM cannot fuse what makes it with what uses it.
    Value* fence(Value* value);
    Value* argument(const IrInst& inst, unsigned index) { return get(inst.args[index], inst.varying); }
    static Value* numberLike(Value* value, u64 number) {
        return llvm::ConstantInt::get(value->getType(), number, false, true);
    }
    Value* offsetBy(Value* pointer, u64 bytes) { return builder.CreatePtrAdd(pointer, builder.getInt64(bytes)); }
    Value* loadAt(llvm::Type* type, Value* pointer, u64 bytes = 0);
    void storeAt(Value* value, Value* pointer, u64 bytes = 0);
    Block* newBlock();
    void branchLikely(Value* condition, Block* likely, Block* rare, u32 odds = rareOdds);
    /// Goes on in a new block if the condition holds.
    void require(Value* condition, Block* otherwise);

    void unless(Value* usually, llvm::function_ref<void()> body, u32 odds = rareOdds);
    /// The results of one arm or the other.
    Values choose(Value* usually, u32 odds, llvm::function_ref<Values()> usual, llvm::function_ref<Values()> other);

    // EmitIntegers.cpp
    Value* emitInteger(const IrInst& inst);
    /// A select of vectors on a uniform index being one small number, which is how an array in registers is indexed.
    bool isElementSelect(const IrInst& inst) const;
    /// Adds the values that a seldom taken arm needs, if its last few cheap steps are made only when it is taken.
    void addInputsOfArm(IrValue arm, std::vector<IrValue>& inputs, unsigned steps = 3) const;
    /// For a select between two selects, all on uniform conditions: those two conditions, then the four vectors.
    std::optional<std::array<IrValue, 6>> asChoiceOfFour(const IrInst& inst) const;
    Value* emitChoiceOfFour(const std::array<IrValue, 6>& choice);
    Value* emitSelect(IrValue value);
    Value* emitMulHigh(Value* a, Value* b, bool isSigned);
    /// The divisor may be uniform where the dividend is not.
    Value* emitDivision(Value* a, Value* b);

    // EmitLanes.cpp
    Value* emitAcrossLanes(const IrInst& inst);
    void findSpilledVectors();
    void addLaneTable(const IrInst& read);
    /// The lane of a spilled vector that a value is, bit casts aside.
    const IrInst* spilledLaneOf(IrValue value) const;
    Value* loadSpilledLane(IrValue value);
    void spillIfRead(IrValue value);
    Value* emitShuffle(const IrInst& inst);
    Value* maskBits(Value* mask);
    Value* anyLane(Value* mask);
    /// Lane i takes element `indices[i]` of the sources laid end to end, or anything if that is negative.
    Value* permute(llvm::ArrayRef<Value*> sources, llvm::ArrayRef<int> indices);
    /// The same for indices, modulo the number of elements, that are known only at run time; sources come in a power of
    /// two.
    Value* permuteBy(Values sources, Value* index);
    void forEachLane(Value* mask, llvm::function_ref<void(Value* lane)> body);

    // EmitFloats.cpp
    void chooseFloatMode();
    HostFloatMode modeFor(const IrInst& inst) const;
    void setFloatMode(u32 mode);
    bool usesAvx512Form(const IrInst& inst) const;
    Value* emitFloat(const IrInst& inst);
    Value* emitFloatOp(const IrInst& inst);
    Value* floatArgument(const IrInst& inst, unsigned index);
    Value* floatIntrinsic(llvm::Intrinsic::ID plain, llvm::Intrinsic::ID constrained, llvm::ArrayRef<Value*> args);
    bool canClassify(Value* value);
    Value* isDenormal(Value* value);
    Value* flushIf(IrDenormals rule, Value* value);
    Value* emitMinMax(const IrInst& inst);
    Value* emitLdexp(const IrInst& inst);
    Value* emitFrexp(const IrInst& inst);
    Value* emitFloatToInteger(const IrInst& inst);

    // EmitAccesses.cpp: range checks and slow paths.
    struct Transfer {
        const IrInst& inst;
        IrAccess access;
        bool isStore;
        Value* mask;
        Values data; // of a store
    };

    static size_t stagingRow(unsigned row) { return offsetof(WaveContext, staging) + size_t{row} * 4 * maxHostLanes; }
    static size_t laneRow(unsigned row) {
        return offsetof(WaveContext, laneRows) + row * sizeof(WaveContext::laneRows[0]);
    }
    /// One range test for the accesses of a block that lie at constant distances from one value.
    struct SharedCheck {
        i64 first = 0; // from that value
        i64 end = 0;
        u32 cache = irNone; // these are set when the test is emitted
        Value* isCached = nullptr;
        Value* host = nullptr; // of `first`
    };

    /// A shaped access to strict local memory, with the shared test that says that it cannot fault.
    struct UntestedAccess {
        const IrInst* inst;
        Value* isInside;
    };

    /// An address as a value plus a constant.
    std::pair<IrValue, i64> peelConstant(IrValue address) const;
    LanePattern patternOf(const IrInst& inst) const;
    bool isCheckedInLine(const IrInst& inst) const;
    void shareChecks(IrBlockId block);
    Values emitAccess(IrValue value);
    Values emitShaped(const Transfer& transfer, const LanePattern& pattern);
    Value* atDistance(IrValue root, i64 distance);
    /// With the cache of the site that is given, which is the first of those that share the check.
    void emitCheck(SharedCheck& check, IrValue root, u32 site);
    Values emitChecked(const Transfer& transfer, const LanePattern& pattern, Value* holds);
    Values emitStrictLocal(const Transfer& transfer, const LanePattern& pattern);
    void emitLocalCheck(SharedCheck& check, IrValue root);
    bool isTestedLater(const IrInst& inst) const;
    void testStrictAccesses();
    /// Faults unless every active lane is in local memory and, for an atomic, aligned.
    void requireInLocal(const IrInst& inst, Value* addresses, Value* mask);
    /// For the slow path.
    void storeAddresses(Value* addresses);
    void prefetch(const Transfer& transfer, const LanePattern& pattern, Value* pointer);
    void prefetchLine(Value* pointer);
    u32 addSite(const IrInst& inst, AccessSite site);
    u32 addScatteredSite(const IrInst& inst, u32 span);
    Value* offsetInRegion(u32 site, Value* addresses);
    Value* isCached(u32 site, Value* offsets);
    Value* regionLimit(u32 site);
    Value* regionStart(u32 site);
    void callSlowAccess(u32 site, Value* laneBits);
    void callRoutine(u32 site, u32 number);
    Value* isInLocal(Value* addresses, const IrAccess& access);
    void clearMarginsAfter(const IrAccess& access);

    // EmitStoreRuns.cpp
    struct StoreRun {
        std::vector<IrValue> stores;
        /// By their distance from the start of the shared check: where each is in the stores' data, laid end to end.
        std::map<u32, int> dwords;
        std::vector<u32> windows; // where each host vector starts
    };

    std::optional<StoreRun> layOutRun(const std::vector<IrValue>& stores) const;
    void findStoreRuns(IrBlockId block);
    void emitStoreRun(const StoreRun& run);

    // EmitScattered.cpp
    /// The sum of uniform terms, and of a widened and shifted index.
    struct IndexedAddress {
        llvm::SmallVector<IrValue, 3> terms;
        IrValue index = irNone;
        unsigned shift = 0;
    };

    std::optional<IndexedAddress> asIndexed(IrValue address) const;
    Values emitScattered(const Transfer& transfer, IrValue address);
    /// Where the uniform terms lead on the host, and how many bytes of the site's region follow.
    std::pair<Value*, Value*> hostAndRoom(const IndexedAddress& address, u32 site);
    Values emitIndexed(const Transfer& transfer, const IndexedAddress& address, u32 site,
                       llvm::function_ref<Values()> otherwise);
    Value* lookUpInTable(Value* table, u32 dwords, Value* offsets, u32 bytes);
    Values emitScatteredGlobal(const Transfer& transfer, Value* addresses, u32 site,
                               llvm::function_ref<Values(Value* host, Value* offsets)> fast);

    // EmitReadAhead.cpp
    struct Tile {
        /// The part of the address that changes: all of it, or a uniform term within the loop after `preheader`.
        IrValue key = irNone;
        IrBlockId preheader = irNone;
        std::vector<IrValue> inputs; // the key, and the address's other terms
        unsigned shift = 0;          // from the key's steps to bytes
        // On the stack:
        Value* lines = nullptr;
        Value* firstKey = nullptr;
        Value* absentLanes = nullptr;
        Value* nextRows = nullptr; // a host address to prefetch for each line
    };

    void findKey(Tile& tile, IrBlockId loop) const;
    void allocateTiles();
    /// Those that belong to the loop after a block, or all.
    void discardTiles(IrBlockId preheader = irNone);
    Values emitReadAhead(const Transfer& transfer, const Tile& tile);

    // EmitAtomics.cpp
    Value* emitAtomic(const IrInst& inst, bool isResultUsed);
    /// These two are at one address, which is a scalar.
    Value* emitAtomicOfOneLane(const IrInst& inst, Value* address, Value* mask, unsigned lane);
    Value* emitCombinedAtomic(const IrInst& inst, Value* address, Value* mask);
    /// If any lane is active. The old value is a scalar, and otherwise zero.
    Value* emitAtomicOnce(const IrInst& inst, Value* address, Value* mask, Value* operand, Value* expected);
    Value* emitAtomicByLanes(const IrInst& inst, Value* addresses, Value* mask, bool isResultUsed);
    Value* resolveAtomic(const IrInst& inst, Value* address, Value* lane);
    Value* emitAtomicOnLane(const IrInst& inst, Value* pointer, Value* operand, Value* expected);

    // EmitTransfers.cpp: moving data once its host address is known to be good.
    Value* zeroAbove(unsigned bytes, Value* dwords);
    Values transferPattern(const Transfer& transfer, Value* pointer, const LanePattern& pattern);
    Values transferUniform(const Transfer& transfer, Value* pointer);
    Values transferUnknown(const Transfer& transfer, Value* pointer, Value* offsets);
    Value* gather(const Transfer& transfer, Value* pointer, Value* offsets);
    Values transferScattered(const Transfer& transfer, Value* pointer, Value* offsets);
    Values loadWindows(Value* pointer, const LanePattern& pattern, Windows windows);
    /// Up to a vector's worth, and no byte more.
    Value* loadPartOfVector(llvm::Type* element, u32 count, Value* pointer, u64 bytes);
    Values deinterleave(Values vectors, unsigned run, unsigned reach);
    Values loadChunks(llvm::Type* element, unsigned count, llvm::function_ref<Value*(unsigned lane)> pointerOf);
    Values loadChunksAt(unsigned dwords, Value* pointer, Value* offsets);
    void storeWindows(const Transfer& transfer, Value* pointer, const LanePattern& pattern, const Windows& windows);
    void storeWhere(Value* written, Value* data, Value* pointer);
    llvm::IntegerType* elementOf(const IrAccess& access) {
        return builder.getIntNTy(8 * std::min<unsigned>(access.bytes, 4));
    }

    const IrFunction& function;
    llvm::Module& module;
    llvm::IRBuilder<> builder;
    const unsigned lanes;
    const bool hasAvx512;
    const bool hasSlowGather;
    llvm::Function* output = nullptr;

    std::vector<Value*> values;
    std::unordered_map<IrValue, Values> tuples;
    /// Others are needed only by slow paths, and are computed there.
    std::vector<bool> isHot;
    std::vector<bool> isUsed;
    std::unordered_map<IrValue, Value*> coldValues;
    const IrDominators dominators;
    const IrLoops loops;
    IrRanges ranges;
    IrBlockId currentBlock = 0;
    std::vector<Block*> blocks; // where each starts
    std::vector<Block*> blockEnds;
    std::map<std::pair<IrValue, IrBlockId>, Value*> hoistedSpreads; // by the loop that they go before
    std::vector<AccessSite> sites;
    std::unordered_map<const IrInst*, std::shared_ptr<SharedCheck>> sharedChecks; // in this block
    std::map<IrValue, StoreRun> storeRuns; // in this block; each is made at its last store, and empty at the others
    std::vector<UntestedAccess> untested;
    std::map<IrValue, Tile> tiles;
    unsigned partCount = 1;                             // host vectors in a wave, as far as the tiles tell
    std::unordered_map<IrValue, Value*> spilledVectors; // their copies on the stack
    /// Whole waves on the stack, by their parts, and where each part goes.
    std::map<std::vector<IrValue>, Value*> laneTables;
    std::multimap<IrValue, Value*> placesInLaneTables;
    /// Four vectors on the stack, which a block has put there. A few such take turns.
    struct ChoiceTable {
        IrBlockId block = irNone;
        std::vector<IrValue> vectors;
        Value* memory = nullptr;
    };
    std::array<ChoiceTable, 8> choiceTables;
    unsigned choiceTablesFilled = 0;

    Value* context = nullptr;
    Value* lds = nullptr;
    Value* caches = nullptr;
    llvm::PHINode* wave = nullptr;
    Value* frame = nullptr;
    Block* nextWave = nullptr;
    llvm::PHINode* arrivalsBefore = nullptr; // waves that have met a barrier in this round, if rounds are fused
    llvm::PHINode* arrivalsAfter = nullptr;
    std::array<Block*, 4> exits{}; // by RoundOutcome

    u32 functionMode = 0; // of MXCSR, at the edges of every block
    u32 currentMode = 0;
    bool isStrict = false;      // some op needs a mode that LLVM does not assume
    bool switchesModes = false; // and not all need the same
    Value* modeSlot = nullptr;
};

} // namespace wavelift
