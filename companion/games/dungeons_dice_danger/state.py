"""What a game of Dungeons, Dice & Danger believes."""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from companion.engine import Model, Options, Seat, State, changed

from .map import Map, Marks, map_of
from .moves import Ability, Done, FreeDamage, Hurt, Mark, Rewarded, Take
from .pack import Amount, Dungeons, Id, Sums

CHARGES = 3
TORCHES = 2
EXTRA_LIFE = 3
MOST_ROUNDS = 9999

Phase: TypeAlias = Literal["number", "roll", "choose", "score", "over"]
Adjustment: TypeAlias = Annotated[int, Meta(ge=-99, le=99)]
#: What a player has chosen so far in this round.
Plan: TypeAlias = Annotated[tuple[Mark | Take | Done, ...], Meta(max_length=200)]

_PHONES, _PAPER = Meta(extra_json_schema={"mode": "full"}), Meta(extra_json_schema={"mode": "box"})
_FROM_PACK = Meta(extra_json_schema={"from_pack": "dungeons", "mode": "full"})


class DelveOptions(Options, frozen=True):
    dungeon: Annotated[str, Meta(title="Dungeon", max_length=60), _FROM_PACK] = ""
    may_waive: Annotated[bool, Meta(title="A player may leave a usable pair and take the damage"), _PHONES] = False
    solo_rules: Annotated[bool, Meta(title="Alone: a round that hurts no monster costs 1 damage"), _PHONES] = False
    mark_done: Annotated[bool, Meta(title="Light each seat until its player taps Done"), _PAPER] = False


class Brought(Model, frozen=True):
    """What a prize did to a sheet when it was won, so that a correction which takes the prize back can undo it."""

    prize: str
    #: The free damage, as a monster for each box.
    boxes: tuple[Id, ...] = ()
    #: The life boxes and the extra life that its reward cost.
    damage: Amount = 0
    shield: Amount = 0


class Sheet(Model, frozen=True):
    """A phone sheet. Gems, gold and live numbers are worked out from its marks, so they cannot disagree with them."""

    marks: Marks
    #: What the player wrote in the blank spaces.
    numbers: Sums = ()
    abilities: tuple[Ability, ...] = ()
    charges: Amount = CHARGES
    torches: Amount = 0
    #: Empty extra life boxes.
    shield: Amount = 0
    #: Marked life boxes.
    damage: Amount = 0
    extra_gems: Adjustment = 0
    extra_gold: Adjustment = 0
    extra_points: Adjustment = 0
    brought: Annotated[tuple[Brought, ...], Meta(max_length=400)] = ()


class Paper(Model, frozen=True):
    """What the app knows of a paper sheet: counters for those who want them, and the totals once they are entered."""

    charges: Amount = CHARGES
    damage: Amount = 0
    firsts: Amount = 0
    done: bool = False
    dead: bool = False
    gems: Amount | None = None
    gold: Amount | None = None
    boss: Amount | None = None
    life: Amount | None = None
    boxes: Amount | None = None
    extra_points: Adjustment = 0


class Delve(State, frozen=True):
    options: DelveOptions
    #: Holds just the dungeon in play, and none with paper sheets.
    pack: Dungeons
    phase: Phase = "roll"
    round: Annotated[int, Meta(ge=0, le=MOST_ROUNDS)] = 0
    #: Who rolled `dice`, or is to roll first.
    active: Seat = 0
    dice: tuple[Annotated[int, Meta(ge=1, le=6)], ...] = ()
    papers: tuple[Paper, ...] = ()
    #: The sheets as the round began. `plans` reach them when it closes.
    sheets: tuple[Sheet, ...] = ()
    plans: tuple[Plan, ...] = ()
    #: For each of the map's prizes, who won it first.
    firsts: tuple[tuple[Seat, ...], ...] = ()
    #: What the last round's end brought, to be shown until the next roll.
    news: Annotated[tuple[Hurt | Rewarded | FreeDamage, ...], Meta(max_length=400)] = ()

    @property
    def on_paper(self) -> bool:
        return self.options.mode == "box"

    @property
    def map(self) -> Map:
        return map_of(self.pack.dungeons[0])

    @property
    def seats(self) -> range:
        return range(len(self.names))

    @property
    def living(self) -> list[Seat]:
        return [seat for seat in self.seats if not self.dead(seat)]

    @property
    def roller(self) -> Seat:
        """Rule 1: the dice pass clockwise, to the next player who is still in the game."""
        first = self.active + 1 if self.round else self.active
        return min(self.living or self.seats, key=lambda seat: (seat - first) % len(self.names))

    def dead(self, seat: Seat) -> bool:
        """Rule 5."""
        if self.on_paper:
            return self.papers[seat].dead
        return self.sheets[seat].damage >= len(self.pack.dungeons[0].life)

    def with_sheet(self, seat: Seat, **changes: Any) -> "Delve":
        return changed(self, f"sheets.{seat}", replace(self.sheets[seat], **changes))

    def with_paper(self, seat: Seat, **changes: Any) -> "Delve":
        return changed(self, f"papers.{seat}", replace(self.papers[seat], **changes))
