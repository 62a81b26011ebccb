// The memory that kernels can reach. But for a module's variables, host and device see it at the same address.
#pragma once

#include <wavelift.h>

#include <atomic>
#include <map>
#include <mutex>
#include <optional>

namespace wavelift::hip {

struct Allocation {
    enum class Kind {
        Device,
        Managed,
        Pinned,
        Registered, // the program's own
        Variable,   // a module's
        Permanent,  // managed variables, which outlive a reset
        Internal,
    };

    Kind kind = Kind::Device;
    uintptr_t address = 0;
    size_t size = 0;
    char* host = nullptr;
    unsigned flags = 0;
    uint64_t id = 0;

    void* pointer() const { return reinterpret_cast<void*>(address); } // NOLINT(performance-no-int-to-ptr)
    size_t offsetOf(const void* inside) const { return reinterpret_cast<uintptr_t>(inside) - address; }
    bool isOnHost() const { return kind == Kind::Pinned || kind == Kind::Registered; }
    bool isManaged() const { return kind == Kind::Managed || kind == Kind::Permanent; }
    bool isSharedWithHost() const { return isOnHost() || isManaged(); }
    bool isOwned() const { return kind != Kind::Registered && kind != Kind::Variable; }
};

/// Thread-safe. A kernel that still uses memory that is removed faults.
class Memory {
public:
    explicit Memory(wavelift_context* context) : context(context) {}

    static size_t capacity();
    size_t available() const;

    /// Zeroed and page-aligned. Null for a size of 0.
    void* allocate(size_t size, Allocation::Kind kind, unsigned flags = 0);
    void addHostMemory(void* host, size_t size, unsigned flags);
    void addVariable(const wavelift_variable& variable);
    /// Does nothing unless an allocation starts there.
    void remove(uintptr_t address);
    void removeAllButPermanent();

    /// The one that holds this byte.
    std::optional<Allocation> find(uintptr_t address) const;
    std::optional<Allocation> find(const void* pointer) const { return find(reinterpret_cast<uintptr_t>(pointer)); }
    /// Whether any of it is pinned, registered or managed.
    bool isSharedWithHost() const { return sharedAllocations != 0; }

private:
    void add(Allocation allocation);

    wavelift_context* context;
    mutable std::mutex mutex;
    std::map<uintptr_t, Allocation> allocations;
    size_t ownedBytes = 0;
    std::atomic<size_t> sharedAllocations = 0;
    uint64_t lastId = 0;
};

} // namespace wavelift::hip
