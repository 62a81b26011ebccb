#include "Api/Module.hpp"

#include "Api/Assembler/Assembler.hpp"
#include "Api/Loader/Loader.hpp"
#include "Api/WaveKernel.hpp"
#include "Support/Error.hpp"

#include <algorithm>

namespace wavelift {
namespace {

void checkWaveSize(u32 waveSize) {
    if (waveSize != 32 && waveSize != 64) fail(ErrorCode::BadInput, "a wave has 32 or 64 lanes, not {}", waveSize);
}

void checkTarget(const CodeObject& object, const std::optional<RdnaTarget>& target) {
    if (target && !runsOn(object.target, *target))
        fail(ErrorCode::BadInput, "the code is for {}, not {}", object.target.name, target->name);
}

void addBareKernel(CodeObject& object, const RdnaKernel& abi) {
    const std::string name(Module::bareKernelName);
    object.kernels = {{.name = name, .abi = abi}};
    if (!object.functionAt(0)) object.functions.insert(object.functions.begin(), {.name = name});
    object.functions.front().isKernel = true;
}

} // namespace

void Module::add(Context& context, CodeObject object) {
    for (const CodeSymbol& function : object.functions)
        if (!function.isKernel) object.calleePcs.push_back(function.pc);
    object.digest = std::make_shared<CodeDigest>();
    const CodeObject& kept = *objects.emplace_back(std::make_unique<CodeObject>(std::move(object)));
    for (const KernelInfo& info : kept.kernels) add(std::make_unique<Kernel>(context, kept, info));
}

void Module::add(std::unique_ptr<GuestKernel> kernel) {
    if (!kernel->name().empty()) kernelsByName.emplace(kernel->name(), kernels.size());
    kernels.push_back(std::move(kernel));
}

Module Module::of(Context& context, CodeObject object) {
    Module module;
    module.add(context, std::move(object));
    return module;
}

Module Module::of(Context& context, std::vector<wave::Program> programs) {
    Module module;
    for (wave::Program& program : programs) module.add(std::make_unique<WaveKernel>(context, std::move(program)));
    return module;
}

Module Module::load(Context& context, std::span<const u8> file, const std::optional<RdnaTarget>& target) {
    Module module;
    forEachCodeObject(file, target, [&](std::span<const u8> elf) {
        CodeObject object = loadCodeObject(context.space, elf);
        checkTarget(object, target);
        // An assembler's output for text without descriptors.
        if (object.kernels.empty() && object.functions.empty() && !object.code().empty())
            addBareKernel(object, RdnaKernel::bare(object.target, 32));
        module.add(context, std::move(object));
    });
    return module;
}

Module Module::assemble(Context& context, std::string_view text, const std::optional<RdnaTarget>& target,
                        u32 waveSize) {
    if (waveSize != 0) checkWaveSize(waveSize);
    const AssembledText assembled = wavelift::assemble(text, target, waveSize);
    CodeObject object = loadCodeObject(context.space, assembled.elf);
    checkTarget(object, target);
    if (!object.undefinedSymbols.empty())
        fail(ErrorCode::BadInput, "symbol '{}' is not defined", object.undefinedSymbols.front());
    if (assembled.isBare && object.kernels.empty()) {
        addBareKernel(object, RdnaKernel::bare(object.target, assembled.waveSize));
        object.appendedBytes = std::min<u64>(sizeof(u32), object.code().size());
    }
    return of(context, std::move(object));
}

Module Module::raw(Context& context, std::span<const u8> code, const RdnaKernel& abi, u64 address) {
    checkWaveSize(abi.waveSize);
    if (abi.waveSize == 64 && !abi.target.hasWave64())
        fail(ErrorCode::BadInput, "{} has no wave64 mode", abi.target.name);
    if (code.empty()) fail(ErrorCode::BadInput, "the code is empty");
    if (address % 4 != 0)
        fail(ErrorCode::BadInput, "code cannot start at {:#x}, which is not a multiple of 4", address);
    CodeObject object{.target = abi.target,
                      .image = address != 0 ? std::make_unique<GuestImage>(address, code.size())
                                            : std::make_unique<GuestImage>(context.space, code.size()),
                      .text = {0, code.size()}};
    std::ranges::copy(code, object.image->bytes().begin());
    addBareKernel(object, abi);
    return of(context, std::move(object));
}

bool Module::hasCode() const {
    return std::ranges::any_of(objects,
                               [](const auto& object) { return object->code().size() > object->appendedBytes; });
}

void Module::reset() {
    for (const auto& object : objects) object->image->restoreVariables();
}

size_t Module::findKernel(std::string_view name) const {
    if (kernels.empty()) fail(ErrorCode::BadInput, "it has no kernels");
    if (name.empty() && kernels.size() == 1) return 0;
    const auto isOrdinary = [](const auto& kernel) { return kernel->role() == KernelInfo::Role::Ordinary; };
    if (name.empty() && std::ranges::count_if(kernels, isOrdinary) == 1)
        return std::ranges::find_if(kernels, isOrdinary) - kernels.begin();
    if (const auto found = kernelsByName.find(name); found != kernelsByName.end()) return found->second;

    constexpr size_t maxListed = 40;
    std::string names;
    for (size_t index = 0; index < std::min(kernels.size(), maxListed); ++index)
        names += "\n  " + kernels[index]->name();
    if (kernels.size() > maxListed) names += fmt::format("\n  and {} more", kernels.size() - maxListed);
    if (name.empty()) fail(ErrorCode::BadInput, "it has {} kernels; name one of:{}", kernels.size(), names);
    fail(ErrorCode::BadInput, "no kernel is named '{}'; there are:{}", name, names);
}

} // namespace wavelift
