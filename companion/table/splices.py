"""How an amended game is stored. Its log only grows: the steps that were played again follow as new rows.

So a row's number `n` is its place in the store, and its `step` is its place in the story. They are equal until the
first amendment.
"""

from collections.abc import Iterator
from typing import TypeAlias

from msgspec import Struct


class Splice(Struct, frozen=True, array_like=True):
    """From `step` on, the story goes on at row `first`. Row `last` closes the amendment, which undo takes whole."""

    step: int
    first: int
    last: int


Splices: TypeAlias = tuple[Splice, ...]


def spliced(splices: Splices, new: Splice) -> Splices:
    return (*(each for each in splices if each.step < new.step), new)


def step_of(splices: Splices, n: int) -> int:
    """For the newest row of a story."""
    return n - splices[-1].first + splices[-1].step if splices else n


def rows_of(splices: Splices, first: int, last: int) -> Iterator[range]:
    """The rows that hold these steps."""
    starts = [(0, 0), *((each.step, each.first) for each in splices)]
    for (step, row), end in zip(starts, [*(each.step for each in splices), last + 1], strict=True):
        if rows := range(row + max(first, step) - step, row + min(last + 1, end) - step):
            yield rows
