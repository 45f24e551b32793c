"""All that is served over HTTPS: the page that makes a phone the camera, and its frames."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from companion.table import Refusal

from .access import check_code
from .context import MEGABYTE, host, upload
from .refusals import explained

routes = Blueprint("phone_camera", __name__)


@routes.get("/camera/<code>")
def page(code: str) -> ResponseReturnValue:
    check_code(code)
    return render_template("phone_camera.html")


@routes.post("/camera/<code>/<string(maxlength=40):sender>")
def frame(code: str, sender: str) -> ResponseReturnValue:
    check_code(code)
    return "", 204 if host().take_frame(sender, upload(MEGABYTE)) else 202


@routes.app_errorhandler(Refusal)
@routes.app_errorhandler(HTTPException)
def refused(error: Refusal | HTTPException) -> ResponseReturnValue:
    sentence, status = explained(error)
    advice = " Scan the camera's QR code in the table's Settings." * (status in (401, 404))
    return sentence + advice, status, {"Content-Type": "text/plain; charset=utf-8"}
