"""What is written on the pad, and what it adds up to."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from companion.engine import Invalid, Model, Options, Seat, State, tidy

from .formulas import LIMIT, Known, formula
from .sheet import MOST_COUNTERS, MOST_DICE, MOST_ROUNDS, Counter, Points, Sheet, Sides

_PLAIN = {"pack": ""}


class PadOptions(Options, frozen=True):
    """A sheet gives those that are left as they are."""

    title: Annotated[str, Meta(max_length=60, title="What are you playing?", extra_json_schema=_PLAIN)] = ""
    low_wins: Annotated[bool, Meta(title="The lowest score wins", extra_json_schema=_PLAIN)] = False
    rounds: Annotated[
        int, Meta(ge=0, le=MOST_ROUNDS, title="Rounds", description="0 plays until you stop.", extra_json_schema=_PLAIN)
    ] = 0
    target: Annotated[
        int, Meta(ge=0, le=LIMIT, title="Target", description="The score that ends the game. 0 for the usual.")
    ] = 0
    counters: Annotated[
        str,
        Meta(
            max_length=200,
            title="Counters",
            description="Things to count beside the score: lives, coins",
            extra_json_schema=_PLAIN,
        ),
    ] = ""
    dice: Annotated[
        int,
        Meta(
            ge=0,
            le=MOST_DICE,
            title="Dice",
            description="The usual throw. The tray reads any number.",
            extra_json_schema=_PLAIN,
        ),
    ] = 0
    sides: Annotated[Sides, Meta(title="Sides of a die", extra_json_schema=_PLAIN)] = 6

    def counter_names(self) -> tuple[str, ...]:
        typed = tidy(self.counters).translate(str.maketrans(";，、،", ",,,,")).split(",")
        names = tuple(dict.fromkeys(name.strip() for name in typed if name.strip()))
        if len(names) > MOST_COUNTERS:
            raise Invalid(
                f"The pad has room for {MOST_COUNTERS} counters, not {len(names)}. A sheet can have named rows."
            )
        return names


class Hand(Model, frozen=True, omit_defaults=True):
    """The turn's dice beyond `last_roll`. `held` is places in it.

    `unplaced` is a throw of fewer dice, until the player says which were kept. When pushing luck, `aside` is the dice
    of earlier throws that are out of play, and `pot` their points.
    """

    throws: int = 0
    held: tuple[int, ...] = ()
    unplaced: tuple[int, ...] = ()
    aside: tuple[int, ...] = ()
    pot: int = 0


class Pad(State, frozen=True):
    options: PadOptions
    #: A row for each round begun, or each of the sheet's rows, with what each seat has written there.
    rounds: tuple[tuple[Points | None, ...], ...]
    #: For each seat, the value of each counter.
    counters: tuple[tuple[Points, ...], ...]
    turn: Seat = 0
    throws: int = 0
    last_roll: tuple[int, ...] = ()
    over: bool = False
    pack: Sheet | None = None
    hand: Hand = Hand()
    #: Who reached the target first, where the others then get one more turn; or that the table plays on past it.
    closer: Seat | Literal["play on"] | None = None
    #: The seats whose empty cell in this round was filled through Fix, where 0 stands for empty too.
    pencilled: tuple[Seat, ...] = ()
    #: Whose turn it was when this round was first written in. They begin the next too, in whatever order it is filled.
    opener: Seat | None = None
    #: A seat for each named row's cell that was rubbed out. Writing another in its place is not that seat's turn.
    owed: tuple[Seat, ...] = ()

    @property
    def sheet(self) -> Sheet:
        """The sheet, or a plain one, as the options have it."""
        options = self.options
        sheet = self.pack or Sheet(
            name="Pad", counters=tuple(map(Counter, options.counter_names())), ends="after-the-round"
        )
        return replace(
            sheet,
            low_wins=options.low_wins,
            rounds=options.rounds,
            target=options.target,
            dice=options.dice,
            sides=options.sides,
        )

    @property
    def by_rows(self) -> bool:
        return bool(self.pack and self.pack.rows)

    @property
    def last_round(self) -> int | None:
        return max(self.options.rounds, len(self.rounds)) if self.options.rounds and not self.by_rows else None

    def open_rows(self, seat: Seat) -> list[int]:
        """Where this seat has still to write: any of the sheet's rows, or the present round."""
        if self.pack and self.pack.rows:
            return [n for n, row in enumerate(self.pack.rows) if not row.formula and self.rounds[n][seat] is None]
        return [len(self.rounds) - 1] * (self.rounds[-1][seat] is None)

    def column(self, seat: Seat) -> tuple[list[int | None], Known]:
        """Each row's points, and all that a formula under the last row would know."""
        counters = self.pack.counters if self.pack else ()
        cells = {each.name.casefold(): value for each, value in zip(counters, self.counters[seat], strict=False)}
        points = [row[seat] for row in self.rounds]
        above = 0 if self.by_rows else sum(filter(None, points))
        for n, row in enumerate(self.pack.rows if self.pack else ()):
            value = formula(row.formula, of_dice=False)(Known((), cells, above)) if row.formula else points[n]
            points[n] = None if value is None else value * row.times
            cells[row.name.casefold()] = points[n] or 0
            above += (points[n] or 0) * row.counts
        return points, Known((), cells, above)

    @property
    def totals(self) -> tuple[int, ...]:
        """On a plain pad with no points written, the first counter is what the table has been scoring with."""
        seats = range(len(self.names))
        if self.pack is None and self.over and self.counters[0] and not any(filter(None, sum(self.rounds, ()))):
            return tuple(own[0] for own in self.counters)
        times = [each.times for each in self.pack.counters] if self.pack else []
        return tuple(
            self.column(seat)[1].above + sum(by * value for by, value in zip(times, self.counters[seat], strict=False))
            for seat in seats
        )

    def team(self, seat: Seat) -> range:
        teams = self.pack.teams if self.pack else 0
        return range(seat % teams, len(self.names), teams) if teams else range(seat, seat + 1)

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's total, or its team's."""
        totals = self.totals
        return tuple(sum(totals[mate] for mate in self.team(seat)) for seat in range(len(totals)))

    @property
    def leaders(self) -> tuple[Seat, ...]:
        ties = [formula(each.formula, of_dice=False) for each in self.pack.tie_breaks] if self.pack else []
        ranks = [
            (
                -score if self.options.low_wins else score,
                *(sum(tie(self.column(mate)[1]) for mate in self.team(seat)) for tie in ties),
            )
            for seat, score in enumerate(self.scores)
        ]
        return tuple(seat for seat, rank in enumerate(ranks) if rank == max(ranks))
