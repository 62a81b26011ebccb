#include "Api/Assembler/GuardedParser.hpp"

#include "Support/Bits.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCObjectStreamer.h>
#include <llvm/MC/MCSymbol.h>
#include <llvm/MC/MCValue.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/YAMLTraits.h>

namespace wavelift {
namespace {

using namespace llvm;

// LLVM parses and evaluates expressions by recursion, and through symbols without remembering results.
constexpr unsigned maxOperators = 500;
constexpr unsigned maxExpressionNodes = 2000;
// Each expansion is a buffer of its own, which LLVM looks for by linear search.
constexpr unsigned maxExpansions = 50'000;
// Each error in an expansion does that search for every level.
constexpr unsigned maxErrors = 100;
// LLVM's own limit of 20 is only tested at macro calls, and for equality, so a loop can step over it.
constexpr unsigned maxDepth = 100;

enum class Rule {
    Refuse,
    Allow,
    Skip,
    Repeat,
    Iterate,
    Leave,
    NameMacro,
    Reserve,
    Fill,
    Align,
    AlignToPower,
    Version,
    Metadata
};

bool isAmong(StringRef name, std::initializer_list<StringRef> names) { return is_contained(names, name); }

// Conditionals are absent because the generic parser never shows them to us.
Rule ruleFor(StringRef name, StringRef section) {
    if (isAmong(name, {".rept", ".rep"})) return Rule::Repeat;
    if (isAmong(name, {".irp", ".irpc"})) return Rule::Iterate;
    if (isAmong(name, {".endr", ".endm", ".endmacro", ".exitm"})) return Rule::Leave;
    if (isAmong(name, {".macro", ".purgem"})) return Rule::NameMacro;
    if (isAmong(name, {".zero", ".skip", ".space", ".org"})) return Rule::Reserve;
    if (isAmong(name, {".align", ".balign", ".balignw", ".balignl"})) return Rule::Align;
    if (isAmong(name, {".p2align", ".p2alignw", ".p2alignl"})) return Rule::AlignToPower;
    if (name == ".fill") return Rule::Fill;
    if (name == ".amdhsa_code_object_version") return Rule::Version;
    if (name == ".amdgpu_metadata") return Rule::Metadata;
    // Nothing that runs depends on these, and LLVM aborts or loops on some bad uses of them.
    if (name.starts_with(".cfi_") || isAmong(name, {".file", ".loc", ".ident", ".size", ".addrsig", ".addrsig_sym"}))
        return Rule::Skip;
    if (isAmong(name, {".uleb128", ".sleb128"}) && section.starts_with(".debug")) return Rule::Skip;
    const bool isHarmless =
        isAmong(name, {".text", ".data", ".bss", ".rodata", ".section", ".pushsection", ".popsection", ".previous"}) ||
        isAmong(name, {".globl", ".global", ".local", ".weak", ".hidden", ".protected", ".type"}) ||
        isAmong(name, {".set", ".equ", ".equiv", ".err", ".error"}) ||
        isAmong(name, {".byte", ".short", ".long", ".int", ".quad", ".octa", ".2byte", ".4byte", ".8byte"}) ||
        isAmong(name, {".float", ".single", ".double", ".ascii", ".asciz", ".string"}) ||
        isAmong(name, {".amdgcn_target", ".amdhsa_kernel", ".amdgpu_lds", ".warning"});
    return isHarmless ? Rule::Allow : Rule::Refuse;
}

bool hasLongExpression(StringRef text) {
    unsigned operators = 0, open = 0;
    for (const char letter : text) {
        if (letter == '\n') open = 0;
        if (letter == '\n' || (letter == ',' && open == 0)) operators = 0;
        if (letter == '(' || letter == '[') ++open;
        if ((letter == ')' || letter == ']') && open != 0) --open;
        if (StringRef("([+-~!*/%&|^<>=").contains(letter) && ++operators > maxOperators) return true;
    }
    return false;
}

/// After an error, LLVM's instruction parser looks for the end of the line for ever if the text ends first.
bool endsInsideToken(const MCAsmInfo& syntax, StringRef text) {
    if (!text.contains('"') && !text.contains("/*")) return false;
    AsmLexer lexer(syntax);
    lexer.setBuffer(text);
    while (lexer.Lex().isNot(AsmToken::Eof))
        if (lexer.is(AsmToken::Error) && lexer.getTok().getEndLoc().getPointer() >= text.end()) return true;
    return false;
}

/// In the first statement. LLVM takes `name=value` in a loop's values for a macro's argument, and crashes.
bool hasEqualsSign(const MCAsmInfo& syntax, StringRef text) {
    AsmLexer lexer(syntax);
    lexer.setBuffer(text);
    while (lexer.Lex().isNot(AsmToken::Eof) && lexer.isNot(AsmToken::EndOfStatement))
        if (lexer.is(AsmToken::Equal)) return true;
    return false;
}

/// How many bytes the text's own `.rept`s are sure to expand to, so that a nest is refused before it is assembled.
u64 certainExpansion(const MCAsmInfo& syntax, StringRef text) {
    std::vector<u64> copies{1}; // of a statement at each depth
    u64 bytes = 0;
    forEachStatement(syntax, text, [&](const AsmToken& first, const AsmToken& second) {
        const StringRef name = first.getString();
        const StringRef rest = text.substr(second.getLoc().getPointer() - text.data()).split('\n').first.trim();
        u64 count = 0;
        if (name == ".rept" && !rest.getAsInteger(0, count))
            copies.push_back(SaturatingMultiply(copies.back(), count));
        else if (name == ".endr" && copies.size() > 1)
            copies.pop_back();
        else if (name.starts_with(".") || second.is(AsmToken::Colon)) // either may keep what follows from expanding
            return false;
        else if (copies.size() > 1)
            bytes = SaturatingMultiplyAdd<u64>(copies.back(), name.size() + 1, bytes);
        return true;
    });
    return bytes;
}

bool fitsIn(const MCExpr& expression, unsigned& nodes) {
    if (nodes == 0) return false;
    --nodes;
    if (const auto* binary = dyn_cast<MCBinaryExpr>(&expression))
        return fitsIn(*binary->getLHS(), nodes) && fitsIn(*binary->getRHS(), nodes);
    if (const auto* unary = dyn_cast<MCUnaryExpr>(&expression)) return fitsIn(*unary->getSubExpr(), nodes);
    const auto* reference = dyn_cast<MCSymbolRefExpr>(&expression);
    return !reference || !reference->getSymbol().isVariable() ||
           fitsIn(*reference->getSymbol().getVariableValue(), nodes);
}

bool namesHalfRegister(StringRef line) {
    line = line.split(';').first.split("//").first;
    for (size_t dot = line.find('.', 1); dot != StringRef::npos; dot = line.find('.', dot + 1)) {
        const StringRef suffix = line.drop_front(dot + 1).take_while(isAlnum);
        if ((isDigit(line[dot - 1]) || line[dot - 1] == ']') && (suffix == "l" || suffix == "h")) return true;
    }
    return false;
}

class GuardedParser final : public MCTargetAsmParser {
public:
    GuardedParser(MCAsmParser& parser, const MCInstrInfo& info, const MCTargetOptions& options,
                  MCTargetAsmParser& plain, MCTargetAsmParser* halves, const unsigned& errorCount)
        : MCTargetAsmParser(options, plain.getSTI(), info), plain(plain), halves(halves), errorCount(errorCount) {
        Initialize(parser);
    }

    ParseStatus parseDirective(AsmToken directive) override {
        const StringRef name = directive.getString();
        if (checkNewText()) return ParseStatus::Failure;
        if (isMacro(name)) return callMacro(name);
        const Rule rule = ruleFor(name.lower(), section().getName());
        if (rule == Rule::Skip) {
            getParser().eatToEndOfStatement();
            return ParseStatus::Success;
        }
        if (rule == Rule::Refuse) return Error(directive.getLoc(), "the directive " + name + " is not supported");
        if (apply(rule)) return ParseStatus::Failure;
        // LLVM pads with whole instructions or fill values, and never ends if they do not fit the gap.
        if ((rule == Rule::Align || rule == Rule::AlignToPower) &&
            (section().isText() || !name.ends_with_insensitive("n")))
            getStreamer().emitValueToAlignment(Align(4));
        return plain.parseDirective(directive);
    }

    bool parseInstruction(ParseInstructionInfo& info, StringRef name, AsmToken token,
                          OperandVector& operands) override {
        current = nullptr;
        if (checkNewText()) return true;
        if (isMacro(token.getString())) return callMacro(token.getString());
        return parseInstruction(info, name, token.getLoc(), operands);
    }

    bool parseInstruction(ParseInstructionInfo& info, StringRef name, SMLoc place, OperandVector& operands) override {
        current = halves && namesHalfRegister(restOfLine()) ? halves : &plain;
        return current->parseInstruction(info, name, place, operands);
    }

    bool matchAndEmitInstruction(SMLoc place, unsigned& opcode, OperandVector& operands, MCStreamer& out,
                                 uint64_t& errorInfo, bool isInline) override {
        return current && current->matchAndEmitInstruction(place, opcode, operands, out, errorInfo, isInline);
    }

    bool parsePrimaryExpr(const MCExpr*& result, SMLoc& end) override {
        const SMLoc place = getTok().getLoc();
        return checkNewText() || plain.parsePrimaryExpr(result, end) || checkExpression(*result, place);
    }

    void onEndOfFile() override {
        // A symbol may have been defined after its last use.
        std::vector<const MCSymbol*> variables;
        for (const auto& entry : getContext().getSymbols())
            if (const MCSymbol* symbol = entry.second.Symbol; symbol && symbol->isVariable())
                variables.push_back(symbol);
        if (any_of(variables, [this](auto* symbol) { return checkExpression(*symbol->getVariableValue(), {}); }))
            return;
        // The object writer would abort on one that has no value.
        const MCAssembler& assembler = static_cast<MCObjectStreamer&>(getStreamer()).getAssembler();
        for (const MCSymbol* symbol : variables)
            if (MCValue value; !symbol->getVariableValue()->evaluateAsRelocatable(value, &assembler))
                Error(symbol->getVariableValue()->getLoc(), "symbol '" + symbol->getName() + "' has no constant value");
        plain.onEndOfFile();
    }

    void onBeginOfFile() override { plain.onBeginOfFile(); }
    void doBeforeLabelEmit(MCSymbol* symbol, SMLoc place) override { plain.doBeforeLabelEmit(symbol, place); }
    void onLabelParsed(MCSymbol* symbol) override { plain.onLabelParsed(symbol); }
    bool parseRegister(MCRegister& reg, SMLoc& start, SMLoc& end) override {
        return plain.parseRegister(reg, start, end);
    }
    ParseStatus tryParseRegister(MCRegister& reg, SMLoc& start, SMLoc& end) override {
        return plain.tryParseRegister(reg, start, end);
    }
    void convertToMapAndConstraints(unsigned kind, const OperandVector& operands) override {
        plain.convertToMapAndConstraints(kind, operands);
    }

private:
    // As in LLVM's parsers, each function below returns true when it has reported an error.

    bool apply(Rule rule) {
        switch (rule) {
        case Rule::NameMacro: return hideMacroName();
        case Rule::Iterate: {
            if (hasEqualsSign(*getContext().getAsmInfo(), restOfBuffer()))
                return TokError("a loop's values cannot have a '=' outside quotes");
            const StringRef body = repeatedBody();
            const u64 values = restOfLine().size();
            return checkExpansion(values, body.size() + body.count('\\'));
        }
        case Rule::Metadata: return checkMetadata();
        case Rule::Leave: nesting -= nesting != 0 ? 1 : 0; return false;
        case Rule::Allow: return false;
        default: break;
        }
        u64 number = 0;
        if (peekNumber(number)) return true;
        switch (rule) {
        case Rule::Repeat: {
            constexpr u64 counterDigits = 10; // of \+
            const StringRef body = repeatedBody();
            return checkExpansion(number, std::max<u64>(body.size() + 1 + counterDigits * body.count('\\'),
                                                        certainExpansion(*getContext().getAsmInfo(), body)));
        }
        case Rule::Fill: return reserve(SaturatingMultiply<u64>(number, sizeof(u64)));
        case Rule::AlignToPower: return reserve(u64{1} << std::min<u64>(number, 63));
        case Rule::Version: return (number < 4 || number > 6) && TokError("code object versions 4 to 6 are supported");
        default: return reserve(number);
        }
    }

    // LLVM would print what is wrong with the YAML to the process's standard error.
    bool checkMetadata() {
        const StringRef text = restOfBuffer().split(".end_amdgpu_metadata").first;
        std::string source;
        for (const StringRef line : split(text, '\n')) (source += line.split(';').first) += '\n';
        unsigned depth = 0;
        for (const char letter : source) {
            if ((letter == ']' || letter == '}') && depth != 0) --depth;
            if ((letter == '[' || letter == '{') && ++depth > maxOperators)
                return TokError("the metadata is nested too deeply");
        }
        std::string problem;
        const auto keepFirst = [](const SMDiagnostic& message, void* to) {
            if (auto& first = *static_cast<std::string*>(to); first.empty())
                first = (message.getMessage() + " at '" + message.getLineContents().trim() + "'").str();
        };
        yaml::Input(source, nullptr, keepFirst, &problem).setCurrentDocument();
        if (problem.empty()) return false;
        // The parser would read the YAML's lines as instructions.
        while (getTok().isNot(AsmToken::Eof) && getTok().getLoc().getPointer() < text.end()) getLexer().Lex();
        return Error(SMLoc::getFromPointer(text.begin()), "the metadata is not valid YAML: " + problem);
    }

    /// Evaluates the directive's first operand and leaves its value for LLVM to read.
    bool peekNumber(u64& number) {
        const StringRef spelling = getTok().getString();
        int64_t value = 0;
        if (getParser().parseAbsoluteExpression(value)) return true;
        getLexer().UnLex(AsmToken(AsmToken::Integer, spelling, value));
        number = value;
        return value < 0 && TokError("this number cannot be negative");
    }

    bool reserve(u64 bytes) {
        reservedBytes = SaturatingAdd(reservedBytes, bytes);
        return reservedBytes > maxAssemblyBytes && overLimit("the text reserves over " + limitText());
    }

    bool checkExpansion(u64 count, u64 bytesEach) {
        if (errorCount > maxErrors) return overLimit("too many errors");
        if (++nesting > maxDepth) return overLimit("macros and loops are nested too deeply");
        if (SaturatingMultiplyAdd(count, bytesEach, textBytes) > maxAssemblyBytes)
            return overLimit("the text expands to over " + limitText());
        return checkedBuffers > maxExpansions &&
               overLimit("the text expands macros or loops over " + std::to_string(maxExpansions) + " times");
    }

    bool checkExpression(const MCExpr& expression, SMLoc place) {
        unsigned nodes = maxExpressionNodes;
        return !fitsIn(expression, nodes) && Error(place, "an expression is circular or has too many terms");
    }

    bool checkNewText() {
        const SourceMgr& sources = getParser().getSourceManager();
        while (limitPassed.empty() && checkedBuffers < sources.getNumBuffers()) {
            const StringRef text = sources.getMemoryBuffer(++checkedBuffers)->getBuffer();
            textBytes += text.size();
            if (hasLongExpression(text))
                overLimit("a line has an expression of over " + std::to_string(maxOperators) + " operators");
            if (endsInsideToken(*getContext().getAsmInfo(), text)) overLimit("a string or comment is never closed");
        }
        return !limitPassed.empty() && overLimit(limitPassed);
    }

    /// Every later statement fails too, so nothing more is expanded.
    bool overLimit(const std::string& message) {
        limitPassed = message;
        if (!getParser().hasPendingError()) TokError(message);
        return true;
    }

    const MCSection& section() { return *getStreamer().getCurrentSectionOnly(); }

    static std::string limitText() { return "the limit of " + std::to_string(maxAssemblyBytes >> 20) + " MiB"; }

    // LLVM expands a macro without asking us. So each is defined under a hidden name, which makes a call look like an
    // unknown statement; we then check its size and put the hidden name back in front of its arguments.
    static std::string hiddenName(StringRef name) { return (name + " ").str(); }
    bool isMacro(StringRef name) { return getContext().lookupMacro(hiddenName(name)) != nullptr; }

    // A token's place is the address of its text, which must therefore be in a source buffer.
    void pushHiddenName(StringRef name) {
        StringRef& text = hiddenNames[name];
        if (text.empty()) {
            auto copy = MemoryBuffer::getMemBufferCopy(hiddenName(name), "<macro>");
            text = copy->getBuffer();
            getParser().getSourceManager().AddNewSourceBuffer(std::move(copy), SMLoc());
        }
        getLexer().UnLex(AsmToken(AsmToken::Identifier, text));
    }

    bool hideMacroName() {
        StringRef name;
        if (getParser().parseIdentifier(name)) return TokError("expected the macro's name");
        pushHiddenName(name);
        return false;
    }

    bool callMacro(StringRef name) {
        const MCAsmMacro& macro = *getContext().lookupMacro(hiddenName(name));
        u64 longestArgument = restOfLine().size();
        for (const MCAsmMacroParameter& parameter : macro.Parameters)
            for (const AsmToken& token : parameter.Value) longestArgument += token.getString().size();
        if (checkExpansion(1, macro.Body.size() + macro.Body.count('\\') * longestArgument)) return true;
        pushHiddenName(name);
        return false;
    }

    StringRef restOfBuffer() {
        const SourceMgr& sources = getParser().getSourceManager();
        const char* here = getTok().getLoc().getPointer();
        const auto holdsHere = [here](const MemoryBuffer* buffer) {
            return here >= buffer->getBufferStart() && here <= buffer->getBufferEnd();
        };
        // The newest expansions are the likeliest.
        for (unsigned index = sources.getNumBuffers(); index != 0 && !(buffer && holdsHere(buffer)); --index)
            buffer = sources.getMemoryBuffer(index);
        return holdsHere(buffer) ? StringRef(here, buffer->getBufferEnd() - here) : StringRef("");
    }

    StringRef restOfLine() { return restOfBuffer().split('\n').first; }

    StringRef repeatedBody() {
        const StringRef rest = restOfBuffer();
        StringRef body = rest;
        unsigned depth = 1;
        forEachStatement(*getContext().getAsmInfo(), rest, [&](const AsmToken& first, const AsmToken&) {
            if (isAmong(first.getString(), {".rep", ".rept", ".irp", ".irpc"})) ++depth;
            if (first.getString() == ".endr" && --depth == 0)
                body = rest.take_front(first.getString().data() - rest.data());
            return depth != 0;
        });
        return body;
    }

    MCTargetAsmParser& plain;
    MCTargetAsmParser* halves;
    const unsigned& errorCount;
    MCTargetAsmParser* current = nullptr; // null after a macro call
    const MemoryBuffer* buffer = nullptr; // the last one that a token was in
    StringMap<StringRef> hiddenNames;
    std::string limitPassed;
    unsigned checkedBuffers = 0;
    unsigned nesting = 0;
    u64 textBytes = 0;
    u64 reservedBytes = 0;
};

} // namespace

std::unique_ptr<MCTargetAsmParser> createGuardedParser(MCAsmParser& parser, const MCInstrInfo& info,
                                                       const MCTargetOptions& options, MCTargetAsmParser& plain,
                                                       MCTargetAsmParser* halves, const unsigned& errorCount) {
    return std::make_unique<GuardedParser>(parser, info, options, plain, halves, errorCount);
}

void forEachStatement(const MCAsmInfo& syntax, StringRef text,
                      function_ref<bool(const AsmToken&, const AsmToken&)> visit) {
    AsmLexer lexer(syntax);
    lexer.setBuffer(text);
    const auto next = [&] {
        while (lexer.Lex().is(AsmToken::Comment)) continue;
        return lexer.getTok();
    };
    while (lexer.isNot(AsmToken::Eof)) {
        const AsmToken first = next();
        if (first.is(AsmToken::EndOfStatement) || first.is(AsmToken::Eof)) continue;
        if (!visit(first, next())) return;
        while (lexer.isNot(AsmToken::EndOfStatement) && lexer.isNot(AsmToken::Eof)) next();
    }
}

} // namespace wavelift
