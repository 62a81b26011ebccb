"""Image sampling against PoCL's."""

import ctypes as ct
import math
from dataclasses import replace
from functools import partial

import numpy as np

from driver.checks import Expected
from driver.model import Arg, Buffer, Case, Inputs, Launch, f32, i32, reads, writes
from driver.pocl import Pocl, size

from .bench import BENCHMARKS, Bench, print_row, require_right

MEM_READ_ONLY, MEM_COPY_HOST_PTR, RGBA, UNORM_INT8 = 4, 32, 0x10B5, 0x10D2


def rotation(mirrored: bool, inputs: Inputs) -> Launch:
    side = inputs.pick(small=64, large=1024)
    texels = inputs.rng.integers(0, 256, (side, side, 4), dtype=np.uint8)
    cosine, sine = (np.float32(0.9 * function(0.3) / side) for function in (math.cos, math.sin))

    def wrapped(index: np.ndarray) -> np.ndarray:
        index = index.astype(int) % (2 * side if mirrored else side)
        return np.minimum(index, 2 * side - 1 - index)

    def reference() -> dict[str, Expected]:
        y, x = np.mgrid[:side, :side].astype(float)
        (column, across), (row, down) = (
            np.divmod(side * coordinate - 0.5, 1) for coordinate in (x * cosine - y * sine, x * sine + y * cosine)
        )
        pixels = sum(
            texels[wrapped(row + j), wrapped(column + i)] * (abs(1 - i - across) * abs(1 - j - down))[..., None]
            for i in (0, 1)
            for j in (0, 1)
        )
        # Half a step from rounding the pixel, and half from each weight's eight bits.
        return {"pixels": Expected(np.asarray(pixels), atol=1.6)}

    args: list[Arg] = [reads("texels", texels), i32("size", side), f32("cosine", float(cosine))]
    args += [f32("sine", float(sine)), writes("pixels", np.uint8, texels.size)]
    return Launch((side, side), (32, 8), args, reference)


class PoclWithImage(Pocl):
    """The first argument is a square RGBA8 image."""

    build_options = b"-cl-std=CL3.0"  # PoCL 7.1 declares no image functions for 1.2

    def bind(self, kernel: ct.c_void_p, launch: Launch, first: int = 0) -> dict[str, ct.c_void_p]:
        texels = launch.args[0]
        assert isinstance(texels, Buffer)
        side = size(math.isqrt(texels.data.size // 4))
        flags, layout = size(MEM_READ_ONLY | MEM_COPY_HOST_PTR), (ct.c_uint32 * 2)(RGBA, UNORM_INT8)
        data = ct.c_void_p(texels.data.ctypes.data)
        image = self.create("clCreateImage2D", self.context, flags, layout, side, side, size(0), data)
        self.call("clSetKernelArg", kernel, first, size(ct.sizeof(image)), ct.byref(image))
        return {texels.name: image} | super().bind(kernel, replace(launch, args=launch.args[1:]), first + 1)


def images(bench: Bench) -> None:
    """Bilinear sampling of an RGBA8 image against PoCL."""
    if bench.options.only or bench.options.target == "gfx1250":  # which has no image instructions
        return
    baseline = PoclWithImage(bench.options.threads)
    print_row("case", "PoCL ms", "wavelift ms", "ratio")
    for name in ("bilinear", "mirrored"):
        case = Case(name, BENCHMARKS / "images/bilinear.cl", partial(rotation, name == "mirrored"))
        launch = case.launch(bench.options.size)
        pocl, ours = bench.fastest(
            partial(baseline.run, case, launch, bench.options.repeat),
            bench.runner(case, launch, bench.prepare(case, launch)),
        )
        require_right(case, launch.reference(), pocl, ours)
        print_row(case.name, pocl.ms, ours.ms, ours.ms / pocl.ms)
