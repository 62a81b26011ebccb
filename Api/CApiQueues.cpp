// The C API: queues.
#include "Api/QueueKernels.hpp"
#include "RdnaAbi/Queues/AqlProcessor.hpp"
#include "RdnaAbi/Queues/SdmaProcessor.hpp"

using namespace wavelift;

static_assert(sizeof(wavelift_queue_options) == 256, "a new field takes its place from `reserved`");

namespace {

/// Carries what a dispatch returned out through its packet.
struct KernelFailure {
    wavelift_error* error;
};

RingLayout ringOf(const wavelift_queue_options& options, u32 alignment) {
    const u64 address = options.ring_address, bytes = options.ring_bytes;
    if (bytes < AqlProcessor::packetBytes || !std::has_single_bit(bytes))
        fail(ErrorCode::BadInput, "a ring's size must be a power of two from {} up, not {}", AqlProcessor::packetBytes,
             bytes);
    if (address % alignment != 0)
        fail(ErrorCode::BadInput, "the ring's address, {:#x}, is not a multiple of {}", address, alignment);
    if (address >= AddressSpace::limit || bytes > AddressSpace::limit - address)
        fail(ErrorCode::BadInput, "a ring of {} bytes at {:#x} passes the last guest address", bytes, address);
    if (options.read_pointer_address % sizeof(u64) != 0)
        fail(ErrorCode::BadInput, "the read pointer's address, {:#x}, is not a multiple of 8",
             options.read_pointer_address);
    return {address, bytes, options.read_pointer_address};
}

RdnaTarget targetOf(const wavelift_queue_options& options) {
    const auto target = optionalTarget(options.target);
    if (!target) fail(ErrorCode::BadInput, "a queue needs a target, such as gfx1100");
    return *target;
}

std::vector<u8> readArguments(const PacketMemory& memory, const KernelInfo& kernel, u64 address) {
    // With an argument list, the hidden arguments are ours to write. Without a size, the kernel may read anything.
    constexpr u32 usualLimit = 4096;
    const u32 declared = std::min(kernel.abi.argumentBytes, RdnaKernel::maxArgumentBytes);
    const u64 needed = kernel.explicitBytes().value_or(declared);
    const u32 unknown = address != 0 ? usualLimit : 0;
    auto bytes = memory.read(address, needed, declared != 0 ? declared : unknown, "the kernel's argument segment");
    if (declared == 0 && address != 0 && !kernel.arguments) {
        memory.reach(address, 1, Access::Read, "the kernel's argument segment");
        bytes.resize(usualLimit);
    }
    return bytes;
}

} // namespace

struct wavelift_queue {
    wavelift_queue(wavelift_context& owner, const wavelift_queue_options& options)
        : context(owner.shared_from_this()), kernels(context, targetOf(options)),
          isAql(checkedEnum<int>(options.kind, WAVELIFT_QUEUE_SDMA, "queue kind") == WAVELIFT_QUEUE_AQL) {
        common.engine = static_cast<wavelift_engine>(engineOf(options.engine));
        common.threads = options.threads;
        common.timeout_seconds = options.timeout_seconds;
        common.cancel = options.cancel;
        common.lds_barrier_width = options.lds_barrier_width;
        timeoutOf(options.timeout_seconds);
        AddressSpace& space = context->context.space;
        if (isAql)
            processor = std::make_unique<AqlProcessor>(space, ringOf(options, AqlProcessor::packetBytes),
                                                       [this](const AqlDispatch& packet) { launch(packet); });
        else
            processor = std::make_unique<SdmaProcessor>(space, ringOf(options, 4), targetOf(options).generation);
    }

    void launch(const AqlDispatch& packet) {
        std::optional<PacketMemory> memory(std::in_place, context->context.space);
        wavelift_kernel& kernel = kernels.find(*memory, packet.kernelObject);
        const std::vector<u8> arguments = readArguments(*memory, kernelOf(kernel).info, packet.arguments);
        memory.reset();

        const RdnaKernel& abi = kernelOf(kernel).info.abi;
        wavelift_launch launch = common;
        std::ranges::copy(packet.globalSize, launch.global);
        std::ranges::copy(packet.groupSize, launch.block);
        std::ranges::copy(packet.clusterSize, launch.cluster);
        launch.dimensions = packet.dimensions;
        launch.arguments = arguments.data();
        launch.arguments_size = arguments.size();
        launch.lds_bytes = packet.ldsBytes - std::min(packet.ldsBytes, abi.ldsBytes);
        launch.stack_bytes = packet.scratchBytesPerLane - std::min(packet.scratchBytesPerLane, abi.scratchBytesPerLane);
        if (wavelift_error* error = runLaunch(kernel, launch, optionsOf(launch))) throw KernelFailure{error};
    }

    wavelift_error* runPackets(wavelift_queue_status& status) {
        if (hasFaulted)
            fail(ErrorCode::BadInput, "the kernel of the packet at position {} faulted; seek past it to go on",
                 processor->readPosition());
        try {
            while (processor->readPosition() != processor->writePosition()) processor->runPacket();
        } catch (const QueueStall& stall) {
            status.state = stall.kind == QueueStall::Kind::Waiting ? WAVELIFT_QUEUE_WAITING : WAVELIFT_QUEUE_UNMAPPED;
            status.address = stall.address;
            stall.reason.copy(status.reason, sizeof status.reason - 1);
        } catch (const KernelFailure& failure) {
            hasFaulted = true;
            return failure.error;
        } catch (const Error& error) {
            fail(error.code(), "the packet at position {}: {}", processor->readPosition(), error.what());
        }
        return nullptr;
    }

    std::mutex mutex;
    std::shared_ptr<wavelift_context> context;
    QueueKernels kernels;
    bool isAql;
    wavelift_launch common{};
    std::unique_ptr<PacketProcessor> processor;
    bool hasFaulted = false;
};

namespace {

wavelift_error* runQueue(wavelift_queue* queue, std::optional<u64> doorbell, wavelift_queue_status* out) {
    wavelift_queue_status status{};
    std::unique_lock<std::mutex> lock;
    wavelift_error* error = guarded([&] {
        lock = std::unique_lock(required(queue, "queue").mutex);
        if (doorbell) queue->processor->ringDoorbell(*doorbell);
        return queue->runPackets(status);
    });
    if (error != nullptr) status.state = WAVELIFT_QUEUE_FAILED;
    if (lock) {
        status.read_position = queue->processor->readPosition();
        status.write_position = queue->processor->writePosition();
    }
    if (out != nullptr) *out = status;
    return error;
}

} // namespace

wavelift_error* wavelift_queue_create(wavelift_context* context, const wavelift_queue_options* options,
                                      wavelift_queue** queue) {
    return guarded([&] {
        required(queue, "queue") = nullptr;
        const wavelift_queue_options& given = checkedStruct(&required(options, "options"), "options");
        *queue = new wavelift_queue(required(context, "context"), given);
    });
}

void wavelift_queue_destroy(wavelift_queue* queue) { delete queue; }

wavelift_error* wavelift_queue_add_kernel(wavelift_queue* queue, wavelift_kernel* kernel, uint64_t* kernel_object) {
    return guarded([&] {
        required(kernel_object, "kernel_object") = 0;
        const std::lock_guard lock(required(queue, "queue").mutex);
        if (!queue->isAql) fail(ErrorCode::BadInput, "an SDMA queue runs no kernels");
        *kernel_object = queue->kernels.add(required(kernel, "kernel"));
    });
}

wavelift_error* wavelift_queue_ring_doorbell(wavelift_queue* queue, uint64_t value, wavelift_queue_status* status) {
    return runQueue(queue, value, status);
}

wavelift_error* wavelift_queue_run(wavelift_queue* queue, wavelift_queue_status* status) {
    return runQueue(queue, std::nullopt, status);
}

wavelift_error* wavelift_queue_seek(wavelift_queue* queue, uint64_t position) {
    return guarded([&] {
        const std::lock_guard lock(required(queue, "queue").mutex);
        try {
            queue->processor->seek(position);
        } catch (const QueueStall& stall) {
            fail(ErrorCode::BadInput, "{}", stall.reason);
        }
        queue->hasFaulted = false;
    });
}
