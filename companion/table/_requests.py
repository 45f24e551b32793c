"""What callers send to the table."""

from typing import Annotated, Any, TypeAlias

from msgspec import Meta

from companion.engine import Model

Key: TypeAlias = Annotated[str, Meta(min_length=1, max_length=200)]
Id: TypeAlias = Annotated[str, Meta(max_length=64)]
Seed: TypeAlias = Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)]


class NewGame(Model, frozen=True):
    game: Id
    players: Annotated[tuple[Annotated[str, Meta(max_length=400)], ...], Meta(max_length=100)]
    options: dict[str, Any] | None = None
    seed: Seed | None = None
    pack: Id | None = None
    key: Key | None = None


class Move(Model, frozen=True):
    version: int
    action: dict[str, Any]
    key: Key | None = None


class Rewind(Model, frozen=True):
    version: int
    key: Key | None = None
