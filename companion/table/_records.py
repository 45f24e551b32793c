"""Games in the store: where each one's log stands, and the few that are kept in memory."""

import secrets
import time
from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

import msgspec

from companion.engine import Game, Invalid, Position, Result, Seat

from ._errors import Damaged, NotFound
from ._match import Match
from ._shelf import Shelf
from ._steps import Entry, Steps
from ._store import Store, from_json, to_json

_IN_MEMORY = 16


class Records:
    """The methods that write are called inside a transaction, and `remember` once it is on the disk."""

    def __init__(self, store: Store, shelf: Shelf) -> None:
        self._store, self._shelf = store, shelf
        self._recent: dict[str, Match] = {}

    def get(self, game_id: str) -> Match:
        with self._store.lock:
            return self._recent.get(game_id) or self.remember(self._load(game_id))

    def remember(self, match: Match) -> Match:
        self._recent.pop(match.id, None)
        self._recent[match.id] = match
        if len(self._recent) > _IN_MEMORY:
            del self._recent[next(iter(self._recent))]
        return match

    def forget(self) -> None:
        self._recent.clear()

    def summaries(self, *, finished: bool | None = None, most: int = -1, skip: int = 0) -> list[dict[str, Any]]:
        rows = self._store.rows(
            "SELECT id, game, version, players, options, result, started FROM games"
            " WHERE ? IS NULL OR (result IS NOT NULL) = ? ORDER BY number DESC LIMIT ? OFFSET ?",
            *(finished, finished, most, skip),
        )
        return [
            {
                **row,
                "title": self._shelf[row["game"]].called(from_json(row["options"])),
                "options": from_json(row["options"]),
                "status": "finished" if row["result"] else "playing",
                "players": from_json(row["players"]),
                "result": from_json(row["result"]),
            }
            for row in rows
            if row["game"] in self._shelf
        ]

    def steps(self, match: Match) -> Steps:
        return Steps(self._store, match.id, match.game)

    def create(
        self,
        game: Game[Any],
        options: dict[str, Any],
        pack_id: str | None,
        history: Iterable[tuple[Entry, Position[Any], Result | None]],
        head: int,
    ) -> Match:
        """Store a game with this log, standing at step `head`."""
        game_id = secrets.token_hex(5)
        steps, before = Steps(self._store, game_id, game), None
        for entry, position, result in history:
            steps.put(entry, position, result, before)
            before = position.state
        self._store.write(
            "INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, 0, ?, '[]', '[]', NULL)",
            *(game_id, game.id, to_json(options), str(position.seed), pack_id),
            *(datetime.fromtimestamp(time.time(), UTC).isoformat(timespec="seconds"), head),
        )
        return self._save(self._load(game_id), acted=None)

    def append(self, match: Match, position: Position[Any], entry: Entry, acted: Seat | None) -> Match:
        result = match.game.result(position.state)
        self.steps(match).put(entry, position, result, match.state)
        after = replace(match, position=position, result=result, last=entry, next=None)
        return self._save(after, acted=() if acted is None else (acted,))

    def move_head(self, match: Match, head: int) -> Match:
        return self._save(self._load(match.id, head), acted=None)

    def at(self, match: Match, step: int) -> Match:
        """The game as it stood at an earlier step. Nothing is written."""
        return self._load(match.id, step)

    def _load(self, game_id: str, head: int | None = None) -> Match:
        row = self._store.row("SELECT * FROM games WHERE id = ?", game_id)
        if row is None or row["game"] not in self._shelf:
            raise NotFound("There is no game with that id at this table.")
        game, head = self._shelf[row["game"]], row["head"] if head is None else head
        steps = Steps(self._store, game_id, game)
        try:
            position, result = steps.position(head, int(row["seed"]))
            last, *following = steps.entries(head, head + 1)
            asked = tuple((key, since) for key, since in from_json(row["asked"]))
            options, redo = from_json(row["options"]), next(iter(following), None)
        except (msgspec.MsgspecError, Invalid, TypeError, ValueError) as error:
            raise Damaged(f"Step {head} of this game is damaged. Settings offers the backups.") from error
        return Match(game_id, game, options, row["pack_id"], row["version"], position, result, asked, last, redo)

    def _save(self, match: Match, acted: tuple[Seat, ...] | None) -> Match:
        """Write the next version. It makes stale the seats that acted or have a new question; with None, all."""
        version, asked = match.version + 1, []
        for seat in sorted(match.seats):
            key = match.questions[seat].key if seat in match.questions else None
            unmoved = acted is not None and seat not in acted and match.asked[seat][0] == key
            asked.append(match.asked[seat] if unmoved else (key, version))
        self._store.write(
            "UPDATE games SET version = ?, head = ?, asked = ?, players = ?, result = ? WHERE id = ?",
            *(version, match.last.n, to_json(asked), to_json(match.players)),
            *(match.result and to_json(match.result), match.id),
        )
        return replace(match, version=version, asked=tuple(asked))
