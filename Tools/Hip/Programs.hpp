// The code that a process has registered or loaded. A fat binary is not read until one of its names is used.
#pragma once

#include "Launcher.hpp"
#include "Memory.hpp"

#include <list>
#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace wavelift::hip {

/// hipModule_t, and the handle of a fat binary.
struct Binary {
    struct ManagedVariable {
        const char* name;
        void* storage;
    };

    const void* image = nullptr;
    std::vector<char> copy; // of a module's image
    wavelift_module* module = nullptr;
    std::vector<ManagedVariable> managedVariables;
    std::vector<const void*> keys;       // of its names
    std::set<std::string> functionNames; // whose addresses are its hipFunction_t
};

/// Thread-safe. Remove code only while the device is not using it.
class Programs {
public:
    Programs(wavelift_context* context, Memory& memory, Launcher& launcher, std::string wantedTarget)
        : context(context), memory(memory), launcher(launcher), target(std::move(wantedTarget)),
          isTargetForced(!target.empty()) {}

    /// The image and the names are borrowed until the binary is removed.
    Binary* addFatBinary(const void* image);
    void addName(Binary* binary, const void* hostAddress, const char* name, bool isFunction);
    void addManagedVariable(Binary* binary, const char* name, void* storage);
    /// Loads it at once.
    Binary* addModule(std::vector<char> image);
    void remove(Binary* binary);
    /// Each is loaded afresh when it is next used.
    void unloadAll();

    /// By the address of its host stub, or by its hipFunction_t.
    wavelift_kernel* kernel(const void* key);
    /// A hipFunction_t.
    const void* function(Binary* binary, const char* name);
    wavelift_variable variable(const void* hostAddress);
    wavelift_variable variable(Binary* binary, const char* name);

    /// The device's.
    std::string targetName();

private:
    struct Name {
        Binary* binary = nullptr;
        const char* text = nullptr;
        bool isFunction = false;
        wavelift_kernel* kernel = nullptr; // once it has been looked up
    };

    std::list<Binary>::iterator findBinary(const Binary* binary);
    void chooseTarget();
    wavelift_module* loaded(Binary& binary);
    void unload(Binary& binary);

    wavelift_context* context;
    Memory& memory;
    Launcher& launcher;
    std::mutex mutex;
    std::string target;
    const bool isTargetForced;
    std::list<Binary> binaries; // newest first
    /// Each translation unit that instantiates a template registers the same address.
    std::unordered_multimap<const void*, Name> names;
};

} // namespace wavelift::hip
