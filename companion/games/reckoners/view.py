"""What every screen shows. The game is co-operative and no deck has an order, so nothing is secret."""

from typing import Literal

from msgspec.structs import asdict, astuple, replace

from companion.engine import Ask, Key, Model, Seat

from . import on_screen
from .checklist import Checklist, checklist
from .forecast import Forecast, forecast
from .moves import Answer, Target, Use
from .needs import About, Need, card_ask, needs
from .pack import Card, Difficulty, EpicCard, Rewards, Supply
from .playback import Playback, playback
from .reading import unfinished, unread
from .state import City, Cube, District, Stage, Unspent
from .symbols import TRACKS, DieSymbol, Effect, RowSymbol, TrackName
from .words import card_text, rewards_named

_FORECAST_IN = ("board", "roll", "spend", "reward", "buy", "phase")


class SupplyView(Supply, frozen=True, omit_defaults=False): ...


class CubeView(Cube, frozen=True, omit_defaults=False): ...


class DistrictView(District, frozen=True, kw_only=True, omit_defaults=False):
    slots: tuple[RowSymbol, ...]
    spaces: int | None
    overflow: RowSymbol
    weakened_health: int | None
    rewards: str | None
    gives: Rewards
    #: While this way to play wants more of its card: the `need` that takes it whole, and what is known of it.
    card_need: str | None
    card: EpicCard | None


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
    kind: Literal["epic", "row", "number"]
    prompt: str
    keys: tuple[Key, ...]
    others: tuple[int, int] | None

    @property
    def ask(self) -> Ask:
        return Ask(Answer(self.name), "name" if self.kind == "epic" else self.kind, self.prompt, self.keys, self.others)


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


class FigureView(Model, frozen=True):
    seat: Seat
    called: str
    district: int | None


class CityView(Model, frozen=True):
    mode: Literal["box", "full"]
    stage: Stage
    round: int
    difficulty: Difficulty
    practice: bool
    on_screen: bool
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
    #: Those of them that this way to play wants more of.
    unfinished: list[str]
    forecast: Forecast | None
    checklist: Checklist | None
    playback: Playback | None
    #: On screen: where each Reckoner stands, and each symbol that can be spent now, with its target.
    figures: list[FigureView]
    targets: list[tuple[Use, Target]]
    # The rest is for a full game, and `money` and `unspent` for the city on screen too.
    money: int | None = None
    offer: list[CardView] | None = None
    characters: list[CharacterView] | None = None
    unspent: Unspent | None = None
    dice_owed: int | None = None
    tray: Seat | None = None
    team: list[ReckonerView] | None = None


def view(city: City) -> CityView:
    open_needs = needs(city)
    pressing = [need for need in open_needs if need.pressing]
    asks = pressing if city.stage in ("prologue", "phase") else open_needs
    forecasts = city.stage in _FORECAST_IN and city.round and not city.over
    known = city.pack.epics if any(each.ask.kind == "name" for each in asks) else ()
    seen = CityView(
        mode=city.options.mode,
        stage=city.stage,
        round=city.round,
        difficulty=city.options.difficulty,
        practice=city.pack.practice,
        on_screen=city.on_screen,
        tracked=city.tracked,
        won=city.won,
        population=city.population,
        base=city.base,
        supply=SupplyView(*astuple(city.pack.supply)),
        districts=[_district(city, index) for index in range(len(city.districts))],
        steelheart=_steelheart(city),
        needs=list(map(_ask, asks)),
        known={card.name: card.slots for card in known},
        unfinished=[card.name for card in known if unfinished(city, card)],
        forecast=forecast(city, pressing) if forecasts else None,
        checklist=checklist(city, city.report) if city.report and not city.on_screen else None,
        playback=playback(city, city.report) if city.report and not city.on_the_board else None,
        figures=[FigureView(city.seat_of(who), city.called(who), at) for who, at in enumerate(city.standing)],
        targets=[aim[:2] for aim in on_screen.targets(city)] if city.on_screen and not city.over else [],
    )
    if not city.full:
        return replace(seen, money=city.money, unspent=city.unspent) if city.on_screen else seen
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


def _ask(need: Need) -> AskView:
    asked = need.ask
    kind: Literal["epic", "row", "number"] = (
        "epic" if asked.kind == "name" else "row" if asked.kind == "row" else "number"
    )
    return AskView(asked.need, need.about, kind, asked.prompt, asked.keys, asked.limits)


def _district(city: City, index: int) -> DistrictView:
    district, card = city.districts[index], city.epic_card(index)
    wanted = unread(city, index)
    return DistrictView(
        **asdict(district),
        slots=card.slots,
        spaces=card.spaces,
        overflow=card.overflow,
        weakened_health=card.weakened_health,
        rewards=rewards_named(card.rewards) if city.full or card.rewards != Rewards() else None,
        gives=card.rewards,
        card_need=card_ask(city, index).need if wanted else None,
        card=card if wanted and district.epic else None,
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
