"""Puts a row's instructions in a loop that the JIT can neither fold nor hoist them out of.

Every input changes with the iteration, by amounts that come from memory, and every result goes into a sum that is
stored at the end. The control loop makes the same inputs and sums, without the instructions.
"""

import re
import struct
from dataclasses import dataclass

import numpy as np

LANES = 32
MEMORY_BYTES = 64 << 10
PARTIAL_EXEC = 0x6D5B_39E5  # 19 lanes
PLACEHOLDER = re.compile(r"\$([a-z_]+)(\d*)")

# s[0:1] the arguments, s[4:5] the memory, s[6:7] each lane's seeds and sum, s8 iterations left, s9 the bits of that
# count which change the inputs, s10 EXEC, s11 a scalar seed, s12 the scalar sum, s13 the latest scalar input.
# v0 the lane, v1 and v2 a value and its step, v3 random bits, v4 the sum, v5 the latest input.
KERNEL = """
main:
    s_load_dwordx4 s[4:7], s[0:1], 0
    s_load_dwordx4 s[8:11], s[0:1], 16
    {descriptors}
    v_and_b32 v0, 0x3ff, v0
    v_lshlrev_b32 v6, 4, v0
    global_load_dword v1, v6, s[6:7]
    global_load_dword v2, v6, s[6:7] offset:4
    global_load_dword v3, v6, s[6:7] offset:8
    {exec}
next:
    s_and_b32 s14, s8, s9
    s_add_u32 s13, s14, s11
    v_add_nc_u32 v5, s14, v1
    {body}
    s_sub_u32 s8, s8, 1
    s_cmp_lg_u32 s8, 0
    s_cbranch_scc1 next
    s_mov_b32 exec_lo, -1
    v_xor_b32 v4, s12, v4
    global_store_dword v6, v4, s[6:7] offset:12
    s_endpgm
callee:
    s_setpc_b64 s[2:3]

.rodata
.p2align 6
.amdhsa_kernel main
    .amdhsa_next_free_vgpr 72
    .amdhsa_next_free_sgpr 96
    .amdhsa_wavefront_size32 1
    .amdhsa_user_sgpr_kernarg_segment_ptr 1
    .amdhsa_kernarg_size 512
    .amdhsa_group_segment_fixed_size 16384
    .amdhsa_private_segment_fixed_size 1024
    .amdhsa_float_denorm_mode_32 {denormals}
    .amdhsa_float_denorm_mode_16_64 {denormals}
.end_amdhsa_kernel
"""


def plausible_values(rng: np.random.Generator, count: int) -> np.ndarray:
    """Dwords that are normal numbers in every float format, with room to grow."""
    return (0x3F203C20 + (rng.integers(0, 16, count) << 16) + rng.integers(0, 16, count)).astype(np.uint32)


def seeds(lanes: int) -> np.ndarray:
    rng = np.random.default_rng(1)
    steps = rng.integers(0, 2, lanes) << 16 | rng.integers(0, 2, lanes)
    columns = [plausible_values(rng, lanes), steps, rng.integers(0, 1 << 32, lanes), np.zeros(lanes)]
    return np.stack(columns, axis=1).astype(np.uint32)


def descriptors(memory: int) -> dict[str, bytes]:
    """For gfx1100. Images are 32 x 32, and the buffer suits the later chips too."""
    xyzw, rgba8, plane, linear = 0o7654, 42, 9, 5 << 84

    def image(number: int, last_level: int = 0) -> bytes:
        size = 31 << 62 | 31 << 78 | last_level << 48 | last_level << 112
        return (memory >> 8 | number << 52 | size | xyzw << 96 | plane << 124).to_bytes(32, "little")

    def buffer(stride: int, checking: int) -> bytes:
        return struct.pack("<QII", memory | stride << 48, MEMORY_BYTES, xyzw | rgba8 << 12 | checking << 28)

    return {
        "buffer": buffer(0, 3),
        "records": buffer(4, 1),
        "bytes": image(rgba8),
        "words": image(20),
        "halves": image(57),
        "blocks": image(109),
        "mipmap": image(rgba8, 4),
        "nearest": bytes(16),
        "repeat": linear.to_bytes(16, "little"),
        "mirror": (linear | 0o11).to_bytes(16, "little"),
        "trilinear": (linear | 2 << 90 | 0xFFF << 44).to_bytes(16, "little"),
        "bvh": (memory >> 8 | 1 << 63 | 1023 << 64 | 1 << 120 | 8 << 124).to_bytes(16, "little"),
        # gfx1250: a tile of 32 x 8 dwords, in a tensor as wide.
        "tensor": (1 | memory << 64 | 2 << 126).to_bytes(16, "little"),
        "tile": (2 << 16 | 32 << 48 | 8 << 80 | 32 << 112 | 8 << 128 | 32 << 160).to_bytes(32, "little"),
    }


def arguments(memory: int, lanes: int, iterations: int) -> bytes:
    start = struct.pack("<QQIIII", memory, lanes, iterations, 7, PARTIAL_EXEC, 0x3F283C28)
    return (start + b"".join(each.ljust(32, b"\0") for each in descriptors(memory).values())).ljust(512, b"\0")


@dataclass(frozen=True)
class Variant:
    is_partial: bool
    flushes: bool


class Loop:
    def __init__(self, instructions: str) -> None:
        registers = sum(int(count or 1) for name, count in PLACEHOLDER.findall(instructions) if name in ("in", "both"))
        self.copies = 4 if registers <= 8 else 1
        self.waves = 4 if "s_barrier" in instructions else 1
        self.loads: dict[str, str] = {}
        self.lines: list[str] = []
        self.control: list[str] = []
        for copy in range(self.copies):
            self.add_copy(instructions, copy)

    def text(self, variant: Variant, is_control: bool = False) -> str:
        return KERNEL.format(
            denormals=0 if variant.flushes else 3,
            exec="s_mov_b32 exec_lo, s10" if variant.is_partial else "",
            descriptors="" if is_control else "\n".join(self.loads.values()),
            body="\n".join(self.control if is_control else self.lines),
        )

    def add_copy(self, instructions: str, copy: int) -> None:
        self.copy, self.free = copy, {"v": 8, "s": 16}
        self.latest = "v5"
        self.inputs: list[str] = []
        self.results: list[str] = []
        filled = PLACEHOLDER.sub(lambda found: self.operand(found[1], int(found[2] or 1)), instructions)
        if self.latest != "v5":
            self.inputs.append(f"v_mov_b32 v5, {self.latest}")
        sums = {"v": "v_xor_b32 v4, {}, v4", "s": "s_xor_b32 s12, {}, s12"}
        self.lines += [*self.inputs, *filled.split(";"), *(sums[name[0]].format(name) for name in self.results)]
        self.control += self.inputs + [sums[name[0]].format({"v": "v5", "s": "s13"}[name[0]]) for name in self.results]

    def allocate(self, file: str, count: int) -> tuple[str, list[str]]:
        """The operand, and each of its registers."""
        first = self.free[file]
        self.free[file] += -(-count // 4) * 4
        names = [f"{file}{first + index}" for index in range(count)]
        return names[0] if count == 1 else f"{file}[{first}:{first + count - 1}]", names

    def operand(self, kind: str, number: int) -> str:
        """The table's heading lists the kinds."""
        if kind in ("in", "out", "both", "s_in", "s_out"):
            return self.data(kind, number)
        if kind in descriptors(0):
            return self.descriptor(kind)
        return "s[4:5]" if kind == "memory" else self.address(kind, number)

    def data(self, kind: str, count: int) -> str:
        operand, names = self.allocate("s" if kind.startswith("s_") else "v", count)
        for name in names:
            if kind in ("in", "both"):
                self.inputs.append(f"v_add_nc_u32 {name}, {self.latest}, v2")
                self.latest = name
            elif kind == "s_in":
                self.inputs += ["s_add_u32 s13, s13, s14", f"s_mov_b32 {name}, s13"]
        if not kind.endswith("in"):
            self.results += names
        return operand

    def descriptor(self, name: str) -> str:
        known = descriptors(0)
        dwords = len(known[name]) // 4
        first = 64 + 8 * [*self.loads, name].index(name)
        operand = f"s[{first}:{first + dwords - 1}]"
        self.loads[name] = f"s_load_dwordx{dwords} {operand}, s[0:1], {32 + 32 * list(known).index(name)}"
        return operand

    def address(self, kind: str, number: int) -> str:
        self.inputs.append(f"s_add_u32 s15, s14, {self.copy}")
        if kind == "s_step":
            operand, _ = self.allocate("s", 1)
            self.inputs.append(f"s_mul_i32 {operand}, s15, {number}")
            return operand
        operand, names = self.allocate("v", {"texel": number, "flat": 2}.get(kind, 1))
        first = names[0]
        if kind == "texel":
            self.inputs.append("v_add_nc_u32 v7, s15, v3")
            self.inputs += [f"v_bfe_u32 {name}, v7, {index}, 5" for index, name in enumerate(names)]
        elif kind == "any":
            self.inputs += [f"v_add_lshl_u32 {first}, s15, v3, 4", f"v_and_b32 {first}, {number - 16}, {first}"]
        elif kind in ("step", "flat"):
            self.inputs += ["s_lshl_b32 s15, s15, 9", f"v_mad_u32_u24 {first}, v0, {number}, s15"]
        else:
            raise ValueError(f"${kind} is not a kind of operand")
        if kind == "flat":
            self.inputs.append(f"v_add_co_u32 {first}, vcc_lo, s4, {first}")
            self.inputs.append(f"v_add_co_ci_u32 {names[1]}, null, s5, 0, vcc_lo")
        return operand
