#include "Diff/EveryDispatch.hpp"

#include "Api/CApi.hpp"
#include "Diff/DiffText.hpp"
#include "Diff/ReachedMemory.hpp"
#include "Runtime/Messages.hpp"

#include <unistd.h>

#include <filesystem>

using namespace wavelift;

static_assert(sizeof(wavelift_diff_options) == 64, "a new field takes its place from `reserved`");

namespace {

class DispatchDiffer {
public:
    DispatchDiffer(const wavelift_diff_options& options, JitFactories jits)
        : jits(std::move(jits)), folder(options.record_folder ? options.record_folder : ""),
          onSkipped(options.on_skipped), user(options.user) {
        if (std::error_code absent; !folder.empty() && !std::filesystem::is_directory(folder, absent))
            fail(ErrorCode::BadInput, "'{}' is not a folder", folder);
    }

    std::optional<Fault> run(GuestKernel& kernel, RdnaLaunch launch, DispatchOptions options) {
        MessageLog log(launch.messages);
        if (launch.messages) launch.messages = &log;
        options.threads = 1;
        return kernel.withDispatch(
            launch, [&](const Dispatch& dispatch) { return compare(kernel, launch, dispatch, options, log); });
    }

private:
    std::optional<Fault> compare(GuestKernel& kernel, const RdnaLaunch& launch, const Dispatch& dispatch,
                                 const DispatchOptions& options, MessageLog& log) {
        const std::unique_ptr<DiffGuest> guest = diffGuestOf(kernel, jits);
        AddressSpace before;
        std::optional<Fault> fault;
        const auto started = std::chrono::steady_clock::now();
        {
            differ::ReachedMemory reached(kernel.context.space);
            fault = runDispatch(reached.view(), *guest->createInterpreter({}, {}), dispatch, options);
            if (fault && (fault->kind == FaultKind::Cancelled || fault->kind == FaultKind::TimedOut)) return fault;
            reached.moveCopiesTo(before);
        }
        log.source = nullptr;
        // A repeat that takes far longer is waiting for something that another thread did the first time.
        const auto patience = 20 * (std::chrono::steady_clock::now() - started) + std::chrono::seconds(2);
        const std::shared_ptr<KeptJits> kept = exchangeKept(kernel.keptByDiffer, nullptr);
        const DiffReport report = diffEngines({.space = before,
                                               .guest = *guest,
                                               .dispatch = dispatch,
                                               .timeout = patience,
                                               .firstGroup = options.firstGroup,
                                               .endGroup = options.endGroup,
                                               .kept = kept.get()});
        exchangeKept(kernel.keptByDiffer, kept);
        if (report.interpreterFault != fault)
            tellSkipped(kernel);
        else if (!report.agrees())
            throw EngineMismatch(describeMismatch(kernel, *guest, launch, report) + record(kernel, launch, before));
        return fault;
    }

    /// A dispatch takes its kernel's JITs while it runs, so one that runs beside it gets new ones.
    std::shared_ptr<KeptJits> exchangeKept(std::shared_ptr<void>& place, std::shared_ptr<void> kept) {
        const std::scoped_lock lock(mutex);
        place.swap(kept);
        return kept ? std::static_pointer_cast<KeptJits>(kept) : std::make_shared<KeptJits>();
    }

    void tellSkipped(const GuestKernel& kernel) const {
        if (!onSkipped) return;
        const std::string text =
            fmt::format("a dispatch of kernel '{}' was not compared: it depends on memory that changed while it ran",
                        kernel.name());
        onSkipped(user, text.data(), text.size());
    }

    static std::string describeMismatch(const GuestKernel& kernel, const DiffGuest& guest, const RdnaLaunch& launch,
                                        const DiffReport& report) {
        std::string text = describe(report, guest,
                                    {.instruction = [&](u64 pc) { return kernel.describePlace(pc); },
                                     .fault = [&](const Fault& fault) { return kernel.explain(fault, &launch); }});
        if (text.ends_with('\n')) text.pop_back();
        return fmt::format("kernel '{}': {}", kernel.name(), text);
    }

    /// Returns a line for the message.
    std::string record(const GuestKernel& kernel, const RdnaLaunch& launch, const AddressSpace& memory) {
        if (folder.empty()) return "";
        const std::string path = fmt::format("{}/mismatch-{}-{}.wlrec", folder, getpid(), ++recordings);
        try {
            saveRecording(kernel, launch, path, &memory);
        } catch (const Error& error) {
            return fmt::format("\nnot recorded: {}", error.what());
        }
        return "\nrecorded as " + path;
    }

    const JitFactories jits;
    const std::string folder;
    const wavelift_writer onSkipped;
    void* const user;
    std::atomic<u64> recordings = 0;
    std::mutex mutex;
};

} // namespace

void wavelift::diffEveryDispatch(Context& context, const wavelift_diff_options& options, JitFactories jits) {
    context.runInstead =
        std::bind_front(&DispatchDiffer::run, std::make_shared<DispatchDiffer>(options, std::move(jits)));
}

// This part of the C API is here because the differ is a layer above Api.
wavelift_error* wavelift_diff_dispatches(wavelift_context* context, const wavelift_diff_options* options) {
    return guarded([&] { diffEveryDispatch(required(context, "context").context, checkedStruct(options, "options")); });
}
