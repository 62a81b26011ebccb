"""wavelift profile: counts against derived values, which way the timing estimate moves, and the written forms."""

import html
import json
import os
import re
import shutil
from collections import defaultdict

from support import ROOT, SAXPY, CliTest

# Each comment gives the instruction's class, then its source and destination operands.
SMALL = """
    s_load_b64 s[8:9], s[0:1], 0                ; scalar memory 1 1
    v_lshlrev_b32 v1, 2, v0                     ; vector 2 1
    v_lshlrev_b32 v2, 3, v0                     ; vector 2 1
    s_waitcnt lgkmcnt(0)                        ; wait
    global_load_b32 v3, v1, s[8:9] offset:4     ; vector memory 2 1: 128 bytes across 2 lines
    s_waitcnt vmcnt(0)                          ; wait
    ds_store_b32 v2, v3                         ; LDS 2 0: 32 lanes in 16 banks
    s_barrier                                   ; barrier
    v_cmpx_gt_u32 8, v0                         ; vector 2 1: leaves 8 lanes of wave 0, and none of wave 1
    s_cbranch_execz done                        ; branch: wave 1 takes it
    v_rcp_f32 v4, v3                            ; transcendental 1 1
    v_fma_f32 v4, v4, v4, v3                    ; vector 3 1
    global_atomic_add_u32 v2, v4, s[8:9]        ; vector memory 3 0: 32 bytes in 1 line
done:
    s_endpgm                                    ; other
"""


class ProfileTest(CliTest):
    def profile(self, code, launch="--grid 1 --block 32", target="gfx1100"):
        self.write("k.s", code)
        (kernel,) = self.json(f"profile k.s --target {target} {launch} --arg out=o.npy:u32:4096")["kernels"]
        return kernel


class Counts(ProfileTest):
    def test_a_small_kernel(self):
        groups = 3
        kernel = self.profile(SMALL, f"--grid {groups} --block 64 --lds 512")

        def each_group(counts):
            return {str(key): groups * count for key, count in counts.items()}

        def used(counts):
            return {key: count for key, count in counts.items() if count}

        totals = {"workgroups": 1, "waves": 2, "wave_instructions": 14 + 11, "barriers": 2, "atomics": 1}
        totals |= {"taken_branches": 1, "divergent_branches": 1, "cache_lines": 2 * 2 + 1, "bank_conflicts": 2}
        totals |= {"bytes": 2 * 8 + 2 * 128 + 2 * 128 + 32}
        self.assertEqual({key: kernel[key] for key in totals}, each_group(totals))
        classes = {"scalar_memory": 2, "vector_alu": 7, "transcendental": 1, "vector_memory": 3, "lds": 2}
        classes |= {"wait": 4, "barrier": 2, "branch": 2, "other": 2}
        self.assertEqual(used(kernel["classes"]), each_group(classes))
        histograms = {
            "vector_lanes": {32: 6, 8: 2},
            "global_lanes": {32: 2, 8: 1},
            "lds_lanes": {32: 2},
            "cache_lines": {2: 2, 1: 1},
            "bank_conflicts": {1: 2},
            "source_operands": {1: 3, 2: 10, 3: 2},
            "destination_operands": {0: 3, 1: 12},
        }
        self.assertEqual(kernel["histograms"], {name: each_group(counts) for name, counts in histograms.items()})
        moved = {
            f"{space} {kind}": row["bytes"] for space, kinds in kernel["memory"].items() for kind, row in kinds.items()
        }
        self.assertEqual(
            used(moved), each_group({"scalar load": 16, "global load": 256, "lds store": 256, "global atomic": 32})
        )
        self.assertEqual([row["count"] // groups for row in kernel["instructions"]], [2] * 10 + [1] * 3 + [2])
        self.assertEqual(kernel["instructions"][10]["active_lanes"], 8 * groups)

    def test_the_totals_that_scripts_read(self):
        self.write("k.s", "v_mov_b32 v1, 0\ns_endpgm")
        for target in ("gfx1010", "gfx1030", "gfx1100 --wave64", "gfx1200", "gfx1250"):
            report = self.json(f"profile k.s --target {target} --global 1000 --block 128")
            waves = 16 if "wave64" in target else 32
            self.assertEqual((report["waves"], report["wave_instructions"]), (waves, 2 * waves))

    def test_bank_conflicts(self):
        for access, stride, conflicts in (
            ("ds_load_b32 v2, v1", 4, 0),
            ("ds_load_b32 v2, v1", 0, 0),  # a broadcast
            ("ds_load_u8 v2, v1", 1, 0),
            ("ds_load_b32 v2, v1", 16, 3),
            ("ds_load_b32 v2, v1", 128, 31),
            ("ds_load_b32 v2, v1", 132, 0),  # a padded row
            ("ds_load_b64 v[2:3], v1", 8, 0),
            ("ds_load_b128 v[4:7], v1", 32, 4),  # four passes of 8 lanes, each over two rows
            ("ds_load_2addr_b32 v[2:3], v1 offset1:1", 8, 2),
            ("ds_add_u32 v1, v0", 0, 31),  # atomics on one dword take turns
        ):
            with self.subTest(access=access, stride=stride):
                kernel = self.profile(f"v_mul_u32_u24 v1, {stride}, v0\n{access}", "--grid 1 --block 32 --lds 8192")
                self.assertEqual(kernel["bank_conflicts"], conflicts)

    def test_cache_lines(self):
        start = "s_load_b64 s[8:9], s[0:1], 0\ns_mov_b32 s10, -1\ns_mov_b32 s11, 0x31016000\ns_waitcnt 0\n"
        for access, stride, lines, size in (
            ("global_load_b32 v2, v1, s[8:9]", 4, 1, 4),
            ("global_load_b32 v2, v1, s[8:9]", 0, 1, 4),
            ("global_load_b32 v2, v1, s[8:9]", 64, 16, 4),
            ("global_store_b64 v1, v[2:3], s[8:9] offset:124", 256, 64, 8),
            ("global_load_b128 v[4:7], v1, s[8:9]", 16, 4, 16),
            ("buffer_load_b128 v[4:7], v1, s[8:11], 0 offen", 16, 4, 16),
            ("scratch_load_b64 v[2:3], v1, off", 0, 2, 8),  # the lanes' dwords are interleaved
        ):
            with self.subTest(access=access, stride=stride):
                code = f"{start}v_mul_u32_u24 v1, {stride}, v0\n{access}"
                row = self.profile(code, "--grid 1 --block 32 --stack 16")["instructions"][-2]
                self.assertEqual((row["cache_lines"], row["bytes"]), (lines, 32 * size))

    def test_occupancy_is_what_the_compiler_works_out(self):
        for target, flags in (
            *((target, []) for target in ("gfx1010", "gfx1030", "gfx1100", "gfx1102", "gfx1200", "gfx1250")),
            ("gfx1100", ["-mwavefrontsize64"]),
            ("gfx1030", ["-mcumode"]),
        ):
            shapes = {"few": (8, 4), "many": (120, 4), "most": (250, 4), "shared": (8, 10240)}
            source = "".join(
                f"""__attribute__((reqd_work_group_size(128, 1, 1))) kernel void {name}(void) {{
                        local volatile int tile[{ints}];
                        tile[0] = 1;
                        __asm volatile("" ::: "v{vgprs - 1}");
                    }}"""
                for name, (vgprs, ints) in shapes.items()
            )
            self.write("k.cl", source)
            self.build("k.cl", target, *flags, "-S", output="k.s")
            assembly = self.read("k.s").decode()
            for name in shapes:
                with self.subTest(target=target, flags=flags, kernel=name):
                    expected = re.search(rf"\.amdhsa_kernel {name}\n.*?; Occupancy: (\d+)", assembly, re.DOTALL)[1]
                    (kernel,) = self.json(f"profile k.s --kernel {name} --grid 1 --block 128")["kernels"]
                    self.assertEqual(-(-kernel["occupancy"]["waves_per_simd"] // 1), int(expected))


class Timing(ProfileTest):
    def estimate(self, *arguments):
        return self.profile(*arguments)["timing_estimate"]

    def test_a_dependent_chain_is_slower(self):
        independent = self.estimate("".join(f"v_add_f32 v{1 + i}, v0, v0\n" for i in range(100)))
        chain = self.estimate("v_add_f32 v0, v0, v0\n" * 100)
        # Each instruction and s_endpgm issue in a cycle, and each link of the chain then stalls for the latency of 4.
        self.assertEqual((independent["cycles"], independent["wave_cycles"]["dependence"]), (101, 0))
        self.assertEqual((chain["cycles"], chain["wave_cycles"]["dependence"]), (101 + 99 * 4, 99 * 4))

    def test_waves_share_a_pipe(self):
        code = "".join(f"v_add_f32 v{1 + i}, v0, v0\n" for i in range(100))
        two, four = (self.estimate(code, f"--grid 1 --block {32 * waves}") for waves in (2, 4))
        self.assertEqual((two["cycles"], two["wave_cycles"]["busy_pipe"]), (101, 0))
        self.assertEqual((four["cycles"], four["busy_cycles"]["vector"]), (201, 200))

    def test_occupancy_hides_latency(self):
        code = "s_load_b64 s[8:9], s[0:1], 0\ns_waitcnt 0\n" + "global_load_u8 v1, v0, s[8:9]\ns_waitcnt 0\n" * 8
        kernels = [self.profile(code, f"--grid 96 --block 64 --lds {kib << 10}") for kib in (64, 32, 16)]
        self.assertEqual([kernel["occupancy"]["waves_per_simd"] for kernel in kernels], [1, 2, 4])
        self.assertEqual(kernels[0]["occupancy"]["limited_by"], "lds")
        one, two, four = (kernel["timing_estimate"] for kernel in kernels)
        self.assertAlmostEqual(one["cycles"] / two["cycles"], 2, delta=0.05)
        self.assertAlmostEqual(one["cycles"] / four["cycles"], 4, delta=0.1)
        self.assertGreater(one["wave_cycles"]["wait_counter"], 0.95 * sum(one["wave_cycles"].values()))

    def test_bank_conflicts_hold_the_lds(self):
        launch = "--grid 1 --block 32 --lds 8192"
        loads = "ds_load_b32 v2, v1\n" * 50
        free, pairs, worst = (self.estimate(f"v_mul_u32_u24 v1, {s}, v0\n{loads}", launch) for s in (4, 8, 128))
        self.assertEqual([each["busy_cycles"]["lds"] for each in (free, pairs, worst)], [50, 100, 1600])
        self.assertEqual([each["cycles"] - free["cycles"] for each in (pairs, worst)], [50, 1550])

    def test_a_barrier_waits_for_the_slowest_wave(self):
        work = "v_readfirstlane_b32 s4, v0\ns_cmp_eq_u32 s4, 0\ns_cbranch_scc1 meet\n" + "s_nop 0\n" * 115 + "meet:\n"
        for target, barrier in (("gfx1030", "s_barrier"), ("gfx1200", "s_barrier_signal -1\ns_barrier_wait -1")):
            stalls = self.estimate(work + barrier, "--grid 1 --block 64", target)["wave_cycles"]["barrier"]
            # The taken branch costs 15 cycles more than the other, and a separate signal takes one of the rest.
            self.assertEqual(stalls, 100 - (target == "gfx1200"))

    def test_a_long_run_is_sampled_and_scaled(self):
        loop = "s_mov_b32 s4, {0}\n{1}:\n{2}\ns_sub_u32 s4, s4, 1\ns_cbranch_scc0 {1}\n"
        launch = "--grid 50 --block 64"

        def kernel(trips):
            return loop.format(trips, "a", "v_add_f32 v1, v1, v1") + loop.format(trips, "b", "v_add_f64 v[2:3], 1, 1")

        short, long, longer = (self.estimate(kernel(trips - 1), launch) for trips in (100, 10_000, 20_000))
        self.assertEqual(long["modelled_instructions"], longer["modelled_instructions"])
        self.assertAlmostEqual(long["cycles"] / short["cycles"], 100, delta=3)

    def test_the_documented_parameters_are_those_in_use(self):
        rows = re.findall(r"^\| `(\w+)` \|(.*)", (ROOT / "docs/profile.md").read_text(), re.MULTILINE)
        table = {name: cells.split("|") for name, cells in rows}
        for column, target in enumerate(("gfx1010", "gfx1030", "gfx1100", "gfx1200", "gfx1250")):
            model = self.estimate("s_endpgm", "--grid 1 --block 32", target)["model"]
            self.assertEqual({name: int(table[name][column]) for name in model}, model)


class Reports(ProfileTest):
    def test_the_terminal_summary(self):
        self.write("k.s", SMALL)
        text = self.wavelift("profile k.s --target gfx1100 --grid 3 --block 64 --lds 512 --arg out=o.npy:u32:99").stdout
        self.assertIn("1 launch, 3 workgroups, 6 waves, 75 wave-instructions", text)
        self.assertIn("not cycle-accurate", text)
        self.assertRegex(text, r"% +6 +32.0 +0x\w+ +ds_store_b32 v2, v3 +; 1 conflict cycle")
        self.assertRegex(text, r"s_cbranch_execz .*; 50% taken")
        self.assertTrue((self.folder / "o.npy").exists())

    def test_the_trace_nests_and_adds_up(self):
        estimate = self.profile(SMALL, "--grid 9 --block 64 --lds 512 --perfetto t.json")["timing_estimate"]
        events = json.loads(self.read("t.json"))["traceEvents"]
        named = {event["tid"] for event in events if event["name"] == "thread_name"}
        cycles, clocks, ends = defaultdict(int), {}, {}
        for event in sorted((e for e in events if e["ph"] == "X"), key=lambda e: (e["ts"], e["cat"] != "wave")):
            track = event["tid"]
            self.assertIn(track, named)
            if event["cat"] == "wave":
                self.assertGreaterEqual(event["ts"], ends.get(track, 0))
                clocks[track], ends[track] = event["ts"], event["ts"] + event["dur"]
                continue
            self.assertEqual(event["ts"], clocks[track])
            clocks[track] += event["dur"]
            cycles[event["cat"]] += event["dur"]
        self.assertEqual(clocks, ends)
        self.assertEqual(cycles, estimate["wave_cycles"])
        self.assertEqual(max(ends.values()), estimate["cycles"])

    def test_failures_leave_files_whole(self):
        self.write("k.s", SMALL)
        self.write("p.html", "old")
        launch = "profile k.s --target gfx1100 --grid 1 --block 64 --html p.html"
        self.fails(f"{launch} --arg out=o.npy:u32:1", "outside guest memory", status=3)
        self.fails(f"{launch} --arg out=o.npy:u32:99 --perfetto no/t.json", "no/t.json")
        self.fails(f"{launch} --arg out=o.npy:u32:99 --perfetto p.html", "p.html")


class Page(CliTest):
    def render(self, name):
        """The page's document after Chromium has run its script."""
        browser = shutil.which("chromium")
        self.assertIsNotNone(browser, "chromium is not on PATH; `make test` installs it")
        return self.tool(
            *(browser, "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
            *("--disable-background-networking", "--disable-component-update"),
            *(["--no-sandbox"] if os.geteuid() == 0 else []),
            *(f"--user-data-dir={self.folder / 'browser'}", "--dump-dom", (self.folder / name).as_uri()),
        ).stdout

    def test_a_hostile_name_stays_text(self):
        name = b"</script><img src=x onerror=\"document.title='owned'\"><!--<script>&amp;\\ \x1b[2J\xff PROFILE_JSON"
        plain = b"k" * len(name)
        self.write("<b>.cl", SAXPY.read_bytes().replace(b"saxpy", plain))
        self.build("<b>.cl", "gfx1100", "-g", "-Wl,--hash-style=sysv")
        self.write("k.hsaco", self.read("k.hsaco").replace(plain, name))
        launch = "--grid 1 --block 64 --arg i32=40 --arg f32=2 --arg out=x.npy:f32:64 --arg out=y.npy:f32:64"
        text = self.wavelift(f"profile k.hsaco {launch} --html p.html --perfetto t.json").stdout
        self.assertNotIn("\x1b", text)
        shown = name.decode(errors="replace")
        self.assertIn(shown, json.loads(self.read("t.json"))["traceEvents"][0]["args"]["name"])
        (kernel,) = self.json(f"profile k.hsaco {launch}")["kernels"]
        self.assertEqual(kernel["kernel"], shown)
        self.assertNotRegex(self.read("p.html").decode(), r"https?://|<link|<img|<script src")

        document = self.render("p.html")
        page = re.search(r"<main.*</main>", document, re.DOTALL)[0]
        self.assertEqual(html.unescape(re.search(r"<h1[^>]*>([^<]*)</h1>", page)[1]), shown)
        self.assertEqual(html.unescape(re.search(r"<title>([^<]*) · wavelift", document)[1]), shown)
        self.assertEqual(document.count("</script>"), 2)
        self.assertIn("&lt;b&gt;.cl:", page)
        self.assertEqual(len(re.findall(r'<tr[^>]* id="pc\d+"', page)), len(kernel["instructions"]))
        self.assertEqual(len(re.findall(r'href="#pc\d+"', page)), 10)
        # Of the two waves that load twice and store once, one has 8 lanes left.
        self.assertRegex(page, r'(?s)id="global_lanes".*title="8: 3 \(50.0%\)".*title="32: 3 \(50.0%\)"')
