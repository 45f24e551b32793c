"""Cameras, buttons and LEDs. Knows pins, not games."""

from hardware._camera import Camera
from hardware._choose import choose_source
from hardware._drawn import DrawnTray
from hardware._gestures import Press
from hardware._panel import Panel, open_panel
from hardware._pins import Pins, PinsError, load_pins, read_pins, save_pins
from hardware._source import CameraError, Feed, Source
from hardware._video import video_frames

__all__ = [
    "Camera",
    "CameraError",
    "DrawnTray",
    "Feed",
    "Panel",
    "Pins",
    "PinsError",
    "Press",
    "Source",
    "choose_source",
    "load_pins",
    "open_panel",
    "read_pins",
    "save_pins",
    "video_frames",
]
