// Links object files into the process with LLVM ORC.
#pragma once

#include <memory>
#include <string_view>

namespace wavelift {

/// Thread-safe. What it has loaded may outlive it.
class CodeLoader {
public:
    struct Loaded {
        void* address = nullptr;
        std::shared_ptr<void> memory; // unloads the object when the last copy goes
    };

    CodeLoader();
    /// The object must need no outside symbol.
    Loaded load(std::string_view object, std::string_view symbol);

private:
    struct Session;
    std::shared_ptr<Session> session;
};

} // namespace wavelift
