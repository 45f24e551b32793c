"""Between a game's own copy of its pack and the owner's: what the game teaches, and the edits that it may take up."""

from collections.abc import Iterator
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from companion.engine import (
    Change,
    Draft,
    Pack,
    Refusal,
    TakeUp,
    applied,
    checked_pack,
    differences,
    draft_of,
    in_words,
    keyed,
    pack_of,
    places_in,
    without_keys,
)

from .chapters import Copy
from .errors import Damaged, NotFound
from .library import Library, Owned
from .match import Match
from .merging import Lesson, Merging
from .records import Records

#: The length of a path to a whole entry of one of the pack's own lists.
_AN_ENTRY = 2


class Offer(NamedTuple):
    edit: TakeUp
    draft: Draft


class Lessons:
    def __init__(self, records: Records, library: Library, merging: Merging) -> None:
        self._records, self._library, self._merging = records, library, merging
        self._last_offer: tuple[Draft | None, int | None, Offer | None] = (None, None, None)

    def teach(self, match: Match, pack: Pack) -> tuple[Draft, Lesson | None]:
        """The game's copy has become `pack`. Gives its new draft."""
        owned = self._owners(match)
        base = _draft(match, owned)
        draft = draft_of(pack, like=base)
        if owned is None:
            return draft, None
        owned, lesson = self._merging.merge(owned, base, draft, match.id)
        return keyed(owned.model, draft, owned.draft), lesson

    def undo(self, before: Match, after: Match) -> None:
        if before.pack == after.pack or (owned := self._owners(before)) is None:
            return
        lesson = self._taught(before)
        if lesson is None:  # a step stored in format 1 does not say
            base = _draft(after, owned)
            lesson = Lesson(tuple(differences(owned.model, base, draft_of(before.pack or owned.pack, like=base))))
        self._merging.take_back(owned, lesson, before.id)

    def redo(self, before: Match, after: Match) -> None:
        if after.pack and before.pack != after.pack and self._taught(after) != Lesson():
            copy = Copy(*map(msgspec.json.encode, self.teach(before, after.pack)))
            self._records.steps(after).put_copy(after.last.n, copy)

    def offer(self, match: Match) -> Offer | None:
        """What has been edited in the owner's pack, as far as it bears on this game. Each screen asks after a tap."""
        version = self._library.version(match.pack_id or "")
        if match.result or version is None:
            return None
        draft, seen, offer = self._last_offer
        if draft is not match.draft or seen != version:
            offer = self._worked_out(match)
            self._last_offer = (match.draft, version, offer)
        return offer

    def _worked_out(self, match: Match) -> Offer | None:
        """Most games keep their own order, and the entries that the owner has since removed: they may be in play."""
        if (owned := self._owners(match)) is None:
            return None
        game, base = match.game, _draft(match, owned)
        if game.follows_pack_order:
            whole, places = owned.draft, places_in(owned.model, base, owned.draft)
        else:
            whole, places = applied(owned.model, base, _growing(differences(owned.model, base, owned.draft))), {}
        try:
            pack = pack_of(game.take_up_whole(match.state, checked_pack(game, without_keys(whole)), places))
        except Refusal:
            return None
        assert pack is not None
        draft = draft_of(pack, like=whole)
        changes = [each for each in differences(owned.model, base, draft) if each.path[0] not in ("name", "practice")]
        told = tuple(_told(owned.model, draft, change) for change in changes)
        kept = ([place for place in each if place is not None] for each in places.values())
        told += ("The order has changed.",) * any(each != sorted(each) for each in kept)
        return Offer(TakeUp(without_keys(draft), told, places), draft) if told else None

    def _taught(self, match: Match) -> Lesson | None:
        found = self._records.steps(match).copy(match.last.n)
        return msgspec.json.decode(found[1].lesson, type=Lesson | None) if found else None

    def _owners(self, match: Match) -> Owned | None:
        try:
            return (
                None if self._library.version(match.pack_id or "") is None else self._library.get(match.pack_id or "")
            )
        except (NotFound, Damaged):
            return None


def _draft(match: Match, owned: Owned | None) -> Draft:
    assert match.pack is not None
    return draft_of(match.pack, like=owned and owned.draft, read_from=match.draft)


def _growing(changes: list[Change]) -> Iterator[Change]:
    for change in changes:
        if len(change.path) != _AN_ENTRY:
            yield change
        elif change.new is not None:
            yield replace(change, before=None)


def _told(model: type, draft: Draft, change: Change) -> str:
    what, old, new = in_words(model, draft, change)
    if change.old is None:
        return f"{what} is new." if isinstance(change.new, dict) else f"{what}: {new}."
    if change.new is None and len(change.path) == _AN_ENTRY and isinstance(change.old, dict):
        return f"{what} is removed."
    return f"{what}: {new}, not {old}."
