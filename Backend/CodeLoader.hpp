// Links object files into the process with LLVM ORC.
#pragma once

#include "Backend/JitSymbols.hpp"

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

    /// With any `symbols`, each object needs `describeFunction`, and stays loaded until the process ends.
    explicit CodeLoader(JitSymbols symbols = {});
    /// The object must need no outside symbol.
    Loaded load(std::string_view object, std::string_view symbol);

private:
    struct Session;
    JitSymbols symbols;
    std::shared_ptr<Session> session;
};

} // namespace wavelift
