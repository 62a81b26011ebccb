#include "Analysis/InstructionFacts.hpp"

#include "RdnaDecoder/RdnaDecoder.hpp"
#include "RdnaDecoder/RdnaTable.hpp"

#include <algorithm>

namespace wavelift::analysis {
namespace {

using enum InstructionClass;

InstructionClass vectorClassOf(const InstructionFacts& facts) {
    if (facts.inst.row->has(RdnaTrait::Matrix)) return Matrix;
    if (facts.mentions({"_f64"})) return Double;
    if (facts.startsWith({"v_exp_", "v_log_", "v_rcp_", "v_rsq_", "v_sqrt_", "v_sin_", "v_cos_", "v_tanh_", "v_s_"}))
        return Transcendental;
    return VectorAlu;
}

InstructionClass classOf(const InstructionFacts& facts) {
    const RdnaInstruction& inst = facts.inst;
    if (facts.startsWith({"v_"})) return vectorClassOf(facts);
    if (facts.startsWith({"ds_"})) return Lds;
    if (facts.startsWith({"scratch_"})) return Scratch;
    if (facts.startsWith({"image_"})) return Image;
    if (inst.encoding == RdnaEncoding::Export) return Export;
    if (!facts.startsWith({"s_"})) return VectorMemory;
    if (inst.encoding == RdnaEncoding::Smem) return ScalarMemory;
    if (facts.startsWith({"s_wait"})) return InstructionClass::Wait;
    if (facts.mentions({"barrier"})) return Barrier;
    if (inst.branchTarget || facts.startsWith({"s_setpc", "s_swappc", "s_rfe", "s_add_pc"})) return Branch;
    const bool isControl = facts.startsWith({"s_setreg", "s_getreg", "s_sendmsg", "s_sleep", "s_version", "s_alloc"});
    return isControl || inst.encoding == RdnaEncoding::Sopp ? Other : ScalarAlu;
}

u8 bytesOf(RdnaSelect select) { return lowBits(fieldWidth(select) / 8) << fieldShift(select) / 8; }

/// Fills in the registers.
class Operands {
public:
    explicit Operands(InstructionFacts& facts) : facts(facts), inst(facts.inst) {}

    void addExplicit() {
        const bool areDescriptors = inst.encoding == RdnaEncoding::Tensor;
        for (const RdnaOperand& source : inst.src)
            read(source, areDescriptors ? RegisterUse::Address : RegisterUse::Value);
        for (const RdnaMatrixInput& input : inst.matrix) read(input.scale);
        for (const RdnaOperand& source : inst.dual.src) read(source);
        addMemory();
        for (const RdnaOperand& destination : {inst.dst[0], inst.dst[1], inst.dual.dst}) {
            facts.destinationOperands += destination.isPresent() ? 1 : 0;
            write(destination);
        }
    }

    void addImplicit() {
        if (facts.startsWith({"s_cbranch_scc", "s_cselect", "s_cmov", "s_add_co_ci", "s_sub_co_ci"}))
            facts.reads.push_back({sccRegister});
        if (facts.startsWith({"s_cbranch_vcc"})) addMask(facts.reads, ScalarIndex::vccLo);
        if (facts.startsWith({"s_cbranch_exec"})) addMask(facts.reads, ScalarIndex::execLo);
        if (facts.mentions({"saveexec", "wrexec"}))
            for (auto* uses : {&facts.reads, &facts.writes})
                add(*uses, ScalarIndex::execLo, facts.mentions({"_b64"}) ? 2 : 1, 0xf);
        if (facts.isRelative) facts.reads.push_back({ScalarIndex::m0, 0xf, RegisterUse::Address});
        if (writesScc()) facts.writes.push_back({sccRegister});
        if (facts.startsWith({"v_swap", "v_permlane16_swap"})) {
            const std::vector<RegisterUse> sources = facts.reads;
            facts.reads.insert(facts.reads.end(), facts.writes.begin(), facts.writes.end());
            std::ranges::copy_if(sources, std::back_inserter(facts.writes), &RegisterUse::isVector);
        }
        if (facts.startsWith({"ds_bvh_stack"})) write(inst.memory.address);
        if (facts.startsWith({"v_swmmac"}))
            facts.reads.insert(facts.reads.end(), facts.writes.begin(), facts.writes.end());
    }

private:
    static void add(std::vector<RegisterUse>& uses, u16 first, u32 count, u8 bytes,
                    RegisterUse::Role role = RegisterUse::Value) {
        for (u32 dword = 0; dword < count; ++dword) uses.push_back({static_cast<u16>(first + dword), bytes, role});
    }

    static u16 firstOf(const RdnaOperand& operand) { return operand.index + (operand.isVector() ? firstVgpr : 0); }

    void addMask(std::vector<RegisterUse>& uses, u16 first) const { add(uses, first, inst.waveSize / 32, 0xf); }

    void read(const RdnaOperand& operand, RegisterUse::Role role = RegisterUse::Value, u8 limit = 0xf) {
        facts.sourceOperands += operand.isPresent() ? 1 : 0;
        if (operand.kind == RdnaOperandKind::Scc) facts.reads.push_back({sccRegister});
        if (operand.kind == RdnaOperandKind::Vccz) addMask(facts.reads, ScalarIndex::vccLo);
        if (!operand.isScalar() && !operand.isVector()) return;
        u8 bytes = operand.dwords == 1 ? bytesOf(operand.select) : 0xf;
        if (isPacked(operand.type) && bitWidth(operand.type) == 16) bytes |= bytesOf(operand.selectHigh);
        add(facts.reads, firstOf(operand), operand.dwords, bytes & limit, role);
    }

    void write(const RdnaOperand& operand) {
        if (!operand.isScalar() && !operand.isVector()) return;
        const bool isPartial = operand.isVector() && operand.dwords == 1 && operand.fill == RdnaFill::Preserve;
        add(facts.writes, firstOf(operand), operand.dwords, isPartial ? bytesOf(operand.select) : 0xf);
    }

    /// Of each data register.
    u8 storedBytes() const {
        const unsigned first = fieldShift(inst.memory.data.select) / 8;
        if (facts.mentions({"store_b8", "store_d16_hi_b8"})) return 1 << first;
        // Of 16-bit components, the last register may hold only one.
        return facts.mentions({"store_b16", "store_d16"}) || inst.image.d16 ? 3 << first : 0xf;
    }

    void addMemory() {
        const RdnaMemory& memory = inst.memory;
        const bool isPermute = facts.crossesLanes;
        for (const RdnaOperand& operand : {memory.address, memory.base, memory.scalarOffset, inst.image.sampler})
            read(operand, isPermute ? RegisterUse::Value : RegisterUse::Address);
        const auto dataRole = facts.stream == Stream::Async ? RegisterUse::Address : RegisterUse::Data;
        for (const RdnaOperand& operand : {memory.data, memory.data2})
            read(operand, isPermute ? RegisterUse::Value : dataRole, storedBytes());
        // The last of an odd number of 16-bit values leaves half a register unused.
        const u8 addressBytes = inst.image.a16 || inst.row->has(RdnaTrait::HalfGradients) ? 0x3 : 0xf;
        for (const RdnaImage::Registers& run : std::span(inst.image.addresses.data(), inst.image.addressCount)) {
            add(facts.reads, firstVgpr + run.index, run.dwords, addressBytes, RegisterUse::Address);
            ++facts.sourceOperands;
        }
    }

    bool writesScc() const {
        if (facts.startsWith({"s_barrier_signal_isfirst", "s_barrier_leave", "s_alloc_vgpr"})) return true;
        if (facts.kind != ScalarAlu) return false;
        if (facts.startsWith({"s_cmp", "s_bitcmp"})) return true;
        return !facts.mentions({"_f16", "_f32", "_nc_"}) &&
               !facts.startsWith({"s_mov", "s_cmov", "s_cselect", "s_mul", "s_brev", "s_sext", "s_bitset", "s_bitrep",
                                  "s_ff0", "s_ctz", "s_clz", "s_cls", "s_bfm", "s_pack", "s_get", "s_prefetch"});
    }

    InstructionFacts& facts;
    const RdnaInstruction& inst;
};

std::optional<Stream> vectorStreamOf(const InstructionFacts& facts) {
    const RdnaInstruction& inst = facts.inst;
    if (facts.mentions({"prefetch", "buffer_gl"})) return std::nullopt;
    if (facts.startsWith({"tensor_"})) return Stream::Tensor;
    if (inst.row->has(RdnaTrait::Ray)) return Stream::Ray;
    if (facts.startsWith({"image_sample", "image_gather", "image_get_lod", "image_msaa_load"})) return Stream::Sample;
    const bool isLoad = inst.dst[0].isPresent() || inst.memory.lds || facts.startsWith({"global_inv"});
    return isLoad ? Stream::Load : Stream::Store;
}

std::optional<Stream> streamOf(const InstructionFacts& facts) {
    if (facts.kind != InstructionClass::Wait && facts.mentions({"async"})) return Stream::Async;
    switch (facts.kind) {
    case ScalarMemory: return Stream::Scalar;
    case VectorMemory:
    case Scratch:
    case Image: return vectorStreamOf(facts);
    case Export: return Stream::Export;
    case Lds:
        if (facts.inst.encoding == RdnaEncoding::LdsDirect) return Stream::Parameter;
        return facts.inst.memory.gds ? Stream::Gds : Stream::Lds;
    default:
        if (facts.startsWith({"s_sendmsg", "s_get_barrier_state", "s_barrier_signal_isfirst"})) return Stream::Message;
        return std::nullopt;
    }
}

} // namespace

std::string registerName(u16 index) {
    if (index == sccRegister) return "scc";
    const bool isVector = index >= firstVgpr;
    return toText(RdnaOperand{.index = static_cast<u16>(isVector ? index - firstVgpr : index),
                              .kind = isVector ? RdnaOperandKind::Vector : RdnaOperandKind::Scalar,
                              .type = RdnaType::B32,
                              .dwords = 1});
}

InstructionFacts::InstructionFacts(const RdnaInstruction& instruction)
    : inst(instruction), kind(classOf(*this)), stream(streamOf(*this)), waits(waitsOf(inst)) {
    isFlat = stream && inst.encoding == RdnaEncoding::Flat;
    followsExec = !startsWith({"s_", "v_s_", "tensor_"});
    crossesLanes = inst.dpp.kind != RdnaDppKind::None || kind == Matrix ||
                   mentions({"permlane", "permute", "swizzle", "readlane", "writelane"});
    keepsDestination = (crossesLanes && kind != Matrix) || startsWith({"s_cmov", "s_bitset"});
    isRelative = mentions({"movrel", "swaprel"});

    Operands operands(*this);
    operands.addExplicit();
    operands.addImplicit();
    for (const auto* uses : {&reads, &writes})
        for (const RegisterUse& use : *uses) registerEnd = std::max<u16>(registerEnd, use.index + 1);
    writesExec = std::ranges::any_of(writes, [](const RegisterUse& use) {
        return use.index == ScalarIndex::execLo || use.index == ScalarIndex::execHi;
    });
}

bool InstructionFacts::startsWith(std::initializer_list<std::string_view> prefixes) const {
    const std::string_view name = opcodeName(inst.opcode);
    return std::ranges::any_of(prefixes, [name](std::string_view prefix) { return name.starts_with(prefix); });
}

bool InstructionFacts::mentions(std::initializer_list<std::string_view> words) const {
    const std::string_view name = opcodeName(inst.opcode);
    return std::ranges::any_of(words, [name](std::string_view word) { return name.find(word) != name.npos; });
}

InstructionFacts InstructionFacts::indexedBy(u32 m0, u32 registerCount) const {
    const bool isSplit = mentions({"sd_2", "swaprel"});
    const u32 sourceOffset = isSplit ? bitField(m0, 0, 10) : mentions({"movreld"}) ? 0 : m0;
    const u32 destinationOffset = isSplit ? bitField(m0, 16, 10) : mentions({"movrels_"}) ? 0 : m0;
    RdnaInstruction moved = inst;
    const auto move = [&](RdnaOperand& operand, u32 offset) {
        if (!operand.isScalar() && !operand.isVector()) return;
        const u32 limit = operand.isVector() ? registerCount - firstVgpr : ScalarIndex::count;
        if (u64{operand.index} + offset + operand.dwords <= limit)
            operand.index += offset;
        else
            operand = {};
    };
    move(moved.src[0], sourceOffset);
    move(moved.dst[0], destinationOffset);
    InstructionFacts facts(moved);
    facts.inst = inst;
    return facts;
}

} // namespace wavelift::analysis
