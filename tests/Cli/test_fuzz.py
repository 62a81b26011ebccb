"""wavelift fuzz: its options and totals, and sharding as docs/fuzzing.md shows it."""

import json
import os
import re
from unittest import mock

from support import BUILD, ROOT, CliTest


class Fuzz(CliTest):
    def test_a_seed_decides_the_cases(self):
        first, again, other = (self.json(f"fuzz --target gfx1100 --cases 1950 --seed {seed}") for seed in (7, 7, 8))
        self.assertEqual(first, again)
        self.assertNotEqual(first["opcodes_missed"], other["opcodes_missed"])
        self.assertEqual((first["cases"], first["programs"], first["mismatches"]), (1950, 10, 0))
        self.assertEqual(first["opcodes_total"], self.json("coverage --target gfx1100")["implemented"])
        self.assertEqual(first["opcodes_hit"] + len(first["opcodes_missed"]), first["opcodes_total"])

    def test_wave_in_both_encodings(self):
        for target in ("wave-narrow", "WAVE-WIDE"):
            first, again = (self.json(f"fuzz --target {target} --cases 1500 --seed 7") for _ in range(2))
            self.assertEqual(first, again)
            self.assertEqual((first["cases"], first["programs"], first["mismatches"]), (1500, 8, 0))
            self.assertGreater(first["nested_divergent"], 0)
            self.assertEqual("mma_compute" in first["opcodes_missed"], target == "WAVE-WIDE")

    def test_seconds_end_a_campaign(self):
        self.assertEqual(self.json("fuzz --target gfx1030 --seconds 0.2 --avx2")["mismatches"], 0)

    def test_the_documented_shards_add_up_to_the_whole(self):
        blocks = re.findall(r"```sh slow\n(.*?)```", (ROOT / "docs/fuzzing.md").read_text(), re.DOTALL)
        run, add_up = (next(block for block in blocks if word in block) for word in ("parallel", "python3"))
        with mock.patch.dict(os.environ, PATH=f"{BUILD / 'bin'}:{os.environ['PATH']}", HOME=str(self.folder)):
            self.tool("sh", "-ec", run.replace("10000000", "5900").replace("50", "3"))
            totals = json.loads(self.tool("sh", "-ec", add_up).stdout)
        self.assertEqual(len(list(self.folder.glob("shard-*.json"))), 3)
        whole = self.json("fuzz --seed 1 --cases 5900")
        self.assertEqual(totals, {key: whole[key] for key in totals})
        self.assertEqual(totals["cases"], 5900)

    def test_shards_count_from_zero_or_one(self):
        self.assertEqual(self.json("fuzz --cases 500 --shard 0/2"), self.json("fuzz --cases 500 --shard 2/2"))

    def test_bad_options(self):
        self.fails("fuzz --shard 3/2", "--shard")
        self.fails("fuzz --shard 0/0", "--shard")
        self.fails("fuzz --shard 3", "I/N")
        self.fails("fuzz --cases 0", "--cases")
        self.fails("fuzz --seed x", "--seed")
        self.fails("fuzz --seconds 0", "--seconds")
        self.fails("fuzz --target gfx900", "gfx900")
        self.fails("fuzz --save missing", "missing")
