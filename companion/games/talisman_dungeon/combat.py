"""Rule 9: combat, psychic combat, and fights between characters."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from companion.engine import IllegalAction, Seat, Step, without

from .encounter import claim, go_on, rivals
from .events import Did, Faced, Fought, Seized, Stays, Threw
from .moves import Accept, Take
from .state import REAL, Band, Delve, Fight, Things, Trait
from .turn import die_if_spent, finish


class Side(NamedTuple):
    die: int
    trait: int
    bonus: int

    @property
    def before_the_die(self) -> int:
        return self.trait + self.bonus


def fighting(delve: Delve, seat: Seat, trait: Trait, die: int = 0, bonus: int = 0) -> Side:
    """A character's side of a fight."""
    hero = delve.heroes[seat]
    lasting = hero.strength_bonus if trait == "strength" else hero.craft_bonus
    return Side(die, delve.trait(seat, trait), lasting + bonus)


def sides(delve: Delve, fight: Fight) -> tuple[Side, Side]:
    own = fighting(delve, delve.turn, fight.trait, fight.dice[0], fight.bonuses[0])
    if fight.rival is None:
        return own, Side(fight.dice[1], delve.here.band(fight.trait).value, fight.bonuses[1])
    return own, fighting(delve, fight.rival, fight.trait, fight.dice[1], fight.bonuses[1])


def margin(delve: Delve, fight: Fight) -> int:
    """Above 0 the attacker wins, and 0 is a stand-off."""
    own, other = sides(delve, fight)
    return sum(own) - sum(other)


def winner_and_loser(delve: Delve, fight: Fight) -> tuple[Seat, Seat]:
    rival = delve.turn if fight.rival is None else fight.rival
    return (delve.turn, rival) if margin(delve, fight) > 0 else (rival, delve.turn)


def awaited_dice(delve: Delve, fight: Fight) -> list[int]:
    """Which of the two dice the next throw holds: both if a colour tells them apart."""
    missing = [side for side in (0, 1) if not fight.dice[side]]
    return missing[:1] if delve.options.enemy_die == "thrown-second" else missing


def attack(delve: Delve, rival: Seat, trait: Trait) -> Step[Delve]:
    if rival not in rivals(delve):
        raise IllegalAction("Only another character on the same space can be attacked.")
    after = replace(delve, phase="fight", fight=Fight(trait, rival))
    return Step(after, (Faced(delve.turn, trait, delve.trait(rival, trait), rival),))


def throw(delve: Delve, fight: Fight, faces: Sequence[int]) -> Step[Delve]:
    thrown = dict(zip(awaited_dice(delve, fight), faces, strict=True))
    dice = (thrown.get(0, fight.dice[0]), thrown.get(1, fight.dice[1]))
    after = replace(delve, fight=replace(fight, dice=dice), phase="verdict" if all(dice) else "fight")
    return Step(after, (Threw(delve.turn, (thrown.get(0, 0), thrown.get(1, 0))),))


def reroll(delve: Delve, fight: Fight, own: bool) -> Step[Delve]:
    dice = (0, fight.dice[1]) if own else (fight.dice[0], 0)
    seat = delve.turn if own or fight.rival is None else fight.rival
    return Step(replace(delve, fight=replace(fight, dice=dice), phase="fight"), (Did(seat, "reroll"),))


def evade(delve: Delve, fight: Fight) -> Step[Delve]:
    return _withdraw(delve).after(Did(delve.turn if fight.rival is None else fight.rival, "evade"))


def accept(delve: Delve, fight: Fight, how: Accept) -> Step[Delve]:
    """Higher wins. A tie is a stand-off and a loss costs a life, and both end the turn."""
    seat, ahead = delve.turn, margin(delve, fight)
    own, other = sides(delve, fight)
    trophies = 0
    if not ahead:
        step = _withdraw(delve)
    elif fight.rival is not None:
        step = Step(replace(delve, phase="prize"))
    elif ahead > 0:
        trophies = other.trait if fight.trait == "strength" and delve.counts("trophies") else 0
        after = delve.with_space(delve.hero.at, **{fight.trait: Band()}).hero_gains(seat, trophies=trophies)
        after = replace(after.with_scene(won=True), fight=None)
        step = Step(replace(after, phase="meet")) if how.more else go_on(after)
    elif how.saved:
        step = _withdraw(delve).after(Did(seat, "save-life"))
    else:
        step = _wound(delve, seat).then(_withdraw).after(Did(seat, "lose-life"))
    return step.after(Fought(seat, (own.die, own.trait, own.bonus), (other.die, other.trait, other.bonus), trophies))


def take(delve: Delve, fight: Fight, taken: Take) -> Step[Delve]:
    """Between characters, the winner takes a life, an object or a gold."""
    winner, loser = winner_and_loser(delve, fight)
    step, prize = Step(delve), "nothing"
    if taken.prize == "life":
        step, prize = _wound(delve, loser), "a life"
        if step.state.heroes[loser].status == "dead":
            step = step.then(lambda after: claim(after, winner))
    elif taken.prize == "gold":
        delve = delve.with_scene(picked_up=Things(gold=1, taker=winner))
        step, prize = Step(delve.hero_gains(loser, gold=-1).hero_gains(winner, gold=1)), "a gold"
    elif taken.prize == "object":
        objects = delve.heroes[loser].objects
        if taken.card in objects:
            delve = delve.with_hero(loser, objects=without(objects, taken.card))
        elif delve.counts("objects") or taken.card != REAL:
            raise IllegalAction(f"{delve.names[loser]} does not carry that.")
        delve = delve.with_scene(picked_up=Things((taken.card,), taker=winner))
        step, prize = Step(delve.hero_gains(winner, objects=(taken.card,))), delve.object_name(taken.card)
    return step.then(finish).after(Seized(winner, loser, prize))


def _wound(delve: Delve, seat: Seat) -> Step[Delve]:
    return die_if_spent(delve.hero_gains(seat, lives=-1), seat) if delve.counts("lives") else Step(delve)


def _withdraw(delve: Delve) -> Step[Delve]:
    """Rule 6: undefeated Enemies stay in a room."""
    room = delve.here
    stays = [Stays(room.name, room.strength.value, room.craft.value)] if delve.hero.at >= 0 and room.guarded else []
    return finish(delve).after(*stays)
