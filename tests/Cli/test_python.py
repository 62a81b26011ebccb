"""The Python package."""

import ctypes as ct
import gc
import pickle
import struct
import sys
import threading
import weakref

import numpy as np
import wavelift
from support import BUILD, ENGINES, CliTest
from wavelift import _library

SAXPY = BUILD / "examples/saxpy.hsaco"
# Stores each work-item's id in the array that is its argument.
STORE_IDS = """
    s_load_b64 s[0:1], s[0:1]
    v_lshlrev_b32 v1, 2, v0
    s_waitcnt lgkmcnt(0)
    global_store_b32 v1, v0, s[0:1]
"""
SPIN = "spin: s_branch spin"


def assembled(text, context=None):
    return (context or wavelift.Context()).assemble(text, "gfx1100").kernel()


def saxpy(context=None):
    return (context or wavelift.Context()).load(SAXPY).kernel()


class Mirror(CliTest):
    def test_it_agrees_with_the_header(self):
        claims = []
        for name, (mirror, fields, total) in _library.STRUCTS.items():
            claims += [f"sizeof({name}) == {total}"] if total else []
            for field in fields:
                place, c_field = getattr(mirror, field), field.rstrip("_")
                claims.append(f"offsetof({name}, {c_field}) == {place.offset}")
                claims.append(f"sizeof((({name}*)0)->{c_field}) == {place.size}")
        spellings = {"interp": "interpreter", "asm": "assembly", "obj": "object"}
        for prefix, names in {
            "ENGINE": _library.ENGINES,
            "EMIT": _library.EMITS,
            "ARGUMENT": _library.ARGUMENT_KINDS,
            "ERROR": _library.ERROR_CODES,
            "FAULT": _library.FAULT_KINDS,
            "QUEUE": _library.QUEUE_KINDS,
            "STOP": _library.STOPS,
        }.items():
            claims += [f"WAVELIFT_{prefix}_{spellings.get(n, n).upper()} == {i}" for i, n in enumerate(names) if n]
        claims += [f"WAVELIFT_QUEUE_{name.upper()} == {index}" for index, name in enumerate(_library.QUEUE_STATES)]
        claims += [f"WAVELIFT_{name.upper()} == {index}" for name, index in _library.SCALARS.items()]
        # A kind that the package does not know would be an unhandled case.
        cases = "".join(f"case WAVELIFT_FAULT_{kind.upper()}:" for kind in _library.FAULT_KINDS)
        source = "#include <wavelift.h>\n" + "".join(f'_Static_assert({claim}, "");\n' for claim in claims)
        self.write("mirror.c", source + f"void f(wavelift_fault_kind kind) {{ switch (kind) {{ {cases}; }} }}")
        self.tool("clang-22", "-fsyntax-only", "-Werror=switch", f"-I{BUILD}/include", "mirror.c")


class Arguments(CliTest):
    def test_a_kernel_works_on_arrays_in_place(self):
        x, y = np.arange(100, dtype=np.float32), np.zeros(100, np.float32)
        x.flags.writeable = False
        for engine in ENGINES:
            saxpy().run([100], [64], [np.int64(100), 2, x, y], engine=engine)
        np.testing.assert_array_equal(y, 4 * x)

    def test_arrays_may_overlap_or_be_mapped_already(self):
        context = wavelift.Context()
        y = np.ones(8, np.float32)
        address = context.map(y)
        saxpy(context).run([8], [8], [8, 1.0, y, y])
        saxpy(context).run([8], [8], [4, 1.0, y[2:6], y[4:]])
        saxpy(context).run([8], [8], [1, 1.0, y[7:], address])
        saxpy(context).run([8], [8], [0, 1.0, y[:0], None])
        self.assertEqual(y.tolist(), [6, 2, 2, 2, 4, 4, 4, 4])

    def test_a_kernel_cannot_reach_the_neighbour_of_an_array_or_write_a_read_only_one(self):
        both = np.zeros(200, np.float32)
        with self.assertRaisesRegex(wavelift.Fault, "global_load_b32") as caught:
            saxpy().run([128], [64], [101, 2.0, both[:100], both[100:]])
        fault = pickle.loads(pickle.dumps(caught.exception))
        self.assertEqual((fault.kind, fault.workgroup, fault.wave, fault.lane), ("load", (1, 0, 0), 1, 4))
        with self.assertRaises(wavelift.Fault) as caught:
            saxpy().run([1], [1], [1, 2.0, both, bytes(4)])
        self.assertEqual(caught.exception.kind, "store")

    def test_a_launch_holds_its_arrays_until_it_is_gone(self):
        out = np.zeros(4, np.uint32)
        kernel, watched = assembled(STORE_IDS), weakref.ref(out)
        launch = kernel.bind([4], [4], [out])
        packed = bytes(launch.arguments)
        del out
        launch.run()
        self.assertEqual(watched().tolist(), [0, 1, 2, 3])
        del launch
        self.assertIsNone(watched())
        self.assertRaises(wavelift.Fault, kernel.run, [4], [4], packed)

    def test_a_bound_launch_can_change_its_arguments(self):
        y = np.zeros(1, np.float32)
        launch = saxpy().bind([1], [1], [1, 2.0, np.ones(1, np.float32), y])
        launch.run()
        struct.pack_into("<f", launch.arguments, 4, 5)
        launch.run()
        self.assertEqual(y[0], 7)

    def test_values_of_each_kind(self):
        source = """typedef struct { int a, b, c; } Three;
            kernel void k(char c, double d, Three t, local int* p, local long* q, ulong u, global long* out) {
                out[0] = c; out[1] = d; out[2] = t.c; out[3] = (local char*)q - (local char*)p; out[4] = u; }"""
        self.write("k.cl", source)
        self.build("k.cl")
        out = np.zeros(5, np.int64)
        kernel = wavelift.Context().load(self.read("k.hsaco")).kernel("k")
        kernel.run([1], [1], [-3, 2**40, np.array([1, 2, 3], np.int32), 12, 8, 2**64 - 1, out])
        self.assertEqual(out.tolist(), [-3, 2**40, 3, 16, -1])

    def test_without_metadata_values_are_naturally_aligned(self):
        launch = assembled("s_nop 0").bind([1], [1], [np.int8(-1), np.float32(1), ct.c_uint16(7), np.uint64(9)])
        self.assertEqual(bytes(launch.arguments), struct.pack("bfHQ", -1, 1, 7, 9))
        self.assertRaisesRegex(wavelift.Error, "no metadata", assembled("s_nop 0").bind, [1], [1], [1])

    def test_bad_arguments_are_named(self):
        x = np.zeros(8, np.float32)
        for arguments, message in (
            ([1, 2.0, x], "takes 4 arguments, not 3"),
            ([1.5, 2.0, x, x], "argument 1 .* expected int, not a float"),
            ([1 << 32, 2.0, x, x], "argument 1 .* does not fit"),
            ([1, 1e300, x, x], "argument 2 .* does not fit"),
            ([1, x, x, x], "argument 2 .* 4 bytes, not 32"),
            ([1, 2.0, x[::2], x], "argument 3 .* not contiguous"),
            ([1, 2.0, np.float32(1), x], "argument 3 .* expected an array"),
            ([1, 2.0, x, [1.0]], "argument 4 .* not list"),
            ([1, 2.0, x, np.array([None])], "argument 4 .* Python objects"),
            (x, "a list, a tuple or bytes"),
        ):
            self.assertRaisesRegex(wavelift.Error, message, saxpy().run, [1], [1], arguments)


class Memory(CliTest):
    def test_a_mapping_at_a_guest_address_ends_when_unmapped(self):
        context = wavelift.Context()
        kernel, out = assembled(STORE_IDS, context), bytearray(16)
        arguments = [np.uint64(context.map(out, 0x10000))]
        kernel.run([4], [4], arguments)
        self.assertEqual(struct.unpack("4I", out), (0, 1, 2, 3))
        self.assertRaises(BufferError, out.clear)
        context.unmap_range(0x10008, 8)
        kernel.run([2], [2], arguments)
        self.assertRaises(wavelift.Fault, kernel.run, [3], [3], arguments)
        self.assertRaises(BufferError, out.clear)

        other = bytearray(16)
        context.unmap(context.map(other))
        other.clear()
        self.assertRaisesRegex(wavelift.Error, "read-only", context.map, b"abcd", writable=True)

    def test_an_allocation_lives_as_long_as_an_array_over_it(self):
        context = wavelift.Context()
        kernel, allocation = assembled(STORE_IDS, context), context.allocate(16)
        out, address = np.frombuffer(allocation.memory, np.uint32), np.uint64(allocation.address)
        kernel.run([2], [2], [allocation])
        self.assertRaisesRegex(wavelift.Error, "is an allocation", context.unmap, allocation.address)
        del allocation
        kernel.run([4], [4], [address])
        self.assertEqual(out.tolist(), [0, 1, 2, 3])
        del out
        self.assertRaises(wavelift.Fault, kernel.run, [4], [4], [address])

    def test_the_callback_maps_what_a_kernel_reaches(self):
        page, doomed = np.zeros(1024, np.uint32), []

        def on_unmapped(context, address, is_write):
            doomed.clear()  # which must not wait for this very wave
            if is_write and address >> 12 == 0x20:
                context.map(page, 0x20000)

        kernel = assembled(STORE_IDS, wavelift.Context(on_unmapped=on_unmapped))
        doomed.append(kernel.bind([1], [1], [np.zeros(1)]))
        kernel.run([4], [4], [np.uint64(0x20000)])
        self.assertEqual(page[3], 3)
        self.assertRaises(wavelift.Fault, kernel.run, [4], [4], [np.uint64(0x30000)])


class Running(CliTest):
    def test_raw_code_gets_its_user_sgprs_and_mode(self):
        context = wavelift.Context()
        out = np.zeros(1, np.uint32)
        address = context.map(out)
        # v_mov_b32 v1, s2; global_store_b32 v0, v1, s[0:1]; s_endpgm
        code = struct.pack("<4I", 0x7E020202, 0xDC6A0000, 0x00000100, 0xBFB00000)
        kernel = context.load_raw(code, "gfx1100", rsrc1=0, rsrc2=3 << 1, mode=0x2F0).kernel()
        launch = kernel.bind([1], [1], user_sgprs=[address & 0xFFFFFFFF, address >> 32, 0])
        launch.user_sgprs[2] = 42
        launch.run()
        self.assertEqual((out[0], kernel.info.mode), (42, 0x2F0))

    def test_a_range_of_workgroups(self):
        y = np.zeros(8, np.float32)
        saxpy().bind([8], [2], [8, 1.0, np.ones(8, np.float32), y]).run_range(1, 2)
        self.assertEqual(y.tolist(), [0, 0, 1, 1, 1, 1, 0, 0])

    def test_a_job_keeps_what_it_needs_and_reports_its_end(self):
        y, ends = np.zeros(8, np.float32), []
        job = saxpy().bind([8], [2], [8, 3.0, np.ones(8, np.float32), y]).start(ends.append)
        gc.collect()
        job.wait()
        self.assertEqual((y.tolist(), ends, job.poll()), ([3] * 8, [None], True))

    def test_stopping_a_kernel(self):
        kernel, cancel, ends = assembled(SPIN), wavelift.Cancel(), []
        self.assertRaisesRegex(wavelift.Fault, "timed out", kernel.run, [1], [1], timeout=0.02)
        threading.Timer(0.02, cancel.trigger).start()
        self.assertRaisesRegex(wavelift.Fault, "cancelled", kernel.run, [1], [1], cancel=cancel)
        job = kernel.bind([1], [1]).start(ends.append)
        self.assertFalse(job.poll(0.01))
        job.cancel()
        self.assertRaisesRegex(wavelift.Fault, "cancelled", job.wait)
        self.assertEqual(ends[0].kind, "cancelled")

    def test_a_program_ends_with_a_job_running(self):
        launch = f"wavelift.Context().assemble('{SPIN}', 'gfx1100').kernel().bind([1], [1])"
        done = self.tool(
            sys.executable, "-c", f"import wavelift; job = {launch}.start(lambda error: print(error.kind))"
        )
        self.assertEqual((done.stdout, done.stderr), ("cancelled\n", ""))

    def test_a_recording_runs_again(self):
        y = np.zeros(8, np.float32)
        saxpy().bind([16], [16], [9, 3.0, np.ones(9, np.float32), y]).record(self.folder / "k.wlrec")
        launch = wavelift.Context().load_recording(self.folder / "k.wlrec")
        with self.assertRaises(wavelift.Fault) as caught:
            launch.run()
        self.assertEqual(caught.exception.lane, 8)

    def test_a_reset_restores_a_recordings_zero_pages_and_its_others(self):
        x, y = np.ones(5000, np.float32), np.zeros(5000, np.float32)
        y[2500] = 5
        saxpy().bind([5120], [256], [5000, 3.0, x, y]).record(self.folder / "k.wlrec")
        launch = wavelift.Context().load_recording(self.folder / "k.wlrec")
        launch.record(self.folder / "before.wlrec")
        launch.run()
        launch.record(self.folder / "changed.wlrec")
        launch.kernel.module.reset()
        launch.record(self.folder / "after.wlrec")
        self.assertNotEqual(self.read("changed.wlrec"), self.read("before.wlrec"))
        self.assertEqual(self.read("after.wlrec"), self.read("before.wlrec"))

    def test_diffing_every_dispatch_runs_each_once(self):
        context = wavelift.Context()
        context.diff_dispatches(self.folder)
        y = np.zeros(8, np.float32)
        saxpy(context).run([8], [8], [8, 3.0, np.ones(8, np.float32), y])
        self.assertEqual((y.tolist(), self.files()), ([3] * 8, {}))

    def test_the_disk_cache_can_be_moved_or_turned_off(self):
        for disk_cache in (False, True):
            saxpy(wavelift.Context(disk_cache=disk_cache, cache_folder=self.folder / "cache")).compile()
            self.assertEqual(any(self.folder.glob("cache/*")), disk_cache)

    def test_inspecting(self):
        module = wavelift.Context().load(SAXPY)
        (kernel,) = module.kernels
        self.assertEqual((kernel.info.name, kernel.info.target, kernel.info.wave_size), ("saxpy", "gfx1100", 32))
        layout = [(argument.kind, argument.offset) for argument in kernel.info.arguments]
        self.assertEqual(layout, [("value", 0), ("value", 4), ("buffer", 8), ("buffer", 16)])
        self.assertIn("global_store_b32", module.disassemble())
        self.assertIn("global_store_b32", kernel.disassemble())
        self.assertEqual(kernel.compile("obj", [64])[:4], b"\x7fELF")
        self.assertEqual(kernel.bind([1], [1], bytes(24), engine="jit").prepare(), "jit")
        self.assertIn(wavelift.__version__, self.wavelift("--version").stdout)

    def test_errors_are_exceptions(self):
        self.assertRaisesRegex(wavelift.Error, "line 1", assembled, "v_frob v0")
        self.assertRaisesRegex(wavelift.Error, "32 unsigned bits", assembled("s_nop 0").run, [1 << 32], [1])
        self.assertRaisesRegex(wavelift.Error, "auto, jit, interp", assembled("s_nop 0").run, [1], [1], engine="fast")
        self.assertRaisesRegex(wavelift.Error, "NUL", saxpy().module.kernel, "saxpy\0")


class Waves(CliTest):
    def test_stepping_with_registers_by_name(self):
        wave = wavelift.Wave(assembled("s_add_u32 s2, s0, 1\n v_add_f32 v2, v0, v1"))
        wave["s0"], wave["exec"], wave["v0"] = 0xFFFFFFFF, 0b110, 0x3F800000
        wave["V1"] = np.arange(32, dtype=np.float32).view(np.uint32)
        wave.step()
        self.assertEqual((wave["s2"], wave["scc"], wave["pc"], wave.has_ended), (0, 1, 4, False))
        wave.run()
        self.assertEqual((wave["v2"][:4], wave.has_ended), ([0, 0x40000000, 0x40400000, 0], True))
        self.assertRaisesRegex(wavelift.Error, "not a register", wave.__getitem__, "s106")
        self.assertRaisesRegex(wavelift.Error, "32 lanes, not 2", wave.__setitem__, "v0", [1, 2])

    def test_waves_of_a_launch_meet_at_a_barrier(self):
        kernel = assembled("""
            v_lshlrev_b32 v1, 2, v0
            ds_store_b32 v1, v0
            s_barrier
            v_xor_b32 v1, 128, v1
            ds_load_b32 v2, v1
        """)
        launch, lds = kernel.bind([64], [64], lds_bytes=256), np.zeros(64, np.uint32)
        waves = [wavelift.Wave(launch, index=index, lds=lds) for index in range(2)]
        for wave in waves:
            wave.run_to_barrier()
        self.assertEqual(lds.tolist(), list(range(64)))
        waves[0].run()
        self.assertEqual(waves[0]["v2"], list(range(32, 64)))
