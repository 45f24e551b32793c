"""The pack file, which is the same for every game."""

import json
import unicodedata
from typing import Any

from msgspec.structs import asdict

from .documents import convert, plain
from .errors import Invalid
from .game import Game
from .model import Pack
from .spelling import as_meant
from .words import tidy

PACK_FORMAT = 1


def read_pack(game: Game[Any], document: Any) -> Pack:
    """Check a parsed pack file against the game's schema and its own rules."""
    if game.practice_pack is None:
        raise Invalid(f"{game.title} has no packs.")
    if not isinstance(document, dict):
        raise Invalid('A pack is an object with "format", "game" and "name".')
    content = _tidied(document)
    if content.pop("format", None) != PACK_FORMAT:
        raise Invalid(f'This release reads packs that say "format": {PACK_FORMAT}, as a number.')
    if content.pop("game", None) != game.id:
        raise Invalid(f'A pack for {game.title} says "game": "{game.id}".')
    return checked_pack(game, content)


def checked_pack(game: Game[Any], content: Any) -> Pack:
    """The same for a pack's own fields, without `format` and `game`."""
    assert game.practice_pack is not None
    model = type(game.practice_pack)
    pack = convert(as_meant(_tidied(content), model), model, "The pack")
    for field, entries in asdict(pack).items():
        seen: set[str] = set()
        for index, entry in enumerate(entries if _has_names(entries) else ()):
            if entry.name.casefold() in seen:
                raise Invalid(f'The pack, {field}[{index}] ("{entry.name}").name: an earlier entry has that name.')
            seen.add(entry.name.casefold())
    game.check_pack(pack)
    return pack


def pack_document(game: Game[Any], pack: Pack) -> dict[str, Any]:
    return {"format": PACK_FORMAT, "game": game.id, "name": pack.name, **plain(pack)}


def write_pack(game: Game[Any], pack: Pack) -> str:
    """The pack as a file that is pleasant to edit: short entries take one line."""
    return _laid_out(pack_document(game, pack), "") + "\n"


def _has_names(entries: Any) -> bool:
    return isinstance(entries, tuple) and bool(entries) and isinstance(getattr(entries[0], "name", None), str)


def _tidied(value: Any) -> Any:
    if isinstance(value, dict):
        return {unicodedata.normalize("NFC", key): _tidied(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_tidied(each) for each in value]
    return tidy(value) if isinstance(value, str) else value


def _laid_out(value: Any, indent: str) -> str:
    line = json.dumps(value, ensure_ascii=False)
    if not isinstance(value, dict | list) or (indent and len(indent) + len(line) <= 160):
        return line
    inner = indent + "  "
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + _laid_out(each, inner) for each in value) + f"\n{indent}]"
    rows = (f"{inner}{json.dumps(key, ensure_ascii=False)}: {_laid_out(each, inner)}" for key, each in value.items())
    return "{\n" + ",\n".join(rows) + f"\n{indent}}}"
