"""Beside the cards: the next printed number or total to ask for. Each is one tap."""

from collections.abc import Iterable, Iterator

from companion.engine import Model

from .challenge import challenge
from .pack import ABILITIES, CARDS, COLOURS, HIGHEST, MOST_DRAGONS, PERILS, TIERS, TOP_LEVEL, Enemy
from .state import DRAGON, FINAL_JOURNEY, Campaign
from .terms import TERMS

DONE = "done"
_TIER_NAMES = ("lowest", "middle", "highest")


class Need(Model, frozen=True):
    """A question and its keys, each a value and its words. With `typed`, any number in that range will do too."""

    name: str
    what: str
    prompt: str
    keys: tuple[tuple[int | str, str], ...]
    typed: tuple[int, int] | None = None

    def accepts(self, value: int | str) -> bool:
        if self.typed and isinstance(value, int):
            return self.typed[0] <= value <= self.typed[1]
        return any(value == key for key, _ in self.keys)


def need(state: Campaign) -> Need | None:
    if not state.box:
        return None
    answered = {name for name, _ in state.answers}
    return next((each for each in _needs(state) if each.name not in answered or each.name == "extra"), None)


def extras(state: Campaign) -> list[str]:
    return [str(value) for name, value in state.answers if name == "extra"]


def _needs(state: Campaign) -> Iterable[Need]:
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
            keys = (("yes", "I soaked it all"), ("no", "I could not"))
            return [Need("soaked", "Soaked", f"Can your hand soak {state.damage} damage, each card once?", keys)]
        case "score":
            prompt = "Add up the levels of all your cards. What is the sum?"
            return [_number("score", "Sum of the levels", range(24, 54), prompt, CARDS * TOP_LEVEL)]
    return ()


def _number(name: str, what: str, keys: range, prompt: str = "", highest: int = HIGHEST, least: int = 0) -> Need:
    return Need(name, what, prompt or f"{what}?", tuple((key, str(key)) for key in keys), (least, highest))


def _colour(state: Campaign, name: str, what: str) -> Need:
    keys = tuple((colour, TERMS[state.edition][colour].capitalize()) for colour in COLOURS)
    return Need(name, what, f"{what}?", keys)


def _enemy(state: Campaign) -> Iterator[Need]:
    yield _number("hp", "Its HP", range(1, 25), least=1)
    yield _number("initiative", "Its initiative", range(18))
    yield _number("damage", "Its damage", range(1, 13))
    yield _colour(state, "colour", "The colour of its damage")
    yield _number("xp", "Its XP", range(1, 19))
    yield from _extras(state, "Any ability or armour?", ABILITIES, armour=True)


def _journey(state: Campaign) -> Iterator[Need]:
    yield _number("mp", "Its MP", range(1, 25), least=1)
    yield _colour(state, "colour", "Its colour")
    yield _number("time", "Its time penalty", range(6))
    yield _number("xp", "Its XP", range(1, 19))
    yield from _extras(state, "Any peril?", PERILS, armour=False)


def _dragon(state: Campaign) -> Iterator[Need]:
    dragons = state.pack.dragons
    new = COLOURS if len(dragons) < MOST_DRAGONS else ()
    keys: list[tuple[int | str, str]] = [(index, dragon.name) for index, dragon in enumerate(dragons)]
    keys += [(colour, f"{TERMS[state.edition][colour].capitalize()} (new)") for colour in new]
    yield Need("dragon", "Dragon", "Which dragon did you choose?", tuple(keys))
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


def _extras(state: Campaign, prompt: str, traits: Iterable[str], *, armour: bool) -> Iterator[Need]:
    """Any number of abilities, perils and armours, until the player says that is all."""
    chosen = extras(state)
    shields = {f"armour {colour}": f"{TERMS[state.edition][colour].capitalize()} armour" for colour in COLOURS}
    for name, what in shields.items():
        if name in chosen:
            yield _number(name, what, range(1, 13), f"How much {what.lower()}?", least=1)
    if DONE not in chosen:
        keys = {trait: trait.capitalize() for trait in traits} | (shields if armour else {})
        left = [(key, words) for key, words in keys.items() if key not in chosen]
        yield Need("extra", "Also", prompt, (*left, (DONE, "That is all" if chosen else "None")))


def _totals(state: Campaign) -> Iterator[Need]:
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
        keys = (("yes", "Give it up"), ("no", "Keep it, and be hit"))
        yield Need("give-up", f"{reserve} given up", f"It is ranged. Give up your {reserve} to dodge?", keys)
