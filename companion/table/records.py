"""Games in the store: where each one's log stands, and the few that are kept in memory."""

import secrets
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal, NamedTuple, TypeAlias

import msgspec

from companion.engine import Game, Model, Position, Result, Seat, State, changed, plain

from .chapters import Copy, packed
from .database import Database
from .errors import NotFound
from .match import Match
from .shelf import Shelf
from .steps import Steps, Stood, as_row
from .stored import FAULTS, reading, timestamp, to_json

_IN_MEMORY = 16
_NO_SUCH_GAME = "There is no game with that id at this table."

#: By seat, the present name for each name that a game's steps may hold. Renaming a player rewrites no step.
Renamed: TypeAlias = dict[Seat, dict[str, str]]
_Asked: TypeAlias = tuple[tuple[str | None, int], ...]


class Summary(Model, frozen=True):
    """A game as the lists give it. A game and its imported copies have one `origin`."""

    id: str
    game: str
    title: str
    version: int
    status: Literal["playing", "finished"]
    players: tuple[str, ...]
    options: dict[str, Any]
    result: Result | None
    started: str
    origin: str
    pack: str | None
    abandoned: bool
    mended: bool


class Log(NamedTuple):
    """A whole log made ready to store, which for a long one is worth doing before the lock is taken."""

    id: str
    seed: int
    chapters: list[tuple[str, int, bytes, bytes]]
    copies: list[tuple[str, int, bytes]]

    @classmethod
    def of(cls, seed: int, history: Iterable[Stood]) -> "Log":
        log = cls(secrets.token_hex(5), seed, [], [])

        def rows() -> Iterator[Any]:
            kept = None
            for entry, position, result, draft in history:
                if draft is not kept:
                    log.copies.append((log.id, entry.n, Copy(msgspec.json.encode(kept := draft)).packed()))
                yield as_row(entry, position, result)

        log.chapters.extend(packed(log.id, rows()))
        return log


class Records:
    """The methods that write are called inside a change."""

    def __init__(self, db: Database, shelf: Shelf) -> None:
        self._db, self._shelf = db, shelf
        self._recent: dict[str, Match] = {}

    def get(self, game_id: str) -> Match:
        with self._db.lock:
            return self._recent.get(game_id) or self._remember(self.load(game_id))

    def forget(self) -> None:
        self._recent.clear()

    def summaries(self, where: str = "1", *values: object, most: int = -1, skip: int = 0) -> list[Summary]:
        """The games that have not been deleted, newest first."""
        return self._summaries(f"deleted IS NULL AND {where}", *values, most=most, skip=skip)

    def deleted(self) -> list[Summary]:
        return self._summaries("deleted IS NOT NULL")

    def steps(self, match: Match) -> Steps:
        return Steps(self._db, match.id, match.game, match.position.seed)

    def position(self, match: Match, n: int) -> Position[State]:
        """After row `n`, with the players called as they now are."""
        (renamed,) = self._db.row("SELECT renamed FROM games WHERE id = ?", match.id)
        return _named(self.steps(match).at(n).position, renamed)

    def create(self, game: Game[Any], options: dict[str, Any], log: Log, head: int, **columns: str | None) -> Match:
        """Store a game that stands at step `head`."""
        self._db.insert_rows("chapters", log.chapters)
        self._db.insert_rows("copies", log.copies)
        given = {"started": timestamp(), "origin": log.id} | {name: each for name, each in columns.items() if each}
        self._db.insert(
            "games", id=log.id, game=game.id, options=to_json(options), seed=log.seed, head=head, players="[]", **given
        )
        return self._save(replace(self.load(log.id), came_by="start"), acted=None)

    def append(self, match: Match, rows: Sequence[Stood], lesson: object = None) -> Match:
        """One step, or all of an amendment. The lesson is the last row's."""
        steps, draft = self.steps(match), match.draft
        steps.put([as_row(*stood[:3]) for stood in rows])
        for stood in rows:
            if stood.draft is not draft:
                copy = (draft := stood.draft), lesson if stood is rows[-1] else None
                steps.put_copy(stood.entry.n, Copy(*map(msgspec.json.encode, copy)))
        entry, position, result, _ = rows[-1]
        after = replace(match, position=position, result=result, draft=draft, last=entry, next=None, came_by="play")
        for seat, name in enumerate(after.players):
            if name != match.players[seat]:
                self.rename(match.id, seat, name, name)
        acted = () if entry.seat is None else (entry.seat,)
        return self._save(after, acted=acted if entry.splices == match.last.splices else None)

    def move_head(self, match: Match, head: int) -> Match:
        moved = replace(self.load(match.id, head), came_by="undo" if head < match.last.n else "redo")
        return self._save(moved, acted=None)

    def rename(self, game_id: str, seat: Seat, old: str, new: str) -> None:
        row = self._db.row("SELECT renamed, players FROM games WHERE id = ?", game_id)
        renamed, players = msgspec.json.decode(row[0], type=Renamed), msgspec.json.decode(row[1], type=tuple[str, ...])
        renamed[seat] = {was: new if now == old else now for was, now in renamed.get(seat, {}).items()}
        renamed[seat] |= {old: new, new: new}
        self.mark(game_id, renamed=to_json(renamed), players=to_json(changed(players, str(seat), new)))

    def mark(self, game_id: str, **columns: object) -> None:
        with self._db.change():
            if not self._db.row("SELECT 1 FROM games WHERE id = ?", game_id):
                raise NotFound(_NO_SUCH_GAME)
            assignments = ", ".join(f"{name} = ?" for name in columns)
            self._db.write(f"UPDATE games SET {assignments} WHERE id = ?", *columns.values(), game_id)
            self._recent.pop(game_id, None)

    def load(self, game_id: str, head: int | None = None, *, deleted_too: bool = False) -> Match:
        """The game as it stands, or as it stood at row `head`."""
        row = self._db.row("SELECT * FROM games WHERE id = ? AND (deleted IS NULL OR ?)", game_id, deleted_too)
        if row is None or row["game"] not in self._shelf:
            raise NotFound(_NO_SUCH_GAME)
        game, head = self._shelf[row["game"]], row["head"] if head is None else head
        version, asked = self._db.row("SELECT version, asked FROM versions WHERE game = ?", game_id) or (0, "[]")
        with reading("This game"):
            steps = Steps(self._db, game_id, game, int(row["seed"]))
            last, position, result, draft = steps.at(head)
            match = Match(
                id=game_id,
                game=game,
                options=msgspec.json.decode(row["options"], type=dict[str, Any]),
                pack_id=row["pack_id"],
                version=version,
                position=_named(position, row["renamed"]),
                result=result,
                draft=draft,
                asked=(),
                last=last,
                next=steps.following(head),
                abandoned=bool(row["abandoned"]),
                declined=row["declined"],
            )
            return replace(match, asked=msgspec.json.decode(asked, type=_Asked) or _asked_anew(match, version))

    def _summaries(self, where: str, *values: object, most: int = -1, skip: int = 0) -> list[Summary]:
        rows = self._db.rows(
            "SELECT games.*, coalesce(version, 0) AS version FROM games LEFT JOIN versions ON versions.game = id"
            f" WHERE {where} ORDER BY number DESC LIMIT ? OFFSET ?",
            *(*values, most, skip),
        )
        found = []
        for row in rows:
            with suppress(*FAULTS):  # the storage check names a game whose own row is damaged
                found.append(self._summary(row))
        return found

    def _summary(self, row: Any) -> Summary:
        options = msgspec.json.decode(row["options"], type=dict[str, Any])
        players = msgspec.json.decode(row["players"], type=tuple[str, ...])
        result = msgspec.json.decode(row["result"] or "null", type=Result | None)
        if result and len(result.scores) != len(players):
            raise ValueError("a score a player")
        title = self._shelf[row["game"]].called(options)
        return Summary(
            *(row["id"], row["game"], title, row["version"], "finished" if result else "playing", players, options),
            *(result, row["started"], row["origin"], row["pack_id"], bool(row["abandoned"]), row["splices"] != "[]"),
        )

    def _save(self, match: Match, acted: tuple[Seat, ...] | None) -> Match:
        """Write the next version. It makes stale the seats that acted or have a new question; with None, all."""
        version = match.version + 1
        asked = tuple(
            match.asked[seat] if acted is not None and seat not in acted and match.asked[seat][0] == anew[0] else anew
            for seat, anew in enumerate(_asked_anew(match, version))
        )
        result = match.result and to_json(match.result)
        standing = {"head": match.last.n, "splices": to_json(match.last.splices), "players": to_json(match.players)}
        if options := match.game.options_in(match.state):
            match, standing["options"] = replace(match, options=plain(options)), to_json(options)
        self.mark(match.id, **standing, result=result, abandoned=False)
        self._db.write("REPLACE INTO versions VALUES (?, ?, ?)", match.id, version, to_json(asked))
        return self._remember(replace(match, version=version, asked=asked, abandoned=False))

    def _remember(self, match: Match) -> Match:
        def keep() -> None:
            self._recent.pop(match.id, None)
            self._recent[match.id] = match
            if len(self._recent) > _IN_MEMORY:
                del self._recent[next(iter(self._recent))]

        self._db.afterwards(keep)
        return match


def _named(position: Position[State], stored: str) -> Position[State]:
    renamed = msgspec.json.decode(stored, type=Renamed)
    names = tuple(renamed.get(seat, {}).get(name, name) for seat, name in enumerate(position.state.names))
    return replace(position, state=changed(position.state, "names", names))


def _asked_anew(match: Match, version: int) -> _Asked:
    return tuple(
        (match.questions[seat].key if seat in match.questions else None, version) for seat in sorted(match.seats)
    )
