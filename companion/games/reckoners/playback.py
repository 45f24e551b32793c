"""A finished phase, told one actor at a time. Each number in the city has a name, such as `2.bracket` or `base`."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from companion.engine import Model, count

from .epic_phase import Happened
from .state import City, Report


class Scene(Model, frozen=True):
    """What one Epic did, or Steelheart. Each deed is an icon and its words, and `after` the numbers that it left."""

    by: str
    district: int | None
    deeds: list[tuple[str, str]]
    after: dict[str, int]


class Playback(Model, frozen=True):
    """`before` has each number that the phase changed, as it stood when the phase began."""

    before: dict[str, int]
    scenes: list[Scene]


def before(city: City, report: Report) -> dict[str, int]:
    moved = [move for step in report.steps for move in _moved(city, step)]
    return {name: old for name, old, _ in reversed(moved)} | {
        "population": report.population_before,
        "base": report.base_before,
    }


def playback(city: City, report: Report) -> Playback:
    return Playback(before(city, report), scenes(city, report.steps))


def scenes(city: City, steps: Sequence[Happened]) -> list[Scene]:
    places = {district.epic: index for index, district in enumerate(city.districts)}
    found = []
    for by, group in groupby(steps, lambda step: step.by):
        own = list(group)
        after = {name: new for step in own for name, _, new in _moved(city, step)}
        found.append(Scene(by, places.get(by), _deeds(own, places.get(by)), after))
    return found


def _moved(city: City, step: Happened) -> Iterator[tuple[str, int, int]]:
    total, district = step.total or 0, step.district or 0
    match step.what:
        case "population":
            yield "population", total + step.amount, total
        case "base" | "base-found":
            yield "base", total - 1, total
        case "bracket" | "enforcement" | "barricade":
            yield f"{district}.{step.what}", total - step.amount, total
        case "track":
            yield f"track.{step.track}", total - 1, total
        case "fortify":
            levels = (("research", step.research), ("health", step.health))
            yield from ((f"{district}.{track}", level - 1, level) for track, level in levels if level)
        case "moves":
            yield "steelheart", (district - step.amount) % len(city.districts), district


def _deeds(steps: list[Happened], here: int | None) -> list[tuple[str, str]]:
    """Net, in the order in which each kind first happened."""
    kinds: dict[tuple[str, str | None], list[Happened]] = {}
    for step in steps:
        kinds.setdefault((step.what, step.track), []).append(step)
    return [_deed(alike, here) for alike in kinds.values()]


def _deed(alike: list[Happened], here: int | None) -> tuple[str, str]:
    last, amount = alike[-1], sum(step.amount for step in alike)
    districts = list(dict.fromkeys(step.district for step in alike if step.district is not None))
    where = "" if districts == [here] else f" in {', '.join(str(each + 1) for each in districts)}"
    times = f" ×{len(alike)}" if len(alike) > 1 else ""
    return {
        "population": ("population", f"−{amount} population"),
        "fortify": ("fortify", f"fortify{times if len(districts) == 1 else ''}{where}"),
        "enforcement": ("enforcement", f"+{amount} enforcement{where}"),
        "barricade": ("barricade", f"+{count(amount, 'barricade')}{where}"),
        "base": ("base", f"hunts the base{times}"),
        "base-found": ("die", f"finds the base: give up {count(len(alike), 'die', 'dice')}"),
        "track": ("steelheart", f"his {last.track} track to {last.total}"),
        "bracket": ("bracket", f"bracket to {last.total}"),
        "moves": ("move", f"moves to {(last.district or 0) + 1}"),
        "arrives": ("epic", "arrives"),
    }[last.what]
