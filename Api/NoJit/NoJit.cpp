// Stands in for the JIT in the interpreter-only library.
#include "Api/CApi.hpp"
#include "Api/JitEngine.hpp"
#include "Support/Error.hpp"

namespace wavelift {
namespace {

[[noreturn]] void refuse() {
    fail(ErrorCode::Unsupported, "this needs the JIT, but the wavelift library was built with WAVELIFT_JIT=OFF");
}

} // namespace

bool hasJit() { return false; }

std::shared_ptr<HostCompiler> createHostCompiler(bool, const CacheOptions&) { refuse(); }

void warmUp(HostCompiler&) { refuse(); }

// NOLINTBEGIN(performance-unnecessary-value-param): the signatures are the JIT's
std::unique_ptr<JitEngine> createJitEngine(std::shared_ptr<HostCompiler>, const RdnaProgram&, RdnaWaveHooks,
                                           const JitOptions&) {
    refuse();
}

std::unique_ptr<JitEngine> createJitEngine(std::shared_ptr<HostCompiler>, const wave::Program&, wave::Hooks,
                                           const JitOptions&) {
    refuse();
}
// NOLINTEND(performance-unnecessary-value-param)

} // namespace wavelift

wavelift_error* wavelift_diff_dispatches(wavelift_context*, const wavelift_diff_options*) {
    return wavelift::guarded([] { wavelift::refuse(); });
}
