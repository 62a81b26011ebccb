"""Finds a target's opcodes, and which fields each one uses.

Every register field is given its own number, so the disassembly shows which fields are operands and how wide.
LLVM rejects set bits in unused fields, so each opcode is tried with every subset of its fields.
"""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from formats import SCALED_MATRIX, Format, find_format, plain_formats
from llvm_mc import Machine

VGPR = 256
MARKERS = {
    "CarryOut": 8,
    "Dst": 16,
    "Base": 24,
    "Src0": 32,
    "ScalarOffset": 40,
    "Src1": 48,
    "Sampler": 56,
    "Src2": 64,
    "Src3": 72,
    "Data": 80,
    "Data2": 96,
    "Address": 112,
    "ScaleA": 120,
    "ScaleB": 124,
}
_FIELD_OF_MARKER = {marker: name for name, marker in MARKERS.items()}
_REGISTER = re.compile(r"\b([sv])(?:(\d+)(\.[lh])?\b|\[(\d+):(\d+)\])")


@dataclass(frozen=True)
class Register:
    vector: bool
    dwords: int
    half: bool


@dataclass(frozen=True)
class Sample:
    """One valid instance of an opcode."""

    format: Format
    values: dict[str, int]
    text: str

    @property
    def mnemonic(self) -> str:
        return re.sub(r"_e(32|64)$", "", self.text.split()[0])


def registers(text: str) -> dict[str, Register]:
    """The marked registers in `text` by field, in the order they are printed."""
    found = {}
    for file, single, half, first, last in _REGISTER.findall(text):
        field = _FIELD_OF_MARKER.get(int(single or first))
        if field:
            found[field] = Register(file == "v", 1 if single else int(last) - int(first) + 1, bool(half))
    return found


def is_valid(text: str) -> bool:
    return bool(text) and "/*" not in text


def null_code(family: int) -> int:
    return 125 if family == 10 else 124


def _choices(each: Format) -> dict[str, list[int]]:
    """The values to try in each field, plainest first."""
    choices = {name: [0, marker] for name, marker in MARKERS.items() if name in each.fields}
    for name in ("Src0", "Src1", "Src2", "ScaleA", "ScaleB"):
        if name in each.fields and each.fields[name].width == 9:
            choices[name] = [0, VGPR + MARKERS[name]]
    match each.encoding:
        case "Vop3":
            del choices["CarryOut"]
        case "Vop3p":
            choices |= {"Dst": [MARKERS["Dst"]], "OpSelHigh": [3, 0], "OpSelHigh2": [1, 0]}
        case "Vopd3":
            choices |= {"Dst": [MARKERS["Dst"]], "Src0": [VGPR + MARKERS["Src0"]], "IsY": [0, 1]}
        case encoding if encoding in (*SCALED_MATRIX, "Tensor"):
            choices = {name: [values[1]] for name, values in choices.items()} | {
                "OpSelHigh": [0, 3],
                "OpSelHigh2": [0, 1],
            }
        case "Ds":
            choices["Gds"] = [0, 1] if "Gds" in each.fields else [0]
        case "Flat" | "Global" | "Scratch":
            choices["Base"] = [null_code(each.family), 0]
            choices |= {"Sve": [1, 0] if each.encoding == "Scratch" else [0], "Glc": [1, 0], "TemporalHint": [1]}
            for name in ("Dst", "Data", "Address"):
                choices[name].reverse()
        case "Buffer" | "TypedBuffer":
            choices = {name: [values[1]] for name, values in choices.items()}
            choices |= {"Offen": [1, 0], "Glc": [0, 1], "BufferFormat": [1]}
        case "Image" | "Sample":
            choices = {name: [values[1]] for name, values in choices.items()} | {"Sampler": [0, MARKERS["Sampler"]]}
            choices |= {"Dmask": [1, 3, 15], "Unorm": [0, 1], "R128": [0, 1]}
    return choices


def _candidates(each: Format, first_formats: list[Format]) -> Iterator[dict[str, int]]:
    choices = _choices(each)
    for code in range(each.opcode_count()):
        word = each.pack({"Op": code})[0]
        if next(other for other in first_formats if word & other.mask == other.match) is each:
            for values in itertools.product(*choices.values()):
                yield {"Op": code, **dict(zip(choices, values, strict=True))}


def _rank(sample: Sample) -> tuple[int, bool, bool]:
    return len(registers(sample.text)), is_valid(sample.text), "matrix_" not in sample.text


def _own_half(each: Format, values: dict[str, int], text: str) -> str:
    """The part of a dual instruction's text that is being probed; all of any other's."""
    halves = text.split(" :: ")
    return halves[0 if each.encoding == "Vopd3" and not values.get("IsY") else -1]


def _dual_samples(machine: Machine, each: Format) -> list[Sample]:
    """Y has every opcode that X has, so each is probed as Y and shown as if it were X."""
    base = {"Src0": VGPR + 1, "Src0Y": VGPR + MARKERS["Src0"], "Dst": 1, "DstY": MARKERS["Dst"]}
    candidates = [{**base, "Op": code, "Src1Y": y} for code in range(each.opcode_count()) for y in (0, MARKERS["Src1"])]
    texts = machine.disassemble([each.pack(values) for values in candidates])
    pairs = zip(candidates, texts, strict=True)
    return [Sample(each, values, text.partition(":: ")[2]) for values, text in pairs if text]


def _with_scalar_sources(sample: Sample) -> dict[str, int]:
    """The sample's values, with an SGPR wherever LLVM objects to the VGPR."""
    rejected = [_FIELD_OF_MARKER[int(number)] for number in re.findall(r"v(\d+)/\*", sample.text)]
    return sample.values | {name: MARKERS[name] for name in rejected}


def _is_fragment(machine: Machine, sample: Sample) -> bool:
    """LLVM shows half of a VOP3PX2 on its own, and shows dual dot products that gfx1250 does not have."""
    is_absent_dot = machine.target.startswith("gfx125") and sample.mnemonic.startswith("v_dual_dot2acc")
    return is_absent_dot or sample.mnemonic.startswith("v_wmma_ld_scale")


def discover(machine: Machine) -> list[Sample]:
    formats = plain_formats(machine.family)
    candidates = [(f, values) for f in formats if f.encoding != "Vopd" for values in _candidates(f, formats)]
    texts = machine.disassemble([each.pack(values) for each, values in candidates])
    answered = zip(candidates, texts, strict=True)
    samples = [Sample(each, values, _own_half(each, values, text)) for (each, values), text in answered if text]
    for each in formats:
        if each.encoding == "Vopd":
            samples += _dual_samples(machine, each)
    samples = [sample for sample in samples if not _is_fragment(machine, sample)]
    best: dict[tuple[str, int], Sample] = {}
    for sample in samples:
        key = (sample.format.encoding, sample.values["Op"])
        if key not in best or _rank(sample) > _rank(best[key]):
            best[key] = sample
    samples = [Sample(s.format, _with_scalar_sources(s), s.text) for s in best.values()]
    texts = vary(machine, [(sample, "Plain", {}) for sample in samples])
    return [Sample(s.format, s.values, text) for s, text in zip(samples, texts, strict=True)]


def vary(machine: Machine, changes: Sequence[tuple[Sample, str, dict[str, int]]]) -> list[str]:
    """The text of each sample in another form and with other values; "" if that is not valid."""
    probes = []
    for sample, form, values in changes:
        each = find_format(machine.family, sample.format.encoding, form)
        probes.append(each.pack(sample.values | values) if each else [])
    texts = [text if probe else "" for probe, text in zip(probes, machine.disassemble(probes), strict=True)]
    return [
        _own_half(sample.format, sample.values | values, text) if is_valid(text) else ""
        for (sample, _, values), text in zip(changes, texts, strict=True)
    ]
