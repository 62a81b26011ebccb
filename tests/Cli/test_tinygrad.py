"""The tinygrad plugin, against a stand-in for the parts of tinygrad's mock GPU that it calls."""

import struct
from types import SimpleNamespace

import numpy as np
import wavelift
from support import CliTest
from wavelift.tinygrad import KEPT_AT_FIRST, Emulator

RSRC2 = 2 << 1  # two user SGPRs
STORE = (0xDC6A0000, 0x00000100, 0xBFB00000)  # global_store_b32 v0, v1, s[0:1]; s_endpgm


def storing(value):
    return (0x7E0202FF, value, *STORE)  # v_mov_b32 v1, value


class Plugin(CliTest):
    def setUp(self):
        super().setUp()
        self.emulator = Emulator("auto")
        self.code, self.out = np.zeros(16, np.uint32), np.zeros(1, np.uint32)

    def run_asm(self, words, address, groups=1):
        self.code[: len(words)] = words
        user_data = list(struct.unpack("2I", struct.pack("Q", address)))
        self.emulator.run_asm(self.code.ctypes.data, 64, groups, 1, 1, 1, 1, 1, address, RSRC2, 0, "rdna3", user_data)

    def test_new_code_at_an_old_address_runs(self):
        for value in range(6 * KEPT_AT_FIRST):
            for _ in range(2):
                self.run_asm(storing(value), self.out.ctypes.data, groups=1 + value % (2 * KEPT_AT_FIRST))
                self.assertEqual(self.out[0], value)

    def test_a_wild_pointer_faults(self):
        self.assertRaises(wavelift.Fault, self.run_asm, storing(1), 64)

    def test_a_mock_gpu_gives_its_memory_and_registers(self):
        test = self
        # s_getreg_b32 s2, hwreg(HW_REG_MODE, 0, 8); v_mov_b32 v1, s2
        words = (0xB8823801, 0x7E020202, *STORE)

        class Device:
            regs = {9: 0xA5 << 12}  # RSRC1, with its FLOAT_MODE

            def map_range(self, address, size): ...
            def unmap_range(self, address, size): ...

        class Queue:
            gpu, queue, rptr, size = Device(), [1, 1, 1, 1 << 15], [0], 16

            def _exec_dispatch_direct(self, count):
                test.run_asm(words, test.out.ctypes.data)

        self.emulator.follow_mock_gpus(SimpleNamespace(AMDGPU=Device, PM4Executor=Queue, regCOMPUTE_PGM_RSRC2=10))
        Queue.gpu.map_range(self.out.ctypes.data, 4)
        Queue()._exec_dispatch_direct(3)
        self.assertEqual(self.out[0], 0xA5)
        Queue.gpu.unmap_range(self.out.ctypes.data, 4)
        self.assertRaises(wavelift.Fault, Queue()._exec_dispatch_direct, 3)
