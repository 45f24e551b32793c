"""Rules 5 to 8: where each effect can be aimed, and what it does there."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from companion.engine import Event, Step, changed

from .events import Defeated, Did, Weakened
from .moves import Target, Use
from .position import HIGHEST
from .state import POPULATION, City
from .symbols import TRACKS, Effect


class Aim(NamedTuple):
    on: Use
    target: Target = None
    face: str | None = None


def aims(city: City, who: int | None, effect: Effect, anywhere: bool = False) -> list[Aim]:
    """Every legal use of one effect. `who` is None for the team's rewards."""
    if effect == "turn-die":
        dice = () if who is None else city.team[who].dice
        kept = {die: index for index, die in enumerate(dice) if die.status == "kept"}
        return [Aim(effect, index, face) for die, index in kept.items() for face in die.faces if face != die.face]
    return [Aim(effect, target) for target in _targets(city, who, effect, anywhere)]


def _targets(city: City, who: int | None, effect: Effect, anywhere: bool) -> list[Target]:
    here = None if who is None else city.team[who].district
    districts, boss = city.districts, city.steelheart
    reach = range(len(districts)) if anywhere else () if here is None else (here,)
    him = boss.district in reach
    found: list[Any] = []
    match effect:
        case "money":
            return [None]
        case "plan":
            return [*range(len(city.team))] if who is None else [None]
        case "attack-enforcement":
            found += (index for index in reach if districts[index].enforcement)
        case "contain":
            found += (index for index in reach if not districts[index].defeated and districts[index].bracket > 1)
            found += (track for track, bracket in zip(TRACKS, boss.brackets, strict=True) if him and bracket > 1)
        case "research":
            found += (index for index in reach if not districts[index].defeated and districts[index].research)
            found += ["steelheart"] if him and boss.research else []
        case "attack-epic":
            found += (i for i in reach if not districts[i].defeated and isinstance(districts[i].health, int))
            found += ["steelheart"] if him and boss.health else []
        case "move" if here is not None and not districts[here].barricades:
            found += (index for index, there in enumerate(districts) if index != here and not there.barricades)
        case "slip" if here is not None:
            found += (index for index in range(len(districts)) if index != here)
        case "remove-barricade":
            found += (index for index, there in enumerate(districts) if there.barricades)
        case "rescue" if city.population < POPULATION:
            return [None]
        case "hide" if city.base:
            return [None]
    return found


def carry_out(city: City, who: int | None, aim: Aim, paid: str = "") -> Step[City]:
    """One of `aims`."""
    effect: Any = aim.on
    target: Any = aim.target
    owner: Any = target if who is None and effect == "plan" else who
    on, left, then = "", 0, Step(city)
    if effect in ("contain", "research", "attack-epic"):
        on = city.epic_card(target).name if isinstance(target, int) else "Steelheart"
    match effect:
        case "money":
            left = min(city.money + 1, HIGHEST)
            then = Step(replace(city, money=left))
        case "plan":
            then = Step(city.with_reckoner(owner, new_plans=min(city.team[owner].new_plans + 1, HIGHEST)))
        case "attack-enforcement":
            left = city.districts[target].enforcement - 1
            then = Step(city.with_district(target, enforcement=left))
        case "remove-barricade":
            left = city.districts[target].barricades - 1
            then = Step(city.with_district(target, barricades=left))
        case "contain" if target in TRACKS:
            on, left = f"Steelheart's {target} track", city.steelheart.bracket(target) - 1
            then = Step(changed(city, f"steelheart.brackets.{TRACKS.index(target)}", left))
        case "contain":
            left = city.districts[target].bracket - 1
            then = Step(city.with_district(target, bracket=left))
        case "research" if target == "steelheart":
            left = (city.steelheart.research or 0) - 1
            then = set_steelheart_research(city, left)
        case "research":
            left = (city.districts[target].research or 0) - 1
            then = set_research(city, target, left)
        case "attack-epic" if target == "steelheart":
            left = (city.steelheart.health or 0) - 1
            then = Step(city.with_steelheart(health=left))
        case "attack-epic":
            left = int(city.districts[target].health or 0) - 1
            then = set_health(city, target, left)
        case "move" | "slip":
            then = Step(city.with_reckoner(owner, district=target))
        case "turn-die":
            on, then = aim.face or "", Step(city.with_die(owner, target, face=aim.face))
        case "rescue":
            left = city.population + 1
            then = Step(replace(city, population=left))
        case "hide":
            left = city.base - 1
            then = Step(replace(city, base=left))
    return then.after(Did("The team" if owner is None else city.called(owner), effect, target, on, left, paid))


def set_research(city: City, district: int, research: int) -> Step[City]:
    """Rule 6: at 0 an Epic is weakened, and its health becomes its small number if that is lower."""
    card, health = city.epic_card(district), city.districts[district].health
    events: tuple[Event, ...] = ()
    if research == 0 and card.weakened_health:
        health = min(health, card.weakened_health) if isinstance(health, int) else card.weakened_health
        events = (Weakened(card.name, health),)
    return Step(city.with_district(district, research=research, health=health), events)


def set_health(city: City, district: int, health: int) -> Step[City]:
    """Rule 7: at 0 the Epic leaves."""
    if health:
        return Step(city.with_district(district, health=health, defeated=False))
    return Step(city.with_district(district, defeated=True), (Defeated(city.epic_card(district).name),))


def set_steelheart_research(city: City, research: int) -> Step[City]:
    """Rule 6: at 0 he gets health equal to his starting research."""
    if research:
        return Step(city.with_steelheart(research=research, health=None))
    health = city.board.research or 1
    return Step(city.with_steelheart(research=0, health=health), (Weakened("Steelheart", health),))
