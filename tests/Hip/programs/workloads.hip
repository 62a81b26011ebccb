// Ordinary kernels, each beside a plain C++ loop that gives the right answer.
#include "harness.h"

namespace {

constexpr int block = 256;

int itemCount() { return isTimed ? 1 << 20 : 5000; }
int blocksFor(int count) { return (count + block - 1) / block; }
__device__ int threadNumber() { return blockIdx.x * blockDim.x + threadIdx.x; }

} // namespace

__global__ void saxpyKernel(int count, float a, const float* x, const float* y, float* out) {
    if (const int i = threadNumber(); i < count) out[i] = a * x[i] + y[i];
}

void saxpy() {
    const int count = itemCount();
    const auto x = randomValues<float>(count, 1000), y = randomValues<float>(count, 1000);
    std::vector<float> expected(count);
    Buffer<float> deviceX(x), deviceY(y), out(count);
    runBoth(
        "saxpy", [&] { saxpyKernel<<<blocksFor(count), block>>>(count, 3, deviceX.data, deviceY.data, out.data); },
        [&] {
            for (int i = 0; i < count; ++i) expected[i] = 3 * x[i] + y[i];
        });
    EXPECT(out.read() == expected);
}

constexpr int tile = 16;

__global__ void multiplyKernel(int size, const float* a, const float* b, float* c) {
    __shared__ float left[tile][tile], right[tile][tile];
    const int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * tile + y, column = blockIdx.x * tile + x;
    float sum = 0;
    for (int start = 0; start < size; start += tile) {
        left[y][x] = a[row * size + start + x];
        right[y][x] = b[(start + y) * size + column];
        __syncthreads();
        for (int k = 0; k < tile; ++k) sum += left[y][k] * right[k][x];
        __syncthreads();
    }
    c[row * size + column] = sum;
}

void matrix() {
    const int size = isTimed ? 256 : 48;
    const auto a = randomValues<float>(size * size, 16), b = randomValues<float>(size * size, 16);
    std::vector<float> expected;
    Buffer<float> deviceA(a), deviceB(b), c(size * size);
    const dim3 grid(size / tile, size / tile), threads(tile, tile);
    runBoth(
        "matrix", [&] { multiplyKernel<<<grid, threads>>>(size, deviceA.data, deviceB.data, c.data); },
        [&] {
            expected.assign(size * size, 0);
            for (int row = 0; row < size; ++row)
                for (int k = 0; k < size; ++k)
                    for (int column = 0; column < size; ++column)
                        expected[row * size + column] += a[row * size + k] * b[k * size + column];
        });
    EXPECT(c.read() == expected);
}

// Shuffles within a wave, dynamic shared memory across waves, and an atomic across workgroups.
__global__ void sumKernel(int count, const unsigned* values, unsigned* total) {
    extern __shared__ unsigned waveSums[];
    unsigned sum = 0;
    for (int i = threadNumber(); i < count; i += gridDim.x * blockDim.x) sum += values[i];
    for (int distance = warpSize / 2; distance > 0; distance /= 2) sum += __shfl_down(sum, distance);
    if (threadIdx.x % warpSize == 0) waveSums[threadIdx.x / warpSize] = sum;
    __syncthreads();
    if (threadIdx.x != 0) return;
    for (int wave = 1; wave < blockDim.x / warpSize; ++wave) sum += waveSums[wave];
    atomicAdd(total, sum);
}

void sum() {
    const int count = itemCount();
    const auto values = randomValues(count);
    Buffer<unsigned> input(values), total(1);
    volatile unsigned expected = 0; // so that no timed repeat is dropped
    runBoth(
        "sum",
        [&] {
            OK(hipMemset(total.data, 0, sizeof(unsigned)));
            sumKernel<<<blocksFor(count / 16), block, block / 32 * sizeof(unsigned)>>>(count, input.data, total.data);
        },
        [&] {
            unsigned running = 0;
            for (int i = 0; i < count; ++i) running += values[i];
            expected = running;
        });
    EXPECT(total.read()[0] == expected);
}

__global__ void histogramKernel(int count, const unsigned char* bytes, unsigned* bins) {
    __shared__ unsigned own[block];
    own[threadIdx.x] = 0;
    __syncthreads();
    for (int i = threadNumber(); i < count; i += gridDim.x * blockDim.x) atomicAdd(&own[bytes[i]], 1);
    __syncthreads();
    atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}

void histogram() {
    const int count = itemCount();
    const auto bytes = randomValues<unsigned char>(count, block);
    Buffer<unsigned char> input(bytes);
    Buffer<unsigned> bins(block);
    std::vector<unsigned> expected;
    runBoth(
        "histogram",
        [&] {
            OK(hipMemset(bins.data, 0, block * sizeof(unsigned)));
            histogramKernel<<<blocksFor(count / 32), block>>>(count, input.data, bins.data);
        },
        [&] {
            expected.assign(block, 0);
            for (int i = 0; i < count; ++i) ++expected[bytes[i]];
        });
    EXPECT(bins.read() == expected);
}

// A table of functions needs relocations, and recursion a dynamic stack.
__host__ __device__ __attribute__((noinline)) unsigned square(unsigned value) { return value * value; }
__host__ __device__ __attribute__((noinline)) unsigned fibonacci(unsigned value) {
    return value < 2 ? value : fibonacci(value - 1) + fibonacci(value - 2);
}
__device__ unsigned (*functions[])(unsigned) = {square, fibonacci};
__constant__ unsigned offsets[4];
__device__ unsigned calls;
__device__ unsigned* callCounter = &calls;

__global__ void callKernel(int count, const unsigned* values, unsigned* out) {
    const int i = threadNumber();
    if (i >= count) return;
    out[i] = functions[i % 2](values[i]) + offsets[i % 4];
    if (threadIdx.x == 0) atomicAdd(callCounter, 1);
}

void pointers() {
    const int count = itemCount() / 16;
    const auto values = randomValues(count, 8), chosenOffsets = randomValues(4);
    std::vector<unsigned> expected(count);
    Buffer<unsigned> input(values), out(count);
    OK(hipMemcpyToSymbol(offsets, chosenOffsets.data(), sizeof offsets));
    unsigned blocks = 0;
    runBoth(
        "pointers",
        [&] {
            OK(hipMemcpyToSymbol(calls, &blocks, sizeof blocks));
            callKernel<<<blocksFor(count), block>>>(count, input.data, out.data);
        },
        [&] {
            for (int i = 0; i < count; ++i)
                expected[i] = (i % 2 == 0 ? square : fibonacci)(values[i]) + chosenOffsets[i % 4];
        });
    EXPECT(out.read() == expected);
    OK(hipMemcpyFromSymbol(&blocks, calls, sizeof blocks));
    EXPECT(blocks == blocksFor(count));
}

__global__ void printKernel(int* lengths, long long wide) {
    const int i = threadNumber();
    if (i % 40 != 1) return;
    const char* text = i == 1 ? "a string that takes several pieces to send, since each holds 56 bytes" : "short";
    lengths[i / 40] =
        printf("%d|%5.2f|%lld|%#x|%c|%-*d|%.7s|%s|100%%\n", -i, i / 4.0, wide, i, 'a' + i / 40, 4, i, text, text);
}

void printing() {
    Buffer<int> lengths(2);
    printKernel<<<1, 64>>>(lengths.data, -(1LL << 40));
    const std::vector<int> counted = lengths.read();
    std::printf("%d %d\n", counted[0], counted[1]);
}

int main(int argc, char** argv) {
    return runCases(argc, argv,
                    {CASE(saxpy), CASE(matrix), CASE(sum), CASE(histogram), CASE(pointers), CASE(printing)});
}
