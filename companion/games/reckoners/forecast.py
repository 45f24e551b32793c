"""What the coming Epic phase will cost, and what would save most. It knows only what the table can see."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal

from msgspec.structs import replace

from companion.engine import Model, changed

from .city import may_come, position_of
from .draws import cost_range
from .epic_phase import Cost, cost_of, epic_phase
from .needs import Need
from .position import Position
from .state import City
from .symbols import TrackName

#: The most symbols that one suggestion takes.
DEEPEST = 3


class Saving(Model, frozen=True):
    """What doing one thing `times` times would save, with everything else left as it is."""

    do: Literal["contain", "attack-enforcement", "remove-barricade"]
    target: int | TrackName
    times: int
    population: int
    dice: int
    hunts: int


class Forecast(Model, frozen=True):
    """`population` and `dice` are the least that it can cost."""

    population: int
    dice: int
    #: Some Epic or symbol is not known yet, so the phase may cost more.
    floor: bool
    fatal: bool
    #: The best for each symbol spent comes first.
    savings: tuple[Saving, ...]
    #: The most that it can cost, if only known cards are drawn. None where too little is known to say.
    most_population: int | None = None
    most_dice: int | None = None


def forecast(city: City, pressing: Sequence[Need]) -> Forecast:
    position = endless(city)
    least, savings = _costs(position)
    empty = tuple(at for at, each in enumerate(city.districts) if each.defeated or (each.fresh and not each.epic))
    most: Cost | None = None
    if all(need.about in empty for need in pressing) and len(cards := may_come(city) if empty else ()) >= len(empty):
        least, most = _range(position, empty, cards) if empty else (least, least)
    floor, fatal = bool(empty or pressing), least.population >= city.population
    return Forecast(least.population, least.dice, floor, fatal, savings, *(most[:2] if most else ()))


def endless(city: City) -> Position:
    """The position, with people enough to play the phase to its end.

    A name changes no cost, so without them naming an Epic finds the costs already worked out.
    """
    position = position_of(city)
    unnamed = tuple(changed(each, "epic.name", "An Epic") for each in position.districts)
    return replace(position, population=10**6, districts=unnamed)


_range = lru_cache(maxsize=8)(cost_range)


@lru_cache(maxsize=32)
def _costs(position: Position) -> tuple[Cost, tuple[Saving, ...]]:
    now = cost_of(position, epic_phase(position, 1))
    ranked: list[tuple[float, Saving]] = []
    for blank, path, level, least in _levers(position):
        tries: list[tuple[float, Saving]] = []
        for times in range(1, min(DEEPEST, level - least) + 1):
            then = cost_of(position, epic_phase(changed(position, path, level - times), 1))
            saved = Cost(now.population - then.population, now.dice - then.dice, now.hunts - then.hunts)
            if _weight(saved) > 0 and min(saved) >= 0:
                tries.append((_weight(saved) / times, replace(blank, times=times, **saved._asdict())))
        if tries:
            ranked.append(max(tries, key=lambda each: each[0]))
    return now, tuple(saving for _, saving in sorted(ranked, key=lambda each: -each[0]))


def _weight(cost: Cost) -> float:
    """For ranking only: a die costs $2 and a roll without it, and each hunt brings one nearer."""
    return cost.population + 1.5 * cost.dice + 0.4 * cost.hunts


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
