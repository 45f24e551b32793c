"""What players do."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from companion.engine import Action, Edit, Mend, Seat

from .pack import Level, Picture, Pin
from .state import REAL, Count, Trait, Words


class Choose(Action, frozen=True):
    """Enter as one of the pack's characters."""

    character: int


class Enter(Action, frozen=True):
    """Enter with any sheet. With a name, the pack remembers it."""

    free_form: ClassVar[bool] = True
    name: Words = ""
    strength: Annotated[int, Meta(ge=1, le=30)] = 3
    craft: Annotated[int, Meta(ge=1, le=30)] = 3
    lives: Annotated[int, Meta(ge=1, le=30)] = 4
    gold: Annotated[int, Meta(ge=0, le=99)] = 1
    passes_doors: bool = False


class Retire(Action, frozen=True): ...


class Trade(Action, frozen=True): ...


class Leave(Action, frozen=True): ...


class Tally(Action, frozen=True):
    """The treasures carried out, at a table that does not count objects."""

    free_form: ClassVar[bool] = True
    treasures: Count


class Corridor(Action, frozen=True):
    """End the move in a corridor. `quiet` also says that the real card drawn there was no Enemy."""

    depth: int = 0
    quiet: bool = False


class Entrance(Action, frozen=True): ...


class Visit(Action, frozen=True):
    room: int


class Discover(Action, frozen=True):
    """End the move in a room that the app does not know yet."""

    free_form: ClassVar[bool] = True
    level: Level
    chamber: bool = False
    name: Words = ""
    pin: Pin | None = None


class Door(Action, frozen=True): ...


class Meet(Action, frozen=True):
    """A real Enemy card, or the sum of several."""

    free_form: ClassVar[bool] = True
    trait: Trait
    value: Annotated[int, Meta(ge=1, le=99)]


class Attack(Action, frozen=True):
    rival: Seat
    trait: Trait


class GoOn(Action, frozen=True): ...


class Accept(Action, frozen=True):
    """Let the result stand. `more`: another real Enemy is here. `saved`: the life is not lost."""

    more: bool = False
    saved: bool = False


class Reroll(Action, frozen=True):
    die: Literal["own", "other"]


class Evade(Action, frozen=True): ...


class Take(Action, frozen=True):
    prize: Literal["life", "object", "gold", "nothing"]
    card: int = REAL


class Keep(Action, frozen=True):
    card: int


class Drop(Action, frozen=True):
    card: int = REAL


class CarryMore(Action, frozen=True): ...


class SetUp(Edit, frozen=True):
    """A stepper on the sheet of a character that starts anew. If the death is mended, these go with the character."""

    hero: Seat
    counter: Literal[
        "strength", "craft", "lives", "gold", "objects", "followers", "trophies", "strength_bonus", "craft_bonus",
        "carry", "misses",
    ]  # fmt: skip
    by: Literal[-1, 1]


class Survived(Mend, frozen=True):
    """The last life was saved in the fight of this turn."""

    turn: int


class Photograph(Edit, frozen=True):
    """Names the table's picture of the board, or none."""

    picture: Picture


class PinRoom(Edit, frozen=True):
    """Put the room of this name on the photograph, or take it off."""

    room: Words
    pin: Pin | None = None


class AddRoom(Edit, frozen=True):
    """Pin a room that nobody has entered yet."""

    level: Level
    pin: Pin
    chamber: bool = False


ACTIONS = (
    Choose, Enter, Retire, Trade, Leave, Tally, Corridor, Entrance, Visit, Discover, Door, Meet, Attack, GoOn, Accept,
    Reroll, Evade, Take, Keep, Drop, CarryMore, SetUp, Survived, Photograph, PinRoom, AddRoom,
)  # fmt: skip
