// wavelift diff: runs a launch on each engine, on one thread, and compares their faults or their final buffers.
#include "Tools/Cli/Launch.hpp"

#include <cstring>

namespace wavelift::cli {
namespace {

std::optional<Failure> runOn(Launch& launch, wavelift_engine engine) {
    launch.prepare(engine, 1);
    launch.fillBuffers();
    try {
        launch.dispatch();
        return std::nullopt;
    } catch (const Failure& failure) {
        if (!failure.fault || failure.fault->kind == WAVELIFT_FAULT_TIMED_OUT) throw;
        return failure;
    }
}

json::Value outcomeOf(const std::optional<Failure>& failure) {
    return failure ? json::Value(failure->toJson()) : nullptr;
}

struct Difference {
    const Launch::Buffer& buffer;
    NumberType type;
    u64 count = 0; // of elements
    u64 first = 0;
    u64 interpreted = 0;
    u64 compiled = 0;
};

Difference compare(const Launch::Buffer& interpreted, const Launch::Buffer& compiled) {
    const NumberType* type = findType(interpreted.argument.layout.type.name());
    Difference difference{interpreted, type ? *type : NumberType{}};
    if (std::ranges::equal(interpreted.memory, compiled.memory)) return difference;
    const u32 size = difference.type.bytes;
    for (u64 offset = 0; offset < interpreted.memory.size(); offset += size) {
        if (std::memcmp(&interpreted.memory[offset], &compiled.memory[offset], size) == 0 || difference.count++ != 0)
            continue;
        difference.first = offset / size;
        std::memcpy(&difference.interpreted, &interpreted.memory[offset], size);
        std::memcpy(&difference.compiled, &compiled.memory[offset], size);
    }
    return difference;
}

ExitStatus reportFaults(const Options& options, const std::optional<Failure>& interpreted,
                        const std::optional<Failure>& compiled) {
    const bool agree = outcomeOf(interpreted) == outcomeOf(compiled);
    if (options.json) {
        printJson(json::Object{{"identical", agree}, {"interp", outcomeOf(interpreted)}, {"jit", outcomeOf(compiled)}});
    } else if (agree) {
        print("the engines agree: both stop with the same fault\n");
    } else {
        print("the engines differ in how the kernel ends\ninterp: {}\njit: {}\n",
              interpreted ? interpreted->what() : "no fault", compiled ? compiled->what() : "no fault");
    }
    if (!agree) return Mismatch;
    fmt::print(stderr, "error: {}\n", interpreted->what());
    return interpreted->status();
}

json::Object toJson(const Difference& difference) {
    return json::Object{{"argument", difference.buffer.index + 1},
                        {"elements", difference.count},
                        {"first_element", difference.first},
                        {"interp", difference.interpreted},
                        {"jit", difference.compiled}};
}

void printDifference(const Difference& difference) {
    print("argument {} ({}): {} of {} elements differ, first [{}]\n  interp: {}\n  jit:    {}\n",
          difference.buffer.index + 1, difference.buffer.argument.spec, difference.count,
          difference.buffer.memory.size() / difference.type.bytes, difference.first,
          formatNumber(difference.interpreted, difference.type), formatNumber(difference.compiled, difference.type));
}

} // namespace

ExitStatus diff(const Options& options) {
    Launch interpreted(options), compiled(options, &interpreted);
    const auto interpretedFault = runOn(interpreted, WAVELIFT_ENGINE_INTERPRETER);
    const auto compiledFault = runOn(compiled, WAVELIFT_ENGINE_JIT);
    if (interpretedFault || compiledFault) return reportFaults(options, interpretedFault, compiledFault);

    u64 bytes = 0;
    json::Array differences;
    for (size_t index = 0; index < interpreted.buffers().size(); ++index) {
        const Difference difference = compare(interpreted.buffers()[index], compiled.buffers()[index]);
        bytes += difference.buffer.memory.size();
        if (difference.count == 0) continue;
        if (!options.json && differences.empty()) print("the engines differ\n");
        if (!options.json) printDifference(difference);
        differences.push_back(toJson(difference));
    }
    const bool identical = differences.empty();
    if (options.json)
        printJson(json::Object{{"identical", identical}, {"bytes", bytes}, {"differences", std::move(differences)}});
    else if (identical)
        print("the engines agree: all {} bytes of the buffers are identical\n", bytes);
    return identical ? Success : Mismatch;
}

} // namespace wavelift::cli
