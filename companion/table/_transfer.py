"""A whole game as one JSON document."""

from collections.abc import Iterator
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from companion.engine import (
    Game,
    Invalid,
    Model,
    Position,
    Refusal,
    Result,
    Seat,
    changed,
    convert,
    fields_of,
    plain,
    player_names,
    questions,
    read_action,
    read_events,
    sentences,
)

from ._match import Match
from ._requests import Id, Seed
from ._steps import Entry, Source, Steps

FORMAT = 1
MOST_STEPS = 50_000


class _Step(Model, frozen=True, kw_only=True):
    seat: Seat | None
    source: Source | None
    action: dict[str, Any] | None
    events: list[Any]
    draws: tuple[Annotated[int, Meta(ge=0, le=2**31)], ...]
    result: Result | None
    state: dict[str, Any]
    pack: dict[str, Any] | None = None


class Exported(Model, frozen=True):
    format: int
    game: Id
    options: dict[str, Any]
    seed: Seed
    #: The step at which the game stands. Later ones have been undone, and can be redone.
    head: Annotated[int, Meta(ge=0)]
    steps: Annotated[list[_Step], Meta(min_length=1, max_length=MOST_STEPS)]


def export(match: Match, steps: Steps) -> bytes:
    top = {"format": FORMAT, "game": match.game.id, "options": match.options, "seed": match.position.seed}
    return msgspec.json.encode({**top, "head": match.last.n, "steps": steps.documents()})


def read_export(document: Any) -> Exported:
    if not isinstance(document, dict) or document.get("format") != FORMAT or "steps" not in document:
        raise Invalid(f'This is not a saved game that this release reads: one has "format": {FORMAT} and "steps".')
    exported = convert(document, Exported, "The saved game")
    if exported.head >= len(exported.steps):
        raise Invalid(f"The saved game stands at step {exported.head}, but its last is {len(exported.steps) - 1}.")
    return exported


def history(game: Game[Any], exported: Exported) -> Iterator[tuple[Entry, Position[Any], Result | None]]:
    """Each step, checked: undo can bring any of them to the table, so every one must be fit to show."""
    pack, seats = None, len(exported.steps[0].draws) - 1
    for n, step in enumerate(exported.steps):
        try:
            if step.pack is not None and game.practice_pack is not None:
                pack = convert(step.pack, type(game.practice_pack), "the pack")
                game.check_pack(pack)
            state = convert({**step.state, "pack": pack} if pack else step.state, game.state_type, "the state")
            state = changed(state, "names", player_names(state.names))
            action = step.action and read_action(game, step.action)
            position = Position(state, exported.seed, step.draws, action or None, read_events(game, step.events))
            _check(game, position, step, seats)
        except Refusal as refusal:
            raise Invalid(f"The saved game is damaged at step {n}: {refusal}") from None
        except (LookupError, TypeError, ValueError, ArithmeticError, AttributeError, AssertionError, StopIteration):
            raise Invalid(f"The saved game is damaged at step {n}: it is no position of {game.title}.") from None
        yield Entry(n, step.seat, step.source, position.events), position, step.result or game.result(state)


def _check(game: Game[Any], position: Position[Any], step: _Step, seats: int) -> None:
    state, everyone = position.state, frozenset(range(seats))
    named = {step.seat or 0, *(step.result.winners if step.result else ())}
    counts = {len(state.names), len(step.draws) - 1, len(step.result.scores) if step.result else seats}
    if counts != {seats} or not named <= everyone or not game.min_players <= seats <= game.max_players:
        raise Invalid("its seats do not match its players.")
    game.check(state)
    plain(game.view(state, everyone))
    questions(game, state)
    sentences(game, position.events, state.names, everyone)
    for field in fields_of(game, state):
        field.read(state)
