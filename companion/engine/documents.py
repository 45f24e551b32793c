"""JSON from outside: read however it was saved, held to limits, and refused in a player's words."""

import codecs
import itertools
import json
import re
from typing import Any, NoReturn, TypeVar

import msgspec

from .errors import Invalid, Unreadable

T = TypeVar("T")

DEEPEST = 32
#: A value takes far more memory than its few bytes of JSON, so size alone is not limit enough.
MOST_VALUES = 2_500_000
_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_TOO_DEEP = f"It is nested more than {DEEPEST} levels deep."
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_PLAIN_WORDS = {
    "`int`": "a whole number",
    "`float`": "a number",
    "`str`": "text",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "an object",
    "`null`": "nothing",
    "Object missing required field": "missing",
    "Object contains unknown field": "there is no field called",
    "Invalid enum value": "it cannot be",
    "Invalid value": "it cannot be",
    "Expected": "expected",
}


def read_json(data: bytes) -> Any:
    """Parse UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    if sum(map(data.count, (b",", b"[", b"{"))) > MOST_VALUES:
        raise Unreadable(f"It holds more than {MOST_VALUES:,} values.")
    if not data.strip():
        raise Unreadable("It is empty, where JSON was expected.")
    try:
        document = json.loads(
            data.rstrip(b"\x1a"), parse_float=_number, object_pairs_hook=_without_repeats, parse_constant=_not_a_number
        )
        _check_depth(msgspec.json.encode(document))
    except json.JSONDecodeError as error:
        hint = " Use straight quotation marks." if error.doc[error.pos : error.pos + 1] in ("“", "”", "„") else ""
        raise Unreadable(f"This is not JSON: {error.msg} (line {error.lineno}, column {error.colno}).{hint}") from None
    except UnicodeDecodeError:
        raise Unreadable("Its text cannot be read. Save it as UTF-8.") from None
    except UnicodeError:
        raise Unreadable("The text holds half of a character.") from None
    except RecursionError:
        raise Unreadable(_TOO_DEEP) from None
    except (ValueError, OverflowError):
        raise Unreadable("A number in it is too long.") from None
    return document


def read_json_lazily(data: bytes, long_list: str, most: int) -> Any:
    """The same for an object with a list of up to `most` objects, which are left for `read_json`, one at a time."""
    counter = itertools.count()

    class Counted(msgspec.Struct):
        def __post_init__(self) -> None:
            if next(counter) == most:
                raise Unreadable(f"It has more than {most:,} {long_list}.")

    try:
        text = data.removeprefix(codecs.BOM_UTF8)
        entries = getattr(
            msgspec.json.decode(text, type=msgspec.defstruct("Top", [(long_list, msgspec.Raw)])), long_list
        )
        msgspec.json.decode(entries, type=list[Counted])
    except (msgspec.MsgspecError, RecursionError, UnicodeError):
        return read_json(data)  # which reads what is not plain UTF-8, or says what is wrong
    return read_json(text.replace(entries, b"[]")) | {long_list: msgspec.json.decode(entries, type=list[msgspec.Raw])}


def convert(document: Any, kind: type[T], what: str) -> T:
    """Check parsed JSON against a model. The error names `what`, the entry and the field."""
    try:
        return msgspec.convert(document, kind)
    except msgspec.ValidationError as error:
        fault, _, path = str(error).partition(" - at `$")
        fault = re.sub(r"`(\w+(?: \| \w+)+)`", lambda union: f"`{union[1]}`".replace(" | ", "` or `"), fault)
        for jargon, plain in _PLAIN_WORDS.items():
            fault = fault.replace(jargon, plain)
        fault = fault.replace("`", '"').rstrip(".")
        raise Invalid(f"{what}{_place(document, path.rstrip('`'))}: {fault:.200}.") from None


def plain(value: Any) -> Any:
    """Models and tuples as the dicts and lists that JSON would give back."""
    return msgspec.json.decode(msgspec.json.encode(value))


def _check_depth(text: bytes) -> None:
    depth = 0
    for bracket in _STRING.sub(b"", text).translate(None, _NOT_BRACKETS):
        depth += 1 if bracket in b"[{" else -1
        if depth > DEEPEST:
            raise Unreadable(_TOO_DEEP)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise Unreadable(f"The field {key!a:.60} is given twice in one entry.")
        found[key] = value
    return found


def _number(text: str) -> float:
    """Some tools write 3 as 3.0."""
    number = float(text)
    if abs(number) >= 2**53:
        raise OverflowError
    return int(number) if number.is_integer() else number


def _not_a_number(word: str) -> NoReturn:
    raise Unreadable(f"{word} is not a number that JSON allows.")


def _place(document: Any, path: str) -> str:
    """`.epics[3].health` as `, epics[3] ("Ember").health`."""
    place = ""
    for field, index in re.findall(r"\.(\w+)|\[(\d+)\]", path):
        try:
            document = document[field or int(index)]
        except (LookupError, TypeError):
            document = None
        place += f".{field}" if field else f"[{index}]"
        if index and isinstance(document, dict) and isinstance(document.get("name"), str):
            place += f' ("{document["name"]:.60}")'
    return f", {place.lstrip('.')}" if place else ""
