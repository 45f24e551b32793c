"""Counts what the reader makes of the shared pictures, for benchmarks/reader.py and for the tests."""

import json
import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from calibration import Calibration, Learner
from hardware import video_frames
from vision import Array, Profile, Reader, Reading, Watcher, open_picture, reasons

SHARED = Path(__file__).resolve().parents[2] / "shared"
TRAYS, PHOTOS, WILD = SHARED / "dice-trays", SHARED / "dice-photos", SHARED / "dice-wild"
HELD_RIG = "red-side"  # with every third picture by name, it is never looked at while tuning
Label = dict[str, Any]


@dataclass
class Tally:
    pictures: int = 0
    right: int = 0  # and ok
    wrong: int = 0  # but ok
    guessed: int = 0  # right, but unsure
    files: list[Path] = field(default_factory=list)


class Counts(defaultdict[str, Tally]):
    """By group. If `tuning`, what is held aside is left out, and each failure is printed."""

    def __init__(self, tuning: bool = False) -> None:
        super().__init__(Tally)
        self.tuning = tuning

    def labels(self, folder: Path) -> Iterator[Label]:
        labels = json.loads((folder / "labels.json").read_text())
        for n, label in enumerate(sorted(labels, key=lambda label: label["file"])):
            held = n % 3 == 2 or label.get("rig") == HELD_RIG
            if not (held and self.tuning):
                yield {**label, "held": held, "path": folder / label["file"]}

    def add(self, groups: list[str], label: Label, reading: Reading) -> None:
        wanted = truth(label)
        same, ok = faces(reading) == wanted, reading.status == "ok"
        for group in groups + [f"{group}, held aside" for group in groups] * label["held"]:
            tally = self[group]
            tally.pictures += 1
            tally.right += same and ok
            tally.wrong += ok and not same
            tally.guessed += same and not ok
            tally.files.append(label["path"])
        if self.tuning and (ok != same if wanted is None else not (ok and same)):
            print(f"  {label['file']} ({groups[0]}): {wanted} read as {faces(reading)}: {reading.reason}")


def truth(label: Label) -> list[str] | None:
    """None if no reading may be `ok`."""
    if "dice" in label:
        return sorted(str(die.get("value") or die["face"]) for die in label["dice"]) if label["readable"] else None
    return label["values"] and sorted(map(str, label["values"]))


def faces(reading: Reading) -> list[str]:
    return sorted(str(die.value or die.face) for die in reading.dice)


def calibrated(empty: Path, samples: list[Path]) -> Profile:
    calibration = Calibration(open_picture(empty))
    for path in samples:
        calibration.sample(open_picture(path))
    for path in sorted(empty.parent.glob("teach/*.jpg")):
        calibration.teach(path.stem, open_picture(path))
    return calibration.profile()


@cache
def profile(rig: str) -> Profile:
    return calibrated(TRAYS / rig / "empty.jpg", sorted((TRAYS / rig).glob("sample-*.jpg")))


def trays(counts: Counts) -> None:
    bare, reader = Reader(), cache(lambda rig: Reader(profile(rig)))
    for label in counts.labels(TRAYS):
        picture = open_picture(label["path"])
        kind = "unreadable" if not label["readable"] else "symbols" if label["kind"] == "symbols" else "pips"
        counts.add([f"trays, calibrated: {kind}"], label, reader(label["rig"]).read(picture))
        if kind != "symbols":
            counts.add([f"trays, no profile: {kind}"], label, bare.read(picture))


def photos(counts: Counts) -> None:
    reader = Reader()
    for label in counts.labels(PHOTOS):
        counts.add([f"photographs, {label['view']}"], label, reader.read(open_picture(label["path"])))


def wild(counts: Counts) -> None:
    reader, taught = Reader(), Reader(calibrated(WILD / "red-tray/empty.jpg", []))
    for label in counts.labels(WILD):
        picture = open_picture(label["path"])
        counts.add([f"wild: {label['kind']}", "wild, all"], label, reader.read(picture))
        if label["file"].startswith("red-tray"):
            counts.add(["wild: numerals taught as symbols"], label, taught.read(picture))


def rig(counts: Counts, draws: int = 12) -> None:
    """The grey mat after two sample throws, and after ten confirmed ones. Each draw reads all the others."""
    labels = [label for label in counts.labels(WILD) if label["kind"] == "rig"]
    pictures = {label["file"]: open_picture(label["path"]) for label in labels}
    for draw in range(draws):
        drawn = random.Random(draw).sample(labels, len(labels))
        sampled = Reader(calibrated(WILD / "grey-mat/empty.jpg", [label["path"] for label in drawn[:2]]))
        learner = Learner()
        for label in drawn[:10]:
            learner.confirm(pictures[label["file"]], label["values"])
        for name, reader, rest in (("two samples", sampled, drawn[2:]), ("ten confirmed", learner.reader, drawn[10:])):
            for label in rest:
                groups = [f"grey mat, {name}", f"grey mat, {name}, draw {draw}"]
                counts.add(groups, {**label, "held": False}, reader.read(pictures[label["file"]]))


def clips() -> list[Label]:
    labels: list[Label] = json.loads((TRAYS / "clips.json").read_text())
    return labels


def watched(path: Path, reader: Reader, gain: float = 1) -> list[tuple[int, Reading]]:
    """Each roll with its frame, when every pixel's level is multiplied by `gain`."""
    watcher, table = Watcher(reader), np.clip(np.arange(256) * gain, 0, 255).round().astype(np.uint8)
    frames: Iterator[tuple[Array, float]] = video_frames(path)
    readings = (watcher.feed(cv2.LUT(frame, table), seconds) for frame, seconds in frames)
    return [(number, reading) for number, reading in enumerate(readings) if reading]


def in_light(clip: Label, gain: float) -> list[str]:
    """What becomes of each of a clip's throws: right, light (unsure, with that as its doubt), other, or lost."""
    rolls, fates = watched(TRAYS / clip["file"], Reader(profile(clip["rig"])), gain), []
    for roll in clip["rolls"]:
        near = [reading for number, reading in rolls if -5 <= number - roll["rest_frame"] <= 25]
        if not near:
            fates.append("lost")
        elif near[-1].status == "ok" and faces(near[-1]) == truth(roll):
            fates.append("right")
        else:
            fates.append("light" if near[-1].reason in (reasons.DARK, reasons.BRIGHT) else "other")
    return fates
