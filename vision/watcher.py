"""Frames -> rolls."""

from collections import Counter, defaultdict
from dataclasses import replace

from vision import layout, motion, reasons
from vision import thresholds as t
from vision.networks import Array
from vision.reader import RawReading, Reader, as_bgr, shown, verdict
from vision.reading import Die, Expected, Reading
from vision.scene import Scene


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
        self._strangers = 0  # and so many other things
        self._was_cocked = False
        self._stirred = False  # whether something moved while the light let nothing be seen

    def use(self, reader: Reader, frame: Array) -> None:
        """Go on with a reader that has learned more. Dice that it sees differently where they lie are no throw."""
        self._reader, frame = reader, as_bgr(frame)
        if (
            self._settled
            and self._last_read is not None
            and not motion.change(self._last_read, motion.miniature(frame))
        ):
            raw = reader.read_raw(frame, None)
            self._votes, self._known, self._strangers = [raw], raw.dice + (self._known or ()), _strangers(raw)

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
            if unchanged and len(self._votes) >= t.MOST_VOTES:
                return self._decide(seconds, expected)
            turmoil = motion.change(previous, small) > t.TURMOIL
            if seconds - self._read_at < (t.BETWEEN_READS_IN_TURMOIL if turmoil else t.BETWEEN_READS):
                return None
        raw, last = self._reader.read_raw(frame, expected), self._last_read
        self._last_read, self._read_at = small, seconds
        if self._votes and self._votes[-1].blind and raw.blind:
            if last is not None and motion.stirred(last, small):
                self._stirred, self._votes = True, []
        else:
            self._stirred = False
        self._note(raw, seconds)
        return None if self._settled else self._decide(seconds, expected)

    def _note(self, raw: RawReading, seconds: float) -> None:
        if self._known is None and not raw.blind:
            self._known, self._strangers = raw.dice, _strangers(raw)
        if self._votes and _same_scene(self._votes[-1], raw) and not self._settled_otherwise(raw):
            self._votes = [*self._votes[1 - t.MOST_VOTES :], raw]
        else:
            self._votes, self._resting_since, self._settled = [raw], seconds, False

    def _settled_otherwise(self, raw: RawReading) -> bool:
        """Whether a die was turned over where it lay."""
        return self._settled and not raw.blind and len(layout.survivors(self._votes[-1].dice, raw.dice)) < len(raw.dice)

    def _decide(self, seconds: float, expected: Expected | None) -> Reading | None:
        rested, latest = seconds - self._resting_since, self._votes[-1]
        blind, clear = latest.blind, not latest.scene.hand
        if clear and not blind and len(self._votes) > 1 and not latest.dice and not _strangers(latest):
            self._known, self._strangers, self._settled = (), 0, True
            return None
        if rested < t.REST or len(self._votes) < 2:
            return None
        if blind:
            return self._in_poor_light(latest.reading(expected), rested)
        dice, doubt = _vote(self._votes)
        known = self._known or ()
        kept = layout.survivors(known, dice)
        mended = self._was_cocked and doubt is None and len(dice) >= len(known)
        thrown = any(n not in kept and _is_evidence(die, doubt) for n, die in enumerate(dice))
        unread = clear and doubt and expected and not kept and _strangers(latest) > self._strangers
        if not (mended or thrown or unread):
            # Dice that have gone from view stay known, since they may only be covered.
            self._known = dice + tuple(die for n, die in enumerate(known) if n not in kept.values())
            self._known = self._known[:64] if clear else known
            self._strangers = _strangers(latest) if clear else self._strangers
            self._settled = True
            return None
        reading = verdict(dice, doubt, expected, latest.ms)
        if rested < _patience(reading, expected, latest.scene):
            return None
        self._known, self._strangers, self._settled = dice, _strangers(latest), True
        self._was_cocked = doubt in (reasons.COCKED, reasons.HIDDEN)
        return reading

    def _in_poor_light(self, reading: Reading, rested: float) -> Reading | None:
        """Where dice cannot be followed, whatever moves and comes to rest is taken for a throw."""
        if rested < t.REST_UNSURE:
            return None
        stirred, self._stirred, self._settled = self._stirred, False, True
        return reading if stirred else None


def _strangers(raw: RawReading) -> int:
    """How many things lie there that may be dice, and were not read as sure ones."""
    return max(raw.scene.strangers, sum(t.MAYBE < top.real < t.SURE for top in raw.scene.tops))


def _same_scene(before: RawReading, after: RawReading) -> bool:
    if before.blind or after.blind:
        return before.blind == after.blind
    return before.scene.hand == after.scene.hand and layout.at_rest(before.dice, after.dice)


def _is_evidence(die: Die, doubt: str | None) -> bool:
    """Whether a die that was not there before shows a throw, and is not a trick of the light."""
    return die.confidence >= t.SURE or doubt not in (reasons.MAYBE_A_DIE, reasons.HAND)


def _patience(reading: Reading, expected: Expected | None, scene: Scene) -> float:
    if scene.hand:
        return t.REST_IN_A_HAND if scene.held else t.REST_UNDER_A_HAND
    if expected is not None and expected.count is not None and len(reading.dice) < expected.count:
        return t.REST_TOO_FEW
    return t.REST if reading.status == "ok" else t.REST_UNSURE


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
        split |= weights[face] < t.AGREED * sum(weights.values())
        confidence = round(sum(other.confidence for other in agreeing) / len(seen), 3)
        colour = Counter(other.colour for other in seen).most_common(1)[0][0]
        dice.append(replace(agreeing[-1], x=die.x, y=die.y, colour=colour, confidence=confidence))
    doubts = Counter(raw.doubt for raw in raws if raw.doubt is not None)
    if 2 * doubts.total() >= len(raws):
        return tuple(dice), doubts.most_common(1)[0][0]
    return tuple(dice), reasons.CHANGING if split else None
