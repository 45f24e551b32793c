"""What must hold after any action, correction or import. The state's types bound the numbers."""

from collections.abc import Iterable

from companion.engine import IllegalAction

from .state import ENTRANCE, REAL, TRAITS, Delve, Hero, Things


def check(delve: Delve) -> None:
    seats, scene, fight = range(len(delve.names)), delve.scene, delve.fight
    named = {delve.turn, scene.seat if scene else 0, fight.rival or 0 if fight else 0}
    named |= {things.taker or 0 for things in _things(delve)}
    if len(delve.heroes) != len(seats) or not named <= set(seats):
        raise IllegalAction("The characters do not match the seats.")
    places = [*(hero.at for hero in delve.heroes), scene.at if scene else ENTRANCE]
    if delve.door_to is not None and not 0 <= delve.door_to < len(delve.rooms):
        raise IllegalAction("The secret door leads to no room.")
    if not all(ENTRANCE <= at < len(delve.rooms) for at in places):
        raise IllegalAction("Somebody is in a room that does not exist.")
    if not all(room.name for room in delve.rooms):
        raise IllegalAction("A room needs a name.")
    if delve.mapped and [room.steps for room in delve.rooms] != [room.steps for room in delve.pack.rooms]:
        raise IllegalAction("The rooms are not those of the pack.")
    if not (delve.box or delve.pack.characters):
        raise IllegalAction("The pack has no character.")
    _check_step(delve)
    _check_cards(delve)


def _check_step(delve: Delve) -> None:
    fight, phase = delve.fight, delve.phase
    if fight:
        after_the_throw = ("verdict",) if fight.rival is None else ("verdict", "prize")
        sound = fight.rival != delve.turn and (phase in after_the_throw if all(fight.dice) else phase == "fight")
    elif phase == "keep":
        sound = bool(delve.encounter.offer)
    else:
        sound = phase in ("roll", "meet", "drop", "tally") or (phase in ("move", "door") and delve.move > 0)
    if not sound:
        raise IllegalAction(f"The game cannot be at the step “{phase}” like this.")


def _check_cards(delve: Delve) -> None:
    scene, spaces = delve.encounter, (*delve.rooms, delve.corridor)
    treasures, cards = [*scene.offer, *scene.kept], [*scene.cards]
    holders: list[Hero | Things] = [*delve.heroes, *_things(delve)]
    for holder in holders:
        treasures += holder.objects
        cards += holder.followers
    for space in spaces:
        treasures += space.objects
        cards += (*space.followers, *space.places, *space.strength.cards, *space.craft.cards)
    if delve.box:
        unnamed = not (scene.offer or scene.kept or scene.cards or any(space.places for space in spaces))
        known = unnamed and {*treasures, *cards} <= {REAL}
    else:
        known = _within(treasures, len(delve.pack.treasures)) and _within([*cards, *delve.deck], len(delve.pack.deck))
    if not known:
        raise IllegalAction("A card in play is not in the pack.")
    if any(bool(space.band(trait).value) != bool(space.band(trait).cards) for space in spaces for trait in TRAITS):
        raise IllegalAction("The Enemies on a space do not match their cards.")


def _things(delve: Delve) -> list[Things]:
    return [each for each in (delve.encounter.picked_up, *(hero.had for hero in delve.heroes)) if each]


def _within(indices: Iterable[int], length: int) -> bool:
    return all(0 <= index < length for index in set(indices))
