// The exported calls that return something other than an error, and so cannot share the refusal of the rest.
#include "Failure.hpp"

#include <bit>

namespace wavelift::hip {
namespace {

/// hipChannelFormatDesc.
struct ChannelFormat {
    int x, y, z, w, kind;
};

const char* refuseWithText(const char* name) {
    call([name] { refuse(name); });
    return "hipErrorNotSupported";
}

} // namespace

extern "C" {

ChannelFormat hipCreateChannelDesc(int x, int y, int z, int w, int kind) { return {x, y, z, w, kind}; }

// Older compilers convert half-precision floats on the host through these.
float __gnu_h2f_ieee(uint16_t bits) { return std::bit_cast<_Float16>(bits); }
uint16_t __gnu_f2h_ieee(float value) { return std::bit_cast<uint16_t>(static_cast<_Float16>(value)); }

// What a debugger asks of the runtime.
const char* amd_dbgapi_get_build_name() { return "wavelift"; }
const char* amd_dbgapi_get_git_hash() { return ""; }
size_t amd_dbgapi_get_build_id() { return 0; }

const char* hipApiName() { return refuseWithText(__func__); }
const char* hipGetCmdName() { return refuseWithText(__func__); }
const char* hiprtcGetErrorString() { return refuseWithText(__func__); }

} // extern "C"
} // namespace wavelift::hip
