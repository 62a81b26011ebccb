"""The modifiers that each opcode allows, and what sets it apart from the rest of its encoding."""

from collections.abc import Callable

from operand_types import is_float
from slots import Findings, Slot

Rule = Callable[[Findings, tuple[Slot, ...]], bool]


def _named(pattern: str) -> Rule:
    return lambda found, _: found.named(pattern)


def _shows(question: str, text: str) -> Rule:
    return lambda found, _: text in found.answers.get(question, "")


def _takes_neg_and_abs(index: int) -> Rule:
    def rule(found: Findings, slots: tuple[Slot, ...]) -> bool:
        slot = next((slot for slot in slots if slot.field == f"Src{index}" and slot.role.startswith("Src")), None)
        if slot is None or slot.type == "LaneMask" or found.named(r"v_bitop.*"):
            return False
        if found.sample.format.encoding == "Vopd3":
            return found.changed_by(f"Neg{index}")
        if found.named(r"v_(mov|movrel.*|cndmask)_b\d+"):  # RDNA4 manual, 7.2.2.1
            return True
        in_extra_dword = any("-v" in found.answers.get(f"{form} Neg{index}", "") for form in ("Dpp16", "Sdwa"))
        negates = found.changed_by(f"Neg{index}") or in_extra_dword
        # Compilers have folded a float's negation into packed integer arithmetic, as a flip of the top bit.
        return (is_float(slot.type) or found.named(r"v_pk_.*")) and negates

    return rule


def _takes_clamp(found: Findings, _: tuple[Slot, ...]) -> bool:
    return any(" clamp" in found.answers.get(question, "") for question in ("Clamp", "Sdwa Clamp"))


def _takes_omod(found: Findings, slots: tuple[Slot, ...]) -> bool:
    scales = any(" mul:2" in found.answers.get(question, "") for question in ("Omod", "Sdwa Omod"))
    return scales and any(slot.role == "Dst0" and is_float(slot.type) for slot in slots)


def _takes_op_sel(found: Findings, slots: tuple[Slot, ...]) -> bool:
    if any(slot.field == "CarryOut" for slot in slots):
        return False
    return any(found.changed_by(question) for question in ("OpSel", "OpSel last", "OpSel result"))


def _takes_reuse(found: Findings, _: tuple[Slot, ...]) -> bool:
    return "ReuseA" in found.sample.format.fields or "matrix_a_reuse" in found.answers.get("OpSel last", "")


def _takes_tfe(found: Findings, slots: tuple[Slot, ...]) -> bool:
    return " tfe" in found.answers.get("Tfe", "") and any(slot.role == "Dst0" for slot in slots)


def _replicates_constants(found: Findings, _: tuple[Slot, ...]) -> bool:
    """RDNA3 manual, 7.2.1 and 7.5.1; RDNA4 manual, 7.2.2."""
    family = found.sample.format.family
    return (
        found.named(r"v_dot2acc_.*|v_dot2_(f16_f16|bf16_bf16|f32_bf16)|v_wmma_.*")
        or (family >= 11 and found.named("v_pk_fmac_f16"))
        or (family >= 12 and found.named("v_dot2_f32_f16"))
    )


def _is_dual_x(found: Findings, _: tuple[Slot, ...]) -> bool:
    fields = found.sample.format.fields
    if "As X" in found.answers:
        return bool(found.answers["As X"])
    return "OpX" in fields and found.sample.values["Op"] < 1 << fields["OpX"].width


def _is_dual_y(found: Findings, _: tuple[Slot, ...]) -> bool:
    return found.sample.format.encoding == "Vopd" or bool(found.answers.get("As Y"))


def _gathers(found: Findings, slots: tuple[Slot, ...]) -> bool:
    return found.named(r"image_(gather4.*|msaa_load)") and any(s.role == "Dst0" and s.dwords == 4 for s in slots)


# Name, meaning, rule.
TRAITS: list[tuple[str, str, Rule]] = [
    ("Dpp16", "has a DPP16 form", _shows("Dpp16", "quad_perm")),
    ("Dpp8", "has a DPP8 form", _shows("Dpp8", "dpp8:")),
    ("Sdwa", "has an SDWA form", _shows("Sdwa", "src0_sel")),
    ("NegAbs0", "the source in field Src0 takes neg and abs", _takes_neg_and_abs(0)),
    ("NegAbs1", "the source in field Src1 does", _takes_neg_and_abs(1)),
    ("NegAbs2", "the source in field Src2 does", _takes_neg_and_abs(2)),
    ("Clamp", "takes clamp", _takes_clamp),
    ("Omod", "takes omod", _takes_omod),
    ("OpSel", "takes op_sel", _takes_op_sel),
    ("Lds", "can load to LDS", _shows("Lds", " lds")),
    ("Tfe", "a load that takes tfe", _takes_tfe),
    ("D16", "an image opcode that takes d16", _shows("D16", " d16")),
    ("Suffixed", "is spelt with _e32 or _e64", lambda found, _: found.sample.text.split()[0] != found.sample.mnemonic),
    ("DualX", "can be the X half of a VOPD or VOPD3", _is_dual_x),
    ("DualY", "can be the Y half", _is_dual_y),
    ("Branch", "the immediate is a branch offset", _named(r"s_c?branch.*|s_call_b64|s_subvector_loop_.*")),
    ("Mix", "op_sel_hi chooses between f32 and 16-bit sources", _named(r"v_fma_mix.*")),
    ("SignedByNeg", "the neg bits make sources signed", lambda found, _: "_iu" in found.sample.mnemonic),
    ("AbsByNegHigh", "neg_hi is abs for an unpacked source", _named(r"v_(fma_mix|wmma|dot4_f32).*")),
    ("Matrix", "WMMA or SWMMAC", _named(r"v_(wmma|swmmac).*")),
    ("Sparse", "op_sel is the index key", _named(r"v_swmmac.*")),
    ("Permlane", "op_sel is fetch-inactive and bound control", _named(r"v_permlanex?16.*")),
    ("SourceByte", "op_sel picks a byte of the source", _named(r"v_cvt_f(16|32)_(fp8|bf8)")),
    ("ResultByte", "op_sel picks a byte of the result", _named(r"v_cvt_sr_(fp8|bf8)_.*")),
    ("ScaleSelect", "op_sel picks the scales", _named(r"v_cvt_scale_.*")),
    ("TruthTable", "has a truth table, in the place of modifiers or of a source", _named(r"v_bitop\d_.*")),
    ("MatrixFormats", "op_sel and op_sel_hi are the formats of A and B", _named(r"v_wmma_.*_f8f6f4")),
    ("Reuse", "takes the hints that A or B is used again", _takes_reuse),
    ("NonVolatile", "takes nv", _shows("NonVolatile", " nv")),
    ("ScaleOffset", "takes scale_offset", _shows("ScaleOffset", " scale_offset")),
    ("ReplicatesConstants", "an inline constant fills both halves of a packed source", _replicates_constants),
    ("HighHalf", "the 16-bit result or data is a register's high half", _named(r".*_d16_hi.*|v_fma_mixhi_.*")),
    ("Attribute", "names an interpolation attribute", lambda found, _: " attr0." in found.sample.text),
    ("Atomic", "returns the old value only if asked to", _named(r"(?!ds_).*_atomic_.*")),
    ("TwoOffsets", "DS with two 8-bit offsets", _shows("Offset2", "offset1:")),
    ("Gather", "returns four values whatever dmask is", _gathers),
    ("Ray", "a ray test, with its own address layout", _named(r"image_bvh.*")),
    ("TexelOffset", "the image address has an offset,", _named(r"image_.*_o(_g16)?")),
    ("Bias", "a bias,", _named(r"image_.*_b(_.*)?")),
    ("Comparand", "a value to compare with,", _named(r"image_.*_c(_.*)?")),
    ("Gradients", "gradients,", _named(r"image_.*_c?d(_.*)?")),
    ("HalfGradients", "which are 16-bit,", _named(r"image_.*_g16")),
    ("Coordinates", "coordinates,", _named(r"image_(?!bvh|get_resinfo).*")),
    ("Level", "and a level or a clamp", _named(r"image_.*_(l|cl|mip|resinfo)(_.*)?")),
]


def traits_of(found: Findings, slots: tuple[Slot, ...]) -> tuple[str, ...]:
    return tuple(name for name, _, rule in TRAITS if rule(found, slots))
