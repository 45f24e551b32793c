"""What a request can reach: the table, the machine it runs on, who is calling, and what they sent."""

from typing import IO, Any, Protocol, TypeVar

from flask import current_app, g, request

from calibration import Wizard
from companion.table import Caller, Dice, Plan, Table, Throw, convert, read_json

T = TypeVar("T")

MEGABYTE = 1_000_000


class Host(Protocol):
    """The machine that the table runs on, as the command line lends it to the pages. Documents are parsed JSON."""

    #: The symbol faces that the games' dice can show, for the wizard to offer.
    symbols: tuple[str, ...]

    @property
    def wizard(self) -> Wizard | None:
        """Calibrates the camera, if there is one."""

    def read_photo(self, file: IO[bytes], wanted: Dice | None) -> Throw: ...

    def address(self) -> str | None:
        """This machine's address on the local network, if other devices can reach the server there."""

    def describe(self) -> dict[str, Any]:
        """The camera, the pins, the panel and the network."""

    def checks(self) -> list[dict[str, Any]]: ...

    def choose_camera(self, document: Any) -> None: ...

    def wire(self, document: Any) -> None: ...

    def test_panel(self) -> None: ...

    def restore(self, number: int) -> Plan:
        """Restore a backup, and take up its camera, calibration and pins."""

    def shut_down(self) -> None: ...


def table() -> Table:
    found: Table = current_app.extensions["table"]
    return found


def host() -> Host:
    found: Host = current_app.extensions["host"]
    return found


def caller() -> Caller:
    found: Caller = g.caller
    return found


def upload(most: int) -> bytes:
    request.max_content_length = most
    return request.get_data(cache=False)


def sent(most: int = MEGABYTE) -> Any:
    """The request's JSON, whatever content type it claims."""
    return read_json(upload(most))


def asked(kind: type[T], most: int = MEGABYTE, what: str = "The request") -> T:
    return convert(sent(most), kind, what)
