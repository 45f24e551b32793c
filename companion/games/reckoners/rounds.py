"""Rules 1, 2 and 12, and the order of a round in each way to play."""

import random

from msgspec.structs import replace

from companion.engine import Event, IllegalAction, Invalid, Seat, Stale, Step, count

from . import equipment, rolling, spending
from .city import before_phase, play_phase
from .events import Arrived, Began, Chose, Ended, Placed, Reached, Reopened, Reshuffled, TookBack
from .needs import pressing
from .pack import MOST_RECKONERS, ReckonersPack, check_pack
from .position import HIGHEST, clockwise
from .reading import fit_brackets, seat_epic
from .state import MOST_ROUNDS, City, CityOptions, Cube, District, Reckoner


def set_up(names: tuple[str, ...], options: CityOptions, pack: ReckonersPack) -> City:
    """Rule 1."""
    reckoners = len(names) * (2 if options.two_each or len(names) == 1 else 1)
    if reckoners > MOST_RECKONERS:
        raise Invalid("Only one, two or three players can run two Reckoners each.")
    check_pack(pack)
    city = City(options, pack, (District(bracket=3),) * (reckoners + 1), names=names)
    if city.full:
        check_enough(pack, reckoners)
        city = replace(city, team=(Reckoner(),) * reckoners)
    elif city.on_screen:
        city = replace(city, standing=(None,) * reckoners)
    return fit_brackets(city).with_steelheart(research=city.board.research if city.tracked else None)


def check_enough(pack: ReckonersPack, reckoners: int) -> None:
    epics = sum(card.complete for card in pack.epics)
    for has, wanted, what in ((len(pack.reckoners), reckoners, "Reckoner"), (epics, reckoners + 1, "complete Epic")):
        if has < wanted:
            raise Invalid(
                f"This full game takes {count(wanted, what)}, and “{pack.name}” has {has}. "
                "Add to it, use the practice pack, or play with your own cards and dice."
            )


def deal(city: City, rng: random.Random) -> Step[City] | None:
    """No deck has an order: each card is drawn at random when it is needed, so there is nothing to keep secret."""
    if city.stage == "new":
        district = rng.randrange(len(city.districts))
        city = replace(city.with_steelheart(district=district), stage="choose" if city.full else "set-up")
        return Step(city, (Began(len(city.districts), district),))
    if not city.full:
        return None
    for index in clockwise(city.steelheart.district, len(city.districts)):
        if city.districts[index].epic is None:
            return _draw_epic(city, index, rng)
    return equipment.refill(city, rng)


def _draw_epic(city: City, index: int, rng: random.Random) -> Step[City]:
    """Rule 12."""
    in_play = {district.epic for district in city.districts}
    cards = [card for card in city.pack.epics if card.complete and card.name not in in_play]
    deck = [card for card in cards if card.name not in city.discards]
    card = rng.choice(deck or cards)
    city = seat_epic(city if deck else replace(city, discards=()), index, card)
    step = Step(city, (Arrived(card.name, index, city.districts[index].bracket),))
    return step if deck else step.after(Reshuffled())


def choosing(city: City, seat: Seat) -> int | None:
    return next((who for who in city.run_by(seat) if city.team[who].character is None), None)


def placing(city: City, seat: Seat) -> int | None:
    return next((who for who in city.run_by(seat) if city.team[who].district is None), None)


def choose(city: City, seat: Seat, who: int, name: str) -> Step[City]:
    """Rule 1: three coloured dice, three white dice and a plan token."""
    character = next((each for each in city.pack.reckoners if each.name == name), None)
    if character is None or any(reckoner.character == name for reckoner in city.team):
        raise IllegalAction(f"{name} is not free to be played.")
    extra = (Cube(character.ability.die),) if character.ability.die else ()
    dice = (*(Cube(character.double),) * 3, *(Cube(),) * 3, *extra)
    return Step(city.with_reckoner(who, character=name, dice=dice, plans=1), (Chose(seat, name),))


def place(city: City, who: int, district: int) -> Step[City]:
    if district >= len(city.districts):
        raise IllegalAction(f"The districts are 0 to {len(city.districts) - 1}.")
    return Step(city.with_reckoner(who, district=district), (Placed(city.called(who), district),))


def take_back(city: City, seat: Seat) -> Step[City]:
    if city.stage == "roll":
        if (who := rolling.kept_early(city, seat)) is None:
            raise IllegalAction("A roll cannot be taken back.")
        return Step(rolling.reopen(city, who), (TookBack(seat),))
    for who in city.run_by(seat):
        cleared = {"character": None, "dice": (), "equipment": ()} if city.stage == "choose" else {"district": None}
        city = city.with_reckoner(who, **cleared)
    return Step(city, (TookBack(seat),))


def next_stage(city: City) -> Step[City]:
    """The team says that it has finished a step."""
    match city.stage:
        case "set-up":
            return _begin_prologue(city)
        case "checklist":
            return _begin_round(city)
        case "board" if city.on_screen and any(district.defeated for district in city.districts):
            return spending.collect_rewards(replace(city, report=None))
        case "buy" if city.round == 0:
            return Step(replace(city, stage="place"))
    return _begin_epic_phase(city)


def steelheart_rolled(city: City, die: int) -> Step[City]:
    step = play_phase(city, die)
    after = step.state
    if city.on_the_board:
        return Step(replace(after, stage="checklist", thrown=None), step.events)
    if city.on_screen:
        return step if after.over else step.then(_begin_round)
    if city.stage == "prologue":
        return _begin_buying(after).after(*step.events)
    owed = min(after.report.dice_lost if after.report else 0, HIGHEST)
    return Step(replace(after, stage="steal", dice_owed=owed), step.events)


def reopen(city: City, round_number: int) -> Step[City]:
    if not city.on_the_board or not round_number:
        raise IllegalAction("Only an Epic phase on the real board is run again. The log can mend any step.")
    if city.stage != "checklist" or city.report is None or city.round != round_number:
        raise Stale("That checklist is no longer open. The log can mend any step.")
    before = before_phase(city, city.report)
    return Step(replace(before, stage="board", report=None, thrown=city.report.die), (Reopened(),))


def advance(step: Step[City]) -> Step[City]:
    """Take every step that needs nobody, and tell the end of the game."""
    while not step.state.over:
        due = _due(step.state)
        if due is None:
            return step
        step = due.after(*step.events)
    ended: tuple[Event, ...] = (Ended(step.state.won),)
    return Step(step.state, step.events + ended)


def _due(city: City) -> Step[City] | None:
    seats = range(len(city.names))
    match city.stage:
        case "choose" if all(choosing(city, seat) is None for seat in seats):
            return _begin_prologue(city)
        case "place" if all(placing(city, seat) is None for seat in seats):
            return _begin_round(city)
        case "roll" if all(rolling.rolling(city, seat) is None for seat in seats):
            return Step(replace(rolling.close(city), stage="spend", report=None), (Reached("spend", city.round),))
        case "spend" | "reward" if city.unspent:
            return spending.spend_the_obvious(city)
        case "spend" if all(spending.finished(city, who) for who in range(len(city.team))):
            return spending.collect_rewards(city)
        case "reward":
            return _begin_buying(city)
        case "steal" if not city.dice_owed or not equipment.kinds_of_dice(city, stolen=False):
            return _begin_round(city)
        case "phase" if any(district.defeated for district in city.districts):
            return Step(_clear_defeated(city))
        case "phase" if city.thrown and not pressing(city):
            return steelheart_rolled(city, city.thrown)
    return None


def _begin_prologue(city: City) -> Step[City]:
    return Step(replace(city, stage="prologue"), (Reached("prologue", 0),))


def _begin_buying(city: City) -> Step[City]:
    return Step(replace(city, stage="buy"), (Reached("buy", city.round),))


def _begin_round(city: City) -> Step[City]:
    number = min(city.round + 1, MOST_ROUNDS)
    stage, report = "roll" if city.full else "board", None if city.on_the_board else city.report
    city = replace(city, stage=stage, round=number, report=report, team=tuple(map(_rested, city.team)))
    districts = tuple(replace(each, barricaded=each.barricades > 0) for each in city.districts)
    return Step(replace(city, districts=districts, dice_owed=0, tray=0), (Reached("reckoners", number),))


def _rested(reckoner: Reckoner) -> Reckoner:
    """Dice come back, cards are ready again, and last round's plan tokens can be spent."""
    dice = tuple(die if die.status == "stolen" else Cube(die.double) for die in reckoner.dice)
    plans = min(reckoner.plans + reckoner.new_plans, HIGHEST)
    return Reckoner(reckoner.character, reckoner.district, dice, plans=plans, equipment=reckoner.equipment)


def _begin_epic_phase(city: City) -> Step[City]:
    return Step(replace(city, stage="phase", report=None), (Reached("phase", city.round),))


def _clear_defeated(city: City) -> City:
    """Rule 12: the defeated are discarded, and each new Epic will show 1 symbol."""
    gone = tuple(each.epic for each in city.districts if each.defeated and each.epic)
    districts = tuple(
        District(fresh=True, enforcement=each.enforcement, barricades=each.barricades) if each.defeated else each
        for each in city.districts
    )
    return replace(city, districts=districts, discards=tuple(dict.fromkeys(city.discards + gone)))
