"""The formats that OpenGL shares with RDNA, and descriptions of an image and a sampler that suit both."""

from dataclasses import dataclass

import numpy as np

RED, RG, RGB, RGBA = COLOURS = 0x1903, 0x8227, 0x1907, 0x1908
INTEGERS = 0x8D94, 0x8228, 0x8D98, 0x8D99
BYTE, UBYTE, SHORT, USHORT, INT, UINT, FLOAT, HALF = *range(0x1400, 0x1407), 0x140B


@dataclass(frozen=True)
class Format:
    name: str
    numbers: tuple[int, int]  # before RDNA3, and from then on
    bytes: int
    internal: int
    layout: tuple[int, ...] = ()  # OpenGL's format and type, unless it is compressed
    selectors: str = "xyzw"  # that put the channels in OpenGL's order
    can_store: bool = False

    @property
    def block(self):
        return 1 if self.layout else 4

    @property
    def prefix(self):
        return {"UINT": "u", "SINT": "i"}.get(self.name[-4:], "")


def family(widths, numbers, **internals):
    """Formats of whole bytes, from the numbers of the first that the manuals list."""
    bits, count = widths[0], len(widths)
    order = ["UINT", "SINT", "FLOAT"] if bits == 32 else ["UNORM", "SNORM", "", "", "UINT", "SINT", "FLOAT"]
    for numeric, internal in internals.items():
        whole = {8: BYTE, 16: SHORT, 32: INT}[bits] + numeric.startswith("U")
        element = {16: HALF, 32: FLOAT}[bits] if numeric == "FLOAT" else whole
        layout = (INTEGERS if numeric.endswith("INT") else COLOURS)[count - 1], element
        own = tuple(number + order.index(numeric) for number in numbers)
        yield Format(
            "_".join([*map(str, widths), numeric]), own, bits * count // 8, internal, layout, "xyzw", count != 3
        )


FORMATS = [
    *family([8], (1, 1), UNORM=0x8229, SNORM=0x8F94, UINT=0x8232, SINT=0x8231),
    *family([16], (7, 7), UNORM=0x822A, SNORM=0x8F98, UINT=0x8234, SINT=0x8233, FLOAT=0x822D),
    *family([8] * 2, (14, 14), UNORM=0x822B, SNORM=0x8F95, UINT=0x8238, SINT=0x8237),
    *family([32], (20, 20), UINT=0x8236, SINT=0x8235, FLOAT=0x822E),
    *family([16] * 2, (23, 23), UNORM=0x822C, SNORM=0x8F99, UINT=0x823A, SINT=0x8239, FLOAT=0x822F),
    *family([8] * 4, (56, 42), UNORM=0x8058, SNORM=0x8F97, UINT=0x8D7C, SINT=0x8D8E),
    *family([32] * 2, (62, 48), UINT=0x823C, SINT=0x823B, FLOAT=0x8230),
    *family([16] * 4, (65, 51), UNORM=0x805B, SNORM=0x8F9B, UINT=0x8D76, SINT=0x8D88, FLOAT=0x881A),
    *family([32] * 3, (72, 58), UINT=0x8D71, SINT=0x8D83, FLOAT=0x8815),
    *family([32] * 4, (75, 61), UINT=0x8D70, SINT=0x8D82, FLOAT=0x8814),
    Format("10_11_11_FLOAT", (36, 30), 4, 0x8C3A, (RGB, 0x8C3B), can_store=True),
    Format("10_10_10_2_UNORM", (44, 32), 4, 0x8059, (RGBA, 0x8036), "wzyx"),
    Format("10_10_10_2_UINT", (48, 34), 4, 0x906F, (INTEGERS[3], 0x8036), "wzyx"),
    Format("2_10_10_10_UNORM", (50, 36), 4, 0x8059, (RGBA, 0x8368), can_store=True),
    Format("2_10_10_10_UINT", (54, 40), 4, 0x906F, (INTEGERS[3], 0x8368), can_store=True),
    Format("8_SRGB", (128, 64), 1, 0x8FBD, (RED, UBYTE)),
    Format("8_8_8_8_SRGB", (130, 66), 4, 0x8C43, (RGBA, UBYTE)),
    Format("5_9_9_9_FLOAT", (132, 67), 4, 0x8C3D, (RGB, 0x8C3E)),
    Format("5_6_5_UNORM", (133, 68), 2, 0x8D62, (RGB, 0x8363), "zyx1"),
    Format("1_5_5_5_UNORM", (134, 69), 2, 0x8057, (RGBA, 0x8366)),
    Format("5_5_5_1_UNORM", (135, 70), 2, 0x8057, (RGBA, 0x8034), "wzyx"),
    Format("4_4_4_4_UNORM", (136, 71), 2, 0x8056, (RGBA, 0x8365)),
    Format("24_8_UNORM", (143, 78), 4, 0x88F0, (0x84F9, 0x84FA), "yyy1"),
    *(
        Format(name, (169 + index, 109 + index), 8 if name[2] in "14" else 16, internal)
        for index, (name, internal) in enumerate(
            dict(
                BC1_UNORM=0x83F1, BC1_SRGB=0x8C4D, BC2_UNORM=0x83F2, BC2_SRGB=0x8C4E, BC3_UNORM=0x83F3,
                BC3_SRGB=0x8C4F, BC4_UNORM=0x8DBB, BC4_SNORM=0x8DBC, BC5_UNORM=0x8DBD, BC5_SNORM=0x8DBE,
                BC6_UFLOAT=0x8E8F, BC6_SFLOAT=0x8E8E, BC7_UNORM=0x8E8C, BC7_SRGB=0x8E8D,
            ).items()
        )
    ),
]  # fmt: skip
BY_NAME = {each.name: each for each in FORMATS}
DEPTH = Format("16_UNORM", (7, 7), 2, 0x81A5, (0x1902, USHORT), "xxx1")


@dataclass(frozen=True)
class Image:
    format: Format
    shape: str  # as in the name of a GLSL sampler
    levels: list[np.ndarray]  # of bytes, by slice, row and element
    swizzle: str = "xyzw"
    base_level: int = 0

    @property
    def size(self):
        slices, height, width = self.levels[0].shape[:3]
        return width * self.format.block, height * self.format.block, slices


@dataclass(frozen=True)
class Sampler:
    """The numbers are those of the descriptor's fields."""

    modes: tuple[int, int, int] = (0, 0, 0)
    magnify: int = 0
    minify: int = 0
    mip: int = 0
    border: int = 0
    comparison: int | None = None
    reduction: int = 0
    seamless: bool = True
    min_lod: float = 0
    max_lod: float = 15
    bias: float = 0
