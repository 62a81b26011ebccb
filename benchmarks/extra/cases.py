"""Cases in other styles than the suite's."""

from base64 import b64encode

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from driver.checks import Expected
from driver.model import Arg, Inputs, Launch, Scalar, f32, i32, reads, updates, writes

GOLDEN_RATIO = np.uint64(0x9E3779B97F4A7C15)


def f64(name: str, value: float) -> Scalar:
    return Scalar(name, np.float64(value))


def random_bytes(inputs: Inputs, *shape: int) -> np.ndarray:
    return inputs.rng.integers(0, 256, shape, dtype=np.uint8)


def sobel(inputs: Inputs) -> Launch:
    width, height = inputs.pick(small=(150, 70), large=(6000, 4000))
    image = random_bytes(inputs, height, width) // 3

    def reference() -> dict[str, Expected]:
        p = image.astype(np.int16)
        across, down = p[:, 2:] - p[:, :-2], p[2:] - p[:-2]
        gx = across[:-2] + 2 * across[1:-1] + across[2:]
        gy = down[:, :-2] + 2 * down[:, 1:-1] + down[:, 2:]
        return {"edges": Expected(np.pad(np.minimum(abs(gx) + abs(gy), 255), 1))}

    args: list[Arg] = [i32("width", width), i32("height", height), reads("image", image)]
    args.append(writes("edges", np.uint8, image.size))
    return Launch((width, height), (32, 8), args, reference)


def base64(inputs: Inputs) -> Launch:
    triples = inputs.pick(small=9000, large=6_000_001)
    data = random_bytes(inputs, 3 * triples)

    def reference() -> dict[str, Expected]:
        return {"text": Expected(np.frombuffer(b64encode(data.tobytes()), np.uint8))}

    args: list[Arg] = [i32("triples", triples), reads("bytes", data), writes("text", np.uint8, 4 * triples)]
    return Launch((triples,), (256,), args, reference)


def rmsnorm(inputs: Inputs) -> Launch:
    rows, columns = inputs.pick(small=(24, 400), large=(2048, 2048))
    epsilon, block = 1e-5, 64
    x = inputs.uniform(-2, 2, rows, columns).astype(np.float16)
    gain = inputs.uniform(0.5, 1.5, columns).astype(np.float16)

    def reference() -> dict[str, Expected]:
        v = x.astype(float)
        out = v / np.sqrt(np.mean(v * v, axis=1, keepdims=True) + epsilon) * gain
        return {"out": Expected(out, rtol=5e-4, atol=6e-8)}

    args: list[Arg] = [i32("columns", columns), f32("epsilon", epsilon), reads("x", x), reads("gain", gain)]
    args.append(writes("out", np.float16, x.size))
    return Launch((rows * block,), (block,), args, reference)


def heat3d(inputs: Inputs) -> Launch:
    n, rate = inputs.pick(small=22, large=160), 0.125
    u = inputs.rng.uniform(0, 1, (n, n, n))

    def reference() -> dict[str, Expected]:
        around = sum(np.roll(u, shift, axis) for shift in (-1, 1) for axis in range(3))
        stepped, inside = u.copy(), (slice(1, -1),) * 3
        stepped[inside] += rate * (around - 6 * u)[inside]
        return {"next": Expected(stepped, atol=1e-15)}

    args: list[Arg] = [i32("n", n), f64("rate", rate), reads("u", u), writes("next", np.float64, u.size)]
    return Launch((n, n, n), (8, 8, 4), args, reference)


def orbits(inputs: Inputs) -> Launch:
    n, steps = inputs.pick(small=(500, 8), large=(20_000, 64))
    dt = 1 / 64
    angle, radius = inputs.rng.uniform(0, 2 * np.pi, n), inputs.rng.uniform(1, 2, n)
    position = radius * np.stack([np.cos(angle), np.sin(angle)])
    velocity = inputs.rng.uniform(0.9, 1.1, n) / np.sqrt(radius) * np.stack([-np.sin(angle), np.cos(angle)])

    def reference() -> dict[str, Expected]:
        p, v = position.copy(), velocity.copy()
        for _ in range(steps):
            p += dt / 2 * v
            v -= dt * p / np.hypot(*p) ** 3
            p += dt / 2 * v
        return {"state": Expected(np.vstack([p, v]), atol=1e-13)}

    args: list[Arg] = [i32("n", n), i32("steps", steps), f64("dt", dt)]
    args.append(updates("state", np.vstack([position, velocity])))
    return Launch((n,), (128,), args, reference)


def monte_carlo(inputs: Inputs) -> Launch:
    n, samples = inputs.pick(small=(700, 21), large=(50_000, 250))
    seeds = inputs.words(2 * n).view(np.uint64)

    def reference() -> dict[str, Expected]:
        state, hits = seeds.copy(), np.zeros(n, int)
        for _ in range(samples):
            state += GOLDEN_RATIO
            z = (state ^ state >> 30) * np.uint64(0xBF58476D1CE4E5B9)
            z = (z ^ z >> 27) * np.uint64(0x94D049BB133111EB)
            z ^= z >> 31
            hits += (z >> 33) ** 2 + (z & 0x7FFFFFFF) ** 2 < np.uint64(1 << 62)
        return {"hits": Expected(hits)}

    args: list[Arg] = [i32("n", n), i32("samples", samples), reads("seeds", seeds), writes("hits", np.uint32, n)]
    return Launch((n,), (256,), args, reference)


def hash_lookup(inputs: Inputs) -> Launch:
    n, bits = inputs.pick(small=(5000, 10), large=(1_000_000, 17))
    slots = 1 << bits
    # The first half of these is in the table, with its position as its value.
    candidates = inputs.words(2 * slots).view(np.uint64) | 1
    stored = candidates[: slots // 2]
    keys, values = np.zeros(slots, np.uint64), np.zeros(slots, np.int32)
    for value, slot in enumerate((stored * GOLDEN_RATIO >> (64 - bits)).tolist()):
        while keys[slot]:
            slot = (slot + 1) % slots
        keys[slot], values[slot] = stored[value], value
    asked = inputs.rng.integers(0, slots, n)

    args: list[Arg] = [i32("n", n), i32("bits", bits), reads("keys", keys), reads("values", values)]
    args += [reads("queries", candidates[asked]), writes("found", np.int32, n)]
    return Launch((n,), (256,), args, lambda: {"found": Expected(np.where(asked < stored.size, asked, -1))})


def fractions(inputs: Inputs) -> Launch:
    n = inputs.pick(small=2000, large=400_000)
    top, bottom = inputs.rng.integers(1, 1 << 32, (2, n), dtype=np.uint32)

    def reference() -> dict[str, Expected]:
        common = np.gcd(top, bottom)
        return {"numerators": Expected(top // common), "denominators": Expected(bottom // common)}

    return Launch((n,), (256,), [i32("n", n), updates("numerators", top), updates("denominators", bottom)], reference)


def max_pool(inputs: Inputs) -> Launch:
    planes, height, width, groups = inputs.pick(small=(6, 27, 44, 4), large=(768, 56, 56, 1024))
    windows = inputs.uniform(-1, 1, planes, height, 2, width, 2)
    total = planes * height * width
    args: list[Arg] = [i32("total", total), i32("out_height", height), i32("out_width", width)]
    args += [reads("in", windows), writes("out", np.float32, total)]
    return Launch((groups * 256,), (256,), args, lambda: {"out": Expected(windows.max(axis=(2, 4)))})


def edit_distance(inputs: Inputs) -> Launch:
    n, query_length = inputs.pick(small=(200, 7), large=(12_000, 32))
    longest = 48
    query, words = random_bytes(inputs, query_length) % 4, random_bytes(inputs, n, longest) % 4
    lengths = inputs.rng.integers(longest // 2, longest + 1, n, dtype=np.int32)

    def reference() -> dict[str, Expected]:
        columns = np.arange(longest + 1)
        row = np.tile(columns, (n, 1))
        for letter in query:
            row[:, 1:] = np.minimum(row[:, :-1] + (words != letter), row[:, 1:] + 1)
            row[:, 0] += 1
            row = np.minimum.accumulate(row - columns, axis=1) + columns
        return {"distances": Expected(row[np.arange(n), lengths])}

    args: list[Arg] = [i32("n", n), i32("query_length", query_length), reads("query", query)]
    args += [reads("lengths", lengths), reads("words", words), writes("distances", np.int32, n)]
    return Launch((n,), (64,), args, reference)


def majority(inputs: Inputs) -> Launch:
    n, voters = inputs.pick(small=(1000, 9), large=(500_000, 25))
    labels = 12
    votes = inputs.rng.integers(0, labels, (voters, n), dtype=np.uint16)

    def reference() -> dict[str, Expected]:
        tally = [(votes == label).sum(axis=0) for label in range(labels)]
        return {"winners": Expected(np.argmax(tally, axis=0))}

    args: list[Arg] = [i32("n", n), i32("voters", voters), reads("votes", votes), writes("winners", np.uint16, n)]
    return Launch((n,), (128,), args, reference)


def particles(inputs: Inputs) -> Launch:
    n, dt, gravity = inputs.pick(small=5000, large=5_000_000), 1 / 64, 9.75
    before = inputs.uniform(-1, 3, n, 7)

    def reference() -> dict[str, Expected]:
        after = before.astype(float)
        position, velocity, age = after[:, :3], after[:, 3:6], after[:, 6]
        velocity[(position[:, 1] < 0) & (velocity[:, 1] < 0), 1] *= -0.5
        velocity[:, 1] -= gravity * dt
        position += velocity * dt
        age += dt
        return {"all": Expected(after, atol=3e-7)}

    return Launch(
        (n,), (256,), [i32("n", n), f32("dt", dt), f32("gravity", gravity), updates("all", before)], reference
    )


def lower_bound(inputs: Inputs) -> Launch:
    n, size = inputs.pick(small=(3000, 1000), large=(200_000, 100_000))
    ordered, queries = np.sort(inputs.uniform(0, 1, size)), inputs.uniform(-0.01, 1.01, n)
    args: list[Arg] = [i32("n", n), i32("size", size), reads("sorted", ordered), reads("queries", queries)]
    args.append(writes("positions", np.int32, n))
    return Launch((n,), (256,), args, lambda: {"positions": Expected(np.searchsorted(ordered, queries))})


def dct8x8(inputs: Inputs) -> Launch:
    width, height = inputs.pick(small=(96, 56), large=(1280, 720))
    image = random_bytes(inputs, height // 8, 8, width // 8, 8)
    frequency, sample = np.ogrid[:8, :8]
    basis = np.where(frequency, 0.5, np.sqrt(1 / 8)) * np.cos((2 * sample + 1) * frequency * np.pi / 16)

    def reference() -> dict[str, Expected]:
        blocks = np.einsum("vy,aybx,ux->avbu", basis, image - 128.0, basis, optimize=True)
        return {"coefficients": Expected(blocks, atol=2e-4)}

    args: list[Arg] = [i32("width", width), reads("basis", basis.astype(np.float32)), reads("image", image)]
    args.append(writes("coefficients", np.float32, image.size))
    return Launch((width, height), (8, 8), args, reference)


def median5x5(inputs: Inputs) -> Launch:
    width, height = inputs.pick(small=(45, 26), large=(256, 192))
    image = inputs.rng.integers(0, 1 << 16, (height, width), dtype=np.uint16)

    def reference() -> dict[str, Expected]:
        windows = sliding_window_view(np.pad(image, 2, "edge"), (5, 5))
        return {"filtered": Expected(np.median(windows, axis=(2, 3)))}

    args: list[Arg] = [i32("width", width), i32("height", height), reads("image", image)]
    args.append(writes("filtered", np.uint16, image.size))
    return Launch((width, height), (16, 16), args, reference)


CASES = [
    sobel,
    base64,
    rmsnorm,
    heat3d,
    orbits,
    monte_carlo,
    hash_lookup,
    fractions,
    max_pool,
    edit_distance,
    majority,
    particles,
    lower_bound,
    dct8x8,
    median5x5,
]
