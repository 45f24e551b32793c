"""The dice reader beside the blob baseline, in one run and on one thread: `python benchmarks/reader.py`.

Needs the shared pictures and the baseline in ../shared. Drawing fresh trays needs numba.
"""

import json
import runpy
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from typing import Any

import click
import cv2
import numpy as np

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from calibration import Calibration, CalibrationError, save_profile  # noqa: E402
from hardware import video_frames  # noqa: E402
from vision import Profile, Reader, Reading, Watcher, open_picture  # noqa: E402

SHARED = ROOT.parent / "shared"
TRAYS, PHOTOS = SHARED / "dice-trays", SHARED / "dice-photos"
HELD_RIG = "red-side"  # with every third picture by name, it is never looked at while tuning
REAL_CLIPS = {"wooden.mp4": [2, 3, 6], "translucent.mp4": [1, 1, 1, 3, 4, 6]}
Label = dict[str, Any]


@cache
def baseline() -> Callable[[Any], list[int]]:
    read: Callable[[Any], list[int]] = runpy.run_path(str(SHARED / "blob_baseline.py"))["read"]
    return read


@dataclass
class Tally:
    pictures: int = 0
    right: int = 0  # and ok
    wrong: int = 0  # but ok
    guessed: int = 0  # right, but unsure
    baseline: int = 0

    def add(self, reading: Reading, truth: list[str] | None, blobs: list[int]) -> bool:
        """Count a picture, whose truth is None if it is unreadable. Returns whether the reader did as it should."""
        same, ok = faces(reading) == truth, reading.status == "ok"
        self.pictures += 1
        self.right += same and ok
        self.wrong += ok and not same
        self.guessed += same and not ok
        self.baseline += [str(value) for value in blobs] == truth
        return same and ok if truth is not None else not ok


class Report:
    def __init__(self, tuning: bool) -> None:
        self.tuning = tuning
        self.tallies: dict[str, Tally] = defaultdict(Tally)

    def labels(self, folder: Path) -> Iterator[tuple[Label, bool]]:
        """Each picture's label, and whether it is held aside."""
        labels = json.loads((folder / "labels.json").read_text())
        for n, label in enumerate(sorted(labels, key=lambda label: label["file"])):
            held = n % 3 == 2 or label.get("rig") == HELD_RIG
            if not (held and self.tuning):
                yield label, held

    def add(
        self, group: str, name: str, held: bool, reading: Reading, truth: list[str] | None, blobs: list[int]
    ) -> None:
        good = self.tallies[group].add(reading, truth, blobs)
        if held:
            self.tallies[f"{group}, held aside"].add(reading, truth, blobs)
        if self.tuning and not good:
            print(f"  {name}: {' '.join(truth or ['unreadable'])} read as {' '.join(faces(reading))}: {reading.reason}")

    def show(self) -> None:
        print(f"\n{'':46}pictures   right and ok   ok but wrong   right but unsure   baseline right")
        for group, t in sorted(self.tallies.items()):
            share = t.right / t.pictures
            print(f"{group:46}{t.pictures:8}{t.right:8} {share:6.1%}{t.wrong:15}{t.guessed:19}{t.baseline:17}")
        self.tallies.clear()


def faces(reading: Reading) -> list[str]:
    return sorted(str(die.value or die.face) for die in reading.dice)


def timed(call: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    """The result, and the milliseconds of processor time: other programs on the machine do not count."""
    start = time.process_time()
    return call(*arguments), (time.process_time() - start) * 1000


@cache
def profile(rig: str) -> Profile:
    calibration = Calibration(open_picture(TRAYS / rig / "empty.jpg"))
    for path in sorted((TRAYS / rig).glob("sample-*.jpg")):
        calibration.sample(open_picture(path))
    for path in sorted((TRAYS / rig / "teach").glob("*.jpg")):
        calibration.teach(path.stem, open_picture(path))
    return calibration.profile()


def trays(report: Report) -> None:
    times: dict[str, list[float]] = defaultdict(list)
    colours, bare, reader = [], Reader(), cache(lambda rig: Reader(profile(rig)))
    for label, held in report.labels(TRAYS):
        picture = open_picture(TRAYS / label["file"])
        truth = sorted(str(die.get("value") or die["face"]) for die in label["dice"]) if label["readable"] else None
        kind = "unreadable" if truth is None else "symbols" if label["kind"] == "symbols" else "pips"
        blobs, blob_ms = timed(baseline(), picture)
        times["baseline"].append(blob_ms)
        reading, ms = timed(reader(label["rig"]).read, picture)
        times["calibrated"].append(ms)
        report.add(f"trays, calibrated: {kind}", label["file"], held, reading, truth, blobs)
        for die in label["dice"] if truth and reading.dice else ():
            nearest = min(reading.dice, key=lambda seen: abs(seen.x - die["x"]) + abs(seen.y - die["y"]))
            colours.append(nearest.colour == die["colour"])
            if report.tuning and not colours[-1]:
                print(f"  {label['file']}: {die['colour']} named {nearest.colour}")
        if kind != "symbols":
            reading, ms = timed(bare.read, picture)
            times["no profile"].append(ms)
            report.add(f"trays, no profile: {kind}", f"{label['file']}, no profile", held, reading, truth, blobs)
    report.show()
    print(f"colours named rightly, calibrated: {sum(colours)} of {len(colours)} dice")
    for name, ms in times.items():
        print(
            f"ms a tray frame, {name}: median {median(ms):.1f}, mean {np.mean(ms):.1f}, p95 {np.percentile(ms, 95):.1f}"
        )


def photos(report: Report) -> None:
    reader = Reader()
    for label, held in report.labels(PHOTOS):
        picture = open_picture(PHOTOS / label["file"])
        truth = [str(value) for value in sorted(label["values"])]
        group = f"photographs, {label['view']}"
        report.add(group, label["file"], held, reader.read(picture), truth, baseline()(picture))
    report.show()


def _watch(path: Path, reader: Reader) -> tuple[list[tuple[int, Reading]], list[float]]:
    watcher, rolls, costs = Watcher(reader), [], []
    for number, (frame, seconds) in enumerate(video_frames(path)):
        reading, ms = timed(watcher.feed, frame, seconds)
        costs.append(ms)
        if reading is not None:
            rolls.append((number, reading))
    return rolls, costs


def clips(report: Report) -> None:
    print()
    still, reads = [], []
    for clip in json.loads((TRAYS / "clips.json").read_text()):
        if report.tuning and clip["rig"] == HELD_RIG:
            continue
        for name, reader in (("calibrated", Reader(profile(clip["rig"]))), ("no profile", Reader())):
            rolls, costs = _watch(TRAYS / clip["file"], reader)
            delays = []
            for roll in clip["rolls"]:
                rest, truth = roll["rest_frame"], [str(value) for value in roll["values"]]
                near = [(n, r) for n, r in rolls if -5 <= n - rest <= 25 and r.status == "ok" and faces(r) == truth]
                delays += [(n - rest) / clip["fps"] for n, _ in near[:1]]
                if name == "calibrated":
                    still += costs[rest + 12 : rest + 22]
                    reads += [r.ms for _, r in near]
            print(
                f"{clip['file']}, {name}: {len(delays)} of {len(clip['rolls'])} rolls,"
                f" {len(rolls) - len(delays)} others, at most {max(delays, default=0):.2f} s from rest"
            )
            if report.tuning and len(rolls) != len(delays):
                print("  ", [(n, faces(r), r.reason) for n, r in rolls])
    for name, values in REAL_CLIPS.items():
        rolls, _ = _watch(PHOTOS / "clips" / name, Reader())
        print(f"{name}, showing {values}:", "; ".join(f"frame {n} {r.status} {' '.join(faces(r))}" for n, r in rolls))
    print(f"ms a still frame: {median(still):.2f}, which is 1/{median(reads) / median(still):.0f} of a read")


def fresh(report: Report, pictures: int, seed: int) -> None:
    """New rigs from the training generator, each calibrated and then thrown into 50 times."""
    if find_spec("numba") is None:
        print("\nFresh trays were not drawn: that needs `pip install numba`.")
        return
    from training.scenes import Rig
    from training.solids import SYMBOLS

    refused = 0
    for number in range(seed, seed + pictures):
        if sum(tally.pictures for tally in report.tallies.values()) >= pictures:
            break
        rng = np.random.default_rng([1, number])  # training seeds are single numbers
        rig = Rig(rng, (640, 480), rng.uniform(32, 56), gentle=True)
        try:
            calibration = Calibration(rig.throw(rng, []).picture)
            for _ in range(2):
                calibration.sample(rig.throw(rng, rng.integers(1, 7, 4).tolist()).picture)
        except CalibrationError:
            refused += 1
            continue
        taught = []
        for symbol in range(SYMBOLS):
            try:
                calibration.teach(f"s{symbol}", rig.throw(rng, [symbol] * 4, symbols=True).picture)
                taught.append(symbol)
            except CalibrationError:  # two invented symbols can be the same
                continue
        reader = Reader(calibration.profile())
        for throw in range(50):
            kind = rng.choice(["pips", "symbols", "cocked", "moving", "hand"], p=[0.73, 0.15, 0.04, 0.04, 0.04])
            symbols = bool(kind == "symbols" and taught)
            scene = rig.throw(
                rng,
                (rng.choice(taught, 6) if symbols else rng.integers(1, 7, rng.choice([2, 5, 5, 8, 12, 16]))).tolist(),
                symbols=symbols,
                tokens=int(rng.integers(1, 7)) * (rng.random() < 0.15),
                huddle=rng.choice([0, 0.3, 0.8]),
                cocked=int(kind == "cocked"),
                moving=int(kind == "moving"),
                hand=kind == "hand",
            )
            dice = scene.labels[scene.labels["kind"] > 0]
            flawed = dice["cocked"].any() or dice["moving"].any() or (dice["visible"] < 0.7).any()
            truth = sorted(f"s{die['symbol']}" if symbols else str(die["kind"]) for die in dice)
            unreadable = flawed or scene.hand.mean() > 0.02 or not len(dice)
            group = "unreadable" if unreadable else "symbols" if symbols else "pips"
            reading, blobs = reader.read(scene.picture), baseline()(scene.picture)
            report.add(
                f"fresh trays: {group}",
                f"{number}/{throw} {kind}",
                False,
                reading,
                None if unreadable else truth,
                blobs,
            )
    report.show()
    print(f"fresh rigs that calibration refused: {refused}")


def memory(minutes: float) -> None:
    """In a process of its own, which holds nothing but the server."""
    with tempfile.TemporaryDirectory() as folder:
        save_profile(profile("wood-warm"), saved := Path(folder, "profile.json"))
        script, clip = Path(__file__).with_name("reader_memory.py"), TRAYS / "wood-warm" / "clip.mp4"
        print(flush=True)
        subprocess.run([sys.executable, script, clip, saved, str(minutes)], check=True)


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(["trays", "photos", "clips", "fresh", "memory"]))
@click.option("--tuning", is_flag=True, help="Leave out what is held aside, and list each failure.")
@click.option("--pictures", default=3000, help="How many fresh trays to draw.")
@click.option("--seed", default=10000, help="Of the fresh trays. Those below 10000 have been tuned on.")
@click.option("--minutes", default=60.0, help="Of video, for the server's memory.")
def main(parts: tuple[str, ...], tuning: bool, pictures: int, seed: int, minutes: float) -> None:
    if not TRAYS.is_dir():
        raise click.ClickException(f"The shared pictures are not in {SHARED}.")
    cv2.setNumThreads(1)
    print(f"OpenCV {cv2.__version__}, one thread")
    report = Report(tuning)
    run: dict[str, Callable[[], None]] = {
        "trays": lambda: trays(report),
        "photos": lambda: photos(report),
        "clips": lambda: clips(report),
        "fresh": lambda: fresh(report, pictures, seed),
        "memory": lambda: memory(minutes),
    }
    for part in parts or run:
        run[part]()


if __name__ == "__main__":
    main()
