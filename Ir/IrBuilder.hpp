// Builds a function from typed values. Arithmetic on them is in IrOperators.hpp.
#pragma once

#include "Ir/IrVariables.hpp"

#include <concepts>
#include <functional>

namespace wavelift {

class IrBuilder;

/// The host types that stand for IR types. Signedness picks the op; the IR itself has none.
template <class T>
concept IrScalar = std::same_as<T, bool> || std::same_as<T, u32> || std::same_as<T, i32> || std::same_as<T, u64> ||
                   std::same_as<T, i64> || std::same_as<T, float> || std::same_as<T, double>;

template <IrScalar T>
constexpr IrType irTypeOf = std::same_as<T, bool>     ? IrType::Bool
                            : std::same_as<T, float>  ? IrType::F32
                            : std::same_as<T, double> ? IrType::F64
                            : sizeof(T) == 4          ? IrType::I32
                                                      : IrType::I64;

/// A value with one T per lane, or one for the whole wave. The two mix freely.
template <IrScalar T>
struct IrTyped {
    using Scalar = T;
    IrBuilder* builder = nullptr;
    IrValue value = irNone;
};

using IrBool = IrTyped<bool>;
using IrU32 = IrTyped<u32>;
using IrI32 = IrTyped<i32>;
using IrU64 = IrTyped<u64>;
using IrI64 = IrTyped<i64>;
using IrF32 = IrTyped<float>;
using IrF64 = IrTyped<double>;

template <IrScalar T>
struct IrVar {
    IrVariable id = irNone;
};

/// It folds nothing, and passes remove what is not used, so emit the plain form of each thing.
class IrBuilder {
public:
    /// Adds the entry block to an empty function, and starts there.
    explicit IrBuilder(IrFunction& function);

    IrFunction& function;
    IrBlockId block = 0; // where instructions go
    u32 pc = 0;          // stamped on them
    /// Stamped on ruled ops, by the width of the float that they make or read. Conversions between floats use f32's.
    IrFloatRule f32Rule;
    IrFloatRule f64Rule;
    bool clipsLocalByBytes = false;       // see IrAccess::padded
    IrSpace narrowSpace = IrSpace::Local; // where 32-bit addresses lead

    IrValue emit(IrOpcode op, IrType type, std::initializer_list<IrValue> args, u64 immediate = 0);

    template <IrScalar T>
    IrTyped<T> emit(IrOpcode op, std::initializer_list<IrValue> args, u64 immediate = 0) {
        return {this, emit(op, irTypeOf<T>, args, immediate)};
    }

    template <IrScalar T>
    IrTyped<T> constant(T number) {
        if constexpr (std::same_as<T, float>)
            return {this, function.constant(IrType::F32, std::bit_cast<u32>(number))};
        else if constexpr (std::same_as<T, double>)
            return {this, function.constant(IrType::F64, std::bit_cast<u64>(number))};
        else
            return {this, function.constant(irTypeOf<T>, static_cast<u64>(number))};
    }

    /// A constant that differs by lane: `ofLane(lane)` in each.
    IrU32 lanes(const std::function<u32(u32)>& ofLane);
    IrU32 laneId();
    IrU32 param(IrParam which, u32 largest = ~0U);
    IrU64 constantsAddress();
    IrU32 constantWord(u32 offset);

    template <IrScalar T>
    IrVar<T> variable() {
        return {variables.add(irTypeOf<T>)};
    }
    template <IrScalar T>
    IrTyped<T> read(IrVar<T> variable) {
        return {this, variables.read(block, variable.id)};
    }
    template <IrScalar T>
    void write(IrVar<T> variable, IrTyped<T> value) {
        variables.write(block, variable.id, value.value);
    }

    /// The address's type picks the space: 64 bits for global memory, 32 for `narrowSpace`. One value per dword.
    std::vector<IrU32> load(IrU64 address, IrBool active, unsigned bytes);
    std::vector<IrU32> load(IrU32 address, IrBool active, unsigned bytes);
    /// One access for the whole wave, at a uniform address, that may read zeros past its region's end.
    std::vector<IrU32> loadPadded(IrU64 address, unsigned bytes);

    template <std::unsigned_integral A>
    void store(IrTyped<A> address, IrBool active, unsigned bytes, std::span<const IrU32> data) {
        emitStore(address.value, active, bytes, data);
    }

    /// Returns the old values. `expected` is for CompareSwap alone.
    template <std::unsigned_integral A, std::unsigned_integral T>
    IrTyped<T> atomic(IrAtomic operation, IrTyped<A> address, IrBool active, IrTyped<T> operand,
                      IrTyped<T> expected = {}) {
        return {this, emitAtomic(operation, address.value, active, operand.value, expected.value)};
    }

    void drainStores() { emit(IrOpcode::DrainStores, IrType::Void, {}); }
    void acquire() { emit(IrOpcode::Acquire, IrType::Void, {}); }

    IrU32 loadState(u32 offset);
    IrU32 loadStateLanes(u32 offset);
    void storeState(u32 offset, IrU32 uniform);
    void storeStateLanes(u32 offset, IrU32 value);

    /// `lane` is reported if the wave is stopped here. The result is the scheduler's answer to a Signal.
    IrU32 suspend(IrSuspendReason reason, IrU32 lane);
    /// Suspends until the host has handled it.
    void sendMessage(u16 code, IrU32 payload);
    /// Suspends until the scheduler has served it, and gives the answer.
    IrU32 request(u16 code, IrU32 payload);

    /// Each of these ends the current block; set `block` before emitting more.
    void jump(IrBlockId target);
    void branch(IrBool uniform, IrBlockId ifTrue, IrBlockId ifFalse, bool rarelyTrue = false);
    void exit(IrExitReason reason);
    void fault(IrFaultKind kind, IrU32 lane, IrU64 address);

    /// Emits `body` in a block that runs when the uniform condition holds. Values leave it through variables.
    void when(IrBool uniform, const std::function<void()>& body, bool rare = false);
    /// Emits a loop that runs `body` until it returns a uniform false.
    void doWhile(const std::function<IrBool()>& body);

    /// Call once, when every block is terminated.
    void finish() { variables.finish(); }

private:
    IrAccess accessAt(IrValue address, unsigned bytes) const;
    std::vector<IrU32> emitLoad(IrValue address, IrBool active, IrAccess access);
    void emitStore(IrValue address, IrBool active, unsigned bytes, std::span<const IrU32> data);
    IrValue emitAtomic(IrAtomic operation, IrValue address, IrBool active, IrValue operand, IrValue expected);

    IrVariables variables;
};

/// Gives both widths one rule until the end of the scope.
class IrRuleScope {
public:
    IrRuleScope(IrBuilder& builder, IrFloatRule rule) : builder(builder), f32(builder.f32Rule), f64(builder.f64Rule) {
        builder.f32Rule = builder.f64Rule = rule;
    }
    IrRuleScope(const IrRuleScope&) = delete;
    IrRuleScope& operator=(const IrRuleScope&) = delete;
    ~IrRuleScope() {
        builder.f32Rule = f32;
        builder.f64Rule = f64;
    }

private:
    IrBuilder& builder;
    IrFloatRule f32;
    IrFloatRule f64;
};

} // namespace wavelift
