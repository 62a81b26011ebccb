"""Gives each mnemonic its generation-independent name, by following the assembler's aliases to the newest spelling."""

import re
from collections.abc import Iterable

from discover import Sample
from llvm_mc import Machine

# Renames that LLVM has no alias for.
_RENAMES = {"s_inst_prefetch": "s_set_inst_prefetch_distance"}
# gfx1250's own spellings, which give way to those of all the other targets.
_RENAMES |= {f"s_{verb}_pc_i64": f"s_{verb}pc_b64" for verb in ("get", "set", "swap")}
_RENAMES |= {"s_call_i64": "s_call_b64", "s_rfe_i64": "s_rfe_b64"}


def _without_dual(mnemonic: str) -> str:
    return mnemonic.replace("v_dual_", "v_")


def _aliases(samples: Iterable[Sample], machine: Machine) -> dict[str, str]:
    samples = [sample for sample in samples if sample.format.encoding != "Vopd"]
    lines = [re.sub(r"/\*.*?\*/|\.l\b| wait_vdst:\d+", "", sample.text) for sample in samples]
    if machine.family >= 12:
        lines = [line.replace(" glc", " th:TH_ATOMIC_RETURN").replace(" unorm", "") for line in lines]
    aliases = {}
    for sample, text in zip(samples, machine.assemble(lines), strict=True):
        if text:
            newer = Sample(sample.format, sample.values, text).mnemonic
            # min_num and max_num treat NaNs differently from the opcodes they replace.
            if newer != sample.mnemonic and "_num" not in newer:
                aliases[sample.mnemonic] = newer
    return aliases


def opcode_names(samples: list[Sample]) -> dict[str, str]:
    """Mnemonic to opcode name."""
    unique = {(sample.format.family, sample.format.encoding, sample.mnemonic): sample for sample in samples}.values()
    renames = dict(_RENAMES)
    for target in ("gfx1150", "gfx1200"):
        machine = Machine(target, true16=False)
        renames |= _aliases((sample for sample in unique if sample.format.family < machine.family), machine)

    def newest(mnemonic: str) -> str:
        return newest(renames[mnemonic]) if mnemonic in renames else mnemonic

    return {sample.mnemonic: newest(_without_dual(sample.mnemonic)) for sample in unique}
