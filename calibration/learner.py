"""Learns from the throws that players confirm."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from calibration.corrections import Corrections
from calibration.recent_tray import RecentTray
from calibration.samples import clear_tops
from vision import Array, Expected, Profile, Reader
from vision import thresholds as t
from vision.ink import face_of, ink
from vision.networks import SYMBOL
from vision.reader import RawReading, as_bgr


class Learner:
    """Starts from a saved profile, or from none. Call it from one thread at a time.

    `profile` and `reader` have all that has been learned. `saved` gains only the symbols: the tray is soon learned
    again, and what a player calibrated is never overwritten.
    """

    def __init__(self, saved: Profile | None = None) -> None:
        self.saved = self.profile = saved
        self.reader, self.photo_reader = Reader(saved), Reader(saved, symbols_only=True)
        self._tray, self._corrections = RecentTray(), Corrections()
        self._rival = RecentTray()  # of throws that show another view, until they are enough to be believed

    def confirm(self, picture: Array, faces: Sequence[int | str], *, photo: bool = False) -> None:
        """Players agree that the picture shows these faces, in any order. A `photo` is not from the tray's camera.

        Nothing is learned unless that many dice are in clear view.
        """
        picture = as_bgr(picture)
        readers = (self.photo_reader,) if photo else (self.reader, self.photo_reader)  # the tray may have changed
        raws = (reader.read_raw(picture, Expected(faces=frozenset(faces))) for reader in readers)
        if (raw := next((raw for raw in raws if _shows(raw, len(faces))), None)) is None:
            return
        self._learn_symbols(picture, raw, Counter(face for face in faces if isinstance(face, str)))
        if not photo and not self._tray.add(picture, tops := clear_tops(raw.scene)):
            if not self._rival.add(picture, tops):
                self._rival = RecentTray()
                self._rival.add(picture, tops)
            if self._rival.is_known or not self._tray.is_known:
                self._tray, self._rival = self._rival, RecentTray()
        self.profile = self._tray.profile(self.saved)
        self.reader = Reader(self.profile)

    def _learn_symbols(self, picture: Array, raw: RawReading, named: Counter[str]) -> None:
        """Only from what players changed: a guess that was let through is no evidence."""
        tops = clear_tops(raw.scene)
        if named.total() != len(tops):
            return
        read = Counter(die.face for die in raw.dice if die.face)
        right = Counter({face: count for face, count in read.items() if count <= named[face]})
        missed = [top for top, die in zip(tops, raw.dice, strict=True) if die.face not in right]
        if not missed or any(top.kinds[SYMBOL] < 1 - t.CERTAIN for top in missed):  # pip dice may stand in
            return
        before = self.saved or Profile(width=max(picture.shape[1], 32), height=max(len(picture), 32), empty=b"")
        symbols = self._corrections.learn(before.symbols, [ink(face_of(picture, top)) for top in missed], named - right)
        if symbols != before.symbols:
            self.saved = replace(before, symbols=dict(symbols))
            self.photo_reader = Reader(self.saved, symbols_only=True)


def _shows(raw: RawReading, count: int) -> bool:
    return not (raw.scene.hand or raw.scene.light.poor) and len(clear_tops(raw.scene)) == len(raw.dice) == count
