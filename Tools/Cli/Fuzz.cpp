// wavelift fuzz: runs a campaign, saves its failures and prints its totals.
#include "Api/WaveKernel.hpp"
#include "Fuzz/Campaign.hpp"
#include "Fuzz/Rdna/RdnaSubject.hpp"
#include "Fuzz/Wave/WaveSubject.hpp"
#include "Tools/Cli/Client.hpp"
#include "Tools/Cli/Files.hpp"
#include "Tools/Cli/Numbers.hpp"
#include "Tools/Cli/Progress.hpp"

namespace wavelift::cli {
namespace {

constexpr u64 defaultCases = 20'000;

u64 parseWhole(const std::string& text, std::string_view what) { return parseNumber(text, {'u', 8}, what); }

fuzz::CampaignOptions campaignOf(const Options& options) {
    const FuzzOptions& given = options.fuzz;
    fuzz::CampaignOptions campaign{.seed = parseWhole(given.seed, "--seed"), .maxFailures = given.maxFailures};
    if (given.seconds > 0) campaign.seconds = given.seconds;
    if (!given.cases.empty())
        campaign.cases = parseWhole(given.cases, "--cases");
    else if (!campaign.seconds)
        campaign.cases = defaultCases;
    if (campaign.cases == 0) refuse("--cases must be at least 1");

    const size_t slash = given.shard.find('/');
    if (slash == std::string::npos) refuse("--shard '{}' is not of the form I/N", given.shard);
    const u32 shard = parseCount(given.shard.substr(0, slash), "--shard");
    campaign.shardCount = parseCount(given.shard.substr(slash + 1), "--shard");
    if (campaign.shardCount == 0 || shard > campaign.shardCount)
        refuse("--shard '{}' needs an N above 0, and an I of at most N", given.shard);
    campaign.shard = shard % campaign.shardCount;
    return campaign;
}

std::unique_ptr<fuzz::Subject> subjectOf(const Options& options, u64 seed) {
    const std::shared_ptr<HostCompiler> compiler = createHostCompiler(options.avx2);
    if (const auto encoding = findEncoding(options.target))
        return fuzz::waveSubject(*encoding, seed, waveJitOn(compiler));
    const JitFactory createJit = jitOn(compiler);
    if (options.target.empty()) return fuzz::rdnaSubject(allTargets(), seed, createJit);
    return fuzz::rdnaSubject(std::array{targetNamed(options.target)}, seed, createJit);
}

/// A campaign ends at the first of its limits.
double shareDone(const fuzz::CampaignOptions& campaign, u64 cases, double seconds) {
    const auto casesOfAllShards = static_cast<double>(cases * campaign.shardCount);
    return std::max(casesOfAllShards / static_cast<double>(campaign.cases),
                    campaign.seconds ? seconds / *campaign.seconds : 0);
}

/// Without an extension.
std::string failurePath(const Options& options, u64 seed, u64 program) {
    const std::optional<wave::Encoding> encoding = findEncoding(options.target);
    const std::string_view target = encoding                 ? wave::targetName(*encoding)
                                    : options.target.empty() ? "all"
                                                             : targetNamed(options.target).name;
    return fmt::format("{}/fuzz-{}{}-{}-{}", options.fuzz.folder, target, options.avx2 ? "-avx2" : "", seed, program);
}

/// Returns what the JSON says of it.
json::Object saveFailure(const fuzz::CampaignFailure& failure, const std::string& stem) {
    const fuzz::Reproducer& reproducer = failure.reproducer;
    const std::string path = stem + std::string(reproducer.extension);
    writeFiles({{path, {reproducer.text}}});
    json::Object object{
        {"file", jsonText(path)}, {"program", failure.program}, {"instructions", reproducer.instructions}};
    if (!reproducer.record) return object;
    const std::string recording = stem + std::string(recordingExtension);
    reproducer.record(recording);
    object["recording"] = jsonText(recording);
    return object;
}

} // namespace

ExitStatus fuzz(const Options& options) {
    fuzz::CampaignOptions campaign = campaignOf(options);
    checkOutputs({failurePath(options, campaign.seed, 0) + ".s"});
    const std::unique_ptr<fuzz::Subject> subject = subjectOf(options, campaign.seed);

    Progress progress("fuzzing");
    const auto start = std::chrono::steady_clock::now();
    json::Array failures;
    campaign.onProgress = [&](const fuzz::CampaignTotals& totals) {
        const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
        progress.update(fmt::format("{} cases, {} mismatches", totals.cases, totals.mismatches),
                        static_cast<u64>(100 * shareDone(campaign, totals.cases, taken.count())), 100);
    };
    campaign.onFailure = [&](const fuzz::CampaignFailure& failure) {
        const std::string stem = failurePath(options, campaign.seed, failure.program);
        failures.push_back(saveFailure(failure, stem));
        if (options.json) return;
        progress.aside([&] {
            print("the engines differ on program {}: {} instructions, saved in {}{}{}\n", failure.program,
                  failure.reproducer.instructions, stem, failure.reproducer.extension,
                  failure.reproducer.record ? fmt::format(" and {}", recordingExtension) : "");
        });
    };
    const auto [totals, opcodeCount, missed] = fuzz::runCampaign(*subject, campaign);
    progress.end();

    const bool isWave = findEncoding(options.target).has_value();
    if (options.json) {
        json::Array names;
        for (const std::string_view name : missed) names.push_back(jsonText(name));
        json::Object object{{"cases", totals.cases},
                            {"programs", totals.programs},
                            {"faulted", totals.faultedCases},
                            {"mismatches", totals.mismatches},
                            {"opcodes_hit", opcodeCount - missed.size()},
                            {"opcodes_total", opcodeCount},
                            {"opcodes_missed", std::move(names)},
                            {"failures", std::move(failures)}};
        if (isWave) object["nested_divergent"] = totals.nestedCases;
        printJson(std::move(object));
    } else {
        print("{} cases from {} programs, {} of them ending in a fault: {} mismatches\n{} of {} opcodes were hit\n",
              totals.cases, totals.programs, totals.faultedCases, totals.mismatches, opcodeCount - missed.size(),
              opcodeCount);
        if (isWave) print("{} cases had nested divergent control flow\n", totals.nestedCases);
    }
    return totals.mismatches == 0 ? Success : Mismatch;
}

} // namespace wavelift::cli
