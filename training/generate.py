"""Draw a batch of training pictures: `python -m training.generate FOLDER --seed N`."""

from collections.abc import Iterator
from pathlib import Path

import click
import cv2
import numpy as np

from training.scenes import Rig, Scene
from training.solids import SYMBOLS

SIDE = 256


def _throw(rng: np.random.Generator, rig: Rig, edge: float) -> Scene:
    """One crowded picture, with far more trouble in it than a real one has."""
    room = (SIDE / edge) ** 2 / (6 if rig.gentle else 5)
    count = int(min(20, room * rng.uniform(0.35, 1.3))) + 1
    sparse = rng.random() < 0.18  # most of a real picture is not dice
    count = int(rng.integers(4)) if sparse else count
    symbols, awkward = rng.random() < 0.15, rng.random() < 0.35
    return rig.throw(
        rng,
        (rng.integers(SYMBOLS, size=count) if symbols else rng.integers(1, 7, count)).tolist(),
        symbols=symbols,
        numbered=rng.choice([0, 0.4, 1], p=[0.82, 0.06, 0.12]),
        dominoes=int(rng.integers(1, 9)) if rng.random() < (0.25 if sparse else 0.03) else 0,
        tokens=int(rng.integers(1, 14 if sparse else 8)) if rng.random() < 0.5 else 0,
        huddle=0.9 if awkward else rng.choice([0, 0.4, 0.9]),
        cocked=int(rng.integers(1, 4)) if rng.random() < 0.45 and not rig.oblique else 0,
        moving=int(rng.integers(1, 4)) if rng.random() < (0.35 if rig.gentle else 0.1) else 0,
        hand=rng.random() < 0.12,
        awkward=awkward,
    )


def _scenes(rng: np.random.Generator, rigs: int) -> Iterator[tuple[Scene, bool, bool]]:
    """Two pictures from each new rig, with whether it is oblique and whether it is gentle."""
    for _ in range(rigs):
        edge = float(np.exp(rng.uniform(np.log(26 if rng.random() < 0.7 else 19), np.log(46))))
        rig = Rig(rng, (SIDE, SIDE), edge, gentle=rng.random() < 0.55)
        for _ in range(2):
            yield _throw(rng, rig, edge), rig.oblique, rig.gentle


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--seed", default=0, help="Of the first batch.")
@click.option("--batches", default=1, help="Of 500 pictures each.")
def main(folder: Path, seed: int, batches: int) -> None:
    cv2.setNumThreads(1)
    folder.mkdir(parents=True, exist_ok=True)
    for batch in range(seed, seed + batches):
        rng = np.random.default_rng(batch)
        scenes, oblique, gentle = zip(*_scenes(rng, 250), strict=True)
        np.save(folder / f"{batch}.npy", np.stack([s.picture for s in scenes]))
        np.savez(
            folder / f"{batch}.npz",
            labels=np.concatenate([s.labels for s in scenes]),
            counts=[len(s.labels) for s in scenes],
            hands=np.stack([cv2.resize(s.hand * 255, (SIDE // 4,) * 2).astype(np.uint8) for s in scenes]),
            oblique=oblique,
            gentle=gentle,
        )


if __name__ == "__main__":
    main()
