"""What a request can reach: the table, the machine it runs on, who is calling, and what they sent."""

from typing import Any, TypeVar

from flask import current_app, g, request

from companion.table import Caller, Table, convert, read_json

from .host import Host

T = TypeVar("T")

MEGABYTE = 1_000_000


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
