// Explains a fault in terms of the user's kernel and buffers. Each guest adds what only it knows.
#pragma once

#include "Api/GuestKernel.hpp"

namespace wavelift {

class Explanation {
public:
    Explanation(const GuestKernel& kernel, const Fault& fault, const RdnaLaunch* launch)
        : fault(fault), launch(launch), guest(kernel) {}
    virtual ~Explanation() = default;

    std::string text();

protected:
    /// An address farther than this from a region is not described by it.
    static constexpr u64 nearBytes = 8 << 20;

    /// What the kernel did, as in "timed out".
    virtual std::string headline() const;
    virtual std::string place() const { return guest.describePlace(fault.pc); }
    /// Follows an access's address.
    virtual std::string whereabouts();
    virtual std::string nameOf(const Region& region) const;

    const Fault& fault;
    const RdnaLaunch* launch;
    std::string note;

private:
    std::string relationTo(const Region& region);

    const GuestKernel& guest;
};

} // namespace wavelift
