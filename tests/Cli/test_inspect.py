"""`info`, `disasm`, `compile`, `coverage` and `--help`, and the kinds of file that they read."""

import random
import re

import numpy as np
from support import KERNELS, SAXPY, TARGETS, CliTest


class Inspect(CliTest):
    def test_every_help_shows_an_example(self):
        for command in ("", "run", "diff", "exec", "compile", "disasm", "info", "coverage"):
            self.assertIn(f"Example:\n  wavelift {command}", self.wavelift(f"{command} --help").stdout)

    def test_info(self):
        self.build(KERNELS / "launch.cl", "gfx1030", "-mwavefrontsize64")
        (kernel,) = self.json("info k.hsaco --kernel locals")["kernels"]
        self.assertEqual((kernel["target"], kernel["wave_size"]), ("gfx1030", 64))
        arguments = [(each["kind"], each["offset"]) for each in kernel["arguments"]]
        self.assertEqual(arguments, [("buffer", 0), ("local", 8), ("local", 12)])
        self.assertIn("argument 2: local uchar*", self.wavelift("info k.hsaco").stdout)

    def test_names_stay_text_in_json(self):
        self.build(SAXPY)
        self.write("k.hsaco", self.read("k.hsaco").replace(b"saxpy", b'"\\\n\xff<'))
        self.assertEqual(self.json("info k.hsaco")["kernels"][0]["name"], '"\\\n\ufffd<')

    def test_a_listing_assembles_to_the_same_code(self):
        for target in TARGETS:
            self.build(KERNELS / "launch.cl", target)
            listing = self.wavelift("disasm k.hsaco --kernel values").stdout
            self.assertRegex(listing, r"values:\n(.*\n)* +s_endpgm +; 0x[0-9a-f]{4}: bf")
            self.write("again.s", listing)
            again = self.wavelift("disasm again.s").stdout
            self.assertEqual(again.splitlines()[2:], listing.splitlines()[2:])

    def test_random_words_are_all_listed(self):
        self.write("words", random.Random(1).randbytes(4_000_000))
        listing = self.wavelift("disasm words --raw --target gfx1100").stdout
        self.assertEqual(len(re.findall(r" [0-9a-f]{8}\b", listing)), 1_000_000)

    def test_compile_emits_each_form(self):
        self.build(SAXPY)
        for form, sign in (("ir", "fma"), ("llvm", "define "), ("asm", "vfmadd")):
            self.assertIn(sign, self.wavelift(f"compile k.hsaco --block 64 --emit {form}").stdout)
        self.wavelift("compile k.hsaco --emit obj -o host.o")
        self.assertEqual(self.read("host.o")[:4], b"\x7fELF")

    def test_compile_counts_and_keeps_going(self):
        self.write("bad.s", ".long 0xbfff0000")
        self.write("good.s", "s_nop 0\ns_nop 0")
        words = "compile bad.s good.s --target gfx1100"
        self.fails(words, "bad.s", "main+0x0: .long 0xbfff0000")
        for flag, counts in (("", [1, 1, 0]), ("--keep-going", [2, 1, 3])):
            report = self.json(f"{words} {flag}", status=2)
            self.assertEqual([report[key] for key in ("kernels", "failed", "instructions")], counts)

    def test_coverage(self):
        report = self.json("coverage --target gfx1100")
        self.assertEqual(report["implemented"], report["total"])
        self.assertEqual(self.json("coverage")["missing"], [])
        self.assertRegex(self.wavelift("coverage --target gfx1030").stdout, "v_add_f32 +implemented")
        self.assertGreater(self.json("coverage")["total"], report["total"])


class Bundles(CliTest):
    def bundle(self, name, source, targets, *flags):
        command = ["clang-offload-bundler-22", "--type=o", f"--output={name}", *flags]
        command += ["--targets=host-x86_64-unknown-linux-gnu", "--input=/dev/null"]
        for target in targets:
            self.build(source, target, output=target)
            command += [f"--targets=hipv4-amdgcn-amd-amdhsa--{target}", f"--input={target}"]
        self.tool(*command)

    def found(self, words):
        return [(each["name"], each["target"]) for each in self.json(f"info {words}")["kernels"]]

    def test_the_target_chooses(self):
        for flags in ([], ["--compress"]):
            self.bundle("b", SAXPY, ("gfx90a", "gfx11-generic", "gfx1030", "gfx1101"), *flags)
            self.assertEqual(self.found("b --target gfx1101"), [("saxpy", "gfx1101")])
            self.assertEqual(self.found("b --target GFX1150"), [("saxpy", "gfx11-generic")])
            self.fails("info b", "several targets", "gfx1030, gfx11-generic, gfx1101")
            self.fails("info b --target gfx1200", "no code for gfx1200", "gfx1030")
            whole = self.read("b")
            for size in (30, 100, len(whole) - 1):
                self.write("b", whole[:size])
                self.fails("info b --target gfx1030", "truncated")

    def test_a_host_library_with_two_bundles(self):
        self.bundle("first", KERNELS / "linking.cl", ("gfx90a", "gfx1030"), "--compress")
        self.bundle("second", SAXPY, ("gfx1030",))
        parts = "".join(f'.p2align 12\n.incbin "{name}"\n' for name in ("first", "second"))
        self.write("host.s", f'.section .hip_fatbin,"a"\n{parts}')
        self.tool("clang-22", "-shared", "-fuse-ld=lld", "host.s", "-o", "host.so")
        self.assertEqual(self.found("host.so"), [("linked", "gfx1030"), ("saxpy", "gfx1030")])
        self.write("x", np.float32(3).tobytes())
        self.wavelift(
            "run host.so --kernel saxpy --grid 1 --block 1 --arg i32=1 --arg f32=2 --arg in=x --arg inout=x:y"
        )
        self.assertEqual(self.read("y"), np.float32(9).tobytes())
