// What a campaign needs of a guest.
#pragma once

#include "Fuzz/Random.hpp"

#include <functional>
#include <memory>
#include <set>
#include <string>

namespace wavelift::fuzz {

enum class Verdict { Agree, FaultAlike, Differ };

struct Reproducer {
    u32 instructions = 0; // once shrunk
    std::string text;     // a test case, or a listing
    std::string_view extension = ".s";
    /// Saves a recording, if the text is not the whole case.
    std::function<void(const std::string& path)> record;
};

/// One generated program, on one state at a time.
class Trial {
public:
    virtual ~Trial() = default;

    virtual void chooseState(Random random) = 0;
    /// Runs both engines. The first call compiles.
    virtual Verdict compare() = 0;
    /// The opcodes that it could hit, and those that it does on this state.
    virtual std::set<std::string_view> opcodes() const = 0;
    virtual std::set<std::string_view> hits() const = 0;
    /// Whether lanes part on this state, and then part again. Only structured control flow shows that.
    virtual bool divergesTwice() const { return false; }
    /// Shrinks a case that differs or crashes. It runs engines only in child processes.
    virtual Reproducer reproduce(const std::string& title) const = 0;
};

class Subject {
public:
    virtual ~Subject() = default;

    /// The mnemonics that both engines implement.
    virtual std::set<std::string_view> opcodes() const = 0;
    /// The same each time. It runs no engine, and needs this object.
    virtual std::unique_ptr<Trial> generate(u64 program) const = 0;
};

} // namespace wavelift::fuzz
