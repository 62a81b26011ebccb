// JSON in the order that it is written, in which any bytes can be text.
#pragma once

#include "Api/Reports/Reports.hpp"

#include <llvm/Support/JSON.h>

namespace wavelift::reports {

class JsonWriter : public llvm::json::OStream {
public:
    using OStream::OStream;

    void text(llvm::StringRef key, std::string_view bytes) {
        attribute(key, llvm::json::isUTF8(bytes) ? std::string(bytes) : llvm::json::fixUTF8(bytes));
    }

    void numbers(llvm::StringRef key, const auto& values) { attribute(key, llvm::json::Array(values)); }

    /// The members that say where an instruction is.
    void place(u64 pc, const CodePlace& place) {
        attribute("pc", pc);
        text("place", place.name());
        text("instruction", place.text);
        if (!place.lines.empty()) text("source", place.lines.front().text());
    }

    /// One object, whose members `body` writes, and a newline.
    static std::string document(llvm::function_ref<void(JsonWriter&)> body) {
        std::string result;
        llvm::raw_string_ostream stream(result);
        JsonWriter json(stream);
        json.object([&] { body(json); });
        stream << '\n';
        return result;
    }
};

} // namespace wavelift::reports
