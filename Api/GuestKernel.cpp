#include "Api/GuestKernel.hpp"

namespace wavelift {

EngineSet& GuestKernel::engines() const {
    std::call_once(madeEngines, [this] { forDispatches = std::make_unique<EngineSet>(context, engineMakers()); });
    return *forDispatches;
}

u64 GuestKernel::check(const RdnaLaunch& launch) const {
    const auto [x, y, z] = withDispatch(launch, [](const Dispatch& dispatch) { return dispatch.clusterCount(); });
    return u64{x} * y * z;
}

EngineKind GuestKernel::prepare(const RdnaLaunch& launch, EngineKind kind) {
    return withDispatch(launch, [&](const Dispatch& dispatch) { return engines().prepare(kind, dispatch); });
}

std::optional<Fault> GuestKernel::dispatch(const RdnaLaunch& launch, EngineKind kind, const DispatchOptions& options) {
    if (context.runInstead) return context.runInstead(*this, launch, options);
    return withDispatch(launch, [&](const Dispatch& dispatch) { return engines().run(kind, dispatch, options); });
}

} // namespace wavelift
