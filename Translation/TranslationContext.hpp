// What an instruction's rule works with: typed operands, with every modifier, mask and float mode applied for it.
#pragma once

#include "Ir/IrFloatFormats.hpp"
#include "Ir/IrWavePlace.hpp"
#include "Translation/GuestRegisters.hpp"
#include "Translation/ModeRegister.hpp"
#include "Translation/Translation.hpp"

#include <unordered_map>

namespace wavelift {

/// On gfx1250, flat addresses with these top 7 bits go to scratch (CDNA5 manual 10.2.1).
constexpr u64 flatScratchAperture = u64{1} << 61;

/// Which part of a packed 16-bit source to read.
enum class Element : u8 { Whole, Low, High };

/// How an instruction leaves, when not simply for the next one.
struct Outcome {
    std::optional<IrU32> rejectedLane; // the lowest active one, if the instruction is not supported
    std::optional<IrFaultKind> fault;
    u32 trapNumber = 0;
    std::optional<IrBool> taken; // a conditional branch
    std::optional<IrU64> target; // a jump to a guest address
    std::optional<IrU32> mode;   // the next MODE
};

/// Each lane's value from another lane, and whether it may be written.
struct Gathered {
    IrU32 value;
    IrBool enabled;
};

class TranslationContext : public IrWavePlace {
public:
    TranslationContext(IrBuilder& builder, const RdnaProgram& program, const TranslationOptions& options);

    const RdnaProgram& program;
    const TranslationOptions& options;
    GuestRegisters registers;
    const IrVar<bool> arrivesAtWait = builder.variable<bool>(); // the last signal was put off until the wait

    // These start afresh with each instruction, and its rule may change them.
    FloatMode mode;
    Outcome outcome;
    bool seesSignalingHalves = false; // reading an f16 keeps a NaN signaling

    /// The instruction that made a value, for those whose IR is too long to recognise.
    struct Origin {
        RdnaOpcode opcode;
        IrFloatRule rule; // MODE's, for the sources' width
        std::array<IrValue, 4> sources;
    };
    std::unordered_map<IrValue, Origin> origins;

    template <class T, class F, class... Others>
    T noteOrigin(T result, F source, Others... others) {
        const IrFloatRule rule = std::same_as<F, IrF32> ? mode.f32 : mode.f64;
        origins[result.value] = {inst().opcode, rule, {source.value, others.value...}};
        return result;
    }

    /// The instruction must outlive its translation.
    void begin(const RdnaInstruction& next, u32 modeBits);
    const RdnaInstruction& inst() const { return *instruction; }
    bool isAtLeast(RdnaGeneration generation) const { return program.target.generation >= generation; }
    const RdnaFeatures& features() const { return program.target.features(); }
    bool isGfx1250() const { return program.target.isGfx1250(); }
    /// Makes the instruction a BadInstruction fault. Call it before any write.
    void reject() { outcome.rejectedLane = firstActiveLane(); }

    template <IrScalar T>
    IrTyped<T> constant(T number) {
        return builder.constant(number);
    }
    /// Its value, if it was set to a constant in this block.
    std::optional<u32> known(IrU32 value) const { return builder.function.constantBits(value.value); }

    // The wave. In WaveAccess.cpp.

    IrBool exec();
    /// The lanes that the instruction writes: EXEC, less those that DPP turns off.
    IrBool writeMask();
    /// Whether the lane mask in this scalar register, or pair, is all zero.
    IrBool isMaskEmpty(unsigned index);
    /// 0 if no lane is active.
    IrU32 firstActiveLane();
    /// A mask that the translation knows.
    IrBool lanesWhere(const std::function<bool(u32)>& holds);
    /// `source` in the lane that each lane names, by the rules of DPP for an inactive one.
    Gathered gather(IrU32 source, IrU32 lane, bool fetchInactive, bool boundControl);
    /// Emits a loop that runs `body` for each lane whose bit is set, in ascending order.
    void forEachLane(IrU64 laneBits, const std::function<void(IrU32 lane)>& body);
    IrU32 clusterId(unsigned axis);
    IrU32 idInCluster(unsigned axis);
    bool isInCluster() const { return options.clusterSize != Dim3{1, 1, 1}; }
    IrU32 rankInCluster();
    /// The guest address of a pc.
    IrU64 codeAddress(u64 pc);
    /// The guest address of this wave's scratch.
    IrU64 scratchAddress();
    /// The flat address of the same, on gfx1250.
    IrU64 flatScratchBase();
    IrU32 suspend(IrSuspendReason reason) { return builder.suspend(reason, firstActiveLane()); }

    // Operands. In OperandAccess.cpp and FloatOperands.cpp.

    /// Stands in for the register of src[0], before DPP.
    void replaceSource(IrU32 value);
    /// One dword as the register holds it, after DPP.
    IrU32 fetch(const RdnaOperand& operand, unsigned dword = 0);
    /// A 16-bit integer is extended by T's signedness, and an f16 or bf16 becomes an IrF32. IrBool reads a lane mask.
    template <class T>
    T read(const RdnaOperand& operand, Element element = Element::Whole);
    template <class T>
    T source(unsigned index, Element element = Element::Whole) {
        return read<T>(inst().src[index], element);
    }

    /// A result's bits in the format of dst[0], after omod and clamp if it is a float.
    IrU32 encode(IrU32 result) { return result; }
    IrU32 encode(IrI32 result) { return bitCast<u32>(result); }
    IrU64 encode(IrU64 result) { return result; }
    IrU64 encode(IrI64 result) { return bitCast<u64>(result); }
    IrU32 encode(IrF32 result);
    IrU64 encode(IrF64 result);
    IrU32 encodeHalf(IrF32 result, RdnaOutputScale scale);
    /// Exempts these lanes of the next 16-bit result from FP16_OVFL, as reading an infinity does.
    void allowInfinity(IrBool lanes);
    /// An exact integer result, limited to what `width` bits hold.
    IrU32 saturate(IrI64 exact, unsigned width, bool isSigned);

    /// One whole dword; of a VGPR, under the write mask.
    void put(const RdnaOperand& operand, unsigned dword, IrU32 value);
    void write(const RdnaOperand& operand, IrU32 value);
    void write(const RdnaOperand& operand, IrU64 value);
    /// A lane mask, with zeros outside the write mask.
    void write(const RdnaOperand& operand, IrBool mask);
    template <class T>
    void writeResult(T result) {
        write(inst().dst[0], encode(result));
    }
    void narrowWriteMask(IrBool enabled) { currentWriteMask = writeMask() & enabled; }
    void writeAllLanes() { currentWriteMask = constant(true); }

private:
    /// EXEC as lanes, kept while its bits and the block stay the same.
    struct ExecLanes {
        IrBlockId block = irNone;
        std::array<IrValue, 2> bits{};
        IrBool lanes;
    };

    void applyDpp();
    IrU64 fetchPair(const RdnaOperand& operand);
    IrU32 selectField(const RdnaOperand& operand, Element element);
    IrU32 encodeBFloat(IrF32 result);
    IrF32 noteSource(IrF32 value);

    const RdnaInstruction* instruction = nullptr;
    ExecLanes execLanes;
    std::optional<IrBool> currentWriteMask;
    std::optional<IrU32> movedSource; // by DPP
    std::optional<IrBool> infinityAllowed;
};

template <>
IrU32 TranslationContext::read(const RdnaOperand& operand, Element element);
template <>
IrI32 TranslationContext::read(const RdnaOperand& operand, Element element);
template <>
IrU64 TranslationContext::read(const RdnaOperand& operand, Element element);
template <>
IrI64 TranslationContext::read(const RdnaOperand& operand, Element element);
template <>
IrF32 TranslationContext::read(const RdnaOperand& operand, Element element);
template <>
IrF64 TranslationContext::read(const RdnaOperand& operand, Element element);
template <>
IrBool TranslationContext::read(const RdnaOperand& operand, Element element);

inline bool isHalf(RdnaType type) { return type == RdnaType::F16 || type == RdnaType::PackedF16; }
inline bool isBFloat(RdnaType type) { return numberOf(type) == RdnaNumber::BFloat; }
inline bool isSigned(RdnaType type) { return numberOf(type) == RdnaNumber::Signed; }

/// Sets the registers as the program's entry terms say.
void emitEntryState(TranslationContext& context);

} // namespace wavelift
