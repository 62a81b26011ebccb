#include "Ir/IrFields.hpp"
#include "Ir/IrText.hpp"
#include "Ir/IrVerifier.hpp"
#include "Support/Error.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

namespace wavelift {
namespace {

class Parser {
public:
    explicit Parser(std::string_view text) : rest(text) { advance(); }

    IrFunction run() {
        parseHeader();
        while (!accept("}")) parseBlock();
        if (!token.empty()) reject("the end of the text");
        for (const auto& [user, index, name, where] : references) {
            const auto value = names.find(name);
            if (value == names.end()) fail(ErrorCode::BadInput, "line {}: {} is not defined", where, name);
            function[user].args[index] = value->second;
        }
        function.inferVarying();
        for (const std::string& problem : verify(function)) fail(ErrorCode::BadInput, "{}", problem);
        return std::move(function);
    }

private:
    struct Reference {
        IrValue user;
        size_t index;
        std::string_view name;
        unsigned line;
    };

    static bool isWordCharacter(unsigned char c) {
        return std::isalnum(c) != 0 || std::string_view("_%@-<>").find(c) != std::string_view::npos;
    }

    // Commas are only for the eye. A line break is a token, and blank lines and comments are not.
    void advance() {
        line = nextLine;
        const size_t before = nextLine;
        while (!rest.empty() &&
               (std::isspace(static_cast<unsigned char>(rest[0])) != 0 || rest[0] == ',' || rest[0] == ';')) {
            nextLine += rest[0] == '\n' ? 1 : 0;
            rest.remove_prefix(rest[0] == ';' ? std::min(rest.find('\n'), rest.size()) : 1);
        }
        if (nextLine != before && !token.empty() && !rest.empty()) {
            token = "\n";
            return;
        }
        line = nextLine;
        const size_t length = std::ranges::find_if_not(rest, isWordCharacter) - rest.begin();
        token = rest.substr(0, std::max<size_t>(length, 1));
        rest.remove_prefix(token.size());
    }

    std::string_view take() {
        const std::string_view taken = token;
        advance();
        return taken;
    }

    bool accept(std::string_view wanted) {
        const bool found = token == wanted;
        if (found) advance();
        return found;
    }

    [[noreturn]] void reject(std::string_view wanted) const {
        fail(ErrorCode::BadInput, "line {}: expected {}, found '{}'", line, wanted,
             token == "\n" ? "the end of the line" : token);
    }

    void expect(std::string_view wanted) {
        if (!accept(wanted)) reject(wanted == "\n" ? "the end of the line" : wanted);
    }

    u64 number(std::string_view prefix = "", u64 largest = ~u64{0}) {
        std::string_view digits = token;
        const auto strip = [&](std::string_view start) {
            const bool found = digits.starts_with(start);
            if (found) digits.remove_prefix(start.size());
            return found;
        };
        const bool hasPrefix = strip(prefix);
        const bool negative = strip("-");
        const int base = strip("0x") ? 16 : 10;
        u64 value = 0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
        if (negative) value = -value;
        if (!hasPrefix || error != std::errc{} || end != digits.data() + digits.size() || value > largest)
            reject(prefix.empty() ? "a number in range" : "a block");
        advance();
        return value;
    }

    std::optional<u64> acceptName(std::span<const std::string_view> choices) {
        const auto found = std::ranges::find(choices, token);
        if (found == choices.end()) return std::nullopt;
        advance();
        return found - choices.begin();
    }

    void parseHeader() {
        expect("func");
        if (!token.starts_with('@')) reject("@name");
        function.name = take().substr(1);
        while (!accept("{")) {
            const std::string_view key = take();
            expect("=");
            const u32 value = number("", ~0U);
            if (key == "lanes" && std::has_single_bit(value) && value >= 8 && value <= 64) {
                function.laneCount = value;
            } else if (key == "known") {
                expect(":");
                function.knownConstants[value] = number("", 0xff);
            } else if (key == "local" || key == "constants" || key == "frame") {
                (key == "local"   ? function.localBytes
                 : key == "frame" ? function.frameBytes
                                  : function.constantBytes) = value;
            } else {
                fail(ErrorCode::BadInput, "line {}: a function cannot have {}={}", line, key, value);
            }
        }
        expect("\n");
    }

    std::vector<IrBlockId> parseEdges(std::string_view arrow) {
        std::vector<IrBlockId> edges;
        if (accept(arrow))
            while (token.starts_with('b')) edges.push_back(number("b", ~0U));
        return edges;
    }

    void parseBlock() {
        const IrBlockId block = function.addBlock();
        if (token != fmt::format("b{}", block)) reject(fmt::format("b{} or }}", block));
        advance();
        function.blocks[block].predecessors = parseEdges("<-");
        expect(":");
        expect("\n");
        while (true) {
            const bool isLast = info(parseInst(block)).effect == IrEffect::Terminator;
            if (isLast) function.blocks[block].successors = parseEdges("->");
            expect("\n");
            if (isLast) return;
        }
    }

    IrValue parseConstant(IrType type) {
        expect("(");
        IrLanes lanes{number()};
        if (accept(":")) {
            const u64 step = number();
            while (lanes.size() < function.laneCount) lanes.push_back(lanes.back() + step);
        }
        while (token != ")" && lanes.size() < function.laneCount) lanes.push_back(number());
        if (lanes.size() != 1 && lanes.size() != function.laneCount) reject("a number for each lane");
        expect(")");
        return lanes.size() == 1 ? function.constant(type, lanes[0]) : function.laneConstant(type, std::move(lanes));
    }

    void parseField(IrInst& inst) {
        const std::vector<IrField> fields = fieldsOf(inst.op);
        const auto field = std::ranges::find(fields, token, &IrField::key);
        if (field == fields.end() && token != "pc") reject("an argument or a key");
        advance();
        expect("=");
        if (field == fields.end()) {
            inst.pc = number("", ~0U);
        } else if (field->names.empty()) {
            field->write(inst, number("", lowBits(field->width)));
        } else {
            const std::optional<u64> value = acceptName(field->names);
            if (!value) reject(fmt::format("a value for {}", field->key));
            field->write(inst, *value);
        }
    }

    IrOpcode parseInst(IrBlockId block) {
        const std::string_view name = token.starts_with('%') ? take() : "";
        if (!name.empty()) expect("=");
        const auto* row = std::ranges::find(irOpInfos, token, &IrOpInfo::spelling);
        if (row == std::end(irOpInfos)) reject("an instruction");
        advance();
        IrInst inst{.op = static_cast<IrOpcode>(row - irOpInfos), .block = block};
        if (!name.empty()) {
            accept("varying");
            const std::optional<u64> type = acceptName(irTypeNames);
            if (!type) reject("a type");
            inst.type = static_cast<IrType>(*type);
        }
        const size_t firstReference = references.size();
        while (token != "\n" && token != "->") {
            if (token.starts_with('%')) {
                references.push_back({irNone, inst.args.size(), token, line});
                inst.args.push_back(irNone);
                advance();
            } else if (const auto type = acceptName(std::span(irTypeNames).subspan(1, 5))) {
                inst.args.push_back(parseConstant(static_cast<IrType>(*type + 1)));
            } else {
                parseField(inst);
            }
        }
        if (inst.isConstant()) fail(ErrorCode::BadInput, "line {}: constants are written in place, as in i32(5)", line);
        const IrValue value = function.values.size();
        for (Reference& reference : std::span(references).subspan(firstReference)) reference.user = value;
        if (!name.empty() && !names.emplace(name, value).second)
            fail(ErrorCode::BadInput, "line {}: {} is defined twice", line, name);
        (inst.op == IrOpcode::Phi ? function.blocks[block].phis : function.blocks[block].insts).push_back(value);
        return function.values.emplace_back(std::move(inst)).op;
    }

    std::string_view rest;
    std::string_view token;
    unsigned line = 1;
    unsigned nextLine = 1;
    IrFunction function;
    std::map<std::string_view, IrValue> names;
    std::vector<Reference> references;
};

} // namespace

IrFunction parseFunction(std::string_view text) { return Parser(text).run(); }

} // namespace wavelift
