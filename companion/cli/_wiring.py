"""One running table: its store, camera, panel and web server, started and stopped together."""

import logging
import socket
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from waitress import wasyncore
from waitress.server import create_server

from companion.engine import Game
from companion.games import GAMES
from companion.table import Table
from hardware import Source
from web import Host, create_app

from ._box import Box
from ._eye import SYMBOLS, Eye
from ._network import reachable_at

PROFILE_FILE = "profile.json"
_THREADS = 64  # each event stream holds one; the rest are for taps
_LARGEST_BODY = 64_000_000


class Companion:
    """Raises `StoreError` if the folder cannot be used, and `OSError` if the address cannot."""

    def __init__(
        self,
        folder: Path,
        host: str,
        port: int,
        *,
        code: str | None = None,
        source: Source | None = None,
        pin_factory: Any = None,
        games: Iterable[Game[Any]] = GAMES,
    ) -> None:
        with ExitStack() as opened:
            self.table = Table(games, folder, code)
            opened.callback(self.table.close)
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            listener = opened.enter_context(socket.create_server((host, port), family=family, backlog=512))
            self._bound, self.port = listener.getsockname()[:2]
            self.eye = Eye(self.table, source, folder / PROFILE_FILE)
            opened.callback(self.eye.close)
            self.box = Box(self.table, pin_factory)
            opened.callback(self.box.close)
            lent = Host(read_photo=self.eye.read_photo, address=self.address, wizard=self.eye.wizard, symbols=SYMBOLS)
            app = create_app(self.table, lent)
            logging.getLogger("waitress.queue").setLevel(logging.ERROR)
            self._sockets: dict[int, Any] = {}
            self._server: Any = create_server(
                app,
                map=self._sockets,
                sockets=[listener],
                threads=_THREADS,
                connection_limit=400,
                asyncore_use_poll=True,
                channel_request_lookahead=1,  # so that a stream notices when its phone has left
                max_request_body_size=_LARGEST_BODY,
                ident="table-companion",
            )
            self.eye.start()
            self._opened = opened.pop_all()
        self._stopping = False

    def address(self) -> str | None:
        return reachable_at(self._bound)

    @property
    def origin(self) -> str:
        own = "[::1]" if ":" in self._bound else "127.0.0.1" if self._bound == "0.0.0.0" else self._bound
        return f"http://{self.address() or own}:{self.port}"

    def run(self) -> None:
        """Serve until `stop` is called, then close everything."""
        try:
            while not self._stopping:
                wasyncore.loop(timeout=0.25, map=self._sockets, use_poll=True, count=1)
        finally:
            self.table.changes.close()
            self._server.task_dispatcher.shutdown(timeout=3)
            wasyncore.close_all(self._sockets)
            self._opened.close()

    def stop(self) -> None:
        """Safe from another thread, and from a signal handler."""
        self._stopping = True
