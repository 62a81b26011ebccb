// What the JIT needs of a guest's program.
#pragma once

#include "Api/JitEngine.hpp"
#include "Backend/Bytes.hpp"
#include "Ir/IrFunction.hpp"

namespace wavelift {

class JitSource {
public:
    virtual ~JitSource() = default;
    virtual u32 entryPc() const = 0;
    /// Whether its translation notifies a watcher. Such code is not kept on disk.
    virtual bool isWatched() const = 0;
    /// Writes all that a translation depends on, besides the specialisation.
    virtual void describe(ByteWriter& writer) const = 0;
    virtual IrFunction translate(const Specialisation& key, JitFunction& description) const = 0;
};

} // namespace wavelift
