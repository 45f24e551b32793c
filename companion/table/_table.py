"""The table and its parts."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from companion.engine import Game

from ._backups import Backups
from ._changes import Changes
from ._controls import Controls
from ._games import Games
from ._history import History
from ._lessons import Lessons
from ._library import Library
from ._merging import Merging
from ._phones import Phones
from ._records import Records
from ._setup import Setups
from ._shelf import Shelf
from ._statistics import Statistics
from ._store import Store
from ._tray import Tray


class Table:
    """Everything that runs on one data folder. Without `code`, the folder's own lasting join code is used."""

    def __init__(self, games: Iterable[Game[Any]], folder: Path, code: str | None = None) -> None:
        self._store = store = Store(folder)
        self.folder = folder
        self.changes = changes = Changes()
        self.shelf = Shelf(games)
        store.announce = changes.announce
        self.phones = Phones(store, code)
        self._records = records = Records(store, self.shelf)
        self.packs = Library(store, self.shelf)
        self.merging = Merging(store, self.packs)
        self.setups = Setups(self.shelf, records, self.packs)
        self.games = Games(
            store, self.shelf, records, self.phones, self.setups, Lessons(records, self.packs, self.merging)
        )
        self.history = History(store, self.shelf, records, self.phones)
        self.tray = Tray(store, self.games, changes)
        self.controls = Controls(store, self.games, self.tray, changes)
        self.backups = Backups(store, self.shelf)
        self.statistics = Statistics(store, self.shelf, records)
        self.setting, self.set = store.setting, store.set
        store.on_replaced = self._start_over

    def _start_over(self) -> None:
        self._records.forget()
        self.tray.forget()
        self.changes.announce()

    def close(self) -> None:
        self.changes.close()
        self._store.close()
