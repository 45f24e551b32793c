"""The pages outside a game: the lobby, setting one up, and the packs."""

import ipaddress
from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit

import segno
from flask import Blueprint, abort, g, render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from ._context import caller, host, table

routes = Blueprint("pages", __name__)

_A_PAGE = 30


@routes.before_app_request
def note_mark() -> None:
    """Taken before the page is drawn, so that a change made meanwhile has the page drawn again."""
    g.mark = table().changes.mark


@routes.app_template_global()
def invitation() -> dict[str, str]:
    """The join link and its QR code. A browser on the server's own machine must not pass on `localhost`."""
    origin = request.host_url.rstrip("/")
    parts = urlsplit(origin)
    if _is_loopback(parts.hostname or "") and (address := host().address()):
        origin = f"{parts.scheme}://{address}" + (f":{parts.port}" if parts.port else "")
    code = table().phones.code
    return {"origin": origin, "code": code, "qr": _drawn(f"{origin}/join/{code}")}


@routes.get("/")
def lobby() -> ResponseReturnValue:
    playing = table().games.summaries(finished=False, most=4)
    newest = next(iter(table().games.summaries(most=1)), None)
    seated = newest and table().phones.held(table().games.get(newest["id"]), caller())
    return render_template(
        "lobby.html",
        playing=playing,
        follow=newest["id"] if newest and seated and newest["status"] == "playing" else "",
        shelf=table().shelf.catalogue(),
        own_names=table().phones.names(caller()),
    )


@routes.get("/new/<kind>")
def new_game(kind: str) -> ResponseReturnValue:
    entry, last = _on_shelf(kind), table().games.summaries(most=1)
    known = [*table().phones.recent_names(), *(last[0]["players"] if last else ())]
    return render_template(
        "new.html",
        kind=entry,
        options=table().shelf.options_schema(kind)["properties"],
        packs=[table().packs.get(pack["id"]).document() for pack in table().packs.listing(kind)],
        own_names=table().phones.names(caller()),
        known_names=list(dict.fromkeys(known))[:12],
    )


@routes.get("/rules/<kind>")
def rules(kind: str) -> ResponseReturnValue:
    return render_template("rules.html", kind=_on_shelf(kind))


@routes.get("/games")
def history() -> ResponseReturnValue:
    page = min(max(request.args.get("page", 0, type=int), 0), 10**6)
    games = table().games.summaries(most=_A_PAGE + 1, skip=page * _A_PAGE)
    return render_template("history.html", games=games[:_A_PAGE], page=page, more=len(games) > _A_PAGE)


@routes.get("/settings")
def settings() -> ResponseReturnValue:
    return render_template("settings.html", tray=table().controls.document())


@routes.get("/packs")
def packs() -> ResponseReturnValue:
    shelf = [entry for entry in table().shelf.catalogue() if entry["has_packs"]]
    return render_template("packs.html", shelf=shelf, packs=table().packs.listing())


@routes.get("/packs/<pack_id>")
def pack(pack_id: str) -> ResponseReturnValue:
    """A game's own editor if it has one; `?editor=form` gives the general one all the same."""
    owned = table().packs.get(pack_id).document()
    own = [] if request.args.get("editor") == "form" else [f"games/{owned['game']}/editor.html"]
    return render_template([*own, "editor.html"], owned=owned, kind=_on_shelf(owned["game"]))


def _on_shelf(kind: str) -> dict[str, Any]:
    return next((entry for entry in table().shelf.catalogue() if entry["id"] == kind), None) or abort(404)


@lru_cache(maxsize=8)
def _drawn(link: str) -> Markup:
    qr = segno.make(link, error="m", micro=False)
    return Markup(qr.svg_inline(omitsize=True, light="#fff", title="QR code to join this table", svgclass="qr"))


def _is_loopback(name: str) -> bool:
    try:
        return name == "localhost" or ipaddress.ip_address(name).is_loopback
    except ValueError:
        return False
