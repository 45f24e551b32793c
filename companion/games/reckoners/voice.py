"""The city, for the ear."""

import re
from collections.abc import Iterator, Sequence

from companion.engine import Event, Question, Seat, spoken

from . import events
from .epic_phase import Happened
from .playback import scenes
from .questions import chores
from .rolling import rolling
from .state import City
from .words import effects_named, rewards_named

_LEVELS = {
    "money": "Money",
    "attack-enforcement": "Enforcement",
    "contain": "Bracket",
    "research": "Research",
    "attack-epic": "Health",
    "remove-barricade": "Barricades",
    "rescue": "Population",
    "hide": "Base",
}
_SIGNS = {"−": "lose ", "+": "add ", " ×": " times "}


def call(city: City, happened: Sequence[Event]) -> str:
    steps = [event for event in happened if isinstance(event, Happened)]
    return _aloud(" ".join([*_phase(city, steps), *(line for event in happened for line in _lines(city, event))]))


def _phase(city: City, steps: list[Happened]) -> Iterator[str]:
    """District by district, and then where the population stands."""
    for scene in scenes(city, steps):
        who = scene.by if scene.district is None else f"District {scene.district + 1}"
        yield f"{who}: {', '.join(words for _, words in scene.deeds)}."
    if any(step.what == "population" for step in steps):
        yield f"Population {city.population}."


def _lines(city: City, event: Event) -> Iterator[str]:
    match event:
        case events.Did(effect=effect, left=left) if effect in _LEVELS and (left or effect != "attack-epic"):
            yield f"{_LEVELS[effect]} {left}."
        case events.Did(who, "move" | "slip", int(district)) | events.Placed(who, district):
            yield f"{who} in {district + 1}."
        case events.Weakened(name, health):
            yield f"{name} is weakened. Health {health}."
        case events.Defeated(name):
            yield f"{name} is defeated."
        case events.Rewarded(_, rewards):
            yield f"Rewards: {rewards_named(rewards)}."
        case events.Arrived(epic, district) if city.full and city.round:
            yield f"{epic} arrives in {district + 1}."
        case events.Paid(left=left) | events.Bought(left=left) | events.ThrewOut(left) | events.BoughtBack(left=left):
            yield f"Money {left}."
        case events.Reached("reckoners", number):
            yield f"Round {number}."
        case events.Reopened():
            yield "The phase is taken back."
        case events.Ended(won=True):
            yield "Steelheart falls!"


def cue(city: City, seat: Seat, question: Question) -> str:
    return _aloud(_cue(city, seat, question))


def _cue(city: City, seat: Seat, question: Question) -> str:
    if question.ask:
        district = re.search(r"district\.(\d)\.", question.ask.need)
        if district is None:
            return "On a phone, enter what the box says."
        drawn = question.ask.kind == "name" and city.districts[int(district[1])].fresh
        return f"{'Draw for' if drawn else 'Look at'} district {int(district[1]) + 1}, and enter it on a phone."
    if city.stage == "roll" and (who := rolling(city, seat)) is not None and city.team[who].rolls:
        return "Keep dice on your phone, or Confirm keeps all."
    if question.dice:
        return question.prompt
    if city.on_screen and city.stage in ("board", "buy"):
        then = (
            "takes the rewards"
            if city.stage == "board" and any(it.defeated for it in city.districts)
            else "runs the Epics"
        )
        return " ".join((*chores(city), f"{'Buy' if city.stage == 'buy' else 'Spend'} on a screen. Confirm {then}."))
    if city.thrown:
        return "Set the city on a phone. Confirm runs it again."
    return {
        "set-up": f"Steelheart starts in district {city.steelheart.district + 1}. Set up, then Confirm.",
        "board": "Play, and copy the board on a phone. Confirm runs the Epics.",
        "checklist": f"Confirm starts round {city.round + 1}.",
        "choose": "Choose a Reckoner on your phone.",
        "place": "Pick a district on your phone.",
        "spend": "Spend on your phone.",
        "reward": f"On a screen, place {effects_named(city.unspent.effects if city.unspent else ())}.",
        "buy": f"${city.money} to spend, on a phone. Confirm ends buying.",
    }.get(city.stage, f"{question.prompt} Choose on a phone.")


def _aloud(text: str) -> str:
    for sign, word in _SIGNS.items():
        text = text.replace(sign, word)
    return re.sub(r"\b\d+\b", lambda number: spoken(int(number[0])), re.sub(r"\$(\d+)", r"\1 money", text))
