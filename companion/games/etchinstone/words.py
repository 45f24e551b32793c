"""The log's sentences, and the phrases that the pages share with it."""

from collections.abc import Sequence

from companion.engine import Event, count, listed

from . import moves
from .outcome import total
from .pack import REGIONS
from .state import FINAL_JOURNEY, KNOCK_OUT_DISCARDS, TRASHED, Outcome, Terms
from .terms import TERMS, effect

VICTORIES = {
    "complete": "Complete victory",
    "narrow": "Narrow victory",
    "defeat": "Defeat",
    "through": "Tier reached",
    "lost": "Below the lowest tier",
}
ENDINGS = {
    "dragon slain": "The dragon is slain",
    "lost on the final journey": "Lost on the final journey",
    "too weak an attack": "The attack was too weak",
    "felled by the dragon": "Felled by the dragon",
}


def stage_name(stage: int) -> str:
    return f"Region {stage}" if stage <= REGIONS else "The final journey" if stage == FINAL_JOURNEY else "The dragon"


def summed(terms: Terms) -> str:
    """The terms written out as a sum, with its total."""
    if len(terms) < 2:
        return str(total(terms))
    signed = "".join(f" {'−' if term < 0 else '+'} {abs(term)}" for term in terms[1:])
    return f"{terms[0]}{signed} = {total(terms)}"


def consequences(outcome: Outcome, edition: str) -> list[str]:
    """What an outcome costs and brings, in the order that it is carried out."""
    terms = TERMS[edition]
    colour = f"{terms[outcome.colour]} " if outcome.colour else ""
    parts = (
        (outcome.time, f"discard {outcome.time} for time"),
        (outcome.damage, f"soak {outcome.damage} {colour}damage"),
        (outcome.xp, f"spend {outcome.xp} XP"),
        (outcome.reserve_lost, f"lose the {terms['reserve']}"),
        (outcome.poison, f"{outcome.poison} poison to come"),
    )
    return [words for happens, words in parts if happens]


def tell(event: Event, names: Sequence[str]) -> str:
    match event:
        case moves.Began(edition, dragon):
            return f"{names[0]} sets out{f' to find {dragon}' if dragon else ''}, by the {edition} rules."
        case moves.StageBegan(stage, name, hand):
            title = stage_name(stage) + (f": {name}" if name and name != stage_name(stage) else "")
            return f"{title}." if hand is None else f"{title}. The hand is {count(hand, 'card')}."
        case moves.Faced(encounter, name, circumstance):
            called = "" if name.casefold() == encounter else f", {name}"
            return f"Next is {encounter}{called}{f' ({circumstance})' if circumstance else ''}."
        case moves.FirstMet(encounter, circumstance):
            return f"{names[0]} meets {encounter}{f' ({circumstance})' if circumstance else ''} for the first time."
        case moves.Placed(edition, card, role):
            return f"{card} is the {TERMS[edition][role]}."
        case moves.TookBack(card):
            return f"{card or 'The last answer'} is taken back."
        case moves.Played(edition, roles, ether):
            cards = listed(f"{card} as {TERMS[edition][role]}" for role, card in roles)
            return f"{names[0]} plays {cards}, for the {'ether' if ether else 'neutral'} action."
        case moves.Resolved(edition, outcome):
            return _resolved(outcome, edition)
        case moves.Soaked(card, soaked, level, left):
            fate = "is trashed" if level == TRASHED else f"drops to level {level}"
            return f"{card} soaks {soaked} and {fate}{f': {left} damage left' if left else ''}."
        case moves.KnockedOut(left):
            return f"Knocked out by the last {left} damage: discard the hand and {KNOCK_OUT_DISCARDS} more cards."
        case moves.Poisoned(damage, region_ends):
            return (
                f"Poison does {damage} damage to {'this hand, as the region ends' if region_ends else 'the new hand'}."
            )
        case moves.Upgraded(card, level, cost, left):
            return f"{card} rises to level {level} for {cost} XP{f': {left} left' if left else ''}."
        case moves.XpLost(xp):
            return f"{xp} unspent XP is lost."
        case moves.Diverted(card):
            return f"{names[0]} diverts, discarding {card} and the Key Card."
        case moves.Regrouped(card):
            return f"{names[0]} regroups: {card} is discarded, and the rest are shuffled."
        case moves.Noted(what, value):
            return f"{what}: {value}."
        case moves.Learned(name, level):
            return f"{name}{f' at level {level}' if level else ''} is remembered."
        case moves.Held(cards, whole):
            return f"The hand is {listed(cards)}." if whole else f"{listed(cards)} is in the hand."
        case moves.PassedOver(what):
            return f"Left open: {what}."
        case moves.Settled():
            return "With that, the encounter is over."
        case moves.Ended(ending, score):
            return f"{ENDINGS[ending]}. The cards' levels add up to {score}."
    raise TypeError(event)


def _resolved(outcome: Outcome, edition: str) -> str:
    told = [
        f"{outcome.kind.capitalize()} {summed(outcome.action)} against {outcome.target}:",
        f"{VICTORIES[outcome.victory].lower()}.",
    ]
    if outcome.to_beat is not None:
        who = "it strikes first" if outcome.struck_first else "you are in time"
        told.append(f"Initiative {summed(outcome.initiative)} against {outcome.to_beat}: {who}.")
    told += [f"{name.capitalize()}: {effect(name, edition)}" for name in outcome.effects]
    if follows := consequences(outcome, edition):
        told.append(f"So: {listed(follows)}.")
    return " ".join(told)
