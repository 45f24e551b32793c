"""The one next step, in words and on the two buttons."""

from companion.engine import Choice, Dice, Die, Question, Random, Seat

from .moves import Drop, Next, Reveal, Stay, Take, TurnBack
from .state import Dive
from .surfacing import level_to_reveal
from .turn import why_not_turn_back
from .words import treasure

DIE = Die((1, 2, 3, 1, 2, 3))


def ask(dive: Dive, seat: Seat) -> Question | None:
    if seat != dive.turn or dive.phase == "over":
        return None
    return {"roll": _roll, "search": _search, "reveal": _reveal}[dive.phase](dive, seat)


def _roll(dive: Dive, seat: Seat) -> Question:
    key, dice = f"{dive.turns}/roll", Dice(f"{dive.turns}/{seat}", (DIE, DIE))
    if dive.between:
        ready, prompt = Choice(Next(), f"Start dive {dive.number}"), f"Close up the trail for dive {dive.number}."
        return Question(key, prompt, (ready,), dice, confirm=ready, shared=True)
    if why_not_turn_back(dive, seat):
        return Question(key, f"Roll to swim {dive.divers[seat].heading}.", dice=dice)
    back = Choice(TurnBack(), "Turn back")
    return Question(key, "Turn back, or roll to swim deeper.", (back,), dice, second=back)


def _search(dive: Dive, seat: Seat) -> Question:
    diver = dive.divers[seat]
    if found := dive.space(diver.position):
        prompt, stay = f"Take the {treasure(found)}?", Choice(Stay(), "Leave it")
        choices = [Choice(Take(), "Take it")]
    else:
        prompt, stay = "Drop something on this blank?", Choice(Stay(), "Keep everything")
        choices = [Choice(Drop(index), f"Drop the {treasure(thing)}") for index, thing in enumerate(diver.carrying)]
    key = f"{dive.turns}/search/{diver.position}/{diver.carrying}"
    return Question(key, prompt, (*choices, stay), confirm=choices[0], second=stay)


def _reveal(dive: Dive, seat: Seat) -> Question:
    level = level_to_reveal(dive)
    key = f"{dive.turns}/reveal/{level}/{len(dive.divers[seat].kept)}"
    values = tuple(Choice(Reveal(value), str(value)) for value in dict.fromkeys(dive.unseen(level)))
    if dive.options.mode == "box":
        # Buttons are pressed from habit, and none may invent a value for a real chip.
        prompt = f"Turn over a level {level} chip. What is it worth?"
        return Question(key, prompt, values, chance="Let the app pick", shared=True)
    turn = Choice(Random(), "Turn it over")
    return Question(key, f"Turn over a level {level} chip.", values, chance=turn.label, confirm=turn, shared=True)
