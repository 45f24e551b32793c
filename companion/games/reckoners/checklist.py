"""What to move on the real board after a phase: net, by district, with each number before and after."""

from typing import Literal, TypeAlias

from companion.engine import Model, count

from .playback import before
from .state import City, Report
from .words import happened

#: An icon, and its words.
Task: TypeAlias = tuple[str, str]


class Line(Model, frozen=True):
    """`same` is what the phase left as it was, for checking against the board."""

    line: int
    about: int | Literal["steelheart", "team"]
    title: str
    do: list[Task]
    same: list[Task]
    ticked: bool
    fortified: int | None = None
    failed: int | None = None


class Checklist(Model, frozen=True):
    lines: list[Line]
    population_lost: int
    dice_lost: int
    steps: list[str]


def checklist(city: City, report: Report) -> Checklist:
    """After an Epic phase every district has a line. Any other line with nothing to do is left out."""
    was, at = before(city, report), len(city.districts)
    lines = [_district(city, report, was, index) for index in range(at)]
    lines.append(Line(at, "steelheart", "Steelheart", *_steelheart(city, was), report.ticked[at]))
    lines.append(Line(at + 1, "team", "Population and base", *_team(city, report), report.ticked[at + 1]))
    shown = [line for line in lines if line.do or (city.round and isinstance(line.about, int))]
    return Checklist(
        shown, report.population_before - city.population, report.dice_lost, [*map(happened, report.steps)]
    )


def _sorted(*numbers: tuple[str, str, object, object]) -> tuple[list[Task], list[Task]]:
    """Each number is an icon, a name, and its values before and after. Gives those that moved, and the rest."""
    return (
        [(icon, f"{name} {old} → {new}") for icon, name, old, new in numbers if old != new],
        [(icon, f"{name} {new}") for icon, name, old, new in numbers if old == new and (new or icon == "enforcement")],
    )


def _district(city: City, report: Report, was: dict[str, int], index: int) -> Line:
    district, change = city.districts[index], report.changes[index]
    numbers = (
        ("bracket", "bracket", district.bracket),
        ("enforcement", "enforcement", district.enforcement),
        ("barricade", "barricades", district.barricades),
        ("research", "research", district.research),
        ("health", "health", district.health),
    )
    do, same = _sorted(*((icon, name, was.get(f"{index}.{icon}", now), now) for icon, name, now in numbers))
    if change.fresh:
        do.insert(0, ("epic", "new Epic"))
    if change.fortified:
        do.append(
            ("fortify", f"fortify {({1: 'once', 2: 'twice'}).get(change.fortified, f'{change.fortified} times')}")
        )
    title = district.epic or f"District {index + 1}"
    return Line(index, index, title, do, same, report.ticked[index], change.fortified, change.failed)


def _steelheart(city: City, was: dict[str, int]) -> tuple[list[Task], list[Task]]:
    boss = city.steelheart
    tracks = ((track, f"{track} bracket", was.get(f"track.{track}", now), now) for track, now in boss.named().items())
    do, same = _sorted(*tracks, ("steelheart", "district", was.get("steelheart", boss.district) + 1, boss.district + 1))
    return (do, same) if do else ([("steelheart", f"he stays in district {boss.district + 1}")], same[:-1])


def _team(city: City, report: Report) -> tuple[list[Task], list[Task]]:
    do, same = _sorted(
        ("population", "population", report.population_before, city.population),
        ("base", "base", report.base_before, city.base),
    )
    if report.dice_lost:
        do.append(("die", f"give up {count(report.dice_lost, 'die', 'dice')}"))
    return do, same
