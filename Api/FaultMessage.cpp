// Explains a fault in terms of the user's kernel and its arguments.
#include "Api/Listing.hpp"
#include "RdnaAbi/DescriptorProblem.hpp"
#include "RdnaAbi/RdnaConstants.hpp"
#include "RdnaAbi/Stages/StagePort.hpp"

#include <fmt/core.h>

#include <cstring>

namespace wavelift {
namespace {

/// An address farther than this from a region is not described by it.
constexpr u64 nearBytes = 8 << 20;

class Explanation {
public:
    Explanation(const Kernel& kernel, const Fault& fault, const RdnaLaunch* launch)
        : kernel(kernel), fault(fault), launch(launch) {}

    std::string text() {
        const auto held = kernel.context.space.hold();
        const auto [x, y, z] = fault.workgroup;
        std::string text = fmt::format("kernel '{}' {}\n  at {}{}\n  workgroup ({},{},{}), wave {}, lane {}",
                                       demangled(kernel.info.name), headline(), describePlace(kernel, fault.pc),
                                       sourceLines(), x, y, z, fault.wave, fault.lane);
        if (fault.kind == FaultKind::Load || fault.kind == FaultKind::Store || fault.kind == FaultKind::Misaligned)
            text += fmt::format(": {} byte{} at {:#x}{}", fault.size, fault.size == 1 ? "" : "s", fault.address,
                                whereabouts());
        if (fault.kind == FaultKind::BadJump) text += fmt::format(": to {:#x}", fault.address);
        if (const std::string* name = kernel.object.undefinedSymbolAt(fault.address))
            note = fmt::format("the code refers to '{}', which nothing defines", demangled(*name));
        return note.empty() ? text : text + "\nnote: " + note;
    }

private:
    bool isForPipeline() const {
        const std::span<const u8> code = kernel.object.code();
        if (fault.pc >= code.size()) return false;
        const RdnaDecodeResult found =
            decode(kernel.object.target, kernel.info.abi.waveSize, code.subspan(fault.pc), fault.pc);
        const RdnaInstruction& inst = found.instruction;
        return found.ok() &&
               (inst.opcode == RdnaOpcode::EXPORT ||
                (inst.opcode == RdnaOpcode::S_SENDMSG && isPipelineMessage(inst.generation, inst.src[0].value)));
    }

    std::string headline() const {
        const Region* region = kernel.context.space.find(fault.address);
        switch (fault.kind) {
        case FaultKind::Load: return "loaded from outside guest memory";
        case FaultKind::Store:
            return (region && !region->writable) || isInConstants() ? "stored to read-only memory"
                                                                    : "stored outside guest memory";
        case FaultKind::Misaligned: return "made a misaligned atomic access";
        case FaultKind::Trap: return fmt::format("trapped (trap {})", fault.address);
        case FaultKind::BadInstruction:
            if (isForPipeline())
                return launch && launch->stage ? fmt::format("made more than {} exports and messages in a workgroup",
                                                             maxOutputsPerWorkgroup)
                                               : "made an export or a message that only a graphics stage can deliver";
            return fmt::format("reached an instruction that is invalid or not supported on {}",
                               kernel.object.target.name);
        case FaultKind::BadJump:
            return fault.address == kernel.object.codeAddress() + kernel.object.code().size()
                       ? "ran past the end of its code"
                       : "jumped outside its code";
        case FaultKind::Deadlock: return "waits at a barrier that cannot complete";
        case FaultKind::Cancelled: return "was cancelled";
        case FaultKind::BadDescriptor: return describeDescriptorFault(fault);
        case FaultKind::TimedOut: break;
        }
        return "timed out";
    }

    std::string sourceLines() const {
        std::string text;
        for (const SourceLine& line : kernel.object.linesAt(fault.pc))
            text += (text.empty() ? "\n  from " : "\n  inlined at ") + line.text();
        return text;
    }

    bool isInConstants() const { return fault.address - constantsWindow < nearBytes; }

    std::string whereabouts() {
        if (fault.address - sharedAperture < apertureBytes)
            return fmt::format(", which is LDS offset {}", fault.address - sharedAperture);
        if (isInConstants())
            return fmt::format(", which is offset {} of the kernel's arguments",
                               static_cast<i64>(fault.address - constantsWindow - RdnaConstants::arguments));
        if (fault.address - privateAperture < apertureBytes || fault.address - scratchWindow < apertureBytes) {
            if (launch) note = "does the kernel need a larger stack than the launch gives it?";
            return fault.kind == FaultKind::Misaligned ? "" : ", outside the lane's scratch";
        }
        if (fault.address < 4096) return ", near a null pointer";
        if (fault.address > AddressSpace::limit + nearBytes) return "";

        const Region* region = kernel.context.space.findBelow(fault.address + nearBytes);
        if (const Region* below = kernel.context.space.findBelow(fault.address);
            below && (region == below || fault.address - below->base <= below->size + (region->base - fault.address)))
            region = below;
        if (!region || (region->base <= fault.address && fault.address - region->base > region->size + nearBytes))
            return "";
        return fmt::format(", {} {}", relationTo(*region), nameOf(*region));
    }

    std::string relationTo(const Region& region) {
        if (region.contains(fault.address, fault.size)) return "inside";
        if (fault.address < region.base)
            return fmt::format("{} bytes before the start of", region.base - fault.address);
        if (launch) {
            const auto [x, y, z] = launch->globalSize;
            const auto items = y == 1 && z == 1 ? fmt::format("{}", x) : fmt::format("{}x{}x{}", x, y, z);
            note = fmt::format("the grid has {} work-items; does the kernel check its index?", items);
        }
        const u64 end = region.base + region.size;
        if (fault.address < end) return "across the end of";
        return fault.address == end ? "just past the end of"
                                    : fmt::format("{} bytes past the end of", fault.address - end);
    }

    bool pointsInto(u64 offset, const Region& region) const {
        u64 pointer = 0;
        if (!launch || offset + sizeof pointer > launch->arguments.size()) return false;
        std::memcpy(&pointer, &launch->arguments[offset], sizeof pointer);
        return pointer == region.base || region.contains(pointer, 1);
    }

    std::string nameOf(const Region& region) const {
        if (const auto& arguments = kernel.info.arguments) {
            for (size_t index = 0; index < arguments->size(); ++index) {
                const KernelArgument& argument = (*arguments)[index];
                if (argument.size == sizeof(u64) && pointsInto(argument.offset, region))
                    return fmt::format("argument {}{} ({} bytes)", index + 1,
                                       argument.name.empty() ? "" : " '" + argument.name + "'", region.size);
            }
        }
        if (region.base - kernel.object.image->address() < kernel.object.image->bytes().size())
            return "the module's own code and data";
        return fmt::format("the buffer at {:#x} ({} bytes)", region.base, region.size);
    }

    const Kernel& kernel;
    const Fault& fault;
    const RdnaLaunch* launch;
    std::string note;
};

} // namespace

std::string explain(const Kernel& kernel, const Fault& fault, const RdnaLaunch* launch) {
    return Explanation(kernel, fault, launch).text();
}

} // namespace wavelift
