"""Jinja as the pages use it: strict about names, and with each game's `ui` folder as `games/GAME/`."""

import inspect
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec
from flask import Flask
from jinja2 import ChoiceLoader, FileSystemLoader, PrefixLoader, StrictUndefined, Undefined, pass_context
from jinja2.runtime import Context

from companion.table import Game, Match, State, Table, plain

from .invitation import invitation

_MOST_CHARACTERS = 2_000_000


class Query(dict[str, str]):
    """A page's `ui`. Any name may be left out of an address, so here a missing one is no fault."""

    def __missing__(self, name: str) -> Undefined:
        return Undefined(name=name)


class DrawnOnce:
    """Used as `{% call drawn_once("name", inputs...) %}`. The inputs must be everything that the body reads."""

    def __init__(self) -> None:
        self._drawn: dict[bytes, str] = {}
        self._characters, self._lock = 0, threading.Lock()

    def __call__(self, *inputs: object, caller: Callable[[], str]) -> str:
        if (drawn := self._drawn.get(key := _key(inputs))) is None:
            drawn = caller()
        with self._lock:  # the least recently used go first
            self._characters += 0 if self._drawn.pop(key, None) is not None else len(key) + len(drawn)
            self._drawn[key] = drawn
            while self._characters > _MOST_CHARACTERS:
                oldest = next(iter(self._drawn))
                self._characters -= len(oldest) + len(self._drawn.pop(oldest))
        return drawn


@pass_context
def shared(context: Context, *inputs: object, caller: Callable[[], str]) -> str:
    """The same for all screens of one version of a game. The inputs are only what differs between screens."""
    match: Match = context["match"]
    return match.once(_key(inputs), caller)


def ui_folder(game: Game[State]) -> Path:
    return Path(inspect.getfile(type(game))).with_name("ui")


def set_up_templates(app: Flask, table: Table) -> None:
    files = {game.id: {path.name for path in ui_folder(game).glob("*")} for game in table.shelf}
    games = PrefixLoader({game.id: FileSystemLoader(ui_folder(game)) for game in table.shelf})
    jinja = app.jinja_env
    jinja.loader = ChoiceLoader([PrefixLoader({"games": games}), app.create_global_jinja_loader()])
    jinja.undefined = StrictUndefined
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.policies["json.dumps_function"] = _as_json
    jinja.filters["plain"] = plain
    jinja.globals.update(
        invitation=invitation, shared=shared, drawn_once=DrawnOnce(), game_has=lambda kind, name: name in files[kind]
    )


def _key(inputs: object) -> bytes:
    return msgspec.json.encode(inputs, enc_hook=str)


def _as_json(value: object, **_: Any) -> str:
    return msgspec.json.encode(value, enc_hook=str).decode()
