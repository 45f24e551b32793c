"""The API for the tray, its readings and its buttons."""

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from ._api_games import one_seat
from ._context import MEGABYTE, host, sent, table

routes = Blueprint("api_tray", __name__)

LARGEST_PHOTO = 60 * MEGABYTE


@routes.get("/tray")
def tray() -> ResponseReturnValue:
    return table().controls.document()


@routes.post("/tray/confirm")
def confirm() -> ResponseReturnValue:
    table().tray.confirm(sent())
    return tray()


@routes.post("/tray/correct")
def correct() -> ResponseReturnValue:
    table().tray.correct(sent())
    return tray()


@routes.post("/tray/reject")
def reject() -> ResponseReturnValue:
    table().tray.reject(sent())
    return tray()


@routes.post("/tray/press")
def press() -> ResponseReturnValue:
    table().controls.tap(sent())
    return tray()


@routes.post("/tray/move")
def move() -> ResponseReturnValue:
    table().tray.move(sent())
    return tray()


@routes.post("/tray/settings")
def settings() -> ResponseReturnValue:
    table().tray.set_habits(sent())
    return tray()


@routes.get("/tray/readings/<reading>.jpg")
def picture(reading: str) -> ResponseReturnValue:
    return Response(table().tray.picture(reading), mimetype="image/jpeg")


@routes.get("/tray/misreads.zip")
def misreads() -> ResponseReturnValue:
    return Response(table().tray.misreads.report(), mimetype="application/zip")


@routes.post("/games/<game_id>/photo")
def photo(game_id: str) -> ResponseReturnValue:
    match = table().games.get(game_id)
    seat = one_seat(match)
    request.max_content_length = LARGEST_PHOTO
    throw = host().read_photo(request.stream, match.dice_of(seat))  # not read here: it may have to wait its turn
    return {"pending": table().tray.offer_photo(game_id, seat, throw).document()}
