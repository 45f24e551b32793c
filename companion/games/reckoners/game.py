"""The Reckoners, as the engine sees it."""

import random
from collections.abc import Mapping
from types import MappingProxyType

from companion.engine import Action, Game, IllegalAction, Result, Roll, Seat, Step

from . import (
    best_use,
    bot,
    corrections,
    endpoint,
    equipment,
    invariants,
    moves,
    on_screen,
    questions,
    rolling,
    rounds,
    spending,
    voice,
    words,
)
from .events import EVENTS
from .pack import ReckonersPack, check_pack
from .practice import PRACTICE_PACK
from .reading import answer
from .state import City, CityOptions
from .symbols import SYMBOLS_ON
from .view import CityView, view


class Reckoners(Game[City]):
    id = "reckoners"
    title = "The Reckoners"
    blurb = "Bring down Steelheart together, with the Epic phase in one press."
    min_players, max_players = 1, 6
    modes = MappingProxyType(
        {
            "box": ("On the real board", "You move the pieces. The app works out the Epic phase as a checklist."),
            "full": ("The full game", "The app runs every rule, with dice from the tray or the phones."),
        }
    )
    symbols = tuple(SYMBOLS_ON)
    has_secrets = False
    state_type = City
    options_type = CityOptions
    action_types = moves.ACTIONS
    event_types = EVENTS
    practice_pack = PRACTICE_PACK
    tools = MappingProxyType({"epic-phase": endpoint.answer})

    ask = staticmethod(questions.ask)
    at_tray = staticmethod(questions.at_tray)
    tell = staticmethod(words.tell)
    call = staticmethod(voice.call)
    cue = staticmethod(voice.cue)
    fields = staticmethod(corrections.fields)
    check = staticmethod(invariants.check)
    check_pack = staticmethod(check_pack)
    take_up = staticmethod(corrections.take_up)
    bot = staticmethod(bot.bot)

    def start(self, names: tuple[str, ...], options: CityOptions, pack: ReckonersPack) -> Step[City]:
        return Step(rounds.set_up(names, options, pack))

    def apply(self, state: City, seat: Seat, action: Action) -> Step[City]:
        return rounds.advance(_act(state, seat, action))

    def deal(self, state: City, rng: random.Random) -> Step[City] | None:
        return rounds.deal(state, rng)

    def edit(self, state: City, edit: moves.AnyEdit) -> Step[City]:
        match edit:
            case moves.UseSymbol():
                return on_screen.use_symbol(state, edit)
            case moves.Pay():
                return on_screen.pay(state, edit)
            case moves.Stand():
                return on_screen.stand(state, edit)
            case moves.Reopen():
                return rounds.reopen(state, edit.round)
        return answer(state, edit)

    def settle(self, state: City) -> Step[City]:
        return rounds.advance(Step(state))

    def result(self, state: City) -> Result | None:
        if not state.over:
            return None
        seats = tuple(range(len(state.names)))
        ending = "Steelheart fell" if state.won else "the population fell"
        return Result((state.population,) * len(seats), seats if state.won else (), ending)

    def view(self, state: City, seen_by: frozenset[Seat]) -> CityView:
        return view(state)

    def advise(self, state: City, seat: Seat, topic: str) -> best_use.BestUse:
        return best_use.advise(state, topic)

    def progress(self, state: City) -> str:
        return f"Round {state.round}, population {state.population}" if state.round else "Setting up"

    def course(self, state: City) -> Mapping[str, int]:
        story = {"Population": state.population, "Enforcement": sum(each.enforcement for each in state.districts)}
        boss = state.steelheart
        if boss.research is not None:
            health = state.board.research or 0 if boss.health is None else boss.health
            story["Steelheart's research and health"] = boss.research + health
        return story


def _act(city: City, seat: Seat, action: Action) -> Step[City]:
    match city.stage, action:
        case "set-up" | "board" | "checklist" | "buy", moves.Next():
            return rounds.next_stage(city)
        case "prologue" | "phase", Roll(dice):
            return rounds.steelheart_rolled(city, int(dice[0]))
        case "choose", moves.Choose(character) if (who := rounds.choosing(city, seat)) is not None:
            return rounds.choose(city, seat, who, character)
        case "place", moves.Place(district) if (who := rounds.placing(city, seat)) is not None:
            return rounds.place(city, who, district)
        case "roll", Roll(dice) if (who := rolling.rolling(city, seat)) is not None:
            return rolling.roll(city, who, dice)
        case "roll", moves.Hold(die) if (who := rolling.rolling(city, seat)) is not None:
            return rolling.hold(city, who, die)
        case "roll", moves.Release(die) if (who := rolling.rolling(city, seat)) is not None:
            return rolling.release(city, who, die)
        case "roll", moves.KeepAll() if (who := rolling.rolling(city, seat)) is not None:
            return rolling.keep_all(city, who)
        case "choose" | "place" | "roll", moves.TakeBack():
            return rounds.take_back(city, seat)
        case "spend", moves.Pick() as pick:
            return spending.pick(city, seat, pick)
        case "spend", moves.Spend() as spend:
            return spending.spend(city, seat, spend)
        case "spend", moves.Done():
            return spending.done(city, seat)
        case "spend" | "reward", moves.Waive():
            return spending.waive(city)
        case "reward", moves.Claim() as claim:
            return spending.claim(city, claim)
        case "buy", moves.Buy() as buy:
            return equipment.buy(city, buy)
        case "buy", moves.Redeal():
            return equipment.redeal(city)
        case "buy", moves.BuyBack() as buy_back:
            return equipment.buy_back(city, buy_back)
        case "steal", moves.GiveUp() as give_up:
            return equipment.give_up(city, give_up)
    question = questions.ask(city, seat)
    raise IllegalAction(f"That belongs to another step. {question.prompt if question else ''}".strip())
