#include "Tools/Cli/Comparison.hpp"

#include "Diff/DiffText.hpp"

namespace wavelift::cli {
namespace {

DiffType diffTypeOf(NumberType type) {
    using enum DiffType::Kind;
    return {type.isFloat() ? Float : type.kind == 'i' ? Signed : Unsigned, static_cast<u8>(8 * type.bytes)};
}

json::Object valueToJson(const DiffValue& value) {
    json::Object object{{"place", value.place}, {"interp", value.interpreted}, {"jit", value.compiled}};
    if (value.lane) object["lane"] = *value.lane;
    return object;
}

json::Array valuesToJson(const std::vector<DiffValue>& values) {
    json::Array array;
    for (const DiffValue& value : values) array.push_back(valueToJson(value));
    return array;
}

json::Object workgroupToJson(const WorkgroupDifference& group) {
    json::Object object{{"workgroup", json::Array(group.id)}, {"registers", valuesToJson(group.registers)}};
    if (!group.registers.empty()) object["wave"] = group.wave;
    if (group.lds) object["lds"] = valueToJson(*group.lds);
    if (group.output) object["output"] = valueToJson(*group.output);
    return object;
}

} // namespace

Comparison::Comparison(const Options& options, const JitFactories& jits, Progress* progress) : launch(options) {
    constexpr u32 runsIfAlike = 3;
    if (progress) launch.reportTo(*progress, "comparing the engines on", runsIfAlike);
    launch.prepare(WAVELIFT_ENGINE_INTERPRETER, 1);
    launch.fillBuffers();
    const GuestKernel& kernel = launch.guest();
    guest = diffGuestOf(kernel, jits);
    report = kernel.withDispatch(launch.shape(), [&](const Dispatch& dispatch) {
        return diffEngines({.space = kernel.context.space,
                            .guest = *guest,
                            .dispatch = dispatch,
                            .timeout = launch.timeout(),
                            .elementBytes = [this](u64 base) { return elementType(base).bytes; },
                            .groupsDone = launch.settings().workgroups_done});
    });
    if (const auto& fault = report.interpreterFault; fault && fault->kind == FaultKind::TimedOut)
        throw launch.failureOf(*fault);
}

const Launch::Buffer* Comparison::bufferAt(u64 base) const {
    const auto found = std::ranges::find(launch.buffers(), base, &Launch::Buffer::address);
    return found != launch.buffers().end() ? &*found : nullptr;
}

NumberType Comparison::elementType(u64 base) const {
    const Launch::Buffer* buffer = bufferAt(base);
    const NumberType* type = buffer ? findType(buffer->argument.layout.type.name()) : nullptr;
    return type ? *type : NumberType{'u', 4};
}

std::optional<Failure> Comparison::sharedFault() const {
    return agrees() && report.jitFault ? std::optional(launch.failureOf(*report.jitFault)) : std::nullopt;
}

ExitStatus Comparison::status() const {
    const std::optional<Failure> fault = sharedFault();
    return fault ? fault->status() : agrees() ? Success : Mismatch;
}

std::string Comparison::text() const {
    if (agrees() && report.jitFault) return "the engines agree: both stop with the same fault\n";
    if (agrees())
        return fmt::format("the engines agree: {} bytes of memory, the {} and the final registers are identical\n",
                           report.bytesCompared, guest->words().localMemory);
    const auto nameRegion = [this](u64 base) {
        const Launch::Buffer* buffer = bufferAt(base);
        return buffer ? fmt::format("argument {} ({})", buffer->index + 1, buffer->argument.spec)
                      : fmt::format("the memory at {:#x}", base);
    };
    return describe(report, *guest,
                    {.instruction = [this](u64 pc) { return launch.guest().describePlace(pc); },
                     .fault = [this](const Fault& fault) { return std::string(launch.failureOf(fault).what()); },
                     .region = nameRegion,
                     .elementType = [this](u64 base) { return diffTypeOf(elementType(base)); }});
}

json::Value Comparison::toJson(const std::optional<Fault>& fault) const {
    return fault ? json::Value(launch.failureOf(*fault).toJson()) : nullptr;
}

json::Object Comparison::toJson(const RegionDifference& difference) const {
    json::Object object{{"address", difference.base},
                        {"elements", difference.elements},
                        {"first_element", difference.firstElement},
                        {"interp", difference.interpreted},
                        {"jit", difference.compiled}};
    if (const Launch::Buffer* buffer = bufferAt(difference.base)) object["argument"] = buffer->index + 1;
    return object;
}

json::Object Comparison::toJson(const Divergence& divergence) const {
    json::Object inputs;
    for (const DiffValue& input : divergence.inputs) inputs[input.place] = input.interpreted;
    return json::Object{{"pc", divergence.pc},
                        {"instruction", jsonText(launch.guest().describePlace(divergence.pc))},
                        {"workgroup", json::Array(divergence.workgroup)},
                        {"wave", divergence.wave},
                        {"lane", divergence.lane},
                        {"execution", divergence.execution},
                        {"exec", divergence.exec},
                        {"inputs", std::move(inputs)},
                        {"results", valuesToJson(divergence.results)}};
}

json::Object Comparison::toJson() const {
    json::Object object{{"identical", agrees()}};
    if (report.interpreterFault || report.jitFault) {
        object["interp"] = toJson(report.interpreterFault);
        object["jit"] = toJson(report.jitFault);
    } else {
        json::Array differences;
        for (const RegionDifference& difference : report.memory) differences.push_back(toJson(difference));
        object["bytes"] = report.bytesCompared;
        object["differences"] = std::move(differences);
    }
    if (report.workgroup) object["state"] = workgroupToJson(*report.workgroup);
    if (report.divergence) object["divergence"] = toJson(*report.divergence);
    if (report.stage) {
        object["stage"] = report.stage->name;
        object["suspects"] = json::Array(report.suspects);
    }
    return object;
}

} // namespace wavelift::cli
