"""Which wire goes to which pin, and the TOML file that says so."""

import os
import tomllib
from dataclasses import dataclass, fields

FORMAT = 1
USABLE = range(2, 28)  # 0 and 1 are kept for the identity chip of an add-on board
MAX_BYTES = 64 * 1024


class PinsError(ValueError):
    """The pins cannot be used as given. The message names the cause."""


@dataclass(frozen=True)
class Pins:
    """BCM pin numbers for the two buttons, the status LED and one LED a seat."""

    confirm: int = 17
    second: int = 27
    status: int = 18
    seats: tuple[int, ...] = (5, 6, 13, 19, 26, 16)

    def __post_init__(self) -> None:
        if not isinstance(self.seats, list | tuple):
            raise PinsError(f"seats must be a list of pin numbers, such as [5, 6, 13], not {self.seats!r}.")
        object.__setattr__(self, "seats", tuple(self.seats))
        uses = {"confirm": self.confirm, "second": self.second, "status": self.status}
        uses |= {f"seat {seat}": pin for seat, pin in enumerate(self.seats, start=1)}
        taken: dict[int, str] = {}
        for use, pin in uses.items():
            if type(pin) is not int:
                raise PinsError(f"The pin for {use} must be a whole number without quotes, such as 17, not {pin!r}.")
            if pin not in USABLE:
                raise PinsError(
                    f"Pin {pin} for {use} is out of range: give a BCM (GPIO) number from {USABLE[0]} to {USABLE[-1]}, "
                    "not a position on the header."
                )
            if pin in taken:
                raise PinsError(f"Pin {pin} is used twice: for {taken[pin]} and for {use}.")
            taken[pin] = use


def load_pins(path: str | os.PathLike[str]) -> Pins:
    """Read a pins file. A missing file or key gives the default."""
    try:
        with open(path, "rb") as file:
            return read_pins(file.read(MAX_BYTES + 1))
    except FileNotFoundError:
        return Pins()
    except OSError as error:
        raise PinsError(f"{path} cannot be read: {error.strerror}.") from error
    except PinsError as error:
        raise PinsError(f"{path}: {error}") from error


def pins_file(pins: Pins) -> bytes:
    return (
        "# BCM (GPIO) numbers, not positions on the header.\n"
        f"format = {FORMAT}\n"
        f"confirm = {pins.confirm}\n"
        f"second = {pins.second}\n"
        f"status = {pins.status}\n"
        f"seats = {list(pins.seats)}\n"
    ).encode()


def read_pins(raw: bytes) -> Pins:
    if len(raw) > MAX_BYTES:
        raise PinsError(f"A pins file is at most {MAX_BYTES // 1024} kB.")
    try:
        table = tomllib.loads("\n".join(raw.decode("utf-8-sig").replace("\N{NO-BREAK SPACE}", " ").splitlines()))
    except UnicodeError as error:
        raise PinsError("Its text cannot be read. Save it as UTF-8.") from error
    except tomllib.TOMLDecodeError as error:
        raise PinsError(f"This is not valid TOML in UTF-8: {error}.") from error
    except (RecursionError, ValueError) as error:
        raise PinsError("A value is too long or too deeply nested to be a pin.") from error
    version = table.pop("format", FORMAT)
    if type(version) is not int:
        raise PinsError(f"The format must be a whole number without quotes, not {version!r}.")
    if version != FORMAT:
        raise PinsError(f"The format is {version!r}, but this version of Table Companion reads only format {FORMAT}.")
    known = [field.name for field in fields(Pins)]
    for key in table:
        if key not in known:
            raise PinsError(f"Unknown key {key!r}: the keys are format, {', '.join(known)}.")
    return Pins(**table)
