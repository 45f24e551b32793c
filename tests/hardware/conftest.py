from contextlib import ExitStack, closing
from queue import SimpleQueue

import pytest

from hardware import Camera


class Watched:
    """A camera, with queues of what it delivers."""

    def __init__(self, source, on_frame=None, **options):
        self.frames, self.troubles = SimpleQueue(), SimpleQueue()
        on_frame = on_frame or (lambda *shot: self.frames.put(shot))
        self.camera = Camera(source, on_frame, self.troubles.put, **{"retry": 0.01, "patience": 60} | options)

    def frame(self):
        return self.frames.get(timeout=20)

    def trouble(self):
        return self.troubles.get(timeout=20)


@pytest.fixture
def watch():
    with ExitStack() as cameras:

        def start(source, *arguments, started=True, **options):
            watched = Watched(source, *arguments, **options)
            cameras.enter_context(closing(watched.camera))
            if started:
                watched.camera.start()
            return watched

        yield start
