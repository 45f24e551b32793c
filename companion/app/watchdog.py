"""Telling systemd that the table is alive."""

import os
import socket
import sys
import threading
from contextlib import suppress

from companion.table import Table


class Watchdog:
    """`serving` is set by the server's loop each time round. systemd hears only while that loop turns and the table's
    lock can be had, so it restarts a table in which either has hung."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.serving, self._closed = threading.Event(), threading.Event()
        _tell_systemd("READY=1")
        if (microseconds := os.environ.get("WATCHDOG_USEC", "")).isdigit():
            threading.Thread(target=self._feed, args=(int(microseconds) / 1e6,), name="watchdog", daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        _tell_systemd("STOPPING=1")

    def _feed(self, patience: float) -> None:
        while not self._closed.wait(patience / 4):
            with self._table.changes.lock:
                if self.serving.is_set() and not self._closed.is_set():
                    self.serving.clear()
                    _tell_systemd("WATCHDOG=1")


def _tell_systemd(message: str) -> None:
    if sys.platform == "linux" and (address := os.environ.get("NOTIFY_SOCKET")):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
            line.sendto(message.encode(), "\0" + address[1:] if address.startswith("@") else address)
