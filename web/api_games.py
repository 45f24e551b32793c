"""The API for games. Each route parses, hands over and answers."""

from typing import Annotated

from flask import Blueprint, Response, jsonify, request
from flask.typing import ResponseReturnValue
from msgspec import Meta

from companion.table import Choice, Invalid, Match, Model

from . import requests
from .answers import field_answer, game_answer
from .context import MEGABYTE, asked, caller, sent, table, upload

routes = Blueprint("api_games", __name__)

LARGEST_SAVED_GAME = 128 * MEGABYTE


class _Sitting(Model, frozen=True):
    seats: Annotated[frozenset[int], Meta(max_length=100)]


class _Naming(Model, frozen=True):
    name: requests.Typed


class _TakingUp(Model, frozen=True):
    wanted: bool = True


@routes.get("/health")
def health() -> ResponseReturnValue:
    return {"status": "ok"}


@routes.get("/shelf")
def shelf() -> ResponseReturnValue:
    games = [
        {name: getattr(game, name) for name in ("id", "title", "blurb", "min_players", "max_players")}
        | {"modes": {mode: {"name": name, "about": about} for mode, (name, about) in game.modes.items()}}
        | {"has_packs": game.practice_pack is not None}
        for game in table().shelf
    ]
    return {"games": games}


@routes.get("/shelf/<kind>/options")
def options_schema(kind: str) -> ResponseReturnValue:
    return table().shelf.options_schema(kind)


@routes.post("/games")
def start() -> ResponseReturnValue:
    return _seen(table().games.start(requests.new_game(), caller())), 201


@routes.get("/games")
def games() -> ResponseReturnValue:
    return {"games": table().history.deleted() if "deleted" in request.args else table().history.games()}


@routes.post("/games/<game_id>/rematch")
def rematch(game_id: str) -> ResponseReturnValue:
    return _seen(table().games.rematch(game_id, caller())), 201


@routes.post("/games/<game_id>/abandon")
def abandon(game_id: str) -> ResponseReturnValue:
    table().history.abandon(game_id)
    return game(game_id)


@routes.post("/games/<game_id>/delete")
def delete(game_id: str) -> ResponseReturnValue:
    table().history.delete(game_id)
    return {"deleted": game_id}


@routes.post("/games/<game_id>/bring-back")
def bring_back(game_id: str) -> ResponseReturnValue:
    table().history.bring_back(game_id)
    return game(game_id)


@routes.get("/games/<game_id>/take-up")
def edits_on_offer(game_id: str) -> ResponseReturnValue:
    return {"changes": table().games.offer(table().games.get(game_id))}


@routes.post("/games/<game_id>/take-up")
def take_up(game_id: str) -> ResponseReturnValue:
    return _seen(table().games.take_up(game_id, asked(_TakingUp).wanted))


@routes.get("/games/<game_id>")
def game(game_id: str) -> ResponseReturnValue:
    match = table().games.get(game_id)
    return jsonify(game_answer(match, _seats(match)))


@routes.post("/games/<game_id>/actions")
def act(game_id: str) -> ResponseReturnValue:
    return _seen(table().games.act(game_id, requests.move(game_id), caller()))


@routes.post("/games/<game_id>/amend")
def amend(game_id: str) -> ResponseReturnValue:
    command, only_looking = requests.amend(table().games.get(game_id), sent())
    if not only_looking:
        return _seen(table().games.amend(game_id, command, caller()))
    retelling = table().games.preview(game_id, command, caller())
    dropped = [each.step for each in retelling.dropped]
    return {"changes": retelling.changes, "dropped": dropped, "step": retelling.step}


@routes.post("/games/<game_id>/undo")
def undo(game_id: str) -> ResponseReturnValue:
    return _seen(table().games.undo(game_id, requests.rewind()))


@routes.post("/games/<game_id>/redo")
def redo(game_id: str) -> ResponseReturnValue:
    return _seen(table().games.redo(game_id, requests.rewind()))


@routes.get("/games/<game_id>/log")
def log(game_id: str) -> ResponseReturnValue:
    match = table().games.get(game_id)
    return {"log": table().history.log(match, _seats(match), 200, request.args.get("before", type=int))}


@routes.get("/games/<game_id>/corrections")
def corrections(game_id: str) -> ResponseReturnValue:
    match = table().games.get(game_id)
    slips = [Choice(slip.mend, slip.label) for _, slip in table().games.amendments.likely_slips(match)]
    fields = [field_answer(match, field) for field in match.fields(_seats(match))]
    return {"fields": fields, "mends": [*slips, *match.game.mends(match.state)]}


@routes.get("/games/<game_id>/advice/<topic>")
def advice(game_id: str, topic: str) -> ResponseReturnValue:
    match = table().games.get(game_id)
    return {"advice": match.advice(one_seat(match), topic)}


@routes.post("/games/<game_id>/seats")
def sit(game_id: str) -> ResponseReturnValue:
    match = table().games.get(game_id)
    table().phones.sit(match, caller(), asked(_Sitting).seats)
    return _seen(match)


@routes.post("/phone")
def name_phone() -> ResponseReturnValue:
    table().phones.rename(caller(), asked(_Naming).name)
    return {"names": table().phones.names(caller())}


@routes.get("/games/<game_id>/export")
def export(game_id: str) -> ResponseReturnValue:
    match = table().games.get(game_id)
    disposition = f'attachment; filename="{match.game.id}-{match.id}.json"'
    saved = table().history.export(match, _seats(match))
    return Response(saved, mimetype="application/json", headers={"Content-Disposition": disposition})


@routes.post("/games/import")
def import_() -> ResponseReturnValue:
    return _seen(table().history.import_(upload(LARGEST_SAVED_GAME))), 201


@routes.post("/<kind>/<tool>")
def use_tool(kind: str, tool: str) -> ResponseReturnValue:
    return jsonify(table().shelf.tool(kind, tool)(sent()))


def one_seat(match: Match) -> int:
    """The seat in `?seat=`, or else the caller's that is awaited, or else the caller's first."""
    seats = _seats(match)
    if not seats:
        raise Invalid("Take a seat, or name one with ?seat=.")
    return min(seats, key=lambda seat: (seat not in match.active, seat))


def _seats(match: Match) -> frozenset[int]:
    if "seat" not in request.args:
        return table().phones.held(match, caller())
    seat = request.args.get("seat", -1, type=int)
    table().phones.check_seat(match, caller(), seat)
    return frozenset({seat})


def _seen(match: Match) -> Response:
    return jsonify(game_answer(match, table().phones.held(match, caller())))
