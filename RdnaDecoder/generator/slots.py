"""Turns what LLVM shows of an opcode into its operand slots, adding the operands that the encoding implies."""

import re
from dataclasses import dataclass, replace

from discover import Register, Sample, registers
from formats import SCALED_MATRIX
from llvm_mc import PADDING
from operand_types import alu_type, is_half

VECTOR_ALU = (
    "Vop1",
    "Vop2",
    "Vopc",
    "Vop3",
    "Vop3p",
    "Vopd",
    "Vopd3",
    "Vintrp",
    "Vinterp",
    "LdsDirect",
    *SCALED_MATRIX,
)
SOURCES = ("Src0", "Src1", "Src2")


@dataclass(frozen=True, order=True)
class Slot:
    role: str
    field: str
    operand_class: str
    type: str
    dwords: int = 1
    dwords_in_wave64: int = 1


@dataclass(frozen=True)
class Findings:
    """A sample, and the text of each variation on it (see questions.py): "" where LLVM rejects the variation."""

    name: str
    sample: Sample
    wave64_text: str
    answers: dict[str, str]

    def changed_by(self, question: str) -> bool:
        return self.answers.get(question, "") not in ("", self.sample.text)

    def named(self, pattern: str) -> bool:
        return re.fullmatch(pattern, self.name) is not None


def _lane_mask(role: str, field: str, operand_class: str) -> Slot:
    return Slot(role, field, operand_class, "LaneMask", 1, 2)


def _immediate(role: str, field: str, type_name: str = "U32") -> Slot:
    return Slot(role, field, "Immediate", type_name)


def _operand_class(found: Findings, field: str, register: Register) -> str:
    constant = found.changed_by(f"{field} constant")
    if not register.vector:
        return "Scalar" if constant else "ScalarRegister"
    each = found.sample.format
    if each.fields[field].width < 9 or not constant or each.encoding == "Vinterp":
        return "Vector"
    return "Any" if found.changed_by(f"{field} scalar") else "VectorOrConstant"


def _register_slots(found: Findings) -> dict[str, Slot]:
    """One untyped slot for each marked register, with its field as its role."""
    wide = registers(found.wave64_text)
    return {
        field: Slot(field, field, _operand_class(found, field, each), "B32", each.dwords, wide.get(field, each).dwords)
        for field, each in registers(found.sample.text).items()
    }


def _typed_alu_slots(found: Findings) -> list[Slot]:
    encoding, family = found.sample.format.encoding, found.sample.format.family
    shown = _register_slots(found)
    slots = [replace(shown["Dst"], role="Dst0")] if "Dst" in shown else []
    sources = [shown[field] for field in SOURCES if field in shown]
    if f"{PADDING:#x}" in found.sample.text:
        sources.insert(1 if found.named(r"._(fma|mad)mk_.*") else 2, _immediate("", "Literal"))
    slots += [replace(slot, role=f"Src{index}") for index, slot in enumerate(sources)]

    # Before gfx11, the dot products that later choose their signedness are always signed.
    name = found.name if "_iu" in found.sample.mnemonic else found.name.replace("_iu", "_i")
    typed = []
    for slot in slots:
        position = 0 if slot.role == "Dst0" else 1 + int(slot.role[-1])
        type_name = alu_type(name, position, slot.dwords, family)
        if type_name == "LaneMask":
            typed.append(_lane_mask(slot.role, slot.field, "Scalar" if position else "ScalarRegister"))
        else:
            typed.append(replace(slot, type=type_name))
        register = registers(found.sample.text).get(slot.field)
        has_half_names = family >= 11 and encoding != "Vop3p" and not found.named(r"v_ashr_pk_.*")
        shows_halves = has_half_names and register is not None and register.vector
        if register and shows_halves and register.half != is_half(type_name):
            raise RuntimeError(f"{slot.role} of '{found.sample.text}' cannot have type {type_name}")
    return typed


def _alu_slots(found: Findings) -> list[Slot]:
    encoding = found.sample.format.encoding
    slots = _typed_alu_slots(found)
    if found.named(r"v_cmpx_.*"):
        slots.append(_lane_mask("Dst0", "Dst", "Exec"))
    elif encoding == "Vopc":
        slots.append(_lane_mask("Dst0", "Dst", "Vcc"))
    if found.changed_by("CarryOut") and "s8," in found.answers["CarryOut"]:
        slots.append(_lane_mask("Dst1", "CarryOut", "ScalarRegister"))
    if encoding in ("Vop2", "Vopd") and found.named(r"v_cndmask_b32|v_.*_co_ci_u32"):
        slots.append(_lane_mask("Src2", "Src2", "Vcc"))
        if found.named(r"v_.*_co_ci_u32"):
            slots.append(_lane_mask("Dst1", "CarryOut", "Vcc"))
    if found.named(r"v_div_fmas_.*"):
        slots.append(_lane_mask("Src3", "Src3", "Vcc"))
    if found.named(r"._(pk_)?f?mac_.*|v_dot\d(acc|c)_.*"):
        slots.append(replace(slots[0], role="Src2", operand_class="Accumulator"))
    if encoding in SCALED_MATRIX:
        slots += [replace(_register_slots(found)[field], operand_class="Any") for field in ("ScaleA", "ScaleB")]
    if found.named(r"s_sendmsg_rtn_.*"):
        slots.append(_immediate("Src0", "Src0"))
    if found.named(r"v_interp_mov_f32"):
        slots.append(_immediate("Src0", "Src1" if encoding == "Vop3" else "Src0"))
    return slots


def _sopk_slots(found: Findings) -> list[Slot]:
    """SOPP too."""
    signed = found.named(r"s_.*k(_..)?_i32|s_c?branch.*|s_call_b64|s_subvector_loop_.*")
    type_name = "I32" if signed else "U32"
    register = _register_slots(found).get("Dst")
    if found.named(r"s_setreg_imm32_b32"):
        return [_immediate("Src0", "Literal", "B32"), _immediate("Src1", "Immediate")]
    if register is None:
        return [_immediate("Src0", "Immediate", type_name)] if found.changed_by("Immediate") else []
    register = replace(register, type=alu_type(found.name, 0, register.dwords, 0))
    if found.named(r"s_(cmpk|setreg|waitcnt)_.*"):
        return [replace(register, role="Src0"), _immediate("Src1", "Immediate", type_name)]
    result = replace(register, role="Dst0")
    if found.named(r"s_(addk|mulk)_.*"):
        accumulator = replace(register, role="Src0", operand_class="Accumulator")
        return [result, accumulator, _immediate("Src1", "Immediate", type_name)]
    return [result, _immediate("Src0", "Immediate", type_name)]


def _memory_slots(found: Findings) -> list[Slot]:
    each = found.sample.format
    slots = _register_slots(found)
    if found.named(r".*_async_to_lds_.*"):  # the field names an address in LDS, as Data does for a store
        slots["Dst"] = replace(slots["Dst"], role="Data")
    elif "Dst" in slots:
        slots["Dst"] = replace(slots["Dst"], role="Dst0")
    elif "Data" in slots and "Dst" not in each.fields:  # one field holds both what is read and what is written
        data = slots["Data"]
        if found.named(r".*_atomic_.*"):
            dwords = data.dwords // 2 if found.named(r".*cmpswap.*") else data.dwords
            slots["Dst"] = replace(data, role="Dst0", dwords=dwords, dwords_in_wave64=dwords)
        elif not found.named(r".*_store.*"):
            slots["Data"] = replace(data, role="Dst0")
    has_base = each.encoding in ("Global", "Scratch") or "s[24:25]" in found.answers.get("Base", "")
    if (has_base and slots) or found.named("tensor_save"):
        dwords = 1 if each.encoding == "Scratch" else 2
        slots["Base"] = Slot("Base", "Base", "ScalarRegister", "B32", dwords, dwords)
    if found.named(r"s_atc_probe.*|s_.*prefetch_.*"):
        slots["Data"] = _immediate("Data", "Data")
    if found.named(r".*_d16.*(?<!_xy)(?<!_xyz)(?<!_xyzw)"):
        return [replace(slot, type="B16") if slot.role in ("Dst0", "Data") else slot for slot in slots.values()]
    return list(slots.values())


def slots_of(found: Findings) -> tuple[Slot, ...]:
    """Sorted by role, which puts a destination before the accumulator that copies it."""
    encoding = found.sample.format.encoding
    if encoding in (*VECTOR_ALU, "Sop1", "Sop2", "Sopc"):
        slots = _alu_slots(found)
    elif encoding in ("Sopk", "Sopp"):
        slots = _sopk_slots(found)
    elif encoding == "Export":
        slots = [Slot(f"Src{index}", f"Src{index}", "Vector", "B32") for index in range(4)]
    else:
        slots = _memory_slots(found)
    return tuple(sorted(slots))
