"""Asking the table for a value: a number, a key from a list, a row of symbols or a name."""

from collections.abc import Iterable, Mapping
from typing import Annotated, ClassVar, Literal, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from .errors import IllegalAction
from .model import Action, Model, Name
from .words import listed, tidy

#: A refusal spells out no more keys than this.
_MOST_LISTED = 12

_Text: TypeAlias = Annotated[str, Meta(max_length=60)]
Value: TypeAlias = int | _Text | Annotated[tuple[_Text, ...], Meta(max_length=100)]


class Answer(Action, frozen=True):
    """`need` names what was asked, so that an answer cannot land on the next question.

    A game whose asks any phone may answer, in any order, lists its own `class Answer(engine.Answer, Edit)`.
    """

    free_form: ClassVar[bool] = True
    need: Name
    value: Value = ""


class Key(Model, frozen=True):
    value: int | str
    label: str


def keys_for(values: Iterable[int | str] | Mapping[str, str]) -> tuple[Key, ...]:
    """A key for each value. A mapping gives their labels."""
    if isinstance(values, Mapping):
        return tuple(Key(value, label) for value, label in values.items())
    return tuple(Key(value, str(value)) for value in values)


class Ask(Model, frozen=True):
    """A value that is wanted, and its keypad. `answer` is the action that will carry it.

    number:  one of `keys`, or any whole number within `limits`
    key:     one of `keys`
    row:     `keys` in order, as many as `limits` allows
    name:    any text. `keys` are the names known so far, and one whose value is "" lets it be left blank.
    """

    answer: Answer
    kind: Literal["number", "key", "row", "name"]
    prompt: str
    keys: tuple[Key, ...] = ()
    limits: tuple[int, int] | None = None
    #: What a refusal calls the value.
    what: str = "The answer"

    @property
    def need(self) -> str:
        return self.answer.need

    @property
    def examples(self) -> list[tuple[Answer, str]]:
        """At least one answer that will do, with its label: what `actions` lists and a bot picks from."""
        least = self.limits[0] if self.limits else 1
        keys = self.keys or keys_for(["Unnamed" if self.kind == "name" else least])
        return [
            (replace(self.answer, value=(key.value,) * max(least, 1) if self.kind == "row" else key.value), key.label)
            for key in keys
        ]

    def label(self, value: Value) -> str:
        return next((key.label for key in self.keys if key.value == value), str(value))

    def accepts(self, value: Value) -> bool:
        values = [key.value for key in self.keys]
        if self.kind == "row":
            return isinstance(value, tuple) and self._within(len(value)) and set(value) <= set(values)
        if self.kind == "number" and isinstance(value, int) and self._within(value):
            return True
        return value in values or (self.kind == "name" and isinstance(value, str) and value != "")

    def checked(self, value: Value) -> Value:
        """The value as the game should take it, or a refusal that says what would do."""
        if self.kind == "name" and not isinstance(value, tuple):
            value = tidy(str(value))
        elif self.kind == "number" and isinstance(value, str) and value.isascii() and value.isdigit():
            value = int(value)
        if not self.accepts(value):
            given = list(value) if isinstance(value, tuple) else value
            raise IllegalAction(f"{self.what} can be {self._allowed()}, not {given!r:.80}.")
        return value

    def _within(self, number: int) -> bool:
        return self.limits is not None and self.limits[0] <= number <= self.limits[1]

    def _allowed(self) -> str:
        if self.kind == "name":
            return "any name"
        span = [" to ".join(map(str, dict.fromkeys(self.limits)))] if self.limits else []
        values = [key.value for key in self.keys if not (isinstance(key.value, int) and self._within(key.value))]
        keys = values if len(values) <= _MOST_LISTED else ["any of the keys"]
        return f"a row of {span[0]}, each {listed(keys, 'or')}" if self.kind == "row" else listed((*span, *keys), "or")

    def __post_init__(self) -> None:
        has_keys, has_limits = bool(self.keys), self.limits is not None
        if not {"number": has_keys or has_limits, "key": has_keys, "row": has_keys and has_limits}.get(self.kind, True):
            raise ValueError(f"Nothing could answer “{self.prompt}”: it lacks its keys or its limits.")
