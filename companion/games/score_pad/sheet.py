"""A score sheet, which is the pad's pack."""

from collections.abc import Iterator
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from companion.engine import Invalid, Model, Name, Pack

from .formulas import LIMIT, formula, named_in

MOST_ROUNDS = 200
MOST_ROWS = 40
MOST_COUNTERS = 6
MOST_DICE = 12
#: Every way to split such a throw into scoring groups is tried.
MOST_PUSHED_DICE = 6

Points: TypeAlias = Annotated[int, Meta(ge=-LIMIT, le=LIMIT)]
Sides: TypeAlias = Literal[4, 6, 8, 10, 12, 20, 100]
_Text: TypeAlias = Annotated[str, Meta(max_length=200)]
_ORDERED = {"ordered": True}


class Row(Model, frozen=True, omit_defaults=True):
    name: Name
    times: Annotated[
        int, Meta(ge=-1000, le=1000, title="Points for each", description="What is written is multiplied by this.")
    ] = 1
    dice: Annotated[
        _Text, Meta(title="How dice score", description="Such as total, 3 * count(3), or if(kind(5), 50, 0).")
    ] = ""
    formula: Annotated[
        _Text, Meta(title="Worked out as", description="Such as above, if(above >= 63, 35, 0), or [Cities] * [Roads].")
    ] = ""
    counts: Annotated[bool, Meta(title="Adds to the total", description="Untick it for a subtotal.")] = True


class Counter(Model, frozen=True, omit_defaults=True):
    name: Name
    start: Annotated[Points, Meta(title="Starts at")] = 0
    times: Annotated[int, Meta(ge=-1000, le=1000, title="Points for each")] = 0


class Group(Model, frozen=True):
    name: Name
    dice: Annotated[
        _Text, Meta(title="What exactly these dice score", description="Such as if(dice = 3, 100 * kind(3), 0).")
    ]


class TieBreak(Model, frozen=True):
    name: Name
    formula: Annotated[_Text, Meta(title="Most of", description="Such as [Coins], or -[Debts] for the fewest.")]


class Sheet(Pack, frozen=True, omit_defaults=True):
    rows: Annotated[
        tuple[Row, ...],
        Meta(max_length=MOST_ROWS, description="With none, each round is a row.", extra_json_schema=_ORDERED),
    ] = ()
    rounds: Annotated[int, Meta(ge=0, le=MOST_ROUNDS, description="Where there are no rows. 0 plays on.")] = 0
    low_wins: Annotated[bool, Meta(title="The lowest score wins")] = False
    target: Annotated[int, Meta(ge=0, le=LIMIT, description="The score that ends the game. 0 for none.")] = 0
    ends: Annotated[
        Literal["at-once", "after-the-round", "after-one-more-turn-each"], Meta(title="Reaching it ends the game")
    ] = "at-once"
    counters: Annotated[tuple[Counter, ...], Meta(max_length=MOST_COUNTERS)] = ()
    tie_breaks: Annotated[tuple[TieBreak, ...], Meta(max_length=4, title="Tie-breaks", extra_json_schema=_ORDERED)] = ()
    teams: Annotated[int, Meta(ge=0, le=4, description="Seats join them in turn. 0 for none.")] = 0
    moon: Annotated[
        int,
        Meta(
            ge=0,
            le=LIMIT,
            title="Shooting the moon",
            description="Who takes this many in a round gives them to all the others.",
        ),
    ] = 0
    dice: Annotated[int, Meta(ge=0, le=MOST_DICE)] = 0
    sides: Sides = 6
    throws: Annotated[
        int,
        Meta(ge=0, le=9, title="Throws a turn", description="With more than one, dice can be held. 0 for no limit."),
    ] = 0
    push: Annotated[
        tuple[Group, ...],
        Meta(
            max_length=12,
            title="Push your luck",
            description="The groups of dice that score. A throw with none loses the turn's points.",
        ),
    ] = ()
    opening: Annotated[int, Meta(ge=0, le=LIMIT, title="Least first score", description="When pushing your luck.")] = 0


def check_sheet(sheet: Sheet) -> list[str]:
    for place, fault in _faults(sheet):
        raise Invalid(f"The pack, {place}: {fault}")
    return ["Some rows say how dice score, but the sheet has no dice."] * (
        any(row.dice for row in sheet.rows) and not sheet.dice
    )


def _faults(sheet: Sheet) -> Iterator[tuple[str, str]]:
    def check(place: str, text: str, of_dice: bool) -> Iterator[tuple[str, str]]:
        try:
            formula(text, of_dice=of_dice)
        except Invalid as refusal:
            yield place, str(refusal)
        for name in named_in(text):
            if of_dice or name.casefold() not in known:
                yield place, f"“{name}” is not a counter or a row above." if not of_dice else "dice know no other row."

    known = {counter.name.casefold() for counter in sheet.counters}
    for index, row in enumerate(sheet.rows):
        place = f'rows[{index}] ("{row.name}")'
        if row.name.casefold() in known:
            yield f"{place}.name", "a counter has that name."
        if row.dice and row.formula:
            yield f"{place}.formula", "a row is scored with dice, or worked out, and not both."
        if row.dice or row.formula:
            yield from check(f"{place}.{'dice' if row.dice else 'formula'}", row.dice or row.formula, bool(row.dice))
        known.add(row.name.casefold())
    for index, tie in enumerate(sheet.tie_breaks):
        yield from check(f'tie_breaks[{index}] ("{tie.name}").formula', tie.formula, False)
    for index, group in enumerate(sheet.push):
        yield from check(f'push[{index}] ("{group.name}").dice', group.dice, True)
    if sheet.rows and all(row.formula for row in sheet.rows):
        yield "rows", "at least one row must be written, and not worked out."
    if sheet.push and (sheet.rows or not 1 <= sheet.dice <= MOST_PUSHED_DICE):
        yield "push", f"pushing your luck takes 1 to {MOST_PUSHED_DICE} dice, and rounds in place of rows."
    if sheet.teams == 1:
        yield "teams", "give 0 for none, or at least 2."
