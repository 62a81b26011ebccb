// A wave's rows and predicates as IR variables.
//
// WAVE has no scalar registers, and a value that is blended with what inactive lanes hold is never uniform. So a
// variable is right in the active lanes only, and writing it needs no blend. Lanes that rest keep their values in a
// `Shelf` until they wake. The few registers that are read in every lane have a second variable that is always whole.
#pragma once

#include "Ir/IrOperators.hpp"
#include "WaveAbi/Watch.hpp"
#include "WaveTranslation/Footprints.hpp"

namespace wavelift::wave {

class Registers {
public:
    /// Only those in `exposed` can be read whole.
    Registers(IrBuilder& builder, const Program& program, const CellSet& exposed);

    IrBool active() { return builder.read(activeLanes); }
    void setActive(IrBool lanes) { builder.write(activeLanes, lanes); }

    IrU32 row(u32 index) { return builder.read(rows[index].live); }
    IrBool predicate(u32 index) { return builder.read(predicates[index].live); }
    IrU32 wholeRow(u32 index) { return whole(rows[index]); }
    /// These write the active lanes that pass the guard.
    void setRow(u32 index, IrU32 value, std::optional<IrBool> guard) { set(rows[index], value, guard); }
    void setPredicate(u32 index, IrBool value, std::optional<IrBool> guard) { set(predicates[index], value, guard); }

    /// The values of a wave at the kernel's entry.
    void initialise();
    /// These three use the State block.
    void load();
    void store(const CellSet& cells, bool activeRowsOnly);
    IrBool loadMask(u32 offset);

private:
    friend class Shelf;

    template <IrScalar T>
    struct Cell {
        IrVar<T> live;
        std::optional<IrVar<T>> whole;
    };

    template <IrScalar T>
    Cell<T> makeCell(bool isExposed);
    template <IrScalar T>
    IrTyped<T> whole(const Cell<T>& cell);
    template <IrScalar T>
    void set(const Cell<T>& cell, IrTyped<T> value, std::optional<IrBool> guard);
    template <IrScalar T>
    void setEveryLane(const Cell<T>& cell, IrTyped<T> value);
    void storeMask(u32 offset, IrBool mask);

    IrBuilder& builder;
    const Program& program;
    IrVar<bool> activeLanes;
    std::vector<Cell<u32>> rows;
    std::vector<Cell<bool>> predicates;
};

/// Some resting lanes, with their values of the registers that may be written before they wake.
class Shelf {
public:
    /// Shelves that are never in use at once may share these.
    struct Variables {
        explicit Variables(const Registers& registers);

        IrVar<bool> resting;
        std::vector<IrVar<u32>> rows;
        std::vector<IrVar<bool>> predicates;
    };

    /// For code with this footprint. It is empty at the end of the block `start`, which may be an earlier one.
    Shelf(Registers& registers, const Variables& variables, const Footprint& footprint, IrBlockId start);

    IrBool lanes() const { return builder.read(resting); }
    /// Adds these lanes. Saying that it holds no others yet keeps uniform values so.
    void put(IrBool added, bool isEmpty);
    /// Gives its lanes their values back. Saying that no others are active keeps uniform values so.
    void restore(bool areAlone) const;

    /// Whether lanes come from so many places that copying registers at each would take too much code. It then relies
    /// on the whole variables, so all its cells must be exposed.
    bool isCrowded() const;

private:
    template <IrScalar T>
    struct Place {
        Registers::Cell<T> cell;
        IrVar<T> kept;
    };

    template <class Visit>
    void forEachPlace(Visit visit) const;

    IrBuilder& builder;
    IrVar<bool> resting;
    std::vector<Place<u32>> rows;
    std::vector<Place<bool>> predicates;
    size_t carriedCount;
    size_t putCount = 0;
};

} // namespace wavelift::wave
