"""Games that have been played: reading them, saving them as files, and keeping the list tidy."""

from contextlib import suppress
from datetime import UTC
from itertools import islice

from msgspec.structs import replace

from companion.engine import Invalid, Model, Seat, convert, plain, player_names

from .chapters import Chapters, PastThrow, Source
from .database import Database
from .errors import Damaged, NotFound
from .library import DAYS_IN_THE_BIN
from .match import Match
from .phones import Phones
from .records import Log, Records, Summary
from .shelf import Shelf
from .stored import FAULTS, from_json, timestamp
from .transfer import Exported, actions_of, export, history, read_export


class Told(Model, frozen=True):
    """A step of the log, in words."""

    step: int
    seat: Seat | None
    source: Source | None
    sentences: list[str]
    mended: bool
    mendable: bool


class Renaming(Model, frozen=True):
    """The last one, kept so that it can be taken back: `places` are the games and seats, with the name each had."""

    old: str
    new: str
    places: tuple[tuple[str, Seat, str], ...]


class History:
    def __init__(self, db: Database, shelf: Shelf, records: Records, phones: Phones) -> None:
        self._db, self._shelf, self._records, self._phones = db, shelf, records, phones
        self.deleted = records.deleted

    def games(self, most: int = -1, skip: int = 0) -> list[Summary]:
        return self._records.summaries(most=most, skip=skip)

    def unfinished(self, most: int) -> list[Summary]:
        return self._records.summaries("result IS NULL AND NOT abandoned", most=most)

    def progress(self, game_id: str) -> str:
        try:
            match = self._records.get(game_id)
        except Damaged:
            return "Damaged"
        return match.game.progress(match.state) or f"Step {match.step}"

    def log(self, match: Match, seats: frozenset[Seat], most: int, before: int | None = None) -> list[Told]:
        """The newest steps before step `before`, oldest first, without those that hold only others' secrets."""
        last, steps = match.step if before is None else min(match.step, before - 1), self._records.steps(match)
        rows = match.last.rows(last - most + 1, max(last, -1))
        entries = match.once(
            ("log", last, most), lambda: [e for each in rows for e in steps.entries(each[0], each[-1])]
        )
        told = ((each, match.told(each, seats)) for each in entries)
        return [
            Told(each.step, each.seat, each.source, words, each.mended, each.is_mendable)
            for each, words in told
            if words
        ]

    def last_throw(self, match: Match) -> PastThrow | None:
        return match.once("throw", lambda: next(self._records.steps(match).throws(match.last.rows()), None))

    def at(self, match: Match, step: int) -> Match:
        """The game as it stood after an earlier step."""
        if not 0 <= step <= match.step:
            raise NotFound(f"This game's steps are 0 to {match.step}.")
        return self._records.load(match.id, match.last.row_of(step))

    def course(self, match: Match) -> dict[str, list[tuple[int, int]]]:
        """Each of the game's telling numbers as (step, value) pairs, at up to 101 evenly spread steps."""
        lines: dict[str, list[tuple[int, int]]] = {name: [] for name in match.game.course(match.state)}
        for step in sorted({round(match.step * hundredth / 100) for hundredth in range(101)}):
            with suppress(Damaged):
                for name, value in match.game.course(replace(self.at(match, step).state, names=match.players)).items():
                    lines.setdefault(name, []).append((step, value))
        return lines

    def export(self, match: Match, seats: frozenset[Seat]) -> bytes:
        for summary in self._records.summaries("id = ?", match.id):
            return export(match, summary, self._records.steps(match), seats)
        raise NotFound("There is no game with that id at this table.")

    def import_(self, file: bytes) -> Match:
        exported = read_export(file)
        game = self._shelf[exported.game]
        options = plain(convert(exported.options, game.options_type, "The saved game's options"))
        log = Log.of(exported.seed, history(game, exported))
        started = None
        with suppress(OverflowError):
            started = exported.started.astimezone(UTC).isoformat(timespec="seconds") if exported.started else None
        with self._db.change():
            origin = exported.origin or self._origin(exported)
            return self._records.create(game, options, log, exported.head, origin=origin, started=started)

    def abandon(self, game_id: str) -> None:
        """It leaves the lobby and the tray, and stays in the history. Playing on brings it back."""
        with self._db.change():
            if not self._records.get(game_id).result:
                self._records.mark(game_id, abandoned=True)
                if self._db.setting("tray", "") == game_id:
                    self._db.set("tray", "")

    def delete(self, game_id: str) -> None:
        with self._db.change():
            self._records.mark(game_id, deleted=timestamp())
            for (expired,) in self._db.rows("SELECT id FROM games WHERE deleted < ?", timestamp(DAYS_IN_THE_BIN)):
                self._db.erase("game", expired)
                self._db.write("DELETE FROM seats WHERE game = ?", expired)

    def bring_back(self, game_id: str) -> None:
        with self._db.change():
            self._records.mark(game_id, deleted=None, abandoned=False)
            if not self._db.setting("tray", ""):
                self._db.set("tray", game_id)

    @property
    def last_renaming(self) -> Renaming | None:
        return self._db.setting("renaming", None, Renaming | None)

    def rename(self, old: str, new: str) -> None:
        """In every game. If somebody has the new name already, the two become one player."""
        old, new = player_names([old])[0], player_names([new])[0]
        with self._db.change():
            places = []
            for game in self._records.summaries() + self._records.deleted():
                seats = {name.casefold(): seat for seat, name in enumerate(game.players)}
                if (seat := seats.get(old.casefold())) is None:
                    continue
                if seats.get(new.casefold(), seat) != seat:
                    raise Invalid(f"{old} and {new} both played in one game of {game.title}, so they are two people.")
                places.append((game.id, seat, game.players[seat]))
            if not places:
                raise NotFound(f"Nobody called {old} has played here.")
            for game_id, seat, name in places:
                self._records.rename(game_id, seat, name, new)
            self._phones.follow_rename(old, new)
            self._db.set("renaming", Renaming(old, new, tuple(places)))

    def take_back_renaming(self) -> None:
        with self._db.change():
            if (last := self.last_renaming) is None:
                return
            players = {game.id: game.players for game in self._records.summaries() + self._records.deleted()}
            for game_id, seat, name in last.places:
                others = {each.casefold() for place, each in enumerate(players.get(game_id, ())) if place != seat}
                if players.get(game_id, ())[seat : seat + 1] == (last.new,) and name.casefold() not in others:
                    self._records.rename(game_id, seat, last.new, name)
            if not any(last.new in game.players for game in self._records.summaries()):
                self._phones.follow_rename(last.new, last.old)
            self._db.set("renaming", None)

    def _origin(self, exported: Exported) -> str | None:
        """A file of format 1 does not say, and is taken for a copy of the game with its set-up and its actions.

        The stored game may have options that were added since.
        """
        query = "SELECT * FROM games WHERE game = ? AND seed = ?"
        for game in self._db.rows(query, exported.game, str(exported.seed)):
            ours = (from_json(row.action) for row in islice(Chapters(self._db, game["id"]).rows(), game["head"] + 1))
            with suppress(*FAULTS):
                alike = exported.options.items() <= from_json(game["options"]).items()
                if (
                    alike
                    and game["head"]
                    and all(one == other for one, other in zip(ours, actions_of(exported), strict=False))
                ):
                    return str(game["origin"])
        return None
