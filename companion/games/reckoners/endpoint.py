"""`POST /api/v1/reckoners/epic-phase`: check a position from outside, and play the phase on it."""

from typing import Annotated, Any, NoReturn

from msgspec import Meta

from companion.engine import Invalid, Model, convert, count, plain

from .epic_phase import epic_phase
from .position import Epic, Limits, Position, Track, refuse_endless
from .symbols import UNKNOWN, meaning
from .words import happened


class Request(Model, frozen=True):
    position: Position
    die: Annotated[int, Meta(ge=1, le=6)]


def answer(document: Any) -> dict[str, Any]:
    request = convert(document, Request, "The request")
    _check(request.position)
    outcome = epic_phase(request.position, request.die)
    steps = [{**plain(step), "text": happened(step)} for step in outcome.steps]
    return {
        "position": plain(outcome.position),
        "dice_lost": outcome.dice_lost,
        "lost": outcome.lost,
        "steps": [{key: value for key, value in step.items() if key != "type"} for step in steps],
    }


def _refuse(field: str, fault: str) -> NoReturn:
    raise Invalid(f"The request, position.{field}: {fault}.")


def _check(position: Position) -> None:
    limits, districts = position.limits, position.districts
    if position.base > limits.base:
        _refuse("base", f"{position.base} is below the bottom, as limits.base is {limits.base}")
    for pieces in ("enforcement", "barricades"):
        standing, supply = sum(getattr(each, pieces) for each in districts), getattr(limits, pieces)
        if standing > supply:
            _refuse("districts", f"they hold {standing} {pieces}, and limits.{pieces} is {supply}")
    for index, district in enumerate(districts):
        if district.epic:
            _check_epic(district.epic, f"districts[{index}].epic", limits)
            _check_bracket(district.epic, f"districts[{index}].epic")
    for index, card in enumerate(position.deck):
        _check_epic(card, f"deck[{index}]", limits)
    empty = sum(district.epic is None for district in districts)
    if empty > len(position.deck):
        _refuse("deck", f"it is too short for {count(empty, 'empty district')}. Shuffle the discards into it")
    if position.steelheart.district >= len(districts):
        _refuse("steelheart.district", f"the districts are 0 to {len(districts) - 1}")
    tracks = position.steelheart.tracks.named()
    for name, track in tracks.items():
        _check_bracket(track, f"steelheart.tracks.{name}")
        _check_symbol(track.overflow, f"steelheart.tracks.{name}.overflow")
    refuse_endless(tracks)


def _check_epic(epic: Epic, field: str, limits: Limits) -> None:
    if (epic.research is None) != (epic.health is None):
        _refuse(f"{field}.{'health' if epic.health is None else 'research'}", "research and health are null together")
    for track, level, top in (("research", epic.research, limits.research), ("health", epic.health, limits.health)):
        if isinstance(level, int) and level > top:
            _refuse(f"{field}.{track}", f"{level} is off the track, as limits.{track} is {top}")
    for index, symbol in enumerate(epic.slots):
        _check_symbol(symbol, f"{field}.slots[{index}]")
    _check_symbol(epic.overflow, f"{field}.overflow")


def _check_bracket(row: Epic | Track, field: str) -> None:
    if not 1 <= row.bracket <= len(row.slots):
        _refuse(f"{field}.bracket", f"it must show from 1 to {len(row.slots)} slots")


def _check_symbol(symbol: str | None, field: str) -> None:
    if symbol is not None and meaning(symbol).kind == UNKNOWN:
        _refuse(field, f"there is no symbol called {symbol!r}")
