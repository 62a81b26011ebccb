// The one device of the process, and all that it holds.
#pragma once

#include "Failure.hpp"
#include "Launcher.hpp"
#include "Programs.hpp"

#include <chrono>

namespace wavelift::hip {

/// Objects that a program names by address, so that a stale handle is an error.
template <class T>
class Handles {
public:
    T* create(T value) {
        auto object = std::make_unique<T>(std::move(value));
        const std::lock_guard lock(mutex);
        return objects.emplace(object.get(), std::move(object)).first->second.get();
    }

    /// `use` runs under the lock.
    template <class Use>
    auto with(const T* handle, Use use) {
        const std::lock_guard lock(mutex);
        const auto found = objects.find(handle);
        require(found != objects.end(), Status::InvalidHandle);
        return use(*found->second);
    }

    T copyOf(const T* handle) {
        return with(handle, [](const T& object) { return object; });
    }

    void destroy(const T* handle) {
        const std::lock_guard lock(mutex);
        require(objects.erase(handle) != 0, Status::InvalidHandle);
    }

private:
    std::mutex mutex;
    std::unordered_map<const T*, std::unique_ptr<T>> objects;
};

struct Stream {
    unsigned flags = 0;
    int priority = 0;
};

struct Event {
    /// One recording of it.
    struct Mark {
        std::atomic<bool> isReached = false;
        std::chrono::steady_clock::time_point time;
    };

    bool isTimed = true;
    std::shared_ptr<Mark> mark; // null until it is recorded
};

class Device {
public:
    /// Fails unless it is one that exists or a built-in one.
    Stream stream(const Stream* handle);
    void record(Event* event);
    /// Frees an allocation once the device has done with it.
    void release(const Allocation& allocation);
    void reset();

    const Settings settings;
    wavelift_context* const context = createContext();
    Queue queue;
    Memory memory{context};
    Programs programs{context, memory, settings.target};
    Launcher launcher{settings, memory, queue};
    Handles<Stream> streams;
    Handles<Event> events;
    std::atomic<unsigned> flags = 0;

private:
    wavelift_context* createContext() const;
};

/// It is made on first use, and never destroyed, since programs call in from their own exit handlers.
Device& device();

inline void checkDevice(int ordinal) { require(ordinal == 0, Status::InvalidDevice); }

} // namespace wavelift::hip
