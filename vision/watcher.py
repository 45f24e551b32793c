"""Frames -> rolls."""

from collections import Counter, defaultdict
from dataclasses import replace

from vision import layout, motion, reasons
from vision.doubts import SURE
from vision.networks import Array
from vision.reader import RawReading, Reader, as_bgr, shown, verdict
from vision.reading import Die, Expected, Reading

# Seconds.
_BETWEEN_READS = 0.06
_BETWEEN_READS_IN_TURMOIL = 0.24
_REST = 0.19  # before a sure reading is offered
_REST_UNSURE = 0.29  # before an unsure one is
_REST_TOO_FEW = 1.0  # before one with too few dice is: the others may still be on their way
_REST_UNDER_A_HAND = 4.0  # before dice are offered although a hand stays

_TURMOIL = 0.04  # the share of the picture that changes from frame to frame while a hand sweeps through it
_MOST_VOTES = 7


class Watcher:
    """Turns the frames of one camera into one reading a throw. Feed it from one thread."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._previous: Array | None = None  # a miniature of the last frame
        self._last_read: Array | None = None  # and at the last that was read
        self._read_at = 0.0
        self._votes: list[RawReading] = []  # readings of the dice as they now lie
        self._resting_since = 0.0
        self._settled = False  # whether those dice have been dealt with
        self._known: tuple[Die, ...] | None = None  # dice that are no news
        self._was_cocked = False

    def feed(self, frame: Array, seconds: float, expected: Expected | None = None) -> Reading | None:
        """Take the next frame, with its own time. Returns a reading when a throw has come to rest."""
        frame = as_bgr(frame)
        previous, small = self._previous, motion.miniature(frame)
        self._previous = small
        if seconds < self._read_at:  # the source has started again
            self._read_at, self._votes, self._last_read = seconds, [], None
        if self._last_read is not None and previous is not None:
            unchanged = not motion.change(self._last_read, small)
            if unchanged and self._settled:
                return None
            if unchanged and len(self._votes) >= _MOST_VOTES:
                return self._decide(seconds, expected)
            turmoil = motion.change(previous, small) > _TURMOIL
            if seconds - self._read_at < (_BETWEEN_READS_IN_TURMOIL if turmoil else _BETWEEN_READS):
                return None
        self._last_read, self._read_at = small, seconds
        self._note(self._reader.read_raw(frame, expected), seconds)
        return None if self._settled else self._decide(seconds, expected)

    def _note(self, raw: RawReading, seconds: float) -> None:
        if self._known is None and not raw.scene.dark:
            self._known = raw.dice
        if self._votes and _same_scene(self._votes[-1], raw) and not self._settled_otherwise(raw):
            self._votes = [*self._votes[1 - _MOST_VOTES :], raw]
        else:
            self._votes, self._resting_since, self._settled = [raw], seconds, False

    def _settled_otherwise(self, raw: RawReading) -> bool:
        """Whether a die was turned over where it lay."""
        return self._settled and len(layout.survivors(self._votes[-1].dice, raw.dice)) < len(raw.dice)

    def _decide(self, seconds: float, expected: Expected | None) -> Reading | None:
        rested, latest = seconds - self._resting_since, self._votes[-1]
        clear = not latest.scene.dark and not latest.scene.hand
        if clear and len(self._votes) > 1 and all(top.real < 0.2 for top in latest.scene.tops):
            self._known, self._settled = (), True
            return None
        if rested < _REST or len(self._votes) < 2:
            return None
        if latest.scene.dark:
            self._settled = True
            return None
        dice, doubt = _vote(self._votes)
        known = self._known or ()
        kept = layout.survivors(known, dice)
        mended = self._was_cocked and doubt is None and len(dice) >= len(known)
        if not mended and not any(n not in kept and _is_evidence(die, doubt) for n, die in enumerate(dice)):
            # Dice that have gone from view stay known, since they may only be covered.
            self._known = dice + tuple(die for n, die in enumerate(known) if n not in kept.values())
            self._known = self._known[:64] if clear else known
            self._settled = True
            return None
        reading = verdict(dice, doubt, expected, latest.ms)
        if not clear and latest.scene.held:
            self._settled = True
            return None
        if rested < _patience(reading, expected, clear):
            return None
        self._known, self._settled = dice, True
        self._was_cocked = doubt in (reasons.COCKED, reasons.HIDDEN)
        return reading


def _same_scene(before: RawReading, after: RawReading) -> bool:
    same_view = (before.scene.dark, before.scene.hand) == (after.scene.dark, after.scene.hand)
    return same_view and layout.at_rest(before.dice, after.dice)


def _is_evidence(die: Die, doubt: str | None) -> bool:
    """Whether a die that was not there before shows a throw, and is not a trick of the light."""
    return die.confidence >= SURE or doubt not in (reasons.MAYBE_A_DIE, reasons.HAND)


def _patience(reading: Reading, expected: Expected | None, clear: bool) -> float:
    if not clear:
        return _REST_UNDER_A_HAND
    if expected is not None and expected.count is not None and len(reading.dice) < expected.count:
        return _REST_TOO_FEW
    return _REST if reading.status == "ok" else _REST_UNSURE


def _vote(raws: list[RawReading]) -> tuple[tuple[Die, ...], str | None]:
    """The dice of the last look, each as most looks saw it, and the doubt that remains."""
    dice, split = [], False
    for die in raws[-1].dice:
        seen = [min(raw.dice, key=lambda other: abs(other.x - die.x) + abs(other.y - die.y)) for raw in raws]
        weights: dict[int | str | None, float] = defaultdict(float)
        for other in seen:
            weights[shown(other)] += other.confidence + 0.01
        face = max(weights, key=lambda face: weights[face])
        agreeing = [other for other in seen if shown(other) == face]
        split |= weights[face] < 0.8 * sum(weights.values())
        confidence = round(sum(other.confidence for other in agreeing) / len(seen), 3)
        colour = Counter(other.colour for other in seen).most_common(1)[0][0]
        dice.append(replace(agreeing[-1], x=die.x, y=die.y, colour=colour, confidence=confidence))
    doubts = Counter(raw.doubt for raw in raws if raw.doubt is not None)
    if 2 * doubts.total() >= len(raws):
        return tuple(dice), doubts.most_common(1)[0][0]
    return tuple(dice), reasons.CHANGING if split else None
