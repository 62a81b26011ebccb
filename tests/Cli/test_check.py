"""wavelift check: each kind of hazard is found, with both instructions, and its nearest correct form is not."""

import sys

from support import BUILD, KERNELS, ROOT, CliTest

TARGETS = ("gfx1010", "gfx1030", "gfx1100", "gfx1200", "gfx1250")
GFX12 = ("gfx1200", "gfx1250")

# Words in capitals stand for each generation's spelling: before gfx12, and from it on.
SPELLINGS = {
    "WAIT_LOADS": ("s_waitcnt vmcnt(0)", "s_wait_loadcnt 0"),
    "WAIT_OLDER_LOADS": ("s_waitcnt vmcnt(1)", "s_wait_loadcnt 1"),
    "WAIT_LDS": ("s_waitcnt lgkmcnt(0)", "s_wait_dscnt 0"),
    "WAIT_OLDER_LDS": ("s_waitcnt lgkmcnt(1)", "s_wait_dscnt 1"),
    "WAIT_SCALARS": ("s_waitcnt lgkmcnt(0)", "s_wait_kmcnt 0"),
    "WAIT_OLDER_SCALARS": ("s_waitcnt lgkmcnt(1)", "s_wait_kmcnt 1"),
    "BARRIER": ("s_barrier", "s_barrier_signal -1\ns_barrier_wait -1"),
    "RETURNS": ("glc", "th:TH_ATOMIC_RETURN"),
    "COHERENT": ("glc", "scope:SCOPE_DEV"),
    "GROUP_ID": ("s2", "ttmp9"),
}

# s[8:9] is the buffer, v1 is 4 * the work-item, v2 is the same in the other wave, v3 is 0 and s10 is the wave's first.
PROLOGUE = """
    s_load_dwordx2 s[8:9], s[0:1], 0
    v_lshlrev_b32 v1, 2, v0
    v_xor_b32 v2, 128, v1
    v_mov_b32 v3, 0
    v_readfirstlane_b32 s10, v0
    WAIT_SCALARS
"""


class CheckTest(CliTest):
    def finds(self, code, *expected, targets=TARGETS, waves=1, groups=1, options=""):
        """A line that ends in `; NAME` is named. Each expected finding is "KIND NAME OTHER_NAME"."""
        for target in targets:
            text = PROLOGUE + code
            for word, forms in SPELLINGS.items():
                text = text.replace(word, forms[target in GFX12])
            lines = [line.strip() for line in text.splitlines() if line.strip()] + ["s_endpgm ; end"]
            self.write("k.s", "\n".join(lines))
            listing = self.wavelift(f"disasm k.s --target {target} {options if options == '--wave64' else ''}").stdout
            offsets = [int(line.split("; ")[1].split(":")[0], 16) for line in listing.splitlines() if "; 0x" in line]
            names = dict(zip(offsets, (line.partition("; ")[2] for line in lines if not line.endswith(":"))))
            launch = f"--grid {groups} --block {32 * waves} --lds 1024 --stack 64 --arg out=o.npy:u32:1024"
            with self.subTest(target=target, code=code):
                self.report = self.json(f"check k.s --target {target} {launch} {options}", 1 if expected else 0)
                found = [
                    f"{each['kind']} {names[each['pc']]} {names[each['other']['pc']] if 'other' in each else '-'}"
                    for each in self.report["findings"]
                ]
                self.assertCountEqual(found, expected)

    def message(self):
        return self.report["findings"][0]["message"]


class MissingWaits(CheckTest):
    def test_each_kind_of_load_needs_its_own_counter(self):
        loads = {
            "WAIT_LOADS": ("global_load_dword v4, v1, s[8:9]", "v4"),
            "WAIT_LDS": ("ds_swizzle_b32 v4, v1", "v4"),
            "WAIT_SCALARS": ("s_load_dword s4, s[8:9], 0", "s4"),
        }
        for wait, (load, register) in loads.items():
            code = f"{load} ; load\n{{}}\nv_mov_b32 v5, {register} ; use"
            self.finds(code.format(wait))
            self.finds(code.format("WAIT_LDS" if wait == "WAIT_LOADS" else "WAIT_LOADS"), "missing_wait use load")
        code = "s_load_dword s4, s[8:9], 0 ; load\nWAIT_LDS\nv_mov_b32 v5, s4 ; use"
        self.finds(code, "missing_wait use load", targets=GFX12)

    def test_vector_loads_complete_in_order(self):
        self.finds(
            """global_load_dword v4, v1, s[8:9]
               global_load_dword v5, v1, s[8:9] ; second
               WAIT_OLDER_LOADS
               v_mov_b32 v6, v4
               v_mov_b32 v6, v5 ; use""",
            "missing_wait use second",
        )
        self.assertEqual(self.message(), "v5 is read before a wait covers its load; loadcnt must be at most 0")

    def test_scalar_loads_complete_in_any_order(self):
        self.finds(
            """s_load_dword s4, s[8:9], 0 ; first
               s_load_dword s5, s[8:9], 4
               WAIT_OLDER_SCALARS
               s_mov_b32 s6, s4 ; use""",
            "missing_wait use first",
        )

    def test_a_scalar_load_does_not_push_out_an_lds_load(self):
        code = "ds_swizzle_b32 v4, v1 ; load\n{}\nWAIT_OLDER_LDS\nv_mov_b32 v5, v4 ; use"
        self.finds(code.format("s_load_dword s4, s[8:9], 0"), "missing_wait use load")
        self.finds(code.format("ds_write_b32 v1, v1"))

    def test_a_store_does_not_push_out_a_load(self):
        self.finds(
            """global_load_dword v4, v1, s[8:9] ; load
               global_store_dword v1, v1, s[8:9] offset:512
               WAIT_OLDER_LOADS
               v_mov_b32 v5, v4 ; use""",
            "missing_wait use load",
        )

    def test_overwriting(self):
        self.finds("global_load_dword v4, v1, s[8:9] ; load\nv_mov_b32 v4, 0 ; write", "missing_wait write load")
        self.assertIn("v4 is overwritten", self.message())
        twice = "global_load_dword v4, v1, s[8:9] ; first\nglobal_load_dword v4, v2, s[8:9] ; second"
        self.finds(twice, targets=TARGETS[:3])
        self.finds(twice, "missing_wait second first", targets=GFX12)

    def test_a_flat_load_needs_both_counters(self):
        code = "v_mov_b32 v6, s8\nv_mov_b32 v7, s9\nflat_load_dword v4, v[6:7] ; load\n{}\nv_mov_b32 v5, v4 ; use"
        self.finds(code.format("WAIT_LOADS"), "missing_wait use load")
        self.finds(code.format("WAIT_LDS"), "missing_wait use load")
        self.finds(code.format("WAIT_LOADS\nWAIT_LDS"))

    def test_other_lanes_and_halves_are_free(self):
        self.finds("s_mov_b32 exec_lo, 1\nglobal_load_dword v3, v1, s[8:9]\ns_mov_b32 exec_lo, 2\nv_mov_b32 v5, v3")
        code = "global_load_short_d16_hi v3, v1, s[8:9] ; load\nglobal_store_short{} v1, v3, s[8:9] offset:512 ; use"
        self.finds(code.format(""), targets=TARGETS[:2])
        self.finds(code.format("_d16_hi"), "missing_wait use load", targets=TARGETS[:2])

    def test_an_indexed_register(self):
        code = "v_mov_b32 v4, 0\nglobal_load_dword v5, v1, s[8:9] ; load\ns_mov_b32 m0, {}\nv_movrels_b32 v6, v3 ; use"
        self.finds(code.format(1))
        self.finds(code.format(2), "missing_wait use load")

    def test_a_copy_into_the_lds(self):
        code = """global_load_async_to_lds_b32 v1, v1, s[8:9] ; copy
                  {}
                  ds_read_b32 v4, v1 ; use
                  WAIT_LDS
                  global_store_dword v1, v4, s[8:9] offset:512"""
        self.finds(code.format("WAIT_LOADS"), "missing_wait use copy", targets=["gfx1250"])
        self.finds(code.format("s_wait_asynccnt 0"), targets=["gfx1250"])

    def test_a_tensor_copy(self):
        # 32 dwords from the buffer to the start of the LDS.
        words = [1, 0, "s8", "s9", 0x20000, 32 << 16, 0, 32 << 16, 0, 0, 0, 0]
        code = "".join(f"s_mov_b32 s{12 + index}, {word}\n" for index, word in enumerate(words))
        code += """s_bitset1_b32 s15, 31
                   tensor_load_to_lds s[12:15], s[16:23] ; copy
                   {}
                   ds_read_b32 v4, v1 ; use
                   WAIT_LDS
                   global_store_dword v1, v4, s[8:9] offset:512"""
        self.finds(code.format("s_wait_asynccnt 0"), "missing_wait use copy", targets=["gfx1250"])
        self.finds(code.format("s_wait_tensorcnt 0"), targets=["gfx1250"])


class Races(CheckTest):
    def test_the_lds_needs_a_wait_and_a_barrier(self):
        for first, second in (("write_b32 v1, v1", "read_b32 v4, v2"), ("read_b32 v4, v2", "write_b32 v1, v1")):
            code = f"ds_{first} ; a\n{{}}\nds_{second} ; b"
            self.finds(code.format("WAIT_LDS\nBARRIER"), waves=2)
            self.finds(code.format("WAIT_LDS"), "lds_race a b", waves=2)
            self.finds(code.format("BARRIER"), "lds_race b a", waves=2)
            self.assertIn("without waiting on dscnt", self.message())

    def test_a_split_barrier_orders_what_precedes_the_signal(self):
        code = "{}\nds_write_b32 v1, v1 ; write\nWAIT_LDS\n{}\ns_barrier_wait -1\nds_read_b32 v4, v2 ; read"
        self.finds(code.format("s_barrier_signal -1", ""), "lds_race read write", waves=2, targets=GFX12)

    def test_a_wave_that_has_ended_has_arrived(self):
        code = """s_cmp_eq_u32 s10, 0
                  s_cbranch_scc1 first
                  ds_write_b32 v1, v1
                  s_endpgm
                  first:
                  BARRIER
                  ds_read_b32 v4, v2"""
        self.finds(code, waves=2)

    def test_the_last_reader_does_not_hide_an_earlier_one(self):
        self.finds(
            """ds_read_b32 v4, v3 ; read
               s_cmp_eq_u32 s10, 64
               s_cbranch_scc0 done
               ds_write_b32 v3, v3 ; write
               done:""",
            "lds_race write read",
            waves=3,
        )

    def test_neighbouring_bytes_do_not_race(self):
        code = "v_lshrrev_b32 v4, 5, v0\nglobal_store_{} v4, v0, s[8:9] ; store"
        self.finds(code.format("byte"), waves=4)
        self.finds(code.format("short"), "global_race store store", waves=4)

    def test_texels(self):
        # A row of 64 texels of one 32-bit unsigned channel, in the buffer.
        words = ["s8", 20 << 20 | 3 << 30, 63 >> 2, 0x80000FAC, 0, 0, 0, 0]
        code = "".join(f"s_mov_b32 s{12 + index}, {word}\n" for index, word in enumerate(words))
        code += """s_lshr_b64 s[4:5], s[8:9], 8
                   s_mov_b32 s12, s4
                   s_or_b32 s13, s13, s5
                   v_xor_b32 v5, {}, v0
                   image_store v0, v0, s[12:19] dmask:1 dim:SQ_RSRC_IMG_1D ; store
                   image_load v4, v5, s[12:19] dmask:1 dim:SQ_RSRC_IMG_1D ; load"""
        self.finds(code.format(1), waves=2, targets=["gfx1030"])
        self.finds(code.format(32), "global_race store load", waves=2, targets=["gfx1030"])

    def test_a_barrier_does_not_order_workgroups(self):
        code = "global_store_dword v1, v1, s[8:9] ; store\nBARRIER\nglobal_load_dword v4, v1, s[8:9] ; load"
        self.finds(code, "global_race store store", groups=2)
        first = self.report["findings"][0]
        self.assertEqual((first["workgroup"], first["other"]["workgroup"]), ([1, 0, 0], [0, 0, 0]))
        self.finds("ds_write_b32 v1, v1", groups=2)

    def test_a_cluster_barrier_orders_its_workgroups(self):
        code = """s_and_b32 s4, ttmp6, 1
                  v_lshl_add_u32 v5, s4, 7, v1
                  v_xor_b32 v6, 128, v5
                  global_store_dword v5, v1, s[8:9]
                  s_wait_storecnt 0
                  s_barrier_signal -3
                  s_barrier_wait -3
                  global_load_dword v4, v6, s[8:9]"""
        self.finds(code, groups=2, targets=["gfx1250"], options="--cluster 2")
        self.write("k.s", self.read("k.s").replace(b"s_barrier_wait -3", b""))
        report = self.json("check k.s --target gfx1250 --grid 2 --cluster 2 --block 32 --arg out=o.npy:u32:64", 1)
        self.assertEqual([finding["kind"] for finding in report["findings"]], ["global_race"])

    def test_atomics_race_only_with_plain_accesses(self):
        self.finds("global_atomic_add v3, v0, s[8:9]\nds_add_u32 v3, v0", waves=2, groups=2)
        self.finds("ds_add_u32 v3, v0 ; add\nds_read_b32 v4, v3 ; read", "lds_race add read", waves=2)

    def test_an_atomic_that_returns_orders_workgroups(self):
        # The first workgroup stores and counts. The second counts, then loads.
        code = """s_cmp_eq_u32 GROUP_ID, 0
                  s_cbranch_scc0 count
                  global_store_dword v1, v1, s[8:9] offset:512 ; store
                  count:
                  global_atomic_add {}
                  WAIT_LOADS
                  global_load_dword v5, v1, s[8:9] offset:512 ; load"""
        self.finds(code.format("v4, v3, v0, s[8:9] RETURNS"), groups=2)
        self.finds(code.format("v3, v0, s[8:9]"), "global_race load store", groups=2)

    def test_a_coherent_load_of_a_flag_orders_workgroups(self):
        code = """s_cmp_eq_u32 GROUP_ID, 0
                  s_cbranch_scc0 poll
                  global_store_dword v1, v1, s[8:9] offset:512 ; store
                  global_store_dword v3, v1, s[8:9] ; raise
                  poll:
                  global_load_dword v4, v3, s[8:9] {} ; poll
                  WAIT_LOADS
                  global_load_dword v5, v1, s[8:9] offset:512 ; load"""
        self.finds(code.format("COHERENT"), groups=2)
        self.finds(code.format(""), "global_race poll raise", "global_race load store", groups=2)

    def test_an_old_access_is_remembered_however_long_the_run(self):
        self.finds(
            """s_cmp_eq_u32 s10, 0
               s_cbranch_scc0 second
               global_store_dword v3, v1, s[8:9] ; early
               s_endpgm
               second:
               s_movk_i32 s4, 20000
               loop:
               global_store_dword v1, v1, s[8:9]
               s_sub_u32 s4, s4, 1
               s_cbranch_scc0 loop
               global_store_dword v3, v1, s[8:9] ; late""",
            "global_race late early",
            waves=2,
        )


class UnwrittenValues(CheckTest):
    STORE = "\nglobal_store_dword v1, v4, s[8:9] ; store"

    def test_a_register_reaches_a_store(self):
        code = "v_add_f32 v5, 1.0, v9 ; read\nv_mul_f32 v4, 3.0, v5"
        self.finds(code)
        self.finds(code + self.STORE, "uninitialized_read store read")
        self.assertEqual(self.message(), "v9 was never written, and its value reaches a store")
        self.finds("ds_write_b32 v1, v9 ; store", "uninitialized_read store store")

    def test_a_register_reaches_an_address(self):
        self.finds("s_and_b32 s4, s20, 12 ; read\ns_load_dword s5, s[8:9], s4 ; load", "uninitialized_read load read")
        self.assertIn("an address", self.message())

    def test_a_register_reaches_a_branch(self):
        for code in (
            "s_cmp_eq_u32 s20, 1234 ; read\ns_cbranch_scc1 next ; branch\nnext:",
            "v_cmp_eq_u32 vcc_lo, 1234, v9 ; read\ns_cbranch_vccz next ; branch\nnext:",
            "v_cmp_eq_u32 vcc_lo, 1234, v9 ; read\ns_and_saveexec_b32 s4, vcc_lo ; branch",
        ):
            self.finds(code, "uninitialized_read branch read")
            self.assertIn("a branch", self.message())

    def test_lanes_are_followed_one_by_one(self):
        code = "s_bitset0_b32 exec_lo, 7\nv_mov_b32 v4, 1\n{}"
        self.finds(code.format("") + self.STORE)
        self.finds(code.format("s_mov_b32 exec_lo, -1") + self.STORE, "uninitialized_read store store")
        self.assertEqual(self.report["findings"][0]["lane"], 7)
        upper = "s_bitset0_b32 exec_hi, 7\nv_mov_b32 v4, 1\ns_mov_b32 exec_hi, -1" + self.STORE
        self.finds(upper, "uninitialized_read store store", waves=2, targets=TARGETS[:4], options="--wave64")
        self.assertEqual(self.report["findings"][0]["lane"], 39)

    def test_lanes_move(self):
        spill = "v_writelane_b32 v5, s10, 3\nv_readlane_b32 s4, v5, {} ; read\nv_mov_b32 v4, s4" + self.STORE
        self.finds(spill.format(3))
        self.finds(spill.format(4), "uninitialized_read store read")
        shift = "v_mov_b32_dpp v4, v1 row_shr:1 {}" + self.STORE
        self.finds(shift.format("bound_ctrl:1"))
        self.finds(shift.format(""), "uninitialized_read store store")

    def test_bits_that_cannot_matter(self):
        for code in (
            "v_and_b32 v4, 0, v9",
            "v_xor_b32 v4, v9, v9",
            "v_cmp_eq_u32 vcc_lo, 0, v3\nv_cndmask_b32 v4, v9, v1, vcc_lo",
            "v_mov_b32 v6, 1\nv_mad_u64_u32 v[4:5], null, v0, 3, v[6:7]",
            "s_andn2_b32 s4, s20, exec_lo\ns_or_b32 exec_lo, s4, 5\nv_mov_b32 v4, 0",
        ):
            self.finds(code + self.STORE)
        shifted = "v_lshlrev_b32 v4, 8, v9 ; read\nglobal_store_{} v1, v4, s[8:9] ; store"
        self.finds(shifted.format("byte"))
        self.finds(shifted.format("short"), "uninitialized_read store read")

    def test_high_registers_are_their_own(self):
        code = "s_set_vgpr_msb {}\nv_mov_b32 v4, 1\ns_set_vgpr_msb 0" + self.STORE
        self.finds(code.format(0), targets=["gfx1250"])
        self.finds(code.format(0x40), "uninitialized_read store store", targets=["gfx1250"])

    def test_the_lds(self):
        code = "ds_write_b32 v1, v1\nds_read2_b32 v[4:5], v1 offset0:{} offset1:{} ; read\nWAIT_LDS" + self.STORE
        self.finds(code.format(0, 1), groups=1)
        self.finds(code.format(1, 0), "uninitialized_read store read")
        self.assertIn("LDS offset 0x80", self.message())
        counted = "ds_add_u32 v1, v1\nds_read_b32 v4, v1 ; read\nWAIT_LDS" + self.STORE
        self.finds(counted, "uninitialized_read store read")

    def test_scratch(self):
        code = """s_mov_b32 s4, 0
                  scratch_store_dword off, {}, s4 ; spill
                  scratch_load_dword v4, off, s4 offset:{} ; load
                  WAIT_LOADS"""
        self.finds(code.format("v1", 0) + self.STORE)
        self.finds(code.format("v9", 0))
        self.finds(code.format("v9", 0) + self.STORE, "uninitialized_read store spill")
        self.finds(code.format("v1", 4) + self.STORE, "uninitialized_read store load")
        self.assertIn("scratch offset 0x4", self.message())


class Barriers(CheckTest):
    def test_a_wave_waits_without_signalling(self):
        code = """s_cmp_eq_u32 s10, 0
                  s_cbranch_scc1 first
                  s_barrier_wait -1 ; alone
                  s_endpgm
                  first:
                  s_barrier_signal -1
                  s_barrier_wait -1 ; waits"""
        self.finds(code, "barrier_deadlock alone waits", waves=2, targets=GFX12)
        self.assertEqual(self.report["fault"]["kind"], "deadlock")
        self.finds("s_barrier_wait -1 ; alone", "barrier_deadlock alone alone", waves=2, targets=GFX12)

    def test_a_wave_spins_on_what_follows_the_barrier(self):
        code = """s_cmp_eq_u32 s10, 0
                  s_cbranch_scc1 first
                  s_movk_i32 s4, 100
                  spin:
                  s_sleep 1 ; spin
                  s_sub_u32 s4, s4, {}
                  s_cbranch_scc0 spin
                  first:
                  s_barrier ; waits"""
        self.finds(code.format(0), "barrier_deadlock waits spin", waves=2, targets=TARGETS[:3])
        self.finds(code.format(1), waves=2, targets=TARGETS[:3])


class CompiledKernels(CliTest):
    LAUNCH = "k.hsaco --grid 1 --block 128 --arg out=o.npy:i32:128"

    def test_findings_have_source_lines(self):
        self.build(KERNELS / "hazards.cl", "gfx1100", "-g")
        report = self.wavelift(f"check --kernel reverse {self.LAUNCH}", 1).stdout
        self.assertRegex(report, r"lds_race: two waves race on LDS offset 0x\w+, with no barrier")
        self.assertRegex(report, r"written by reverse\+0x\w+: ds_store_b32 .*\n    from \S*hazards.cl:7:")
        self.assertRegex(report, r"read by reverse\+0x\w+: ds_load_b32 .*\n    from \S*hazards.cl:8:")
        self.assertTrue((self.folder / "o.npy").exists())

    def test_calls_spills_and_locks_are_clean(self):
        for target in TARGETS:
            for level in ("-O0", "-O2"):
                with self.subTest(target=target, level=level):
                    self.build(KERNELS / "hazards.cl", target, level)
                    report = self.wavelift(f"check --kernel correct {self.LAUNCH.replace('grid 1', 'grid 3')}")
                    self.assertEqual(report.stdout, "correct: no findings\n")

    def test_a_fault_without_findings(self):
        self.build(KERNELS / "hazards.cl")
        launch = "check k.hsaco --kernel correct --grid 1 --block 128 --arg out=o.npy:i32:1"
        self.fails(launch, "outside guest memory", status=3)
        self.assertEqual(self.json(launch, 3)["findings"], [])


class Studies(CliTest):
    def study(self, *words):
        folders = f"PYTHONPATH={ROOT / 'benchmarks'}:{ROOT / 'benchmarks/suite'}"
        return self.tool("env", folders, sys.executable, "-B", "-m", "studies", f"--build={BUILD}", *words).stdout

    def test_memory_does_not_grow_with_the_run(self):
        def peak_kib(command, trips):
            loop = f"s_mov_b32 s4, {trips}\nloop:\nglobal_store_dword v1, v1, s[8:9]\nds_write_b32 v1, v1\n"
            code = PROLOGUE.replace("WAIT_SCALARS", "s_waitcnt 0") + loop + "s_sub_u32 s4, s4, 1\ns_cbranch_scc0 loop"
            self.write("k.s", code)
            launch = "k.s --target gfx1100 --grid 1 --block 64 --lds 256 --arg out=o.npy:u32:64".split()
            wrapper = (sys.executable, ROOT / "benchmarks/studies/measure.py", BUILD / "bin/wavelift")
            return int(self.tool(*wrapper, command, *launch).stderr.split()[-1])

        for command in ("profile", "check"):
            self.assertLess(peak_kib(command, 500_000), peak_kib(command, 50_000) + 2048)

    def test_the_cost_of_observers_is_reported(self):
        report = self.study("observers", "--only=saxpy", "--size=small", "--rounds=1")
        self.assertRegex(report, r"saxpy( +[\d.]+){3}( +[1-9]\d*){3}\n")

    def test_a_sample_of_mutants(self):
        for target in ("gfx1030", "gfx1200"):
            report = self.study("mutants", "--only=reduce,histogram,transpose", f"--target={target}")
            self.assertRegex(report, r"found ([1-9]\d+) of \1 that were needed, and 0 of")
