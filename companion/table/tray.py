"""The tray: whose it is, and the readings that wait to be confirmed. None of them is part of a game until it is."""

import secrets
import zlib
from contextlib import suppress
from typing import Literal

from companion.engine import Dice, Face, IllegalAction, Model, Refusal, Roll, Seat, Stale

from .errors import Damaged, NotFound
from .games import Games
from .match import Match
from .misreads import Misreads
from .readings import Pending
from .store import Store
from .throws import Throw, fit
from .voice import Remark, VoiceSettings, roll_called


class CameraStatus(Model, frozen=True):
    present: bool = False
    trouble: str | None = None


class Tray:
    def __init__(self, store: Store, games: Games) -> None:
        self._store, self._games, self._changing = store, games, store.changes.making
        self._pending: dict[tuple[str, Seat], Pending] = {}
        self.misreads = Misreads(store)
        #: The last throw, if nobody awaited it.
        self.ignored: Throw | None = None
        self.camera = CameraStatus()
        self.last_remark = Remark()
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

    def moment(self) -> str:
        """Changes whenever a button's meaning does."""
        match, served = self.match, self.served()
        pending = served and self.pending(*served)
        reading = f"{pending.id}-{zlib.crc32(repr((pending.roll, pending.complete)).encode()):x}" if pending else ""
        return f"{match.id}/{match.version}/{reading}" if match else ""

    def remark(self, text: str, *, alone: bool = False, leads: bool = False) -> None:
        """Have the voice say this, and then the question again."""
        with self._changing():
            self.last_remark = Remark(self.last_remark.number + 1, text, self.moment(), alone, leads)

    @property
    def voice(self) -> VoiceSettings:
        return self._store.setting("voice", VoiceSettings())

    def choose_voice(self, voice: VoiceSettings) -> None:
        with self._changing():
            self._store.set("voice", voice)
            self.remark("")

    @property
    def auto_accept(self) -> bool:
        return self._store.setting("auto_accept", False)

    def configure(self, auto_accept: bool | None = None, keep_pictures: bool | None = None) -> None:
        with self._store.change():
            for name, wanted in (("auto_accept", auto_accept), ("keep_pictures", keep_pictures)):
                if wanted is not None:
                    self._store.set(name, wanted)

    def report_camera(self, trouble: str | None, present: bool = True) -> None:
        with self._changing():
            was, self.camera = self.camera, CameraStatus(present, trouble)
            if bool(trouble) != bool(was.trouble) and present:
                self.remark("The camera is out. Tap the dice in." if trouble else "The camera is back.", alone=True)

    def report_calibration(self, calibrating: bool) -> None:
        if calibrating != self.calibrating:
            with self._changing():
                self.calibrating = calibrating

    def forget(self) -> None:
        self._pending, self.ignored = {}, None

    def offer(self, throw: Throw) -> None:
        """A throw from the camera. It replaces an earlier one, and is shown and ignored if nobody awaits it."""
        with self._changing():
            if (served := self.served()) and self.wanted():
                self._hold(*served, throw, "camera")
            else:
                self.ignored = throw
                self.remark("No roll is awaited.")

    def offer_photo(self, game_id: str, seat: Seat, throw: Throw) -> Pending:
        with self._changing():
            return self._hold(self._games.get(game_id), seat, throw, "photo")

    def confirm(self, reading: str, faces: tuple[Face | None, ...] | None = None) -> None:
        with self._changing():
            pending = self._find(reading)
            self._accept(pending if faces is None else pending.with_faces(faces))

    def correct(self, reading: str, faces: tuple[Face | None, ...]) -> None:
        """Change the faces of a pending reading, for every screen and for whichever Confirm is pressed."""
        with self._changing():
            pending = self._find(reading)
            self._pending[pending.game_id, pending.seat] = pending.with_faces(faces)

    def reject(self, reading: str) -> None:
        with self._changing():
            pending = self._find(reading)
            del self._pending[pending.game_id, pending.seat]
            self.misreads.note("rejected", pending.throw, ())
            self.remark("Rejected.")

    def move(self, game_id: str) -> None:
        with self._changing():
            self._store.set("tray", self._games.get(game_id).id)
            self._forget_other_games()

    def picture(self, reading: str) -> bytes:
        with suppress(Stale):
            if picture := self._find(reading).throw.picture:
                return picture
        raise NotFound("That reading is no longer pending.")

    def _hold(self, match: Match, seat: Seat, throw: Throw, source: Literal["camera", "photo"]) -> Pending:
        wanted = match.dice_of(seat)
        placed, misfit = fit(wanted.sized(len(throw.dice)), throw.dice)
        pending = Pending(secrets.token_hex(6), match.id, seat, wanted, source, throw, placed, throw.doubt or misfit)
        self._pending[match.id, seat], self.ignored = pending, None
        if pending.reason is None and (wanted.auto or self.auto_accept):
            with suppress(Refusal):  # it stays pending, and Confirm will say what is wrong
                self._accept(pending)
                self.remark(roll_called(pending), leads=True)
        return pending

    def _accept(self, pending: Pending) -> None:
        if not pending.complete:
            raise IllegalAction(f"{pending.reason} Throw again, or correct the dice.")
        faces, as_read = tuple(face for face in pending.roll if face is not None), not pending.corrected
        colours = tuple(die.colour for die in pending.dice) if as_read else ()
        match = self._games.get(pending.game_id)
        self._games.perform(match, Roll(faces, colours), pending.seat, pending.source if as_read else "corrected")
        self._pending.pop((pending.game_id, pending.seat), None)
        self.misreads.note("accepted" if as_read else "corrected", pending.throw, faces)
        if pending.throw.on_confirm:
            pending.throw.on_confirm(faces)

    def _find(self, reading: str) -> Pending:
        for pending in list(self._pending.values()):
            if pending.id == reading:
                return pending
        raise Stale("That reading has been answered, or replaced by a newer throw.")

    def _forget_answered(self, match: Match) -> None:
        for (game_id, seat), pending in list(self._pending.items()):
            question = match.questions.get(seat)
            if game_id == match.id and not (question and question.dice == pending.awaited):
                del self._pending[game_id, seat]
        self._forget_other_games()
        self.ignored = None

    def _forget_other_games(self) -> None:
        own = self._store.setting("tray", "")
        self._pending = {
            place: each for place, each in self._pending.items() if each.game_id == own or each.source == "photo"
        }
