// Findings as text and as JSON.
#include "Api/Reports/JsonWriter.hpp"

#include <fmt/core.h>

namespace wavelift::reports {
namespace {

using namespace analysis;

const char* kindOf(const Finding& finding) { return findingKindNames[static_cast<size_t>(finding.kind)]; }

std::string describe(const KernelCode& code, const Party& party, std::optional<u32> lane) {
    const CodePlace& place = code.places.at(party.pc);
    const auto [x, y, z] = party.workgroup;
    std::string text = fmt::format("  {} {}: {}\n", party.role, printable(place.name()), place.text);
    for (const SourceLine& line : place.lines)
        text += fmt::format("    {} {}\n", &line == place.lines.data() ? "from" : "inlined at", printable(line.text()));
    text += fmt::format("    workgroup ({},{},{}), wave {}", x, y, z, party.wave);
    return text + (lane ? fmt::format(", lane {}\n", *lane) : "\n");
}

void writeParty(JsonWriter& json, const KernelCode& code, const Party& party) {
    json.place(party.pc, code.places.at(party.pc));
    json.attribute("role", party.role);
    json.numbers("workgroup", party.workgroup);
    json.attribute("wave", party.wave);
}

void writeFinding(JsonWriter& json, const KernelCode& code, const Finding& finding) {
    json.attribute("kind", kindOf(finding));
    json.text("kernel", code.name);
    json.attribute("message", finding.message);
    json.attribute("count", finding.count);
    writeParty(json, code, finding.at);
    if (finding.lane) json.attribute("lane", *finding.lane);
    if (finding.address) json.attribute("address", *finding.address);
    if (finding.other) json.attributeObject("other", [&] { writeParty(json, code, *finding.other); });
}

} // namespace

size_t findingCount(std::span<const KernelFindings> kernels) {
    size_t count = 0;
    for (const KernelFindings& kernel : kernels) count += kernel.findings.list.size();
    return count;
}

std::string findingsText(std::span<const KernelFindings> kernels) {
    std::string text;
    u64 launches = 0;
    for (const KernelFindings& kernel : kernels) {
        launches += kernel.launches;
        for (const Finding& finding : kernel.findings.list) {
            text += fmt::format("{}: {}{}\n", kindOf(finding), finding.message,
                                finding.count > 1 ? fmt::format(" ({} times)", finding.count) : "");
            text += describe(kernel, finding.at, finding.lane);
            if (finding.other) text += describe(kernel, *finding.other, std::nullopt);
            text += '\n';
        }
        if (kernel.findings.isCut)
            text += fmt::format("{} has more findings than these {}\n\n", printable(kernel.name), Findings::limit);
    }
    const size_t count = findingCount(kernels);
    const std::string found = count == 0 ? "no findings" : counted(count, "finding");
    if (kernels.size() == 1 && launches == 1) return text + fmt::format("{}: {}\n", printable(kernels[0].name), found);
    return text + fmt::format("{} of {}: {}\n", counted(launches, "launch"), counted(kernels.size(), "kernel"), found);
}

std::string findingsJson(std::span<const KernelFindings> kernels) {
    return JsonWriter::document([&](JsonWriter& json) {
        u64 launches = 0;
        bool isCut = false;
        json.attributeArray("findings", [&] {
            for (const KernelFindings& kernel : kernels) {
                launches += kernel.launches;
                isCut |= kernel.findings.isCut;
                for (const Finding& finding : kernel.findings.list)
                    json.object([&] { writeFinding(json, kernel, finding); });
            }
        });
        json.attribute("truncated", isCut);
        json.attribute("launches", launches);
    });
}

} // namespace wavelift::reports
