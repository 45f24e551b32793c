"""Flask: the pages, the API and the event streams."""

from ._app import create_app
from ._context import Host

__all__ = ["Host", "create_app"]
