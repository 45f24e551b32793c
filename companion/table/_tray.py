"""The tray: whose it is, and the readings that wait to be confirmed. None of them is part of a game until it is."""

import secrets
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta

from companion.engine import Dice, Face, IllegalAction, Model, Refusal, Roll, Seat, Stale, convert, plain

from ._changes import Changes
from ._errors import Damaged, NotFound
from ._games import Games
from ._match import Match
from ._misreads import Misreads
from ._requests import Id
from ._store import Store
from ._throws import SeenDie, Throw, fit

#: A player's word on each die, in the order asked for. None leaves a die as it stands.
_Faces: TypeAlias = Annotated[tuple[Face | None, ...], Meta(max_length=16)]


@dataclass(frozen=True)
class Pending:
    id: str
    game_id: str
    seat: Seat
    wanted: Dice
    source: Literal["camera", "photo"]
    throw: Throw
    placed: list[SeenDie | None]
    doubt: str | None
    correction: tuple[Face | None, ...] | None = None

    @property
    def read(self) -> tuple[Face | None, ...]:
        return tuple(die.face if die else None for die in self.placed)

    @property
    def faces(self) -> tuple[Face | None, ...]:
        """What Confirm would play."""
        return self.read if self.correction is None else self.correction

    @property
    def fits(self) -> bool:
        """Whether the throw, as it was read, can be this roll."""
        return None not in self.placed and len(self.placed) == len(self.throw.dice)

    @property
    def complete(self) -> bool:
        return self.fits if self.correction is None else None not in self.correction

    @property
    def corrected(self) -> bool:
        return self.correction is not None and not (self.fits and self.correction == self.read)

    def with_faces(self, given: _Faces) -> "Pending":
        """Refuses faces that this roll cannot have. The reader's doubt ends once every die has a face."""
        standing = self.faces if len(given) == len(self.faces) else (None,) * len(given)
        faces = tuple(old if new is None else new for old, new in zip(standing, given, strict=True))
        self.wanted.sized(len(faces)).check(faces)
        doubt = (self.doubt or "A die has no face yet.") if None in faces else None
        return replace(self, correction=faces, doubt=doubt)

    def document(self) -> dict[str, Any]:
        """`dice` is what was read; `roll` is that in the order asked for and as corrected, with null for a gap."""
        dice = [die for die in self.placed if die] if self.fits else self.throw.dice
        return {
            "id": self.id,
            "seat": self.seat,
            "status": "unsure" if self.doubt else "ok",
            "reason": self.doubt,
            "dice": [die.document() for die in dice],
            "wanted": plain(self.wanted.sized(len(self.faces))),
            "roll": list(self.faces),
            "corrected": self.corrected,
            "complete": self.complete,
            "picture": f"/api/v1/tray/readings/{self.id}.jpg" if self.throw.picture else None,
        }


class _Verdict(Model, frozen=True):
    reading: Id | int
    dice: _Faces | None = None


class _Correction(Model, frozen=True):
    reading: Id | int
    dice: _Faces


class _Moving(Model, frozen=True):
    game: Id


class _Habits(Model, frozen=True):
    auto_accept: bool | None = None
    keep_pictures: bool | None = None


class Tray:
    def __init__(self, store: Store, games: Games, changes: Changes) -> None:
        self._store, self._games, self._changes = store, games, changes
        self._pending: dict[tuple[str, Seat], Pending] = {}
        self.misreads = Misreads(store)
        #: The last throw, if nobody awaited it.
        self.ignored: Throw | None = None
        self.has_camera = False
        self.trouble: str | None = None
        #: Whether the camera is lent to the calibration wizard, and so reads no throws.
        self.calibrating = False
        games.on_change = self._forget_answered

    @property
    def match(self) -> Match | None:
        try:
            return self._games.get(self._store.setting("tray", ""))
        except (NotFound, Damaged):
            return None

    def served(self) -> tuple[Match, Seat] | None:
        """The game and the seat that the tray and the buttons serve now."""
        match = self.match
        seat = match.game.at_tray(match.state, match.questions) if match and match.questions else None
        return (match, seat) if match and seat is not None and seat in match.questions else None

    def wanted(self) -> Dice | None:
        served = self.served()
        return served[0].questions[served[1]].dice if served else None

    def pending(self, match: Match, seat: Seat) -> Pending | None:
        return self._pending.get((match.id, seat))

    def report_camera(self, trouble: str | None, present: bool = True) -> None:
        self.has_camera, self.trouble = present, trouble
        self._changes.announce()

    def report_calibration(self, calibrating: bool) -> None:
        if calibrating != self.calibrating:
            self.calibrating = calibrating
            self._changes.announce()

    def forget(self) -> None:
        self._pending, self.ignored = {}, None

    def offer(self, throw: Throw) -> None:
        """A throw from the camera. It replaces an earlier one, and is shown and ignored if nobody awaits it."""
        with self._store.lock:
            served = self.served()
            if served and self.wanted():
                self._hold(*served, throw, "camera")
            else:
                self.ignored = throw
                self._changes.announce()

    def offer_photo(self, game_id: str, seat: Seat, throw: Throw) -> Pending:
        with self._store.lock:
            return self._hold(self._games.get(game_id), seat, throw, "photo")

    def confirm(self, document: Any) -> None:
        verdict = convert(document, _Verdict, "The request")
        with self._store.lock:
            pending = self._find(verdict.reading)
            self._accept(pending if verdict.dice is None else pending.with_faces(verdict.dice))

    def correct(self, document: Any) -> None:
        """Change the faces of a pending reading, for every screen and for whichever Confirm is pressed."""
        correction = convert(document, _Correction, "The request")
        with self._store.lock:
            pending = self._find(correction.reading)
            self._pending[pending.game_id, pending.seat] = pending.with_faces(correction.dice)
        self._changes.announce()

    def reject(self, document: Any) -> None:
        with self._store.lock:
            pending = self._find(convert(document, _Verdict, "The request").reading)
            del self._pending[pending.game_id, pending.seat]
            self.misreads.note("rejected", pending.throw, ())
        self._changes.announce()

    def move(self, document: Any) -> None:
        with self._store.lock:
            self._store.set("tray", self._games.get(convert(document, _Moving, "The request").game).id)
            self._forget_other_games()
        self._changes.announce()

    def habits(self) -> dict[str, bool]:
        return {name: self._store.setting(name, False) for name in _Habits.__struct_fields__}

    def set_habits(self, document: Any) -> None:
        habits = convert(document, _Habits, "The request")
        with self._store.change():
            for name in _Habits.__struct_fields__:
                if getattr(habits, name) is not None:
                    self._store.set(name, getattr(habits, name))
        self._changes.announce()

    def picture(self, reading: str) -> bytes:
        with self._store.lock:
            found = next((each.throw.picture for each in self._pending.values() if each.id == reading), None)
        if not found:
            raise NotFound("That reading is no longer pending.")
        return found

    def _hold(self, match: Match, seat: Seat, throw: Throw, source: Literal["camera", "photo"]) -> Pending:
        wanted = match.dice_of(seat)
        placed, misfit = fit(wanted.sized(len(throw.dice)), throw.dice)
        pending = Pending(secrets.token_hex(6), match.id, seat, wanted, source, throw, placed, throw.doubt or misfit)
        self._pending[match.id, seat], self.ignored = pending, None
        if pending.doubt is None and (wanted.auto or self._store.setting("auto_accept", False)):
            try:
                self._accept(pending)
            except Refusal:
                self._changes.announce()  # it stays pending, and Confirm will say what is wrong
        else:
            self._changes.announce()
        return pending

    def _accept(self, pending: Pending) -> None:
        if not pending.complete:
            raise IllegalAction(f"{pending.doubt} Throw again, or correct the dice.")
        faces, as_read = tuple(face for face in pending.faces if face is not None), not pending.corrected
        colours = tuple(die.colour for die in pending.placed if die) if as_read else ()
        match = self._games.get(pending.game_id)
        self._games.perform(match, Roll(faces, colours), pending.seat, pending.source if as_read else "corrected")
        self._pending.pop((pending.game_id, pending.seat), None)
        self.misreads.note("accepted" if as_read else "corrected", pending.throw, faces)

    def _find(self, reading: str | int) -> Pending:
        found = next((each for each in self._pending.values() if each.id == reading), None)
        if found is None:
            raise Stale("That reading has been answered, or replaced by a newer throw.")
        return found

    def _forget_answered(self, match: Match) -> None:
        for (game_id, seat), pending in list(self._pending.items()):
            question = match.questions.get(seat)
            if game_id == match.id and not (question and question.dice == pending.wanted):
                del self._pending[game_id, seat]
        self._forget_other_games()
        self.ignored = None

    def _forget_other_games(self) -> None:
        own = self._store.setting("tray", "")
        self._pending = {
            place: each for place, each in self._pending.items() if each.game_id == own or each.source == "photo"
        }
