"""This machine's own voice, by espeak-ng."""

import shutil
import subprocess
from collections.abc import Sequence

PROGRAM = "espeak-ng"
_WORDS_A_MINUTE = 165


def can_speak() -> bool:
    return shutil.which(PROGRAM) is not None


class Speaker:
    """`options` go to espeak-ng, such as `-w FILE`. The text is its input, and so is never taken for one."""

    def __init__(self, options: Sequence[str] = ()) -> None:
        self._command = (PROGRAM, "--stdin", "-b", "1", "-v", "en", "-s", str(_WORDS_A_MINUTE), *options)
        self._speaking: subprocess.Popen[bytes] | None = None

    def say(self, text: str) -> None:
        """Returns at once, and cuts short whatever was being said. Raises `OSError` without the program."""
        self.hush()
        self._speaking = subprocess.Popen(
            self._command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        assert self._speaking.stdin
        with self._speaking.stdin as line:
            line.write(text.encode()[:4000])  # which a pipe takes without waiting

    def hush(self) -> None:
        if self._speaking:
            self._speaking.kill()
            self._speaking.wait()
            self._speaking = None
