// libFuzzer's entry points. It leaves options with two dashes to us: --target=NAME.
#include "Targets.hpp"

#include <string>

namespace {
std::string target;
}

extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
    constexpr std::string_view option = "--target=";
    for (const std::string_view argument : std::span(*argv, *argc))
        if (argument.starts_with(option)) target = argument.substr(option.size());
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    wavelift::tryInput(target, {data, size});
    return 0;
}
