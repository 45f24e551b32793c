"""What the two buttons do and the lights show, whether they are wired to pins or drawn on a page."""

import math
import time
from collections.abc import Callable
from typing import Literal, NamedTuple, TypeAlias

from companion.engine import Choice, Dice, IllegalAction, Model, Random, Refusal, Seat, Stale

from .changes import Changes
from .commands import Move, Rewind
from .games import Games
from .phones import Caller
from .readings import Pending
from .throws import Throw
from .tray import CameraStatus, Tray
from .voice import Said, Voice, VoiceSettings

Button: TypeAlias = Literal["confirm", "second", "hold-second"]
Status: TypeAlias = Literal["off", "pulse", "steady", "blink"]

#: Seconds after a press in which another of the same button is taken for a slip of the finger.
DOUBLE_PRESS = 0.5
_CAMERA_OUT = "The camera is out, so no throw was read. Tap the dice in on a phone, or take a photo of them."
_STATES = {"off": "idle", "pulse": "waiting", "steady": "ready", "blink": "unsure"}


class Lights(Model, frozen=True):
    seats: list[Seat]
    status: Status


class PanelStatus(Model, frozen=True):
    trouble: str | None = None


class TraySnapshot(Model, frozen=True, kw_only=True):
    """The tray, the buttons and the lights at one `moment`."""

    game: str | None
    state: str
    seat: Seat | None
    wanted: Dice | None
    pending: Pending | None
    ignored: Throw | None
    camera: CameraStatus
    calibrating: bool
    panel: PanelStatus
    lights: Lights
    buttons: dict[Button, str]
    moment: str
    notice: str | None
    readings: dict[str, int]
    auto_accept: bool
    keep_pictures: bool
    say: Said | None
    voice: VoiceSettings


class _Meaning(NamedTuple):
    label: str
    do: Callable[[], object]


class Controls:
    def __init__(self, changes: Changes, games: Games, tray: Tray) -> None:
        self._changes, self._games, self._tray = changes, games, tray
        self.clock: Callable[[], float] = time.monotonic
        self._pressed_at: dict[Button, float] = {}
        self._notice: tuple[object, str] = (None, "")
        self._panel, self._voice = PanelStatus(), Voice()
        self._typed: tuple[object, _Meaning | None] = (None, None)
        self._latest: dict[str, TraySnapshot] = {}

    def report_panel(self, trouble: str | None) -> None:
        """Why the wired buttons or lights do not work, for the phones to show."""
        if trouble != self._panel.trouble:
            with self._changes.making():
                self._panel = PanelStatus(trouble)

    def snapshot(self) -> TraySnapshot:
        """Worked out once a change, for all screens and the lights."""
        with self._changes.lock:
            if (mark := self._changes.mark) not in self._latest:
                self._latest = {mark: self._snapshot()}
            return self._latest[mark]

    def press(self, button: Button) -> None:
        """A wired button. It has no screen, so a refusal becomes a notice. One that means nothing says it again."""
        if self.clock() - self._pressed_at.get(button, -math.inf) < DOUBLE_PRESS:
            return
        with self._changes.making():
            try:
                if not self._do(button):
                    self.say_again()
                    return
            except Refusal as refusal:
                self.notify(str(refusal))
            self._pressed_at[button] = self.clock()

    def notify(self, sentence: str) -> None:
        """Say a sentence, and show it on the phones until the game next moves, or the camera comes or goes."""
        with self._changes.making():
            self._notice = ((self._tray.moment(), self._tray.camera.trouble), sentence)
            self._tray.remark(sentence, alone=True)

    def tap(self, button: Button, moment: str) -> None:
        """A button on a page, which counts only if it still means what the page showed."""
        with self._changes.making():
            if moment != self._tray.moment():
                raise Stale("The game moved on before this arrived, so it did not count.")
            if not self._do(button):
                raise IllegalAction("That button does nothing now.")

    def note_typed(self, game_id: str, move: Move | None, label: str, by: Caller) -> None:
        """What a phone has typed for the present question and not yet sent, for Confirm to play."""
        with self._changes.making():
            served = self._tray.served()
            if served and served[0].id == game_id and (move is None or move.seat in (None, served[1])):
                choice = move and _Meaning(label, lambda: self._games.act(game_id, move, by))
                self._typed = (self._question(), choice)

    def _question(self) -> object:
        served = self._tray.served()
        return served and (served[0].id, served[1], served[0].asked[served[1]])

    def say_again(self) -> None:
        self._tray.remark("", leads=True)

    def _snapshot(self) -> TraySnapshot:
        tray, moment = self._tray, self._tray.moment()
        match, served, wanted = tray.match, tray.served(), tray.wanted()
        pending = tray.pending(*served) if served else None
        status: Status = ("blink" if pending.reason else "steady") if pending else "pulse" if wanted else "off"
        lit = match.lit if match else []
        if match and any(question.for_all for question in match.questions.values()):
            lit = sorted(match.seats)
        seat, voice = served[1] if served else None, tray.voice
        said = match and self._voice.say(match, seat, pending, tray.last_remark, moment, voice.full)
        return TraySnapshot(
            game=match.id if match else None,
            state=_STATES[status],
            seat=seat,
            wanted=wanted,
            pending=pending,
            ignored=tray.ignored,
            camera=tray.camera,
            calibrating=tray.calibrating,
            panel=self._panel,
            lights=Lights(lit, status),
            buttons={button: meaning.label for button, meaning in self._meanings().items()},
            moment=moment,
            notice=self._notice[1] if self._notice[0] == (moment, tray.camera.trouble) else None,
            readings=tray.misreads.counts(),
            auto_accept=tray.auto_accept,
            keep_pictures=tray.misreads.keeps_pictures,
            say=said if said and said.text else None,
            voice=voice,
        )

    def _do(self, button: Button) -> bool:
        """False if the button means nothing now."""
        meaning = self._meanings().get(button)
        if meaning:
            meaning.do()
        elif button == "confirm" and self._tray.camera.trouble and self._tray.wanted():
            raise IllegalAction(_CAMERA_OUT)
        return meaning is not None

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
            meanings["confirm"] = _Meaning("Confirm the roll", lambda: self._tray.confirm(pending.id))
            meanings["second"] = _Meaning("Reject it", lambda: self._tray.reject(pending.id))
            return meanings

        def step(choice: Choice) -> _Meaning:
            return _Meaning(choice.label, lambda: self._games.perform(match, choice.action, seat))

        question = match.questions[seat]
        if self._typed[1] and self._typed[0] == self._question():
            meanings["confirm"] = self._typed[1]
        elif question.confirm:
            meanings["confirm"] = step(question.confirm)
        elif question.dice and not self._tray.camera.present:
            meanings["confirm"] = step(Choice(Random(), "Let the app roll"))
        if question.second:
            meanings["second"] = step(question.second)
        return meanings
