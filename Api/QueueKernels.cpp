#include "Api/QueueKernels.hpp"

namespace wavelift {

u64 QueueKernels::add(wavelift_kernel& kernel) {
    const Kernel& given = kernelOf(kernel, "a queue");
    if (kernel.module.context != context)
        fail(ErrorCode::BadInput, "kernel '{}' belongs to another context than the queue", given.info.name);
    if (!runsOn(given.object.target, target))
        fail(ErrorCode::BadInput, "kernel '{}' is for {}, but the queue is for {}", given.info.name,
             given.object.target.name, target.name);
    // No descriptor can be where an instruction is.
    const u64 entry = given.object.codeAddress() + given.info.entryPc;
    added[entry] = std::shared_ptr<wavelift_kernel>(kernel.module.shared_from_this(), &kernel);
    return entry;
}

wavelift_kernel& QueueKernels::find(const PacketMemory& memory, u64 kernelObject) {
    if (const auto known = added.find(kernelObject); known != added.end()) return *known->second;
    auto descriptor = memory.read(kernelObject, kernelDescriptorBytes, kernelDescriptorBytes, "the kernel descriptor");
    auto known = loaded.find(kernelObject);
    if (known == loaded.end() || known->second.descriptor != descriptor || !known->second.code.isCurrent(memory)) {
        constexpr size_t maxLoaded = 4096;
        if (loaded.size() == maxLoaded) loaded.clear();
        known = loaded.insert_or_assign(kernelObject, load(memory, kernelObject, std::move(descriptor))).first;
    }
    return known->second.module->kernels.front();
}

QueueKernels::Loaded QueueKernels::load(const PacketMemory& memory, u64 address, std::vector<u8> descriptor) const {
    const auto [entryOffset, abi] = readKernelDescriptor(target, descriptor.data());
    const u64 entry = address + entryOffset;
    if (entry % 4 != 0)
        fail(ErrorCode::BadInput, "the kernel descriptor at {:#x} gives a misaligned entry, {:#x}", address, entry);
    GuestCode code = GuestCode::find(memory, target, abi.waveSize, entry);

    CodeObject object{.target = target,
                      .image = std::make_unique<GuestImage>(code.address, code.bytes.size()),
                      .text = {0, code.bytes.size()}};
    std::ranges::copy(code.bytes, object.image->bytes().begin());
    const std::string name = fmt::format("kernel_{:x}", entry);
    const u64 entryPc = entry - code.address;
    object.kernels = {{.name = name, .entryPc = entryPc, .abi = abi}};
    if (entryPc != 0) object.functions.push_back({.name = fmt::format("code_{:x}", code.address)});
    object.functions.push_back({.name = name, .pc = entryPc, .isKernel = true});
    return {std::move(descriptor), std::move(code),
            std::make_shared<wavelift_module>(context, Module::of(context->context, std::move(object)))};
}

} // namespace wavelift
