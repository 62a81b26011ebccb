// Turns IR into host code with LLVM, which no user of this header sees.
#pragma once

#include "Backend/CodeBudget.hpp"
#include "Backend/DiskCache.hpp"
#include "Backend/WaveContext.hpp"
#include "Ir/IrFunction.hpp"
#include "Ir/IrHost.hpp"
#include "Support/CacheOptions.hpp"

namespace wavelift {

struct HostCode {
    std::string object; // until it is loaded
    std::vector<AccessSite> sites;
    u32 frameBytes = 0;

    RoundFunction run = nullptr;     // this and the rest are set by loading
    void* slowAccessThunk = nullptr; // valid while the compiler is
    std::shared_ptr<void> memory;    // keeps the code loaded
    u64 residentBytes = 0;

    /// Passes what the disk cache keeps to a ByteWriter or ByteReader.
    template <class Archive>
    void archive(Archive& with) {
        u64 count = sites.size();
        with(object, frameBytes, count);
        sites.resize(count);
        for (auto& [access, kind, pc, cache, span, layout, dwordStride, hasAddressPerLane] : sites)
            with(access, kind, pc, cache, span, layout.offsets, dwordStride, hasAddressPerLane);
    }
};

enum class HostOutput { Llvm, Assembly, Object };

/// Asked now and then during a compilation. Once it is false, it must stay so.
using IsWanted = std::function<bool()>;

/// Thread-safe. Its functions take a variant, as makeVariant gives it for `host()`.
class HostCompiler {
public:
    /// Cheap: LLVM is set up on first need. `build` names everything else that made the code. Reads
    /// WAVELIFT_JIT_SYMBOLS (see JitSymbols.hpp), which turns the disk cache off.
    explicit HostCompiler(bool limitToAvx2, const CacheOptions& cache = {}, std::string_view build = {});
    HostCompiler(const HostCompiler&) = delete;
    HostCompiler& operator=(const HostCompiler&) = delete;
    ~HostCompiler();

    IrHost host() const;
    /// Profilers show each pc as the function's name and an offset from `entryPc`. Code that is no longer wanted is
    /// left unfinished, and must be dropped.
    HostCode generate(const IrFunction& variant, u32 entryPc = 0, const IsWanted& isWanted = {});
    void load(HostCode& code);
    std::string emit(const IrFunction& variant, HostOutput output);
    /// Takes a small function through LLVM, whatever the disk cache holds.
    void warmUp();

    /// The start of every key in the disk cache: the build, LLVM's version and the host's features.
    ByteWriter startKey() const;
    DiskCache& disk();
    CodeBudget& budget();

private:
    struct State;
    std::unique_ptr<State> state;
};

} // namespace wavelift
