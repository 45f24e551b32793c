"""Builds the application."""

import gzip

import msgspec
from flask import Flask, Response, request

from companion.table import Table

from . import (
    _access,
    _api_games,
    _api_packs,
    _api_tray,
    _backups,
    _box,
    _calibration,
    _game_pages,
    _history,
    _pages,
    _refusals,
    _streams,
)
from ._context import MEGABYTE, Host
from ._fragments import Fragments
from ._invitation import invitation

_POLICY = "default-src 'self'; img-src 'self' blob:; frame-ancestors 'none'; base-uri 'none'; form-action 'self'"


def create_app(table: Table, host: Host) -> Flask:
    app = Flask("web")
    app.config["MAX_CONTENT_LENGTH"] = MEGABYTE
    app.extensions.update(table=table, host=host, guesses=_access.Guesses(), streams=_streams.OpenStreams())
    app.json.sort_keys, app.json.default = False, msgspec.to_builtins  # type: ignore[attr-defined]
    app.jinja_env.policies["json.dumps_kwargs"] = {"sort_keys": False, "separators": (",", ":")}
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    for part in (_access, _refusals, _box, _backups, _history, _streams, _pages, _game_pages, _calibration):
        app.register_blueprint(part.routes)
    for part in (_api_games, _api_tray, _api_packs):
        app.register_blueprint(part.routes, url_prefix="/api/v1")
    app.add_template_global(invitation)
    app.add_template_global(Fragments(), "drawn_once")
    app.after_request(_with_policies)
    app.after_request(_compressed)
    return app


def _with_policies(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    if request.endpoint not in _access.OPEN:
        response.headers.setdefault("Cache-Control", "no-store")
    return response


def _compressed(response: Response) -> Response:
    """Every phone fetches its page again on each change, and a map makes a large one."""
    if response.mimetype == "text/html" and request.accept_encodings["gzip"] and not response.direct_passthrough:
        response.set_data(gzip.compress(response.get_data(), compresslevel=1, mtime=0))
        response.content_encoding = "gzip"
    return response
