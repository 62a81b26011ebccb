"""The ways to get the library into a project that need no second build. tests/Packages/check.py has the others."""

import json
import shlex
import shutil
import sys

from support import BUILD, ROOT, CliTest

SQUARED = "63 squared is 3969\n"


class Install(CliTest):
    def setUp(self):
        super().setUp()
        shutil.copy(ROOT / "tests/Packages/consumer/CMakeLists.txt", self.folder)
        shutil.copy(ROOT / "examples/squares.c", self.folder)

    def test_an_installation_works_after_it_is_moved(self):
        self.tool("cmake", "--install", BUILD, "--prefix", self.folder / "first")
        prefix = (self.folder / "first").rename(self.folder / "moved")

        self.tool("cmake", "-G", "Ninja", "-B", "build", f"-DCMAKE_PREFIX_PATH={prefix}")
        self.tool("cmake", "--build", "build")
        self.assertEqual(self.tool("build/squares").stdout, SQUARED)

        (pc,) = prefix.rglob("wavelift.pc")
        flags = self.tool("env", f"PKG_CONFIG_PATH={pc.parent}", "pkg-config", "--cflags", "--libs", "wavelift").stdout
        self.tool("clang-22", "squares.c", *shlex.split(flags), "-o", "squares")
        self.assertEqual(self.tool("env", f"LD_LIBRARY_PATH={pc.parents[1]}", "./squares").stdout, SQUARED)

        python = "env", f"PYTHONPATH={prefix}/lib/python3/dist-packages", sys.executable
        done = self.tool(*python, ROOT / "examples/saxpy.py", BUILD / "examples/saxpy.hsaco")
        self.assertIn("y[999] is 1999.0", done.stdout)
        self.assertIn("saxpy", self.tool(prefix / "bin/wavelift", "info", BUILD / "examples/saxpy.hsaco").stdout)

    def configure_as_subproject(self, *options):
        """The parent's targets, its cache's names, and the command that compiles its source."""
        api = self.folder / "build/.cmake/api/v1"
        (api / "query").mkdir(parents=True)
        (api / "query/codemodel-v2").touch()
        self.tool("cmake", "-G", "Ninja", "-B", "build", f"-DWAVELIFT_FOLDER={ROOT}", *options)
        (model,) = api.glob("reply/codemodel-*.json")
        targets = {target["name"] for target in json.loads(model.read_text())["configurations"][0]["targets"]}
        cache = {
            line.split(":")[0] for line in self.tool("cmake", "-LA", "-N", "build").stdout.splitlines()[1:] if line
        }
        commands = self.tool("ninja", "-C", "build", "-t", "commands", "CMakeFiles/squares.dir/squares.c.o").stdout
        return targets, cache, commands.splitlines()[-1]

    def test_a_subproject_leaves_its_parent_alone(self):
        targets, cache, command = self.configure_as_subproject()
        self.assertEqual({name for name in targets if not name.startswith("wavelift")}, {"squares"})
        self.assertEqual({name for name in cache if not name.startswith(("WAVELIFT_", "CMAKE_"))}, set())
        flags = [word for word in command.split() if word.startswith(("-D", "-W", "-f", "-m", "-O", "-std"))]
        self.assertEqual(flags, ["-Wall", "-Wconversion", "-Werror", "-ffast-math"])
        self.assertEqual(
            json.loads(self.tool("ctest", "--test-dir", "build", "--show-only=json-v1").stdout)["tests"], []
        )

    def test_without_the_jit_its_layers_are_not_built(self):
        targets, _, _ = self.configure_as_subproject("-DWAVELIFT_JIT=OFF")
        self.assertIn("wavelift_Interpreter", targets)
        self.assertEqual(targets & {"wavelift_Ir", "wavelift_Translation", "wavelift_Backend"}, set())


INTERPRETER_ONLY = """
import sys, numpy, wavelift
y = numpy.zeros(1 << 20, numpy.float32)
kernel = wavelift.Context().load(sys.argv[1]).kernel()
launch = kernel.bind([len(y)], [256], [len(y), 2.0, numpy.ones_like(y), y])
launch.run()
print(launch.prepare(), y.min(), "libLLVM" in open("/proc/self/maps").read())
for needs_jit in kernel.bind([1], [1], bytes(24), engine="jit").run, kernel.compile, wavelift.Context().diff_dispatches:
    try:
        needs_jit()
    except wavelift.Error as error:
        print(error.code, "WAVELIFT_JIT=OFF" in str(error))
"""


class InterpreterOnly(CliTest):
    def test_it_interprets_refuses_the_jit_and_loads_no_llvm(self):
        libraries = BUILD / "tests/Packages/lib"
        self.assertEqual(self.tool("env", f"LD_LIBRARY_PATH={libraries}", BUILD / "examples/squares").stdout, SQUARED)
        package = shutil.copytree(ROOT / "Tools/python/wavelift", self.folder / "wavelift")
        (package / "libwavelift.so.0").symlink_to(libraries / "libwavelift.so.0")
        done = self.tool("env", "PYTHONPATH=.", sys.executable, "-c", INTERPRETER_ONLY, BUILD / "examples/saxpy.hsaco")
        self.assertEqual(done.stdout, "interp 2.0 False\n" + "unsupported True\n" * 3)
