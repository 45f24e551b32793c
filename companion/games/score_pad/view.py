"""What every screen shows, and the odds."""

from companion.engine import IllegalAction, Model, Seat

from . import rolling
from .scoring import best_aside, chance, throws, worth
from .state import Pad


class RowView(Model, frozen=True):
    """`points` is each seat's, multiplied or worked out. `offer` is what the dice would give the current player."""

    name: str
    points: list[int | None]
    times: int
    worked_out: bool
    offer: int | None


class HandView(Model, frozen=True):
    """`at_stake` is the turn's points when pushing luck, and `no_bank` why they cannot be banked."""

    held: tuple[int, ...]
    may_hold: bool
    throws_left: int | None
    unplaced: tuple[int, ...]
    at_stake: int | None
    no_bank: str | None


class PadView(Model, frozen=True):
    """`rounds` is each cell as it was written. `scores` is `totals`, or each seat's team's."""

    rounds: tuple[tuple[int | None, ...], ...]
    totals: tuple[int, ...]
    leaders: tuple[Seat, ...]
    counter_names: tuple[str, ...]
    counters: tuple[tuple[int, ...], ...]
    turn: Seat
    last_roll: tuple[int, ...]
    last_round: int | None
    low_wins: bool
    rows: list[RowView]
    scores: tuple[int, ...]
    teams: int
    target: int
    sides: int
    dice_score: bool
    hand: HandView


class Odds(Model, frozen=True):
    """Of the next throw, with the dice held as they are: to bust, or to score in each open row."""

    dice: int
    bust: float | None
    rows: dict[str, float]


def view(pad: Pad, seen_by: frozenset[Seat]) -> PadView:
    sheet, offers = pad.sheet, rolling.offers(pad)
    columns = [pad.column(seat)[0] for seat in range(len(pad.names))] if sheet.rows else []
    rows = [
        RowView(
            row.name,
            [each[n] for each in columns],
            row.times,
            bool(row.formula),
            offers[n] * row.times if n in offers else None,
        )
        for n, row in enumerate(sheet.rows)
    ]
    return PadView(
        rounds=pad.rounds,
        totals=pad.totals,
        leaders=pad.leaders,
        counter_names=tuple(counter.name for counter in sheet.counters),
        counters=pad.counters,
        turn=pad.turn,
        last_roll=pad.last_roll,
        last_round=pad.last_round,
        low_wins=sheet.low_wins,
        rows=rows,
        scores=pad.scores,
        teams=sheet.teams,
        target=sheet.target,
        sides=sheet.sides,
        dice_score=bool(sheet.dice and (sheet.push or any(row.dice for row in sheet.rows))),
        hand=HandView(
            held=pad.hand.held,
            may_hold=rolling.may_hold(pad),
            throws_left=sheet.throws - pad.hand.throws if sheet.throws and not sheet.push else None,
            unplaced=pad.hand.unplaced,
            at_stake=rolling.at_stake(pad) if sheet.push else None,
            no_bank=rolling.why_not_bank(pad) if sheet.push and pad.last_roll else None,
        ),
    )


def odds(pad: Pad) -> Odds:
    sheet, many = pad.sheet, rolling.to_throw(pad)
    if pad.over or not (many and next(throws(many, sheet.sides), None)):
        raise IllegalAction("There is no throw to come, or it has too many outcomes to add up.")
    if sheet.push:
        return Odds(many, chance(many, sheet.sides, lambda faces: not best_aside(sheet.push, faces)), {})
    kept = rolling.held(pad) if many < sheet.dice else ()

    def scores(text: str) -> float:
        return chance(many, sheet.sides, lambda faces: worth(text, kept + faces) > 0)

    rows = (sheet.rows[row] for row in pad.open_rows(pad.turn) if pad.by_rows)
    return Odds(many, None, {row.name: scores(row.dice) for row in rows if row.dice})
