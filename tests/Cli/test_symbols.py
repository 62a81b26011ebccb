"""Global constructors, and what a fault says of undefined symbols, source lines and stacks."""

import itertools

from support import ENGINES, KERNELS, CliTest

UNDEFINED = """
extern global int unused, missing[];
void absent(void);
kernel void k(int which, global int* out) {
    if (which == 0) *out = missing[-2];
    if (which == 1) absent();
    if (which == 2) *out = unused;
    if (which == 3) out[-(long)out / 4] = 0;
}
"""

INLINED = """static void put(global int* out) {
    out[1] = 1;
}
kernel void k(global int* out) {
    put(out);
}
"""

CONSTRUCTED = """
global int value = 2;
__attribute__((constructor(200))) static void second(void) { value *= 10; }
__attribute__((constructor(101))) static void first(void) { value += 1; }
__attribute__((destructor)) static void last(void) { value = 0; }
kernel void k(global int* out) { *out = value++; }
"""


class Symbols(CliTest):
    def test_constructors_run_before_each_launch(self):
        self.write("k.cl", CONSTRUCTED)
        self.build("k.cl")
        launch = "k.hsaco --grid 1 --block 1 --arg out=out.bin:u32:1"
        for command in (f"run {launch} --repeat 2 --record k.wlrec", "run k.wlrec --save 1=out.bin", f"check {launch}"):
            self.write("out.bin", "")
            self.wavelift(command)
            self.assertEqual(self.read("out.bin"), (30).to_bytes(4, "little"))

    def test_an_unsupported_generic_target_is_named(self):
        self.write("k.cl", INLINED)
        self.build("k.cl", "gfx9-4-generic")
        self.fails("info k.hsaco", "is for gfx9-4-generic, which")

    def test_only_using_an_undefined_symbol_is_a_fault(self):
        self.write("k.cl", UNDEFINED)
        self.build("k.cl", "gfx1100", "-c", output="k.o")
        for engine in ENGINES:
            run = f"run k.o --engine {engine} --grid 1 --block 1 --arg i32={{}} --arg out=out.bin:u32:1".format
            self.fails(run(0), "refers to 'missing', which nothing defines", status=3)
            self.fails(run(1), "refers to 'absent', which nothing defines", status=3)
            self.assertNotIn("nothing defines", self.wavelift(run(3), status=3).stderr)
            self.wavelift(run(4))

    def test_half_of_an_undefined_address_is_refused(self):
        self.write("k.s", "s_mov_b32 s0, missing@abs32@lo\ns_endpgm")
        self.tool("llvm-mc-22", "-triple=amdgcn-amd-amdhsa", "-mcpu=gfx1100", "-filetype=obj", "k.s", "-o", "k.o")
        self.fails("run k.o --grid 1 --block 1", "symbol 'missing' is not defined")

    def test_source_lines(self):
        self.write("k.cl", INLINED)
        for flags in (["-g"], ["-gline-tables-only", "-c"], ["-g", "-c", "-ffunction-sections"]):
            with self.subTest(flags):
                self.build("k.cl", "gfx1100", *flags)
                message = self.wavelift("run k.hsaco --grid 1 --block 1 --arg out=out.bin:u32:1", status=3).stderr
                self.assertRegex(message, r"\n  from /.*/k.cl:2:12\n  inlined at /.*/k.cl:5:5\n")

    def test_a_stack_overflow_does_not_reach_the_next_wave(self):
        for target, engine in itertools.product(("gfx1030", "gfx1100"), ENGINES):
            self.build(KERNELS / "linking.cl", target)
            run = f"run k.hsaco --engine {engine} --grid 1 --block 128 --stack 16 --arg out=out.npy:u32:128"
            self.fails(run, "wave 0,", "larger stack", status=3)
