"""Beside the cards: taking the player's answers, naming a hand, and remembering what is printed."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from companion.engine import Answer, IllegalAction, Step, changed, convert, tidy, without

from . import moves
from .campaign import begin_stage, end, face_encounter, resolve, walk_away
from .challenge import challenge
from .needs import extras, need
from .outcome import judge
from .pack import ABILITIES, CARDS, COLOURS, PERILS, TIERS, Card, Dragon, Edition, Enemy, Journey, Region
from .state import FIRST_LEVEL, SMALLEST_HAND, Campaign
from .terms import TERMS

#: The questions that only an ability or a peril brings up, and what is assumed without an answer.
_ASSUMED = {"reserve": "the {reserve}'s boost, which counts as 0", "give-up": "the {reserve}, which counts as kept"}


def meet(state: Campaign, action: moves.Meet) -> Step[Campaign]:
    """Rule 2, read from the real reference card."""
    step = _between_encounters(state, "No encounter is to be named now.")
    facing = replace(step.state, encounter=action.encounter, circumstance=action.circumstance)
    return face_or_learn(facing).after(*step.events)


def face_or_learn(state: Campaign) -> Step[Campaign]:
    if state.foe:
        return face_encounter(state)
    assert state.encounter is not None
    return Step(replace(state, phase="learn", answers=()), (moves.FirstMet(state.encounter, state.circumstance),))


def end_region(state: Campaign) -> Step[Campaign]:
    step = _between_encounters(state, "A region ends between encounters.")
    return begin_stage(step.state, state.stage + 1).after(*step.events)


def _between_encounters(state: Campaign, refusal: str) -> Step[Campaign]:
    """A mend may reopen an encounter that the real cards have left behind. The later ones must still fit."""
    if state.phase == "meet":
        return Step(state)
    if state.box and not state.in_finale and state.phase in ("soak", "upgrade"):
        return walk_away(state)
    if (asked := need(state)) and asked.need in _ASSUMED:
        return resolve_totals(state).after(moves.PassedOver(_ASSUMED[asked.need].format_map(TERMS[state.edition])))
    raise IllegalAction(refusal)


def with_edition(state: Campaign, edition: Edition) -> Campaign:
    """A real box has one edition, so its pack remembers it."""
    state = replace(state, edition=edition)
    return changed(state, "pack.edition", edition) if state.box and state.pack.edition != edition else state


def answer(state: Campaign, action: Answer) -> Step[Campaign]:
    asked, value = need(state), action.value
    assert asked is not None and not isinstance(value, tuple)  # the engine has checked it
    state = replace(state, answers=(*state.answers, (asked.need, value)))
    if need(state) or asked.need == "reference":
        return Step(state, (moves.Noted(asked.what, asked.label(value)),))
    if state.phase == "learn":
        return _learn_dragon(state) if state.in_finale else _learn_encounter(state)
    if state.phase == "play":
        return resolve_totals(state)
    if state.phase == "soak":
        return end(state, "dragon slain" if value == "yes" else "felled by the dragon")
    assert state.ending is not None
    return end(replace(state, counted=int(value)), state.ending)


def may_go_back(state: Campaign) -> bool:
    asking = state.box and state.phase in ("learn", "play")
    return asking and bool(state.answers or state.named or not state.in_finale)


def back(state: Campaign) -> Step[Campaign]:
    if not may_go_back(state):
        raise IllegalAction("There is nothing to rub out now.")
    if state.answers:
        after = replace(state, answers=state.answers[:-1], draft=())
    elif state.named:
        after = replace(state, named=False, hand=(), draft=())
    else:
        after = replace(state, phase="meet", encounter=None, circumstance=None)
    return Step(after, (moves.TookBack(),))


def naming(state: Campaign) -> bool:
    return state.box and state.phase == "play" and not state.named


def holdable(state: Campaign) -> list[tuple[int, int]]:
    """Each entered card that is not in the hand, at each level that has been entered."""
    cards = enumerate(state.pack.cards) if naming(state) else ()
    return [(index, face.level) for index, card in cards if index not in state.hand for face in card.levels]


def may_stop_naming(state: Campaign) -> bool:
    return naming(state) and len(state.hand) >= SMALLEST_HAND


def hold(state: Campaign, card: int, level: int) -> Step[Campaign]:
    if (card, level) not in holdable(state):
        raise IllegalAction("Only a card that has been entered at that level can join the hand, and only once.")
    state = replace(changed(state, f"levels.{card}", level), hand=(*state.hand, card))
    if len(state.hand) == state.hand_size:
        return stop_naming(state)
    return Step(state, (moves.Held((state.card_name(card),), whole=False),))


def stop_naming(state: Campaign) -> Step[Campaign]:
    if not may_stop_naming(state):
        raise IllegalAction("Name at least two cards of the hand first.")
    held = moves.Held(tuple(map(state.card_name, state.hand)), whole=True)
    return Step(replace(state, named=True, answers=()), (held,))


def let_go(state: Campaign, card: int) -> Step[Campaign]:
    if card not in state.hand:
        raise IllegalAction("That card is not in the hand.")
    return Step(replace(state, hand=without(state.hand, card)), (moves.TookBack(state.card_name(card)),))


def enter_card(state: Campaign, action: moves.EnterCard) -> Step[Campaign]:
    """Remember one level of a card. One that is entered while a hand is being named joins that hand."""
    name, face, cards = tidy(action.name), replace(action.face, reminder=tidy(action.face.reminder)), state.pack.cards
    if not state.box:
        raise IllegalAction("Cards are entered beside a real box, or in the pack editor.")
    if not name:
        raise IllegalAction("Give the card a name, to find it again.")
    index = next((index for index, card in enumerate(cards) if card.name.casefold() == name.casefold()), len(cards))
    if index == CARDS:
        raise IllegalAction(f"The pack already has {CARDS} action cards, and none is called {name}.")
    if index == len(cards):
        cards, state = (*cards, Card(name)), replace(state, levels=(*state.levels, FIRST_LEVEL))
    faces = sorted([face, *(old for old in cards[index].levels if old.level != face.level)], key=lambda f: f.level)
    state = changed(replace(state, draft=()), "pack.cards", changed(cards, f"{index}.levels", tuple(faces)))
    step = hold(state, index, face.level) if (index, face.level) in holdable(state) else Step(state)
    return step.after(moves.Learned(cards[index].name, face.level))


def resolve_totals(state: Campaign) -> Step[Campaign]:
    given: dict[str, Any] = dict(state.answers)
    initiative = (given["initiative"],) if "initiative" in given else ()
    give_up = given.get("give-up") == "yes"
    return resolve(state, judge(challenge(state), (given["action"],), initiative, given.get("reserve"), give_up))


def _learn_encounter(state: Campaign) -> Step[Campaign]:
    given = dict(state.answers)
    kind, number = str(state.encounter).split()
    entry = {"name": f"{kind.capitalize()} {number}", "number": int(number), "colour": given["colour"]}
    entry["xp"] = given["xp"]
    traits = [each for each in extras(state) if each in (*ABILITIES, *PERILS)]
    regions = state.pack.regions
    region = state.pack.region(state.stage) or Region(_fresh(f"Region {state.stage}", regions), state.stage)
    if kind == "enemy":
        entry |= {name: given[name] for name in ("hp", "initiative", "damage")}
        enemy = convert({**entry, "abilities": traits, "armour": _armour(state)}, Enemy, "The enemy")
        region = replace(region, enemies=tuple(sorted((*region.enemies, enemy), key=lambda each: each.number)))
    else:
        journey = convert({**entry, "mp": given["mp"], "time": given["time"], "perils": traits}, Journey, "The journey")
        region = replace(region, journeys=tuple(sorted((*region.journeys, journey), key=lambda each: each.number)))
    regions = (*(each for each in regions if each.number != region.number), region)
    learned = changed(state, "pack.regions", tuple(sorted(regions, key=lambda each: each.number)))
    return face_encounter(learned).after(moves.Learned(str(entry["name"])))


def _learn_dragon(state: Campaign) -> Step[Campaign]:
    given, dragons = dict(state.answers), state.pack.dragons
    chosen, ready = given["dragon"], replace(state, phase="play", answers=())
    if isinstance(chosen, int):
        return Step(replace(ready, dragon=chosen), (moves.Noted("Dragon", dragons[chosen].name),))
    entry = {
        "name": _fresh(f"{TERMS[state.edition][chosen].capitalize()} dragon", dragons),
        "colour": chosen,
        "journey": [{"at_least": given[f"move {n}"], "penalty": given[f"time {n}"]} for n in range(TIERS)],
        "fight": [{"at_least": given[f"attack {n}"], "penalty": given[f"damage {n}"]} for n in range(TIERS)],
        "armour": _armour(state),
        **{name: given[name] for name in ("journey_colour", "initiative", "initial_attack")},
    }
    dragon = convert(entry, Dragon, "The dragon")
    learned = changed(replace(ready, dragon=len(dragons)), "pack.dragons", (*dragons, dragon))
    return Step(learned, (moves.Learned(dragon.name),))


def _armour(state: Campaign) -> list[dict[str, Any]]:
    given = dict(state.answers)
    return [{"colour": each, "value": given[f"armour {each}"]} for each in COLOURS if f"armour {each}" in given]


def _fresh(name: str, entries: Iterable[Region | Dragon]) -> str:
    """The name, numbered if an entry has it already."""
    taken = {entry.name.casefold() for entry in entries}
    names = (name, *(f"{name} ({number})" for number in range(2, len(taken) + 2)))
    return next(each for each in names if each.casefold() not in taken)
