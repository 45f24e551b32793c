"""A game's log in the store: each action with the state and the events that it gave. Nothing is ever replayed."""

from typing import Any, Literal, NamedTuple, TypeAlias

import msgspec
from msgspec.structs import asdict

from companion.engine import Event, Game, Position, Result, Seat, read_events

from ._store import Store, from_json, to_json

#: Where an outcome came from. `corrected` is a camera's or a photograph's reading that a player amended.
Source: TypeAlias = Literal["camera", "photo", "corrected", "hand", "app"]


class Entry(NamedTuple):
    """Step `n` as the log tells it. Step 0 is the set-up."""

    n: int
    seat: Seat | None
    source: Source | None
    events: tuple[Event, ...]
    #: For a roll, each die's face, its colour or label, and its sides.
    thrown: Any = None


class Steps:
    def __init__(self, store: Store, game_id: str, game: Game[Any]) -> None:
        self._store, self._id, self._game = store, game_id, game

    def put(self, entry: Entry, position: Position[Any], result: Result | None, before: Any) -> None:
        """Write a step, in place of any redo. The pack is written only if it differs from that of state `before`."""
        state = asdict(position.state)
        pack, pack_from = state.pop("pack", None), entry.n
        if before is not None and pack == getattr(before, "pack", None):
            pack, pack_from = None, self._row("pack_from", entry.n - 1)["pack_from"]
        self._store.write("DELETE FROM steps WHERE game = ? AND n >= ?", self._id, entry.n)
        self._store.write(
            "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            *(self._id, entry.n, entry.seat, entry.source, entry.thrown and to_json(entry.thrown)),
            *(to_json(position.action), to_json(entry.events)),
            *(to_json(position.draws), to_json(result), pack_from, to_json(state), pack and to_json(pack)),
        )

    def position(self, n: int, seed: int) -> tuple[Position[Any], Result | None]:
        row = self._row("state, draws, result, pack_from", n)
        state = from_json(row["state"])
        if (pack := self._row("pack", row["pack_from"])["pack"]) is not None:
            state["pack"] = from_json(pack)
        position = Position(msgspec.convert(state, self._game.state_type), seed, tuple(from_json(row["draws"])))
        return position, msgspec.json.decode(row["result"], type=Result | None)

    def entries(self, first: int, last: int) -> list[Entry]:
        rows = self._store.rows(
            "SELECT n, seat, source, events FROM steps WHERE game = ? AND n BETWEEN ? AND ? ORDER BY n",
            *(self._id, first, last),
        )
        return [Entry(n, seat, source, read_events(self._game, from_json(events))) for n, seat, source, events in rows]

    def last_throw(self, head: int) -> dict[str, Any] | None:
        row = self._store.row(
            "SELECT seat, thrown FROM steps WHERE game = ? AND n <= ? AND thrown IS NOT NULL ORDER BY n DESC LIMIT 1",
            *(self._id, head),
        )
        if row is None:
            return None
        return {"seat": row["seat"], "dice": [{"face": die[0], "label": die[1]} for die in from_json(row["thrown"])]}

    def documents(self) -> list[dict[str, Any]]:
        """Every step as it is stored, for an export."""
        texts = ("action", "events", "draws", "result", "state", "pack")
        return [
            {"seat": row["seat"], "source": row["source"]}
            | {name: msgspec.Raw(row[name]) for name in texts if row[name] is not None}
            for row in self._store.rows("SELECT * FROM steps WHERE game = ? ORDER BY n", self._id)
        ]

    def _row(self, columns: str, n: int) -> Any:
        return self._store.row(f"SELECT {columns} FROM steps WHERE game = ? AND n = ?", self._id, n)
