// SDMA packets, with the layouts of ROCr's sdma_registers.h and the values of AMD's rocjitsu tests.
#include "Guest.hpp"

#include <numeric>

namespace {

using testing::HasSubstr;

/// Dwords; a uint64_t gives two.
struct Packet : std::vector<uint32_t> {
    template <class... Fields>
    explicit Packet(const Fields&... fields) {
        (add(fields), ...);
    }
    void add(const Packet& part) { insert(end(), part.begin(), part.end()); }
    template <std::integral T>
    void add(T field) {
        push_back(static_cast<uint32_t>(field));
        if constexpr (sizeof field == 8) push_back(field >> 32);
    }
};

constexpr uint64_t source = Guest::data, destination = source + 0x100, flag = source + 0x200, counter = flag + 8,
                   marker = flag + 16, all = ~uint64_t{0}, one = 1;
constexpr uint32_t waits = 1U << 30, signals = 1U << 31, equal = 3, subtract = 0x70, atomicAdd = 10 | 47 << 25;

Packet copy(uint64_t from, uint64_t to, uint32_t bytes) { return Packet(bytes - 1, 0, from, to); }
Packet poll64(uint32_t function, uint64_t address, uint64_t reference, uint64_t mask) {
    return Packet(0x508 | function << 28, address, reference, mask, 0xfff0000);
}

class Sdma : public testing::TestWithParam<const char*>, public Guest {
protected:
    Sdma() : Guest(WAVELIFT_QUEUE_SDMA, GetParam()) {
        std::iota(&memory[source - base], &memory[source - base + 64], 1);
        set(counter, uint64_t{5});
    }

    std::string submit(const Packet& packet) {
        for (const uint32_t dword : packet) set(ring + std::exchange(written, written + 4) % ringBytes, dword);
        return ringDoorbell(written);
    }
    /// A fence after the packet lands only if the packet's size was right.
    void runInStep(const Packet& packet) {
        EXPECT_EQ(submit(Packet(packet, 5, marker, ++fences)), "");
        expectAt(WAVELIFT_QUEUE_IDLE, written);
        EXPECT_EQ(get<uint32_t>(marker), fences);
    }
    /// Nothing but the ring may have changed.
    void expectStall(const Packet& packet, wavelift_queue_state state, uint64_t address) {
        const uint64_t start = written;
        const std::vector before(memory.begin() + ringBytes, memory.end());
        EXPECT_EQ(submit(Packet(packet, 5, marker, 77)), "");
        EXPECT_EQ(run(), "");
        expectAt(state, start);
        EXPECT_EQ(status.address, address);
        EXPECT_TRUE(std::equal(before.begin(), before.end(), memory.begin() + ringBytes));
    }
    void skipRest() { EXPECT_EQ(messageOf(wavelift_queue_seek(queue, written)), ""); }

    uint64_t written = 0;
    uint32_t fences = 0;
};

TEST_P(Sdma, CopiesBytesAndIgnoresTheNpdBit) {
    runInStep(Packet(1 | 1 << 28, copy(source + 1, destination, 7)));
    EXPECT_EQ(get<uint64_t>(destination), 0x0008070605040302U);
}

TEST_P(Sdma, CopiesAndFillsAcrossMappings) {
    constexpr uint64_t seam = base + size / 2;
    runInStep(Packet(1, copy(source, seam - 3, 8)));
    runInStep(Packet(1, copy(seam - 3, destination, 8)));
    EXPECT_EQ(get<uint64_t>(destination), 0x0807060504030201U);
    runInStep(Packet(11 | 2U << 30, seam - 3, 0xddccbbaa, 7));
    EXPECT_EQ(get<uint64_t>(seam - 3), 0xddccbbaaddccbbaaU);
}

TEST_P(Sdma, ACopyWaitsAndThenSignals) {
    const Packet packet(1 | waits | signals, equal, flag, one, all, copy(source, destination, 8), subtract, counter,
                        one);
    ASSERT_EQ(packet.size(), 19U);
    expectStall(packet, WAVELIFT_QUEUE_WAITING, flag);
    EXPECT_THAT(status.reason, HasSubstr("is 0x0, and must be equal to 0x1"));
    set(flag, one);
    EXPECT_EQ(run(), "");
    expectAt(WAVELIFT_QUEUE_IDLE, written);
    EXPECT_EQ(get<uint64_t>(destination), get<uint64_t>(source));
    EXPECT_EQ(get<uint64_t>(counter), 4U);
    EXPECT_EQ(get<uint32_t>(marker), 77U);
}

TEST_P(Sdma, ACopyLeavesOutTheBlocksThatItDoesNotUse) {
    const Packet waitOnly(1 | waits, equal, counter, uint64_t{5}, all, copy(source, destination, 4));
    const Packet signalOnly(1 | signals, copy(source + 4, destination + 4, 4), subtract, counter, uint64_t{6});
    ASSERT_EQ(waitOnly.size(), 14U);
    ASSERT_EQ(signalOnly.size(), 12U);
    runInStep(waitOnly);
    runInStep(signalOnly);
    EXPECT_EQ(get<uint64_t>(destination), get<uint64_t>(source));
    EXPECT_EQ(get<uint64_t>(counter), all);
}

TEST_P(Sdma, FencesWriteTheirWidth) {
    set(flag, all);
    runInStep(Packet(5, flag, 7));
    EXPECT_EQ(get<uint64_t>(flag), 0xffffffff00000007U);
    runInStep(Packet(0x30205, flag, uint64_t{0x123456789}));
    EXPECT_EQ(get<uint64_t>(flag), 0x123456789U);
}

TEST_P(Sdma, PollsCompareTheMaskedValue) {
    set(flag, uint64_t{0xff00000500000000});
    // Whether 5 passes against 4, 5 and 6.
    const std::string passes[] = {"yyy", "nny", "nyy", "nyn", "yny", "yyn", "ynn"};
    for (uint32_t function = 0; function < 7; ++function)
        for (uint32_t reference = 4; reference <= 6; ++reference)
            for (const Packet& packet : {poll64(function, flag, uint64_t{reference} << 32, all >> 8),
                                         Packet(8 | function << 28 | 1U << 31, flag + 4, reference, 0xff, 4)}) {
                if (passes[function][reference - 4] == 'y')
                    runInStep(packet);
                else
                    expectStall(packet, WAVELIFT_QUEUE_WAITING, packet[1] | uint64_t{packet[2]} << 32);
                skipRest();
            }
}

TEST_P(Sdma, FillsBytesOrDwords) {
    runInStep(Packet(11 | 2U << 30, destination, 0x11223344, 11));
    runInStep(Packet(11, destination + 1, 0xab, 1));
    EXPECT_EQ(get<uint64_t>(destination), 0x1122334411abab44U);
    EXPECT_EQ(get<uint64_t>(destination + 8), 0x11223344U);
}

TEST_P(Sdma, TimestampsRise) {
    runInStep(Packet(0x10d, destination, 0x20d, destination + 8));
    EXPECT_GT(get<uint64_t>(destination), 0U);
    EXPECT_GT(get<uint64_t>(destination + 8), get<uint64_t>(destination));
}

TEST_P(Sdma, TheFirstTimestampPacketSetsTheLocalClockBeforeGfx1250) {
    runInStep(Packet(13, destination, 0x10d, flag));
    if (std::string(target) == "gfx1250") {
        EXPECT_GT(get<uint64_t>(flag), get<uint64_t>(destination));
        EXPECT_GT(get<uint64_t>(destination), 0U);
    } else {
        EXPECT_EQ(get<uint64_t>(destination), 0U);
        EXPECT_GT(get<uint64_t>(flag), destination);
    }
}

TEST_P(Sdma, ASignalIsCompletedByAnAtomicAndATrap) {
    runInStep(Packet(atomicAdd, counter, all, uint64_t{0}, 0, 6, 0x123));
    EXPECT_EQ(get<uint64_t>(counter), 4U);
}

// The source holds the bytes 1 to 64 as 2 slices of 4 rows of 4 two-byte elements. 2 x 2 x 2 of them, from (1, 2, 0),
// go to (0, 0, 1) among slices of 2 rows of 2.
TEST_P(Sdma, CopiesARectangle) {
    const uint32_t pitchShift = std::string(target) == "gfx1030" ? 13 : 16;
    const auto copyTo = [&](uint64_t to) {
        return Packet(0x401 | 1 << 29, source, 1 | 2 << 16, 3 << pitchShift, 15, to, 0, 1 | 1 << pitchShift, 3,
                      1 | 1 << 16, 1);
    };
    runInStep(copyTo(destination));
    EXPECT_EQ(get<uint64_t>(destination), 0U);
    EXPECT_EQ(get<uint64_t>(destination + 8), 0x1e1d1c1b16151413U);
    EXPECT_EQ(get<uint64_t>(destination + 16), 0x3e3d3c3b36353433U);
    expectStall(copyTo(base + size - 20), WAVELIFT_QUEUE_UNMAPPED, base + size);
}

TEST_P(Sdma, CacheControlAndPaddingOnlyKeepTheRingInStep) {
    runInStep(Packet(11 | 2U << 30, destination, 9, 3));
    for (const uint32_t bits : {0, 1, 2, 3})
        runInStep(std::string(target) == "gfx1250" ? Packet(17, 0, 0, bits << 14, 0, 1)
                                                   : Packet(17, 0, bits << 30, 0, 1));
    runInStep(Packet(0, 2 << 16, 1, 1));
    runInStep(Packet(8, 0, 1U << 31, 0, 0, 0));
    EXPECT_EQ(get<uint32_t>(destination), 9U);
}

TEST_P(Sdma, AnUnmappedAddressStopsAPacketWithNoEffect) {
    const auto full = [](uint64_t polled, uint64_t from, uint64_t to, uint64_t signal) {
        return Packet(1 | waits | signals, 0, polled, one, all, copy(from, to, 8), subtract, signal, one);
    };
    for (const Packet& packet :
         {full(unmapped, source, destination, counter), full(flag, unmapped, destination, counter),
          full(flag, source, unmapped, counter), full(flag, source, destination, unmapped), Packet(5, unmapped, 1),
          poll64(0, unmapped, 0, 0), Packet(11, unmapped, 1, 0), Packet(0x20d, unmapped),
          Packet(atomicAdd, unmapped, one, all, 0)}) {
        expectStall(packet, WAVELIFT_QUEUE_UNMAPPED, unmapped);
        EXPECT_THAT(status.reason, HasSubstr("0x600000000000 is not mapped"));
        skipRest();
    }
    expectStall(Packet(1, copy(source, base + size - 4, 8)), WAVELIFT_QUEUE_UNMAPPED, base + size);
    uint32_t rest = 0;
    ASSERT_EQ(messageOf(wavelift_map(context, base + size, &rest, sizeof rest, true)), "");
    EXPECT_EQ(run(), "");
    expectAt(WAVELIFT_QUEUE_IDLE, written);
    EXPECT_EQ(rest, 0x08070605U);
}

TEST_P(Sdma, APacketWaitsForItsLastDword) {
    EXPECT_EQ(submit(Packet(5, marker)), "");
    expectAt(WAVELIFT_QUEUE_WAITING, 0);
    EXPECT_EQ(submit(Packet(3)), "");
    expectAt(WAVELIFT_QUEUE_IDLE, 16);
    EXPECT_EQ(get<uint32_t>(marker), 3U);
}

TEST_P(Sdma, BadPacketsAndDoorbellsAreErrors) {
    EXPECT_THAT(ringDoorbell(ringBytes + 4), HasSubstr("more than the ring's size"));
    EXPECT_THAT(ringDoorbell(6), HasSubstr("whole dword"));
    const std::pair<Packet, std::string> cases[] = {{Packet(0x304), "opcode 4 with sub-opcode 3"},
                                                    {Packet(1 | 1 << 27), "broadcast"},
                                                    {Packet(1 | 1 << 25), "backward"},
                                                    {Packet(10 | 8 << 25, flag, one), "atomic operation 0x8"},
                                                    {Packet(0x401 | 5U << 29), "elements of 32 bytes"},
                                                    {Packet(5, flag + 2, 0), "not a multiple of 4"},
                                                    {poll64(7, flag, 0, 0), "7 is not a poll's function"}};
    for (const auto& [packet, message] : cases) {
        const uint64_t start = written;
        EXPECT_THAT(submit(packet), HasSubstr(message));
        expectAt(WAVELIFT_QUEUE_FAILED, start);
        skipRest();
    }
    runInStep(Packet());
}

INSTANTIATE_TEST_SUITE_P(Targets, Sdma, testing::Values("gfx1030", "gfx1200", "gfx1250"));

TEST(QueueOptions, AreChecked) {
    const Guest guest(WAVELIFT_QUEUE_SDMA, "gfx1100");
    const auto create = [&](const wavelift_queue_options& options) {
        wavelift_queue* queue = nullptr;
        return messageOf(wavelift_queue_create(guest.context, &options, &queue));
    };
    EXPECT_THAT(create({.ring_bytes = 64}), HasSubstr("needs a target"));
    EXPECT_THAT(create({.target = "gfx1100", .ring_bytes = 96}), HasSubstr("power of two"));
    EXPECT_THAT(create({.target = "gfx1100", .ring_address = 32, .ring_bytes = 64}), HasSubstr("multiple of 64"));
    EXPECT_THAT(messageOf(wavelift_queue_run(nullptr, nullptr)), HasSubstr("must not be NULL"));
}

} // namespace
