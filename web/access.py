"""Who may come in: a bearer of the code, or a phone that has joined with it."""

import threading
import time
from urllib.parse import urlsplit

from flask import Blueprint, current_app, g, redirect, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import Forbidden, TooManyRequests, Unauthorized

from companion.table import BEARER, Caller

from .context import table

routes = Blueprint("access", __name__)

OPEN = {"static", "game_pages.game_file", "api_games.health", "access.join"}
COOKIE = "table_phone"
_COOKIE_LIFE = 400 * 24 * 3600  # the longest that browsers keep one


class Guesses:
    """Each address may try `MOST` different wrong codes a minute. A phone that repeats an old one is not guessing."""

    MOST, SECONDS = 20, 60

    def __init__(self) -> None:
        self.clock = time.monotonic
        self._wrong: dict[tuple[str | None, int], float] = {}
        self._lock = threading.Lock()

    def is_right(self, address: str | None, code: str) -> bool:
        with self._lock:
            now = self.clock()
            self._wrong = {guess: when for guess, when in self._wrong.items() if now - when < self.SECONDS}
            if sum(who == address for who, _ in self._wrong) >= self.MOST:
                raise TooManyRequests("Too many wrong codes. Wait a minute, and try again.", retry_after=self.SECONDS)
            if table().phones.is_code(code):
                return True
            self._wrong[address, hash(code)] = now
            return False


@routes.before_app_request
def identify() -> None:
    if request.endpoint in OPEN:
        return
    scheme, _, code = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        check_code(code)
        g.caller = BEARER
    elif phone := _joined_phone():
        if request.method not in ("GET", "HEAD") and _from_another_site():
            raise Forbidden("Only the table's own pages may act for this phone.")
        g.caller = phone
    else:
        raise Unauthorized("Join the table first: scan its QR code, or give its code.")


@routes.get("/join")
@routes.get("/join/<code>")
def join(code: str | None = None) -> ResponseReturnValue:
    check_code(code or request.args.get("code", ""))
    response, phone = redirect("/"), _joined_phone() or table().phones.join()
    response.set_cookie(COOKIE, phone.phone or "", max_age=_COOKIE_LIFE, httponly=True, samesite="Lax")
    return response


def check_code(code: str) -> None:
    if not current_app.extensions["guesses"].is_right(request.remote_addr, code):
        raise Unauthorized("That is not this table's code.")


def _joined_phone() -> Caller | None:
    return table().phones.known(request.cookies.get(COOKIE, ""))


def _from_another_site() -> bool:
    """SameSite does not tell one port of a host from another, so the origin is checked too."""
    if request.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none"):
        return True
    try:
        return "Origin" in request.headers and urlsplit(request.headers["Origin"]).netloc != request.host
    except ValueError:
        return True
