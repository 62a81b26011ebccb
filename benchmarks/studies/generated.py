"""Writes a kernel of any length: float and integer arithmetic, loads, stores, branches and short loops."""

import random
from pathlib import Path

import numpy as np

from driver.model import Arg, Case, Inputs, Launch, i32, reads, writes

BLOCK, ITEMS, PLANES, VARIABLES = 256, 1024, 16, 12
# What clang makes, for gfx1100, of a paragraph: eight statements and a branch around four more.
INSTRUCTIONS_PER_PARAGRAPH = 41

# f, g and h stand for float variables, u, v and w for integers, p for a plane, c and k for constants.
STATEMENTS = {
    "{f} = {f} * {c}f + {g} * {c}f;": 6,
    "{f} = ({g} - {h}) * {c}f - {f} * 0.25f;": 4,
    "{f} = clamp({f} * {g} + {h}, -2.0f, 2.0f);": 3,
    "{f} = {g} < {h} ? {f} + {c}f : -{f};": 2,
    "{f} += ({u} & 255) / 256.0f;": 1,
    "{u} += {v} * {k}u;": 2,
    "{u} ^= ({v} >> {p}) + {w};": 4,
    "{f} += in[{p} * n + i];": 3,
    "{f} -= in[{u} % 4096];": 1,
    "out[{p} * n + i] = {f};": 2,
}
BRANCHES = {
    "if ({f} > {g})": 4,
    "if (({u} & 7) < 3)": 2,
    "if (level > {k} % 8)": 2,
    "for (int j = 0; j < level; j++)": 1,
}


def pick(rng: random.Random, weighted: dict[str, int]) -> str:
    [template] = rng.choices(list(weighted), list(weighted.values()))
    names = {name: f"f{index}" for name, index in zip("fgh", rng.sample(range(VARIABLES), 3))}
    names |= {name: f"u{index}" for name, index in zip("uvw", rng.sample(range(VARIABLES), 3))}
    return template.format(**names, p=rng.randrange(PLANES), c=f"{rng.uniform(0.1, 0.5):.4f}", k=rng.getrandbits(31))


def source(instructions: int) -> str:
    rng, body = random.Random(1), []
    for _ in range(instructions // INSTRUCTIONS_PER_PARAGRAPH):
        body += [pick(rng, STATEMENTS) for _ in range(8)]
        body += [pick(rng, BRANCHES) + " {", *(pick(rng, STATEMENTS) for _ in range(4)), "}"]
    return "\n".join(
        [
            "__kernel void mixed(int n, int level, __global const float *in, __global float *out) {",
            "int i = get_global_id(0);",
            *(f"float f{v} = in[{v} * n + i]; uint u{v} = as_uint(f{v});" for v in range(VARIABLES)),
            *body,
            *(f"out[{v} * n + i] += f{v} + (u{v} & 255);" for v in range(VARIABLES)),
            "}\n",
        ]
    )


def launch(inputs: Inputs) -> Launch:
    """It has no reference: the interpreter is the check."""
    args: list[Arg] = [i32("n", ITEMS), i32("level", 3), reads("in", inputs.uniform(-1, 1, PLANES, ITEMS))]
    return Launch((ITEMS,), (BLOCK,), [*args, writes("out", np.float32, PLANES * ITEMS)], dict)


def mixed_case(folder: Path, instructions: int) -> Case:
    """A kernel of about this many instructions, the same one every time."""
    path = folder / f"mixed{instructions}.cl"
    path.write_text(source(instructions))
    return Case("mixed", path, launch)
