"""The runtime's calls, its faults, and the command that starts a program on it."""

import re

from hip_support import HAS_DEBIAN_LIBRARIES, PROGRAMS, HipTest
from support import BUILD, ROOT

SOURCE = ROOT / "tests/Hip/programs/calls.hip"
TARGETS = ("gfx1030", "gfx1100")

CONSTRUCTED = """
global int value = 6;
global int* global place;
__attribute__((constructor)) static void first(void) { value *= 7; }
__attribute__((destructor)) static void last(void) { *place = 0; }
kernel void answer(global int* out) { *(place = out) = value; }
"""


def exports(major):
    return BUILD / f"lib/hip/libamdhip64.so.{major}"


class Calls(HipTest):
    def test_calls(self):
        for case in ("launches", "cooperative", "modules", "lazy", "symbols", "memory", "boxes", "streams", "threads"):
            for target in TARGETS:
                with self.subTest(case=case, target=target):
                    self.hip(f"calls {case}", f"--target {target} --timeout 60")

    def test_a_waiting_stream_holds_up_no_other(self):
        for engine in ("interp", "jit"):
            done = self.hip("calls independent", f"--engine {engine} --threads 1 --timeout 60")
            self.assertEqual(
                re.findall("loaded from outside|cancelled|timed out", done.stderr), ["loaded from outside"]
            )

    def test_a_module_is_constructed_and_destroyed(self):
        self.write("k.cl", CONSTRUCTED)
        self.build("k.cl", output="image")
        self.hip("calls constructors")

    def test_a_cooperative_launch_can_be_diffed_and_recorded(self):
        self.assertIn("differ on none", self.hip("calls cooperative", "--diff --record made --timeout 60").stderr)
        self.assertEqual(self.wavelift("diff made --timeout 60").stdout, "1 recording: 1 identical\n")

    def test_kernels_can_allocate(self):
        if not HAS_DEBIAN_LIBRARIES:
            self.hip("calls deviceMalloc", "--target gfx1100 --timeout 60")
        self.hip("calls deviceMalloc", "--record made --timeout 60")
        for recording in (self.folder / "made").iterdir():
            self.wavelift(f"run {recording} --engine interp --timeout 60")

    def test_a_callback_can_exit(self):
        self.hip("calls exiting", status=9)

    def test_hip_6_and_code_object_4(self):
        self.assertIn("libamdhip64.so.6", self.tool("llvm-readelf-22", "-d", PROGRAMS / "calls-hip6").stdout)
        self.assertEqual(self.hip("calls-hip6 launches symbols streams failedAssert").stdout, "hipErrorAssert\n")

    def test_the_device_is_one_that_the_program_holds(self):
        self.assertEqual(self.hip("calls properties", "--threads 3").stdout, "gfx1030 10.3 3\n")
        self.assertEqual(self.hip("calls properties", "--threads 1 --target GFX1100").stdout, "gfx1100 11.0 1\n")
        message = self.hip("calls symbols", "--target gfx1200", status=70).stderr
        self.assertIn("no code for gfx1200; it has: gfx1030, gfx1100", message)
        self.assertIn("hipErrorNoBinaryForGpu", message)

    def test_images_in_memory(self):
        self.write("k.cl", "kernel void answer(global int* out) { *out = 42; }")
        self.build("k.cl", "gfx1200", output="k.hsaco")
        bundle = ("clang-offload-bundler-22", "--type=o", "--input=/dev/null", "--input=k.hsaco", "--output=image")
        bundle += ("--targets=host-x86_64-unknown-linux-gnu,hipv4-amdgcn-amd-amdhsa--gfx1200",)
        for command in (("cp", "k.hsaco", "image"), bundle, (*bundle, "--compress")):
            with self.subTest(command):
                self.tool(*command)
                self.hip("calls image")
        self.assertIn("no code for gfx1030", self.hip("calls image", "--target gfx1030", status=70).stderr)

    def test_an_unsupported_call_is_named_once(self):
        self.assertEqual(self.hip("calls errors").stderr, "wavelift: hipGraphCreate is not supported\n")

    def test_many_waves_print(self):
        lines = [f"thread {number}\n" for number in range(800)]
        for engine in ("interp", "jit"):
            done = self.hip("calls crowd", f"--threads 2 --engine {engine}")
            self.assertCountEqual(done.stdout.splitlines(keepends=True), [*lines, f"{len(''.join(lines))} bytes\n"])

    def test_a_fault_names_its_kernel_line_and_lane(self):
        line = SOURCE.read_text().partition("the store at fault")[0].count("\n") + 1
        for engine in ("interp", "jit"):
            done = self.hip("calls overrunning", f"--engine {engine}")
            self.assertEqual(done.stdout, "hipErrorIllegalAddress\n")
            self.assertIn("kernel 'void tests::overrun<int>(int*)' stored outside guest memory", done.stderr)
            self.assertRegex(done.stderr, rf"\+0x\w+: global_store_dword .*\n  from .*calls.hip:{line}:\d+\n")
            self.assertIn("wave 8, lane 0", done.stderr)
            self.assertIn("just past the end of argument 1", done.stderr)

    def test_other_faults(self):
        for case, error, text in (
            ("failedAssert", "Assert", "Device-side assertion `threadIdx.x < limit' failed"),
            ("stackOverflow", "IllegalAddress", "does the kernel need a larger stack"),
        ):
            for options in (f"--target {target} --engine {each}" for target in TARGETS for each in ("interp", "jit")):
                with self.subTest(case=case, options=options):
                    done = self.hip(f"calls {case}", options)
                    self.assertEqual(done.stdout, f"hipError{error}\n")
                    self.assertEqual(done.stderr.count(text), 1, done.stderr)
        self.assertEqual(self.hip("calls hanging", "--timeout 0.05").stdout, "hipErrorLaunchTimeOut\n")

    def test_the_library_path_is_enough(self):
        start = ("env", f"LD_LIBRARY_PATH={BUILD / 'lib/hip'}")
        self.tool(*start, PROGRAMS / "calls", "launches")
        message = self.tool(*start, "WAVELIFT_HIP_THREADS=many", PROGRAMS / "calls", "launches", status=70).stderr
        self.assertEqual(message.count("WAVELIFT_HIP_THREADS is 'many'; expected a number"), 1)

    def test_the_command(self):
        self.assertEqual(self.wavelift("hip -- sh -c 'echo $0 $1; exit 5' --diff -x", status=5).stdout, "--diff -x\n")
        self.fails("hip", "PROGRAM")
        self.fails("hip -- ./absent", "cannot run ./absent")
        self.fails("hip --target gfx906 -- true", "gfx906")
        self.write("file", "")
        self.fails("hip --record file -- true", "cannot make the folder file")

    def test_symbols_have_their_versions_and_are_documented(self):
        listed = self.tool("llvm-nm-22", "-D", "--defined-only", exports(6)).stdout
        for symbol in ("hipMalloc@@hip_4.2", "hipMallocAsync@@hip_5.1", "hipGetDevicePropertiesR0600@@hip_6.0"):
            self.assertIn(f" T {symbol}\n", listed)
        supported = set(re.findall(r" T (hip\w+)(?<!_spt)@", listed))
        table = (ROOT / "docs/hip.md").read_text().partition("| Subject | Calls |")[2].partition("\n## ")[0]
        documented = set()
        for stem, suffix in re.findall(r"`(hip\w+)(?:\[(\w+)\])?`", table):
            documented |= {stem, stem + suffix}
        self.assertEqual(supported - {"hipApiName", "hipGetCmdName", "hiprtcGetErrorString"}, documented)
