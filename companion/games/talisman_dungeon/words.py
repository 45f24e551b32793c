"""Each event as a sentence."""

from collections.abc import Sequence

from companion.engine import Event, count, listed

from . import events as told
from .state import TROPHY_PRICE

_DEEDS = {
    "retire": "stays out of the game.",
    "miss": "misses a turn.",
    "try-door": "tries a secret door.",
    "slip-through": "passes the secret door without a roll.",
    "quiet": "stops in a corridor and draws 1 card. There is no fight.",
    "evade": "evades, and the turn ends.",
    "reroll": "has a die of the fight thrown again.",
    "lose-life": "loses a life.",
    "save-life": "is saved from losing a life.",
    "stop-fighting": "is no longer in that fight.",
    "take-turn": "is next.",
}


def tell(event: Event, names: Sequence[str]) -> str:
    match event:
        case told.Began(real_deck):
            pile = "Take the Objects and Magic Objects out of the deck: they are the treasure pile."
            return pile if real_deck else "The app holds the deck and the treasure pile."
        case told.Entered(seat, character, strength, craft):
            role = f" as the {character}" if character else ""
            return f"{names[seat]} enters{role}, with Strength {strength} and Craft {craft}."
        case told.Did(seat, what):
            return f"{names[seat]} {_DEEDS[what]}"
        case told.Traded(seat, points, gained):
            lost = f" The other {points % TROPHY_PRICE} are lost." if points % TROPHY_PRICE > 1 else ""
            lost = " The odd point is lost." if points % TROPHY_PRICE == 1 else lost
            return f"{names[seat]} trades {points} points of trophies for {gained} Strength.{lost}"
        case told.Left(seat, treasures):
            return f"{names[seat]} leaves the dungeon with {count(treasures, 'treasure')}."
        case told.Rolled(seat, die):
            return f"{names[seat]} rolls {die} to move."
        case told.TriedDoor(seat, die, craft):
            if die < craft:
                return f"{names[seat]} rolls {die}, under Craft {craft}, and passes the secret door."
            return f"{names[seat]} rolls {die}, not under Craft {craft}: the door stays shut and the move ends."
        case told.Arrived(seat, place, level, due, grave):
            where = f"{names[seat]} stops in " + (f"“{place}” (level {level})" if level else place)
            if grave:
                return f"{where}. It has a grave marker, so nothing is drawn."
            short = ", as the Enemies there count too" if due < level else ""
            return f"{where}: {count(due, 'card') if due else 'no card'} to draw{short}."
        case told.Drew(seat, cards):
            return f"{names[seat]} draws {listed(cards) or 'nothing, as every card is in play'}."
        case told.Affected(seat, card, changes):
            return f"{card}: {names[seat]} {listed(_change(*each) for each in changes) or 'is none the worse'}."
        case told.Faced(seat, trait, value, rival):
            who = "faces" if rival is None else f"attacks {names[rival]}, who has"
            return f"{names[seat]} {who} {trait.capitalize()} {value}."
        case told.Threw(seat, (own, other)):
            dice = [f"{names[seat]} throws {own}"] * bool(own) + [f"the other side throws {other}"] * bool(other)
            return f"{listed(dice)}." if own else f"The other side throws {other}."
        case told.Fought(seat, own, other, trophies):
            outcome = "wins" if sum(own) > sum(other) else "loses" if sum(own) < sum(other) else "has a stand-off"
            trophy = f" The trophy is worth {trophies}." if trophies else ""
            return f"{names[seat]} {outcome}: {_sum(*own)} against {_sum(*other)}.{trophy}"
        case told.Stays(place, strength, craft):
            bands = [f"Strength {strength}"] * bool(strength) + [f"Craft {craft}"] * bool(craft)
            return f"{listed(bands)} {'stays' if len(bands) == 1 else 'stay'} in “{place}”."
        case told.Seized(seat, loser, prize):
            return f"{names[seat]} takes {prize} from {names[loser]}."
        case told.Claimed(seat, objects, followers, gold):
            things = ((objects, "object", None), (followers, "follower", None), (gold, "gold", "gold"))
            return f"{names[seat]} picks up {listed(count(*each) for each in things if each[0])}."
        case told.Cleared(seat, place, draw, keep):
            choice = f" and keeps {keep}" if keep < draw else ""
            return f"{names[seat]} draws {count(draw, 'treasure')}{choice}. “{place}” gets a grave marker."
        case told.Kept(seat, cards):
            return f"{names[seat]} keeps {listed(cards)}."
        case told.Dropped(seat, card, room):
            return f"{names[seat]} drops {card}, which {f'stays in “{room}”' if room else 'is discarded'}."
        case told.Carries(seat, objects):
            return f"{names[seat]} can now carry {count(objects, 'object')}."
        case told.Died(seat, room):
            fate = f"stays in “{room}”" if room else "is discarded unless it is taken this turn"
            return f"{names[seat]}'s character dies. What it had {fate}."
        case told.WasSetUp(seat, what, value):
            return f"{names[seat]}'s new character starts with {what} at {value}."
        case told.Photographed(kept):
            return "The board has a new photograph." if kept else "The board's photograph is put away."
        case told.Pinned(place, level, on):
            return f"“{place}” (level {level}) is {'pinned on' if on else 'taken off'} the photograph."
    raise TypeError(event)


def _sum(die: int, trait: int, bonus: int) -> str:
    extra = f" {'+' if bonus > 0 else '−'} {abs(bonus)}" if bonus else ""
    return f"die {die} + {trait}{extra} = {die + trait + bonus}"


def _change(counter: str, gain: int) -> str:
    if counter == "misses":
        return f"will miss {count(gain, 'turn')}"
    if counter == "lives":
        return f"{'heals' if gain > 0 else 'loses'} {count(abs(gain), 'life', 'lives')}"
    return f"{'gains' if gain > 0 else 'loses'} {abs(gain)} {counter if counter == 'gold' else counter.capitalize()}"
