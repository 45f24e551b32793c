"""What every screen shows. The game is co-operative and no deck has an order, so nothing is secret."""

from typing import Literal

from msgspec.structs import asdict, astuple, replace

from companion.engine import Ask, Key, Model, Seat, count

from .forecast import Forecast, forecast
from .moves import Answer
from .needs import About, about, needs
from .pack import Card, Difficulty, Supply
from .state import Change, City, Cube, District, Report, Stage, Unspent
from .symbols import TRACKS, DieSymbol, Effect, RowSymbol, TrackName
from .words import card_text, happened, rewards_named

_FORECAST_IN = ("board", "roll", "spend", "reward", "buy", "phase")


class SupplyView(Supply, frozen=True, omit_defaults=False): ...


class CubeView(Cube, frozen=True, omit_defaults=False): ...


class DistrictView(District, frozen=True, kw_only=True, omit_defaults=False):
    slots: tuple[RowSymbol, ...]
    spaces: int | None
    overflow: RowSymbol
    weakened_health: int | None
    rewards: str | None


class TrackView(Model, frozen=True):
    name: TrackName
    slots: tuple[int, ...]
    spaces: int | None
    bracket: int
    overflow: RowSymbol


class SteelheartView(Model, frozen=True):
    district: int
    research: int | None
    health: int | None
    starting_research: int | None
    group_size: int | None
    tracks: list[TrackView]


class AskView(Model, frozen=True):
    """An open `Ask`, in the API's words."""

    name: str
    about: About
    kind: Literal["epic", "symbol", "number"]
    prompt: str
    keys: tuple[Key, ...]
    others: tuple[int, int] | None

    @property
    def ask(self) -> Ask:
        kind: Literal["name", "key", "number"] = (
            "name" if self.kind == "epic" else "key" if self.kind == "symbol" else "number"
        )
        return Ask(Answer(self.name), kind, self.prompt, self.keys, self.others)


class CardView(Model, frozen=True):
    name: str
    use: str
    gives: tuple[Effect, ...]
    die: DieSymbol | None
    text: str
    cost: int | None
    used: bool | None


class CharacterView(Model, frozen=True):
    name: str
    double: DieSymbol
    ability: CardView


class ReckonerView(Model, frozen=True):
    seat: Seat
    called: str
    character: str | None
    district: int | None
    dice: list[CubeView]
    rolls: int
    plans: int
    new_plans: int
    cards: list[CardView]
    picked: int | Literal["plan"] | None
    done: bool


class Line(Model, frozen=True):
    """A line of the checklist. Each thing to `do` is an icon and its words."""

    line: int
    about: int | Literal["steelheart", "team"]
    title: str
    do: list[tuple[str, str]]
    ticked: bool
    fortified: int | None = None
    failed: int | None = None


class Checklist(Model, frozen=True):
    lines: list[Line]
    population_lost: int
    dice_lost: int
    steps: list[str]


class CityView(Model, frozen=True):
    mode: Literal["box", "full"]
    stage: Stage
    round: int
    difficulty: Difficulty
    practice: bool
    tracked: bool
    won: bool
    population: int
    base: int
    supply: SupplyView
    districts: list[DistrictView]
    steelheart: SteelheartView
    needs: list[AskView]
    #: Each Epic's row, while the table is asked which one it has drawn.
    known: dict[str, tuple[RowSymbol, ...]]
    forecast: Forecast | None
    checklist: Checklist | None
    # The rest is for a full game.
    money: int | None = None
    offer: list[CardView] | None = None
    characters: list[CharacterView] | None = None
    unspent: Unspent | None = None
    dice_owed: int | None = None
    tray: Seat | None = None
    team: list[ReckonerView] | None = None


def view(city: City) -> CityView:
    asks = needs(city)
    forecasts = city.stage in _FORECAST_IN and city.round and not city.over
    seen = CityView(
        mode=city.options.mode,
        stage=city.stage,
        round=city.round,
        difficulty=city.options.difficulty,
        practice=city.pack.practice,
        tracked=city.tracked,
        won=city.won,
        population=city.population,
        base=city.base,
        supply=SupplyView(*astuple(city.pack.supply)),
        districts=[_district(city, index) for index in range(len(city.districts))],
        steelheart=_steelheart(city),
        needs=list(map(_ask, asks)),
        known={card.name: card.slots for card in city.pack.epics} if any(each.kind == "name" for each in asks) else {},
        forecast=forecast(city, all_entered=not asks) if forecasts else None,
        checklist=_checklist(city, city.report) if city.report else None,
    )
    if not city.full:
        return seen
    taken = {reckoner.character for reckoner in city.team}
    free = [each for each in city.pack.reckoners if each.name not in taken and city.stage == "choose"]
    return replace(
        seen,
        money=city.money,
        offer=[_card(card, cost=card.cost) for card in map(city.equipment_card, city.offer)],
        characters=[CharacterView(each.name, each.double, _card(each.ability)) for each in free],
        unspent=city.unspent,
        dice_owed=city.dice_owed,
        tray=city.tray,
        team=[_reckoner(city, who) for who in range(len(city.team))],
    )


def _ask(asked: Ask) -> AskView:
    kind: Literal["epic", "symbol", "number"] = (
        "epic" if asked.kind == "name" else "symbol" if asked.kind == "key" else "number"
    )
    return AskView(asked.need, about(asked), kind, asked.prompt, asked.keys, asked.limits)


def _district(city: City, index: int) -> DistrictView:
    district, card = city.districts[index], city.epic_card(index)
    return DistrictView(
        **asdict(district),
        slots=card.slots,
        spaces=card.spaces,
        overflow=card.overflow,
        weakened_health=card.weakened_health,
        rewards=rewards_named(card.rewards) if city.full else None,
    )


def _steelheart(city: City) -> SteelheartView:
    board, boss = city.board, city.steelheart
    rows = zip(TRACKS, map(board.row, TRACKS), boss.brackets, strict=True)
    tracks = [TrackView(name, row.slots, row.spaces, bracket, row.overflow) for name, row, bracket in rows]
    return SteelheartView(boss.district, boss.research, boss.health, board.research, board.group_size, tracks)


def _card(card: Card, cost: int | None = None, *, used: bool | None = None) -> CardView:
    return CardView(card.name, card.use, card.gives, card.die, card_text(card), cost, used)


def _reckoner(city: City, who: int) -> ReckonerView:
    reckoner = city.team[who]
    return ReckonerView(
        seat=city.seat_of(who),
        called=city.called(who),
        character=reckoner.character,
        district=reckoner.district,
        dice=[CubeView(die.double, die.face, die.status) for die in reckoner.dice],
        rolls=reckoner.rolls,
        plans=reckoner.plans,
        new_plans=reckoner.new_plans,
        cards=[_card(card, used=index in reckoner.used) for index, card in enumerate(city.cards(who))],
        picked=reckoner.picked,
        done=reckoner.done,
    )


def _checklist(city: City, report: Report) -> Checklist:
    """Net, by district. A line with nothing to do is left out."""
    titles = [district.epic or f"District {index + 1}" for index, district in enumerate(city.districts)]
    lines = [
        Line(at, at, titles[at], _district_tasks(change), report.ticked[at], change.fortified, change.failed)
        for at, change in enumerate(report.changes)
    ]
    at = len(lines)
    lines.append(Line(at, "steelheart", "Steelheart", _steelheart_tasks(city, report), report.ticked[at]))
    lines.append(Line(at + 1, "team", "Population and base", _team_tasks(city, report), report.ticked[at + 1]))
    lost = report.population_before - city.population
    return Checklist([line for line in lines if line.do], lost, report.dice_lost, list(map(happened, report.steps)))


def _district_tasks(change: Change) -> list[tuple[str, str]]:
    times = {1: "once", 2: "twice"}.get(change.fortified, f"{change.fortified} times")
    tasks = (
        (change.fresh, "epic", "New Epic"),
        (change.enforcement, "enforcement", f"Add {change.enforcement} enforcement"),
        (change.barricades, "barricade", f"Add {count(change.barricades, 'barricade')}"),
        (change.fortified, "fortify", f"Fortify {times}"),
        (change.research, "research", f"Research to {change.research}"),
        (change.health, "health", f"Health to {change.health}"),
        (change.bracket, "bracket", f"Bracket to {change.bracket}"),
    )
    return [(icon, words) for wanted, icon, words in tasks if wanted]


def _steelheart_tasks(city: City, report: Report) -> list[tuple[str, str]]:
    boss = city.steelheart
    tasks = [(str(track), f"{track.capitalize()} bracket to {boss.bracket(track)}") for track in report.tracks]
    if any(step.what == "moves" for step in report.steps):
        verb = "Move him to" if report.die % len(city.districts) else "He stays in"
        tasks.append(("steelheart", f"{verb} district {boss.district + 1}"))
    return tasks


def _team_tasks(city: City, report: Report) -> list[tuple[str, str]]:
    lost = report.population_before - city.population
    base = f"{count(city.base, 'step')} from the top" if city.base else "the top"
    tasks = (
        (lost > 0, "population", f"Population to {city.population} (−{lost})"),
        (city.base != report.base_before, "base", f"Base marker to {base}"),
        (report.dice_lost, "die", f"Give up {count(report.dice_lost, 'die', 'dice')}"),
    )
    return [(icon, words) for wanted, icon, words in tasks if wanted]
