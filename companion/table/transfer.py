"""A whole game as one JSON document. The first step holds its state, and each later one what changed."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import islice, takewhile
from typing import Annotated, Any, TypeAlias

import msgspec
from msgspec import Meta

from companion.engine import (
    Game,
    Invalid,
    Model,
    Pack,
    Position,
    Refusal,
    Result,
    Seat,
    changed,
    convert,
    fields_of,
    pack_of,
    plain,
    player_names,
    questions,
    read_action,
    read_events,
    read_json,
    read_json_lazily,
    sentences,
)

from .chapters import Source
from .commands import Id, Seed
from .errors import Forbidden
from .match import Match
from .records import Summary
from .splices import Splice, Splices, spliced
from .steps import Entry, Steps, Stood
from .stored import FAULTS, from_json

FORMAT = 2
MOST_STEPS = 50_000

_Path: TypeAlias = tuple[str | int, ...]


class _Step(Model, frozen=True, kw_only=True):
    """Format 1 has a `state` in every step, and a `pack` in those that change it."""

    seat: Seat | None
    source: Source | None
    action: dict[str, Any] | None
    events: list[Any]
    draws: tuple[Annotated[int, Meta(ge=0, le=2**31)], ...]
    result: Result | None
    state: dict[str, Any] | None = None
    pack: dict[str, Any] | None = None
    changes: list[tuple[Annotated[_Path, Meta(min_length=1)], Any]] = []  # noqa: RUF012
    #: On the first row of an amendment: the step from which it retells the story, and the row that closes it.
    amends: tuple[int, int] | None = None
    mended: bool = False


class Exported(Model, frozen=True):
    format: int
    game: Id
    options: dict[str, Any]
    seed: Seed
    #: The step at which the game stands. Later ones have been undone, and can be redone.
    head: Annotated[int, Meta(ge=0)]
    #: Unparsed, as parsed JSON takes many times the memory.
    steps: Annotated[list[Any], Meta(min_length=1, max_length=MOST_STEPS)]
    origin: Id | None = None
    started: Annotated[datetime, Meta(tz=True)] | None = None


def export(match: Match, summary: Summary, steps: Steps, seats: frozenset[Seat]) -> bytes:
    """As much of the game as these seats may know."""
    last, written, before = _last_open_step(match, steps, seats), [], dict[str, Any]()
    for row, stood in islice(steps.every(), last + 1):
        step: dict[str, Any] = {"seat": row.seat, "source": row.source}
        step |= {name: msgspec.Raw(getattr(row, name)) for name in ("action", "events", "draws", "result")}
        if row.splices and row.splices[-1].first == row.n:
            step["amends"] = row.splices[-1].step, row.splices[-1].last
        step |= {"mended": True} if row.mended else {}
        now = from_json(row.state) | {"names": list(match.players), "pack": pack_of(stood.position.state)}
        if row.n:
            step["changes"] = list(_changes(before, now, ()))
        else:
            step |= {"state": {name: each for name, each in now.items() if name != "pack"}}
            step |= {"pack": now["pack"]} if now["pack"] else {}
        written.append(msgspec.Raw(msgspec.json.encode(step)))
        before = now
    top = {"format": FORMAT, "game": match.game.id, "options": match.options, "seed": match.position.seed}
    top |= {"origin": summary.origin, "started": summary.started, "head": min(match.last.n, last)}
    return msgspec.json.encode({**top, "steps": written})


def _last_open_step(match: Match, steps: Steps, seats: frozenset[Seat]) -> int:
    """While a position shows more to all than to these seats, its state and its actions may hold others' secrets."""

    def is_open(n: int) -> bool:
        state = steps.at(n).position.state
        return bool(plain(match.game.view(state, seats)) == plain(match.game.view(state, match.seats)))

    def is_told_to_all(entry: Entry) -> bool:
        return all(event.secret_of in (None, *seats) for event in entry.events)

    head, redo = match.last.n, steps.entries(match.last.n + 1, MOST_STEPS)
    if seats == match.seats:
        return head + len(redo)
    last = next((n for n in range(head, -1, -1) if is_open(n) and not steps.at(n).entry.amid_amendment), None)
    if last is None:
        raise Forbidden("This game holds other players' secrets. Save it when it is over, or take every seat.")
    if last == head:
        shown = takewhile(lambda each: is_told_to_all(each) and is_open(each.n), redo)
        return max((each.n for each in shown if not each.amid_amendment), default=head)
    following = steps.at(last + 1).entry
    seen_by_all = following.thrown and is_told_to_all(following) and not following.amid_amendment
    return last + bool(seen_by_all)


def _changes(old: Any, new: Any, path: _Path) -> Iterator[tuple[_Path, Any]]:
    """Each value that is different, with its place. A place one past the end of a list adds to it."""
    if old is new or old == new:
        return
    if isinstance(old, Pack):
        old, new = plain(old), plain(new)
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() <= new.keys():
        for name, value in new.items():
            yield from _changes(old.get(name, ...), value, (*path, name))
    elif isinstance(old, list) and isinstance(new, list) and _mostly_kept(old, new):
        for place, value in enumerate(new):
            yield from _changes(old[place] if place < len(old) else ..., value, (*path, place))
    else:
        yield path, new


def _mostly_kept(old: Sequence[Any], new: Sequence[Any]) -> bool:
    same = sum(one == other or isinstance(one, dict) for one, other in zip(old, new, strict=False))
    return len(old) <= len(new) <= 2 * same


def read_export(file: bytes) -> Exported:
    document = read_json_lazily(file, "steps", MOST_STEPS)
    if not isinstance(document, dict) or document.get("format") not in (1, FORMAT) or "steps" not in document:
        raise Invalid(
            f'This is not a saved game that this release reads: one has "format": 1 or {FORMAT}, and "steps".'
        )
    exported = convert(document, Exported, "The saved game")
    if exported.head >= len(exported.steps):
        raise Invalid(f"The saved game stands at step {exported.head}, but its last is {len(exported.steps) - 1}.")
    return exported


def actions_of(exported: Exported) -> Iterator[Any]:
    return (_parsed(step)["action"] for step in exported.steps)


def history(game: Game[Any], exported: Exported) -> Iterator[Stood]:
    """Each step, checked: undo can bring any of them to the table, so every one must be fit to show."""
    held: dict[str, Any] = {}
    pack, draft, seats, entry = None, None, 0, Entry(-1, None, None, ())
    for n, text in enumerate(exported.steps):
        try:
            step = convert(_parsed(text), _Step, "the step")
            held = (step.state or held) | {"pack": step.pack or held.get("pack")}
            for path, value in step.changes:
                _put(held, path, value)
            if game.practice_pack and (step.pack or any(path[0] == "pack" for path, _ in step.changes)):
                pack = convert(held["pack"], type(game.practice_pack), "the pack")
                game.check_pack(pack)
                draft = plain(pack)
            fields = {name: each for name, each in (held | {"pack": pack}).items() if name != "pack" or pack}
            state = convert(fields, game.state_type, "the state")
            state = changed(state, "names", player_names(state.names))
            action = step.action and read_action(game, step.action)
            position = Position(state, exported.seed, step.draws, action or None, read_events(game, step.events))
            _check(game, position, step, seats := seats or len(step.draws) - 1)
            splices = _splices(entry, step, len(exported.steps))
            entry = Entry(n, step.seat, step.source, position.events, (), splices, step.mended)
            if n == exported.head and entry.amid_amendment:
                raise Invalid("it stands in the middle of an amendment.")
        except Refusal as refusal:
            raise Invalid(f"The saved game is damaged at step {n}: {refusal}") from None
        except FAULTS:
            raise Invalid(f"The saved game is damaged at step {n}: it is no position of {game.title}.") from None
        yield Stood(entry, position, step.result or game.result(state), draft)


def _splices(before: Entry, step: _Step, rows: int) -> Splices:
    if step.amends is None:
        return before.splices
    new = Splice(step.amends[0], before.n + 1, step.amends[1])
    if before.amid_amendment or not (1 <= new.step <= before.step + 1 and new.first <= new.last < rows):
        raise Invalid("it amends steps that are not there.")
    return spliced(before.splices, new)


def _parsed(step: object) -> Any:
    return read_json(msgspec.json.encode(step))


def _put(holder: Any, path: _Path, value: Any) -> None:
    for place in path[:-1]:
        holder = holder[place]
    if isinstance(holder, list) and path[-1] == len(holder):
        holder.append(value)
    else:
        holder[path[-1]] = value


def _check(game: Game[Any], position: Position[Any], step: _Step, seats: int) -> None:
    state, everyone = position.state, frozenset(range(seats))
    named = {step.seat or 0, *(step.result.winners if step.result else ())}
    counts = {len(state.names), len(step.draws) - 1, len(step.result.scores) if step.result else seats}
    if counts != {seats} or not named <= everyone or not game.min_players <= seats <= game.max_players:
        raise Invalid("its seats do not match its players.")
    game.check(state)
    plain(game.view(state, everyone))
    questions(game, state)
    sentences(game, position.events, state.names, everyone)
    for field in fields_of(game, state):
        field.read(state)
