// The C API: graphics stages.
#include "Api/CApi.hpp"
#include "RdnaAbi/Stages/Parameters.hpp"
#include "RdnaAbi/Stages/Shaders.hpp"

#include <map>
#include <mutex>

using namespace wavelift;

static_assert(sizeof(wavelift_shader_options) == 128 && sizeof(wavelift_pixels) == 128 &&
                  sizeof(wavelift_vertices) == 128 && sizeof(wavelift_waves) == 128,
              "a new field takes its place from `reserved`");
static_assert(WAVELIFT_STAGE_CUSTOM == static_cast<int>(ShaderStage::Custom));
static_assert(WAVELIFT_SCRATCH_ADDRESS == scratchWindow);
static_assert(WAVELIFT_OUTPUT_PER_ROW == static_cast<int>(RdnaOutput::Header::PerRow));
static_assert(sizeof(wavelift_parameter) == RdnaParameters::recordBytes && sizeof(wavelift_quad) == sizeof(PixelQuad));
static_assert(sizeof(wavelift_output) == sizeof(RdnaOutput) &&
              offsetof(wavelift_output, m0) == offsetof(RdnaOutput, m0) &&
              offsetof(wavelift_output, values) == offsetof(RdnaOutput, values));

struct wavelift_shader {
    wavelift_shader(const wavelift_kernel& handle, const ShaderLayout& layout)
        : module(handle.module.shared_from_this()), source(kernelOf(handle, "a graphics stage")), layout(layout),
          info{.name = source.info.name, .entryPc = source.info.entryPc, .abi = layout.shaderOf(source.info.abi)},
          kernel(source.context, source.object, info) {}

    std::shared_ptr<wavelift_module> module;
    const Kernel& source;
    const ShaderLayout layout;
    const KernelInfo info;
    Kernel kernel;
};

namespace {

/// Hands the user each workgroup's outputs in order, whichever thread ends it.
class Delivery {
public:
    Delivery(const ShaderWork& work, wavelift_shaded_callback callback, void* user)
        : work(work), callback(callback), user(user) {}

    void take(const Workgroup& group) {
        const std::lock_guard lock(mutex);
        if (group.id[0] != next) {
            early.emplace(group.id[0], std::move(portOf(group).outputs));
            return;
        }
        deliver(portOf(group).outputs);
        for (auto held = early.begin(); held != early.end() && held->first == next; held = early.erase(held))
            deliver(held->second);
    }

private:
    void deliver(std::span<const RdnaOutput> outputs) {
        const auto [first, count] = work.shareOf(next);
        const wavelift_shaded shaded{first, count, work.validLanes(next, outputs),
                                     reinterpret_cast<const wavelift_output*>(outputs.data()), outputs.size()};
        const DefaultFloatState floatState;
        callback(user, &shaded);
        ++next;
    }

    const ShaderWork& work;
    wavelift_shaded_callback callback;
    void* user;

    std::mutex mutex;
    u32 next = 0;
    std::map<u32, std::vector<RdnaOutput>> early;
};

/// `makeWork` is given the shader and the user SGPRs.
template <class MakeWork>
wavelift_error* shade(wavelift_shader* handle, const wavelift_launch* given, wavelift_shaded_callback callback,
                      void* user, MakeWork makeWork) {
    return guarded([&]() -> wavelift_error* {
        wavelift_shader& shader = required(handle, "shader");
        const wavelift_launch& launch = checkedStruct(given, "launch");
        const RdnaLaunch wanted = launchOf(launch);
        if (wanted.globalSize != Dim3{} || wanted.groupSize != Dim3{} || !wanted.arguments.empty() ||
            wanted.dynamicLdsBytes != 0 || std::ranges::max(launch.cluster) > 1)
            fail(ErrorCode::BadInput, "a shader's launch has no grid, block, cluster, arguments or LDS size");
        const auto work = makeWork(shader, wanted.userSgprs);
        RdnaLaunch shape = work.launch();
        shape.stackBytes = wanted.stackBytes;
        shape.messages = wanted.messages;
        const EngineKind engine = engineOf(launch.engine);
        DispatchOptions options = optionsOf(launch);
        if (shape.globalSize[0] == 0) return nullptr;

        Delivery delivery(work, callback, user);
        if (callback) options.onWorkgroupEnd = [&](const Workgroup& group) { delivery.take(group); };
        return faultError(shader.kernel, shader.kernel.dispatch(shape, engine, options), &shape);
    });
}

} // namespace

wavelift_error* wavelift_shader_create(wavelift_kernel* kernel, const wavelift_shader_options* options,
                                       wavelift_shader** shader) {
    return guarded([&] {
        required(shader, "shader") = nullptr;
        const wavelift_shader_options& given = checkedStruct(&required(options, "options"), "options");
        const ShaderLayout layout{.stage = checkedEnum<ShaderStage>(given.stage, WAVELIFT_STAGE_CUSTOM, "stage"),
                                  .userSgprCount = given.user_sgpr_count,
                                  .ldsBytes = given.lds_bytes,
                                  .pixelInputs = given.pixel_inputs,
                                  .pixelPlaces = given.pixel_places != 0 ? given.pixel_places : given.pixel_inputs,
                                  .attributeCount = given.attribute_count,
                                  .isPassthrough = given.passthrough,
                                  .sgprCount = given.sgpr_count,
                                  .vgprCount = given.vgpr_count};
        *shader = new wavelift_shader(required(kernel, "kernel"), layout);
    });
}

void wavelift_shader_destroy(wavelift_shader* shader) { delete shader; }

wavelift_error* wavelift_shade_pixels(wavelift_shader* shader, const wavelift_launch* launch,
                                      const wavelift_pixels* pixels, wavelift_shaded_callback on_shaded, void* user) {
    return shade(shader, launch, on_shaded, user, [&](const wavelift_shader& own, std::span<const u32> userSgprs) {
        const wavelift_pixels& given = checkedStruct(&required(pixels, "pixels"), "pixels");
        return PixelWork(own.layout, own.info.abi, userSgprs, spanOf<PixelQuad>(given.quads, given.quad_count, "quads"),
                         given.inputs, given.parameters, given.primitive_count);
    });
}

wavelift_error* wavelift_shade_vertices(wavelift_shader* shader, const wavelift_launch* launch,
                                        const wavelift_vertices* vertices, wavelift_shaded_callback on_shaded,
                                        void* user) {
    return shade(shader, launch, on_shaded, user, [&](const wavelift_shader& own, std::span<const u32> userSgprs) {
        const wavelift_vertices& given = checkedStruct(&required(vertices, "vertices"), "vertices");
        return VertexWork(own.layout, own.info.abi, userSgprs,
                          {given.indices, given.count, given.base, given.instance,
                           given.vertices_per_primitive != 0 ? given.vertices_per_primitive : 3, given.system_address});
    });
}

wavelift_error* wavelift_shade_waves(wavelift_shader* shader, const wavelift_launch* launch,
                                     const wavelift_waves* waves, wavelift_shaded_callback on_shaded, void* user) {
    return shade(shader, launch, on_shaded, user, [&](const wavelift_shader& own, std::span<const u32> userSgprs) {
        const wavelift_waves& given = checkedStruct(&required(waves, "waves"), "waves");
        return CustomWork(
            own.layout, own.info.abi, userSgprs,
            {given.workgroup_count, std::max(given.waves_per_workgroup, 1U), given.exec, given.sgprs, given.vgprs});
    });
}
