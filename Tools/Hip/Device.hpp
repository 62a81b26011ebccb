// The one device of the process, and all that it holds.
#pragma once

#include "Failure.hpp"
#include "Launcher.hpp"
#include "Programs.hpp"

#include <chrono>
#include <thread>

namespace wavelift::hip {

/// Objects that a program names by address, so that a stale handle is an error.
template <class T>
class Handles {
public:
    T* add(const std::shared_ptr<T>& object) {
        const std::lock_guard lock(mutex);
        return objects.emplace(object.get(), object).first->second.get();
    }

    /// `use` runs under the lock.
    template <class Use>
    auto with(const T* handle, Use use) {
        const std::lock_guard lock(mutex);
        const auto found = objects.find(handle);
        require(found != objects.end(), Status::InvalidHandle);
        return use(found->second);
    }

    std::shared_ptr<T> share(const T* handle) {
        return with(handle, [](const std::shared_ptr<T>& object) { return object; });
    }

    T copyOf(const T* handle) {
        return with(handle, [](const std::shared_ptr<T>& object) { return *object; });
    }

    void destroy(const T* handle) {
        const std::lock_guard lock(mutex);
        require(objects.erase(handle) != 0, Status::InvalidHandle);
    }

    void destroyAll() {
        const std::lock_guard lock(mutex);
        objects.clear();
    }

private:
    std::mutex mutex;
    std::unordered_map<const T*, std::shared_ptr<T>> objects;
};

struct Event {
    /// One recording of it.
    struct Mark {
        Point point;
        std::chrono::steady_clock::time_point time; // once that is reached
    };

    bool isTimed = true;
    std::shared_ptr<Mark> mark; // null until it is recorded
};

class Device {
public:
    /// Fails unless it is one that exists or a built-in one.
    std::shared_ptr<Stream> stream(const Stream* handle);
    std::shared_ptr<Stream> makeStream(unsigned streamFlags, int priority);
    /// Whether anything outside a kernel could change memory that it reads, so that it might wait for that.
    bool mayKernelsWait() const { return hasStreams || memory.isSharedWithHost(); }
    void record(Event* event, const std::shared_ptr<Stream>& stream);
    /// Frees an allocation once the device has done with it.
    void release(const Allocation& allocation);
    void reset();

    const Settings settings;
    wavelift_context* const context = createContext();
    Scheduler scheduler{settings.repeatsLaunches() || settings.profiles || settings.checks};
    Memory memory{context};
    Launcher launcher{settings, memory, scheduler};
    Programs programs{context, memory, launcher, settings.target};
    Handles<Stream> streams;
    Handles<Event> events;
    std::atomic<unsigned> flags = 0;
    std::atomic<size_t> heapBytes = Memory::capacity(); // only reported: the heap grows as it is needed

private:
    wavelift_context* createContext() const;

    std::atomic<bool> hasStreams = false; // besides the null stream
    std::mutex threadStreamsMutex;
    std::unordered_map<std::thread::id, std::shared_ptr<Stream>> threadStreams;
};

/// It is made on first use, and never destroyed, since programs call in from their own exit handlers.
Device& device();

inline void checkDevice(int ordinal) { require(ordinal == 0, Status::InvalidDevice); }

} // namespace wavelift::hip
