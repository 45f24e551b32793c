"""What the screens show. Nothing is secret: the deck has no order until a card is drawn."""

from typing import Any

from msgspec.structs import asdict

from companion.engine import Seat

from . import odds
from .combat import fighting, sides
from .movement import passes_doors
from .rooms import is_named
from .state import COUNTERS, REAL, TRAITS, Delve, Fight, Scene, Space


def view(delve: Delve) -> dict[str, Any]:
    return {
        "real_deck": delve.box,
        "mapped": delve.mapped,
        "turn": delve.turn,
        "turns": delve.turns,
        "phase": delve.phase,
        "move": delve.move,
        "ended": delve.ended,
        "enemy_die": delve.options.enemy_die,
        "counted": [counter for counter in COUNTERS if delve.counts(counter)],
        "characters": [asdict(each) for each in delve.pack.characters],
        "heroes": [_hero(delve, seat) for seat in range(len(delve.heroes))],
        "rooms": [_space(delve, room) for room in delve.rooms],
        "corridor": _space(delve, delve.corridor),
        "scene": delve.scene and _scene(delve, delve.scene),
        "fight": delve.fight and _fight(delve, delve.fight),
    }


def _hero(delve: Delve, seat: Seat) -> dict[str, Any]:
    hero = delve.heroes[seat]
    return asdict(hero) | {
        "objects": _objects(delve, hero.objects),
        "followers": _cards(delve, hero.followers),
        "total": {trait: delve.trait(seat, trait) for trait in TRAITS},
        "capacity": delve.capacity(seat),
        "place": delve.place_name(hero.at),
        "needs_no_roll": passes_doors(delve, seat),
        "door": odds.of_door(delve, seat),
    }


def _space(delve: Delve, space: Space) -> dict[str, Any]:
    """`odds` are those of the character whose turn it is, against each band of Enemies here."""
    bands = {trait: space.band(trait) for trait in TRAITS}
    return asdict(space) | {
        "strength": {"value": space.strength.value, "cards": _cards(delve, space.strength.cards)},
        "craft": {"value": space.craft.value, "cards": _cards(delve, space.craft.cards)},
        "objects": _objects(delve, space.objects),
        "followers": _cards(delve, space.followers),
        "places": _cards(delve, space.places),
        "named": delve.mapped or is_named(delve, space),
        "draw": space.cards_due,
        "reward": space.reward,
        "odds": {
            trait: odds.contest(fighting(delve, delve.turn, trait).before_the_die - band.value)
            for trait, band in bands.items()
            if band.value
        },
    }


def _scene(delve: Delve, scene: Scene) -> dict[str, Any]:
    return asdict(scene) | {
        "cards": _cards(delve, scene.cards),
        "offer": _objects(delve, scene.offer),
        "kept": _objects(delve, scene.kept),
    }


def _fight(delve: Delve, fight: Fight) -> dict[str, Any]:
    return asdict(fight) | {
        "sides": [side._asdict() | {"total": sum(side)} for side in sides(delve, fight)],
        "odds": odds.of_fight(delve, fight),
    }


def _objects(delve: Delve, cards: tuple[int, ...]) -> list[dict[str, Any] | None]:
    """A real card is null."""
    treasures = delve.pack.treasures
    return [None if card == REAL else asdict(treasures[card]) | {"kind": "treasure", "card": card} for card in cards]


def _cards(delve: Delve, cards: tuple[int, ...]) -> list[dict[str, Any] | None]:
    return [None if card == REAL else asdict(delve.pack.deck[card]) | {"card": card} for card in cards]
