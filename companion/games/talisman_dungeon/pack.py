"""A pack: characters, the adventure deck, the treasure pile and the rooms."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from companion.engine import Invalid, Model, Name, Pack

MOST_CHARACTERS = 80
MOST_ROOMS = 100
MOST_STEPS = 60

Level: TypeAlias = Annotated[int, Meta(ge=1, le=6, title="Level")]
#: Across and down the photograph, in thousandths.
Pin: TypeAlias = tuple[Annotated[int, Meta(ge=0, le=1000)], Annotated[int, Meta(ge=0, le=1000)]]
Picture: TypeAlias = Annotated[str, Meta(pattern=r"^([0-9a-f]{32})?$", max_length=32)]
_Copies: TypeAlias = Annotated[int, Meta(ge=1, le=10, title="Copies")]
_Carry: TypeAlias = Annotated[int, Meta(ge=0, le=20, title="Carries more objects")]


class Character(Model, frozen=True, omit_defaults=True):
    name: Name
    strength: Annotated[int, Meta(ge=1, le=30, title="Strength")] = 3
    craft: Annotated[int, Meta(ge=1, le=30, title="Craft")] = 3
    lives: Annotated[int, Meta(ge=1, le=30, title="Lives")] = 4
    gold: Annotated[int, Meta(ge=0, le=99, title="Gold")] = 1
    passes_doors: Annotated[bool, Meta(title="Passes secret doors without a roll")] = False


class Card(Model, frozen=True, omit_defaults=True):
    name: Name
    kind: Annotated[
        Literal["enemy", "follower", "event", "place"],
        Meta(title="Kind", description="An event happens once. A place stays in its room, and works at each visit."),
    ] = "enemy"
    strength: Annotated[
        int, Meta(ge=0, le=30, title="Strength", description="An Enemy's own. Any other card adds it to yours.")
    ] = 0
    craft: Annotated[int, Meta(ge=0, le=30, title="Craft", description="An Enemy has Strength or Craft.")] = 0
    lives: Annotated[int, Meta(ge=-9, le=9, title="Lives healed or lost")] = 0
    gold: Annotated[int, Meta(ge=-9, le=9, title="Gold found or lost")] = 0
    misses: Annotated[int, Meta(ge=0, le=3, title="Turns missed")] = 0
    carry: _Carry = 0
    copies: _Copies = 1


class Treasure(Model, frozen=True, omit_defaults=True):
    name: Name
    strength: Annotated[int, Meta(ge=0, le=9, title="Adds to Strength")] = 0
    craft: Annotated[int, Meta(ge=0, le=9, title="Adds to Craft")] = 0
    carry: _Carry = 0
    copies: _Copies = 1


class Room(Model, frozen=True, omit_defaults=True):
    name: Name
    level: Level = 1
    chamber: Annotated[bool, Meta(title="It is a chamber")] = False
    steps: Annotated[
        int,
        Meta(ge=0, le=MOST_STEPS, title="Steps from the Entrance", description="Leave it at 0 on a real board."),
    ] = 0
    secret: Annotated[bool, Meta(title="Behind a secret door", description="It matters only with steps.")] = False
    pin: Annotated[Pin | None, Meta(title="Pin", description="Across and down the photograph, from 0 to 1000.")] = None


class DungeonPack(Pack, frozen=True, kw_only=True):
    characters: Annotated[tuple[Character, ...], Meta(max_length=MOST_CHARACTERS, title="Characters")] = ()
    deck: Annotated[tuple[Card, ...], Meta(max_length=200, title="Adventure cards")] = ()
    treasures: Annotated[tuple[Treasure, ...], Meta(max_length=100, title="Treasures")] = ()
    rooms: Annotated[tuple[Room, ...], Meta(max_length=MOST_ROOMS, title="Rooms")] = ()
    photo: Annotated[Picture, Meta(title="Photograph", description="Take it in a game, under Your board.")] = ""


_USED_BY = {
    "enemy": {"strength", "craft"},
    "follower": {"strength", "craft", "carry"},
    "event": {"strength", "craft", "lives", "gold", "misses"},
    "place": {"strength", "craft", "lives", "gold", "misses"},
}


def check_pack(pack: DungeonPack) -> list[str]:
    for index, card in enumerate(pack.deck):
        entry = f'The pack, deck[{index}] ("{card.name}")'
        if card.kind == "enemy" and bool(card.strength) == bool(card.craft):
            raise Invalid(f"{entry}.strength: an Enemy has Strength or Craft, and not both.")
        for field in ("lives", "gold", "misses", "carry"):
            if getattr(card, field) and field not in _USED_BY[card.kind]:
                raise Invalid(f"{entry}.{field}: a card of kind {card.kind} has no use for it, so leave it at 0.")
    if len({bool(room.steps) for room in pack.rooms}) > 1:
        return ["Only some rooms have steps from the Entrance, so the figures will need a real board."]
    return []


def check_playable(pack: DungeonPack) -> None:
    """Without the real deck, the pack must hold all of the cards."""
    needs = {
        "character": pack.characters,
        "adventure card": pack.deck,
        "treasure": pack.treasures,
    }
    for what, entries in needs.items():
        if not entries:
            raise Invalid(f"The pack “{pack.name}” has no {what}. Add one, or play with your real deck.")
