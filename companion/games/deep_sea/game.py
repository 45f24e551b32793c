"""Deep Sea Adventure, as the engine sees it."""

import random
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from msgspec.structs import replace

from companion.engine import Action, Game, IllegalAction, Question, Random, Result, Roll, Seat, Step

from . import corrections, odds, questions, surfacing, turn, view, voice, words
from .moves import ACTIONS, EVENTS, DiveBegan, Drop, Next, Ready, Reveal, Stay, Take, TurnBack
from .state import CHIPS_A_LEVEL, DIVES, LEVELS, Dive, DiveOptions, Diver


class DeepSea(Game[Dive]):
    id = "deep-sea"
    title = "Deep Sea Adventure"
    blurb = "Dive for treasure on one shared tank of air."
    min_players, max_players = 2, 6
    modes = MappingProxyType(
        {
            "box": ("With the box", "You turn over the real chips, and tap what they are worth."),
            "full": ("Without the box", "The app holds the trail and turns the chips."),
        }
    )
    state_type = Dive
    options_type = DiveOptions
    action_types = ACTIONS
    event_types = EVENTS
    has_secrets = False

    ask = staticmethod(questions.ask)
    view = staticmethod(view.view)
    tell = staticmethod(words.tell)
    call = staticmethod(voice.call)
    cue = staticmethod(voice.cue)
    fields = staticmethod(corrections.fields)
    check = staticmethod(corrections.check)
    settle = staticmethod(corrections.settle)
    slip = staticmethod(corrections.slip)

    def start(self, names: tuple[str, ...], options: DiveOptions, pack: None) -> Step[Dive]:
        """Rules 1 and 2."""
        trail: Any = tuple((level,) for level in LEVELS for _ in range(CHIPS_A_LEVEL))
        return Step(Dive(options, trail, (Diver(),) * len(names), names=names), (DiveBegan(1, 0, len(trail)),))

    def apply(self, state: Dive, seat: Seat, action: Action) -> Step[Dive]:
        match action:
            case Next() if state.between:
                return Step(replace(state, between=()), (Ready(state.number),))
            case Next():
                raise IllegalAction("The dive has begun.")
            case TurnBack():
                return turn.turn_back(state, seat)
            case Roll(dice):
                return turn.swim(state, seat, tuple(map(int, dice)))
            case Take():
                return turn.take(state, seat)
            case Drop(index):
                return turn.drop(state, seat, index)
            case Stay():
                return turn.stay(state, seat)
            case Reveal(value):
                return surfacing.reveal(state, seat, value)
        raise TypeError(action)

    def draw(self, state: Dive, seat: Seat, rng: random.Random) -> Action:
        return Reveal(rng.choice(state.unseen(surfacing.level_to_reveal(state))))

    def result(self, state: Dive) -> Result | None:
        return surfacing.result(state) if state.phase == "over" else None

    def advise(self, state: Dive, seat: Seat, topic: str) -> Any:
        return odds.odds(state, seat) if topic == "odds" else super().advise(state, seat, topic)

    def course(self, state: Dive) -> Mapping[str, int]:
        scores = {f"{name}'s score": sum(diver.kept) for name, diver in zip(state.names, state.divers, strict=True)}
        return {"Air": max(state.air, 0), **scores}

    def progress(self, state: Dive) -> str:
        return f"Dive {state.number} of {DIVES}"

    def bot(self, state: Dive, seat: Seat, question: Question, rng: random.Random) -> Action:
        """Swim a fair way down, take one or two things, and head home."""
        diver = state.divers[seat]
        offered = [choice.action for choice in question.choices]
        if TurnBack() in offered and (diver.carrying or not state.free_spaces(seat, "down")):
            return TurnBack()
        if state.phase != "search":
            return Random()
        if diver.heading == "down":
            wanted = diver.position >= min(rng.randint(4, 14), len(state.trail) - len(state.divers)) or state.air < 22
        else:
            wanted = len(diver.carrying) < 2 and diver.position < rng.randint(1, 8)
        return Take() if wanted and Take() in offered else Stay()
