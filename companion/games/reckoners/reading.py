"""Taking what the table reads off the box into the game and its pack."""

from itertools import count as counting
from typing import Any

from msgspec.structs import asdict, replace

from companion.engine import Ask, IllegalAction, Stale, Step, changed, count, keys_for, listed, tidy

from .events import Arrived, Learned
from .moves import Answer
from .needs import NUMBERS, SYMBOL_KEYS, card_ask, needs
from .pack import MOST_EPICS, TOP_OF_A_TRACK, EpicCard, Rewards, Row
from .state import City
from .symbols import LONGEST_ROW, TRACKS, TrackName
from .words import rewards_named, symbol_name

_ANSWERED = "That has just been answered, or is no longer needed."


def answer(city: City, given: Answer) -> Step[City]:
    for index in range(len(city.districts)):
        if (whole := card_ask(city, index)).need == given.need and unread(city, index):
            return _read_card(city, index, whole.checked(given.value), given)
    need = next((each for each in needs(city) if each.ask.need == given.need), None)
    if need is None:
        return _one_space(city, given)
    value: Any = need.ask.checked(given.value)
    match need.about, given.need.split("."):
        case int(index), [*_, "epic"]:
            return _identify(city, index, value)
        case int(index), [*_, field]:
            card = replace(city.epic_card(index), **{field: value})
            return _learn(city, index, card, f"{field.replace('_', ' ')} {value}")
        case "box", [_, field]:
            return _set_supply(city, field, value)
        case track, _ if track in TRACKS:
            row = Row(tuple(map(int, value)), given.overflow or city.board.row(track).overflow)
            return _set_track(city, track, row, f"it shows {listed(value)}")
    return _set_research(city, value) if given.need == "research" else _set_group_size(city, value)


def unread(city: City, index: int) -> bool:
    district = city.districts[index]
    return bool(district.epic or not district.defeated) and unfinished(city, city.epic_card(index))


def unfinished(city: City, card: EpicCard) -> bool:
    """Whether this way to play wants more of a card than the pack has."""
    return not (card.complete if city.tracked else card.whole) or (city.on_screen and card.rewards == Rewards())


def seat_epic(city: City, index: int, card: EpicCard) -> City:
    """Put a card in a district, at its printed research and health."""
    bracket = min(city.districts[index].bracket, card.spaces or LONGEST_ROW)
    research, health = (card.research, card.health) if city.tracked else (None, None)
    city = replace(city, discards=tuple(name for name in city.discards if name != card.name))
    return city.with_district(index, epic=card.name, bracket=bracket, research=research, health=health)


def rewrite(city: City, index: int, card: EpicCard) -> City:
    """Change the card in a district. Its tracks follow a printed number that they lacked, or still stood at."""
    old, district = city.epic_card(index), city.districts[index]
    levels = {
        track: getattr(card, track)
        for track in ("research", "health")
        if city.tracked and getattr(district, track) in (None, getattr(old, track))
    }
    health = levels.get("health", district.health)
    if district.research == 0 and card.weakened_health and card.weakened_health != old.weakened_health:
        follows = health == old.weakened_health or not isinstance(health, int)
        levels["health"] = card.weakened_health if follows else min(int(health or 0), card.weakened_health)
    bracket = min(district.bracket, card.spaces or LONGEST_ROW)
    return city.with_epic_card(index, card).with_district(index, bracket=bracket, **levels)


def merge_twin(city: City, index: int, name: str) -> City:
    """The card in this district is really the known one of that name, which keeps whatever only the twin had."""
    twin, known = city.epic_card(index), next(card for card in city.pack.epics if card.name == name)
    blank = asdict(EpicCard(name))
    merged = replace(
        known, **{it: getattr(twin, it) for it in (*NUMBERS, "rewards") if getattr(known, it) == blank[it]}
    )
    if twin.whole and not known.whole:
        merged = replace(with_row(merged, twin.slots, twin.spaces), overflow=twin.overflow)
    city = rewrite(city, index, replace(merged, name=twin.name))
    epics = tuple(merged if card is known else card for card in city.pack.epics if card.name != twin.name)
    city = replace(city, discards=tuple(each for each in city.discards if each not in (name, twin.name)))
    return changed(city, "pack.epics", epics).with_district(index, epic=name)


def with_row(card: EpicCard, slots: tuple[Any, ...], spaces: int | None) -> EpicCard:
    """A row that is all entered needs no length."""
    whole = spaces is not None and len(slots) >= spaces
    return replace(card, slots=slots, partial=not whole, length=None if whole else spaces)


def fit_brackets(city: City) -> City:
    rows = zip(city.steelheart.brackets, map(city.board.row, TRACKS), strict=True)
    return city.with_steelheart(brackets=tuple(min(bracket, row.spaces or LONGEST_ROW) for bracket, row in rows))


def _identify(city: City, index: int, name: str) -> Step[City]:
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
    elif card.name in city.discards:  # rule 12: so the discards have been shuffled in
        city = replace(city, discards=())
    city = seat_epic(city, index, card)
    return Step(city, (Arrived(card.name, index, city.districts[index].bracket),))


def _read_card(city: City, index: int, row: Any, given: Answer) -> Step[City]:
    """Rule 14: the last symbol is the overflow, and the bracket stops before it."""
    *slots, overflow = row
    numbers = {field: level for field in NUMBERS if (level := getattr(given, field))}
    name = tidy(given.name) or _known_by(city, row, numbers)
    step = Step(city) if city.districts[index].epic else _identify(city, index, name)
    card = with_row(step.state.epic_card(index), tuple(slots), len(slots))
    card = replace(card, overflow=overflow, rewards=given.rewards or card.rewards, **numbers)
    facts = [f"{listed(map(symbol_name, slots))}, and past the end {symbol_name(overflow)}"]
    facts += (f"{field.replace('_', ' ')} {level}" for field, level in numbers.items())
    facts += [f"it gives {rewards_named(card.rewards)}"] if card.rewards != Rewards() else []
    return step.then(lambda city: _learn(city, index, card, "; ".join(facts)))


def _known_by(city: City, row: Any, numbers: dict[str, Any]) -> str:
    """The name of a free card in the pack that reads just so, if there is one."""
    seated = {district.epic for district in city.districts}
    for card in city.pack.epics:
        alike = all(getattr(card, field) in (None, level) for field, level in numbers.items())
        if card.whole and card.name not in seated and (*card.slots, card.overflow) == row and alike:
            return card.name
    return ""


def _learn(city: City, index: int, card: EpicCard, fact: str) -> Step[City]:
    return Step(rewrite(city, index, card), (Learned(card.name, fact),))


def _set_track(city: City, track: TrackName, row: Row, fact: str) -> Step[City]:
    after = fit_brackets(city.with_board(replace(city.board, **{track: row})))
    return Step(after, (Learned(f"Steelheart's {track} track", fact),))


def _one_space(city: City, given: Answer) -> Step[City]:
    """Nothing asks for a row piece by piece, but stored games hold such answers, and an amendment plays them again."""

    def checked(*values: int | str) -> Any:
        return Ask(given, "number", "", keys_for(values)).checked(given.value)

    for index, district in enumerate(city.districts):
        card, name = city.epic_card(index), f"{city.round}.district.{index}"
        has_room = district.epic and not card.whole and len(card.slots) < LONGEST_ROW
        if has_room and given.need == f"{name}.slot.{len(card.slots) + 1}":
            symbol = checked(*(key.value for key in SYMBOL_KEYS))
            card = with_row(card, (*card.slots, symbol), card.spaces)
            return _learn(city, index, card, f"symbol {len(card.slots)} is {symbol_name(symbol)}")
        if district.epic and given.need == f"{name}.length" and not card.spaces:
            length = checked(*range(max(1, len(card.slots)), LONGEST_ROW + 1))
            return _learn(city, index, with_row(card, card.slots, length), f"the row has {count(length, 'space')}")
        for field in NUMBERS if district.epic and city.tracked else ():
            if given.need == f"{name}.{field}" and getattr(card, field) is None:
                level = checked(*range(1, TOP_OF_A_TRACK + 1), *["infinite"] * (field == "health"))
                return _learn(city, index, replace(card, **{field: level}), f"{field.replace('_', ' ')} {level}")
    for track in TRACKS:
        row = city.board.row(track)
        if given.need == f"track.{track}.{len(row.slots) + 1}" and not row.spaces and len(row.slots) < LONGEST_ROW:
            if (icons := checked(*range(10), "end")) == "end":
                return _set_track(city, track, replace(row, partial=False), "the row ends there")
            row = replace(row, slots=(*row.slots, icons), partial=True)
            return _set_track(city, track, row, f"space {len(row.slots)} shows {icons}")
    raise Stale(_ANSWERED)


def _set_research(city: City, research: int) -> Step[City]:
    after = city.with_board(replace(city.board, research=research))
    after = after.with_steelheart(research=research) if city.tracked else after
    return Step(after, (Learned("Steelheart", f"he starts with {research} research"),))


def _set_group_size(city: City, size: int) -> Step[City]:
    fact = f"enforcement goes out in groups of {size}"
    return Step(city.with_board(replace(city.board, group_size=size)), (Learned("Steelheart", fact),))


def _set_supply(city: City, field: str, number: int) -> Step[City]:
    fact = {
        "base": f"the base has {count(number, 'step')}",
        "research": f"research goes up to {number}",
        "health": f"health goes up to {number}",
    }.get(field, f"{number} {field}")
    return Step(changed(city, f"pack.supply.{field}", number), (Learned("the box", fact),))
