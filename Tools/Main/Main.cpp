// The command line's syntax and help.
#include "Tools/Cli/Commands.hpp"

#include <CLI/CLI.hpp>

namespace {

using namespace wavelift::cli;

constexpr const char* argumentHelp = R"(Give one --arg for each of the kernel's arguments, in order:
  i32=5  u64=0x10  f32=1.5   a number: i8 to i64, u8 to u64, f16, f32 or f64
  bytes=00ff                 any other value, as its bytes
  in=a.npy                   a buffer that starts as this file
  out=c.npy:f32:1024         a zeroed buffer, saved to this file
  inout=x.npy:result.npy     a buffer that starts as one file and is saved to another
  local=4096                 a pointer to this many bytes of LDS
A buffer's file is raw bytes unless its name ends in .npy.
WAVE gets its arguments in r0 upward. Its buffers follow one another from address 0, or go at @OFFSET: in=a.npy@1024

)";

std::string checkSeconds(const std::string& value) {
    return std::strtod(value.c_str(), nullptr) > 0 ? "" : "expected a number of seconds above 0";
}

class CommandLine {
public:
    CommandLine() {
        app.set_version_flag("--version", std::string("wavelift ") + wavelift_version());
        app.require_subcommand(0, 1);
        app.footer("Example:\n  wavelift run saxpy.hsaco --global 1024 --block 256 \\\n"
                   "      --arg i32=1024 --arg f32=2 --arg in=x.npy --arg inout=y.npy:result.npy\n\n"
                   "Exit status: 0 success, 1 the engines differ or a check found something, 2 bad input or usage,\n3 "
                   "the kernel faulted or timed out.");
        addRun();
        addDiff();
        addAnalyses();
        addExec();
        addHip();
        addCompile();
        addFuzz();
        addInspection();
    }

    int run(int argc, char** argv) {
        try {
            app.parse(argc, argv);
        } catch (const CLI::ParseError& error) {
            if (error.get_exit_code() == 0) return app.exit(error);
            const auto given = app.get_subcommands();
            std::cerr << "error: " << error.what() << "\nSee 'wavelift "
                      << (given.empty() ? "" : given[0]->get_name() + " ") << "--help'.\n";
            return BadInput;
        }
        if (chosen) return reportingFailure(options, chosen);
        std::cerr << app.help();
        return BadInput;
    }

private:
    using Command = ExitStatus (*)(const Options&);

    CLI::App& add(const char* name, Command command, const char* summary, const std::string& example,
                  const std::string& notes = "") {
        CLI::App& sub = *app.add_subcommand(name, summary);
        sub.callback([this, command] { chosen = command; });
        sub.footer(notes + "Example:\n  wavelift " + name + " " + example);
        return sub;
    }

    static CLI::Option* text(CLI::App& sub, const char* name, std::string& value, const char* form, const char* help) {
        return sub.add_option(name, value, help)->type_name(form);
    }

    static void list(CLI::App& sub, const char* name, std::vector<std::string>& values, const char* form,
                     const char* help) {
        sub.add_option(name, values, help)->type_name(form)->allow_extra_args(false);
    }

    template <class Enum>
    static void choice(CLI::App& sub, const char* name, Enum& value, const std::map<std::string, Enum>& names,
                       const char* help) {
        std::vector<std::string> keys;
        keys.reserve(names.size());
        for (const auto& [key, each] : names) keys.push_back(key);
        sub.add_option_function<std::string>(
               name, [&value, names](const std::string& key) { value = names.at(key); }, help)
            ->transform(CLI::IsMember(keys, CLI::ignore_case).description(""))
            ->type_name(CLI::detail::join(keys, "|"));
    }

    void addFile(
        CLI::App& sub,
        const char* help = "A code object, offload bundle, HIP program, WAVE .wbin, or assembly (.s, .asm, .wave)") {
        sub.add_option_function<std::string>(
               "FILE", [this](const std::string& path) { options.files = {path}; }, help)
            ->required()
            ->type_name("");
        addTarget(sub);
    }

    void addTarget(CLI::App& sub) {
        text(sub, "--target", options.target, "GFX",
             "Where the file does not settle it: a GPU such as gfx1100, wave-narrow or wave-wide");
        auto* wave64 = sub.add_flag("--wave64", options.wave64, "Assembly without a kernel descriptor is for 64 lanes");
        sub.add_option("--wave-width", options.waveWidth, "WAVE: the lanes in a wave; 32")
            ->type_name("8|16|32|64")
            ->check(CLI::IsMember({8, 16, 32, 64}).description(""))
            ->excludes(wave64);
    }

    void addKernel(CLI::App& sub, const char* help) { text(sub, "--kernel", options.kernel, "NAME", help); }
    void addJson(CLI::App& sub) { sub.add_flag("--json", options.json, "Print one JSON object"); }
    void addRaw(CLI::App& sub) { sub.add_flag("--raw", options.raw, "The file is bare machine code for --target"); }

    void addCompilerOptions(CLI::App& sub) {
        sub.add_flag("--avx2", options.avx2, "Compile as for a host with AVX2 and no AVX-512");
        addNoCache(sub);
    }

    void addNoCache(CLI::App& sub) {
        sub.add_flag("--no-cache", options.noCache, "Neither read nor write the disk cache of compiled code");
    }

    void addEngine(CLI::App& sub) {
        choice(sub, "--engine", options.engine,
               {{"auto", WAVELIFT_ENGINE_AUTO}, {"jit", WAVELIFT_ENGINE_JIT}, {"interp", WAVELIFT_ENGINE_INTERPRETER}},
               "The default, auto, interprets a tiny launch and compiles any other");
    }

    void addTimeout(CLI::App& sub) {
        sub.add_option("--timeout", options.timeout, "Stop a kernel that runs for longer")
            ->type_name("SECONDS")
            ->check(checkSeconds);
    }

    void addLaunch(CLI::App& sub, const std::string& recordings) {
        addFile(sub,
                ("A code object, offload bundle, HIP program, WAVE .wbin or assembly; or, with no launch options, " +
                 recordings)
                    .c_str());
        addKernel(sub, "The kernel, if the file has several");
        text(sub, "--grid", options.grid, "X[,Y[,Z]]", "The grid's size in workgroups");
        text(sub, "--global", options.global, "X[,Y[,Z]]", "Or its size in work-items");
        text(sub, "--block", options.block, "X[,Y[,Z]]", "A workgroup's size in work-items");
        text(sub, "--cluster", options.cluster, "X[,Y[,Z]]", "gfx1250: a cluster's size in workgroups");
        text(sub, "--lds-barrier-width", options.ldsBarrierWidth, "BITS", "gfx1250: of an LDS barrier's count; 29");
        text(sub, "--lds", options.lds, "BYTES", "LDS on top of the kernel's own");
        text(sub, "--stack", options.stack, "BYTES", "Stack per lane; 16 KiB if the kernel has a dynamic stack");
        list(sub, "--arg", options.arguments, "SPEC", "The kernel's next argument; see below");
        addTimeout(sub);
        addCompilerOptions(sub);
        addJson(sub);
    }

    void addRun() {
        CLI::App& sub =
            add("run", wavelift::cli::run, "Run a kernel and save its outputs", launchExample, argumentHelp);
        addLaunch(sub, "a recording");
        addEngine(sub);
        sub.add_option("--threads", options.threads, "One per core by default")
            ->type_name("N")
            ->check(CLI::Range(1, 1024).description(""));
        sub.add_option("--repeat", options.repeat, "Run this many times, restoring the buffers before each")
            ->type_name("N")
            ->check(CLI::Range(1, 10'000'000).description(""));
        text(sub, "--record", options.record, "FILE.wlrec", "Save the launch as a recording before it runs");
        list(sub, "--save", options.saves, "N=FILE", "Save the buffer of a recording's argument N, or at address 0xN");
        sub.add_flag("--trace", options.trace, "Print each instruction with the registers that it changes");
        sub.add_flag("--dump-state", options.dumpState, "Print each wave's final registers");
        text(sub, "--workgroup", options.workgroup, "X[,Y[,Z]]", "Trace or dump only this workgroup");
        text(sub, "--wave", options.wave, "N", "Trace or dump only this wave of a workgroup");
    }

    void addDiff() {
        CLI::App& sub = add("diff", diff, "Compare the engines on a launch, and find the instruction where they part",
                            launchExample, argumentHelp);
        addLaunch(sub, "a recording or a folder of them");
    }

    void addAnalyses() {
        CLI::App& counts = add("profile", profile, "Count what a launch's waves do, and estimate its time on the GPU",
                               launchExample, argumentHelp);
        addLaunch(counts, "a recording");
        addProfileFiles(counts);
        addLaunch(add("check", check, "Find missing waits, races, unwritten values and stuck barriers in a launch",
                      launchExample, argumentHelp),
                  "a recording");
    }

    void addProfileFiles(CLI::App& sub) {
        text(sub, "--html", options.html, "FILE", "Save the profile as a self-contained page");
        text(sub, "--perfetto", options.perfetto, "FILE", "Save the estimated timeline as a trace for Perfetto");
    }

    void addExec() {
        CLI::App& sub =
            add("exec", exec, "Run assembly as one wave and print its registers",
                "add.s --target gfx1100 --set v0=1.5,2.5 --set v1=0x3f800000 --set exec=3",
                "REG is s0 to s105, v0 to v255, a pair such as v[2:3], exec, vcc, scc, m0 or a ttmp. VALUE is an\n"
                "integer, or a float if it has a point. One value fills every lane; a list gives lanes 0 upward\n"
                "and leaves the rest 0.\n\n");
        addFile(sub, "Assembly, which runs to s_endpgm or its end");
        text(sub, "--mode", options.mode, "HEX", "The MODE register; 0x3f0 by default");
        list(sub, "--set", options.settings, "REG=VALUE[,VALUE...]",
             "A register's first value; others are 0, and EXEC full");
        addEngine(sub);
        addTimeout(sub);
        addJson(sub);
    }

    void addHip() {
        CLI::App& sub = add("hip", hip, "Run an unmodified HIP program", "--target gfx1100 -- ./program --its-option");
        sub.add_option("PROGRAM", options.files, "After --, the program and its arguments")->required()->type_name("");
        text(sub, "--target", options.target, "GFX", "The GPU; by default one that the program has code for");
        addEngine(sub);
        sub.add_option("--threads", options.threads, "By default one per core")
            ->type_name("N")
            ->check(CLI::Range(1, 1024).description(""));
        addTimeout(sub);
        addNoCache(sub);
        sub.add_flag("--diff", options.diffsLaunches, "Run every launch on both engines, and compare them");
        text(sub, "--record", options.record, "FOLDER", "Save every launch as a recording");
        sub.add_flag("--profile", options.profilesLaunches, "Profile every launch, and report by kernel at the end");
        sub.add_flag("--check", options.checksLaunches, "Check every launch for hazards, and report at the end");
        text(sub, "--json", options.jsonFile, "FILE", "Save the profile or the findings as JSON");
        addProfileFiles(sub);
    }

    void addCompile() {
        CLI::App& sub =
            add("compile", compile, "Recompile kernels without running them", "saxpy.hsaco --block 256 --emit asm");
        sub.add_option("FILE", options.files, "Code objects, offload bundles, HIP programs, or assembly")
            ->required()
            ->type_name("");
        addTarget(sub);
        addRaw(sub);
        addKernel(sub, "Only this kernel");
        text(sub, "--block", options.block, "X[,Y[,Z]]",
             "The workgroup's size; by default the required one, or up to 256");
        choice(sub, "--emit", options.emit,
               {{"ir", WAVELIFT_EMIT_IR},
                {"llvm", WAVELIFT_EMIT_LLVM},
                {"asm", WAVELIFT_EMIT_ASSEMBLY},
                {"obj", WAVELIFT_EMIT_OBJECT}},
               "Print wavelift's IR, LLVM IR, host assembly or a host object");
        text(sub, "-o,--output", options.output, "FILE", "Write what --emit makes to this file");
        addCompilerOptions(sub);
        sub.add_flag("--keep-going", options.keepGoing, "Go on after a file or kernel fails");
        addJson(sub);
    }

    void addFuzz() {
        CLI::App& sub = add("fuzz", fuzz, "Run random programs on both engines, and shrink any that differ",
                            "--target gfx1100 --seed 1 --seconds 60");
        FuzzOptions& given = options.fuzz;
        text(sub, "--target", options.target, "GFX",
             "One GPU, wave-narrow or wave-wide; by default the GPUs take turns");
        text(sub, "--seed", given.seed, "N", "The same seed gives the same cases; 0 by default");
        text(sub, "--cases", given.cases, "N", "Of all shards together; 20000 unless --seconds is given");
        sub.add_option("--seconds", given.seconds, "Start no program after this long")
            ->type_name("N")
            ->check(checkSeconds);
        text(sub, "--shard", given.shard, "I/N", "Run only part I of N; I may count from 0 or from 1");
        addCompilerOptions(sub);
        sub.add_option("--max-failures", given.maxFailures, "Stop after this many; 10 by default")
            ->type_name("N")
            ->check(CLI::Range(1, 1'000'000).description(""));
        text(sub, "--save", given.folder, "FOLDER", "Where failures go; the current folder by default");
        addJson(sub);
    }

    void addInspection() {
        CLI::App& listing = add("disasm", disasm, "Print a file's code as assembly", "saxpy.hsaco");
        addFile(listing);
        addRaw(listing);
        addKernel(listing, "Only this kernel");

        CLI::App& about =
            add("info", info, "List a file's kernels and their arguments", "librocrand.so --target gfx1030");
        addFile(about);
        addKernel(about, "Only this kernel");
        addJson(about);

        CLI::App& opcodes = add("coverage", coverage, "List each opcode that LLVM knows as implemented or missing",
                                "--target gfx1100 --json");
        text(opcodes, "--target", options.target, "GFX", "Only this GPU's opcodes");
        addJson(opcodes);
    }

    static constexpr const char* launchExample =
        "saxpy.hsaco --global 1024 --block 256 \\\n"
        "      --arg i32=1024 --arg f32=2 --arg in=x.npy --arg inout=y.npy:result.npy";

    CLI::App app{"Runs AMD RDNA machine code on the CPU.", "wavelift"};
    Options options;
    Command chosen = nullptr;
};

} // namespace

int main(int argc, char** argv) { return CommandLine().run(argc, argv); }
