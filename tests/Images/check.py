#!/usr/bin/python3
"""Compares wavelift's formats and sampling with Mesa's llvmpipe. `make check-images` runs it."""

import argparse
import itertools
import sys
from collections import defaultdict
from dataclasses import replace

import numpy as np

from formats import BY_NAME, DEPTH, FORMATS, Image, Sampler
from guest import LANES, Guest
from mesa import Mesa

GUESTS = [("gfx1013", 64), ("gfx1030", 32), ("gfx1100", 32), ("gfx1200", 32)]
RGBA8 = BY_NAME["8_8_8_8_UNORM"]
TRILINEAR = Sampler(magnify=1, minify=1, mip=2)
# Width, height and slices.
SIZES = {"1D": (37, 1, 1), "2D": (37, 22, 1), "3D": (13, 10, 9), "1DArray": (20, 1, 3), "2DArray": (16, 12, 3)}
CUBES = {"Cube": (8, 8, 6), "CubeArray": (8, 8, 18)}

# A weight or a level of detail is rounded to 1/256, which moves a result by at most 1/512 of the texels' range.
WEIGHT = 1 / 512
# llvmpipe's logarithm is a straight line between powers of two of the squared length.
MESA_LOD = 0.044

rng = np.random.default_rng(1)


class Checker:
    def __init__(self, engine):
        self.mesa = Mesa()
        self.guests = [Guest(target, wave_size, engine) for target, wave_size in GUESTS]
        self.rows = defaultdict(lambda: [0, 0.0, 0.0])  # values, the largest error and the tolerance
        self.failures = 0

    def compare(self, row, label, tolerance, expected, ours, dtype=np.float32):
        """`ours` runs a guest. Errors are relative for values above 1."""
        with np.errstate(invalid="ignore"):
            expected = expected.view(dtype).astype(float)
            for guest in self.guests:
                got = ours(guest).view(dtype).astype(float)
                scale = np.maximum(abs(expected), 1) if dtype == np.float32 else 1
                same = (got == expected) | np.isnan(got) & np.isnan(expected)
                errors = np.nan_to_num(np.where(same, 0, abs(got - expected) / scale), nan=np.inf)
                totals = self.rows[row]
                totals[:] = totals[0] + errors.size, max(totals[1], errors.max()), max(totals[2], tolerance)
                if errors.max() > tolerance:
                    worst = np.unravel_index(errors.argmax(), errors.shape)
                    print(f"FAILED {row}, {label}: {(errors > tolerance).sum()} values differ;", end=" ")
                    print(f"at {worst}, {got[worst]} against Mesa's {expected[worst]}")
                    self.failures += 1
                    return


def random_image(form, shape, size, levels=1):
    def elements(level):
        width, height, depth = (max(extent >> level, 1) for extent in size)
        return rng.integers(0, 256, (depth if shape == "3D" else size[2], height, width, form.bytes), np.uint8)

    return Image(form, shape, [elements(level) for level in range(levels)])


def every_texel(image):
    y, x = np.indices(image.size[1::-1])
    return np.column_stack([x.ravel(), y.ravel()])


def uniform(low, high, columns=1):
    return rng.uniform(low, high, (LANES, columns)).astype(np.float32)


def positions(shape):
    """Beyond the image on every side, with the slice of an array last."""
    at = uniform(-1.5, 2.5, int(shape[0]))
    return np.column_stack([at, uniform(-1, 4)]) if shape.endswith("Array") else at


def first(vector, columns):
    return f"{vector}.{'xyzw'[: columns.shape[1]]}"


def load_tolerance(name):
    if name.endswith("SRGB"):
        return ("loads: BC1 to BC3 sRGB", 0.025) if name[:3] in ("BC1", "BC2", "BC3") else ("loads: sRGB", 0.004)
    if name[:3] in ("BC1", "BC2", "BC3", "BC4", "BC5"):
        return "loads: BC1 to BC5", 2 / 127
    return "loads: BC6H and BC7" if name.startswith("BC") else "loads: uncompressed", 2e-7


def loads(check):
    for form in FORMATS:
        image = random_image(form, "2D", (64, 64, 1))
        if form.name.startswith("BC7"):  # random bits would seldom give the later modes
            modes = rng.integers(0, 8, (1, 64, 64), np.uint8)
            image.levels[0][..., 0] = (image.levels[0][..., 0] | 1) << modes
        places, (row, tolerance) = every_texel(image), load_tolerance(form.name)
        expected = check.mesa.read(image, Sampler(), "texelFetch(image, ivec2(a), 0)", places)
        dtype = np.uint32 if form.prefix else np.float32
        check.compare(row, form.name, tolerance, expected, lambda guest: guest.run("load", image, None, places), dtype)
        if form.numbers[0] < 128:
            check.compare("buffer loads", form.name, tolerance, expected, lambda g: g.load_from_buffer(image), dtype)


def store_tolerance(name):
    # Mesa rounds the product to a float first, which now and then gives the next code.
    return (
        ("stores: 16-bit normalised", 1.01 / 32767) if name[-8:] in ("16_UNORM", "16_SNORM") else ("stores: others", 0)
    )


def stores(check):
    for form in (form for form in FORMATS if form.can_store):
        image = random_image(form, "2D", (32, LANES // 32, 1))
        places = every_texel(image)
        values = uniform(-1.5, 1.5, 4)
        if form.prefix:
            bits = rng.integers(0, 1 << 32, (LANES, 4), np.uint32).view(np.int32 if form.prefix == "i" else np.uint32)
            values = (bits >> rng.integers(0, 32, (LANES, 4), np.uint8)).astype(bits.dtype).view(np.float32)

        def read_back(elements):
            return check.mesa.read(
                replace(image, levels=[elements]), Sampler(), "texelFetch(image, ivec2(a), 0)", places
            )

        def ours(guest):
            guest.run("store", image, None, places, data=values.view(np.uint32))
            return read_back(guest.views(image)[0].copy())

        row, tolerance = store_tolerance(form.name)
        expected = read_back(check.mesa.store(image, places, values))
        check.compare(row, form.name, tolerance, expected, ours, np.uint32 if form.prefix else np.float32)


def compare_sample(check, row, tolerance, image, sampler, at, lod):
    expected = check.mesa.read(image, sampler, f"textureLod(image, {first('a', at)}, b.x)", at, lod)
    label = f"{image.format.name} {image.shape} {sampler}"
    check.compare(row, label, tolerance, expected, lambda guest: guest.run("sample_l", image, sampler, at, lod))


def address_modes(check):
    for shape, mode, linear in itertools.product(SIZES, range(8), (0, 1)):
        modes = (mode, (mode + 3) % 8, (mode + 5) % 8)
        sampler = Sampler(modes, linear, linear, border=mode % 3)
        row, tolerance = ("linear filters", 3 * WEIGHT) if linear else ("point filters", 2e-7)
        image = random_image(RGBA8, shape, SIZES[shape])
        at = positions(shape)
        # Within half a texel of the mirror, llvmpipe blends in the border, which EXT_texture_mirror_clamp does not.
        for axis in (axis for axis in range(int(shape[0])) if modes[axis] in (5, 7)):
            at[abs(at[:, axis]) < 0.5 / image.size[axis], axis] += 0.5
        compare_sample(check, row, tolerance, image, sampler, at, uniform(0, 0))


def filtered_formats(check):
    for modes in ((0, 2, 0), (2, 0, 0)):  # which generated code has in line
        image = replace(random_image(RGBA8, "2D", SIZES["2D"]), swizzle="zyx1")
        compare_sample(check, "linear filters", 2 * WEIGHT, image, Sampler(modes, 1, 1), positions("2D"), uniform(0, 0))
    for name in ("8_8_SNORM", "16_16_16_16_UNORM", "2_10_10_10_UNORM", "8_8_8_8_SRGB", "BC7_UNORM"):
        image = replace(random_image(BY_NAME[name], "2D", (8, 8, 1), 3), swizzle="y1xw")
        compare_sample(check, "mip maps", 6 * WEIGHT, image, TRILINEAR, positions("2D"), uniform(-1, 3))
    for reduction in (1, 2):
        sampler = Sampler(magnify=1, minify=1, reduction=reduction)
        image = random_image(RGBA8, "2D", SIZES["2D"])
        compare_sample(check, "minimum and maximum", 2e-7, image, sampler, clear_of_texels(image), uniform(0, 0))


def mip_maps(check):
    settings = [{}, {"mip": 1}, {"minify": 0}, {"magnify": 0}, {"min_lod": 0.75, "max_lod": 2.25}, {"bias": -0.625}]
    for shape, setting, base in itertools.product(("1D", "2D", "3D", "2DArray"), settings, (0, 1)):
        image = replace(random_image(RGBA8, shape, SIZES[shape], 4), base_level=base)
        lod = (rng.integers(-32, 160, (LANES, 1)) + 0.5) / 32
        compare_sample(check, "mip maps", 3 * WEIGHT, image, replace(TRILINEAR, **setting), positions(shape), lod)


def gradients(check):
    for shape in ("1D", "2D", "3D"):
        image, at = random_image(RGBA8, shape, SIZES[shape], 4), positions(shape)
        across, down = (uniform(-1, 1, at.shape[1]) * 2 ** uniform(-7, 0) for _ in range(2))
        call = f"textureGrad(image, {first('a', at)}, {first('b', at)}, {first('c', at)})"
        row, tolerance = "gradients and derivatives", 3 * WEIGHT + MESA_LOD
        expected = check.mesa.read(image, TRILINEAR, call, at, across, down)
        check.compare(row, shape, tolerance, expected, lambda g: g.run("sample_d", image, TRILINEAR, across, down, at))

        # Quads, and a bias of one level, which is the same as gradients twice as long.
        lanes = np.arange(LANES)
        across, down = across[lanes & ~3], down[lanes & ~3]
        quads = at[lanes & ~3] + across * (lanes & 1 != 0)[:, None] + down * (lanes & 2 != 0)[:, None]
        expected = check.mesa.read(image, TRILINEAR, call, quads, 2 * across, 2 * down)
        check.compare(
            row,
            f"{shape} quads",
            tolerance,
            expected,
            lambda g: g.run("sample_b", image, TRILINEAR, uniform(1, 1), quads),
        )


def clear_of_texels(image):
    """Positions at least 1/32 of a texel from every centre and edge, where rounding cannot change the texels used."""
    return (rng.integers(-600, 1200, (LANES, 2)) + 0.5) / 16 / image.size[:2]


def offsets_and_gathers(check):
    image = random_image(RGBA8, "2D", SIZES["2D"])
    at, offsets = clear_of_texels(image), np.full((LANES, 1), -7 % 64 | 5 << 8)
    for mode in (0, 1, 2, 6):
        sampler = Sampler((mode,) * 3, 1, 1, border=1)
        expected = check.mesa.read(image, sampler, "textureLodOffset(image, a.xy, 0, ivec2(-7, 5))", at)
        check.compare(
            "offsets", mode, 2 * WEIGHT, expected, lambda g: g.run("sample_lz_o", image, sampler, offsets, at)
        )
        channel = mode % 4
        expected = check.mesa.read(image, sampler, f"textureGatherOffset(image, a.xy, ivec2(-7, 5), {channel})", at)
        check.compare(
            "gather4",
            mode,
            2e-7,
            expected,
            lambda g: g.run("gather4_lz_o", image, sampler, offsets, at, dmask=1 << channel),
        )


def comparisons(check):
    image = random_image(DEPTH, "2D", SIZES["2D"])
    image.levels[0][:] = rng.choice([0, 85, 255], (*image.levels[0].shape[:3], 1))
    at, reference = clear_of_texels(image), rng.choice([-0.5, 0, 0.2, 0.6, 1, 1.5], (LANES, 1))
    for comparison in range(8):
        sampler = Sampler(magnify=1, minify=1, comparison=comparison)
        expected = check.mesa.read(image, sampler, "vec4(textureLod(image, vec3(a.xy, b.x), 0).xxx, 1)", at, reference)
        check.compare(
            "depth comparisons", sampler, 2e-5, expected, lambda g: g.run("sample_c_lz", image, sampler, reference, at)
        )
        expected = check.mesa.read(image, sampler, "textureGather(image, a.xy, b.x)", at, reference)
        check.compare(
            "gather4", sampler, 0, expected, lambda g: g.run("gather4_c_lz", image, sampler, reference, at, dmask=1)
        )


def on_faces(directions):
    """What v_cubesc, v_cubetc, v_cubema and v_cubeid lead to."""
    (x, y, z), lanes = directions.T, np.arange(len(directions))
    axis = abs(directions).argmax(axis=1)
    major = directions[lanes, axis]
    face = 2 * axis + (major < 0)
    s, t = np.array([[-z, -y], [z, -y], [x, z], [x, -z], [x, -y], [-x, -y]])[face, :, lanes].T
    return np.column_stack([s / abs(2 * major) + 1.5, t / abs(2 * major) + 1.5, face])


def cubes(check):
    for shape, seamless in itertools.product(CUBES, (True, False)):
        image = random_image(RGBA8, shape, CUBES[shape], 4)
        sampler = replace(TRILINEAR, modes=(2, 2, 2), seamless=seamless)
        at, lod = uniform(-1, 1, 3), uniform(-1, 4)
        ours = on_faces(at)
        if shape == "CubeArray":
            at = np.column_stack([at, rng.integers(0, 3, LANES)])
            ours[:, 2] += 8 * at[:, 3]
        expected = check.mesa.read(image, sampler, f"textureLod(image, {first('a', at)}, b.x)", at, lod)
        label = f"{shape} {sampler}"
        check.compare(
            "cubes", label, 3 * WEIGHT, expected, lambda guest: guest.run("sample_l", image, sampler, ours, lod)
        )


CHECKS = [loads, stores, address_modes, filtered_formats, mip_maps, gradients, offsets_and_gathers, comparisons, cubes]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", choices=("jit", "interp"), default="jit")
    parser.add_argument("--only", choices=[each.__name__ for each in CHECKS], action="append")
    options = parser.parse_args()
    check = Checker(options.engine)
    print(f"OpenGL {check.mesa.version}")
    for each in CHECKS:
        if not options.only or each.__name__ in options.only:
            each(check)
    print(f"{'':28}{'values':>10}{'largest error':>16}{'tolerance':>12}")
    for row, (values, error, tolerance) in check.rows.items():
        print(f"{row:28}{values:10}{error:16.2g}{tolerance:12.2g}")
    return 1 if check.failures else 0


if __name__ == "__main__":
    sys.exit(main())
