"""What lasts from game to game: the history, the players, the dice, and the results as files."""

import csv
import io
import re

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue
from msgspec.structs import asdict

from companion.table import Model

from .context import asked, table
from .requests import Typed

routes = Blueprint("history", __name__)

_A_PAGE = 30
_COLUMNS = ("id", "game", "title", "started", "ending", "seat", "player", "score", "won")
#: What a spreadsheet would take for a formula, a number, a date or a truth value.
_NOT_PLAIN_TEXT = re.compile(
    r"[\W\d_]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d", re.I
)


class _Renaming(Model, frozen=True):
    old: Typed
    new: Typed


@routes.get("/games")
def history() -> ResponseReturnValue:
    page = min(max(request.args.get("page", 0, type=int), 0), 10**6)
    games = table().history.games(most=_A_PAGE + 1, skip=page * _A_PAGE)
    return render_template(
        "history.html", games=games[:_A_PAGE], page=page, more=len(games) > _A_PAGE, deleted=table().history.deleted()
    )


@routes.app_template_global()
def progress(game_id: str) -> str:
    return table().history.progress(game_id)


@routes.get("/players")
def players_page() -> ResponseReturnValue:
    return render_template("players.html", players=table().statistics.players(), renaming=table().history.last_renaming)


@routes.get("/dice")
def dice_page() -> ResponseReturnValue:
    return render_template("dice.html", sets=table().statistics.dice())


@routes.get("/api/v1/players")
def players() -> ResponseReturnValue:
    return {"players": table().statistics.players()}


@routes.post("/api/v1/players/rename")
def rename() -> ResponseReturnValue:
    renaming = asked(_Renaming)
    table().history.rename(renaming.old, renaming.new)
    return players()


@routes.post("/api/v1/players/rename/undo")
def take_back_renaming() -> ResponseReturnValue:
    table().history.take_back_renaming()
    return players()


@routes.get("/api/v1/dice")
def dice() -> ResponseReturnValue:
    return {"dice": table().statistics.dice()}


@routes.get("/api/v1/results")
def results() -> ResponseReturnValue:
    return {"format": 1, "results": table().statistics.results()}


@routes.get("/api/v1/results.csv")
def results_csv() -> ResponseReturnValue:
    sheet = io.StringIO()
    writer = csv.DictWriter(sheet, _COLUMNS, extrasaction="ignore", quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    for row in table().statistics.results():
        typed = {name: _as_text(getattr(row, name)) for name in ("title", "ending", "player")}
        writer.writerow({**asdict(row), **typed, "id": f"game-{row.id}", "won": int(row.won)})
    disposition = {"Content-Disposition": 'attachment; filename="results.csv"'}
    return Response(sheet.getvalue().encode("utf-8-sig"), mimetype="text/csv", headers=disposition)


def _as_text(text: str) -> str:
    return f"'{text}" if _NOT_PLAIN_TEXT.match(text) else text
