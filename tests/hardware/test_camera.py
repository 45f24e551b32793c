import threading
import time
from queue import SimpleQueue

import numpy as np
import pytest

from hardware import CameraError, Feed


class Device:
    """A source that can be unplugged or made to hang. Each frame is filled with the number of its opening."""

    def __init__(self):
        self.fault = None
        self.feeds = []
        self.hang = threading.Event()
        self.wake = threading.Event()

    def open(self):
        if self.fault:
            raise self.fault
        self.feeds.append(DeviceFeed(self, len(self.feeds) + 1))
        return self.feeds[-1]


class DeviceFeed(Feed):
    def __init__(self, device, number):
        self.device, self.number = device, number
        self.seconds = 0
        self.fixed = None
        self.closed = threading.Event()

    def read(self):
        time.sleep(0.002)
        if self.device.hang.is_set() and self.number == 1:
            self.device.wake.wait(60)
        if fault := self.device.fault:
            raise fault
        self.seconds += 0.1
        return np.full((2, 2, 3), self.number, np.uint8), self.seconds

    def lock(self, settings):
        self.fixed = dict(settings or {"gain": 2.5})
        return self.fixed

    def unlock(self):
        self.fixed = None

    def close(self):
        self.closed.set()


@pytest.fixture
def device():
    return Device()


def replug(device, watched):
    device.fault = CameraError("Unplugged.")
    assert watched.trouble() == "Unplugged."
    assert watched.camera.latest() is None
    device.fault = None
    assert watched.trouble() is None


def test_frames_arrive_until_the_camera_is_closed(watch, device):
    watched = watch(device)
    assert [watched.frame()[1] for _ in range(3)] == pytest.approx([0.1, 0.2, 0.3])
    assert watched.camera.latest().shape == (2, 2, 3)
    watched.camera.close()
    watched.camera.close()
    assert device.feeds[0].closed.wait(20)
    assert watched.troubles.empty()


def test_an_unplugged_camera_says_so_once_and_comes_back_with_time_still_growing(watch, device):
    watched = watch(device)
    shots = [watched.frame() for _ in range(3)]
    replug(device, watched)
    while shots[-1][0].max() == 1:
        shots.append(watched.frame())
    times = [seconds for _, seconds in shots]
    assert times == sorted(set(times))
    assert device.feeds[0].closed.wait(20)


def test_a_camera_missing_at_the_start_is_waited_for(watch, device):
    device.fault = OSError("No such device")
    watched = watch(device)
    assert "No such device" in watched.trouble()
    with pytest.raises(CameraError, match="no picture"):
        watched.camera.lock()
    device.fault = None
    assert watched.trouble() is None


def test_a_hung_camera_is_left_behind_and_its_late_frame_is_dropped(watch, device):
    device.hang.set()
    watched = watch(device, patience=0.2)
    assert "stopped answering" in watched.trouble()
    assert watched.trouble() is None
    device.wake.set()
    assert device.feeds[0].closed.wait(20)
    watched.camera.close()
    assert all(watched.frame()[0].max() > 1 for _ in range(watched.frames.qsize()))


def test_a_failing_reader_neither_stops_the_camera_nor_floods_the_log(watch, device, caplog):
    seen = SimpleQueue()

    def fail(frame, seconds):
        seen.put(seconds)
        raise ValueError("a bug in the reader")

    watched = watch(device, fail)
    assert [seen.get(timeout=20) for _ in range(4)] == pytest.approx([0.1, 0.2, 0.3, 0.4])
    assert watched.troubles.empty()
    assert len(caplog.records) == 1


def test_a_lock_is_applied_again_after_a_reopening_until_it_is_lifted(watch, device):
    watched = watch(device)
    assert watched.camera.lock() == {"gain": 2.5}
    replug(device, watched)
    assert device.feeds[1].fixed == {"gain": 2.5}
    watched.camera.unlock()
    replug(device, watched)
    assert device.feeds[2].fixed is None


def test_saved_settings_can_be_given_before_the_start(watch, device):
    watched = watch(device, started=False)
    assert watched.camera.lock({"gain": 4}) == {"gain": 4}
    watched.camera.start()
    watched.frame()
    assert device.feeds[0].fixed == {"gain": 4}


def test_a_reader_may_lock_and_close_from_the_camera_thread(watch, device):
    answers = SimpleQueue()

    def on_frame(frame, seconds):
        answers.put(watched.camera.lock())
        watched.camera.close()

    watched = watch(device, on_frame, started=False)
    watched.camera.start()
    assert answers.get(timeout=20) == {"gain": 2.5}
    assert device.feeds[0].closed.wait(20)


@pytest.mark.parametrize("value", ["2", -1, float("nan"), None])
def test_a_damaged_setting_is_refused(watch, device, value):
    with pytest.raises(CameraError, match="gain must be a number"):
        watch(device, started=False).camera.lock({"gain": value})
