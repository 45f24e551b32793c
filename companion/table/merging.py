"""Two writers, one pack: what an editor saves and what a game learns are merged in, and only a true clash asks."""

import secrets
from collections.abc import Iterable
from typing import Any

from companion.engine import (
    Change,
    Draft,
    Game,
    Invalid,
    Model,
    Pack,
    applied,
    checked_pack,
    draft_of,
    in_words,
    keyed,
    merge,
    same,
    standing,
    without_keys,
)

from .database import Database
from .library import EDITOR, Clash, Library, Owned


class Lesson(Model, frozen=True):
    """What one merge did to a pack, exactly enough to take it back."""

    made: tuple[Change, ...] = ()
    raised: tuple[Clash, ...] = ()
    dropped: tuple[Clash, ...] = ()


class Dispute(Model, frozen=True):
    """A clash as its owner is asked about it."""

    id: str
    what: str
    kept: str
    other: str
    in_play: bool


class Merging:
    def __init__(self, db: Database, library: Library) -> None:
        self._db, self._library = db, library

    def save(self, pack_id: str, base: Draft, edited: Draft) -> Owned:
        """An editor's save: `base` is the draft that it began with, or last saved."""
        with self._db.change():
            owned = self._library.writable(pack_id)
            # A base that has keys keeps them here, as `edited` shares them. The merge matches them with the pack's.
            like = owned.draft if base == without_keys(base) else None
            was = draft_of(_checked(owned.game, base), like=like, read_from=base)
            pack = _checked(owned.game, edited)
            return self.merge(owned, was, draft_of(pack, like=was, read_from=edited), EDITOR)[0]

    def merge(self, owned: Owned, base: Draft, theirs: Draft, writer: str) -> tuple[Owned, Lesson]:
        draft, made, clashes = merge(owned.model, base, theirs, owned.draft, lambda each: _is_valid(owned.game, each))
        if writer == EDITOR and base == owned.draft:
            draft = theirs  # which may have put the entries in another order
        raised = tuple(Clash(secrets.token_hex(4), writer, change) for change in clashes)
        said = {change.path: change for change in made + clashes}

        def outdated(clash: Clash) -> bool:
            """A writer that replaces or repeats its own value means the latest. Two editors may be two people."""
            if clash.writer != writer or clash.change.path not in said:
                return False
            own = standing(owned.model, keyed(owned.model, base, owned.draft), clash.change)
            repeated = same(said[clash.change.path].new, clash.change.new)
            return repeated or bool(own and same(own.old, own.new))

        dropped = tuple(filter(outdated, owned.clashes))
        return self._put(owned, draft, writer, raised, dropped), Lesson(tuple(made), raised, dropped)

    def take_back(self, owned: Owned, lesson: Lesson, writer: str) -> None:
        """Only where the pack still holds what the lesson put there."""
        undoing = [change.reversed for change in reversed(lesson.made)]
        undoing = [
            each for each in undoing if (now := standing(owned.model, owned.draft, each)) and same(now.old, each.old)
        ]
        draft = applied(owned.model, owned.draft, undoing)
        self._put(owned, draft if _is_valid(owned.game, draft) else owned.draft, writer, lesson.dropped, lesson.raised)

    def answer(self, pack_id: str, clash_id: str, take_other: bool) -> Owned:
        """A clash that has been answered already is passed over."""
        with self._db.change():
            owned = self._library.writable(pack_id)
            answered = [clash for clash in owned.clashes if clash.id == clash_id]
            draft = applied(owned.model, owned.draft, [clash.change for clash in answered if take_other])
            return self._put(owned, draft, EDITOR, (), answered)

    def raised_by(self, game_id: str, pack_id: str | None) -> list[Dispute]:
        if not any(clash.writer == game_id for clash in self._library.clashes(pack_id or "")):
            return []
        return disputes(self._library.get(pack_id or ""), game_id)

    def _put(self, owned: Owned, draft: Draft, writer: str, raised: Iterable[Clash], dropped: Iterable[Clash]) -> Owned:
        gone = {clash.id for clash in dropped}
        clashes = tuple(
            clash
            for clash in (*owned.clashes, *raised)
            if clash.id not in gone and _still_open(owned.model, draft, clash.change)
        )
        pack = _checked(owned.game, draft)
        return self._library.update(owned, pack, draft_of(pack, read_from=draft), clashes, writer)


def disputes(owned: Owned, writer: str | None = None) -> list[Dispute]:
    return [
        Dispute(clash.id, *in_words(owned.model, owned.draft, change), in_play=clash.writer != EDITOR)
        for clash in owned.clashes
        if writer in (None, clash.writer) and (change := _still_open(owned.model, owned.draft, clash.change))
    ]


def _still_open(model: type, draft: Draft, change: Change) -> Change | None:
    now = standing(model, draft, change)
    return now if now and not same(now.old, now.new) else None


def _checked(game: Game[Any], draft: Draft) -> Pack:
    return checked_pack(game, without_keys(draft))


def _is_valid(game: Game[Any], draft: Draft) -> bool:
    try:
        _checked(game, draft)
    except Invalid:
        return False
    return True
