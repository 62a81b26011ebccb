"""`run --trace` and `run --dump-state`."""

from support import ENGINES, CliTest

LAUNCH = "run k.s --target gfx1100 --grid 2,2 --block 64"


class Trace(CliTest):
    def setUp(self):
        super().setUp()
        self.write("k.s", "s_add_u32 s8, s3, -1\nv_mov_b32 v1, 5\ns_mov_b32 exec_lo, 1\nv_mov_b32 v1, v0\ns_nop 0")

    def test_each_instruction_with_what_it_changed(self):
        lines = self.wavelift(f"{LAUNCH} --trace --workgroup 0,1 --wave 1").stdout.splitlines()
        place = "workgroup (0,1,0), wave 1: main+"
        self.assertEqual(
            lines[:6],
            [
                f"{place}0x0: s_add_u32 s8, s3, -1",
                "scc     0x00000001",
                f"{place}0x4: v_mov_b32_e32 v1, 5",
                "v1      0x00000005 in every lane",
                f"{place}0x8: s_mov_b32 exec_lo, 1",
                "exec    0x00000001",
            ],
        )
        self.assertEqual(lines[7], "v1      0x00000020" + " 0x00000005" * 7)
        self.assertEqual(len(lines), 13)

    def test_filters(self):
        for options, waves in (("", 8), ("--wave 0", 4), ("--workgroup 1", 2)):
            self.assertEqual(self.wavelift(f"{LAUNCH} --trace {options}").stdout.count("s_endpgm"), waves)

    def test_the_trace_reaches_a_fault(self):
        self.write("k.s", "s_trap 2")
        self.assertIn("main+0x0: s_trap", self.wavelift(f"{LAUNCH} --trace", status=3).stdout)

    def test_final_registers_on_each_engine(self):
        for engine in ENGINES:
            waves = self.json(f"{LAUNCH} --dump-state --engine {engine}")["waves"]
            self.assertEqual(len(waves), 8)
            last = {key: waves[-1][key] for key in ("workgroup", "wave", "exec", "scc", "v1")}
            self.assertEqual(last, {"workgroup": [1, 1, 0], "wave": 1, "exec": 1, "scc": 1, "v1": [32] + [5] * 31})
        text = self.wavelift(f"{LAUNCH} --dump-state --workgroup 0 --wave 0").stdout
        self.assertTrue(text.startswith("workgroup (0,0,0), wave 0 ends with\nexec    0x00000001\n"))
        self.assertIn("s8      0xffffffff\n", text)

    def test_options_that_would_show_nothing(self):
        for options, message in {
            "--trace --wave 2": "numbered 0 to 1",
            "--trace --workgroup 0,2": "not in a grid of 2x2x1",
            "--trace --workgroup 0,0,0,0": "not in a grid",
            "--wave 0": "give one of those",
            "--trace --engine jit": "runs the interpreter",
            "--trace --json": "prints text",
            "--dump-state --repeat 2": "run once",
        }.items():
            self.fails(f"{LAUNCH} {options}", message)
