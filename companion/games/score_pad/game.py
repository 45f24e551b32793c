"""The score pad, as the engine sees it."""

import random
from collections.abc import Mapping
from types import MappingProxyType

from msgspec.structs import replace

from companion.engine import Action, Game, Invalid, Question, Random, Result, Roll, Seat, Step, tidy

from . import corrections, moves, questions, rolling, turns, view, words
from .formulas import summed
from .sheet import Sheet, check_sheet
from .shipped import PRACTICE, SHEETS
from .state import Pad, PadOptions


class ScorePad(Game[Pad]):
    id = "score-pad"
    title = "Score pad"
    blurb = "Sheets for Yatzy, Farkle, Hearts or any other game, and dice that score themselves."
    min_players, max_players = 1, 8
    modes = MappingProxyType({"box": ("Beside any box", "")})
    has_secrets = False
    follows_pack_order = True
    state_type = Pad
    options_type = PadOptions
    action_types = moves.ACTIONS
    event_types = moves.EVENTS
    practice_pack = PRACTICE
    shipped_packs = MappingProxyType(SHEETS)
    pack_word, without_pack = "sheet", "A plain pad"

    ask = staticmethod(questions.ask)
    edit = staticmethod(turns.write)
    settle = staticmethod(turns.settle)
    tell = staticmethod(words.tell)
    call = staticmethod(words.call)
    cue = staticmethod(words.cue)
    fields = staticmethod(corrections.fields)
    mends = staticmethod(corrections.mends)
    take_up_whole = staticmethod(corrections.take_up)
    own_options = staticmethod(corrections.own_options)
    check = staticmethod(corrections.check)
    check_pack = staticmethod(check_sheet)
    view = staticmethod(view.view)

    def start(self, names: tuple[str, ...], options: PadOptions, sheet: Sheet | None) -> Step[Pad]:
        starts = tuple(each.start for each in sheet.counters) if sheet else (0,) * len(options.counter_names())
        if sheet:
            if sheet.teams > len(names):
                raise Invalid(f"{sheet.name} is for {sheet.teams} teams, so it takes at least {sheet.teams} players.")
            given = {name: getattr(options, name) or getattr(sheet, name) for name in ("low_wins", "rounds", "target")}
            options = replace(options, title=options.title or sheet.name, dice=sheet.dice, sides=sheet.sides, **given)
        rows = len(sheet.rows) if sheet else 0
        pad = Pad(options, ((None,) * len(names),) * (rows or 1), (starts,) * len(names), pack=sheet, names=names)
        return Step(pad, (moves.RoundBegan(1),))

    def apply(self, pad: Pad, seat: Seat, action: Action) -> Step[Pad]:
        match action:
            case Roll(faces):
                return rolling.roll(pad, tuple(map(int, faces)))
            case moves.Hold(die):
                return rolling.hold(pad, die)
            case moves.Kept(dice):
                return rolling.keep(pad, dice)
            case moves.Take(row):
                return rolling.take(pad, row)
            case moves.Bank():
                return rolling.bank(pad)
            case moves.Score(points):
                return turns.score(pad, next(iter(pad.open_rows(seat)), len(pad.rounds) - 1), seat, summed(points))
        return turns.finish(pad)

    def result(self, pad: Pad) -> Result | None:
        if not pad.over:
            return None
        full = not any(map(pad.open_rows, range(len(pad.names))))
        played_out = full and (pad.by_rows or 0 < pad.options.rounds <= len(pad.rounds))
        ending = "target reached" if turns.has_reached(pad) else "last round" if played_out else "stopped"
        return Result(pad.scores, pad.leaders, ending)

    def advise(self, pad: Pad, seat: Seat, topic: str) -> object:
        return view.odds(pad) if topic == "odds" else super().advise(pad, seat, topic)

    def bot(self, pad: Pad, seat: Seat, question: Question, rng: random.Random) -> Action:
        best = question.second or question.confirm
        if pad.sheet.push or rolling.offers(pad) or pad.hand.unplaced or not best:
            return (
                Random() if question.dice and (not best or rng.random() < 0.5) else (best or question.choices[0]).action
            )
        return (
            moves.Finish()
            if not pad.by_rows and len(pad.rounds) > (pad.options.rounds or 5)
            else moves.Score(rng.randint(0, 20))
        )

    def course(self, pad: Pad) -> Mapping[str, int]:
        return {f"{name}'s score": total for name, total in zip(pad.names, pad.totals, strict=True)}

    def progress(self, pad: Pad) -> str:
        if pad.by_rows:
            return f"{sum(len(pad.open_rows(seat)) for seat in range(len(pad.names)))} cells to go"
        return f"Round {len(pad.rounds)}" + (f" of {pad.last_round}" if pad.last_round else "")

    def options_in(self, pad: Pad) -> PadOptions:
        return pad.options

    def called(self, options: Mapping[str, object]) -> str:
        return tidy(str(options.get("title", ""))) or self.title

    def low_wins(self, options: Mapping[str, object]) -> bool:
        return bool(options.get("low_wins"))
