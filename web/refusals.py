"""Each kind of refusal, mapped once to its status: JSON for the API, and a page for everything else."""

from flask import Blueprint, make_response, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from companion.table import Damaged, DiskFull, Forbidden, NotFound, Refusal, Stale, Unreadable

from .context import MEGABYTE

routes = Blueprint("refusals", __name__)

_STATUS: dict[type[Refusal], int] = {
    Unreadable: 400,
    Forbidden: 403,
    NotFound: 404,
    Stale: 409,
    Damaged: 410,
    DiskFull: 507,
}


def explained(error: Refusal | HTTPException) -> tuple[str, int]:
    if isinstance(error, Refusal):
        return str(error), _STATUS.get(type(error), 422)
    status = error.code or 500
    return {
        404: "There is nothing at this address.",
        405: f"This address does not take {request.method}.",
        413: f"That is too large: the limit here is {(request.max_content_length or 0) // MEGABYTE} MB.",
        500: "The table met a fault of its own. Its log has the details.",
    }.get(status, str(error.description)), status


@routes.app_errorhandler(Refusal)
def refused(refusal: Refusal) -> ResponseReturnValue:
    return _answer(*explained(refusal))


@routes.app_errorhandler(HTTPException)
def failed(error: HTTPException) -> ResponseReturnValue:
    response = make_response(_answer(*explained(error)))
    response.headers.extend((name, value) for name, value in error.get_headers() if name != "Content-Type")
    return response


def _answer(sentence: str, status: int) -> ResponseReturnValue:
    if request.path.startswith("/api/"):
        return {"error": sentence}, status
    return render_template("join.html" if status in (401, 429) else "error.html", error=sentence), status
