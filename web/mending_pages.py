"""Putting a game right: Fix, the game as it stood before a step, and what mending that step would change."""

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from companion.table import Correct, Match, Refusal, plain, read_json

from . import requests
from .answers import field_answer
from .context import caller, table
from .game_screen import drawn, own_seats, screen

routes = Blueprint("mending_pages", __name__)

_LATEST_STEPS = 4


@routes.get("/games/<game_id>/fix")
def fix(game_id: str) -> ResponseReturnValue:
    """With `?field=`, only the fields whose names begin so."""
    match = table().games.get(game_id)
    seats, wanted = own_seats(match), request.args.get("field", "")
    groups: dict[str, list[object]] = {}
    for field in match.fields(seats):
        if not wanted or f"{field.name}.".startswith(f"{wanted}."):
            groups.setdefault(field.group, []).append(field_answer(match, field))
    return render_template(
        "fix.html",
        **screen(match, seats),
        groups=groups,
        slips=[] if wanted else [(step, plain(slip)) for step, slip in table().games.amendments.likely_slips(match)],
        mends=[] if wanted else plain(list(match.game.mends(match.state))),
        log=[] if wanted else table().history.log(match, seats, _LATEST_STEPS),
    )


@routes.get("/games/<game_id>/amend")
def amend(game_id: str) -> ResponseReturnValue:
    """The game's own page as it stood before `?step=`. Whatever is done on it is previewed, and not played."""
    match, step = table().games.get(game_id), request.args.get("step", 0, type=int)
    if "action" in request.args:
        return _preview(match, step or None)
    if not 1 <= step <= match.step:  # it was undone meanwhile
        return redirect(f"/games/{match.id}/log")
    own, inserting = own_seats(match), "insert" in request.args
    before, (action, seat, _), told = table().games.amendments.earlier(match, step, own)
    seats = match.seats if inserting else (own or match.seats) if seat is None else frozenset({seat})
    if match.hides_from(own) and not seats <= own:
        seats = own
    fields = before.fields(own) if isinstance(action, Correct) and not inserting else []
    field = next((field_answer(before, each) for each in fields if each.name == getattr(action, "field", None)), None)
    amending = {"step": step, "told": told, "inserting": inserting, "action": plain(action), "field": field}
    return drawn(before, seats, amending=amending)


def _preview(match: Match, step: int | None) -> str:
    asked = {"version": match.version, "step": step, "insert": "insert" in request.args, "drop": True}
    retelling, refusal = None, None
    try:
        asked["action"] = read_json(request.args["action"].encode())
        retelling = table().games.preview(match.id, requests.amend(match, asked)[0], caller())
    except Refusal as error:
        refusal = str(error)
    seats = own_seats(match)
    return render_template("amend.html", **screen(match, seats), asked=asked, retelling=retelling, refusal=refusal)
