#include "Ir/IrBuilder.hpp"

#include <cassert>

namespace wavelift {

using enum IrOpcode;

IrBuilder::IrBuilder(IrFunction& function) : function(function), variables(function) { function.addBlock(); }

IrValue IrBuilder::emit(IrOpcode op, IrType type, std::initializer_list<IrValue> args, u64 immediate) {
    IrInst inst{.op = op, .type = type, .pc = pc, .immediate = immediate, .args = args};
    if (hasFloatRule(op)) {
        const bool isF64 = type == IrType::F64 || function[inst.args[0]].type == IrType::F64;
        inst.rule = isF64 && op != Widen && op != Narrow ? f64Rule : f32Rule;
    }
    return function.append(block, std::move(inst));
}

IrU32 IrBuilder::lanes(const std::function<u32(u32)>& ofLane) {
    IrLanes bits(function.laneCount);
    for (u32 lane = 0; lane < bits.size(); ++lane) bits[lane] = ofLane(lane);
    return {this, function.laneConstant(IrType::I32, std::move(bits))};
}

IrU32 IrBuilder::laneId() { return lanes(std::identity{}); }

IrU32 IrBuilder::param(IrParam which, u32 largest) {
    return emit<u32>(Param, {}, u64{largest} << 32 | static_cast<u32>(which));
}

IrU64 IrBuilder::constantsAddress() { return emit<u64>(Param, {}, static_cast<u32>(IrParam::ConstantsAddress)); }

IrU32 IrBuilder::constantWord(u32 offset) { return emit<u32>(ConstantWord, {}, offset); }

IrAccess IrBuilder::accessAt(IrValue address, unsigned bytes) const {
    const IrSpace space = function[address].type == IrType::I32 ? narrowSpace : IrSpace::Global;
    return {space, static_cast<u8>(bytes), space == IrSpace::Local && clipsLocalByBytes};
}

std::vector<IrU32> IrBuilder::emitLoad(IrValue address, IrBool active, IrAccess access) {
    const IrValue tuple = emit(Load, IrType::Tuple, {address, active.value}, access.encode());
    std::vector<IrU32> dwords(access.dwords());
    for (unsigned index = 0; index < dwords.size(); ++index) dwords[index] = emit<u32>(Extract, {tuple}, index);
    return dwords;
}

std::vector<IrU32> IrBuilder::load(IrU64 address, IrBool active, unsigned bytes) {
    return emitLoad(address.value, active, accessAt(address.value, bytes));
}

std::vector<IrU32> IrBuilder::load(IrU32 address, IrBool active, unsigned bytes) {
    return emitLoad(address.value, active, accessAt(address.value, bytes));
}

std::vector<IrU32> IrBuilder::loadPadded(IrU64 address, unsigned bytes) {
    IrAccess access = accessAt(address.value, bytes);
    access.padded = true;
    return emitLoad(address.value, constant(true), access);
}

void IrBuilder::emitStore(IrValue address, IrBool active, unsigned bytes, std::span<const IrU32> data) {
    const IrAccess access = accessAt(address, bytes);
    assert(data.size() == access.dwords());
    const IrValue store = emit(Store, IrType::Void, {address, active.value}, access.encode());
    for (const IrU32 dword : data) function[store].args.push_back(dword.value);
}

IrValue IrBuilder::emitAtomic(IrAtomic operation, IrValue address, IrBool active, IrValue operand, IrValue expected) {
    const IrType type = function[operand].type;
    IrAccess access = accessAt(address, bitWidth(type) / 8);
    access.padded = false;
    access.atomic = operation;
    const IrValue result = emit(Atomic, type, {address, active.value, operand}, access.encode());
    if (operation == IrAtomic::CompareSwap) function[result].args.push_back(expected);
    return result;
}

IrU32 IrBuilder::loadState(u32 offset) { return emit<u32>(LoadState, {}, offset); }

IrU32 IrBuilder::loadStateLanes(u32 offset) { return emit<u32>(LoadStateLanes, {}, offset); }

void IrBuilder::storeState(u32 offset, IrU32 uniform) { emit(StoreState, IrType::Void, {uniform.value}, offset); }

void IrBuilder::storeStateLanes(u32 offset, IrU32 value) { emit(StoreStateLanes, IrType::Void, {value.value}, offset); }

IrU32 IrBuilder::suspend(IrSuspendReason reason, IrU32 lane) {
    return emit<u32>(Suspend, {lane.value}, static_cast<u64>(reason));
}

IrU32 IrBuilder::request(u16 code, IrU32 payload) {
    return emit<u32>(Suspend, {payload.value},
                     static_cast<u64>(IrSuspendReason::Request) | u64{code} << irMessageCodeShift);
}

void IrBuilder::sendMessage(u16 code, IrU32 payload) {
    emit<u32>(Suspend, {payload.value}, static_cast<u64>(IrSuspendReason::Message) | u64{code} << irMessageCodeShift);
}

void IrBuilder::jump(IrBlockId target) {
    emit(Jump, IrType::Void, {});
    function.addEdge(block, target);
}

void IrBuilder::branch(IrBool uniform, IrBlockId ifTrue, IrBlockId ifFalse, bool rarelyTrue) {
    if (ifTrue == ifFalse) return jump(ifTrue);
    emit(Branch, IrType::Void, {uniform.value}, rarelyTrue ? 1 : 0);
    function.addEdge(block, ifTrue);
    function.addEdge(block, ifFalse);
}

void IrBuilder::exit(IrExitReason reason) { emit(Exit, IrType::Void, {}, static_cast<u64>(reason)); }

void IrBuilder::fault(IrFaultKind kind, IrU32 lane, IrU64 address) {
    emit(Fault, IrType::Void, {lane.value, address.value}, static_cast<u64>(kind));
}

void IrBuilder::when(IrBool uniform, const std::function<void()>& body, bool rare) {
    const IrBlockId taken = function.addBlock();
    const IrBlockId after = function.addBlock();
    branch(uniform, taken, after, rare);
    block = taken;
    body();
    const auto& insts = function.blocks[block].insts;
    if (insts.empty() || info(function[insts.back()].op).effect != IrEffect::Terminator) jump(after);
    block = after;
}

void IrBuilder::doWhile(const std::function<IrBool()>& body) {
    const IrBlockId header = function.addBlock();
    jump(header);
    block = header;
    const IrBool again = body();
    const IrBlockId after = function.addBlock();
    branch(again, header, after);
    block = after;
}

} // namespace wavelift
