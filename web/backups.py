"""Backups, as pages and as API."""

from flask import Blueprint, render_template, request, send_file
from flask.typing import ResponseReturnValue

from .context import MEGABYTE, host, table
from .settings import described

routes = Blueprint("backups", __name__)

LARGEST_BACKUP = 256 * MEGABYTE
_API = "/api/v1/box"


@routes.get("/backups")
def page() -> ResponseReturnValue:
    return render_template("backups.html", backups=table().backups.listing())


@routes.get("/backups/<int:number>")
def plan_page(number: int) -> ResponseReturnValue:
    """What restoring it would do or, with `?restored`, what is left to say now that it has."""
    backup, plan = table().backups.plan(number)
    replaced = next((each for each in table().backups.listing()[:1] if each.reason == "replaced"), None)
    return render_template(
        "backup.html", backup=backup, plan=plan, restored="restored" in request.args, replaced=replaced
    )


@routes.get(f"{_API}/backup")
def save() -> ResponseReturnValue:
    return send_file(table().backups.as_file(), "application/zip", True, "table-companion-backup.zip")


@routes.post(f"{_API}/backups")
def take_in() -> ResponseReturnValue:
    number = _uploaded()
    return {"id": number, "plan": table().backups.plan(number)[1]}, 201


@routes.post(f"{_API}/restore")
def restore_file() -> ResponseReturnValue:
    return restore(_uploaded())


@routes.get(f"{_API}/backups/<int:number>")
def plan(number: int) -> ResponseReturnValue:
    return {"plan": table().backups.plan(number)[1]}


@routes.post(f"{_API}/backups/<int:number>/restore")
def restore(number: int) -> ResponseReturnValue:
    return {"restored": host().restore(number), **described()}


@routes.post(f"{_API}/backups/decline")
def decline() -> ResponseReturnValue:
    table().backups.decline()
    return described()


def _uploaded() -> int:
    request.max_content_length = LARGEST_BACKUP
    return table().backups.take_in(request.stream)
