#include "Translation/Rules.hpp"

#include <cassert>

namespace wavelift {

void detail::writeElements(TranslationContext& context, const std::function<IrU32(Element)>& compute) {
    const RdnaOperand& destination = context.inst().dst[0];
    if (!isElementwise(context.inst())) return context.write(destination, compute(Element::Whole));
    const IrU32 lowHalf = compute(Element::Low);
    context.put(destination, 0, packHalves(lowHalf, compute(Element::High)));
}

Rule detail::byWidth(Rule narrow, Rule wide) {
    return [narrow = std::move(narrow), wide = std::move(wide)](TranslationContext& context) {
        const RdnaInstruction& inst = context.inst();
        (bitWidth(inst.dst[0].type) == 64 || bitWidth(inst.src[0].type) == 64 ? wide : narrow)(context);
    };
}

Rules::Rules() : table(rdnaOpcodeCount) {
    for (unsigned number = 0; number < rdnaOpcodeCount; ++number)
        opcodesByName[opcodeName(static_cast<RdnaOpcode>(number))] = static_cast<RdnaOpcode>(number);
    for (const auto addFamily :
         {addScalarIntegerRules,  addProgramFlowRules,     addHardwareStateRules, addVectorIntegerRules,
          addByteArithmeticRules, addFloatArithmeticRules, addFloatMinMaxRules,   addTranscendentalRules,
          addDivisionRules,       addBarrierRules,         addLargeMatrixRules,   addScaledConversionRules,
          addBitTableRules,       addTransposedLoadRules,  addLdsCopyRules,       addConversionRules,
          addCompareRules,        addDotProductRules,      addMatrixRules,        addCrossLaneRules,
          addRelativeMoveRules,   addScalarMemoryRules,    addVectorMemoryRules,  addDataShareRules,
          addGlobalSyncRules,     addImageRules,           addRayTracingRules,    addInterpolationRules,
          addExportRules})
        addFamily(*this);
}

const Rule* Rules::find(RdnaOpcode opcode) {
    static const Rules rules;
    const Rule& rule = rules.table[static_cast<size_t>(opcode)];
    return rule ? &rule : nullptr;
}

void Rules::custom(Opcodes opcodes, const Rule& rule) {
    for (const RdnaOpcode opcode : opcodes) {
        assert(!table[static_cast<size_t>(opcode)]);
        table[static_cast<size_t>(opcode)] = rule;
    }
}

void Rules::named(std::initializer_list<std::string_view> parts, const Rule& rule) {
    std::string name;
    for (const std::string_view part : parts) name.append(name.empty() ? "" : "_").append(part);
    if (const auto opcode = opcodesByName.find(name); opcode != opcodesByName.end()) custom({opcode->second}, rule);
}

void Rules::precede(Opcodes opcodes, void (*prepare)(TranslationContext&)) {
    for (const RdnaOpcode opcode : opcodes) {
        Rule& rule = table[static_cast<size_t>(opcode)];
        assert(rule);
        rule = [prepare, rest = rule](TranslationContext& context) {
            prepare(context);
            rest(context);
        };
    }
}

void Rules::ignore(Opcodes opcodes) {
    custom(opcodes, [](TranslationContext&) {});
}

} // namespace wavelift
