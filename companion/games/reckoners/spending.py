"""Rules 4, 9 and 10: spending dice, plan tokens and cards, one wholly before the next; and the rewards."""

from collections.abc import Iterable

from msgspec.structs import replace

from companion.engine import Event, IllegalAction, Seat, Step

from .effects import Aim, aims, carry_out, set_steelheart_research
from .events import Did, Finished, Picked, Rewarded, UsedCard, Wasted
from .moves import Claim, Pick, Source, Spend
from .position import HIGHEST
from .state import City, Unspent
from .symbols import DIE_SYMBOLS, Effect
from .words import face_name

#: Effects that a player may well not want, and so are never carried out unasked.
_OPTIONAL = ("move", "slip", "turn-die")
#: What each use needs, for when it has no target.
NEEDS: dict[str, str] = {
    "contain": "Contain needs a bracket within reach that shows more than one symbol.",
    "research": "Research needs an Epic or Steelheart within reach, and not yet weakened.",
    "attack-epic": "An attack needs a target here. Infinite health is immune, as is Steelheart until weakened.",
    "attack-enforcement": "Attack enforcement needs enforcement within reach.",
    "remove-barricade": "It takes a whole die, and a district that has a barricade.",
}


def sources(city: City, who: int) -> list[Source]:
    """What this Reckoner can spend now."""
    if city.unspent:
        return ["unspent"] if city.unspent.reckoner == who else []
    reckoner = city.team[who]
    found: list[Source] = [*reckoner.dice_that_are("kept")]
    if reckoner.plans:
        found.append("plan")
    if _cards_for(city, who, ("free",)):
        found.append("free")
    return found


def symbols_of(city: City, who: int, source: Source) -> tuple[Effect, ...]:
    if isinstance(source, int):
        return city.team[who].dice[source].symbols
    if source == "unspent" and city.unspent:
        return city.unspent.effects
    return DIE_SYMBOLS if source == "plan" else ()


def own_uses(city: City, who: int, source: Source) -> list[Aim]:
    """What the symbols themselves do."""
    if source == "free":
        return _cards_for(city, who, ("free",))
    anywhere = bool(city.unspent and city.unspent.anywhere)
    return [aim for each in dict.fromkeys(symbols_of(city, who, source)) for aim in aims(city, who, each, anywhere)]


def uses(city: City, who: int, source: Source) -> list[Aim]:
    """Rules 8 and 9: a whole die can also move, remove a barricade, or pay for a card that shows its symbol."""
    found = own_uses(city, who, source)
    if source != "free" and (city.unspent is None or city.unspent.whole):
        found += _cards_for(city, who, symbols_of(city, who, source))
        found += (*aims(city, who, "move"), *aims(city, who, "remove-barricade"))
    return list(dict.fromkeys(found))


def finished(city: City, who: int) -> bool:
    return city.team[who].done or not sources(city, who)


def in_hand(city: City, who: int, source: Source) -> str:
    """What to do with a die or a token that has been picked up, and why its own symbol is not on offer."""
    if not isinstance(source, int) or own_uses(city, who, source):
        return f"Choose a use for {_price(city, who, source)}."
    return _why_not(city, who, source, Aim(symbols_of(city, who, source)[0]))


def pick(city: City, seat: Seat, action: Pick) -> Step[City]:
    who = action.reckoner
    _check_holds(city, seat, who, action.die)
    for other in city.run_by(seat):
        city = city.with_reckoner(other, picked=action.die if other == who else None)
    return Step(city, (Picked(city.called(who), None if action.die is None else _price(city, who, action.die)),))


def spend(city: City, seat: Seat, action: Spend) -> Step[City]:
    who, source, aim = action.reckoner, action.die, Aim(action.on, action.target, action.face)
    _check_holds(city, seat, who, source)
    if aim not in uses(city, who, source):
        raise IllegalAction(_why_not(city, who, source, aim))
    rest = [] if source == "plan" else list(symbols_of(city, who, source))
    anywhere, paid = bool(city.unspent and city.unspent.anywhere), _price(city, who, source)
    city = _pay(city, who, source)
    if aim.on == "card":
        return _use_card(city, who, int(aim.target or 0), paid)
    if aim.on in rest and len(rest) > 1:
        rest.remove(aim.on)
        city = replace(city, unspent=Unspent(who, tuple(rest), anywhere))
    return carry_out(city, who, aim, paid)


def done(city: City, seat: Seat) -> Step[City]:
    for who in city.run_by(seat):
        city = city.with_reckoner(who, done=True, picked=None)
    return Step(city, (Finished(seat),))


def waive(city: City) -> Step[City]:
    if city.unspent is None:
        raise IllegalAction("Nothing is left over to give up.")
    return Step(replace(city, unspent=None), (Wasted(city.unspent.effects),))


def unspent_aims(city: City, unspent: Unspent) -> list[Aim]:
    effects = dict.fromkeys(unspent.effects)
    return [aim for effect in effects for aim in aims(city, unspent.reckoner, effect, unspent.anywhere)]


def spend_the_obvious(city: City) -> Step[City] | None:
    """Carry out a symbol that leaves nothing to choose, or lose those that have no target."""
    unspent = city.unspent
    if unspent is None or unspent.whole:
        return None
    possible = unspent_aims(city, unspent)
    if not possible:
        return waive(city)
    obvious = [aim for aim in possible if aim.target is None or (len(possible) == 1 and aim.on not in _OPTIONAL)]
    return _spend_one(city, unspent, obvious[0]) if obvious else None


def collect_rewards(city: City) -> Step[City]:
    """Rule 10. Money and research leave nothing to choose; the rest waits for the team to split it."""
    events: list[Event] = []
    effects: list[Effect] = []
    for index in (index for index, district in enumerate(city.districts) if district.defeated):
        card = city.epic_card(index)
        rewards = card.rewards
        events.append(Rewarded(card.name, rewards))
        city = replace(city, money=min(city.money + rewards.money, HIGHEST))
        if rewards.research and city.steelheart.research:
            left = max(0, city.steelheart.research - rewards.research)
            step = set_steelheart_research(city, left)
            city = step.state
            events += (Did("The team", "research", "steelheart", "Steelheart", left), *step.events)
        effects += ["attack-enforcement"] * rewards.enforcement
        effects += ["contain"] * rewards.contain
        effects += ["plan"] * (rewards.plan if city.full else 0)  # on screen they are real tokens
    unspent = Unspent(None, tuple(effects), anywhere=True) if effects else None
    return Step(replace(city, stage="reward", unspent=unspent), tuple(events))


def claim(city: City, action: Claim) -> Step[City]:
    aim = Aim(action.reward, action.target)
    if city.unspent is None or aim not in unspent_aims(city, city.unspent):
        raise IllegalAction("No reward that is left can be used there.")
    return _spend_one(city, city.unspent, aim)


def _spend_one(city: City, unspent: Unspent, aim: Aim) -> Step[City]:
    index = unspent.effects.index(aim.on)
    rest = unspent.effects[:index] + unspent.effects[index + 1 :]
    return carry_out(replace(city, unspent=replace(unspent, effects=rest) if rest else None), unspent.reckoner, aim)


def _cards_for(city: City, who: int, prices: Iterable[str]) -> list[Aim]:
    used = city.team[who].used
    return [
        Aim("card", index) for index, card in enumerate(city.cards(who)) if card.use in prices and index not in used
    ]


def _use_card(city: City, who: int, index: int, paid: str) -> Step[City]:
    card = city.cards(who)[index]
    city = city.with_reckoner(who, used=(*city.team[who].used, index))
    if card.gives:
        whole = any(effect in DIE_SYMBOLS for effect in card.gives)
        city = replace(city, unspent=Unspent(who, card.gives, card.anywhere, whole))
    return Step(city, (UsedCard(city.called(who), card.name, paid, card.text),))


def _pay(city: City, who: int, source: Source) -> City:
    city = replace(city.with_reckoner(who, picked=None), unspent=None)
    if isinstance(source, int):
        return city.with_die(who, source, status="used")
    return city.with_reckoner(who, plans=city.team[who].plans - 1) if source == "plan" else city


def _price(city: City, who: int, source: Source) -> str:
    if isinstance(source, int):
        return f"the {face_name(str(city.team[who].dice[source].face))} die"
    return "a plan token" if source == "plan" else ""


def _check_holds(city: City, seat: Seat, who: int, source: Source | None) -> None:
    if who not in city.run_by(seat):
        raise IllegalAction(f"{city.names[seat]} does not run that Reckoner.")
    if source is None or source in sources(city, who):
        return
    if city.unspent and city.unspent.reckoner is not None:
        raise IllegalAction(f"{city.called(city.unspent.reckoner)} must finish one die before the next is spent.")
    if source == "plan" and city.team[who].new_plans:
        raise IllegalAction("A plan token cannot be spent in the round that it was gained.")
    raise IllegalAction(f"{city.called(who)} has no such die, token or card left to spend.")


def _why_not(city: City, who: int, source: Source, aim: Aim) -> str:
    if aim.on == "move":
        return "A move takes a whole die, and goes to another district with no barricade at either end."
    if aim.on == "card":
        return "A card is used once a round, and is paid for with a whole die that shows its symbol."
    if aim.on != "remove-barricade" and aim.on not in symbols_of(city, who, source):
        return f"That does not show {face_name(aim.on)}."
    return NEEDS.get(aim.on, "That cannot be aimed there.")
