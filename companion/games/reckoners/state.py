"""What a game of The Reckoners believes."""

from typing import Annotated, Any, Literal, TypeAlias, get_args

from msgspec import Meta
from msgspec.structs import replace

from companion.engine import Model, Name, Options, Seat, State, changed

from .epic_phase import Happened
from .pack import MOST_RECKONERS, TOP_OF_A_TRACK, Board, Card, Difficulty, EpicCard, Equipment, ReckonersPack
from .position import HIGHEST, MOST_PIECES, Health, Level, Limits, Pieces
from .symbols import LONGEST_ROW, SYMBOLS_ON, TRACKS, DieSymbol, Effect, TrackName, faces_of

POPULATION = 40
MONEY = 4
ON_OFFER = 4
ROLLS = 3
MOST_DICE = 16
MOST_CARDS = 20
MOST_ROUNDS = 999

Stage: TypeAlias = Literal[
    "new", "prologue", "phase",                                      # every way to play
    "set-up", "board", "checklist",                                  # with the box; a checklist only on the real board
    "reward", "buy",                                                 # on screen, and full
    "choose", "place", "roll", "spend", "steal",                     # full
]  # fmt: skip
Bracket: TypeAlias = Annotated[int, Meta(ge=1, le=LONGEST_ROW)]
Names: TypeAlias = Annotated[tuple[Name, ...], Meta(max_length=150)]


class CityOptions(Options, frozen=True):
    difficulty: Annotated[Difficulty, Meta(title="Difficulty", examples=list(get_args(Difficulty)))] = "beginner"
    two_each: Annotated[bool, Meta(title="Two Reckoners each (up to three players)")] = False
    track_epics: Annotated[
        bool, Meta(title="Track research and health too", extra_json_schema={"mode": "box", "unless": "on_screen"})
    ] = False
    on_screen: Annotated[
        bool,
        Meta(
            title="The city on screen",
            description="Your own dice and cards. A tablet or TV is the city, and the trays stay in the box.",
            extra_json_schema={"way_of": "box"},
        ),
    ] = False


class District(Model, frozen=True, omit_defaults=True):
    """A defeated Epic keeps its place until the next one is drawn, so that its rewards and a slip are easy to find."""

    #: The name of the Epic's card, or None until the table says which it is.
    epic: Name | None = None
    bracket: Bracket = 1
    research: Level | None = None
    health: Health | None = None
    defeated: bool = False
    #: Drawn in this Epic phase.
    fresh: bool = False
    enforcement: Pieces = 0
    barricades: Pieces = 0
    #: It had a barricade when the round began, so the table may still want to count them.
    barricaded: bool = False


class Steelheart(Model, frozen=True):
    district: Level = 0
    #: One for each of `TRACKS`.
    brackets: tuple[Bracket, Bracket, Bracket, Bracket] = (2, 2, 2, 2)
    research: Level | None = None
    #: None until he is weakened.
    health: Level | None = None

    def bracket(self, track: TrackName) -> int:
        return self.brackets[TRACKS.index(track)]

    def named(self) -> dict[TrackName, int]:
        return dict(zip(TRACKS, self.brackets, strict=True))


class Cube(Model, frozen=True, omit_defaults=True):
    """One of a Reckoner's dice. It is `held` from being chosen until the next roll, and then `kept`."""

    double: DieSymbol | None = None
    face: str | None = None
    status: Literal["loose", "held", "kept", "used", "stolen"] = "loose"

    @property
    def faces(self) -> tuple[str, ...]:
        return faces_of(self.double)

    @property
    def symbols(self) -> tuple[DieSymbol, ...]:
        return SYMBOLS_ON[self.face] if self.face else ()


class Reckoner(Model, frozen=True, omit_defaults=True):
    character: Name | None = None
    district: Level | None = None
    dice: Annotated[tuple[Cube, ...], Meta(max_length=MOST_DICE)] = ()
    rolls: Annotated[int, Meta(ge=0, le=ROLLS)] = 0
    plans: Level = 0
    #: Tokens gained this round, which cannot be spent yet.
    new_plans: Level = 0
    equipment: Annotated[tuple[Name, ...], Meta(max_length=MOST_CARDS)] = ()
    #: The cards used this round, as places in `City.cards`.
    used: Annotated[tuple[Level, ...], Meta(max_length=MOST_CARDS + 1)] = ()
    #: The die or token whose every use is on offer.
    picked: Level | Literal["plan"] | None = None
    #: The table need not wait for this Reckoner to spend more.
    done: bool = False

    def dice_that_are(self, *statuses: str) -> list[int]:
        return [index for index, die in enumerate(self.dice) if die.status in statuses]


class Unspent(Model, frozen=True, omit_defaults=True):
    """The rest of a die, what a card gave, or the team's rewards. While `whole`, it can be spent as any die can."""

    reckoner: Level | None
    effects: Annotated[tuple[Effect, ...], Meta(max_length=200)]
    anywhere: bool = False
    whole: bool = False


class Change(Model, frozen=True, omit_defaults=True):
    """What the phase did to one district, net. A bracket, research or health is given only if it changed."""

    fresh: bool = False
    enforcement: Pieces = 0
    barricades: Pieces = 0
    bracket: Bracket | None = None
    research: Level | None = None
    health: Level | None = None
    #: Fortifies of an Epic that is not tracked, and how many of them the table says could not rise.
    fortified: Annotated[int, Meta(ge=0, le=9999)] = 0
    failed: Level = 0


class Report(Model, frozen=True):
    """The last Epic phase, as a checklist: a line a district, then Steelheart's, then the team's."""

    changes: tuple[Change, ...]
    tracks: tuple[TrackName, ...]
    die: Annotated[int, Meta(ge=1, le=6)]
    population_before: Level
    base_before: Level
    dice_lost: Annotated[int, Meta(ge=0, le=9999)]
    steps: tuple[Happened, ...]
    ticked: tuple[bool, ...]


class City(State, frozen=True):
    options: CityOptions
    pack: ReckonersPack
    districts: Annotated[tuple[District, ...], Meta(min_length=3, max_length=MOST_RECKONERS + 1)]
    steelheart: Steelheart = Steelheart()
    stage: Stage = "new"
    #: 0 is the prologue.
    round: Annotated[int, Meta(ge=0, le=MOST_ROUNDS)] = 0
    population: Level = POPULATION
    base: Level = 0
    report: Report | None = None
    #: On the board: Steelheart's die, while a phase is reopened to be run again.
    thrown: Annotated[int, Meta(ge=1, le=6)] | None = None
    #: On screen: each Reckoner's district.
    standing: tuple[Level | None, ...] = ()
    # The rest is for a full game. With the box, `discards` is kept too, and on screen `money` and `unspent`.
    money: Level = MONEY
    team: tuple[Reckoner, ...] = ()
    offer: Annotated[tuple[Name, ...], Meta(max_length=ON_OFFER)] = ()
    thrown_out: Names = ()
    discards: Names = ()
    unspent: Unspent | None = None
    dice_owed: Level = 0
    #: The seat that asked for the tray.
    tray: Seat = 0

    @property
    def full(self) -> bool:
        return self.options.mode == "full"

    @property
    def on_screen(self) -> bool:
        return self.options.on_screen and not self.full

    @property
    def on_the_board(self) -> bool:
        return not (self.full or self.on_screen)

    @property
    def tracked(self) -> bool:
        return self.options.track_epics or not self.on_the_board

    @property
    def won(self) -> bool:
        return self.steelheart.health == 0

    @property
    def over(self) -> bool:
        return self.won or self.population == 0

    @property
    def reckoners(self) -> int:
        return len(self.districts) - 1

    @property
    def board(self) -> Board:
        """Steelheart's board for this table, which is blank if the pack has none yet."""
        difficulty, reckoners = self.options.difficulty, self.reckoners
        for board in self.pack.boards:
            if board.reckoners == reckoners and board.difficulty == difficulty:
                return board
        name, taken = f"{difficulty.capitalize()}, {reckoners} Reckoners", {each.name for each in self.pack.boards}
        return Board(f"{name} (new)" if name in taken else name, difficulty, reckoners)

    @property
    def limits(self) -> Limits:
        """The supply. What nobody has counted yet is taken to be plenty."""
        supply = self.pack.supply
        return Limits(
            MOST_PIECES if supply.enforcement is None else supply.enforcement,
            MOST_PIECES if supply.barricades is None else supply.barricades,
            HIGHEST if supply.base is None else supply.base,
            supply.research or TOP_OF_A_TRACK,
            supply.health or TOP_OF_A_TRACK,
        )

    def epic_card(self, district: int) -> EpicCard:
        """The card in this district, which is blank until the table says which it is."""
        name = self.districts[district].epic
        for card in self.pack.epics:
            if card.name == name:
                return card
        return EpicCard(f"The Epic in district {district + 1}")

    def equipment_card(self, name: str) -> Equipment:
        return next(card for card in self.pack.equipment if card.name == name)

    def cards(self, who: int) -> list[Card]:
        """A Reckoner's ability, and then the equipment."""
        reckoner = self.team[who]
        ability = [each.ability for each in self.pack.reckoners if each.name == reckoner.character]
        return [*ability, *map(self.equipment_card, reckoner.equipment)]

    def run_by(self, seat: Seat) -> range:
        each = len(self.team) // len(self.names)
        return range(seat * each, (seat + 1) * each)

    def seat_of(self, who: int) -> Seat:
        return who * len(self.names) // self.reckoners

    def called(self, who: int) -> str:
        """A Reckoner goes by the player's name, unless the player runs two."""
        player = self.names[self.seat_of(who)]
        if self.reckoners == len(self.names):
            return player
        character = self.team[who].character if self.full else None
        return character or f"{player}'s {'second' if who % 2 else 'first'} Reckoner"

    def with_district(self, index: int, **changes: Any) -> "City":
        return changed(self, f"districts.{index}", replace(self.districts[index], **changes))

    def with_reckoner(self, who: int, **changes: Any) -> "City":
        return changed(self, f"team.{who}", replace(self.team[who], **changes))

    def with_die(self, who: int, die: int, **changes: Any) -> "City":
        return changed(self, f"team.{who}.dice.{die}", replace(self.team[who].dice[die], **changes))

    def with_steelheart(self, **changes: Any) -> "City":
        return replace(self, steelheart=replace(self.steelheart, **changes))

    def with_epic_card(self, district: int, card: EpicCard) -> "City":
        """Change the card in a district, in the pack too."""
        name = self.districts[district].epic
        epics = tuple(card if each.name == name else each for each in self.pack.epics)
        return changed(self, "pack.epics", epics).with_district(district, epic=card.name)

    def with_board(self, board: Board) -> "City":
        boards, old = self.pack.boards, self.board
        if old in boards:
            return changed(self, f"pack.boards.{boards.index(old)}", board)
        return changed(self, "pack.boards", (*boards, board))
