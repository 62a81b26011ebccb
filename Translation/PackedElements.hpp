// Runs of narrow elements laid end to end over several dwords, the first in the lowest bits.
#pragma once

#include "Translation/MemoryAccess.hpp"

namespace wavelift {

inline Dwords fetchAll(TranslationContext& context, const RdnaOperand& operand) {
    return fetchDwords(context, operand, 4 * operand.dwords);
}

/// Zero-extended.
inline IrU32 packedElement(const Dwords& dwords, unsigned index, unsigned bits) {
    const unsigned dword = index * bits / 32, first = index * bits % 32;
    if (first + bits <= 32) return field(dwords[dword], first, bits);
    return field(funnelShr(dwords[dword + 1], dwords[dword], dwords[0].builder->constant(first)), 0, bits);
}

/// From the low bits of each. They must fill whole dwords.
inline Dwords packElements(const Dwords& elements, unsigned bits) {
    Dwords dwords;
    for (unsigned index = 0; index < elements.size(); ++index) {
        const IrU32 element = field(elements[index], 0, bits);
        const unsigned first = index * bits % 32;
        if (first == 0)
            dwords.push_back(element);
        else
            dwords.back() = dwords.back() | (element << first);
        if (first + bits > 32) dwords.push_back(element >> (32 - first));
    }
    return dwords;
}

} // namespace wavelift
