"""The one door through which phones, buttons and the camera change a game."""

import secrets
from collections.abc import Callable

from companion.engine import (
    Action,
    Amended,
    Correct,
    Edit,
    Game,
    IllegalAction,
    Invalid,
    Mend,
    Seat,
    Stale,
    State,
    TakeUp,
    begin,
    draft_of,
    pack_of,
    plain,
    play,
)

from .amendments import Amendments, Retelling
from .chapters import Source
from .commands import Amend, Move, NewGame, Rewind
from .database import Database
from .lessons import Lessons
from .match import Match
from .merging import Lesson
from .moves import source_of, thrown_in
from .phones import BEARER, Caller, Phones
from .records import Log, Records
from .setup import Setup, Setups
from .shelf import Shelf
from .steps import Entry, Stood
from .stored import key_number
from .transfer import MOST_STEPS


class Games:
    """A method that refuses has changed nothing; one that returns has reached the disk."""

    def __init__(
        self, db: Database, shelf: Shelf, records: Records, phones: Phones, setups: Setups, lessons: Lessons
    ) -> None:
        self._db, self._shelf, self._records = db, shelf, records
        self._phones, self._setups, self._lessons = phones, setups, lessons
        self.get = records.get
        self.amendments = Amendments(records)
        #: Called with each new version, under the lock.
        self.on_change: Callable[[Match], None] = lambda match: None

    def start(self, request: NewGame, by: Caller = BEARER) -> Match:
        """Begin a game, seat the phones whose names are in it, and give it the tray."""
        game = self._shelf[request.game]
        options = request.options or game.options_type()
        key = request.key and f"start/{request.key}"
        with self._db.change():
            for earlier in self._records.summaries("start_key = ?", key):
                return self.get(earlier.id)
            return self._begin(
                game, request.players, self._setups.new(game, options, request.pack), request.seed, key, by
            )

    def rematch(self, game_id: str, by: Caller = BEARER) -> Match:
        """However many ask, there is one rematch at a time."""
        with self._db.change():
            match, key = self.get(game_id), f"rematch/{game_id}"
            for running in self._records.summaries("start_key = ? AND result IS NULL AND NOT abandoned", key):
                return self.get(running.id)
            return self._begin(match.game, match.players, self._setups.again(match), None, key, by)

    def act(self, game_id: str, move: Move, by: Caller = BEARER) -> Match:
        with self._db.change():
            match = self.get(game_id)
            if self._repeats(match, "act", move.key):
                return match
            action, seat = move.action, move.seat
            if seat is not None and seat not in match.seats:
                raise Invalid(f"The seats in this game are 0 to {len(match.players) - 1}.")
            if move.version > match.version:
                raise Stale(f"The game is at version {match.version}, and has not reached {move.version}.")
            if isinstance(action, TakeUp):
                raise Invalid("A game takes up only what is in its owner's pack, at /games/ID/take-up.")
            if isinstance(action, Amended):
                raise Invalid("The past is mended at /games/ID/amend.")
            if isinstance(action, Mend):
                return self.amend(game_id, self.amendments.for_slip(match, action), by)
            if isinstance(action, Edit):
                return self.perform(match, action, None)
            if seat is None and len(match.active) == 1:
                seat = match.active[0]
            if move.version < (match.version if seat is None else match.asked[seat][1]):
                raise Stale("The game moved on before this arrived, so it did not count.")
            if seat in match.questions and not match.questions[seat].shared:
                self._phones.check_seat(match, by, seat)
            return self.perform(match, action, seat)

    def perform(self, match: Match, action: Action, seat: Seat | None, source: Source | None = None) -> Match:
        """Play an action on the current version, which the caller got under the lock that it still holds."""
        stood = self._played(match, action, seat, source or source_of(action))
        return match if isinstance(action, Correct) and not stood.entry.events else self._keep(match, [stood])

    def preview(self, game_id: str, command: Amend, by: Caller = BEARER) -> Retelling:
        with self._db.lock:
            match = self.get(game_id)
            if command.version != match.version:
                raise Stale("The game moved on before this arrived. Look at it again.")
            retelling = self.amendments.retold(match, command, self._phones.held(match, by))
            entry = retelling.rows[0].entry
            if command.action and entry.seat is not None and any(each.secret_of is not None for each in entry.events):
                self._phones.check_seat(match, by, entry.seat)
            return retelling

    def amend(self, game_id: str, command: Amend, by: Caller = BEARER) -> Match:
        with self._db.change():
            match = self.get(game_id)
            if self._repeats(match, "amend", command.key):
                return match
            retelling = self.preview(game_id, command, by)
            for misfit in () if command.drop else retelling.dropped:
                raise IllegalAction(f"Step {misfit.step} would no longer fit: “{misfit.told}” Leave it out to go on.")
            return self._keep(match, retelling.rows)

    def offer(self, match: Match) -> tuple[str, ...]:
        """The edits to its pack that the game has neither taken up nor declined, in words."""
        offer = self._lessons.offer(match)
        return offer.edit.changes if offer and _digest(offer.edit) != match.declined else ()

    def take_up(self, game_id: str, wanted: bool) -> Match:
        with self._db.change():
            match = self.get(game_id)
            if (offer := self._lessons.offer(match)) is None:
                return match
            if not wanted:
                self._records.mark(game_id, declined=_digest(offer.edit))
                return match
            stood = self._played(match, offer.edit, None, None)
            stood = stood._replace(draft=draft_of(stood.position.state.pack, like=offer.draft))
            return self._publish(self._records.append(match, [stood], Lesson()))

    def undo(self, game_id: str, request: Rewind) -> Match:
        return self._rewind(game_id, request, -1)

    def redo(self, game_id: str, request: Rewind) -> Match:
        return self._rewind(game_id, request, +1)

    def _begin(
        self, game: Game[State], players: tuple[str, ...], setup: Setup, seed: int | None, key: str | None, by: Caller
    ) -> Match:
        seed = secrets.randbits(48) if seed is None else seed
        position = begin(game, players, setup.options, seed, setup.pack)
        pack = pack_of(position.state)
        entry = Entry(0, None, None, position.events)
        draft = draft_of(pack, setup.draft) if pack else None
        log = Log.of(seed, [Stood(entry, position, game.result(position.state), draft)])
        match = self._records.create(game, plain(setup.options), log, 0, pack_id=setup.pack_id, start_key=key)
        self._phones.seat_by_name(match.id, match.players, by)
        self._db.set("tray", match.id)
        return self._publish(match)

    def _rewind(self, game_id: str, request: Rewind, by: int) -> Match:
        with self._db.change():
            match = self.get(game_id)
            if self._repeats(match, "rewind", request.key):
                return match
            if request.version != match.version:
                raise Stale("The game moved on before this arrived. Look at the last step again.")
            if not (match.next if by > 0 else match.last.n):
                raise IllegalAction(f"There is nothing to {'redo' if by > 0 else 'undo'}.")
            head = match.next.n if by > 0 and match.next else match.last.undone_to
            (self._lessons.redo if by > 0 else self._lessons.undo)(match, self._records.load(game_id, head))
            return self._publish(self._records.move_head(match, head))

    def _repeats(self, match: Match, kind: str, key: str | None) -> bool:
        """Whether the game has seen this key. It has now, unless the change under way is refused."""
        if not key:
            return False
        row = (match.id, key_number(f"{kind}/{key}"))
        seen = self._db.row("SELECT 1 FROM keys WHERE game = ? AND key = ?", *row)
        self._db.insert_rows("keys", [row])
        return bool(seen)

    def _publish(self, match: Match) -> Match:
        self._db.afterwards(lambda: self.on_change(match))
        return match

    def _played(self, match: Match, action: Action, seat: Seat | None, source: Source | None) -> Stood:
        if match.result and not isinstance(action, Edit):
            raise IllegalAction("The game is over. Undo or correct it if that is a mistake.")
        if isinstance(action, Correct):
            position = self.amendments.corrected(match, action)
        else:
            position = play(match.game, match.position, action, seat)
        thrown = thrown_in(match.game, match.state, position, seat)
        entry = Entry(match.last.n + 1, seat, source, position.events, thrown, match.last.splices)
        return Stood(entry, position, match.game.result(position.state), match.draft)

    def _keep(self, match: Match, rows: list[Stood]) -> Match:
        """Store them, and teach the owner's pack whatever the game's own copy has learned."""
        last, lesson = rows[-1], None
        if last.entry.n >= MOST_STEPS:
            raise IllegalAction(f"A game holds at most {MOST_STEPS:,} steps, with those played again. Start another.")
        with self._db.change():
            draft = match.draft
            if (pack := pack_of(last.position.state)) and pack != match.pack:
                draft, lesson = self._lessons.teach(match, pack)
            return self._publish(self._records.append(match, [*rows[:-1], last._replace(draft=draft)], lesson))


def _digest(edit: TakeUp) -> str:
    return str(key_number("\n".join(edit.changes)))
