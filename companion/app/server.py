"""One running table: its store, machine and web server, started and stopped together."""

import json
import logging
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from waitress import wasyncore
from waitress.server import create_server

from companion.engine import Game
from companion.games import GAMES
from companion.table import Table
from hardware import Source, Speaker
from web import create_app

from .backup_timer import BackupTimer
from .machine import Machine
from .network import listen
from .speaking import Speaking
from .watchdog import Watchdog

#: Where `companion doctor` finds the table that is running on a folder.
SERVING_FILE = "serving.json"
_THREADS = 64  # each event stream holds one; the rest are for taps
_LARGEST_BODY = 260_000_000  # a little over the largest that any route takes


class Server:
    """Raises `StoreError` if the folder cannot be used, and `OSError` if the address cannot."""

    def __init__(
        self,
        folder: Path,
        host: str,
        port: int,
        *,
        code: str | None = None,
        source: Source | str | None = "none",
        pin_factory: Any = None,
        speaker: Speaker | None = None,
        may_shut_down: bool = False,
        games: Iterable[Game[Any]] = GAMES,
    ) -> None:
        with ExitStack() as opened:
            self.table = Table(games, folder, code)
            opened.callback(self.table.close)
            listener = opened.enter_context(listen(host, port, backlog=512))
            bound, self.port = listener.getsockname()[:2]
            self._own_address = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(bound, bound)
            self.machine = Machine(self.table, bound, source, pin_factory, may_shut_down, self.port)
            opened.callback(self.machine.close)
            logging.getLogger("waitress.queue").setLevel(logging.ERROR)
            self._sockets: dict[int, Any] = {}
            self._server: Any = create_server(
                create_app(self.table, self.machine),
                map=self._sockets,
                sockets=[listener],
                threads=_THREADS,
                connection_limit=400,
                asyncore_use_poll=True,
                channel_request_lookahead=1,  # so that a stream notices when its phone has left
                max_request_body_size=_LARGEST_BODY,
                ident="table-companion",
            )
            self._opened = opened.pop_all()
        self._speaker, self._stopping = speaker or Speaker(), False
        self._noted_code: str | None = None
        self._note_address()

    @property
    def origin(self) -> str:
        own = f"[{self._own_address}]" if ":" in self._own_address else self._own_address
        return f"http://{self.machine.address() or own}:{self.port}"

    def run(self) -> None:
        """Serve until `stop` is called, then close everything."""
        backups, watchdog = BackupTimer(self.table), Watchdog(self.table)
        speaking = Speaking(self.table, self._speaker)
        try:
            while not self._stopping:
                wasyncore.loop(timeout=0.25, map=self._sockets, use_poll=True, count=1)
                watchdog.serving.set()
                self._note_address()
        finally:
            self.table.changes.close()
            self._server.task_dispatcher.shutdown(timeout=3)
            wasyncore.close_all(self._sockets)
            watchdog.close()
            speaking.close()
            backups.close()
            self._opened.close()

    def stop(self) -> None:
        """Safe from another thread, and from a signal handler."""
        self._stopping = True

    def _note_address(self) -> None:
        if self._noted_code != self.table.phones.code:
            self._noted_code = self.table.phones.code
            note, path = (
                {"host": self._own_address, "port": self.port, "code": self._noted_code},
                self.table.folder / SERVING_FILE,
            )
            with suppress(OSError):
                path.touch(mode=0o600)
                path.write_text(json.dumps(note))
