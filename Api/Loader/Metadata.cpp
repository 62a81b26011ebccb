// The kernels' arguments and limits, from a code object's MessagePack note.
#include "Api/Loader/Loader.hpp"
#include "Support/Error.hpp"

#include <llvm/BinaryFormat/MsgPackReader.h>

#include <algorithm>
#include <limits>
#include <unordered_map>

namespace wavelift {
namespace {

namespace msgpack = llvm::msgpack;

[[noreturn]] void damaged(std::string_view cause) {
    fail(ErrorCode::BadInput, "the code object's metadata is damaged: {}", cause);
}

/// LLVM's own document class trusts its input, so we keep a tree over its checked reader.
struct Node {
    msgpack::Object value;
    std::vector<Node> children; // a map's keys and values alternate

    std::string_view text() const { return value.Kind == msgpack::Type::String ? value.Raw : llvm::StringRef(); }

    u32 number() const {
        const bool isInteger = value.Kind == msgpack::Type::UInt || value.Kind == msgpack::Type::Int;
        if (!isInteger || value.UInt > std::numeric_limits<u32>::max()) damaged("a size or offset is not a number");
        return value.UInt;
    }

    const Node* find(std::string_view key) const {
        if (value.Kind != msgpack::Type::Map) return nullptr;
        for (size_t index = 0; index < children.size(); index += 2)
            if (children[index].text() == key) return &children[index + 1];
        return nullptr;
    }

    std::string_view text(std::string_view key) const { return find(key) ? find(key)->text() : ""; }
    u32 number(std::string_view key, u32 absent) const { return find(key) ? find(key)->number() : absent; }
    std::span<const Node> list(std::string_view key) const {
        return find(key) ? std::span(find(key)->children) : std::span<const Node>();
    }
};

Node readNode(msgpack::Reader& reader, unsigned depth) {
    constexpr unsigned maxDepth = 32;
    if (depth > maxDepth) damaged("it is nested too deeply");
    Node node;
    auto wasRead = reader.read(node.value);
    if (!wasRead) damaged(toString(wasRead.takeError()));
    if (!*wasRead) damaged("it ends early");
    const u64 perEntry = node.value.Kind == msgpack::Type::Map ? 2 : node.value.Kind == msgpack::Type::Array ? 1 : 0;
    for (u64 left = perEntry != 0 ? perEntry * node.value.Length : 0; left != 0; --left)
        node.children.push_back(readNode(reader, depth + 1));
    return node;
}

KernelArgument::Kind argumentKind(std::string_view valueKind) {
    using enum KernelArgument::Kind;
    if (valueKind == "by_value") return Value;
    if (valueKind == "global_buffer") return Buffer;
    return valueKind == "dynamic_shared_pointer" ? Local : Other;
}

void addArgument(const Node& node, KernelInfo& kernel) {
    const std::string_view valueKind = node.text(".value_kind");
    const u32 offset = node.number(".offset", 0), size = node.number(".size", 0);
    if (u64{offset} + size > RdnaKernel::maxArgumentBytes)
        fail(ErrorCode::OverLimit, "the arguments of kernel '{}' are over the limit of {} bytes", kernel.name,
             RdnaKernel::maxArgumentBytes);
    kernel.abi.argumentBytes = std::max(kernel.abi.argumentBytes, offset + size);
    if (!valueKind.starts_with("hidden_")) {
        kernel.arguments->push_back({.kind = argumentKind(valueKind),
                                     .name = std::string(node.text(".name")),
                                     .typeName = std::string(node.text(".type_name")),
                                     .offset = offset,
                                     .size = size,
                                     .alignment = std::max(node.number(".pointee_align", 1), 1U)});
    } else if (const auto hidden = RdnaHiddenArgument::named(valueKind, offset, size)) {
        kernel.abi.hiddenArguments.push_back(*hidden);
    } else {
        kernel.runtimeArguments.push_back({.name = std::string(valueKind), .offset = offset, .size = size});
    }
}

void describeKernel(const Node& node, KernelInfo& kernel) {
    kernel.abi.argumentBytes = std::max(kernel.abi.argumentBytes, node.number(".kernarg_segment_size", 0));
    // Assembly often declares the segment's size and leaves its arguments out.
    if (node.find(".args") || kernel.abi.argumentBytes == 0) kernel.arguments.emplace();
    for (const Node& argument : node.list(".args")) addArgument(argument, kernel);
    if (node.text(".kind") == "init") kernel.role = KernelInfo::Role::Constructor;
    if (node.text(".kind") == "fini") kernel.role = KernelInfo::Role::Destructor;
    kernel.maxGroupSize = node.number(".max_flat_workgroup_size", maxWorkgroupSize);
    if (const auto size = node.list(".reqd_workgroup_size"); size.size() == 3 && size[0].number() != 0)
        kernel.requiredGroupSize = Dim3{size[0].number(), size[1].number(), size[2].number()};
    if (const auto size = node.list(".cluster_dims"); size.size() == 3)
        kernel.abi.requiredClusterSize = {size[0].number(), size[1].number(), size[2].number()};
}

} // namespace

void applyMetadata(std::string_view note, std::span<KernelInfo> kernels) {
    std::unordered_map<std::string, KernelInfo*> byDescriptor;
    for (KernelInfo& kernel : kernels) byDescriptor.emplace(kernel.name + ".kd", &kernel);
    msgpack::Reader reader{llvm::StringRef(note)};
    const Node root = readNode(reader, 0);
    for (const Node& node : root.list("amdhsa.kernels")) {
        const auto kernel = byDescriptor.find(std::string(node.text(".symbol")));
        if (kernel == byDescriptor.end())
            damaged(fmt::format("it lists kernel '{}', which has no descriptor", node.text(".name")));
        describeKernel(node, *kernel->second);
    }
}

} // namespace wavelift
