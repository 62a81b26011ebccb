// What RDNA adds to the explanation of a fault: arguments, apertures, descriptors and source lines.
#include "Api/Explanation.hpp"
#include "Api/Listing.hpp"
#include "RdnaAbi/DescriptorProblem.hpp"
#include "RdnaAbi/RdnaConstants.hpp"
#include "RdnaAbi/Stages/StagePort.hpp"

#include <fmt/core.h>

#include <cstring>

namespace wavelift {
namespace {

class RdnaExplanation final : public Explanation {
public:
    RdnaExplanation(const Kernel& kernel, const Fault& fault, const RdnaLaunch* launch)
        : Explanation(kernel, fault, launch), kernel(kernel) {
        if (const std::string* name = kernel.object.undefinedSymbolAt(fault.address))
            note = fmt::format("the code refers to '{}', which nothing defines", demangled(*name));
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

    std::string headline() const override {
        switch (fault.kind) {
        case FaultKind::Store: return isInConstants() ? "stored to read-only memory" : Explanation::headline();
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
        case FaultKind::BadDescriptor: return describeDescriptorFault(fault);
        default: return Explanation::headline();
        }
    }

    std::string place() const override {
        std::string lines;
        for (const SourceLine& line : kernel.object.linesAt(fault.pc))
            lines += (lines.empty() ? "\n  from " : "\n  inlined at ") + line.text();
        return Explanation::place() + lines;
    }

    bool isInConstants() const { return fault.address - constantsWindow < nearBytes; }

    std::string whereabouts() override {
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
        return Explanation::whereabouts();
    }

    bool pointsInto(u64 offset, const Region& region) const {
        u64 pointer = 0;
        if (!launch || offset + sizeof pointer > launch->arguments.size()) return false;
        std::memcpy(&pointer, &launch->arguments[offset], sizeof pointer);
        return pointer == region.base || region.contains(pointer, 1);
    }

    std::string nameOf(const Region& region) const override {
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
        return Explanation::nameOf(region);
    }

    const Kernel& kernel;
};

} // namespace

std::string Kernel::explain(const Fault& fault, const RdnaLaunch* launch) const {
    return RdnaExplanation(*this, fault, launch).text();
}

} // namespace wavelift
