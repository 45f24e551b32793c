"""Keeps a source running: delivers its frames, notices when it fails or hangs, and opens it again."""

import logging
import math
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, field
from queue import SimpleQueue

from hardware.source import CameraError, Feed, Frame, Source

log = logging.getLogger(__name__)

HUNG = "The camera has stopped answering. Check its cable; it comes back by itself."
NO_PICTURE = "The camera has no picture, so its exposure cannot be fixed."
MAX_HUNG_THREADS = 4

Settings = dict[str, float]
Task = Callable[[Feed], Settings]


@dataclass
class _Run:
    """One opening of the source. It has a thread of its own, as a call that hangs in a driver cannot be stopped."""

    tasks: SimpleQueue[tuple[Task, Future[Settings]]] = field(default_factory=SimpleQueue)
    over: threading.Event = field(default_factory=threading.Event)
    thread: threading.Thread | None = None
    feed: Feed | None = None
    waiting_since: float | None = None


class Camera:
    """Calls `on_frame(frame, seconds)` for each frame, on a thread of its own. `seconds` only ever grows.

    `on_trouble` gets a sentence for the player when the camera fails, and None once it is back. The source is tried
    again every `retry` seconds, and counts as hung when one call to it takes `patience` seconds.
    """

    def __init__(
        self,
        source: Source,
        on_frame: Callable[[Frame, float], object],
        on_trouble: Callable[[str | None], object],
        *,
        retry: float = 2.0,
        patience: float = 8.0,
    ) -> None:
        self._source = source
        self._on_frame = on_frame
        self._on_trouble = on_trouble
        self._retry = retry
        self._patience = patience
        self._closed = threading.Event()
        self._supervisor = threading.Thread(target=self._supervise, name="camera-watch", daemon=True)
        self._run = _Run()
        self._latest: Frame | None = None
        self._seconds = -math.inf
        self._settings: Settings | None = None
        self._trouble: str | None = None
        self._reporting = threading.RLock()
        self._last_logged = ""

    def start(self) -> None:
        """Begin, without waiting for the first frame. Does nothing the second time, or after `close`."""
        if self._supervisor.ident is None and not self._closed.is_set():
            self._supervisor.start()

    def close(self) -> None:
        """Stop, and give the device back. Safe to call twice, and from a callback."""
        self._closed.set()
        self._run.over.set()
        if threading.current_thread() is not self._run.thread:
            _join(self._supervisor, self._patience)
            _join(self._run.thread, min(self._patience, 2.0))
        self._latest = None

    def latest(self) -> Frame | None:
        """The newest frame, shared and not to be drawn on; None before the first and while there is trouble."""
        return self._latest

    def lock(self, settings: Mapping[str, float] | None = None) -> dict[str, float]:
        """Fix exposure, white balance and focus, now and after every reopening, and give the settings to save.

        With no settings this waits while the camera settles, and raises CameraError if it has no picture. Saved
        settings are taken at any time, even before `start`, and without waiting; another kind of camera's are ignored.
        """
        if settings is None:
            return dict(self._ask(self._settle))
        self._settings = _checked(settings)
        self._run.tasks.put((self._apply, Future()))
        return dict(settings)

    def unlock(self) -> None:
        """Go back to automatic exposure, white balance and focus."""
        self._settings = None
        self._run.tasks.put((self._apply, Future()))

    def _settle(self, feed: Feed) -> Settings:
        self._settings = feed.lock(None)
        return self._settings

    def _apply(self, feed: Feed) -> Settings:
        settings = self._settings
        feed.unlock()
        return feed.lock(settings) if settings else {}

    def _ask(self, task: Task) -> Settings:
        run = self._run
        if threading.current_thread() is run.thread and run.feed is not None:
            with _waiting(run):
                return task(run.feed)
        answer: Future[Settings] = Future()
        run.tasks.put((task, answer))
        while not answer.done() and self._supervisor.is_alive() and not run.over.wait(0.02):
            pass
        if answer.cancel() or not answer.done():
            raise CameraError(NO_PICTURE)
        return answer.result()

    def _supervise(self) -> None:
        threads: list[threading.Thread] = []
        while not self._closed.is_set():
            run = self._run
            threads = [thread for thread in threads if thread.is_alive()]
            if len(threads) < MAX_HUNG_THREADS:
                run.thread = threading.Thread(target=self._work, args=(run,), name="camera", daemon=True)
                run.thread.start()
                threads.append(run.thread)
                self._watch(run)
            run.over.set()
            if not self._closed.wait(self._retry):
                self._run = _Run()

    def _watch(self, run: _Run) -> None:
        while not self._closed.is_set() and not run.over.wait(self._patience / 8):
            since = run.waiting_since
            if since is not None and time.monotonic() - since > self._patience:
                self._fail(run, HUNG)

    def _work(self, run: _Run) -> None:
        try:
            with _waiting(run):
                run.feed = self._source.open()
            if self._settings:
                run.tasks.put((self._apply, Future()))
            self._deliver(run, run.feed)
        except CameraError as error:
            self._fail(run, str(error))
        except Exception as error:  # drivers raise what they like
            self._log(error)
            self._fail(run, f"The camera failed ({str(error) or type(error).__name__}). It is being started again.")
        finally:
            if run.feed is not None:
                self._guarded(run.feed.close)

    def _deliver(self, run: _Run, feed: Feed) -> None:
        offset: float | None = None
        while not run.over.is_set():
            self._do_tasks(run, feed)
            with _waiting(run):
                frame, seconds = feed.read()
            with self._reporting:
                if run.over.is_set():
                    return
                self._latest = frame
                self._report(None)
            if offset is None:  # a reopened source may start its clock again
                offset = 0.0 if seconds > self._seconds else self._seconds + 1.0 - seconds
            self._seconds = seconds + offset
            self._guarded(self._on_frame, frame, self._seconds)

    def _do_tasks(self, run: _Run, feed: Feed) -> None:
        while not run.tasks.empty():
            task, answer = run.tasks.get()
            if not answer.set_running_or_notify_cancel():
                continue
            try:
                with _waiting(run):
                    answer.set_result(task(feed))
            except Exception as error:  # a picture with the wrong exposure is better than none
                self._log(error)
                answer.set_exception(CameraError(f"The camera's exposure could not be fixed: {error}"))

    def _fail(self, run: _Run, sentence: str) -> None:
        with self._reporting:
            if not run.over.is_set():
                self._latest = None
                run.over.set()
                self._report(sentence)

    def _report(self, trouble: str | None) -> None:
        if trouble != self._trouble:
            self._trouble = trouble
            self._guarded(self._on_trouble, trouble)

    def _guarded(self, call: Callable[..., object], *arguments: object) -> None:
        try:
            call(*arguments)
        except Exception as error:
            self._log(error)

    def _log(self, error: Exception) -> None:
        if repr(error) != self._last_logged:  # once, not fifteen times a second
            self._last_logged = repr(error)
            log.error("The camera carries on after an error.", exc_info=error)


@contextmanager
def _waiting(run: _Run) -> Iterator[None]:
    run.waiting_since = time.monotonic()
    try:
        yield
    finally:
        run.waiting_since = None


def _join(thread: threading.Thread | None, seconds: float) -> None:
    if thread is not None and thread.is_alive() and thread is not threading.current_thread():
        thread.join(seconds)


def _checked(settings: Mapping[str, float]) -> Settings:
    for key, value in settings.items():
        if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value < math.inf:
            raise CameraError(f"The camera setting {key} must be a number, 0 or more, not {value!r}.")
    return dict(settings)
