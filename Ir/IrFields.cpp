#include "Ir/IrFields.hpp"

namespace wavelift {
namespace {

using Names = const std::string_view[];
constexpr Names roundings = {"nearest", "up", "down", "zero"};
constexpr Names denormals = {"keep", "flush", "either"};
constexpr Names nans = {"quieted", "unchanged", "unobserved", "one_quieted"};
constexpr Names orders = {"never",     "lt",  "eq",  "le",  "gt",  "lg", "ge",  "ordered",
                          "unordered", "nge", "nlg", "ngt", "nle", "ne", "nlt", "always"};
constexpr Names params = {"group_id_x",   "group_id_y", "group_id_z",        "group_size_x",  "group_size_y",
                          "group_size_z", "wave_index", "constants_address", "suspend_result"};
constexpr Names spaces = {"global", "local", "near_global", "strict_local"};
constexpr Names atomics = {"swap",
                           "compare_swap",
                           "add",
                           "sub",
                           "and",
                           "or",
                           "xor",
                           "umin",
                           "umax",
                           "smin",
                           "smax",
                           "increment_wrap",
                           "decrement_wrap",
                           "sub_if_not_below",
                           "sub_saturate"};
constexpr Names causes = {"none", "loaded_index", "run_time_stride", "merged", "irregular", "too_wide"};
constexpr Names suspendReasons = {"barrier", "yield", "signal", "wait", "message", "request"};
constexpr Names exitReasons = {"end", "transfer"};
constexpr Names faultKinds = {"trap", "bad_instruction", "bad_jump"};

std::vector<IrField> immediateFields(IrOpcode op) {
    using enum IrOpcode;
    switch (op) {
    case Param: return {{"which", 0, 32, params}, {"max", 32, 32}};
    case FCmp: return {{"if", 0, 4, orders}};
    case Load:
    case Store:
    case LoadShaped:
    case StoreShaped:
    case Atomic:
        return {{"space", 8 * offsetof(IrAccess, space), 8, spaces},
                {"bytes", 8 * offsetof(IrAccess, bytes), 8},
                {"padded", 8 * offsetof(IrAccess, padded), 1},
                {"op", 8 * offsetof(IrAccess, atomic), 8, atomics},
                {"first_lane", 8 * offsetof(IrAccess, firstLane), 6},
                {"guessed", 8 * offsetof(IrAccess, guessed), 1},
                {"reads_ahead", 8 * offsetof(IrAccess, readsAhead), 1},
                {"scattered", 8 * offsetof(IrAccess, cause), 8, causes}};
    case Call: return {{"routine", 0, 32}};
    case Extract: return {{"index", 0, 8}};
    case ConstantWord:
    case LoadState:
    case LoadStateLanes:
    case StoreState:
    case StoreStateLanes:
    case PutArgument:
    case PutArgumentLanes:
    case GetResultLanes:
    case LoadSlot:
    case LoadSlotLanes:
    case StoreSlot:
    case StoreSlotLanes: return {{"offset", 0, 32}};
    case Suspend:
    case Leave: return {{"reason", 0, 8, suspendReasons}, {"code", irMessageCodeShift, 16}, {"point", 32, 32}};
    case Checkpoint: return {{"point", 0, 32}, {"reloads", 32, 1}};
    case Branch: return {{"rare", 0, 1}};
    case Exit: return {{"reason", 0, 8, exitReasons}};
    case Fault: return {{"kind", 0, 8, faultKinds}};
    default: return {};
    }
}

} // namespace

u64 IrField::read(const IrInst& inst) const {
    return bitField(inRule ? std::bit_cast<u32>(inst.rule) : inst.immediate, shift, width);
}

void IrField::write(IrInst& inst, u64 value) const {
    const u64 change = (read(inst) ^ value) << shift;
    if (inRule)
        inst.rule = std::bit_cast<IrFloatRule>(static_cast<u32>(std::bit_cast<u32>(inst.rule) ^ change));
    else
        inst.immediate ^= change;
}

std::vector<IrField> fieldsOf(IrOpcode op) {
    std::vector<IrField> fields = immediateFields(op);
    if (hasFloatRule(op))
        fields.insert(fields.end(), {{"round", 0, 2, roundings, true},
                                     {"inputs", 8, 2, denormals, true},
                                     {"results", 16, 2, denormals, true},
                                     {"nans", 24, 2, nans, true}});
    return fields;
}

} // namespace wavelift
