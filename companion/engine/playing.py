"""Playing any game: the checks and the chance that no game has to write for itself."""

import operator
import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, reduce
from typing import Any, Generic

from msgspec.structs import replace

from .asking import Answer
from .corrections import Corrected, PackTakenUp, StepMended, TableRemark, correct, new_result
from .documents import convert
from .errors import IllegalAction, Invalid
from .game import Game
from .model import Action, Amended, Correct, Edit, Event, Options, Pack, Random, Roll, S, Seat, Step, TakeUp
from .packs import checked_pack
from .paths import changed
from .question import Question
from .words import count, listed, player_names


@dataclass(frozen=True, slots=True)
class Position(Generic[S]):
    """A state, with what the app's own chance depends on and the step that led here.

    `draws` counts the draws of each seat, and last those of the table. So `random` after an undo gives the same
    outcome, and the order in which seats act changes nobody's luck.
    """

    state: S
    seed: int
    draws: tuple[int, ...]
    action: Action | None = None
    events: tuple[Event, ...] = ()


def begin(
    game: Game[S], players: Sequence[str], options: Any = None, seed: int = 0, pack: Pack | None = None
) -> Position[S]:
    """Start a game. `options` is a model or JSON. By default `full` has the practice pack, and `box` an empty one."""
    if not game.min_players <= len(players) <= game.max_players:
        fewest = "" if game.min_players == game.max_players else f"{game.min_players} to "
        raise Invalid(f"{game.title} takes {fewest}{count(game.max_players, 'player')}, not {len(players)}.")
    chosen = options if isinstance(options, Options) else convert(options or {}, game.options_type, "The options")
    if pack is None and game.practice_pack is not None and not game.without_pack:
        pack = game.practice_pack if chosen.mode == "full" else type(game.practice_pack)(name="My box")
    step = game.start(player_names(players), chosen, pack)
    return _dealt(game, step, seed, (0,) * (len(players) + 1), None)


def questions(game: Game[S], state: S) -> dict[Seat, Question]:
    """Each seat that may act, with its question."""
    if game.result(state) is not None:
        return {}
    return {seat: asked for seat in range(len(state.names)) if (asked := game.ask(state, seat)) is not None}


def awaited(asked: dict[Seat, Question]) -> list[Seat]:
    return [seat for seat, question in asked.items() if question.waiting]


def play(game: Game[S], position: Position[S], action: Action, seat: Seat | None = None) -> Position[S]:
    """One action and its automatic steps. The seat may be left out for an edit, or if only one is awaited."""
    state, draws = position.state, position.draws
    if isinstance(action, Edit):
        return _dealt(game, _edited(game, state, action), position.seed, draws, action)
    seat, question = _question_for(game, state, seat)
    if isinstance(action, Random):
        rng = _rng(position.seed, seat, draws)
        if question.dice is not None:
            action = question.dice.roll(rng)
        elif question.chance is not None:
            action = game.draw(state, seat, rng)
        else:
            raise IllegalAction(f"Nothing is left to chance now. {question.prompt}")
        step = game.apply(state, seat, action)
        draws = changed(draws, str(seat), draws[seat] + 1)
    else:
        step = _answered(game, state, seat, question, action)
    return _dealt(game, step, position.seed, draws, action)


def drawn_again(game: Game[S], position: Position[S], outcome: Action, seat: Seat) -> Position[S]:
    """Play what the app once rolled or drew for this seat, and count it as a draw again."""
    seat, question = _question_for(game, position.state, seat)
    if isinstance(outcome, Roll) or question.chance is None:
        step = _answered(game, position.state, seat, question, outcome)
    else:
        step = game.apply(position.state, seat, outcome)
    return _dealt(game, step, position.seed, changed(position.draws, str(seat), position.draws[seat] + 1), outcome)


def read_action(game: Game[Any], document: Any) -> Action:
    kinds = _action_types(game)
    kind = document.get("type") if isinstance(document, dict) else None
    if not isinstance(kind, str):
        raise Invalid('An action is an object with a "type".')
    if kind not in kinds:
        raise Invalid(f"{game.title} has no action called {kind!r:.40}.")
    return convert(document, kinds[kind], f"The action “{kind}”")


def read_events(game: Game[Any], document: Any) -> tuple[Event, ...]:
    events: tuple[Event, ...] = convert(document, _events_type(game), "The events")
    return events


def sentences(game: Game[Any], events: Sequence[Event], names: Sequence[str], seen_by: frozenset[Seat]) -> list[str]:
    """The events that these seats may read, in words."""
    return [_told(game, event, names) for event in events if event.secret_of is None or event.secret_of in seen_by]


def called(game: Game[S], state: S, events: Sequence[Event]) -> str:
    """A step's public events for the ear. Those of the engine are said as the log has them."""
    public = [event for event in events if event.secret_of is None]
    own = [event for event in public if isinstance(event, tuple(game.event_types))]
    return " ".join([*(_told(game, event, state.names) for event in public if event not in own), game.call(state, own)])


def _told(game: Game[Any], event: Event, names: Sequence[str]) -> str:
    match event:
        case Corrected(what, old, new):
            return f"{what} changed from {old} to {new}."
        case TableRemark(sentence) | StepMended(sentence):
            return sentence
        case PackTakenUp(changes):
            return " ".join(("The game takes up the edited pack.", *changes))
    return game.tell(event, names)


@cache
def _action_types(game: Game[Any]) -> dict[Any, type[Action]]:
    kinds: list[type[Action]] = [Random, Roll, Answer, Correct, TakeUp, Amended, *game.action_types]
    return {kind.__struct_config__.tag: kind for kind in kinds}


@cache
def _events_type(game: Game[Any]) -> Any:
    return tuple[reduce(operator.or_, game.event_types, Corrected | PackTakenUp | TableRemark | StepMended), ...]  # type: ignore[misc]


def _question_for(game: Game[S], state: S, seat: Seat | None) -> tuple[Seat, Question]:
    if game.result(state) is not None:
        raise IllegalAction("The game is over. Undo or correct it if that is a mistake.")
    if seat is not None and not 0 <= seat < len(state.names):
        raise IllegalAction(f"The seats in this game are 0 to {len(state.names) - 1}.")
    if seat is not None and (question := game.ask(state, seat)) is not None:
        return seat, question
    asked = questions(game, state)
    waiting = awaited(asked)
    who = listed(state.names[each] for each in waiting)
    if seat is not None:
        raise IllegalAction(f"{state.names[seat]} has nothing to do now: the table waits for {who}.")
    if len(waiting) != 1:
        raise IllegalAction(f"The table waits for {who}, so the action must name its seat.")
    return waiting[0], asked[waiting[0]]


def _answered(game: Game[S], state: S, seat: Seat, question: Question, action: Action) -> Step[S]:
    if isinstance(action, Roll):
        if question.dice is None:
            raise IllegalAction(f"No dice are awaited now. {question.prompt}")
        question.dice.sized(len(action.dice)).check(action.dice)
        if action.colours and len(action.colours) != len(action.dice):
            raise IllegalAction("Give one colour a die, or none at all.")
    if isinstance(action, Answer):
        if question.ask is None or question.ask.need != action.need:
            raise IllegalAction(f"That is not being asked now. {question.prompt}")
        action = replace(action, value=question.ask.checked(action.value))
    step = game.apply(state, seat, action)
    if not action.free_form and all(choice.action != action for choice in question.choices):
        raise IllegalAction(f"That is not one of the choices now. {question.prompt}")
    return step


def _edited(game: Game[S], state: S, edit: Edit) -> Step[S]:
    match edit:
        case Correct():
            if not (step := correct(game, state, edit)).events:
                return step
        case Amended(told):
            return Step(state, (StepMended(told),))
        case TakeUp(pack, changes, places) if game.practice_pack is not None:
            step = Step(game.take_up_whole(state, checked_pack(game, pack), places), (PackTakenUp(changes),))
        case TakeUp():
            raise Invalid(f"{game.title} has no packs.")
        case _:
            step = game.edit(state, edit)
    game.check(step.state)
    step = game.settle(step.state).after(*step.events)
    return Step(step.state, (*step.events, *map(TableRemark, new_result(game, state, step.state))))


def _rng(seed: int, drawer: int, draws: tuple[int, ...]) -> random.Random:
    return random.Random(f"{seed}/{drawer}/{draws[drawer]}")


def _dealt(game: Game[S], step: Step[S], seed: int, draws: tuple[int, ...], action: Action | None) -> Position[S]:
    table = len(draws) - 1
    while (dealt := game.deal(step.state, _rng(seed, table, draws))) is not None:
        step = dealt.after(*step.events)
        draws = (*draws[:table], draws[table] + 1)
    return Position(step.state, seed, draws, action, step.events)
