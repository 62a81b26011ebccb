// Properties of every format, and of descriptors made of random bits.
#include "RdnaAbi/Images/Images.hpp"
#include "RdnaAbi/Images/LinearLayout.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <cstring>
#include <map>
#include <random>

namespace wavelift::images {
namespace {

constexpr RdnaGeneration generations[] = {RdnaGeneration::Rdna1, RdnaGeneration::Rdna2, RdnaGeneration::Rdna3,
                                          RdnaGeneration::Rdna4};

class Images : public testing::Test {
protected:
    Images() { space.map({base, bytes.size(), bytes.data(), true}); }

    /// Each lane loads, or stores, its own texel of one row.
    void transfer(ImageForm::Kind kind, u32 format, std::array<Row, 4>& values) {
        const ImageDescriptor image{.base = base, .format = format, .width = 64};
        std::array<Row, 2> address{};
        for (u32 lane = 0; lane < 64; ++lane) address[0][lane] = lane;
        const ImageForm form{kind, RdnaGeneration::Rdna1, 64, static_cast<u8>(Dimension::Plane), 0xf};
        const ImageAccess access{
            form, image.encode(form.generation), {}, ~u64{0}, address.data(), values.data(), values.data()};
        ASSERT_FALSE(accessImage({}, memory, access));
    }

    static constexpr u64 base = 0x7000'0000'0000;
    std::vector<u8> bytes = std::vector<u8>(1 << 14);
    AddressSpace space;
    WorkgroupMemory memory{space, {}};
    std::mt19937 random{1}; // NOLINT(bugprone-random-generator-seed)
};

TEST_F(Images, NormalisedCodesAreCorrectlyRoundedQuotients) {
    constexpr u32 unorm16 = 7, snorm16 = 8, unorm8 = 1, snorm8 = 2, unorm565 = 133, unorm24 = 141, unorm11 = 30;
    for (const u32 number : {unorm16, snorm16, unorm8, snorm8, unorm565, unorm24, unorm11}) {
        const Format& format = formatOf(RdnaGeneration::Rdna1, number);
        const u32 bits = format.channels[0].bits;
        const bool isSigned = format.numeric() == Numeric::Snorm;
        const u32 step = bits > 16 ? 255 : 1;
        for (u32 first = 0; first < 1U << bits; first += 64 * step) {
            const auto codeOf = [&](u32 lane) { return static_cast<u32>((first + lane * step) & lowBits(bits)); };
            for (u32 lane = 0; lane < 64; ++lane) {
                const u32 code = codeOf(lane);
                std::memcpy(&bytes[lane * format.bytes], &code, format.bytes);
            }
            std::array<Row, 4> values;
            transfer(ImageForm::Load, number, values);
            for (u32 lane = 0; lane < 64; ++lane) {
                const auto code = static_cast<float>(isSigned ? signExtend(codeOf(lane), bits) : codeOf(lane));
                const float quotient = code / static_cast<float>(lowBits(isSigned ? bits - 1 : bits));
                ASSERT_EQ(std::bit_cast<float>(values[0][lane]), std::max(quotient, -1.0F)) << number << " " << code;
            }
        }
    }
}

// The bits may differ: -1 has two codes, and a shared exponent many.
TEST_F(Images, StoringWhatWasLoadedKeepsItsValue) {
    u32 formats = 0;
    for (u32 number = 1; number < 512; ++number) {
        const Format& format = formatOf(RdnaGeneration::Rdna1, number);
        if (format.bytes == 0 || format.packing != Packing::None) continue;
        ++formats;
        for (u32 round = 0; round < 32; ++round) {
            for (u8& byte : std::span(bytes).first(64 * format.bytes)) byte = random();
            std::array<Row, 4> first;
            std::array<Row, 4> second;
            transfer(ImageForm::Load, number, first);
            std::fill_n(bytes.begin(), 64 * format.bytes, 0);
            transfer(ImageForm::Store, number, first);
            transfer(ImageForm::Load, number, second);
            for (u32 index = 0; index < 4 * 64; ++index) {
                const u32 before = first[index / 64][index % 64];
                const bool isNan = !format.isInteger() && (before & 0x7fffffff) > 0x7f800000;
                const u32 quietBit = isNan ? 1U << 22 : 0;
                ASSERT_EQ(second[index / 64][index % 64] | quietBit, before | quietBit) << "format " << number;
            }
        }
    }
    EXPECT_EQ(formats, 77 + 16); // the buffer formats, and those for images alone
}

// Under the sanitizers this also shows that nothing outside the mapping is touched.
TEST_F(Images, AnyDescriptorGivesAResultOrAFault) {
    std::map<std::optional<FaultKind>, u32> outcomes;
    const auto below = [&](u32 limit) { return static_cast<u32>(random() % limit); };
    for (u8& byte : bytes) byte = random();
    for (u32 round = 0; round < 40'000; ++round) {
        const RdnaGeneration generation = generations[below(4)];
        const ImageDescriptor image{base,         8 + below(8), below(183), 1 + below(20), 1 + below(8),
                                    1 + below(7), below(2),     below(2),   below(2),      below(4)};
        ImageAccess access{{static_cast<ImageForm::Kind>(below(9)), generation, 64, static_cast<u8>(below(8)),
                            static_cast<u8>(below(16)), 4, static_cast<u16>(random())},
                           image.encode(generation),
                           {below(~0U) & ~0x40000800U, below(~0U), below(~0U) & ~(below(2) << 26), below(~0U)},
                           u64{random()} << 32 | random()};
        for (u32 flips = below(4); flips > 0; --flips) access.descriptor[below(8)] ^= 1U << below(32);
        // Half the addresses are small integers, or floats near the image.
        std::array<Row, 16> address;
        const u32 kind = below(4);
        const u32 seed = random();
        for (u32 index = 0; index < 16 * 64; ++index) {
            const u32 bits = std::rotl((seed + index) * 0x9e3779b9U, 15) * 0x85ebca6bU;
            address[index / 64][index % 64] = kind == 0 ? bits >> 30 : kind == 1 ? (bits >> 6) + 0x3d000000 : bits;
        }
        std::array<Row, 4> results;
        access.address = access.data = address.data();
        access.results = results.data();

        const std::optional<Fault> fault = accessImage({}, memory, access);
        ++outcomes[fault ? std::optional(fault->kind) : std::nullopt];
        if (!fault) continue;
        ASSERT_EQ(bitField(access.lanes, fault->lane, 1), 1);
        if (fault->kind == FaultKind::BadDescriptor)
            ASSERT_FALSE(describeDescriptorFault(*fault).empty());
        else
            ASSERT_FALSE(memory.pointer(fault->address, fault->size, Access::Read));
    }
    for (const auto outcome : std::initializer_list<std::optional<FaultKind>>{
             {}, FaultKind::Load, FaultKind::Store, FaultKind::BadDescriptor})
        EXPECT_GT(outcomes[outcome], 20);
}

} // namespace
} // namespace wavelift::images
