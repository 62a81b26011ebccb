// Branches, loops, calls and barriers, as compilers write them. Every loop has a counter that nothing else writes.
#include "Fuzz/Rdna/Generator.hpp"

#include <algorithm>
#include <utility>

namespace wavelift::fuzz {

using enum RdnaOpcode;

void Generator::construct() {
    switch (random.below(22)) {
    case 0:
    case 1:
        return uniformIf(
            random.oneOf({S_CBRANCH_SCC0, S_CBRANCH_SCC1, S_CBRANCH_VCCZ, S_CBRANCH_VCCNZ, S_CBRANCH_EXECNZ}));
    case 2:
    case 3:
    case 4:
    case 5: return uniformLoop();
    case 6:
    case 7:
    case 8: return divergentLoop();
    case 9: return waterfallLoop();
    case 10: return call(random.oneOf({S_CALL_B64, S_SWAPPC_B64}), S_SETPC_B64);
    case 11:
    case 12: return barrier(S_BARRIER_SIGNAL);
    case 14: return rowLoop();
    case 13:
    case 15:
        if (scope.depth == 0) return longLoop();
        [[fallthrough]];
    default: return divergentIf();
    }
}

/// What the body computes is valid only inside it.
void Generator::nested(const Body& body) {
    const Scope outer = scope;
    const bool wasLast = std::exchange(isLast, false);
    ++scope.depth;
    body();
    scope = outer;
    isLast = wasLast;
}

void Generator::block() {
    nested([this] { isTable ? emit({V_NOT_B32, vectorResult(), vectorSource()}) : statements(random.between(1, 4)); });
}

void Generator::underMask(Operand mask, const Body& body) {
    const Operand saved = newMask();
    const u32 end = newLabel();
    emitMask({S_AND_SAVEEXEC_B32, saved, mask});
    if (random.oneIn(2)) emitBranch({S_CBRANCH_EXECZ}, end);
    nested(body);
    place(end);
    emitMask({S_OR_B32, exec, exec, saved});
}

void Generator::divergentIf() {
    const u32 style = random.below(5);
    if (style < 2)
        return underMask(style == 0 && !scope.masks.empty() ? maskSource() : condition(), [this] { block(); });

    const Operand saved = newMask();
    const u32 otherwise = newLabel();
    const u32 end = newLabel();
    if (style == 2) {
        const Index index = rootIndex();
        emitMask({S_MOV_B32, saved, exec});
        emit({V_CMPX_GT_I32, constant(random.between(index.low, index.high + 1)), index.reg});
    } else {
        emitMask({S_AND_SAVEEXEC_B32, saved, condition()});
    }
    emitMask({S_XOR_B32, saved, exec, saved});
    if (random.oneIn(2)) emitBranch({S_CBRANCH_EXECZ}, otherwise);
    // Lanes that the first arm turned off would miss what it is owed to restore.
    const bool keptExec = std::exchange(scope.keepsExec, true);
    block();
    place(otherwise);
    if (random.oneIn(2)) {
        emitMask({S_AND_NOT1_SAVEEXEC_B32, saved, saved});
    } else {
        emitMask({S_OR_SAVEEXEC_B32, saved, saved});
        emitMask({S_XOR_B32, exec, exec, saved});
    }
    if (random.oneIn(2)) emitBranch({S_CBRANCH_EXECZ}, end);
    block();
    scope.keepsExec = keptExec;
    place(end);
    emitMask({S_OR_B32, exec, exec, saved});
}

void Generator::uniformIf(RdnaOpcode branch) {
    const u32 otherwise = newLabel();
    if (!isTable && (branch == S_CBRANCH_VCCZ || branch == S_CBRANCH_VCCNZ))
        emitMask({random.oneOf({S_AND_B32, S_AND_NOT1_B32}), vcc, exec,
                  random.oneIn(2) ? condition() : random.oneOf({maskSource(), constant(-1)})});
    else if (!isTable && !random.oneIn(4))
        uniformCondition();
    emitBranch({branch}, otherwise);
    // What the other way writes must be merged even though no lane is active there.
    if (branch == S_CBRANCH_EXECNZ && !isTable) wholeWave();
    block();
    const u32 end = newLabel();
    const bool hasElse = !isTable && random.oneIn(2);
    if (hasElse) emitBranch({S_BRANCH}, end);
    place(otherwise);
    if (hasElse) block();
    place(end);
}

void Generator::advanceScalarPointer(Operand pointer, u32 bytes) {
    emit({S_ADD_CO_U32, pointer, pointer, constant(bytes)});
    emit({S_ADD_CO_CI_U32, pointer.high(), pointer.high(), constant(0)});
}

/// Starts indices and pointers that move with a loop, and returns what moves them.
Generator::Body Generator::startInductions(i32 trips) {
    constexpr i32 pointerRoom = 256;
    const i32 step = random.oneOf({1, 2, 4, 16, 32, -1});
    const i32 byteStep = random.oneOf({16, 32, 64, 128, -16});
    switch (random.below(5)) {
    case 0: return [] {};
    case 1: {
        const Operand pointer = compute({S_MOV_B64, sgpr(Sgpr::middle)});
        scope.scalarPointers.push_back({pointer, roomAbove - trips * std::abs(byteStep)});
        return [=, this] { advanceScalarPointer(pointer, std::abs(byteStep)); };
    }
    case 2: {
        const i32 stride = random.oneOf({4, 8, 8, 16});
        const Index index = confine(randomIndex(), 0, (roomAbove / 2 - pointerRoom) / stride);
        const Operand pointer = vectorAddress(sgpr(Sgpr::middle), index, stride, random.oneIn(2));
        scope.vectorPointers.push_back({pointer, pointerRoom});
        return [=, this] { addWide(pointer, pointer, pointer.high(), constant(byteStep), constant(byteStep >> 31)); };
    }
    default: {
        const Index first = randomIndex();
        const Operand index = compute({V_MOV_B32, first.reg});
        // A step that differs between lanes must not be taken for a uniform one.
        const Operand amount =
            random.oneIn(4) ? compute({V_CNDMASK_B32, constant(0), constant(step), condition()}) : constant(step);
        scope.indices.push_back({index, first.low + trips * std::min(step, 0), first.high + trips * std::max(step, 0)});
        return [=, this] { emit({V_ADD_NC_U32, index, amount, index}); };
    }
    }
}

void Generator::uniformLoop() {
    nested([this] {
        const i32 trips = random.between(2, 4);
        const Operand bound = random.oneIn(2) ? constant(trips) : compute({S_AND_B32, sgpr(Sgpr::small), constant(3)});
        const Body advance = startInductions(4);
        const Operand counter = compute({S_MOV_B32, constant(0)});
        const u32 top = newLabel();
        const u32 end = newLabel();
        place(top);
        if (random.oneIn(4)) scope.indices.push_back({compute({V_MOV_B32, counter}), 0, 3});
        block();
        if (random.oneIn(6)) exchangeThroughLds();
        if (random.oneIn(6)) {
            uniformCondition();
            emitBranch({S_CBRANCH_SCC0}, end);
        }
        advance();
        emit({S_ADD_CO_I32, counter, counter, constant(1)});
        emit({S_CMP_LT_U32, counter, bound});
        emitBranch({S_CBRANCH_SCC1}, top);
        place(end);
    });
}

void Generator::longLoop() {
    nested([this] {
        scope.isInLongLoop = true;
        const Operand counter = compute({S_MOV_B32, sgpr(Sgpr::trips)});
        const u32 top = newLabel();
        place(top);
        statements(random.between(1, 3));
        emit({S_SUB_CO_U32, counter, counter, constant(1)});
        emitBranch({S_CBRANCH_SCC0}, top);
    });
}

// Each lane sums a row of its own, which may end where memory does.
void Generator::rowLoop() {
    nested([this] {
        scope.keepsExec = scope.isInLongLoop = true;
        const i32 trips = random.oneOf({3, 9, 17, 20});
        const i32 pitch = 4 * random.oneOf({1, 3, 7, trips});
        const Index row = confine(randomIndex(), 0, (roomAbove - 4 * trips) / pitch);
        const Operand base = random.oneIn(3)
                                 ? movePointer(sgpr(Sgpr::end), constant(-row.high * pitch - 4 * trips), constant(-1))
                                 : sgpr(Sgpr::middle);
        const bool movesBase = random.oneIn(2);
        const Operand pointer =
            movesBase ? compute({S_MOV_B64, base}) : vectorAddress(base, row, pitch, random.oneIn(2));
        RdnaFieldValues values;
        values[RdnaField::Address] = movesBase ? scale(row, pitch).reg.code : pointer.code;
        values[RdnaField::Base] = movesBase ? pointer.code : null().code;
        const Operand left =
            compute({V_SUB_NC_U32, constant(trips),
                     random.oneIn(2) ? constant(0) : compute({V_AND_B32, constant(1), vectorSource()})});
        const Operand sum = vectorResult();
        const Operand all = newMask();
        emitMask({S_MOV_B32, all, exec});
        const u32 top = newLabel();
        place(top);
        values[RdnaField::Dst] = newVgprs().code;
        const auto load = [&] { emitRow(catalog.row(GLOBAL_LOAD_B32), values); };
        random.oneIn(4) ? underMask(condition(), load) : load();
        emit({theme == Theme::Floats ? V_ADD_F32 : V_ADD_NC_U32, sum, {values[RdnaField::Dst]}, sum});
        statements(random.below(2));
        movesBase ? advanceScalarPointer(pointer, 4)
                  : addWide(pointer, pointer, pointer.high(), constant(4), constant(0));
        emit({V_ADD_NC_U32, left, constant(-1), left});
        emit({V_CMPX_LT_I32, constant(0), left});
        emitBranch({S_CBRANCH_EXECNZ}, top);
        emitMask({S_MOV_B32, exec, all});
    });
}

void Generator::divergentLoop() {
    nested([this] {
        scope.keepsExec = true;
        const Body advance = startInductions(4);
        const Operand left = compute({V_AND_B32, constant(3), random.oneIn(2) ? vectorSource() : rootIndex().reg});
        const Operand done = newMask();
        emitMask({S_MOV_B32, done, constant(0)});
        const u32 top = newLabel();
        place(top);
        block();
        advance();
        emit({V_ADD_NC_U32, left, constant(-1), left});
        emit({V_CMP_LT_U32, vcc, constant(3), left});
        emitMask({S_OR_B32, done, vcc, done});
        if (random.oneIn(4)) emitMask({S_OR_B32, done, condition(), done});
        emitMask({S_AND_NOT1_B32, exec, exec, done});
        emitBranch({S_CBRANCH_EXECNZ}, top);
        emitMask({S_OR_B32, exec, exec, done});
    });
}

// Runs its body once for each value that the lanes hold.
void Generator::waterfallLoop() {
    nested([this] {
        scope.keepsExec = true;
        const Operand key = compute({V_AND_B32, constant(3), vectorSource()});
        const Operand all = newMask();
        const Operand before = newMask();
        emitMask({S_MOV_B32, all, exec});
        const u32 top = newLabel();
        place(top);
        emit({V_CMP_EQ_U32, vcc, compute({V_READFIRSTLANE_B32, key}), key});
        emitMask({S_AND_SAVEEXEC_B32, before, vcc});
        block();
        emitMask({S_XOR_B32, exec, exec, before});
        emitBranch({S_CBRANCH_EXECNZ}, top);
        emitMask({S_MOV_B32, exec, all});
    });
}

void Generator::subvectorLoop() {
    const Operand saved = newSgprs();
    const u32 top = newLabel();
    const u32 end = newLabel();
    emitBranch({S_SUBVECTOR_LOOP_BEGIN, saved}, end);
    place(top);
    emit({V_ADD_NC_U32, vectorResult(), vectorSource(), vectorSource()});
    emitBranch({S_SUBVECTOR_LOOP_END, saved}, top);
    place(end);
}

Operand Generator::addressOf(u32 label) {
    const Operand address = compute({S_GETPC_B64});
    emit({S_ADD_CO_U32, address, address, literal(0)});
    program.statements.back().use = Statement::Use::AddsDistance;
    program.statements.back().label = label;
    emit({S_ADD_CO_CI_U32, address.high(), address.high(), constant(-1)}); // the label comes earlier
    return address;
}

void Generator::call(RdnaOpcode entry, RdnaOpcode exit) {
    const Operand link = newSgprs(2);
    const u32 start = newLabel();
    const bool isIndirect = entry == S_SWAPPC_B64 && random.oneIn(4);
    const std::array functions{newLabel(), newLabel()};
    emitBranch({S_BRANCH}, start);
    for (const u32 function : std::span(functions).first(isIndirect ? 2 : 1)) {
        place(function);
        block();
        emit({exit, link});
    }
    place(start);
    for (u32 calls = isTable ? 1 : random.between(1, 2); calls > 0; --calls) {
        if (entry == S_CALL_B64) {
            emitBranch({S_CALL_B64, link}, functions[0]);
            continue;
        }
        const Operand callee = addressOf(functions[0]);
        if (isIndirect) {
            const Operand other = addressOf(functions[1]);
            uniformCondition();
            emit({S_CSELECT_B64, callee, callee, other});
        }
        emit({S_SWAPPC_B64, link, callee});
    }
}

// A wave that has ended no longer counts, so waves need not all meet the same barriers.
void Generator::barrier(RdnaOpcode signal) {
    if (!isGfx12()) return emit({S_BARRIER});
    if (scope.isInBarrier) return;
    emit({signal, constant(-1)});
    if (signal == S_BARRIER_SIGNAL_ISFIRST) emit({S_CSELECT_B32, scalarResult(), constant(1), constant(2)});
    scope.isInBarrier = true;
    if (random.oneIn(3)) block();
    scope.isInBarrier = false;
    emit({S_BARRIER_WAIT, constant(-1)});
}

} // namespace wavelift::fuzz
