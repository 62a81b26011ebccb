// What the test programs share: checks, buffers, named cases, and timing beside plain C++.
#pragma once

#include <hip/hip_runtime.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

#define EXPECT(condition) expect(condition, #condition, __FILE__, __LINE__)
#define OK(call) EXPECT((call) == hipSuccess)
#define FAILS(call, error) EXPECT((call) == (error) && hipGetLastError() == (error))

inline void expect(bool holds, const char* text, const char* file, int line) {
    if (holds) return;
    std::fprintf(stderr, "%s:%d: expected %s (last error: %s)\n", file, line, text, hipGetErrorName(hipGetLastError()));
    std::exit(70);
}

template <class T>
struct Buffer {
    explicit Buffer(size_t count) : count(count) { OK(hipMalloc(&data, count * sizeof(T))); }
    explicit Buffer(const std::vector<T>& values) : Buffer(values.size()) {
        OK(hipMemcpy(data, values.data(), count * sizeof(T), hipMemcpyHostToDevice));
    }
    Buffer(const Buffer&) = delete;
    ~Buffer() { OK(hipFree(data)); }

    std::vector<T> read() const {
        std::vector<T> values(count);
        OK(hipMemcpy(values.data(), data, count * sizeof(T), hipMemcpyDeviceToHost));
        return values;
    }

    T* data = nullptr;
    size_t count;
};

template <class T = unsigned>
std::vector<T> randomValues(size_t count, unsigned long long limit = 1ULL << 32) {
    static unsigned long long state = 1;
    std::vector<T> values(count);
    for (size_t index = 0; index < count; ++index)
        values[index] = static_cast<T>(((state = state * 6364136223846793005 + 1442695040888963407) >> 32) % limit);
    return values;
}

inline bool isTimed = false;

template <class Work>
double millisecondsOf(Work&& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

/// Runs both. With --time it repeats them, and prints the device's first and best times, and the host's best.
template <class OnDevice, class OnHost>
void runBoth(const char* name, OnDevice onDevice, OnHost onHost) {
    const auto finished = [&] {
        onDevice();
        OK(hipGetLastError());
        OK(hipDeviceSynchronize());
    };
    const double first = millisecondsOf(finished);
    double device = first, host = millisecondsOf(onHost);
    if (!isTimed) return;
    for (int repeat = 0; repeat < 4; ++repeat) {
        device = std::min(device, millisecondsOf(finished));
        host = std::min(host, millisecondsOf(onHost));
    }
    std::printf("time %s %f %f %f\n", name, first, device, host);
}

struct Case {
    const char* name;
    void (*run)();
};

/// Runs the cases that the command line names, or all of them.
inline int runCases(int argc, char** argv, std::initializer_list<Case> cases) {
    hipDeviceProp_t properties;
    OK(hipGetDeviceProperties(&properties, 0));
    EXPECT(std::strstr(properties.name, "wavelift") == properties.name);

    std::vector<const char*> names(argv + 1, argv + argc);
    if (!names.empty() && std::strcmp(names[0], "--time") == 0) {
        isTimed = true;
        names.erase(names.begin());
    }
    if (names.empty())
        for (const Case& each : cases) names.push_back(each.name);
    for (const char* name : names) {
        const auto isNamed = [name](const Case& each) { return std::strcmp(each.name, name) == 0; };
        const Case* found = std::find_if(cases.begin(), cases.end(), isNamed);
        EXPECT(found != cases.end());
        found->run();
    }
    return 0;
}

#define CASE(name)                                                                                                     \
    Case { #name, name }
