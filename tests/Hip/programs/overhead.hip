// The microseconds that one small launch takes through HIP, and through wavelift's C API.
#include "harness.h"

#include <wavelift.h>

#include <fstream>

extern "C" __global__ void tiny(int* out, int value) {
    if (value < 0) *out = value;
}

template <class Launch>
double microsecondsOf(Launch launch) {
    constexpr int launches = 20'000;
    double best = 1e9;
    for (int round = 0; round < 10; ++round)
        best = std::min(best, millisecondsOf([&] {
                            for (int index = 0; index < launches; ++index) launch();
                        }));
    return best * 1000 / launches;
}

void overhead() {
    Buffer<int> out(1);
    const double throughHip = microsecondsOf([&] {
        tiny<<<1, 32>>>(out.data, 1);
        OK(hipDeviceSynchronize());
    });

    std::ifstream file("/proc/self/exe", std::ios::binary);
    const std::vector<char> bytes(std::istreambuf_iterator<char>(file), {});
    wavelift_context* context;
    wavelift_module* module;
    wavelift_kernel* kernel;
    EXPECT(!wavelift_context_create(nullptr, &context));
    EXPECT(!wavelift_module_load(context, bytes.data(), bytes.size(), nullptr, &module));
    EXPECT(!wavelift_module_find_kernel(module, "tiny", &kernel));
    const int arguments[] = {0, 0, 1};
    const wavelift_launch launch{{32, 1, 1}, {32, 1, 1}, 0, arguments, sizeof arguments};
    const double direct = microsecondsOf([&] { EXPECT(!wavelift_dispatch(kernel, &launch)); });
    wavelift_module_destroy(module);
    wavelift_context_destroy(context);
    std::printf("%f %f\n", throughHip, direct);
}

int main(int argc, char** argv) { return runCases(argc, argv, {CASE(overhead)}); }
