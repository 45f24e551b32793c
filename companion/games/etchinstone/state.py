"""What a campaign believes."""

from typing import Annotated, Literal, TypeAlias, get_args

from msgspec import Meta

from companion.engine import Model, Name, Options, State

from .pack import (
    CARDS,
    MOST_DRAGONS,
    REGIONS,
    TOP_LEVEL,
    Amount,
    Circumstance,
    Colour,
    Dragon,
    Edition,
    Encounter,
    Enemy,
    EtchinstonePack,
    Journey,
    Level,
)

TRASHED = 0
FIRST_LEVEL = 2
HAND = 4
SMALLEST_HAND, LARGEST_HAND = 2, 7
KNOCK_OUT_DISCARDS = 4
MOST_DIVERTS = 2
MOST_DAMAGE = 999
LONGEST_RECORD = 80
MOST_IN_ALL = 9999
#: How many of the latest foes, and of the latest cards played, can still be mended from where they mattered.
RECENT_FOES, RECENT_FACES = 8, 16
#: The stages that follow regions 1 to 4.
FINAL_JOURNEY, DRAGON = REGIONS + 1, REGIONS + 2

#: An action card, by its place in the pack.
CardId: TypeAlias = Annotated[int, Meta(ge=0, lt=CARDS)]
Cards: TypeAlias = Annotated[tuple[CardId, ...], Meta(max_length=CARDS)]
CardLevel: TypeAlias = Annotated[int, Meta(ge=TRASHED, le=TOP_LEVEL)]
Stage: TypeAlias = Annotated[int, Meta(ge=1, le=DRAGON)]
InAll: TypeAlias = Annotated[int, Meta(ge=0, le=MOST_IN_ALL)]
Role: TypeAlias = Literal["leader", "element", "fused", "booster"]
ROLES: tuple[Role, ...] = get_args(Role)
#: `through` is a tier of the finale reached, and `lost` is none.
Victory: TypeAlias = Literal["complete", "narrow", "defeat", "through", "lost"]
Ending: TypeAlias = Literal["dragon slain", "lost on the final journey", "too weak an attack", "felled by the dragon"]
ENDINGS: tuple[Ending, ...] = get_args(Ending)
Word: TypeAlias = Annotated[str, Meta(max_length=30)]
Foe: TypeAlias = Enemy | Journey | Dragon


class EtchinstoneOptions(Options, frozen=True):
    edition: Annotated[
        Literal["as-the-pack", "retail", "prototype"],
        Meta(title="Edition", description="Choose it once: your pack remembers it. A new pack is retail."),
    ] = "as-the-pack"
    dragon: Annotated[
        str, Meta(title="Dragon", max_length=60, extra_json_schema={"from_pack": "dragons", "mode": "full"})
    ] = ""


class ActionSet(Model, frozen=True, omit_defaults=True):
    """`fused` lies under the element. With `ether` left open, the leader uses the better action that it may."""

    leader: CardId
    element: CardId | None = None
    fused: CardId | None = None
    booster: CardId | None = None
    boost: Literal["action", "initiative"] = "action"
    ether: bool | None = None

    @property
    def cards(self) -> tuple[int, ...]:
        return tuple(card for card in (self.leader, self.element, self.fused, self.booster) if card is not None)


Sets: TypeAlias = Annotated[tuple[ActionSet, ...], Meta(max_length=2)]
Terms: TypeAlias = Annotated[tuple[Annotated[int, Meta(ge=-999, le=999)], ...], Meta(max_length=8)]


class Outcome(Model, frozen=True, omit_defaults=True):
    """What an action set, or the finale's two, came to. `action` and `initiative` are the terms of their sums."""

    victory: Victory
    kind: Literal["attack", "move"]
    action: Terms
    #: HP, MP, or the tier that was reached or missed.
    target: int
    initiative: Terms = ()
    to_beat: int | None = None
    struck_first: bool = False
    xp: int = 0
    damage: int = 0
    colour: Colour | None = None
    time: int = 0
    poison: int = 0
    reserve_lost: bool = False
    #: The abilities, perils and circumstances that changed it.
    effects: Annotated[tuple[Word, ...], Meta(max_length=10)] = ()


class Report(Model, frozen=True):
    """The last outcome. With `by_totals` the app did not know the hand, so the player carries it out."""

    foe: Name
    outcome: Outcome
    by_totals: bool
    #: Beside the cards, with a named hand: each real card to turn, with its new level.
    turned: Annotated[tuple[tuple[Name, CardLevel], ...], Meta(max_length=CARDS)] = ()
    knocked_out: bool = False
    #: XP that may still buy an upgrade whose cost has not been entered.
    unpriced: Amount = 0
    #: The real card that stays in the hand.
    kept: Name | None = None


class Met(Model, frozen=True):
    """One encounter of the campaign so far."""

    stage: Stage
    victory: Victory


class Campaign(State, frozen=True):
    """Beside the cards there is no `deck`, and a `hand` only if the player names it."""

    mode: Literal["box", "full"]
    edition: Edition
    pack: EtchinstonePack
    #: By card. A trashed one is at 0.
    levels: Annotated[tuple[CardLevel, ...], Meta(max_length=CARDS)]
    phase: Literal["shuffle", "meet", "learn", "play", "soak", "upgrade", "score", "over"]
    dragon: Annotated[int, Meta(ge=0, lt=MOST_DRAGONS)] | None = None
    stage: Stage = 1
    hand: Cards = ()
    #: Whether `hand` is the whole hand.
    named: bool = False
    deck: Cards = ()
    encounter: Encounter | None = None
    circumstance: Circumstance | None = None
    diverts: Annotated[int, Meta(ge=0, le=MOST_DIVERTS)] = 0
    regrouped: bool = False
    draft: Sets = ()
    #: The keys tapped so far for the present questions, beside the cards.
    answers: Annotated[tuple[tuple[Word, Amount | Word], ...], Meta(max_length=40)] = ()
    damage: Annotated[int, Meta(ge=0, le=MOST_DAMAGE)] = 0
    damage_colour: Colour | None = None
    #: What follows the soaking: an encounter's upgrades; or, after poison, the encounter or the region's end.
    then: Literal["upgrade", "encounter", "region"] = "upgrade"
    downgraded: Cards = ()
    xp: Amount = 0
    poison: Annotated[int, Meta(ge=0, le=9)] = 0
    #: The fourth card, if it stays for the next hand.
    keep: CardId | None = None
    record: Annotated[tuple[Met, ...], Meta(max_length=LONGEST_RECORD)] = ()
    last: Report | None = None
    ending: Ending | None = None
    #: The sum of the levels, as tapped in beside the cards.
    counted: Annotated[int, Meta(ge=0, le=CARDS * TOP_LEVEL)] | None = None
    #: Beside the cards, the most that the final journey can have left in the deck.
    dragon_hand: Annotated[int, Meta(ge=SMALLEST_HAND, le=LARGEST_HAND)] = LARGEST_HAND
    #: Over the whole campaign. After a mend, they say what is owed to the real cards.
    xp_won: InAll = 0
    damage_taken: InAll = 0
    time_lost: InAll = 0
    #: Newest first: each foe with its region, and each card with its level.
    recent_foes: Annotated[tuple[tuple[Stage, Encounter], ...], Meta(max_length=RECENT_FOES)] = ()
    recent_faces: Annotated[tuple[tuple[CardId, CardLevel], ...], Meta(max_length=RECENT_FACES)] = ()

    @property
    def retail(self) -> bool:
        return self.edition == "retail"

    @property
    def box(self) -> bool:
        return self.mode == "box"

    @property
    def in_finale(self) -> bool:
        return self.stage > REGIONS

    @property
    def hand_size(self) -> int:
        """Rules 2, 10 and 11: the most that a hand holds at this stage."""
        if self.stage == FINAL_JOURNEY:
            return 7 if self.retail else 6
        return self.dragon_hand if self.stage == DRAGON else HAND

    @property
    def foe(self) -> Foe | None:
        if self.in_finale:
            return None if self.dragon is None else self.pack.dragons[self.dragon]
        region = self.pack.region(self.stage)
        return region.foe(self.encounter) if region and self.encounter else None

    @property
    def score(self) -> int | None:
        return self.counted if self.box else sum(self.levels)

    def face(self, card: int) -> Level | None:
        """The card as it now lies, if that level has been entered."""
        return self.pack.cards[card].at(self.levels[card])

    def faces(self) -> dict[int, Level]:
        return {card: face for card in self.hand if (face := self.face(card))}

    def card_name(self, card: int) -> str:
        return self.pack.cards[card].name
