"""What a game asks of a seat."""

import random
from collections.abc import Sequence

from msgspec.structs import replace

from .asking import Ask
from .errors import IllegalAction
from .model import MOST_DICE, Action, Face, Mend, Model, Random, Roll
from .words import count, listed


class Die(Model, frozen=True):
    """One awaited die. `faces` has an entry a side; with a `colour`, the camera must see a die of that colour."""

    faces: tuple[Face, ...] = (1, 2, 3, 4, 5, 6)
    colour: str | None = None
    label: str = ""


class Dice(Model, frozen=True):
    """An awaited throw. A pending reading lasts while `key` does.

    With `auto` a sure reading needs no Confirm. With `any_number`, more or fewer dice like the first will do as well.
    """

    key: str
    each: tuple[Die, ...]
    auto: bool = False
    any_number: bool = False

    def sized(self, thrown: int) -> "Dice":
        """The dice that a throw of this many is taken for."""
        return replace(self, each=self.each[:1] * thrown) if self.any_number and 1 <= thrown <= MOST_DICE else self

    def roll(self, rng: random.Random) -> Roll:
        return Roll(tuple(rng.choice(die.faces) for die in self.each))

    def check(self, faces: Sequence[Face | None]) -> None:
        """Refuse faces that this throw cannot have. None is a face that is not known yet."""
        if len(faces) != len(self.each):
            raise IllegalAction(f"This roll takes {count(len(self.each), 'die', 'dice')}, not {len(faces)}.")
        for die, face in zip(self.each, faces, strict=True):
            if face is not None and face not in die.faces:
                raise IllegalAction(f"This die shows {listed(dict.fromkeys(die.faces), 'or')}, never {face!r:.40}.")


class Choice(Model, frozen=True):
    """An action, and the words on its button."""

    action: Action
    label: str


class Slip(Model, frozen=True):
    """What was `right` in place of an earlier action. Posting `mend` amends that step."""

    mend: Mend
    right: Action
    label: str


class Question(Model, frozen=True):
    """What one seat may do now.

    key:      changes exactly when an answer already on its way should be refused as stale
    ask:      a value that is wanted. The engine checks the answer, and the dock draws its keypad
    chance:   the label of `random`, where chance is awaited; dice imply one
    confirm:  what the Confirm button does while no reading is pending; `second` is the other button
    waiting:  false if the seat may act but nobody waits for it, so its LED stays dark
    shared:   any phone may answer, not only one that holds the seat
    for_all:  it is the whole team's question, so every seat's LED is lit
    """

    key: str
    prompt: str
    choices: tuple[Choice, ...] = ()
    dice: Dice | None = None
    chance: str | None = None
    confirm: Choice | None = None
    second: Choice | None = None
    waiting: bool = True
    shared: bool = False
    for_all: bool = False
    ask: Ask | None = None

    @property
    def buttons(self) -> str:
        """What the two do, in words."""
        meanings = (("Confirm", self.confirm), ("Second button", self.second))
        return " ".join(f"{button}: {choice.label}." for button, choice in meanings if choice)

    @property
    def offered(self) -> tuple[Choice, ...]:
        """Every listed action: answers to `ask`, then the choices, then `random` where chance is awaited."""
        answers = [Choice(*each) for each in self.ask.examples] if self.ask else []
        by_chance = [Choice(Random(), self.chance or "Let the app roll")] if self.left_to_chance else []
        return (*answers, *self.choices, *by_chance)

    @property
    def left_to_chance(self) -> bool:
        return self.chance is not None or self.dice is not None
