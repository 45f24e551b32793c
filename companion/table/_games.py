"""The one door through which phones, buttons and the camera change a game."""

import secrets
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from companion.engine import (
    Action,
    Edit,
    IllegalAction,
    Invalid,
    Random,
    Roll,
    Seat,
    Stale,
    begin,
    convert,
    plain,
    play,
    read_action,
)

from ._changes import Changes
from ._errors import NotFound
from ._library import Library
from ._match import Match
from ._phones import BEARER, Caller, Phones
from ._records import Records
from ._requests import Move, NewGame, Rewind
from ._shelf import Shelf
from ._steps import Entry, Source
from ._store import Store
from ._transfer import export, history, read_export


class Games:
    """Requests are parsed JSON. A method that refuses has changed nothing; one that returns has reached the disk."""

    def __init__(
        self, store: Store, shelf: Shelf, records: Records, phones: Phones, library: Library, changes: Changes
    ) -> None:
        self._store, self._shelf, self._phones, self._library, self._changes = store, shelf, phones, library, changes
        self._records = records
        self.get = self._records.get
        self.summaries = self._records.summaries
        #: Called with each new version, under the lock.
        self.on_change: Callable[[Match], None] = lambda match: None

    def start(self, document: Any, by: Caller = BEARER) -> Match:
        """Begin a game, seat the phones whose names are in it, and give it the tray."""
        request = convert(document, NewGame, "The new game")
        game = self._shelf[request.game]
        options = convert(request.options or {}, game.options_type, "The options")
        seed = secrets.randbits(48) if request.seed is None else request.seed
        key = request.key and f"start/{request.key}"
        with self._store.lock:
            if earlier := self._store.row("SELECT game FROM keys WHERE key = ?", key):
                return self.get(earlier["game"])
            with self._store.transaction():
                owned = self._library.for_new_game(game, options.mode, request.pack)
                position = begin(game, request.players, plain(options), seed, owned.pack if owned else None)
                opening = (Entry(0, None, None, position.events), position, game.result(position.state))
                match = self._records.create(game, plain(options), owned.id if owned else None, [opening], 0)
                self._phones.seat_by_name(match.id, match.players, by)
                self._store.set("tray", match.id)
                self._keep(key, match)
            return self._publish(match)

    def act(self, game_id: str, document: Any, by: Caller = BEARER) -> Match:
        with self._store.lock:
            match = self.get(game_id)
            move = convert(document, Move, "The request")
            key = move.key and f"act/{move.key}"
            if self._seen(key, match):
                return match
            seat = move.action.get("seat")
            if seat is not None and (type(seat) is not int or seat not in match.seats):
                raise Invalid(f"The seats in this game are 0 to {len(match.players) - 1}.")
            action = read_action(match.game, {name: value for name, value in move.action.items() if name != "seat"})
            if move.version > match.version:
                raise Stale(f"The game is at version {match.version}, and has not reached {move.version}.")
            if isinstance(action, Edit):
                return self.perform(match, action, None, key=key)
            if seat is None and len(match.active) == 1:
                seat = match.active[0]
            if move.version < (match.version if seat is None else match.asked[seat][1]):
                raise Stale("The game moved on before this arrived, so it did not count.")
            if seat in match.questions and not match.questions[seat].shared:
                self._phones.check_seat(match, by, seat)
            return self.perform(match, action, seat, key=key)

    def perform(
        self, match: Match, action: Action, seat: Seat | None, source: Source | None = None, key: str | None = None
    ) -> Match:
        """Play an action on the current version. The caller holds the store's lock."""
        if match.result and not isinstance(action, Edit):
            raise IllegalAction("The game is over. Undo or correct it if that is a mistake.")
        position = play(match.game, match.position, action, seat)
        if source is None and isinstance(action, Random | Roll):
            source = "app" if isinstance(action, Random) else "hand"
        thrown = None
        if isinstance(position.action, Roll) and seat is not None:
            faces = position.action.dice
            dice = match.dice_of(seat).sized(len(faces)).each
            thrown = [(face, die.colour or die.label, die.faces) for face, die in zip(faces, dice, strict=True)]
        entry = Entry(match.last.n + 1, seat, source, position.events, thrown)
        with self._store.transaction():
            after = self._records.append(match, position, entry, seat)
            self._learn(match, after)
            self._keep(key, after)
        return self._publish(after)

    def undo(self, game_id: str, document: Any) -> Match:
        return self._rewind(game_id, document, -1)

    def redo(self, game_id: str, document: Any) -> Match:
        return self._rewind(game_id, document, +1)

    def log(self, match: Match, seats: frozenset[Seat], most: int, before: int | None = None) -> list[dict[str, Any]]:
        """The newest steps before step `before`, oldest first, without those that hold only others' secrets."""
        last = match.last.n if before is None else max(-1, min(match.last.n, before - 1))
        return [
            {"step": entry.n, "seat": entry.seat, "source": entry.source, "sentences": told}
            for entry in self._records.steps(match).entries(last - most + 1, last)
            if (told := match.told(entry, seats))
        ]

    def last_throw(self, match: Match) -> dict[str, Any] | None:
        return self._records.steps(match).last_throw(match.last.n)

    def at(self, match: Match, step: int) -> Match:
        """The game as it stood after an earlier step."""
        if not 0 <= step <= match.last.n:
            raise NotFound(f"This game's steps are 0 to {match.last.n}.")
        return self._records.at(match, step)

    def course(self, match: Match) -> dict[str, list[tuple[int, int]]]:
        """Each of the game's telling numbers as (step, value) pairs, at up to 101 evenly spread steps."""
        lines: dict[str, list[tuple[int, int]]] = {name: [] for name in match.game.course(match.state)}
        for step in sorted({round(match.last.n * hundredth / 100) for hundredth in range(101)}):
            state = replace(self.at(match, step).state, names=match.players)
            for name, value in match.game.course(state).items():
                lines.setdefault(name, []).append((step, value))
        return lines

    def export(self, game_id: str) -> bytes:
        with self._store.lock:
            match = self.get(game_id)
            return export(match, self._records.steps(match))

    def import_(self, document: Any) -> Match:
        exported = read_export(document)
        game = self._shelf[exported.game]
        options = plain(convert(exported.options, game.options_type, "The saved game's options"))
        steps = list(history(game, exported))
        with self._store.lock:
            with self._store.transaction():
                match = self._records.create(game, options, None, steps, exported.head)
            return self._publish(match)

    def _rewind(self, game_id: str, document: Any, by: int) -> Match:
        with self._store.lock:
            match = self.get(game_id)
            request = convert(document, Rewind, "The request")
            key = request.key and f"rewind/{request.key}"
            if self._seen(key, match):
                return match
            if request.version != match.version:
                raise Stale("The game moved on before this arrived. Look at the last step again.")
            if not (match.next if by > 0 else match.last.n):
                raise IllegalAction(f"There is nothing to {'redo' if by > 0 else 'undo'}.")
            with self._store.transaction():
                after = self._records.move_head(match, match.last.n + by)
                self._learn(match, after)
                self._keep(key, after)
            return self._publish(after)

    def _learn(self, before: Match, after: Match) -> None:
        if before.pack_id is not None and before.state.pack != after.state.pack:
            self._library.learn(before.pack_id, before.state.pack, after.state.pack)

    def _seen(self, key: str | None, match: Match) -> bool:
        return bool(self._store.row("SELECT 1 FROM keys WHERE key = ? AND game = ?", key, match.id))

    def _keep(self, key: str | None, match: Match) -> None:
        if key:
            self._store.write("INSERT INTO keys VALUES (?, ?)", key, match.id)

    def _publish(self, match: Match) -> Match:
        self._records.remember(match)
        self.on_change(match)
        self._changes.announce()
        return match
