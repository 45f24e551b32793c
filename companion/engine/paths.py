"""Reading and changing a value deep inside immutable models, by a dotted path such as `divers.1.position`."""

from typing import Any, TypeVar

from msgspec.structs import replace

T = TypeVar("T")


def value_at(root: Any, path: str) -> Any:
    for part in path.split("."):
        root = root[int(part)] if isinstance(root, tuple) else getattr(root, part)
    return root


def changed(root: T, path: str, value: Any) -> T:
    """A copy of `root` with `value` at `path`."""
    holder: Any = root
    part, _, rest = path.partition(".")
    if rest:
        value = changed(value_at(holder, part), rest, value)
    if isinstance(holder, tuple):
        holder = (*holder[: int(part)], value, *holder[int(part) + 1 :])
    else:
        holder = replace(holder, **{part: value})
    copy: T = holder
    return copy


def without(things: tuple[T, ...], thing: T) -> tuple[T, ...]:
    """A copy with one `thing` less, if there is any."""
    place = things.index(thing) if thing in things else len(things)
    return things[:place] + things[place + 1 :]
