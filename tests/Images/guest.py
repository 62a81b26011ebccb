"""The same images in wavelift, with descriptors made from the manuals' tables, used by one instruction at a time."""

import functools
import struct

import numpy as np
import wavelift

LANES = 1024
DIMS = {"1D": 0, "2D": 1, "3D": 2, "Cube": 3, "CubeArray": 3, "1DArray": 4, "2DArray": 5}
DIM_NAMES = ["1D", "2D", "3D", "CUBE", "1D_ARRAY", "2D_ARRAY"]
SELECTORS = {"0": 0, "1": 1, "x": 4, "y": 5, "z": 6, "w": 7}

# Each lane has twelve dwords of address, and four of data that its results replace.
PROGRAM = """
s_load_dwordx16 s[8:23], s[0:1], 0
v_lshlrev_b32 v0, 6, v0
s_waitcnt lgkmcnt(0)
global_load_dwordx4 v[8:11], v0, s[20:21]
global_load_dwordx4 v[12:15], v0, s[20:21] offset:16
global_load_dwordx4 v[16:19], v0, s[20:21] offset:32
global_load_dwordx4 v[4:7], v0, s[20:21] offset:48
s_waitcnt vmcnt(0)
{instruction}
s_waitcnt vmcnt(0)
global_store_dwordx4 v0, v[4:7], s[20:21] offset:48
s_endpgm
"""


def packed(size, fields):
    return sum(value << first for first, value in fields.items()).to_bytes(size, "little")


def round_up(value, unit):
    return -(-value // unit) * unit


class Guest:
    def __init__(self, target, wave_size, engine):
        self.generation, self.engine = int(target[3:5]), engine
        self.context = wavelift.Context()
        self.assemble = functools.cache(lambda text: self.context.assemble(text, target, wave_size).kernel())
        self.storage = np.zeros(8 << 20, np.uint8)
        self.memory = self.storage[-self.storage.ctypes.data % 256 :]
        self.base = self.context.map(self.memory)
        self.lanes = np.zeros((LANES, 16), np.uint32)
        self.lanes_address = self.context.map(self.lanes)

    def views(self, image):
        """Each level's place in memory: the smallest first in every slice, with padded rows."""
        slices, height, width, size = image.levels[0].shape
        places, offset = [], 0
        for level in reversed(range(len(image.levels))):
            columns, rows = -(-width >> level), -(-height >> level)
            places.insert(0, (offset, round_up(columns * size, np.lcm(128 if self.generation == 12 else 256, size))))
            offset += round_up(columns * size, np.lcm(256, size)) * rows
        return [
            np.ndarray(elements.shape, np.uint8, self.memory, start, (offset, pitch, size, 1))
            for elements, (start, pitch) in zip(image.levels, places)
        ]

    def selectors(self, image):
        names = (dict(zip("xyzw", image.format.selectors)).get(name, name) for name in image.swizzle)
        return sum(SELECTORS[name] << 3 * index for index, name in enumerate(names))

    def upload(self, image):
        """Gives the descriptor."""
        for view, elements in zip(self.views(image), image.levels):
            view[:] = elements
        (width, height, slices), last = image.size, len(image.levels) - 1
        fields = {0: self.base >> 8, 62: width - 1, 78: height - 1, 96: self.selectors(image)}
        fields |= {124: 8 + DIMS[image.shape], 128: slices - 1}
        number = image.format.numbers[self.generation > 10]
        if self.generation == 12:
            return packed(32, fields | {44: last, 49: number, 57: image.base_level, 111: last})
        return packed(
            32, fields | {52: number, 108: image.base_level, 112: last, 164 if self.generation == 10 else 48: last}
        )

    def describe(self, sampler):
        fields = dict(zip((0, 3, 6), sampler.modes)) | {12: sampler.comparison or 0, 27: 1, 28: not sampler.seamless}
        fields |= {29: sampler.reduction, 32: int(sampler.min_lod * 256), 64: int(sampler.bias * 256) % (1 << 14)}
        fields[45 if self.generation == 12 else 44] = int(sampler.max_lod * 256)
        return packed(16, fields | {84: sampler.magnify, 86: sampler.minify, 90: sampler.mip, 126: sampler.border})

    def execute(self, instruction, descriptors, address, data=0):
        kernel, results = self.assemble(PROGRAM.format(instruction=instruction)), []
        arguments = descriptors.ljust(48, b"\0") + struct.pack("<QQ", self.lanes_address, 0)
        for first in range(0, len(address), LANES):
            self.lanes[:, : address.shape[1]] = address[first : first + LANES]
            self.lanes[:, 12:] = data
            kernel.run([LANES], [LANES], arguments, engine=self.engine)
            results.append(self.lanes[:, 12:].copy())
        return np.concatenate(results).view(np.float32)

    def run(self, opcode, image, sampler, *columns, dmask=15, data=0):
        """`columns` make up the address, and `sampler` may be None."""
        address = np.column_stack(
            [each.astype("<f4" if each.dtype.kind == "f" else "<i4").view("<u4") for each in columns]
        )
        count = address.shape[1]
        registers = f"v[8:{7 + count}]"
        if self.generation == 12 and count > 1:
            registers = (
                "["
                + ", ".join([f"v{8 + n}" for n in range(min(count - 1, 3))] + [f"v[{7 + min(count, 4)}:{7 + count}]"])
                + "]"
            )
        operands = f"v[4:7], {registers}, s[8:15]{', s[16:19]' if sampler else ''}"
        instruction = f"image_{opcode} {operands} dmask:{dmask} dim:SQ_RSRC_IMG_{DIM_NAMES[DIMS[image.shape]]}"
        return self.execute(
            instruction, self.upload(image) + (self.describe(sampler) if sampler else b""), address, data
        )

    def load_from_buffer(self, image):
        """The elements of the first level, in order."""
        elements, form = image.levels[0], image.format
        self.memory[: elements.size] = elements.ravel()
        count = elements.size // form.bytes
        fields = {
            0: self.base,
            48: form.bytes,
            64: count,
            96: self.selectors(image),
            108: form.numbers[self.generation > 10],
        }
        instruction = "buffer_load_format_xyzw v[4:7], v8, s[8:11], null idxen"
        return self.execute(instruction, packed(16, fields), np.arange(count)[:, None])
