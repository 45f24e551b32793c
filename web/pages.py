"""The pages outside a game: the lobby, setting one up, and the packs."""

from flask import Blueprint, abort, g, render_template, request
from flask.typing import ResponseReturnValue

from companion.table import Game, State

from .api_packs import shaped
from .context import caller, table
from .host import CameraWord

routes = Blueprint("pages", __name__)


@routes.before_app_request
def note_mark() -> None:
    """Taken before the page is drawn, so that a change made meanwhile has the page drawn again."""
    g.mark = table().changes.mark


@routes.app_template_global()
def to_say() -> dict[str, str]:
    """Attributes for voice.js, on the screen that is the voice."""
    tray = table().controls.snapshot()
    is_voice = tray.voice.source == "screen" and tray.voice.screen == caller().digest
    return {"data-say-id": tray.say.id, "data-say": tray.say.text} if is_voice and tray.say else {}


@routes.get("/")
def lobby() -> ResponseReturnValue:
    playing = table().history.unfinished(most=4)
    return render_template(
        "lobby.html",
        playing=playing,
        follow=game_to_follow(is_free=not table().phones.names(caller())),
        damaged=table().backups.damaged,
        backup=table().backups.on_offer(),
        camera_trouble=table().tray.camera.trouble,
        no_camera_yet=not table().tray.camera.present and table().setting("camera", "auto", CameraWord) == "auto",
        shelf=table().shelf,
        own_names=table().phones.names(caller()),
    )


@routes.get("/new/<kind>")
def new_game(kind: str) -> ResponseReturnValue:
    entry, recent = _on_shelf(kind), table().history.games(most=50)
    known = [*table().phones.recent_names(), *(recent[0].players if recent else ())]
    played = next((game for game in recent if game.game == kind), None)
    return render_template(
        "new.html",
        kind=entry,
        options=table().shelf.options_schema(kind)["properties"],
        packs={mode: table().setups.packs_for(kind, mode) for mode in entry.modes},
        last_pack=played and played.pack,
        last_options=played.options if played else {},
        pack_names={pack.id: pack.name for pack in table().packs.listing(kind)},
        own_names=table().phones.names(caller()),
        known_names=list(dict.fromkeys(known))[:12],
    )


@routes.get("/rules/<kind>")
def rules(kind: str) -> ResponseReturnValue:
    return render_template("rules.html", kind=_on_shelf(kind))


@routes.get("/packs")
def packs() -> ResponseReturnValue:
    shelf = [game for game in table().shelf if game.practice_pack]
    return render_template("packs.html", shelf=shelf, packs=table().packs.listing(), deleted=table().packs.deleted())


@routes.get("/packs/<pack_id>")
def pack(pack_id: str) -> ResponseReturnValue:
    """A game's own editor if it has one; `?editor=form` gives the general one all the same."""
    owned = shaped(table().packs.get(pack_id))
    own = [] if request.args.get("editor") == "form" else [f"games/{owned['game']}/editor.html"]
    return render_template(
        [*own, "editor.html"], owned=owned, kind=_on_shelf(owned["game"]), versions=table().packs.versions(pack_id)
    )


def game_to_follow(is_free: bool) -> str:
    """The tray's game, if it is being played, for a phone with a seat in it or a screen that is free."""
    match = table().tray.match
    if match is None or match.result:
        return ""
    return match.id if is_free or table().phones.is_seated(match.id, caller()) else ""


def _on_shelf(kind: str) -> Game[State]:
    return table().shelf[kind] if kind in table().shelf else abort(404)
