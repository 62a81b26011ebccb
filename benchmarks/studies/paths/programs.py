"""Writes gfx1100 assembly that grows along one axis at a time. Its argument is a buffer of 4 KiB for each workgroup."""

import random
from collections.abc import Callable, Iterator

Lines = Iterator[str]

# v0 is the work-item's offset, s[4:5] the buffer, s6 a number from it, and the variables are from v1 up.
ARITHMETIC = [
    "v_fma_f32 v{0}, v{1}, v{2}, v{0}",
    "v_mul_f32 v{0}, v{0}, v{1}",
    "v_sub_f32 v{0}, v{0}, v{1}",
    "v_add3_u32 v{0}, v{0}, v{1}, v{2}",
    "v_xor_b32 v{0}, v{0}, v{1}",
]


class Writer:
    def __init__(self, variables: int = 12) -> None:
        self.variables = range(1, variables + 1)
        self.random = random.Random(1)

    def variable(self) -> int:
        return self.random.choice(self.variables)

    def arithmetic(self, count: int) -> Lines:
        """Odd variables hold floats, and even ones integers."""
        for _ in range(count):
            form = self.random.choice(ARITHMETIC)
            yield form.format(*self.random.sample(self.variables["f32" not in form :: 2], 3))

    def kernel(self, body: Lines) -> str:
        start = ["s_load_b64 s[4:5], s[0:1], 0", "s_waitcnt 0", "s_load_b32 s6, s[4:5], 0", "v_lshlrev_b32 v0, 2, v0"]
        start += ["s_lshl_b32 s7, s2, 12", "s_add_u32 s4, s4, s7", "s_addc_u32 s5, s5, 0"]
        loads = [f"global_load_b32 v{v}, v0, s[4:5] offset:{4 * v}" for v in self.variables]
        stores = [f"global_store_b32 v0, v{v}, s[4:5] offset:2048" for v in self.variables]
        return "\n".join([*start, *loads, "s_waitcnt 0", *body, *stores, "s_endpgm\n"])


def repeated(part: Callable[[Writer, int], Lines]) -> Callable[[int], str]:
    def write(count: int) -> str:
        writer = Writer()
        return writer.kernel(line for index in range(count) for line in part(writer, index))

    write.__name__ = part.__name__
    return write


@repeated
def straight(writer: Writer, _: int) -> Lines:
    return writer.arithmetic(1)


@repeated
def branches(writer: Writer, index: int) -> Lines:
    yield f"v_cmp_lt_u32 vcc_lo, s6, v{writer.variable()}"
    yield from ("s_and_saveexec_b32 s7, vcc_lo", f"s_cbranch_execz skip{index}", *writer.arithmetic(4))
    yield f"skip{index}: s_or_b32 exec_lo, exec_lo, s7"


def loop(label: str, body: Lines) -> Lines:
    yield from (f"{label}:", *body, "s_add_u32 s7, s7, 1", "s_cmp_lt_u32 s7, s6", f"s_cbranch_scc1 {label}")


@repeated
def loops(writer: Writer, index: int) -> Lines:
    yield from ("s_mov_b32 s7, 0", *loop(f"loop{index}", writer.arithmetic(4)))


def nested_loops(depth: int) -> str:
    writer = Writer()
    heads = [line for level in range(depth) for line in (f"loop{level}:", *writer.arithmetic(2))]
    tails = [line for level in reversed(range(depth)) for line in list(loop(f"loop{level}", writer.arithmetic(2)))[1:]]
    return writer.kernel(iter(heads + tails))


@repeated
def barriers(writer: Writer, _: int) -> Lines:
    yield from (f"ds_store_b32 v0, v{writer.variable()}", "s_waitcnt 0", "s_barrier")
    yield from ("ds_load_b32 v20, v0 offset:4", "s_waitcnt 0", "v_add_f32 v1, v1, v20", *writer.arithmetic(2))


@repeated
def accesses(writer: Writer, index: int) -> Lines:
    """A load at an address that was computed, and a store at one that is known."""
    yield from (f"v_and_b32 v20, 0xffc, v{writer.variable()}", "global_load_b32 v20, v20, s[4:5]", "s_waitcnt 0")
    yield from ("v_add_nc_u32 v2, v2, v20", f"global_store_b32 v0, v2, s[4:5] offset:{4 * (index % 512)}")


def calls(count: int) -> str:
    """Each call site is under a branch, and all call the same 40 instructions."""
    writer = Writer()
    site = (
        "s_cmp_eq_u32 s6, {0}\ns_cbranch_scc1 skip{0}\ns_call_b64 s[30:31], callee\nskip{0}: v_add_nc_u32 v2, {0}, v2"
    )
    callee = ["callee:", *writer.arithmetic(39), "s_setpc_b64 s[30:31]\n"]
    return writer.kernel(site.format(index) for index in range(count)) + "\n".join(callee)


def live_registers(count: int) -> str:
    """They stay live through four loops, each of which changes them all."""
    writer = Writer(max(count, 6))
    return writer.kernel(line for index in range(4) for line in loop(f"loop{index}", writer.arithmetic(2 * count)))
