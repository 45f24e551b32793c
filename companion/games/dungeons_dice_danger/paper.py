"""Paper sheets: the app shows the dice, and adds up at the end."""

from msgspec.structs import replace

from companion.engine import IllegalAction, Seat, Step

from . import moves
from .score import announced, leaders, score
from .state import Delve

TOTALS: tuple[moves.Total, ...] = ("gems", "gold", "boss", "life")


def lit(delve: Delve, awaited: list[Seat]) -> list[Seat]:
    """The next throw is awaited at once, but until it comes the free black die is still the active player's."""
    marking = delve.on_paper and delve.phase == "roll" and not delve.options.mark_done
    return [delve.active] if marking and not delve.dead(delve.active) else awaited


def set_done(delve: Delve, seat: Seat, done: bool) -> Step[Delve]:
    return Step(delve.with_paper(seat, done=done), (moves.Finished(seat) if done else moves.TookBack(seat),))


def end_game(delve: Delve) -> Step[Delve]:
    return move_on(replace(delve, phase="score")).after(moves.Ended())


def next_total(delve: Delve, seat: Seat) -> moves.Total | None:
    """Life boxes are counted only to break a tie that the top empty boxes leave standing."""
    if missing := _missing(delve, seat):
        return missing[0]
    if any(_missing(delve, each) for each in delve.seats) or delve.papers[seat].boxes is not None:
        return None
    lives = {each: score(delve, each).life for each in leaders(delve)}
    level = [each for each, life in lives.items() if life == max(lives.values())]
    return "boxes" if seat in level and len(level) > 1 else None


def last_total(delve: Delve, seat: Seat) -> moves.Total | None:
    totals: tuple[moves.Total, ...] = ("boxes", *reversed(TOTALS))
    return next((total for total in totals if getattr(delve.papers[seat], total) is not None), None)


def enter(delve: Delve, seat: Seat, total: moves.Total, value: int) -> Step[Delve]:
    if delve.phase != "score":
        raise IllegalAction("Totals are entered once the game has been ended.")
    return move_on(delve.with_paper(seat, **{total: value})).after(moves.Entered(seat, total, value))


def died(delve: Delve, seat: Seat) -> Step[Delve]:
    return move_on(delve.with_paper(seat, dead=True, life=0)).after(moves.Fell(seat))


def take_back(delve: Delve, seat: Seat) -> Step[Delve]:
    if delve.phase != "score":
        return set_done(delve, seat, False)
    if (total := last_total(delve, seat)) is None:
        raise IllegalAction("You have entered no total, so there is nothing to take back.")
    dead = delve.dead(seat) and total != "life"
    return Step(delve.with_paper(seat, dead=dead, **{total: None}), (moves.TookBack(seat),))


def move_on(delve: Delve) -> Step[Delve]:
    if delve.phase == "roll":
        return Step(delve) if delve.living else end_game(delve)
    if any(next_total(delve, seat) for seat in delve.seats):
        return Step(replace(delve, phase="score"))
    return announced(replace(delve, phase="over"))


def _missing(delve: Delve, seat: Seat) -> list[moves.Total]:
    paper = delve.papers[seat]
    return [total for total in TOTALS if getattr(paper, total) is None and not (total == "life" and paper.dead)]
