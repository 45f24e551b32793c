"""A pack: Epics, Steelheart's boards, Reckoners, equipment and the box's supply. Any of it may be half entered."""

from typing import Annotated, ClassVar, Literal, NoReturn, TypeAlias

from msgspec import Meta

from companion.engine import Invalid, Model, Name, Pack, count

from .position import HIGHEST, MOST_PIECES, endless_track
from .symbols import LONGEST_ROW, TRACKS, DieSymbol, Effect, RowSymbol, TrackName

MOST_EPICS = 150
MOST_RECKONERS = 6
TOP_OF_A_TRACK = 20

Difficulty: TypeAlias = Literal["beginner", "standard", "expert"]
Few: TypeAlias = Annotated[int, Meta(ge=0, le=9)]
OnTrack: TypeAlias = Annotated[int, Meta(ge=1, le=TOP_OF_A_TRACK)]
Supplied: TypeAlias = Annotated[int, Meta(ge=0, le=MOST_PIECES)]
Overflow: TypeAlias = Annotated[
    RowSymbol, Meta(title="Overflow", description="What each space that the bracket cannot move resolves.")
]
_OF_THE_ROW = Meta(extra={"follows": "slots"})
Partial: TypeAlias = Annotated[
    bool,
    Meta(title="More to enter", description="The row goes on past what is entered. A game asks for the rest."),
    _OF_THE_ROW,
]


class Rewards(Model, frozen=True, omit_defaults=True):
    research: Annotated[Few, Meta(title="Steelheart research")] = 0
    enforcement: Annotated[Few, Meta(title="Enforcement removed")] = 0
    contain: Annotated[Few, Meta(title="Contains")] = 0
    plan: Annotated[Few, Meta(title="Plan tokens")] = 0
    money: Annotated[Few, Meta(title="Money")] = 0


class EpicCard(Model, frozen=True, omit_defaults=True):
    name: Name
    slots: Annotated[
        tuple[RowSymbol, ...], Meta(max_length=LONGEST_ROW, title="Row", description="Left to right.")
    ] = ()
    research: Annotated[OnTrack | None, Meta(title="Research")] = None
    health: Annotated[OnTrack | Literal["infinite"] | None, Meta(title="Health")] = None
    weakened_health: Annotated[OnTrack | None, Meta(title="Health when weakened")] = None
    rewards: Annotated[Rewards, Meta(title="Rewards")] = Rewards()
    overflow: Overflow = "population"
    partial: Partial = False
    length: Annotated[
        Annotated[int, Meta(ge=1, le=LONGEST_ROW)] | None,
        Meta(title="Spaces in the row", description="Only for a row that is not all entered."),
        _OF_THE_ROW,
    ] = None

    @property
    def spaces(self) -> int | None:
        """The length of the whole row, if it is known."""
        return self.length or (None if self.partial or not self.slots else len(self.slots))

    @property
    def whole(self) -> bool:
        return self.spaces == len(self.slots)

    @property
    def complete(self) -> bool:
        return self.whole and None not in (self.research, self.health, self.weakened_health)


class Row(Model, frozen=True, omit_defaults=True):
    """One of Steelheart's tracks."""

    slots: Annotated[
        tuple[Few, ...], Meta(max_length=LONGEST_ROW, title="Row", description="How many icons each space shows.")
    ] = ()
    overflow: Overflow = "population"
    partial: Partial = False

    @property
    def spaces(self) -> int | None:
        return None if self.partial or not self.slots else len(self.slots)


class Board(Model, frozen=True, omit_defaults=True):
    """Steelheart, for one difficulty and one number of Reckoners."""

    identity: ClassVar = ("difficulty", "reckoners")
    name: Name
    difficulty: Annotated[Difficulty, Meta(title="Difficulty")]
    reckoners: Annotated[int, Meta(ge=2, le=MOST_RECKONERS, title="Reckoners")]
    research: Annotated[Annotated[int, Meta(ge=1, le=HIGHEST)] | None, Meta(title="Starting research")] = None
    group_size: Annotated[Annotated[int, Meta(ge=1, le=9)] | None, Meta(title="Enforcement group size")] = None
    population: Annotated[Row, Meta(title="Population track")] = Row()
    base: Annotated[Row, Meta(title="Base track")] = Row()
    enforcement: Annotated[Row, Meta(title="Enforcement track")] = Row()
    barricade: Annotated[Row, Meta(title="Barricade track")] = Row()

    def row(self, track: TrackName) -> Row:
        row: Row = getattr(self, track)
        return row


class Card(Model, frozen=True, omit_defaults=True):
    """An ability or a piece of equipment (rule 9)."""

    name: Name
    use: Annotated[
        Literal["permanent", "free", "money", "attack-enforcement", "contain", "plan", "research", "attack-epic"],
        Meta(title="Use", description="Permanent, free once a round, or once a round for a die with this symbol."),
    ] = "free"
    gives: Annotated[tuple[Effect, ...], Meta(max_length=6, title="Gives", description="Spent as one die.")] = ()
    anywhere: Annotated[bool, Meta(title="What it gives reaches any district")] = False
    die: Annotated[
        DieSymbol | None, Meta(title="Adds a die", description="For a permanent card: the die's double symbol.")
    ] = None
    text: Annotated[str, Meta(max_length=300, title="Text", description="Any effect that players enter by hand.")] = ""


class Equipment(Card, frozen=True):
    cost: Annotated[int, Meta(ge=0, le=30, title="Cost")] = 0


class Character(Model, frozen=True, omit_defaults=True):
    name: Name
    double: Annotated[DieSymbol, Meta(title="Double face of the coloured dice")]
    ability: Annotated[Card, Meta(title="Ability")]


class Supply(Model, frozen=True, omit_defaults=True):
    enforcement: Annotated[Supplied | None, Meta(title="Enforcement figures in the box")] = None
    barricades: Annotated[Supplied | None, Meta(title="Barricades in the box")] = None
    base: Annotated[Few | None, Meta(title="Steps from the top of the base to the bottom")] = None
    research: Annotated[OnTrack | None, Meta(title="Top of an Epic's research track")] = None
    health: Annotated[OnTrack | None, Meta(title="Top of an Epic's health track")] = None


class ReckonersPack(Pack, frozen=True, kw_only=True):
    supply: Annotated[Supply, Meta(title="The box")] = Supply()
    epics: Annotated[tuple[EpicCard, ...], Meta(max_length=MOST_EPICS, title="Epics")] = ()
    boards: Annotated[tuple[Board, ...], Meta(max_length=15, title="Steelheart's boards")] = ()
    reckoners: Annotated[tuple[Character, ...], Meta(max_length=30, title="Reckoners")] = ()
    equipment: Annotated[tuple[Equipment, ...], Meta(max_length=150, title="Equipment")] = ()


def check_pack(pack: ReckonersPack) -> list[str]:
    for index, epic in enumerate(pack.epics):
        _check_epic(epic, f'epics[{index}] ("{epic.name}")', pack.supply)
    for index, board in enumerate(pack.boards):
        entry = f'boards[{index}] ("{board.name}")'
        if any(
            (each.difficulty, each.reckoners) == (board.difficulty, board.reckoners) for each in pack.boards[:index]
        ):
            _refuse(entry, "reckoners", f"an earlier {board.difficulty} board is for {board.reckoners} Reckoners")
        if endless := endless_track({track: board.row(track).overflow for track in TRACKS}):
            _refuse(entry, f"{endless}.overflow", "the overflows would move each other's brackets for ever")
    for index, character in enumerate(pack.reckoners):
        _check_card(character.ability, f'reckoners[{index}] ("{character.name}").ability')
    for index, card in enumerate(pack.equipment):
        _check_card(card, f'equipment[{index}] ("{card.name}")')
    unfinished = sum(not epic.complete for epic in pack.epics)
    if unfinished and pack.reckoners:
        return [f"A full game leaves out {count(unfinished, 'Epic')} whose row, research or health is not all entered."]
    return []


def _refuse(entry: str, field: str, fault: str) -> NoReturn:
    raise Invalid(f"The pack, {entry}.{field}: {fault}.")


def _check_epic(epic: EpicCard, entry: str, supply: Supply) -> None:
    if epic.length is not None and epic.length < len(epic.slots):
        _refuse(entry, "length", f"the row already has {len(epic.slots)} symbols")
    for field, top in (("research", supply.research), ("health", supply.health), ("weakened_health", supply.health)):
        level = getattr(epic, field)
        if top and isinstance(level, int) and level > top:
            _refuse(entry, field, f"{level} is off the track, whose top is {top}")


def _check_card(card: Card, entry: str) -> None:
    if card.use == "permanent" and card.gives:
        _refuse(entry, "gives", 'a permanent card is never used, so it gives nothing. Make its use "free" or a symbol')
    if card.use != "permanent" and card.die:
        _refuse(entry, "die", 'only a card whose use is "permanent" adds a die')
