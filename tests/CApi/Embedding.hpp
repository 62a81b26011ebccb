// A context for each test, on each engine, through the C++ wrapper.
#pragma once

#include <wavelift.hpp>

#include <gmock/gmock.h>

#include <atomic>
#include <string>
#include <thread>

#define EXPECT_OK(status) EXPECT_STREQ((status).message(), "")
#define ASSERT_OK(status) ASSERT_STREQ((status).message(), "")
#define EXPECT_ERROR(status, text) EXPECT_THAT((status).message(), testing::HasSubstr(text))
#define ON_EACH_ENGINE(Suite)                                                                                          \
    INSTANTIATE_TEST_SUITE_P(Engines, Suite,                                                                           \
                             testing::Values(WAVELIFT_ENGINE_INTERPRETER, WAVELIFT_ENGINE_JIT, WAVELIFT_ENGINE_AUTO))

namespace wavelift {

template <class Value>
Value valueOf(Result<Value> result) {
    EXPECT_OK(result);
    return *std::move(result);
}

inline int faultKindOf(const Status& status) { return status.fault() ? static_cast<int>(status.fault()->kind) : -1; }

inline void awaitChange(uint32_t& word, uint32_t from = 0) {
    while (std::atomic_ref(word).load() == from) std::this_thread::yield();
}

/// Adds 1 to the dword at s[0:1] for each work-item.
inline const std::string countItems = "v_mov_b32 v2, 0\n v_mov_b32 v1, 1\n global_atomic_add_u32 v2, v1, s[0:1]\n";
inline const std::string countForever = "again:\n" + countItems + "s_sleep 1\n s_branch again\n";

/// Without a disk cache, what a test compiles does not depend on earlier runs.
inline Context makeContext(wavelift_context_options options = {}) {
    options.no_disk_cache = !options.cache_folder;
    return valueOf(Context::create(options));
}

class Embedding : public testing::TestWithParam<wavelift_engine> {
protected:
    /// The text starts with the first argument in s[0:1].
    Module moduleOf(const std::string& text, const char* target = "gfx1100") const {
        return valueOf(context.assemble("s_load_b64 s[0:1], s[0:1]\n" + text, target));
    }
    Kernel kernelOf(const std::string& text) { return modules.emplace_back(moduleOf(text)).kernel(); }

    /// Its one argument is `address`.
    Launch launchOf(uint32_t items, uint32_t block = 32) const {
        Launch launch({items, 1, 1}, {block, 1, 1});
        launch.setArguments(address);
        launch.engine = GetParam();
        return launch;
    }

    uint64_t address = 0x10000;
    Context context = makeContext();
    std::vector<Module> modules;
};

} // namespace wavelift
