"""Writing a cell, passing the turn, and the ways in which a game ends."""

from msgspec.structs import replace

from companion.engine import IllegalAction, Invalid, Seat, Stale, Step, changed, without

from .formulas import summed
from .moves import Finished, LastTurns, RoundBegan, Scored, ShotTheMoon, Write
from .sheet import MOST_ROUNDS
from .state import Hand, Pad


def score(pad: Pad, row: int, seat: Seat, points: int | None, *, mending: bool = False) -> Step[Pad]:
    """The turn passes if this is the cell that the table waited for, or the last one open."""
    old = pad.rounds[row][seat]
    awaited = seat == pad.turn and not mending and (old is None if pad.by_rows else row == len(pad.rounds) - 1)
    if not pad.by_rows and row == len(pad.rounds) - 1 and _untouched(pad):
        pad = replace(pad, opener=pad.turn)
    moon = pad.pack.moon if pad.pack and not pad.by_rows else 0
    if moon and points == moon and not any(each for other, each in enumerate(pad.rounds[row]) if other != seat):
        after = changed(pad, f"rounds.{row}", tuple(moon * (other != seat) for other in range(len(pad.names))))
        told: Scored | ShotTheMoon = ShotTheMoon(seat, moon)
    else:
        after = changed(pad, f"rounds.{row}.{seat}", points)
        where = (
            pad.sheet.rows[row].name
            if pad.by_rows
            else f"round {row + 1}" * (row + 1 < len(pad.rounds) or old is not None)
        )
        shown = [each.column(seat)[0][row] for each in (after, pad)]
        told = Scored(seat, shown[0], after.totals[seat], where, shown[1])
    if pad.over:
        if after.by_rows and points is None:
            return Step(replace(after, over=False, turn=seat), (told,))
        return (_resume(after) if has_reached(pad) and not has_reached(after) else Step(after)).after(told)
    if after.sheet.ends == "after-the-round" and has_reached(after) and not has_reached(pad) and _untouched(after):
        return finish(replace(after, rounds=after.rounds[:-1] or after.rounds)).after(told)
    passes = points is not None and (awaited or not after.open_rows(after.turn))
    return (pass_turn(after) if passes else Step(after)).after(told)


def write(pad: Pad, edit: Write) -> Step[Pad]:
    if not (0 <= edit.row < len(pad.rounds) and 0 <= edit.player < len(pad.names)):
        raise Invalid("The pad has no such cell.")
    if pad.by_rows and pad.sheet.rows[edit.row].formula:
        raise IllegalAction(f"{pad.sheet.rows[edit.row].name} is worked out from the other rows.")
    if (held := pad.rounds[edit.row][edit.player]) != edit.old:
        raise Stale(f"Somebody else has just {'cleared that cell' if held is None else f'written {held} there'}.")
    points, seat = None if edit.points is None else summed(edit.points), edit.player
    mending = held is None and points is not None and seat in pad.owed
    if mending:
        pad = replace(pad, owed=without(pad.owed, seat))
    elif pad.by_rows and points is None and held is not None:
        pad = replace(pad, owed=(*pad.owed, seat))
    return score(pad, edit.row, seat, points, mending=mending)


def settle(pad: Pad) -> Step[Pad]:
    """A counter, or a mended cell, can reach the target too."""
    return finish(pad) if not pad.over and pad.sheet.ends == "at-once" and has_reached(pad) else Step(pad)


def has_reached(pad: Pad) -> bool:
    return bool(pad.options.target) and pad.closer != "play on" and max(pad.scores) >= pad.options.target


def finish(pad: Pad) -> Step[Pad]:
    over = replace(pad, over=True, last_roll=(), hand=Hand())
    return Step(over, (Finished(over.leaders, over.scores[over.leaders[0]]),))


def play_on(pad: Pad) -> Pad:
    """After the end: with a new round if the last is full, and past any target that was reached."""
    pad = replace(pad, over=False, closer="play on" if has_reached(pad) else pad.closer)
    if waiting := _waiting(pad, pad.turn):
        return replace(pad, turn=waiting[0])
    if pad.by_rows or len(pad.rounds) == MOST_ROUNDS:
        raise IllegalAction("Every cell is written. Clear one to play on.")
    return _new_round(pad)


def _resume(pad: Pad) -> Step[Pad]:
    """The score that ended the game was a slip, so it goes on if there is more to play."""
    going = replace(pad, over=False, closer=None)
    step = pass_turn(going) if pad.by_rows or not pad.open_rows(pad.turn) else Step(going)
    return Step(pad) if step.state.over else step


def _untouched(pad: Pad) -> bool:
    """Whether nothing is written in the present round."""
    return not pad.by_rows and all(cell is None for cell in pad.rounds[-1])


def _next_opener(pad: Pad) -> Seat:
    return (pad.turn + 1 if pad.opener is None else pad.opener) % len(pad.names)


def _waiting(pad: Pad, first: Seat) -> list[Seat]:
    clockwise = (seat % len(pad.names) for seat in range(first, first + len(pad.names)))
    return [seat for seat in clockwise if pad.open_rows(seat)]


def _new_round(pad: Pad) -> Pad:
    return replace(pad, rounds=(*pad.rounds, (None,) * len(pad.names)), turn=_next_opener(pad), pencilled=())


def pass_turn(pad: Pad) -> Step[Pad]:
    """Clockwise to the next seat with an open cell; when there is none, to a new round."""
    ends, reached, waiting = pad.sheet.ends, has_reached(pad), _waiting(pad, pad.turn + 1)
    step = Step(replace(pad, last_roll=(), hand=Hand()))
    if not reached and pad.closer != "play on":
        step = Step(replace(step.state, closer=None))
    elif reached and ends == "after-one-more-turn-each" and pad.closer is None:
        closer = pad.turn if pad.scores[pad.turn] >= pad.options.target else pad.scores.index(max(pad.scores))
        step = Step(replace(step.state, closer=closer), (LastTurns(closer),))
    pad = step.state
    level = len({len(pad.open_rows(seat)) for seat in range(len(pad.names))}) == 1
    played_out = not waiting and (pad.by_rows or len(pad.rounds) >= (pad.options.rounds or MOST_ROUNDS))
    comes_round = pad.closer == (waiting[0] if waiting else _next_opener(pad))
    if played_out or (reached and (ends == "at-once" or comes_round or (ends == "after-the-round" and level))):
        return step.then(finish)
    if waiting:
        return Step(replace(pad, turn=waiting[0]), step.events)
    return Step(_new_round(pad), (*step.events, RoundBegan(len(pad.rounds) + 1)))
