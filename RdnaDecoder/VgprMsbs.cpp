// Which of MODE's VGPR bits apply to which operand: "Waves with up to 1024 VGPRs" in the CDNA5 manual.
#include "RdnaDecoder/Decoding.hpp"

namespace wavelift {
namespace {

/// In MODE's order.
enum class Port : u8 { Dst, Src0, Src1, Src2, None };

Port portOf(const RdnaRow& row, const RdnaSlot& slot) {
    if (slot.operandClass == RdnaOperandClass::Accumulator) return Port::Dst;
    switch (slot.role) {
    case RdnaRole::Dst0: return Port::Dst;
    case RdnaRole::Src0:
    case RdnaRole::Address: return Port::Src0;
    case RdnaRole::Src1: return Port::Src1;
    case RdnaRole::Src2:
    case RdnaRole::Data2: return Port::Src2;
    case RdnaRole::Data:
        return slot.field == RdnaField::Dst || row.encoding == RdnaEncoding::Buffer ? Port::Dst : Port::Src1;
    default: return Port::None;
    }
}

} // namespace

RdnaDecodeResult withVgprMsbs(const RdnaInstruction& instruction, u32 mode) {
    RdnaDecodeResult result{.instruction = instruction};
    if (!featuresOf(instruction.generation).hasVgprMsbs || (mode & VgprMsbs::mask) == 0) return result;
    const auto extend = [&](RdnaOperand& operand, Port port) {
        if (!operand.isVector() || port == Port::None) return;
        operand.index += rdnaVgprCount * bitField(mode, VgprMsbs::shift + 2 * static_cast<unsigned>(port), 2);
        if (operand.index + operand.dwords > maxVgprs(instruction.generation))
            result.status = RdnaDecodeStatus::InvalidOperand;
    };
    for (const RdnaSlot& slot : instruction.row->slots())
        extend(operandIn(result.instruction, slot.role), portOf(*instruction.row, slot));
    if (!instruction.isDual()) return result;

    RdnaDualHalf& y = result.instruction.dual;
    for (const RdnaSlot& slot : y.row->slots())
        extend(slot.role == RdnaRole::Dst0 ? y.dst : y.src[sourceIndex(slot.role)], portOf(*y.row, slot));
    return result;
}

} // namespace wavelift
