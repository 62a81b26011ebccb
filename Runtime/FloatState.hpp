// The host's floating-point state, where control crosses between the embedder, the library and guest code.
#pragma once

#include "Support/Bits.hpp"

#ifndef __x86_64__
#include <cfenv>
#endif

namespace wavelift {

/// While this lives, the thread rounds to nearest, keeps denormals and traps nothing. Then its state is put back.
class DefaultFloatState {
public:
    DefaultFloatState(const DefaultFloatState&) = delete;
    DefaultFloatState& operator=(const DefaultFloatState&) = delete;

#ifdef __x86_64__
    // <cfenv> saves the whole x87 environment, which takes longer than a small dispatch.
    DefaultFloatState() : saved(read()) { change(saved, {usual.sse | (saved.sse & sseFlags), usual.x87}); }
    ~DefaultFloatState() { change(read(), saved); }

private:
    struct Controls {
        u32 sse;
        u16 x87;
    };
    static constexpr Controls usual{0x1f80, 0x37f};
    static constexpr u32 sseFlags = 0x3f;

    static Controls read() {
        Controls now{};
        asm volatile("stmxcsr %0; fnstcw %1" : "=m"(now.sse), "=m"(now.x87) : : "memory");
        return now;
    }
    static void change(Controls from, Controls to) {
        if (from.sse != to.sse) asm volatile("ldmxcsr %0" : : "m"(to.sse) : "memory");
        if (from.x87 != to.x87) asm volatile("fldcw %0" : : "m"(to.x87) : "memory");
    }

    const Controls saved;
#else
    DefaultFloatState() {
        std::fegetenv(&saved);
        std::fesetenv(FE_DFL_ENV);
    }
    ~DefaultFloatState() { std::fesetenv(&saved); }

private:
    std::fenv_t saved{};
#endif
};

} // namespace wavelift
