// wavelift coverage: which of the opcodes that LLVM knows run on both engines.
#include "Api/Context.hpp"
#include "Interpreter/Interpreter.hpp"
#include "RdnaDecoder/RdnaTable.hpp"
#include "Tools/Cli/Client.hpp"
#include "Translation/Translation.hpp"

#include <map>
#include <unordered_map>

namespace wavelift::cli {

ExitStatus coverage(const Options& options) {
    checkHost();
    const std::vector<RdnaTarget> targets = options.target.empty()
                                                ? std::vector(allTargets().begin(), allTargets().end())
                                                : std::vector{targetNamed(options.target)};
    // A mnemonic counts only if it runs in every encoding and on every target that has it.
    std::unordered_map<std::string_view, bool> found;
    for (const RdnaTarget& target : targets)
        for (const RdnaRow* row : rowsOf(target))
            found.try_emplace(row->mnemonic(), true).first->second &=
                interpreterImplements(target, row->opcode) && translationImplements(target, row->opcode);
    const std::map runs(found.begin(), found.end());

    json::Array missing;
    for (const auto& [mnemonic, isImplemented] : runs) {
        if (!isImplemented) missing.push_back(jsonText(mnemonic));
        if (!options.json) print("{:<48}{}\n", mnemonic, isImplemented ? "implemented" : "missing");
    }
    const size_t implemented = runs.size() - missing.size();
    if (options.json)
        printJson(json::Object{{"implemented", implemented}, {"total", runs.size()}, {"missing", std::move(missing)}});
    else
        print("{} of {} opcodes are implemented\n", implemented, runs.size());
    return Success;
}

} // namespace wavelift::cli
