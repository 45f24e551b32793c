"""The campaign, for the ear. The player's eyes are on the cards, so it says what to do with them."""

from collections.abc import Iterator, Sequence

from companion.engine import Event, Question, Seat, spoken

from . import moves
from .challenge import challenge
from .pack import Enemy, Journey
from .sets import placements
from .state import FINAL_JOURNEY, KNOCK_OUT_DISCARDS, TRASHED, Campaign, Outcome
from .terms import TERMS
from .words import ENDINGS, VICTORIES, stage_name


def call(state: Campaign, events: Sequence[Event]) -> str:
    return " ".join(line for event in events for line in _lines(state, event))


def _lines(state: Campaign, event: Event) -> Iterator[str]:
    match event:
        case moves.StageBegan(stage) if not state.box or stage < FINAL_JOURNEY:
            yield f"{stage_name(stage)}." + " Shuffle, and draw four." * state.box
        case moves.StageBegan(stage) if stage == FINAL_JOURNEY:
            yield f"The final journey. Shuffle, and draw {spoken(state.hand_size)}."
        case moves.StageBegan():
            yield "Draw the rest, for the dragon."
        case moves.Faced(_, name, circumstance):
            yield _target(state) if state.box else f"{name}."
            if circumstance:
                yield f"{circumstance.capitalize()}."
        case moves.Resolved(edition, outcome):
            yield "Victory." if outcome.victory == "complete" else f"{VICTORIES[outcome.victory]}."
            if state.box and state.last:
                yield from _to_do(outcome, TERMS[edition], state.last.by_totals, state.phase == "soak")
        case moves.Soaked(card, _, level) if level == TRASHED:
            yield f"Trash {card}." if state.box else f"{card} is trashed."
        case moves.Soaked(card, _, level) | moves.Upgraded(card, level) if state.box:
            yield f"{card} to {spoken(level)}."
        case moves.KnockedOut():
            yield "Knocked out." + f" Discard the hand and {spoken(KNOCK_OUT_DISCARDS)} more." * state.box
        case moves.Poisoned():
            yield "Poison."
        case moves.Ended("dragon slain"):
            yield f"{ENDINGS['dragon slain']}."


def _target(state: Campaign) -> str:
    """The app's own number is called, so that a wrong one is heard."""
    foe = state.foe
    return (
        f"HP {spoken(foe.hp)}."
        if isinstance(foe, Enemy)
        else f"MP {spoken(foe.mp)}."
        if isinstance(foe, Journey)
        else ""
    )


def _to_do(outcome: Outcome, terms: dict[str, str], by_totals: bool, asked_to_soak: bool) -> Iterator[str]:
    if outcome.time:
        yield f"Discard {spoken(outcome.time)}."
    if outcome.damage and by_totals and not asked_to_soak:
        yield f"Soak {_damage(outcome.damage, terms.get(outcome.colour or ''))}."
    if outcome.xp and by_totals:
        yield f"{spoken(outcome.xp).capitalize()} XP."
    if outcome.reserve_lost:
        yield f"Lose the {terms['reserve']}."
    if outcome.poison:
        yield f"Poison {spoken(outcome.poison)}, next hand."


def _damage(amount: int, colour: str | None) -> str:
    return f"{spoken(amount)} {colour}" if colour else spoken(amount)


def cue(state: Campaign, seat: Seat, question: Question) -> str:
    terms = TERMS[state.edition]
    if state.phase == "soak":
        soak = f"Soak {_damage(state.damage, terms.get(state.damage_colour or '') if state.box else None)}."
        return f"{soak} All soaked, or not?" if question.ask else soak
    if state.phase == "upgrade":
        return f"{spoken(state.xp).capitalize()} XP. Second skips."
    if state.phase == "meet":
        return "Next encounter?"
    if question.ask is None:
        return _building(state, question)
    match question.ask.need:
        case "action" if len(state.hand) > 1:
            return "Next card?"
        case "action":
            return f"{challenge(state).wants.capitalize()}{', less armour' if challenge(state).armour else ''}?"
        case "initiative" if state.phase == "play":
            return "Initiative?"
        case "give-up":
            return f"Ranged. Give up the {terms['reserve']}, or be hit?"
        case "extra":
            return f"{question.prompt} Confirm if that is all."
        case "score" if state.ending:
            return f"{ENDINGS[state.ending]}. The sum of your levels?"
    return question.prompt


def _building(state: Campaign, question: Question) -> str:
    roles = (role for (_, role), _ in placements(challenge(state), state.draft) if role != "fused")
    if role := next(roles, None):
        return f"{TERMS[state.edition][role].capitalize()}?"
    if question.confirm and question.second:
        if isinstance(play := question.second.action, moves.Play) and play.give_up:
            return f"Be hit, or give up the {TERMS[state.edition]['reserve']}?"
        return "Attack, or initiative?"
    return "Confirm plays." if question.confirm else question.prompt
