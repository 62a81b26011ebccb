"""Which waits and barriers a kernel can do without, judged from workgroups' traces and not by the checker.

The rules are cautious: whatever they do not show to be spare counts as needed.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

# These wait for the ALU or for address translation, and cover no load.
NOT_MEMORY_WAITS = ("s_wait_alu", "s_waitcnt_depctr", "s_wait_xcnt")
OLDER_COUNTERS = {"vmcnt": ["loadcnt"], "vscnt": ["storecnt"], "lgkmcnt": ["dscnt", "kmcnt"]}


@dataclass(frozen=True)
class Step:
    offset: int
    text: str
    lds_dwords: frozenset[int]

    @property
    def is_barrier(self) -> bool:
        return self.text.split()[0] in ("s_barrier", "s_barrier_wait")

    @property
    def is_lds_load(self) -> bool:
        return self.text.startswith(("ds_read", "ds_load"))

    @property
    def is_lds_store(self) -> bool:
        return self.text.startswith(("ds_write", "ds_store"))

    @property
    def counter(self) -> str | None:
        """As gfx12 names it."""
        if re.match(r"(global|buffer|scratch)_(load|store|atomic)", self.text):
            return "loadcnt" if re.search(r"_load|glc|RETURN", self.text) else "storecnt"
        return "kmcnt" if self.text.startswith("s_load") else "dscnt" if self.text.startswith("ds_") else None


def is_wait(text: str) -> bool:
    return text.startswith("s_wait") and not text.startswith(NOT_MEMORY_WAITS)


def limits_of(wait: str) -> dict[str, int]:
    """How many operations of each counter a wait leaves in flight."""
    if named := re.findall(r"(\w+)\((\d+)\)", wait):
        return {counter: int(count) for name, count in named for counter in OLDER_COUNTERS.get(name, [])}
    names, count = re.findall(r"_([a-z]+cnt)", wait.removeprefix("s_waitcnt")), int(wait.split()[-1], 0)
    if len(names) == 2:
        return {names[0]: count >> 8, names[1]: count & 0xFF}
    return dict.fromkeys(OLDER_COUNTERS.get(names[0], names), count)


def lds_dwords(text: str, registers: dict[str, str]) -> Iterator[int]:
    name, *operands = text.replace(",", "").split()
    size = int(re.findall(r"\d+", name)[-1]) // 8
    fields = {key: int(value, 0) for key, value in re.findall(r"(offset\d?):(\w+)", text)}
    if re.search(r"2addr|read2|write2", name):
        unit = size * (64 if re.search(r"stride64|st64", name) else 1)
        offsets = [unit * fields.get(key, 0) for key in ("offset0", "offset1")]
    else:
        offsets = [fields.get("offset", 0)]
    address = operands[1 if re.search(r"load|read|rtn", name) else 0]
    values = [int(word, 16) for word in re.findall(r"0x\w+", registers.get(address, "0x0"))]
    active = int(registers.get("exec", "-1"), 16)
    for lane, value in enumerate(values):
        if len(values) == 1 and active != 0 or active >> lane & 1:
            for offset in offsets:
                yield from range((value + offset) // 4, (value + offset + size + 3) // 4)


def waves_of(trace: str) -> list[list[Step]]:
    waves: dict[str, list[Step]] = defaultdict(list)
    registers: dict[str, dict[str, str]] = defaultdict(dict)
    for wave, offset, text, changes in re.findall(r"wave (\d+): .*\+(0x\w+): (.*)\n((?:[^w].*\n)*)", trace):
        dwords = lds_dwords(text, registers[wave]) if text.startswith("ds_") else ()
        waves[wave].append(Step(int(offset, 16), text, frozenset(dwords)))
        registers[wave].update(re.findall(r"^(\w+) +(.*\n(?: .*\n)*)", changes, re.MULTILINE))
    return list(waves.values())


def races_without(waves: list[list[Step]], barrier: int) -> bool:
    """Whether two waves then use a dword of LDS between the same barriers, and not both to load or both atomically."""
    users: dict[tuple[int, int], set[tuple[int, str]]] = defaultdict(set)
    for wave, steps in enumerate(waves):
        interval = 0
        for step in steps:
            interval += step.is_barrier and step.offset != barrier
            kind = "load" if step.is_lds_load else "store" if step.is_lds_store else "atomic"
            for dword in step.lds_dwords:
                users[interval, dword].add((wave, kind))
    return any(
        len({wave for wave, _ in uses}) > 1 and {kind for _, kind in uses} not in ({"load"}, {"atomic"})
        for uses in users.values()
    )


def busy_waits(steps: list[Step], spare_barriers: set[int]) -> Iterator[int]:
    """Those that have something to wait for, unless it is only LDS stores ahead of a spare barrier."""
    in_flight: dict[str, list[Step]] = defaultdict(list)
    for index, step in enumerate(steps):
        if step.counter:
            in_flight[step.counter].append(step)
        if not is_wait(step.text):
            continue
        completed = []
        for counter, limit in limits_of(step.text).items():
            while len(in_flight[counter]) > limit:
                completed.append(in_flight[counter].pop(0))
        if completed and all(each.is_lds_store for each in completed):
            following = next(each for each in steps[index:] if each.is_barrier or each.counter or each is steps[-1])
            if following.offset in spare_barriers:
                continue
        if completed:
            yield step.offset


def unneeded(traces: Iterable[str]) -> set[int]:
    """Their offsets, given the output of `wavelift run --trace` for each of some workgroups."""
    groups = [waves_of(trace) for trace in traces]
    waves = [steps for group in groups for steps in group]
    barriers = {step.offset for steps in waves for step in steps if step.is_barrier}
    spare = {offset for offset in barriers if not any(races_without(group, offset) for group in groups)}
    waits = {step.offset for steps in waves for step in steps if is_wait(step.text)}
    return spare | waits.difference(*(busy_waits(steps, spare) for steps in waves))
