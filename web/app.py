"""Builds the application."""

import gzip
import mimetypes
from typing import Any

import msgspec
from flask import Flask, Response, request
from flask.json.provider import DefaultJSONProvider

from companion.table import Table

from . import (
    access,
    api_games,
    api_packs,
    api_tray,
    backups,
    calibration,
    game_pages,
    history,
    mending_pages,
    pages,
    phone_camera,
    refusals,
    settings,
    streams,
)
from .context import MEGABYTE
from .host import Host
from .templating import set_up_templates

_POLICY = "default-src 'self'; img-src 'self' blob:; frame-ancestors 'none'; base-uri 'none'; form-action 'self'"


class _Json(DefaultJSONProvider):
    def dumps(self, obj: Any, **_: Any) -> str:
        return msgspec.json.encode(obj).decode()


def create_app(table: Table, host: Host) -> Flask:
    app = _bare_app(table, host)
    app.extensions["streams"] = streams.OpenStreams()
    app.json = _Json(app)
    set_up_templates(app, table)
    for part in (access, refusals, settings, backups, history, streams, pages, game_pages, mending_pages, calibration):
        app.register_blueprint(part.routes)
    for part in (api_games, api_tray, api_packs):
        app.register_blueprint(part.routes, url_prefix="/api/v1")
    app.after_request(_compressed)
    return app


def create_camera_app(table: Table, host: Host) -> Flask:
    app = _bare_app(table, host)
    app.register_blueprint(phone_camera.routes)
    return app


def _bare_app(table: Table, host: Host) -> Flask:
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say text/plain, which no browser runs
    app = Flask("web")
    app.config["MAX_CONTENT_LENGTH"] = MEGABYTE
    app.extensions.update(table=table, host=host, guesses=access.Guesses())
    app.after_request(_with_policies)
    return app


def _with_policies(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    if request.endpoint not in access.OPEN:
        response.headers.setdefault("Cache-Control", "no-store")
    return response


def _compressed(response: Response) -> Response:
    """Every phone fetches its page again on each change, and a map makes a large one."""
    if response.mimetype == "text/html" and request.accept_encodings["gzip"] and not response.direct_passthrough:
        response.set_data(gzip.compress(response.get_data(), compresslevel=1, mtime=0))
        response.content_encoding = "gzip"
    return response
