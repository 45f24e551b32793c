"""The one merge for packs: what a writer changed in its draft, made in the pack as it now stands, field by field."""

import copy
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from .drafts import KEY, Draft, Part, identity, keyed, parts, without_keys
from .model import Model


class Change(Model, frozen=True, omit_defaults=True):
    """`path` is field names and entries' keys. At a key, None is no entry, and a new one goes `before`."""

    path: tuple[str, ...]
    old: Any
    new: Any
    before: str | None = None
    #: Both sides changed it, and not to the same.
    clash: bool = False

    @property
    def reversed(self) -> "Change":
        return replace(self, old=self.new, new=self.old)


class Merged(NamedTuple):
    draft: Draft
    made: list[Change]
    clashes: list[Change]


def merge(model: type, base: Draft, theirs: Draft, ours: Draft, is_valid: Callable[[Draft], bool]) -> Merged:
    """Make in `ours` what turned `base` into `theirs`. A change that would leave it invalid is a clash too."""
    changes = list(_changes(model, *_agreed_keys(model, base, theirs, ours), ours, ()))
    clashes, waiting = [each for each in changes if each.clash], [each for each in changes if not each.clash]
    if is_valid(whole := applied(model, ours, waiting)):
        return Merged(whole, waiting, clashes)
    made: list[Change] = []
    while fits := next((each for each in waiting if is_valid(applied(model, ours, [each]))), None):
        ours = applied(model, ours, [fits])
        made.append(fits)
        waiting.remove(fits)
    return Merged(ours, made, clashes + waiting)


def differences(model: type, old: Draft, new: Draft) -> list[Change]:
    return list(_changes(model, old, new, old, ()))


def applied(model: type, draft: Draft, changes: Iterable[Change]) -> Draft:
    """A copy with each change's new value. One inside an entry that is gone is passed over."""
    draft = copy.deepcopy(draft)
    for change in changes:
        holder, last = _holder(model, draft, change.path), change.path[-1]
        if isinstance(holder, dict):
            holder[last] = copy.deepcopy(change.new)
        elif holder is not None:
            keys = [entry[KEY] for entry in holder]
            place = next((keys.index(key) for key in (last, change.before) if key in keys), len(keys))
            holder[place : place + (last in keys)] = [] if change.new is None else [copy.deepcopy(change.new)]
    return draft


def standing(model: type, draft: Draft, change: Change) -> Change | None:
    """The change with `old` as this draft has it; None if it lies inside an entry that is gone."""
    holder = _holder(model, copy.deepcopy(draft), change.path)
    if isinstance(holder, list):
        return replace(change, old=_by_key(holder).get(change.path[-1]))
    return None if holder is None else replace(change, old=holder[change.path[-1]])


def same(one: Any, other: Any) -> bool:
    return bool(one == other or without_keys(one) == without_keys(other))


def in_words(model: type, draft: Draft, change: Change) -> tuple[str, str, str]:
    """What the change is about, its old value and its new one, as an owner would say them."""
    names: list[str] = []
    holder: Any = draft
    for step in change.path:
        if isinstance(holder, dict):
            part = parts(model)[step]
            holder, model = holder.get(step, part.default), part.model or model
            names += [] if part.many else [part.title]
            continue
        holder = _by_key(holder).get(step) or change.new or change.old
        names.append(holder.get("name") or " ".join(map(str, (model.__name__, *(identity(model, holder) or ())))))
    absent = "not in the pack" if part.many else "nothing"
    return ", ".join(names), _said(change.old) or absent, _said(change.new) or absent


def _said(value: Any) -> str:
    if isinstance(value, dict):
        facts = (f"{name.replace('_', ' ')} {_said(each)}" for name, each in value.items() if each and name != KEY)
        words = "; ".join(facts)
        return words if len(words) <= 160 else f"{words:.159}…"
    if isinstance(value, list):
        return ", ".join(map(_said, value))
    return ("yes" if value else "no") if isinstance(value, bool) else "" if value is None else str(value)


def _agreed_keys(model: type, base: Draft, theirs: Draft, ours: Draft) -> tuple[Draft, Draft]:
    """Where both writers have made an entry of one name, it is one entry, under our key."""
    keys = dict(_key_pairs(base, keyed(model, base, ours)))
    base, theirs = _rekeyed(base, keys), _rekeyed(theirs, keys)
    return base, keyed(model, theirs, ours)


def _key_pairs(old: Any, new: Any) -> Iterator[tuple[str, str]]:
    if isinstance(old, dict) and KEY in old:
        yield old[KEY], new[KEY]
    for place in old if isinstance(old, dict) else range(len(old)) if isinstance(old, list) else ():
        yield from _key_pairs(old[place], new[place])


def _rekeyed(value: Any, keys: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return {name: keys.get(each, each) if name == KEY else _rekeyed(each, keys) for name, each in value.items()}
    return [_rekeyed(each, keys) for each in value] if isinstance(value, list) else value


def _changes(model: type, base: Draft, theirs: Draft, ours: Draft, path: tuple[str, ...]) -> Iterator[Change]:
    for name, part in parts(model).items():
        was, wanted, kept = (each.get(name, part.default) for each in (base, theirs, ours))
        if wanted == was or (part.follows and not _agree_on(part.follows, model, base, theirs, ours)):
            continue
        if part.model and part.many:
            yield from _entry_changes(part.model, was or [], wanted or [], kept or [], (*path, name))
        elif part.model and wanted is not None and kept is not None:
            yield from _changes(part.model, was or {}, wanted, kept, (*path, name))
        else:
            yield _field_change((*path, name), was, wanted, kept)


def _field_change(path: tuple[str, ...], was: Any, wanted: Any, kept: Any) -> Change:
    """Two writers who each enter more of one row do not clash while they agree: the longer row stands."""
    if all(isinstance(each, list) for each in (was, wanted, kept)):
        shorter, longer = sorted((wanted, kept), key=len)
        if len(shorter) > len(was) and shorter[: len(was)] == was and longer[: len(shorter)] == shorter:
            return Change(path, kept, longer)
    return Change(path, kept, wanted, clash=kept not in (was, wanted))


def _agree_on(name: str, model: type, *drafts: Draft) -> bool:
    was, wanted, kept = (each.get(name, parts(model)[name].default) for each in drafts)
    change = _field_change((), was, wanted, kept)
    return bool(wanted == kept or (wanted != was and not change.clash and change.new == wanted))


def _entry_changes(
    model: type, base: list[Draft], theirs: list[Draft], ours: list[Draft], path: tuple[str, ...]
) -> Iterator[Change]:
    was, wanted, kept = _by_key(base), _by_key(theirs), _by_key(ours)
    for key in [key for key in was if key not in wanted]:
        clash = key in kept and not same(kept[key], was[key])
        yield Change((*path, key), kept.get(key), None, _following(key, kept, kept), clash)
    for key, entry in wanted.items():
        if key in kept:
            yield from _changes(model, was.get(key, {}), entry, kept[key], (*path, key))
        elif not same(entry, was.get(key)):
            yield Change((*path, key), None, entry, _following(key, wanted, kept), clash=key in was)


def _following(key: str, order: dict[str, Draft], among: dict[str, Draft]) -> str | None:
    keys = list(order)
    return next((each for each in keys[keys.index(key) + 1 :] if each in among), None) if key in order else None


def _by_key(entries: list[Draft]) -> dict[str, Draft]:
    return {entry[KEY]: entry for entry in entries}


def _holder(model: type, draft: Draft, path: tuple[str, ...]) -> Any:
    """The record or the list in which the path ends. Defaults that were left out are filled in on the way."""
    holder: Any = draft
    inner = holder
    for step in path:
        holder = inner
        if isinstance(holder, dict):
            part: Part = parts(model)[step]
            inner, model = holder.setdefault(step, copy.deepcopy(part.default)), part.model or model
        elif holder is not None:
            inner = _by_key(holder).get(step)
    return holder
