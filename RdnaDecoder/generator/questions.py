"""Asks LLVM, for every opcode, what each modifier bit and each kind of operand does to it."""

from collections.abc import Iterator
from dataclasses import replace

from discover import MARKERS, Sample, registers, vary
from llvm_mc import Machine
from slots import SOURCES, Findings

_INLINE_ONE = 129
_WHOLE_DWORD = 6


def _questions(sample: Sample) -> Iterator[tuple[str, str, dict[str, int]]]:
    """Each question's name, the form it uses, and the fields it changes."""
    fields, shown = sample.format.fields, registers(sample.text)
    for name in (*SOURCES, "ScalarOffset"):
        if name in shown and fields[name].width >= 8:
            field = "Src0Y" if sample.format.encoding == "Vopd" and name == "Src0" else name
            yield f"{name} constant", "Plain", {field: _INLINE_ONE}
            yield f"{name} scalar", "Plain", {field: MARKERS[name]}
    for name in ("Clamp", "Omod", "OpSel", "Immediate", "Lds", "Tfe", "D16", "Offset2", "NonVolatile"):
        if name in fields:
            yield name, "Plain", {name: 1}
    if "ScaleOffset" in fields:
        yield "ScaleOffset", "Plain", {"ScaleOffset": 1, "Base": MARKERS["Base"]}
    if sample.format.encoding == "Flat":
        yield "Base", "Plain", {"Base": MARKERS["Base"]}
    if sample.format.encoding == "Vopd3":
        yield "As X", "Plain", {"IsY": 0}
        yield "As Y", "Plain", {"IsY": 1}
    if "CarryOut" in fields:
        yield "CarryOut", "Plain", {"CarryOut": MARKERS["CarryOut"]}
    if "OpSel" in fields:
        yield "OpSel last", "Plain", {"OpSel": 4}
        yield "OpSel result", "Plain", {"OpSel": 8}
    if "Neg" in fields:
        for index in range(3):
            yield f"Neg{index}", "Plain", {"Neg": 1 << index}
    if sample.format.encoding.startswith("Vop"):
        yield "Dpp16", "Dpp16", {}
        yield "Dpp8", "Dpp8", {}
        selects = {f"Select{index}": _WHOLE_DWORD for index in range(2) if f"Src{index}" in shown}
        yield "Sdwa", "Sdwa", selects
        yield "Sdwa Clamp", "Sdwa", selects | {"Clamp": 1}
        yield "Sdwa Omod", "Sdwa", selects | {"Omod": 1}
        for index in range(2):
            yield f"Dpp16 Neg{index}", "Dpp16", {f"Neg{index}": 1}
            yield f"Sdwa Neg{index}", "Sdwa", selects | {f"Neg{index}": 1}


def investigate(machine: Machine, samples: list[Sample], names: dict[str, str]) -> list[Findings]:
    wave64 = vary(replace(machine, wave_size=64), [(sample, "Plain", {}) for sample in samples])
    findings = [Findings(names[s.mnemonic], s, text, {}) for s, text in zip(samples, wave64, strict=True)]
    asked = [(found, *question) for found in findings for question in _questions(found.sample)]
    answers = vary(machine, [(found.sample, form, values) for found, _, form, values in asked])
    for (found, question, _, _), answer in zip(asked, answers, strict=True):
        found.answers[question] = answer
    return findings
