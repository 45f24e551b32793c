"""A death that was none: the likely slip behind it, and bringing the character back with the board as it stands."""

from msgspec.structs import replace

from companion.engine import Action, Seat, Slip, without

from .combat import margin, winner_and_loser
from .moves import Accept, Survived, Take
from .state import Delve, Hero, Space, Things


def slip(delve: Delve, seat: Seat, action: Action) -> Slip | None:
    """The last life was taken, though a card saved it."""
    fight = delve.fight
    if fight is None or not delve.counts("lives"):
        return None
    right: Action
    if isinstance(action, Accept) and not action.saved and fight.rival is None and margin(delve, fight) < 0:
        loser, right = seat, Accept(saved=True)
    elif action == Take("life"):
        loser, right = winner_and_loser(delve, fight)[1], Take("nothing")
    else:
        return None
    label = f"{delve.names[loser]} did not die in {delve.place_name(delve.hero.at)}"
    return Slip(Survived(delve.turns), right, label) if delve.heroes[loser].lives == 1 else None


def revive(delve: Delve, seat: Seat) -> Delve:
    """Its things come back from the room where it fell, and then from whoever picked them up."""
    hero = delve.heroes[seat]
    had = hero.had or Things()
    owed = had
    if hero.at >= 0:
        rest, owed = _taken_from(delve.space(hero.at), owed)
        delve = delve.with_space(hero.at, objects=rest.objects, followers=rest.followers, gold=rest.gold)
    if had.taker is not None:
        rest, owed = _taken_from(delve.heroes[had.taker], owed)
        delve = delve.with_hero(had.taker, objects=rest.objects, followers=rest.followers, gold=rest.gold)
    delve = delve.hero_gains(seat, objects=had.objects, followers=had.followers, gold=had.gold, trophies=had.trophies)
    return delve.with_hero(seat, status="in", lives=hero.lives or 1, had=None)


def _taken_from(holder: Hero | Space, owed: Things) -> tuple[Things, Things]:
    """What the holder is left with, and what is still owed."""
    gold = min(holder.gold, owed.gold)
    rest = Things(_less(holder.objects, owed.objects), _less(holder.followers, owed.followers), holder.gold - gold)
    objects, followers = _less(owed.objects, holder.objects), _less(owed.followers, holder.followers)
    return rest, replace(owed, objects=objects, followers=followers, gold=owed.gold - gold)


def _less(cards: tuple[int, ...], others: tuple[int, ...]) -> tuple[int, ...]:
    for card in others:
        cards = without(cards, card) if card in cards else cards
    return cards
