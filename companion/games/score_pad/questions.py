"""The one next step, in words and on the two buttons."""

from companion.engine import Choice, Dice, Die, Question, Seat, count, listed

from . import rolling
from .moves import Bank, Finish, Hold, Kept, Score, Take
from .scoring import likely_keeps
from .state import Pad

_MOST_KEEPS = 100


def ask(pad: Pad, seat: Seat) -> Question | None:
    if seat != pad.turn or pad.over:
        return None
    sheet, hand = pad.sheet, pad.hand
    key = f"{len(pad.rounds)}/{pad.open_rows(seat)[:1]}/{pad.throws}/{len(hand.unplaced)}"
    if hand.unplaced:
        ways = likely_keeps(pad.last_roll, sheet.dice - len(hand.unplaced))[:_MOST_KEEPS]
        keeps = tuple(Choice(Kept(each), f"Kept {listed(each)}") for each in ways)
        return Question(key, "Which did you keep?", keeps, confirm=keeps[0], second=keeps[1], shared=True)
    die = Die(tuple(range(1, sheet.sides + 1)), label="" if sheet.sides == 6 else f"d{sheet.sides}")
    many = rolling.to_throw(pad)
    dice = Dice(f"{key}/{seat}", (die,) * many, any_number=True) if many else None
    nothing = Choice(Score(0), "No points")
    holds = [
        Choice(Hold(n), f"{'Release' if n in hand.held else 'Hold'} the {face}") for n, face in enumerate(pad.last_roll)
    ]
    choices = [nothing, Choice(Finish(), "End the game"), *holds * rolling.may_hold(pad)]
    prompt = f"Points for {sheet.rows[pad.open_rows(seat)[0]].name if pad.by_rows else f'round {len(pad.rounds)}'}?"
    throw, ending = f"Throw {count(many, 'die', 'dice')}", nothing
    if sheet.push:
        bank = None if rolling.why_not_bank(pad) else Choice(Bank(), f"Bank {rolling.at_stake(pad)}")
        prompt = f"{throw}{', or bank' * bool(bank)}."
        return Question(key, prompt, (*choices, *filter(None, [bank])), dice, second=bank, shared=True)
    if offers := rolling.offers(pad):
        takes = [
            Choice(Take(row), f"{sheet.rows[row].name}: {points * sheet.rows[row].times}")
            for row, points in offers.items()
        ]
        prompt, ending, choices = "Take a row, or throw again." if dice else "Take a row.", takes[0], choices + takes
    elif dice and any(sheet.rows[row].dice for row in pad.open_rows(seat) if pad.by_rows):
        return Question(key, f"{throw}.", tuple(choices), dice, shared=True)
    return Question(
        key,
        prompt,
        tuple(choices),
        dice,
        confirm=None if dice else ending,
        second=ending if dice else None,
        shared=True,
    )
