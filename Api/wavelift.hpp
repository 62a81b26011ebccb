// wavelift.h for C++17: handles that destroy what they own, and errors that free themselves. Nothing here throws or
// needs RTTI. Each call is the C function of the same name, and `get()` gives the handle for the other ones.
#ifndef WAVELIFT_HPP
#define WAVELIFT_HPP

#include "wavelift.h"

#include <array>
#include <memory>
#include <string_view>
#include <utility>

namespace wavelift {
inline namespace v0 {

template <class Handle, void (*destroy)(Handle*)>
class Owner {
public:
    Owner() = default;
    explicit Owner(Handle* owned) : handle(owned) {}
    Handle* get() const { return handle.get(); }

private:
    struct Destroy {
        void operator()(Handle* owned) const { destroy(owned); }
    };
    std::unique_ptr<Handle, Destroy> handle;
};

/// True on success.
class [[nodiscard]] Status : Owner<wavelift_error, wavelift_error_free> {
public:
    using Owner::Owner;

    explicit operator bool() const { return !get(); }
    /// Null on success.
    const wavelift_error* error() const { return get(); }
    /// Null unless the guest was stopped.
    const wavelift_fault* fault() const {
        return get() && get()->code == WAVELIFT_ERROR_FAULT ? &get()->fault : nullptr;
    }
    /// Empty on success.
    const char* message() const { return get() ? get()->message : ""; }
};

/// After a failure the value is empty, and using it gives another error.
template <class Value>
class [[nodiscard]] Result : public Status {
public:
    Result(wavelift_error* failure, Value made) : Status(failure), value(std::move(made)) {}

    Value& operator*() & { return value; }
    Value operator*() && { return std::move(value); }
    Value* operator->() { return &value; }

private:
    Value value;
};

/// Calls a C function whose last parameter receives a handle.
template <class Value, class Function, class... Arguments>
Result<Value> make(Function function, Arguments... arguments) {
    decltype(Value().get()) handle = nullptr;
    wavelift_error* error = function(arguments..., &handle);
    return {error, Value(handle)};
}

struct Launch : wavelift_launch {
    /// Both in work-items.
    Launch(std::array<uint32_t, 3> globalSize, std::array<uint32_t, 3> blockSize) : wavelift_launch{} {
        for (size_t axis = 0; axis < 3; ++axis) {
            global[axis] = globalSize[axis];
            block[axis] = blockSize[axis];
        }
    }

    /// These keep only a pointer, so they take no temporaries.
    template <class Arguments>
    void setArguments(const Arguments& values) {
        arguments = &values;
        arguments_size = sizeof values;
    }
    template <class Arguments>
    void setArguments(const Arguments&&) = delete;
    template <class Words>
    void setUserSgprs(const Words& values) {
        user_sgprs = std::data(values);
        user_sgpr_count = static_cast<uint32_t>(std::size(values));
    }
    template <class Words>
    void setUserSgprs(const Words&&) = delete;
};

struct Cancel : Owner<wavelift_cancel, wavelift_cancel_destroy> {
    using Owner::Owner;

    static Result<Cancel> create() { return make<Cancel>(wavelift_cancel_create); }
    void trigger() const { wavelift_cancel_trigger(get()); }
};

/// Destroying one that still runs cancels it.
struct Job : Owner<wavelift_job, wavelift_job_destroy> {
    using Owner::Owner;

    bool poll(double seconds = 0) const { return wavelift_job_poll(get(), seconds); }
    Status wait() const { return Status(wavelift_job_wait(get())); }
    void cancel() const { wavelift_job_cancel(get()); }
};

struct Wave : Owner<wavelift_wave, wavelift_wave_destroy> {
    using Owner::Owner;

    Result<uint32_t> scalar(uint32_t number) const {
        uint32_t value = 0;
        wavelift_error* error = wavelift_wave_get_scalars(get(), number, 1, &value);
        return {error, value};
    }
    Status setScalar(uint32_t number, uint32_t value) const {
        return Status(wavelift_wave_set_scalars(get(), number, 1, &value));
    }

    /// A wave32 has only the first half.
    using Lanes = std::array<uint32_t, 64>;
    Result<Lanes> vector(uint32_t number) const {
        Lanes lanes{};
        wavelift_error* error = wavelift_wave_get_vectors(get(), number, 1, lanes.data());
        return {error, lanes};
    }
    Status setVector(uint32_t number, const Lanes& lanes) const {
        return Status(wavelift_wave_set_vectors(get(), number, 1, lanes.data()));
    }

    Status run(wavelift_stop stop = WAVELIFT_STOP_AT_END) const { return Status(wavelift_wave_run(get(), stop)); }
    Status step() const { return run(WAVELIFT_STOP_AFTER_INSTRUCTION); }
    bool hasEnded() const { return wavelift_wave_has_ended(get()); }
};

/// It belongs to its module, and may be copied.
class Kernel {
public:
    Kernel() = default;
    explicit Kernel(wavelift_kernel* borrowed) : handle(borrowed) {}
    wavelift_kernel* get() const { return handle; }

    const wavelift_kernel_info* info() const { return wavelift_kernel_get_info(handle); }
    Status prepare(const wavelift_launch& launch) const { return Status(wavelift_prepare(handle, &launch, nullptr)); }
    Status dispatch(const wavelift_launch& launch) const { return Status(wavelift_dispatch(handle, &launch)); }
    Status dispatchRange(const wavelift_launch& launch, uint64_t first, uint64_t count) const {
        return Status(wavelift_dispatch_range(handle, &launch, first, count));
    }
    Result<Job> dispatchAsync(const wavelift_launch& launch, wavelift_job_callback onEnd = nullptr,
                              void* user = nullptr) const {
        return make<Job>(wavelift_dispatch_async, handle, &launch, onEnd, user);
    }
    Status record(const wavelift_launch& launch, const char* path) const {
        return Status(wavelift_record(handle, &launch, path));
    }
    Result<Wave> createWave(const wavelift_wave_options& options = {}) const {
        return make<Wave>(wavelift_wave_create, handle, &options);
    }

private:
    wavelift_kernel* handle = nullptr;
};

struct Module : Owner<wavelift_module, wavelift_module_destroy> {
    using Owner::Owner;

    size_t kernelCount() const { return wavelift_module_kernel_count(get()); }
    Kernel kernel(size_t index = 0) const { return Kernel(wavelift_module_kernel(get(), index)); }
    Result<Kernel> findKernel(const char* name) const { return make<Kernel>(wavelift_module_find_kernel, get(), name); }
    void reset() const { wavelift_module_reset(get()); }
};

struct Queue : Owner<wavelift_queue, wavelift_queue_destroy> {
    using Owner::Owner;

    /// Gives its kernel object.
    Result<uint64_t> addKernel(Kernel kernel) const {
        uint64_t object = 0;
        wavelift_error* error = wavelift_queue_add_kernel(get(), kernel.get(), &object);
        return {error, object};
    }
    Status ringDoorbell(uint64_t value, wavelift_queue_status* status = nullptr) const {
        return Status(wavelift_queue_ring_doorbell(get(), value, status));
    }
    Status run(wavelift_queue_status* status = nullptr) const { return Status(wavelift_queue_run(get(), status)); }
    Status seek(uint64_t position) const { return Status(wavelift_queue_seek(get(), position)); }
};

/// It lasts until it is unmapped.
struct Allocation {
    void* host = nullptr;
    uint64_t address = 0;
};

struct Context : Owner<wavelift_context, wavelift_context_destroy> {
    using Owner::Owner;

    static Result<Context> create(const wavelift_context_options& options = {}) {
        return make<Context>(wavelift_context_create, &options);
    }

    Result<Allocation> allocate(uint64_t size) const {
        Allocation made;
        wavelift_error* error = wavelift_allocate(get(), size, &made.host, &made.address);
        return {error, made};
    }
    Status map(uint64_t address, void* host, uint64_t size) const {
        return Status(wavelift_map(get(), address, host, size, true));
    }
    Status mapReadOnly(uint64_t address, const void* host, uint64_t size) const {
        return Status(wavelift_map(get(), address, const_cast<void*>(host), size, false));
    }
    Status unmap(uint64_t address) const { return Status(wavelift_unmap(get(), address)); }
    Status unmapRange(uint64_t address, uint64_t size) const {
        return Status(wavelift_unmap_range(get(), address, size));
    }

    Result<Module> load(const void* file, size_t size, const char* target = nullptr) const {
        return make<Module>(wavelift_module_load, get(), file, size, target);
    }
    Result<Module> loadWave(const void* file, size_t size, const char* target = nullptr, uint32_t waveSize = 0) const {
        return make<Module>(wavelift_module_load_wave, get(), file, size, target, waveSize);
    }
    Result<Module> assemble(std::string_view text, const char* target, uint32_t waveSize = 0) const {
        return make<Module>(wavelift_module_assemble, get(), text.data(), text.size(), target, waveSize);
    }
    Result<Module> loadRaw(const wavelift_raw_code& code) const {
        return make<Module>(wavelift_module_load_raw, get(), &code);
    }

    Result<Queue> createQueue(const wavelift_queue_options& options) const {
        return make<Queue>(wavelift_queue_create, get(), &options);
    }

    Status diffDispatches(const wavelift_diff_options& options = {}) const {
        return Status(wavelift_diff_dispatches(get(), &options));
    }
};

} // namespace v0
} // namespace wavelift

#endif
