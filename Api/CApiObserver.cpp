// The C API: observers, profiles and checks.
#include "Analysis/Sites.hpp"
#include "Api/CApi.hpp"
#include "Api/Listing.hpp"
#include "Api/Reports/Reports.hpp"
#include "Api/WaveKernel.hpp"
#include "Interpreter/Interpreter.hpp"
#include "Support/OutputFiles.hpp"

using namespace wavelift;
using namespace wavelift::reports;

namespace {

static_assert(sizeof(wavelift_observer) == 128, "a new field takes its place from `reserved`");
static_assert(WAVELIFT_SPACE_GDS == static_cast<int>(MemorySpace::Shared));
static_assert(WAVELIFT_ACCESS_ATOMIC == static_cast<int>(AccessKind::Atomic));
static_assert(WAVELIFT_WAVE_END == static_cast<int>(WaveEvent::End));

/// Reports by kernel, in the order of their first launches.
template <class Report>
struct Gathering {
    Report& of(const Kernel& kernel) {
        const auto [start, end] = rangeOf(kernel);
        return of(kernel, kernel.name(), start, kernel.object.code().subspan(start, end - start));
    }
    Report& of(const wave::Program& program) {
        return of(program, fmt::format("{}/{}", program.name(), program.laneCount), program.entryPc(), program.code);
    }

    /// The same code, loaded again, is the same kernel.
    Report& of(const auto& kernel, const std::string& name, u64 start, std::span<const u8> code) {
        const size_t hash = std::hash<std::string_view>()({reinterpret_cast<const char*>(code.data()), code.size()});
        const auto [entry, isNew] = indices.try_emplace({name, start, hash}, reports.size());
        if (isNew) reports.emplace_back(kernel);
        return reports[entry->second];
    }

    std::mutex mutex;
    std::vector<Report> reports;
    std::map<std::tuple<std::string, u64, size_t>, size_t> indices;
};

DispatchOptions onOneThread(const wavelift_launch& launch) {
    DispatchOptions options = optionsOf(launch);
    options.threads = 1;
    return options;
}

/// Calls `body` with the launch, which it runs and whose fault it gives.
template <class Body>
wavelift_error* observing(wavelift_kernel* handle, const wavelift_launch* launch, Body body) {
    const Kernel& kernel = kernelOf(required(handle, "kernel"), "checking or observing");
    const RdnaLaunch shape = launchOf(required(launch, "launch"));
    const DispatchOptions options = onOneThread(*launch);
    const RdnaDispatch dispatch = kernel.makeDispatch(shape);
    const RdnaProgram program = kernel.program();
    const auto run = [&](InstructionObserver observer) {
        return runDispatch(kernel.context.space, *createInterpreter(program, {}, std::move(observer)), dispatch.get(),
                           options);
    };
    const ByteRange code = rangeOf(kernel);
    const analysis::Subject subject{kernel.info.abi, program, dispatch.get(), code.end - code.start, run};
    return faultError(kernel, body(kernel, subject), &shape);
}

template <class Report>
wavelift_error* gather(Gathering<Report>& into, wavelift_kernel* handle, const wavelift_launch* launch) {
    return observing(handle, launch, [&](const Kernel& kernel, const analysis::Subject& subject) {
        const std::scoped_lock lock(into.mutex);
        return into.of(kernel).add(kernel, subject);
    });
}

wavelift_error* gatherWave(Gathering<KernelProfile>& into, const WaveKernel& kernel, const wavelift_launch& launch) {
    const RdnaLaunch shape = launchOf(launch);
    const wave::KernelDispatch dispatch = kernel.makeDispatch(shape);
    const auto run = [&, options = onOneThread(launch)](wave::Observer observer) {
        return runDispatch(kernel.context.space, *wave::createInterpreter(kernel.program(), {}, std::move(observer)),
                           dispatch.get(), options);
    };
    const std::scoped_lock lock(into.mutex);
    return faultError(kernel, into.of(kernel.program()).add(kernel.program(), run), &shape);
}

/// Shows the interpreter's events to an embedder's callbacks.
class Relay {
public:
    Relay(const wavelift_observer& callbacks, const analysis::Subject& subject)
        : callbacks(callbacks), laneCount(subject.dispatch.laneCount), sites(subject.program) {}

    InstructionObserver observer() {
        return {[this](const Workgroup&, u32, const auto& inst, const auto&) { tell(callbacks.before, inst); },
                [this](const Workgroup&, u32, const auto& inst, const auto&) { tell(callbacks.after, inst); },
                [this](const Workgroup&, u32, const MemoryAccess& access) { tell(access); },
                [this](auto&&... arguments) { switchWave(arguments...); }};
    }

private:
    struct Site {
        Site(const RdnaInstruction& inst, u32)
            : mnemonic(inst.mnemonic()), text(toText(inst)),
              shown{inst.pc, inst.length, mnemonic.c_str(), text.c_str(),
                    analysis::instructionClassNames[static_cast<size_t>(analysis::InstructionFacts(inst).kind)]} {}

        std::string mnemonic;
        std::string text;
        wavelift_instruction shown;
    };

    const wavelift_observed_wave* view() {
        wave.exec = analysis::execOf(state->scalars, laneCount);
        wave.scc = state->scc;
        wave.mode = state->mode;
        return &wave;
    }

    void switchWave(const Workgroup& group, u32 index, WaveEvent event, const RdnaWaveState& current) {
        state = &current;
        wave = {.workgroup = {group.id[0], group.id[1], group.id[2]},
                .wave = index,
                .pc = current.pc,
                .scalars = current.scalars.data(),
                .vectors = reinterpret_cast<decltype(wave.vectors)>(current.vectors.data()),
                .vector_count = current.vectors.size(),
                .lds_bytes = group.ldsBytes,
                .lds = group.lds};
        if (callbacks.on_wave) callbacks.on_wave(callbacks.user, view(), static_cast<wavelift_wave_event>(event));
    }

    void tell(decltype(wavelift_observer::before) callback, const RdnaInstruction& inst) {
        wave.pc = inst.pc;
        if (callback) callback(callbacks.user, view(), &sites.at(inst, state->mode).shown);
    }

    void tell(const MemoryAccess& access) {
        const wavelift_access shown{static_cast<wavelift_space>(access.space),
                                    static_cast<wavelift_access_kind>(access.kind), access.bytes, access.lanes,
                                    access.addresses};
        if (callbacks.on_access) callbacks.on_access(callbacks.user, view(), &shown);
    }

    const wavelift_observer callbacks;
    u32 laneCount;
    analysis::Sites<Site> sites;
    const RdnaWaveState* state = nullptr;
    wavelift_observed_wave wave{};
};

template <class Handle>
wavelift_error* create(Handle** handle, const char* name) {
    return guarded([&] {
        required(handle, name) = nullptr;
        *handle = new Handle;
    });
}

} // namespace

struct wavelift_profile : Gathering<KernelProfile> {
    std::string report(const wavelift_report_format& format) {
        constexpr std::array makers{profileText, profileJson, profileHtml, profileTrace};
        const std::scoped_lock lock(mutex);
        return makers[checkedEnum<size_t>(format, WAVELIFT_REPORT_PERFETTO, "format")](reports);
    }
};

struct wavelift_check : Gathering<KernelFindings> {
    std::string report(const wavelift_report_format& format) {
        constexpr std::array makers{findingsText, findingsJson};
        const std::scoped_lock lock(mutex);
        return makers[checkedEnum<size_t>(format, WAVELIFT_REPORT_JSON, "format for a check")](reports);
    }
};

wavelift_error* wavelift_dispatch_observed(wavelift_kernel* kernel, const wavelift_launch* launch,
                                           const wavelift_observer* observer) {
    return guarded([&] {
        const wavelift_observer& callbacks = checkedStruct(&required(observer, "observer"), "observer");
        return observing(kernel, launch, [&](const Kernel&, const analysis::Subject& subject) {
            return subject.run(Relay(callbacks, subject).observer());
        });
    });
}

wavelift_error* wavelift_profile_create(wavelift_profile** profile) { return create(profile, "profile"); }

wavelift_error* wavelift_profile_dispatch(wavelift_profile* profile, wavelift_kernel* kernel,
                                          const wavelift_launch* launch) {
    return guarded([&] {
        if (const auto* waveKernel = dynamic_cast<const WaveKernel*>(&required(kernel, "kernel").kernel))
            return gatherWave(required(profile, "profile"), *waveKernel, required(launch, "launch"));
        return gather(required(profile, "profile"), kernel, launch);
    });
}

wavelift_error* wavelift_profile_write(wavelift_profile* profile, wavelift_report_format format, wavelift_writer write,
                                       void* user) {
    return guarded([&] { writerOf(write, user)(required(profile, "profile").report(format)); });
}

wavelift_error* wavelift_profile_save(wavelift_profile* profile, wavelift_report_format format, const char* path) {
    return guarded([&] { writeFiles({{&required(path, "path"), {required(profile, "profile").report(format)}}}); });
}

void wavelift_profile_destroy(wavelift_profile* profile) { delete profile; }

wavelift_error* wavelift_check_create(wavelift_check** check) { return create(check, "check"); }

wavelift_error* wavelift_check_dispatch(wavelift_check* check, wavelift_kernel* kernel, const wavelift_launch* launch) {
    return guarded([&] { return gather(required(check, "check"), kernel, launch); });
}

size_t wavelift_check_finding_count(wavelift_check* check) {
    if (!check) return 0;
    const std::scoped_lock lock(check->mutex);
    return findingCount(check->reports);
}

wavelift_error* wavelift_check_write(wavelift_check* check, wavelift_report_format format, wavelift_writer write,
                                     void* user) {
    return guarded([&] { writerOf(write, user)(required(check, "check").report(format)); });
}

wavelift_error* wavelift_check_save(wavelift_check* check, wavelift_report_format format, const char* path) {
    return guarded([&] { writeFiles({{&required(path, "path"), {required(check, "check").report(format)}}}); });
}

void wavelift_check_destroy(wavelift_check* check) { delete check; }
