"""Makes the paths' input files in the current folder. Each function takes a size, and returns the file's name."""

import subprocess
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np

from . import programs, wave_programs

ASSEMBLER = "llvm-mc-22 -triple=amdgcn-amd-amdhsa -mcpu=gfx1100 -filetype=obj"

KERNEL = """
.text
.globl k{0}
.p2align 8
.type k{0},@function
k{0}:
{1}
.rodata
.p2align 6
.amdhsa_kernel k{0}
.amdhsa_user_sgpr_kernarg_segment_ptr 1
.amdhsa_kernarg_size 8
.amdhsa_wavefront_size32 1
.amdhsa_next_free_vgpr 24
.amdhsa_next_free_sgpr 8
.end_amdhsa_kernel
"""
METADATA = """- {{.name: k{0}, .symbol: k{0}.kd, .kernarg_segment_size: 8, .kernarg_segment_align: 8,
  .wavefront_size: 32, .group_segment_fixed_size: 0, .private_segment_fixed_size: 0, .sgpr_count: 8, .vgpr_count: 24,
  .max_flat_workgroup_size: 256, .args: [{{.offset: 0, .size: 8, .value_kind: global_buffer}}]}}
"""


def tool(command: str) -> None:
    subprocess.run(command.split(), check=True, capture_output=True)


def write(name: str, text: str) -> str:
    Path(name).write_text(text)
    return name


@cache
def assembly(program: Callable[[int], str], size: int) -> str:
    return write(f"{program.__name__}{size}.s", program(size))


@cache
def code_object(kernels: int, is_empty: bool = False) -> str:
    """Kernels of 200 instructions, or of none. Their code is given as data, which is quicker to assemble."""
    code = write("empty.s", "s_endpgm") if is_empty else assembly(programs.straight, 167)
    name = f"{'empty' if is_empty else 'kernels'}{kernels}.hsaco"
    tool(f"{ASSEMBLER} {code} -o one.o")
    tool("llvm-objcopy-22 -O binary --only-section=.text one.o one.bin")
    text = "".join(KERNEL.format(index, '.incbin "one.bin"') for index in range(kernels))
    text += ".amdgpu_metadata\namdhsa.version: [1, 2]\namdhsa.kernels:\n"
    text += "".join(map(METADATA.format, range(kernels))) + ".end_amdgpu_metadata\n"
    tool(f"{ASSEMBLER} {write('kernels.s', text)} -o kernels.o")
    tool(f"ld.lld-22 -shared kernels.o -o {name}")
    return name


@cache
def bundle(kernels: int) -> str:
    """Compressed."""
    parts = "--targets=host-x86_64-unknown-linux-gnu,hipv4-amdgcn-amd-amdhsa--gfx1100"
    parts += f" --input=/dev/null --input={code_object(kernels)}"
    tool(f"clang-offload-bundler-22 --type=o --compress {parts} --output=kernels{kernels}.co")
    return f"kernels{kernels}.co"


@cache
def library(bundles: int) -> str:
    """Each bundle has ten kernels, and comes with 100 KiB of host code."""
    text = f'.section .hip_fatbin,"a"\n.rept {bundles}\n.p2align 12\n.incbin "{bundle(10)}"\n.endr\n'
    text += f".text\n.zero {bundles} * 102400\n"
    tool(f"clang-22 -shared -nostdlib -fuse-ld=lld {write('library.s', text)} -o library{bundles}.so")
    return f"library{bundles}.so"


@cache
def array(kibibytes: int) -> str:
    np.save(f"array{kibibytes}.npy", np.arange(kibibytes * 256, dtype=np.float32))
    return f"array{kibibytes}.npy"


@cache
def wave_text(program: Callable[[int], str], size: int) -> str:
    return write(f"{program.__name__}{size}.wave", program(size))


@cache
def wave_binary(kernels: int) -> str:
    Path(f"kernels{kernels}.wbin").write_bytes(wave_programs.container(kernels))
    return f"kernels{kernels}.wbin"
