"""What the table may correct, and what must hold afterwards."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from msgspec.structs import replace

from companion.engine import Choice, Correct, Field, Flag, IllegalAction, Number, OneOf, Seat, Text, changed, without

from .formulas import LIMIT
from .sheet import MOST_DICE, MOST_ROUNDS, Sheet
from .state import Hand, Pad, PadOptions
from .turns import pass_turn, play_on

_ANY = Number(-LIMIT, LIMIT)
_T = TypeVar("_T")


def fields(pad: Pad) -> Iterator[Field[Pad]]:
    sheet = pad.sheet
    seats = tuple((seat, name) for seat, name in enumerate(pad.names) if pad.open_rows(seat) or not pad.by_rows)
    yield Field(
        "turn", "Whose turn", OneOf(seats), put=lambda pad, seat: replace(pad, turn=seat, last_roll=(), hand=Hand())
    )
    yield Field("options.title", "Title", Text())
    yield Field("options.low_wins", "The lowest score wins", Flag())
    yield Field("options.target", "Target (0 for none)", Number(0, LIMIT))
    if not pad.by_rows:
        yield Field("options.rounds", "Rounds (0 for no limit)", Number(0, MOST_ROUNDS))
    if pad.pack is None:
        yield Field("options.dice", "Dice", Number(0, MOST_DICE))
    yield Field(
        "over", "The game is over", Flag(), put=lambda pad, over: replace(pad, over=True) if over else play_on(pad)
    )
    for seat, name in enumerate(pad.names):
        for index, counter in enumerate(sheet.counters):
            tell = partial(_counted, name, counter.name)
            yield Field(f"counters.{seat}.{index}", counter.name, _ANY, name, tally=True, tell=tell)
        for row, cells in enumerate(pad.rounds):
            if not pad.by_rows or cells[seat] is not None:
                label = sheet.rows[row].name if pad.by_rows else f"Round {row + 1}"
                yield Field(
                    f"rounds.{row}.{seat}", label, _ANY, name, partial(_cell, row, seat), partial(_put, row, seat)
                )


def mends(pad: Pad) -> Iterator[Choice]:
    if pad.over and any(map(pad.open_rows, range(len(pad.names)))):
        yield Choice(Correct("over", True, False), "Play on")
    elif pad.over and not pad.by_rows and len(pad.rounds) < MOST_ROUNDS:
        yield Choice(Correct("over", True, False), "Play one more round")


def own_options(pad: Pad, options: PadOptions) -> PadOptions:
    return _following(options, pad.pack, _given(Sheet(name=""))) if pad.pack else options


def take_up(pad: Pad, sheet: Sheet, places: Mapping[str, Sequence[int | None]]) -> Pad:
    """What is written stays with its row or counter, wherever that now is."""
    old, empty = pad.pack, (None,) * len(pad.names)
    if old is None or (bool(old.rows) != bool(sheet.rows) and any(row != empty for row in pad.rounds)):
        raise IllegalAction("Once points are written, a game cannot change between rounds and named rows.")

    def moved(name: str, had: Sequence[_T], fresh: Sequence[_T]) -> tuple[_T, ...]:
        was, held = places.get(name, range(len(fresh))), dict[int | None, _T](enumerate(had))
        if len(was) != len(fresh):
            raise IllegalAction(f"The places do not match the sheet's {name}.")
        return tuple(map(held.get, was, fresh))

    rounds = moved("rows", pad.rounds, [empty] * len(sheet.rows)) or ((empty,) if old.rows else pad.rounds)
    counters = tuple(moved("counters", own, [each.start for each in sheet.counters]) for own in pad.counters)
    options = _following(pad.options, old, _given(sheet))
    pad = replace(pad, pack=sheet, options=options, counters=counters, rounds=rounds)
    if (sheet.dice, sheet.sides, sheet.throws, bool(sheet.push)) != (old.dice, old.sides, old.throws, bool(old.push)):
        pad = replace(pad, last_roll=(), hand=Hand())
    return pass_turn(pad).state if pad.by_rows and not (pad.over or pad.open_rows(pad.turn)) else pad


def _given(sheet: Sheet) -> dict[str, Any]:
    names = ("low_wins", "rounds", "target", "dice", "sides")
    return {"title": sheet.name} | {name: getattr(sheet, name) for name in names}


def _following(options: PadOptions, old: Sheet, new: dict[str, Any]) -> PadOptions:
    """Whatever the table had not set for itself follows the sheet."""
    return replace(options, **{name: new[name] for name, was in _given(old).items() if getattr(options, name) == was})


def check(pad: Pad) -> None:
    seats, sheet, hand = len(pad.names), pad.sheet, pad.hand
    rows_fit = 1 <= len(pad.rounds) <= MOST_ROUNDS and all(len(row) == seats for row in pad.rounds)
    counters_fit = [len(each) for each in pad.counters] == [len(sheet.counters)] * seats
    if not (rows_fit and counters_fit and 0 <= pad.turn < seats and len(sheet.rows) in (0, len(pad.rounds))):
        raise IllegalAction("The pad's columns do not match its players.")
    if pad.by_rows and not (pad.over or pad.open_rows(pad.turn)):
        raise IllegalAction(f"{pad.names[pad.turn]} has no open row.")
    kept = sheet.dice - len(hand.unplaced) if hand.unplaced else 0
    if (
        len(pad.last_roll) > 16
        or not set(hand.held) <= set(range(len(pad.last_roll)))
        or not 0 <= kept <= len(pad.last_roll)
    ):
        raise IllegalAction("The held dice do not match the throw.")


def _counted(name: str, counter: str, old: int, new: int) -> str:
    return f"{name}'s {counter}: {new - old:+}, to {new}."


def _cell(row: int, seat: Seat, pad: Pad) -> int:
    return pad.rounds[row][seat] or 0


def _put(row: int, seat: Seat, pad: Pad, points: int) -> Pad:
    """Putting an unplayed cell back to 0 empties it again, so that its player keeps their turn."""
    present = row == len(pad.rounds) - 1 and not pad.by_rows
    if present and not points and seat in pad.pencilled:
        return replace(changed(pad, f"rounds.{row}.{seat}", None), pencilled=without(pad.pencilled, seat))
    pencilled = (*pad.pencilled, seat) if present and pad.rounds[row][seat] is None else pad.pencilled
    return replace(changed(pad, f"rounds.{row}.{seat}", points), pencilled=pencilled)
