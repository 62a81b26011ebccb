// Scalar and vector compares. Each type has one handler, and a row says which outcomes count as true.
#include "Interpreter/LaneOperation.hpp"

namespace wavelift::interpreter {
namespace {

using enum RdnaOpcode;

constexpr u32 less = 1;
constexpr u32 equal = 2;
constexpr u32 greater = 4;
constexpr u32 unordered = 8;
constexpr u32 ordered = less | equal | greater;

template <class T>
bool holds(u32 outcomes, T a, T b) {
    const auto counts = [outcomes](u32 outcome) { return (outcomes & outcome) != 0; };
    bool result = (counts(less) && a < b) || (counts(equal) && a == b) || (counts(greater) && a > b);
    if constexpr (std::floating_point<T>) result = result || (counts(unordered) && std::isunordered(a, b));
    return result;
}

template <class T>
Handler compareLanes() {
    return laneHandler([](Parameter outcomes, T a, T b) {
        if constexpr (GuestFloat<T>)
            return holds(outcomes.value, toHost(a), toHost(b));
        else
            return holds(outcomes.value, a, b);
    });
}

template <class T>
void compareScalars(Wave& wave, const Step& step) {
    wave.state.scc =
        holds(step.parameter, readScalar<T>(wave, step.inst.src[0]), readScalar<T>(wave, step.inst.src[1]));
}

/// Takes the bits, since a denormal is classed as one in every mode.
template <GuestFloat F>
Handler testClass() {
    return laneHandler([](typename F::Bits bits, u16 classes) {
        const F a{bits};
        // From the middle outwards, the classes are zero, denormal, normal and infinite.
        const u32 size = u32{!a.isZero()} + u32{a.magnitude() >= F::smallestNormal} + u32{!a.isFinite()};
        const u32 number = a.isNegative() ? 5 - size : 6 + size;
        const u32 nan = (bits & F::quietBit) != 0 ? 1 : 0;
        return ((classes >> (a.isNan() ? nan : number)) & 1) != 0;
    });
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define VECTOR(test, type) V_CMP_##test##_##type, V_CMPX_##test##_##type
#define SCALAR(test, type) S_CMP_##test##_##type, S_CMPK_##test##_##type
#define FLOAT_ROWS(test, outcomes)                                                                                     \
    table.add({VECTOR(test, F16), S_CMP_##test##_F16}, compareLanes<F16>(), outcomes);                                 \
    table.add({VECTOR(test, F32), S_CMP_##test##_F32}, compareLanes<F32>(), outcomes);                                 \
    table.add({VECTOR(test, F64)}, compareLanes<F64>(), outcomes)
#define INTEGER_ROWS(test, scalarTest, outcomes)                                                                       \
    table.add({VECTOR(test, I16)}, compareLanes<i16>(), outcomes);                                                     \
    table.add({VECTOR(test, U16)}, compareLanes<u16>(), outcomes);                                                     \
    table.add({VECTOR(test, I32)}, compareLanes<i32>(), outcomes);                                                     \
    table.add({VECTOR(test, U32)}, compareLanes<u32>(), outcomes);                                                     \
    table.add({VECTOR(test, I64)}, compareLanes<i64>(), outcomes);                                                     \
    table.add({VECTOR(test, U64)}, compareLanes<u64>(), outcomes);                                                     \
    table.add({SCALAR(scalarTest, I32)}, compareScalars<i32>, outcomes);                                               \
    table.add({SCALAR(scalarTest, U32)}, compareScalars<u32>, outcomes)
// The sources make no difference to these, so one handler serves every type.
#define CONSTANT_ROWS(test, outcomes)                                                                                  \
    table.add({VECTOR(test, F16), VECTOR(test, F32), VECTOR(test, F64), VECTOR(test, I32), VECTOR(test, U32),          \
               VECTOR(test, I64), VECTOR(test, U64)},                                                                  \
              compareLanes<u16>(), outcomes)
// NOLINTEND(bugprone-macro-parentheses)

} // namespace

void addCompares(OpcodeTable& table) {
    INTEGER_ROWS(LT, LT, less);
    INTEGER_ROWS(EQ, EQ, equal);
    INTEGER_ROWS(LE, LE, less | equal);
    INTEGER_ROWS(GT, GT, greater);
    INTEGER_ROWS(NE, LG, less | greater);
    INTEGER_ROWS(GE, GE, greater | equal);
    table.add({S_CMP_EQ_U64}, compareScalars<u64>, equal);
    table.add({S_CMP_LG_U64}, compareScalars<u64>, less | greater);

    FLOAT_ROWS(LT, less);
    FLOAT_ROWS(EQ, equal);
    FLOAT_ROWS(LE, less | equal);
    FLOAT_ROWS(GT, greater);
    FLOAT_ROWS(LG, less | greater);
    FLOAT_ROWS(GE, greater | equal);
    FLOAT_ROWS(O, ordered);
    FLOAT_ROWS(U, unordered);
    FLOAT_ROWS(NGE, unordered | less);
    FLOAT_ROWS(NLG, unordered | equal);
    FLOAT_ROWS(NGT, unordered | less | equal);
    FLOAT_ROWS(NLE, unordered | greater);
    FLOAT_ROWS(NEQ, unordered | less | greater);
    FLOAT_ROWS(NLT, unordered | greater | equal);

    CONSTANT_ROWS(F, 0);
    CONSTANT_ROWS(T, ordered);

    table.add({VECTOR(CLASS, F16)}, testClass<F16>());
    table.add({VECTOR(CLASS, F32)}, testClass<F32>());
    table.add({VECTOR(CLASS, F64)}, testClass<F64>());
}

} // namespace wavelift::interpreter
