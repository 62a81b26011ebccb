// Nested control flow. Each loop has a counter that nothing else writes, and a test that no `continue` can skip.
#include "Fuzz/Wave/Generator.hpp"

#include <algorithm>

namespace wavelift::wave::fuzzing {
namespace {

using enum Opcode;

constexpr u32 maxRepeats = 64; // of a loop's surroundings
constexpr u32 maxFunctions = 7;

} // namespace

void Generator::nested(const Body& body) {
    const Scope outer = scope;
    body();
    scope = outer;
}

void Generator::block() {
    nested([this] {
        ++scope.depth;
        statements(random.oneOf({0, 1, 1, 2, 2, 3, 4}));
    });
}

void Generator::construct() {
    nested([this] {
        const bool isOutermost = scope.depth == 0 && scope.function == 0;
        if (isOutermost && random.oneIn(120)) return nestDeeply(random.oneOf({12U, maxNesting - 1}), false);
        if (isOutermost && random.oneIn(120)) return nestDeeply(maxCallDepth, true);
        if (scope.repeats <= 4 && random.oneIn(60)) return leaveOften();
        if (scope.repeats == 1 && !hasLongLoop && random.oneIn(program.setup.handOver != 0 ? 8 : 30)) return longLoop();
        control(random.oneOf({If, If, Else, Else, Else, Loop, Loop, Loop, Call, Call}));
    });
}

void Generator::control(Opcode opcode) {
    const auto around = [&] {
        block();
        leave(opcode);
        block();
    };
    switch (opcode) {
    case If:
    case Else:
    case Endif: return conditional(opcode == Else);
    case Loop:
    case Endloop: return randomLoop();
    case Call: return randomCall();
    case Return: return call(around);
    case Halt: return around();
    default: return loop(randomIndex(maxSmall), around, LoopShape::CountsFirst);
    }
}

void Generator::conditional(bool hasElse) {
    const Guard guard = random.oneIn(2) ? randomGuard() : Guard{};
    emit(If, {0, random.oneIn(6) ? anyPredicate() : condition()}).guard = guard;
    block();
    if (hasElse) {
        emit(Else);
        block();
    }
    emit(Endif);
}

void Generator::breakAt(u8 counter, u8 bound) {
    if (!random.oneIn(4)) {
        emit(Break, {0, compare(random.oneOf({IcmpGe, UcmpGe}), {counter, bound})});
        return;
    }
    emit(If, {0, compare(IcmpLt, {counter, bound})});
    emit(Else);
    emit(Break, {0, compare(IcmpEq, {counter, counter})});
    emit(Endif);
}

void Generator::loop(const Index& bound, const Body& body, LoopShape shape, u32 step, std::optional<Index> first) {
    nested([&] {
        const u8 counter = first ? compute(Mov, {first->reg}) : constant(0);
        const auto advance = [&] { nested([&] { emit(Iadd, {counter, counter, constant(step)}); }); };
        const Guard guard = random.oneIn(2) ? randomGuard() : Guard{};
        emit(Loop).guard = guard;
        ++scope.depth;
        scope.isInLoop = true;
        scope.mayContinue = shape == LoopShape::CountsFirst;
        scope.repeats *= divideRoundingUp(bound.high + 1, step);
        const u32 high = std::max(bound.high, 1U) - 1;
        scope.indices.push_back({counter, shape == LoopShape::CountsFirst ? high + step
                                          : shape == LoopShape::TestsLast ? std::max(high, first ? first->high : 0)
                                                                          : high});
        if (shape != LoopShape::TestsLast) breakAt(counter, bound.reg);
        if (shape == LoopShape::CountsFirst) advance();
        nested(body);
        if (shape != LoopShape::CountsFirst) advance();
        if (shape == LoopShape::TestsLast) breakAt(counter, bound.reg);
        emit(Endloop);
    });
}

void Generator::randomLoop() {
    if (scope.repeats > maxRepeats) return conditional(true);
    using enum LoopShape;
    const LoopShape shape = random.oneOf({CountsFirst, CountsFirst, TestsFirst, TestsLast});
    const Body body = [this] { statements(random.between(1, 4)); };
    if (random.oneIn(5)) {
        const u32 step = random.oneOf({32, 40, 64});
        return loop({Reg::limit, maxLimit}, body, shape, step, randomIndex());
    }
    const u32 trips = random.between(1, 4);
    const Index bound = random.oneIn(2)   ? randomIndex(maxSmall)
                        : random.oneIn(2) ? Index{Reg::small, maxSmall}
                                          : Index{constant(trips), trips};
    loop(bound, body, shape);
}

// The atomic's results show at which iteration each wave let the others run.
void Generator::longLoop() {
    hasLongLoop = true;
    program.hints.hasAtomics = true;
    const u8 bound =
        random.oneIn(2) ? Reg::trips : keepOnly([this] { return compute(Iadd, {Reg::trips, randomIndex(3).reg}); });
    const Body body = [this] {
        scope.depth = maxNesting;
        if (random.oneIn(2)) leave(Continue);
        const u8 order = result(OperandType::Int);
        emit(LocalAtomicExchange, {order, constant(0), scope.indices.back().reg});
        emit(Iadd, {Reg::data, Reg::data, order});
        written.push_back(Reg::data);
        if (random.oneIn(2)) randomInstruction(info(random.oneOf({Fadd, Fma, Iadd, Imad, WaveShuffleXor})));
    };
    loop({bound, maxTrips + 3}, body, random.oneOf({LoopShape::CountsFirst, LoopShape::TestsLast}));
    // The yield may fall in a loop that is short enough to unroll.
    if (const u32 trips = random.between(2, 8); random.oneIn(2))
        loop({constant(trips), trips}, body, LoopShape::CountsFirst);
}

void Generator::emitCall(u32 function) {
    const Guard guard = randomGuard();
    emit(Call) = {.opcode = Call, .immediate = function, .guard = guard};
}

void Generator::call(const Body& body) {
    const Function function{functionCount++, scope.nextTemporary, scope.repeats};
    const bool hadLongLoop = hasLongLoop;
    emitCall(function.number);
    nested([&] {
        scope = {.function = function.number,
                 .nextTemporary = scope.nextTemporary,
                 .depth = scope.depth + 1,
                 .repeats = scope.repeats};
        body();
    });
    if (hasLongLoop == hadLongLoop) finished.push_back(function);
}

void Generator::randomCall() {
    if (!finished.empty() && !random.oneIn(3)) {
        const Function known = random.among(finished);
        if (known.firstTemporary >= scope.nextTemporary && scope.repeats <= 8 * known.repeats)
            return emitCall(known.number);
    }
    if (functionCount >= maxFunctions) return conditional(false);
    call([this] { statements(random.between(1, 4)); });
}

void Generator::leave(Opcode opcode) {
    if (opcode == Continue && !scope.mayContinue) opcode = Break;
    const bool takesPredicate = opcode == Break || opcode == Continue;
    const u8 predicate = condition();
    if (random.oneIn(2)) {
        emit(If, {0, predicate});
        if (random.oneIn(3)) randomInstruction(info(Iadd));
        const u8 operand = !takesPredicate ? 0 : random.oneIn(2) ? predicate : anyPredicate();
        emit(opcode, {0, operand});
        emit(Endif);
    } else if (takesPredicate && !random.oneIn(4)) {
        emit(opcode, {0, predicate});
    } else {
        const u8 operand = takesPredicate ? anyPredicate() : 0;
        emit(opcode, {0, operand}).guard = {predicate, predicate == 0 || random.oneIn(2)};
    }
}

void Generator::diverge(u32 levels, u8 key, const Body& body) {
    if (levels == 0) return body();
    const auto test = [&] {
        u8 predicate = 0;
        const Opcode opcode = random.oneOf({IcmpEq, IcmpNe});
        nested([&] { predicate = compare(opcode, {apply(And, key, 1U << (levels - 1)), constant(0)}); });
        return predicate;
    };
    const auto inner = [&] {
        nested([&] { diverge(levels - 1, key, body); });
        if (!isTable && random.oneIn(2)) statement();
    };
    nested([&] {
        if (random.oneIn(3)) {
            const u32 trips = random.between(1, 3);
            const Body leaving = [&] {
                // Then other lanes leave in each iteration.
                if (random.oneIn(2)) emit(Iadd, {key, key, scope.indices.back().reg});
                const Opcode opcode = random.oneOf({Break, Continue});
                emit(opcode, {0, test()});
                inner();
            };
            return loop({constant(trips), trips}, leaving, LoopShape::CountsFirst);
        }
        emit(If, {0, test()});
        ++scope.depth;
        const u32 form = random.below(3);
        form == 0 && !isTable ? block() : inner();
        if (form != 2 && !isTable) {
            emit(Else);
            form == 0 ? inner() : block();
        }
        emit(Endif);
    });
}

// Conditions that are chosen one by one seldom part a wave twice.
void Generator::divergeAround(const Body& body) {
    nested([&] {
        const u8 key = keepOnly([this] {
            const u8 other = random.oneIn(2) ? Reg::limit : loadOperand(OperandType::Int);
            return compute(random.oneIn(2) ? Iadd : Xor, {special(SpecialRegister::LaneId), other});
        });
        diverge(random.oneOf({2, 2, 3}), key, body);
    });
}

// Many ways out, past writes to many registers, which the lanes that have left must keep.
void Generator::leaveOften() {
    const Opcode opcode = random.oneOf({Break, Continue, Return});
    const Body exits = [&] {
        const u8 key = keepOnly([this] { return compute(Iadd, {special(SpecialRegister::LaneId), Reg::small}); });
        for (u32 count = random.oneOf({6, 24}); count > 0; --count) {
            nested([&] {
                const u8 predicate = compare(IcmpEq, {key, constant(random.below(program.setup.laneCount))});
                if (opcode != Return)
                    emit(opcode, {0, predicate});
                else if (predicate != 0)
                    emit(Return).guard = {predicate};
            });
            const u8 sum = Reg::data + count % (Reg::dataEnd - Reg::data);
            emit(Iadd, {sum, sum, key});
            written.push_back(sum);
        }
    };
    const Body repeated = [&] { loop({Reg::small, maxSmall}, exits, LoopShape::CountsFirst); };
    opcode == Return ? call(repeated) : repeated();
}

void Generator::fanOut(u32 levels) {
    if (levels == 0) return;
    const u32 function = functionCount;
    call([&] { fanOut(levels - 1); });
    for (u32 count = 0; count < 7; ++count) emit(Call).immediate = function;
}

// Functions are compiled once for all their callers only if copies would be too many. Calls that no lane makes do that.
void Generator::callFromSeveralPlaces() {
    nested([this] {
        emit(If, {0, compare(UcmpGt, {Reg::small, constant(maxSmall)})});
        fanOut(4);
        emit(Endif);
    });
    finished.clear();

    // Its callers' temporaries lie below its own.
    nested([this] {
        newTemporaries(6);
        scope.repeats = maxRepeats / 4;
        call([this] {
            divergeAround(
                [this] { random.oneIn(2) ? nested([this] { leave(random.oneOf({Return, Halt})); }) : statement(); });
            statement();
        });
    });
    const Function shared = finished.back();
    divergeAround([&] {
        if (scope.nextTemporary <= shared.firstTemporary) emitCall(shared.number);
    });
}

// Each level leaves one lane behind, and counts itself in those that come back.
void Generator::nestDeeply(u32 levels, bool byCalls) {
    if (levels == 0) {
        if (random.oneIn(2)) leave(random.oneOf({Return, Halt}));
        return write(info(random.oneOf({Barrier, WaveReduceAdd, Iadd})));
    }
    if (byCalls) {
        call([&] { nestDeeply(levels - 1, true); });
        finished.clear();
    } else {
        nested([&] { emit(If, {0, compare(IcmpNe, {special(SpecialRegister::LaneId), constant(levels)})}); });
        nestDeeply(levels - 1, false);
        emit(Endif);
    }
    emit(Iadd, {Reg::data, Reg::data, Reg::limit});
    written.push_back(Reg::data);
}

} // namespace wavelift::wave::fuzzing
