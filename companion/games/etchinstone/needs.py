"""Beside the cards: the next printed number or total to ask for. Each is one tap."""

from collections.abc import Iterable, Iterator

from companion.engine import Answer, Ask, Key, keys_for

from .challenge import challenge
from .pack import ABILITIES, CARDS, COLOURS, HIGHEST, MOST_DRAGONS, PERILS, TIERS, TOP_LEVEL, Enemy
from .state import DRAGON, FINAL_JOURNEY, Campaign
from .terms import TERMS

DONE = "done"
_TIER_NAMES = ("lowest", "middle", "highest")


def need(state: Campaign) -> Ask | None:
    if not state.box:
        return None
    answered = {name for name, _ in state.answers}
    return next((each for each in _needs(state) if each.need not in answered or each.need == "extra"), None)


def extras(state: Campaign) -> list[str]:
    return [str(value) for name, value in state.answers if name == "extra"]


def _needs(state: Campaign) -> Iterable[Ask]:
    match state.phase:
        case "learn" if state.in_finale:
            return _dragon(state)
        case "learn":
            return _enemy(state) if str(state.encounter).startswith("enemy") else _journey(state)
        case "play" if not state.named:
            return _totals(state)
        case "play" if state.stage == FINAL_JOURNEY and not state.retail:
            return [_number("reference", "Reference card's boost", range(12), "The boost on top of the deck?")]
        case "soak" if not state.named:
            keys = {"yes": "I soaked it all", "no": "I could not"}
            return [_key("soaked", "Soaked", f"Can your hand soak {state.damage} damage, each card once?", keys)]
        case "score":
            prompt = "Add up the levels of all your cards. What is the sum?"
            return [_number("score", "Sum of the levels", range(24, 54), prompt, CARDS * TOP_LEVEL)]
    return ()


def _number(name: str, what: str, keys: range, prompt: str = "", highest: int = HIGHEST, least: int = 0) -> Ask:
    return Ask(Answer(name), "number", prompt or f"{what}?", keys_for(keys), (least, highest), what)


def _key(name: str, what: str, prompt: str, keys: dict[str, str]) -> Ask:
    return Ask(Answer(name), "key", prompt, keys_for(keys), what=what)


def _colour(state: Campaign, name: str, what: str) -> Ask:
    return _key(name, what, f"{what}?", {colour: TERMS[state.edition][colour].capitalize() for colour in COLOURS})


def _enemy(state: Campaign) -> Iterator[Ask]:
    yield _number("hp", "Its HP", range(1, 25), least=1)
    yield _number("initiative", "Its initiative", range(18))
    yield _number("damage", "Its damage", range(1, 13))
    yield _colour(state, "colour", "The colour of its damage")
    yield _number("xp", "Its XP", range(1, 19))
    yield from _extras(state, "Any ability or armour?", ABILITIES, armour=True)


def _journey(state: Campaign) -> Iterator[Ask]:
    yield _number("mp", "Its MP", range(1, 25), least=1)
    yield _colour(state, "colour", "Its colour")
    yield _number("time", "Its time penalty", range(6))
    yield _number("xp", "Its XP", range(1, 19))
    yield from _extras(state, "Any peril?", PERILS, armour=False)


def _dragon(state: Campaign) -> Iterator[Ask]:
    dragons = state.pack.dragons
    new = COLOURS if len(dragons) < MOST_DRAGONS else ()
    keys = [Key(index, dragon.name) for index, dragon in enumerate(dragons)]
    keys += [Key(colour, f"{TERMS[state.edition][colour].capitalize()} (new)") for colour in new]
    yield Ask(Answer("dragon"), "key", "Which dragon did you choose?", tuple(keys), what="Dragon")
    if isinstance(dict(state.answers).get("dragon"), int):
        return
    yield _colour(state, "journey_colour", "The colour of its journey")
    for tier in range(TIERS):
        yield _number(f"move {tier}", f"Move for the {_TIER_NAMES[tier]} tier", range(14, 44), least=1)
        yield _number(f"time {tier}", "That tier's time penalty", range(12))
    yield _number("initiative", "Its initiative", range(6, 24))
    yield _number("initial_attack", "Its damage if you lose initiative", range(1, 19))
    for tier in range(TIERS):
        yield _number(f"attack {tier}", f"Attack for the {_TIER_NAMES[tier]} tier", range(14, 44), least=1)
        yield _number(f"damage {tier}", "That tier's damage", range(24))
    yield from _extras(state, "Any armour?", (), armour=True)


def _extras(state: Campaign, prompt: str, traits: Iterable[str], *, armour: bool) -> Iterator[Ask]:
    """Any number of abilities, perils and armours, until the player says that is all."""
    chosen = extras(state)
    shields = {f"armour {colour}": f"{TERMS[state.edition][colour].capitalize()} armour" for colour in COLOURS}
    for name, what in shields.items():
        if name in chosen:
            yield _number(name, what, range(1, 13), f"How much {what.lower()}?", least=1)
    if DONE not in chosen:
        keys = {trait: trait.capitalize() for trait in traits} | (shields if armour else {})
        left = {key: words for key, words in keys.items() if key not in chosen}
        yield _key("extra", "Also", prompt, left | {DONE: "That is all" if chosen else "None"})


def _totals(state: Campaign) -> Iterator[Ask]:
    facing, reserve = challenge(state), TERMS[state.edition]["reserve"]
    foe = facing.foe
    prompt = "Your attack, with boost, less armour?" if facing.armour else f"Your {facing.wants}, with boost?"
    yield _number("action", f"Your {facing.wants}", range(12, 42) if state.in_finale else range(1, 25), prompt)
    if facing.wants == "attack":
        yield _number("initiative", "Your initiative", range(4, 28) if state.stage == DRAGON else range(18))
    if "steep" in facing.traits:
        yield _number("reserve", f"Your {reserve}'s boost", range(12), f"It is steep. Your {reserve}'s boost?")
    quicker = isinstance(foe, Enemy) and int(dict(state.answers).get("initiative", 0)) >= foe.initiative
    if "ranged" in facing.traits and quicker:
        keys = {"yes": "Give it up", "no": "Keep it, and be hit"}
        yield _key("give-up", f"{reserve} given up", f"It is ranged. Give up your {reserve} to dodge?", keys)
