"""Average a checkpoint with the one that it started from: `python -m training.blend NAME OLD NEW FOLDER`."""

from pathlib import Path

import click
from torch.optim.swa_utils import AveragedModel

from training import models

_CHECKPOINT = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command(help=__doc__)
@click.argument("name", type=click.Choice(list(models.MODELS)))
@click.argument("checkpoints", type=_CHECKPOINT, nargs=-1, required=True)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(name: str, checkpoints: tuple[Path, ...], folder: Path) -> None:
    mean = AveragedModel(models.load(name, None), use_buffers=True)
    for checkpoint in checkpoints:
        mean.update_parameters(models.load(name, checkpoint))
    models.save(name, mean.module, folder)


if __name__ == "__main__":
    main()
