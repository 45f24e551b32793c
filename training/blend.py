"""Average a network with the one that it was resumed from: `python -m training.blend OLD NEW OUT`."""

from pathlib import Path

import click
from onnx.numpy_helper import to_array

from training import files

_NETWORK = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command(help=__doc__)
@click.argument("old", type=_NETWORK)
@click.argument("new", type=_NETWORK)
@click.argument("out", type=click.Path(dir_okay=False, path_type=Path))
def main(old: Path, new: Path, out: Path) -> None:
    blend, other = files.read(old), files.read(new)
    if [each.dims for each in blend.graph.initializer] != [each.dims for each in other.graph.initializer]:
        raise click.ClickException(f"{old} and {new} do not have the same layers.")
    for own, theirs in zip(blend.graph.initializer, other.graph.initializer, strict=True):
        own.raw_data = ((to_array(own) + to_array(theirs)) / 2).tobytes()
    files.write(blend, out)


if __name__ == "__main__":
    main()
