"""The best use of the team's contains and attacks on enforcement, taken together.

The phase is played one actor at a time, with every way to spend on that actor. Of the ways that have spent as much
and leave the rest of the phase the same to work with, only the cheapest goes on. So the answer is exact.
"""

import re
from collections.abc import Hashable, Iterable, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec.structs import replace

from companion.engine import Invalid, Model

from .epic_phase import Phase, cost_of, epic_phase, rises_left
from .forecast import endless
from .position import Position, with_plenty
from .state import City
from .symbols import TRACKS, TrackName, meaning

MOST_SYMBOLS = 8


class Use(Model, frozen=True):
    do: Literal["contain", "attack-enforcement"]
    target: int | TrackName
    times: int


class BestUse(Model, frozen=True):
    """The uses that lose fewest people, then move the base marker least, and then take fewest symbols.

    `population` and `dice` are what the phase then costs, and `saves` is how many people fewer that is.
    """

    uses: tuple[Use, ...]
    population: int
    dice: int
    saves: int


class _Way(NamedTuple):
    phase: Phase
    attacks_left: int
    contains: int = 0
    attacks: int = 0
    hunts: int = 0
    uses: tuple[Use, ...] = ()

    @property
    def rank(self) -> tuple[int, int, int]:
        return -self.phase.population, self.hunts, self.contains + self.attacks


def advise(city: City, topic: str) -> BestUse:
    asked = re.fullmatch(r"best-use-([0-9])-([0-9])", topic)
    if asked is None or max(map(int, asked.groups())) > MOST_SYMBOLS:
        raise Invalid(f"The advice is best-use-CONTAINS-ATTACKS, each from 0 to {MOST_SYMBOLS}, not {topic!r:.40}.")
    return best_use(endless(city), *map(int, asked.groups()))


@lru_cache(maxsize=16)
def best_use(position: Position, contains: int, attacks: int) -> BestUse:
    best = _Search(position, contains, attacks).best()
    left_alone, lost = cost_of(position, epic_phase(position, 1)), position.population - best.phase.population
    return BestUse(best.uses, lost, best.phase.dice_lost, left_alone.population - lost)


class _Search:
    def __init__(self, position: Position, contains: int, attacks: int) -> None:
        self.position, self.contains = position, contains
        self.attacks = min(attacks, sum(each.enforcement for each in position.districts))
        # Spending only makes the phase milder, so what does not happen with nothing spent never does.
        worst = epic_phase(with_plenty(position), 1)
        after, limits = worst.position.districts, position.limits
        self.lacks_enforcement = sum(each.enforcement for each in after) > limits.enforcement
        self.lacks_barricades = sum(each.barricades for each in after) > limits.barricades
        self.topped = [at for at, each in enumerate(after) if each.epic and not rises_left(each.epic, limits)]
        tracks = position.steelheart.tracks.named()
        full = [name for name, it in worst.position.steelheart.tracks.named().items() if it.bracket == len(it.slots)]
        symbols = [
            symbol
            for each in position.districts
            if each.epic
            for symbol in (*each.epic.slots[: each.epic.bracket], each.epic.overflow)
        ]
        symbols += (track.overflow for track in tracks.values())
        self.may_overflow = [name for name in full if any(meaning(it or "").track == name for it in symbols)]

    def best(self) -> _Way:
        """Removed figures are back in the supply before anything acts, so a short supply begins with each total."""
        totals = range(self.attacks + 1) if self.lacks_enforcement else (self.attacks,)
        ways = [self._begin(total) for total in totals]
        waiting = list(ways[0].phase.from_steelheart)
        for track in self.may_overflow:
            ways = [each for way in ways for each in self._contain_track(way, track)]
        while waiting:
            district, *waiting = waiting
            ways = self._cheapest((each for way in ways for each in self._epic(way, district, waiting)), waiting)
        for done, track in enumerate(TRACKS, 1):
            ways = self._cheapest((each for way in ways for each in self._track(way, track)), [], done)
        return min(ways, key=lambda way: way.rank)

    def _begin(self, attacks: int) -> _Way:
        phase = Phase(self.position)
        phase.limits = replace(phase.limits, enforcement=phase.limits.enforcement + attacks)
        return _Way(phase, attacks)

    def _cheapest(self, ways: Iterable[_Way], waiting: list[int], tracks_done: int = 0) -> list[_Way]:
        alike: dict[Hashable, list[_Way]] = {}
        for way in ways:
            phase = way.phase
            outlook = (
                way.attacks_left if waiting else 0,
                *(phase.enforcement[district] for district in waiting),
                *(phase.tracks[track].bracket for track in TRACKS[tracks_done:]),
                *(rises_left(phase.epics[district], phase.limits) for district in self.topped if not tracks_done),
                self.lacks_enforcement and phase.limits.enforcement - sum(phase.enforcement),
                self.lacks_barricades and sum(phase.barricades),
            )
            hunts = way.hunts + sum(step.what.startswith("base") for step in phase.steps)
            alike.setdefault(outlook, []).append(way._replace(hunts=hunts))
        return [way for group in alike.values() for way in _worth_their_contains(group)]

    def _epic(self, way: _Way, district: int, waiting: list[int]) -> Iterator[_Way]:
        epic, standing = way.phase.epics[district], self.position.districts[district].enforcement
        later = sum(self.position.districts[each].enforcement for each in waiting)
        fewest = max(0, way.attacks_left - later) if self.lacks_enforcement else 0  # the supply counts on them all
        for contained in range(min(epic.bracket - 1, self.contains - way.contains) + 1):
            for removed in range(fewest, min(standing, way.attacks_left) + 1):
                phase = way.phase.fork()
                phase.epics[district] = replace(epic, bracket=epic.bracket - contained)
                phase.enforcement[district] -= removed
                phase.limits = replace(phase.limits, enforcement=phase.limits.enforcement - removed)
                phase.activate_epic(district)
                yield _spent(way, phase, district, contained, removed)
                if not self.lacks_enforcement and phase.epics[district].bracket < len(epic.slots):
                    break  # the bracket has room, so one more attack here would save nothing

    def _contain_track(self, way: _Way, name: TrackName) -> Iterator[_Way]:
        track, showing = way.phase.tracks[name], self.position.steelheart.tracks.named()[name].bracket
        for contained in range(min(showing - 1, self.contains - way.contains) + 1):
            phase = way.phase.fork()
            phase.tracks[name] = replace(track, bracket=track.bracket - contained)
            yield _spent(way, phase, name, contained, 0)

    def _track(self, way: _Way, name: TrackName) -> Iterator[_Way]:
        """A track that is never pushed past its end can as well be contained just before it acts."""
        for each in (
            [way._replace(phase=way.phase.fork())] if name in self.may_overflow else self._contain_track(way, name)
        ):
            each.phase.activate_track(name)
            yield each


def _worth_their_contains(ways: list[_Way]) -> Iterator[_Way]:
    """Those that are cheaper than any with as few contains."""
    best = None
    for way in sorted(ways, key=lambda way: (way.contains, way.rank)):
        if best is None or way.rank < best:
            best = way.rank
            yield way


def _spent(way: _Way, phase: Phase, target: int | TrackName, contained: int, removed: int) -> _Way:
    uses = (Use("contain", target, contained),) * bool(contained) + (
        Use("attack-enforcement", target, removed),
    ) * bool(removed)
    return _Way(
        phase, way.attacks_left - removed, way.contains + contained, way.attacks + removed, way.hunts, way.uses + uses
    )
