"""Rule 3: all roll at once, up to three times."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.engine import Face, IllegalAction, Seat, Step

from .events import Kept, Rolled
from .state import ROLLS, City, Cube, Reckoner


def rolling(city: City, seat: Seat) -> int | None:
    """The Reckoner that this seat rolls for now. A player with two rolls for one, and then for the other."""
    return next((who for who in city.run_by(seat) if city.team[who].dice_that_are("loose")), None)


def may_roll(reckoner: Reckoner) -> bool:
    return not reckoner.rolls or bool(reckoner.dice_that_are("held"))


def roll(city: City, who: int, faces: Sequence[Face]) -> Step[City]:
    """What was held is now kept. So is the whole of a third roll, and a last die, since one must be kept each time."""
    reckoner = city.team[who]
    last = reckoner.rolls + 1 >= ROLLS or len(faces) == 1
    dice = list(_turned(reckoner, "held", "kept"))
    for index, face in zip(reckoner.dice_that_are("loose"), faces, strict=True):
        dice[index] = replace(dice[index], face=str(face), status="kept" if last else "loose")
    rolls = min(reckoner.rolls + 1, ROLLS)
    rolled = Rolled(city.called(who), rolls, tuple(map(str, faces)))
    return Step(city.with_reckoner(who, dice=tuple(dice), rolls=rolls), (rolled,))


def hold(city: City, who: int, die: int) -> Step[City]:
    reckoner = city.team[who]
    if not reckoner.rolls or die not in reckoner.dice_that_are("loose"):
        raise IllegalAction("Only a die that has just been rolled can be kept.")
    return Step(city.with_die(who, die, status="held"), (Kept(city.called(who), (str(reckoner.dice[die].face),)),))


def release(city: City, who: int, die: int) -> Step[City]:
    reckoner = city.team[who]
    if die not in reckoner.dice_that_are("held"):
        raise IllegalAction("A die kept from an earlier roll stays kept.")
    put_back = Kept(city.called(who), (str(reckoner.dice[die].face),), released=True)
    return Step(city.with_die(who, die, status="loose"), (put_back,))


def keep_all(city: City, who: int) -> Step[City]:
    reckoner = city.team[who]
    if not reckoner.rolls:
        raise IllegalAction("Roll first.")
    faces = tuple(str(reckoner.dice[index].face) for index in reckoner.dice_that_are("loose"))
    return Step(city.with_reckoner(who, dice=_turned(reckoner, "loose", "held")), (Kept(city.called(who), faces),))


def kept_early(city: City, seat: Seat) -> int | None:
    """The last Reckoner of this seat that kept everything with a roll to spare."""
    return next((who for who in reversed(city.run_by(seat)) if city.team[who].dice_that_are("held")), None)


def reopen(city: City, who: int) -> City:
    return city.with_reckoner(who, dice=_turned(city.team[who], "held", "loose"))


def close(city: City) -> City:
    """Everyone has finished, so what is held is kept for good."""
    return replace(city, team=tuple(replace(each, dice=_turned(each, "held", "kept")) for each in city.team))


def _turned(reckoner: Reckoner, old: str, new: str) -> tuple[Cube, ...]:
    return tuple(replace(die, status=new) if die.status == old else die for die in reckoner.dice)
