// What joins a workgroup to the rest of a graphics pipeline: where its waves' first registers come from, and where
// their exports and messages go.
#pragma once

#include "RdnaAbi/RdnaWaveState.hpp"

namespace wavelift {

struct RdnaInstruction;

/// One export, or one message to the pipeline.
struct RdnaOutput {
    using Row = std::array<u32, RdnaWaveState::maxLanes>;

    /// What the instruction itself says. It fits a dword, so that generated code can pass it as a constant.
    struct Header {
        enum Flag : u8 { Message = 1, Done = 2, Compressed = 4, ValidMask = 8, PerRow = 16 };

        u16 target = 0;  // or the message's whole immediate
        u8 channels = 0; // a bit for each of the instruction's four sources that is present
        u8 flags = 0;

        /// Of an export or an s_sendmsg.
        static Header of(const RdnaInstruction& inst);
        bool operator==(const Header&) const = default;
    };

    Header header;
    u32 wave = 0;
    u32 m0 = 0; // of a message or a per-row export, and otherwise 0
    u64 exec = 0;
    /// Zero in lanes and channels not exported. A compressed export has its two registers in the first two rows,
    /// and `channels` then has a bit for each of those.
    std::array<Row, 4> values{};

    bool operator==(const RdnaOutput&) const = default;
};

/// Whether s_sendmsg with this immediate is for the pipeline, and so goes to the port.
bool isPipelineMessage(RdnaGeneration generation, u32 immediate);

/// By itself, a stage that takes outputs from waves that start as any others do.
class RdnaStage : public Stage {
public:
    void begin(Workgroup& group, std::unique_ptr<StagePort>& port) const final;

    /// The last step of initialiseWave, for a program with stage inputs. It sets the same VGPRs in all its waves.
    virtual void loadInputs(const Workgroup& /*group*/, u32 /*wave*/, RdnaWaveState& /*state*/) const {}

private:
    virtual void fillLds(const Workgroup& /*group*/) const {}
};

struct RdnaPort final : StagePort {
    const RdnaStage* stage = nullptr;
    /// Of the running workgroup, in the order of execution. Whoever hears of its end may take them.
    std::vector<RdnaOutput> outputs;
};

/// For a workgroup of an RdnaStage.
inline RdnaPort& portOf(const Workgroup& group) { return static_cast<RdnaPort&>(*group.port); }

/// A workgroup that goes past this many outputs faults, as one in an endless loop would otherwise fill memory.
constexpr size_t maxOutputsPerWorkgroup = 1 << 16;

/// Both engines end an export or a pipeline message with this. `sources[i]` holds the lanes of the instruction's
/// src[i], and is read only if that is present. False, for a BadInstruction fault, if the workgroup has no port or too
/// many outputs.
bool sendOutput(const Workgroup& group, u32 wave, RdnaOutput::Header header, u64 exec, u32 m0,
                const std::array<const u32*, 4>& sources);

} // namespace wavelift
