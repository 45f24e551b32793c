"""What calibration learns about one camera over one tray."""

from typing import Annotated

import msgspec
from msgspec import Meta

PATCH = 28  # the side of a taught symbol's picture
MOST_SYMBOLS = 32
MOST_EXAMPLES = 8  # of one symbol

_Share = Annotated[float, Meta(ge=0, le=1)]
_Side = Annotated[int, Meta(ge=32, le=50_000)]
_Slope = Annotated[float, Meta(ge=-10, le=10)]
_Gain = Annotated[float, Meta(ge=0.25, le=4)]
_Patch = Annotated[bytes, Meta(min_length=PATCH * PATCH, max_length=PATCH * PATCH)]
_Examples = Annotated[tuple[_Patch, ...], Meta(min_length=1, max_length=MOST_EXAMPLES)]

Region = tuple[_Share, _Share, _Share, _Share]
Lean = tuple[_Slope, _Slope, _Slope]
WHOLE: Region = (0.0, 0.0, 1.0, 1.0)
THUMB = 96  # the long side of the empty tray's picture


def thumb_size(width: int, height: int) -> tuple[int, int]:
    scale = THUMB / max(width, height)
    return max(8, round(width * scale)), max(8, round(height * scale))


def shifted(region: Region, shift: list[float]) -> Region:
    """A frame that follows a nudged tray, and stays in the picture."""
    shifts = [0.0] * 4 if region == WHOLE else shift * 2
    left, top, right, bottom = (min(max(side + by, 0.0), 1.0) for side, by in zip(region, shifts, strict=True))
    return left, top, right, bottom


class Profile(msgspec.Struct, frozen=True, kw_only=True):
    """Made by `calibration`, and handed to a `Reader`. Of its fields only `camera` is an interface."""

    width: _Side
    height: _Side
    empty: bytes  # the empty tray: B, G, R pixels at `thumb_size`, or none if only symbols are known
    region: Region = WHOLE  # left, top, right, bottom of the tray, as shares of the picture
    framed: bool = True  # whether a player chose that; if not, the picture may show a busy table too
    edge: Annotated[float, Meta(ge=0.002, le=1)] | None = None  # of a die, as a share of the picture's width
    lean: Lean | None = None  # of a flat die: see `lean`
    balance: tuple[_Gain, _Gain, _Gain] | None = None  # B, G, R gains that make the lamp white
    symbols: Annotated[dict[str, _Examples], Meta(max_length=MOST_SYMBOLS)] = {}
    camera: dict[str, Annotated[float, Meta(ge=0)]] = {}  # the locked exposure, for the camera to take up again

    def __post_init__(self) -> None:
        columns, rows = thumb_size(self.width, self.height)
        if len(self.empty) not in (0, columns * rows * 3):
            raise ValueError("the picture of the empty tray has the wrong size")
        left, top, right, bottom = self.region
        if min(right - left, bottom - top) < 0.1:
            raise ValueError("the tray's frame is less than a tenth of the picture across")
