"""What the table may correct."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from companion.engine import Field, Flag, ListOf, Number, OneOf, Step, changed, without

from . import campaign
from .challenge import challenge
from .needs import need
from .pack import (
    ABILITIES,
    CARDS,
    CIRCUMSTANCES,
    COLOURS,
    ENCOUNTERS,
    HIGHEST,
    KINDS,
    PERILS,
    TOP_LEVEL,
    Armour,
    Colour,
    Dragon,
    Enemy,
    Journey,
)
from .state import DRAGON, ENDINGS, LONGEST_RECORD, MOST_DAMAGE, MOST_DIVERTS, TRASHED, Campaign, Met
from .terms import TERMS
from .words import VICTORIES, stage_name

Put = Callable[[Campaign, Any], Campaign]

_LEVELS = OneOf(((TRASHED, "trashed"), *((level, f"level {level}") for level in range(1, TOP_LEVEL + 1))))
_PLACES = OneOf((("hand", "in the hand"), ("top", "on top of the deck"), ("deck", "in the deck"), ("out", "discarded")))
_STEPS = OneOf((("play", "make a set"), ("soak", "soak damage"), ("upgrade", "upgrade")))
_STAGES = range(1, DRAGON + 1)
_ANY, _POSITIVE = Number(0, HIGHEST), Number(1, HIGHEST)


def fields(state: Campaign) -> Iterator[Field[Campaign]]:
    groups = (_campaign_fields, _encounter_fields, _card_fields, _foe_fields, _face_fields)
    for field in (field for group in groups for field in group(state)):
        yield Field(field.name, field.label, field.kind, field.group, field.get, partial(_keeping_entries, field.write))


def settle(state: Campaign) -> Step[Campaign]:
    """Move on, if the correction has left nothing to choose."""
    if state.phase == "soak":
        return campaign.offer_soak(state)
    if state.phase == "upgrade":
        return campaign.offer_upgrade(state)
    if state.phase == "play" and state.named and not state.in_finale and len(state.hand) < 2:
        return Step(replace(state, named=False)) if state.box else campaign.draw_up(state)
    return Step(state)


def _keeping_entries(put: Put, state: Campaign, value: Any) -> Campaign:
    """Correct, and keep what is half entered if it still holds.

    A number read off a card holds while it is still asked for. A total or a half-made set was worked out for one
    challenge, and goes when that changes.
    """
    before = replace(state, draft=(), answers=())
    after = put(before, value)
    if after.phase in ("learn", "play") and after.box:
        after = replace(after, phase="play" if after.foe else "learn")
    if (after.phase, after.named) != (before.phase, before.named):
        return after
    if after.phase == "play" and after.foe and before.foe:
        if challenge(after) == challenge(before):
            return replace(after, draft=state.draft, answers=state.answers)
        if not after.named:
            return after
    for name, given in state.answers:
        asked = need(after)
        if asked is None or asked.need != name or not asked.accepts(given):
            break
        after = replace(after, answers=(*after.answers, (name, given)))
    return after


def _named(values: tuple[Any, ...]) -> tuple[tuple[Any, str], ...]:
    return tuple((value, str(value or "none")) for value in values)


def _colours(state: Campaign) -> tuple[tuple[Any, str], ...]:
    return tuple((colour, TERMS[state.edition][colour]) for colour in COLOURS)


def _campaign_fields(state: Campaign) -> Iterator[Field[Campaign]]:
    yield Field("stage", "Stage", OneOf(tuple((stage, stage_name(stage)) for stage in _STAGES)), put=_go_to)
    yield Field("edition", "Edition", OneOf(_named(("retail", "prototype"))))
    dragons: tuple[tuple[Any, str], ...] = tuple(enumerate(dragon.name for dragon in state.pack.dragons))
    yield Field("dragon", "Dragon", OneOf(((None, "not yet named"), *dragons) if state.box else dragons))
    if state.ending:
        yield Field("ending", "Ending", OneOf(_named(ENDINGS)))
    if state.counted is not None:
        yield Field("counted", "Sum of the levels", Number(0, CARDS * TOP_LEVEL))
    entries = tuple(
        (Met(stage, victory), f"{stage_name(stage)}: {words.lower()}")  # type: ignore[arg-type]
        for stage in _STAGES
        for victory, words in VICTORIES.items()
        if (victory in ("through", "lost")) == (stage >= DRAGON - 1)
    )
    yield Field("record", "Encounters so far", ListOf(entries, LONGEST_RECORD), "Record")


def _encounter_fields(state: Campaign) -> Iterator[Field[Campaign]]:
    group = "This encounter"
    if state.encounter and not state.in_finale:
        yield Field("encounter", "Encounter", OneOf(_named(ENCOUNTERS)), group)
        label = TERMS[state.edition]["circumstance"].capitalize()
        yield Field("circumstance", label, OneOf(_named((None, *CIRCUMSTANCES))), group)
        if state.named:
            yield Field("phase", "Next step", _STEPS, group)
    if state.phase in ("play", "soak", "upgrade"):
        yield Field("damage", "Damage left to soak", Number(0, MOST_DAMAGE), group)
        yield Field("damage_colour", "Its colour", OneOf(((None, "none"), *_colours(state))), group)
    if state.named:
        hand = tuple((card, state.card_name(card)) for card in state.hand)
        yield Field("xp", "XP left to spend", _ANY, group)
        yield Field("downgraded", "Already downgraded", ListOf(hand, CARDS), group)
        yield Field("keep", "Card to keep", OneOf(((None, "none"), *hand)), group)
    if not state.box:
        yield Field("poison", "Poison for the next hand", Number(0, 9), group)
        yield Field("diverts", "Times diverted", Number(0, MOST_DIVERTS), group)
        if state.in_finale:
            yield Field("regrouped", "Has regrouped", Flag(), group)


def _foe_fields(state: Campaign) -> Iterator[Field[Campaign]]:
    """The printed numbers of this region's encounters, or of the dragon. The owner's pack is mended too."""
    if state.in_finale and state.dragon is not None:
        yield from _printed(state, f"pack.dragons.{state.dragon}", state.pack.dragons[state.dragon])
    for index, region in enumerate(state.pack.regions):
        foes: dict[str, tuple[Enemy | Journey, ...]] = {"enemies": region.enemies, "journeys": region.journeys}
        for kind, entries in foes.items() if region.number == state.stage else ():
            for place, foe in enumerate(entries):
                if state.box or foe is state.foe:
                    yield from _printed(state, f"pack.regions.{index}.{kind}.{place}", foe)


def _printed(state: Campaign, path: str, foe: Enemy | Journey | Dragon) -> Iterator[Field[Campaign]]:
    colour = OneOf(_colours(state))
    rows: list[tuple[str, str, Any]] = [("colour", "Colour", colour)]
    if isinstance(foe, Enemy):
        rows += [("hp", "HP", _POSITIVE), ("initiative", "Initiative", _ANY), ("damage", "Damage", _ANY)]
        rows += [("xp", "XP", _ANY), ("abilities", "Abilities", ListOf(_named(ABILITIES), len(ABILITIES)))]
    elif isinstance(foe, Journey):
        rows += [("mp", "MP", _POSITIVE), ("time", "Time penalty", _ANY), ("xp", "XP", _ANY)]
        rows += [("perils", "Perils", ListOf(_named(PERILS), len(PERILS)))]
    else:
        rows += [("journey_colour", "Journey's colour", colour), ("initiative", "Initiative", _ANY)]
        rows += [("initial_attack", "Initial attack", _ANY)]
        for part, tiers, total, penalty in (
            ("journey", foe.journey, "Move", "Time"),
            ("fight", foe.fight, "Attack", "Damage"),
        ):
            for tier in range(len(tiers)):
                rows.append((f"{part}.{tier}.at_least", f"{total} for tier {tier + 1}", _POSITIVE))
                rows.append((f"{part}.{tier}.penalty", f"{penalty} at tier {tier + 1}", _ANY))
    for name, label, kind in rows:
        yield Field(f"{path}.{name}", label, kind, foe.name)
    if not isinstance(foe, Journey):
        for each, words in _colours(state):
            get, put = partial(_armour, foe.armour, each), partial(_put_armour, f"{path}.armour", foe.armour, each)
            yield Field(f"{path}.armour.{each}", f"{words.capitalize()} armour", _ANY, foe.name, get, put)


def _armour(armour: tuple[Armour, ...], colour: Colour, _: Campaign) -> int:
    return sum(each.value for each in armour if each.colour == colour)


def _put_armour(path: str, armour: tuple[Armour, ...], colour: Colour, state: Campaign, value: int) -> Campaign:
    others = tuple(each for each in armour if each.colour != colour)
    return changed(state, path, (*others, Armour(colour, value)) if value else others)


def _card_fields(state: Campaign) -> Iterator[Field[Campaign]]:
    for card, level in enumerate(state.levels):
        name = state.card_name(card)
        yield Field(f"levels.{card}", name, _LEVELS, "Levels", put=partial(_put_level, card))
        if not state.box and level != TRASHED:
            yield Field(f"places.{card}", name, _PLACES, "Where the cards are", partial(_at, card), partial(_put, card))


def _face_fields(state: Campaign) -> Iterator[Field[Campaign]]:
    """The printed numbers of the cards in hand."""
    colour, kind = OneOf(_colours(state)), OneOf(_named(KINDS))
    rows: tuple[tuple[str, str, Any], ...] = (
        ("colour", "Colour", colour),
        ("neutral", "Neutral action", _POSITIVE),
        ("neutral_kind", "Neutral action's kind", kind),
        ("ether", "Ether action", _POSITIVE),
        ("ether_kind", "Ether action's kind", kind),
        ("ether_colour", "Ether action's colour", colour),
        ("initiative", "Initiative", _ANY),
        ("boost", "Boost", _ANY),
        ("armour", "Armour", _ANY),
        ("armour_colour", "Armour's colour", OneOf(((None, "none"), *_colours(state)))),
        ("upgrade", "Upgrade cost", OneOf(_named((None, *range(1, HIGHEST + 1))))),
    )
    for card, face in state.faces().items():
        path = f"pack.cards.{card}.levels.{state.pack.cards[card].levels.index(face)}"
        for name, label, values in rows:
            yield Field(f"{path}.{name}", label, values, f"{state.card_name(card)}, level {face.level}")


def _go_to(state: Campaign, stage: int) -> Campaign:
    """Another region keeps the cards as they lie. Any other change of stage begins it afresh."""
    if not state.box and not state.in_finale and stage < DRAGON - 1:
        return replace(state, stage=stage)
    return campaign.begin_stage(state, stage).state


def _put_level(card: int, state: Campaign, level: int) -> Campaign:
    state = changed(state, f"levels.{card}", level)
    if state.face(card) or (level != TRASHED and state.phase == "upgrade"):
        return state
    # Trashed, or at a level that has not been entered.
    named = state.named and not (state.box and state.phase == "play" and card in state.hand)
    return replace(_put(card, state, "out"), named=named)


def _at(card: int, state: Campaign) -> str:
    if card in state.deck:
        return "top" if card == state.deck[0] else "deck"
    return "hand" if card in state.hand else "out"


def _put(card: int, state: Campaign, place: str) -> Campaign:
    hand, deck = without(state.hand, card), without(state.deck, card)
    deck = (card, *deck) if place == "top" else (*deck, card) if place == "deck" else deck
    state = replace(state, hand=(*hand, card) if place == "hand" else hand, deck=deck)
    if place == "top" and state.phase == "play" and not state.in_finale:
        return campaign.read_reference(state).state
    return state
