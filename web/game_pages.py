"""A game's own pages: the game, its log, replay and chart."""

from flask import Blueprint, abort, render_template, request, send_from_directory
from flask.typing import ResponseReturnValue

from .context import table
from .game_screen import drawn, own_seats, question_for, screen, seat_in_play
from .pages import game_to_follow
from .templating import ui_folder

routes = Blueprint("game_pages", __name__)

_STEPS_A_PAGE = 200


@routes.get("/games/<game_id>")
def game(game_id: str) -> ResponseReturnValue:
    match = table().games.get(game_id)
    seats, tray = own_seats(match), table().controls.snapshot()
    question, has_tray = question_for(match, seat_in_play(match, seats)), tray.game == match.id
    own = question and table().tray.pending(match, question.seat)
    return drawn(
        match,
        seats,
        follow=match.id if has_tray else game_to_follow(is_free=not seats or match.abandoned),
        free_seats=match.seats - table().phones.taken(match),
        tray=tray,
        has_tray=has_tray,
        pending=own or (tray.pending if has_tray else None),
        edits=table().games.offer(match),
        clashes=table().merging.raised_by(match.id, match.pack_id),
    )


@routes.get("/games/<game_id>/replay")
def replay(game_id: str) -> ResponseReturnValue:
    """The table screen as it stood after each step."""
    now = table().games.get(game_id)
    step = min(max(request.args.get("step", 0, type=int), 0), now.step)
    then = table().history.at(now, step)
    told = then.told(then.last, frozenset())
    shown = {"step": step, "last": now.step, "told": told, "mended": then.last.mended}
    return drawn(then, frozenset(), replay=shown, question=None)


@routes.get("/games/<game_id>/chart")
def chart(game_id: str) -> ResponseReturnValue:
    match = table().games.get(game_id)
    lines = table().history.course(match)
    return render_template("chart.html", **screen(match, own_seats(match)), lines=lines, last=match.step)


@routes.get("/games/<game_id>/log")
def log(game_id: str) -> ResponseReturnValue:
    match = table().games.get(game_id)
    seats, before = own_seats(match), min(request.args.get("before", match.step + 1, type=int), match.step + 1)
    steps = table().history.log(match, seats, _STEPS_A_PAGE, before)
    return render_template("log.html", **screen(match, seats), log=steps, earlier=max(before - _STEPS_A_PAGE, 0))


@routes.get("/game-files/<kind>/<name>")
def game_file(kind: str, name: str) -> ResponseReturnValue:
    """The styles, scripts and drawings that lie beside a game's templates."""
    if kind not in table().shelf or not name.endswith((".css", ".js", ".svg")):
        abort(404)
    return send_from_directory(ui_folder(table().shelf[kind]), name)
