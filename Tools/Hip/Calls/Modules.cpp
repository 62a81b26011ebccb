// Calls that register fat binaries, load modules and look up their names.
#include "Device.hpp"

#include <cstring>
#include <fstream>

namespace wavelift::hip {
namespace {

/// What a compiler puts in .hipFatBinSegment.
struct FatBinary {
    static constexpr uint32_t expectedMagic = 0x48495046; // "HIPF"

    uint32_t magic;
    uint32_t version;
    const void* image;
};

// The registering calls have no way to fail, but a name that they drop is an error when it is used.
void registerName(Binary* binary, const void* hostAddress, const char* name, bool isFunction) {
    call([&] { device().programs.addName(binary, hostAddress, name, isFunction); });
}

} // namespace

extern "C" {

Binary* __hipRegisterFatBinary(const FatBinary* given) {
    Binary* binary = nullptr;
    call([&] {
        if (at(given).magic != FatBinary::expectedMagic || given->version != 1 || !given->image)
            fail(Status::InvalidImage, "the program registers a fat binary of an unknown kind");
        binary = device().programs.addFatBinary(given->image);
    });
    return binary;
}

void __hipRegisterFunction(Binary* binary, const void* stub, const char*, const char* name) {
    registerName(binary, stub, name, true);
}

void __hipRegisterVar(Binary* binary, const void* hostAddress, const char*, const char* name) {
    registerName(binary, hostAddress, name, false);
}

void __hipRegisterManagedVar(Binary* binary, void** pointer, const void* initial, const char* name, size_t size) {
    call([&] {
        at(pointer) = device().memory.allocate(size, Allocation::Kind::Permanent);
        if (size != 0) std::memcpy(*pointer, initial, size);
        device().programs.addManagedVariable(binary, name, *pointer);
    });
}

Status hipModuleUnload(Binary* binary) {
    return call([&] { device().scheduler.runAlone([&] { device().programs.remove(binary); }); });
}

void __hipUnregisterFatBinary(Binary* binary) { hipModuleUnload(binary); }

Status hipModuleLoad(Binary** binary, const char* path) {
    return call([&] {
        require(binary != nullptr);
        std::ifstream file(&at(path), std::ios::binary);
        file.peek();
        require(file.is_open() && !file.bad(), Status::FileNotFound);
        *binary = device().programs.addModule({std::istreambuf_iterator(file), {}});
    });
}

Status hipModuleLoadData(Binary** binary, const char* image) {
    return call([&] {
        require(binary != nullptr);
        size_t size = 0;
        check(wavelift_file_size(&at(image), &size), Status::InvalidImage, "cannot load a module: ");
        *binary = device().programs.addModule({image, image + size});
    });
}

// The options are for a compiler, which a code object does not need.
Status hipModuleLoadDataEx(Binary** binary, const char* image) { return hipModuleLoadData(binary, image); }

Status hipModuleGetFunction(const void** function, Binary* binary, const char* name) {
    return call([&] { at(function) = device().programs.function(binary, &at(name)); });
}

Status hipGetFuncBySymbol(const void** function, const void* stub) {
    return call([&] {
        device().programs.kernel(stub);
        at(function) = stub;
    });
}

Status hipModuleGetGlobal(uint64_t* address, size_t* size, Binary* binary, const char* name) {
    return call([&] {
        const wavelift_variable variable = device().programs.variable(binary, &at(name));
        if (address) *address = variable.address;
        if (size) *size = variable.size;
    });
}

Status hipGetSymbolAddress(uint64_t* address, const void* symbol) {
    return call([&] { at(address) = device().programs.variable(symbol).address; });
}

Status hipGetSymbolSize(size_t* size, const void* symbol) {
    return call([&] { at(size) = device().programs.variable(symbol).size; });
}

} // extern "C"
} // namespace wavelift::hip
