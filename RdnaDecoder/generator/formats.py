"""Where the fields of each encoding lie, from the "Microcode Formats" chapter of each ISA manual.

The prober packs instructions from these, and they are written out for the decoder and the encoder.
A field is "Name:first:width", with ":shift" if the encoding leaves out the value's low bits.
Family 12 has gfx1250's fields and encodings too; a row's traits say whether it uses them.
"""

import functools
from collections.abc import Mapping
from dataclasses import dataclass

FAMILIES = (10, 11, 12)


@dataclass(frozen=True)
class Field:
    first: int
    width: int
    shift: int = 0


@dataclass(frozen=True)
class Format:
    family: int
    encoding: str
    form: str
    mask: int  # the bits of the first dword that identify the encoding
    match: int
    dwords: int
    fields: Mapping[str, Field]

    def opcode_count(self) -> int:
        return 1 << sum(self.fields[name].width for name in ("Op", "OpHigh") if name in self.fields)

    def pack(self, values: Mapping[str, int]) -> list[int]:
        if self.encoding == "Vopd3":
            values = _beside_a_move(values)
        values = {
            **FIXED.get(self.encoding, {}),
            **values,
            "OpHigh": values["Op"],
            "FormCode": FORM_CODES.get(self.form, 0),
        }
        bits = self.match
        for name, field in self.fields.items():
            bits |= (values.get(name, 0) >> field.shift & (1 << field.width) - 1) << field.first
        return [bits >> 32 * index & 0xFFFFFFFF for index in range(self.dwords)]


FORM_CODES = {"Dpp16": 250, "Dpp8": 233, "Sdwa": 249}
SCALED_MATRIX = ("ScaledMatrix", "ScaledMatrix16")

# Fields that must hold one value. LLVM rejects any other.
FIXED = {
    "Tensor": {"Dim": 1, "Dmask": 1, "Address4": 124},
    **{encoding: {"ScaleUnused": 256, "InnerEncoding": 0b11001100} for encoding in SCALED_MATRIX},
}


def _beside_a_move(values: Mapping[str, int]) -> dict[str, int]:
    """A VOPD3 with `values` in the half that "IsY" names, and a v_dual_mov_b32 in the other."""
    move = {"Op": 8, "Dst": 1, "Src0": 1}
    x, y = (move, values) if values.get("IsY") else (values, move)
    return {**x, "OpX": x["Op"], **{f"{name}Y": value for name, value in y.items()}, "Op": y["Op"]}


_SOURCES = "Src0:32:9 Src1:41:9 Src2:50:9 Neg:61:3"
_SMEM = "Base:0:6:1 Data:6:7 ScalarOffset:57:7"
_DS = "Offset:0:8 Offset2:8:8 Op:18:8 Address:32:8 Data:40:8 Data2:48:8 Dst:56:8"
_FLAT = "Op:18:7 Address:32:8 Data:40:8 Base:48:7 Dst:56:8"
_FLAT10 = f"{_FLAT} Offset:0:12 Dlc:12:1 Lds:13:1 Glc:16:1 Slc:17:1"
_FLAT11 = f"{_FLAT} Offset:0:13 Dlc:13:1 Glc:14:1 Slc:15:1 Sve:55:1"
_POLICY12 = "Scope:50:2 TemporalHint:52:3"
_FLAT12 = (
    f"Base:0:7 NonVolatile:7:1 Op:14:8 Dst:32:8 ScaleOffset:48:1 Sve:49:1 {_POLICY12} Data:55:8 Address:64:8 "
    "Offset:72:24"
)
_BUFFER = "Offset:0:12 Glc:14:1 Address:32:8 Data:40:8 Base:48:5:2 ScalarOffset:56:8"
_BUFFER10 = f"{_BUFFER} Offen:12:1 Idxen:13:1 Dlc:15:1 Slc:54:1 Tfe:55:1"
_BUFFER11 = f"{_BUFFER} Slc:12:1 Dlc:13:1 Tfe:53:1 Offen:54:1 Idxen:55:1"
_BUFFER12 = (
    f"ScalarOffset:0:7 NonVolatile:7:1 Tfe:22:1 Data:32:8 Base:41:7 {_POLICY12} Offen:62:1 Idxen:63:1 Address:64:8 "
    "Offset:72:24"
)
_IMAGE = "Dmask:8:4 R128:15:1 Address:32:8 Data:40:8 Base:48:5:2"
_IMAGE12 = (
    f"Dim:0:3 R128:4:1 D16:5:1 A16:6:1 Op:14:8 Dmask:22:4 Data:32:8 Base:41:7 {_POLICY12} "
    "Address:64:8 Address1:72:8 Address2:80:8 Address3:88:8"
)
_EXPORT = "Enable:0:4 ExportTarget:4:6 Done:11:1 Src0:32:8 Src1:40:8 Src2:48:8 Src3:56:8"
_LDS_DIRECT = "Dst:0:8 Channel:8:2 Attribute:10:6 WaitVectorDst:16:4 Op:20:2"
_VOP3P = f"Dst:0:8 NegHigh:8:3 OpSel:11:3 OpSelHigh2:14:1 Clamp:15:1 {_SOURCES} OpSelHigh:59:2"
# VOP3PX2: two dwords that load the scales, then a VOP3P.
_SCALED_MATRIX = (
    "ScaleFormatB:8:2 ScaleRowA:11:1 ReuseA:13:1 ReuseB:14:1 ScaleA:32:9 ScaleB:41:9 ScaleUnused:50:9 ScaleRowB:59:1 "
    "ScaleFormatA:61:2 Dst:64:8 NegHigh:72:3 OpSel:75:3 OpSelHigh2:78:1 Op:80:8 InnerEncoding:88:8 Src0:96:9 "
    "Src1:105:9 Src2:114:9 OpSelHigh:123:2 Neg:125:3"
)

# Encoding, families, leading bits of the first dword, dwords, fields. The first that matches a dword is its encoding.
_PLAIN: list[tuple[str, tuple[int, ...], str, int, str]] = [
    ("Vop1", FAMILIES, "0111111", 1, "Src0:0:9 Op:9:8 Dst:17:8"),
    ("Vopc", FAMILIES, "0111110", 1, "Src0:0:9 Src1:9:8 Op:17:8"),
    ("Vop2", FAMILIES, "0", 1, "Src0:0:9 Src1:9:8 Dst:17:8 Op:25:6"),
    ("Sop1", FAMILIES, "101111101", 1, "Src0:0:8 Op:8:8 Dst:16:7"),
    ("Sopc", FAMILIES, "101111110", 1, "Src0:0:8 Src1:8:8 Op:16:7"),
    ("Sopp", FAMILIES, "101111111", 1, "Immediate:0:16 Op:16:7"),
    ("Sopk", FAMILIES, "1011", 1, "Immediate:0:16 Dst:16:7 Op:23:5"),
    ("Sop2", FAMILIES, "10", 1, "Src0:0:8 Src1:8:8 Dst:16:7 Op:23:7"),
    (
        "Vop3",
        FAMILIES,
        "110101",
        2,
        f"Dst:0:8 Abs:8:3 OpSel:11:4 CarryOut:8:7 Clamp:15:1 Op:16:10 {_SOURCES} Omod:59:2",
    ),
    ("ScaledMatrix", (12,), "1100110000110101", 4, _SCALED_MATRIX),
    ("ScaledMatrix16", (12,), "1100110000111010", 4, _SCALED_MATRIX),
    ("Vop3p", (10, 11), "11001100", 2, f"{_VOP3P} Op:16:7"),
    ("Vop3p", (12,), "11001100", 2, f"{_VOP3P} Op:16:8"),
    (
        "Vopd3",
        (12,),
        "11001111",
        3,
        "Src0:0:9 Op:12:6 OpX:18:6 Src0Y:32:9 Neg:41:3 NegY:44:3 Src1:48:8 Src2:56:8 Dst:64:8 Src1Y:72:8 Src2Y:80:8 "
        "DstY:88:8",
    ),
    (
        "Vopd",
        (11, 12),
        "110010",
        2,
        "Src0:0:9 Src1:9:8 Op:17:5 OpX:22:4 Src0Y:32:9 Src1Y:41:8 DstY:49:7:1 Dst:56:8",
    ),
    ("Smem", (10,), "111101", 2, f"{_SMEM} Dlc:14:1 Glc:16:1 Op:18:8 Offset:32:21"),
    ("Smem", (11,), "111101", 2, f"{_SMEM} Dlc:13:1 Glc:14:1 Op:18:8 Offset:32:21"),
    (
        "Smem",
        (12,),
        "111101",
        2,
        f"{_SMEM} Op:13:6 NonVolatile:20:1 Scope:21:2 TemporalHint:23:2 Offset:32:24 ScaleOffset:56:1",
    ),
    ("Ds", (10, 11), "110110", 2, f"{_DS} Gds:17:1"),
    ("Ds", (12,), "110110", 2, _DS),
    ("Flat", (10,), "110111..........00", 2, _FLAT10),
    ("Scratch", (10,), "110111..........01", 2, _FLAT10),
    ("Global", (10,), "110111..........10", 2, _FLAT10),
    ("Flat", (11,), "110111........00", 2, _FLAT11),
    ("Scratch", (11,), "110111........01", 2, _FLAT11),
    ("Global", (11,), "110111........10", 2, _FLAT11),
    ("Flat", (12,), "11101100", 3, _FLAT12),
    ("Scratch", (12,), "11101101", 3, _FLAT12),
    ("Global", (12,), "11101110", 3, _FLAT12),
    ("Buffer", (10,), "111000", 2, f"{_BUFFER10} Lds:16:1 Op:18:8"),
    ("Buffer", (11,), "111000", 2, f"{_BUFFER11} Op:18:8"),
    ("TypedBuffer", (10,), "111010", 2, f"{_BUFFER10} Op:16:3 OpHigh:53:1:3 BufferFormat:19:7"),
    ("TypedBuffer", (11,), "111010", 2, f"{_BUFFER11} Op:15:4 BufferFormat:19:7"),
    ("TypedBuffer", (12,), "110001....1000", 3, f"{_BUFFER12} Op:14:4 BufferFormat:55:7"),
    ("Buffer", (12,), "110001", 3, f"{_BUFFER12} Op:14:8"),
    (
        "Image",
        (10,),
        "111100",
        2,
        f"{_IMAGE} OpHigh:0:1:7 Nsa:1:2 Dim:3:3 Dlc:7:1 Unorm:12:1 Glc:13:1 Tfe:16:1 Lwe:17:1 Op:18:7 Slc:25:1 "
        "Sampler:53:5:2 A16:62:1 D16:63:1",
    ),
    (
        "Image",
        (11,),
        "111100",
        2,
        f"{_IMAGE} Nsa:0:1 Dim:2:3 Unorm:7:1 Slc:12:1 Dlc:13:1 Glc:14:1 A16:16:1 D16:17:1 Op:18:8 Tfe:53:1 Lwe:54:1 "
        "Sampler:58:5:2",
    ),
    (
        "Tensor",
        (12,),
        "110100....1100010",
        3,
        f"Dim:0:3 NonVolatile:7:1 Op:14:1 Dmask:22:4 {_POLICY12} Address4:56:8 Src0:64:8 Src1:72:8 Src2:80:8 Src3:88:8",
    ),
    ("Image", (12,), "110100", 3, f"{_IMAGE12} Tfe:55:1 Address4:56:8"),
    ("Sample", (12,), "111001", 3, f"{_IMAGE12} Tfe:3:1 Unorm:13:1 Lwe:40:1 Sampler:55:7"),
    ("Vintrp", (10,), "110010", 1, "Src0:0:8 Channel:8:2 Attribute:10:6 Op:16:2 Dst:18:8"),
    ("Vinterp", (11, 12), "11001101", 2, f"Dst:0:8 WaitExport:8:3 OpSel:11:4 Clamp:15:1 Op:16:5 {_SOURCES}"),
    ("LdsDirect", (11,), "11001110", 1, _LDS_DIRECT),
    ("LdsDirect", (12,), "11001110", 1, f"{_LDS_DIRECT} WaitMemorySource:23:1"),
    ("Export", (10,), "111110", 2, f"{_EXPORT} Compressed:10:1 ValidMask:12:1"),
    ("Export", (11, 12), "111110", 2, f"{_EXPORT} PerRow:13:1"),
]

# The extra dword of each form. FormCode takes the place of Src0, and says which form follows.
_DPP16 = "Src0:0:8 DppControl:8:9 FetchInactive:18:1 BoundControl:19:1 BankMask:24:4 RowMask:28:4"
_DPP16_MODIFIERS = "Neg0:20:1 Abs0:21:1 Neg1:22:1 Abs1:23:1"
_DPP8 = "Src0:0:8 DppControl:8:24"
_SDWA = (
    "Src0:0:8 Select0:16:3 Sext0:19:1 Neg0:20:1 Abs0:21:1 IsScalar0:23:1 "
    "Select1:24:3 Sext1:27:1 Neg1:28:1 Abs1:29:1 IsScalar1:31:1"
)
_SDWA_RESULT = "DstSelect:8:3 DstFill:11:2 Clamp:13:1 Omod:14:2"
_SDWA_COMPARE = "Dst:8:7 HasDst:15:1"


def _parse(text: str, base: int = 0) -> dict[str, Field]:
    fields = {}
    for item in text.split():
        name, first, *rest = item.split(":")
        fields[name] = Field(base + int(first), *map(int, rest))
    return fields


def _extra_dwords(family: int, encoding: str) -> dict[str, str]:
    if encoding in ("Vop3", "Vop3p") and family >= 11:
        return {"Dpp16": _DPP16, "Dpp8": _DPP8}
    if encoding not in ("Vop1", "Vop2", "Vopc"):
        return {}
    forms = {"Dpp16": f"{_DPP16} {_DPP16_MODIFIERS}", "Dpp8": _DPP8}
    if family == 10:
        forms["Sdwa"] = f"{_SDWA} {_SDWA_COMPARE if encoding == 'Vopc' else _SDWA_RESULT}"
    return forms


def _all_formats() -> list[Format]:
    formats = []
    for encoding, families, prefix, dwords, text in _PLAIN:
        pattern = prefix.ljust(32, ".")
        mask = int(pattern.replace("0", "1").replace(".", "0"), 2)
        match = int(pattern.replace(".", "0"), 2)
        fields = _parse(text)
        for family in families:
            formats.append(Format(family, encoding, "Plain", mask, match, dwords, fields))
            for form, extra in _extra_dwords(family, encoding).items():
                extended = {**fields, "FormCode": fields["Src0"], **_parse(extra, 32 * dwords)}
                formats.append(Format(family, encoding, form, mask, match, dwords + 1, extended))
    return formats


FORMATS = _all_formats()

# Numbered fields are adjacent. Literal and the later image addresses lie in dwords that follow the format.
_NAMES = {name for each in FORMATS for name in each.fields if name[:-1] != "Address"}
FIELD_NAMES = [
    *sorted(_NAMES, key=lambda name: (name.endswith("Y"), name)),
    *(f"Address{index}" for index in range(1, 13)),
    "Literal",
    "LiteralHigh",
]


@functools.cache
def find_format(family: int, encoding: str, form: str = "Plain") -> Format | None:
    return next((f for f in FORMATS if (f.family, f.encoding, f.form) == (family, encoding, form)), None)


def plain_formats(family: int) -> list[Format]:
    return [each for each in FORMATS if each.family == family and each.form == "Plain"]
