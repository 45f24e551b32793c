"""The pad in words: for the log, and for the ear."""

from collections.abc import Iterator, Sequence

from companion.engine import Event, Question, Seat, listed, spoken

from . import moves, rolling
from .state import Pad


def tell(event: Event, names: Sequence[str]) -> str:
    match event:
        case moves.RoundBegan(number):
            return f"Round {number} begins."
        case moves.Rolled(seat, dice):
            return f"{names[seat]} rolls {listed(dice)}" + (f": {sum(dice)} in all." if len(dice) > 1 else ".")
        case moves.Holds(seat, dice):
            return f"{names[seat]} holds {listed(dice) or 'no dice'}."
        case moves.Bust(seat, lost):
            return f"Nothing scores, so {names[seat]} loses {lost}." if lost else "Nothing scores."
        case moves.Scored(seat, None, total, where, old):
            return f"{names[seat]}'s {old} in {where or 'this round'} is rubbed out, leaving {total}."
        case moves.Scored(seat, points, total, where, old):
            instead = "" if old is None else f" in place of {old}"
            return f"{names[seat]} scores {points}{f' in {where}' * bool(where)}{instead}, and has {total}."
        case moves.ShotTheMoon(seat, points):
            return f"{names[seat]} shoots the moon, so everyone else takes {points}."
        case moves.LastTurns(seat):
            return f"{names[seat]} has reached the target. Everyone else gets one more turn."
        case moves.Finished(winners, score):
            who = listed(names[seat] for seat in winners)
            return f"{who} {'wins' if len(winners) == 1 else 'share the win'} with {score}."
    raise TypeError(event)


def call(pad: Pad, events: Sequence[Event]) -> str:
    return " ".join(line for event in events for line in _lines(pad, event))


def _lines(pad: Pad, event: Event) -> Iterator[str]:
    match event:
        case moves.Rolled(_, dice) if len(dice) > 1 and not (pad.by_rows or pad.sheet.push):
            yield f"That is {spoken(sum(dice))}."
        case moves.Bust():
            yield "Bust."
        case moves.Scored(seat, int(), total):
            yield f"{pad.names[seat]} has {spoken(total)}."
        case moves.ShotTheMoon() | moves.LastTurns():
            yield tell(event, pad.names)


def cue(pad: Pad, seat: Seat, question: Question) -> str:
    sheet, many, best = pad.sheet, rolling.to_throw(pad), question.second or question.confirm
    if pad.hand.unplaced and question.confirm and question.second:
        return f"{question.confirm.label}, or {question.second.label.lower()}?"
    if sheet.push and pad.last_roll:
        return f"{spoken(rolling.at_stake(pad)).capitalize()}. Throw {spoken(many)}{', or second banks' * bool(best)}."
    if best and isinstance(best.action, moves.Take):
        return f"{'Throw again, or second' if many else 'Confirm'} takes {best.label.replace(':', ',')}."
    if many and not pad.last_roll:
        return f"Throw {spoken(many)}."
    row = f"{sheet.rows[pad.open_rows(seat)[0]].name}. " if pad.by_rows else ""
    return f"{row}Tap the points in, or {'second' if many else 'Confirm'} passes."
