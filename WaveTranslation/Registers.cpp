#include "WaveTranslation/Registers.hpp"

#include "WaveAbi/Launch.hpp"

#include <utility>

namespace wavelift::wave {
namespace {

constexpr u32 predicateOffset(u32 index) { return offsetof(State, predicates) + index * sizeof(u64); }

} // namespace

Registers::Registers(IrBuilder& builder, const Program& program, const CellSet& exposed)
    : builder(builder), program(program), activeLanes(builder.variable<bool>()) {
    for (u32 index = 0; index < program.rowCount(); ++index) rows.push_back(makeCell<u32>(exposed.rows[index]));
    for (u32 index = 0; index < predicateCount; ++index)
        predicates.push_back(makeCell<bool>(exposed.predicates[index]));
}

template <IrScalar T>
Registers::Cell<T> Registers::makeCell(bool isExposed) {
    Cell<T> cell{builder.variable<T>(), std::nullopt};
    if (isExposed) cell.whole = builder.variable<T>();
    return cell;
}

// Where every lane is active, this leaves the whole variable unused. One that has none is never written.
template <IrScalar T>
IrTyped<T> Registers::whole(const Cell<T>& cell) {
    const IrTyped<T> live = builder.read(cell.live);
    if (!cell.whole) return live;
    const IrBool lanes = active();
    return select(lanes, live, builder.read(*cell.whole));
}
template IrU32 Registers::whole(const Cell<u32>& cell);

template <IrScalar T>
void Registers::set(const Cell<T>& cell, IrTyped<T> value, std::optional<IrBool> guard) {
    builder.write(cell.live, guard ? select(*guard, value, builder.read(cell.live)) : value);
    if (cell.whole) builder.write(*cell.whole, whole(cell));
}
template void Registers::set(const Cell<u32>& cell, IrU32 value, std::optional<IrBool> guard);
template void Registers::set(const Cell<bool>& cell, IrBool value, std::optional<IrBool> guard);

template <IrScalar T>
void Registers::setEveryLane(const Cell<T>& cell, IrTyped<T> value) {
    builder.write(cell.live, value);
    if (cell.whole) builder.write(*cell.whole, value);
}

void Registers::initialise() {
    for (u32 index = 0; index < program.registerCount; ++index)
        setEveryLane(rows[index], builder.constantWord(Constants::registers + 4 * index));
}

IrBool Registers::loadMask(u32 offset) {
    const IrU32 lowHalf = builder.loadState(offset);
    return program.laneCount <= 32 ? unballot(lowHalf) : unballot(pack(lowHalf, builder.loadState(offset + 4)));
}

void Registers::storeMask(u32 offset, IrBool mask) {
    const IrU64 bits = ballot<u64>(mask);
    builder.storeState(offset, low(bits));
    builder.storeState(offset + 4, high(bits));
}

void Registers::load() {
    setActive(loadMask(offsetof(State, active)));
    for (u32 index = 0; index < rows.size(); ++index)
        setEveryLane(rows[index], builder.loadStateLanes(index * sizeof(Row)));
    for (u32 index = 0; index < predicateCount; ++index)
        setEveryLane(predicates[index], loadMask(predicateOffset(index)));
}

void Registers::store(const CellSet& cells, bool activeRowsOnly) {
    const IrBool lanes = active();
    storeMask(offsetof(State, active), lanes);
    for (u32 index = 0; index < rows.size(); ++index)
        if (cells.rows[index])
            builder.storeStateLanes(index * sizeof(Row),
                                    activeRowsOnly ? select(lanes, row(index), 0) : wholeRow(index));
    for (u32 index = 0; index < predicateCount; ++index)
        if (cells.predicates[index]) storeMask(predicateOffset(index), whole(predicates[index]));
}

template <class Visit>
void Shelf::forEachPlace(Visit visit) const {
    for (const auto& place : rows) visit(place);
    for (const auto& place : predicates) visit(place);
}

Shelf::Variables::Variables(const Registers& registers)
    : resting(registers.builder.variable<bool>()), rows(registers.rows.size()), predicates(predicateCount) {
    for (IrVar<u32>& row : rows) row = registers.builder.variable<u32>();
    for (IrVar<bool>& predicate : predicates) predicate = registers.builder.variable<bool>();
}

Shelf::Shelf(Registers& registers, const Variables& variables, const Footprint& footprint, IrBlockId start)
    : builder(registers.builder), resting(variables.resting),
      carriedCount((footprint.written.rows & footprint.carried.rows).count()) {
    for (u32 index = 0; index < registers.rows.size(); ++index)
        if (footprint.written.rows[index]) rows.push_back({registers.rows[index], variables.rows[index]});
    for (u32 index = 0; index < predicateCount; ++index)
        if (footprint.written.predicates[index])
            predicates.push_back({registers.predicates[index], variables.predicates[index]});

    // Otherwise what an earlier iteration left here would stay live around the loop.
    const IrBlockId current = std::exchange(builder.block, start);
    builder.write(resting, builder.constant(false));
    forEachPlace([this]<class T>(const Place<T>& place) { builder.write(place.kept, builder.constant(T{})); });
    builder.block = current;
}

bool Shelf::isCrowded() const {
    constexpr size_t fewPuts = 4, fewCopies = 256;
    return putCount > fewPuts && putCount * rows.size() > fewCopies;
}

void Shelf::put(IrBool added, bool isEmpty) {
    builder.write(resting, isEmpty ? added : lanes() | added);
    ++putCount;
    if (isCrowded()) return;
    const auto copy = [&] {
        forEachPlace([&](const auto& place) {
            const auto value = builder.read(place.cell.live);
            builder.write(place.kept, isEmpty ? value : select(added, value, builder.read(place.kept)));
        });
    };
    // In most passes through a loop no lane leaves, and many selects cost more than a branch that is sometimes wrong.
    constexpr size_t fewSelects = 8;
    if (isEmpty || carriedCount <= fewSelects) return copy();
    builder.when(anyLane(added), copy, true);
}

void Shelf::restore(bool areAlone) const {
    const IrBool woken = lanes();
    forEachPlace([&](const auto& place) {
        const auto value = builder.read(isCrowded() ? place.cell.whole.value_or(place.kept) : place.kept);
        builder.write(place.cell.live, areAlone ? value : select(woken, value, builder.read(place.cell.live)));
    });
}

} // namespace wavelift::wave
