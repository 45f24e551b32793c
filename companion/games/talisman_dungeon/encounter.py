"""Rules 3 to 7: what is drawn on a space, what stays there, and its treasure."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from companion.engine import IllegalAction, Seat, Step, without

from .events import Affected, Arrived, Claimed, Cleared, Did, Drew, Faced, Kept
from .pack import Card, Treasure
from .state import CORRIDOR, ENTRANCE, REAL, TRAITS, Delve, Fight, Scene, Things, Trait
from .turn import die_if_spent, finish


def arrive(delve: Delve, at: int, depth: int = 0) -> Step[Delve]:
    """The move ends. Rule 4: the Entrance has no encounter."""
    seat, space = delve.turn, delve.space(at)
    due = 0 if at == ENTRANCE else space.cards_due
    delve = replace(delve.with_hero(seat, at=at, depth=depth), scene=Scene(seat, at, due), door_to=None)
    if at == ENTRANCE:
        step = finish(delve)
    elif rivals(delve) or (delve.box and due):
        step = Step(replace(delve, phase="meet"))
    else:
        step = explore(delve)
    return step.after(Arrived(seat, delve.place_name(at), space.level if at >= 0 else 0, due, space.grave))


def pass_quietly(delve: Delve) -> Step[Delve]:
    """A corridor whose real card was no Enemy."""
    after = replace(delve.with_hero(delve.turn, at=CORRIDOR), scene=Scene(delve.turn, CORRIDOR, 1))
    return finish(after).after(Did(delve.turn, "quiet"))


def rivals(delve: Delve) -> list[Seat]:
    """Who may be attacked in place of the encounter. On a real board the app cannot tell corridors apart."""
    own = delve.hero
    if own.at == ENTRANCE or delve.encounter.won:
        return []
    return [
        seat
        for seat, hero in enumerate(delve.heroes)
        if seat != delve.turn
        and hero.status == "in"
        and hero.at == own.at
        and (own.at >= 0 or hero.depth == own.depth or not delve.mapped)
    ]


def explore(delve: Delve) -> Step[Delve]:
    return Step(replace(delve, phase="draw")) if delve.encounter.due and not delve.box else go_on(delve)


def meet(delve: Delve, trait: Trait, value: int) -> Step[Delve]:
    """A real Enemy joins those that are here."""
    if not delve.box:
        raise IllegalAction("The app draws the cards in this game.")
    if delve.fight and delve.fight.rival is not None:
        raise IllegalAction("No Enemy takes part in a fight between characters.")
    after = delve.with_enemy(trait, value, REAL)
    step = Step(after) if delve.fight else Step(replace(after, phase="fight", fight=Fight(trait)))
    return step.after(Faced(delve.turn, trait, after.here.band(trait).value))


def go_on(delve: Delve) -> Step[Delve]:
    """Enemies first, those with Strength before those with Craft. Then the rest of the space, and its treasure."""
    delve = replace(delve, fight=None)
    if delve.hero.status != "in":
        return finish(delve)
    for trait in TRAITS:
        if value := delve.here.band(trait).value:
            return Step(replace(delve, phase="fight", fight=Fight(trait)), (Faced(delve.turn, trait, value),))
    return _suffer(delve, delve.here.places).then(_loot)


def claim(delve: Delve, seat: Seat) -> Step[Delve]:
    """Rule 6: take what lies here unguarded."""
    at = delve.heroes[seat].at
    space = delve.space(at)
    if space.guarded or not (space.objects or space.followers or space.gold):
        return Step(delve)
    after = delve.hero_gains(seat, objects=space.objects, followers=space.followers, gold=space.gold)
    after = after.with_space(at, objects=(), followers=(), gold=0)
    after = after.with_scene(picked_up=Things(space.objects, space.followers, space.gold, taker=seat))
    for fallen, hero in enumerate(delve.heroes):
        fell_here = hero.at == at and (at >= 0 or (delve.fight and fallen in (delve.turn, delve.fight.rival)))
        if hero.had and hero.had.taker is None and fell_here:
            after = after.with_hero(fallen, had=replace(hero.had, taker=seat))
    return Step(after, (Claimed(seat, len(space.objects), len(space.followers), space.gold),))


def keep(delve: Delve, card: int) -> Step[Delve]:
    scene = delve.encounter
    if card not in scene.offer:
        raise IllegalAction("That is not one of the treasures drawn.")
    after = _pocket(delve.with_scene(offer=without(scene.offer, card)), (card,))
    return after.then(offer_treasure)


def offer_treasure(delve: Delve) -> Step[Delve]:
    scene = delve.encounter
    wanted = scene.reward[1] - len(scene.kept)
    if 0 < wanted < len(scene.offer):
        return Step(replace(delve, phase="keep"))
    return _pocket(delve.with_scene(offer=()), scene.offer if wanted > 0 else ()).then(finish)


def deal(delve: Delve, rng: random.Random) -> Step[Delve] | None:
    if delve.phase == "draw":
        return _draw(delve, rng)
    if delve.phase != "treasure":
        return None
    pile = treasure_pile(delve)
    return offer_treasure(delve.with_scene(offer=tuple(rng.sample(pile, min(delve.encounter.reward[0], len(pile))))))


def treasure_pile(delve: Delve) -> list[int]:
    """Rule 1: the objects are a pile of their own. It holds all that are not in play."""
    carried = [card for hero in delve.heroes for card in hero.objects]
    lying = [card for space in (*delve.rooms, delve.corridor) for card in space.objects]
    return _all_but(delve.pack.treasures, carried + lying)


def _draw(delve: Delve, rng: random.Random) -> Step[Delve]:
    deck, drawn = delve.deck, list[int]()
    for _ in range(delve.encounter.due):
        deck = deck or tuple(_all_but(delve.pack.deck, [*_in_play(delve), *drawn]))
        if deck:
            drawn.append(rng.choice(deck))
            deck = without(deck, drawn[-1])
    delve = replace(delve, deck=deck).with_scene(cards=tuple(drawn))
    for index in drawn:
        card = delve.pack.deck[index]
        if card.kind == "enemy":
            delve = delve.with_enemy("strength" if card.strength else "craft", card.strength or card.craft, index)
        elif card.kind != "event":
            delve = delve.space_gains(delve.hero.at, **{f"{card.kind}s": (index,)})
    events = [index for index in drawn if delve.pack.deck[index].kind == "event"]
    return _suffer(delve, events).then(go_on).after(Drew(delve.turn, tuple(delve.pack.deck[i].name for i in drawn)))


def _in_play(delve: Delve) -> Iterable[int]:
    for hero in delve.heroes:
        yield from hero.followers
    for space in (*delve.rooms, delve.corridor):
        yield from (*space.strength.cards, *space.craft.cards, *space.followers, *space.places)


def _all_but(entries: Sequence[Card | Treasure], taken: Iterable[int]) -> list[int]:
    return list((Counter({index: entry.copies for index, entry in enumerate(entries)}) - Counter(taken)).elements())


def _suffer(delve: Delve, cards: Iterable[int]) -> Step[Delve]:
    """Events and places, in order, until one kills. Healing stops at the lives that the character began with."""
    step, seat = Step(delve), delve.turn
    for card in (delve.pack.deck[index] for index in cards):
        hero = step.state.hero
        if not hero.lives:
            break
        gains = {
            "strength": card.strength,
            "craft": card.craft,
            "lives": max(min(card.lives, max(hero.heals_to - hero.lives, 0)), -hero.lives),
            "gold": max(card.gold, -hero.gold),
            "misses": card.misses,
        }
        told = Affected(seat, card.name, tuple((name, gain) for name, gain in gains.items() if gain))
        step = Step(step.state.hero_gains(seat, **gains), (*step.events, told))
    return step.then(lambda after: die_if_spent(after, seat))


def _loot(delve: Delve) -> Step[Delve]:
    return claim(delve, delve.turn).then(_reward) if delve.hero.status == "in" else finish(delve)


def _reward(delve: Delve) -> Step[Delve]:
    """Rules 5 and 7: an Enemy defeated and none left earns a room's treasure, once."""
    room = delve.here
    if delve.hero.at < 0 or room.grave or not delve.encounter.won:
        return finish(delve)
    after = delve.with_space(delve.hero.at, grave=True).with_scene(reward=room.reward, kept=())
    if delve.box:
        step = finish(after.hero_gains(delve.turn, objects=(REAL,) * room.reward[1]))
    else:
        step = Step(replace(after, phase="treasure"))
    return step.after(Cleared(delve.turn, room.name, *room.reward))


def _pocket(delve: Delve, cards: tuple[int, ...]) -> Step[Delve]:
    after = delve.hero_gains(delve.turn, objects=cards).with_scene(kept=(*delve.encounter.kept, *cards))
    return Step(after, (Kept(delve.turn, tuple(map(delve.object_name, cards))),) if cards else ())
