// All that the differ knows of one program: how to make its engines, and how to read its waves and instructions.
#pragma once

#include "Api/JitEngine.hpp"
#include "Diff/DiffReport.hpp"

#include <map>
#include <set>

namespace wavelift {

/// A scalar is a dword for the wave, and a vector one for each lane. The guest numbers both.
struct DiffRegisters {
    std::set<u16> scalars;
    std::set<u16> vectors;
    bool pc = false; // where the wave goes next
};

/// One value in one register, or in two neighbours with the low dword first.
struct DiffOperand {
    std::string name;
    DiffType type;
    bool isVector = false;
    u16 index = 0;
    u8 dwords = 1;
    bool isMask = false; // a scalar with a bit for each lane
};

/// A span that it returns lasts until the next call.
class WaveView {
public:
    virtual ~WaveView() = default;
    virtual u64 activeLanes() const = 0;
    virtual u32 nextPc() const = 0;
    virtual std::span<const u32> scalars() const = 0;
    virtual u32 vectorCount() const = 0;
    virtual std::span<const u32> lanes(u32 vector) const = 0;
};

class InstructionView {
public:
    explicit InstructionView(u64 pc) : pc(pc) {}
    virtual ~InstructionView() = default;
    virtual std::vector<DiffOperand> inputs() const = 0;
    virtual std::vector<DiffOperand> results() const = 0;
    /// What to watch besides its results. Nothing if it cannot be watched.
    virtual std::optional<DiffRegisters> watchable() const = 0;
    /// Whether the lanes that it leaves active are seen only at the next instruction.
    virtual bool showsEffectLater() const { return false; }

    const u64 pc;
};

struct DiffObserver {
    using Callback = std::function<void(const Workgroup&, u32 wave, const InstructionView&, const WaveView&)>;
    Callback before;
    Callback after; // not called if the instruction faults
};

struct DiffWatch {
    std::map<u64, DiffRegisters> points; // by pc
    /// Vectors read as 0 in lanes that were inactive before the instruction.
    bool activeLanesOnly = true;
    /// Called where the interpreter calls DiffObserver::after. Only the point's registers mean anything.
    std::function<void(const Workgroup&, u32 wave, u64 pc, const WaveView&)> onPoint;
};

class DiffGuest {
public:
    using EndHook = std::function<void(const Workgroup&, u32 wave, const WaveView&)>;
    /// Gives the first thing in which a later run of a workgroup has other outputs, if there is one.
    using OutputCheck = std::function<std::optional<DiffValue>(const Workgroup&)>;

    /// The manual's names.
    struct Words {
        std::string_view localMemory;
        std::string_view activeLanes;
    };

    virtual ~DiffGuest() = default;

    /// Engines do not need this object. Any hook may be empty, but an observer has both or neither.
    virtual std::shared_ptr<Engine> createInterpreter(const EndHook& onEnd, const DiffObserver& observer) const = 0;
    /// `watch` may be null, and must outlive the engine.
    virtual std::shared_ptr<Engine> createJit(const EndHook& onEnd, JitOptions options,
                                              const DiffWatch* watch) const = 0;
    /// Runs the IR as translation makes it.
    virtual std::shared_ptr<Engine> createEvaluator(const EndHook& onEnd) const = 0;

    virtual Words words() const = 0;
    /// The register that holds this dword.
    virtual DiffOperand oneRegister(bool isVector, u16 index) const = 0;
    virtual std::string instructionAt(u64 pc) const = 0;

    /// What a workgroup leaves besides memory and registers, such as a shader's exports.
    virtual u64 digestOfOutputs(const Workgroup&) const { return 0; }
    virtual OutputCheck keepOutputs(const Workgroup&) const { return {}; }
};

/// For an engine that points to `part`.
template <class Part>
std::shared_ptr<Engine> owningBoth(std::shared_ptr<Part> part, std::unique_ptr<Engine> engine) {
    return {engine.release(), [part = std::move(part)](const Engine* ended) { delete ended; }};
}

} // namespace wavelift
