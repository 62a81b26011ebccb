"""Asks LLVM's assembler and disassembler about many instructions at once, in a child process."""

import re
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass

# Both are s_nop. The padding follows each probe twice, to be read as its literal if it takes one.
PADDING = 0xBF801234
_SEPARATOR = 0xBF807654
_SEPARATOR_TEXT = "s_nop 0x7654"


@dataclass(frozen=True)
class Machine:
    target: str
    wave_size: int = 32
    true16: bool = True

    @property
    def family(self) -> int:
        return int(self.target[3:5])

    def disassemble(self, probes: Sequence[Sequence[int]]) -> list[str]:
        """The text of each list of dwords, or "" if LLVM rejects it."""
        return self._ask([_block([*words, PADDING, PADDING]) for words in probes], _block([_SEPARATOR]), "-disassemble")

    def assemble(self, lines: Sequence[str]) -> list[str]:
        """Each line as LLVM prints it back, or "" if LLVM rejects it."""
        return self._ask(lines, _SEPARATOR_TEXT, "-assemble")

    def _ask(self, lines: Sequence[str], separator: str, action: str) -> list[str]:
        features = f"+wavefrontsize{self.wave_size}"
        if self.family >= 11:
            features += ",+real-true16" if self.true16 else ",-real-true16"
        result = subprocess.run(
            ["llvm-mc-22", action, "-triple=amdgcn", f"-mcpu={self.target}", f"-mattr={features}", "-no-warn"],
            input="".join(f"{line}\n{separator}\n" for line in lines),
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
            check=False,
        )
        if result.returncode < 0:  # the disassembler crashes on some invalid bytes
            if len(lines) == 1:
                return [""]
            middle = len(lines) // 2
            return self._ask(lines[:middle], separator, action) + self._ask(lines[middle:], separator, action)
        answers = re.sub(r"\t\.text\n", "", result.stdout).split(_SEPARATOR_TEXT)[:-1]
        if len(answers) != len(lines):
            raise RuntimeError(f"llvm-mc gave {len(answers)} answers to {len(lines)} questions for {self.target}")
        return [answer.strip().partition("\n")[0].strip() for answer in answers]


def _block(words: Sequence[int]) -> str:
    return "[0x" + b"".join(word.to_bytes(4, "little") for word in words).hex(",").replace(",", ",0x") + "]"
