#include "Api/Context.hpp"

#include "Support/Error.hpp"

namespace wavelift {

void checkHost() {
#ifdef __x86_64__
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") || !__builtin_cpu_supports("bmi2"))
        fail(ErrorCode::Unsupported, "wavelift needs a processor with AVX2, FMA and BMI2 (x86-64-v3)");
#endif
}

std::shared_ptr<HostCompiler> Context::hostCompiler() {
    const std::lock_guard lock(mutex);
    if (!compiler) compiler = createHostCompiler(limitToAvx2, cache);
    return compiler;
}

} // namespace wavelift
