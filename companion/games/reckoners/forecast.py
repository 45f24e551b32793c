"""What the coming Epic phase will cost, and what would save most. It knows only what the table can see."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec.structs import replace

from companion.engine import Model, changed

from .city import position_of
from .epic_phase import epic_phase
from .position import MOST_PEOPLE, Position
from .state import City
from .symbols import TrackName

#: The most symbols that one suggestion takes.
DEEPEST = 3


class Cost(NamedTuple):
    population: int
    dice: int
    hunts: int

    @property
    def weight(self) -> float:
        """For ranking only: a die costs $2 and a roll without it, and each hunt brings one nearer."""
        return self.population + 1.5 * self.dice + 0.4 * self.hunts


class Saving(Model, frozen=True):
    """What doing one thing `times` times would save, with everything else left as it is."""

    do: Literal["contain", "attack-enforcement", "remove-barricade"]
    target: int | TrackName
    times: int
    population: int
    dice: int
    hunts: int


class Forecast(Model, frozen=True):
    population: int
    dice: int
    #: Some Epic or symbol is not known yet, so the phase may cost more.
    floor: bool
    fatal: bool
    #: The best for each symbol spent comes first.
    savings: tuple[Saving, ...]


def forecast(city: City, *, all_entered: bool) -> Forecast:
    position = position_of(city)
    # A name changes no cost, so without them naming an Epic finds the costs already worked out.
    unnamed = tuple(changed(each, "epic.name", "An Epic") for each in position.districts)
    cost, savings = _costs(replace(position, population=MOST_PEOPLE, districts=unnamed))
    floor = any(district.defeated for district in city.districts) or not all_entered
    return Forecast(cost.population, cost.dice, floor, cost.population >= city.population, savings)


@lru_cache(maxsize=32)
def _costs(position: Position) -> tuple[Cost, tuple[Saving, ...]]:
    now = _cost(position)
    ranked: list[tuple[float, Saving]] = []
    for blank, path, level, least in _levers(position):
        tries: list[tuple[float, Saving]] = []
        for times in range(1, min(DEEPEST, level - least) + 1):
            then = _cost(changed(position, path, level - times))
            saved = Cost(now.population - then.population, now.dice - then.dice, now.hunts - then.hunts)
            if saved.weight > 0 and min(saved) >= 0:
                tries.append((saved.weight / times, replace(blank, times=times, **saved._asdict())))
        if tries:
            ranked.append(max(tries, key=lambda each: each[0]))
    return now, tuple(saving for _, saving in sorted(ranked, key=lambda each: -each[0]))


def _cost(position: Position) -> Cost:
    outcome = epic_phase(position, 1)
    hunts = sum(step.what in ("base", "base-found") for step in outcome.steps)
    return Cost(position.population - outcome.position.population, outcome.dice_lost, hunts)


def _levers(position: Position) -> Iterator[tuple[Saving, str, int, int]]:
    """Each number that the team can lower: what that is called, its path, where it stands and how low it goes."""
    for index, district in enumerate(position.districts):
        path = f"districts.{index}"
        if district.epic:
            yield Saving("contain", index, 0, 0, 0, 0), f"{path}.epic.bracket", district.epic.bracket, 1
        yield Saving("attack-enforcement", index, 0, 0, 0, 0), f"{path}.enforcement", district.enforcement, 0
        yield Saving("remove-barricade", index, 0, 0, 0, 0), f"{path}.barricades", district.barricades, 0
    for name, track in position.steelheart.tracks.named().items():
        yield Saving("contain", name, 0, 0, 0, 0), f"steelheart.tracks.{name}.bracket", track.bracket, 1
