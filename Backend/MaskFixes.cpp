#include "Backend/MaskFixes.hpp"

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

// LLVM zeroes a mask's upper lanes with a narrow `kmov`, and its register allocator then takes that for a plain copy:
// if it spills either side, the upper lanes survive. A `kor` of the source with itself does the same, and is no copy.
void keepWidening(llvm::MachineInstr& instruction, const llvm::TargetInstrInfo& instructions) {
    static const auto replacements = findReplacements(instructions);
    const auto found = replacements.find(instruction.getOpcode());
    if (found == replacements.end()) return;
    instruction.setDesc(instructions.get(found->second));
    llvm::MachineInstrBuilder(*instruction.getMF(), instruction).addReg(instruction.getOperand(1).getReg());
}

// LLVM folds a masked load into a user with the same mask, even one that moves data between lanes, which then reads
// memory for the lanes that are off. It does not move a load that it knows nothing about.
void keepMaskedLoad(llvm::MachineInstr& instruction, const llvm::TargetInstrInfo& instructions) {
    if (!instruction.canFoldAsLoad()) return;
    const llvm::StringRef name = instructions.getName(instruction.getOpcode());
    if (name.ends_with("k") || name.ends_with("kz")) instruction.dropMemRefs(*instruction.getMF());
}

class MaskFixes : public llvm::MachineFunctionPass {
public:
    MaskFixes() : MachineFunctionPass(identity) {}

    void getAnalysisUsage(llvm::AnalysisUsage& usage) const override {
        usage.setPreservesAll();
        MachineFunctionPass::getAnalysisUsage(usage);
    }

    bool runOnMachineFunction(llvm::MachineFunction& function) override {
        const llvm::TargetInstrInfo& instructions = *function.getSubtarget().getInstrInfo();
        for (llvm::MachineBasicBlock& block : function) {
            for (llvm::MachineInstr& instruction : block) {
                keepWidening(instruction, instructions);
                keepMaskedLoad(instruction, instructions);
            }
        }
        return true;
    }

private:
    static inline char identity = 0; // LLVM uses only its address
};

} // namespace

llvm::Pass* createMaskFixesPass() { return new MaskFixes; }

} // namespace wavelift
