"""Talisman on the Dungeon! board, as the engine sees it."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from msgspec.structs import asdict

from companion.engine import Action, Game, IllegalAction, Roll, Seat, Step

from . import (
    combat,
    corrections,
    death,
    encounter,
    invariants,
    movement,
    odds,
    questions,
    rooms,
    turn,
    view,
    voice,
    words,
)
from . import moves as do
from .bot import choose
from .events import EVENTS, Began
from .pack import DungeonPack, check_pack, check_playable
from .practice import PRACTICE
from .state import CORRIDOR, ENTRANCE, Delve, DelveOptions, Fight, Hero, Space


class TalismanDungeon(Game[Delve]):
    id = "talisman-dungeon"
    title = "Talisman Dungeon"
    blurb = "Talisman's heroes on the Dungeon! board: fight, loot and get out."
    min_players, max_players = 1, 6
    modes = MappingProxyType(
        {
            "box": ("With your real deck", "You draw the cards. The app keeps the sheets, and remembers the rooms."),
            "full": ("From a pack", "The app draws the cards. The practice pack needs no board either."),
        }
    )
    state_type = Delve
    options_type = DelveOptions
    action_types = do.ACTIONS
    event_types = EVENTS
    practice_pack = PRACTICE
    has_secrets = False

    ask = staticmethod(questions.ask)
    view = staticmethod(view.view)
    deal = staticmethod(encounter.deal)
    result = staticmethod(turn.result)
    tell = staticmethod(words.tell)
    call = staticmethod(voice.call)
    cue = staticmethod(voice.cue)
    fields = staticmethod(corrections.fields)
    settle = staticmethod(corrections.settle)
    slip = staticmethod(death.slip)
    check = staticmethod(invariants.check)
    check_pack = staticmethod(check_pack)
    take_up = staticmethod(rooms.take_up)
    bot = staticmethod(choose)

    def start(self, names: tuple[str, ...], options: DelveOptions, pack: DungeonPack) -> Step[Delve]:
        if options.mode == "full":
            check_playable(pack)
        rooms = tuple(Space(**asdict(room)) for room in pack.rooms)
        delve = Delve(names=names, options=options, pack=pack, heroes=(Hero(),) * len(names), rooms=rooms)
        return Step(delve, (Began(delve.box),))

    def apply(self, state: Delve, seat: Seat, action: Action) -> Step[Delve]:
        if state.heroes[seat].status in ("new", "dead"):
            step = _set_up(state, seat, action)
        elif state.fight:
            step = _fight(state, state.fight, action)
        else:
            step = _explore(state, seat, action)
        if step is None:
            question = self.ask(state, seat)
            raise IllegalAction(f"That cannot be done now. {question.prompt if question else ''}")
        return step

    def edit(self, state: Delve, edit: Any) -> Step[Delve]:
        match edit:
            case do.SetUp():
                return corrections.set_up(state, edit)
            case do.Photograph(picture):
                return rooms.photograph(state, picture)
            case do.PinRoom():
                return rooms.pin_room(state, edit)
            case do.AddRoom():
                return rooms.pin_new_room(state, edit)
        return super().edit(state, edit)

    def advise(self, state: Delve, seat: Seat, topic: str) -> Any:
        if topic != "odds":
            return super().advise(state, seat, topic)
        return {"fight": state.fight and odds.of_fight(state, state.fight), "door": odds.of_door(state, seat)}

    def progress(self, state: Delve) -> str:
        return f"Turn {state.turns}"

    def course(self, state: Delve) -> Mapping[str, int]:
        sheets = zip(state.names, state.heroes, strict=True)
        treasures = {f"{name}'s treasures": len(hero.objects) for name, hero in sheets}
        return {"Grave markers": sum(room.grave for room in state.rooms), **treasures}


def _set_up(delve: Delve, seat: Seat, action: Action) -> Step[Delve] | None:
    match action:
        case do.Choose(index) if 0 <= index < len(delve.pack.characters):
            return turn.enter(delve, seat, delve.pack.characters[index])
        case do.Enter():
            return turn.enter_with_sheet(delve, seat, action)
        case do.Retire():
            return turn.retire(delve, seat)
    return None


def _explore(delve: Delve, seat: Seat, action: Action) -> Step[Delve] | None:
    match delve.phase, action:
        case "roll", Roll((die,)):
            return movement.roll(delve, int(die))
        case "roll", do.Trade():
            return turn.trade(delve)
        case "roll", do.Leave():
            return turn.leave(delve)
        case "tally", do.Tally(treasures) if delve.box:
            return turn.tally(delve, treasures)
        case "move", do.Corridor(depth, quiet):
            return encounter.pass_quietly(delve) if quiet else encounter.arrive(delve, CORRIDOR, depth)
        case "move", do.Entrance():
            return encounter.arrive(delve, ENTRANCE)
        case "move", do.Visit(at):
            return movement.visit(delve, at)
        case "move", do.Discover() as found:
            return movement.discover(delve, found)
        case "move", do.Door():
            return movement.try_door(delve)
        case "door", Roll((die,)):
            return movement.roll_for_door(delve, int(die))
        case "meet", do.Meet(trait, value):
            return encounter.meet(delve, trait, value)
        case "meet", do.Attack(rival, trait):
            return combat.attack(delve, rival, trait)
        case "meet", do.GoOn():
            return encounter.explore(delve)
        case "keep", do.Keep(card):
            return encounter.keep(delve, card)
        case "drop", do.Drop(card):
            return turn.drop(delve, seat, card)
        case "drop", do.CarryMore():
            return turn.carry_more(delve, seat)
    return None


def _fight(delve: Delve, fight: Fight, action: Action) -> Step[Delve] | None:
    match delve.phase, action:
        case "fight", Roll(dice):
            return combat.throw(delve, fight, [int(die) for die in dice])
        case "fight" | "verdict", do.Meet(trait, value):
            return encounter.meet(delve, trait, value)
        case "fight" | "verdict", do.Evade():
            return combat.evade(delve, fight)
        case "verdict", do.Reroll(die):
            return combat.reroll(delve, fight, die == "own")
        case "verdict", do.Accept() as how:
            return combat.accept(delve, fight, how)
        case "prize", do.Take() as taken:
            return combat.take(delve, fight, taken)
    return None
