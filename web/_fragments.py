"""Parts of pages that are drawn once and reused. After a tap every phone asks for nearly the same picture."""

from collections.abc import Callable

import msgspec

_MOST_CHARACTERS = 2_000_000


class Fragments:
    """Used as `{% call drawn_once("name", inputs...) %}`. The inputs must be everything that the body reads."""

    def __init__(self) -> None:
        self._drawn: dict[bytes, str] = {}
        self._characters = 0

    def __call__(self, *inputs: object, caller: Callable[[], str]) -> str:
        key = msgspec.json.encode(inputs, enc_hook=str)
        if (drawn := self._drawn.get(key)) is None:
            if self._characters > _MOST_CHARACTERS:
                self._drawn, self._characters = {}, 0
            drawn = self._drawn[key] = caller()
            self._characters += len(key) + len(drawn)
        return drawn
