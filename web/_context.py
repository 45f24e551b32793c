"""What a request can reach: the table, the machine it runs on, who is calling, and what they sent."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from flask import current_app, g, request

from calibration import Wizard
from companion.table import Caller, Dice, Table, Throw, read_json

MEGABYTE = 1_000_000


@dataclass(frozen=True, kw_only=True)
class Host:
    """What the command line lends to the pages."""

    #: A picture file's bytes as a reading; it raises `Invalid` if they are no picture.
    read_photo: Callable[[bytes, Dice | None], Throw]
    #: This machine's address on the local network, if other devices can reach the server there.
    address: Callable[[], str | None] = lambda: None
    #: Calibrates the camera, if there is one.
    wizard: Wizard | None = None
    #: The symbol faces that the games' dice can show, for the wizard to offer.
    symbols: tuple[str, ...] = ()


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
