"""Values as the database holds them. What is compressed carries a checksum, so a changed byte never passes for data."""

import hashlib
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any

import msgspec

from companion.engine import Invalid

from .errors import Damaged

_LARGEST = 64_000_000
#: What reading damaged bytes can raise, down to a game's own rules tripping over them.
FAULTS = (
    *(msgspec.MsgspecError, zlib.error, Invalid, LookupError, TypeError, ValueError),
    *(ArithmeticError, AttributeError, AssertionError, StopIteration),
)


def to_json(value: Any) -> str:
    return msgspec.json.encode(value).decode()


def from_json(text: str | bytes) -> Any:
    return msgspec.json.decode(text)


def deflated(content: bytes) -> bytes:
    return zlib.compress(content)


def inflated(blob: bytes) -> bytes:
    stream = zlib.decompressobj()
    content = stream.decompress(blob, _LARGEST)
    if not stream.eof:
        raise zlib.error("cut short, or too large")
    return content


def key_number(key: str) -> int:
    """A request's key in eight bytes: there is one for every tap."""
    return int.from_bytes(hashlib.blake2b(key.encode(), digest_size=8).digest(), signed=True)


def timestamp(days_ago: float = 0) -> str:
    return datetime.fromtimestamp(time.time() - days_ago * 86_400, UTC).isoformat(timespec="seconds")


@contextmanager
def reading(what: str) -> Iterator[None]:
    try:
        yield
    except FAULTS as error:
        raise Damaged(f"{what} is damaged. Settings offers the backups.") from error
