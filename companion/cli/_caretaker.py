"""Chores beside a running table: systemd's watchdog, and automatic backups."""

import logging
import os
import socket
import threading
from collections.abc import Callable
from contextlib import suppress

from companion.table import Refusal, Table

log = logging.getLogger(__name__)

FIRST_BACKUP = 60.0
BETWEEN_BACKUPS = 600.0


class Caretaker:
    """`serving` is set by the server's loop each time round. The watchdog is fed only while that loop turns and the
    table answers, so systemd restarts a table in which either has hung."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.serving = threading.Event()
        self._closed = threading.Event()
        chores: list[Callable[[], None]] = [self._back_up]
        if (microseconds := os.environ.get("WATCHDOG_USEC", "")).isdigit():
            chores.append(lambda: self._feed_watchdog(int(microseconds) / 1e6))
        self._threads = [threading.Thread(target=chore, name="caretaker", daemon=True) for chore in chores]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()
        _tell_systemd("READY=1")

    def close(self) -> None:
        _tell_systemd("STOPPING=1")
        self._closed.set()
        for thread in self._threads:
            thread.join(30)
        self._keep_backup()

    def _feed_watchdog(self, patience: float) -> None:
        while not self._closed.wait(patience / 4):
            with suppress(Refusal):
                self._table.controls.lights()
            if self.serving.is_set():
                self.serving.clear()
                _tell_systemd("WATCHDOG=1")

    def _back_up(self) -> None:
        pause = FIRST_BACKUP
        while not self._closed.wait(pause):
            self._keep_backup()
            pause = BETWEEN_BACKUPS

    def _keep_backup(self) -> None:
        try:
            self._table.backups.keep_if_changed()
        except Refusal as refusal:
            log.warning("No automatic backup was made. %s", refusal)


def _tell_systemd(message: str) -> None:
    if address := os.environ.get("NOTIFY_SOCKET"):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
            line.sendto(message.encode(), "\0" + address[1:] if address.startswith("@") else address)
