"""Stands in for picamera2's one class. `test_picamera.py` compares it with the real package's source."""

import os

import numpy as np

RIBBON = {"Model": "imx708", "Id": "/base/soc/i2c0mux/i2c@1/imx708@1a"}
WEBCAM = {"Model": "C270", "Id": "/base/scb/pcie@7d500000/pci@0,0/usb@0,0-1.3:1.0-046d:0825"}
CHANNELS = {"RGB888": "BGR", "BGR888": "RGB", "XBGR8888": "RGBX", "XRGB8888": "BGRX"}
SCENE = {"R": 200, "G": 100, "B": 10, "X": 255}
FIXED_FOCUS = {"ExposureTime", "AnalogueGain", "AwbEnable", "ColourGains", "FrameDurationLimits"}


class Picamera2:
    """A test subclasses it, and sets these."""

    attached = (RIBBON,)
    offered = FIXED_FOCUS | {"AfMode", "LensPosition"}
    exposures = (33_000,)  # one a frame; the last repeats
    busy = False
    hung = False
    mains = None  # of the lamp, in Hz
    opened = None

    def __init__(self, camera_num=0, verbose_console=None, tuning=None, allocator=None):
        self.notifyme_r, self.notifyme_w = os.pipe()
        self.notifymeread, self.is_open = os.fdopen(self.notifyme_r, "rb"), False
        if self.busy or camera_num >= len(self.attached):
            raise RuntimeError("Camera __init__ sequence did not complete.")
        type(self).opened, self.is_open = self, True
        self.info = self.attached[camera_num]
        self.sensor_resolution = (4608, 2592)
        self.controls = {}
        self.started = self.job_waiting = self.closed = False
        self.frames = 0

    @classmethod
    def global_camera_info(cls):
        return [info | {"Num": number} for number, info in enumerate(cls.attached)]

    @property
    def camera_controls(self):
        return dict.fromkeys(self.offered, (0, 1, 0))

    def create_video_configuration(
        self,
        main=None,
        lores=None,
        raw=None,
        transform=None,
        colour_space=None,
        buffer_count=6,
        controls=None,
        display="main",
        encode="main",
        queue=True,
        sensor=None,
        use_case="video",
    ):
        return {"main": {"format": "XBGR8888", "size": (1280, 720)} | (main or {}), "controls": controls or {}}

    def configure(self, camera_config=None):
        if self.started:
            raise RuntimeError("Camera must be stopped before configuring")
        self.main = camera_config["main"]
        self.controls = {}
        self.set_controls(camera_config["controls"])

    def start(self, config=None, show_preview=False):
        self.started = True

    def set_controls(self, controls):
        for name in controls:
            if {"FrameRate": "FrameDurationLimits"}.get(name, name) not in self.offered:
                raise RuntimeError(f"Control {name} is not advertised by libcamera")
        self.controls |= controls

    def capture_array(self, name="main", wait=None, signal_function=None):
        self._next_frame(wait)
        start, light = self.frames / 15, 1
        if self.mains and (exposure := self.controls.get("ExposureTime")):
            light += 0.25 * np.cos(4 * np.pi * self.mains * (start + np.arange(0, exposure, 10) / 1e6)).mean()
        pixel = [round(light * SCENE[channel]) for channel in CHANNELS[self.main["format"]]]
        return np.tile(np.array(pixel, np.uint8), (*self.main["size"][::-1], 1))

    def capture_metadata(self, wait=None, signal_function=None):
        self._next_frame(wait)
        exposure = self.exposures[min(self.frames, len(self.exposures)) - 1]
        lens = {"LensPosition": 3.5, "AfState": 2} if "AfMode" in self.offered else {}
        return {"ExposureTime": exposure, "AnalogueGain": 1.0, "ColourGains": (1.8, 1.5)} | lens

    def cancel_all_and_flush(self):
        self.job_waiting = False

    def close(self):
        if not self.is_open:
            return
        assert not self.job_waiting, "The real close would wait for ever behind the capture that timed out."
        self.closed, self.is_open = True, False
        self.notifymeread.close()
        os.close(self.notifyme_w)

    def _next_frame(self, wait):
        assert self.started and type(wait) is float, "The real capture could wait for ever."
        if self.hung:
            self.job_waiting = True
            raise TimeoutError
        self.frames += 1
