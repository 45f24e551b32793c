"""A pack as its writers hold it: the JSON of its file, with a key on every entry that outlasts a rename."""

import secrets
from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import cache
from itertools import product
from typing import Any, NamedTuple, TypeAlias

import msgspec
from msgspec import inspect

from .documents import plain
from .model import Model
from .spelling import alternatives

Draft: TypeAlias = dict[str, Any]

KEY = "~"


class Part(NamedTuple):
    """One field of a pack's model. With `many` it is a list of entries; with only `model`, a record of its own."""

    title: str
    default: Any
    model: type | None
    many: bool
    #: The field that this one only describes, as "More to enter" does a row.
    follows: str | None


@cache
def parts(model: type) -> dict[str, Part]:
    shape = inspect.type_info(model)
    assert isinstance(shape, inspect.StructType)
    return {field.encode_name: _part(field) for field in shape.fields}


def _part(field: inspect.Field) -> Part:
    notes = field.type if isinstance(field.type, inspect.Metadata) else inspect.Metadata(field.type)
    kinds = [kind for kind in alternatives(field.type) if not isinstance(kind, inspect.NoneType)]
    inner = alternatives(kinds[0].item_type) if isinstance(kinds[0], inspect.CollectionType) else kinds
    model = inner[0].cls if len(kinds) == len(inner) == 1 and isinstance(inner[0], inspect.StructType) else None
    default = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
    return Part(
        (notes.extra_json_schema or {}).get("title") or field.name.replace("_", " ").capitalize(),
        None if default is msgspec.NODEFAULT else plain(default),
        model,
        model is not None and inner is not kinds,
        (notes.extra or {}).get("follows"),
    )


def identity(model: type, entry: Draft) -> tuple[Any, ...] | None:
    """What no two entries of a list share: the fields that the model names as its `identity`, or else the name."""
    names = getattr(model, "identity", ("name",) if "name" in parts(model) else ())
    values = (entry.get(name, parts(model)[name].default) for name in names)
    return tuple(value.casefold() if isinstance(value, str) else value for value in values) or None


def without_keys(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: without_keys(each) for name, each in value.items() if name != KEY}
    return [without_keys(each) for each in value] if isinstance(value, list) else value


def draft_of(pack: Model, like: Draft | None = None, read_from: Draft | None = None) -> Draft:
    """The pack, with the keys that it had in the draft it was `read_from`, or else those of the draft it is `like`."""
    return keyed(type(pack), _with_keys(plain(pack), read_from), like or {})


def places_in(model: type, old: Draft, new: Draft) -> dict[str, tuple[int | None, ...]]:
    """For each of the pack's own lists, where its entries were in the old draft; None for one that was not."""
    lists = [name for name, part in parts(model).items() if part.many]
    was = {(name, entry[KEY]): place for name in lists for place, entry in enumerate(old.get(name, ()))}
    return {name: tuple(was.get((name, entry[KEY])) for entry in new.get(name, ())) for name in lists}


def _with_keys(value: Any, source: Any) -> Any:
    if isinstance(value, list) and isinstance(source, list):
        return [_with_keys(*pair) for pair in zip(value, source, strict=False)] + value[len(source) :]
    if isinstance(value, dict) and isinstance(source, dict):
        key = {KEY: source[KEY][:32]} if isinstance(source.get(KEY), str) else {}
        return {name: _with_keys(each, source.get(name)) for name, each in value.items()} | key
    return value


def keyed(model: type, draft: Draft, like: Draft) -> Draft:
    """Each entry that `like` has too gets its key there, and any other keeps its own or gets a new one."""
    found = {name: value for name, value in draft.items() if name != KEY}
    for name, part in parts(model).items():
        if part.model and found.get(name):
            keys = _keyed_entries if part.many else keyed
            found[name] = keys(part.model, draft[name], like.get(name) or ([] if part.many else {}))  # type: ignore[arg-type]
    return found


def _keyed_entries(model: type, entries: list[Draft], like: list[Draft]) -> list[Draft]:
    twins = _twins(model, entries, like)
    taken, found = {entry[KEY] for entry in like}, []
    for place, entry in enumerate(entries):
        twin = like[twins[place]] if place in twins else {}
        key = twin[KEY] if twin else entry[KEY] if KEY in entry and entry[KEY] not in taken else secrets.token_hex(4)
        taken.add(key)
        found.append({**keyed(model, entry, twin), KEY: key})
    return found


def _twins(model: type, entries: list[Draft], like: list[Draft]) -> dict[int, int]:
    """Which entry is which, by place: the surest signs first, and likeness last, for entries that came with no key."""
    twins: dict[int, int] = {}

    def pair(sign: Callable[[int, Draft], Hashable], eligible: Callable[[Draft], bool] = lambda _: True) -> None:
        waiting, paired = defaultdict(list), set(twins.values())
        for place, entry in enumerate(like):
            if place not in paired:
                waiting[sign(place, entry)].append(place)
        for place, entry in enumerate(entries):
            if place not in twins and eligible(entry) and (mark := sign(place, entry)) and waiting[mark]:
                twins[place] = waiting[mark].pop(0)

    def nameless(place: int, entry: Draft) -> Hashable:
        return place, repr(without_keys({**entry, "name": None}))

    pair(lambda _, entry: entry.get(KEY))
    pair(lambda _, entry: repr(without_keys(entry)), lambda entry: KEY not in entry)
    pair(nameless, lambda entry: KEY not in entry and len(entries) == len(like))
    pair(lambda _, entry: identity(model, entry))
    new = {
        place: _facts(model, entry) for place, entry in enumerate(entries) if place not in twins and KEY not in entry
    }
    old = {place: _facts(model, entry) for place, entry in enumerate(like) if new and place not in twins.values()}
    return twins | _likeliest(new, old)


def _likeliest(new: dict[int, Draft], old: dict[int, Draft]) -> dict[int, int]:
    """An entry was renamed if more of its fields agree with an old one's than differ. Its place counts as one."""

    def likeness(one: int, other: int) -> int:
        shared = new[one].keys() & old[other].keys()
        return (one == other) + sum(1 if new[one][name] == old[other][name] else -1 for name in shared)

    twins: dict[int, int] = {}
    for score, one, other in sorted(((likeness(*pair), *pair) for pair in product(new, old)), reverse=True):
        if score > 0 and one not in twins and other not in twins.values():
            twins[one] = other
    return twins


def _facts(model: type, entry: Draft) -> Draft:
    """The fields that say something about an entry, its name aside."""
    given = without_keys(entry).items()
    return {name: value for name, value in given if name != "name" and value != parts(model)[name].default}
