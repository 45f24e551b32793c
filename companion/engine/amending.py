"""Mending the past: playing stored actions again, from a state that is not quite the one that they met."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import msgspec

from .corrections import Corrected, TableRemark, differing, field_called, fields_of, new_result, side_effects, told
from .documents import plain
from .errors import Refusal
from .fields import Field, Number
from .game import Game
from .model import Action, Correct, S, Seat
from .playing import Position, awaited, drawn_again, play, questions, read_action
from .words import listed

#: How many corrections in a row a stepper can go back over.
LONGEST_RUN = 30


class Played(NamedTuple):
    """An action as it is stored: with its outcome, even if the app chose that."""

    action: Action
    seat: Seat | None = None
    by_app: bool = False


def corrected(
    game: Game[S], now: Position[S], change: Correct, run: Sequence[Correct], before: Callable[[int], Position[S]]
) -> Position[S]:
    """A stepper that is taken back leaves all as if it had never gone so far.

    `run` is the corrections that came just before this one, oldest first, and `before(i)` the position before `run[i]`.
    """
    plainly = play(game, now, change)
    first, value = None, change.old
    for place, earlier in reversed(list(enumerate(run))):
        if earlier.field == change.field:
            if earlier.new != value:
                break
            first, value = place, earlier.old
    numbers = all(isinstance(each, int) for each in (value, change.old, change.new))
    if first is None or not numbers or (change.new - change.old) * (change.old - value) >= 0:
        return plainly
    with suppress(Refusal):
        position = before(first)
        for other in (
            *(each for each in run[first:] if each.field != change.field),
            Correct(change.field, value, change.new),
        ):
            position = play(game, position, other)
        field = field_called(game, now.state, change.field)
        if plain(field.read(position.state)) == change.new:
            events = (
                told(field, change.old, change.new),
                *side_effects(game, now.state, position.state, field),
                *map(TableRemark, new_result(game, now.state, position.state)),
            )
            return replace(position, action=change, events=events)
    return plainly


class Replay:
    """Actions played one after another, as the table would have taken them."""

    def __init__(
        self, game: Game[Any], position: Position[Any], run: Iterable[tuple[Position[Any], Correct]] = ()
    ) -> None:
        self._game, self.position, self._run = game, position, list(run)

    def play(self, played: Played) -> Position[Any]:
        """Raises a `Refusal`, and stays where it is, if the action does not fit."""
        game, before, (action, seat, by_app) = self._game, self.position, played
        if isinstance(action, Correct):
            run = self._run[-LONGEST_RUN:]
            change = _refitted(field_called(game, before.state, action.field), before.state, action)
            self.position = corrected(game, before, change, [each for _, each in run], lambda place: run[place][0])
            self._run.append((before, change))
            return self.position
        again = by_app and seat is not None
        self.position = drawn_again(game, before, action, seat or 0) if again else play(game, before, action, seat)
        self._run.clear()
        return self.position


def _refitted(field: Field[S], state: S, change: Correct) -> Correct:
    """A tally moves as far as it did. Any other correction fits only the value that it met, or the one that it gave."""
    held = plain(field.read(state))
    if (
        field.tally
        and isinstance(field.kind, Number)
        and all(type(each) is int for each in (held, change.old, change.new))
    ):
        return Correct(change.field, held, held + change.new - change.old)
    return Correct(change.field, held, held) if held == change.new else change


def last_mattered(
    game: Game[S], now: Position[S], change: Correct, past: Iterable[tuple[int, Position[S], Played]]
) -> tuple[int, Action, bool] | None:
    """Where a fact that was always so last made a difference: the step, the action, and whether it goes before it.

    `past` is the steps, newest first, each with the position before it. The fact is followed by its title, as a card
    may have lain elsewhere.
    """
    titles, everyone = {field_called(game, now.state, change.field).title}, frozenset(range(len(now.state.names)))

    def found(position: Position[S], value: object) -> Field[S] | None:
        fields = (each for each in fields_of(game, position.state) if each.title in titles)
        return next((each for each in fields if plain(each.read(position.state)) == value), None)

    def righted(position: Position[S], field: Field[S]) -> Position[S]:
        state = field.write(position.state, field.kind.accept(change.new, field.title))
        return replace(position, state=game.settle(state).state)

    def differ(one: S, other: S) -> bool:
        return one != other and game.view(one, everyone) != game.view(other, everyone)

    late = righted(now, field_called(game, now.state, change.field))  # put right just after the step in hand
    for step, before, played in past:
        try:
            after = Replay(game, before).play(played)
            name = played.action.new if isinstance(played.action, Correct) else None
            if isinstance(name, str) and (field := found(after, change.old)) and name in field.title:  # a rename
                titles |= {each.title for each in fields_of(game, before.state) if each.name == field.name}
            if field := found(before, change.old):
                earlier = righted(before, field)
                with suppress(Refusal):  # a step that would not have fitted is one where it mattered
                    early = Replay(game, earlier).play(played)
                    if _facts(early) == _facts(after) and not differ(early.state, late.state):
                        late = earlier
                        continue
                return step, Correct(field.name, change.old, change.new), True
        except Refusal:
            return None
        for action in _restated(game, played.action, change):  # this step entered the fact
            with suppress(Refusal):
                early = play(game, before, action, played.seat)
                if found(early, change.new) and differ(early.state, late.state):
                    return step, action, False
        return None
    return None


def _facts(position: Position[S]) -> list[object]:
    return [event for event in position.events if not isinstance(event, Corrected | TableRemark)]


def _restated(game: Game[S], action: Action, change: Correct) -> Iterator[Action]:
    for name, value in msgspec.structs.asdict(action).items():
        if plain(value) == change.old:
            with suppress(Refusal):
                yield read_action(game, plain(action) | {name: change.new})


def withheld(game: Game[S], old: Position[S], new: Position[S], seats: frozenset[Seat]) -> str | None:
    """Why these seats may not look at the mended game before they take it, if they may not."""
    everyone = frozenset(range(len(old.state.names)))

    def hides(state: S) -> bool:
        return game.view(state, seats) != game.view(state, everyone)

    if any(now > then for then, now in zip(old.draws, new.draws, strict=True)):
        return "The app then deals or rolls something new, so the rest shows once you have mended it."
    if hides(old.state) and not hides(new.state):
        return "That ends a secret, so the rest shows once you have mended it."
    return None


def what_differs(game: Game[S], old: Position[S], new: Position[S], seats: frozenset[Seat]) -> list[str]:
    """What the table must change to match the mended game."""
    changes = [words for field, words in differing(game, old.state, new.state) if field.secret_of in (None, *seats)]
    changes += new_result(game, old.state, new.state)
    if (result := game.result(new.state)) and not game.result(old.state):
        changes.append(f"The game is over: {result.ending}.")
    asked = [questions(game, position.state) for position in (old, new)]
    was, now = ({seat: each[seat].prompt for seat in awaited(each)} for each in asked)
    if now and now != was:
        prompt = next((now[seat] for seat in now if seat in seats or not game.has_secrets), "")
        changes.append(f"Next, {listed(new.state.names[seat] for seat in now)}. {prompt}".strip())
    return changes
