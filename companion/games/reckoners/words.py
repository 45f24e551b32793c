"""The log's sentences, and the names of symbols."""

from collections import Counter
from collections.abc import Iterable, Sequence

from companion.engine import Event, count, listed

from . import events
from .epic_phase import Happened
from .pack import Card, Rewards
from .symbols import SYMBOLS_ON, meaning

_EFFECTS = {
    "attack-enforcement": "attack enforcement",
    "attack-epic": "attack Epic",
    "remove-barricade": "remove a barricade",
    "slip": "move past barricades",
    "turn-die": "turn a die",
    "rescue": "restore population",
    "hide": "base marker up",
}
_WHY = {
    None: "",
    "gift": " (a gift)",
    "overflow": " (a bracket at the end of its row)",
    "no-enforcement": " (no enforcement left in the supply)",
    "no-barricade": " (no barricade left in the supply)",
    "no-rise": " (a fortify that could not rise)",
}
_STAGES = {
    "prologue": "The prologue begins.",
    "reckoners": "Round {}: the Reckoner phase begins.",
    "spend": "All dice are kept, and the team spends them.",
    "buy": "The team may buy.",
    "phase": "Round {}: the Epic phase begins.",
}


def symbol_name(symbol: str) -> str:
    """A row's symbol: "2 population", "gift of fortify"."""
    means = meaning(symbol)
    name = f"Steelheart's {means.track} track" if means.track else means.kind
    return ("gift of " if means.gift else "") + (f"{means.times} {name}" if means.times > 1 else name)


def face_name(face: str) -> str:
    symbols = SYMBOLS_ON.get(face, (face,))
    return ("double " if len(symbols) > 1 else "") + _EFFECTS.get(symbols[0], symbols[0])


def effects_named(effects: Iterable[str]) -> str:
    return listed(face_name(effect) + (f" ×{times}" if times > 1 else "") for effect, times in Counter(effects).items())


def rewards_named(rewards: Rewards) -> str:
    parts = [
        rewards.research and f"{rewards.research} research on Steelheart",
        rewards.enforcement and f"{rewards.enforcement} enforcement to remove",
        rewards.contain and count(rewards.contain, "contain"),
        rewards.plan and count(rewards.plan, "plan token"),
        rewards.money and f"${rewards.money}",
    ]
    return listed(filter(None, parts)) or "nothing"


def card_text(card: Card) -> str:
    when = {"permanent": "Permanent", "free": "Once a round"}.get(
        card.use, f"Once a round, for one {face_name(card.use)} die"
    )
    does = effects_named(card.gives) + (", in any district" if card.anywhere and card.gives else "")
    if card.die:
        does = f"one more die, with a double {face_name(card.die)}"
    return f"{when}{': ' if does else ''}{does}. {card.text}".strip()


def tell(event: Event, names: Sequence[str]) -> str:
    match event:
        case Happened():
            return happened(event)
        case events.Did():
            return f"{event.who} {_did(event)}{f' (with {event.paid})' if event.paid else ''}."
        case events.Began(districts, steelheart):
            return f"The city has {districts} districts. Steelheart starts in district {steelheart + 1}, at random."
        case events.Reached(stage, number):
            return _STAGES[stage].format(number)
        case events.Learned(about, fact):
            return f"Remembered for {about}: {fact}."
        case events.Arrived(epic, district, bracket):
            return f"{epic} is in district {district + 1}, with {count(bracket, 'symbol')} showing."
        case events.Reshuffled():
            return "The Epic deck is empty, so the discards are shuffled into a new one."
        case events.Offered(cards):
            return f"New on offer: {listed(cards)}."
        case events.Chose(seat, character):
            return f"{names[seat]} plays {character}."
        case events.Placed(who, district):
            return f"{who} starts in district {district + 1}."
        case events.TookBack(seat):
            return f"{names[seat]} takes that choice back."
        case events.Rolled(who, roll, faces):
            return f"{who} rolls {listed(map(face_name, faces))} (roll {roll} of 3)."
        case events.Kept(who, faces, released):
            return f"{who} {'puts back' if released else 'keeps'} {listed(map(face_name, faces))}."
        case events.Picked(who, face):
            return f"{who} takes up {face}." if face else f"{who} puts it down again."
        case events.UsedCard(who, card, paid, text):
            return f"{who} uses {card}{f', for {paid}' if paid else ''}. {text}".strip()
        case events.Wasted(effects):
            return f"Not used, and lost: {effects_named(effects)}."
        case events.Weakened(name, health):
            return f"{name} is weakened, and has {health} health."
        case events.Defeated(name):
            return f"{name} is defeated. Enforcement and barricades stay."
        case events.Finished(seat):
            return f"{names[seat]} is done spending."
        case events.Rewarded(epic, rewards):
            return f"Defeating {epic} gives {rewards_named(rewards)}."
        case events.Bought(who, card, cost, left):
            return f"The team buys {card} for {who} for ${cost}, and has ${left}."
        case events.Paid(amount, left):
            return f"The team pays ${amount}, and has ${left}."
        case events.ThrewOut(left):
            return f"The team pays $1 to throw out the cards on offer, and has ${left}."
        case events.BoughtBack(who, left):
            return f"The team pays $2 to buy back a die for {who}, and has ${left}."
        case events.GaveUp(who, coloured):
            return f"{who} gives up a {'coloured' if coloured else 'white'} die."
        case events.Reopened():
            return "The board was different, so the Epic phase is taken back. Its die and its new Epics stay."
        case events.Ended(won):
            return "Steelheart falls. The Reckoners win!" if won else "The population is gone. The Reckoners lose."
    raise TypeError(event)


def happened(step: Happened) -> str:
    district = f"district {(step.district or 0) + 1}"
    match step.what:
        case "arrives":
            return f"{step.by} arrives in {district}, with 1 symbol showing."
        case "moves":
            return f"Steelheart's die shows {step.amount}: he moves clockwise to {district}."
        case "bracket":
            did = f"its bracket moves {step.amount} right, to show {step.total}"
        case "population":
            did = f"population −{step.amount}, to {step.total}"
        case "fortify":
            risen = [f"{name} to {to}" for name, to in (("research", step.research), ("health", step.health)) if to]
            did = f"fortify in {district}{', ' if risen else ''}{listed(risen)}"
        case "enforcement":
            did = f"{step.amount} enforcement to {district}, making {step.total}"
        case "barricade":
            did = f"{count(step.amount, 'barricade')} to {district}, making {step.total}"
        case "base":
            did = f"the base marker moves down, to {step.total} from the top"
        case "base-found":
            did = "the base is found, so the team gives up a die and the marker returns to the top"
        case "track":
            did = f"Steelheart's {step.track} bracket moves right, to show {step.total}"
    return f"{step.by}: {did}{_WHY[step.why]}."


def _did(did: events.Did) -> str:
    district = f"district {did.target + 1}" if isinstance(did.target, int) else ""
    return {
        "money": f"earns $1, making ${did.left}",
        "plan": "gains a plan token for a later round",
        "attack-enforcement": f"removes 1 enforcement from {district}, leaving {did.left}",
        "contain": f"contains {did.on}, whose bracket now shows {did.left}",
        "research": f"researches {did.on}, leaving {did.left}",
        "attack-epic": f"attacks {did.on}, leaving {did.left} health",
        "move": f"moves to {district}",
        "slip": f"slips past any barricades to {district}",
        "remove-barricade": f"removes a barricade from {district}, leaving {did.left}",
        "turn-die": f"turns a die to {face_name(did.on)}",
        "rescue": f"raises the population to {did.left}",
        "hide": f"moves the base marker up, to {did.left} from the top",
    }[did.effect]
