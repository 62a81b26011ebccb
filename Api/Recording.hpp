// A launch with all that it needs, as one file. docs/diff.md has the format.
#pragma once

#include "Api/Module.hpp"

namespace wavelift {

class MessageLog;

/// Saves the kernel, the launch and all mapped memory as they are now. If the launch's messages go to a MessageLog,
/// the replies in that are saved too. A failure leaves an existing file whole. `memory` stands in for the context's.
void saveRecording(const GuestKernel& kernel, const RdnaLaunch& launch, const std::string& path,
                   const AddressSpace* memory = nullptr);
/// For a recording that was saved before its dispatch ran. What has been mapped since is added as zeros.
void addReplies(const std::string& path, const MessageLog& log, const AddressSpace& space);

/// A recording, with its memory mapped at the recorded addresses for as long as this lives.
class Recording {
public:
    static constexpr u32 version = 3;
    struct Contents;

    /// By its first bytes.
    static bool isOne(std::span<const u8> file);

    /// The file is copied. The context must outlive this.
    Recording(Context& context, std::span<const u8> file);
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;
    ~Recording();

    /// It has one kernel.
    Module createModule() const;
    const RdnaLaunch& launch() const;
    /// Gives writable memory its recorded contents again.
    void restoreMemory() const;

private:
    class Mapping;

    Context& context;
    HostBuffer bytes;
    std::unique_ptr<Contents> contents;
    std::vector<std::unique_ptr<Mapping>> mappings;
};

} // namespace wavelift
