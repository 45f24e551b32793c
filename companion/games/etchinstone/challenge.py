"""The encounter in front of the player: all that scoring a hand may know, and so nothing of the deck's order."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from companion.engine import IllegalAction

from .pack import Circumstance, Colour, Dragon, Enemy, Journey, Level
from .state import FINAL_JOURNEY, Campaign, Foe


@dataclass(frozen=True)
class Challenge:
    retail: bool
    foe: Foe
    wants: Literal["attack", "move"]
    circumstance: Circumstance | None
    hand: dict[int, Level]
    #: The cards left in the deck, unless it is a real one.
    deck: int | None
    reference_boost: int

    @cached_property
    def finale(self) -> bool:
        return isinstance(self.foe, Dragon)

    @cached_property
    def traits(self) -> tuple[str, ...]:
        """The abilities or perils, and the circumstance."""
        foe = self.foe
        own = foe.abilities if isinstance(foe, Enemy) else foe.perils if isinstance(foe, Journey) else ()
        return (*own, self.circumstance) if self.circumstance else own

    @cached_property
    def armour(self) -> dict[Colour, int]:
        if isinstance(self.foe, Journey) or self.wants == "move":
            return {}
        return {each.colour: each.value for each in self.foe.armour}

    @cached_property
    def terrain(self) -> Colour | None:
        """The colour of ether move that earns an extra boost."""
        if self.wants == "attack":
            return None
        return self.foe.journey_colour if isinstance(self.foe, Dragon) else self.foe.colour


def challenge(state: Campaign) -> Challenge:
    foe = state.foe
    if foe is None:
        raise IllegalAction("There is no encounter to face yet.")
    reference = state.face(state.deck[0]) if state.deck else None
    return Challenge(
        retail=state.retail,
        foe=foe,
        wants="move" if isinstance(foe, Journey) or state.stage == FINAL_JOURNEY else "attack",
        circumstance=None if state.in_finale else state.circumstance,
        hand=state.faces(),
        deck=None if state.box else len(state.deck),
        reference_boost=reference.boost if reference else int(dict(state.answers).get("reference", 0)),
    )
