"""What Linux says is free, and handing back what was freed. Elsewhere there is no limit, and nothing to do."""

import ctypes
import math
import sys
from contextlib import suppress
from pathlib import Path


def memory_at_hand(root: Path = Path("/")) -> float:
    """The bytes that can be taken without swapping: the least that the machine, or a control group, has left."""
    left = [math.inf]
    with suppress(OSError, KeyError):
        left.append(1024 * _figures(root / "proc/meminfo")["MemAvailable:"])
        own = Path((root / "proc/self/cgroup").read_text().partition("0::/")[2].strip())
        for group in (root / "sys/fs/cgroup" / each for each in (own, *own.parents)):
            with suppress(OSError, ValueError):  # no memory controller, or a limit of "max"
                left.append(int((group / "memory.max").read_text()) - _in_use(group))
    return max(0, min(left))


def give_back() -> None:
    """glibc keeps what was freed for later, unless it is asked."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def _in_use(group: Path) -> int:
    """Cached files make way, unless they are mapped, as running code is."""
    figures = _figures(group / "memory.stat")
    yielding = figures["active_file"] + figures["inactive_file"] - figures["file_mapped"]
    return int((group / "memory.current").read_text()) - max(0, yielding)


def _figures(file: Path) -> dict[str, int]:
    return {name: int(number) for name, number, *_ in map(str.split, file.read_text().splitlines())}
