// Values laid end to end, for the cache's keys and entries. Only the build that wrote them reads them.
#pragma once

#include "Support/Bits.hpp"

#include <array>
#include <cstring>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>

namespace wavelift {

/// XXH3-128.
using Digest = std::array<u64, 2>;
Digest digestOf(std::string_view bytes);

/// Has no padding, whose bytes would differ from run to run.
template <class T>
concept PlainBytes = std::has_unique_object_representations_v<T> && !std::is_same_v<T, std::string_view>;

struct ByteWriter {
    std::string bytes;

    template <class... Values>
    void operator()(const Values&... values) {
        (put(values), ...);
    }

private:
    template <class T>
    void put(const T& value) {
        if constexpr (PlainBytes<T>) {
            bytes.append(reinterpret_cast<const char*>(&value), sizeof(T));
        } else {
            static_assert(PlainBytes<std::ranges::range_value_t<T>>);
            put(u64{value.size()});
            bytes.append(reinterpret_cast<const char*>(value.data()), value.size() * sizeof(value[0]));
        }
    }
};

/// The bytes must be what a ByteWriter made of values of the same types.
struct ByteReader {
    std::string_view bytes;

    template <class... Values>
    void operator()(Values&... values) {
        (take(values), ...);
    }

private:
    template <class T>
    void take(T& value) {
        if constexpr (PlainBytes<T>) {
            copyTo(&value, sizeof(T));
        } else {
            u64 size = 0;
            take(size);
            value.resize(size);
            copyTo(value.data(), size * sizeof(value[0]));
        }
    }

    void copyTo(void* place, size_t size) { bytes.remove_prefix(bytes.copy(static_cast<char*>(place), size)); }
};

} // namespace wavelift
