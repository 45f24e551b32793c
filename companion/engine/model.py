"""The values that every game is made of. All are immutable, and all can be stored as JSON."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Generic, Literal, TypeAlias, TypeVar

from msgspec import Meta, Struct

MOST_DICE = 16

Seat: TypeAlias = int
Face: TypeAlias = int | str
Name: TypeAlias = Annotated[str, Meta(min_length=1, max_length=60)]


def _kebab(class_name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "-", class_name.rpartition(".")[2]).lower()


class Model(Struct, frozen=True, forbid_unknown_fields=True):
    """An immutable record. Stored games hold these, so a field added later needs a default."""


class Options(Model, frozen=True, kw_only=True):
    """What a table chooses at set-up. The lobby asks for each field that has a `Meta(title=...)`."""

    mode: Literal["box", "full"] = "full"


class Pack(Model, frozen=True, kw_only=True):
    """A game's content. An entry of a list is known by its `name`, or by the fields in its model's `identity`."""

    name: Name
    practice: bool = False


class State(Model, frozen=True, kw_only=True):
    """Everything that a game believes. A game that has content keeps it in a field called `pack`."""

    names: tuple[str, ...]


def pack_of(state: State) -> Pack | None:
    return getattr(state, "pack", None)


class Action(Model, frozen=True, tag_field="type", tag=_kebab, omit_defaults=True):
    """One thing that a seat does. `TurnBack` travels as `{"type": "turn-back"}`."""

    #: A free-form action carries typed numbers or text, so it is accepted without being listed.
    free_form: ClassVar[bool] = False


class Edit(Action, frozen=True):
    """A change that anybody may make at any time. It never goes stale by version, so it carries what it replaces."""


class Random(Action, frozen=True):
    """Let the app roll or draw."""


class Roll(Action, frozen=True):
    """The faces that came up, in the order of the dice asked for. The camera adds the colours that it saw."""

    free_form: ClassVar[bool] = True
    dice: Annotated[tuple[Face, ...], Meta(max_length=MOST_DICE)]
    colours: Annotated[tuple[Name, ...], Meta(max_length=MOST_DICE)] = ()


class Correct(Edit, frozen=True):
    """Set one of the game's declared fields."""

    field: str
    old: Any
    new: Any


class Mend(Edit, frozen=True):
    """Names a likely slip in an earlier step. See `Game.slip`."""


class Amended(Edit, frozen=True):
    """The step that closes an amendment. It changes nothing itself."""

    told: str


class TakeUp(Edit, frozen=True, omit_defaults=True):
    """Play on with the pack as its owner has edited it. `changes` says what is different, for the log."""

    pack: dict[str, Any]
    changes: tuple[str, ...]
    #: For a game that follows its pack's order. By list, where each entry was, or None if it is new.
    places: dict[str, tuple[int | None, ...]] = {}


class Event(Model, frozen=True, kw_only=True, tag_field="type", tag=_kebab, omit_defaults=True):
    """A fact for the log. With `secret_of`, only that seat reads it."""

    secret_of: Seat | None = None


class Result(Model, frozen=True):
    """How a game ended. `ending` is one of a few short phrases, which `companion simulate` counts."""

    scores: tuple[int, ...]
    winners: tuple[Seat, ...]
    ending: str


S = TypeVar("S", bound=State)


@dataclass(frozen=True, slots=True)
class Step(Generic[S]):
    """A new state, and the events that explain it."""

    state: S
    events: tuple[Event, ...] = ()

    def after(self, *events: Event) -> "Step[S]":
        """The same step, with these events told first."""
        return Step(self.state, events + self.events)

    def then(self, following: "Callable[[S], Step[S]]") -> "Step[S]":
        """This step and the one that follows from its state, as one."""
        return following(self.state).after(*self.events)
