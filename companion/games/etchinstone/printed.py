"""The printed facts that the table may correct, the latest first. The owner's pack is mended too."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from companion.engine import Field, IllegalAction, ListOf, Number, OneOf, Text, changed

from .pack import ABILITIES, COLOURS, ENCOUNTERS, HIGHEST, KINDS, PERILS, Armour, Colour, Dragon, Encounter, Enemy
from .state import Campaign, Foe
from .terms import TERMS

_ANY, _POSITIVE = Number(0, HIGHEST), Number(1, HIGHEST)


def as_named(values: tuple[Any, ...]) -> tuple[tuple[Any, str], ...]:
    return tuple((value, str(value or "none")) for value in values)


def colours(state: Campaign) -> tuple[tuple[Any, str], ...]:
    return tuple((colour, TERMS[state.edition][colour]) for colour in COLOURS)


_KIND, _COST = OneOf(as_named(KINDS)), OneOf(as_named((None, *range(1, HIGHEST + 1))))
_ABILITIES, _PERILS = (ListOf(as_named(traits), len(traits)) for traits in (ABILITIES, PERILS))


def fields(state: Campaign) -> Iterator[Field[Campaign]]:
    """Those in play, and those of the latest encounters. Beside the cards, also the rest of this region's."""
    if state.in_finale and state.dragon is not None:
        dragon = state.pack.dragons[state.dragon]
        yield from _foe(state, f"pack.dragons.{state.dragon}", dragon, dragon.name)
    met = [(state.stage, state.encounter)] if state.encounter else []
    others = [(state.stage, encounter) for encounter in ENCOUNTERS if state.box]
    for stage, encounter in dict.fromkeys((*met, *state.recent_foes, *others)):
        yield from _encounter(state, stage, encounter)
    held = ((card, state.levels[card]) for card in state.hand)
    for card, level in dict.fromkeys((*held, *state.recent_faces)):
        yield from _face(state, card, level)
    for card, each in enumerate(state.pack.cards):
        put, tell = partial(_rename, card), "{} is now called {}.".format
        yield Field(f"pack.cards.{card}.name", each.name, Text(), "Card names", put=put, tell=tell)


def _encounter(state: Campaign, stage: int, encounter: Encounter) -> Iterator[Field[Campaign]]:
    """A fact is followed into the past by its title, so no two foes may share one."""
    if (region := state.pack.region(stage)) and (foe := region.foe(encounter)):
        place = (
            f"enemies.{region.enemies.index(foe)}"
            if isinstance(foe, Enemy)
            else f"journeys.{region.journeys.index(foe)}"
        )
        called = foe.name if foe.name.casefold() == encounter else f"{foe.name}, {encounter}"
        path = f"pack.regions.{state.pack.regions.index(region)}.{place}"
        yield from _foe(state, path, foe, f"{called} of region {stage}")


def _foe(state: Campaign, path: str, foe: Foe, group: str) -> Iterator[Field[Campaign]]:
    colour = OneOf(colours(state))
    rows: list[tuple[str, str, Any]]
    if isinstance(foe, Enemy):
        rows = [("hp", "HP", _POSITIVE), ("initiative", "Initiative", _ANY), ("damage", "Damage", _ANY)]
        rows += [("colour", "Colour", colour), ("xp", "XP", _ANY), ("abilities", "Abilities", _ABILITIES)]
    elif isinstance(foe, Dragon):
        rows = [("colour", "Colour", colour), ("journey_colour", "Journey's colour", colour)]
        rows += [("initiative", "Initiative", _ANY), ("initial_attack", "Initial attack", _ANY)]
        for part, total, penalty in (("journey", "Move", "Time"), ("fight", "Attack", "Damage")):
            for tier in range(len(getattr(foe, part))):
                rows.append((f"{part}.{tier}.at_least", f"{total} for tier {tier + 1}", _POSITIVE))
                rows.append((f"{part}.{tier}.penalty", f"{penalty} at tier {tier + 1}", _ANY))
    else:
        rows = [("mp", "MP", _POSITIVE), ("colour", "Colour", colour), ("time", "Time penalty", _ANY)]
        rows += [("xp", "XP", _ANY), ("perils", "Perils", _PERILS)]
    for name, label, kind in rows:
        yield Field(f"{path}.{name}", label, kind, group, printed=True)
    if isinstance(foe, Enemy | Dragon):
        for each, words in colour.options:
            get, put = partial(_armour, foe.armour, each), partial(_put_armour, f"{path}.armour", foe.armour, each)
            yield Field(f"{path}.armour.{each}", f"{words.capitalize()} armour", _ANY, group, get, put, printed=True)


def _armour(armour: tuple[Armour, ...], colour: Colour, _: Campaign) -> int:
    return sum(each.value for each in armour if each.colour == colour)


def _put_armour(path: str, armour: tuple[Armour, ...], colour: Colour, state: Campaign, value: int) -> Campaign:
    values = {each.colour: each.value for each in armour} | {colour: value}
    return changed(state, path, tuple(Armour(each, values[each]) for each in COLOURS if values.get(each)))


def _face(state: Campaign, card: int, level: int) -> Iterator[Field[Campaign]]:
    printed, colour = state.pack.cards[card], OneOf(colours(state))
    if (face := printed.at(level)) is None:
        return
    rows: tuple[tuple[str, str, Any], ...] = (
        ("colour", "Colour", colour),
        ("neutral", "Neutral action", _POSITIVE),
        ("neutral_kind", "Neutral action's kind", _KIND),
        ("ether", "Ether action", _POSITIVE),
        ("ether_kind", "Ether action's kind", _KIND),
        ("ether_colour", "Ether action's colour", colour),
        ("initiative", "Initiative", _ANY),
        ("boost", "Boost", _ANY),
        ("armour", "Armour", _ANY),
        ("armour_colour", "Armour's colour", OneOf(((None, "none"), *colour.options))),
        ("upgrade", "Upgrade cost", _COST),
    )
    path = f"pack.cards.{card}.levels.{printed.levels.index(face)}"
    for name, label, kind in rows:
        yield Field(f"{path}.{name}", label, kind, f"{printed.name}, level {level}", printed=True)


def _rename(card: int, state: Campaign, name: str) -> Campaign:
    old = state.card_name(card)
    if not name:
        raise IllegalAction("Give the card a name, to find it again.")
    if any(each.name != old and each.name.casefold() == name.casefold() for each in state.pack.cards):
        raise IllegalAction(f"Another card is called {name}.")
    if last := state.last:
        turned = tuple((name if each == old else each, level) for each, level in last.turned)
        state = replace(state, last=replace(last, turned=turned, kept=name if last.kept == old else last.kept))
    return changed(state, f"pack.cards.{card}.name", name)
