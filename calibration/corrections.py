"""Learns symbols from the faces that players set.

Players say which faces a throw shows, not which die shows which. So dice that look alike are held against how often
each face was named, in this throw and in earlier ones, until only one name is left for them.
"""

from collections import Counter, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from vision import thresholds as t
from vision.networks import Array
from vision.profile import MOST_EXAMPLES, MOST_SYMBOLS
from vision.symbols import Symbols

Taught = Mapping[str, tuple[bytes, ...]]

_MOST_OPEN = 40


@dataclass
class _Group:
    """Dice of one throw that look alike, and the names that they may have."""

    inks: list[Array]
    names: set[str]
    witnessed: bool = False  # whether an earlier throw says the same


def _likeness(examples: Sequence[bytes], ink: Array) -> float:
    return Symbols({"": examples}).likeness(ink)[0][1] if examples else 0.0


def _is_like(group: _Group, ink: Array) -> bool:
    return _likeness([each.tobytes() for each in group.inks], ink) > t.SAME_SYMBOL


class Corrections:
    def __init__(self) -> None:
        self._open: deque[_Group] = deque(maxlen=_MOST_OPEN)

    def learn(self, taught: Taught, inks: Sequence[Array], named: Counter[str]) -> Taught:
        """The symbols, given that dice which were not read rightly show these faces between them."""
        groups = _grouped(inks, named)
        for group in groups:
            for old in reversed(self._open):
                if old.names & group.names and _is_like(old, group.inks[0]):
                    group.names, group.witnessed = old.names & group.names, True
        for _ in groups:
            claims = [group.names for group in groups if len(group.names) == 1]
            for group in groups:
                group.names = group.names.difference(*claims) or group.names
        for group in groups:
            self._open.append(group)
            claimed = sum(len(other.inks) for other in groups if other.names == group.names)
            if len(group.names) == 1 and claimed <= named[name := min(group.names)]:
                taught = _with(taught, name, group)
        return taught


def _grouped(inks: Sequence[Array], named: Counter[str]) -> list[_Group]:
    groups: list[_Group] = []
    for ink in inks:
        if home := next((group for group in groups if _is_like(group, ink)), None):
            home.inks.append(ink)
        else:
            groups.append(_Group([ink], set()))
    for group in groups:
        exact = len(groups) == len(named)  # else dice with one face fell into two groups, or the reverse
        size = len(group.inks)
        group.names = {name for name, count in named.items() if (count == size if exact else count >= size)}
    return groups


def _with(taught: Taught, name: str, group: _Group) -> Taught:
    """What contradicts the taught examples may be a slip, so it takes a second throw. Then it puts them right."""
    ink = group.inks[0]
    kept = {
        other: examples if other == name else tuple(each for each in examples if _likeness([each], ink) < t.FAIR)
        for other, examples in taught.items()
    }
    contradicts = kept != taught or (name in taught and _likeness(taught[name], ink) < t.AKIN)
    if (contradicts and not group.witnessed) or len(taught.keys() | {name}) > MOST_SYMBOLS:
        return taught
    kept[name] = (*kept.get(name, ()), *(each.tobytes() for each in group.inks[:2]))[-MOST_EXAMPLES:]
    return {other: examples for other, examples in kept.items() if examples}
