"""The one next step of each seat, in words and on the two buttons."""

from functools import lru_cache

from companion.engine import Choice, Dice, Question, Seat, listed

from . import paper
from .dice import FIVE_DICE
from .moves import Died, Done, EndGame, Enter, Mark, Take, TakeBack, Total, Write
from .round import blanks, spot, unwritten
from .score import DEATH
from .state import Delve
from .turn import PAIRS, Turn, turn_of
from .words import ABILITY_NAMES, mark_label

_TAKE_BACK = Choice(TakeBack(), "Take back")
_END = Choice(EndGame(), "End the game and score")
#: The question for each total, and the highest answer that has a button. A higher one can be typed.
_TOTALS: dict[Total, tuple[str, int]] = {
    "gems": ("How many gems?", 34),
    "gold": ("How much gold?", 27),
    "boss": ("How much damage on the boss? Tap 0 if you were first to defeat it.", 27),
    "life": ("What does your top empty life box say?", DEATH),
    "boxes": ("It is a tie. How many life boxes did you mark?", 20),
}


def ask(delve: Delve, seat: Seat) -> Question | None:
    if delve.phase == "score":
        return _totals(delve, seat)
    if delve.phase == "over" or delve.dead(seat):
        return None
    if delve.on_paper:
        return _paper_round(delve, seat)
    if delve.phase == "number":
        return _numbering(delve, seat)
    if delve.phase == "choose":
        return _choosing(delve, seat)
    if seat != delve.roller:
        return None
    key = f"{delve.round}/roll"
    return Question(key, "Roll all five dice.", dice=Dice(key, FIVE_DICE), shared=True)


def _paper_round(delve: Delve, seat: Seat) -> Question | None:
    """The next throw is awaited at once, so that nobody's phone can hold it up."""
    marking = delve.options.mark_done and delve.round > 0
    busy = marking and not delve.papers[seat].done
    choices = () if not marking else (Choice(Done(), "Done"),) if busy else (Choice(TakeBack(), "Not done yet"),)
    key = f"{delve.round}/{busy}"
    if seat != delve.roller:
        return Question(key, "Mark your sheet." if busy else "Done.", choices, waiting=busy) if marking else None
    dice = Dice(f"{delve.round}/roll", FIVE_DICE, auto=True)
    if not delve.round:
        return Question(key, "Roll all five dice.", dice=dice, shared=True)
    waiting = busy or not marking or all(delve.papers[each].done for each in delve.living)
    return Question(key, "Roll when everyone has marked.", (*choices, _END), dice, waiting=waiting, shared=not busy)


def _totals(delve: Delve, seat: Seat) -> Question | None:
    back = (_TAKE_BACK,) if paper.last_total(delve, seat) else ()
    total = paper.next_total(delve, seat)
    if total is None:
        return Question("entered", "Your totals are in.", back, waiting=False)
    prompt, highest = _TOTALS[total]
    sign = "−" if total == "life" else ""
    values = (Choice(Enter(total, value), f"{sign if value else ''}{value}") for value in range(highest + 1))
    dead = (Choice(Died(), "None is empty: I died"),) if total == "life" else ()
    return Question(total, prompt, (*values, *dead, *back))


def _numbering(delve: Delve, seat: Seat) -> Question:
    sheet = delve.sheets[seat]
    key, back = f"number/{sheet.numbers}", (_TAKE_BACK,) if sheet.numbers else ()
    if not blanks(delve, seat):
        return Question(key, "Your spaces are numbered.", back, waiting=False)
    numbers = (Choice(Write((number,)), str(number)) for number in unwritten(sheet))
    prompt = f"Number your blank space {len(sheet.numbers) + 1} of {len(delve.map.unnumbered)}."
    if woken := delve.map.woken_by(blanks(delve, seat)[0]):
        prompt += f" Once you visit it, that number hurts {listed(delve.map.monsters[room].name for room in woken)}."
    return Question(key, prompt, (*numbers, *back), chance="Let the app pick")


def _choosing(delve: Delve, seat: Seat) -> Question:
    plan = delve.plans[seat]
    return _asked(turn_of(delve, seat), f"{delve.round}/{delve.dice}/{len(plan)}", bool(plan))


@lru_cache(maxsize=32)
def _asked(turn: Turn, key: str, begun: bool) -> Question:
    back = (_TAKE_BACK,) if begun else ()
    if turn.abilities_on_offer:
        takes = (Choice(Take(ability), ABILITY_NAMES[ability]) for ability in turn.abilities_on_offer)
        return Question(key, "A chest! Choose what it gives.", (*takes, *back))
    marks = tuple(
        Choice(Mark(turn.map.rooms[room].id, using), mark_label(spot(turn.map, turn.sheet, room), using))
        for room, using in turn.options
    )
    if turn.done:
        return Question(key, "Done. The others are still choosing.", (*marks, *back), waiting=False)
    stop = (Choice(Done(), _cost_of_stopping(turn)),) if turn.may_stop else ()
    return Question(key, _prompt(turn), (*marks, *stop, *back))


def _cost_of_stopping(turn: Turn) -> str:
    damage = sum(damage for _, damage in turn.costs)
    life = len(turn.map.dungeon.life) - turn.sheet.damage + turn.sheet.shield
    return f"Take {damage} damage{' and die' * (damage >= life)}" if damage else "Done"


def _prompt(turn: Turn) -> str:
    if turn.used == PAIRS:
        return "Use a torch, or keep it."
    if turn.usable:
        return "Tap a second lit space." if turn.used else "Tap a lit space."
    which = "Your second pair fits nowhere" if turn.used else "No pair fits"
    ways = {using for _, using in turn.options}
    helps = " or ".join(f"a {using}" for using in ("charge", "torch") if using in ways)
    if helps:
        return f"{which} without {helps}."
    return f"{which}." if turn.may_stop else f"{which}, and another pairing uses both. Take it back."
