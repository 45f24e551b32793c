"""The Pi's 40-pin header, with what is wired to each pin."""

from typing import NamedTuple

from .host import Wiring

#: By position on the header: a BCM number, or what else the pin is.
_HEADER: tuple[int | str, ...] = (
    "3.3 V", "5 V", 2, "5 V", 3, "ground", 4, 14, "ground", 15, 17, 18, 27, "ground", 22, 23, "3.3 V", 24, 10, "ground",
    9, 25, 11, 8, "ground", 7, 0, 1, 5, "ground", 6, 12, 13, "ground", 19, 16, 26, 20, "ground", 21,
)  # fmt: skip


class Pin(NamedTuple):
    position: int
    name: str
    part: str | None
    use: str | None


def wiring(pins: Wiring) -> list[Pin]:
    parts: dict[int | str, tuple[str, str]] = {
        pins.confirm: ("button", "Confirm"),
        pins.second: ("button", "Second button"),
        pins.status: ("led", "Status LED"),
        **{number: ("led", f"Seat {seat + 1} LED") for seat, number in enumerate(pins.seats) if number},
    }
    return [
        Pin(position, pin if isinstance(pin, str) else f"GPIO {pin}", *parts.get(pin, (None, None)))
        for position, pin in enumerate(_HEADER, start=1)
    ]
