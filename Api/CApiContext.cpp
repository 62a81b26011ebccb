// The C API: contexts and their memory.
#include "Api/CApi.hpp"
#include "Interpreter/Interpreter.hpp"

using namespace wavelift;

static_assert(sizeof(wavelift_context_options) == 256, "a new field takes its place from `reserved`");

namespace {

// A set-user-id program must not run code from a folder that its caller names.
std::string usualCacheFolder() {
    for (const auto& [variable, rest] : {std::pair("XDG_CACHE_HOME", "/wavelift"), {"HOME", "/.cache/wavelift"}})
        if (const char* base = secure_getenv(variable); base && base[0] == '/') return std::string(base) + rest;
    return {};
}

CacheOptions cacheOf(const wavelift_context_options& wanted) {
    CacheOptions cache;
    if (!wanted.no_disk_cache) cache.folder = wanted.cache_folder ? wanted.cache_folder : usualCacheFolder();
    if (wanted.disk_cache_bytes != 0) cache.diskBytes = wanted.disk_cache_bytes;
    if (wanted.memory_cache_bytes != 0) cache.memoryBytes = wanted.memory_cache_bytes;
    return cache;
}

} // namespace

const char* wavelift_version(void) { return WAVELIFT_VERSION; }

wavelift_error* wavelift_context_create(const wavelift_context_options* options, wavelift_context** context) {
    return guarded([&] {
        required(context, "context") = nullptr;
        const wavelift_context_options& wanted = checkedStruct(options, "options");
        const auto handle = std::make_shared<wavelift_context>();
        handle->context.limitToAvx2 = wanted.limit_to_avx2;
        AddressSpace& space = handle->context.space;
        space.setOwnAddresses(wanted.own_addresses_start != 0 ? wanted.own_addresses_start
                                                              : AddressSpace::usualOwnStart,
                              wanted.own_addresses_end != 0 ? wanted.own_addresses_end : AddressSpace::usualOwnEnd);
        if (wanted.on_unmapped)
            space.onUnmapped = [ask = wanted.on_unmapped, user = wanted.user, own = handle.get()](
                                   u64 address, Access access) { ask(user, own, address, access == Access::Write); };

        handle->context.cache = cacheOf(wanted);
        prepareInterpreter();
        handle->self = handle;
        *context = handle.get();
    });
}

void wavelift_context_destroy(wavelift_context* context) {
    if (context) std::exchange(context->self, nullptr);
}

wavelift_error* wavelift_allocate(wavelift_context* context, uint64_t size, void** host, uint64_t* address) {
    return guarded([&] {
        required(host, "host") = nullptr;
        required(address, "address") = 0;
        const Region region = required(context, "context").context.space.allocate(size);
        *host = region.host;
        *address = region.base;
    });
}

wavelift_error* wavelift_map(wavelift_context* context, uint64_t address, void* host, uint64_t size, bool writable) {
    return guarded(
        [&] { required(context, "context").context.space.map({address, size, static_cast<u8*>(host), writable}); });
}

wavelift_error* wavelift_unmap(wavelift_context* context, uint64_t address) {
    return guarded([&] { required(context, "context").context.space.unmap(address); });
}

wavelift_error* wavelift_unmap_range(wavelift_context* context, uint64_t address, uint64_t size) {
    return guarded([&] { required(context, "context").context.space.unmapRange(address, size); });
}
