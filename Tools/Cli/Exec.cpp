// wavelift exec: runs assembly as one wave, from given registers, and prints the registers that it leaves.
#include "Api/Handles.hpp"
#include "Api/Listing.hpp"
#include "Tools/Cli/Numbers.hpp"
#include "Tools/Cli/Progress.hpp"
#include "Tools/Cli/Trace.hpp"

#include <llvm/ADT/StringExtras.h>

#include <span>

namespace wavelift::cli {
namespace {

using llvm::StringRef;

constexpr u32 usualMode = 0x3f0;
constexpr u32 scalarCount = WAVELIFT_SCC;

std::string scalarName(u32 index) {
    switch (index) {
    case WAVELIFT_VCC_LO: return "vcc_lo";
    case WAVELIFT_VCC_HI: return "vcc_hi";
    case WAVELIFT_M0: return "m0";
    case WAVELIFT_EXEC_LO: return "exec_lo";
    case WAVELIFT_EXEC_HI: return "exec_hi";
    default: break;
    }
    if (index > WAVELIFT_M0) return "";
    return index < WAVELIFT_SGPR_COUNT ? fmt::format("s{}", index) : fmt::format("ttmp{}", index - WAVELIFT_TTMP0);
}

struct Register {
    bool isVector = false;
    u32 index = 0;
    u32 dwords = 1;
};

class Wave {
public:
    explicit Wave(wavelift_kernel& kernel)
        : kernel(kernel), laneCount(kernelOf(kernel).info.abi.waveSize),
          vectorCount(maxVgprs(kernelOf(kernel).object.target.generation)) {
        std::fill_n(&scalars[WAVELIFT_EXEC_LO], maskDwords(), ~0U);
    }

    void run(const Input& input, const Options& options) {
        const wavelift_wave_options wanted{.engine = options.engine, .timeout_seconds = options.timeout};
        wavelift_wave* wave = nullptr;
        input.check(wavelift_wave_create(&kernel, &wanted, &wave));
        const std::unique_ptr<wavelift_wave, void (*)(wavelift_wave*)> owned(wave, wavelift_wave_destroy);
        markDestinations();
        const auto scalarsBefore = scalars;
        const auto vectorsBefore = vectors;
        input.check(wavelift_wave_set_scalars(wave, 0, scalars.size(), scalars.data()));
        input.check(wavelift_wave_set_scalars(wave, WAVELIFT_MODE, 1, &mode));
        input.check(wavelift_wave_set_vectors(wave, 0, vectorCount, vectors.data()));
        input.check(wavelift_wave_run(wave, WAVELIFT_STOP_AT_END));
        input.check(wavelift_wave_get_scalars(wave, 0, scalars.size(), scalars.data()));
        input.check(wavelift_wave_get_scalars(wave, WAVELIFT_MODE, 1, &mode));
        input.check(wavelift_wave_get_vectors(wave, 0, vectorCount, vectors.data()));
        for (u32 index = 0; index < scalarCount; ++index)
            scalarWritten[index] |= scalars[index] != scalarsBefore[index];
        for (size_t index = 0; index < vectors.size(); ++index)
            if (vectors[index] != vectorsBefore[index]) vectorShown[index / laneCount] = true;
    }

    void set(const std::string& setting) {
        const std::string what = "--set " + setting;
        const auto [key, list] = StringRef(setting).split('=');
        const std::string name = key.trim().lower();
        if (list.empty()) refuse("{}: expected REG=VALUE, as in v0=7", what);
        if (name == "scc") {
            scalars[WAVELIFT_SCC] = parseCount(list, what);
            if (scalars[WAVELIFT_SCC] > 1) refuse("{}: SCC is 0 or 1", what);
            return;
        }
        const Register place = registerNamed(name, what);
        std::vector<u64> values;
        for (const StringRef value : llvm::split(list, ',')) values.push_back(parseValue(value, place.dwords, what));
        const u32 lanes = place.isVector ? laneCount : 1;
        if (values.size() > lanes) refuse("{}: {} takes at most {} value{}", what, name, lanes, lanes > 1 ? "s" : "");
        values.resize(lanes, values.size() == 1 ? values.front() : 0);
        for (u32 index = place.index; index < place.index + place.dwords; ++index) {
            if (place.isVector)
                vectorShown[index] = true;
            else
                scalarSet[index] = true;
            u32* lane = place.isVector ? &vectors[index * laneCount] : &scalars[index];
            for (const u64 value : values) *lane++ = value >> (32 * (index - place.index));
        }
    }

    /// Visits each register to show, with its value or its lanes' values.
    void forEachShown(llvm::function_ref<void(const std::string&, u64)> scalar,
                      llvm::function_ref<void(const std::string&, std::span<const u32>)> vector) const {
        scalar("exec", mask(WAVELIFT_EXEC_LO));
        scalar("vcc", mask(WAVELIFT_VCC_LO));
        scalar("scc", scalars[WAVELIFT_SCC]);
        scalar("mode", mode);
        for (u32 index = 0; index < scalarCount; ++index) {
            const bool isInMask = index - WAVELIFT_EXEC_LO < maskDwords() || index - WAVELIFT_VCC_LO < maskDwords();
            if (scalarSet[index] || (scalarWritten[index] && !isInMask)) scalar(scalarName(index), scalars[index]);
        }
        for (u32 index = 0; index < vectorCount; ++index)
            if (vectorShown[index]) vector(fmt::format("v{}", index), {&vectors[index * laneCount], laneCount});
    }

    u32 mode = usualMode;

private:
    /// A register is shown if an instruction has it as a destination, even where its value stays the same.
    void markDestinations() {
        const auto mark = [&](const RdnaOperand& operand) {
            if (operand.isScalar()) std::fill_n(&scalarWritten[operand.index], operand.dwords, true);
            if (operand.isVector()) std::fill_n(vectorShown.begin() + operand.index, operand.dwords, true);
        };
        u32 msbs = mode;
        const Kernel& loaded = kernelOf(kernel);
        forEachInstruction(loaded.object, laneCount, rangeOf(loaded), [&](u64, const RdnaDecodeResult& plain, auto) {
            const RdnaDecodeResult decoded = plain.ok() ? withVgprMsbs(plain.instruction, msbs) : plain;
            if (!decoded.ok()) return;
            const RdnaInstruction& instruction = decoded.instruction;
            if (instruction.opcode == RdnaOpcode::S_SET_VGPR_MSB) msbs = VgprMsbs::set(msbs, instruction.src[0].value);
            for (const RdnaOperand& operand : instruction.dst) mark(operand);
            mark(instruction.dual.dst);
        });
    }

    u32 maskDwords() const { return laneCount / 32; }

    u64 mask(u32 index) const { return (scalars[index] | u64{scalars[index + 1]} << 32) & lowBits(laneCount); }

    Register registerNamed(StringRef name, const std::string& what) const {
        if (name == "exec") return {false, WAVELIFT_EXEC_LO, maskDwords()};
        if (name == "vcc") return {false, WAVELIFT_VCC_LO, maskDwords()};
        for (u32 index = WAVELIFT_SGPR_COUNT; index < scalarCount; ++index)
            if (!name.empty() && name == scalarName(index)) return {false, index};

        Register place{.isVector = name.starts_with("v")};
        StringRef number = name.substr(1);
        const bool isRange = number.consume_front("[") && number.consume_back("]");
        const auto [first, last] = isRange ? number.split(':') : std::pair(number, number);
        u32 lastIndex = 0;
        if ((!place.isVector && !name.starts_with("s")) || first.getAsInteger(10, place.index) ||
            last.getAsInteger(10, lastIndex) || lastIndex < place.index || lastIndex - place.index > 1 ||
            lastIndex >= (place.isVector ? vectorCount : u32{WAVELIFT_SGPR_COUNT}))
            refuse("{}: '{}' is not one of s0 to s105, v0 to v{}, a pair such as v[2:3], exec, vcc, scc, m0 or a ttmp",
                   what, name.str(), vectorCount - 1);
        place.dwords = lastIndex - place.index + 1;
        return place;
    }

    static u64 parseValue(StringRef text, u32 dwords, const std::string& what) {
        const bool isFloat = text.contains('.') || text.contains_insensitive("inf") || text.contains_insensitive("nan");
        return parseNumber(text, {isFloat ? 'f' : text.trim().starts_with("-") ? 'i' : 'u', 4 * dwords}, what);
    }

    wavelift_kernel& kernel;
    const u32 laneCount;
    const u32 vectorCount;
    std::array<u32, scalarCount + 1> scalars{}; // and SCC
    std::vector<u32> vectors = std::vector<u32>(size_t{vectorCount} * laneCount);
    std::array<bool, scalarCount> scalarSet{};
    std::array<bool, scalarCount> scalarWritten{};
    std::vector<bool> vectorShown = std::vector<bool>(vectorCount);
};

} // namespace

ExitStatus exec(const Options& options) {
    Progress progress("running " + options.files.front());
    const Input input(options.files.front(), options, Input::Format::Assembly);
    Wave wave(*input.kernel({}));
    if (llvm::StringRef mode = options.mode; !mode.empty()) {
        mode.consume_front_insensitive("0x");
        if (mode.getAsInteger(16, wave.mode)) refuse("--mode: '{}' is not 32 bits in hexadecimal", options.mode);
    }
    for (const std::string& setting : options.settings) wave.set(setting);
    wave.run(input, options);
    progress.end();

    if (options.json) {
        json::Object registers;
        wave.forEachShown([&](const std::string& name, u64 value) { registers[name] = value; },
                          [&](const std::string& name, auto lanes) { registers[name] = json::Array(lanes); });
        printJson(std::move(registers));
    } else {
        wave.forEachShown([](const std::string& name, u64 value) { print("{:<8}{:#010x}\n", name, value); },
                          printLanes);
    }
    return Success;
}

} // namespace wavelift::cli
