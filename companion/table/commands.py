"""What the table can be told to do to a game. A `key` makes a command safe to send twice."""

from typing import Annotated, NamedTuple, TypeAlias

from msgspec import Meta

from companion.engine import Action, Options, Seat

Id: TypeAlias = Annotated[str, Meta(max_length=64)]
Seed: TypeAlias = Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)]


class NewGame(NamedTuple):
    game: str
    players: tuple[str, ...]
    options: Options | None = None
    seed: int | None = None
    pack: str | None = None
    key: str | None = None


class Move(NamedTuple):
    """`version` is the game's as its player saw it. The seat may be left out if only one is awaited."""

    version: int
    action: Action
    seat: Seat | None = None
    key: str | None = None


class Amend(NamedTuple):
    """Put the action in place of that step's, or with `insert` before it. With no action, the step is removed.

    With no step, the action corrects a printed fact, from where it last mattered. `drop` accepts that later steps which
    no longer fit are left out.
    """

    version: int
    step: int | None
    action: Action | None
    seat: Seat | None = None
    insert: bool = False
    drop: bool = False
    key: str | None = None


class Rewind(NamedTuple):
    version: int
    key: str | None = None
