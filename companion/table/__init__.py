"""Running games: the log, undo, seats, listeners, the pending roll, and the SQLite store behind them.

These names are for `web` and `companion.cli`. Programs outside the project use the HTTP API.
"""

from companion.engine import Dice, IllegalAction, Invalid, Model, Refusal, Stale, Unreadable, convert, read_json

from ._backups import Plan
from ._errors import Damaged, DiskFull, Forbidden, NotFound, StoreError
from ._folder import Folder
from ._library import Owned
from ._match import Match
from ._merging import disputes
from ._parts import SmallFile
from ._phones import BEARER, Caller
from ._requests import Move, NewGame, Rewind
from ._store import MISSING
from ._table import Table
from ._throws import SeenDie, Throw

__all__ = [
    "BEARER", "MISSING", "Caller", "Damaged", "Dice", "DiskFull", "Folder", "Forbidden", "IllegalAction", "Invalid",
    "Match", "Model", "Move", "NewGame", "NotFound", "Owned", "Plan", "Refusal", "Rewind", "SeenDie", "SmallFile",
    "Stale", "StoreError", "Table", "Throw", "Unreadable", "convert", "disputes", "read_json",
]  # fmt: skip
