"""What every screen shows. Nothing is secret: the deck has no order until a card is drawn."""

from typing import Literal, TypeAlias

from msgspec.structs import asdict

from companion.engine import Model, Seat

from .combat import fighting, sides
from .movement import passes_doors
from .odds import Odds, contest, of_door, of_fight
from .pack import Card, Character, Pin, Treasure
from .rooms import is_named
from .state import COUNTERS, REAL, TRAITS, Delve, EnemyDie, Fight, Phase, Scene, Space, Status, Things, Trait


class CharacterView(Character, frozen=True, omit_defaults=False): ...


class CardView(Card, frozen=True, kw_only=True, omit_defaults=False):
    card: int


class TreasureView(Treasure, frozen=True, kw_only=True, omit_defaults=False):
    card: int
    kind: Literal["treasure"] = "treasure"


#: A real card is None.
Cards: TypeAlias = list[CardView | None]
Objects: TypeAlias = list[TreasureView | None]


class HeroView(Model, frozen=True):
    status: Status
    character: str
    strength: int
    craft: int
    lives: int
    heals_to: int
    gold: int
    trophies: int
    objects: Objects
    followers: Cards
    carry: int
    strength_bonus: int
    craft_bonus: int
    passes_doors: bool
    misses: int
    at: int
    depth: int
    left_on: int
    anew: bool
    total: dict[Trait, int]
    capacity: int
    place: str
    needs_no_roll: bool
    door: Odds


class BandView(Model, frozen=True):
    value: int
    cards: Cards


class SpaceView(Model, frozen=True):
    name: str
    level: int
    chamber: bool
    steps: int
    secret: bool
    grave: bool
    strength: BandView
    craft: BandView
    objects: Objects
    followers: Cards
    places: Cards
    gold: int
    note: str
    pin: Pin | None
    named: bool
    draw: int
    reward: tuple[int, int]
    #: Those of the character whose turn it is, against each band of Enemies here.
    odds: dict[Trait, Odds]


class PickedUpView(Model, frozen=True):
    seat: Seat
    objects: Objects
    followers: Cards
    gold: int


class SceneView(Model, frozen=True):
    seat: Seat
    at: int
    due: int
    cards: Cards
    won: bool
    reward: tuple[int, int]
    offer: Objects
    kept: Objects
    picked_up: PickedUpView | None


class SideView(Model, frozen=True):
    die: int
    trait: int
    bonus: int
    total: int


class FightView(Fight, frozen=True, kw_only=True, omit_defaults=False):
    sides: list[SideView]
    odds: Odds


class DelveView(Model, frozen=True):
    real_deck: bool
    mapped: bool
    photo: str
    turn: Seat
    turns: int
    phase: Phase
    move: int
    ended: bool
    enemy_die: EnemyDie
    counted: list[str]
    characters: list[CharacterView]
    heroes: list[HeroView]
    rooms: list[SpaceView]
    corridor: SpaceView
    scene: SceneView | None
    fight: FightView | None


def view(delve: Delve, seen_by: frozenset[Seat]) -> DelveView:
    mapped = delve.mapped
    return DelveView(
        real_deck=delve.box,
        mapped=mapped,
        photo="" if mapped else delve.pack.photo,
        turn=delve.turn,
        turns=delve.turns,
        phase=delve.phase,
        move=delve.move,
        ended=delve.ended,
        enemy_die=delve.options.enemy_die,
        counted=[counter for counter in COUNTERS if delve.counts(counter)],
        characters=[CharacterView(**asdict(each)) for each in delve.pack.characters],
        heroes=[_hero(delve, seat) for seat in range(len(delve.heroes))],
        rooms=[_space(delve, room, mapped) for room in delve.rooms],
        corridor=_space(delve, delve.corridor, mapped),
        scene=_scene(delve, delve.scene) if delve.scene else None,
        fight=_fight(delve, delve.fight) if delve.fight else None,
    )


def _hero(delve: Delve, seat: Seat) -> HeroView:
    hero = delve.heroes[seat]
    sheet = asdict(hero)
    del sheet["had"]
    sheet.update(objects=_objects(delve, hero.objects), followers=_cards(delve, hero.followers))
    return HeroView(
        **sheet,
        total={trait: delve.trait(seat, trait) for trait in TRAITS},
        capacity=delve.capacity(seat),
        place=delve.place_name(hero.at),
        needs_no_roll=passes_doors(delve, seat),
        door=of_door(delve, seat),
    )


def _space(delve: Delve, space: Space, mapped: bool) -> SpaceView:
    room = asdict(space)
    room.update(
        strength=BandView(space.strength.value, _cards(delve, space.strength.cards)),
        craft=BandView(space.craft.value, _cards(delve, space.craft.cards)),
        objects=_objects(delve, space.objects),
        followers=_cards(delve, space.followers),
        places=_cards(delve, space.places),
    )
    odds = {
        trait: contest(fighting(delve, delve.turn, trait).before_the_die - enemies)
        for trait in TRAITS
        if (enemies := space.band(trait).value)
    }
    named = mapped or is_named(delve, space)
    return SpaceView(**room, named=named, draw=space.cards_due, reward=space.reward, odds=odds)


def _scene(delve: Delve, scene: Scene) -> SceneView:
    cards, offer, kept = _cards(delve, scene.cards), _objects(delve, scene.offer), _objects(delve, scene.kept)
    picked_up = _picked_up(delve, scene.picked_up) if scene.picked_up else None
    return SceneView(scene.seat, scene.at, scene.due, cards, scene.won, scene.reward, offer, kept, picked_up)


def _picked_up(delve: Delve, things: Things) -> PickedUpView:
    return PickedUpView(
        things.taker or 0, _objects(delve, things.objects), _cards(delve, things.followers), things.gold
    )


def _fight(delve: Delve, fight: Fight) -> FightView:
    both = [SideView(*side, sum(side)) for side in sides(delve, fight)]
    return FightView(**asdict(fight), sides=both, odds=of_fight(delve, fight))


def _objects(delve: Delve, cards: tuple[int, ...]) -> Objects:
    return [None if card == REAL else TreasureView(**asdict(delve.pack.treasures[card]), card=card) for card in cards]


def _cards(delve: Delve, cards: tuple[int, ...]) -> Cards:
    return [None if card == REAL else CardView(**asdict(delve.pack.deck[card]), card=card) for card in cards]
