"""The running box: the server, camera feed, panel, backups and watchdog. It is the only wiring between the packages."""

from .doctor import examine
from .server import Server

__all__ = ["Server", "examine"]
