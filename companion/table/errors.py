"""The table's own refusals, beside the engine's."""

from companion.engine import Refusal


class NotFound(Refusal):
    """No game, pack or reading has that id."""


class Forbidden(Refusal):
    """The seat is another phone's."""


class DiskFull(Refusal):
    """The change could not be written, and so was not made."""


class Damaged(Refusal):
    """Something that was stored can no longer be read."""


class StoreError(Exception):
    """The data folder cannot be used. The message says why, and how to mend it."""
