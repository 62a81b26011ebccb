// The C API: the layout of linear images, and the embedder's hooks for tiled ones.
#include "Api/CApi.hpp"
#include "RdnaAbi/Images/LinearLayout.hpp"

using namespace wavelift;
using namespace wavelift::images;

static_assert(sizeof(wavelift_image_hooks) == 128);

wavelift_error* wavelift_describe_image_level(const char* target, const uint32_t descriptor[8], uint32_t level,
                                              wavelift_image_level* described) {
    return guarded([&] {
        required(described, "described") = {};
        const RdnaGeneration generation = targetNamed(&required(target, "target")).generation;
        std::array<u32, 8> words;
        std::copy_n(&required(descriptor, "descriptor"), words.size(), words.begin());
        const auto image = ImageDescriptor::decode(generation, words);
        const auto refuse = [](const Fault& problem) {
            fail(ErrorCode::BadInput, "the call {}", describeDescriptorFault(problem));
        };
        if (const std::optional<Fault> problem = image.findProblem(generation)) refuse(*problem);
        const LinearLayout layout(generation, image);
        if (layout.bytes >= LinearLayout::byteLimit)
            refuse(descriptorFault(DescriptorProblem::TooLarge, layout.bytes >> 30));
        if (level >= layout.levelCount)
            fail(ErrorCode::BadInput, "the image has no mip level {}; its last is {}", level, layout.levelCount - 1);
        *described = {std::max(image.width >> level, 1U),
                      std::max(image.viewedHeight() >> level, 1U),
                      u32{formatOf(generation, image.format).bytes} << image.sampleShift(),
                      layout.rowBytes[level],
                      layout.levelOffsets[level],
                      layout.sliceBytes,
                      layout.bytes};
    });
}

wavelift_error* wavelift_set_image_hooks(wavelift_context* context, const wavelift_image_hooks* hooks) {
    using Descriptor = ImageHooks::Descriptor;
    return guarded([&] {
        const wavelift_image_hooks& given = checkedStruct(hooks, "hooks");
        ImageHooks made;
        if (given.border_colours != 0) made.borderColours = given.border_colours;
        if (given.find_linear_copy)
            made.findLinearCopy = [given](const Descriptor& descriptor, bool writes) {
                const DefaultFloatState floatState;
                u64 address = 0;
                return given.find_linear_copy(given.user, descriptor.data(), writes, &address) ? std::optional(address)
                                                                                               : std::nullopt;
            };
        if (given.locate_texels)
            made.locateTexels = [given](const Descriptor& descriptor, const TexelPlaces& places, u64* addresses) {
                const DefaultFloatState floatState;
                const wavelift_texels texels{places.count, places.x,     places.y,
                                             places.slice, places.level, places.sample};
                return given.locate_texels(given.user, descriptor.data(), &texels, addresses);
            };
        required(context, "context").context.imageHooks = std::move(made);
    });
}
