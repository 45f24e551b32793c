"""What is written on the pad, what players do to it, and what the log records."""

from typing import Annotated, ClassVar, TypeAlias

from msgspec import Meta

from companion.engine import Action, Event, Invalid, Options, Seat, State, tidy

LIMIT = 999_999
MOST_ROUNDS = 200
MOST_COUNTERS = 6
MOST_DICE = 12

Points: TypeAlias = Annotated[int, Meta(ge=-LIMIT, le=LIMIT)]


class PadOptions(Options, frozen=True):
    title: Annotated[str, Meta(max_length=60, title="What are you playing?")] = ""
    low_wins: Annotated[bool, Meta(title="The lowest score wins")] = False
    rounds: Annotated[int, Meta(ge=0, le=MOST_ROUNDS, title="Rounds", description="0 plays until you stop.")] = 0
    counters: Annotated[
        str, Meta(max_length=200, title="Counters", description="Things to count beside the score: lives, coins")
    ] = ""
    dice: Annotated[
        int, Meta(ge=0, le=MOST_DICE, title="Dice", description="The usual throw. The tray reads any number.")
    ] = 0

    def counter_names(self) -> tuple[str, ...]:
        typed = tidy(self.counters).translate(str.maketrans(";，、،", ",,,,")).split(",")
        names = tuple(dict.fromkeys(name.strip() for name in typed if name.strip()))
        if len(names) > MOST_COUNTERS:
            raise Invalid(f"The pad has room for {MOST_COUNTERS} counters, not {len(names)}.")
        return names


class Pad(State, frozen=True):
    options: PadOptions
    #: A row for each round begun, with each seat's points, or None until that seat has had its turn.
    rounds: tuple[tuple[Points | None, ...], ...]
    #: For each seat, the value of each counter.
    counters: tuple[tuple[Points, ...], ...]
    turn: Seat = 0
    throws: int = 0
    last_roll: tuple[int, ...] = ()
    over: bool = False

    @property
    def last_round(self) -> int | None:
        return max(self.options.rounds, len(self.rounds)) if self.options.rounds else None

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(sum(points or 0 for points in column) for column in zip(*self.rounds, strict=True))

    @property
    def leaders(self) -> tuple[Seat, ...]:
        totals = self.totals
        best = min(totals) if self.options.low_wins else max(totals)
        return tuple(seat for seat, total in enumerate(totals) if total == best)


class Score(Action, frozen=True):
    """Write the current player's points for this round, which passes the turn."""

    free_form: ClassVar[bool] = True
    points: Points


class Finish(Action, frozen=True): ...


class RoundBegan(Event, frozen=True):
    number: int


class Rolled(Event, frozen=True):
    seat: Seat
    dice: tuple[int, ...]


class Scored(Event, frozen=True):
    seat: Seat
    points: int
    total: int


class Finished(Event, frozen=True):
    winners: tuple[Seat, ...]
    score: int
