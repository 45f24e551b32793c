"""The one `correct` action that serves every game."""

from difflib import SequenceMatcher
from typing import Any

from .documents import plain
from .errors import Invalid, Stale
from .fields import Field, ListOf, Text
from .game import Game
from .model import Correct, Event, S, Step
from .words import LONGEST_NAME, player_names


class Corrected(Event, frozen=True):
    what: str
    old: str
    new: str


class PackTakenUp(Event, frozen=True):
    changes: tuple[str, ...]


def fields_of(game: Game[S], state: S) -> list[Field[S]]:
    names: list[Field[S]] = [
        Field(f"names.{seat}", f"Seat {seat + 1}", Text(LONGEST_NAME), "Names") for seat in range(len(state.names))
    ]
    return [*game.fields(state), *names]


def correct(game: Game[S], state: S, change: Correct) -> Step[S]:
    field = next((field for field in fields_of(game, state) if field.name == change.field), None)
    if field is None:
        raise Invalid(f"There is no field called {change.field!r:.60} to correct.")
    old = field.read(state)
    if plain(old) != change.old:
        now = "" if field.secret_of is not None else f" It is now {field.kind.say(old)}."
        raise Stale(f"Somebody else has just changed “{field.title}”.{now}")
    new = field.kind.accept(change.new, field.title)
    after = field.write(state, new)
    player_names(after.names)
    what = field.title
    if isinstance(field.kind, ListOf) and max(len(old), len(new)) > 5:
        first, old, new = _difference(old, new)
        what += f", at entry {first + 1},"
    return Step(after, (Corrected(what, field.kind.say(old), field.kind.say(new), secret_of=field.secret_of),))


def _difference(old: Any, new: Any) -> tuple[int, Any, Any]:
    """Where two long lists part, and the stretch of each that differs."""
    edits = [edit for edit in SequenceMatcher(None, old, new, autojunk=False).get_opcodes() if edit[0] != "equal"]
    if not edits:
        return 0, old, new
    first, last = edits[0], edits[-1]
    return first[1], old[first[1] : last[2]], new[first[3] : last[4]]
