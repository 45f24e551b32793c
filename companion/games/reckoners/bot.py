"""A sensible player for `companion simulate`: it looks one die ahead, and goes where its dice are worth most."""

import random
from collections import Counter
from collections.abc import Iterable

from companion.engine import Action, Question, Random, Seat

from . import spending
from .effects import Aim, aims
from .moves import Buy, BuyBack, Claim, Done, GiveUp, Hold, KeepAll, Next, Pick, Source, Spend, Waive
from .rolling import rolling
from .state import City
from .symbols import Effect

#: What a symbol is worth when it has a target, before the target's own worth.
_WORTH = {
    "attack-epic": 3.0, "research": 2.5, "attack-enforcement": 2.5, "contain": 2.0, "rescue": 2.0,
    "plan": 1.5, "money": 1.2, "hide": 1.0, "remove-barricade": 0.5, "turn-die": 0.0, "move": 0.0, "slip": 0.0,
}  # fmt: skip


def bot(city: City, seat: Seat, question: Question, rng: random.Random) -> Action:
    offered = [choice.action for choice in question.offered]
    match city.stage:
        case "roll":
            return _keep(city, seat, offered)
        case "spend":
            return _spend(city, seat, offered)
        case "reward":
            claims = [action for action in offered if isinstance(action, Claim)]
            return max(claims, key=lambda claim: _worth(city, Aim(claim.reward, claim.target)) + rng.random() / 10)
        case "buy":
            return _buy(city, offered)
        case "steal":
            dice = [action for action in offered if isinstance(action, GiveUp)]
            return min(
                dice, key=lambda it: (bool(city.team[it.reckoner].dice[it.die].double), -_dice(city, it.reckoner))
            )
    return rng.choice(offered)


def _dice(city: City, who: int) -> int:
    return sum(die.status != "stolen" for die in city.team[who].dice)


def _keep(city: City, seat: Seat, offered: list[Action]) -> Action:
    who = rolling(city, seat) or 0
    reckoner = city.team[who]
    if not reckoner.rolls:
        return Random()
    wanted = (
        ("attack-epic",) if city.steelheart.health else ("attack-epic", "research", "attack-enforcement", "contain")
    )
    loose = reckoner.dice_that_are("loose")
    good = [index for index in loose if len(symbols := reckoner.dice[index].symbols) > 1 or symbols[0] in wanted]
    if good == loose:
        return KeepAll()
    return Hold(good[0]) if good else Random() if Random() in offered else Hold(loose[0])


def _buy(city: City, offered: list[Action]) -> Action:
    buys = [action for action in offered if isinstance(action, Buy)]
    buys.sort(key=lambda buy: (-city.equipment_card(buy.card).cost, len(city.team[buy.reckoner].equipment)))
    return next((action for action in (*offered, *buys) if isinstance(action, BuyBack)), buys[0] if buys else Next())


def _spend(city: City, seat: Seat, offered: list[Action]) -> Action:
    for who in city.run_by(seat):
        if best := _best(city, who):
            source, aim = best
            spend = Spend(who, source, *aim)
            if spend in offered or source in ("free", "unspent"):
                return spend
            return Pick(who, source if isinstance(source, int) else "plan")
    return Waive() if city.unspent else Done()


def _best(city: City, who: int) -> tuple[Source, Aim] | None:
    sources = spending.sources(city, who)
    dice = [source for source in sources if isinstance(source, int)]
    here = city.team[who].district or 0
    scored: list[tuple[float, Source, Aim]] = []
    for source in sources:
        others = [symbol for die in dice if die != source for symbol in city.team[who].dice[die].symbols]
        own = spending.symbols_of(city, who, source)
        for aim in spending.uses(city, who, source):
            if aim.on in ("move", "slip") and isinstance(aim.target, int):
                worth = _worth_in(city, aim.target, others) - _worth_in(city, here, others) - 1
                worth -= 1 if source == "plan" else _worth_in(city, here, own) if isinstance(source, int) else 0
            elif aim.on == "card":
                worth = _card_worth(city, who, aim, source)
            elif aim.on == "turn-die" and isinstance(aim.target, int):
                turned = Aim("attack-epic") if city.steelheart.health else Aim("research")
                worth = float(str(aim.face).startswith(turned.on)) - len(city.team[who].dice[aim.target].symbols) / 1.5
            else:
                worth = _worth(city, aim) - (3.2 if source == "plan" else 0)
            scored.append((worth, source, aim))
    worth, source, aim = max(scored, key=lambda each: each[0], default=(0, "free", Aim("card")))
    return (source, aim) if worth > 0 else None


def _card_worth(city: City, who: int, aim: Aim, source: Source) -> float:
    card = city.cards(who)[int(aim.target or 0)]
    usable = [effect for effect in card.gives if aims(city, who, effect, card.anywhere)]
    price = 0 if source == "free" else 1 if source == "plan" else len(spending.symbols_of(city, who, source))
    return 6.0 if len(usable) > price else 0.0


def _worth(city: City, aim: Aim) -> float:
    worth = _WORTH[aim.on]
    if aim.target == "steelheart":
        return worth + (4 if aim.on == "attack-epic" else 0.8)
    if not isinstance(aim.target, int) or aim.on == "plan":
        return worth + (0.3 if aim.target == "population" else 0)
    district = city.districts[aim.target]
    if aim.on == "research":
        weakened = city.epic_card(aim.target).weakened_health or 1
        spared = district.health - weakened if isinstance(district.health, int) else 9
        return worth + (1.2 if spared >= (district.research or 0) else -2)
    if aim.on == "attack-epic":
        return worth + (1.5 if district.health == 1 else 0)
    return worth + (district.bracket + district.enforcement) / 20


def _worth_in(city: City, index: int, symbols: Iterable[Effect]) -> float:
    """Roughly what these symbols would do in a district."""
    district, boss, have = city.districts[index], city.steelheart, Counter(symbols)
    him, standing = boss.district == index, not district.defeated
    health = district.health if isinstance(district.health, int) and standing else 0
    room: dict[Effect, int] = {
        "attack-enforcement": district.enforcement,
        "contain": (district.bracket - 1) * standing + (sum(boss.brackets) - 4) * him,
        "research": (district.research or 0) * standing + (boss.research or 0) * him,
        "attack-epic": health,
    }
    worth = sum(_WORTH[symbol] * min(have[symbol], most) for symbol, most in room.items())
    return worth + 7 * him * min(have["attack-epic"], boss.health or 0) + 3 * (0 < health <= have["attack-epic"])
