"""The API for games. Each route parses, hands over and answers."""

from typing import Any

from flask import Blueprint, Response, jsonify, request
from flask.typing import ResponseReturnValue

from companion.table import Invalid, Match

from ._context import MEGABYTE, caller, sent, table

routes = Blueprint("api_games", __name__)

LARGEST_SAVED_GAME = 32 * MEGABYTE


@routes.get("/health")
def health() -> ResponseReturnValue:
    return {"status": "ok"}


@routes.get("/shelf")
def shelf() -> ResponseReturnValue:
    return {"games": table().shelf.catalogue()}


@routes.get("/shelf/<kind>/options")
def options_schema(kind: str) -> ResponseReturnValue:
    return table().shelf.options_schema(kind)


@routes.post("/games")
def start() -> ResponseReturnValue:
    return _seen(table().games.start(sent(), caller())), 201


@routes.get("/games")
def games() -> ResponseReturnValue:
    return {"games": table().games.summaries()}


@routes.get("/games/<game_id>")
def game(game_id: str) -> ResponseReturnValue:
    match = table().games.get(game_id)
    return match.seen_by(_seats(match))


@routes.post("/games/<game_id>/actions")
def act(game_id: str) -> ResponseReturnValue:
    return _seen(table().games.act(game_id, sent(), caller()))


@routes.post("/games/<game_id>/undo")
def undo(game_id: str) -> ResponseReturnValue:
    return _seen(table().games.undo(game_id, sent()))


@routes.post("/games/<game_id>/redo")
def redo(game_id: str) -> ResponseReturnValue:
    return _seen(table().games.redo(game_id, sent()))


@routes.get("/games/<game_id>/log")
def log(game_id: str) -> ResponseReturnValue:
    match = table().games.get(game_id)
    return {"log": table().games.log(match, _seats(match), 200, request.args.get("before", type=int))}


@routes.get("/games/<game_id>/corrections")
def corrections(game_id: str) -> ResponseReturnValue:
    match = table().games.get(game_id)
    return match.corrections(_seats(match))


@routes.get("/games/<game_id>/advice/<topic>")
def advice(game_id: str, topic: str) -> ResponseReturnValue:
    match = table().games.get(game_id)
    return {"advice": match.advice(one_seat(match), topic)}


@routes.post("/games/<game_id>/seats")
def sit(game_id: str) -> ResponseReturnValue:
    match = table().games.get(game_id)
    table().phones.sit(match, caller(), sent())
    return _seen(match)


@routes.post("/phone")
def name_phone() -> ResponseReturnValue:
    table().phones.rename(caller(), sent())
    return {"names": table().phones.names(caller())}


@routes.get("/games/<game_id>/export")
def export(game_id: str) -> ResponseReturnValue:
    match = table().games.get(game_id)
    disposition = f'attachment; filename="{match.game.id}-{match.id}.json"'
    saved = table().games.export(game_id)
    return Response(saved, mimetype="application/json", headers={"Content-Disposition": disposition})


@routes.post("/games/import")
def import_() -> ResponseReturnValue:
    return _seen(table().games.import_(sent(LARGEST_SAVED_GAME))), 201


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


def _seen(match: Match) -> dict[str, Any]:
    return match.seen_by(table().phones.held(match, caller()))
