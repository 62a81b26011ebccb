// wavelift exec: runs assembly as one wave, from given registers, and prints the registers that it leaves.
#include "Tools/Cli/Numbers.hpp"
#include "Tools/Cli/Trace.hpp"

#include <llvm/ADT/StringExtras.h>

#include <span>

namespace wavelift::cli {
namespace {

using llvm::StringRef;

constexpr u32 usualMode = 0x3f0;
constexpr u32 scalarCount = std::extent_v<decltype(wavelift_wave::scalars)>;
constexpr u32 vectorCount = std::extent_v<decltype(wavelift_wave::vectors)>;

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
    explicit Wave(u32 laneCount) : laneCount(laneCount) {
        std::fill_n(&state->scalars[WAVELIFT_EXEC_LO], maskDwords(), ~0U);
        state->mode = usualMode;
    }

    void set(const std::string& setting) {
        const std::string what = "--set " + setting;
        const auto [key, list] = StringRef(setting).split('=');
        const std::string name = key.trim().lower();
        if (list.empty()) refuse("{}: expected REG=VALUE, as in v0=7", what);
        if (name == "scc") {
            state->scc = parseCount(list, what);
            if (state->scc > 1) refuse("{}: SCC is 0 or 1", what);
            return;
        }
        const Register place = registerNamed(name, what);
        std::vector<u64> values;
        for (const StringRef value : llvm::split(list, ',')) values.push_back(parseValue(value, place.dwords, what));
        const u32 lanes = place.isVector ? laneCount : 1;
        if (values.size() > lanes) refuse("{}: {} takes at most {} value{}", what, name, lanes, lanes > 1 ? "s" : "");
        values.resize(lanes, values.size() == 1 ? values.front() : 0);
        for (u32 index = place.index; index < place.index + place.dwords; ++index) {
            (place.isVector ? vectorSet[index] : scalarSet[index]) = true;
            u32* lane = place.isVector ? state->vectors[index] : &state->scalars[index];
            for (const u64 value : values) *lane++ = value >> (32 * (index - place.index));
        }
    }

    /// Visits each register to show, with its value or its lanes' values.
    void forEachShown(llvm::function_ref<void(const std::string&, u64)> scalar,
                      llvm::function_ref<void(const std::string&, std::span<const u32>)> vector) const {
        scalar("exec", mask(WAVELIFT_EXEC_LO));
        scalar("vcc", mask(WAVELIFT_VCC_LO));
        scalar("scc", state->scc);
        scalar("mode", state->mode);
        for (u32 index = 0; index < scalarCount; ++index) {
            const bool isInMask = index - WAVELIFT_EXEC_LO < maskDwords() || index - WAVELIFT_VCC_LO < maskDwords();
            if (scalarSet[index] || (state->scalar_written[index] && !isInMask))
                scalar(scalarName(index), state->scalars[index]);
        }
        for (u32 index = 0; index < vectorCount; ++index)
            if (vectorSet[index] || state->vector_written[index])
                vector(fmt::format("v{}", index), {state->vectors[index], laneCount});
    }

    const std::unique_ptr<wavelift_wave> state = std::make_unique<wavelift_wave>();

private:
    u32 maskDwords() const { return laneCount / 32; }

    u64 mask(u32 index) const {
        return (state->scalars[index] | u64{state->scalars[index + 1]} << 32) & lowBits(laneCount);
    }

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
            refuse("{}: '{}' is not one of s0 to s105, v0 to v255, a pair such as v[2:3], exec, vcc, scc, m0 or a ttmp",
                   what, name.str());
        place.dwords = lastIndex - place.index + 1;
        return place;
    }

    static u64 parseValue(StringRef text, u32 dwords, const std::string& what) {
        const bool isFloat = text.contains('.') || text.contains_insensitive("inf") || text.contains_insensitive("nan");
        return parseNumber(text, {isFloat ? 'f' : text.trim().starts_with("-") ? 'i' : 'u', 4 * dwords}, what);
    }

    u32 laneCount;
    std::array<bool, scalarCount> scalarSet{};
    std::array<bool, vectorCount> vectorSet{};
};

} // namespace

ExitStatus exec(const Options& options) {
    const Input input(options.files.front(), options, Input::Format::Assembly);
    wavelift_kernel* kernel = input.kernel({});
    Wave wave(wavelift_kernel_get_info(kernel)->wave_size);
    if (llvm::StringRef mode = options.mode; !mode.empty()) {
        mode.consume_front_insensitive("0x");
        if (mode.getAsInteger(16, wave.state->mode)) refuse("--mode: '{}' is not 32 bits in hexadecimal", options.mode);
    }
    for (const std::string& setting : options.settings) wave.set(setting);
    input.check(wavelift_run_wave(kernel, wave.state.get(), options.engine, options.timeout));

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
