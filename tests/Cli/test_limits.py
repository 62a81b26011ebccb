"""Each limit in docs/limits.md is a refusal that needs neither much memory nor much work."""

import shlex
import struct

from support import BUILD, ENGINES, CliTest

ONE = "--target gfx1100 --grid 1 --block 1"


class Limits(CliTest):
    def wavelift(self, words, status=0):
        # Work in proportion to any of these inputs would be killed long before it ended.
        capped = 'ulimit -v 2000000 && ulimit -t 30 && exec "$@"'
        return self.tool("sh", "-c", capped, "sh", BUILD / "bin/wavelift", *shlex.split(words), status=status)

    def test_launches(self):
        self.write("k.s", "s_nop 0")
        refusals = {
            "--target gfx1100 --grid 1 --block 1025": "over the limit of 1024 work-items",
            "--target gfx1100 --grid 4194304 --block 1024": "along one axis is over the limit",
            "--target gfx1100 --grid 4000000000,4000000000,2 --block 1": "over the limit of 281474976710656 workgroups",
            "--target gfx1200 --grid 1,65537 --block 1": "limit of 65536 in y and z",
            f"{ONE} --lds 65537": "over the limit of 65536",
            f"{ONE} --lds 4294967295 --arg local=4294967295": "over the limit of 65536",
            f"{ONE} --stack 262145": "scratch per lane are over the limit of 262144",
            f"{ONE} --stack 4294967295": "scratch per lane are over the limit of 262144",
            f"{ONE} --arg out=o:u8:274877906945": "over the limit of 274877906944",
            f"{ONE} --arg out=o:u8:3000000000": "the host has no room",
        }
        for command in ("run", "diff"):
            for options, message in refusals.items():
                self.fails(f"{command} k.s {options}", message)

    def test_the_largest_lds_and_scratch_fit(self):
        self.write("k.s", "s_nop 0")
        self.wavelift("diff k.s --target gfx1100 --grid 1 --block 1024 --lds 65536 --stack 262144")

    def test_code_size(self):
        self.write("k.s", ".fill 1000001, 4, 0x7e020300 ; v_mov_b32 v1, v0")
        self.fails(f"run k.s {ONE} --engine jit", "over the limit of 1000000 instructions")
        self.write("k.s", ".fill 1 << 30, 4, 0")
        self.fails(f"run k.s {ONE}", "limit")

    def test_a_kernel_that_the_host_has_no_room_to_compile(self):
        self.write("k.s", ".rept 12000\nglobal_load_b32 v0, v0, s[0:1]\nglobal_store_b32 v0, v0, s[0:1]\n.endr")
        self.fails("compile k.s --target gfx1100", "MiB, for which the host has no room")

    def test_a_code_object_that_asks_for_too_much(self):
        self.write("k.s", "s_endpgm\n.bss\n.zero 1 << 31")
        self.tool("llvm-mc-22", "-triple=amdgcn-amd-amdhsa", "-mcpu=gfx1100", "-filetype=obj", "k.s", "-o", "k.o")
        self.fails(f"run k.o {ONE}", "over the limit of 1073741824 bytes")

    def test_a_bundle_that_claims_a_huge_size(self):
        # A version 2 header: method (zstd), packed size, unpacked size and hash.
        for size, message in ((100, "cannot unpack to 3000000000"), (1 << 20, "the host has no room")):
            self.write("k.co", struct.pack("<4sHHIIQ", b"CCOB", 2, 1, size, 3000000000, 0).ljust(size, b"\0"))
            self.fails("info k.co", message)

    def test_a_recursive_macro_full_of_errors(self):
        self.write("k.s", ".macro m\n" + "v_mov_b32 v0\ns_nothing\n" * 200 + "m\nm\n.endm\nm")
        self.fails(f"run k.s {ONE}", "invalid instruction")

    def test_endless_recursion_ends_with_the_stack(self):
        self.write("k.s", "f: scratch_store_b32 off, v0, s32\ns_add_u32 s32, s32, 4\ns_call_b64 s[30:31], f")
        for engine in ENGINES:
            self.fails(f"run k.s {ONE} --stack 262144 --engine {engine}", "outside the lane's scratch", status=3)

    def test_deep_calls_that_would_multiply_the_code(self):
        # Level n calls level n + 1 twice, so expanding every call would give 2^40 copies. Only the first call is run.
        level = "f{n}: s_call_b64 s[{r}:{r}+1], f{m}\ns_call_b64 s[{r}:{r}+1], f{m}\ns_setpc_b64 s[{r}-2:{r}-1]\n"
        levels = "".join(level.format(n=n, m=n + 1, r=10 + 2 * n) for n in range(40))
        self.write("k.s", levels + "f40: s_cbranch_execnz end\ns_setpc_b64 s[88:89]\nend: s_endpgm")
        self.wavelift(f"run k.s {ONE} --engine jit")
