// A line on standard error that shows how far long work has got.
#pragma once

#include "Support/Bits.hpp"

#include <condition_variable>
#include <functional>
#include <mutex>
#include <string>
#include <thread>

namespace wavelift::cli {

/// Does nothing unless standard error is a terminal. A thread of its own draws the line, once the work has taken half
/// a second, and ending it erases the line.
class Progress {
public:
    /// Without a `total`, only the label and the time are shown.
    explicit Progress(std::string label, u64 total = 0);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { end(); }

    void update(std::string label, u64 done = 0, u64 total = 0);
    /// What is done, for other threads to add to atomically. Null if nothing is shown.
    u64* counter() { return drawer.joinable() ? &done : nullptr; }
    /// Erases the line while `print` writes to standard output or error.
    void aside(const std::function<void()>& print);
    void end();

private:
    void drawUntilEnded();
    void show(std::string line);

    u64 done = 0;
    std::mutex mutex; // guards the rest
    std::condition_variable ended;
    bool hasEnded = false;
    std::string label;
    u64 total;
    size_t shownWidth = 0;
    std::thread drawer;
};

} // namespace wavelift::cli
