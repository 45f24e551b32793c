"""What the two buttons do and the lights show, whether they are wired to pins or drawn on a page."""

import math
import time
import zlib
from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeAlias

from companion.engine import Choice, IllegalAction, Model, Random, Refusal, Seat, Stale, convert, plain

from ._changes import Changes
from ._games import Games
from ._requests import Id, Rewind
from ._store import Store
from ._tray import Tray

Button: TypeAlias = Literal["confirm", "second", "hold-second"]
Status: TypeAlias = Literal["off", "pulse", "steady", "blink"]

#: Seconds after a press in which another of the same button is taken for a slip of the finger.
DOUBLE_PRESS = 0.5
_CAMERA_OUT = "The camera is out, so no throw was read. Tap the dice in on a phone, or take a photo of them."
_STATES = {"off": "idle", "pulse": "waiting", "steady": "ready", "blink": "unsure"}


class Lights(NamedTuple):
    seats: list[Seat]
    status: Status


class _Meaning(NamedTuple):
    label: str
    do: Callable[[], object]


class _Press(Model, frozen=True):
    button: Button
    #: The tray's `moment` when the page was drawn.
    moment: Id


class Controls:
    def __init__(self, store: Store, games: Games, tray: Tray, changes: Changes) -> None:
        self._store, self._games, self._tray, self._changes = store, games, tray, changes
        self.clock: Callable[[], float] = time.monotonic
        self._pressed_at: dict[Button, float] = {}
        self._notice: tuple[object, str] = (None, "")
        self._trouble: str | None = None

    def report_panel(self, trouble: str | None) -> None:
        """Why the wired buttons or lights do not work, for the phones to show."""
        if trouble != self._trouble:
            self._trouble = trouble
            self._changes.announce()

    def lights(self) -> Lights:
        with self._store.lock:
            match, served = self._tray.match, self._tray.served()
            status: Status = "pulse" if self._tray.wanted() else "off"
            if pending := served and self._tray.pending(*served):
                status = "blink" if pending.doubt else "steady"
            if match and any(question.for_all for question in match.questions.values()):
                return Lights(sorted(match.seats), status)
            return Lights(match.active if match else [], status)

    def document(self) -> dict[str, Any]:
        """The tray as the API gives it."""
        with self._store.lock:
            tray, lights = self._tray, self.lights()
            match, served, moment = tray.match, tray.served(), self._moment()
            pending = served and tray.pending(*served)
            return {
                "game": match and match.id,
                "state": _STATES[lights.status],
                "seat": served and served[1],
                "wanted": plain(tray.wanted()),
                "pending": pending and pending.document(),
                "ignored": tray.ignored and {"dice": [die.document() for die in tray.ignored.dice]},
                "camera": {"present": tray.has_camera, "trouble": tray.trouble},
                "calibrating": tray.calibrating,
                "panel": {"trouble": self._trouble},
                "lights": lights._asdict(),
                "buttons": {button: meaning.label for button, meaning in self._meanings().items()},
                "moment": moment,
                "notice": self._notice[1] if self._notice[0] == (moment, tray.trouble) else None,
                "readings": tray.misreads.counts(),
                **tray.habits(),
            }

    def press(self, button: Button) -> None:
        """A wired button. It has no screen, so a refusal becomes a notice on the phones."""
        with self._store.lock:
            if self.clock() - self._pressed_at.get(button, -math.inf) < DOUBLE_PRESS:
                return
            try:
                if not self._do(button):
                    return
            except Refusal as refusal:
                self.notify(str(refusal))
            self._pressed_at[button] = self.clock()

    def notify(self, sentence: str) -> None:
        """Show a sentence on the phones until the game next moves, or the camera comes or goes."""
        with self._store.lock:
            self._notice = ((self._moment(), self._tray.trouble), sentence)
        self._changes.announce()

    def tap(self, document: Any) -> None:
        """A button on a page, which counts only if it still means what the page showed."""
        press = convert(document, _Press, "The request")
        with self._store.lock:
            if press.moment != self._moment():
                raise Stale("The game moved on before this arrived, so it did not count.")
            if not self._do(press.button):
                raise IllegalAction("That button does nothing now.")

    def _do(self, button: Button) -> bool:
        """False if the button means nothing now."""
        meaning = self._meanings().get(button)
        if meaning:
            meaning.do()
        elif button == "confirm" and self._tray.trouble and self._tray.wanted():
            raise IllegalAction(_CAMERA_OUT)
        return meaning is not None

    def _moment(self) -> str:
        match, served = self._tray.match, self._tray.served()
        pending = served and self._tray.pending(*served)
        reading = f"{pending.id}-{zlib.crc32(repr((pending.faces, pending.complete)).encode()):x}" if pending else ""
        return f"{match.id}/{match.version}/{reading}" if match else ""

    def _meanings(self) -> dict[Button, _Meaning]:
        meanings: dict[Button, _Meaning] = {}
        match, served = self._tray.match, self._tray.served()
        if match is None:
            return meanings
        if match.last.n:
            meanings["hold-second"] = _Meaning("Undo", lambda: self._games.undo(match.id, Rewind(match.version)))
        if served is None:
            return meanings
        seat = served[1]
        if pending := self._tray.pending(match, seat):
            meanings["confirm"] = _Meaning("Confirm the roll", lambda: self._tray.confirm({"reading": pending.id}))
            meanings["second"] = _Meaning("Reject it", lambda: self._tray.reject({"reading": pending.id}))
            return meanings

        def step(choice: Choice) -> _Meaning:
            return _Meaning(choice.label, lambda: self._games.perform(match, choice.action, seat))

        question = match.questions[seat]
        if question.confirm:
            meanings["confirm"] = step(question.confirm)
        elif question.dice and not self._tray.has_camera:
            meanings["confirm"] = step(Choice(Random(), "Let the app roll"))
        if question.second:
            meanings["second"] = step(question.second)
        return meanings
