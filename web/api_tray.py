"""The API for the tray, its readings and its buttons."""

from typing import Annotated, Literal, TypeAlias

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue
from msgspec import Meta

from companion.table import Button, Face, Id, Invalid, Model, Move, VoiceSettings

from . import requests
from .answers import pending_answer, tray_answer
from .api_games import one_seat
from .context import MEGABYTE, asked, caller, host, table

routes = Blueprint("api_tray", __name__)

LARGEST_PHOTO = 60 * MEGABYTE

#: A player's word on each die, in the order asked for. None leaves a die as it stands.
_Faces: TypeAlias = Annotated[tuple[Face | None, ...], Meta(max_length=16)]


class _Verdict(Model, frozen=True):
    reading: Id | int
    dice: _Faces | None = None


class _Correction(Model, frozen=True):
    reading: Id | int
    dice: _Faces


class _Press(Model, frozen=True):
    button: Button
    moment: Id


class _Moving(Model, frozen=True):
    game: Id


class _Settings(Model, frozen=True):
    auto_accept: bool | None = None
    keep_pictures: bool | None = None


class _Typed(Model, frozen=True):
    game: Id
    version: int
    action: dict[str, object] | None
    label: Annotated[str, Meta(max_length=120)] = ""


class _Voice(Model, frozen=True):
    source: Literal["off", "speaker", "screen"] | None = None
    full: bool | None = None


@routes.get("/tray")
def tray() -> ResponseReturnValue:
    return tray_answer(table().controls.snapshot())


@routes.post("/tray/confirm")
def confirm() -> ResponseReturnValue:
    sent = asked(_Verdict)
    table().tray.confirm(str(sent.reading), sent.dice)
    return tray()


@routes.post("/tray/correct")
def correct() -> ResponseReturnValue:
    sent = asked(_Correction)
    table().tray.correct(str(sent.reading), sent.dice)
    return tray()


@routes.post("/tray/reject")
def reject() -> ResponseReturnValue:
    table().tray.reject(str(asked(_Verdict).reading))
    return tray()


@routes.post("/tray/press")
def press() -> ResponseReturnValue:
    sent = asked(_Press)
    table().controls.tap(sent.button, sent.moment)
    return tray()


@routes.post("/tray/move")
def move() -> ResponseReturnValue:
    table().tray.move(asked(_Moving).game)
    return tray()


@routes.post("/tray/settings")
def settings() -> ResponseReturnValue:
    sent = asked(_Settings)
    table().tray.configure(sent.auto_accept, sent.keep_pictures)
    return tray()


@routes.post("/tray/voice")
def voice() -> ResponseReturnValue:
    sent, now = asked(_Voice), table().tray.voice
    if sent.source == "screen" and caller().phone is None:
        raise Invalid("Only a joined screen can be the voice.")
    if sent.source == "speaker":
        host().check_speaker()
    screen = now.screen if sent.source is None else caller().digest if sent.source == "screen" else None
    table().tray.choose_voice(
        VoiceSettings(sent.source or now.source, screen, now.full if sent.full is None else sent.full)
    )
    return tray()


@routes.post("/tray/typed")
def typed() -> ResponseReturnValue:
    sent = asked(_Typed)
    move = sent.action and Move(sent.version, *requests.action_of(table().games.get(sent.game), sent.action))
    table().controls.note_typed(sent.game, move or None, sent.label, caller())
    return tray()


@routes.post("/tray/say-again")
def say_again() -> ResponseReturnValue:
    table().controls.say_again()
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
    return {"pending": pending_answer(table().tray.offer_photo(game_id, seat, throw))}
