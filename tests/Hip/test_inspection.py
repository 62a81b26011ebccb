"""wavelift hip --profile and --check."""

import json

from hip_support import HipTest
from support import ROOT


class Inspection(HipTest):
    def test_a_profile_sums_each_kernels_launches(self):
        done = self.hip("calls racing cooperative", "--profile --json p.json --html p.html --perfetto t.json")
        self.assertIn("reversing(int*) on gfx1030, wave32\n  3 launches, 3 workgroups, 6 waves", done.stderr)
        first, *others = json.loads(self.read("p.json"))["kernels"]
        self.assertEqual((first["kernel"], first["memory"]["lds"]["store"]["bytes"]), ("reversing(int*)", 3 * 64 * 4))
        self.assertTrue(others)
        self.assertIn(b"reversing(int*)", self.read("p.html"))
        self.assertIn(b"reversing(int*)", self.read("t.json"))

    def test_a_finding_has_its_line_and_fails_the_program(self):
        lines = (ROOT / "tests/Hip/programs/calls.hip").read_text().splitlines()
        line = 1 + next(index for index, text in enumerate(lines) if text.endswith("// races"))
        self.assertIn("3 launches of 1 kernel: 2 findings", self.hip("calls racing", "--check --json f.json", 1).stderr)
        race = next(each for each in json.loads(self.read("f.json"))["findings"] if each["kind"] == "lds_race")
        self.assertIn(f"calls.hip:{line - 1}:", race["source"])
        self.assertIn(f"calls.hip:{line}:", race["other"]["source"])

    def test_correct_programs_have_no_findings(self):
        for program in ("calls launches cooperative crowd", "workloads-O3 sum pointers printing"):
            with self.subTest(program):
                self.assertIn("no findings", self.hip(program, "--check --threads 2").stderr)

    def test_options_that_do_not_go_together(self):
        self.fails("hip --profile --check -- true", "only one of")
        self.fails("hip --check --html p.html -- true", "need --profile")
        self.fails("hip --profile --html no/p.html -- true", "no/p.html")
