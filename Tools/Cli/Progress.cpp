#include "Tools/Cli/Progress.hpp"

#include <fmt/core.h>

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <tuple>

namespace wavelift::cli {
namespace {

using namespace std::chrono_literals;

/// A line that wrapped could not be overwritten.
size_t usableColumns() {
    constexpr size_t usual = 80;
    winsize size{};
    return (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col != 0 ? size.ws_col : usual) - 1;
}

std::string barOf(u64 done, u64 total) {
    constexpr size_t width = 20;
    if (total == 0) return "";
    const double share = static_cast<double>(std::min(done, total)) / static_cast<double>(total);
    return fmt::format("[{:<{}}] {:3}% ", std::string(static_cast<size_t>(share * width), '#'), width,
                       static_cast<int>(share * 100));
}

} // namespace

Progress::Progress(std::string label, u64 total) : label(std::move(label)), total(total) {
    if (isatty(STDERR_FILENO) != 0) drawer = std::thread([this] { drawUntilEnded(); });
}

void Progress::end() {
    if (!drawer.joinable()) return;
    aside([this] { hasEnded = true; });
    ended.notify_one();
    drawer.join();
}

void Progress::update(std::string newLabel, u64 newDone, u64 newTotal) {
    const std::lock_guard lock(mutex);
    label = std::move(newLabel);
    std::atomic_ref(done).store(newDone);
    total = newTotal;
}

void Progress::aside(const std::function<void()>& print) {
    const std::lock_guard lock(mutex);
    if (shownWidth != 0) show("");
    print();
    std::fflush(stdout);
}

void Progress::drawUntilEnded() {
    const auto start = std::chrono::steady_clock::now();
    std::unique_lock lock(mutex);
    for (auto pause = 500ms; !ended.wait_for(lock, pause, [this] { return hasEnded; }); pause = 100ms)
        show(fmt::format("{}{} s, {}", barOf(std::atomic_ref(done).load(), total),
                         (std::chrono::steady_clock::now() - start) / 1s, label));
}

// Not through stdio, whose lock a forked child of the fuzzer could inherit.
void Progress::show(std::string line) {
    line.resize(std::min(line.size(), usableColumns()));
    std::ranges::replace_if(line, [](char c) { return c < ' ' || c > '~'; }, '?');
    const std::string text = fmt::format("\r{:<{}}{}", line, shownWidth, line.empty() ? "\r" : "");
    shownWidth = line.size();
    std::ignore = ::write(STDERR_FILENO, text.data(), text.size());
}

} // namespace wavelift::cli
