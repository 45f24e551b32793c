"""Running games: the log, undo, seats, listeners, the pending roll, and the SQLite store behind them.

These names are for `web` and `companion.app`. Programs outside the project use the HTTP API.
"""

from companion.engine import (
    Action,
    Ask,
    Choice,
    Correct,
    Dice,
    Face,
    Field,
    Game,
    IllegalAction,
    Invalid,
    Model,
    Refusal,
    Result,
    Seat,
    Stale,
    State,
    Unreadable,
    convert,
    plain,
    read_action,
    read_json,
)

from .backups import Plan
from .commands import Amend, Id, Move, NewGame, Rewind, Seed
from .controls import Button, TraySnapshot
from .errors import Damaged, DiskFull, Forbidden, NotFound, StoreError
from .files import save_file
from .folder import Folder
from .library import Owned
from .match import Match
from .merging import disputes
from .parts import SmallFile
from .phones import BEARER, Caller
from .readings import Pending
from .store import MISSING
from .table import Table
from .throws import Throw, as_written
from .voice import VoiceSettings

__all__ = [
    "BEARER", "MISSING", "Action", "Amend", "Ask", "Button", "Caller", "Choice", "Correct", "Damaged", "Dice",
    "DiskFull", "Face", "Field", "Folder", "Forbidden", "Game", "Id", "IllegalAction", "Invalid", "Match", "Model",
    "Move", "NewGame", "NotFound", "Owned", "Pending", "Plan", "Refusal", "Result", "Rewind", "Seat", "Seed",
    "SmallFile", "Stale", "State", "StoreError", "Table", "Throw", "TraySnapshot", "Unreadable", "VoiceSettings",
    "as_written", "convert", "disputes", "plain", "read_action", "read_json", "save_file",
]  # fmt: skip
