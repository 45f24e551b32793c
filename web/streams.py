"""Server-sent events. Each open stream holds one of the server's threads."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from flask import Blueprint, Response, current_app, request

from companion.table import Refusal

from .context import table

routes = Blueprint("streams", __name__)

MOST_STREAMS = 48
HEARTBEAT = 5.0
_GLANCE = 0.25
_MOST_AT_ONCE = 1000


class OpenStreams:
    """Keeps threads spare for taps. Beyond `MOST_STREAMS` the oldest is ended; if its page is awake, it reconnects."""

    def __init__(self) -> None:
        self._open: dict[object, Callable[[], bool]] = {}
        self._lock = threading.Lock()

    @contextmanager
    def held(self, gone: Callable[[], bool]) -> Iterator[Callable[[], bool]]:
        """Gives a function that says whether to carry on."""
        ticket = object()
        with self._lock:
            alive = [(other, left) for other, left in self._open.items() if not left()]
            self._open = dict([*alive, (ticket, gone)][-MOST_STREAMS:])
        try:
            yield lambda: ticket in self._open and not gone()
        finally:
            with self._lock:
                self._open.pop(ticket, None)


@routes.get("/api/v1/games/<game_id>/events")
def game_events(game_id: str) -> Response:
    games = table().games
    told = games.get(game_id).version - 1

    def news(mark: str) -> str:
        nonlocal told
        versions = range(told + 1, games.get(game_id).version + 1)
        told += len(versions)
        return "".join(f'data: {{"version": {version}}}\n\n' for version in versions[-_MOST_AT_ONCE:])

    return _stream(news, beat=": still here\n\n")


@routes.get("/live")
def live() -> Response:
    """For the pages: any change at the table, and a heartbeat that a script can see."""
    return _stream(lambda mark: f"data: {mark}\n\n", beat="event: beat\ndata:\n\n")


def _stream(news: Callable[[str], str], beat: str) -> Response:
    changes, phones, streams = table().changes, table().phones, current_app.extensions["streams"]
    gone, code = request.environ.get("waitress.client_disconnected", lambda: False), phones.code

    def messages() -> Iterator[str]:
        mark, spoke = "", time.monotonic()
        with streams.held(gone) as wanted, suppress(Refusal):  # a restore can take the game away
            while wanted():
                moved = changes.wait(mark, _GLANCE)
                if changes.closed or phones.code != code:
                    return
                mark = changes.mark if moved else mark
                if message := (moved and news(mark)) or (time.monotonic() - spoke > HEARTBEAT and beat):
                    yield message
                    spoke = time.monotonic()

    return Response(messages(), mimetype="text/event-stream")
