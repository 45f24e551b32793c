from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from hardware import CameraError, choose_source, usb, webcams


class Webcam:
    """Stands in for cv2.VideoCapture on a V4L2 camera with exposure and white balance, and no focus."""

    def __init__(self):
        self.plugged = self.noisy = True
        self.chosen_exposure = 150
        self.values = {
            cv2.CAP_PROP_AUTO_EXPOSURE: 3,
            cv2.CAP_PROP_EXPOSURE: 150,
            cv2.CAP_PROP_AUTO_WB: 1,
            cv2.CAP_PROP_WB_TEMPERATURE: 4000,
        }
        self.frames = 0

    def isOpened(self):
        return self.plugged

    def get(self, key):
        return self.values.get(key, -1)

    def set(self, key, value):
        if key in self.values:
            self.values[key] = value
        return key in self.values

    def read(self):
        if not self.plugged:
            return False, None
        self.frames += 1
        automatic = self.values[cv2.CAP_PROP_AUTO_EXPOSURE] == 3
        frame = np.zeros((16, 16, 3), np.uint8)
        frame[:8] = self.chosen_exposure if automatic else self.values[cv2.CAP_PROP_EXPOSURE]
        return True, frame + np.uint8(self.noisy and self.frames % 2)

    def release(self):
        pass


@pytest.fixture
def webcam(monkeypatch):
    webcam = Webcam()
    monkeypatch.setattr(cv2, "VideoCapture", lambda index, *_: {2: webcam}[index])
    return webcam


@pytest.mark.parametrize("spec", ["2", "/dev/video2"])
def test_an_unplugged_webcam_is_named(webcam, spec):
    source = choose_source(spec)
    feed = source.open()
    webcam.plugged = False
    with pytest.raises(CameraError, match="stopped sending"):
        feed.read()
    with pytest.raises(CameraError, match="USB camera 2 is not plugged in"):
        source.open()


def test_a_frozen_picture_is_a_fault_but_a_still_or_dark_one_is_not(webcam):
    feed = choose_source("2").open()
    assert len([feed.read() for _ in range(100)]) == 100
    webcam.noisy, webcam.chosen_exposure = False, 0
    assert len([feed.read() for _ in range(100)]) == 100
    webcam.chosen_exposure = 150
    with pytest.raises(CameraError, match="frozen"):
        for _ in range(100):
            feed.read()


def test_a_lock_fixes_what_the_webcam_offers(webcam):
    assert choose_source("2").open().lock(None) == {"usb_exposure": 150, "usb_white_balance": 4000}
    assert (webcam.get(cv2.CAP_PROP_AUTO_EXPOSURE), webcam.get(cv2.CAP_PROP_AUTO_WB)) == (1, 0)


def test_a_webcam_that_misreports_its_exposure_stays_automatic(webcam):
    webcam.chosen_exposure = 60
    assert choose_source("2").open().lock(None) == {}
    assert webcam.get(cv2.CAP_PROP_AUTO_EXPOSURE) == 3


@pytest.mark.parametrize("spec", ["usb:Desk cam", "8"])
def test_a_webcam_is_listed_by_name_and_found_again_under_another_number(monkeypatch, spec):
    plugged, opened = {0: "rp1-cfe-csi2_ch0", 8: "Desk cam", 9: "Desk cam"}, []
    listing = lambda _: [SimpleNamespace(index=index, name=name) for index, name in plugged.items()]  # noqa: E731
    monkeypatch.setattr(usb, "enumerate_cameras", listing)
    monkeypatch.setattr(cv2, "VideoCapture", lambda index, *_: opened.append(index) or Webcam())
    assert webcams() == {"Desk cam": 8, "Desk cam (2)": 9}
    source = choose_source(spec)
    source.open()
    plugged = {8: "Laptop's own"}
    with pytest.raises(CameraError, match="“Desk cam” is not plugged in"):
        source.open()
    plugged[10] = "Desk cam"
    source.open()
    assert opened == [8, 10]


def test_a_webcam_that_sends_grey_gives_frames_like_any_other(webcam):
    webcam.read = lambda: (True, np.full((16, 16), 90, np.uint8))
    assert choose_source("2").open().read()[0].shape == (16, 16, 3)
