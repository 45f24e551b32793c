"""The calibration wizard's page and its API."""

from typing import Any

import msgspec
from flask import Blueprint, Response, render_template
from flask.typing import ResponseReturnValue

from calibration import CalibrationError, ProfileError, Wizard
from companion.table import DiskFull, Invalid, NotFound

from .context import host, sent, table

routes = Blueprint("calibration", __name__)

_API = "/api/v1/calibration"


class _Nothing(msgspec.Struct, forbid_unknown_fields=True):
    pass


class _Frame(_Nothing):
    region: tuple[float, float, float, float]


class _Symbol(_Nothing):
    name: str


# The wizard's methods, and the arguments of each.
_STEPS: dict[str, type[_Nothing]] = {
    **dict.fromkeys(("begin", "framed", "empty", "sample", "test", "back", "save"), _Nothing),
    **dict.fromkeys(("cancel", "leave", "stay", "forget", "bring-back"), _Nothing),
    "frame": _Frame,
    "teach": _Symbol,
    "unteach": _Symbol,
}


@routes.get("/calibrate")
def page() -> ResponseReturnValue:
    wizard = host().wizard
    return render_template("calibration.html", view=wizard and wizard.view(), symbols=table().shelf.symbols())


@routes.get(_API)
def view() -> dict[str, Any]:
    return _wizard().view()


@routes.get(f"{_API}/live.jpg")
def live() -> ResponseReturnValue:
    try:
        return Response(_wizard().picture(), mimetype="image/jpeg")
    except CalibrationError as error:
        raise NotFound(str(error)) from None


@routes.post(f"{_API}/<step>")
def take(step: str) -> ResponseReturnValue:
    if step not in _STEPS:
        raise NotFound(f"Calibration has no such step. It has {', '.join(_STEPS)}.")
    try:
        method = getattr(_wizard(), step.replace("-", "_"))
        method(**msgspec.structs.asdict(msgspec.convert(sent(), _STEPS[step])))
    except msgspec.ValidationError as error:
        raise Invalid(f"The request does not fit this step: {error}.") from None
    except CalibrationError as error:
        raise Invalid(str(error)) from None
    except ProfileError as error:
        raise DiskFull(str(error)) from None
    return view()


def _wizard() -> Wizard:
    wizard = host().wizard
    if wizard is None:
        raise NotFound("This table has no camera to calibrate.")
    return wizard
