"""What a game is: state, actions, chance, views, corrections and packs. Nothing here does I/O."""

from .amending import LONGEST_RUN, Played, Replay, corrected, last_mattered, what_differs, withheld
from .asking import Answer, Ask, Key, Value, keys_for
from .corrections import StepMended, fields_of, side_effects
from .documents import convert, plain, read_json, read_json_lazily
from .drafts import KEY, Draft, draft_of, keyed, without_keys
from .errors import IllegalAction, Invalid, Refusal, Stale, Unreadable
from .fields import Field, Flag, ListOf, Number, OneOf, Text
from .game import Game
from .merging import Change, applied, differences, in_words, merge, same, standing
from .model import (
    Action,
    Amended,
    Correct,
    Edit,
    Event,
    Face,
    Mend,
    Model,
    Name,
    Options,
    Pack,
    Random,
    Result,
    Roll,
    Seat,
    State,
    Step,
    TakeUp,
    pack_of,
)
from .packs import checked_pack, pack_document, read_pack, write_pack
from .paths import changed, without
from .playing import Position, awaited, begin, called, play, questions, read_action, read_events, sentences
from .question import Choice, Dice, Die, Question, Slip
from .simulate import playout
from .words import count, listed, player_names, spoken, tidy

__all__ = [
    "KEY", "LONGEST_RUN", "Action", "Amended", "Answer", "Ask", "Change", "Choice", "Correct", "Dice", "Die", "Draft",
    "Edit", "Event", "Face", "Field", "Flag", "Game", "IllegalAction", "Invalid", "Key", "ListOf", "Mend", "Model",
    "Name", "Number", "OneOf", "Options", "Pack", "Played", "Position", "Question", "Random", "Refusal", "Replay",
    "Result", "Roll", "Seat", "Slip", "Stale", "State", "Step", "StepMended", "TakeUp", "Text", "Unreadable", "Value",
    "applied", "awaited", "begin", "called", "changed", "checked_pack", "convert", "corrected", "count", "differences",
    "draft_of", "fields_of", "in_words", "keyed", "keys_for", "last_mattered", "listed", "merge", "pack_document",
    "pack_of", "plain", "play", "player_names", "playout", "questions", "read_action", "read_events", "read_json",
    "read_json_lazily", "read_pack", "same", "sentences", "spoken", "side_effects", "standing", "tidy", "what_differs",
    "withheld", "without", "without_keys", "write_pack",
]  # fmt: skip
