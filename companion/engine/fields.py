"""The fields that a game lets the table correct, and the kinds of value they hold."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias

from .documents import plain
from .errors import Invalid
from .model import Model, S, Seat
from .paths import changed, value_at
from .words import tidy


class _Kind(Model, frozen=True, tag_field="kind"):
    def accept(self, value: Any, label: str) -> Any:
        """The state's form of a value that came as JSON."""
        raise NotImplementedError

    def say(self, value: Any) -> str:
        return str(value)


class Number(_Kind, frozen=True, tag="number"):
    low: int
    high: int

    def accept(self, value: Any, label: str) -> Any:
        if type(value) is not int or not self.low <= value <= self.high:
            raise Invalid(f"{label} must be a whole number from {self.low} to {self.high}.")
        return value


class Flag(_Kind, frozen=True, tag="flag"):
    def accept(self, value: Any, label: str) -> Any:
        if not isinstance(value, bool):
            raise Invalid(f"{label} must be true or false.")
        return value

    def say(self, value: Any) -> str:
        return "yes" if value else "no"


class Text(_Kind, frozen=True, tag="text"):
    longest: int = 60

    def accept(self, value: Any, label: str) -> Any:
        if not isinstance(value, str) or len(tidy(value)) > self.longest:
            raise Invalid(f"{label} must be text of at most {self.longest} characters.")
        return tidy(value)

    def say(self, value: Any) -> str:
        return f"“{value}”"


class OneOf(_Kind, frozen=True, tag="one-of"):
    """One of some (value, words) pairs. A value may be anything that a state holds."""

    options: tuple[tuple[Any, str], ...]

    def accept(self, value: Any, label: str) -> Any:
        for option, _ in self.options:
            if plain(option) == value:
                return option
        raise Invalid(f"{label} cannot be {value!r:.60}.")

    def say(self, value: Any) -> str:
        return next((words for option, words in self.options if option == value), str(value))


class ListOf(_Kind, frozen=True, tag="list"):
    """Any number of (value, words) pairs, in order and with repeats."""

    options: tuple[tuple[Any, str], ...]
    longest: int = 100

    def accept(self, value: Any, label: str) -> Any:
        if not isinstance(value, list) or len(value) > self.longest:
            raise Invalid(f"{label} must be a list of at most {self.longest} things.")
        return tuple(OneOf(self.options).accept(each, f"An entry of {label}") for each in value)

    def say(self, value: Any) -> str:
        return ", ".join(OneOf(self.options).say(each) for each in value) or "nothing"


Kind: TypeAlias = Number | Flag | Text | OneOf | ListOf


@dataclass(frozen=True, slots=True)
class Field(Generic[S]):
    """One correctable fact. `name` is its path in the state, unless `get` and `put` say how to reach it.

    printed:  it was always so, being printed in the box, and can be mended from where it last mattered
    tally:    ordinary play counts it up and down, so an amendment moves it as far from whatever it then holds
    tell:     ordinary play changes it, and this gives the log's sentence from the old value and the new
    """

    name: str
    label: str
    kind: Kind
    group: str = ""
    get: Callable[[S], Any] | None = None
    put: Callable[[S, Any], S] | None = None
    secret_of: Seat | None = None
    printed: bool = False
    tally: bool = False
    tell: Callable[[Any, Any], str] | None = None

    @property
    def title(self) -> str:
        return f"{self.group}: {self.label}" if self.group else self.label

    def read(self, state: S) -> Any:
        return self.get(state) if self.get else value_at(state, self.name)

    def write(self, state: S, value: Any) -> S:
        return self.put(state, value) if self.put else changed(state, self.name, value)
