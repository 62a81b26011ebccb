#include "Api/Kernel.hpp"

#include "Interpreter/Interpreter.hpp"
#include "Support/Error.hpp"

#include <algorithm>

namespace wavelift {

RdnaProgram Kernel::program() const {
    RdnaProgram program = makeProgram(info.abi, object.code(), info.entryPc);
    program.functionPcs = object.calleePcs;
    return program;
}

Dim3 Kernel::usualGroupSize() const {
    return info.requiredGroupSize.value_or(Dim3{std::min(info.maxGroupSize, 256U), 1, 1});
}

void Kernel::checkGroupSize(const Dim3& size) const {
    Dispatch{.globalSize = size, .groupSize = size}.validate();
    const auto [x, y, z] = size;
    if (const auto& required = info.requiredGroupSize; required && size != *required)
        fail(ErrorCode::BadInput, "kernel '{}' requires a workgroup of {}x{}x{}, not {}x{}x{}", info.name,
             (*required)[0], (*required)[1], (*required)[2], x, y, z);
    if (x * y * z > info.maxGroupSize)
        fail(ErrorCode::BadInput, "kernel '{}' allows at most {} work-items in a workgroup, not {}x{}x{}", info.name,
             info.maxGroupSize, x, y, z);
}

RdnaDispatch Kernel::makeDispatch(const RdnaLaunch& launch) const {
    checkGroupSize(launch.groupSize);
    if (const u64 needed = info.explicitBytes().value_or(0); launch.arguments.size() < needed)
        fail(ErrorCode::BadInput, "kernel '{}' takes {} bytes of arguments, but the launch gives {}", info.name, needed,
             launch.arguments.size());
    return {info.abi, object.codeAddress(), info.entryPc, launch, &context.imageHooks};
}

EngineMakers Kernel::engineMakers() const {
    return {[this] { return createInterpreter(program()); },
            [this] { return context.createJit(program(), RdnaWaveHooks{}, name(), object.digest); }};
}

Recompiled Kernel::recompile(const Dim3& groupSize, std::optional<JitOutput> output) const {
    checkGroupSize(groupSize);
    RdnaLaunch launch{.globalSize = groupSize, .groupSize = groupSize};
    // The launch will say how much LDS it adds. With none, the accesses to it would be compiled away.
    const auto isLocal = [](const KernelArgument& argument) { return argument.kind == KernelArgument::Kind::Local; };
    if (!info.arguments || std::ranges::any_of(*info.arguments, isLocal))
        launch.dynamicLdsBytes = info.abi.ldsLimit() - std::min(info.abi.ldsBytes, info.abi.ldsLimit());
    const RdnaDispatch dispatch(info.abi, object.codeAddress(), info.entryPc, launch);
    Recompiled result = engines().recompile(dispatch.get(), output);
    if (!result.unsupportedPcs.empty())
        fail(ErrorCode::Unsupported, "kernel '{}' has an instruction that is invalid or not supported on {}\n  at {}",
             info.name, object.target.name, describePlace(result.unsupportedPcs.front()));
    return result;
}

} // namespace wavelift
