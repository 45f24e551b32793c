"""The pad's few rules: turns go round, each ends with a score, and the best total wins."""

import random
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from types import MappingProxyType

from msgspec.structs import replace

from companion.engine import (
    Action,
    Choice,
    Correct,
    Dice,
    Die,
    Event,
    Field,
    Flag,
    Game,
    IllegalAction,
    Number,
    OneOf,
    Question,
    Result,
    Roll,
    Seat,
    Step,
    changed,
    listed,
    tidy,
)

from .state import LIMIT, MOST_DICE, MOST_ROUNDS, Finish, Finished, Pad, PadOptions, Rolled, RoundBegan, Score, Scored
from .view import view


class ScorePad(Game[Pad]):
    id = "score-pad"
    title = "Score pad"
    blurb = "Rounds, counters, turn order and dice for any other game."
    min_players, max_players = 1, 8
    modes = MappingProxyType({"box": ("Beside any box", "")})
    state_type = Pad
    options_type = PadOptions
    action_types = (Score, Finish)
    event_types = (RoundBegan, Rolled, Scored, Finished)
    has_secrets = False

    view = staticmethod(view)

    def start(self, names: tuple[str, ...], options: PadOptions, pack: None) -> Step[Pad]:
        counters = ((0,) * len(options.counter_names()),) * len(names)
        return Step(Pad(options, ((None,) * len(names),), counters, names=names), (RoundBegan(1),))

    def ask(self, pad: Pad, seat: Seat) -> Question | None:
        if seat != pad.turn or pad.over:
            return None
        key, nothing = f"{len(pad.rounds)}/{pad.throws}", Choice(Score(0), "No points")
        dice = Dice(f"{key}/{seat}", (Die(),) * pad.options.dice, any_number=True) if pad.options.dice else None
        return Question(
            key,
            f"Points for round {len(pad.rounds)}?",
            (nothing, Choice(Finish(), "End the game")),
            dice,
            confirm=None if dice else nothing,
            second=nothing if dice else None,
            shared=True,
        )

    def apply(self, pad: Pad, seat: Seat, action: Action) -> Step[Pad]:
        match action:
            case Roll(faces):
                dice = tuple(map(int, faces))
                return Step(replace(pad, last_roll=dice, throws=pad.throws + 1), (Rolled(seat, dice),))
            case Score(points):
                pad = changed(pad, f"rounds.{len(pad.rounds) - 1}.{seat}", points)
                return _pass_turn(pad).after(Scored(seat, points, pad.totals[seat]))
        return _finish(pad)

    def result(self, pad: Pad) -> Result | None:
        played_out = 0 < pad.options.rounds <= len(pad.rounds) and None not in pad.rounds[-1]
        return Result(pad.totals, pad.leaders, "last round" if played_out else "stopped") if pad.over else None

    def tell(self, event: Event, names: Sequence[str]) -> str:
        match event:
            case RoundBegan(number):
                return f"Round {number} begins."
            case Rolled(seat, dice):
                return f"{names[seat]} rolls {listed(dice)}" + (f": {sum(dice)} in all." if len(dice) > 1 else ".")
            case Scored(seat, points, total):
                return f"{names[seat]} scores {points}, and has {total}."
            case Finished(winners, score):
                who = listed(names[seat] for seat in winners)
                return f"{who} {'wins' if len(winners) == 1 else 'share the win'} with {score}."
        raise TypeError(event)

    def fields(self, pad: Pad) -> Iterator[Field[Pad]]:
        yield Field("turn", "Whose turn", OneOf(tuple(enumerate(pad.names))))
        yield Field("options.rounds", "Rounds (0 for no limit)", Number(0, MOST_ROUNDS))
        yield Field("options.dice", "Dice", Number(0, MOST_DICE))
        yield Field("over", "The game is over", Flag(), put=_set_over)
        for seat, name in enumerate(pad.names):
            for index, counter in enumerate(pad.options.counter_names()):
                yield Field(
                    f"counters.{seat}.{index}",
                    counter,
                    Number(-LIMIT, LIMIT),
                    name,
                    tally=True,
                    tell=partial(_counted, name, counter),
                )
            for row in range(len(pad.rounds)):
                label = f"Round {row + 1}"
                yield Field(f"rounds.{row}.{seat}", label, Number(-LIMIT, LIMIT), name, get=partial(_cell, row, seat))

    def mends(self, pad: Pad) -> Iterator[Choice]:
        if pad.over and len(pad.rounds) < MOST_ROUNDS:
            yield Choice(Correct("over", True, False), "Play on" if None in pad.rounds[-1] else "Play one more round")

    def check(self, pad: Pad) -> None:
        seats, counters = len(pad.names), len(pad.options.counter_names())
        rows_fit = 1 <= len(pad.rounds) <= MOST_ROUNDS and all(len(row) == seats for row in pad.rounds)
        if not (rows_fit and [len(each) for each in pad.counters] == [counters] * seats and 0 <= pad.turn < seats):
            raise IllegalAction("The pad's columns do not match its players.")

    def bot(self, pad: Pad, seat: Seat, question: Question, rng: random.Random) -> Action:
        return Finish() if len(pad.rounds) > (pad.options.rounds or 5) else Score(rng.randint(0, 20))

    def course(self, pad: Pad) -> Mapping[str, int]:
        return {f"{name}'s score": total for name, total in zip(pad.names, pad.totals, strict=True)}

    def progress(self, pad: Pad) -> str:
        return f"Round {len(pad.rounds)}" + (f" of {pad.last_round}" if pad.last_round else "")

    def called(self, options: Mapping[str, object]) -> str:
        return tidy(str(options.get("title", ""))) or self.title

    def low_wins(self, options: Mapping[str, object]) -> bool:
        return bool(options.get("low_wins"))


def _counted(name: str, counter: str, old: int, new: int) -> str:
    return f"{name}'s {counter}: {new - old:+}, to {new}."


def _set_over(pad: Pad, over: bool) -> Pad:
    """A game that was played out goes on with a new round."""
    if over or None in pad.rounds[-1]:
        return replace(pad, over=over)
    if len(pad.rounds) == MOST_ROUNDS:
        raise IllegalAction(f"The pad has room for {MOST_ROUNDS} rounds.")
    return replace(
        pad, over=False, rounds=(*pad.rounds, (None,) * len(pad.names)), turn=(pad.turn + 1) % len(pad.names)
    )


def _cell(row: int, seat: Seat, pad: Pad) -> int:
    return pad.rounds[row][seat] or 0


def _pass_turn(pad: Pad) -> Step[Pad]:
    """Clockwise to the next seat with no points in this round; when there is none, to a new round."""
    seats = len(pad.names)
    clockwise = [(pad.turn + step) % seats for step in range(1, seats + 1)]
    pad = replace(pad, last_roll=())
    if waiting := [seat for seat in clockwise if pad.rounds[-1][seat] is None]:
        return Step(replace(pad, turn=waiting[0]))
    if len(pad.rounds) >= (pad.options.rounds or MOST_ROUNDS):
        return _finish(pad)
    after = replace(pad, rounds=(*pad.rounds, (None,) * seats), turn=clockwise[0])
    return Step(after, (RoundBegan(len(after.rounds)),))


def _finish(pad: Pad) -> Step[Pad]:
    winners = pad.leaders
    return Step(replace(pad, over=True), (Finished(winners, pad.totals[winners[0]]),))
