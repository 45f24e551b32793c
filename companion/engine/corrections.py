"""The one `correct` action that serves every game."""

from collections.abc import Iterator
from typing import Any

from .documents import plain
from .errors import Invalid, Stale
from .fields import Field, ListOf, Text
from .game import Game
from .model import Correct, Event, S, Step
from .words import LONGEST_NAME, listed, player_names

#: A longer list is not told whole.
_SHORT = 5


class Corrected(Event, frozen=True):
    what: str
    old: str
    new: str


class TableRemark(Event, frozen=True):
    """Ordinary play that was entered as a correction, or what followed from one."""

    sentence: str


class StepMended(Event, frozen=True):
    sentence: str


class PackTakenUp(Event, frozen=True):
    changes: tuple[str, ...]


def fields_of(game: Game[S], state: S) -> list[Field[S]]:
    names: list[Field[S]] = [
        Field(f"names.{seat}", f"Seat {seat + 1}", Text(LONGEST_NAME), "Names") for seat in range(len(state.names))
    ]
    return [*game.fields(state), *names]


def field_called(game: Game[S], state: S, name: str) -> Field[S]:
    for field in fields_of(game, state):
        if field.name == name:
            return field
    raise Invalid(f"There is no field called {name!r:.60} to correct.")


def correct(game: Game[S], state: S, change: Correct) -> Step[S]:
    """Setting a field to the value that it holds gives the same state, and no event."""
    field = field_called(game, state, change.field)
    old = field.read(state)
    if plain(old) != change.old:
        now = "" if field.secret_of is not None else f" It is now {field.kind.say(old)}."
        raise Stale(f"Somebody else has just changed “{field.title}”.{now}")
    if change.new == change.old or (new := field.kind.accept(change.new, field.title)) == old:
        return Step(state)
    after = field.write(state, new)
    player_names(after.names)
    game.check(after)
    return Step(after, (told(field, old, new), *side_effects(game, state, after, field)))


def told(field: Field[S], old: Any, new: Any) -> Event:
    if field.tell:
        return TableRemark(field.tell(old, new), secret_of=field.secret_of)
    return Corrected(*_in_words(field, old, new), secret_of=field.secret_of)


def side_effects(game: Game[S], before: S, after: S, cause: Field[S]) -> Iterator[Event]:
    for field, sentence in differing(game, before, after):
        if field.name != cause.name:
            secret_of = cause.secret_of if field.secret_of is None else field.secret_of
            yield TableRemark(f"With that, {sentence}", secret_of=secret_of)


def differing(game: Game[S], before: S, after: S) -> Iterator[tuple[Field[S], str]]:
    """Each field that both states have, under one title, with different values."""
    earlier = {(field.name, field.title): field for field in game.fields(before)}
    for field in game.fields(after):
        if (was := earlier.get((field.name, field.title))) and (old := was.read(before)) != (new := field.read(after)):
            yield from ((field, sentence) for sentence in _now_and_before(field, old, new, was))


def new_result(game: Game[S], before: S, after: S) -> Iterator[str]:
    """A sentence, if a game that was over has other winners now, or is not over."""
    old, new = game.result(before), game.result(after)
    if old and not new:
        yield "The game is not over after all."
    elif old and new and old.winners != new.winners:
        winners = listed(after.names[seat] for seat in new.winners) or "nobody"
        yield f"Now {winners} {'win' if len(new.winners) > 1 else 'wins'}."


def _now_and_before(field: Field[S], old: Any, new: Any, was: Field[S]) -> Iterator[str]:
    what, old_words, new_words = _in_words(field, old, new, was)
    if not isinstance(field.kind, ListOf):
        yield f"{what} is now {new_words}, not {old_words}."
        return
    places = [place for place, (one, other) in enumerate(zip(old, new, strict=False)) if one != other]
    if len(old) == len(new) > _SHORT >= len(places):
        for place in places:
            now, before = field.kind.say([new[place]]), was.kind.say([old[place]])
            yield f"{field.title}, no. {place + 1}, is now {now}, not {before}."
    else:
        yield f"{what} is now {new_words}. It was {old_words}."


def _in_words(field: Field[S], old: Any, new: Any, was: Field[S] | None = None) -> tuple[str, str, str]:
    what = field.title
    if isinstance(field.kind, ListOf) and max(len(old), len(new)) > _SHORT:
        first, old, new = _difference(old, new)
        what += f", at entry {first + 1},"
    return what, (was or field).kind.say(old), field.kind.say(new)


def _difference(old: Any, new: Any) -> tuple[int, Any, Any]:
    """Where two long lists part, and the stretch of each that differs."""
    first = _alike(old, new)
    last = _alike(old[first:][::-1], new[first:][::-1])
    return first, old[first : len(old) - last], new[first : len(new) - last]


def _alike(one: Any, other: Any) -> int:
    """How many entries two lists begin with in common."""
    parted = (place for place, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(parted, min(len(one), len(other)))
