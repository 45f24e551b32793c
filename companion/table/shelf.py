"""The games that this table knows how to play."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import msgspec

from companion.engine import Game, Invalid, State, plain

from .errors import NotFound


class Shelf:
    def __init__(self, games: Iterable[Game[Any]]) -> None:
        self._games = {game.id: game for game in games}

    def __getitem__(self, game_id: str) -> Game[State]:
        if game_id not in self._games:
            raise Invalid(f"There is no game called {game_id!r:.70}. The table has {', '.join(self._games)}.")
        return self._games[game_id]

    def __contains__(self, game_id: object) -> bool:
        return game_id in self._games

    def __iter__(self) -> Iterator[Game[State]]:
        return iter(self._games.values())

    def symbols(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(symbol for game in self._games.values() for symbol in game.symbols))

    def options_schema(self, game_id: str) -> dict[str, Any]:
        return _schema(self[game_id].options_type)

    def pack_schema(self, game_id: str) -> dict[str, Any]:
        game = self[game_id]
        if game.practice_pack is None:
            raise NotFound(f"{game.title} has no packs.")
        return _schema(type(game.practice_pack))

    def tool(self, game_id: str, name: str) -> Callable[[Any], object]:
        if game_id not in self or name not in self[game_id].tools:
            raise NotFound("There is nothing at this address.")
        return self[game_id].tools[name]


def _schema(model: Any) -> dict[str, Any]:
    """The model's JSON Schema, with the model itself at the top and not behind a reference."""
    schema = msgspec.json.schema(model)
    top = schema["$defs"][re.sub(".*/", "", schema["$ref"])]
    document: dict[str, Any] = plain({**top, "$defs": schema["$defs"]})
    return document
