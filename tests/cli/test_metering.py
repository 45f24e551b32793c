import numpy as np

from companion.app.metering import Metering


class Room:
    """A camera with a fixed gain, in a light that can change."""

    def __init__(self):
        self.light, self.settings, self.meterings, self._seconds = 100, {"gain": 1, "focus": 3}, 0, 0
        self._metering = Metering(self, self.settings)

    def lock(self, settings=None):
        self.meterings += settings is None
        self.settings = settings or {"gain": 100 / self.light, "focus": 9}
        return self.settings

    def passes(self, seconds, hand=False):
        for n in range(5 * seconds):
            self._seconds += 0.2
            frame = np.full((240, 320, 3), min(255, self.light * self.settings["gain"]), np.uint8)
            frame[:, 17 * n % 280 :][:, : 40 * hand] = 230
            self._metering.see(frame, self._seconds)
        return self.meterings


def test_a_still_tray_is_metered_at_the_start_and_when_the_light_changes_and_keeps_its_focus():
    room = Room()
    assert room.passes(30) == 1
    room.light = 12
    assert room.passes(10, hand=True) == 1
    assert (room.passes(30), room.settings) == (2, {"gain": 100 / 12, "focus": 3})
    room.light = 13
    assert room.passes(30) == 2
