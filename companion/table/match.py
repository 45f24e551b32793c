"""One game at one version: the table's snapshot of it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeVar, cast

from companion.engine import (
    Dice,
    Draft,
    Field,
    Game,
    IllegalAction,
    Pack,
    Position,
    Question,
    Result,
    Seat,
    State,
    awaited,
    fields_of,
    pack_of,
    questions,
    sentences,
)

from .steps import Entry

T = TypeVar("T")

_MOST_SHARED = 256


@dataclass(frozen=True)
class Match:
    """Immutable, so it can be read without the table's lock.

    `asked` holds, for each seat, the key of its question and the version at which it last acted or that key changed.
    `last` and `next` are the log's entries that undo would remove and redo would bring back. `declined` marks the
    edits to its pack that the table did not want to take up.
    """

    id: str
    game: Game[State]
    options: dict[str, object]
    pack_id: str | None
    version: int
    position: Position[State]
    result: Result | None
    draft: Draft | None
    asked: tuple[tuple[str | None, int], ...]
    last: Entry
    next: Entry | None
    abandoned: bool
    declined: str | None
    #: What the table did last, since it started.
    came_by: Literal["start", "play", "undo", "redo"] | None = None

    @property
    def state(self) -> State:
        return self.position.state

    @property
    def pack(self) -> Pack | None:
        return pack_of(self.state)

    @property
    def players(self) -> tuple[str, ...]:
        return self.state.names

    @property
    def step(self) -> int:
        return self.last.step

    @property
    def seats(self) -> frozenset[Seat]:
        return frozenset(range(len(self.players)))

    @cached_property
    def questions(self) -> dict[Seat, Question]:
        return {} if self.result else questions(self.game, self.state)

    @cached_property
    def active(self) -> list[Seat]:
        return awaited(self.questions)

    @property
    def lit(self) -> list[Seat]:
        return self.game.lit(self.state, self.active) if self.active else []

    @cached_property
    def _shared(self) -> dict[Hashable, object]:
        return {}

    def once(self, name: Hashable, work_out: Callable[[], T]) -> T:
        """After a tap every screen asks for much the same. It is kept for as long as this snapshot is."""
        if name not in self._shared:
            if len(self._shared) >= _MOST_SHARED:
                return work_out()
            self._shared[name] = work_out()
        return cast(T, self._shared[name])

    def view(self, seats: frozenset[Seat]) -> object:
        seen_by = seats if self.game.has_secrets else frozenset()
        return self.once(("view", seen_by), lambda: self.game.view(self.state, seen_by))

    def hides_from(self, seats: frozenset[Seat]) -> bool:
        return self.view(seats) != self.view(self.seats)

    def dice_of(self, seat: Seat) -> Dice:
        dice = self.questions[seat].dice if seat in self.questions else None
        if dice is None:
            raise IllegalAction(f"No dice are awaited from {self.players[seat]} now.")
        return dice

    def fields(self, seats: frozenset[Seat]) -> list[Field[State]]:
        """What these seats may see and correct."""
        return [field for field in fields_of(self.game, self.state) if field.secret_of in (None, *seats)]

    def advice(self, seat: Seat, topic: str) -> object:
        return self.once(("advice", seat, topic), lambda: self.game.advise(self.state, seat, topic))

    def told(self, entry: Entry, seats: frozenset[Seat]) -> list[str]:
        readers = seats.intersection(event.secret_of for event in entry.events)
        return self.once(("told", entry.n, readers), lambda: sentences(self.game, entry.events, self.players, readers))

    def summary(self, entry: Entry, seats: frozenset[Seat]) -> str:
        who = "The" if entry.seat is None else f"{self.players[entry.seat]}'s"
        return next(iter(self.told(entry, seats)), f"{who} last step.")
