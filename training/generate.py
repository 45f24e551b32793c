"""Draw a batch of training pictures: `python -m training.generate FOLDER --seed N`."""

from pathlib import Path

import click
import cv2
import numpy as np

from training.scenes import Rig, Scene
from training.solids import SYMBOLS

SIDE = 256


def scene(rng: np.random.Generator) -> tuple[Scene, bool]:
    """One crowded picture from a new rig, and whether it is seen from the side."""
    edge = float(np.exp(rng.uniform(np.log(26), np.log(48))))
    rig = Rig(rng, (SIDE, SIDE), edge)
    room = (SIDE / edge) ** 2 / 5
    count = int(min(20, room * rng.uniform(0.25, 1.2))) + 1
    sparse = rng.random() < 0.25  # most of a real picture is not dice
    count = int(rng.integers(4)) if sparse else count
    symbols = rng.random() < 0.15
    made = rig.throw(
        rng,
        (rng.integers(SYMBOLS, size=count) if symbols else rng.integers(1, 7, count)).tolist(),
        symbols=symbols,
        tokens=int(rng.integers(1, 14 if sparse else 8)) if rng.random() < 0.5 else 0,
        huddle=rng.choice([0, 0.4, 0.9]),
        cocked=int(rng.integers(1, 3)) if rng.random() < 0.45 and not rig.oblique else 0,
        moving=int(rng.integers(1, 5)) if rng.random() < 0.1 else 0,
        hand=rng.random() < 0.12,
    )
    return made, rig.oblique


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--seed", default=0, help="Of the first batch.")
@click.option("--batches", default=1, help="Of 500 pictures each.")
def main(folder: Path, seed: int, batches: int) -> None:
    cv2.setNumThreads(1)
    folder.mkdir(parents=True, exist_ok=True)
    for batch in range(seed, seed + batches):
        rng = np.random.default_rng(batch)
        scenes, oblique = zip(*(scene(rng) for _ in range(500)), strict=True)
        np.save(folder / f"{batch}.npy", np.stack([s.picture for s in scenes]))
        np.savez(
            folder / f"{batch}.npz",
            labels=np.concatenate([s.labels for s in scenes]),
            counts=[len(s.labels) for s in scenes],
            hands=np.stack([cv2.resize(s.hand * 255, (SIDE // 4,) * 2).astype(np.uint8) for s in scenes]),
            oblique=oblique,
        )


if __name__ == "__main__":
    main()
