// A context with a ring and some memory, as an emulator would set them up.
#pragma once

#include <wavelift.h>

#include <gmock/gmock.h>

#include <cstring>
#include <string>
#include <vector>

/// Empty on success.
inline std::string messageOf(wavelift_error* error) {
    const std::string message = error ? error->message : "";
    wavelift_error_free(error);
    return message;
}

class Guest {
public:
    static constexpr uint64_t base = 0x7000'0000'0000, size = 0x10000;
    static constexpr uint64_t ring = base, ringBytes = 256, readPointer = base + 0x100, data = base + 0x1000;
    static constexpr uint64_t unmapped = 0x6000'0000'0000;

    Guest(wavelift_queue_kind kind, const char* target, wavelift_engine engine = WAVELIFT_ENGINE_AUTO)
        : target(target) {
        EXPECT_EQ(messageOf(wavelift_context_create(nullptr, &context)), "");
        // In two parts, so that ranges can span mappings.
        EXPECT_EQ(messageOf(wavelift_map(context, base, memory.data(), size / 2, true)), "");
        EXPECT_EQ(messageOf(wavelift_map(context, base + size / 2, &memory[size / 2], size / 2, true)), "");
        const wavelift_queue_options options{.kind = kind,
                                             .target = target,
                                             .ring_address = ring,
                                             .ring_bytes = ringBytes,
                                             .read_pointer_address = readPointer,
                                             .engine = engine,
                                             .threads = 1};
        EXPECT_EQ(messageOf(wavelift_queue_create(context, &options, &queue)), "");
    }
    Guest(const Guest&) = delete;
    Guest& operator=(const Guest&) = delete;
    ~Guest() {
        wavelift_context_destroy(context);
        wavelift_queue_destroy(queue);
    }

    template <class T>
    T get(uint64_t address) const {
        T value{};
        std::memcpy(&value, &memory.at(address - base), sizeof value);
        return value;
    }
    template <class T>
    void set(uint64_t address, const T& value) {
        std::memcpy(&memory.at(address - base), &value, sizeof value);
    }

    std::string ringDoorbell(uint64_t value) { return messageOf(wavelift_queue_ring_doorbell(queue, value, &status)); }
    std::string run() { return messageOf(wavelift_queue_run(queue, &status)); }

    void expectAt(wavelift_queue_state state, uint64_t position) const {
        EXPECT_EQ(status.state, state) << status.reason;
        EXPECT_EQ(status.read_position, position);
        EXPECT_EQ(get<uint64_t>(readPointer), position);
    }

    const char* target;
    std::vector<uint8_t> memory = std::vector<uint8_t>(size);
    wavelift_context* context = nullptr;
    wavelift_queue* queue = nullptr;
    wavelift_queue_status status{};
};
