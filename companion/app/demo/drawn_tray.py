"""A camera that looks at a drawn tray."""

from collections import deque
from collections.abc import Iterator, Sequence

from hardware import Feed, Frame, Pace

from .film import Film, Throw, checked_throw

RATE = 15
RESTING_RATE = 5
REST = 1.5  # seconds for which each throw lies still, at the full rate, before the next may begin


class DrawnTray:
    """An 800 x 600 source whose dice fall as they are told."""

    def __init__(self, seed: int = 0) -> None:
        self._film = Film(seed, RATE)
        self._throws: deque[Throw] = deque()

    def throw(self, values: Sequence[int], colours: Sequence[str] | None = None) -> None:
        """Replace the dice with these (white, unless told). Returns at once; throws are played in turn."""
        self._throws.append(checked_throw(values, colours))

    def open(self) -> Feed:
        return _DrawnFeed(self._film, self._throws)


class _DrawnFeed(Feed):
    def __init__(self, film: Film, throws: deque[Throw]) -> None:
        self._film = film
        self._throws = throws
        self._playing: Iterator[Frame] = iter(())
        self._pace = Pace()
        self._seconds = 0.0

    def read(self) -> tuple[Frame, float]:
        frame = next(self._playing, None)
        if frame is None and self._throws:
            self._playing = self._film.throw(self._throws.popleft(), REST)
            frame = next(self._playing)
        interval = 1 / (RESTING_RATE if frame is None else RATE)
        self._pace.wait(interval)
        self._seconds += interval
        return self._film.still() if frame is None else frame, self._seconds
