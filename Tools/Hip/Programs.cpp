#include "Programs.hpp"

#include "Failure.hpp"

#include <algorithm>
#include <cstring>

namespace wavelift::hip {
namespace {

constexpr const char* cannotLoad = "cannot load a fat binary or module: ";

bool succeeds(wavelift_error* error) {
    wavelift_error_free(error);
    return error == nullptr;
}

std::span<const char> bytesOf(const Binary& binary) {
    if (!binary.image) return binary.copy;
    size_t size = 0;
    check(wavelift_file_size(binary.image, &size), Status::InvalidImage, cannotLoad);
    return {static_cast<const char*>(binary.image), size};
}

/// Leaves `target` as it is after an error.
wavelift_error* findFirstTarget(std::span<const char> file, std::string& target) {
    std::vector<std::string> all;
    const auto add = [](void* user, const char* name, size_t size) {
        static_cast<std::vector<std::string>*>(user)->emplace_back(name, size);
    };
    wavelift_error* error = wavelift_file_targets(file.data(), file.size(), add, &all);
    if (!error) target = all.front();
    return error;
}

template <class Visit>
void forEachVariable(const wavelift_module* module, Visit visit) {
    wavelift_variable variable{};
    for (size_t index = 0; wavelift_module_variable(module, index, &variable); ++index) visit(variable);
}

wavelift_variable variableNamed(const wavelift_module* module, const char* name, Status otherwise) {
    wavelift_variable variable{};
    require(succeeds(wavelift_module_find_variable(module, name, &variable)), otherwise);
    return variable;
}

} // namespace

std::list<Binary>::iterator Programs::findBinary(const Binary* binary) {
    const auto found = std::ranges::find_if(binaries, [binary](const Binary& each) { return &each == binary; });
    require(found != binaries.end(), Status::InvalidHandle);
    return found;
}

Binary* Programs::addFatBinary(const void* image) {
    const std::lock_guard lock(mutex);
    return &binaries.emplace_front(Binary{image});
}

void Programs::addName(Binary* binary, const void* hostAddress, const char* name, bool isFunction) {
    const std::lock_guard lock(mutex);
    findBinary(binary)->keys.push_back(hostAddress);
    names.emplace(hostAddress, Name{binary, name, isFunction});
}

void Programs::addManagedVariable(Binary* binary, const char* name, void* storage) {
    const std::lock_guard lock(mutex);
    findBinary(binary)->managedVariables.push_back({name, storage});
}

Binary* Programs::addModule(std::vector<char> image) {
    const std::lock_guard lock(mutex);
    chooseTarget();
    std::list<Binary> added;
    loaded(added.emplace_back(Binary{.copy = std::move(image)}));
    binaries.splice(binaries.begin(), added);
    return &binaries.front();
}

void Programs::remove(Binary* binary) {
    const std::lock_guard lock(mutex);
    const auto entry = findBinary(binary);
    unload(*entry);
    for (const void* key : entry->keys)
        for (auto [next, end] = names.equal_range(key); next != end;)
            next = next->second.binary == binary ? names.erase(next) : std::next(next);
    for (const auto& variable : entry->managedVariables) memory.remove(reinterpret_cast<uintptr_t>(variable.storage));
    binaries.erase(entry);
}

void Programs::unloadAll() {
    const std::lock_guard lock(mutex);
    for (Binary& binary : binaries) unload(binary);
    for (auto& [key, name] : names) name.kernel = nullptr;
}

// Libraries register before the program that uses them, so the newest binary is the program's own.
void Programs::chooseTarget() {
    for (auto next = binaries.begin(); target.empty() && next != binaries.end(); ++next)
        wavelift_error_free(findFirstTarget(bytesOf(*next), target));
}

std::string Programs::targetName() {
    const std::lock_guard lock(mutex);
    chooseTarget();
    return target.empty() ? "gfx1100" : target;
}

wavelift_module* Programs::loaded(Binary& binary) {
    if (binary.module) return binary.module;
    chooseTarget();
    const auto file = bytesOf(binary);
    const auto load = [&](const std::string& name) {
        return wavelift_module_load(context, file.data(), file.size(), name.c_str(), &binary.module);
    };
    // Unless the user named a target, a binary that lacks the device's runs as one that it has.
    if (target.empty() || !succeeds(load(target))) {
        std::string own;
        wavelift_error* error = findFirstTarget(file, own);
        check(error, error && error->code == WAVELIFT_ERROR_UNSUPPORTED ? Status::NoBinaryForGpu : Status::InvalidImage,
              cannotLoad);
        if (isTargetForced && own != target) check(load(target), Status::NoBinaryForGpu, cannotLoad);
        if (!binary.module) check(load(own), Status::InvalidImage, cannotLoad);
    }
    forEachVariable(binary.module, [this](const wavelift_variable& variable) { memory.addVariable(variable); });
    // On the device, a managed variable is a pointer to its storage.
    for (const auto& [name, storage] : binary.managedVariables) {
        wavelift_variable pointer{};
        if (succeeds(wavelift_module_find_variable(binary.module, name, &pointer)) && pointer.size == sizeof storage)
            std::memcpy(pointer.host, static_cast<const void*>(&storage), sizeof storage);
    }
    launcher.runKernelsFor(WAVELIFT_KERNEL_CONSTRUCTOR, binary.module);
    return binary.module;
}

void Programs::unload(Binary& binary) {
    if (!binary.module) return;
    attempt([&] { launcher.runKernelsFor(WAVELIFT_KERNEL_DESTRUCTOR, binary.module); });
    forEachVariable(binary.module, [this](const wavelift_variable& variable) { memory.remove(variable.address); });
    wavelift_module_destroy(binary.module);
    binary.module = nullptr;
}

wavelift_kernel* Programs::kernel(const void* key) {
    const std::lock_guard lock(mutex);
    const auto entry = names.find(key);
    require(entry != names.end() && entry->second.isFunction, Status::InvalidDeviceFunction);
    Name& name = entry->second;
    if (!name.kernel)
        check(wavelift_module_find_kernel(loaded(*name.binary), name.text, &name.kernel),
              Status::InvalidDeviceFunction);
    return name.kernel;
}

const void* Programs::function(Binary* binary, const char* name) {
    const std::lock_guard lock(mutex);
    wavelift_module* module = loaded(*findBinary(binary));
    wavelift_kernel* found = nullptr;
    require(*name != '\0' && succeeds(wavelift_module_find_kernel(module, name, &found)), Status::NotFound);
    const auto [entry, isNew] = binary->functionNames.emplace(name);
    const char* handle = entry->c_str();
    if (isNew) {
        binary->keys.push_back(handle);
        names.emplace(handle, Name{binary, handle, true, found});
    }
    return handle;
}

wavelift_variable Programs::variable(const void* hostAddress) {
    const std::lock_guard lock(mutex);
    // The host's name for a managed variable is its storage.
    if (const auto storage = memory.find(hostAddress); storage && storage->kind == Allocation::Kind::Permanent)
        return {"", storage->address, storage->size, storage->host};
    const auto entry = names.find(hostAddress);
    require(entry != names.end() && !entry->second.isFunction, Status::InvalidSymbol);
    return variableNamed(loaded(*entry->second.binary), entry->second.text, Status::InvalidSymbol);
}

wavelift_variable Programs::variable(Binary* binary, const char* name) {
    const std::lock_guard lock(mutex);
    return variableNamed(loaded(*findBinary(binary)), name, Status::NotFound);
}

} // namespace wavelift::hip
