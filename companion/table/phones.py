"""The phones that have given the join code, and the seats that they hold."""

import hashlib
import secrets
from collections.abc import Sequence
from dataclasses import dataclass

import msgspec

from companion.engine import Invalid, Seat, player_names

from . import codes
from .errors import Forbidden
from .match import Match
from .store import Store
from .stored import FAULTS, to_json

MOST_PHONES = 500


@dataclass(frozen=True)
class Caller:
    """A joined phone, or with no token a bearer of the code, who holds every seat."""

    phone: str | None = None

    @property
    def digest(self) -> str | None:
        """Tells this phone from others, and lets nobody in."""
        return self.phone and hashlib.sha256(self.phone.encode()).hexdigest()[:16]


BEARER = Caller()


class Phones:
    def __init__(self, store: Store, code: str | None) -> None:
        self._store = store
        self.code = codes.opening_code(store.folder, code)

    def new_code(self, by: Caller) -> str:
        """Every phone has to join again, but for the one that asks: it keeps its name and its seats."""
        with self._store.change():
            self._store.write("DELETE FROM seats WHERE phone IS NOT ?", by.phone)
            self._store.write("DELETE FROM phones WHERE token IS NOT ?", by.phone)
            self.code = codes.new_code(self._store.folder, in_place_of=self.code)
            self._store.write("UPDATE phones SET code = ?", self.code)
        return self.code

    def is_code(self, typed: str) -> bool:
        return codes.is_same(typed, self.code)

    def join(self) -> Caller:
        """A new phone. Beyond `MOST_PHONES` the oldest are forgotten, those that never sat down first."""
        token = secrets.token_urlsafe(24)
        with self._store.change():
            self._store.write(
                "DELETE FROM phones WHERE token IN"
                " (SELECT token FROM phones ORDER BY named DESC, rowid DESC LIMIT -1 OFFSET ?)",
                MOST_PHONES - 1,
            )
            self._store.write("INSERT INTO phones VALUES (?, ?, '[]', 0)", token, self.code)
        return Caller(token)

    def known(self, token: str) -> Caller | None:
        row = self._store.row("SELECT 1 FROM phones WHERE token = ? AND code = ?", token, self.code)
        return row and Caller(token)

    def names(self, caller: Caller) -> list[str]:
        """The name typed on this phone, or those of the seats that it last took."""
        row = self._store.row("SELECT names FROM phones WHERE token = ?", caller.phone)
        return _read(row["names"]) if row else []

    def recent_names(self) -> list[str]:
        rows = self._store.rows("SELECT names FROM phones WHERE code = ? ORDER BY named DESC LIMIT 12", self.code)
        return list(dict.fromkeys(name for row in rows for name in _read(row["names"])))

    def rename(self, caller: Caller, name: str) -> None:
        self._name(caller, player_names([name]))

    def follow_rename(self, old: str, new: str) -> None:
        for token, names in self._store.rows("SELECT token, names FROM phones"):
            renamed = dict.fromkeys(new if name.casefold() == old.casefold() else name for name in _read(names))
            self._store.write("UPDATE phones SET names = ? WHERE token = ?", to_json(list(renamed)), token)

    def sit(self, match: Match, caller: Caller, seats: frozenset[Seat]) -> None:
        """Hold exactly these seats. A seat may be on several phones, so a flat battery locks nobody out.

        A player's own phone that takes another's seat only borrows it, and keeps its name.
        """
        if not seats <= match.seats:
            raise Invalid(f"The seats in this game are 0 to {len(match.players) - 1}.")
        with self._store.change():
            own, taken = self.names(caller), [match.players[seat] for seat in sorted(seats)]
            borrowing = len(own) == 1 and own[0].casefold() in (name.casefold() for name in match.players)
            self._name(caller, own if borrowing and seats and self.held(match, caller) else taken)
            self._store.write("DELETE FROM seats WHERE game = ? AND phone = ?", match.id, caller.phone)
            for seat in seats:
                self._store.write("INSERT INTO seats VALUES (?, ?, ?)", match.id, seat, caller.phone)

    def seat_by_name(self, game_id: str, players: Sequence[str], starter: Caller) -> None:
        """Give each phone the seats that bear its names, and a game for one to the phone that started it."""
        for token, names in self._store.rows("SELECT token, names FROM phones WHERE code = ?", self.code):
            own = {name.casefold() for name in _read(names)}
            for seat, player in enumerate(players):
                if player.casefold() in own or (len(players) == 1 and token == starter.phone):
                    self._store.write("INSERT INTO seats VALUES (?, ?, ?)", game_id, seat, token)

    def held(self, match: Match, caller: Caller) -> frozenset[Seat]:
        if caller.phone is None:
            return match.seats
        rows = self._store.rows("SELECT seat FROM seats WHERE game = ? AND phone = ?", match.id, caller.phone)
        return frozenset(row["seat"] for row in rows)

    def is_seated(self, game_id: str, caller: Caller) -> bool:
        return bool(self._store.row("SELECT 1 FROM seats WHERE game = ? AND phone = ?", game_id, caller.phone))

    def taken(self, match: Match) -> frozenset[Seat]:
        rows = self._store.rows(
            "SELECT seat FROM seats JOIN phones ON phone = token WHERE game = ? AND code = ?", match.id, self.code
        )
        return frozenset(row["seat"] for row in rows)

    def check_seat(self, match: Match, caller: Caller, seat: Seat) -> None:
        """A phone may play its own seats, and those that no phone holds."""
        if seat not in match.seats:
            raise Invalid(f"The seats in this game are 0 to {len(match.players) - 1}.")
        if seat not in self.held(match, caller) and seat in self.taken(match):
            raise Forbidden(f"{match.players[seat]} plays on another phone. Take that seat to play it here.")

    def _name(self, caller: Caller, names: Sequence[str]) -> None:
        if caller.phone is None:
            raise Invalid("Only a joined phone has a name and seats. A bearer of the code holds them all.")
        self._store.write(
            "UPDATE phones SET names = ?, named = (SELECT max(named) + 1 FROM phones) WHERE token = ?",
            *(to_json(names), caller.phone),
        )


def _read(names: str) -> list[str]:
    try:
        return msgspec.json.decode(names, type=list[str])
    except FAULTS:
        return []
