"""The dive, for the ear."""

from collections.abc import Iterator, Sequence

from companion.engine import Event, Question, Seat, listed, spoken

from . import moves
from .state import Dive
from .surfacing import level_to_reveal


def call(dive: Dive, events: Sequence[Event]) -> str:
    return " ".join(line for event in events for line in _lines(dive, event))


def _lines(dive: Dive, event: Event) -> Iterator[str]:
    match event:
        case moves.Swam(home=True):
            yield "Safely back."
        case moves.Swam(moved=moved):
            yield f"Swim {spoken(moved)}." if moved else "No move."
        case moves.TurnedBack():
            yield "Turned back."
        case moves.DiveEnded(_, drowned):
            yield "The dive is over."
            if drowned:
                yield f"Out of air: {listed(dive.names[seat] for seat in drowned)}."
        case moves.Revealed(_, value, _):
            yield f"Worth {spoken(value)}."
        case moves.DiveBegan(number) if number > 1:
            scores = (f"{name} {spoken(sum(diver.kept))}" for name, diver in zip(dive.names, dive.divers, strict=True))
            yield f"{', '.join(scores)}."


def cue(dive: Dive, seat: Seat, question: Question) -> str:
    if dive.between:
        return f"Close up the trail, to {spoken(len(dive.trail))} spaces. Confirm starts dive {spoken(dive.number)}."
    if dive.phase == "search":
        return "Take it, or leave?" if dive.space(dive.divers[seat].position) else "Drop one, or keep all?"
    if dive.phase == "reveal":
        chip = f"a level {spoken(level_to_reveal(dive))} chip"
        return f"Confirm turns {chip}." if question.confirm else f"Turn {chip}, and tap its value."
    air = f"Air {spoken(dive.air)}." if dive.air > 0 else "No air: last turn."
    return f"{air} {'Second turns back.' if question.second else 'Roll.'}"
