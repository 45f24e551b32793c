"""The one next step, in words and on the two buttons. The team's steps go to the first seat, and any phone answers."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from companion.engine import Choice, Dice, Die, Question, Seat, count

from . import equipment, on_screen, spending
from .effects import Aim
from .moves import (
    BuyBack,
    Choose,
    Claim,
    Done,
    GiveUp,
    Hold,
    KeepAll,
    Next,
    Pay,
    Pick,
    Place,
    Redeal,
    Release,
    Source,
    Spend,
    TakeBack,
    UseSymbol,
    Waive,
)
from .needs import pressing
from .rolling import kept_early, may_roll, rolling
from .rounds import choosing, placing
from .state import City, Cube
from .words import effects_named, face_name

STEELHEARTS_DIE = Die(label="Steelheart's die")
#: On screen, the prices that have a key.
PRICES = 6


def ask(city: City, seat: Seat) -> Question | None:
    match city.stage:
        case "choose":
            return _choose(city, seat)
        case "place":
            return _place(city, seat)
        case "roll":
            return _roll(city, seat)
        case "spend":
            return _spend(city, seat)
    return replace(_team(city), for_all=True) if seat == 0 else None


def at_tray(city: City, questions: Mapping[Seat, Question]) -> Seat | None:
    """One player after another, unless somebody has asked for the tray."""
    if city.stage == "roll" and rolling(city, city.tray) is not None:
        return city.tray
    return next((seat for seat, asked in questions.items() if asked.dice or asked.confirm), None)


def _team(city: City) -> Question:
    match city.stage:
        case "prologue" | "phase":
            return _steelheart(city)
        case "reward":
            return _reward(city)
        case "board" | "buy" if city.on_screen:
            return _on_screen(city)
        case "buy":
            return _buy(city)
        case "steal":
            return _steal(city)
        case "board" if city.thrown:
            again = _go_on(city, "Set the city as it stood before the Epic phase.", "Run it again")
            return replace(again, key=f"{again.key}/again")
        case "board":
            return _cards_first(city, _go_on(city, "Play your phase, then copy the board.", "Run the Epic phase"))
        case "checklist":
            return _go_on(city, "Make these changes on the table.", f"Start round {city.round + 1}")
    return _go_on(city, "Set up, and enter what is printed. Each phone can take a card.", "It is set up")


def _go_on(city: City, prompt: str, label: str) -> Question:
    step = Choice(Next(), label)
    return Question(f"{city.round}/{city.stage}", prompt, (step,), confirm=step, shared=True)


def _cards_first(city: City, question: Question) -> Question:
    """Research and health cannot be counted down until the card is known."""
    for need in pressing(city) if city.tracked else ():
        if isinstance(need.about, int) and None in (
            city.districts[need.about].research,
            city.districts[need.about].health,
        ):
            key, prompt = f"{question.key}/{need.ask.need}", need.ask.prompt
            return replace(question, key=key, prompt=prompt, confirm=None, ask=need.ask)
    return question


def _on_screen(city: City) -> Question:
    rewarded = city.stage == "board" and any(district.defeated for district in city.districts)
    prompt = (
        "Buy equipment, and tap what it cost." if city.stage == "buy" else "Tap the target of each symbol you spend."
    )
    question = _go_on(city, " ".join((*chores(city), prompt)), "Take the rewards" if rewarded else "Run the Epic phase")
    uses = (
        Choice(UseSymbol(aim.on, aim.target), aim_label(city, None, aim))
        for aim in on_screen.targets(city)
        if aim.on != "card"
    )
    prices = (Choice(Pay(price), f"Pay ${price}") for price in range(1, min(city.money, PRICES) + 1))
    key = question.key + "/rewards" * rewarded
    return _cards_first(city, replace(question, key=key, choices=(*uses, *prices, *question.choices)))


def chores(city: City) -> Iterator[str]:
    """On screen: what the team must now do with its real pieces."""
    if city.stage == "buy":
        plans = sum(city.epic_card(at).rewards.plan for at, each in enumerate(city.districts) if each.defeated)
        yield from [f"Take {count(plans, 'plan token')}."] if plans else []
    elif city.report and city.report.dice_lost:
        yield f"The base was found: give up {count(city.report.dice_lost, 'die', 'dice')}."
    elif city.round == 1 and None in city.standing:
        yield "First buy equipment, and tap where each of you starts."


def _steelheart(city: City) -> Question:
    key = f"{city.round}/{city.stage}"
    for asked, *_ in pressing(city)[:1]:
        return Question(f"{key}/{asked.need}", asked.prompt, shared=True, ask=asked)
    return Question(key, "Roll Steelheart's die.", dice=Dice(key, (STEELHEARTS_DIE,)), shared=True)


def _chosen(key: str, again: str) -> Question:
    return Question(f"{key}/chosen", "Waiting for the others.", (Choice(TakeBack(), again),), waiting=False)


def _choose(city: City, seat: Seat) -> Question:
    if (who := choosing(city, seat)) is None:
        return _chosen("choose", "Choose again")
    taken = {reckoner.character for reckoner in city.team}
    free = tuple(Choice(Choose(each.name), each.name) for each in city.pack.reckoners if each.name not in taken)
    which = "a" if len(city.run_by(seat)) == 1 else "your second" if who % 2 else "your first"
    return Question(f"choose/{who}", f"Choose {which} Reckoner.", free)


def _place(city: City, seat: Seat) -> Question:
    if (who := placing(city, seat)) is None:
        return _chosen("place", "Pick again")
    districts = tuple(Choice(Place(index), f"Start in {index + 1}") for index in range(len(city.districts)))
    which = f"for {city.called(who)}" if len(city.run_by(seat)) > 1 else "to start in"
    return Question(f"place/{who}", f"Pick a district {which}.", districts)


def _roll(city: City, seat: Seat) -> Question | None:
    if (who := rolling(city, seat)) is None:
        return None if kept_early(city, seat) is None else _chosen(f"{city.round}/roll", "Roll some again")
    reckoner = city.team[who]
    loose, held = reckoner.dice_that_are("loose"), reckoner.dice_that_are("held")
    key = f"{city.round}/roll/{who}/{reckoner.rolls}"
    whose = f" for {city.called(who)}" if len(city.run_by(seat)) > 1 else ""
    dice = Dice(f"{key}/{loose}", tuple(_awaited(reckoner.dice[index]) for index in loose))
    if not reckoner.rolls:
        return Question(key, f"Roll {count(len(loose), 'die', 'dice')}{whose}.", dice=dice)
    keep_all = Choice(KeepAll(), "Keep all")
    choices = (
        *(Choice(Hold(index), f"Keep {face_name(str(reckoner.dice[index].face))}") for index in loose),
        *(Choice(Release(index), f"Put back {face_name(str(reckoner.dice[index].face))}") for index in held),
        keep_all,
    )
    if not may_roll(reckoner):
        return Question(key, f"Tap at least one die to keep{whose}.", choices, confirm=keep_all)
    prompt = f"Keep more, or roll the other {count(len(loose), 'die', 'dice')}{whose}."
    return Question(key, prompt, choices, dice, confirm=keep_all)


def _awaited(die: Cube) -> Die:
    """Boxes differ in their colours, so the camera is held only to which dice are white."""
    return Die(die.faces, label="Coloured die") if die.double else Die(die.faces, "white", "White die")


def _spend(city: City, seat: Seat) -> Question | None:
    key, mine, unspent = f"{city.round}/spend", city.run_by(seat), city.unspent
    if unspent and unspent.reckoner is not None:
        who = unspent.reckoner
        if who not in mine:
            return Question(key, f"{city.called(who)} is finishing a die.", waiting=False)
        choices = (
            *_spends(city, who, "unspent", spending.uses(city, who, "unspent")),
            Choice(Waive(), "Skip the rest"),
        )
        return Question(key, f"Still to use: {effects_named(unspent.effects)}.", choices)
    choices = tuple(choice for who in mine for choice in _hand(city, who))
    if all(spending.finished(city, who) for who in mine):
        return Question(key, "You are done, and can still spend.", choices, waiting=False) if choices else None
    picked = (
        spending.in_hand(city, who, source)
        for who in mine
        for source in spending.sources(city, who)
        if source == city.team[who].picked
    )
    prompt = next(picked, "Spend, or tap a die for more uses.")
    return Question(key, prompt, (*choices, Choice(Done(), "Done spending")))


def _hand(city: City, who: int) -> Iterator[Choice]:
    """Each die's own symbol is one tap. Its other uses are offered once it is picked, which keeps the list short."""
    reckoner = city.team[who]
    for source in spending.sources(city, who):
        if source == reckoner.picked:
            yield from _spends(city, who, source, spending.uses(city, who, source))
            yield Choice(Pick(who), "Put it down")
            continue
        if source != "plan":
            yield from _spends(city, who, source, spending.own_uses(city, who, source))
        if isinstance(source, int):
            yield Choice(Pick(who, source), f"Other uses of {face_name(str(reckoner.dice[source].face))}")
        elif source == "plan":
            yield Choice(Pick(who, source), "Use a plan token")


def _spends(city: City, who: int, source: Source, aims: list[Aim]) -> Iterator[Choice]:
    return (Choice(Spend(who, source, *aim), aim_label(city, who, aim)) for aim in aims)


def aim_label(city: City, who: int | None, aim: Aim) -> str:
    target = aim.target
    if not isinstance(target, int):
        return {
            "money": "Earn money",
            "plan": "Take a plan token",
            "contain": f"Contain his {target} track",
            "research": "Research Steelheart",
            "attack-epic": "Attack Steelheart",
            "rescue": "Raise the population",
            "hide": "Move the base marker up",
        }[aim.on]
    match aim.on:
        case "contain" | "research" | "attack-epic":
            return f"{aim.on.removesuffix('-epic').capitalize()} {city.epic_card(target).name}"
        case "attack-enforcement":
            here = who is not None and city.team[who].district == target
            return "Remove enforcement" if here else f"Remove enforcement in {target + 1}"
        case "remove-barricade":
            return f"Remove a barricade in {target + 1}"
        case "plan":
            return f"Plan token to {city.called(target)}"
        case "card" if who is not None:
            return f"Use {city.cards(who)[target].name}"
        case "turn-die" if who is not None:
            return f"Turn {face_name(str(city.team[who].dice[target].face))} to {face_name(str(aim.face))}"
    return f"Move to district {target + 1}"


def _reward(city: City) -> Question:
    aims = spending.unspent_aims(city, city.unspent) if city.unspent else []
    effects = city.unspent.effects if city.unspent else ()
    claims = (Choice(Claim(aim.on, aim.target), aim_label(city, None, aim)) for aim in aims if aim.on != "card")
    choices = (*claims, Choice(Waive(), "Skip the rest"))
    return Question(f"{city.round}/reward", f"Rewards, anywhere: {effects_named(effects)}.", choices, shared=True)


def _buy(city: City) -> Question:
    choices = [Choice(buy, f"Buy {buy.card} for {city.called(buy.reckoner)}") for buy in equipment.purchases(city)]
    if city.money >= equipment.RANSOM:
        stolen = equipment.kinds_of_dice(city, stolen=True)
        choices += (Choice(BuyBack(*die), f"Buy back {_whose_die(city, *die)}, $2") for die in stolen)
    if equipment.may_redeal(city):
        choices.append(Choice(Redeal(), "Deal four new cards, $1"))
    done = Choice(Next(), "Done buying")
    prompt = f"The team has ${city.money} to spend."
    return Question(f"{city.round}/buy", prompt, (*choices, done), confirm=done, shared=True)


def _steal(city: City) -> Question:
    dice = equipment.kinds_of_dice(city, stolen=False)
    choices = tuple(Choice(GiveUp(*die), f"Give up {_whose_die(city, *die)}") for die in dice)
    prompt = f"The base is found. Give up {count(city.dice_owed, 'die', 'dice')}."
    return Question(f"{city.round}/steal", prompt, choices, shared=True)


def _whose_die(city: City, who: int, index: int) -> str:
    double = city.team[who].dice[index].double
    return f"{city.called(who)}'s {f'double {face_name(double)}' if double else 'white'} die"
