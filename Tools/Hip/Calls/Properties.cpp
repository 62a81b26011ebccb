// What the device says of itself: one table for its attributes and for both layouts of hipDeviceProp_t.
#include "Device.hpp"

#include <algorithm>
#include <climits>
#include <cstring>

namespace wavelift::hip {
namespace {

constexpr int none = -1;

struct Property {
    int attribute; // hipDeviceAttribute_t
    int offset5;   // in hipDeviceProp_t, as HIP 5 and HIP 6 lay it out
    int offset6;
    uint64_t value;
    size_t bytes = sizeof(int);
};

struct Layout {
    int Property::* offset;
    size_t size;
    size_t targetName;
};

constexpr Layout layout5{&Property::offset5, 792, 396}, layout6{&Property::offset6, 1472, 1160};
constexpr size_t nameBytes = 256;
constexpr std::string_view uuid = "wavelift-device0", busId = "0000:00:00.0";

struct Identity {
    std::string target = device().programs.targetName();
    std::string name = "wavelift " + target;
    // "gfx1030" and "gfx10-3-generic" are 10.3; "gfx11-generic" is 11.0.
    unsigned major = digit(0) * 10 + digit(1);
    unsigned minor = digit(2);

    unsigned digit(size_t index) const {
        for (const char letter : target)
            if (letter >= '0' && letter <= '9' && index-- == 0) return letter - '0';
        return 0;
    }
};

/// Those that are left out are 0.
std::vector<Property> properties() {
    const Identity identity;
    const uint64_t processors = device().settings.threads;
    constexpr uint64_t kilohertz = 1'000'000;
    constexpr uint64_t allButSurfacesAndDeviceLaunches = 0xbfff;
    constexpr size_t wide = sizeof(size_t);
    return {
        {2, none, 600, 1},                                  // asyncEngineCount
        {3, 388, 400, 1},                                   // canMapHostMemory
        {4, none, 684, 1},                                  // canUseHostPointerForRegisteredMem
        {5, 308, 348, kilohertz},                           // clockRate
        {8, 360, 576, 1},                                   // concurrentKernels
        {9, 780, 676, 1},                                   // concurrentManagedAccess
        {10, 656, 688, 1},                                  // cooperativeLaunch
        {11, 660, 692, 1},                                  // cooperativeMultiDeviceLaunch
        {12, none, 384, 1},                                 // deviceOverlap
        {13, 776, 708, 1},                                  // directManagedMemAccessFromHost
        {15, none, 664, 1},                                 // hostNativeAtomicSupported
        {19, 340, 616, 4 << 20},                            // l2CacheSize
        {23, 328, 360, identity.major},                     // major
        {24, 772, 652, 1},                                  // managedMemory
        {25, none, 712, maxBlocksPerProcessor},             // maxBlocksPerMultiProcessor
        {26, 284, 324, maxBlockSize},                       // maxThreadsDim
        {27, 288, 328, maxBlockSize},                       //
        {28, 292, 332, maxBlockSize},                       //
        {29, 296, 336, INT_MAX},                            // maxGridSize
        {30, 300, 340, 1 << 16},                            //
        {31, 304, 344, 1 << 16},                            //
        {56, 280, 320, maxBlockSize},                       // maxThreadsPerBlock
        {57, 344, 624, maxThreadsPerProcessor},             // maxThreadsPerMultiProcessor
        {58, 712, 312, INT_MAX, wide},                      // memPitch
        {59, 316, 612, 64},                                 // memoryBusWidth
        {60, 312, 608, kilohertz},                          // memoryClockRate
        {61, 332, 364, identity.minor},                     // minor
        {63, 336, 388, processors},                         // multiProcessorCount
        {71, 272, 304, registersPerProcessor / 2},          // regsPerBlock
        {72, none, 648, registersPerProcessor},             // regsPerMultiprocessor
        {74, 264, 296, maxSharedBytes, wide},               // sharedMemPerBlock
        {75, none, 696, maxSharedBytes, wide},              // sharedMemPerBlockOptin
        {76, none, 640, maxSharedBytes, wide},              // sharedMemPerMultiprocessor
        {77, none, 668, 2},                                 // singleToDoublePrecisionPerfRatio
        {81, 720, 368, pitchAlignment, wide},               // textureAlignment
        {82, 728, 376, pitchAlignment, wide},               // texturePitchAlignment
        {83, 320, 352, INT_MAX, wide},                      // totalConstMem
        {84, 256, 288, Memory::capacity(), wide},           // totalGlobalMem
        {85, none, 604, 1},                                 // unifiedAddressing
        {87, 276, 308, 32},                                 // warpSize
        {90, none, 728, 1},                                 // hostRegisterSupported
        {10000, 352, 1424, kilohertz},                      // clockInstructionRate
        {none, 356, 1428, allButSurfacesAndDeviceLaunches}, // arch
        {10002, 376, 1416, maxSharedBytes, wide},           // maxSharedMemoryPerMultiProcessor
        {10003, 392, none, identity.major * 100 + identity.minor * 10 + identity.digit(3)}, // gcnArch
        {10013, none, none, 1},                                                             // canUseStreamWaitValue
        {10015, none, none, processors},     // physicalMultiProcessorCount
        {10016, none, none, 1},              // fineGrainSupport
        {10017, none, none, kilohertz / 10}, // wallClockRate
    };
}

void copyText(std::string_view text, char* out, size_t room) { out[text.copy(out, room - 1)] = '\0'; }

Status describe(char* out, int ordinal, const Layout& layout) {
    return call([&] {
        require(out != nullptr);
        checkDevice(ordinal);
        std::memset(out, 0, layout.size);
        for (const Property& property : properties())
            if (const int offset = property.*layout.offset; offset != none)
                std::memcpy(out + offset, &property.value, property.bytes);
        const Identity identity;
        copyText(identity.name, out, nameBytes);
        copyText(identity.target, out + layout.targetName, nameBytes);
        if (&layout == &layout6) uuid.copy(out + nameBytes, uuid.size());
    });
}

template <class Body>
Status askDevice(int ordinal, Body body) {
    return call([&] {
        checkDevice(ordinal);
        body();
    });
}

} // namespace

extern "C" {

Status hipGetDeviceProperties(char* out, int ordinal) { return describe(out, ordinal, layout5); }
Status hipGetDevicePropertiesR0000(char* out, int ordinal) { return describe(out, ordinal, layout5); }
Status hipGetDevicePropertiesR0600(char* out, int ordinal) { return describe(out, ordinal, layout6); }

Status hipDeviceGetAttribute(int* value, int attribute, int ordinal) {
    return askDevice(ordinal, [&] {
        constexpr int lastCommon = 91, firstOfAmd = 10000, lastOfAmd = 10017;
        require((attribute >= 0 && attribute <= lastCommon) || (attribute >= firstOfAmd && attribute <= lastOfAmd));
        const std::vector<Property> all = properties();
        const auto found = std::ranges::find(all, attribute, &Property::attribute);
        at(value) = found == all.end() ? 0 : static_cast<int>(std::min<uint64_t>(found->value, INT_MAX));
    });
}

Status hipDeviceGetName(char* out, int room, int ordinal) {
    return askDevice(ordinal, [&] {
        require(room > 0);
        copyText(Identity().name, &at(out), room);
    });
}

Status hipDeviceComputeCapability(unsigned* major, unsigned* minor, int ordinal) {
    return askDevice(ordinal, [&] {
        at(major) = Identity().major;
        at(minor) = Identity().minor;
    });
}

Status hipDeviceTotalMem(size_t* bytes, int ordinal) {
    return askDevice(ordinal, [&] { at(bytes) = Memory::capacity(); });
}

Status hipDeviceGetUuid(char* out, int ordinal) {
    return askDevice(ordinal, [&] { uuid.copy(&at(out), uuid.size()); });
}

Status hipDeviceGetPCIBusId(char* out, int room, int ordinal) {
    return askDevice(ordinal, [&] {
        require(room > static_cast<int>(busId.size()));
        copyText(busId, &at(out), room);
    });
}

Status hipDeviceGetByPCIBusId(int* ordinal, const char* id) {
    return call([&] {
        require(&at(id) == busId);
        at(ordinal) = 0;
    });
}

} // extern "C"
} // namespace wavelift::hip
