"""What is printed in the box and not yet in the pack. Each fact is asked for when it first matters, and remembered."""

from collections.abc import Iterator
from itertools import count as counting
from typing import Any, Literal, TypeAlias

from msgspec.structs import replace

from companion.engine import Ask, IllegalAction, Key, Stale, Step, changed, count, keys_for

from .city import rehearsal
from .epic_phase import Outcome
from .events import Arrived, Learned
from .moves import Answer
from .pack import MOST_EPICS, TOP_OF_A_TRACK, EpicCard
from .position import HIGHEST, MOST_PIECES, clockwise
from .state import City
from .symbols import LONGEST_ROW, ROW_SYMBOLS, TRACKS, TrackName
from .words import symbol_name

#: A district by its place, a track of Steelheart's, the rest of his board, or the supply.
About: TypeAlias = int | TrackName | Literal["steelheart", "box"]
#: Any box holds this many, so nobody is asked to count the supply until the city needs more.
SURELY_IN_THE_BOX = {"enforcement": 12, "barricades": 4}

_SYMBOL_KEYS = keys_for({symbol: symbol_name(symbol) for symbol in ROW_SYMBOLS})


def needs(city: City) -> list[Ask]:
    """The next question about each thing that the coming phase depends on."""
    if city.stage in ("new", "set-up", "choose", "checklist") or city.over:
        return []
    coming = rehearsal(city)
    found: list[Ask | None] = [_starting_research(city)]
    if city.stage != "prologue":
        found += (_epic(city, index, coming) for index in clockwise(city.steelheart.district, len(city.districts)))
    found += (_track(city, track, coming) for track in TRACKS if city.stage != "prologue" or track == "enforcement")
    found += (_group_size(city), *_supply(city, coming))
    return [need for need in found if need]


def answer(city: City, given: Answer) -> Step[City]:
    asked = next((each for each in needs(city) if each.need == given.need), None)
    if asked is None:
        raise Stale("That has just been answered, or is no longer needed.")
    value: Any = asked.checked(given.value)
    match about(asked), given.need.split("."):
        case int(index), [*_, "epic"]:
            return _identify(index, city, value)
        case int(index), [*_, "slot", _]:
            return _add_symbol(index, city, value)
        case int(index), [*_, "length"]:
            return _set_length(index, city, value)
        case int(index), [*_, field]:
            return _set_printed(index, field, city, value)
        case "box", [_, field]:
            return _set_supply(field, city, value)
        case track, _ if track in TRACKS:
            return _add_space(track, city, value)
    return _set_research(city, value) if given.need == "research" else _set_group_size(city, value)


def about(asked: Ask) -> About:
    match asked.need.split("."):
        case [_, "district", index, *_]:
            return int(index)
        case ["track", name, _]:
            return next(track for track in TRACKS if track == name)
    return "box" if asked.need.startswith("supply") else "steelheart"


def seat_epic(city: City, index: int, card: EpicCard) -> City:
    """Put a card in a district, at its printed research and health."""
    bracket = min(city.districts[index].bracket, card.spaces or LONGEST_ROW)
    research, health = (card.research, card.health) if city.tracked else (None, None)
    return city.with_district(index, epic=card.name, bracket=bracket, research=research, health=health)


def _number(need: str, prompt: str, keys: range, typed: range = range(0), *words: Key) -> Ask:
    return Ask(Answer(need), "number", prompt, (*keys_for(keys), *words), (typed[0], typed[-1]) if typed else None)


def _epic(city: City, index: int, coming: Outcome) -> Ask | None:
    district, card, after = city.districts[index], city.epic_card(index), coming.position.districts[index].epic
    name = f"{city.round}.district.{index}"
    if district.defeated or after is None:
        return None
    if district.epic is None:
        in_play = {each.epic for each in city.districts}
        known = sorted((each.name for each in city.pack.epics if each.name not in in_play), key=str.casefold)
        prompt = f"{'Draw an Epic for' if district.fresh else 'Look at'} district {index + 1}. Which Epic is it?"
        return Ask(Answer(f"{name}.epic"), "name", prompt, (*keys_for(known), Key("", "A card not seen before")))
    if len(card.slots) < district.bracket:
        slot = len(card.slots) + 1
        prompt = f"{card.name}, district {index + 1}: what is symbol {slot} from the left?"
        return Ask(Answer(f"{name}.slot.{slot}"), "key", prompt, _SYMBOL_KEYS)
    if card.spaces is None and after.bracket > len(card.slots):
        prompt = f"{card.name}: with its bracket pushed all the way right, how many symbols would show?"
        return _number(f"{name}.length", prompt, range(len(card.slots), LONGEST_ROW + 1))
    for field, words in (("research", "research"), ("health", "health"), ("weakened_health", "small health number")):
        if city.tracked and getattr(card, field) is None:
            top = city.limits.research if field == "research" else city.limits.health
            prompt = f"{card.name}: what {words} is printed on the card?"
            endless = [Key("infinite", "Infinite")] if field == "health" else []
            return _number(f"{name}.{field}", prompt, range(1, min(top, 12) + 1), range(1, top + 1), *endless)
    return None


def _identify(index: int, city: City, name: str) -> Step[City]:
    known = {card.name.casefold(): card for card in city.pack.epics}
    name = name or next(f"Epic {number}" for number in counting(1) if f"epic {number}" not in known)
    card = known.get(name.casefold())
    if card is None:
        if len(known) >= MOST_EPICS:
            raise IllegalAction(f"The pack is full, with {MOST_EPICS} Epics. Pick one of them.")
        card = EpicCard(name, partial=True)
        city = changed(city, "pack.epics", (*city.pack.epics, card))
    elif any(district.epic == card.name for district in city.districts):
        raise IllegalAction(f"{card.name} is already in another district.")
    city = seat_epic(city, index, card)
    return Step(city, (Arrived(card.name, index, city.districts[index].bracket),))


def _add_symbol(index: int, city: City, symbol: Any) -> Step[City]:
    card = city.epic_card(index)
    card = with_row(card, (*card.slots, symbol), card.spaces)
    fact = f"symbol {len(card.slots)} is {symbol_name(symbol)}"
    return Step(city.with_epic_card(index, card), (Learned(card.name, fact),))


def _set_length(index: int, city: City, length: int) -> Step[City]:
    card = city.epic_card(index)
    fact = f"the row has {count(length, 'space')}"
    return Step(city.with_epic_card(index, with_row(card, card.slots, length)), (Learned(card.name, fact),))


def with_row(card: EpicCard, slots: tuple[Any, ...], spaces: int | None) -> EpicCard:
    """A row that is all entered needs no length."""
    whole = spaces is not None and len(slots) >= spaces
    return replace(card, slots=slots, partial=not whole, length=None if whole else spaces)


def _set_printed(index: int, field: str, city: City, level: int | str) -> Step[City]:
    card = replace(city.epic_card(index), **{field: level})
    city = city.with_epic_card(index, card)
    if field != "weakened_health":
        city = city.with_district(index, **{field: level})
    elif city.districts[index].research == 0:
        health = city.districts[index].health
        city = city.with_district(index, health=min(health, int(level)) if isinstance(health, int) else level)
    return Step(city, (Learned(card.name, f"{field.replace('_', ' ')} {level}"),))


def _track(city: City, track: TrackName, coming: Outcome) -> Ask | None:
    row = city.board.row(track)
    if row.spaces or coming.position.steelheart.tracks.named()[track].bracket <= len(row.slots):
        return None
    slot = len(row.slots) + 1
    ended = [Key("end", "The row has ended")] if slot > city.steelheart.bracket(track) else []
    prompt = f"Steelheart's {track} track: how many icons are in space {slot}?"
    return _number(f"track.{track}.{slot}", prompt, range(10), range(0), *ended)


def _add_space(track: TrackName, city: City, icons: int | str) -> Step[City]:
    row = city.board.row(track)
    if isinstance(icons, int):
        row, fact = replace(row, slots=(*row.slots, icons), partial=True), f"space {len(row.slots) + 1} shows {icons}"
    else:
        row, fact = replace(row, partial=False), f"the row has {count(len(row.slots), 'space')}"
    return Step(city.with_board(replace(city.board, **{track: row})), (Learned(f"Steelheart's {track} track", fact),))


def _starting_research(city: City) -> Ask | None:
    table = f"{city.options.difficulty}, {city.reckoners} Reckoners"
    prompt = f"What research does the rule book give Steelheart ({table})?"
    return None if city.board.research else _number("research", prompt, range(14, 38), range(1, HIGHEST + 1))


def _set_research(city: City, research: int) -> Step[City]:
    after = city.with_board(replace(city.board, research=research))
    after = after.with_steelheart(research=research) if city.tracked else after
    return Step(after, (Learned("Steelheart", f"he starts with {research} research"),))


def _group_size(city: City) -> Ask | None:
    prompt = "What group size is printed beside Steelheart's enforcement track?"
    return None if city.board.group_size else _number("group-size", prompt, range(1, 7), range(1, 10))


def _set_group_size(city: City, size: int) -> Step[City]:
    fact = f"enforcement goes out in groups of {size}"
    return Step(city.with_board(replace(city.board, group_size=size)), (Learned("Steelheart", fact),))


def _supply(city: City, coming: Outcome) -> Iterator[Ask]:
    supply = city.pack.supply
    for pieces, surely in SURELY_IN_THE_BOX.items():
        standing = sum(getattr(district, pieces) for district in city.districts)
        wanted = sum(getattr(district, pieces) for district in coming.position.districts)
        if getattr(supply, pieces) is None and wanted > max(surely, standing):
            words = "enforcement figures" if pieces == "enforcement" else pieces
            allowed = range(standing, MOST_PIECES + 1)
            keys = range(max(standing, surely), MOST_PIECES + 1)[:30]
            yield _number(f"supply.{pieces}", f"How many {words} does the box hold in all?", keys, allowed)
    if supply.base is None and coming.position.base != city.base:
        steps = range(max(1, city.base), 10)
        yield _number("supply.base", "From the top, how many times can the base marker move down?", steps, steps)
    for track in ("research", "health"):
        if getattr(supply, track) is None and any(getattr(step, track) for step in coming.steps):
            levels = [getattr(each, track) for each in (*city.districts, *city.pack.epics)]
            levels += [card.weakened_health for card in city.pack.epics if track == "health"]
            tops = range(max(level for level in levels if isinstance(level, int)), TOP_OF_A_TRACK + 1)
            yield _number(f"supply.{track}", f"What is the highest number on a district's {track} track?", tops, tops)


def _set_supply(field: str, city: City, number: int) -> Step[City]:
    fact = {
        "base": f"the base has {count(number, 'step')}",
        "research": f"research goes up to {number}",
        "health": f"health goes up to {number}",
    }.get(field, f"{number} {field}")
    return Step(changed(city, f"pack.supply.{field}", number), (Learned("the box", fact),))
