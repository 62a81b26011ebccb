// The commands of the command line. Each returns its exit status or throws a Failure.
#pragma once

#include "Api/wavelift.h"
#include "Support/Bits.hpp"

#include <functional>
#include <string>
#include <vector>

namespace wavelift::cli {

enum ExitStatus { Success = 0, Mismatch = 1, BadInput = 2, GuestFault = 3 };

struct FuzzOptions {
    std::string seed = "0";
    std::string cases;
    std::string shard = "1/1";
    std::string folder = ".";
    double seconds = 0;
    u32 maxFailures = 10;
};

/// Of every command. An empty string or a zero is an option that was not given.
struct Options {
    std::vector<std::string> files;
    std::string target;
    std::string kernel;
    bool wave64 = false;
    u32 waveWidth = 0;
    bool raw = false;
    bool avx2 = false;
    bool noCache = false;
    bool json = false;

    std::string grid;
    std::string global;
    std::string block;
    std::string cluster;
    std::string ldsBarrierWidth;
    std::string lds;
    std::string stack;
    std::vector<std::string> arguments;
    wavelift_engine engine = WAVELIFT_ENGINE_AUTO;
    u32 threads = 0;
    u32 repeat = 1;
    double timeout = 0;

    std::string record;
    std::vector<std::string> saves;
    bool trace = false;
    bool dumpState = false;
    std::string workgroup;
    std::string wave;
    bool profilesLaunches = false;
    bool checksLaunches = false;
    std::string jsonFile;
    std::string html;
    std::string perfetto;

    std::string mode;
    std::vector<std::string> settings;

    wavelift_emit emit = WAVELIFT_EMIT_NOTHING;
    std::string output;
    bool keepGoing = false;
    bool diffsLaunches = false;

    FuzzOptions fuzz;
};

ExitStatus run(const Options& options);
ExitStatus diff(const Options& options);
ExitStatus profile(const Options& options);
ExitStatus check(const Options& options);
ExitStatus exec(const Options& options);
ExitStatus compile(const Options& options);
ExitStatus disasm(const Options& options);
ExitStatus info(const Options& options);
ExitStatus fuzz(const Options& options);
ExitStatus coverage(const Options& options);
/// Returns only by failing. `files` is the program and its arguments, and `record` a folder.
ExitStatus hip(const Options& options);

/// Runs a command, and prints why if it fails.
ExitStatus reportingFailure(const Options& options, const std::function<ExitStatus(const Options&)>& command);

} // namespace wavelift::cli
