"""The table's one lock, and how listeners learn that something has changed."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager


class Changes:
    """A mark that moves with every change. Listeners wait for it and then look for themselves, so a slow one
    holds nobody up and misses nothing."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self._depth, self._made = 0, False
        self._run = secrets.token_hex(3)
        self._count = 0
        self._moved = threading.Condition()
        self.closed = False

    @property
    def mark(self) -> str:
        return f"{self._run}-{self._count}"

    @contextmanager
    def making(self) -> Iterator[None]:
        """Holds the lock. When the outermost ends, listeners are told, unless everything inside was refused."""
        with self.lock:
            self._depth += 1
            try:
                yield
                self._made = True
            finally:
                self._depth -= 1
                if self._made and not self._depth:
                    self._made = False
                    self.announce()

    def announce(self) -> None:
        with self._moved:
            self._count += 1
            self._moved.notify_all()

    def wait(self, mark: str, seconds: float) -> bool:
        """True as soon as the mark has moved on from `mark`; False if `seconds` pass first."""
        with self._moved:
            return self._moved.wait_for(lambda: self.mark != mark, seconds)

    def close(self) -> None:
        self.closed = True
        self.announce()
