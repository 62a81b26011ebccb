// The C API: one wave under the caller's control.
#include "Api/CApi.hpp"
#include "Api/LoneWave.hpp"
#include "RdnaDecoder/RdnaOperand.hpp"

using namespace wavelift;

static_assert(sizeof(wavelift_wave_options) == 128, "a new field takes its place from `reserved`");
static_assert(WAVELIFT_VCC_LO == ScalarIndex::vccLo && WAVELIFT_TTMP0 == ScalarIndex::ttmp0 &&
              WAVELIFT_M0 == ScalarIndex::m0 && WAVELIFT_EXEC_LO == ScalarIndex::execLo &&
              WAVELIFT_SCC == RdnaWaveState::scalarCount);
static_assert(WAVELIFT_STOP_AFTER_INSTRUCTION == static_cast<int>(LoneWave::Stop::AfterInstruction));

struct wavelift_wave {
    const std::shared_ptr<wavelift_module> module;
    const Kernel& kernel;
    LoneWave wave;
};

namespace {

void checkScalars(u32 first, u32 count) {
    if (u64{first} + count > WAVELIFT_SCALAR_COUNT)
        fail(ErrorCode::BadInput, "there is no scalar register number {}", u64{first} + count - 1);
}

void checkValue(u32 number, u32 value) {
    if (number == WAVELIFT_SCC && value > 1) fail(ErrorCode::BadInput, "SCC is 0 or 1, not {}", value);
    if (number == WAVELIFT_M0 + 1 && value != 0) fail(ErrorCode::BadInput, "register {} is NULL, and always 0", number);
}

u32 getScalar(const RdnaWaveState& state, u32 number) {
    switch (number) {
    case WAVELIFT_SCC: return state.scc;
    case WAVELIFT_MODE: return state.mode;
    case WAVELIFT_PC: return state.pc;
    default: return state.scalars[number];
    }
}

void setScalar(RdnaWaveState& state, u32 number, u32 value) {
    switch (number) {
    case WAVELIFT_SCC: state.scc = value; break;
    case WAVELIFT_MODE: state.mode = value; break;
    case WAVELIFT_PC: state.pc = value; break;
    default: state.scalars[number] = value;
    }
}

/// Visits each VGPR's lanes, and their place in `values`.
template <class Value, class Visit>
void forEachVector(const wavelift_wave* handle, u32 first, u32 count, Value* values, Visit visit) {
    RdnaVectorFile& vectors = required(handle, "wave").wave.state().vectors;
    if (u64{first} + count > vectors.size())
        fail(ErrorCode::BadInput, "{} has no v{}", handle->kernel.object.target.name, u64{first} + count - 1);
    spanOf<u32>(values, count, "values");
    const size_t lanes = handle->kernel.info.abi.waveSize;
    for (u32 index = 0; index < count; ++index)
        visit(std::span(vectors[first + index]).first(lanes), values + index * lanes);
}

} // namespace

wavelift_error* wavelift_wave_create(wavelift_kernel* kernel, const wavelift_wave_options* options,
                                     wavelift_wave** wave) {
    return guarded([&] {
        required(wave, "wave") = nullptr;
        Kernel& source = kernelOf(required(kernel, "kernel"), "a lone wave");
        const wavelift_wave_options& given = checkedStruct(options, "options");
        const RdnaLaunch launch = given.launch ? launchOf(*given.launch) : RdnaLaunch{};
        spanOf<u8>(given.lds, given.lds_bytes, "lds");
        const LoneWaveOptions wanted{.launch = given.launch ? &launch : nullptr,
                                     .workgroup = std::to_array(given.workgroup),
                                     .index = given.index,
                                     .lds = {static_cast<u8*>(given.lds), given.lds_bytes},
                                     .engine = engineOf(given.engine),
                                     .timeout = timeoutOf(given.timeout_seconds)};
        *wave = new wavelift_wave{kernel->module.shared_from_this(), source, LoneWave(source, wanted)};
    });
}

void wavelift_wave_destroy(wavelift_wave* wave) { delete wave; }

wavelift_error* wavelift_wave_get_scalars(const wavelift_wave* wave, uint32_t first, uint32_t count, uint32_t* values) {
    return guarded([&] {
        const RdnaWaveState& state = required(wave, "wave").wave.state();
        checkScalars(first, count);
        spanOf<u32>(values, count, "values");
        for (u32 index = 0; index < count; ++index) values[index] = getScalar(state, first + index);
    });
}

wavelift_error* wavelift_wave_set_scalars(wavelift_wave* wave, uint32_t first, uint32_t count, const uint32_t* values) {
    return guarded([&] {
        RdnaWaveState& state = required(wave, "wave").wave.state();
        checkScalars(first, count);
        spanOf<u32>(values, count, "values");
        for (u32 index = 0; index < count; ++index) checkValue(first + index, values[index]);
        for (u32 index = 0; index < count; ++index) setScalar(state, first + index, values[index]);
    });
}

wavelift_error* wavelift_wave_get_vectors(const wavelift_wave* wave, uint32_t first, uint32_t count, uint32_t* values) {
    return guarded([&] {
        forEachVector(wave, first, count, values,
                      [](std::span<u32> lanes, u32* out) { std::ranges::copy(lanes, out); });
    });
}

wavelift_error* wavelift_wave_set_vectors(wavelift_wave* wave, uint32_t first, uint32_t count, const uint32_t* values) {
    return guarded([&] {
        forEachVector(wave, first, count, values,
                      [](std::span<u32> lanes, const u32* in) { std::copy_n(in, lanes.size(), lanes.begin()); });
    });
}

wavelift_error* wavelift_wave_run(wavelift_wave* wave, wavelift_stop stop) {
    return guarded([&] {
        const auto wanted = checkedEnum<LoneWave::Stop>(stop, WAVELIFT_STOP_AFTER_INSTRUCTION, "place to stop");
        const std::optional<Fault> fault = required(wave, "wave").wave.run(wanted);
        return faultError(wave->kernel, fault, nullptr);
    });
}

bool wavelift_wave_has_ended(const wavelift_wave* wave) { return !wave || wave->wave.hasEnded(); }
