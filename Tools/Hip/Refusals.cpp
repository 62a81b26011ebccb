// A weak definition of every exported call. Those that are supported have another.
#include "Failure.hpp"

namespace wavelift::hip {
namespace {

[[gnu::noinline]] Status refuseCall(const char* name) {
    return call([name] { refuse(name); });
}

} // namespace

#define REFUSE(name)                                                                                                   \
    extern "C" [[gnu::weak]] Status name() { return refuseCall(#name); }
#include "Refusals.inc"

} // namespace wavelift::hip
