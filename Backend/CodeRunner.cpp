#include "Backend/CodeRunner.hpp"

#include <algorithm>
#include <cstring>

namespace wavelift {

CodeRunner::CodeRunner(const Dispatch& dispatch, Workgroup& group)
    : context{.group = &group,
              .constants = dispatch.constants.data(),
              .constantsAddress = dispatch.constantsAddress,
              .slowAccess = slowAccess,
              .call = BuiltinCall(dispatch, group)},
      waveCount(dispatch.wavesPerGroup()) {}

RoundOutcome CodeRunner::run(Binding& binding, u32 first, u32 end) {
    RoundOutcome outcome = RoundOutcome::Retry;
    if (binding.carefulRounds > 0) {
        --binding.carefulRounds;
    } else if (outcome = runVariant(binding, IrVariant::Fast, first, end); outcome == RoundOutcome::Retry) {
        // NaNs come in crowds, and each failure does the work twice.
        constexpr u32 maxPenalty = 63;
        binding.carefulRounds = binding.penalty;
        binding.penalty = std::min(2 * binding.penalty + 1, maxPenalty);
        first = context.wave;
    } else {
        binding.penalty /= 2;
    }
    if (outcome == RoundOutcome::Retry) outcome = runVariant(binding, IrVariant::Careful, first, end);
    if (outcome == RoundOutcome::Faulted) context.group->waves[context.wave].status = WaveStatus::Faulted;
    return outcome;
}

RoundOutcome CodeRunner::runVariant(Binding& binding, IrVariant variant, u32 first, u32 end) {
    auto& [code, caches, mapVersion] = binding.variants[static_cast<size_t>(variant)];
    if (!code) {
        code = &binding.fetch(variant);
        context.slowAccessThunk = code->slowAccessThunk;
        caches.resize(code->sites.size());
        if (code->frameBytes > frameBytes) growFrames(code->frameBytes);
    }
    if (const u64 now = context.group->memory->version(); now != mapVersion) [[unlikely]] {
        std::ranges::fill(caches, SiteCache{});
        mapVersion = now;
    }
    context.sites = code->sites.data();
    context.caches = caches.data();
    return code->run(&context, first, end);
}

void CodeRunner::growFrames(u32 bytes) {
    bytes = alignUp(bytes, HostBuffer::alignment);
    HostBuffer larger(u64{bytes} * waveCount);
    for (u32 wave = 0; wave < waveCount; ++wave) {
        u8* frame = larger.data() + u64{bytes} * wave;
        if (frameBytes != 0) std::memcpy(frame, context.waves[wave].frame, frameBytes);
        context.waves[wave].frame = frame;
    }
    frames = std::move(larger);
    frameBytes = bytes;
}

} // namespace wavelift
