"""What must hold after any correction, import or action."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from companion.engine import IllegalAction

from .pack import ReckonersPack, check_pack
from .rounds import check_enough
from .state import MOST_DICE, City, Reckoner
from .symbols import LONGEST_ROW, TRACKS

_BOX_STAGES = ("set-up", "prologue", "checklist", "board", "phase")
_SCREEN_STAGES = ("set-up", "prologue", "board", "reward", "buy", "phase")
_FULL_STAGES = ("choose", "prologue", "buy", "place", "roll", "spend", "reward", "phase", "steal")


def check(city: City) -> None:
    stages = _FULL_STAGES if city.full else _SCREEN_STAGES if city.on_screen else _BOX_STAGES
    _hold(city.stage in stages, "This way to play has no such step.")
    _hold(city.reckoners in (len(city.names), 2 * len(city.names)), "The districts do not match the seats.")
    _hold(len(city.team) == (city.reckoners if city.full else 0), "The Reckoners do not match the districts.")
    _hold(len(city.standing) == city.reckoners * city.on_screen, "The Reckoners do not match the districts.")
    _hold(all((each or 0) < len(city.districts) for each in city.standing), "A Reckoner is outside the city.")
    _hold(city.on_the_board or city.thrown is None, "Only a phase on the real board is run again.")
    _check_pack(city.pack)
    _check_supply(city)
    _check_steelheart(city)
    _once(each.epic for each in city.districts if each.epic)
    for index in range(len(city.districts)):
        _check_district(city, index)
    _hold(city.report is not None or city.stage != "checklist", "The checklist is missing.")
    if report := city.report:
        lines = len(report.changes), len(report.ticked) - 2
        _hold(lines == (len(city.districts),) * 2, "The checklist does not match the districts.")
    if unspent := city.unspent:
        owners = {"spend": range(len(city.team)), "reward": (None,)}.get(city.stage, ())
        _hold(unspent.reckoner in owners and bool(unspent.effects), "What is left to spend belongs to nobody.")
        _hold(not unspent.whole or unspent.reckoner is not None, "Rewards are not a die.")
    if city.full:
        _check_team(city)


def _hold(condition: bool, otherwise: str) -> None:
    if not condition:
        raise IllegalAction(otherwise)


def _once(names: Iterable[str]) -> None:
    for name, copies in Counter(name.casefold() for name in names).items():
        if copies > 1:
            raise IllegalAction(f"There is only one “{name}”, so it cannot be in two places.")


@lru_cache(maxsize=8)
def _check_pack(pack: ReckonersPack) -> None:
    _hold(all(card.name for card in pack.epics), "An Epic needs a name.")
    for entries in (pack.epics, pack.boards, pack.reckoners, pack.equipment):
        _once(entry.name for entry in entries)
    check_pack(pack)


def _check_supply(city: City) -> None:
    limits = city.limits
    for pieces, supply in (("enforcement", limits.enforcement), ("barricades", limits.barricades)):
        standing = sum(getattr(district, pieces) for district in city.districts)
        _hold(standing <= supply, f"That makes {standing} {pieces} in the city, and the box has {supply}.")
    _hold(city.base <= limits.base, f"The base marker goes only {limits.base} steps down.")


def _check_steelheart(city: City) -> None:
    boss, board = city.steelheart, city.board
    _hold(boss.district < len(city.districts), "Steelheart is outside the city.")
    for track, bracket in zip(TRACKS, boss.brackets, strict=True):
        _hold(bracket <= (board.row(track).spaces or LONGEST_ROW), f"His {track} bracket is past the end of its row.")
    if boss.research is not None:
        _hold((boss.research == 0) == (boss.health is not None), "Steelheart has health once his research is 0.")


def _check_district(city: City, index: int) -> None:
    district, card, limits = city.districts[index], city.epic_card(index), city.limits
    _hold(district.epic in (None, card.name), f"The pack has no Epic called {district.epic}.")
    _hold(district.bracket <= (card.spaces or LONGEST_ROW), f"{card.name}'s bracket is past the end of its row.")
    _hold((district.research or 0) <= limits.research, f"{card.name}'s research is off its track.")
    _hold(
        not isinstance(district.health, int) or district.health <= limits.health, f"{card.name}'s health is too high."
    )
    if city.full:
        known = card.complete and None not in (district.research, district.health)
        _hold(known, f"A full game needs the row, research and health of {card.name}.")


def _check_team(city: City) -> None:
    check_enough(city.pack, city.reckoners)
    cards = [*city.offer, *city.thrown_out, *(name for reckoner in city.team for name in reckoner.equipment)]
    _once(cards)
    _hold(set(cards) <= {card.name for card in city.pack.equipment}, "Some equipment is not in the pack.")
    characters = [reckoner.character for reckoner in city.team if reckoner.character]
    _once(characters)
    _hold(set(characters) <= {each.name for each in city.pack.reckoners}, "Some Reckoner is not in the pack.")
    _hold(city.stage == "choose" or len(characters) == len(city.team), "Every Reckoner must be chosen by now.")
    _hold(city.tray < len(city.names), "The tray is with a seat that does not exist.")
    for who, reckoner in enumerate(city.team):
        _check_reckoner(city, who, reckoner)


def _check_reckoner(city: City, who: int, reckoner: Reckoner) -> None:
    placed = reckoner.district is not None
    _hold(placed or not city.round, "Every Reckoner must be in a district by now.")
    _hold((reckoner.district or 0) < len(city.districts), "A Reckoner is outside the city.")
    _hold(len(reckoner.dice) <= MOST_DICE, f"A Reckoner holds at most {MOST_DICE} dice.")
    _hold(all(index <= len(reckoner.equipment) for index in reckoner.used), "A used card is not in hand.")
    _hold(len(set(reckoner.used)) == len(reckoner.used), "A card is used only once a round.")
    for die in reckoner.dice:
        shown = die.status in ("held", "kept") or (die.status == "loose" and reckoner.rolls > 0)
        if not (die.face in die.faces if die.face else not shown):
            raise IllegalAction(f"One of {city.called(who)}'s dice shows a face that it does not have.")
