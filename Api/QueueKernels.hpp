// The kernels that one AQL queue's packets name.
#pragma once

#include "Api/CApi.hpp"
#include "Api/Loader/Loader.hpp"
#include "RdnaAbi/Queues/GuestCode.hpp"

namespace wavelift {

class QueueKernels {
public:
    QueueKernels(std::shared_ptr<wavelift_context> context, const RdnaTarget& target)
        : context(std::move(context)), target(target) {}

    /// Gives its kernel object.
    u64 add(wavelift_kernel& kernel);
    /// One that was added, or else the one that guest memory now describes there. It may stall.
    wavelift_kernel& find(const PacketMemory& memory, u64 kernelObject);

private:
    struct Loaded {
        std::vector<u8> descriptor;
        GuestCode code;
        std::shared_ptr<wavelift_module> module;
    };

    Loaded load(const PacketMemory& memory, u64 address, std::vector<u8> descriptor) const;

    std::shared_ptr<wavelift_context> context;
    RdnaTarget target;
    std::map<u64, std::shared_ptr<wavelift_kernel>> added;
    std::map<u64, Loaded> loaded;
};

} // namespace wavelift
