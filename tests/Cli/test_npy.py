"""The .npy format, with NumPy as the other reader and writer."""

import numpy as np
from support import CliTest

COPY = "run k.s --target gfx1100 --engine interp --grid 1 --block 1 --arg inout=x.npy:y.npy"


def npy(header, data=b"", version=(1, 0)):
    return b"\x93NUMPY" + bytes(version) + len(header).to_bytes(2, "little") + header.encode() + data


class Npy(CliTest):
    def setUp(self):
        super().setUp()
        self.write("k.s", "s_nop 0")

    def assert_copied(self):
        self.wavelift(COPY)
        given, saved = (np.load(self.folder / name) for name in ("x.npy", "y.npy"))
        self.assertEqual((saved.dtype, saved.shape, saved.tobytes()), (given.dtype, given.shape, given.tobytes()))
        self.assertEqual((len(self.read("y.npy")) - saved.nbytes) % 64, 0)

    def test_versions_types_and_shapes(self):
        arrays = [
            np.array(1.5, "f2"),
            np.zeros((0, 3), "i8"),
            np.arange(6, dtype="c8").reshape(1, 2, 3),
            np.array([True, False]),
            np.arange(4, dtype="u2").view("V2"),
            np.arange(3, dtype=">i1"),
        ]
        for index, array in enumerate(arrays):
            with self.subTest(array.dtype.str):
                with (self.folder / "x.npy").open("wb") as file:
                    np.lib.format.write_array(file, array, version=(1 + index % 3, 0))
                self.assert_copied()

    def test_headers_of_other_writers(self):
        for header, data in {
            "{'descr': '<u2', 'fortran_order': False, 'shape': (1L, 2L), }\n": b"abcd",
            '{"shape":(2,1),"fortran_order":True,"descr":"u2"}': b"abcd",
            "{'descr': '=f4', 'fortran_order': True, 'shape': (0, 2, 2)}\n": b"",
        }.items():
            with self.subTest(header):
                self.write("x.npy", npy(header, data))
                self.assert_copied()

    def test_what_is_refused(self):
        self.write("x.npy", npy("{'descr': '|u1', 'fortran_order': False, 'shape': (0,)}", version=(1, 1)))
        self.fails(COPY, "version 1.1")
        np.savez(self.folder / "x.npz", np.ones(4))
        self.fails(COPY.replace("x.npy", "x.npz"), "archive")
        self.fails(COPY.replace("y.npy", "y.npz"), "archive")
