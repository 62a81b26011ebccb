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
        attempt([device] { device->queue.runNow([device] { device->programs.unloadAll(); }); });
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

Stream Device::stream(const Stream* handle) {
    constexpr uintptr_t lastBuiltIn = 2; // the null, legacy and per-thread streams
    return reinterpret_cast<uintptr_t>(handle) <= lastBuiltIn ? Stream() : streams.copyOf(handle);
}

void Device::record(Event* event) {
    const auto mark = std::make_shared<Event::Mark>();
    events.with(event, [&](Event& known) { known.mark = mark; });
    queue.submit([mark] {
        mark->time = std::chrono::steady_clock::now();
        mark->isReached = true;
        mark->isReached.notify_all();
    });
}

void Device::release(const Allocation& allocation) {
    queue.runNow([&] { memory.remove(allocation.address); });
}

void Device::reset() {
    queue.runNow([this] {
        programs.unloadAll();
        launcher.reset();
        memory.removeAllButPermanent();
        queue.clearError();
    });
}

} // namespace wavelift::hip
