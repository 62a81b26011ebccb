"""Bad input gives status 2 and a fault status 3, with the cause named and every file left whole."""

import random
import subprocess

import numpy as np
from support import BUILD, ENGINES, KERNELS, SAXPY, CliTest

VALUES = "--arg i32=64 --arg f32=2"
BUFFERS = "--arg in=x.npy --arg out=out.npy:f32:64"
SHAPE = "--grid 1 --block 64"
LAUNCH = f"{SHAPE} {VALUES} {BUFFERS}"


class WithSaxpy(CliTest):
    def setUp(self):
        super().setUp()
        self.build(SAXPY)
        np.save(self.folder / "x.npy", np.ones(64, np.float32))
        self.write("out.npy", "an earlier result")


class BadFiles(WithSaxpy):
    def test_foreign_files(self):
        self.write("empty", "")
        self.write("text", "hello")
        self.fails(f"run missing {LAUNCH}", "cannot read missing: No such file")
        self.fails(f"run . {LAUNCH}", "Is a directory")
        self.fails(f"run empty {LAUNCH}", "empty: it is empty")
        self.fails(f"run text {LAUNCH}", "text: it is not an ELF code object")
        self.fails(f"run /bin/sh {LAUNCH}", "holds no code for an AMD GPU")

    def test_assembly_without_instructions(self):
        for text in ("", "; a comment\nlabel:\n"):
            self.write("empty.s", text)
            for command in ("exec", "compile", "run --grid 1 --block 1"):
                self.fails(f"{command} empty.s --target gfx1100", "empty.s: it holds no instructions")

    def test_truncated_files(self):
        whole = self.read("k.hsaco")
        for size in (4, 63, 64, 700, len(whole) // 2, len(whole) - 1):
            self.write("cut.hsaco", whole[:size])
            self.fails(f"run cut.hsaco {LAUNCH}", "cut.hsaco", "truncated or damaged")

    def test_damaged_files_never_crash(self):
        self.build(KERNELS / "linking.cl", "gfx1030", "-c", output="k.o")
        chance = random.Random(1)
        for name, _ in [(name, turn) for name in ("k.hsaco", "k.o") for turn in range(60)]:
            damaged = bytearray(self.read(name))
            for _ in range(12):
                damaged[chance.randrange(len(damaged))] = chance.choice((0, 1, 0x80, 0xFF))
            self.write("damaged", damaged)
            command = [BUILD / "bin/wavelift", "disasm", self.folder / "damaged"]
            done = subprocess.run(command, capture_output=True, timeout=60)
            self.assertIn(done.returncode, (0, 2), done.stderr)

    def test_unsupported_targets(self):
        self.build(SAXPY, "gfx90a", output="cdna.hsaco")
        self.fails(f"run cdna.hsaco {LAUNCH}", "gfx90a", "not a supported target")
        self.fails(f"run k.hsaco {LAUNCH} --target gfx803", "gfx803", "gfx1030")
        self.fails(f"run k.hsaco {LAUNCH} --target gfx1030", "is for gfx1100, not gfx1030")
        self.fails(f"run k.hsaco {LAUNCH} --wave64", "built for wave32")

    def test_a_wrong_kernel_name_lists_the_right_ones(self):
        self.fails(f"run k.hsaco --kernel daxpy {LAUNCH}", "no kernel is named 'daxpy'", "saxpy")
        self.build(KERNELS / "launch.cl")
        self.fails(f"run k.hsaco {LAUNCH}", "4 kernels", "ids", "packet", "values", "locals")

    def test_bad_arrays(self):
        whole = self.read("x.npy")
        arrays = {
            "big-endian": np.ones(64, ">f4"),
            "Fortran order": np.ones((8, 8), np.float32, order="F"),
            "not a number": np.array(["text"]),
            "has fields": np.zeros(64, [("a", "f4")]),
        }
        for cause, array in arrays.items():
            np.save(self.folder / "x.npy", array)
            self.fails(f"run k.hsaco {LAUNCH}", "x.npy", cause)
        for cause, content in {
            "holds 255": whole[:-1],
            "truncated": whole[:20],
            "not a": b"",
        }.items():
            self.write("x.npy", content)
            self.fails(f"run k.hsaco {LAUNCH}", "x.npy", cause)

    def test_outputs_that_cannot_be_written(self):
        start = f"run k.hsaco {SHAPE} {VALUES} --arg inout=x.npy:out.npy --arg"
        self.fails(f"{start} out=no/y.npy:f32:64", "cannot write no/y.npy")
        self.fails(f"{start} out=./out.npy:f32:64", "twice")
        self.fails(f"{start} out=/dev/full:f32:64", "No space left")


class BadLaunches(WithSaxpy):
    def test_arguments_that_do_not_match_the_metadata(self):
        signature = "saxpy(int, float, float*, float*)"
        cases = {
            f"{VALUES} --arg in=x.npy": "takes 4 arguments, but 3 were given",
            f"{VALUES} {BUFFERS} --arg i32=1": "takes 4 arguments, but 5 were given",
            f"--arg i64=1 --arg f32=2 {BUFFERS}": "argument 1 of kernel 'saxpy' must be i32",
            f"--arg i32=1 --arg i32=2 {BUFFERS}": "argument 2 of kernel 'saxpy' must be f32",
            f"--arg in=x.npy --arg f32=2 {BUFFERS}": "must be i32=VALUE, not in=x.npy",
            f"{VALUES} --arg local=8 --arg in=x.npy": "argument 3 of kernel 'saxpy' must be a buffer",
        }
        for arguments, cause in cases.items():
            self.fails(f"run k.hsaco {SHAPE} {arguments}", cause, signature)

    def test_malformed_arguments(self):
        cases = {
            "i32": "KIND=VALUE",
            "int=1": "'int' is not one of",
            "i32=1.5": "not an integer",
            "i32=2147483648": "does not fit in i32",
            "u32=-1": "does not fit in u32",
            "f32=1,5": "not a floating-point number",
            "f32=1e39": "too large for f32",
            "bytes=abc": "two hexadecimal digits",
            "out=o.npy:f32": "FILE:TYPE:COUNT",
            "inout=x.npy": "FILE:RESULT",
        }
        for spec, cause in cases.items():
            self.fails(f"run k.hsaco {SHAPE} --arg {spec}", spec, cause)

    def test_bad_shapes_and_sizes(self):
        cases = {
            "--block 64": "either --grid",
            "--grid 1 --global 64 --block 64": "either --grid",
            "--grid 1": "--block is required",
            "--grid 0 --block 64": "cannot be 0",
            "--grid 1,1,1,1 --block 64": "at most three",
            "--grid 1 --block 512": "at most 256 work-items",
            "--grid 1 --block 2048": "limit of 1024",
            "--grid 4000000000 --block 64": "over the limit",
            f"{SHAPE} --lds 65537": "over the limit of 65536",
            f"{SHAPE} --stack 1000000": "scratch per lane are over the limit",
            f"{SHAPE} --engine gpu": "--engine",
            f"{SHAPE} --threads 0": "--threads",
            f"{SHAPE} --timeout nan": "--timeout",
        }
        for shape, cause in cases.items():
            self.fails(f"run k.hsaco {shape} {VALUES} {BUFFERS}", cause)
        huge = "--arg in=x.npy --arg out=out.npy:f32:0xffffffffffffffff"
        self.fails(f"run k.hsaco {SHAPE} {VALUES} {huge}", "over the limit")

    def test_no_command(self):
        self.fails("", "Usage")
        self.fails("launch", "launch")


class Faults(WithSaxpy):
    def faults(self, words, *expected, status=3):
        for engine in ENGINES:
            self.fails(f"{words} --engine {engine}", *expected, status=status)

    def test_one_byte_past_a_buffer(self):
        launch = f"k.hsaco {SHAPE} {VALUES} --arg in=x.npy --arg out=out.npy:u8:255"
        place = ("at saxpy+0x", "global_load_b32", "workgroup (0,0,0), wave 1, lane 31: 4 bytes")
        self.faults(f"run {launch}", *place, "across the end of argument 4 (255 bytes)")
        self.fails(f"diff {launch}", *place, status=3)
        fault = self.json(f"run {launch}", status=3)["fault"]
        self.assertEqual((fault["kind"], fault["wave"], fault["lane"]), ("load", 1, 31))

    def test_a_grid_larger_than_its_buffers(self):
        self.faults(
            f"run k.hsaco --grid 50 --block 64 --arg i32=9999 --arg f32=2 {BUFFERS} --threads 2",
            "workgroup (1,0,0), wave 0, lane 0",
            "just past the end of argument",
            "note: the grid has 3200 work-items",
        )

    def test_an_address_at_the_top_of_memory(self):
        self.write("k.s", "v_mov_b32 v0, -8\nv_mov_b32 v1, -1\nglobal_load_b32 v2, v[0:1], off")
        self.fails("run k.s --target gfx1100 --grid 1 --block 1", "4 bytes at 0xfffffffffffffff8\n", status=3)

    def test_a_null_pointer(self):
        self.faults(f"run k.hsaco {SHAPE} {VALUES} --arg u64=0 --arg in=x.npy", "null pointer")

    def bare(self, text, *expected, status=3):
        self.write("k.s", text)
        launch = "--target gfx1100 --grid 4 --block 64 --arg out=out.npy:u32:1 --timeout 0.2"
        self.faults(f"run k.s {launch}", *expected, status=status)

    def test_an_endless_loop_times_out(self):
        self.bare("s_nop 0\nspin: s_branch spin", "timed out", "main+0x4: s_branch", "wave 0, lane 0")

    def test_code_and_arguments_are_read_only(self):
        store = "v_mov_b32 v0, 0\nglobal_store_b32 v0, v0, s[0:1]"
        self.bare(store, "read-only", "offset 0 of the kernel's arguments")
        self.bare(f"s_getpc_b64 s[0:1]\n{store}", "read-only", "the module's own code")

    def test_a_trap_and_a_wild_jump(self):
        self.bare("s_trap 2", "trapped (trap 2)", "s_trap")
        self.bare("s_setpc_b64 s[8:9]", "jumped outside its code", "s_setpc_b64")

    def test_bad_instructions_are_bad_input(self):
        self.bare("s_nop 0\n.long 0xbfff0000", "main+0x4: .long 0xbfff0000", status=2)
        self.bare("s_getreg_b32 s0, hwreg(63)", "not supported on gfx1100", "s_getreg_b32", status=2)

    def test_a_stack_overflow(self):
        self.build(KERNELS / "linking.cl")
        self.faults("run k.hsaco --grid 1 --block 32 --stack 16 --arg out=out.npy:u32:32", "stack")
