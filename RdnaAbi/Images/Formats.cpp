#include "RdnaAbi/Images/Formats.hpp"

#include "RdnaAbi/Images/Images.hpp"

#include <initializer_list>

namespace wavelift::images {
namespace {

using enum Numeric;
using Numerics = std::initializer_list<Numeric>;
/// From X, in the lowest bits. The manuals' names go the other way.
using Widths = std::array<u8, 4>;

constexpr u32 numberCount = 183;
constexpr u32 firstImageOnly = 128; // in the numbering of RDNA1 and RDNA2
constexpr u32 dropped = 0;          // from RDNA3 on

constexpr Format makeFormat(Widths widths, Numeric numeric) {
    Format format{.clampsComparand = numeric == Unorm};
    u8 first = 0;
    for (u32 index = 0; index < 4 && widths[index] != 0; first += widths[index++]) {
        Channel& channel =
            format.channels[index] = {numeric == Srgb && index == 3 ? Unorm : numeric, first, widths[index]};
        const double reciprocal = 1.0 / static_cast<double>(lowBits(widths[index] - (numeric == Snorm ? 1 : 0)));
        channel.scale = static_cast<float>(reciprocal);
        channel.scaleError = static_cast<float>(reciprocal - channel.scale);
    }
    format.bytes = divideRoundingUp(first, 8);
    return format;
}

struct Tables {
    std::array<Format, numberCount> older{}; // by number
    std::array<u8, numberCount> olderNumbers{};

    /// Formats that differ only in their numerics have consecutive numbers.
    constexpr void add(u32 number, u32 newerNumber, Widths widths, Numerics numerics) {
        for (const Numeric numeric : numerics) {
            older[number] = makeFormat(widths, numeric);
            older[number].isForBuffers = number < firstImageOnly;
            if (newerNumber != dropped) olderNumbers[newerNumber++] = number;
            ++number;
        }
    }

    constexpr void addPacked(u32 number, u32 newerNumber, Packing packing, u8 bytes, Widths widths, Numerics numerics) {
        add(number, newerNumber, widths, numerics);
        for (u32 index = number; index < number + numerics.size(); ++index) {
            older[index].packing = packing;
            older[index].bytes = bytes;
        }
    }

    constexpr void addBufferFormats() {
        const Numerics fixed{Unorm, Snorm, Uscaled, Sscaled, Uint, Sint};
        const Numerics all{Unorm, Snorm, Uscaled, Sscaled, Uint, Sint, Float};
        const Numerics whole{Uint, Sint, Float};
        add(1, 1, {8}, fixed);
        add(7, 7, {16}, all);
        add(14, 14, {8, 8}, fixed);
        add(20, 20, {32}, whole);
        add(23, 23, {16, 16}, all);
        add(30, dropped, {11, 11, 10}, fixed);
        add(36, 30, {11, 11, 10}, {Float});
        add(37, dropped, {10, 11, 11}, fixed);
        add(43, 31, {10, 11, 11}, {Float});
        add(44, 32, {2, 10, 10, 10}, {Unorm, Snorm});
        add(46, dropped, {2, 10, 10, 10}, {Uscaled, Sscaled});
        add(48, 34, {2, 10, 10, 10}, {Uint, Sint});
        add(50, 36, {10, 10, 10, 2}, fixed);
        add(56, 42, {8, 8, 8, 8}, fixed);
        add(62, 48, {32, 32}, whole);
        add(65, 51, {16, 16, 16, 16}, all);
        add(72, 58, {32, 32, 32}, whole);
        add(75, 61, {32, 32, 32, 32}, whole);
    }

    constexpr void addImageFormats() {
        add(128, 64, {8}, {Srgb});
        add(129, 65, {8, 8}, {Srgb});
        add(130, 66, {8, 8, 8, 8}, {Srgb});
        add(132, 67, {9, 9, 9}, {SharedExponent});
        add(133, 68, {5, 6, 5}, {Unorm});
        add(134, 69, {5, 5, 5, 1}, {Unorm});
        add(135, 70, {1, 5, 5, 5}, {Unorm});
        add(136, 71, {4, 4, 4, 4}, {Unorm});
        add(137, 72, {4, 4}, {Unorm});
        add(140, 75, {32}, {Float});
        older[140].clampsComparand = true;
        add(141, 76, {24, 8}, {Unorm, Uint});
        add(143, 78, {8, 24}, {Unorm, Uint});
        addPacked(145, 80, Packing::None, 8, {32, 8}, {Uint, Float});
        older[146].channels[1].numeric = Uscaled;
    }

    constexpr void addPackedFormats() {
        using enum Packing;
        addPacked(138, 73, LowBitFirst, 1, {1}, {Unorm});
        addPacked(139, 74, HighBitFirst, 1, {1}, {Unorm});
        addPacked(147, 82, GreenSecond, 4, {8, 8, 8}, {Unorm, Snorm, Uint, Srgb});
        addPacked(151, 86, GreenFirst, 4, {8, 8, 8}, {Unorm, Snorm, Uint, Srgb});
        addPacked(169, 109, Bc1, 8, {8, 8, 8, 8}, {Unorm, Srgb});
        addPacked(171, 111, Bc2, 16, {8, 8, 8, 8}, {Unorm, Srgb});
        addPacked(173, 113, Bc3, 16, {8, 8, 8, 8}, {Unorm, Srgb});
        addPacked(175, 115, Bc4, 8, {32}, {Float});
        addPacked(176, 116, Bc4Signed, 8, {32}, {Float});
        addPacked(177, 117, Bc5, 16, {32, 32}, {Float});
        addPacked(178, 118, Bc5Signed, 16, {32, 32}, {Float});
        addPacked(179, 119, Bc6h, 16, {16, 16, 16}, {Float});
        addPacked(180, 120, Bc6hSigned, 16, {16, 16, 16}, {Float});
        addPacked(181, 121, Bc7, 16, {8, 8, 8, 8}, {Unorm, Srgb});
    }
};

constexpr Tables tables = [] {
    Tables made;
    made.addBufferFormats();
    made.addImageFormats();
    made.addPackedFormats();
    return made;
}();

} // namespace

const Format& formatOf(RdnaGeneration generation, u32 number) {
    if (number >= numberCount) return tables.older[0];
    return tables.older[generation >= RdnaGeneration::Rdna3 ? tables.olderNumbers[number] : number];
}

u32 bufferFormatBytes(RdnaGeneration generation, u32 format) {
    const Format& found = formatOf(generation, format);
    return found.isForBuffers ? found.bytes : 0;
}

} // namespace wavelift::images
