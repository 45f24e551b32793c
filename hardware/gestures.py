"""What the ups and downs of two buttons mean. Pure: the caller gives the time."""

from dataclasses import dataclass
from typing import Literal

Press = Literal["confirm", "second", "hold-second", "hold-both"]
Name = Literal["confirm", "second"]


@dataclass
class _Stroke:
    button: Name
    down: float
    up: float | None = None


@dataclass(frozen=True)
class Timing:
    """Seconds."""

    hold_second: float
    hold_both: float
    stuck_after: float
    bounce: float


class Gestures:
    """A gesture runs from the first button down to the last button up, and gives at most one press."""

    def __init__(self, timing: Timing, stuck: set[Name]) -> None:
        self._timing = timing
        self._strokes: list[_Stroke] = []
        self._stuck: dict[Name, float | None] = dict.fromkeys(stuck)  # when each came up, if it has

    @property
    def stuck(self) -> tuple[Name, ...]:
        return tuple(sorted(self._stuck))

    @property
    def idle(self) -> bool:
        """Whether nothing can happen until a button moves."""
        return not self._strokes and all(up is None for up in self._stuck.values())

    def move(self, button: Name, down: bool, now: float) -> Press | None:
        """Note where a button is. Gives the press of an earlier gesture, if that had ended unnoticed."""
        press = self.tick(now)
        last = next((stroke for stroke in reversed(self._strokes) if stroke.button == button), None)
        if button in self._stuck:
            if down or self._stuck[button] is None:
                self._stuck[button] = None if down else now
        elif down:
            if last is None or self._settled(last.up, now):
                self._strokes.append(_Stroke(button, now))
            else:
                last.up = None
        elif last is not None and last.up is None:
            last.up = now
        return press

    def tick(self, now: float) -> Press | None:
        """Let time pass. Gives a press once every button has stayed up for the bounce time."""
        self._stuck = {button: up for button, up in self._stuck.items() if not self._settled(up, now)}
        held = [stroke for stroke in self._strokes if stroke.up is None]
        if any(now - stroke.down >= self._timing.stuck_after for stroke in held):
            self._stuck |= {stroke.button: None for stroke in held}
            self._strokes = []
        if not self._strokes or not all(self._settled(stroke.up, now) for stroke in self._strokes):
            return None
        strokes, self._strokes = self._strokes, []
        return self._meaning([(stroke.button, stroke.down, stroke.up) for stroke in strokes if stroke.up is not None])

    def _settled(self, up: float | None, now: float) -> bool:
        return up is not None and now - up >= self._timing.bounce

    def _meaning(self, strokes: list[tuple[Name, float, float]]) -> Press | None:
        if len(strokes) == 1:
            button, down, up = strokes[0]
            return "hold-second" if button == "second" and up - down >= self._timing.hold_second else button
        together = max(
            min(up, other_up) - max(down, other_down)
            for button, down, up in strokes
            for other, other_down, other_up in strokes
            if other != button
        )
        return "hold-both" if together >= self._timing.hold_both else None
