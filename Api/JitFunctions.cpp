// Careful code is compiled apart from fast code, even by another process, and shares its frame layout. So translation
// and the passes must be deterministic.
#include "Api/JitFunctions.hpp"

#include "Api/Background.hpp"
#include "Ir/IrText.hpp"
#include "Support/Error.hpp"

#include <chrono>

namespace wavelift {
namespace {

class Stopwatch {
public:
    explicit Stopwatch(std::atomic<double>& total) : total(total) {}
    Stopwatch(const Stopwatch&) = delete;
    Stopwatch& operator=(const Stopwatch&) = delete;
    ~Stopwatch() {
        total += std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    }

private:
    std::atomic<double>& total;
    std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
};

double secondsToCompile(const IrFunction& translation) {
    constexpr double secondsPerValue = 20e-6;
    return secondsPerValue * static_cast<double>(translation.values.size());
}

template <class Archive>
void archive(Archive& with, LoadedFunction& description, HostCode& code) {
    with(description.instructions, description.unsupportedPcs, description.usesState, description.hasGuards);
    code.archive(with);
}

std::shared_ptr<LoadedFunction> blankFunction(const Specialisation& key) {
    auto function = std::make_shared<LoadedFunction>();
    function->key = key;
    return function;
}

} // namespace

JitFunctions::JitFunctions(std::shared_ptr<HostCompiler> compiler, const JitSource& source, const JitOptions& options)
    : compiler(std::move(compiler)), source(source), options(options), name(options.name) {}

std::shared_ptr<LoadedFunction> JitFunctions::obtain(const Specialisation& key, JitEffort effort) {
    return obtain(key, effort, [](const IrFunction&) { return true; });
}

std::optional<double> JitFunctions::compileWithin(const Specialisation& key, double seconds) {
    double guess = 0;
    const auto isQuick = [&](const IrFunction& translation) {
        return (guess = secondsToCompile(translation)) <= seconds;
    };
    return obtain(key, JitEffort::Compile, isQuick) ? std::nullopt : std::optional(guess);
}

std::shared_ptr<LoadedFunction> JitFunctions::obtain(const Specialisation& key, JitEffort effort,
                                                     const std::function<bool(const IrFunction&)>& wants) {
    const bool reuses = effort != JitEffort::Recompile;
    if (auto known = reuses ? find(key) : nullptr; known || effort == JitEffort::Find) return known;
    std::unique_lock lock(compileMutex, std::defer_lock);
    if (effort != JitEffort::Load) lock.lock();
    if (auto known = reuses ? find(key) : nullptr) return known;

    const Stopwatch stopwatch(milliseconds);
    std::shared_ptr<LoadedFunction> function = blankFunction(key);
    const IrVariant variant = options.carefulOnly ? IrVariant::Careful : IrVariant::Fast;
    if (!reuses || !read(*function, variant, function->fast)) {
        if (effort == JitEffort::Load) return nullptr;
        IrFunction translation = translated(*function);
        if (!wants(translation)) return nullptr;
        compile(std::move(translation), *function, variant, function->fast);
    }
    return add(std::move(function));
}

const HostCode& JitFunctions::careful(const std::shared_ptr<LoadedFunction>& function) {
    if (function->hasCareful) return function->careful;
    const std::lock_guard lock(compileMutex);
    if (function->hasCareful) return function->careful;
    const Stopwatch stopwatch(milliseconds);
    const std::shared_ptr<LoadedFunction> description = blankFunction(function->key);
    if (!read(*description, IrVariant::Careful, function->careful))
        compile(translated(*description), *description, IrVariant::Careful, function->careful);
    function->hasCareful = true;
    find(function->key); // which counts its new size
    return function->careful;
}

std::vector<std::shared_ptr<LoadedFunction>> JitFunctions::lackingCarefulCode() {
    const std::lock_guard lock(mutex);
    std::vector<std::shared_ptr<LoadedFunction>> lacking;
    for (const auto& [key, weak] : functions)
        if (auto function = weak.lock(); function && function->hasGuards && !function->hasCareful)
            lacking.push_back(std::move(function));
    return lacking;
}

std::string JitFunctions::emit(const Specialisation& key, JitOutput output) {
    const std::shared_ptr<LoadedFunction> description = blankFunction(key);
    const IrFunction variant = lower(translated(*description), *description, IrVariant::Fast);
    if (output == JitOutput::Ir) return printFunction(variant);
    return compiler->emit(variant, output == JitOutput::Llvm       ? HostOutput::Llvm
                                   : output == JitOutput::Assembly ? HostOutput::Assembly
                                                                   : HostOutput::Object);
}

void JitFunctions::abandon() {
    const std::scoped_lock lock(codeMutex, mutex);
    isAbandoned = true;
    for (const auto& [key, function] : functions) compiler->budget().release(function.lock().get());
    functions.clear();
}

bool JitFunctions::isWanted() const { return !isAbandoned && !Background::holdsUpExit(); }

void JitFunctions::checkWanted() const {
    if (!isWanted()) fail(ErrorCode::BadInput, "the module of kernel '{}' was destroyed", name);
}

std::shared_ptr<LoadedFunction> JitFunctions::find(const Specialisation& key) {
    const std::lock_guard lock(mutex);
    const auto known = functions.find(key);
    std::shared_ptr<LoadedFunction> function = known != functions.end() ? known->second.lock() : nullptr;
    if (function) compiler->budget().keep(function, function->residentBytes());
    return function;
}

std::shared_ptr<LoadedFunction> JitFunctions::add(std::shared_ptr<LoadedFunction> function) {
    const std::lock_guard lock(mutex);
    checkWanted();
    std::erase_if(functions, [](const auto& entry) { return entry.second.expired(); });
    std::weak_ptr<LoadedFunction>& place = functions[function->key];
    if (auto earlier = place.lock()) function = std::move(earlier);
    place = function;
    compiler->budget().keep(function, function->residentBytes());
    return function;
}

// Fields are named by position, so that a new one does not build until it is in the key.
std::optional<Digest> JitFunctions::diskKey(const Specialisation& key, IrVariant variant) {
    const auto& [passLimit, verify, cutInterval, carefulOnly, watch, waveWatch, onlyForSymbols, codeDigest] = options;
    if (!compiler->disk().isOn() || passLimit || verify || cutInterval || carefulOnly || source.isWatched())
        return std::nullopt;
    std::call_once(digested, [this] {
        const std::lock_guard lock(codeMutex);
        checkWanted();
        ByteWriter writer;
        source.describe(writer);
        programDigest = digestOf(writer.bytes);
    });
    const auto& [groupSize, ldsBytes, scratchBytesPerLane, constantBytes, clusterSize, from] = key;
    const auto [pc, mode] = from.value_or(Place{});
    ByteWriter writer = compiler->startKey();
    writer(programDigest, variant, groupSize.value_or(Dim3{}), ldsBytes, scratchBytesPerLane, constantBytes,
           clusterSize, from.has_value(), pc, mode);
    return digestOf(writer.bytes);
}

bool JitFunctions::read(LoadedFunction& description, IrVariant variant, HostCode& code) {
    const std::optional<Digest> key = diskKey(description.key, variant);
    const std::optional<std::string> entry = key ? compiler->disk().load(*key) : std::nullopt;
    if (!entry) return false;
    ByteReader reader{*entry};
    archive(reader, description, code);
    compiler->load(code);
    return true;
}

void JitFunctions::compile(IrFunction translation, LoadedFunction& description, IrVariant variant, HostCode& code) {
    const std::optional<Digest> key = diskKey(description.key, variant);
    code = compiler->generate(lower(std::move(translation), description, variant), source.entryPc(),
                              [this] { return isWanted(); });
    checkWanted();
    if (key) {
        ByteWriter writer;
        archive(writer, description, code);
        compiler->disk().store(*key, writer.bytes);
    }
    compiler->load(code);
}

IrFunction JitFunctions::translated(LoadedFunction& description) {
    const std::lock_guard lock(codeMutex);
    checkWanted();
    return source.translate(description.key, description);
}

IrFunction JitFunctions::lower(IrFunction function, LoadedFunction& description, IrVariant variant) {
    IrPipelineOptions pipeline{.host = compiler->host(), .passLimit = options.passLimit, .verify = options.verify};
    if (options.cutInterval) pipeline.host.cutInterval = *options.cutInterval;
    function.name = variant == IrVariant::Careful ? name + ".careful" : name;
    pipeline.afterPass = [this] { checkWanted(); };
    optimise(function, pipeline);
    function.forEachValue([&](IrValue value) { description.hasGuards |= function[value].op == IrOpcode::Guard; });
    return makeVariant(std::move(function), variant, pipeline);
}

} // namespace wavelift
