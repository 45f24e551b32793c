"""The dice reader beside the blob baseline, in one run and on one thread: `python benchmarks/reader.py`.

Needs the shared pictures and the baseline in ../shared.
"""

import runpy
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache
from pathlib import Path
from statistics import median
from typing import Any

import click
import cv2
import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from benchmarks import shared_pictures as shared
from benchmarks.shared_pictures import PHOTOS, SHARED, TRAYS, Counts, faces, profile, truth, watched
from calibration import save_profile
from hardware import video_frames
from vision import Reader, Watcher, open_picture

REAL_CLIPS = {"wooden.mp4": [2, 3, 6], "translucent.mp4": [1, 1, 1, 3, 4, 6]}
GAMMA = 2.2  # a camera's levels are about this root of the light


@cache
def baseline() -> Callable[[Any], list[int]]:
    read: Callable[[Any], list[int]] = runpy.run_path(str(SHARED / "blob_baseline.py"))["read"]
    return read


@cache
def baseline_is_right() -> Callable[[Path], bool]:
    truths = {label["path"]: truth(label) for each in (TRAYS, PHOTOS, shared.WILD) for label in Counts().labels(each)}
    return cache(lambda path: sorted(map(str, baseline()(open_picture(path)))) == truths[path])


def count(part: Callable[[Counts], None], tuning: bool) -> None:
    part(counts := Counts(tuning))
    print(f"\n{'':46}pictures   right and ok   ok but wrong   right but unsure   baseline right")
    draws = defaultdict(list)
    for group, t in sorted(counts.items()):
        name, _, draw = group.partition(", draw ")
        if draw:
            draws[name].append(t.right / t.pictures)
        else:
            share, blobs = t.right / t.pictures, sum(map(baseline_is_right(), t.files))
            print(f"{group:46}{t.pictures:8}{t.right:8} {share:6.1%}{t.wrong:15}{t.guessed:19}{blobs:17}")
    for name, shares in draws.items():
        print(f"{name}: the worst of {len(shares)} draws {min(shares):.1%}")


def timed(call: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    """The result, and the milliseconds of processor time: other programs on the machine do not count."""
    start = time.process_time()
    return call(*arguments), (time.process_time() - start) * 1000


def frames() -> None:
    """The time for a tray's frame, and the names of its colours."""
    times: dict[str, list[float]] = defaultdict(list)
    colours, bare, reader = [], Reader(), cache(lambda rig: Reader(profile(rig)))
    for label in Counts().labels(TRAYS):
        picture = open_picture(label["path"])
        times["baseline"].append(timed(baseline(), picture)[1])
        reading, ms = timed(reader(label["rig"]).read, picture)
        times["calibrated"].append(ms)
        for die in label["dice"] if label["readable"] and reading.dice else ():
            nearest = min(reading.dice, key=lambda seen: abs(seen.x - die["x"]) + abs(seen.y - die["y"]))
            colours.append(nearest.colour == die["colour"])
    times["no profile"] = [timed(bare.read, open_picture(label["path"]))[1] for label in Counts().labels(TRAYS)]
    print(f"\ncolours named rightly, calibrated: {sum(colours)} of {len(colours)} dice")
    for name, ms in times.items():
        print(f"ms a frame, {name}: median {median(ms):.1f}, mean {np.mean(ms):.1f}, p95 {np.percentile(ms, 95):.1f}")
    clip = shared.clips()[0]
    watcher, rest = Watcher(reader(clip["rig"])), clip["rolls"][0]["rest_frame"]
    costs = [timed(watcher.feed, *frame)[1] for frame in video_frames(TRAYS / clip["file"])]
    print(f"ms a still frame: {median(costs[rest + 12 : rest + 22]):.2f}")


def clips() -> None:
    print()
    for clip in shared.clips():
        for name, reader in (("calibrated", Reader(profile(clip["rig"]))), ("no profile", Reader())):
            rolls, delays = watched(TRAYS / clip["file"], reader), []
            for roll in clip["rolls"]:
                rest = roll["rest_frame"]
                near = [n for n, r in rolls if -5 <= n - rest <= 25 and r.status == "ok" and faces(r) == truth(roll)]
                delays += [(n - rest) / clip["fps"] for n in near[:1]]
            print(
                f"{clip['file']}, {name}: {len(delays)} of {len(clip['rolls'])} rolls,"
                f" {len(rolls) - len(delays)} others, at most {max(delays, default=0):.2f} s from rest"
            )
    for name, values in REAL_CLIPS.items():
        rolls = watched(PHOTOS / "clips" / name, Reader())
        print(f"{name}, showing {values}:", "; ".join(f"frame {n} {r.status} {' '.join(faces(r))}" for n, r in rolls))


def light() -> None:
    """The clips' throws in other light, and, which is far harsher, with the levels themselves multiplied."""
    print()
    for name, root in (("light", GAMMA), ("levels", 1)):
        for power in (-4, -3, -2, -1, 1, 2, 3, 4):
            fates = Counter(fate for clip in shared.clips() for fate in shared.in_light(clip, 2 ** (power / root)))
            print(f"{name} times {2**power}:", ", ".join(f"{n} {fate}" for fate, n in fates.most_common()))


def memory(minutes: float) -> None:
    """In a process of its own, which holds nothing but the server."""
    with tempfile.TemporaryDirectory() as folder:
        save_profile(profile("wood-warm"), saved := Path(folder, "profile.json"))
        script, clip = Path(__file__).with_name("reader_memory.py"), TRAYS / "wood-warm" / "clip.mp4"
        print(flush=True)
        subprocess.run([sys.executable, script, clip, saved, str(minutes)], check=True)


COUNTED = {"trays": shared.trays, "photos": shared.photos, "wild": shared.wild, "rig": shared.rig}
MEASURED = {"clips": clips, "light": light, "frames": frames}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice([*COUNTED, *MEASURED, "memory"]))
@click.option("--tuning", is_flag=True, help="Leave out the pictures that are held aside, and list each failure.")
@click.option("--minutes", default=60.0, help="Of video, for `memory`, which runs only if it is named.")
def main(parts: tuple[str, ...], tuning: bool, minutes: float) -> None:
    if not TRAYS.is_dir():
        raise click.ClickException(f"The shared pictures are not in {SHARED}.")
    cv2.setNumThreads(1)
    print(f"OpenCV {cv2.__version__}, one thread")
    for part in parts or (*COUNTED, *MEASURED):
        if part in COUNTED:
            count(COUNTED[part], tuning)
        elif part in MEASURED:
            MEASURED[part]()
        else:
            memory(minutes)


if __name__ == "__main__":
    main()
