"""What the table may correct. Whatever a correction can upset is a field too, so that the log says so."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from typing import Any

from msgspec.structs import replace

from companion.engine import Field, Flag, ListOf, Number, OneOf, Step, changed, without

from . import beside_cards, campaign, moves, printed
from .challenge import challenge
from .needs import need
from .pack import CARDS, CIRCUMSTANCES, ENCOUNTERS, HIGHEST, REGIONS, TOP_LEVEL
from .printed import as_named, colours
from .sets import before
from .state import (
    DRAGON,
    ENDINGS,
    LARGEST_HAND,
    LONGEST_RECORD,
    MOST_DAMAGE,
    MOST_DIVERTS,
    MOST_IN_ALL,
    SMALLEST_HAND,
    TRASHED,
    Campaign,
    Met,
)
from .terms import TERMS
from .words import VICTORIES, stage_name

_LEVELS = OneOf(((TRASHED, "trashed"), *((level, f"level {level}") for level in range(1, TOP_LEVEL + 1))))
_PLACES = OneOf((("hand", "in the hand"), ("top", "on top of the deck"), ("deck", "in the deck"), ("out", "discarded")))
_STAGES = OneOf(tuple((stage, stage_name(stage)) for stage in range(1, DRAGON + 1)))
_STEPS = {
    "shuffle": "shuffle",
    "meet": "name the encounter",
    "learn": "tap its printed numbers",
    "play": "make a set",
    "soak": "soak damage",
    "upgrade": "upgrade",
    "score": "add up the levels",
    "over": "game over",
}
_RECORD = ListOf(
    tuple(
        (Met(stage, victory), f"{name}: {words.lower()}")  # type: ignore[arg-type]
        for stage, name in _STAGES.options
        for victory, words in VICTORIES.items()
        if (victory in ("through", "lost")) == (stage > REGIONS)
    ),
    LONGEST_RECORD,
)


def fields(state: Campaign) -> Iterator[Field[Campaign]]:
    for it in chain(_campaign_fields(state), _encounter_fields(state), _card_fields(state), printed.fields(state)):
        put = partial(_refitting, it.write)
        yield Field(it.name, it.label, it.kind, it.group, it.get, put, None, it.printed, it.tally, it.tell)


def settle(state: Campaign) -> Step[Campaign]:
    """Move on, if the correction has left nothing to choose."""
    if state.phase in ("soak", "upgrade"):
        step = campaign.offer_soak(state) if state.phase == "soak" else campaign.offer_upgrade(state)
        return step if step.events or step.state.phase != "meet" else step.after(moves.Settled())
    if state.phase == "play" and not (state.box or state.in_finale) and len(state.hand) < SMALLEST_HAND:
        return campaign.draw_up(state)
    return Step(state)


def refitted(old: Campaign, new: Campaign) -> Campaign:
    """Keep the placed cards and the tapped numbers as far as they still fit. An attack never becomes a move."""
    if new.box and new.phase in ("meet", "learn", "play"):
        new = replace(new, named=new.named and len(new.hand) >= SMALLEST_HAND)
        if new.in_finale or new.encounter:
            new = replace(new, phase="play" if new.foe else "learn")
        else:
            new = replace(new, phase="meet", circumstance=None, named=False, hand=() if new.named else new.hand)
    facing = challenge(new) if new.phase == "play" and new.foe else None
    answers = () if facing and old.foe and facing.wants != challenge(old).wants else new.answers
    new = replace(new, answers=(), draft=before(facing, new.draft, None) if facing and new.named else ())
    for name, given in answers:
        if (asked := need(new)) is None or asked.need != name or not asked.accepts(given):
            break
        new = replace(new, answers=(*new.answers, (name, given)))
    return beside_cards.resolve_totals(new).state if beside_cards.naming(new) and need(new) is None else new


def _refitting(put: Callable[[Campaign, Any], Campaign], state: Campaign, value: Any) -> Campaign:
    return refitted(state, put(state, value))


def _campaign_fields(state: Campaign) -> Iterator[Field[Campaign]]:
    yield Field("stage", "Stage", _STAGES, put=_go_to)
    editions, tell = OneOf(as_named(("retail", "prototype"))), "The {1} rules apply, not the {0} rules.".format
    yield Field("edition", "Edition", editions, put=beside_cards.with_edition, tell=tell)
    dragons: tuple[tuple[Any, str], ...] = tuple(enumerate(dragon.name for dragon in state.pack.dragons))
    yield Field("dragon", "Dragon", OneOf(((None, "not yet named"), *dragons) if state.box else dragons))
    if state.box and state.stage == DRAGON:
        yield Field("dragon_hand", "Cards left for the dragon", Number(SMALLEST_HAND, LARGEST_HAND))
    if state.ending:
        yield Field("ending", "Ending", OneOf(as_named(ENDINGS)))
    if state.counted is not None:
        yield Field("counted", "Sum of the levels", Number(0, CARDS * TOP_LEVEL))
    yield Field("record", "Encounters so far", _RECORD, "Record")
    for name, label in (("xp_won", "XP won"), ("damage_taken", "Damage taken"), ("time_lost", "Time lost")):
        yield Field(name, label, Number(0, MOST_IN_ALL), "Record", tally=True)


def _encounter_fields(state: Campaign) -> Iterator[Field[Campaign]]:
    group, fighting = "This encounter", state.encounter and not state.in_finale
    yield Field("encounter", "Encounter", OneOf(as_named((None,) if state.in_finale else (None, *ENCOUNTERS))), group)
    if fighting:
        label = TERMS[state.edition]["circumstance"].capitalize()
        yield Field("circumstance", label, OneOf(as_named((None, *CIRCUMSTANCES))), group)
    steps = {state.phase, *(("play", "soak", "upgrade") if fighting and state.named else ())}
    yield Field("phase", "Next step", OneOf(tuple(each for each in _STEPS.items() if each[0] in steps)), group)
    if state.box and state.phase in ("learn", "play"):
        tapped = tuple(((name, value), f"{name.replace('_', ' ')} {value}") for name, value in state.answers)
        yield Field("answers", "Tapped so far", ListOf(tapped, len(tapped)), group)
    cards = tuple(enumerate(card.name for card in state.pack.cards))
    if state.box and cards:
        yield Field("hand", "Named hand", ListOf(cards, LARGEST_HAND), group, put=_put_hand)
    if state.phase == "play" and cards:
        placed = ListOf(tuple(cards[card] for card in _placed(state)), LARGEST_HAND)
        yield Field("draft", "Cards placed", placed, group, _placed, _put_placed)
    if state.phase in ("play", "soak", "upgrade"):
        yield Field("damage", "Damage left to soak", Number(0, MOST_DAMAGE), group)
        yield Field("damage_colour", "Its colour", OneOf(((None, "none"), *colours(state))), group)
    if state.named:
        hand = tuple(cards[card] for card in state.hand)
        yield Field("xp", "XP left to spend", Number(0, HIGHEST), group)
        soaked = tuple(cards[card] for card in dict.fromkeys((*state.hand, *state.downgraded)))
        yield Field("downgraded", "Already downgraded", ListOf(soaked, CARDS), group)
        yield Field("keep", "Card to keep", OneOf(((None, "none"), *hand)), group)
    if not state.box:
        yield Field("poison", "Poison for the next hand", Number(0, 9), group)
        yield Field("diverts", "Times diverted", Number(0, MOST_DIVERTS), group)
        if state.in_finale:
            yield Field("regrouped", "Has regrouped", Flag(), group, tell=_tell_regrouped)


def _card_fields(state: Campaign) -> Iterator[Field[Campaign]]:
    for card in range(len(state.levels)):
        name = state.card_name(card)
        yield Field(f"levels.{card}", name, _LEVELS, "Levels", put=partial(_put_level, card))
        if not state.box:
            yield Field(f"places.{card}", name, _PLACES, "Where the cards are", partial(_at, card), partial(_put, card))


def _tell_regrouped(_: bool, regrouped: bool) -> str:
    return "The one Regroup has been used." if regrouped else "The Regroup has not been used after all."


def _go_to(state: Campaign, stage: int) -> Campaign:
    """Another region keeps the cards as they lie, and the encounter. Any other change of stage begins it afresh."""
    moved = replace(state, stage=stage)
    if not (state.in_finale or moved.in_finale) and (
        moved.foe or not state.box or state.phase not in ("soak", "upgrade")
    ):
        return moved
    return replace(campaign.begin_stage(state, stage).state, answers=state.answers)


def _placed(state: Campaign) -> tuple[int, ...]:
    return tuple(card for each in state.draft for card in each.cards)


def _put_placed(state: Campaign, cards: tuple[int, ...]) -> Campaign:
    """Cards can only be taken back here, with those placed after them."""
    gone = next((card for card in _placed(state) if card not in cards), None)
    return replace(state, draft=before(challenge(state), state.draft, gone))


def _put_hand(state: Campaign, hand: tuple[int, ...]) -> Campaign:
    return replace(state, hand=hand, named=state.named or (state.phase == "play" and len(hand) >= state.hand_size))


def _put_level(card: int, state: Campaign, level: int) -> Campaign:
    state = changed(state, f"levels.{card}", level)
    if state.face(card) or (level != TRASHED and state.phase == "upgrade"):
        return state
    # Trashed, or at a level that has not been entered.
    named = state.named and not (state.box and state.phase == "play" and card in state.hand)
    return replace(_put(card, state, "out"), named=named)


def _at(card: int, state: Campaign) -> str:
    if state.phase == "shuffle" and state.levels[card] != TRASHED:
        return "deck"
    if card in state.deck:
        return "top" if card == state.deck[0] else "deck"
    return "hand" if card in state.hand else "out"


def _put(card: int, state: Campaign, place: str) -> Campaign:
    hand, deck = without(state.hand, card), without(state.deck, card)
    deck = (card, *deck) if place == "top" else (*deck, card) if place == "deck" else deck
    state = replace(state, hand=(*hand, card) if place == "hand" else hand, deck=deck)
    if place == "top" and state.phase == "play" and not state.in_finale and state.face(card):
        return campaign.read_reference(state).state
    return state
