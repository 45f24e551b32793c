"""What callers send about a game, and the table's commands that it stands for."""

from typing import Annotated, Any, TypeAlias

from msgspec import Meta

from companion.table import (
    Action,
    Amend,
    Id,
    Invalid,
    Match,
    Model,
    Move,
    NewGame,
    Rewind,
    Seat,
    Seed,
    convert,
    read_action,
)

from .context import asked, table

Key: TypeAlias = Annotated[str, Meta(min_length=1, max_length=200)]
Typed: TypeAlias = Annotated[str, Meta(max_length=400)]


class _NewGame(Model, frozen=True):
    game: Id
    players: Annotated[tuple[Typed, ...], Meta(max_length=100)]
    options: dict[str, Any] | None = None
    seed: Seed | None = None
    pack: Id | None = None
    key: Key | None = None


class _Rewind(Model, frozen=True):
    version: int
    key: Key | None = None


class _Move(Model, frozen=True):
    version: int
    action: dict[str, Any]
    key: Key | None = None


class _Amend(Model, frozen=True, kw_only=True):
    version: int
    step: int | None = None
    action: dict[str, Any] | None
    insert: bool = False
    preview: bool = False
    drop: bool = False
    key: Key | None = None


def new_game() -> NewGame:
    sent = asked(_NewGame, what="The new game")
    options = convert(sent.options or {}, table().shelf[sent.game].options_type, "The options")
    return NewGame(sent.game, sent.players, options, sent.seed, sent.pack or None, sent.key)


def move(game_id: str) -> Move:
    sent = asked(_Move)
    return Move(sent.version, *action_of(table().games.get(game_id), sent.action), sent.key)


def amend(match: Match, document: object) -> tuple[Amend, bool]:
    """With whether it is only to be previewed."""
    sent = convert(document, _Amend, "The request")
    action, seat = (None, None) if sent.action is None else action_of(match, dict(sent.action))
    return Amend(sent.version, sent.step, action, seat, sent.insert, sent.drop, sent.key), sent.preview


def rewind() -> Rewind:
    sent = asked(_Rewind)
    return Rewind(sent.version, sent.key)


def action_of(match: Match, posted: dict[str, Any]) -> tuple[Action, Seat | None]:
    seat = posted.pop("seat", None)
    if seat is not None and type(seat) is not int:
        raise Invalid(f"The seats in this game are 0 to {len(match.players) - 1}.")
    return read_action(match.game, posted), seat
