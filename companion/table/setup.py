"""The pack and the options with which a game begins: a new one, or a rematch."""

from contextlib import suppress
from typing import Any, NamedTuple

from companion.engine import KEY, Draft, Game, Invalid, Options, Pack, begin, convert, draft_of

from .errors import Damaged, NotFound
from .library import Library, Owned, entries
from .match import Match
from .records import Records
from .shelf import Shelf


class Setup(NamedTuple):
    options: Options
    pack_id: str | None = None
    pack: Pack | None = None
    draft: Draft | None = None


class Setups:
    def __init__(self, shelf: Shelf, records: Records, library: Library) -> None:
        self._shelf, self._records, self._library = shelf, records, library

    def new(self, game: Game[Any], options: Options, pack_id: str | None) -> Setup:
        """With no pack asked for, `full` has the practice pack, and `box` the owner's usual one, begun if need be."""
        if pack_id is not None and (owned := self._library.get(pack_id)).game is not game:
            raise Invalid(f"That pack is for {owned.game.title}, not {game.title}.")
        if not game.uses_pack(options) or (pack_id is None and game.without_pack):
            return Setup(options)
        if pack_id is None and options.mode == "full":
            owned = self._library.practice(game)
        elif pack_id is None:
            owned = next(iter(self.packs_for(game.id, "box")), None) or self._library.begin(game.id)
        return Setup(options, owned.id, owned.pack, owned.draft)

    def packs_for(self, game_id: str, mode: str) -> list[Owned]:
        """The packs that suit this way to play, the default first: the one that was last played with."""
        game = self._shelf[game_id]
        if not game.uses_pack(convert({"mode": mode}, game.options_type, "The options")):
            return []
        played = [
            each.pack
            for each in self._records.summaries("games.game = ? AND pack_id IS NOT NULL", game_id)
            if mode in ("box", each.options.get("mode")) and game.uses_pack(_options(game, each.options))
        ]

        def rank(owned: Owned) -> tuple[int, bool, bool]:
            last = played.index(owned.id) if owned.id in played else len(played)
            return last, owned.read_only != (mode == "full"), not entries(owned.draft)

        return sorted(
            (each for each in self._library.readable(game_id) if mode == "full" or not each.pack.practice), key=rank
        )

    def again(self, match: Match) -> Setup:
        """With the owner's pack as it now is, or with the game's own copy if that pack no longer serves."""
        if match.pack is None or not match.game.uses_pack(options := _options(match.game, match.options)):
            return Setup(_options(match.game, match.options))
        with suppress(NotFound, Damaged, Invalid):
            owned = self._library.get(match.pack_id or "")
            own = match.game.own_options(match.state, self._following(match, owned.draft))
            setup = Setup(own, owned.id, owned.pack, owned.draft)
            begin(match.game, match.players, setup.options, 0, setup.pack)
            return setup
        draft = draft_of(match.pack, read_from=match.draft)
        with suppress(Invalid):
            options = self._following(match, draft)
        return Setup(options, None, match.pack, draft)

    def _following(self, match: Match, draft: Draft) -> Options:
        """The game's options, where one that names an entry of the pack follows it through a rename.

        One that was left empty meant the first entry.
        """
        opening, options = self._records.load(match.id, 0), dict(match.options)
        assert opening.pack is not None
        was = draft_of(opening.pack, like=draft, read_from=opening.draft)
        for name, schema in self._shelf.options_schema(match.game.id)["properties"].items():
            if was.get(part := schema.get("from_pack")) and (options.get(name) or schema["mode"] == options["mode"]):
                chosen = str(options.get(name) or was[part][0]["name"]).casefold()
                for played in (each for each in was[part] if each["name"].casefold() == chosen):
                    now = (each for each in draft.get(part, ()) if each[KEY] == played[KEY])
                    options[name] = next(now, played)["name"]
        return _options(match.game, options)


def _options(game: Game[Any], options: dict[str, Any]) -> Options:
    return convert(options, game.options_type, "The options")
