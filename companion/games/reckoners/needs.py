"""What is printed in the box and not yet in the pack. A card or a track is asked for whole, and once."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

from companion.engine import Ask, Key, keys_for

from .city import rehearsal
from .epic_phase import Outcome
from .moves import Answer
from .pack import TOP_OF_A_TRACK
from .position import HIGHEST, MOST_PIECES, clockwise
from .state import City
from .symbols import LONGEST_ROW, ROW_SYMBOLS, TRACKS, TrackName
from .words import symbol_name

#: A district by its place, a track of Steelheart's, the rest of his board, or the supply.
About: TypeAlias = int | TrackName | Literal["steelheart", "box"]
#: Any box holds this many, so no phase waits for the supply to be counted until the city needs more.
SURELY_IN_THE_BOX = {"enforcement": 12, "barricades": 4}
SYMBOL_KEYS = keys_for({symbol: symbol_name(symbol) for symbol in ROW_SYMBOLS})
NUMBERS = {"research": "research", "health": "health", "weakened_health": "small health number"}


class Need(NamedTuple):
    """With `pressing`, the coming phase cannot be worked out without it."""

    ask: Ask
    about: About
    pressing: bool


def needs(city: City) -> list[Need]:
    """The next question about each thing that is not all entered."""
    if city.stage in ("new", "choose", "checklist") or city.over:
        return []
    coming = rehearsal(city)
    districts = clockwise(city.steelheart.district if city.round else 0, len(city.districts))
    found = (
        *(_epic(city, index, coming) for index in districts),
        _starting_research(city),
        *(_track(city, track, coming) for track in TRACKS),
        _group_size(city),
        *_supply(city, coming),
    )
    return [need for need in found if need]


def pressing(city: City) -> list[Need]:
    return [need for need in needs(city) if need.pressing]


def card_ask(city: City, index: int) -> Ask:
    """The whole row of the card in a district, or of a card not seen before that is to go there."""
    name, limits = city.districts[index].epic, (2, LONGEST_ROW + 1)
    prompt = f"{name or f'District {index + 1}'}: tap its symbols from the left, with the very last one."
    need = f"{city.round}.district.{index}.{'card' if name else 'new-card'}"
    return Ask(Answer(need), "row", prompt, SYMBOL_KEYS, limits, "A card's row")


def _number(need: str, prompt: str, keys: range, typed: range, *words: Key) -> Ask:
    return Ask(Answer(need), "number", prompt, (*keys_for(keys), *words), (typed[0], typed[-1]))


def _epic(city: City, index: int, coming: Outcome) -> Need | None:
    district, card, after = city.districts[index], city.epic_card(index), coming.position.districts[index].epic
    name, in_play = f"{city.round}.district.{index}", city.round > 0 or city.on_screen
    if district.defeated or after is None:
        return None
    if district.epic is None:
        seated = {each.epic for each in city.districts}
        known = [each.name for each in city.pack.epics if each.name not in seated]
        known.sort(key=lambda name: (name in city.discards, name.casefold()))
        prompt = f"{'Draw an Epic for' if district.fresh else 'Look at'} district {index + 1}. Which Epic is it?"
        keys = (*keys_for(known), Key("", "A card not seen before"))
        return Need(Ask(Answer(f"{name}.epic"), "name", prompt, keys), index, in_play)
    unread = [field for field in NUMBERS if city.tracked and getattr(card, field) is None]
    if not card.whole:
        reached = (district.bracket if card.spaces else after.bracket) > len(card.slots)
        return Need(card_ask(city, index), index, in_play and (reached or bool(unread)))
    for field in unread:
        top = city.limits.research if field == "research" else city.limits.health
        prompt = f"{card.name}: what {NUMBERS[field]} is printed on the card?"
        endless = [Key("infinite", "Infinite")] if field == "health" else []
        ask = _number(f"{name}.{field}", prompt, range(1, min(top, 12) + 1), range(1, top + 1), *endless)
        return Need(ask, index, in_play)
    return None


def _track(city: City, track: TrackName, coming: Outcome) -> Need | None:
    row = city.board.row(track)
    if row.spaces:
        return None
    reached = coming.position.steelheart.tracks.named()[track].bracket > len(row.slots)
    prompt = f"Steelheart's {track} track: how many icons are in each space? Stop before the very last symbol."
    ask = Ask(Answer(f"track.{track}"), "row", prompt, keys_for(map(str, range(10))), (1, LONGEST_ROW), "A track")
    return Need(ask, track, reached and (city.round > 0 or track == "enforcement"))


def _starting_research(city: City) -> Need | None:
    if city.board.research:
        return None
    table = f"{city.options.difficulty}, {city.reckoners} Reckoners"
    prompt = f"What research does the rule book give Steelheart ({table})?"
    return Need(_number("research", prompt, range(14, 38), range(1, HIGHEST + 1)), "steelheart", pressing=True)


def _group_size(city: City) -> Need | None:
    if city.board.group_size:
        return None
    prompt = "What group size is printed beside Steelheart's enforcement track?"
    return Need(_number("group-size", prompt, range(1, 7), range(1, 10)), "steelheart", pressing=True)


def _supply(city: City, coming: Outcome) -> Iterator[Need]:
    supply = city.pack.supply
    for pieces, surely in SURELY_IN_THE_BOX.items():
        standing = sum(getattr(district, pieces) for district in city.districts)
        wanted = sum(getattr(district, pieces) for district in coming.position.districts)
        if getattr(supply, pieces) is None:
            prompt = (
                f"How many {'enforcement figures' if pieces == 'enforcement' else pieces} does the box hold in all?"
            )
            keys = range(max(standing, surely), MOST_PIECES + 1)[:30]
            ask = _number(f"supply.{pieces}", prompt, keys, range(standing, MOST_PIECES + 1))
            yield Need(ask, "box", wanted > max(surely, standing))
    if supply.base is None:
        steps, prompt = range(max(1, city.base), 10), "From the top, how many times can the base marker move down?"
        yield Need(_number("supply.base", prompt, steps, steps), "box", coming.position.base != city.base)
    for track in ("research", "health"):
        if getattr(supply, track) is None and city.tracked:
            levels = [getattr(each, track) for each in (*city.districts, *city.pack.epics)]
            levels += [card.weakened_health for card in city.pack.epics if track == "health"]
            tops = range(max(level for level in (1, *levels) if isinstance(level, int)), TOP_OF_A_TRACK + 1)
            ask = _number(f"supply.{track}", f"What is the highest number on a district's {track} track?", tops, tops)
            yield Need(ask, "box", any(getattr(step, track) for step in coming.steps))
