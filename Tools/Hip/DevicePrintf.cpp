#include "DevicePrintf.hpp"

#include <bit>
#include <cstdio>
#include <cstring>

namespace wavelift::hip {
namespace {

class Formatter {
public:
    explicit Formatter(std::span<const uint64_t> words) : words(words) {}

    std::string run() {
        format = nextString();
        while (position < format.size()) {
            if (const char letter = format[position++]; letter != '%')
                output += letter;
            else if (!convert())
                break;
        }
        return std::move(output);
    }

private:
    uint64_t nextWord() {
        const uint64_t word = words.front();
        words = words.subspan(1);
        return word;
    }

    std::string nextString() {
        if (words.empty()) return {};
        const auto* start = reinterpret_cast<const char*>(words.data());
        std::string text(start, strnlen(start, words.size_bytes()));
        words = words.subspan(std::min(text.size() / sizeof(uint64_t) + 1, words.size()));
        return text;
    }

    std::string takeAll(const char* letters) {
        const size_t start = position;
        position += std::strspn(format.c_str() + start, letters);
        return format.substr(start, position - start);
    }

    bool take(char letter) {
        if (format[position] != letter) return false;
        ++position;
        return true;
    }

    /// A width or a precision, as digits.
    std::string takeCount() {
        return !words.empty() && take('*') ? std::to_string(static_cast<int>(nextWord())) : takeAll("0123456789");
    }

    template <class T>
    bool append(const std::string& specification, T value) {
        const int length = std::snprintf(nullptr, 0, specification.c_str(), value);
        if (length < 0) return false;
        const size_t start = output.size();
        output.resize(start + length);
        std::snprintf(&output[start], length + 1, specification.c_str(), value);
        return true;
    }

    // The host's printf gets only a specification that was put together here, for an argument of the right type.
    bool convert() {
        if (take('%')) return append("%c", '%');
        std::string head = "%" + takeAll("-+ #0");
        head += takeCount();
        if (take('.'))
            if (const std::string precision = takeCount(); !precision.starts_with('-')) head += "." + precision;
        const std::string length = takeAll("hljztL");
        if (words.empty() || position == format.size()) return false;

        const char kind = format[position++];
        const auto isOneOf = [kind](std::string_view kinds) { return kinds.find(kind) != std::string_view::npos; };
        if (kind == 's') return append(head + kind, nextString().c_str());
        const uint64_t word = nextWord();
        if (isOneOf("fFeEgGaA")) return append(head + kind, std::bit_cast<double>(word));
        if (kind == 'p') return append(head + kind, std::bit_cast<void*>(word));
        if (kind == 'c') return append(head + kind, static_cast<int>(word));
        if (!isOneOf("diouxX")) return kind == 'n';
        if (length.empty() || length == "h" || length == "hh")
            return append(head + length + kind, static_cast<int>(word));
        return append(head + "ll" + kind, static_cast<long long>(word));
    }

    std::span<const uint64_t> words;
    std::string format;
    size_t position = 0;
    std::string output;
};

} // namespace

std::string formatDevicePrintf(std::span<const uint64_t> words) { return Formatter(words).run(); }

} // namespace wavelift::hip
