"""Names a symbol by comparing its ink with taught examples, at every rotation."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from vision import thresholds as t
from vision.ink import FACE, face_of, ink, other_inks
from vision.networks import Array
from vision.profile import PATCH
from vision.top import Top

_TURNS = 40
_OTHER_SIZES = (0.85, 1.18)
_MIDDLE = (PATCH - 1) / 2
_EVERYWHERE = np.ones((PATCH, PATCH), np.uint8)
_NUDGES = np.array([FACE + down * PATCH + across for down in (-1, 0, 1) for across in (-1, 0, 1)])
_ROTATIONS = [cv2.getRotationMatrix2D((_MIDDLE, _MIDDLE), 360 * n / _TURNS, 1) for n in range(_TURNS)]


def _standard(rows: Array) -> Array:
    rows = rows - rows.sum(axis=-1, keepdims=True) / rows.shape[-1]
    return np.asarray(rows / (np.sqrt((rows * rows).sum(axis=-1, keepdims=True)) + 1e-6))


def _detail(patch: Array) -> Array:
    """Ink without its grain, and with little of its bulk: by bulk alone, any two plump symbols are alike."""
    patch = patch.astype(np.float32)
    return cv2.addWeighted(cv2.GaussianBlur(patch, (3, 3), 0.6), 1, cv2.blur(patch, (9, 9)), -0.8, 0)


class _Rough(NamedTuple):
    """How a patch matches the examples at whole turns and pixels."""

    seen: Array
    turns: Array  # the likeliest few of each example
    scores: Array  # of each example, at those turns and every nudge
    likeness: list[tuple[str, float]]
    best: float


class Symbols:
    """The taught symbols."""

    def __init__(self, taught: Mapping[str, Sequence[bytes]]) -> None:
        self.names = frozenset(taught)
        self._names = [name for name, examples in taught.items() for _ in examples]
        self._examples = [
            _detail(np.frombuffer(example, np.uint8).reshape(PATCH, PATCH))
            for examples in taught.values()
            for example in examples
        ]
        turned = [cv2.warpAffine(e, turn, (PATCH, PATCH)).take(FACE) for e in self._examples for turn in _ROTATIONS]
        self._bank = _standard(np.array(turned, np.float32).reshape(-1, _TURNS, len(FACE)))

    def __bool__(self) -> bool:
        return bool(self._names)

    def name(self, picture: Array, top: Top, thorough: bool) -> tuple[str | None, float]:
        """The likeliest symbol on a face, and how far to trust it. If `thorough`, a poor match gets another try."""
        face = face_of(picture, top)
        rough = self._roughly(plain := ink(face))
        if rough.best > t.CLOSE and (trust := confidence(rough.likeness)) > t.CLOSE:
            return rough.likeness[0][0], trust
        likeness = self._finely(rough)
        if thorough and (confidence(likeness) < t.SURE or likeness[0][1] < t.CLOSE):
            likeliest = max(map(self._roughly, other_inks(face, plain)), key=lambda other: other.best)
            likeness = _ranked(likeness + self._finely(likeliest))
        (name, score), trust = likeness[0], confidence(likeness)
        if thorough and score < t.FAIR:
            resized = self._at_another_size(picture, top)
            if score < t.AKIN and resized[0][1] > t.CLOSE:
                (name, score), trust = resized[0], confidence(resized)
            elif resized[0][0] != name and resized[0][1] > score:
                trust = min(trust, t.LIKELY)
        return (name, trust) if score > t.UNLIKE else (None, 0.0)

    def _at_another_size(self, picture: Array, top: Top) -> list[tuple[str, float]]:
        """The best likeness if the face is larger or smaller: the edge of a dark die, say, is easily misjudged."""
        patches = (ink(face_of(picture, replace(top, shape=top.shape * zoom))) for zoom in _OTHER_SIZES)
        return max(map(self.likeness, patches), key=lambda likeness: likeness[0][1])

    def likeness(self, patch: Array) -> list[tuple[str, float]]:
        """The symbols that are most like a patch of `ink`, best first, each with its correlation."""
        return self._finely(self._roughly(patch)) if self._names else []

    def _roughly(self, patch: Array) -> _Rough:
        seen = _detail(patch)
        nudged = _standard(seen.take(_NUDGES))
        # Not matrix products: OpenBLAS would wake a thread on every core, and Debian's BLAS is four times as slow.
        turns = np.argsort(-np.einsum("etp,p->et", self._bank, nudged[len(_NUDGES) // 2]), axis=1)[:, :4]
        likely = self._bank[np.arange(len(turns))[:, None], turns]
        scores = np.einsum("etp,np->etn", likely, nudged).reshape(len(self._names), -1)
        likeness = _ranked(zip(self._names, scores.max(axis=1).tolist(), strict=True))
        return _Rough(seen, turns, scores, likeness, likeness[0][1])

    def _finely(self, rough: _Rough) -> list[tuple[str, float]]:
        """The likeness once the examples that have a chance are aligned, at most two of each symbol."""
        if rough.best < t.UNLIKE:
            return rough.likeness
        scores = rough.scores.max(axis=1)
        finely: list[tuple[str, float]] = []
        for n in np.argsort(-scores)[: np.count_nonzero(scores >= rough.best - 0.2)]:
            if sum(name == self._names[n] for name, _ in finely) < 2:
                turn, nudge = divmod(int(rough.scores[n].argmax()), len(_NUDGES))
                finely.append((self._names[n], _aligned(self._examples[n], rough.seen, rough.turns[n, turn], nudge)))
        return _ranked(rough.likeness + finely)


def _ranked(tries: Iterable[tuple[str, float]]) -> list[tuple[str, float]]:
    """Each name with its best score, best first."""
    best: dict[str, float] = {}
    for name, score in sorted(tries, key=lambda pair: -pair[1]):
        best.setdefault(name, score)
    return list(best.items())


def _aligned(example: Array, seen: Array, turn: int, nudge: int) -> float:
    """The correlation after mending small errors of place, size and slant."""
    start = _ROTATIONS[turn].astype(np.float32)
    start[:, 2] += (nudge % 3 - 1, nudge // 3 - 1)
    try:
        _, warp = cv2.findTransformECC(
            example, seen, start, cv2.MOTION_AFFINE, (cv2.TERM_CRITERIA_COUNT, 4, 0), _EVERYWHERE, 1
        )
    except cv2.error:  # the two are too unlike to converge
        return 0.0
    most, least = np.linalg.svd(warp[:, :2], compute_uv=False)
    if most > 1.2 or least < 0.83:
        return 0.0
    back = cv2.warpAffine(seen, warp, (PATCH, PATCH), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
    return float(_standard(example.take(FACE)) @ _standard(back.take(FACE)))


def confidence(likeness: Sequence[tuple[str, float]]) -> float:
    """How far to trust the best match: it must be close, and much closer than the next."""
    miss = 1 - likeness[0][1]
    next_miss = 1 - likeness[1][1] if len(likeness) > 1 else 1.0
    close = 1 / (1 + (miss / 0.19) ** 8)
    apart = 1 / (1 + ((miss + 0.01) / (next_miss + 0.01)) ** 4.5)
    return float(close * apart)


def symmetry(picture: Array, top: Top) -> float:
    """The correlation of a face's ink with itself upside down."""
    seen = _detail(ink(face_of(picture, top)))
    return float(cv2.matchTemplate(np.pad(seen, 3), cv2.flip(seen, -1), cv2.TM_CCORR_NORMED).max())
