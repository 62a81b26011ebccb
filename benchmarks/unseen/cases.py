"""Cases that show whether gains carry over. Do not tune to them, or study the code that wavelift makes of them."""

import re
from itertools import pairwise

import numpy as np

from driver.checks import Expected
from driver.model import Arg, Inputs, Launch, Local, Scalar, i32, reads, writes


def running_offsets(sizes: np.ndarray) -> np.ndarray:
    return np.append(0, np.cumsum(sizes)).astype(np.int32)


def nv12_to_rgba(inputs: Inputs) -> Launch:
    width, height = inputs.pick(small=(100, 54), large=(3840, 2160))
    luma = inputs.rng.integers(16, 236, (height, width), dtype=np.uint8)
    chroma = inputs.rng.integers(16, 241, (height // 2, width // 2, 2), dtype=np.uint8)

    def reference() -> dict[str, Expected]:
        u, v = (chroma.astype(np.int32) - 128).repeat(2, axis=0).repeat(2, axis=1).transpose(2, 0, 1)
        c = 298 * (luma.astype(np.int32) - 16) + 128
        rgba = np.full((height, width, 4), 255, np.uint8)
        rgba[..., :3] = np.clip(np.dstack([c + 409 * v, c - 100 * u - 208 * v, c + 516 * u]) >> 8, 0, 255)
        return {"rgba": Expected(rgba)}

    args: list[Arg] = [i32("width", width), i32("height", height), reads("luma", luma), reads("chroma", chroma)]
    args.append(writes("rgba", np.uint8, 4 * luma.size))
    return Launch((width, height), (16, 16), args, reference)


def text_search(inputs: Inputs) -> Launch:
    length, count = inputs.pick(small=(4000, 5), large=(1_500_000, 8))
    # As in prose, a few letters are much more common than the rest.
    text = (ord("a") + inputs.rng.geometric(0.13, length) % 26).astype(np.uint8)
    sizes = inputs.rng.integers(3, 10, count)
    patterns = [text[start : start + size] for start, size in zip(inputs.rng.integers(0, length - 10, count), sizes)]

    def reference() -> dict[str, Expected]:
        counts = [len(re.findall(b"(?=%b)" % pattern.tobytes(), text.tobytes())) for pattern in patterns]
        return {"counts": Expected(np.array(counts))}

    args: list[Arg] = [i32("length", length), i32("pattern_count", count), reads("text", text)]
    args += [reads("starts", running_offsets(sizes)), reads("patterns", np.concatenate(patterns))]
    args.append(writes("counts", np.int32, count))
    return Launch((length,), (256,), args, reference)


def embedding_bag(inputs: Inputs) -> Launch:
    bags, features, entries = inputs.pick(small=(30, 80, 200), large=(4096, 128, 50_000))
    table = inputs.uniform(-1, 1, entries, features).astype(np.float16)
    sizes = inputs.rng.integers(1, 32, bags)
    offsets, rows = running_offsets(sizes), inputs.rng.integers(0, entries, sizes.sum(), dtype=np.int64)

    def reference() -> dict[str, Expected]:
        sums = np.add.reduceat(table[rows].astype(float), offsets[:-1])
        return {"means": Expected(sums / sizes[:, None], rtol=5e-4, atol=3e-7)}

    args: list[Arg] = [i32("bags", bags), i32("features", features), reads("offsets", offsets), reads("rows", rows)]
    args += [reads("table", table), writes("means", np.float16, bags * features)]
    return Launch((features, bags), (64, 4), args, reference)


def q4_gemv(inputs: Inputs) -> Launch:
    rows, blocks = inputs.pick(small=(20, 40), large=(8192, 128))
    weights = inputs.rng.integers(0, 256, (rows, blocks, 16), dtype=np.uint8)
    scales, x = inputs.uniform(0.005, 0.02, rows, blocks).astype(np.float16), inputs.uniform(-1, 1, blocks, 32)

    def reference() -> dict[str, Expected]:
        levels = np.dstack([weights & 15, weights >> 4]).astype(np.int8) - 8
        return {"y": Expected(np.einsum("rbj,rb,bj->r", levels, scales.astype(float), x.astype(float)), atol=1e-5)}

    args: list[Arg] = [i32("blocks_per_row", blocks), reads("weights", weights), reads("scales", scales)]
    args += [reads("x", x), writes("y", np.float32, rows)]
    return Launch((rows * 32,), (32,), args, reference)


def tridiagonal(inputs: Inputs) -> Launch:
    systems, rows = inputs.pick(small=(300, 13), large=(40_000, 48))
    lower, upper, x = inputs.rng.uniform(-1, 1, (3, rows, systems))
    diagonal = inputs.rng.uniform(3, 4, (rows, systems))
    rhs = diagonal * x
    rhs[1:] += lower[1:] * x[:-1]
    rhs[:-1] += upper[:-1] * x[1:]

    args: list[Arg] = [i32("systems", systems), i32("rows", rows), reads("lower", lower), reads("diagonal", diagonal)]
    args += [reads("upper", upper), reads("rhs", rhs), writes("x", np.float64, x.size)]
    return Launch((systems,), (64,), args, lambda: {"x": Expected(x, atol=1e-14)})


def mod_pow(inputs: Inputs) -> Launch:
    n, modulus = inputs.pick(small=400, large=120_000), 998_244_353
    bases, exponents = inputs.words(2, n)

    def reference() -> dict[str, Expected]:
        powers = [pow(base, exponent, modulus) for base, exponent in zip(bases.tolist(), exponents.tolist())]
        return {"powers": Expected(np.array(powers))}

    args: list[Arg] = [i32("n", n), Scalar("modulus", np.uint32(modulus)), reads("bases", bases)]
    args += [reads("exponents", exponents), writes("powers", np.uint32, n)]
    return Launch((n,), (256,), args, reference)


def civil_date(inputs: Inputs) -> Launch:
    n, ticks_per_second = inputs.pick(small=3000, large=1_500_000), 1_000_000
    timestamps = inputs.rng.integers(0, 1 << 53, n, dtype=np.int64)

    def reference() -> dict[str, Expected]:
        moments = timestamps.view("datetime64[us]")
        floors = [moments.astype(f"datetime64[{unit}]") for unit in "YMDhms"]
        month, day, hour, minute, second = ((fine - coarse).astype(int) for coarse, fine in pairwise(floors))
        dates = (floors[0].astype(int) + 1970) * 10000 + (month + 1) * 100 + day + 1
        return {"dates": Expected(dates), "times": Expected(hour * 10000 + minute * 100 + second)}

    args: list[Arg] = [i32("n", n), Scalar("ticks_per_second", np.int64(ticks_per_second))]
    args += [reads("timestamps", timestamps), writes("dates", np.int32, n), writes("times", np.int32, n)]
    return Launch((n,), (256,), args, reference)


def fft256(inputs: Inputs) -> Launch:
    batch = inputs.pick(small=6, large=512)
    signal = inputs.uniform(-1, 1, batch, 2 * 256)

    def reference() -> dict[str, Expected]:
        return {"spectrum": Expected(np.fft.fft(signal.astype(float).view(complex)).view(float), atol=5e-5)}

    args: list[Arg] = [reads("signal", signal), writes("spectrum", np.float32, signal.size)]
    return Launch((batch * 128,), (128,), args, reference)


def haversine(inputs: Inputs) -> Launch:
    n = inputs.pick(small=2000, large=150_000)
    # No trip comes near the antipode, where the formula is ill-conditioned.
    origins, destinations = inputs.uniform(-70, 70, 2, n, 2)

    def direction(places: np.ndarray) -> np.ndarray:
        north, east = np.radians(places.astype(float)).T
        return np.stack([np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)])

    def reference() -> dict[str, Expected]:
        chord = np.linalg.norm(direction(origins) - direction(destinations), axis=0)
        return {"kilometres": Expected(2 * 6371 * np.arcsin(chord / 2), rtol=2e-6, atol=3e-3)}

    args: list[Arg] = [i32("n", n), reads("origins", origins), reads("destinations", destinations)]
    args.append(writes("kilometres", np.float32, n))
    return Launch((n,), (256,), args, reference)


def kmeans_assign(inputs: Inputs) -> Launch:
    n, dimensions, clusters = inputs.pick(small=(700, 7, 9), large=(60_000, 20, 24))
    # Whole coordinates make every distance exact, so rounding cannot change a label.
    points, centroids = (np.rint(inputs.uniform(0, 255, rows, dimensions)) for rows in (n, clusters))

    def reference() -> dict[str, Expected]:
        distances = [((points - centroid) ** 2).sum(axis=1) for centroid in centroids]
        return {"labels": Expected(np.argmin(distances, axis=0))}

    args: list[Arg] = [i32("n", n), i32("dimensions", dimensions), i32("clusters", clusters), reads("points", points)]
    args += [reads("centroids", centroids), Local("staged", centroids.nbytes), writes("labels", np.int32, n)]
    return Launch((n,), (256,), args, reference)


def boosted_trees(inputs: Inputs) -> Launch:
    n, features, trees, depth = inputs.pick(small=(600, 6, 5, 5), large=(15_000, 28, 40, 8))
    samples = inputs.uniform(-1, 1, n, features)
    # Each tree is laid out as a full heap, and some of its inner nodes are made leaves.
    size = (2 << depth) - 1
    index = np.arange(trees * size)
    place = index % size
    leaf = (place >= size // 2) | ((place > 2) & (inputs.rng.random(index.size) < 0.15))
    feature = np.where(leaf, -1, inputs.rng.integers(0, features, index.size))
    value, left = inputs.uniform(-0.7, 0.7, index.size), index + place + 1
    nodes = np.column_stack([feature, value.view(np.int32), left, left + 1]).astype(np.int32)
    roots = index[::size].astype(np.int32)

    def reference() -> dict[str, Expected]:
        at = np.tile(roots, (n, 1))
        for _ in range(depth):
            goes_right = np.take_along_axis(samples, feature[at], axis=1) >= value[at]
            at = np.where(leaf[at], at, left[at] + goes_right)
        return {"probabilities": Expected(1 / (1 + np.exp(-value[at].sum(axis=1, dtype=float))), rtol=1e-5)}

    args: list[Arg] = [i32("n", n), i32("features", features), i32("trees", trees), reads("roots", roots)]
    args += [reads("nodes", nodes), reads("samples", samples), writes("probabilities", np.float32, n)]
    return Launch((n,), (128,), args, reference)


CASES = [
    nv12_to_rgba,
    text_search,
    embedding_bag,
    q4_gemv,
    tridiagonal,
    mod_pow,
    civil_date,
    fft256,
    haversine,
    kmeans_assign,
    boosted_trees,
]
