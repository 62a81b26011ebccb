"""Runs the programs of this folder. Each refuses to start on a device that is not wavelift's."""

import shlex
import unittest

from support import BUILD, CliTest

PROGRAMS = BUILD / "tests/hip"
# See debian-device-libraries.
HAS_DEBIAN_LIBRARIES = (BUILD / "hip-tools/lib/amdgcn/bitcode/ockl.bc").is_symlink()


class HipTest(CliTest):
    @classmethod
    def setUpClass(cls):
        if not (PROGRAMS / "calls").exists():
            raise unittest.SkipTest("the HIP programs are not built; `make test` builds them")

    def hip(self, words, options="", status=0):
        """`words` is a program and the cases that it is to run."""
        return self.wavelift(f"hip {options} -- {shlex.quote(str(PROGRAMS))}/{words}", status)
