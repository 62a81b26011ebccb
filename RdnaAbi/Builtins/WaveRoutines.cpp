#include "RdnaAbi/Builtins/WaveRoutines.hpp"

#include "RdnaAbi/Builtins/MatrixRoutine.hpp"
#include "RdnaAbi/Images/Images.hpp"
#include "RdnaAbi/LdsBarrier.hpp"
#include "RdnaAbi/Rays/Rays.hpp"
#include "RdnaAbi/Stages/StagePort.hpp"
#include "RdnaAbi/TensorDma.hpp"

#include <bit>
#include <cstring>

namespace wavelift {
namespace {

using Result = std::optional<Fault>;

/// Takes values from a call's words, one after another.
class Words {
public:
    explicit Words(const BuiltinCall& call) : next(call.words.data()) {}

    template <class T>
    T take() {
        std::array<u32, sizeof(T) / 4> words;
        std::memcpy(words.data(), next, sizeof words);
        next += words.size();
        return std::bit_cast<T>(words);
    }

private:
    const u32* next;
};

Result image(BuiltinCall& call) noexcept {
    Words words(call);
    return images::accessImage(*call.dispatch, *call.group->memory,
                               {words.take<images::ImageForm>(), words.take<std::array<u32, 8>>(),
                                words.take<std::array<u32, 4>>(), call.lanes, &call.rows[4], call.rows.data(),
                                call.results.data()});
}

Result formattedBuffer(BuiltinCall& call) noexcept {
    Words words(call);
    return images::accessFormattedBuffer(*call.group->memory,
                                         {words.take<images::BufferForm>(), words.take<u32>(), call.lanes,
                                          call.rows.data(), &call.rows[3], call.results.data()});
}

Result intersectRays(BuiltinCall& call) noexcept {
    Words words(call);
    const auto form = words.take<rays::RayForm>();
    return rays::intersectRays(*call.group->memory, form, words.take<std::array<u32, 4>>(), call.lanes,
                               call.rows.data(), call.results.data());
}

Result stepStacks(BuiltinCall& call) noexcept {
    rays::stepStacks(*call.group, Words(call).take<rays::StackForm>(), call.lanes, call.rows.data(),
                     call.results.data());
    return std::nullopt;
}

Result output(BuiltinCall& call) noexcept {
    Words words(call);
    const auto header = words.take<RdnaOutput::Header>();
    if (sendOutput(*call.group, call.wave, header, call.lanes, words.take<u32>(),
                   {call.rows[0].data(), call.rows[1].data(), call.rows[2].data(), call.rows[3].data()}))
        return std::nullopt;
    return Fault{.kind = FaultKind::BadInstruction, .lane = std::countr_zero(call.lanes) % 64U};
}

Result tensor(BuiltinCall& call) noexcept {
    const TensorDescriptor descriptor = std::span(call.words).subspan<1, tensorDescriptorDwords>();
    return moveTensor(*call.group, static_cast<TensorDirection>(call.words[0]), descriptor,
                      ldsBarrierWidthOf(call.dispatch->constants));
}

constexpr Builtin routines[] = {
    {"send_output", output},
    {"image", image},
    {"formatted_buffer", formattedBuffer},
    {"intersect_rays", intersectRays},
    {"step_stacks", stepStacks},
    {"multiply_matrices", multiplyMatrices},
    {"move_tensor", tensor},
};

} // namespace

std::span<const Builtin> waveRoutines() { return routines; }

} // namespace wavelift
