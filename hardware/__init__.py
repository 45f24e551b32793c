"""Cameras, buttons, LEDs and the speaker. Knows pins, not games."""

from hardware.camera import Camera
from hardware.choose import choose_source
from hardware.gestures import Press
from hardware.panel import Panel, open_panel
from hardware.phone import AnotherPhone, PhoneCamera
from hardware.pins import Pins, PinsError, load_pins, pins_file, read_pins
from hardware.source import CameraError, Feed, Frame, Pace, Source
from hardware.speaker import Speaker, can_speak
from hardware.usb import webcams
from hardware.video import frame_count, video_frames

__all__ = [
    "AnotherPhone", "Camera", "CameraError", "Feed", "Frame", "Pace", "Panel", "PhoneCamera", "Pins", "PinsError",
    "Press", "Source", "Speaker", "can_speak", "choose_source", "frame_count", "load_pins", "open_panel", "pins_file",
    "read_pins", "video_frames", "webcams",
]  # fmt: skip
