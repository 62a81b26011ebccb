// rocPRIM's device-wide algorithms on a million elements, each beside the standard library's.
#include "harness.h"

#include <rocprim/device/device_radix_sort.hpp>
#include <rocprim/device/device_reduce.hpp>
#include <rocprim/device/device_scan.hpp>
#include <rocprim/device/device_select.hpp>

#include <numeric>

namespace {

constexpr size_t count = 1'000'000;

/// An algorithm is asked for the size of its storage, and then run.
template <class Algorithm, class Reference>
void compare(const char* name, size_t results, Algorithm algorithm, Reference reference) {
    const auto values = randomValues(count);
    Buffer<unsigned> input(values), output(results);
    size_t bytes = 0;
    OK(algorithm(nullptr, bytes, input.data, output.data));
    Buffer<char> storage(bytes);
    std::vector<unsigned> expected(results);
    runBoth(
        name, [&] { OK(algorithm(storage.data, bytes, input.data, output.data)); },
        [&] { reference(values, expected); });
    EXPECT(output.read() == expected);
}

void reduce() {
    compare(
        "reduce", 1,
        [](void* storage, size_t& bytes, auto in, auto out) { return rocprim::reduce(storage, bytes, in, out, count); },
        [](const auto& in, auto& out) { out[0] = std::accumulate(in.begin(), in.end(), 0U); });
}

void scan() {
    compare(
        "scan", count,
        [](void* storage, size_t& bytes, auto in, auto out) {
            return rocprim::inclusive_scan(storage, bytes, in, out, count);
        },
        [](const auto& in, auto& out) { std::partial_sum(in.begin(), in.end(), out.begin()); });
}

void sort() {
    compare(
        "sort", count,
        [](void* storage, size_t& bytes, auto in, auto out) {
            return rocprim::radix_sort_keys(storage, bytes, in, out, count);
        },
        [](const auto& in, auto& out) {
            out = in;
            std::sort(out.begin(), out.end());
        });
}

struct IsMultipleOfThree {
    __host__ __device__ bool operator()(unsigned value) const { return value % 3 == 0; }
};

// The number selected goes after the last element.
void select() {
    compare(
        "select", count + 1,
        [](void* storage, size_t& bytes, auto in, auto out) {
            return rocprim::select(storage, bytes, in, out, out + count, count, IsMultipleOfThree());
        },
        [](const auto& in, auto& out) {
            out[count] = std::copy_if(in.begin(), in.end(), out.begin(), IsMultipleOfThree()) - out.begin();
        });
}

} // namespace

int main(int argc, char** argv) { return runCases(argc, argv, {CASE(reduce), CASE(scan), CASE(sort), CASE(select)}); }
