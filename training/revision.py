"""Chooses what to learn from next. Most dice are easy, and nearly all that is left to learn is in the rest."""

from collections import deque
from collections.abc import Callable, Iterator

import numpy as np
from numpy.random import Generator

from vision.networks import Array

Batch = tuple[list[int], list[Array]]  # the examples' numbers, and their inputs and answers

_LEAST, _MOST = 0.04, 0.5  # weights: nothing is forgotten, and what cannot be read does not crowd out the rest


class Revision:
    """Draws numbered examples, each the more often the worse it has gone."""

    def __init__(self, rng: Generator) -> None:
        self._rng = rng
        self._losses = np.zeros(0, np.float32)
        self._count = 0
        self._drawn: list[int] = []

    def add(self, count: int, loss: float | Array) -> None:
        """Number further examples, with a guess at their loss."""
        if self._count + count > len(self._losses):
            self._losses = np.resize(self._losses, 2 * (self._count + count))
        self._losses[self._count : self._count + count] = loss
        self._count += count

    def draw(self, count: int) -> list[int]:
        if len(self._drawn) < count:
            ends = np.cumsum(np.clip(self._losses[: self._count] + _LEAST, 0, _MOST), dtype=np.float64)
            self._drawn = np.searchsorted(ends, self._rng.uniform(0, ends[-1], 200 * count)).tolist()
        return [self._drawn.pop() for _ in range(count)]

    def note(self, numbers: list[int], losses: Array) -> None:
        self._losses[numbers] += 0.35 * (np.minimum(losses, 3) - self._losses[numbers])


def twice(make: Callable[[], Batch], mirrored: Callable[[list[Array]], list[Array]]) -> Iterator[Batch]:
    """Batches without end. Cutting one is slow, so each comes again later, mirrored."""
    waiting: deque[Batch] = deque()
    while True:
        yield (batch := make())
        waiting.append(batch)
        if len(waiting) > 100:
            numbers, parts = waiting.popleft()
            yield numbers, mirrored(parts)
