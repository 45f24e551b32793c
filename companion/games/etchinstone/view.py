"""What a screen shows. Of the deck, that is its size and its top card."""

from typing import Any

from msgspec.structs import asdict

from . import beside_cards, campaign
from .best import Plan
from .challenge import challenge
from .needs import need
from .outcome import total
from .pack import ENCOUNTERS, Dragon, Enemy
from .sets import card_in, placements, slots
from .state import FINAL_JOURNEY, Campaign, Outcome, Report
from .sums import decided, outcome, ways_to_play
from .terms import TERMS, effect
from .words import ENDINGS, VICTORIES, consequences, stage_name, summed


def view(state: Campaign) -> dict[str, Any]:
    region = state.pack.region(state.stage)
    asked, last = need(state), state.last
    return {
        "mode": state.mode,
        "edition": state.edition,
        "terms": TERMS[state.edition],
        "stage": state.stage,
        "stage_name": stage_name(state.stage),
        "region": region and region.name,
        "phase": state.phase,
        "record": state.record,
        "score": state.score,
        "ending": state.ending and ENDINGS[state.ending],
        "dragon": None if state.dragon is None else state.pack.dragons[state.dragon],
        "encounter": state.encounter,
        "foe": _foe(state),
        "known": {name: region.foe(name) for name in ENCOUNTERS} if state.box and region else {},
        "deck": None if state.box else len(state.deck),
        "reference": state.deck[0] if state.deck and state.phase == "play" else None,
        "hand": state.hand,
        "named": state.named,
        "hand_size": state.hand_size,
        "cards": [_card(state, card) for card in range(len(state.levels))],
        "building": _building(state) if state.phase == "play" and state.named else None,
        "damage": state.damage,
        "xp": state.xp,
        "poison": state.poison,
        "keep": state.keep,
        "poisoned": state.phase == "soak" and state.then != "upgrade",
        "last": last and _report(state, last),
        "need": asked and {"name": asked.name, "typed": asked.typed},
        "answers": state.answers,
        "may_go_back": beside_cards.may_go_back(state),
    }


def advice(state: Campaign, plans: list[Plan]) -> dict[str, Any]:
    return {
        "plays": [
            {
                "action": plan.play,
                "outcome": _outcome(state, plan.outcome),
                "knocked_out": plan.knocked_out,
                **plan.merits._asdict(),
            }
            for plan in plans
        ]
    }


def _foe(state: Campaign) -> dict[str, Any] | None:
    foe = state.foe
    if foe is None:
        return None
    if isinstance(foe, Dragon):
        kind = "final-journey" if state.stage == FINAL_JOURNEY else "dragon"
    else:
        kind = "enemy" if isinstance(foe, Enemy) else "journey"
    reference = state.face(state.deck[0]) if state.deck and state.phase == "play" and not state.in_finale else None
    return {
        **asdict(foe),
        "kind": kind,
        "traits": [{"name": name, "effect": effect(name, state.edition)} for name in challenge(state).traits],
        "reminders": [text for text in (foe.reminder, reference and reference.reminder) if text],
    }


def _card(state: Campaign, card: int) -> dict[str, Any]:
    face = state.face(card)
    higher = state.pack.cards[card].at(state.levels[card] + 1) if state.phase == "upgrade" else None
    return {
        "name": state.card_name(card),
        "level": state.levels[card],
        "face": face and asdict(face),
        "next": higher and asdict(higher),
        "like": _colours_and_kinds(state, card) if face is None and state.box else None,
        "downgraded": card in state.downgraded,
        "soaks": campaign.soaks(face, state.damage_colour) if face else None,
    }


def _colours_and_kinds(state: Campaign, card: int) -> dict[str, Any]:
    """What another level of the card shows, to start the form for this one."""
    names = ("colour", "neutral_kind", "ether_kind", "ether_colour", "armour_colour")
    return {name: getattr(face, name) for face in state.pack.cards[card].levels[:1] for name in names}


def _building(state: Campaign) -> dict[str, Any]:
    """The sets so far, what they add up to, and once they are whole each way to play them."""
    facing = challenge(state)
    open_slots = dict.fromkeys(slot for slot, _ in placements(facing, state.draft))
    sets = decided(facing, state.draft)
    plays = () if open_slots else ways_to_play(facing, state.draft)
    return {
        "slots": [
            {"set": slot[0], "role": slot[1], "card": card_in(sets, slot), "open": slot in open_slots}
            for slot in slots(facing)
        ],
        "ether": [each.leader for each in sets if each.ether],
        "so_far": _outcome(state, outcome(facing, sets)) if sets else None,
        "plays": [_outcome(state, result) for _, result in plays],
    }


def _report(state: Campaign, last: Report) -> dict[str, Any]:
    facts = asdict(last)
    return {**_outcome(state, facts.pop("outcome")), **facts}


def _outcome(state: Campaign, result: Outcome) -> dict[str, Any]:
    return {
        **asdict(result),
        "title": VICTORIES[result.victory],
        "total": total(result.action),
        "sum": summed(result.action),
        "initiative_total": total(result.initiative),
        "initiative_sum": summed(result.initiative),
        "consequences": consequences(result, state.edition),
        "effects": [{"name": name, "effect": effect(name, state.edition)} for name in result.effects],
    }
