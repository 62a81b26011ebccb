"""Long work shows a line on a terminal, and only there."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import termios

from support import BUILD, CliTest

COLUMNS = 60
ONE_WAVE = "--target gfx1100 --grid 1 --block 32"
# The first of four workgroups ends, and the next never does.
STUCK = """
s_cmp_eq_u32 s2, 0
s_cbranch_scc1 end
again: s_branch again
end: s_endpgm
"""


class Progress(CliTest):
    def start(self, words):
        self.terminal, theirs = pty.openpty()
        self.addCleanup(os.close, self.terminal)
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, COLUMNS, 0, 0))
        command = [BUILD / "bin/wavelift", *words.split()]
        self.process = self.enterContext(
            subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, stderr=theirs, text=True)
        )
        self.addCleanup(self.process.kill)
        os.close(theirs)
        self.shown = ""

    def read_more(self):
        self.assertTrue(select.select([self.terminal], [], [], 60)[0], self.shown)
        try:
            self.shown += os.read(self.terminal, 4096).decode()
        except OSError:  # the command has ended
            return False
        return True

    def expect(self, pattern):
        for _ in range(3000):
            if re.search(pattern, self.shown):
                return
            self.assertTrue(self.read_more(), self.shown)
        self.fail(self.shown[-500:])

    def final_screen(self):
        while self.read_more():
            pass
        rows = []
        for text in self.shown.split("\r\n"):
            row = ""
            for piece in text.split("\r"):
                row = piece + row[len(piece) :]
            rows.append(row.rstrip())
        return rows

    def test_a_launch_shows_its_share_of_workgroups(self):
        self.write("k.s", STUCK)
        launch = "k.s --target gfx1100 --grid 4 --block 32"
        for words, label in (("run --threads 1", "running"), ("profile", "profiling"), ("check", "checking")):
            self.start(f"{words} {launch}")
            self.expect(rf"\r\[##### {{15}}\]  25% \d+ s, {label} main")
            self.process.kill()

    def test_diff_and_fuzz(self):
        self.write("k.s", "again: s_branch again")
        self.start(f"diff k.s {ONE_WAVE}")
        self.expect(r"\d+ s, comparing")
        self.process.kill()
        self.start("fuzz --target gfx1100 --seconds 3000")
        self.expect(r"\] +\d+% \d+ s, \d+ cases, 0 mismatches")
        self.process.kill()

    def test_a_folder_shows_its_share_of_recordings(self):
        (self.folder / "all").mkdir()
        for name, text in (("a", "s_endpgm"), ("b", "again: s_branch again")):
            self.write("k.s", text)
            self.wavelift(f"run k.s {ONE_WAVE} --record all/{name}.wlrec --timeout 0.1", status=3 * (name == "b"))
        self.start("diff all --timeout 1.5")
        self.expect(r"\r\[#{10} {10}\]  50% \d+ s, comparing all/b.wlrec")
        self.assertEqual(self.final_screen(), [""])
        self.assertIn("1 timed out", self.process.stdout.read())

    def test_exec_and_a_wave_program(self):
        self.write("k.s", "again: s_branch again")
        self.write("k.wave", ".kernel k\nloop\nendloop\n.end")
        for words, label in (("exec k.s --target gfx1100", "running k.s"), ("run k.wave --grid 1", "running k")):
            self.start(words)
            self.expect(rf"\d+ s, {label}")
            self.process.kill()

    def test_the_line_fits_and_gives_way_to_other_output(self):
        name = "\x1b" + "n" * COLUMNS + ".s"
        os.mkfifo(self.folder / name)
        self.start(f"compile {name} absent.s --target gfx1100 --keep-going")
        self.expect(r"s, loading \?nnn")
        self.write(name, "s_nop 0")
        self.assertEqual(self.final_screen(), ["error: cannot read absent.s: No such file or directory", ""])
        self.assertLess(max(map(len, self.shown.split("\r"))), COLUMNS)
        self.assertRegex(self.process.stdout.read(), r"^compiled 1 kernel .* 1 failed\n$")

    def test_nothing_is_shown_elsewhere(self):
        self.write("k.s", "again: s_sleep 1\ns_branch again")
        self.assertRegex(self.wavelift(f"run k.s {ONE_WAVE} --timeout 0.7", status=3).stderr, r"^error: k.s: ")
