// WAVE kernels through the calls that run RDNA's.
#include "Embedding.hpp"

namespace wavelift {
namespace {

using testing::ElementsAre;

/// Each thread adds r1 to its workgroup's dword of those at r0.
const std::string addToGroup = R"(.kernel add
.workgroup_size 20, 1, 1
    mov r2, sr_workgroup_id_x
    mov_imm r3, 4
    imad r2, r2, r3, r0
    atomic_add r0, r2, r1, .device
    halt
.end
)";

class WaveGuest : public Embedding {
protected:
    void SetUp() override { ASSERT_OK(context.map(arguments[0], words.data(), sizeof words)); }

    Kernel kernelOf(const std::string& text, uint32_t width = 0) {
        return modules.emplace_back(valueOf(context.assemble(text, "wave-wide", width))).kernel();
    }
    Launch launchOf(uint32_t items, std::array<uint32_t, 3> block = {}) const {
        Launch launch({items, 1, 1}, block);
        launch.setArguments(arguments);
        launch.engine = GetParam();
        return launch;
    }

    std::array<uint32_t, 2> arguments{0x40, 3};
    std::array<uint32_t, 4> words{};
};

TEST_P(WaveGuest, TheLaunchsBlockWinsOverTheKernels) {
    const Kernel kernel = kernelOf(addToGroup, 8);
    EXPECT_EQ(kernel.info()->guest, WAVELIFT_GUEST_WAVE);
    EXPECT_EQ(kernel.info()->wave_size, 8U);
    EXPECT_OK(kernel.dispatch(launchOf(40)));
    EXPECT_THAT(words, ElementsAre(60, 60, 0, 0));
    EXPECT_OK(kernel.dispatch(launchOf(15, {5, 1, 1})));
    EXPECT_THAT(words, ElementsAre(75, 75, 15, 0));
    EXPECT_ERROR(kernel.dispatch(launchOf(41)), "whole workgroups");
}

TEST_P(WaveGuest, JobsAndRanges) {
    const Kernel kernel = kernelOf(addToGroup);
    EXPECT_OK(kernel.dispatchRange(launchOf(80), 1, 2));
    EXPECT_THAT(words, ElementsAre(0, 60, 60, 0));
    EXPECT_OK(valueOf(kernel.dispatchAsync(launchOf(80))).wait());
    EXPECT_THAT(words, ElementsAre(60, 120, 120, 60));

    const Job endless = valueOf(kernelOf(".kernel k\nloop\nendloop\n.end\n").dispatchAsync(launchOf(32)));
    endless.cancel();
    EXPECT_EQ(faultKindOf(endless.wait()), WAVELIFT_FAULT_CANCELLED);
}

TEST_P(WaveGuest, AFaultHasItsPlace) {
    const Status status = kernelOf(addToGroup).dispatch(launchOf(100));
    ASSERT_EQ(faultKindOf(status), WAVELIFT_FAULT_STORE);
    EXPECT_EQ(status.fault()->address, 0x50U);
    EXPECT_EQ(status.fault()->workgroup[0], 4U);
    EXPECT_EQ(status.fault()->pc, 4U + 8 + 8);
}

TEST_P(WaveGuest, WhatOnlyRdnaHasIsRefused) {
    const Kernel kernel = kernelOf(addToGroup);
    wavelift_wave* wave = nullptr;
    EXPECT_ERROR(Status(wavelift_wave_create(kernel.get(), nullptr, &wave)), "only for RDNA");
    Launch launch = launchOf(20);
    launch.cooperative = true;
    EXPECT_ERROR(kernel.dispatch(launch), "no cooperative launches");
    EXPECT_ERROR(context.assemble(addToGroup, "wave-wide", 24), "24");
}

ON_EACH_ENGINE(WaveGuest);

} // namespace
} // namespace wavelift
