"""A turn's dice: holding some and throwing the rest, or pushing your luck."""

from msgspec.structs import replace

from companion.engine import IllegalAction, Step, count

from .formulas import LIMIT
from .moves import Bust, Holds, Rolled
from .scoring import Faces, best_aside, less, likely_keeps, most, set_aside, worth
from .state import Hand, Pad
from .turns import score


def held(pad: Pad) -> Faces:
    return tuple(sorted(pad.last_roll[place] for place in pad.hand.held))


def may_hold(pad: Pad) -> bool:
    sheet = pad.sheet
    return len(pad.last_roll) > 1 and (bool(sheet.push) or pad.hand.throws < sheet.throws) and not pad.hand.unplaced


def to_throw(pad: Pad) -> int:
    """How many dice the next throw has, as they are held now."""
    sheet, hand = pad.sheet, pad.hand
    if sheet.push:
        aside = held(pad) if set_aside(sheet.push, held(pad)) else best_aside(sheet.push, tuple(sorted(pad.last_roll)))
        return len(pad.last_roll) - len(aside) or sheet.dice
    spent = hand.unplaced or 0 < sheet.throws <= hand.throws
    return 0 if spent else sheet.dice - len(hand.held) or sheet.dice


def at_stake(pad: Pad) -> int:
    """When pushing luck: the turn's points, with the dice that are held now."""
    return pad.hand.pot + set_aside(pad.sheet.push, held(pad))


def why_not_bank(pad: Pad) -> str | None:
    sheet = pad.sheet
    if not (sheet.push and set_aside(sheet.push, held(pad))):
        return "Hold dice that all score first."
    if at_stake(pad) < sheet.opening and not any(row[pad.turn] for row in pad.rounds):
        return f"A first score is at least {sheet.opening}."
    return None


def offers(pad: Pad) -> dict[int, int]:
    """What the dice would give in each open row that they score in, the best for that row first."""
    sheet = pad.sheet
    if not (pad.by_rows and pad.last_roll) or pad.hand.unplaced:
        return {}
    given = {n: worth(text, pad.last_roll) for n in pad.open_rows(pad.turn) if (text := sheet.rows[n].dice)}

    def appeal(row: int) -> tuple[float, int]:
        best = most(sheet.rows[row].dice, sheet.dice, sheet.sides)
        return given[row] ** 2 / best if given[row] else -best, -row

    return {row: given[row] for row in sorted(given, key=appeal, reverse=not sheet.low_wins)}


def roll(pad: Pad, thrown: Faces) -> Step[Pad]:
    pad, sheet = replace(pad, throws=pad.throws + 1), pad.sheet
    if sheet.push:
        return _push(pad, thrown)
    rolled, hand = Rolled(pad.turn, thrown), Hand(pad.hand.throws + 1)
    if not (sheet.throws or any(row.dice for row in sheet.rows)):
        return Step(replace(pad, last_roll=thrown), (rolled,))
    kept = sheet.dice - len(thrown)
    if kept < 0 or (kept and (not pad.last_roll or sheet.throws < 2)):
        raise IllegalAction(f"This throw takes {count(to_throw(pad), 'die', 'dice')}, not {len(thrown)}.")
    if not kept:  # all were thrown, or the held ones stayed in the tray
        still = held(pad) if less(thrown, held(pad)) is not None else ()
        return Step(_lying(replace(pad, hand=hand), still, less(thrown, still) or ()), (rolled,))
    waiting = replace(pad, hand=replace(hand, unplaced=thrown))
    keeps = [held(pad)] if kept == len(pad.hand.held) else likely_keeps(pad.last_roll, kept)
    return (keep(waiting, keeps[0]) if len(keeps) == 1 else Step(waiting)).after(rolled)


def keep(pad: Pad, kept: Faces) -> Step[Pad]:
    if not pad.hand.unplaced:
        raise IllegalAction("No throw is waiting to be told which dice were kept.")
    return Step(_lying(pad, kept, pad.hand.unplaced), (Holds(pad.turn, kept),))


def hold(pad: Pad, die: int) -> Step[Pad]:
    if not (may_hold(pad) and 0 <= die < len(pad.last_roll)):
        raise IllegalAction("That die cannot be held now.")
    after = replace(pad, hand=replace(pad.hand, held=tuple(sorted({*pad.hand.held} ^ {die}))))
    return Step(after, (Holds(pad.turn, held(after)),))


def take(pad: Pad, row: int) -> Step[Pad]:
    if (points := offers(pad).get(row)) is None:
        raise IllegalAction("The dice can be scored only in an open row that says how.")
    return score(pad, row, pad.turn, points)


def bank(pad: Pad) -> Step[Pad]:
    if reason := why_not_bank(pad):
        raise IllegalAction(reason)
    return score(pad, len(pad.rounds) - 1, pad.turn, min(at_stake(pad), LIMIT))


def _lying(pad: Pad, kept: Faces, thrown: Faces) -> Pad:
    """The kept dice come first, and stay held for the next throw."""
    hand = Hand(pad.hand.throws, tuple(range(len(kept))))
    return replace(pad, last_roll=(*kept, *sorted(thrown)), hand=hand)


def _push(pad: Pad, thrown: Faces) -> Step[Pad]:
    """The number of dice thrown says how many were set aside. If that is not those held, it is the best so many."""
    sheet, hand, lying = pad.sheet, pad.hand, pad.last_roll
    aside, out = held(pad), (*hand.aside, *held(pad))
    if len(thrown) == sheet.dice > len(out) and aside and (rest := less(thrown, out)):
        thrown = rest  # those set aside are still in the tray
    many = len(lying) if len(thrown) == sheet.dice else len(lying) - len(thrown)
    if lying and (many != len(aside) or not set_aside(sheet.push, aside)):
        aside = best_aside(sheet.push, lying, many) if many > 0 else ()
    if not (aside if lying else len(thrown) == sheet.dice):
        raise IllegalAction(
            f"This throw takes {count(to_throw(pad), 'die', 'dice')}: only dice that score are set aside."
        )
    pot, thrown = hand.pot + set_aside(sheet.push, aside), tuple(sorted(thrown))
    told = (*[Holds(pad.turn, aside)] * (len(lying) > 1), Rolled(pad.turn, thrown))
    if not (best := best_aside(sheet.push, thrown)):
        return score(pad, len(pad.rounds) - 1, pad.turn, 0).after(*told, Bust(pad.turn, pot))
    hand = Hand(
        hand.throws + 1, tuple(range(len(best))), (), () if len(thrown) == sheet.dice else (*hand.aside, *aside), pot
    )
    return Step(replace(pad, last_roll=(*best, *(less(thrown, best) or ())), hand=hand), told)
