"""Flask: the pages, the API and the event streams."""

from .app import create_app, create_camera_app
from .host import CameraWord, Check, Description, Host, Hotspot, PanelTest, Wiring

__all__ = [
    "CameraWord",
    "Check",
    "Description",
    "Host",
    "Hotspot",
    "PanelTest",
    "Wiring",
    "create_app",
    "create_camera_app",
]
