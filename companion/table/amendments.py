"""What a game would be if an earlier step had been otherwise. Nothing here writes."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, takewhile
from typing import NamedTuple

from companion.engine import (
    LONGEST_RUN,
    Amended,
    Correct,
    Edit,
    Event,
    Game,
    Invalid,
    Mend,
    Model,
    Played,
    Position,
    Refusal,
    Replay,
    Seat,
    Slip,
    Stale,
    State,
    TakeUp,
    awaited,
    corrected,
    count,
    last_mattered,
    pack_of,
    plain,
    play,
    questions,
    sentences,
    what_differs,
    withheld,
)

from .chapters import Row
from .commands import Amend
from .errors import Damaged, Forbidden
from .match import Match
from .moves import source_of, thrown_in
from .records import Records
from .splices import Splice, spliced
from .steps import Entry, Stood
from .stored import reading

#: How far back a likely slip, or the place where a printed fact mattered, is looked for.
_RECENT = 200
_LIKELY_SLIPS = 8


class Dropped(Model, frozen=True):
    step: int
    told: str


class Retelling(NamedTuple):
    """`rows` are the steps played again, and the one that closes the amendment.

    `was` is what the log says of `step`, and `told` what the new action says. A fact that has not mattered has no step.
    """

    step: int | None
    rows: list[Stood]
    was: list[str]
    told: list[str]
    changes: list[str]
    dropped: list[Dropped]


class Earlier(NamedTuple):
    """A step of the log, with the game as it stood before it."""

    before: Match
    played: Played
    told: list[str]


class Amendments:
    def __init__(self, records: Records) -> None:
        self._records = records

    def earlier(self, match: Match, step: int, seats: frozenset[Seat]) -> Earlier:
        if not 1 <= step <= match.step:
            raise Invalid(
                f"The steps that can be mended are 1 to {match.step}." if match.step else "Nothing has happened yet."
            )
        entry, ((_, played),) = self._entry(match, step), self._played(match, step, step)
        if not entry.is_mendable:
            raise Invalid("That line only records a mend. Mend the step itself again, or undo.")
        if any(event.secret_of not in (None, *seats) for event in entry.events):
            raise Forbidden("That step was made in secret. Take that seat to mend it.")
        return Earlier(self._records.load(match.id, match.last.row_of(step - 1)), played, match.told(entry, seats))

    def likely_slips(self, match: Match) -> list[tuple[int, Slip]]:
        """The latest, newest first, with their steps."""
        return list(islice(self._slips(match), _LIKELY_SLIPS))

    def _slips(self, match: Match) -> Iterator[tuple[int, Slip]]:
        if type(match.game).slip is Game.slip:
            return
        with suppress(Damaged):
            for step, before, (action, seat, _) in self._recent(match):
                if seat is not None and (slip := match.game.slip(before.state, seat, action)):
                    yield step, slip

    def for_slip(self, match: Match, mend: Mend) -> Amend:
        for step, slip in self._slips(match):
            if slip.mend == mend:
                return Amend(match.version, step, slip.right)
        raise Stale("That has been mended already, or was too long ago. The log can mend any step.")

    def corrected(self, match: Match, change: Correct) -> Position[State]:
        run = self._run(match, match.step)
        first = match.step - len(run)
        return corrected(match.game, match.position, change, run, lambda place: self._position(match, first + place))

    def retold(self, match: Match, command: Amend, seats: frozenset[Seat]) -> Retelling:
        step, command = self._checked(match, command, seats)
        game, replay = match.game, self._replay_before(match, step)
        old = self._entry(match, step) if step <= match.step else None
        rows: list[tuple[Entry, Position[State]]] = []
        if command.action:
            before = replay.position.state
            seat = _seat_for(game, before, command, old)
            after = replay.play(Played(command.action, seat))
            thrown = thrown_in(game, before, after, seat)
            rows.append((Entry(0, seat, source_of(command.action), after.events, thrown, mended=True), after))
        new = rows[0][0].events if rows else None
        dropped, first = [], step if command.insert else step + 1
        for later, (row, played) in enumerate(self._played(match, first, match.step), first):
            try:
                before, after = replay.position.state, replay.play(played)
            except Refusal:
                dropped.append(Dropped(later, match.summary(self._entry(match, later), seats)))
                continue
            thrown = row.thrown and thrown_in(game, before, after, row.seat)
            rows.append((Entry(0, row.seat, row.source, after.events, thrown, mended=row.mended), after))
        gone = old.events if old and not command.insert else None
        closing = replay.play(Played(Amended(_in_words(match, gone, new, len(dropped)))))
        rows.append((Entry(0, None, None, closing.events), closing))
        why_not = withheld(game, match.position, closing, seats)
        return Retelling(
            step=step if old else None,
            rows=_numbered(match, step, rows),
            was=(match.told(old, seats) or [match.summary(old, seats)]) if old else [],
            told=[] if why_not else sentences(game, new or (), match.players, seats),
            changes=[why_not] if why_not else what_differs(game, match.position, closing, seats),
            dropped=dropped,
        )

    def _checked(self, match: Match, command: Amend, seats: frozenset[Seat]) -> tuple[int, Amend]:
        """With the step that it is about."""
        if command.step is None:
            return self._where_it_mattered(match, command)
        if isinstance(command.action, Amended | TakeUp | Mend):
            raise Invalid("That is not an action that can be put in the past.")
        if not command.insert:
            self.earlier(match, command.step, seats)
        elif command.action is None:
            raise Invalid("Give the action to insert.")
        elif not 1 <= command.step <= match.step + 1:
            raise Invalid(f"An action can go before steps 1 to {match.step + 1}.")
        return command.step, command

    def _where_it_mattered(self, match: Match, command: Amend) -> tuple[int, Amend]:
        """If a fact has not mattered yet, its correction comes after the last step."""
        if not isinstance(command.action, Correct):
            raise Invalid("Name the step to mend. Only a correction can go without one.")
        play(match.game, match.position, command.action)
        found = last_mattered(match.game, match.position, command.action, self._recent(match))
        step, action, insert = found or (match.step + 1, command.action, True)
        return step, command._replace(action=action, insert=insert)

    def _replay_before(self, match: Match, step: int) -> Replay:
        run = self._run(match, step - 1)
        starts = (self._position(match, each) for each in range(step - 1 - len(run), step - 1))
        return Replay(match.game, self._position(match, step - 1), zip(starts, run, strict=True))

    def _recent(self, match: Match) -> Iterator[tuple[int, Position[State], Played]]:
        first = max(1, match.step - _RECENT + 1)
        for step, (_, played) in reversed(list(enumerate(self._played(match, first, match.step), first))):
            yield step, self._position(match, step - 1), played

    def _run(self, match: Match, last: int) -> list[Correct]:
        """The corrections that end with this step, oldest first."""
        with suppress(Damaged):
            actions = [played.action for _, played in self._played(match, max(1, last - LONGEST_RUN + 1), last)]
            run = takewhile(lambda action: isinstance(action, Correct), reversed(actions))
            return [action for action in reversed(list(run)) if isinstance(action, Correct)]
        return []

    def _played(self, match: Match, first: int, last: int) -> Iterator[tuple[Row, Played]]:
        return self._records.steps(match).played(match.last.rows(first, last))

    def _entry(self, match: Match, step: int) -> Entry:
        n = match.last.row_of(step)
        with reading(f"Step {step} of this game"):
            return self._records.steps(match).entries(n, n)[0]

    def _position(self, match: Match, step: int) -> Position[State]:
        return self._records.position(match, match.last.row_of(step))


def _seat_for(game: Game[State], state: State, command: Amend, old: Entry | None) -> Seat | None:
    """The one that was named, or the one whose step it was, or the only one awaited."""
    if isinstance(command.action, Edit):
        return None
    waiting = awaited(questions(game, state))
    seats = (command.seat, old.seat if old and not command.insert else None, waiting[0] if len(waiting) == 1 else None)
    return next((seat for seat in seats if seat is not None), None)


def _numbered(match: Match, step: int, rows: Sequence[tuple[Entry, Position[State]]]) -> list[Stood]:
    first = match.last.n + 1
    splices = spliced(match.last.splices, Splice(step, first, first + len(rows) - 1))
    numbered, pack, draft = [], match.pack, match.draft
    for n, (entry, position) in enumerate(rows, first):
        if (now := pack_of(position.state)) is not pack and now != pack:
            draft = plain(now)
        pack = now
        numbered.append(Stood(entry._replace(n=n, splices=splices), position, match.game.result(position.state), draft))
    return numbered


def _in_words(match: Match, gone: Sequence[Event] | None, new: Sequence[Event] | None, dropped: int) -> str:
    """For all to read. Each of the two is a step's events, or None where there is no such step."""

    def quoted(events: Sequence[Event], unlike: Sequence[Event] = ()) -> str:
        told, other = (sentences(match.game, each, match.players, frozenset()) for each in (events, unlike))
        told = [each for each in told if each not in other] or told
        return f"“{told[0].removesuffix('.')}”" if told else "a step in secret"

    if gone is None:
        what = f"{quoted(new or ())} had been forgotten"
    elif new is None:
        what = f"{quoted(gone)} did not happen"
    else:
        what = f"{quoted(new, gone)} in place of {quoted(gone, new)}"
    return f"Mended: {what}." + (f" {count(dropped, 'later step')} no longer fitted." if dropped else "")
