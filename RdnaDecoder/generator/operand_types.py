"""The type of each ALU operand. A name's first type suffix is its result and the last its sources, with exceptions."""

import re

_SUFFIX = re.compile(r"(?:b|u|i|f|bf|iu)(?:4|8|16|24|32|64)|fp8")
_SPELLINGS = {"I24": "I32", "U24": "U32", "IU8": "U8", "IU4": "U4", "FP8": "F8", "BF8": "F8"}

# A pattern for the opcode's name, then the types of D, S0, S1 and S2; the last one repeats. {d} and {s} are the first
# and last suffix. The first match wins.
_RULES = [
    (r"v_cmpx?_class_f16", "LaneMask F16 B16"),
    (r"v_cmpx?_class_.*", "LaneMask {s} B32"),
    (r"v_cmpx?_.*", "LaneMask {s}"),
    (r"v_cndmask_.*|v_.*_co_ci_u32", "{d} {s} {s} LaneMask"),
    (r"v_ldexp_f16", "F16 F16 I16"),
    (r"v_ldexp_.*", "{d} {s} I32"),
    (r"v_pk_.*_b16", "PackedU16"),
    (r"v_pk_.*", "Packed{d}"),
    (r"v_cvt_pk_u8_f32", "B32 F32 U32 B32"),
    (r"v_cvt_pk_f32_(fp8|bf8)", "F32 B16"),
    (r"v_cvt_pk_(fp8|bf8)_f32", "B16 F32"),
    (r"v_cvt_pk_f16_(fp8|bf8)", "PackedF16 B16"),
    (r"v_cvt_pk_(fp8|bf8)_f16", "B16 PackedF16"),
    (r"v_cvt_f16_(fp8|bf8)", "F16 B32"),
    (r"v_cvt_sr_pk_.*", "Packed{d} F32 F32 U32"),
    (r"v_cvt_sr_.*", "B32 {s} U32"),
    (r"v_cvt_scale_pk\d+_f32_.*", "F32 B32"),
    (r"v_cvt_scale_.*", "Packed{d} B32"),
    (r"v_cvt_scalef32_sr_.*_f32", "B32 F32 U32 F32"),
    (r"v_cvt_scalef32_sr_.*", "B32 Packed{s} U32 F32"),
    (r"v_cvt_scalef32_.*_f32", "B32 F32"),
    (r"v_cvt_scalef32_.*", "B32 Packed{s} F32"),
    (r"v_ashr_pk_.*", "B16 I32 I32 U32"),
    (r"v_perm_pk16_.*", "B32"),
    (r"._cvt_pk_.*", "Packed{d} {s}"),
    (r"v_cvt_f32_(ubyte.|fp8|bf8)|v_cvt_off_f32_i4|s_cvt_hi_f32_f16", "F32 B32"),
    (r"v_sat_pk.*", "B16 B32"),
    (r"v_m?qsad_pk_u16_u8", "B64 B64 B32 B64"),
    (r"v_mqsad_u32_u8", "U32 B64 B32 U32"),
    (r"v_(m?sad|lerp)_.*", "U32"),
    (r"v_mad_.*", "{d} {s} {s} {d}"),
    (r"v_align(bit|byte)_b32", "B32 B32 B32 B16"),
    (r"v_wmma_f32_16x16x4_f32", "F32"),
    (r"v_wmma_.*f4", "F32 PackedF8 PackedF8 F32"),
    (r"v_wmma_bf16f32_.*", "BF16 PackedBF16 PackedBF16 F32"),
    (r"v_swmmac_bf16f32_.*", "F32 PackedBF16 PackedBF16 B32"),
    (r"v_(dot|wmma).*", "{d} Packed{s} Packed{s} {d}"),
    (r"v_swmmac.*", "{d} Packed{s} Packed{s} B32"),
    (r"v_fma_mix.*", "{d} F32"),
    (r"v_interp_p10_(rtz_)?f16_f32", "F32 F16 F32 F16"),
    (r"v_interp_p2_(rtz_)?f16_f32", "F16 F16 F32"),
    (r"v_interp_p2_f16", "F16 F32"),
    (r"v_interp_.*", "F32"),
    (r"s_sext_.*", "I32"),
    (r"s_pack_.*", "B32"),
    (r".*", "{d} {s}"),
]


def alu_type(name: str, position: int, dwords: int, family: int) -> str:
    """`position` is 0 for D and 1 to 3 for the sources."""
    suffixes = [part.upper() for part in name.split("_") if _SUFFIX.fullmatch(part)] or ["B32"]
    first, last = (_SPELLINGS.get(suffix, suffix) for suffix in (suffixes[0], suffixes[-1]))
    types = next(rule for pattern, rule in _RULES if re.fullmatch(pattern, name)).format(d=first, s=last).split()
    chosen = types[min(position, len(types) - 1)]
    if (
        chosen.endswith("64") and dwords == 1 and not re.match(r"v_fma[am]k", name)
    ):  # a shift count, a bit number or a field description
        return "U32"
    if family >= 12 and re.match(r"v_(wmma|swmmac)", name) and chosen in ("F16", "BF16"):
        return f"Packed{chosen}"
    return chosen


def is_half(type_name: str) -> bool:
    return type_name.endswith("16") and not type_name.startswith("Packed")


def is_float(type_name: str) -> bool:
    return type_name.removeprefix("Packed") in ("F16", "BF16", "F32", "F64")
