"""Dungeons, Dice & Danger, as the engine sees it."""

import random
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from msgspec.structs import replace

from companion.engine import (
    Action,
    Field,
    Game,
    IllegalAction,
    Invalid,
    Number,
    Result,
    Roll,
    Seat,
    Step,
    convert,
    listed,
    side_effects,
    tidy,
)

from . import bot, corrections, odds, paper, questions, remarking, round, score, survey, view, voice, words
from .dice import faces_of
from .map import map_of
from .moves import ACTIONS, EVENTS, Amend, Began, Died, Done, EndGame, Enter, Mark, Take, TakeBack, Write
from .pack import Dungeon, Dungeons
from .practice import PRACTICE
from .state import Delve, DelveOptions, Paper, Sheet


def _look_over(document: Any) -> dict[str, Any]:
    """The warnings about one dungeon, for the sheet editor to show while it is traced."""
    dungeon = convert(document, Dungeon, "The dungeon")
    if fault := next(survey.faults(dungeon), None):
        raise Invalid(f"The dungeon, {fault}")
    return {"warnings": [{"text": text, "spaces": ids} for text, ids in survey.warnings(dungeon)]}


class DungeonsDiceDanger(Game[Delve]):
    id = "dungeons-dice-danger"
    title = "Dungeons, Dice & Danger"
    blurb = "Pair the dice, map a dungeon and beat your friends to its monsters."
    min_players, max_players = 1, 4
    modes = MappingProxyType(
        {
            "box": ("Paper sheets", "The app shows every pair of sums, and adds up at the end."),
            "full": ("Phone sheets", "Each phone is a sheet that lights your moves and scores itself."),
        }
    )
    state_type = Delve
    options_type = DelveOptions
    action_types = ACTIONS
    event_types = EVENTS
    practice_pack = PRACTICE
    simultaneous = True
    tools = MappingProxyType({"survey": _look_over})

    ask = staticmethod(questions.ask)
    view = staticmethod(view.view)
    tell = staticmethod(words.tell)
    call = staticmethod(voice.call)
    cue = staticmethod(voice.cue)
    lit = staticmethod(paper.lit)
    fields = staticmethod(corrections.fields)
    check = staticmethod(corrections.check)
    settle = staticmethod(corrections.settle)
    check_pack = staticmethod(survey.check_pack)
    take_up = staticmethod(corrections.take_up)
    bot = staticmethod(bot.bot)

    def start(self, names: tuple[str, ...], options: DelveOptions, pack: Dungeons) -> Step[Delve]:
        """Rule 1."""
        if options.mode == "box":
            papers = (Paper(),) * len(names)
            return Step(Delve(options, replace(pack, dungeons=()), papers=papers, names=names), (Began("", 0),))
        dungeon = _chosen(pack, options.dungeon)
        map_ = map_of(dungeon)
        delve = Delve(
            options,
            replace(pack, dungeons=(dungeon,)),
            sheets=(Sheet((0,) * len(map_.rooms)),) * len(names),
            plans=((),) * len(names),
            firsts=((),) * len(map_.prizes),
            names=names,
        )
        return round.move_on(delve).after(Began(dungeon.name, 0))

    def apply(self, state: Delve, seat: Seat, action: Action) -> Step[Delve]:
        match action, state.on_paper:
            case Roll() as roll, _:
                return round.roll(state, seat, faces_of(roll))
            case Done(), True:
                return paper.set_done(state, seat, True)
            case EndGame(), True:
                return paper.end_game(state)
            case Enter(total, value), True:
                return paper.enter(state, seat, total, value)
            case Died(), True:
                return paper.died(state, seat)
            case TakeBack(), True:
                return paper.take_back(state, seat)
            case TakeBack(), False:
                return round.take_back(state, seat)
            case Write(numbers), False if state.phase == "number":
                return round.write(state, seat, numbers)
            case Mark() | Take() | Done() as step, False if state.phase == "choose":
                return round.choose(state, seat, step)
        asked = self.ask(state, seat)
        raise IllegalAction(f"That is not one of the choices now. {asked.prompt if asked else ''}")

    def edit(self, state: Delve, edit: Amend) -> Step[Delve]:
        step = remarking.amend(state, edit)
        room = state.map.room_of[edit.space]
        marks: Field[Delve] = Field(f"sheets.{edit.player}.marks.{room}", "Marks", Number(0, state.map.boxes[room]))
        return Step(step.state, (*step.events, *side_effects(self, state, step.state, marks)))

    def draw(self, state: Delve, seat: Seat, rng: random.Random) -> Action:
        return Write(tuple(rng.sample(round.unwritten(state.sheets[seat]), len(round.blanks(state, seat)))))

    def result(self, state: Delve) -> Result | None:
        return score.result(state) if state.phase == "over" else None

    def advise(self, state: Delve, seat: Seat, topic: str) -> Any:
        if topic != "odds":
            return super().advise(state, seat, topic)
        if state.on_paper:
            raise Invalid("The odds need phone sheets: the app cannot see a paper one.")
        return odds.odds(state, seat)

    def progress(self, state: Delve) -> str:
        where = "Paper sheets" if state.on_paper else state.pack.dungeons[0].name
        return f"{where}, round {state.round}" if state.round else where

    def uses_pack(self, options: DelveOptions) -> bool:
        return options.mode == "full"

    def course(self, state: Delve) -> Mapping[str, int]:
        if state.on_paper:
            return {}
        return {f"{name}'s score": score.score(state, seat).total for seat, name in enumerate(state.names)}


def _chosen(pack: Dungeons, name: str) -> Dungeon:
    if not pack.dungeons:
        raise Invalid(f"{pack.name} has no dungeon yet. Trace one, or choose the practice pack.")
    wanted = tidy(name).casefold()
    dungeon = next((each for each in pack.dungeons if wanted in ("", each.name.casefold())), None)
    if dungeon is None:
        known = listed(each.name for each in pack.dungeons)
        raise Invalid(f"{pack.name} has no dungeon called “{name}”. It has {known}.")
    if reason := next(survey.faults(dungeon), None) or survey.unplayable(dungeon):
        raise Invalid(f"{dungeon.name} cannot be played yet: {reason}")
    return dungeon
