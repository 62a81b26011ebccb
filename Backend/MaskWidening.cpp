// LLVM zeroes a mask's upper lanes with a narrow `kmov`, and its register allocator then takes that for a plain copy:
// if it spills either side, the upper lanes survive. A `kor` of the source with itself does the same, and is no copy.
#include "Backend/MaskWidening.hpp"

#include <llvm/CodeGen/MachineFunctionPass.h>
#include <llvm/CodeGen/MachineInstrBuilder.h>
#include <llvm/CodeGen/TargetInstrInfo.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>

namespace wavelift {
namespace {

/// LLVM installs no header with x86's opcodes.
llvm::SmallDenseMap<unsigned, unsigned> findReplacements(const llvm::TargetInstrInfo& instructions) {
    llvm::StringMap<unsigned> opcodes;
    for (unsigned opcode = 0; opcode < instructions.getNumOpcodes(); ++opcode)
        if (const llvm::StringRef name = instructions.getName(opcode); name.starts_with("K")) opcodes[name] = opcode;
    llvm::SmallDenseMap<unsigned, unsigned> replacements;
    for (const std::string width : {"B", "W", "D"})
        replacements[opcodes.at("KMOV" + width + "kk")] = opcodes.at("KOR" + width + "kk");
    return replacements;
}

class MaskWidening : public llvm::MachineFunctionPass {
public:
    MaskWidening() : MachineFunctionPass(identity) {}

    void getAnalysisUsage(llvm::AnalysisUsage& usage) const override {
        usage.setPreservesAll();
        MachineFunctionPass::getAnalysisUsage(usage);
    }

    bool runOnMachineFunction(llvm::MachineFunction& function) override {
        const llvm::TargetInstrInfo& instructions = *function.getSubtarget().getInstrInfo();
        static const auto replacements = findReplacements(instructions);
        bool changed = false;
        for (llvm::MachineBasicBlock& block : function) {
            for (llvm::MachineInstr& instruction : block) {
                const auto found = replacements.find(instruction.getOpcode());
                if (found == replacements.end()) continue;
                instruction.setDesc(instructions.get(found->second));
                llvm::MachineInstrBuilder(function, instruction).addReg(instruction.getOperand(1).getReg());
                changed = true;
            }
        }
        return changed;
    }

private:
    static inline char identity = 0; // LLVM uses only its address
};

} // namespace

llvm::Pass* createMaskWideningPass() { return new MaskWidening; }

} // namespace wavelift
