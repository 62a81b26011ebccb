// Evaluates a formula by precedence climbing.
#include "InstructionCases/Formula.hpp"

#include "Support/Error.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace wavelift {
namespace {

struct BinaryOperator {
    std::string_view spelling;
    int precedence;
    u64 (*apply)(u64, u64);
};

u64 nonzero(u64 divisor) {
    if (divisor == 0) fail(ErrorCode::BadInput, "a formula divides by zero");
    return divisor;
}

// A spelling comes before any that is its prefix.
constexpr std::array<BinaryOperator, 12> binaryOperators{{
    {"*", 8, [](u64 a, u64 b) { return a * b; }},
    {"/", 8, [](u64 a, u64 b) { return a / nonzero(b); }},
    {"%", 8, [](u64 a, u64 b) { return a % nonzero(b); }},
    {"+", 7, [](u64 a, u64 b) { return a + b; }},
    {"-", 7, [](u64 a, u64 b) { return a - b; }},
    {"<<", 6, [](u64 a, u64 b) { return b < 64 ? a << b : 0; }},
    {">>", 6, [](u64 a, u64 b) { return b < 64 ? a >> b : 0; }},
    {"<", 5, [](u64 a, u64 b) { return u64{a < b}; }},
    {"==", 4, [](u64 a, u64 b) { return u64{a == b}; }},
    {"&", 3, [](u64 a, u64 b) { return a & b; }},
    {"^", 2, [](u64 a, u64 b) { return a ^ b; }},
    {"|", 1, [](u64 a, u64 b) { return a | b; }},
}};

class Evaluator {
public:
    Evaluator(std::string_view formula, u64 index) : formula(formula), rest(formula), index(index) {}

    u64 whole() {
        const u64 value = conditional();
        if (!rest.empty()) refuse("an operator");
        return value;
    }

private:
    [[noreturn]] void refuse(std::string_view wanted) const {
        fail(ErrorCode::BadInput, "expected {} at character {} of '{}'", wanted, formula.size() - rest.size() + 1,
             formula);
    }

    bool take(std::string_view token) {
        if (!rest.starts_with(token)) return false;
        rest.remove_prefix(token.size());
        return true;
    }

    u64 conditional() {
        const u64 condition = binary(1);
        if (!take("?")) return condition;
        const u64 ifTrue = conditional();
        if (!take(":")) refuse("':'");
        const u64 ifFalse = conditional();
        return condition != 0 ? ifTrue : ifFalse;
    }

    u64 binary(int lowestPrecedence) {
        u64 value = operand();
        while (true) {
            const auto* next = std::ranges::find_if(
                binaryOperators, [&](const BinaryOperator& each) { return rest.starts_with(each.spelling); });
            if (next == binaryOperators.end() || next->precedence < lowestPrecedence) return value;
            take(next->spelling);
            value = next->apply(value, binary(next->precedence + 1));
        }
    }

    u64 operand() {
        if (take("-")) return -operand();
        if (take("~")) return ~operand();
        if (take("lane") || take("i")) return index;
        if (take("mem")) return caseMemoryAddress;
        if (!take("(")) return number();
        const u64 value = conditional();
        if (!take(")")) refuse("')'");
        return value;
    }

    u64 number() {
        const int base = take("0x") ? 16 : 10;
        u64 value = 0;
        const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), value, base);
        if (error != std::errc{}) refuse("a number of at most 64 bits");
        rest.remove_prefix(end - rest.data());
        return value;
    }

    std::string_view formula;
    std::string_view rest;
    u64 index;
};

} // namespace

u64 evaluateFormula(std::string_view formula, u64 index) {
    // This also bounds the recursion.
    constexpr size_t maxLength = 256;
    if (formula.size() > maxLength) fail(ErrorCode::OverLimit, "a formula is longer than {} characters", maxLength);
    return Evaluator(formula, index).whole();
}

} // namespace wavelift
