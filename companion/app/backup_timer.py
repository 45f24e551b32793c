"""Automatic backups: soon after starting, every ten minutes, and on stopping."""

import logging
import threading

from companion.table import Refusal, Table

FIRST_BACKUP = 60.0
BETWEEN_BACKUPS = 600.0


class BackupTimer:
    def __init__(self, table: Table) -> None:
        self._table, self._closed = table, threading.Event()
        self._thread = threading.Thread(target=self._run, name="backups", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self._thread.join(30)
        self._back_up()

    def _run(self) -> None:
        pause = FIRST_BACKUP
        while not self._closed.wait(pause):
            self._back_up()
            pause = BETWEEN_BACKUPS

    def _back_up(self) -> None:
        try:
            self._table.backups.keep_if_changed()
        except Refusal as refusal:
            logging.getLogger(__name__).warning("No automatic backup was made. %s", refusal)
