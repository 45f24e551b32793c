"""The city on screen: the team rolls its real dice, and says only what each symbol was spent on."""

from companion.engine import IllegalAction, Step, changed

from . import spending
from .effects import Aim, aims, carry_out
from .events import Did, Paid, Placed
from .moves import Claim, Pay, Stand, UseSymbol
from .state import City
from .symbols import Effect

_USES: tuple[Effect, ...] = ("contain", "attack-enforcement", "research", "attack-epic", "remove-barricade", "money")


def targets(city: City) -> list[Aim]:
    """Where a tap counts now. The app does not know the team's cards, so every district is within reach."""
    if city.stage == "reward" and city.unspent:
        return spending.unspent_aims(city, city.unspent)
    return [aim for use in _USES for aim in aims(city, None, use, anywhere=True)] if city.stage == "board" else []


def use_symbol(city: City, action: UseSymbol) -> Step[City]:
    _check_step(city, "board", "reward")
    if city.stage == "reward":
        return spending.claim(city, Claim(action.on, action.target))
    if (aim := Aim(action.on, action.target)) not in targets(city):
        raise IllegalAction(spending.NEEDS.get(action.on, "That cannot be aimed there."))
    return carry_out(city, None, aim)


def pay(city: City, action: Pay) -> Step[City]:
    """Rule 11: equipment, a new deal and a stolen die are all on the real table."""
    _check_step(city, "board", "reward", "buy", "phase")
    if (left := city.money - action.amount) < 0:
        raise IllegalAction(f"The team has only ${city.money}.")
    return Step(changed(city, "money", left), (Paid(action.amount, left),))


def stand(city: City, action: Stand) -> Step[City]:
    """Rule 8. Some cards pass barricades, so the table is the judge of them."""
    _check_step(city, "board", "reward", "buy", "phase")
    who, district = action.reckoner, action.district
    if who >= city.reckoners or district > city.reckoners:
        raise IllegalAction(f"The Reckoners are 0 to {city.reckoners - 1}, and the districts 0 to {city.reckoners}.")
    called = city.called(who)
    told = Placed(called, district) if city.standing[who] is None else Did(called, "move", district)
    return Step(changed(city, f"standing.{who}", district), (told,))


def _check_step(city: City, *stages: str) -> None:
    if not city.on_screen:
        raise IllegalAction("That is only for the city on screen.")
    if city.over:
        raise IllegalAction("The game is over. Undo or correct it if that is a mistake.")
    if city.stage not in stages:
        raise IllegalAction("That belongs to the Reckoner phase. If it was forgotten, add it from the log.")
