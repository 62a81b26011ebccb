#include "Device.hpp"

#include <cstdio>
#include <cstdlib>

namespace wavelift::hip {
namespace {

std::atomic<Device*> created = nullptr;

/// It is made when this library loads, and so destroyed after the exit handlers of all that use the library.
struct AtExit {
    AtExit() = default;
    AtExit(const AtExit&) = delete;
    AtExit& operator=(const AtExit&) = delete;

    ~AtExit() {
        Device* device = created;
        if (!device) return;
        // This ends any compiling that goes on in the background.
        attempt([device] { device->scheduler.runAlone([device] { device->programs.unloadAll(); }); });
        if (const int status = device->launcher.inspection.report(); status != 0) exitWith(status);
        if (!device->settings.diffs) return;
        const uint64_t mismatches = device->launcher.mismatches;
        say("launches compared: " + std::to_string(device->launcher.launches) + "; the engines differ on " +
            (mismatches == 0 ? "none" : std::to_string(mismatches)));
        if (mismatches != 0) exitWith(1);
    }

    [[noreturn]] static void exitWith(int status) {
        std::fflush(nullptr);
        std::_Exit(status);
    }
} const atExit;

Device* createDevice() {
    attempt([] { created = new Device; });
    return created;
}

} // namespace

Device& device() {
    static Device* const instance = createDevice();
    require(instance != nullptr, Status::NotInitialized);
    return *instance;
}

wavelift_context* Device::createContext() const {
    wavelift_context* made = nullptr;
    wavelift_context_options options{};
    options.no_disk_cache = !settings.caches;
    check(wavelift_context_create(&options, &made), Status::NotInitialized);
    const wavelift_diff_options diff{.on_skipped = [](void*, const char* text, size_t size) { say({text, size}); }};
    if (settings.diffs) check(wavelift_diff_dispatches(made, &diff), Status::NotInitialized);
    return made;
}

std::shared_ptr<Stream> Device::makeStream(unsigned streamFlags, int priority) {
    hasStreams = true;
    return std::make_shared<Stream>(Stream{streamFlags, priority});
}

std::shared_ptr<Stream> Device::stream(const Stream* handle) {
    constexpr uintptr_t legacy = 1, perThread = 2;
    const auto number = reinterpret_cast<uintptr_t>(handle);
    if (number <= legacy) return scheduler.nullStream;
    if (number != perThread) return streams.share(handle);
    const std::lock_guard lock(threadStreamsMutex);
    std::shared_ptr<Stream>& own = threadStreams[std::this_thread::get_id()];
    if (!own) own = makeStream(0, 0);
    return own;
}

void Device::record(Event* event, const std::shared_ptr<Stream>& stream) {
    const auto mark = std::make_shared<Event::Mark>();
    mark->point = scheduler.submit(stream, [mark] { mark->time = std::chrono::steady_clock::now(); }, WorkKind::Prompt);
    events.with(event, [&](const std::shared_ptr<Event>& known) { known->mark = mark; });
}

void Device::release(const Allocation& allocation) {
    scheduler.runAlone([&] { memory.remove(allocation.address); });
}

void Device::reset() {
    scheduler.runAlone([this] {
        programs.unloadAll();
        launcher.reset();
        memory.removeAllButPermanent();
        streams.destroyAll();
        flags = 0;
        heapBytes = Memory::capacity();
        scheduler.clearError();
    });
}

} // namespace wavelift::hip
