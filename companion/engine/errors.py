"""The ways to say no. Each message is a sentence for the player."""


class Refusal(Exception):
    """Something was refused, and nothing changed."""


class Unreadable(Refusal):
    """The bytes are not a JSON document within the limits."""


class Invalid(Refusal):
    """The document has the wrong shape: a missing field, or a value out of range."""


class IllegalAction(Refusal):
    """The action is well formed, but the rules do not allow it now."""


class Stale(Refusal):
    """The action answers a question that has since changed."""
