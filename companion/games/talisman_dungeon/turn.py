"""Coming and going: entering, carrying, dying, leaving, and whose turn it is."""

from msgspec.structs import replace

from companion.engine import Event, IllegalAction, Result, Seat, Step, changed, tidy, without

from .events import Carries, Did, Died, Dropped, Entered, Left, Traded
from .moves import Enter
from .pack import MOST_CHARACTERS, Character
from .state import ENTRANCE, REAL, TROPHY_PRICE, Delve, Hero, Space, Things


def enter(delve: Delve, seat: Seat, sheet: Character) -> Step[Delve]:
    """A fresh character stands at the Entrance."""
    hero = Hero("in", sheet.name, sheet.strength, sheet.craft, sheet.lives, sheet.lives, sheet.gold)
    hero = replace(hero, passes_doors=sheet.passes_doors, anew=delve.heroes[seat].status == "dead")
    return Step(changed(delve, f"heroes.{seat}", hero), (Entered(seat, sheet.name, sheet.strength, sheet.craft),))


def enter_with_sheet(delve: Delve, seat: Seat, typed: Enter) -> Step[Delve]:
    sheet = Character(tidy(typed.name)[:60], typed.strength, typed.craft, typed.lives, typed.gold, typed.passes_doors)
    known = delve.pack.characters
    is_new = sheet.name and all(each.name.casefold() != sheet.name.casefold() for each in known)
    if is_new and delve.box and len(known) < MOST_CHARACTERS:
        delve = replace(delve, pack=replace(delve.pack, characters=(*known, sheet)))
    return enter(delve, seat, sheet)


def retire(delve: Delve, seat: Seat) -> Step[Delve]:
    after = delve.with_hero(seat, status="retired")
    return (next_turn(after) if seat == delve.turn else Step(after)).after(Did(seat, "retire"))


def trade(delve: Delve) -> Step[Delve]:
    """Rule 9: 7 points of trophies buy 1 Strength, and the surplus is lost."""
    points = delve.hero.trophies
    gained = points // TROPHY_PRICE
    if not gained:
        raise IllegalAction(f"It takes {TROPHY_PRICE} points of trophies to buy 1 Strength, not {points}.")
    return Step(delve.hero_gains(delve.turn, strength=gained, trophies=-points), (Traded(delve.turn, points, gained),))


def leave(delve: Delve) -> Step[Delve]:
    """Rule 10: out by the Entrance."""
    if delve.hero.at != ENTRANCE:
        raise IllegalAction("A character can leave only from the Entrance.")
    return _walk_out(delve) if delve.counts("objects") else Step(replace(delve, phase="tally"))


def tally(delve: Delve, treasures: int) -> Step[Delve]:
    return _walk_out(delve.with_hero(delve.turn, objects=(REAL,) * treasures))


def _walk_out(delve: Delve) -> Step[Delve]:
    after = delve.with_hero(delve.turn, status="out", left_on=delve.turns)
    return next_turn(after).after(Left(delve.turn, len(delve.hero.objects)))


def die_if_spent(delve: Delve, seat: Seat) -> Step[Delve]:
    """Rule 9: at 0 lives the character's things stay on the space."""
    hero = delve.heroes[seat]
    if hero.status != "in" or hero.lives or not delve.counts("lives"):
        return Step(delve)
    return Step(bury(delve, seat), (Died(seat, _room_name(delve, seat)),))


def bury(delve: Delve, seat: Seat) -> Delve:
    hero = delve.heroes[seat]
    defending = delve.fight is not None and delve.fight.rival == seat
    in_the_encounter = defending or (seat == delve.turn and delve.phase != "roll")
    if hero.at >= 0 or in_the_encounter:
        delve = delve.space_gains(hero.at, objects=hero.objects, followers=hero.followers, gold=hero.gold)
    had = hero.had or Things(hero.objects, hero.followers, hero.gold, hero.trophies)
    delve = delve.with_hero(seat, objects=(), followers=(), gold=0, trophies=0, misses=0)
    return delve.with_hero(seat, status="dead", lives=0, had=had, anew=False)


def overloaded(delve: Delve) -> Seat | None:
    """Rule 9: a character carries 4 objects, unless something says more."""
    if not delve.counts("objects"):
        return None
    laden = (seat for seat, hero in enumerate(delve.heroes) if hero.status == "in" and len(hero.objects) > hero.carry)
    return next((seat for seat in laden if len(delve.heroes[seat].objects) > delve.capacity(seat)), None)


def drop(delve: Delve, seat: Seat, card: int) -> Step[Delve]:
    """Rule 6: what is dropped in a room stays there."""
    hero = delve.heroes[seat]
    if card not in hero.objects:
        raise IllegalAction(f"{delve.names[seat]} does not carry that.")
    after = delve.with_hero(seat, objects=without(hero.objects, card)).space_gains(hero.at, objects=(card,))
    return finish(after).after(Dropped(seat, delve.object_name(card), _room_name(delve, seat)))


def carry_more(delve: Delve, seat: Seat) -> Step[Delve]:
    objects = len(delve.heroes[seat].objects)
    return finish(delve.with_hero(seat, carry=objects)).after(Carries(seat, objects))


def finish(delve: Delve) -> Step[Delve]:
    """End the turn, once nobody carries too much."""
    return next_turn(delve) if overloaded(delve) is None else Step(replace(delve, phase="drop", fight=None))


def begin_turn(delve: Delve, seat: Seat) -> Delve:
    """Rule 3: nothing is ever left in a corridor."""
    return replace(delve, turn=seat, phase="roll", move=0, door_to=None, blocked=False, fight=None, corridor=Space())


def next_turn(delve: Delve) -> Step[Delve]:
    seat = delve.turn
    missed: list[Event] = []
    while not all(hero.gone for hero in delve.heroes):
        seat = (seat + 1) % len(delve.heroes)
        hero = delve.heroes[seat]
        if hero.status == "in" and hero.misses:
            delve = delve.hero_gains(seat, misses=-1)
            missed.append(Did(seat, "miss"))
        elif not hero.gone:
            break
    return Step(replace(begin_turn(delve, seat), turns=delve.turns + 1), tuple(missed))


def result(delve: Delve) -> Result | None:
    """Rule 10: most treasure carried out wins, and a tie goes to the first out."""
    over = all(hero.gone for hero in delve.heroes)
    if not (over or delve.ended):
        return None
    out = {seat: (-len(hero.objects), hero.left_on) for seat, hero in enumerate(delve.heroes) if hero.status == "out"}
    scores = tuple(len(hero.objects) if seat in out else 0 for seat, hero in enumerate(delve.heroes))
    winners = tuple(seat for seat, rank in out.items() if rank == min(out.values()))
    if not over:
        return Result(scores, winners, "the table ended it")
    return Result(scores, winners, "all got out" if len(out) == len(scores) else "some got out" if out else "all died")


def _room_name(delve: Delve, seat: Seat) -> str | None:
    at = delve.heroes[seat].at
    return delve.rooms[at].name if at >= 0 else None
