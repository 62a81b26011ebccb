#include "Api/JitEngine.hpp"

#include "Backend/HostCompiler.hpp"

namespace wavelift {

/// Of all the sources that compiled code depends on; the build generates this function.
const char* sourceDigest();

bool hasJit() { return true; }

std::shared_ptr<HostCompiler> createHostCompiler(bool limitToAvx2, const CacheOptions& cache) {
    return std::make_shared<HostCompiler>(limitToAvx2, cache, sourceDigest());
}

void warmUp(HostCompiler& compiler) { compiler.warmUp(); }

} // namespace wavelift
