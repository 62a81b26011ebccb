// AQL packets, with the layouts of the HSA specification and AMD's cluster dispatch, on both engines.
#include "Guest.hpp"

#include <wavelift.hpp>

#include <array>

namespace {

using testing::HasSubstr;

struct DispatchPacket {
    uint16_t header = 2;
    uint16_t dimensions = 1;
    std::array<uint16_t, 4> group{32, 1, 1};
    std::array<uint32_t, 3> grid{32, 1, 1};
    uint32_t scratchBytes = 0;
    uint32_t ldsBytes = 0;
    uint64_t kernel = 0;
    uint64_t arguments = 0;
    uint64_t reserved = 0;
    uint64_t completion = 0;
};

struct ClusterPacket {
    uint16_t header = 0;
    uint8_t format = 3;
    uint8_t dimensions = 3;
    std::array<uint16_t, 4> group{32, 1, 1};
    uint32_t countX = 1;
    std::array<uint16_t, 2> countYz{1, 1};
    std::array<uint8_t, 4> cluster{1, 1, 1};
    uint32_t scratchBytes = 0;
    uint32_t ldsBytes = 0;
    uint64_t kernel = 0;
    uint64_t arguments = 0;
    uint64_t dependency = 0;
    uint64_t completion = 0;
};

struct BarrierPacket {
    uint64_t header;
    std::array<uint64_t, 6> dependencies{};
    uint64_t completion = 0;
};

constexpr uint64_t barrierAnd = 3, barrierOr = 5;
constexpr uint64_t arguments = Guest::data, total = arguments + 0x40, done = arguments + 0x80, first = done + 0x40,
                   second = first + 0x40, descriptor = Guest::data + 0x1000;

class Aql : public testing::TestWithParam<std::tuple<const char*, wavelift_engine>>, public Guest {
protected:
    Aql() : Guest(WAVELIFT_QUEUE_AQL, std::get<0>(GetParam()), std::get<1>(GetParam())) {
        set(arguments, total);
        for (const uint64_t signal : {done, first, second}) set(signal + 8, int64_t{1});
    }

    /// The module is gone when this returns.
    uint64_t add(const std::string& text) {
        wavelift_module* module = nullptr;
        uint64_t object = 0;
        EXPECT_EQ(messageOf(wavelift_module_assemble(context, text.data(), text.size(), target, 0, &module)), "");
        EXPECT_EQ(messageOf(wavelift_queue_add_kernel(queue, wavelift_module_kernel(module, 0), &object)), "");
        wavelift_module_destroy(module);
        return object;
    }
    /// Each work-item adds v1 to the dword that the first argument points to.
    uint64_t addSum(const std::string& setV1 = "v_mov_b32 v1, 1\n") {
        return add(setV1 + "s_load_b64 s[0:1], s[0:1]\nv_mov_b32 v0, 0\nglobal_atomic_add_u32 v0, v1, s[0:1]\n");
    }

    template <class Packet>
    std::string submit(const Packet& packet) {
        static_assert(sizeof packet == 64);
        set(ring + 64 * written % ringBytes, packet);
        return ringDoorbell(written++);
    }
    void skipRest() { EXPECT_EQ(messageOf(wavelift_queue_seek(queue, written)), ""); }
    int64_t valueOf(uint64_t signal) const { return get<int64_t>(signal + 8); }
    bool hasClusters() const { return std::string(target) == "gfx1250"; }

    uint64_t written = 0;
};

TEST_P(Aql, DispatchesRunInOrderAroundTheRing) {
    const uint64_t kernel = addSum();
    for (uint32_t index = 1; index <= 6; ++index) {
        EXPECT_EQ(
            submit(DispatchPacket{.grid = {65, 1, 1}, .kernel = kernel, .arguments = arguments, .completion = done}),
            "");
        expectAt(WAVELIFT_QUEUE_IDLE, index);
        EXPECT_EQ(get<uint32_t>(total), 65 * index);
        EXPECT_EQ(get<uint16_t>(ring + 64 * (index - 1) % ringBytes), 1) << "the slot is invalid again";
    }
    EXPECT_EQ(valueOf(done), -5);
}

TEST_P(Aql, APacketGivesItsKernelLdsAndScratch) {
    const uint64_t kernel =
        addSum("v_mov_b32 v1, 3\nv_mov_b32 v2, 4092\nds_store_b32 v2, v1\nds_load_b32 v3, v2\n"
               "scratch_store_b32 off, v3, off offset:60\nscratch_load_b32 v1, off, off offset:60\n");
    EXPECT_EQ(submit(DispatchPacket{.scratchBytes = 64, .ldsBytes = 4096, .kernel = kernel, .arguments = arguments}),
              "");
    EXPECT_EQ(get<uint32_t>(total), 96U);
}

TEST_P(Aql, AnInvalidHeaderIsWaitedFor) {
    EXPECT_EQ(submit(BarrierPacket{.header = 1, .completion = done}), "");
    expectAt(WAVELIFT_QUEUE_WAITING, 0);
    set(ring, barrierAnd);
    EXPECT_EQ(run(), "");
    expectAt(WAVELIFT_QUEUE_IDLE, 1);
    EXPECT_EQ(valueOf(done), 0);
}

TEST_P(Aql, BarrierValueComparesTheMaskedSignalAsSigned) {
    constexpr uint64_t barrierValue = 2 << 16, mask = ~uint64_t{1};
    set(first + 8, int64_t{-1});
    // Whether -2 is equal to, other than, below and at least each of -3, -2 and 0.
    const std::string passes[] = {"nyn", "yny", "nny", "yyn"};
    const int64_t references[] = {-3, -2, 0};
    for (uint64_t condition = 0; condition < 4; ++condition)
        for (size_t index = 0; index < 3; ++index) {
            EXPECT_EQ(submit(BarrierPacket{barrierValue, {first, uint64_t(references[index]), mask, condition}}), "");
            EXPECT_EQ(status.state, passes[condition][index] == 'y' ? WAVELIFT_QUEUE_IDLE : WAVELIFT_QUEUE_WAITING);
            skipRest();
        }
    EXPECT_EQ(submit(BarrierPacket{barrierValue, {0, 1, mask}, done}), "");
    EXPECT_EQ(valueOf(done), 0);
    EXPECT_THAT(submit(BarrierPacket{barrierValue, {first, 0, mask, 4}}), HasSubstr("4 is not a signal's condition"));
}

TEST_P(Aql, BarrierAndHoldsLaterPacketsUntilEachSignalHasBeenZero) {
    EXPECT_EQ(submit(BarrierPacket{barrierAnd, {first, 0, 0, 0, second}, done}), "");
    EXPECT_EQ(submit(DispatchPacket{.kernel = addSum(), .arguments = arguments}), "");
    expectAt(WAVELIFT_QUEUE_WAITING, 0);
    EXPECT_EQ(status.address, first);
    EXPECT_THAT(status.reason, HasSubstr("is 1, and it must be 0"));
    set(first + 8, int64_t{0});
    EXPECT_EQ(run(), "");
    EXPECT_EQ(status.address, second);
    EXPECT_EQ(valueOf(done), 1);
    EXPECT_EQ(get<uint32_t>(total), 0U);
    set(first + 8, int64_t{9});
    set(second + 8, int64_t{0});
    EXPECT_EQ(run(), "");
    expectAt(WAVELIFT_QUEUE_IDLE, 2);
    EXPECT_EQ(valueOf(done), 0);
    EXPECT_EQ(get<uint32_t>(total), 32U);
}

TEST_P(Aql, BarrierOrNeedsOneSignal) {
    EXPECT_EQ(submit(BarrierPacket{barrierOr, {0, first, second}, done}), "");
    expectAt(WAVELIFT_QUEUE_WAITING, 0);
    set(second + 8, int64_t{0});
    EXPECT_EQ(submit(BarrierPacket{barrierOr}), "");
    expectAt(WAVELIFT_QUEUE_WAITING, 1);
    EXPECT_THAT(status.reason, HasSubstr("without dependencies"));
    EXPECT_EQ(valueOf(done), 0);
}

TEST_P(Aql, AnUnmappedAddressStopsAPacketWithNoEffect) {
    const uint64_t kernel = addSum();
    const auto expectStall = [&](const auto& packet, const std::string& what) {
        EXPECT_EQ(submit(packet), "");
        expectAt(WAVELIFT_QUEUE_UNMAPPED, written - 1);
        EXPECT_THAT(status.reason, HasSubstr(what));
        EXPECT_EQ(get<uint32_t>(total), 0U);
        EXPECT_EQ(valueOf(done), 1);
        skipRest();
    };
    expectStall(DispatchPacket{.kernel = kernel, .arguments = arguments, .completion = unmapped}, "completion signal");
    expectStall(DispatchPacket{.kernel = kernel, .arguments = unmapped, .completion = done}, "argument segment");
    expectStall(DispatchPacket{.kernel = unmapped, .arguments = arguments, .completion = done}, "kernel descriptor");
    expectStall(BarrierPacket{barrierAnd, {unmapped}, done}, "dependency");
}

TEST_P(Aql, AKernelThatFaultsIsNotRunAgain) {
    EXPECT_THAT(submit(DispatchPacket{.kernel = add("s_trap 2"), .completion = done}), HasSubstr("trap"));
    expectAt(WAVELIFT_QUEUE_FAILED, 0);
    EXPECT_THAT(submit(BarrierPacket{.header = barrierAnd, .completion = first}), HasSubstr("seek past it"));
    EXPECT_EQ(messageOf(wavelift_queue_seek(queue, 1)), "");
    EXPECT_EQ(run(), "");
    expectAt(WAVELIFT_QUEUE_IDLE, 2);
    EXPECT_EQ(valueOf(done), 1);
    EXPECT_EQ(valueOf(first), 0);
}

// The code is in words that gfx11 and gfx12 share. It traps with a number, in a function before the entry.
TEST_P(Aql, RunsAKernelThatTheGuestLoadedAndSeesItChange) {
    constexpr uint64_t entry = descriptor + 0x400;
    constexpr uint32_t trap = 0xbf900000, getPc = 0xbe804700, subtract = 0x8080ff00, setPc = 0xbe804800;
    set(descriptor + 16, entry - descriptor);
    set(descriptor + 56, uint16_t{1 << 10}); // wave32
    set(entry - 8, std::array<uint32_t, 6>{trap | 7, trap | 1, getPc, subtract, 12, setPc});
    const auto trapOf = [&] {
        set(ring + 64 * written % ringBytes, DispatchPacket{.kernel = descriptor});
        wavelift_error* error = wavelift_queue_ring_doorbell(queue, written++, &status);
        const uint64_t number = error && error->fault.kind == WAVELIFT_FAULT_TRAP ? error->fault.address : 0;
        EXPECT_THAT(messageOf(error), HasSubstr("s_trap"));
        skipRest();
        return number;
    };
    EXPECT_EQ(trapOf(), 7U);
    set(entry - 8, trap | 8);
    EXPECT_EQ(trapOf(), 8U);
    set(entry, uint32_t{0xbfb00000});
    EXPECT_EQ(submit(DispatchPacket{.kernel = descriptor, .completion = done}), "");
    EXPECT_EQ(valueOf(done), 0);
}

TEST_P(Aql, SeesCodeThatIsMappedLater) {
    constexpr uint64_t entry = base + size - 4;
    set(descriptor + 16, entry - descriptor);
    set(descriptor + 56, uint16_t{1 << 10});
    set(entry, uint32_t{0xbf800000}); // s_nop
    EXPECT_NE(submit(DispatchPacket{.kernel = descriptor}), "");
    skipRest();
    uint32_t endProgram = 0xbfb00000;
    ASSERT_EQ(messageOf(wavelift_map(context, base + size, &endProgram, sizeof endProgram, false)), "");
    EXPECT_EQ(submit(DispatchPacket{.kernel = descriptor}), "");
}

TEST_P(Aql, AClusterDispatchWaitsForItsDependency) {
    // Each work-item adds its workgroup's rank.
    const uint64_t kernel = addSum(hasClusters() ? ".long 0xb8831d5c\nv_mov_b32 v1, s3\n" : "");
    const ClusterPacket packet{.countX = 3,
                               .countYz = {2, 1},
                               .cluster = {2, 2, 2},
                               .kernel = kernel,
                               .arguments = arguments,
                               .dependency = first,
                               .completion = done};
    EXPECT_EQ(submit(packet), "");
    expectAt(WAVELIFT_QUEUE_WAITING, 0);
    set(first + 8, int64_t{0});
    if (!hasClusters()) {
        EXPECT_THAT(run(), HasSubstr("has no workgroup clusters"));
        return;
    }
    EXPECT_EQ(run(), "");
    expectAt(WAVELIFT_QUEUE_IDLE, 1);
    EXPECT_EQ(get<uint32_t>(total), 6U * 32 * 28);
    EXPECT_EQ(valueOf(done), 0);
}

TEST_P(Aql, ImpossiblePacketsAreErrors) {
    const uint64_t kernel = addSum();
    const auto expectError = [&](const auto& packet, const std::string& message) {
        EXPECT_THAT(submit(packet), HasSubstr(message));
        expectAt(WAVELIFT_QUEUE_FAILED, written - 1);
        skipRest();
    };
    expectError(ClusterPacket{.cluster = {17, 1, 1}, .kernel = kernel}, "over the limit of 16 workgroups");
    expectError(ClusterPacket{.cluster = {0, 0, 0}, .kernel = kernel}, "is empty");
    expectError(ClusterPacket{.group = {0, 1, 1}, .kernel = kernel}, "is empty");
    expectError(ClusterPacket{.countX = 1U << 27, .kernel = kernel}, "over the limit");
    expectError(ClusterPacket{.format = 1}, "format 1 is not supported");
    expectError(BarrierPacket{4}, "type 4 is not supported");
    EXPECT_THAT(ringDoorbell(written + 4), HasSubstr("more than the ring's size"));
}

TEST(Wrapper, RunsARingThatIsMappedOnDemand) {
    alignas(64) DispatchPacket packet;
    const auto mapRing = [](void* ring, wavelift_context* context, uint64_t address, bool) {
        EXPECT_EQ(messageOf(wavelift_map(context, address, ring, 64, true)), "");
    };
    const auto context = *wavelift::Context::create({.on_unmapped = mapRing, .user = &packet});
    const auto queue = *context.createQueue({.target = "gfx1030", .ring_address = 0x1000, .ring_bytes = 64});
    packet.kernel = *queue.addKernel(context.assemble("s_nop 0", "gfx1030")->kernel());
    EXPECT_STREQ(queue.ringDoorbell(0).message(), "");
    EXPECT_EQ(packet.header, 1);
    EXPECT_THAT(queue.seek(0).message(), HasSubstr("cannot go back"));
    EXPECT_THAT(queue.addKernel(context.assemble("s_nop 0", "gfx1100")->kernel()).message(),
                HasSubstr("the queue is for gfx1030"));
}

INSTANTIATE_TEST_SUITE_P(Targets, Aql,
                         testing::Combine(testing::Values("gfx1100", "gfx1250"),
                                          testing::Values(WAVELIFT_ENGINE_INTERPRETER, WAVELIFT_ENGINE_JIT)));

} // namespace
