"""A player at the tray and the two buttons, who looks at no screen."""

from tests.support.phones import Wires
from tests.support.serving import until
from tests.support.video import SteppedVideo, write_throws


class Listener:
    """Each deed gives what the table said of it."""

    def __init__(self, serve, folder, throws, colours=None):
        self._video, self._wires = SteppedVideo(write_throws(folder / "throws.mp4", throws, colours)), Wires()
        self.server = serve(source=self._video, pin_factory=self._wires.factory)
        self.heard, self._id = [], None

    def hear(self):
        said = until(lambda: (now := self.server.api("tray")["say"]) and now["id"] != self._id and now)
        self._id = said["id"]
        self.heard.append(said["text"])
        return said["text"]

    def throw(self):
        assert self._video.next_throw().wait(60)
        return self.hear()

    def press(self, button):
        self._wires.press(self.server, button)
        return self.hear()
