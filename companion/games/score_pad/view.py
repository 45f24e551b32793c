"""What every screen shows."""

from companion.engine import Model, Seat

from .state import Pad


class PadView(Model, frozen=True):
    rounds: tuple[tuple[int | None, ...], ...]
    totals: tuple[int, ...]
    leaders: tuple[Seat, ...]
    counter_names: tuple[str, ...]
    counters: tuple[tuple[int, ...], ...]
    turn: Seat
    last_roll: tuple[int, ...]
    last_round: int | None
    low_wins: bool


def view(pad: Pad, seen_by: frozenset[Seat]) -> PadView:
    return PadView(
        rounds=pad.rounds,
        totals=pad.totals,
        leaders=pad.leaders,
        counter_names=pad.options.counter_names(),
        counters=pad.counters,
        turn=pad.turn,
        last_roll=pad.last_roll,
        last_round=pad.last_round,
        low_wins=pad.options.low_wins,
    )
