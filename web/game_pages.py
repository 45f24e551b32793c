"""A game's own pages: the game, its log, corrections, replay and chart."""

from functools import partial
from typing import Any

from flask import Blueprint, abort, render_template, request, send_from_directory
from flask.typing import ResponseReturnValue

from companion.table import Match, Model, Refusal, plain

from .answers import QuestionAnswer, corrections_answer, game_answer, question_answer
from .context import caller, table
from .pages import game_to_follow
from .templating import Query, ui_folder

routes = Blueprint("game_pages", __name__)

_STEPS_A_PAGE = 200


@routes.get("/games/<game_id>")
def game(game_id: str) -> ResponseReturnValue:
    match = table().games.get(game_id)
    screen = _screen(match)
    seat = _seat_in_play(match, screen["seats"])
    question = _question(match, seat)
    tray = table().controls.snapshot()
    has_tray = tray.game == match.id
    own = question and table().tray.pending(match, question.seat)
    return _drawn(
        match,
        screen,
        replay=None,
        seat=seat,
        question=question,
        follow=game_to_follow(seated_or_not=not screen["seats"]) if match.result else "",
        free_seats=match.seats - table().phones.taken(match),
        tray=tray,
        has_tray=has_tray,
        pending=own or (tray.pending if has_tray else None),
        edits=table().games.offer(match),
        clashes=table().merging.raised_by(match.id, match.pack_id),
        advice=partial(_advice, match, seat),
    )


@routes.get("/games/<game_id>/replay")
def replay(game_id: str) -> ResponseReturnValue:
    """The table screen as it stood after each step."""
    now = table().games.get(game_id)
    step = min(max(request.args.get("step", 0, type=int), 0), now.last.n)
    then = table().history.at(now, step)
    return _drawn(
        then,
        _screen(then, frozenset()),
        replay={"step": step, "last": now.last.n, "told": then.told(then.last, frozenset())},
        seat=None,
        question=None,
        follow="",
        free_seats=(),
        tray=table().controls.snapshot(),
        has_tray=False,
        pending=None,
        advice=lambda topic: None,
    )


@routes.get("/games/<game_id>/chart")
def chart(game_id: str) -> ResponseReturnValue:
    match = table().games.get(game_id)
    return render_template("chart.html", **_screen(match), lines=table().history.course(match), last=match.last.n)


@routes.get("/games/<game_id>/log")
def log(game_id: str) -> ResponseReturnValue:
    match = table().games.get(game_id)
    screen = _screen(match)
    before = min(request.args.get("before", match.last.n + 1, type=int), match.last.n + 1)
    steps = table().history.log(match, screen["seats"], _STEPS_A_PAGE, before)
    return render_template("log.html", **screen, log=steps, earlier=max(before - _STEPS_A_PAGE, 0))


@routes.get("/games/<game_id>/fix")
def fix(game_id: str) -> ResponseReturnValue:
    match = table().games.get(game_id)
    screen = _screen(match)
    corrections = corrections_answer(match, screen["seats"])
    groups: dict[str, list[Any]] = {}
    for field in corrections["fields"]:
        groups.setdefault(str(field["group"]), []).append(field)
    return render_template("fix.html", **screen, groups=groups, mends=corrections["mends"])


@routes.get("/game-files/<kind>/<name>")
def game_file(kind: str, name: str) -> ResponseReturnValue:
    """The styles, scripts and drawings that lie beside a game's templates."""
    if kind not in table().shelf or not name.endswith((".css", ".js", ".svg")):
        abort(404)
    return send_from_directory(ui_folder(table().shelf[kind]), name)


def _drawn(match: Match, screen: dict[str, Any], **more: Any) -> str:
    return render_template(
        [f"games/{match.game.id}/game.html", "game.html"],
        **screen,
        **more,
        prompts={each: match.questions[each].prompt for each in match.active},
        log=table().history.log(match, screen["seats"], 8),
        last_throw=table().history.last_throw(match),
    )


def _screen(match: Match, seats: frozenset[int] | None = None) -> dict[str, Any]:
    """What all of a game's pages know. A browser that only bears the code is a table screen."""
    if seats is None:
        seats = table().phones.held(match, caller()) if caller().phone else frozenset()
    game = game_answer(match, seats)
    return {
        "game": game,
        "view": game.view if isinstance(game.view, Model) else plain(game.view),
        "names": match.players,
        "tags": _tags(match.players),
        "seats": seats,
        "ui": Query(request.args.to_dict()),
        "match": match,
    }


def _seat_in_play(match: Match, seats: frozenset[int]) -> int | None:
    """The seat asked for in the address, or else whichever of the phone's seats has most to do."""
    if (chosen := request.args.get("seat", type=int)) in seats:
        return chosen
    return min(seats, key=lambda seat: (seat not in match.active, seat not in match.questions, seat), default=None)


def _question(match: Match, seat: int | None) -> QuestionAnswer | None:
    if seat not in match.active:
        seat = next((other for other in match.active if match.questions[other].shared), seat)
    return question_answer(match, seat) if seat is not None and seat in match.questions else None


def _advice(match: Match, seat: int | None, topic: str) -> Any:
    try:
        return None if seat is None else plain(match.advice(seat, topic))
    except Refusal:
        return None


def _tags(names: tuple[str, ...]) -> list[str]:
    """A letter or two for each player's token, so that no token is known by its colour alone."""
    for length in (1, 2):
        tags = [name[:length].capitalize() for name in names]
        if len(set(tags)) == len(tags):
            return tags
    return [f"{name[0].upper()}{seat + 1}" for seat, name in enumerate(names)]
