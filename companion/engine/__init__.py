"""What a game is: state, actions, chance, views, corrections and packs. Nothing here does I/O."""

from ._corrections import fields_of
from ._drafts import KEY, Draft, draft_of, keyed, without_keys
from ._errors import IllegalAction, Invalid, Refusal, Stale, Unreadable
from ._fields import Field, Flag, ListOf, Number, OneOf, Text
from ._game import Game
from ._json import convert, plain, read_json, read_json_lazily
from ._merge import Change, applied, differences, in_words, merge, same, standing
from ._model import (
    Action,
    Correct,
    Edit,
    Event,
    Face,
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
)
from ._packs import checked_pack, pack_document, read_pack, write_pack
from ._paths import changed
from ._play import Position, awaited, begin, play, questions, read_action, read_events, sentences
from ._question import Choice, Dice, Die, Question
from ._simulate import playout
from ._words import count, listed, player_names, tidy

__all__ = [
    "KEY", "Action", "Change", "Choice", "Correct", "Dice", "Die", "Draft", "Edit", "Event", "Face", "Field", "Flag",
    "Game", "IllegalAction", "Invalid", "ListOf", "Model", "Name", "Number", "OneOf", "Options", "Pack", "Position",
    "Question", "Random", "Refusal", "Result", "Roll", "Seat", "Stale", "State", "Step", "TakeUp", "Text", "Unreadable",
    "applied", "awaited", "begin", "changed", "checked_pack", "convert", "count", "differences", "draft_of",
    "fields_of", "in_words", "keyed", "listed", "merge", "pack_document", "plain", "play", "player_names", "playout",
    "questions", "read_action", "read_events", "read_json", "read_json_lazily", "read_pack", "same", "sentences",
    "standing", "tidy", "without_keys", "write_pack",
]  # fmt: skip
